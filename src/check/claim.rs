//! What a pupil says of a position, by a typed mark or by a colour.

use std::fmt;

use super::report::Place;
use crate::game::State;
use crate::solve::Score;
use crate::text::{Notation, squeeze};
use crate::workbook::Value;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Claim {
    Exactly(Score),
    /// A win or a loss, in any number of moves.
    Wins(bool),
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub place: Place,
    pub state: State,
    pub claim: Claim,
}

impl Claim {
    /// Reads a score, or a bare sign or letter.
    pub fn read(value: &Value, notation: Notation) -> Option<Claim> {
        match value {
            Value::Number(_) => notation.read(&value.integer()?.to_string()).map(Claim::Exactly),
            Value::Text(text) => Claim::parse(text, notation),
            _ => None,
        }
    }

    pub fn parse(text: &str, notation: Notation) -> Option<Claim> {
        let bare = || notation.means_win(&squeeze(text).to_uppercase()).map(Claim::Wins);
        notation.read(text).map(Claim::Exactly).or_else(bare)
    }

    pub fn holds(self, truth: Score) -> bool {
        match (self, truth) {
            // A spreadsheet turns a typed `-0` into 0.
            (Claim::Exactly(Score::Over), Score::Loss(0)) => true,
            (Claim::Exactly(score), _) => score == truth,
            (Claim::Wins(wins), Score::Win(_)) => wins,
            (Claim::Wins(wins), Score::Loss(_)) => !wins,
            (Claim::Wins(_), Score::Over | Score::Draw) => false,
        }
    }

    /// The score that a pupil who believes this would reason on from.
    pub fn as_belief(self) -> Score {
        const LATE: u32 = 1_000;
        match self {
            // To the player who moves there, a game believed to be over is a game won.
            Claim::Exactly(Score::Over) => Score::Loss(0),
            Claim::Exactly(score) => score,
            Claim::Wins(true) => Score::Win(LATE),
            Claim::Wins(false) => Score::Loss(LATE),
        }
    }
}

impl fmt::Display for Claim {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Claim::Exactly(score) => score.fmt(f),
            Claim::Wins(wins) => f.write_str(if *wins { "+" } else { "-" }),
        }
    }
}
