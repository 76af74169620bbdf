//! What the things in a layout say. A reading accounts for each piece that it takes: as a
//! statement about the game, as left aside for a named reason, or as a question for the teacher.

pub mod answers;
pub mod costs;
pub mod loose;
pub mod moves;
pub mod paint;
pub mod typed;
pub mod worksheet;
mod written;

use serde::Serialize;

use super::causes::WrongIdea;
use super::claim::{Claim, Statement};
use super::doubt::Query;
use super::evidence::Piece;
use super::layouts::{Spot, Table};
use super::report::Note;
use crate::game::{Rules, State};
use crate::solve::Score;
use crate::workbook::Address;
use costs::Bits;

#[derive(Default)]
pub struct Reading {
    pub said: Vec<(Piece, Statement)>,
    pub ignored: Vec<(Piece, Reason)>,
    pub queries: Vec<Query>,
    /// The choices that were made, each at the first cell that it is about.
    pub notes: Vec<(Address, Note)>,
    /// Where each move table begins.
    pub starts: Vec<(Address, State)>,
    /// The wrong idea under which the pieces make sense.
    pub cause: Option<WrongIdea>,
    pub cost: Bits,
    /// How many statements are false of the game that the pieces were read against.
    pub misfits: usize,
}

/// Why a piece says nothing about the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Reason {
    /// An axis, a label, or the start of a move table.
    Heading,
    /// The game is over before this cell.
    PastTheEnd,
    Background,
    /// A stripe that leads the eye along a row or a column.
    Guide,
    /// A few cells picked out in a colour of their own.
    Highlight,
    /// The starts from which a bad move loses at once.
    BadMove,
    /// A colour on the totals that reach the threshold.
    Threshold,
    /// Paint that came along when an earlier table was copied.
    Leftover,
    /// Letters that name who moves.
    Movers,
    /// Paint on cells whose values say everything.
    Decoration,
    /// Words, or a few numbers or fills, outside the tables.
    Remark,
    /// The teacher said so.
    Dismissed,
}

/// What a colour stands for.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Claim(Claim),
    Aside(Reason),
}

/// The spots that are read together, with the game that they are read against.
#[derive(Clone, Copy)]
pub struct Panel<'a> {
    pub table: &'a Table<'a>,
    pub spots: &'a [Spot<'a>],
    pub rules: &'a Rules,
    /// One for each spot; `None` where it is not known.
    pub scores: &'a [Option<Score>],
}

/// What one piece says of one position's score.
#[derive(Clone, Copy)]
pub struct ScoreClaim {
    pub piece: Piece,
    pub state: State,
    pub claim: Claim,
}

impl Reading {
    pub fn add(&mut self, other: Reading) {
        self.said.extend(other.said);
        self.ignored.extend(other.ignored);
        self.queries.extend(other.queries);
        self.notes.extend(other.notes);
        self.starts.extend(other.starts);
        self.cause = self.cause.take().or(other.cause);
        self.cost += other.cost;
        self.misfits += other.misfits;
    }

    pub fn ignore(&mut self, pieces: impl IntoIterator<Item = Piece>, reason: Reason) {
        self.ignored.extend(pieces.into_iter().map(|piece| (piece, reason)));
    }

    /// All that it accounts for.
    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        let said = self.said.iter().map(|(piece, _)| *piece);
        let ignored = self.ignored.iter().map(|(piece, _)| *piece);
        said.chain(ignored).chain(self.queries.iter().flat_map(|query| query.pieces.clone()))
    }

    /// What it says of scores.
    pub fn claims(&self) -> impl Iterator<Item = ScoreClaim> {
        self.said.iter().filter_map(|(piece, statement)| match *statement {
            Statement::Score { state, claim } => Some(ScoreClaim { piece: *piece, state, claim }),
            _ => None,
        })
    }

    /// How many pieces are false or unexplained.
    pub fn trouble(&self) -> usize {
        self.misfits + self.queries.iter().map(|query| query.pieces.len()).sum::<usize>()
    }
}

impl From<Query> for Reading {
    fn from(query: Query) -> Reading {
        Reading { queries: vec![query], ..Reading::default() }
    }
}

impl FromIterator<Reading> for Reading {
    fn from_iter<I: IntoIterator<Item = Reading>>(parts: I) -> Reading {
        let mut whole = Reading::default();
        parts.into_iter().for_each(|part| whole.add(part));
        whole
    }
}

impl<'a> Panel<'a> {
    /// The whole of a matrix, or each line of a strip.
    pub fn all(table: &'a Table, rules: &'a Rules, scores: &'a [Option<Score>]) -> Vec<Panel<'a>> {
        let size = table.panel_size();
        let parts = table.spots.chunks(size).zip(scores.chunks(size));
        parts.map(|(spots, scores)| Panel { table, spots, rules, scores }).collect()
    }

    pub fn is_finished(&self, index: usize) -> bool {
        self.scores[index] == Some(Score::Over)
    }

    /// The spots in which the game goes on.
    pub fn open(&self) -> impl Iterator<Item = usize> {
        (0..self.spots.len()).filter(|&index| !self.is_finished(index))
    }

    /// A claim about a score that is not known is not taken for false.
    pub fn refutes(&self, index: usize, claim: Claim) -> bool {
        self.scores[index].is_some_and(|truth| !claim.holds(truth))
    }

    /// The row and the column of a spot. A line of a strip is one row.
    pub fn place(&self, index: usize) -> (usize, usize) {
        (index / self.table.width, index % self.table.width)
    }
}
