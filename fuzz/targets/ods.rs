//! Any `content.xml` gets a report.

#![no_main]

libfuzzer_sys::fuzz_target!(|content: &[u8]| kamni_fuzz::check_ods(content));
