//! Decides what a table comes to: mistakes, a wrong idea behind them, or a doubt.

use itertools::Itertools;

use super::attempt::Attempt;
use super::table::{Reading, Spot};
use super::{Checker, SHORTEST_STRIP, colours};
use crate::check::causes::{self, Cause, Truths};
use crate::check::claim::{Claim, Mark};
use crate::check::judge::judge;
use crate::check::report::{Doubt, Findings, Kind, Mistake, Note, Place};
use crate::check::totals::{Pattern, Totals};
use crate::solve::Score;
use crate::workbook::{Colour, Value};

impl Checker<'_, '_> {
    pub(super) fn check_table(&mut self, mut attempt: Attempt) -> Findings {
        let (sheet, range) = (attempt.table.sheet.name.clone(), attempt.table.range());
        let mut findings = self.judge(&attempt);
        let roots = findings.roots().count();
        let misfits = attempt.reading.wrong(&attempt.truths)
            + attempt.reading.strays
            + attempt.wrong_totals();
        let is_marked = !attempt.reading.claims.is_empty() || attempt.reading.strays > 0;
        let is_clear = attempt.reading.is_clear;

        if misfits > 1
            && findings.causes.is_empty()
            && (roots > 1 || !is_clear || attempt.reading.strays > 1)
        {
            match self.diagnose(&attempt, misfits) {
                Some((Cause::OtherThreshold { end }, _)) => {
                    return Findings::doubt(Doubt::OtherGame { sheet, range, end });
                }
                Some((cause, reading)) => {
                    attempt.reading = reading;
                    attempt.totals.1 = attempt
                        .totals
                        .1
                        .max(attempt.numbers.len().div_ceil(2) * usize::from(attempt.has_totals()));
                    findings = self.judge(&attempt);
                    findings.causes.extend((!findings.mistakes.is_empty()).then_some(cause));
                    return findings;
                }
                None => {}
            }
        }
        // One slip in a typed table can make most of the rest wrong, and still be one slip.
        let typed_claims = attempt.reading.is_typed;
        if !is_clear && typed_claims && attempt.reading.claims.len() > 10 {
            attempt.reading.is_clear = true;
            let trial = self.judge(&attempt);
            if trial.roots().count() * 10 <= attempt.reading.claims.len()
                && trial.mistakes.len() > 3 * trial.roots().count()
            {
                return trial;
            }
        }
        let telling = attempt
            .reading
            .claims
            .iter()
            .filter(|(_, claim)| *claim != Claim::Exactly(Score::Win(1)))
            .count();
        let is_uncalculated = |spot: &&Spot| *spot.value == Value::NotCalculated;
        let doubt = match attempt.table.cells.iter().find(is_uncalculated) {
            Some(spot) if !is_clear => Some(Doubt::unreadable(attempt.table.sheet, spot.at)),
            _ if !findings.causes.is_empty() => None,
            _ if roots > 10 && roots * 4 > telling + attempt.totals.1 / 4 => {
                Some(Doubt::NotScores { sheet, range })
            }
            _ if attempt.has_unknown_numbers() => Some(Doubt::NotScores { sheet, range }),
            _ if is_clear => None,
            _ if is_marked && typed_claims => Some(Doubt::NotScores { sheet, range }),
            _ if is_marked => Some(Doubt::UnclearColours { sheet, range }),
            _ if !findings.mistakes.is_empty() => None,
            _ if self.is_colour_blind && attempt.table.width >= 2 * SHORTEST_STRIP => {
                Some(Doubt::ColoursInXls { sheet, range })
            }
            _ if attempt.has_totals() => Some(Doubt::OnlyTotals { sheet, range }),
            _ => None,
        };
        match doubt {
            Some(doubt) => Findings { notes: self.notes(&attempt), ..Findings::doubt(doubt) },
            None => findings,
        }
    }

    fn diagnose(&self, attempt: &Attempt, misfits: usize) -> Option<(Cause, Reading)> {
        let numbers = attempt.numbers.iter().map(|(_, number)| *number).collect_vec();
        let right = attempt.reading.claims.len() - attempt.reading.wrong(&attempt.truths);
        causes::diagnose(
            &self.game.rules,
            &attempt.table.states(),
            misfits,
            |cause, rules, truths| {
                let reading = match attempt.has_totals() {
                    true => colours::read(
                        &attempt.table,
                        truths,
                        &attempt.blunders,
                        &self.hints.colours,
                    ),
                    false => self.read(&attempt.table, truths, &attempt.blunders),
                };
                let wrong = reading.wrong(truths);
                let is_unmarked = reading.claims.is_empty() && attempt.reading.claims.is_empty();
                let explains_more =
                    reading.claims.len() - wrong > right || attempt.wrong_totals() > 0;
                let is_fair = reading.is_typed || self.is_fair(attempt, cause, &reading, truths);
                let is_near = (wrong + reading.strays) * 10 <= misfits;
                (is_near && (is_unmarked || (reading.is_clear && explains_more && is_fair))).then(
                    || {
                        let totals = attempt
                            .has_totals()
                            .then(|| numbers.len() - Totals::new(rules).pattern(&numbers).1);
                        (wrong + reading.strays + totals.unwrap_or(0), reading)
                    },
                )
            },
        )
    }

