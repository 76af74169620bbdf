//! Finds tables on a sheet by their axes: runs of consecutive whole numbers.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::workbook::{Address, Sheet};

/// The fewest numbers that are taken for an axis.
const SHORTEST: usize = 3;

/// Consecutive numbers along one row or one column.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Axis {
    pub is_across: bool,
    /// The row of an axis that runs across, or the column of one that runs down.
    pub line: u32,
    /// Where along that line each number stands. Merged cells leave gaps.
    pub places: Vec<u32>,
    pub values: Vec<i64>,
}

/// The cells that have a number of one axis beside them and of the other above or below.
#[derive(Clone, Debug)]
pub struct Matrix {
    pub down: Axis,
    pub across: Axis,
}

impl Axis {
    /// Each number with its place along the line.
    pub fn entries(&self) -> impl Iterator<Item = (u32, i64)> + Clone {
        self.places.iter().copied().zip(self.values.iter().copied())
    }

    pub fn first(&self) -> u32 {
        self.places[0]
    }

    pub fn last(&self) -> u32 {
        self.places[self.places.len() - 1]
    }

    pub fn cells(&self) -> impl Iterator<Item = Address> {
        self.places.iter().map(|&along| self.cell(self.line, along))
    }

    /// The cell at this place along a line parallel to the axis.
    pub fn cell(&self, line: u32, along: u32) -> Address {
        if self.is_across { Address::new(line, along) } else { Address::new(along, line) }
    }

    /// The axis without the cell that it shares with a crossing `line` at one of its ends.
    /// `None` if that line does not pass close by an end.
    fn clear_of(&self, line: u32) -> Option<Axis> {
        const MAX_GAP: u32 = 3;
        let mut axis = self.clone();
        if line == self.first() {
            axis.values.remove(0);
            axis.places.remove(0);
        } else if line == self.last() {
            axis.values.pop();
            axis.places.pop();
        }
        let gap = axis.first().checked_sub(line).or(line.checked_sub(axis.last()))?;
        (1..=MAX_GAP).contains(&gap).then_some(axis)
    }
}

impl Matrix {
    /// Each cell, with its value on the side and its value on the top.
    pub fn cells(&self) -> impl Iterator<Item = (Address, i64, i64)> {
        let cells = self.down.entries().cartesian_product(self.across.entries());
        cells.map(|((row, down), (column, across))| (Address::new(row, column), down, across))
    }

    /// The top left and bottom right cells, axes included.
    pub fn corners(&self) -> (Address, Address) {
        let (down, across) = (&self.down, &self.across);
        let first = Address::new(down.first().min(across.line), across.first().min(down.line));
        (first, Address::new(down.last().max(across.line), across.last().max(down.line)))
    }

    pub fn contains(&self, at: Address) -> bool {
        let (first, last) = self.corners();
        (first.row..=last.row).contains(&at.row)
            && (first.column..=last.column).contains(&at.column)
    }

    pub fn area(&self) -> usize {
        self.down.values.len() * self.across.values.len()
    }
}

/// The matrices of a sheet, and the axes that belong to none and may head a strip.
pub fn find(sheet: &Sheet, is_free: impl Fn(Address) -> bool) -> (Vec<Matrix>, Vec<Axis>) {
    let numbers = sheet
        .cells
        .iter()
        .filter(|(at, _)| is_free(**at))
        .filter_map(|(at, cell)| Some((*at, cell.value.integer()?)))
        .collect_vec();
    let end = |at: &Address| sheet.merged.get(at).copied().unwrap_or(*at);
    let across = runs(
        true,
        numbers.iter().map(|(at, value)| (at.row, at.column, end(at).column, *value)).collect(),
    );
    let down = runs(
        false,
        numbers
            .iter()
            .map(|(at, value)| (at.column, at.row, end(at).row, *value))
            .sorted()
            .collect(),
    );

    let by_column: FxHashMap<u32, Vec<&Axis>> =
        down.iter().into_group_map_by(|axis| axis.line).into_iter().collect();
    let pairs = across.iter().flat_map(|across| {
        let near = |end: u32| end.saturating_sub(3)..=end.saturating_add(3);
        let columns = near(across.first()).chain(near(across.last())).unique();
        columns.filter_map(|column| by_column.get(&column)).flatten().filter_map(|down| {
            Some(Matrix { down: down.clear_of(across.line)?, across: across.clear_of(down.line)? })
        })
    });
    // A table of totals is full of runs, but its own axes enclose the most.
    let mut matrices: Vec<Matrix> = Vec::new();
    for matrix in
        pairs.sorted_by_key(|matrix| (Reverse(matrix.area()), matrix.across.line, matrix.down.line))
    {
        let (first, last) = matrix.corners();
        let overlaps = |other: &Matrix| {
            let (other_first, other_last) = other.corners();
            first.row <= other_last.row
                && other_first.row <= last.row
                && first.column <= other_last.column
                && other_first.column <= last.column
        };
        if !matrices.iter().any(overlaps) {
            matrices.push(matrix);
        }
    }
    let is_outside = |axis: &Axis| {
        let middle = axis.cell(axis.line, axis.first().midpoint(axis.last()));
        !matrices.iter().any(|matrix| matrix.contains(middle))
    };
    let free = across.into_iter().chain(down).filter(is_outside).collect();
    (matrices, free)
}

/// The runs among `numbers`: each its line, its first and last place along it, and its value.
fn runs(is_across: bool, numbers: Vec<(u32, u32, u32, i64)>) -> Vec<Axis> {
    let with_step = |step: i64| {
        let runs = numbers.chunk_by(move |a, b| {
            a.0 == b.0 && a.2.saturating_add(1) == b.1 && a.3.checked_add(step) == Some(b.3)
        });
        runs.filter(|run| run.len() >= SHORTEST).map(|run| Axis {
            is_across,
            line: run[0].0,
            places: run.iter().map(|&(_, place, ..)| place).collect(),
            values: run.iter().map(|&(.., value)| value).collect(),
        })
    };
    with_step(1).chain(with_step(-1)).collect()
}
