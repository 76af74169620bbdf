//! Finds the starts that pass a test within closed ranges, by branch and bound.
//!
//! A large block of starts is offered to the sieve, and halved while the sieve is unsure.
//! Only small blocks are solved start by start.

use std::cell::OnceCell;

use itertools::Itertools;

use super::period::Pattern;
use super::score::Score;
use super::sieve::{Sieve, admits};
use super::solver::Solver;
use super::span::{Span, estimate};
use super::tally::{Goal, Hit, MAX_VALUES, Tally};
use super::truth::Truth;
use crate::game::{Expr, Fault, Question, Scope, Start, State, Test, Values, Var};

/// A block of at most this many starts is solved directly.
const SMALL: i128 = 256;
/// A search for the least or the greatest solves this many starts at a time, and stops when it can.
const FEW: i128 = 16;
/// The moves that the sieve may try for each start of a block. More would cost more than solving it.
const FUEL_PER_START: usize = 4;
/// A question of at least this many starts is worth the fast path's whole table.
const LARGE: i128 = 20_000;
/// The cost of a move in the sieve, in units of the solver's budget.
const SIEVE_COST: usize = 3;

/// A span of values for each unknown.
pub type Block = Values<Span>;

/// Why a search ended without a result.
#[derive(Debug)]
pub enum Stop {
    Fault(Fault),
    /// This start could not be decided.
    Undecided(Start),
    TooManyStarts,
    TooManyValues,
}

pub struct Search<'s, 'a> {
    pub solver: &'s mut Solver<'a>,
    pub question: &'s Question,
    test: &'s Test,
    sieve: Sieve<'a>,
    /// What the period says of the test, in a take-away game.
    pattern: OnceCell<Option<Pattern>>,
    /// How many more starts may be solved one by one.
    pub allowance: i128,
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Fault(fault)
    }
}

impl<'s, 'a> Search<'s, 'a> {
    pub fn new(solver: &'s mut Solver<'a>, question: &'s Question, test: &'s Test) -> Self {
        let sieve = Sieve::new(solver.rules);
        Search { solver, question, test, sieve, pattern: OnceCell::new(), allowance: i128::MAX }
    }

    pub fn run(&mut self, goal: Goal, block: Block) -> Result<Tally, Stop> {
        let mut tally = Tally::new(goal);
        if !self.read_table(&block, &mut tally)? {
            // The block to take next is on top.
            let mut blocks = self.opening(goal, block);
            while let Some(block) = blocks.pop() {
                blocks.extend(self.visit(block, &mut tally)?.into_iter().rev());
            }
        }
        tally.doubt().map_or(Ok(tally), |start| Err(Stop::Undecided(start)))
    }

    /// Whether a block, open or closed, surely holds nothing that `tally` can use.
    pub fn rules_out(&mut self, block: &Block, tally: &Tally) -> bool {
        let is_ruled_out = !self.is_useful(block, tally) || self.verdict(block) == Truth::No;
        // Looking for a bound takes nothing from the budget of the search itself.
        self.solver.note_work(self.sieve.take_work() * SIEVE_COST);
        is_ruled_out
    }

    /// Whether the question wants only the first few values from one end of a single range.
    pub fn goes_in_order(&self, goal: Goal) -> bool {
        !goal.is_exhaustive() && self.question.reports_its_start()
    }

    /// The parts to begin with, the first last. An answer often lies at the very end of its range,
    /// so a search in order takes two short runs from there before it looks at the whole.
    fn opening(&self, goal: Goal, block: Block) -> Vec<Block> {
        let (mut rest, mut parts) = (block, Vec::new());
        for count in [FEW, SMALL].into_iter().filter(|_| self.goes_in_order(goal)) {
            let (_, span) = rest[0];
            let [near, far] = match goal {
                _ if span.count() <= count => break,
                Goal::Least(_) => span.cut(count),
                _ => span.negated().cut(count).map(Span::negated),
            };
            parts.push(with(block, 0, near));
            rest = with(block, 0, far);
        }
        parts.into_iter().chain([rest]).rev().collect()
    }

    fn verdict(&self, block: &Block) -> Truth {
        if self.solver.is_trusting {
            return Truth::Maybe;
        }
        let worth =
            usize::try_from(size(block)).unwrap_or(usize::MAX).saturating_mul(FUEL_PER_START);
        let by_sieve = || self.sieve.verdict(&self.question.starts, self.test, block, worth);
        self.by_period(block).map_or_else(by_sieve, |(truth, _)| truth)
    }

