//! Sets what the pupil said against the solver, once, and tells slips from what follows from them.

mod answers;
mod moves;
mod shown;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::claim::Statement;
use super::doubt::{Doubt, Query};
use super::evidence::Piece;
use super::follows::{self, Comparison};
use super::key::AnswerKey;
use super::readings::{Reading, ScoreClaim};
use super::report::{Findings, Kind, Mistake, Place, Subject};
use super::workings::Workings;
use crate::explain::best_move;
use crate::solve::{Known, Solver};
use crate::workbook::Sheet;

/// More wrong totals than this from formulas are one formula, filled across the table.
const FEW_FORMULAS: usize = 3;

struct Judge<'a, 'r> {
    key: &'a AnswerKey<'a>,
    solver: &'a mut Solver<'r>,
    findings: &'a mut Findings,
    /// The game as the pupil sees it.
    beliefs: Known,
}

/// Adds to `findings` all that comes of these readings.
pub fn judge(
    readings: &[(&Sheet, &Reading)],
    key: &AnswerKey,
    solver: &mut Solver,
    findings: &mut Findings,
) {
    let mut judge = Judge { key, solver, findings, beliefs: Known::default() };
    for &(sheet, reading) in readings {
        let earlier = judge.findings.mistakes.len();
        judge.scores(sheet, reading);
        judge.moves(sheet, reading);
        judge.totals(sheet, reading);
        if !reading.starts.is_empty() {
            judge.findings.mistakes[earlier..].sort_by_key(|mistake| mistake.place.cell);
        }
        if judge.findings.mistakes.len() > earlier {
            judge.findings.causes.extend(reading.cause.clone());
        }
        judge.record(sheet, reading);
    }
    // An answer may rest on any of the tables.
    readings.iter().for_each(|&(sheet, reading)| judge.answers(sheet, reading));
    judge.what_is_shown(readings);
    findings.causes = findings.causes.drain(..).unique().collect();
}

impl Judge<'_, '_> {
    fn mistake(&mut self, sheet: &Sheet, piece: Piece, kind: Kind, subject: Subject) {
        self.findings.mistakes.push(Mistake { place: Place::on(sheet, piece.at()), kind, subject });
    }

    /// Keeps what needs no judging.
    fn record(&mut self, sheet: &Sheet, reading: &Reading) {
        let findings = &mut *self.findings;
        findings.queries.extend(reading.queries.iter().cloned());
        findings
            .notes
            .extend(reading.notes.iter().map(|(at, note)| (Place::on(sheet, *at), note.clone())));
        for (_, reason) in &reading.ignored {
            *findings.ignored.entry(*reason).or_default() += 1;
        }
        let has_work = !reading.said.is_empty() || !reading.queries.is_empty();
        if has_work && !findings.sheets.contains(&sheet.name) {
            findings.sheets.push(sheet.name.clone());
        }
    }

    fn scores(&mut self, sheet: &Sheet, reading: &Reading) {
        let Comparison { claims, truths, wrong, beliefs } =
            follows::compare(self.solver, sheet, reading);
        let unknown =
            truths.iter().positions(Option::is_none).map(|own| claims[own].piece).collect_vec();
        self.findings.checked += claims.len() - unknown.len();
        if let Some(first) = unknown.first() {
            let doubt =
                Doubt::ScoreUnknown { sheet: sheet.name.clone(), cell: first.at().to_string() };
            self.findings.queries.push(Query::new(sheet, doubt, unknown));
        }
        for (index, kind) in wrong {
            let ScoreClaim { piece, state, claim: found } = claims[index];
            let Some(expected) = truths[index] else { continue };
            let proof = (kind == Kind::Root).then(|| best_move(self.solver, &state)).flatten();
            self.mistake(sheet, piece, kind, Subject::Score { state, found, expected, proof });
        }
        self.beliefs.extend(beliefs);
    }

    fn totals(&mut self, sheet: &Sheet, reading: &Reading) {
        let workings = Workings::new(&self.key.game.rules);
        let mut wrong = Vec::new();
        for (piece, statement) in &reading.said {
            let Statement::Working { state, pattern, found } = *statement else { continue };
            self.findings.checked += 1;
            let total =
                |expected| Subject::Total { position: state.position, pattern, found, expected };
            wrong.extend(
                workings
                    .correction(pattern, &state, found)
                    .map(|expected| (*piece, pattern, total(expected))),
            );
        }
        let has_formula =
            |piece: Piece| sheet.cells.get(&piece.at()).is_some_and(|cell| cell.has_formula);
        let filled = wrong
            .iter()
            .filter(|(piece, ..)| has_formula(*piece))
            .counts_by(|(_, pattern, _)| *pattern);
        // The colour that a conditional format gives to a wrong total is no second slip.
        let cells = wrong.iter().map(|(piece, ..)| piece.at());
        let coloured: FxHashSet<_> = cells.filter(|&at| sheet.is_coloured_by_rule(at)).collect();
        let mistakes = &mut self.findings.mistakes;
        mistakes.retain(|own| own.place.sheet != sheet.name || !coloured.contains(&own.place.cell));
        let mut seen = Vec::new();
        for (piece, pattern, subject) in wrong {
            let is_filled = has_formula(piece) && filled[&pattern] > FEW_FORMULAS;
            let kind =
                if is_filled && seen.contains(&pattern) { Kind::Follows } else { Kind::Root };
            seen.extend((is_filled && kind == Kind::Root).then_some(pattern));
            self.mistake(sheet, piece, kind, subject);
        }
    }
}
