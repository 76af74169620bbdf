//! A class list is refused, or gives names that are fit to print.

#![no_main]

libfuzzer_sys::fuzz_target!(|file: &[u8]| {
    if let Ok(class) = kamni::Class::read(file) {
        assert!(class.names().all(|name| !name.is_empty() && !name.contains(char::is_control)));
    }
});
