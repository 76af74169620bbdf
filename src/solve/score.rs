//! Scores, the layers that they are found in, and what is known short of a score.

use std::fmt;

use super::truth::Truth;
use crate::game::{Class, Ending, Rules, Test};

/// The value of a position to the player about to move.
///
/// The winner plays for the fastest win and the loser for the slowest loss.
///
/// | Score | Written | Meaning |
/// |---|---|---|
/// | `Over` | `0` | The end condition holds, or there is no move. |
/// | `Win(n)` | `+n` | The mover wins in `n` moves of their own. |
/// | `Loss(n)` | `-n` | The opponent wins in `n` moves of their own. |
/// | `Loss(0)` | `-0` | Every move ends the game against the mover. |
/// | `Draw` | `draw` | It is proved that neither side can force a win. |
///
/// These are all the outcomes that a game can have, so the enum may be matched in full.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Score {
    /// The game has ended.
    Over,
    /// The mover wins in this many moves, at least one.
    Win(u32),
    /// The opponent wins in this many moves.
    Loss(u32),
    /// Neither side can force a win.
    Draw,
}

/// A step of the method taught in class: +0, −0, +1, −1, +2, −2 and so on.
///
/// Every position lies one layer after the position that its best move leads to.
/// The first two layers hold finished games: won already, and lost already.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Layer(pub u32);

/// What the solver knows of a position.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Finding {
    Known(Score),
    /// The search stopped before the score was proved.
    Open {
        /// The position is in no earlier layer. [`Layer::WON`] means that nothing is known.
        earliest: Layer,
        /// Whether the mover wins, if at least that is proved.
        wins: Option<bool>,
    },
}

impl Layer {
    pub const WON: Layer = Layer(0);
    pub const LOST: Layer = Layer(1);

    pub fn win(moves: u32) -> Layer {
        Layer(moves.saturating_mul(2))
    }

    pub fn loss(moves: u32) -> Layer {
        Layer::win(moves).next()
    }

    /// The layer of a finished game. A player with no move, and so no `ending`, has lost.
    pub fn finished(ending: Option<Ending>, rules: &Rules) -> Layer {
        match ending {
            None | Some(Ending::LastMoveWon) => Layer::LOST,
            Some(Ending::LastMoveLost) => Layer::win(u32::from(rules.forfeit_counts)),
        }
    }

    /// The one layer that a class names, if it names one.
    pub fn of(class: Class) -> Option<Layer> {
        match class {
            Class::Over => Some(Layer::LOST),
            Class::Win(moves) => moves.map(Layer::win),
            Class::Loss(moves) => moves.map(Layer::loss),
            Class::Draw => None,
        }
    }

    pub fn next(self) -> Layer {
        Layer(self.0.saturating_add(1))
    }

    pub fn is_win(self) -> bool {
        self.0.is_multiple_of(2)
    }

    /// The score of an unfinished position in this layer.
    pub fn score(self) -> Score {
        if self.is_win() { Score::Win(self.0 / 2) } else { Score::Loss(self.0 / 2) }
    }
}

impl Score {
    /// The layer of a win or a loss.
    pub(crate) fn layer(self) -> Option<Layer> {
        match self {
            Score::Win(moves) => Some(Layer::win(moves)),
            Score::Loss(moves) => Some(Layer::loss(moves)),
            Score::Over | Score::Draw => None,
        }
    }

    /// The score of a position whose moves lead into these layers, `None` being a draw.
    pub(crate) fn before(moves: &[Option<Layer>]) -> Score {
        let layers = || moves.iter().flatten();
        match layers().filter(|layer| !layer.is_win()).min() {
            Some(quickest) => quickest.next().score(),
            None if moves.contains(&None) => Score::Draw,
            None => layers().max().map_or(Score::Over, |slowest| slowest.next().score()),
        }
    }

    pub(crate) fn is(self, class: Class) -> bool {
        match (self, class) {
            (Score::Over, Class::Over) | (Score::Draw, Class::Draw) => true,
            (Score::Win(moves), Class::Win(asked)) | (Score::Loss(moves), Class::Loss(asked)) => {
                asked.is_none_or(|asked| asked == moves)
            }
            _ => false,
        }
    }

    /// The result of a test, if the score alone decides it.
    pub(crate) fn passes(self, test: &Test) -> Option<bool> {
        Some(match test {
            Test::Constant(value) => *value,
            Test::Is(class) => self.is(*class),
            Test::Any(_) | Test::All(_) => return None,
            Test::Not(inner) => !self.passes(inner)?,
            Test::And(left, right) => self.passes(left)? & self.passes(right)?,
            Test::Or(left, right) => self.passes(left)? | self.passes(right)?,
        })
    }
}

impl Finding {
    pub fn score(self) -> Option<Score> {
        match self {
            Finding::Known(score) => Some(score),
            Finding::Open { .. } => None,
        }
    }

    pub fn is(self, class: Class) -> Truth {
        let (earliest, wins) = match self {
            Finding::Known(score) => return score.is(class).into(),
            Finding::Open { earliest, wins } => (earliest, wins),
        };
        let wins_if = |asked: bool| wins.map_or(Truth::Maybe, |wins| (wins == asked).into());
        let in_layer = |layer: Layer| Truth::proved(false, layer < earliest);
        let outcome = match class {
            Class::Over => return in_layer(Layer::WON),
            Class::Draw => Truth::proved(false, wins.is_some()),
            Class::Win(_) => wins_if(true),
            Class::Loss(_) => wins_if(false),
        };
        outcome.and(|| Layer::of(class).map_or(Truth::Yes, in_layer))
    }
}

impl fmt::Display for Score {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Score::Over => f.write_str("0"),
            Score::Win(moves) => write!(f, "+{moves}"),
            Score::Loss(moves) => write!(f, "-{moves}"),
            Score::Draw => f.write_str("draw"),
        }
    }
}
