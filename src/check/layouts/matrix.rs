//! A matrix: one heap down the side, the other along the top.

use std::cmp::Reverse;

use itertools::Itertools;

use super::axes::Axis;
use super::{Shape, Spot, Table};
use crate::check::evidence::{Evidence, Piece};
use crate::game::Game;
use crate::solve::Frame;
use crate::workbook::{Address, Area};

/// How far from the end of one axis the other may pass.
const MAX_GAP: u32 = 3;
/// The most cells of a matrix that is read. Two long axes cost little to write.
const MAX_CELLS: usize = 1_000_000;

/// The cells that have a number of one axis beside them and of the other above or below.
#[derive(Clone, Debug)]
pub struct Matrix {
    down: Axis,
    across: Axis,
}

/// The matrices that these axes make. A table of totals is full of runs, but its own axes
/// enclose the most.
pub fn find(across: &[Axis], down: &[Axis]) -> Vec<Matrix> {
    let by_column = down.iter().into_group_map_by(|axis| axis.line);
    let pairs = across.iter().flat_map(|across| {
        let near = |end: u32| end.saturating_sub(MAX_GAP)..=end.saturating_add(MAX_GAP);
        let columns = near(across.first()).chain(near(across.last())).unique();
        columns.filter_map(|column| by_column.get(&column)).flatten().filter_map(|down| {
            Some(Matrix {
                down: clear_of(down, across.line)?,
                across: clear_of(across, down.line)?,
            })
        })
    });
    let pairs = pairs.filter(|matrix| matrix.size() <= MAX_CELLS);
    let mut matrices: Vec<Matrix> = Vec::new();
    for matrix in pairs.sorted_by_key(|own| (Reverse(own.size()), own.across.line, own.down.line)) {
        if !matrices.iter().any(|other| other.area().overlaps(matrix.area())) {
            matrices.push(matrix);
        }
    }
    matrices.sort_by_key(|matrix| matrix.area().first);
    matrices
}

/// The axis without the cell that it shares with a crossing `line` at one of its ends.
/// `None` if that line does not pass close by an end.
fn clear_of(axis: &Axis, line: u32) -> Option<Axis> {
    let count = axis.places.len();
    let kept = usize::from(line == axis.first())..count - usize::from(line == axis.last());
    let (first, last) = (axis.places[kept.start], axis.places[kept.end - 1]);
    let gap = first.checked_sub(line).or(line.checked_sub(last))?;
    (1..=MAX_GAP).contains(&gap).then(|| Axis {
        places: axis.places[kept.clone()].to_vec(),
        values: axis.values[kept].to_vec(),
        ..*axis
    })
}

impl Matrix {
    fn size(&self) -> usize {
        self.down.values.len() * self.across.values.len()
    }

    pub fn shorter_side(&self) -> usize {
        self.down.values.len().min(self.across.values.len())
    }

    /// With the axes.
    pub fn area(&self) -> Area {
        let ends = |axis: &Axis| [axis.first(), axis.last()].map(|end| axis.cell(axis.line, end));
        Area::around([ends(&self.down), ends(&self.across)].concat())
    }

    /// The table with the first heap down the side and with it along the top, the likelier first.
    /// There is none unless the game has two heaps.
    pub fn tables<'s>(&self, evidence: &Evidence<'s>, game: &Game) -> Vec<Table<'s>> {
        let starts_at =
            |axis: &Axis| game.starts.heaps[0].as_number() == axis.values.first().copied();
        let is_swapped = starts_at(&self.across) && !starts_at(&self.down);
        if game.rules.heaps != 2 || game.rules.parameter.is_some() {
            return Vec::new();
        }
        let ways = if game.rules.symmetry().holds { 1 } else { 2 };
        let orders = [is_swapped, !is_swapped].into_iter().take(ways);
        orders.filter_map(|is_swapped| self.table(evidence, game, is_swapped)).collect()
    }

    fn table<'s>(&self, evidence: &Evidence<'s>, game: &Game, swap: bool) -> Option<Table<'s>> {
        let cells = self.down.entries().cartesian_product(self.across.entries());
        let spots = cells.map(|((row, down), (column, across))| {
            let (first, second) = if swap { (across, down) } else { (down, across) };
            let state = Frame::PLAIN.state(game, Some(first), second)?;
            Some(Spot::new(evidence, Address::new(row, column), state))
        });
        let headings = self.down.cells().chain(self.across.cells());
        Some(Table {
            sheet: evidence.sheet,
            shape: Shape::Matrix,
            spots: spots.collect::<Option<_>>()?,
            width: self.across.values.len(),
            headings: headings.flat_map(|at| [Piece::Value(at), Piece::Fill(at)]).collect(),
        })
    }
}
