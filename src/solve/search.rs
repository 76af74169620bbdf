//! Finds the starts that pass a test within closed ranges, by branch and bound.
//!
//! A large block of starts is offered to the sieve, and halved while the sieve is unsure.
//! Only small blocks are solved start by start.

use itertools::Itertools;

use super::score::Score;
use super::sieve::Sieve;
use super::solver::Solver;
use super::span::{Span, estimate};
use super::tally::{Goal, Hit, MAX_VALUES, Tally};
use super::truth::Truth;
use crate::game::{Expr, Fault, Question, Scope, Start, State, Test, Values, Var};

/// A block of at most this many starts is solved directly.
const SMALL: i128 = 256;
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
    pub test: &'s Test,
    pub sieve: Sieve<'a>,
    /// How many more starts may be solved one by one.
    pub allowance: i128,
}

impl From<Fault> for Stop {
    fn from(fault: Fault) -> Stop {
        Stop::Fault(fault)
    }
}

impl Search<'_, '_> {
    pub fn run(&mut self, goal: Goal, block: Block) -> Result<Tally, Stop> {
        let mut tally = Tally::new(goal);
        if !self.read_table(&block, &mut tally)? {
            // The block to take next is on top.
            let mut blocks = vec![block];
            while let Some(block) = blocks.pop() {
                blocks.extend(self.visit(block, &mut tally)?.into_iter().rev());
            }
        }
        tally.doubt().map_or(Ok(tally), |start| Err(Stop::Undecided(start)))
    }

    /// Whether a block, open or closed, surely holds nothing that `tally` can use.
    pub fn rules_out(&self, block: &Block, tally: &Tally) -> bool {
        !self.is_useful(block, tally) || self.verdict(block) == Truth::No
    }

    fn verdict(&self, block: &Block) -> Truth {
        match self.solver.is_trusting {
            true => Truth::Maybe,
            false => self.sieve.verdict(&self.question.starts, self.test, block),
        }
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
        if size(&block) <= SMALL {
            return self.solve(&block, tally).map(|()| Vec::new());
        }
        let verdict = self.verdict(&block);
        if !self.solver.spend(self.sieve.work() * SIEVE_COST) {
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
        let mut parts = self.split(&block);
        match tally.goal {
            Goal::Least(_) => parts.sort_by_key(|part| self.reported(part).map(Span::first)),
            Goal::Greatest(_) => {
                parts.sort_by_key(|part| self.reported(part).map(|span| span.negated().first()));
            }
            Goal::Every | Goal::Count | Goal::Sum => {}
        }
        Ok(parts)
    }

    /// Splits by remainder first, where the rules test one; otherwise halves the longest side.
    fn split(&self, block: &Block) -> Vec<Block> {
        let modulus = self.sieve.modulus;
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
                Some(start) if !rules.is_over(&start.state)? => starts.push(start),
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
            && starts.letter_of(heaps.end - 1).is_some();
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
        let (first, last) = (block[inner].1.first(), block[inner].1.last());
        let row_heads = with(*block, inner, first.unwrap_or_default().into());
        if size(&row_heads) > MAX_VALUES as i128 {
            return Ok(false);
        }
        for head in members(&row_heads) {
            let run = sweep.run(&starts.state(rules, &head)?, last.unwrap_or_default());
            let passing = run.filter(|(_, score)| match self.test {
                Test::Is(class) => score.is(*class),
                test => score.passes(test) == Some(true),
            });
            if tally.goal == Goal::Count && starts.filter.is_none() && !tally.wants_witnesses() {
                tally.total += passing.count() as i128;
                continue;
            }
            for (heap, _) in passing {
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
