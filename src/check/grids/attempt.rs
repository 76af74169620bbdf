//! Reads one table against the true scores: its marks, and the pattern of its numbers.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::table::{Reading, Spot, Table};
use super::{Checker, colours, typed};
use crate::check::causes::Truths;
use crate::check::claim::Claim;
use crate::check::report::Note;
use crate::check::totals::{Pattern, Totals};
use crate::game::{Position, Rules, State};
use crate::solve::{Budget, Score};

/// The fewest numbers in a matrix that are looked at as totals.
const FEWEST_TOTALS: usize = 12;

/// A table with the true scores, and its marks and totals as read against them.
pub struct Attempt<'a> {
    pub table: Table<'a>,
    pub truths: Vec<Option<Score>>,
    pub blunders: Vec<bool>,
    pub reading: Reading,
    /// The numbers in unfinished cells of a matrix, each with the index of its cell.
    pub numbers: Vec<(usize, (Position, f64))>,
    pub totals: (Pattern, usize),
}

impl Checker<'_, '_> {
    pub(super) fn attempt<'a>(&mut self, table: Table<'a>) -> Attempt<'a> {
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
        let number = |(index, spot): (usize, &Spot)| {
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
    pub(super) fn read(&self, table: &Table, truths: &Truths, blunders: &[bool]) -> Reading {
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
}

impl Attempt<'_> {
    pub(super) fn has_totals(&self) -> bool {
        self.numbers.len() >= FEWEST_TOTALS && self.totals.1 * 5 >= self.numbers.len() * 2
    }

    /// Whether the colours tell only wins from losses, and the numbers might be scores of another game.
    pub(super) fn has_unknown_numbers(&self) -> bool {
        let is_vague = self.reading.is_clear
            && self.reading.meanings().all(|(_, meaning)| matches!(meaning, Claim::Wins(_)));
        is_vague && self.numbers.len() >= FEWEST_TOTALS && !self.has_totals()
    }

    pub(super) fn wrong_totals(&self) -> usize {
        if self.has_totals() { self.numbers.len() - self.totals.1 } else { 0 }
    }

    /// How well this reading of the axes fits.
    pub(super) fn merit(&self) -> (bool, i64) {
        let right = self.reading.claims.len() + self.totals.1;
        (self.reading.is_clear, right as i64 - 2 * self.reading.wrong(&self.truths) as i64)
    }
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
