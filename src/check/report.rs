//! What a check found.

use serde::Serialize;

use super::causes::Cause;
use super::claim::Claim;
use crate::explain::BestMove;
use crate::game::{Position, State, Step};
use crate::solve::Score;
use crate::text::{Notation, shortened};
use crate::workbook::manifest::ManifestError;
use crate::workbook::{Address, Colour, ReadError, Sheet, Value};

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
    /// A root error comes with the move that proves the true score, if there is one.
    Score {
        state: State,
        found: Claim,
        expected: Score,
        proof: Option<BestMove>,
    },
    Answer {
        question: usize,
        found: Vec<i64>,
        expected: Vec<i64>,
    },
    /// A total in a position, or with `after` the best total one move on.
    Total {
        position: Position,
        found: f64,
        expected: i64,
        after: Option<Step>,
    },
    /// A position that is not one move from its parent, with the moves that are not shown.
    Illegal {
        from: Position,
        found: String,
        instead: Vec<Step>,
    },
    /// Moves of the loser that the table leaves out.
    Missing {
        from: Position,
        steps: Vec<Step>,
    },
}

/// Something that a person must look at. Each variant is a message of the catalogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Doubt {
    NoGame,
    OtherGameStored,
    OtherHandout,
    WhoseWork,
    StoredGameAltered,
    OtherName {
        name: String,
    },
    PaperTableChanged,
    PaperNeedsKey,
    NoSuchSheet {
        name: String,
        known: String,
    },
    NoTable,
    NoScoresSheet,
    GridChanged {
        sheet: String,
    },
    NotScores {
        sheet: String,
        range: String,
    },
    OtherGame {
        sheet: String,
        range: String,
        end: String,
    },
    OtherStart {
        sheet: String,
    },
    UnclearColours {
        sheet: String,
        range: String,
    },
    ColoursInXls {
        sheet: String,
        range: String,
    },
    OnlyTotals {
        sheet: String,
        range: String,
    },
    UnknownLayout {
        sheet: String,
        cell: String,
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

/// How a sheet was read, where that was a choice. It does not bear on the verdict.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Note {
    /// `None` stands for the cells that hold the flag 1.
    Colour {
        colour: Option<Colour>,
        meaning: Claim,
    },
    Stray {
        colour: Option<Colour>,
        cells: usize,
    },
    Notation(Notation),
    BestTotals,
    PlainTotals,
    MoveTable {
        positions: usize,
    },
    /// An answer that no question of the game could be matched with.
    Answer {
        text: String,
    },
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
    /// The teacher typed the answers in from paper.
    pub is_on_paper: bool,
    /// How the pupil was asked to write scores.
    pub notation: Notation,
    /// The sheets on which something was judged.
    pub sheets: Vec<String>,
    /// The cells and answers that were judged.
    pub checked: usize,
    pub mistakes: Vec<Mistake>,
    /// Required cells that are empty.
    pub blank_cells: Vec<Place>,
    /// The indices of required answers that are empty.
    pub blank_answers: Vec<usize>,
    pub doubts: Vec<Doubt>,
    /// The wrong ideas that explain the mistakes.
    pub causes: Vec<Cause>,
    /// Each at the first cell that it is about.
    pub notes: Vec<(Place, Note)>,
    /// The index of each question that was answered, with whether rightly.
    pub answered: Vec<(usize, bool)>,
}

impl Place {
    pub fn on(sheet: &Sheet, cell: Address) -> Place {
        Place { sheet: sheet.name.clone(), cell }
    }
}

impl Doubt {
    /// The doubt about a cell whose contents mean nothing known.
    pub fn unreadable(sheet: &Sheet, at: Address) -> Doubt {
        let (name, cell) = (sheet.name.clone(), at.to_string());
        match sheet.value(at) {
            Value::NotCalculated => Doubt::NotCalculated { sheet: name, cell },
            value => {
                Doubt::UnreadableCell { sheet: name, cell, text: shortened(&value.to_string(), 30) }
            }
        }
    }
}

impl Findings {
    pub fn doubt(doubt: Doubt) -> Findings {
        Findings { doubts: vec![doubt], ..Findings::default() }
    }

    pub fn merge(&mut self, other: Findings) {
        self.checked += other.checked;
        self.sheets.extend(other.sheets);
        self.mistakes.extend(other.mistakes);
        self.doubts.extend(other.doubts);
        self.notes.extend(other.notes);
        self.answered.extend(other.answered);
        for cause in other.causes {
            if !self.causes.contains(&cause) {
                self.causes.push(cause);
            }
        }
    }

    pub fn roots(&self) -> impl Iterator<Item = &Mistake> {
        self.mistakes.iter().filter(|mistake| mistake.kind == Kind::Root)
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
