//! Arithmetic on whole ranges of numbers at once.
//!
//! Every result covers all the values that the operation can give, and perhaps more. So a
//! `Yes` or a `No` about a span is a proof about each of its members, however many they are.

use num_integer::Integer;

use super::truth::Truth;
use crate::game::{Cond, Expr, Op, Range, Relation, Rounding, Scope, Var, is_prime};

/// A bound past 64 bits is no bound.
const LARGEST: i128 = i64::MAX as i128;
const INFINITY: i128 = 1 << 100;

/// The numbers from `lo` to `hi` that leave `rest` when divided by `step`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Span {
    lo: i128,
    hi: i128,
    /// 0 in a span of one number, which is then `rest`.
    step: i128,
    rest: i128,
}

impl From<i64> for Span {
    fn from(number: i64) -> Span {
        Span::between(number, number)
    }
}

impl From<Range> for Span {
    fn from(range: Range) -> Span {
        Span::plain(range.first.into(), range.last.map_or(INFINITY, i128::from))
    }
}

impl Span {
    pub const NEGATIVE: Span = Span { lo: -INFINITY, hi: -1, step: 1, rest: 0 };

    pub fn between(first: i64, last: i64) -> Span {
        Span::plain(first.into(), last.into())
    }

    pub fn upward(first: i64) -> Span {
        Range { first, last: None }.into()
    }

    fn plain(lo: i128, hi: i128) -> Span {
        Span::new(lo, hi, 1, 0)
    }

    fn new(lo: i128, hi: i128, step: i128, rest: i128) -> Span {
        let lo = if lo < -LARGEST { -INFINITY } else { lo.min(LARGEST) };
        let hi = if hi > LARGEST { INFINITY } else { hi.max(-LARGEST) };
        let (step, rest) = match step {
            _ if lo == hi => (0, lo),
            2..=0xFFFF_FFFF => (step, rest.mod_floor(&step)),
            _ => (1, 0),
        };
        Span { lo, hi, step, rest }
    }

    /// The least member, or a lower bound for it; `None` if there is no bound.
    pub fn first(self) -> Option<i64> {
        self.lo.try_into().ok()
    }

    /// The greatest member, or an upper bound for it; `None` if there is no bound.
    pub fn last(self) -> Option<i64> {
        self.hi.try_into().ok()
    }

    pub fn only(self) -> Option<i64> {
        if self.lo == self.hi { self.first() } else { None }
    }

    pub fn step(self) -> i128 {
        self.step.max(1)
    }

    /// How many members a span has whose bounds are members.
    pub fn count(self) -> i128 {
        (self.hi - self.lo) / self.step() + 1
    }

    /// The members of a span whose bounds are members.
    pub fn members(self) -> impl Iterator<Item = i64> + Clone {
        (0..self.count()).map(move |index| (self.lo + index * self.step()) as i64)
    }

    /// The lower and the upper half of a span of at least two members.
    pub fn halves(self) -> [Span; 2] {
        self.cut(self.count() / 2)
    }

    /// The first so many members, and the rest. Neither may be empty.
    pub fn cut(self, count: i128) -> [Span; 2] {
        let middle = self.lo + count * self.step;
        let part = |lo: i128, hi: i128| Span::new(lo, hi, self.step, self.rest);
        [part(self.lo, middle - self.step), part(middle, self.hi)]
    }

    /// The span split by remainder, as far as it is not split already.
    pub fn classes(self, modulus: i64) -> Vec<Span> {
        if self.step == 0 {
            return vec![self];
        }
        let step = self.step.lcm(&modulus.into());
        let class = |rest: i128| {
            let lo = self.lo + (rest - self.lo).mod_floor(&step);
            let hi = self.hi - (self.hi - rest).mod_floor(&step);
            (lo <= hi).then(|| Span::new(lo, hi, step, rest))
        };
        (0..step / self.step).filter_map(|index| class(self.rest + index * self.step)).collect()
    }

    /// All the numbers from the start of this span to the end of `last`.
    pub fn through(self, last: Span) -> Span {
        Span::plain(self.lo, last.hi.max(self.lo))
    }

