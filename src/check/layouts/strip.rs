//! A strip: one axis of S, with any number of lines beside it. It may run across or down, so
//! a table with a row for each S is a strip too.

use std::cmp::Reverse;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::axes::Axis;
use super::{Shape, Spot, Table};
use crate::check::evidence::{Evidence, Piece};
use crate::game::Game;
use crate::solve::Frame;
use crate::workbook::{Address, Value};

/// The fewest numbers in the axis of a strip.
pub const SHORTEST: usize = 5;
/// The most lines after the axis: heaps, a total and a flag for each of a dozen moves.
const MAX_LINES: u32 = 48;
/// A run of numbers no larger than this, beside a longer axis, may be scores.
const LARGEST_SCORE: i64 = 12;

pub struct Strip {
    axis: Axis,
    /// The axis's own line first.
    lines: Vec<u32>,
}

/// The strips that these axes head, in reading order. An axis that stands in the lines of a
/// longer one is a line of results, such as S + 1.
pub fn find(evidence: &Evidence, axes: &[Axis]) -> Vec<Strip> {
    let axes = axes.iter().filter(|axis| axis.values.len() >= SHORTEST);
    let axes = axes.sorted_by_key(|axis| (Reverse(axis.values.len()), axis.line)).collect_vec();
    let by_line = axes.iter().copied().into_group_map_by(|axis| (axis.is_across, axis.line));
    let mut claimed: FxHashSet<Address> = FxHashSet::default();
    let mut strips = Vec::new();
    for &axis in &axes {
        if axis.cells().any(|at| claimed.contains(&at)) {
            continue;
        }
        let cells = |line: u32| axis.places.iter().map(move |&along| axis.cell(line, along));
        let belongs = |line: &u32| {
            let is_marked =
                |at: Address| *evidence.value(at) != Value::Blank || evidence.fill(at).is_some();
            let mut others = by_line.get(&(axis.is_across, *line)).into_iter().flatten();
            cells(*line).any(is_marked)
                && !cells(*line).any(|at| claimed.contains(&at))
                && !others.any(|other| is_another_axis(other, axis, evidence))
        };
        let after = (1..=MAX_LINES).map_while(|gap| axis.line.checked_add(gap)).take_while(belongs);
        let before = axis.line.checked_sub(1).filter(belongs);
        let lines = [axis.line].into_iter().chain(after).chain(before).collect_vec();
        claimed.extend(lines.iter().flat_map(|&line| cells(line)));
        strips.push(Strip { axis: axis.clone(), lines });
    }
    strips.sort_by_key(|strip| strip.axis.cells().next());
    strips
}

/// Whether a run on a line beside `axis` is another stretch of S, as in a strip that wraps, or
/// a copy of it that is painted anew.
fn is_another_axis(run: &Axis, axis: &Axis, evidence: &Evidence) -> bool {
    if run.values == axis.values {
        return !run.cells().map(|at| evidence.fill(at)).all_equal();
    }
    let is_alongside = run.first() <= axis.last() && axis.first() <= run.last();
    let may_be_scores = run.values.iter().all(|value| value.abs() <= LARGEST_SCORE)
        && run.values.len() < axis.values.len();
    let shares_values = run.values.iter().any(|value| axis.values.contains(value));
    // A line such as S + 1 is worked out from the axis above it.
    let is_worked_out = shares_values && axis.places.contains(&run.first());
    is_alongside && !may_be_scores && !is_worked_out
}

impl Strip {
    pub fn length(&self) -> usize {
        self.axis.values.len()
    }

    /// `None` if the game has no single unknown for the axis to stand for.
    pub fn table<'s>(&self, evidence: &Evidence<'s>, game: &Game) -> Option<Table<'s>> {
        let over_starts = || {
            let question = game.questions.iter().position(|own| own.starts.unknowns.len() == 1)?;
            Some(Frame::Starts { question })
        };
        let is_plain = game.rules.heaps == 1 && game.rules.parameter.is_none();
        let frame = if is_plain { Frame::PLAIN } else { over_starts()? };
        let axis = &self.axis;
        let entries =
            axis.entries().filter_map(|(along, s)| Some((along, frame.state(game, None, s)?)));
        let entries = entries.collect_vec();
        let spots =
            self.lines.iter().cartesian_product(&entries).map(|(&line, &(along, state))| {
                let spot = Spot::new(evidence, axis.cell(line, along), state);
                if line == axis.line { Spot { value: &Value::Blank, ..spot } } else { spot }
            });
        let table = Table {
            sheet: evidence.sheet,
            shape: Shape::Strip,
            spots: spots.collect(),
            width: entries.len(),
            headings: axis.cells().map(Piece::Value).collect(),
        };
        (table.width > 0).then_some(table)
    }
}
