//! The repeating pattern of wins and losses in a take-away game.
//!
//! Far enough from the end, whether a heap wins depends only on the heaps up to one largest move
//! below it. So once a run of that length repeats, everything after it repeats for ever.

use itertools::Itertools;

use super::score::{Finding, Layer};
use super::span::Span;
use super::truth::Truth;
use crate::game::{
    Class, Cond, Ending, Expr, Move, Op, Relation, Rounding, Rules, State, Test, Var,
};

/// The most moves that are looked at in search of a repeat.
const MAX_WORK: usize = 20_000_000;
const MAX_MOVE: i64 = 100_000;

/// A proved period.
#[derive(Clone, Debug)]
pub struct Period {
    pub length: i64,
    /// The least heap from which the pattern holds.
    pub from: i64,
    /// Whether some unfinished heap below `from` breaks the pattern.
    pub has_exceptions: bool,
    /// The remainders of the losing heaps, ascending.
    pub losing: Vec<i64>,
    pub largest_move: i64,
    /// Whether the winner may answer every move by completing it to `length`.
    pub completes: bool,
    /// Up to this heap the game may end; above it every move is open.
    floor: i64,
    /// The numbers of stones that a move may take.
    takes: Vec<usize>,
}

/// Which of the large heaps pass a test.
pub struct Pattern {
    /// The least heap from which it holds.
    from: i64,
    /// For each remainder of the period's length.
    passes: Vec<bool>,
}

/// Who wins from each heap, from `base` up.
struct Outcomes<'a> {
    rules: &'a Rules,
    takes: Vec<usize>,
    base: i64,
    wins: Vec<bool>,
}

impl Period {
    /// `None` if this is not a take-away game, or no repeat is found within the limit.
    pub fn of(rules: &Rules) -> Option<Period> {
        let is_simple = rules.heaps == 1 && !rules.has_memory() && !rules.allow_negative;
        if !is_simple {
            return None;
        }
        let takes: Vec<_> = rules.moves.iter().map(takes).collect::<Option<_>>()?;
        let takes = takes.into_iter().flatten().sorted().dedup().collect_vec();
        let largest = *takes.last()?;
        let largest_move = largest as i64;
        let (base, end) = match &rules.end {
            None => (0, 0),
            Some(Cond::Compare(relation, heap, Expr::Number(end))) if is_the_heap(heap) => {
                match relation {
                    Relation::Le | Relation::Lt => (end.saturating_sub(largest_move + 1), *end),
                    Relation::Eq => (0, *end),
                    _ => return None,
                }
            }
            Some(_) => return None,
        };
        let floor = end.max(largest_move);
        if rules.parameter.is_some() || floor > i64::MAX / 2 {
            return None;
        }
        let mut table = Outcomes { rules, takes, base: base.max(0), wins: Vec::new() };
        let (repeat, length) = table.repeat(usize::try_from(floor - table.base).ok()? + 1)?;
        table.reach(repeat + 2 * length + largest)?;

        let wins = &table.wins;
        let misfit = |at: &usize| wins[*at] != wins[at + (repeat - at).next_multiple_of(length)];
        let from = (0..repeat).rfind(misfit).map_or(0, |last| last + 1);
        let losing = (from..from + length).filter(|&at| !wins[at]);
        Some(Period {
            length: length as i64,
            from: table.heap(from),
            has_exceptions: (0..from).filter(misfit).any(|at| !table.is_over(at)),
            losing: losing.map(|at| table.heap(at) % length as i64).sorted().collect(),
            largest_move,
            completes: table.completes(length),
            floor,
            takes: table.takes,
        })
    }

    /// What the period proves of a heap; `None` near the end of the game.
    pub fn finding(&self, state: &State) -> Option<Finding> {
        let heap = Some(state.position[0]).filter(|&heap| heap > self.floor.max(self.from))?;
        let half_moves = (heap - self.floor) / self.largest_move + 1;
        Some(Finding::Open {
            earliest: Layer(half_moves.try_into().unwrap_or(u32::MAX)),
            wins: Some(self.wins(heap)),
        })
    }

    /// Whether the mover wins from a large heap with the remainder of this one.
    fn wins(&self, heap: i64) -> bool {
        self.losing.binary_search(&(heap % self.length)).is_err()
    }

