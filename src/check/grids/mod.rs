//! Checks the matrices and strips of a sheet that kamni did not write.

mod attempt;
pub mod axes;
mod colours;
mod legend;
mod table;
mod typed;
mod verdict;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::claim::Claim;
use super::report::{Doubt, Findings};
use crate::game::{Game, State};
use crate::solve::{Known, Solver};
use crate::text::Notation;
use crate::workbook::{Address, Colour, Sheet};
use attempt::Attempt;
use axes::{Axis, Matrix};
use table::Table;

/// The fewest numbers in the axis of a strip.
pub const SHORTEST_STRIP: usize = 5;
/// What the teacher has settled.
#[derive(Clone, Debug, Default)]
pub struct Hints {
    pub notation: Option<Notation>,
    /// `None` for a colour that means nothing.
    pub colours: Vec<(Colour, Option<Claim>)>,
}

pub struct Checker<'c, 's> {
    pub game: &'c Game,
    pub solver: &'c mut Solver<'s>,
    pub hints: Hints,
    pub is_colour_blind: bool,
    /// The pupil's scores, gathered from every table.
    pub beliefs: &'c mut Known,
    /// The positions that an earlier table of the sheet painted rightly, with their colours.
    pub painted: FxHashSet<(State, Option<Colour>)>,
}

impl Checker<'_, '_> {
    /// Checks these tables, and adds their cells to `used`.
    pub fn check(
        &mut self,
        sheet: &Sheet,
        (matrices, axes): (Vec<Matrix>, Vec<Axis>),
        used: &mut FxHashSet<Address>,
    ) -> Findings {
        let axes =
            axes.into_iter().filter(|axis| axis.values.len() >= SHORTEST_STRIP).collect_vec();
        let on_axes: FxHashSet<Address> = axes.iter().flat_map(Axis::cells).collect();
        let strips =
            axes.iter().filter(|axis| !axes.iter().any(|other| is_worked_from(axis, other)));
        let strips = strips.map(|axis| {
            Vec::from_iter(Table::of_strip(sheet, self.game, axis, |at| on_axes.contains(&at)))
        });
        let mut tables = matrices
            .iter()
            .map(|matrix| Table::of_matrix(sheet, self.game, matrix))
            .chain(strips)
            .collect_vec();
        tables.retain(|readings| !readings.is_empty());
        let cells: FxHashSet<Address> =
            tables.iter().flat_map(|readings| &readings[0].cells).map(|spot| spot.at).collect();
        let legend = legend::read(sheet, |at| !cells.contains(&at));
        self.hints.colours.extend(legend.into_iter().map(|(colour, claim)| (colour, Some(claim))));

        let mut findings = Findings::default();
        for readings in tables {
            let attempts = readings.into_iter().map(|table| self.attempt(table)).collect_vec();
            let Some(best) = attempts.into_iter().rev().max_by_key(Attempt::merit) else {
                continue;
            };
            let spots = best.table.cells.iter().map(|spot| spot.at).collect_vec();
            let right = best.reading.claims.iter().filter(|(index, claim)| {
                best.truths[*index].is_some_and(|truth| claim.holds(truth))
            });
            let right = right
                .map(|(index, _)| &best.table.cells[*index])
                .filter(|spot| spot.fill.is_some())
                .map(|spot| (spot.state, spot.fill))
                .collect_vec();
            let own = self.check_table(best);
            self.painted.extend(right);
            if own.checked > 0 || !own.doubts.is_empty() {
                used.extend(spots);
            }
            findings.merge(own);
        }
        // The other tables of the sheet are then most likely for that game too.
        if findings.doubts.iter().any(|doubt| matches!(doubt, Doubt::OtherGame { .. })) {
            (findings.mistakes, findings.causes) = Default::default();
        }
        if findings.checked > 0 {
            used.extend(on_axes.into_iter().chain(
                matrices.iter().flat_map(|matrix| matrix.down.cells().chain(matrix.across.cells())),
            ));
        }
        findings
    }
}

/// Whether an axis is only a line of results, such as S + 1, beneath another.
fn is_worked_from(axis: &Axis, other: &Axis) -> bool {
    let is_near = axis.line.checked_sub(other.line).is_some_and(|gap| (1..=4).contains(&gap));
    let shift = axis.values[0].abs_diff(other.values[0]);
    axis.is_across == other.is_across
        && is_near
        && axis.places == other.places
        && (1..axis.values.len() as u64).contains(&shift)
}