    /// `None` where the divisor may be 0.
    pub fn apply(self, op: Op, other: Span, rounding: Rounding) -> Option<Span> {
        match op {
            Op::Add => Some(self.plus(other)),
            Op::Sub => Some(self.plus(other.negated())),
            Op::Mul => Some(self.times(other)),
            Op::Div | Op::Rem if other.lo <= 0 && other.hi >= 0 => None,
            Op::Div if rounding == Rounding::Up => Some(self.negated().over(other).negated()),
            Op::Div => Some(self.over(other)),
            Op::Rem if other.hi < 0 => Some(self.negated().modulo(other.negated()).negated()),
            Op::Rem => Some(self.modulo(other)),
        }
    }

    pub fn plus(self, other: Span) -> Span {
        let step = self.step.gcd(&other.step);
        Span::new(self.lo + other.lo, self.hi + other.hi, step, self.rest + other.rest)
    }

    pub fn negated(self) -> Span {
        Span::new(-self.hi, -self.lo, self.step, -self.rest)
    }

    pub fn times(self, other: Span) -> Span {
        let (lo, hi) = self.extremes(other, i128::saturating_mul);
        let steps = [self.step * other.step, self.step * other.rest, self.rest * other.step];
        let step = steps.iter().fold(0, |common, step| step.gcd(&common));
        Span::new(lo, hi, step, self.rest * other.rest)
    }

    /// Rounds down. The divisor has one sign throughout.
    fn over(self, divisor: Span) -> Span {
        let (lo, hi) = self.extremes(divisor, |dividend, divisor| match dividend.abs() {
            INFINITY => dividend * divisor.signum(),
            _ => Integer::div_floor(&dividend, &divisor),
        });
        match divisor.only().map(i128::from) {
            Some(by) if by > 0 && self.step % by == 0 => {
                Span::new(lo, hi, self.step / by, Integer::div_floor(&self.rest, &by))
            }
            _ => Span::plain(lo, hi),
        }
    }

    /// The modulus is positive throughout.
    fn modulo(self, modulus: Span) -> Span {
        match (modulus.only().map(i128::from), self.over(modulus).only()) {
            (Some(by), _) if self.step % by == 0 => {
                Span::plain(self.rest.mod_floor(&by), self.rest.mod_floor(&by))
            }
            (Some(by), Some(_)) => Span::plain(self.lo.mod_floor(&by), self.hi.mod_floor(&by)),
            _ => Span::plain(0, modulus.hi - 1),
        }
    }

    /// The least and greatest result of an operation that is monotonic in each operand.
    fn extremes(self, other: Span, op: impl Fn(i128, i128) -> i128) -> (i128, i128) {
        let corners = [self.lo, self.hi].map(|own| (op(own, other.lo), op(own, other.hi)));
        let [(a, b), (c, d)] = corners;
        (a.min(b).min(c).min(d), a.max(b).max(c).max(d))
    }

    pub fn compare(self, relation: Relation, other: Span) -> Truth {
        match relation {
            Relation::Lt => Truth::proved(self.hi < other.lo, self.lo >= other.hi),
            Relation::Gt => other.compare(Relation::Lt, self),
            Relation::Le => !self.compare(Relation::Gt, other),
            Relation::Ge => !self.compare(Relation::Lt, other),
            Relation::Ne => !self.compare(Relation::Eq, other),
            Relation::Eq => {
                let gap = self.plus(other.negated());
                Truth::proved(gap.only() == Some(0), gap.lo > 0 || gap.hi < 0 || gap.rest != 0)
            }
        }
    }
}