    /// What the period says of a test; `None` if working that out would take too long.
    pub fn pattern(&self, test: &Test) -> Option<Pattern> {
        let (from, length) = (self.floor.max(self.from) + 1, self.length as usize);
        let constant = |from: i64, value: bool| Pattern { from, passes: vec![value; length] };
        let both = |left: &Test, right: &Test, join: fn(bool, bool) -> bool| {
            let (left, right) = (self.pattern(left)?, self.pattern(right)?);
            let passes = left.passes.into_iter().zip(right.passes).map(|(a, b)| join(a, b));
            Some(Pattern { from: left.from.max(right.from), passes: passes.collect() })
        };
        match test {
            Test::Constant(value) => Some(constant(from, *value)),
            Test::Is(Class::Over | Class::Draw) => Some(constant(from, false)),
            Test::Is(class) => Some(match Layer::of(*class) {
                // From far enough, no game is over within so few moves.
                Some(layer) => constant(from + i64::from(layer.0) * self.largest_move, false),
                None => {
                    let passes = |rest: i64| self.wins(rest) == (*class == Class::Win(None));
                    Pattern { from, passes: (0..self.length).map(passes).collect() }
                }
            }),
            Test::Not(inner) => self.pattern(inner).map(Pattern::negated),
            Test::Any(inner) => self.after_some_move(self.pattern(inner)?),
            Test::All(inner) => {
                self.after_some_move(self.pattern(inner)?.negated()).map(Pattern::negated)
            }
            Test::And(left, right) => both(left, right, |a, b| a && b),
            Test::Or(left, right) => both(left, right, |a, b| a || b),
        }
    }

    fn after_some_move(&self, inner: Pattern) -> Option<Pattern> {
        let length = inner.passes.len();
        let passes = |rest: usize| {
            self.takes.iter().any(|take| inner.passes[(rest + length - take % length) % length])
        };
        (length.saturating_mul(self.takes.len()) <= MAX_WORK).then(|| Pattern {
            from: inner.from + self.largest_move,
            passes: (0..length).map(passes).collect(),
        })
    }
}

impl Pattern {
    pub fn length(&self) -> i64 {
        self.passes.len() as i64
    }

    /// Whether these heaps pass; `None` if some are too small for the pattern.
    pub fn verdict(&self, heaps: Span) -> Option<Truth> {
        if heaps.first()? < self.from {
            return None;
        }
        Some(match heaps.apply(Op::Rem, self.length().into(), Rounding::Down)?.only() {
            Some(rest) => self.passes[rest as usize].into(),
            None => Truth::proved(!self.passes.contains(&false), !self.passes.contains(&true)),
        })
    }

    fn negated(self) -> Pattern {
        Pattern { passes: self.passes.into_iter().map(|passes| !passes).collect(), ..self }
    }
}

fn is_the_heap(expr: &Expr) -> bool {
    expr.is_heap(0) || *expr == Expr::Var(Var::Sum)
}

/// The numbers of stones that a move may take, if it does nothing else.
fn takes(rule: &Move) -> Option<std::ops::RangeInclusive<usize>> {
    let [Expr::Binary(Op::Sub, heap, taken)] = rule.body.values() else { return None };
    let (first, last) = match (&**taken, &rule.counter) {
        (Expr::Var(Var::Counter), Some((first, last))) => (first.as_number()?, last.as_number()?),
        (taken, None) => (taken.as_number()?, taken.as_number()?),
        _ => return None,
    };
    let is_plain = is_the_heap(heap) && rule.guard.is_none();
    (is_plain && (1..=last).contains(&first) && last <= MAX_MOVE)
        .then_some(first as usize..=last as usize)
}

impl Outcomes<'_> {
    fn heap(&self, at: usize) -> i64 {
        self.base + at as i64
    }

    fn is_over(&self, at: usize) -> bool {
        let ending = self.rules.ending(&State::fresh(&[self.heap(at)]));
        at < self.takes[0] || ending != Ok(None)
    }

    fn below(&self, at: usize) -> impl Iterator<Item = usize> {
        self.takes.iter().filter_map(move |&take| at.checked_sub(take))
    }

    /// Fills the table to this length.
    fn reach(&mut self, length: usize) -> Option<()> {
        if length.saturating_mul(self.takes.len() + 8) > MAX_WORK {
            return None;
        }
        for at in self.wins.len()..length {
            self.wins.push(match self.rules.ending(&State::fresh(&[self.heap(at)])).ok()? {
                Some(ending) => ending == Ending::LastMoveLost,
                None => self.below(at).any(|next| !self.wins[next]),
            });
        }
        Some(())
    }

    /// Brent's search for two equal runs: where the first ends, and how far apart they are.
    fn repeat(&mut self, start: usize) -> Option<(usize, usize)> {
        let run = *self.takes.last()?;
        let (mut anchor, mut stride) = (start.max(run), 1);
        loop {
            self.reach(anchor + stride)?;
            let before = |end: usize| &self.wins[end - run..end];
            if let Some(length) = (1..=stride).find(|gap| before(anchor) == before(anchor + gap)) {
                return Some((anchor, length));
            }
            (anchor, stride) = (anchor + stride, stride * 2);
        }
    }

    fn completes(&self, length: usize) -> bool {
        let pairs_up = self.takes.iter().rev().zip(&self.takes).all(|(a, b)| a + b == length);
        let mut losses = (0..self.wins.len()).filter(|&at| !self.wins[at] && !self.is_over(at));
        pairs_up
            && losses.all(|at| {
                self.below(at).all(|next| self.is_over(next))
                    || at.checked_sub(length).is_some_and(|next| !self.wins[next])
            })
    }
}
