//! A statement is refused with a message, or gives a game whose file opens.

#![no_main]

use kamni::{Game, Lang, Statement};

libfuzzer_sys::fuzz_target!(|file: &[u8]| match Statement::read(file) {
    Ok(statement) => drop(Game::from_toml(statement.game().to_toml()).unwrap()),
    Err(error) => drop(error.message(Lang::Ru)),
});
