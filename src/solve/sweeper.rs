//! Decides when a table is worth filling, and keeps the latest.
//!
//! A question may need a handful of a game's positions, or nearly all, and that is not known in
//! advance. So the graph goes first, and its work is counted as *rent*. Once the rent would have
//! paid for the table, the table is filled. Neither choice then costs many times the better one.

use std::cell::{Cell, OnceCell};

use itertools::Itertools;

use super::score::Score;
use super::sweep::{Compiled, Course, Refusal, Shape, Sweep};
use crate::game::{Rules, State};
use crate::watch::Watch;

/// The cells that are filled in the time that the graph takes over one position or move.
const CELLS_PER_RENT: usize = 40;
/// The same time in units of the sweep's own work.
const SWEEP_WORK_PER_RENT: usize = 100;
/// Below this many cells, even measuring a table costs more than the graph.
const LEAST_LIMIT: usize = 10_000;
const HALF_THE_MEMORY: usize = Sweep::MAX_CELLS / 2;

pub struct Sweeper<'a> {
    rules: &'a Rules,
    compiled: OnceCell<Option<Compiled>>,
    table: Option<Sweep>,
    /// The graph's work since a table was last tried.
    rent: usize,
    /// The next table is tried when the rent pays for this many cells.
    next_limit: usize,
    /// What the tables have cost, in units of the graph's work.
    pub work: usize,
}

impl<'a> Sweeper<'a> {
    pub fn new(rules: &'a Rules) -> Sweeper<'a> {
        Sweeper {
            rules,
            compiled: OnceCell::new(),
            table: None,
            rent: 0,
            next_limit: LEAST_LIMIT,
            work: 0,
        }
    }

    /// A sweeper that never fills a table.
    pub fn idle(rules: &'a Rules) -> Sweeper<'a> {
        Sweeper { compiled: OnceCell::from(None), ..Sweeper::new(rules) }
    }

    pub fn pay(&mut self, work: usize) {
        self.rent = self.rent.saturating_add(work);
    }

    /// The score of a state, if the table at hand covers it.
    pub fn score(&self, state: &State) -> Option<Score> {
        self.table.as_ref()?.score(state)
    }

    /// The scores, if the rent has paid for their table.
    pub fn cheap_scores(
        &mut self,
        states: &[State],
        most: usize,
        watch: &Watch,
    ) -> Option<Vec<Score>> {
        let limit = self.rent.saturating_mul(CELLS_PER_RENT).min(most);
        if limit < self.next_limit {
            return None;
        }
        let scores = self.scores(states, limit, watch).ok();
        self.next_limit = if scores.is_some() { LEAST_LIMIT } else { limit.saturating_mul(2) };
        scores
    }

    /// The scores, from tables of at most `limit` cells in all. Each threshold has its own table.
    pub fn scores(
        &mut self,
        states: &[State],
        limit: usize,
        watch: &Watch,
    ) -> Result<Vec<Score>, Refusal> {
        let by_threshold =
            (0..states.len()).sorted_by_key(|&at| states[at].parameter).collect_vec();
        let games = || by_threshold.chunk_by(|&a, &b| states[a].parameter == states[b].parameter);
        let share = limit / games().count().max(1);
        let mut scores = vec![Score::Over; states.len()];
        for game in games() {
            let table = self.table(game.iter().map(|&at| &states[at]), share, watch)?;
            for &at in game {
                scores[at] = table.score(&states[at]).ok_or(Refusal::Unsuited)?;
            }
        }
        Ok(scores)
    }

    /// A table that covers these states, which share one threshold.
    pub fn table<'s>(
        &mut self,
        states: impl Iterator<Item = &'s State> + Clone,
        limit: usize,
        watch: &Watch,
    ) -> Result<&Sweep, Refusal> {
        let covers = |table: &Sweep| states.clone().all(|state| table.shape.covers(state));
        if !self.table.as_ref().is_some_and(covers) {
            self.rent = 0;
            let filled = self.fill(states, limit, watch);
            if filled == Err(Refusal::Unsuited) {
                self.compiled = OnceCell::from(None);
            }
            if filled.is_err() && limit > HALF_THE_MEMORY {
                // A table is kept for later questions, unless the graph may now need its room.
                self.table.take_if(|old| old.cells() > HALF_THE_MEMORY);
            }
            filled?;
        }
        self.table.as_ref().ok_or(Refusal::Unsuited)
    }

    fn fill<'s>(
        &mut self,
        mut states: impl Iterator<Item = &'s State>,
        limit: usize,
        watch: &Watch,
    ) -> Result<(), Refusal> {
        let rules = self.rules;
        let compiled = self.compiled.get_or_init(|| Compiled::of(rules));
        let (compiled, first) = compiled.as_ref().zip(states.next()).ok_or(Refusal::Unsuited)?;
        let course = Course::of(rules, first).ok_or(Refusal::Unsuited)?;
        let own = states.fold(*first, |corner, state| course.corner(corner, state));
        let shape = |corner: State| Shape::new(rules, course, corner, limit / compiled.planes());
        // A table that also holds the old one spares going back and forth between the two.
        let old = self.table.as_ref().map(|table| table.shape.corner);
        let both = old.filter(|old| old.parameter == own.parameter);
        let shape = match both.map(|old| shape(course.corner(own, &old))) {
            Some(Ok(shape)) => shape,
            _ => shape(own)?,
        };
        let cells = shape.cells() * compiled.planes();
        // The old table stays until the new one is whole, unless the two do not fit in memory.
        self.table.take_if(|old| old.cells() + cells > Sweep::MAX_CELLS);
        let work = Cell::new(0);
        let table = compiled.sweep(shape, limit, &work, watch);
        self.work = self.work.saturating_add(work.get() / SWEEP_WORK_PER_RENT);
        self.table = Some(table?);
        Ok(())
    }
}
