//! Checks the matrices and strips of a sheet that kamni did not write.

pub mod axes;
mod colours;
mod legend;
mod table;
mod typed;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::causes::{self, Cause, Truths};
use super::claim::{Claim, Mark};
use super::judge::judge;
use super::report::{Doubt, Findings, Kind, Mistake, Note, Place};
use super::totals::{Pattern, Totals};
use crate::game::{Game, Position, Rules, State};
use crate::solve::{Budget, Known, Score, Solver};
use crate::text::Notation;
use crate::workbook::{Address, Colour, Sheet, Value};
use axes::{Axis, Matrix};
use table::{Reading, Table};

/// The fewest numbers in the axis of a strip.
pub const SHORTEST_STRIP: usize = 5;
/// The fewest numbers in a matrix that are looked at as totals.
const FEWEST_TOTALS: usize = 12;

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

/// A table with the true scores, and its marks and totals as read against them.
struct Attempt<'a> {
    table: Table<'a>,
    truths: Vec<Option<Score>>,
    blunders: Vec<bool>,
    reading: Reading,
    /// The numbers in unfinished cells of a matrix, each with the index of its cell.
    numbers: Vec<(usize, (Position, f64))>,
    totals: (Pattern, usize),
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

    fn attempt<'a>(&mut self, table: Table<'a>) -> Attempt<'a> {
        self.solver.allow(Budget::FULL);
        let states = table.states();
        let truths = self.solver.scores(&states);
        let is_painted = table.cells.iter().any(|spot| spot.fill.is_some());
        let blunders = if is_painted {
            blunders(&self.game.rules, &states, &truths)
        } else {
            vec![false; states.len()]
        };
        let reading = self.read(&table, &truths, &blunders);
        let is_typed = reading.is_clear && reading.is_typed;
        let number = |(index, spot): (usize, &table::Spot)| {
            Some((index, (spot.state.position, spot.value.number()?)))
        };
        let numbers = table.cells.iter().enumerate().filter(|(index, _)| {
            table.is_matrix && !is_typed && truths[*index] != Some(Score::Over)
        });
        let numbers = numbers.filter_map(number).collect_vec();
        let totals = Totals::new(&self.game.rules)
            .pattern(&numbers.iter().map(|(_, number)| *number).collect_vec());
        Attempt { table, truths, blunders, reading, numbers, totals }
    }

    /// Typed scores come first. Letters on a painted table often name who moves, and not who
    /// wins, so there they count only if they are all right or the teacher has named the notation.
    fn read(&self, table: &Table, truths: &Truths, blunders: &[bool]) -> Reading {
        let mut painted = colours::read(table, truths, blunders, &self.hints.colours);
        // A table is often a copy of the one before, with some of its paint left on.
        painted.claims.retain(|(index, claim)| {
            let spot = &table.cells[*index];
            truths[*index].is_some_and(|truth| claim.holds(truth))
                || !self.painted.contains(&(spot.state, spot.fill))
        });
        let Some(typed) = typed::read(table, truths, self.hints.notation) else {
            return painted;
        };
        let is_lettered = typed.notes.iter().any(|(_, note)| matches!(note, Note::Notation(_)))
            && self.hints.notation.is_none();
        let is_painted = !painted.claims.is_empty() || painted.strays > 0;
        let is_annotation = typed.claims.len() * 4 < painted.claims.len()
            || (is_lettered && is_painted && typed.claims.len() < 2 * painted.claims.len().min(10));
        match (typed.is_clear, painted.is_clear) {
            _ if is_annotation && (is_lettered || !typed.is_clear) => painted,
            (false, true) if is_lettered => painted,
            _ => typed,
        }
    }

    fn check_table(&mut self, mut attempt: Attempt) -> Findings {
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
        let is_uncalculated = |spot: &&table::Spot| *spot.value == Value::NotCalculated;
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
                let reading = self.read(&attempt.table, truths, &attempt.blunders);
                let wrong = reading.wrong(truths);
                let is_unmarked = reading.claims.is_empty() && attempt.reading.claims.is_empty();
                let explains_more =
                    reading.claims.len() - wrong > right || attempt.wrong_totals() > 0;
                let is_fair = reading.is_typed || self.is_fair(attempt, cause, &reading, truths);
                (is_unmarked || (reading.is_clear && explains_more && is_fair)).then(|| {
                    let totals = attempt
                        .has_totals()
                        .then(|| numbers.len() - Totals::new(rules).pattern(&numbers).1);
                    (wrong + reading.strays + totals.unwrap_or(0), reading)
                })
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

impl Attempt<'_> {
    fn has_totals(&self) -> bool {
        self.numbers.len() >= FEWEST_TOTALS && self.totals.1 * 5 >= self.numbers.len() * 2
    }

    /// Whether the colours tell only wins from losses, and the numbers might be scores of another game.
    fn has_unknown_numbers(&self) -> bool {
        let is_vague = self.reading.is_clear
            && self.reading.meanings().all(|(_, meaning)| matches!(meaning, Claim::Wins(_)));
        is_vague && self.numbers.len() >= FEWEST_TOTALS && !self.has_totals()
    }

    fn wrong_totals(&self) -> usize {
        if self.has_totals() { self.numbers.len() - self.totals.1 } else { 0 }
    }

    /// How well this reading of the axes fits.
    fn merit(&self) -> (bool, i64) {
        let right = self.reading.claims.len() + self.totals.1;
        (self.reading.is_clear, right as i64 - 2 * self.reading.wrong(&self.truths) as i64)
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

/// Whether each state has a move to a position that is won at once.
fn blunders(rules: &Rules, states: &[State], truths: &Truths) -> Vec<bool> {
    let known: FxHashMap<&State, &Option<Score>> = states.iter().zip(truths).collect();
    let wins = |state: &State| match known.get(state) {
        Some(score) => **score == Some(Score::Win(1)),
        None => rules
            .steps(state)
            .unwrap_or_default()
            .iter()
            .any(|step| rules.ending(&step.to) == Ok(Some(crate::game::Ending::LastMoveWon))),
    };
    let is_deep = |truth: &Option<Score>| !matches!(truth, Some(Score::Win(1) | Score::Over));
    states
        .iter()
        .zip(truths)
        .map(|(state, truth)| {
            is_deep(truth)
                && rules.steps(state).unwrap_or_default().iter().any(|step| wins(&step.to))
        })
        .collect()
}
