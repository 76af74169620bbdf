//! The cells of one colour in one panel.

use std::ops::RangeInclusive;

use itertools::Itertools;

use super::{Palette, Role};
use crate::check::claim::Claim;
use crate::check::evidence::Piece;
use crate::check::readings::costs::{self, Bits};
use crate::check::readings::{Meaning, Panel};
use crate::solve::Score;
use crate::workbook::Fill;

/// The most colours whose meanings are offered in one question.
pub const MOST_OFFERED: usize = 6;
/// The most colours of one panel that are told apart. Any others make one unexplained patch.
const MOST_COLOURS: usize = 40;

#[derive(Clone)]
pub struct Patch<'a> {
    pub panel: Panel<'a>,
    pub fill: Fill,
    /// The spots that have the fill and in which the game goes on. In order, and never empty.
    pub cells: Vec<usize>,
    pub given: Option<Meaning>,
    palette: &'a Palette<'a>,
    /// How many spots of the panel are not finished.
    open: usize,
    /// The rows and the columns that the cells lie within.
    bounds: [RangeInclusive<usize>; 2],
}

impl<'a> Patch<'a> {
    /// In the order of their first cells.
    pub fn all(panel: Panel<'a>, palette: &'a Palette) -> Vec<Patch<'a>> {
        let painted = panel.open().filter_map(|index| Some((panel.spots[index].fill?, index)));
        let mut groups = painted.into_group_map().into_iter().collect_vec();
        groups.sort_by_key(|(_, cells)| cells[0]);
        if groups.len() > MOST_COLOURS {
            let rest = groups.drain(MOST_COLOURS..).flat_map(|(_, cells)| cells).collect_vec();
            groups[MOST_COLOURS - 1].1.extend(rest);
            groups[MOST_COLOURS - 1].1.sort_unstable();
        }
        let open = panel.open().count();
        let patch = |(fill, cells): (Fill, Vec<usize>)| {
            let (given, bounds) = (palette.given(fill), bounds(&panel, &cells));
            Patch { panel, fill, cells, given, palette, open, bounds }
        };
        groups.into_iter().map(patch).collect()
    }

    /// The patch without these spots, which are in order. `None` if nothing is left.
    pub fn without(&self, spots: &[usize]) -> Option<Patch<'a>> {
        let cells = self.cells.iter().copied().filter(|index| spots.binary_search(index).is_err());
        let cells = cells.collect_vec();
        let bounds = bounds(&self.panel, &cells);
        (!cells.is_empty()).then(|| Patch { cells, bounds, ..self.clone() })
    }

    pub fn piece(&self, index: usize) -> Piece {
        Piece::Fill(self.panel.spots[index].at)
    }

    pub fn pieces(&self) -> impl Iterator<Item = Piece> {
        self.cells.iter().map(|&index| self.piece(index))
    }

    pub fn has(&self, index: usize) -> bool {
        self.panel.spots[index].fill == Some(self.fill)
    }

    /// Whether another colour covers the spot.
    pub fn is_hidden(&self, index: usize) -> bool {
        self.panel.spots[index].fill.is_some_and(|fill| fill != self.fill)
    }

    /// Whether the spot lies within the rectangle around the patch.
    pub fn spans(&self, index: usize) -> bool {
        let (row, column) = self.panel.place(index);
        self.bounds[0].contains(&row) && self.bounds[1].contains(&column)
    }

    /// Whether the spot is in a row that the patch reaches. Pupils often stop part of the way down.
    pub fn reaches(&self, index: usize) -> bool {
        self.bounds[0].contains(&self.panel.place(index).0)
    }

    /// Whether an earlier table has the same position in the same colour.
    pub fn is_leftover(&self, index: usize) -> bool {
        self.palette.was_painted(self.panel.spots[index].state, self.fill)
    }

    /// The different scores of the cells, in order of appearance.
    pub fn scores(&self) -> Vec<Score> {
        self.cells.iter().filter_map(|&index| self.panel.scores[index]).unique().collect()
    }

    /// The cost of naming the cells with no help from the game.
    pub fn chance(&self) -> Bits {
        costs::choose(self.open, self.cells.len())
    }

    /// The cost of leaving the colour unexplained. One whose meaning is given cannot be.
    pub fn unread(&self) -> Bits {
        if self.given.is_some() { f64::INFINITY } else { self.chance() + costs::UNREAD_COLOUR }
    }

    /// How many cells bear out a claim.
    pub fn fitting(&self, claim: Claim) -> usize {
        self.cells.iter().filter(|&&index| !self.panel.refutes(index, claim)).count()
    }

    /// The role of making this claim. `cost` is that of the cells which bear it out.
    pub fn claiming(&self, claim: Claim, cost: Bits) -> Role {
        let is_misfit =
            |&index: &usize| self.panel.refutes(index, claim) && !self.is_leftover(index);
        let misfits = self.cells.iter().copied().filter(is_misfit).collect_vec();
        let others = self.panel.open().filter(|&index| self.panel.refutes(index, claim)).count();
        let slips = costs::choose(others, misfits.len()) + costs::WRONG_FILL * misfits.len() as f64;
        let leftovers = self.cells.len() - self.fitting(claim) - misfits.len();
        let cost = cost + slips + costs::LEFTOVER * leftovers as f64;
        Role { meaning: Meaning::Claim(claim), cost, misfits }
    }

    pub fn as_given(&self, meaning: Meaning) -> Role {
        match meaning {
            Meaning::Claim(claim) => self.claiming(claim, 0.0),
            Meaning::Aside(_) => Role { meaning, cost: 0.0, misfits: Vec::new() },
        }
    }
}

fn bounds(panel: &Panel, cells: &[usize]) -> [RangeInclusive<usize>; 2] {
    let (rows, columns): (Vec<usize>, Vec<usize>) =
        cells.iter().map(|&index| panel.place(index)).unzip();
    [rows, columns].map(|places| {
        let (first, last) = places.into_iter().minmax().into_option().unwrap_or_default();
        first..=last
    })
}
