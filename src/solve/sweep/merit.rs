//! A score in a form in which the best move is simply the greatest.

use std::ops::{Add, Not};

use crate::game::Class;
use crate::solve::Score;

/// How much a player would like to leave a position to the opponent. From least to most:
///
/// | Number | The position |
/// |---|---|
/// | 0 | None: there is no such move. |
/// | 1 + N | The opponent wins in N moves. |
/// | the greatest − 1 − N | The opponent loses in N moves. |
/// | the greatest | The game is over. |
pub trait Merit:
    Copy + Ord + From<u8> + Into<u32> + Not<Output = Self> + Add<Output = Self>
{
    const NO_MOVE: Self;
    const OVER: Self;
    /// The longest game, in half-moves, whose scores all fit.
    const LONGEST: usize;

    fn win(moves: u8) -> Self {
        Self::from(1 + moves)
    }

    #[inline]
    fn is_loss(self) -> bool {
        self > !self
    }

    /// The merit of a position whose best move has this one.
    #[inline]
    fn before(self) -> Self {
        // Turning the bits makes a win in N a loss in N, and no move the end of the game.
        // A loss in N becomes a win in one more.
        (!self + Self::from(self.is_loss().into())).max(Self::win(1))
    }

    /// How many of these are unfinished and of a class.
    fn count(merits: &[Self], class: Class) -> usize {
        match class {
            Class::Win(None) => count(merits, |merit| !merit.is_loss()),
            Class::Loss(None) => count(merits, |merit| merit.is_loss() && merit != Self::OVER),
            _ => count(merits, |merit| merit != Self::OVER && merit.score().is(class)),
        }
    }

    #[inline]
    fn score(self) -> Score {
        match self.is_loss() {
            true if self == Self::OVER => Score::Over,
            true => Score::Loss((!self).into() - 1),
            false => Score::Win(self.into() - 1),
        }
    }
}

/// In this form the loop vectorises. A row is far too short to wrap the sum.
fn count<M: Copy>(merits: &[M], holds: impl Fn(M) -> bool) -> usize {
    merits.iter().map(|&merit| u32::from(holds(merit))).fold(0, u32::wrapping_add) as usize
}

impl Merit for u16 {
    const NO_MOVE: u16 = 0;
    const OVER: u16 = u16::MAX;
    const LONGEST: usize = u16::MAX as usize - 8;
}

impl Merit for u32 {
    const NO_MOVE: u32 = 0;
    const OVER: u32 = u32::MAX;
    const LONGEST: usize = u32::MAX as usize - 8;
}
