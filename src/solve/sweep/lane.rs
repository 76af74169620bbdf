//! Expressions and conditions, evaluated for a stretch of neighbouring positions at once.
//!
//! Most values rise evenly along a row, and most conditions hold on one run of it. Those cost the
//! same for a thousand positions as for one. The rest are worked out position by position.

use std::cell::Cell;
use std::ops::Range;

use crate::game::{Cond, Expr, Op, Relation, Rounding, Var, is_prime};

/// The cost of one operation on one position, in units of the sweep's work.
const OPERATION_COST: usize = 2;
/// The same for a test of primality.
const PRIME_COST: usize = 50;

/// A number for each position of a stretch.
#[derive(Clone, Debug)]
pub enum Lane {
    /// No value within the stretch overflows.
    Line {
        first: i64,
        step: i64,
    },
    Each(Vec<i64>),
}

/// Some of the positions of a stretch.
#[derive(Clone, Debug)]
pub enum Mask {
    Run(Range<usize>),
    /// Never a single run, and so never empty.
    Each(Vec<bool>),
}

/// The values of the names along a stretch, which is never empty.
#[derive(Clone, Copy)]
pub struct Stretch<'a> {
    pub length: usize,
    pub heaps: &'a [Lane],
    pub counter: i64,
    pub parameter: i64,
    /// Adds up the cost of what is worked out position by position.
    pub work: &'a Cell<usize>,
}

impl From<i64> for Lane {
    fn from(number: i64) -> Lane {
        Lane::Line { first: number, step: 0 }
    }
}

impl Lane {
    #[inline]
    pub fn at(&self, index: usize) -> i64 {
        match self {
            Lane::Line { first, step } => first.wrapping_add(step.wrapping_mul(index as i64)),
            Lane::Each(values) => values[index],
        }
    }

    /// The value, if it is plainly the same for every position.
    pub fn constant(&self) -> Option<i64> {
        match *self {
            Lane::Line { first, step: 0 } => Some(first),
            _ => None,
        }
    }
}

impl Mask {
    pub const NONE: Mask = Mask::Run(0..0);

    #[inline]
    pub fn has(&self, index: usize) -> bool {
        match self {
            Mask::Run(run) => run.contains(&index),
            Mask::Each(flags) => flags[index],
        }
    }

    pub fn is_empty(&self) -> bool {
        matches!(self, Mask::Run(run) if run.is_empty())
    }

    /// The index after the last of these positions, or a later one.
    pub fn end(&self) -> usize {
        match self {
            Mask::Run(run) => run.end,
            Mask::Each(flags) => flags.len(),
        }
    }

    /// Visits the slot of each of these positions, with its index.
    #[inline]
    pub fn visit<T>(&self, slots: &mut [T], mut visit: impl FnMut(usize, &mut T)) {
        match self {
            Mask::Run(run) => {
                run.clone().zip(&mut slots[run.clone()]).for_each(|(at, slot)| visit(at, slot))
            }
            Mask::Each(flags) => {
                let chosen = slots.iter_mut().enumerate().zip(flags).filter(|(_, flag)| **flag);
                chosen.for_each(|((at, slot), _)| visit(at, slot));
            }
        }
    }
}

