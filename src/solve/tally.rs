//! Collects the starts that pass a test, keeping only what the question's `pick` needs.

use super::span::Span;
use crate::game::Start;

/// The most values that `all` lists.
pub const MAX_VALUES: usize = 1_000_000;
/// The most starts that are kept to show an answer on a table.
const MAX_WITNESSES: usize = 400;

/// What one search is after.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Goal {
    Least(usize),
    Greatest(usize),
    Every,
    Count,
    Sum,
}

/// A start that passes the test, or that could not be shown to fail it.
#[derive(Clone, Copy, Debug)]
pub struct Hit {
    pub value: i64,
    pub start: Start,
    pub is_sure: bool,
}

#[derive(Debug)]
pub struct Tally {
    pub goal: Goal,
    /// For `Least` and `Greatest` the best so far, best first; otherwise the first few.
    pub hits: Vec<Hit>,
    /// For `Every`.
    pub values: Vec<i64>,
    /// For `Count` and `Sum`.
    pub total: i128,
}

impl Goal {
    /// Whether every passing start bears on the result.
    pub fn is_exhaustive(self) -> bool {
        !matches!(self, Goal::Least(_) | Goal::Greatest(_))
    }
}

impl Tally {
    pub fn new(goal: Goal) -> Tally {
        Tally { goal, hits: Vec::new(), values: Vec::new(), total: 0 }
    }

    pub fn add(&mut self, hit: Hit) {
        match self.goal {
            Goal::Least(count) => return self.rank(hit, count, |kept| kept <= hit.value),
            Goal::Greatest(count) => return self.rank(hit, count, |kept| kept >= hit.value),
            Goal::Every => self.values.push(hit.value),
            Goal::Count => self.total = self.total.saturating_add(1),
            Goal::Sum => self.total = self.total.saturating_add(hit.value.into()),
        }
        if self.wants_witnesses() {
            self.hits.push(hit);
        }
    }

    fn rank(&mut self, hit: Hit, count: usize, stays_ahead: impl Fn(i64) -> bool) {
        let place = self.hits.partition_point(|kept| stays_ahead(kept.value));
        self.hits.insert(place, hit);
        self.hits.truncate(count);
    }

    pub fn wants_witnesses(&self) -> bool {
        self.hits.len() < MAX_WITNESSES
    }

    /// Whether starts with values in this span can change the result.
    pub fn can_use(&self, values: Span) -> bool {
        let worst = |count: usize| self.hits.get(count - 1).map(|hit| hit.value);
        match self.goal {
            Goal::Least(count) => {
                worst(count).zip(values.first()).is_none_or(|(kept, new)| new < kept)
            }
            Goal::Greatest(count) => {
                worst(count).zip(values.last()).is_none_or(|(kept, new)| new > kept)
            }
            Goal::Every | Goal::Count | Goal::Sum => true,
        }
    }

    /// A start that would be part of the result if it passed, and that could not be decided.
    pub fn doubt(&self) -> Option<Start> {
        self.hits.iter().find(|hit| !hit.is_sure).map(|hit| hit.start)
    }
}
