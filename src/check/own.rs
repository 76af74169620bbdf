//! Checks a workbook that kamni wrote, by the manifest inside it.

use itertools::Itertools;

use super::causes;
use super::claim::{Claim, Mark};
use super::judge::judge;
use super::report::{Doubt, Findings, Place};
use super::written;
use crate::game::syntax::is_minus;
use crate::game::{Game, State};
use crate::solve::{self, Known, Layer, Score, Solver};
use crate::text::{UNKNOWN, printable, shortened, squeeze};
use crate::workbook::manifest::{Field, Grid, Manifest};
use crate::workbook::{Address, Book, Sheet, Value};

/// How far, in rows and in columns, a table is looked for from where it was written.
const MAX_SHIFT: i64 = 30;

pub fn check(book: &Book, manifest: &Manifest, game: &Game) -> Findings {
    let mut findings = Findings { notation: manifest.notation, ..Findings::default() };
    let mut solver = Solver::new(&game.rules, &|_, _| {});
    findings.pupil = name(book, manifest).filter(|name| !name.is_empty());

    let (mut marks, mut blanks) = (Vec::new(), Vec::new());
    for grids in manifest.grids.chunk_by(|left, right| left.sheet == right.sheet) {
        let Some((sheet, shift)) = find(book, grids) else {
            findings.doubts.push(Doubt::GridChanged { sheet: grids[0].sheet.clone() });
            continue;
        };
        findings.sheets.push(sheet.name.clone());
        for (cell, state, is_asked) in grids.iter().flat_map(|grid| cells(game, grid, shift)) {
            let (place, value) = (Place::on(sheet, cell), sheet.value(cell));
            match Claim::read(value, manifest.notation) {
                Some(claim @ Claim::Exactly(_)) => marks.push(Mark { place, state, claim }),
                _ if is_left_blank(value) => blanks.extend(is_asked.then_some((place, state))),
                _ => findings.doubts.push(Doubt::unreadable(sheet, cell)),
            }
        }
    }
    findings.blank_cells = required(&mut solver, blanks, manifest.deepest);
    let beliefs = judge(&mut solver, &marks, &mut findings);
    if findings.roots().nth(1).is_some() {
        let states = marks.iter().map(|mark| mark.state).collect_vec();
        let found =
            causes::diagnose(&game.rules, &states, findings.mistakes.len(), |cause, _, truths| {
                let wrong = marks
                    .iter()
                    .zip(truths)
                    .filter(|(mark, truth)| !truth.is_some_and(|truth| mark.claim.holds(truth)));
                // A worksheet is surely for its own game.
                (!matches!(cause, causes::Cause::OtherThreshold { .. }))
                    .then(|| (wrong.count(), ()))
            });
        findings.causes.extend(found.map(|(cause, ())| cause));
    }
    check_answers(book, manifest, game, &mut solver, &beliefs, &mut findings);
    if manifest.grids.is_empty() {
        findings.doubts.push(Doubt::NoScoresSheet);
    }
    findings
}

/// The text in the box for the pupil's name, if the box is there.
pub fn name(book: &Book, manifest: &Manifest) -> Option<String> {
    let (sheet, at) = locate(book, manifest.name.as_ref()?)?;
    Some(shortened(&printable(&sheet.value(at).to_string()), 100))
}

/// Empty, or a sign that the pupil has no score to give.
fn is_left_blank(value: &Value) -> bool {
    let is_sign = |text: &str| text == UNKNOWN || text.chars().all(is_minus);
    *value == Value::Blank || value.as_text().is_some_and(is_sign)
}

/// The blank cells whose scores are not too deep to be asked for.
fn required(solver: &mut Solver, blanks: Vec<(Place, State)>, deepest: Option<u32>) -> Vec<Place> {
    let (places, states): (Vec<Place>, Vec<State>) = blanks.into_iter().unzip();
    let Some(deepest) = deepest.map(Layer::loss) else { return places };
    let is_shallow =
        |score: &Option<Score>| score.and_then(Score::layer).is_some_and(|own| own <= deepest);
    let scored = places.into_iter().zip(solver.scores(&states));
    scored.filter(|(_, score)| is_shallow(score)).map(|(place, _)| place).collect()
}