impl Stretch<'_> {
    /// The values of an expression in the form of a [`crate::game::Play`]. `None` if it overflows or
    /// divides by zero at a position of `among`; at other positions its value means nothing.
    pub fn values(&self, expr: &Expr, among: &Mask) -> Option<Lane> {
        let values = |expr: &Expr| self.values(expr, among);
        let fold = |items: &[Expr], pick: fn(i64, i64) -> i64| {
            items
                .iter()
                .map(values)
                .reduce(|one, other| Some(self.extreme(one?, other?, pick, among)))?
        };
        match expr {
            Expr::Number(number) => Some(Lane::from(*number)),
            Expr::Var(Var::Heap(heap)) => Some(self.heaps[*heap].clone()),
            Expr::Var(Var::Counter) => Some(self.counter.into()),
            Expr::Var(Var::Unknown(_)) => Some(self.parameter.into()),
            Expr::Var(Var::This | Var::Other | Var::Sum | Var::Product) => {
                unreachable!("a play names each heap by its letter")
            }
            Expr::Neg(inner) => self.apply(Op::Sub, &0.into(), &values(inner)?, among),
            Expr::Abs(inner) => {
                let inner = values(inner)?;
                let negated = self.apply(Op::Sub, &0.into(), &inner, among)?;
                Some(self.extreme(inner, negated, i64::max, among))
            }
            Expr::Binary(op, left, right) => {
                self.apply(*op, &values(left)?, &values(right)?, among)
            }
            Expr::Min(items) => fold(items, i64::min),
            Expr::Max(items) => fold(items, i64::max),
        }
    }

    /// See [`Stretch::values`].
    pub fn apply(&self, op: Op, left: &Lane, right: &Lane, among: &Mask) -> Option<Lane> {
        let at = |index: usize| op.apply(left.at(index), right.at(index), Rounding::Down).ok();
        let constants = [left, right].into_iter().filter_map(Lane::constant).count();
        let are_lines = matches!((left, right), (Lane::Line { .. }, Lane::Line { .. }));
        let is_line = match op {
            Op::Add | Op::Sub => are_lines,
            Op::Mul => are_lines && constants > 0,
            Op::Div | Op::Rem => constants == 2,
        };
        let last = self.length - 1;
        if is_line
            && let (Some(first), Some(second), Some(_)) = (at(0), at(last.min(1)), at(last))
            && let Some(step) = second.checked_sub(first)
        {
            return Some(Lane::Line { first, step });
        }
        let mut is_defined = true;
        let values = self.each(among, |index| {
            let value = at(index);
            is_defined &= value.is_some();
            value.unwrap_or(0)
        });
        is_defined.then_some(Lane::Each(values))
    }

    /// The least or the greatest of two lanes. Of two lines that do not cross, it is one of them.
    fn extreme(&self, one: Lane, other: Lane, pick: fn(i64, i64) -> i64, among: &Mask) -> Lane {
        let at = |index: usize| pick(one.at(index), other.at(index));
        let are_lines = matches!((&one, &other), (Lane::Line { .. }, Lane::Line { .. }));
        let leads = |line: &&Lane| [0, self.length - 1].iter().all(|&end| line.at(end) == at(end));
        match [&one, &other].into_iter().find(leads) {
            Some(line) if are_lines => line.clone(),
            _ => Lane::Each(self.each(among, at)),
        }
    }

    /// The positions of `among` at which a condition holds. `None` if it is undefined at one.
    /// Like [`Cond::holds`], it looks at the right of `and` and `or` only where that matters.
    pub fn holds(&self, cond: &Cond, among: &Mask) -> Option<Mask> {
        if among.is_empty() {
            return Some(Mask::NONE);
        }
        Some(match cond {
            Cond::Constant(true) => among.clone(),
            Cond::Constant(false) => Mask::NONE,
            Cond::Compare(relation, left, right) => {
                let (left, right) = (self.values(left, among)?, self.values(right, among)?);
                self.compare(&left, *relation, &right, among)
            }
            Cond::Prime(inner) => {
                let numbers = self.values(inner, among)?;
                self.work.update(|work| work + self.length * PRIME_COST);
                self.filter(among, |index| is_prime(numbers.at(index)))
            }
            Cond::Not(inner) => self.fails(inner, among)?,
            Cond::And(left, right) => self.holds(right, &self.holds(left, among)?)?,
            Cond::Or(left, right) => {
                self.without(among, &self.fails(right, &self.fails(left, among)?)?)
            }
            Cond::Same(left, right) => {
                let (left, right) = (self.holds(left, among)?, self.holds(right, among)?);
                self.filter(among, |index| left.has(index) == right.has(index))
            }
        })
    }

    /// The positions of `among` at which a condition does not hold.
    pub fn fails(&self, cond: &Cond, among: &Mask) -> Option<Mask> {
        Some(self.without(among, &self.holds(cond, among)?))
    }

    /// The positions of `among` at which two lanes stand in this relation.
    pub fn compare(&self, left: &Lane, relation: Relation, right: &Lane, among: &Mask) -> Mask {
        let holds = |index: usize| relation.holds(left.at(index), right.at(index));
        let (Lane::Line { .. }, Lane::Line { .. }, Mask::Run(run)) = (left, right, among) else {
            return self.filter(among, holds);
        };
        let compare = |relation: Relation, among: &Mask| self.compare(left, relation, right, among);
        match relation {
            _ if run.is_empty() => Mask::NONE,
            Relation::Eq => compare(Relation::Ge, &compare(Relation::Le, among)),
            Relation::Ne => self.without(among, &compare(Relation::Eq, among)),
            // Two lines cross once at most.
            _ => Mask::Run(match (holds(run.start), holds(run.end - 1)) {
                (true, true) => run.clone(),
                (false, false) => 0..0,
                (true, false) => run.start..first_where(run.clone(), |index| !holds(index)),
                (false, true) => first_where(run.clone(), holds)..run.end,
            }),
        }
    }

    /// The positions of `all` that are not in `part`, which lies within it.
    pub fn without(&self, all: &Mask, part: &Mask) -> Mask {
        match (all, part) {
            _ if part.is_empty() => all.clone(),
            (Mask::Run(all), Mask::Run(part)) if part.start == all.start => {
                Mask::Run(part.end..all.end)
            }
            (Mask::Run(all), Mask::Run(part)) if part.end == all.end => {
                Mask::Run(all.start..part.start)
            }
            _ => self.filter(all, |index| !part.has(index)),
        }
    }

    fn filter(&self, among: &Mask, holds: impl Fn(usize) -> bool) -> Mask {
        if among.is_empty() {
            return Mask::NONE;
        }
        let flags = self.each(among, holds);
        // If they turn out to be one run, all that follows is cheap again.
        let start = flags.iter().position(|&flag| flag).unwrap_or(0);
        let end = flags.iter().rposition(|&flag| flag).map_or(0, |last| last + 1);
        if flags[start..end].contains(&false) { Mask::Each(flags) } else { Mask::Run(start..end) }
    }

    /// Works something out for each position of `among`. The others get the default.
    pub fn each<T: Clone + Default>(&self, among: &Mask, mut at: impl FnMut(usize) -> T) -> Vec<T> {
        self.work.update(|work| work + self.length * OPERATION_COST);
        let mut values = vec![T::default(); self.length];
        among.visit(&mut values, |index, value| *value = at(index));
        values
    }
}

/// The first number for which `holds`, which goes on holding; the range's end if there is none.
pub fn first_where(mut range: Range<usize>, holds: impl Fn(usize) -> bool) -> usize {
    while !range.is_empty() {
        let middle = range.start.midpoint(range.end);
        range = if holds(middle) { range.start..middle } else { middle + 1..range.end };
    }
    range.start
}
