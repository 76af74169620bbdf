//! Everything that the pupil left on one sheet, and which of it is still to be accounted for.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::choice::Hints;
use crate::workbook::{Address, Area, Fill, Sheet, Value};

/// One thing on a sheet. A cell may hold one of each.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Piece {
    Value(Address),
    Fill(Address),
}

/// A piece that has been taken is seen no more, so none is read twice, and those that no reading
/// takes are left at the end.
pub struct Evidence<'s> {
    pub sheet: &'s Sheet,
    taken: FxHashSet<Piece>,
    /// What the teacher has said to leave out.
    dismissed: Vec<Area>,
}

impl Piece {
    pub fn at(self) -> Address {
        match self {
            Piece::Value(at) | Piece::Fill(at) => at,
        }
    }
}

impl<'s> Evidence<'s> {
    pub fn new(sheet: &'s Sheet, hints: &Hints) -> Evidence<'s> {
        Evidence { sheet, taken: FxHashSet::default(), dismissed: hints.dismissed(&sheet.name) }
    }

    pub fn take(&mut self, pieces: impl IntoIterator<Item = Piece>) {
        self.taken.extend(pieces);
    }

    pub fn is_dismissed(&self, at: Address) -> bool {
        self.dismissed.iter().any(|area| area.contains(at))
    }

    fn is_open(&self, piece: Piece) -> bool {
        !self.taken.contains(&piece) && !self.is_dismissed(piece.at())
    }

    /// Whether there is such a piece, still to be accounted for.
    pub fn holds(&self, piece: Piece) -> bool {
        match piece {
            Piece::Value(at) => *self.value(at) != Value::Blank,
            Piece::Fill(at) => self.fill(at).is_some(),
        }
    }

    pub fn value(&self, at: Address) -> &'s Value {
        if self.is_open(Piece::Value(at)) { self.sheet.value(at) } else { &Value::Blank }
    }

    pub fn fill(&self, at: Address) -> Option<Fill> {
        if self.is_open(Piece::Fill(at)) { self.sheet.seen_fill(at) } else { None }
    }

    /// In reading order.
    pub fn values(&self) -> impl Iterator<Item = (Address, &'s Value)> {
        let cells = self.sheet.cells.iter().map(|(&at, cell)| (at, &cell.value));
        cells.filter(|&(at, value)| *value != Value::Blank && self.is_open(Piece::Value(at)))
    }

    /// The cells that were painted one by one, in reading order.
    pub fn fills(&self) -> Vec<(Address, Fill)> {
        self.sheet.painted().filter(|&(at, _)| self.is_open(Piece::Fill(at))).sorted().collect()
    }

    /// The last cell of the merged range that begins here, or else this cell.
    pub fn end_of(&self, at: Address) -> Address {
        self.sheet.merged.get(&at).copied().unwrap_or(at)
    }
}