    /// What the period says of a block whose heaps are all past its beginning, and its length.
    fn by_period(&self, block: &Block) -> Option<(Truth, i64)> {
        if self.pattern.get().is_none() && size(block) < LARGE {
            return None;
        }
        let pattern = self.pattern.get_or_init(|| self.solver.period()?.pattern(self.test));
        let (starts, scope) =
            (&self.question.starts, Scope { unknowns: block, ..Scope::default() });
        let pattern = pattern.as_ref()?;
        let passes = pattern.verdict(estimate(&starts.heaps[0], &scope)?)?;
        Some((passes.min(admits(starts, &scope)), pattern.length()))
    }

    fn reported(&self, block: &Block) -> Option<Span> {
        estimate(&self.question.report, &Scope { unknowns: block, ..Scope::default() })
    }

    fn is_useful(&self, block: &Block, tally: &Tally) -> bool {
        self.reported(block).is_none_or(|values| tally.can_use(values))
    }

    /// Deals with a block, or returns its parts, the most promising first.
    fn visit(&mut self, block: Block, tally: &mut Tally) -> Result<Vec<Block>, Stop> {
        if !self.is_useful(&block, tally) {
            return Ok(Vec::new());
        }
        if size(&block) <= if self.goes_in_order(tally.goal) { FEW } else { SMALL } {
            return self.solve(&block, tally).map(|()| Vec::new());
        }
        let verdict = self.verdict(&block);
        if !self.solver.spend((1 + self.sieve.take_work()) * SIEVE_COST) {
            return Err(Stop::TooManyStarts);
        }
        match (verdict, self.total(&block, tally.goal)) {
            (Truth::No, _) => return Ok(Vec::new()),
            (Truth::Yes, Some(total)) if !tally.wants_witnesses() => {
                tally.total = tally.total.saturating_add(total);
                return Ok(Vec::new());
            }
            (Truth::Yes, _) if tally.goal == Goal::Every && size(&block) > MAX_VALUES as i128 => {
                return Err(Stop::TooManyValues);
            }
            _ => {}
        }
        let mut parts = self.split(&block, tally);
        match tally.goal {
            Goal::Least(_) => parts.sort_by_key(|part| self.reported(part).map(Span::first)),
            Goal::Greatest(_) => {
                parts.sort_by_key(|part| self.reported(part).map(|span| span.negated().first()));
            }
            Goal::Every | Goal::Count | Goal::Sum => {}
        }
        Ok(parts)
    }

    /// Splits by remainder first, where that tells something; otherwise halves the longest side.
    fn split(&self, block: &Block, tally: &Tally) -> Vec<Block> {
        // A total is added up a remainder at a time, once its first starts have been noted in order.
        let adds_up = matches!(tally.goal, Goal::Count | Goal::Sum) && !tally.wants_witnesses();
        let modulus = match self.by_period(block) {
            Some((_, length)) if adds_up => length,
            _ if size(block) <= SMALL => 1,
            _ => self.sieve.modulus,
        };
        let longest = block.iter().position_max_by_key(|(_, span)| span.count()).unwrap_or(0);
        let (_, span) = block[longest];
        let by_remainder = block.len() == 1 && span.step() < modulus.into();
        let parts = if by_remainder { span.classes(modulus) } else { span.halves().to_vec() };
        parts.into_iter().map(|part| with(*block, longest, part)).collect()
    }

    /// What a block adds to a count or a sum if all of it passes, where a formula gives that.
    fn total(&self, block: &Block, goal: Goal) -> Option<i128> {
        match (goal, &self.question.report) {
            (Goal::Count, _) => Some(size(block)),
            (Goal::Sum, Expr::Var(Var::Unknown(_))) => {
                let span = self.reported(block)?;
                let ends = i128::from(span.first()?) + i128::from(span.last()?);
                Some(ends.checked_mul(size(block))? / 2)
            }
            _ => None,
        }
    }

