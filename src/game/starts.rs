//! The family of starting positions that a game or a question ranges over.

use itertools::Itertools;
use tinyvec::ArrayVec;

use super::expr::{Cond, Expr, Scope, Var};
use super::position::{Position, State};
use super::rules::{Fault, Rules};

pub const MAX_UNKNOWNS: usize = 4;

/// A value for each unknown, in the order of [`Starts::unknowns`].
pub type Values<N = i64> = ArrayVec<[(char, N); MAX_UNKNOWNS]>;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Starts {
    /// Each heap in terms of the unknowns.
    pub heaps: Vec<Expr>,
    /// In order of appearance; the unknown of the rules comes last.
    pub unknowns: Vec<Unknown>,
    /// The `where` condition.
    pub filter: Option<Cond>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Unknown {
    pub letter: char,
    pub range: Range,
}

/// Whole numbers from `first` to `last`, both included.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Range {
    pub first: i64,
    /// `None` in an open range.
    pub last: Option<i64>,
}

/// One member of a family.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Start {
    pub values: Values,
    pub state: State,
}

impl Start {
    /// The value of an unknown, by its place in [`Starts::unknowns`].
    pub fn value(&self, unknown: usize) -> i64 {
        let (_, value) = self.values[unknown];
        value
    }
}

impl Default for Range {
    fn default() -> Range {
        Range { first: 1, last: None }
    }
}

impl Starts {
    /// The start for these values of the unknowns, or `None` if `where` rejects them.
    pub fn at(&self, rules: &Rules, values: Values) -> Result<Option<Start>, Fault> {
        if let Some(filter) = &self.filter {
            let holds = filter.holds(&Scope { unknowns: &values, ..Scope::default() });
            if !holds.map_err(|cause| Fault::new(cause, filter, spell(&values)))? {
                return Ok(None);
            }
        }
        Ok(Some(Start { values, state: self.state(rules, &values)? }))
    }

    /// The state for these values of the unknowns, whatever `where` says.
    pub fn state(&self, rules: &Rules, values: &Values) -> Result<State, Fault> {
        let scope = Scope { unknowns: values, ..Scope::default() };
        let heaps = self.heaps.iter();
        let position: Position = heaps
            .map(|heap| heap.eval(&scope).map_err(|cause| Fault::new(cause, heap, spell(values))))
            .try_collect()?;
        if !rules.allow_negative && position.iter().any(|&heap| heap < 0) {
            return Err(Fault::NegativeStart { at: position.to_string() });
        }
        let parameter = rules.parameter.map_or(0, |letter| scope.unknown(letter));
        Ok(State { position, parameter, ..State::default() })
    }

    /// The least value of every unknown.
    pub fn lowest(&self) -> Values {
        let unknowns = self.unknowns.iter();
        unknowns.map(|unknown| (unknown.letter, unknown.range.first)).collect()
    }

    /// An end of the only unknown's range at which the threshold has been reached already.
    pub fn finished_end(&self, rules: &Rules) -> Option<Values> {
        let ([Unknown { letter, range }], Some(_)) = (&self.unknowns[..], rules.goal()) else {
            return None;
        };
        let is_finished = |values: &Values| {
            let start = self.at(rules, *values).ok().flatten();
            start.is_some_and(|start| matches!(rules.ending(&start.state), Ok(Some(_))))
        };
        let ends = [range.first].into_iter().chain(range.last);
        ends.map(|value| Values::from_iter([(*letter, value)])).find(is_finished)
    }

    /// The unknown that a heap simply is, as the second heap of `[7, "S"]` is `S`.
    pub fn letter_of(&self, heap: usize) -> Option<char> {
        match self.heaps[heap] {
            Expr::Var(Var::Unknown(letter)) => Some(letter),
            _ => None,
        }
    }

    /// The unknown meant when none is named: `S`, or the only one.
    pub fn main_unknown(&self) -> Option<Unknown> {
        match self.unknowns[..] {
            [only] => Some(only),
            _ => self.unknowns.iter().copied().find(|unknown| unknown.letter == 'S'),
        }
    }
}

/// The values as `K = 3, S = 5`.
pub fn spell(values: &Values) -> String {
    values.iter().map(|(letter, value)| format!("{letter} = {value}")).join(", ")
}
