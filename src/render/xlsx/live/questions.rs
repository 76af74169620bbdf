//! The answers of the live matrix: a helper block marks the starts that pass, and `SMALL`,
//! `COUNT` and the like pick from it.

use std::ops::Range;

use itertools::Itertools;

use super::formulas::{Index, Map, cell, unknowns_as_heaps};
use super::model::Model;
use crate::game::{
    Cond, Expr, Find, Game, Pick, Position, Question, Relation, Scope, State, Test, Var,
};
use crate::render::xlsx::formula::{can_express, fixed, quoted};
use crate::solve::{Budget, Solver};
use crate::workbook::Address;

/// The most values that are shown of one answer.
pub const SHOWN: usize = 6;

/// A question in terms of the grid.
pub struct Live<'a> {
    question: &'a Question,
    test: &'a Test,
    /// What makes a position one of the question's starts.
    conditions: Vec<Cond>,
    report: Expr,
    /// The rows that hold starts.
    pub rows: Range<usize>,
}

impl<'a> Live<'a> {
    /// `None` if formulas cannot follow the question.
    pub fn new(game: &Game, model: &Model, question: &'a Question) -> Option<Live<'a>> {
        let (Find::Starts(test), starts) = (&question.find, &question.starts) else {
            return None;
        };
        let heap_of = |letter: char| {
            (0..starts.heaps.len()).find(|&heap| starts.letter_of(heap) == Some(letter))
        };
        let letters: Vec<(char, usize)> = starts
            .unknowns
            .iter()
            .map(|u| Some((u.letter, heap_of(u.letter)?)))
            .collect::<Option<_>>()?;
        let as_heaps = unknowns_as_heaps(&letters);
        let heap = |heap: usize| Expr::Var(Var::Heap(heap));

        let others =
            (0..starts.heaps.len()).filter(|index| !letters.iter().any(|(_, heap)| heap == index));
        let mut conditions = others
            .map(|index| {
                Cond::Compare(Relation::Eq, heap(index), starts.heaps[index].replace(&as_heaps))
            })
            .collect_vec();
        for (index, (unknown, &(_, own))) in starts.unknowns.iter().zip(&letters).enumerate() {
            // A bound that only marks where the game is over must move with the threshold.
            let is_real = |beyond: i64| {
                let mut values = starts.lowest();
                let (_, value) = &mut values[index];
                *value = beyond;
                starts
                    .state(&game.rules, &values)
                    .is_ok_and(|state| game.rules.ending(&state) == Ok(None))
            };
            let first = Some(unknown.range.first).filter(|first| is_real(first.saturating_sub(1)));
            let last = unknown.range.last.filter(|last| is_real(last.saturating_add(1)));
            let bounds = [(Relation::Ge, first), (Relation::Le, last)];
            conditions.extend(bounds.into_iter().filter_map(|(relation, bound)| {
                Some(Cond::Compare(relation, heap(own), Expr::Number(bound?)))
            }));
        }
        conditions.extend(starts.filter.iter().map(|filter| filter.replace(&as_heaps)));
        let rows = match (starts.heaps[0].as_number(), starts.heaps.len()) {
            (Some(size), 2) => model.rows.binary_search(&size).ok().map(|row| row..row + 1)?,
            _ => 0..model.rows.len(),
        };
        let is_shown = question.pick.wanted().is_none_or(|count| count <= SHOWN);
        let report = question.report.replace(&as_heaps);
        (is_shown && conditions.iter().all(can_express)).then_some(Live {
            question,
            test,
            conditions,
            report,
            rows,
        })
    }

    /// The reported value if the cell holds a start that passes, and otherwise nothing.
    pub fn mark(&self, map: &Map, block: Address, (row, column): Index) -> Option<String> {
        let passes = map.passes(self.test, (row, column))?;
        let is_live = format!("{}<>0", map.main(cell(map.corner, (row, column)), true));
        map.at(block, cell(block, (row - self.rows.start, column)), true, |refs| {
            let conditions = self.conditions.iter().map(|condition| refs.cond(condition));
            let all = [map.main(fixed(map.fits), true), is_live]
                .into_iter()
                .chain(conditions)
                .chain([passes]);
            Some(format!("IF(AND({}),{},\"\")", all.format(","), refs.expr(&self.report)))
        })
    }

    /// What [`Live::mark`] gives in each of these positions.
    pub fn marks(&self, solver: &mut Solver, positions: &[Position]) -> Option<Vec<Option<i64>>> {
        let rules = solver.rules;
        let states = positions.iter().map(|position| State::fresh(position)).collect_vec();
        let mark = |(state, passes): (&State, bool)| {
            let scope = Scope { heaps: &state.position, ..Scope::default() };
            let is_start =
                self.conditions.iter().all(|condition| condition.holds(&scope) == Ok(true));
            match passes && is_start && !rules.is_over(state).ok()? {
                true => self.report.eval(&scope).ok().map(Some),
                false => Some(None),
            }
        };
        solver.allow(Budget::FULL);
        states.iter().zip(solver.passes(self.test, &states)?).map(mark).collect()
    }

    /// The formula and result of each cell of the answer, given the block's range and values.
    pub fn answer(&self, range: &str, mut values: Vec<i64>, none: &str) -> Vec<(String, String)> {
        values.sort_unstable();
        let show = |value: Option<&i64>| value.map(i64::to_string).unwrap_or_default();
        let small =
            |k: usize| (format!("IFERROR(SMALL({range},{k}),\"\")"), show(values.get(k - 1)));
        let large = |k: usize| {
            (format!("IFERROR(LARGE({range},{k}),\"\")"), show(values.iter().rev().nth(k - 1)))
        };
        let total = |name: &str, total: f64| vec![(format!("{name}({range})"), total.to_string())];
        let numbers = || values.iter().map(|&value| value as f64);
        let mut cells: Vec<_> = match self.question.pick {
            Pick::Count => return total("COUNT", values.len() as f64),
            Pick::Sum => total("SUM", numbers().sum()),
            Pick::Product => total("PRODUCT", numbers().product()),
            Pick::All if self.question.descending => (1..=SHOWN).rev().map(large).collect(),
            Pick::All => (1..=SHOWN).map(small).collect(),
            Pick::Smallest(count) => (1..=count).map(small).collect(),
            Pick::Largest(count) => (1..=count).rev().map(large).collect(),
            Pick::MinAndMax => vec![small(1), large(1)],
        };
        if self.question.descending {
            cells.reverse();
        }
        let (formula, result) = &mut cells[0];
        *formula = format!("IF(COUNT({range})=0,{},{formula})", quoted(none));
        if values.is_empty() {
            none.clone_into(result);
        }
        if self.question.pick == Pick::All {
            let more = if values.len() > SHOWN { "…" } else { "" };
            cells.push((format!("IF(COUNT({range})>{SHOWN},\"…\",\"\")"), more.to_owned()));
        }
        cells
    }
}
