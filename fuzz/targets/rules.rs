//! A game file is refused with a message, or is written back as the same game.

#![no_main]

use kamni::{Game, Lang};

libfuzzer_sys::fuzz_target!(|file: &[u8]| match Game::from_toml(file) {
    Ok(game) => assert_eq!(Game::from_toml(game.to_toml()).unwrap(), game),
    Err(error) => drop(error.message(Lang::Ru)),
});
