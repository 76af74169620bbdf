//! What a check found.

use serde::Serialize;

use crate::game::State;
use crate::solve::Score;
use crate::workbook::manifest::ManifestError;
use crate::workbook::{Address, ReadError};

/// The verdict on one file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum Status {
    /// Something was judged, and all of it is right.
    Correct,
    /// At least one cell or answer is wrong.
    Wrong,
    /// Nothing is wrong, but required cells or answers are empty.
    Incomplete,
    /// The file opened, but was not understood well enough to judge.
    Review,
    /// The file could not be opened.
    Unreadable,
}

/// Whether a mistake is the pupil's own slip or the result of an earlier one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Kind {
    /// It does not follow from the pupil's other cells.
    Root,
    /// It is the right conclusion from the pupil's own wrong cells.
    Follows,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Place {
    pub sheet: String,
    pub cell: Address,
}

#[derive(Clone, Debug)]
pub struct Mistake {
    pub place: Place,
    pub kind: Kind,
    pub subject: Subject,
}

#[derive(Clone, Debug)]
pub enum Subject {
    Score { state: State, found: Score, expected: Score },
    Answer { question: usize, found: Vec<i64>, expected: Vec<i64> },
}

/// Something that a person must look at. Each variant is a message of the catalogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Doubt {
    NoGame,
    OtherGameStored,
    NoSuchSheet {
        name: String,
        known: String,
    },
    NoTable,
    GridChanged {
        sheet: String,
    },
    NotScores {
        sheet: String,
        range: String,
    },
    UnreadableCell {
        sheet: String,
        cell: String,
        text: String,
    },
    NotCalculated {
        sheet: String,
        cell: String,
    },
    ScoreUnknown {
        sheet: String,
        cell: String,
    },
    #[serde(untagged)]
    Manifest(ManifestError),
}

/// Why a file was not opened.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Unopened {
    NoSuchFile,
    CannotRead {
        cause: String,
    },
    #[serde(untagged)]
    Workbook(ReadError),
}

#[derive(Clone, Debug, Default)]
pub struct Findings {
    pub pupil: Option<String>,
    /// The cells and answers that were judged.
    pub checked: usize,
    pub mistakes: Vec<Mistake>,
    /// Required cells that are empty.
    pub blank_cells: Vec<Place>,
    /// The indices of required answers that are empty.
    pub blank_answers: Vec<usize>,
    pub doubts: Vec<Doubt>,
}

impl Findings {
    pub fn doubt(doubt: Doubt) -> Findings {
        Findings { doubts: vec![doubt], ..Findings::default() }
    }

    pub fn status(&self) -> Status {
        if !self.mistakes.is_empty() {
            Status::Wrong
        } else if !self.doubts.is_empty() {
            Status::Review
        } else if !self.blank_cells.is_empty()
            || !self.blank_answers.is_empty()
            || self.checked == 0
        {
            Status::Incomplete
        } else {
            Status::Correct
        }
    }
}
