//! Finds axes: runs of consecutive whole numbers, which may skip a stretch.

use itertools::Itertools;

use crate::check::evidence::Evidence;
use crate::workbook::Address;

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

    /// Whether `next` takes up where this axis stops, after a skip. One cell between them may
    /// hold an ellipsis.
    fn is_continued_by(&self, next: &Axis, evidence: &Evidence) -> bool {
        let step = |axis: &Axis| (axis.values[1] - axis.values[0]).signum();
        let skip = next.values[0].saturating_sub(self.values[self.values.len() - 1]);
        let is_ellipsis = |along: u32| {
            let text = evidence.value(self.cell(self.line, along)).as_text();
            text.is_some_and(|text| text.trim().chars().all(|c| ".…⋯⋮".contains(c)))
        };
        let is_next = || match next.first() - self.last() {
            1 => true,
            2 => is_ellipsis(self.last() + 1),
            _ => false,
        };
        self.line == next.line
            && step(self) == step(next)
            && step(self) == skip.signum()
            && is_next()
    }
}

/// A number's line, its first and last place along that line, and its value.
type Number = (u32, u32, u32, i64);

/// Every axis that runs across, and every one that runs down.
pub fn find(evidence: &Evidence) -> (Vec<Axis>, Vec<Axis>) {
    let numbers = evidence.values().filter_map(|(at, value)| Some((at, value.integer()?)));
    let numbers = numbers.map(|(at, value)| (at, evidence.end_of(at), value)).collect_vec();
    let across = numbers.iter().map(|(at, end, value)| (at.row, at.column, end.column, *value));
    let down = numbers.iter().map(|(at, end, value)| (at.column, at.row, end.row, *value));
    (
        runs(true, &across.collect_vec(), evidence),
        runs(false, &down.sorted().collect_vec(), evidence),
    )
}

fn runs(is_across: bool, numbers: &[Number], evidence: &Evidence) -> Vec<Axis> {
    let with_step = |step: i64| {
        let runs = numbers.chunk_by(move |(line, _, end, value), (next_line, place, _, next)| {
            line == next_line
                && end.saturating_add(1) == *place
                && value.checked_add(step) == Some(*next)
        });
        let axes = runs.filter(|run| run.len() >= SHORTEST).map(|run| Axis {
            is_across,
            line: run[0].0,
            places: run.iter().map(|&(_, place, ..)| place).collect(),
            values: run.iter().map(|&(.., value)| value).collect(),
        });
        axes.coalesce(|mut axis, next| {
            if !axis.is_continued_by(&next, evidence) {
                return Err((axis, next));
            }
            axis.places.extend(next.places);
            axis.values.extend(next.values);
            Ok(axis)
        })
    };
    with_step(1).chain(with_step(-1)).collect()
}
