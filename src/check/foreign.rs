//! Checks typed scores on a sheet that kamni did not write.

use itertools::Itertools;

use super::axes::{self, Axis, Matrix};
use super::judge::{agrees, judge};
use super::marks::{self, Mark};
use super::report::{Doubt, Findings, Kind};
use crate::game::{Game, State};
use crate::solve::{Budget, Frame, Score, Solver};
use crate::text::Notation;
use crate::workbook::{Address, Sheet};

/// The cells of a table under one reading of its axes.
type Reading = Vec<(Address, State)>;

pub fn check(sheets: &[&Sheet], game: &Game) -> Findings {
    let mut findings = Findings::default();
    let mut solver = Solver::new(&game.rules, &|_, _| {});
    for sheet in sheets {
        let (matrices, axes) = axes::find(sheet);
        let matrices = matrices.iter().map(|matrix| matrix_readings(game, matrix));
        let strips = axes.iter().map(|axis| strip_readings(game, axis));
        for readings in matrices.chain(strips) {
            // Of equally good readings the first, the usual one, is taken.
            let best = readings
                .into_iter()
                .rev()
                .max_by_key(|reading| agreement(sheet, reading, &mut solver));
            check_table(sheet, &best.unwrap_or_default(), &mut solver, &mut findings);
        }
    }
    if findings.checked == 0 && findings.doubts.is_empty() {
        findings.doubts.push(Doubt::NoTable);
    }
    findings
}

fn matrix_readings(game: &Game, matrix: &Matrix) -> Vec<Reading> {
    let reading = |swapped: bool| {
        let cells = matrix.cells().filter_map(|(at, down, across)| {
            let (first, second) = if swapped { (across, down) } else { (down, across) };
            Some((at, Frame::PLAIN.state(game, Some(first), second)?))
        });
        cells.collect()
    };
    let fits = game.rules.heaps == 2 && game.rules.parameter.is_none();
    if fits { vec![reading(false), reading(true)] } else { Vec::new() }
}

/// The scores of a strip stand on one side of its axis or the other.
fn strip_readings(game: &Game, axis: &Axis) -> Vec<Reading> {
    let frame = match game.rules.heaps {
        1 if game.rules.parameter.is_none() => Frame::PLAIN,
        _ if game.questions[0].starts.unknowns.len() == 1 => Frame::Starts { question: 0 },
        _ => return Vec::new(),
    };
    let reading = |line: u32| {
        let cells = axis.entries().filter_map(|(along, value)| {
            Some((axis.cell(line, along), frame.state(game, None, value)?))
        });
        cells.collect()
    };
    [axis.line.checked_add(1), axis.line.checked_sub(1)]
        .into_iter()
        .flatten()
        .map(reading)
        .collect()
}

fn read(sheet: &Sheet, reading: &Reading) -> (Vec<Mark>, Vec<Doubt>) {
    let mark = |&(at, state): &(Address, State)| {
        let score = marks::read(sheet, at, Notation::Signed).transpose()?;
        Some(score.map(|score| Mark { place: marks::place(sheet, at), state, score }))
    };
    reading.iter().filter_map(mark).partition_result()
}

/// How many marks are right under a reading, and how many there are.
fn agreement(sheet: &Sheet, reading: &Reading, solver: &mut Solver) -> (usize, usize) {
    let (marks, _) = read(sheet, reading);
    solver.allow(Budget::FULL);
    let truths = solver.scores(&marks.iter().map(|mark| mark.state).collect_vec());
    let right = marks
        .iter()
        .zip(truths)
        .filter(|(mark, truth)| truth.is_some_and(|truth| agrees(mark.score, truth)));
    (right.count(), marks.len())
}

fn check_table(sheet: &Sheet, reading: &Reading, solver: &mut Solver, findings: &mut Findings) {
    let (marks, doubts) = read(sheet, reading);
    let mut own = Findings { doubts, ..Findings::default() };
    judge(solver, &marks, &mut own);
    // Totals, flags and scores without signs are numbers too, and must not be marked as scores.
    let slips = own.mistakes.iter().filter(|mistake| mistake.kind == Kind::Root).count();
    let is_signed = marks.iter().any(|mark| matches!(mark.score, Score::Loss(_)));
    if let (Some((first, _)), Some((last, _))) = (reading.first(), reading.last())
        && slips > 1
        && (slips * 3 > marks.len() || !is_signed)
    {
        own = Findings::doubt(Doubt::NotScores {
            sheet: sheet.name.clone(),
            range: format!("{first}:{last}"),
        });
    }
    findings.checked += own.checked;
    findings.mistakes.append(&mut own.mistakes);
    findings.doubts.append(&mut own.doubts);
}