fn check_answers(
    book: &Book,
    manifest: &Manifest,
    game: &Game,
    solver: &mut Solver,
    beliefs: &Known,
    findings: &mut Findings,
) {
    for (index, (field, question)) in manifest.answers.iter().zip(&game.questions).enumerate() {
        // What kamni cannot prove, it does not ask for.
        let Some(answer) = solve::answer(solver, question).ok().filter(solve::Answer::is_complete)
        else {
            continue;
        };
        let Some((sheet, at)) = locate(book, field) else {
            findings.doubts.push(Doubt::GridChanged { sheet: field.sheet.clone() });
            continue;
        };
        written::check_cell(game, (index, &answer), (sheet, at), beliefs, findings);
    }
}

/// The sheet with this name or, if it has been renamed, all of them.
fn candidates<'b>(book: &'b Book, name: &str) -> Vec<&'b Sheet> {
    book.sheet(name).map_or_else(|| book.sheets.iter().collect(), |sheet| vec![sheet])
}

/// The sheet on which the axes of all these grids stand, and how far they have been moved.
fn find<'b>(book: &'b Book, grids: &[Grid]) -> Option<(&'b Sheet, (i64, i64))> {
    let layouts = grids.iter().map(|grid| (grid.corner, grid.layout())).collect_vec();
    let fits = |sheet: &Sheet, (down, right): (i64, i64)| {
        layouts.iter().all(|(corner, layout)| {
            let holds = |rows: i64, columns: i64, value: i64| {
                corner
                    .offset(down + rows, right + columns)
                    .is_some_and(|at| sheet.value(at).integer() == Some(value))
            };
            (1..).zip(&layout.columns).all(|(index, &value)| holds(0, index, value))
                && (1..)
                    .zip(layout.rows.iter().flatten())
                    .all(|(index, &value)| holds(index, 0, value))
        })
    };
    let shifts = itertools::iproduct!(-MAX_SHIFT..=MAX_SHIFT, -MAX_SHIFT..=MAX_SHIFT);
    let shifts = shifts.sorted_by_key(|(down, right)| down.abs() + right.abs());
    let places = shifts.cartesian_product(candidates(book, &grids[0].sheet));
    places.map(|(shift, sheet)| (sheet, shift)).find(|&(sheet, shift)| fits(sheet, shift))
}

/// Each cell of a grid, with its state and whether it must be filled in.
fn cells(game: &Game, grid: &Grid, (down, right): (i64, i64)) -> Vec<(Address, State, bool)> {
    let layout = grid.layout();
    let width = layout.columns.len() as i64;
    let cell = |(index, state): (i64, Option<State>)| {
        Some((
            grid.corner.offset(down + 1 + index / width, right + 1 + index % width)?,
            state?,
            grid.asks_for(index),
        ))
    };
    (0..).zip(layout.states(game)).filter_map(cell).collect()
}

/// A box, found from the nearest cell that bears its label.
fn locate<'b>(book: &'b Book, field: &Field) -> Option<(&'b Sheet, Address)> {
    let delta = |from: Address, to: Address| {
        (i64::from(to.row) - i64::from(from.row), i64::from(to.column) - i64::from(from.column))
    };
    let label = Some(squeeze(&field.label));
    let labels = candidates(book, &field.sheet).into_iter().flat_map(|sheet| {
        let cells =
            sheet.cells.iter().filter(|(_, cell)| cell.value.as_text().map(squeeze) == label);
        cells.map(move |(&at, _)| (sheet, delta(field.label_at, at)))
    });
    let (sheet, (down, right)) =
        labels.min_by_key(|(_, (down, right))| down.abs() + right.abs())?;
    Some((sheet, field.at.offset(down, right)?))
}