    /// Colours get their meanings from the game, so they could fit a wrong idea merely by changing
    /// them. An idea counts only if they keep those that are clear, or else become exact layers.
    fn is_fair(
        &self,
        attempt: &Attempt,
        cause: &Cause,
        reading: &Reading,
        truths: &Truths,
    ) -> bool {
        let before = attempt.reading.meanings().collect_vec();
        let keeps = |(colour, meaning): (Option<Colour>, Claim)| match attempt.reading.is_clear {
            true => before.iter().all(|(own, old)| *own != colour || *old == meaning),
            false => matches!(meaning, Claim::Exactly(Score::Win(..=2) | Score::Loss(..=2))),
        };
        match cause {
            Cause::SignsReversed | Cause::HalfMoves => {
                !self.hints.colours.is_empty() && reading.meanings().eq(before)
            }
            // Its −1 is a wide band that holds any thin layer, so most of the band must be painted.
            Cause::AnyForAll => {
                let cells =
                    if attempt.table.is_matrix { truths } else { &truths[..attempt.table.width] };
                let band = cells.iter().filter(|score| **score == Some(Score::Loss(1))).count();
                let painted = reading
                    .claims
                    .iter()
                    .filter(|(_, claim)| *claim == Claim::Exactly(Score::Loss(1)));
                painted.count() * 4 >= band * 3 && band > 0
            }
            _ => reading.meanings().all(keeps),
        }
    }

    fn notes(&self, attempt: &Attempt) -> Vec<(Place, Note)> {
        let place = |index: usize| Place::on(attempt.table.sheet, attempt.table.cells[index].at);
        let note =
            if attempt.totals.0 == Pattern::Best { Note::BestTotals } else { Note::PlainTotals };
        let totals = attempt.has_totals().then(|| (attempt.numbers[0].0, note));
        attempt
            .reading
            .notes
            .iter()
            .cloned()
            .chain(totals)
            .map(|(index, note)| (place(index), note))
            .collect()
    }

    /// Judges the marks if they are clear, and the totals if they follow a pattern.
    fn judge(&mut self, attempt: &Attempt) -> Findings {
        let (table, reading) = (&attempt.table, &attempt.reading);
        let place = |index: usize| Place::on(table.sheet, table.cells[index].at);
        let mut findings = Findings { notes: self.notes(attempt), ..Findings::default() };
        if reading.is_clear {
            let claims = reading.claims.iter().sorted_by_key(|(index, _)| *index).unique();
            let marks = claims.map(|&(index, claim)| Mark {
                place: place(index),
                state: table.cells[index].state,
                claim,
            });
            self.beliefs.extend(judge(self.solver, &marks.collect_vec(), &mut findings));
            findings.doubts.extend(reading.doubts.iter().cloned());
        }
        if attempt.has_totals() {
            let totals = Totals::new(&self.game.rules);
            let wrong = attempt.numbers.iter().filter_map(|(index, number)| {
                Some((*index, *number, totals.mistake(attempt.totals.0, &number.0, number.1)?))
            });
            let wrong = wrong.collect_vec();
            let numbers = wrong.iter().map(|(_, number, _)| *number).collect_vec();
            if attempt.totals.0 == Pattern::Best
                && totals.shows_extra_dollar(&numbers, &table.cells[0].state.position)
            {
                findings.causes.push(Cause::ExtraDollar);
            }
            // One formula, filled across the table, is one mistake.
            let is_filled = |index: usize| {
                wrong.len() > 3 && table.sheet.cells[&table.cells[index].at].has_formula
            };
            let first = wrong.first().map(|(index, ..)| *index);
            let kinds = wrong
                .iter()
                .map(|(index, ..)| {
                    if Some(*index) != first && is_filled(*index) {
                        Kind::Follows
                    } else {
                        Kind::Root
                    }
                })
                .collect_vec();
            findings.checked += attempt.numbers.len();
            findings.mistakes.extend(
                wrong.into_iter().zip(kinds).map(|((index, _, subject), kind)| Mistake {
                    place: place(index),
                    kind,
                    subject,
                }),
            );
        }
        findings
    }
}
