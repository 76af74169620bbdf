//! The numbers that pupils work out from a position: totals, heaps after a move, and flags.

use itertools::Itertools;

use crate::game::{Ending, Expr, Goal, Relation, Rules, Scope, State, Step, Var};

/// The most numbers that are looked at to choose a pattern.
const SAMPLE: usize = 48;

/// What one line of numbers holds for each position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Pattern {
    /// What `end` compares with its threshold.
    Own,
    /// The sum of the heaps, in a game that ends by something else.
    Sum,
    /// The total after the strongest move.
    Best,
    Heap(usize),
    After(Way, Part),
}

/// One move: its entry in the rules, and which of that entry's results it is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Way {
    entry: usize,
    nth: usize,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Part {
    Total,
    Heap(usize),
    /// 1 if the move wins at once, and 0 if not.
    Wins,
}

/// What belongs in a cell, and the move that gives it.
#[derive(Clone, Copy, Debug)]
pub struct Expected {
    pub number: i64,
    pub step: Option<Step>,
}

pub struct Workings<'a> {
    rules: &'a Rules,
    goal: Goal,
}

impl Pattern {
    /// The patterns that fill a matrix, the plainest first.
    pub const TOTALS: [Pattern; 3] = [Pattern::Own, Pattern::Best, Pattern::Sum];
}

impl<'a> Workings<'a> {
    pub fn new(rules: &'a Rules) -> Workings<'a> {
        let sum =
            || Goal { total: Expr::Var(Var::Sum), relation: Relation::Le, threshold: i64::MIN };
        Workings { rules, goal: rules.goal().unwrap_or_else(sum) }
    }

    fn total(&self, state: &State) -> Option<i64> {
        self.goal.total.eval(&Scope { heaps: &state.position, ..Scope::default() }).ok()
    }

    fn wins(&self, step: &Step) -> bool {
        self.rules.ending(&step.to) == Ok(Some(Ending::LastMoveWon))
    }

    /// Each move with the total after it, whether or not the game has ended.
    fn after_each_move(&self, state: &State) -> Vec<(Step, i64)> {
        let steps = self.rules.steps_past_the_end(state);
        steps.into_iter().filter_map(|step| Some((step, self.total(&step.to)?))).collect()
    }

    /// Every pattern that a line beside positions like these might follow, the plainest first.
    pub fn patterns(&self, states: impl Iterator<Item = State>) -> Vec<Pattern> {
        const MOST_WAYS: usize = 12;
        let ways = states.take(SAMPLE).flat_map(|state| {
            let entries = self.rules.steps_past_the_end(&state).into_iter().map(|step| step.entry);
            let counts = entries.dedup_with_count();
            counts.flat_map(|(count, entry)| (0..count).map(move |nth| Way { entry, nth }))
        });
        let heaps = 0..self.rules.heaps;
        let parts = [Part::Total, Part::Wins].into_iter().chain(heaps.clone().map(Part::Heap));
        let after = ways.unique().take(MOST_WAYS).cartesian_product(parts);
        let after = after.map(|(way, part)| Pattern::After(way, part));
        Pattern::TOTALS.into_iter().chain(heaps.map(Pattern::Heap)).chain(after).collect()
    }

    /// What the pattern gives, if `found` is not that.
    pub fn correction(&self, pattern: Pattern, state: &State, found: f64) -> Option<Expected> {
        let plain = |number: i64| Expected { number, step: None };
        let expected = match pattern {
            Pattern::Own => plain(self.total(state)?),
            Pattern::Sum => plain(state.position.iter().fold(0, |a: i64, &b| a.saturating_add(b))),
            Pattern::Heap(heap) => plain(state.position[heap]),
            Pattern::Best => self.better_total(state, found)?,
            Pattern::After(way, part) => self.after(state, way, part)?,
        };
        (expected.number as f64 != found).then_some(expected)
    }

    /// Whether the pattern has a number for this position, and `found` is it.
    pub fn fits(&self, pattern: Pattern, state: &State, found: f64) -> bool {
        match pattern {
            Pattern::After(way, part) => {
                self.after(state, way, part).is_some_and(|own| own.number as f64 == found)
            }
            _ => self.correction(pattern, state, found).is_none(),
        }
    }

    /// Whether a right number in this pattern shows a move that wins at once.
    pub fn shows_a_win(&self, pattern: Pattern, state: &State, found: f64) -> bool {
        let options = || self.after_each_move(state).into_iter();
        match pattern {
            Pattern::Best | Pattern::After(_, Part::Total) => {
                self.reaches(found) && options().any(|(step, _)| self.wins(&step))
            }
            Pattern::After(_, Part::Wins) => found == 1.0,
            _ => false,
        }
    }

    pub fn reaches(&self, total: f64) -> bool {
        self.goal.relation.holds(total as i64, self.goal.threshold)
    }

    fn after(&self, state: &State, way: Way, part: Part) -> Option<Expected> {
        let steps = self.rules.steps_past_the_end(state);
        let step = steps.into_iter().filter(|step| step.entry == way.entry).nth(way.nth)?;
        let number = match part {
            Part::Total => self.total(&step.to)?,
            Part::Heap(heap) => step.to.position[heap],
            Part::Wins => i64::from(self.wins(&step)),
        };
        Some(Expected { number, step: Some(step) })
    }

    /// The total after the strongest move, unless `found` is that of a move which does as well:
    /// it wins if any move does.
    fn better_total(&self, state: &State, found: f64) -> Option<Expected> {
        let options = self.after_each_move(state);
        let strength = |(step, total): &&(Step, i64)| {
            let total = i128::from(*total);
            (self.wins(step), if self.goal.is_upward() { total } else { -total })
        };
        let (best, number) = *options.iter().max_by_key(strength)?;
        let will_do = |(step, total): &(Step, i64)| {
            *total as f64 == found && self.wins(step) == self.wins(&best)
        };
        (!options.iter().any(will_do)).then_some(Expected { number, step: Some(best) })
    }

    /// The first of the patterns that the most of these numbers follow.
    pub fn likeliest(&self, patterns: &[Pattern], numbers: &[(State, f64)]) -> Pattern {
        let sample = numbers.iter().step_by(numbers.len().div_ceil(SAMPLE).max(1));
        let mut best = (Pattern::Own, usize::MAX);
        for &pattern in patterns {
            let misfits =
                sample.clone().filter(|(state, found)| !self.fits(pattern, state, *found));
            let misfits = misfits.take(best.1).count();
            if misfits < best.1 {
                best = (pattern, misfits);
            }
        }
        best.0
    }

    /// Whether these wrong best totals are what a formula gives in which a `$` pins one heap
    /// to its size in `origin`, the table's first cell.
    pub fn shows_extra_dollar(&self, wrong: &[(State, f64)], origin: &State) -> bool {
        const FEWEST: usize = 4;
        let is_term = |state: &State, found: f64| {
            self.after_each_move(state).iter().any(|(_, total)| *total as f64 == found)
        };
        let pins = |heap: usize| {
            // The pinned term is either the best now, or has dropped out and left another.
            let explained = wrong.iter().filter(|(state, found)| {
                let mut pinned = *state;
                pinned.position[heap] = origin.position[heap];
                is_term(&pinned, *found) || is_term(state, *found)
            });
            explained.count() * 10 >= wrong.len() * 9
        };
        wrong.len() >= FEWEST
            && !wrong.iter().all(|(state, found)| is_term(state, *found))
            && (0..origin.position.len()).any(pins)
    }
}