    /// Tests each start of a small block.
    fn solve(&mut self, block: &Block, tally: &mut Tally) -> Result<(), Stop> {
        self.allowance -= size(block);
        if self.allowance < 0 || !self.solver.spend(size(block) as usize) {
            return Err(Stop::TooManyStarts);
        }
        let rules = self.solver.rules;
        let mut starts = Vec::new();
        for values in members(block) {
            match self.question.starts.at(rules, values)? {
                Some(start) if !self.solver.is_over(&start.state)? => starts.push(start),
                _ => {}
            }
        }
        let states: Vec<State> = starts.iter().map(|start| start.state).collect();
        for (start, truth) in starts.into_iter().zip(self.solver.test(self.test, &states)?) {
            match truth {
                Truth::No => {}
                Truth::Maybe if tally.goal.is_exhaustive() => return Err(Stop::Undecided(start)),
                _ => record(self.question, start, truth == Truth::Yes, tally)?,
            }
        }
        Ok(())
    }

    /// Answers straight from the fast path's table, where the starts are runs of its rows
    /// and the test needs nothing but a start's own score. Returns whether it did.
    fn read_table(&mut self, block: &Block, tally: &mut Tally) -> Result<bool, Stop> {
        let (question, rules) = (self.question, self.solver.rules);
        let starts = &question.starts;
        let heaps = 0..starts.heaps.len();
        let plain = heaps
            .clone()
            .all(|at| starts.heaps[at].as_number().is_some() || starts.letter_of(at).is_some())
            && heaps
                .clone()
                .filter_map(|at| starts.letter_of(at))
                .eq(block.iter().map(|(letter, _)| *letter))
            && starts.letter_of(heaps.end - 1).is_some()
            && rules.parameter.is_none();
        // On a line, the sieve finds the edges of a shallow layer without any table.
        let shallow = block.len() == 1 && self.test.depth().is_some();
        let local = Score::Over.passes(self.test).is_some();
        if !(plain && local && tally.goal.is_exhaustive())
            || shallow
            || !(LARGE..=self.allowance).contains(&size(block))
        {
            return Ok(false);
        }
        let corner = |end: fn(Span) -> Option<i64>| {
            let values =
                block.iter().map(|&(letter, span)| (letter, end(span).unwrap_or_default()));
            starts.state(rules, &values.collect()).ok()
        };
        let corners = corner(Span::first).zip(corner(Span::last));
        let Some(sweep) = corners.and_then(|(low, high)| self.solver.sweep(&[low, high])) else {
            return Ok(false);
        };
        let inner = block.len() - 1;
        let (_, along) = block[inner];
        let (first, last) = (along.first().unwrap_or_default(), along.last().unwrap_or_default());
        let row_heads = with(*block, inner, first.into());
        if size(&row_heads) > MAX_VALUES as i128 {
            return Ok(false);
        }
        for head in members(&row_heads) {
            let (state, sizes) = (starts.state(rules, &head)?, first..=last);
            let only_counts =
                tally.goal == Goal::Count && starts.filter.is_none() && !tally.wants_witnesses();
            if only_counts && let Test::Is(class) = self.test {
                tally.total += sweep.count(&state, sizes, *class) as i128;
                continue;
            }
            let row = sweep.row(&state, sizes);
            for (heap, _) in row.filter(|(_, score)| score.passes(self.test) == Some(true)) {
                if let Some(start) = starts.at(rules, with(head, inner, heap))? {
                    record(question, start, true, tally)?;
                }
            }
        }
        Ok(true)
    }
}

fn record(question: &Question, start: Start, is_sure: bool, tally: &mut Tally) -> Result<(), Stop> {
    tally.add(Hit { value: question.reported(&start.values)?, start, is_sure });
    if tally.values.len() > MAX_VALUES { Err(Stop::TooManyValues) } else { Ok(()) }
}

/// The values with one of them replaced.
pub fn with<N: Default>(mut values: Values<N>, index: usize, value: N) -> Values<N> {
    let (_, own) = &mut values[index];
    *own = value;
    values
}

fn size(block: &Block) -> i128 {
    block.iter().fold(1, |size, (_, span)| span.count().saturating_mul(size))
}

fn members(block: &Block) -> impl Iterator<Item = Values> + use<> {
    let sides =
        block.into_iter().map(|&(letter, span)| span.members().map(move |value| (letter, value)));
    sides.collect_vec().into_iter().multi_cartesian_product().map(Values::from_iter)
}