/// The values that an expression can take; `None` if it may divide by 0.
pub fn estimate(expr: &Expr, scope: &Scope<Span>) -> Option<Span> {
    let bound = |items: &[Expr], pick: fn(i128, i128) -> i128| {
        let spans = items.iter().map(|item| estimate(item, scope));
        spans.reduce(|a, b| Some(Span::plain(pick(a?.lo, b?.lo), pick(a?.hi, b?.hi))))?
    };
    Some(match expr {
        Expr::Number(number) => Span::from(*number),
        Expr::Var(Var::Heap(index)) => scope.heaps[*index],
        Expr::Var(Var::This) => scope.heaps[scope.this],
        Expr::Var(Var::Other) => scope.heaps[1 - scope.this],
        Expr::Var(Var::Sum) => scope.heaps.iter().copied().reduce(Span::plus)?,
        Expr::Var(Var::Product) => scope.heaps.iter().copied().reduce(Span::times)?,
        Expr::Var(Var::Counter) => scope.counter,
        Expr::Var(Var::Unknown(letter)) => scope.unknown(*letter),
        Expr::Neg(inner) => estimate(inner, scope)?.negated(),
        Expr::Abs(inner) => {
            let Span { lo, hi, .. } = estimate(inner, scope)?;
            Span::plain(lo.max(-hi).max(0), hi.max(-lo))
        }
        Expr::Binary(op, left, right) => {
            estimate(left, scope)?.apply(*op, estimate(right, scope)?, scope.rounding)?
        }
        Expr::Min(items) => bound(items, i128::min)?,
        Expr::Max(items) => bound(items, i128::max)?,
    })
}

/// Whether a condition holds throughout a scope, or nowhere in it.
pub fn judge(cond: &Cond, scope: &Scope<Span>) -> Truth {
    match cond {
        Cond::Constant(value) => Truth::from(*value),
        Cond::Compare(relation, left, right) => {
            let sides = estimate(left, scope).zip(estimate(right, scope));
            sides.map_or(Truth::Maybe, |(left, right)| left.compare(*relation, right))
        }
        Cond::Prime(inner) => {
            let number = estimate(inner, scope).and_then(Span::only);
            number.map_or(Truth::Maybe, |number| is_prime(number).into())
        }
        Cond::Not(inner) => !judge(inner, scope),
        Cond::And(left, right) => judge(left, scope).and(|| judge(right, scope)),
        Cond::Or(left, right) => judge(left, scope).or(|| judge(right, scope)),
        Cond::Same(left, right) => {
            let right = judge(right, scope);
            judge(left, scope).choose(|| right, || !right)
        }
    }
}

#[cfg(test)]
mod tests {
    use itertools::iproduct;

    use super::*;

    fn samples() -> Vec<Span> {
        let ends = [-7, -2, 0, 1, 3, 4, 12];
        let plain = iproduct!(ends, ends).filter(|(lo, hi)| lo <= hi);
        let plain = plain.map(|(lo, hi)| Span::between(lo, hi));
        plain.flat_map(|span| [vec![span], span.classes(2), span.classes(6)].concat()).collect()
    }

    fn covers(span: Span, value: i64) -> bool {
        let value = i128::from(value);
        (span.lo..=span.hi).contains(&value) && (value - span.rest) % span.step() == 0
    }

    #[test]
    fn every_operation_covers_all_its_results() {
        let ops = [Op::Add, Op::Sub, Op::Mul, Op::Div, Op::Rem];
        let roundings = [Rounding::Down, Rounding::Up];
        for (left, right, op, rounding) in iproduct!(samples(), samples(), ops, roundings) {
            let Some(span) = left.apply(op, right, rounding) else { continue };
            for (a, b) in iproduct!(left.members(), right.members()) {
                let value = op.apply(a, b, rounding).unwrap();
                assert!(covers(span, value), "{a} {op:?} {b} is not in {span:?}");
            }
        }
    }

    #[test]
    fn a_sure_comparison_holds_for_every_pair() {
        let relations = [Relation::Eq, Relation::Lt, Relation::Le];
        for (left, right, relation) in iproduct!(samples(), samples(), relations) {
            for (a, b) in iproduct!(left.members(), right.members()) {
                assert_ne!(left.compare(relation, right), (!relation.holds(a, b)).into());
            }
        }
    }

    #[test]
    fn an_open_span_stays_open() {
        let quotient = Span::upward(100).apply(Op::Div, i64::MAX.into(), Rounding::Down).unwrap();
        assert_eq!((quotient.first(), quotient.last()), (Some(0), None));
        let square = Span::from(i64::MAX).times(i64::MAX.into());
        assert_eq!((square.first(), square.last(), square.only()), (Some(i64::MAX), None, None));
    }
}
