//! What can be wrong with a game as written, and where.

use std::ops::Range;

use serde::Serialize;

/// A mistake in a game file or in a rule given by a flag.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct GameError {
    pub problem: Problem,
    pub place: Option<Box<Place>>,
}

/// The text at fault.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    /// The line of the game file, counted from 1; `None` for a flag.
    pub line: Option<usize>,
    /// The whole line, or the flag with its value.
    pub text: String,
    /// The bytes of `text` to point at.
    pub span: Range<usize>,
}

/// Each variant is a message of the catalogue, and its fields are the message's arguments.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Problem {
    // The file.
    NotToml { detail: String },
    UnquotedText,
    DuplicateKey,
    NewerVersion { version: i64 },
    UnknownKey { key: String, nearest: String },
    MisplacedKey { key: String },
    MissingKey { key: &'static str, example: &'static str },
    BadValue { key: &'static str, example: &'static str },
    HeapCount { limit: usize },
    HeapCountDiffers { heaps: usize },
    MoveCount { limit: usize },
    QuestionCount { limit: usize },
    LastWinsWithoutEnd,
    EndWithoutHeaps,
    TwoUnknownsInRules,
    TooManyUnknowns { limit: usize },
    UnboundUnknown { letter: char },
    RangeNeedsLetters,
    WinnerWithUnknown { letter: char },
    NothingToReport,
    // One expression.
    StrayCharacter { found: char },
    Misspelt { found: String, instead: String },
    Fraction,
    NumberTooLarge,
    TooComplex,
    UnknownName { name: String, known: String },
    ExpectedValue,
    ExpectedToken { token: &'static str },
    ExpectedOperator,
    ExpectedNumber,
    ExpectedCondition,
    ChainedComparison,
    // A move.
    LongShortMove { instead: String },
    UnknownMoveWord { word: String },
    RoundingWithoutDivision,
    TupleLength { heaps: usize },
    BadCounter,
    // A range or a question.
    BadRange,
    EmptyRange,
    BadTest,
    BadPick,
}

impl From<Problem> for GameError {
    fn from(problem: Problem) -> GameError {
        GameError { problem, place: None }
    }
}
