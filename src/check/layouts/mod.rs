//! Where things stand on a sheet. Each layout says which cells belong together and which
//! position each is about. None of them knows a score.

pub mod answers;
pub mod axes;
mod label;
pub mod legend;
pub mod matrix;
pub mod strip;
pub mod tree;
pub mod worksheet;

use super::evidence::{Evidence, Piece};
use crate::game::State;
use crate::workbook::{Address, Area, Fill, Sheet, Value};

/// A matrix or a strip, under one reading of its axes.
pub struct Table<'s> {
    pub sheet: &'s Sheet,
    pub shape: Shape,
    /// A matrix row by row. A strip line by line, beginning with its axis.
    pub spots: Vec<Spot<'s>>,
    /// How many spots a row or a line has.
    pub width: usize,
    /// The numbers of the axes, and the paint on those of a matrix.
    pub headings: Vec<Piece>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Matrix,
    Strip,
}

/// A cell that is about one position.
pub struct Spot<'s> {
    pub at: Address,
    pub state: State,
    pub value: &'s Value,
    pub fill: Option<Fill>,
}

impl Table<'_> {
    /// How many spots are read together: all of a matrix, or one line of a strip.
    pub fn panel_size(&self) -> usize {
        match self.shape {
            Shape::Matrix => self.spots.len(),
            Shape::Strip => self.width,
        }
    }

    pub fn states(&self) -> Vec<State> {
        self.spots.iter().map(|spot| spot.state).collect()
    }

    pub fn area(&self) -> Area {
        Area::around(self.spots.iter().map(|spot| spot.at))
    }

    /// Every value and fill in the spots.
    pub fn pieces(&self) -> Vec<Piece> {
        let pieces = self.spots.iter().flat_map(|spot| {
            let value = (*spot.value != Value::Blank).then_some(Piece::Value(spot.at));
            value.into_iter().chain(spot.fill.map(|_| Piece::Fill(spot.at)))
        });
        pieces.collect()
    }
}

impl<'s> Spot<'s> {
    pub fn new(evidence: &Evidence<'s>, at: Address, state: State) -> Spot<'s> {
        Spot { at, state, value: evidence.value(at), fill: evidence.fill(at) }
    }
}
