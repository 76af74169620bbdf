//! Random choices that are the same on every platform and in every version.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::game::Game;

pub struct Dice(ChaCha8Rng);

impl Dice {
    /// Dice that depend on the seed and on the game's rules and questions.
    pub fn new(game: &Game, seed: u64) -> Dice {
        let game = Game { title: None, players: None, ..game.without_key() };
        // FNV-1a, as the standard library's hashes may change between versions.
        let mix = |hash: u64, byte: u8| (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01B3);
        // The first line is the format's version, which must not change the dice.
        let file = game.to_toml();
        let keys = file.split_once('\n').unwrap_or_default().1;
        let bytes =
            seed.to_le_bytes().into_iter().chain("version = 1\n".bytes()).chain(keys.bytes());
        Dice(ChaCha8Rng::seed_from_u64(bytes.fold(0xCBF2_9CE4_8422_2325, mix)))
    }

    pub fn roll(&mut self) -> u64 {
        self.0.next_u64()
    }

    /// A number from `first` to `last`, both included.
    pub fn between(&mut self, first: i64, last: i64) -> i64 {
        first.saturating_add_unsigned(self.roll() % last.abs_diff(first).saturating_add(1))
    }
}
