//! Positions, and what else a game remembers between moves.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::{Deref, DerefMut};

use itertools::Itertools;
use serde::{Deserialize, Serialize};
use tinyvec::ArrayVec;

pub const MAX_HEAPS: usize = 3;

/// The sizes of one to three heaps.
#[derive(Clone, Copy, Debug, Default, Eq, PartialOrd, Ord, Serialize)]
pub struct Position<N: Default = i64>(ArrayVec<[N; MAX_HEAPS]>);

/// What the moves so far rule out. It stays at its default in a game without memory.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize,
)]
pub struct Memory {
    /// The entry of `moves` that the mover may not use.
    pub barred: Option<u8>,
    /// The entry that the opponent may not use in reply.
    pub barred_next: Option<u8>,
    /// A `once` move has been made.
    pub spent: bool,
}

/// Everything that decides how a game goes on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct State<N: Default = i64> {
    pub position: Position<N>,
    pub memory: Memory,
    /// The value of the unknown in `end`, or 0. Carrying it here lets one solver
    /// treat all thresholds as parts of a single game.
    pub parameter: N,
}

// Heap by heap: the derived forms go through routines for long slices, which the solver feels.
impl<N: Default + PartialEq> PartialEq for Position<N> {
    fn eq(&self, other: &Self) -> bool {
        self.len() == other.len() && self.iter().zip(other.iter()).all(|(own, other)| own == other)
    }
}

impl<N: Default + Hash> Hash for Position<N> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.iter().for_each(|heap| heap.hash(hasher));
    }
}

impl<N: Default> Deref for Position<N> {
    type Target = [N];

    fn deref(&self) -> &[N] {
        &self.0
    }
}

impl<N: Default> DerefMut for Position<N> {
    fn deref_mut(&mut self) -> &mut [N] {
        &mut self.0
    }
}

impl<N: Default> FromIterator<N> for Position<N> {
    fn from_iter<I: IntoIterator<Item = N>>(heaps: I) -> Self {
        Position(heaps.into_iter().collect())
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self[..] {
            [heap] => write!(f, "{heap}"),
            _ => write!(f, "({})", self.iter().format(", ")),
        }
    }
}

impl State {
    /// A position before any move has been made.
    pub fn fresh(heaps: &[i64]) -> State {
        State { position: heaps.iter().copied().collect(), ..State::default() }
    }
}
