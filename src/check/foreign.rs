//! Checks a workbook that kamni did not write: each sheet's move tables, grids and answers.

use rustc_hash::FxHashSet;

use super::grids::{Checker, Hints, SHORTEST_STRIP, axes};
use super::report::{Doubt, Findings};
use super::{labelled, moves};
use crate::game::Game;
use crate::solve::{Known, Solver};
use crate::workbook::{Address, Book, Sheet, Value};

/// A sheet may have this many numbers that belong to nothing, and a share of those that do.
const LOOSE_NUMBERS: usize = 15;

pub fn check(book: &Book, sheets: &[&Sheet], game: &Game, hints: &Hints) -> Findings {
    let mut findings = Findings::default();
    let mut solver = Solver::new(&game.rules, &|_, _| {});
    let (mut beliefs, mut answers) = (Known::default(), Vec::new());
    for &sheet in sheets {
        // The columns of a move table hold short runs by chance, and a large grid holds fans.
        let (matrices, axes) = axes::find(sheet, |_| true);
        let large = matrices.iter().filter(|matrix| {
            matrix.down.values.len().min(matrix.across.values.len()) >= SHORTEST_STRIP
        });
        let long = axes
            .iter()
            .filter(|axis| axis.values.len() >= 2 * SHORTEST_STRIP)
            .flat_map(axes::Axis::cells);
        let in_large = large.flat_map(|matrix| {
            matrix
                .cells()
                .map(|(at, ..)| at)
                .chain(matrix.down.cells())
                .chain(matrix.across.cells())
        });
        let reserved: FxHashSet<Address> =
            in_large.filter(|at| sheet.cells.contains_key(at)).chain(long).collect();
        let mut used = reserved.clone();
        let mut own = moves::check(sheet, game, &mut solver, &mut used);
        used.retain(|at| !reserved.contains(at));

        let has_trees = !used.is_empty();
        let tables =
            if has_trees { axes::find(sheet, |at| !used.contains(&at)) } else { (matrices, axes) };
        let (solver, beliefs, is_colour_blind) = (&mut solver, &mut beliefs, book.is_colour_blind);
        own.merge(
            Checker {
                game,
                solver,
                hints: hints.clone(),
                is_colour_blind,
                beliefs,
                painted: FxHashSet::default(),
            }
            .check(sheet, tables, &mut used),
        );
        let written = labelled::find(sheet, &mut used);
        own.sheets.extend((own.checked > 0 || !written.is_empty()).then(|| sheet.name.clone()));
        answers.extend(written);
        let numbers = sheet.cells.iter().filter(|(_, cell)| cell.value.number().is_some());
        let (read, loose) = numbers.fold((0, 0), |(read, loose), (at, _)| {
            if used.contains(at) { (read + 1, loose) } else { (read, loose + 1) }
        });
        // A few moves that happen to fit, on a sheet that mostly does not, prove nothing.
        if has_trees && loose > read && own.causes.is_empty() && !own.mistakes.is_empty() {
            own = Findings::doubt(Doubt::OtherStart { sheet: sheet.name.clone() });
        }
        if own.doubts.is_empty() {
            own.doubts.extend(unexplained(sheet, &used));
        }
        findings.merge(own);
    }
    labelled::judge(answers, game, &mut solver, &beliefs, &mut findings);
    if findings.checked == 0 && findings.doubts.is_empty() {
        findings.doubts.push(Doubt::NoTable);
    }
    findings
}

/// A doubt if much of a sheet's work is in no table that was read. It might be wrong.
fn unexplained(sheet: &Sheet, used: &FxHashSet<Address>) -> Option<Doubt> {
    let loose = || sheet.cells.iter().filter(|(at, _)| !used.contains(at));
    if let Some((&at, _)) = loose().filter(|(_, cell)| cell.value == Value::NotCalculated).nth(1) {
        return Some(Doubt::unreadable(sheet, at));
    }
    let numbers = || loose().filter(|(_, cell)| cell.value.number().is_some());
    let (first, _) =
        numbers().next().filter(|_| numbers().count() > LOOSE_NUMBERS + used.len() / 3)?;
    Some(Doubt::UnknownLayout { sheet: sheet.name.clone(), cell: first.to_string() })
}
