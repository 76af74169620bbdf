//! Whole-number expressions and conditions, and their evaluation.

use num_integer::Integer;

/// An expression whose value is a number.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Expr {
    Number(i64),
    Var(Var),
    Neg(Box<Expr>),
    Abs(Box<Expr>),
    Binary(Op, Box<Expr>, Box<Expr>),
    Min(Vec<Expr>),
    Max(Vec<Expr>),
}

/// An expression whose value is true or false.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Cond {
    Constant(bool),
    Compare(Relation, Expr, Expr),
    Prime(Expr),
    Not(Box<Cond>),
    And(Box<Cond>, Box<Cond>),
    Or(Box<Cond>, Box<Cond>),
    /// Both hold or neither does.
    Same(Box<Cond>, Box<Cond>),
}

/// A name in an expression.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Var {
    /// `a`, `b` or `c`.
    Heap(usize),
    /// `x`: the heap that a move changes.
    This,
    /// `y`: the other of two heaps.
    Other,
    Sum,
    Product,
    /// The variable of a move's `for`.
    Counter,
    /// A capital letter.
    Unknown(char),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Op {
    Add,
    Sub,
    Mul,
    Div,
    Rem,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    Eq,
    Ne,
    Lt,
    Le,
    Gt,
    Ge,
}

/// What a division does with a remainder.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Rounding {
    #[default]
    Down,
    Up,
    /// A remainder makes the move illegal.
    Exact,
}

/// Why an expression has no value.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Undefined {
    Overflow,
    DivisionByZero,
    /// Arises only under [`Rounding::Exact`].
    Remainder,
}

/// The values of the names. The parser admits only names that the scope will hold.
#[derive(Clone, Copy, Debug, Default)]
pub struct Scope<'a, N = i64> {
    pub heaps: &'a [N],
    /// The index of `x` in `heaps`.
    pub this: usize,
    pub counter: N,
    pub unknowns: &'a [(char, N)],
    pub rounding: Rounding,
}

impl<N: Copy> Scope<'_, N> {
    pub fn unknown(&self, letter: char) -> N {
        let bound = self.unknowns.iter().find(|(name, _)| *name == letter);
        bound.expect("a game binds every unknown that it names").1
    }
}

impl Op {
    /// Applies the operator as Python does, but fails where 64 bits are too few.
    #[inline]
    pub fn apply(self, left: i64, right: i64, rounding: Rounding) -> Result<i64, Undefined> {
        match self {
            Op::Add => left.checked_add(right),
            Op::Sub => left.checked_sub(right),
            Op::Mul => left.checked_mul(right),
            Op::Div | Op::Rem if right == 0 => return Err(Undefined::DivisionByZero),
            Op::Div if right == -1 => left.checked_neg(),
            Op::Rem if right == -1 => Some(0),
            Op::Rem => Some(left.mod_floor(&right)),
            Op::Div => Some(match rounding {
                Rounding::Up => Integer::div_ceil(&left, &right),
                Rounding::Exact if left % right != 0 => return Err(Undefined::Remainder),
                Rounding::Down | Rounding::Exact => Integer::div_floor(&left, &right),
            }),
        }
        .ok_or(Undefined::Overflow)
    }
}

impl Relation {
    #[inline]
    pub fn holds(self, left: i64, right: i64) -> bool {
        match self {
            Relation::Eq => left == right,
            Relation::Ne => left != right,
            Relation::Lt => left < right,
            Relation::Le => left <= right,
            Relation::Gt => left > right,
            Relation::Ge => left >= right,
        }
    }
}

impl Expr {
    pub fn binary(op: Op, left: Expr, right: Expr) -> Expr {
        Expr::Binary(op, Box::new(left), Box::new(right))
    }

    /// Most operands are a number or `x`, and those are taken without a call.
    #[inline]
    pub fn eval(&self, scope: &Scope) -> Result<i64, Undefined> {
        match self {
            Expr::Number(number) => Ok(*number),
            Expr::Var(Var::This) => Ok(scope.heaps[scope.this]),
            _ => self.work_out(scope),
        }
    }

    fn work_out(&self, scope: &Scope) -> Result<i64, Undefined> {
        let fold = |op: Op, unit: i64| {
            let mut heaps = scope.heaps.iter();
            heaps.try_fold(unit, |total, &heap| op.apply(total, heap, Rounding::Down))
        };
        let best = |items: &[Expr], worst: i64, pick: fn(i64, i64) -> i64| {
            let mut items = items.iter();
            items.try_fold(worst, |best, item| Ok(pick(best, item.eval(scope)?)))
        };
        match self {
            Expr::Number(_) | Expr::Var(Var::This) => self.eval(scope),
            Expr::Var(Var::Heap(index)) => Ok(scope.heaps[*index]),
            Expr::Var(Var::Other) => Ok(scope.heaps[1 - scope.this]),
            Expr::Var(Var::Sum) => fold(Op::Add, 0),
            Expr::Var(Var::Product) => fold(Op::Mul, 1),
            Expr::Var(Var::Counter) => Ok(scope.counter),
            Expr::Var(Var::Unknown(letter)) => Ok(scope.unknown(*letter)),
            Expr::Neg(inner) => inner.eval(scope)?.checked_neg().ok_or(Undefined::Overflow),
            Expr::Abs(inner) => inner.eval(scope)?.checked_abs().ok_or(Undefined::Overflow),
            Expr::Binary(op, left, right) => {
                op.apply(left.eval(scope)?, right.eval(scope)?, scope.rounding)
            }
            Expr::Min(items) => best(items, i64::MAX, i64::min),
            Expr::Max(items) => best(items, i64::MIN, i64::max),
        }
    }

    /// The number, if the expression is nothing else.
    pub fn as_number(&self) -> Option<i64> {
        match self {
            Expr::Number(number) => Some(*number),
            _ => None,
        }
    }

    /// The dividend and the divisor, if the expression is a division.
    pub fn as_division(&self) -> Option<(&Expr, &Expr)> {
        match self {
            Expr::Binary(Op::Div, dividend, divisor) => Some((dividend, divisor)),
            _ => None,
        }
    }

    /// The operator and the number, if the expression is that applied to the heap being set.
    pub fn as_change(&self, heap: usize) -> Option<(Op, i64)> {
        match self {
            Expr::Binary(op, left, right) if left.is_heap(heap) => Some((*op, right.as_number()?)),
            Expr::Binary(op @ (Op::Add | Op::Mul), left, right) if right.is_heap(heap) => {
                Some((*op, left.as_number()?))
            }
            _ => None,
        }
    }

    /// Whether the expression is just the heap that a move is setting, as `x` or by its letter.
    pub fn is_heap(&self, heap: usize) -> bool {
        [Var::This, Var::Heap(heap)].map(Expr::Var).contains(self)
    }

    /// A copy in which each part that `with` has a substitute for is replaced.
    pub fn replace(&self, with: &impl Fn(&Expr) -> Option<Expr>) -> Expr {
        let all = |items: &[Expr]| items.iter().map(|item| item.replace(with)).collect();
        with(self).unwrap_or_else(|| match self {
            Expr::Number(_) | Expr::Var(_) => self.clone(),
            Expr::Neg(inner) => Expr::Neg(inner.replace(with).into()),
            Expr::Abs(inner) => Expr::Abs(inner.replace(with).into()),
            Expr::Binary(op, left, right) => {
                Expr::binary(*op, left.replace(with), right.replace(with))
            }
            Expr::Min(items) => Expr::Min(all(items)),
            Expr::Max(items) => Expr::Max(all(items)),
        })
    }

    /// This expression and all that it is made of, outermost first.
    pub fn parts(&self) -> Vec<&Expr> {
        let inner: Vec<&Expr> = match self {
            Expr::Number(_) | Expr::Var(_) => Vec::new(),
            Expr::Neg(inner) | Expr::Abs(inner) => inner.parts(),
            Expr::Binary(_, left, right) => [left.parts(), right.parts()].concat(),
            Expr::Min(items) | Expr::Max(items) => items.iter().flat_map(Expr::parts).collect(),
        };
        [vec![self], inner].concat()
    }
}

impl Cond {
    /// Evaluates from the left and stops early, so `x != 0 and 6/x == 2` is safe.
    pub fn holds(&self, scope: &Scope) -> Result<bool, Undefined> {
        Ok(match self {
            Cond::Constant(value) => *value,
            Cond::Compare(relation, left, right) => {
                relation.holds(left.eval(scope)?, right.eval(scope)?)
            }
            Cond::Prime(inner) => is_prime(inner.eval(scope)?),
            Cond::Not(inner) => !inner.holds(scope)?,
            Cond::And(left, right) => left.holds(scope)? && right.holds(scope)?,
            Cond::Or(left, right) => left.holds(scope)? || right.holds(scope)?,
            Cond::Same(left, right) => left.holds(scope)? == right.holds(scope)?,
        })
    }

    /// See [`Expr::replace`].
    pub fn replace(&self, with: &impl Fn(&Expr) -> Option<Expr>) -> Cond {
        let boxed = |cond: &Cond| Box::new(cond.replace(with));
        match self {
            Cond::Constant(_) => self.clone(),
            Cond::Compare(relation, left, right) => {
                Cond::Compare(*relation, left.replace(with), right.replace(with))
            }
            Cond::Prime(inner) => Cond::Prime(inner.replace(with)),
            Cond::Not(inner) => Cond::Not(boxed(inner)),
            Cond::And(left, right) => Cond::And(boxed(left), boxed(right)),
            Cond::Or(left, right) => Cond::Or(boxed(left), boxed(right)),
            Cond::Same(left, right) => Cond::Same(boxed(left), boxed(right)),
        }
    }

    /// Every number-valued expression inside the condition.
    pub fn parts(&self) -> Vec<&Expr> {
        match self {
            Cond::Constant(_) => Vec::new(),
            Cond::Compare(_, left, right) => [left.parts(), right.parts()].concat(),
            Cond::Prime(inner) => inner.parts(),
            Cond::Not(inner) => inner.parts(),
            Cond::And(left, right) | Cond::Or(left, right) | Cond::Same(left, right) => {
                [left.parts(), right.parts()].concat()
            }
        }
    }
}

pub fn is_prime(number: i64) -> bool {
    u64::try_from(number).is_ok_and(primal_check::miller_rabin)
}

/// The capital letters among `parts`, with repeats.
pub fn unknowns_in<'a>(parts: impl IntoIterator<Item = &'a Expr>) -> impl Iterator<Item = char> {
    parts.into_iter().filter_map(|part| match part {
        Expr::Var(Var::Unknown(letter)) => Some(*letter),
        _ => None,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn division_and_remainder_follow_python() {
        let down = |op: Op, left, right| op.apply(left, right, Rounding::Down);
        assert_eq!(down(Op::Div, -7, 2), Ok(-4));
        assert_eq!(down(Op::Rem, -7, 2), Ok(1));
        assert_eq!(down(Op::Rem, 7, -2), Ok(-1));
        assert_eq!(Op::Div.apply(-7, 2, Rounding::Up), Ok(-3));
    }

    #[test]
    fn arithmetic_never_wraps() {
        let down = |op: Op, left, right| op.apply(left, right, Rounding::Down);
        assert_eq!(down(Op::Add, i64::MAX, 1), Err(Undefined::Overflow));
        assert_eq!(down(Op::Div, i64::MIN, -1), Err(Undefined::Overflow));
        assert_eq!(down(Op::Rem, i64::MIN, -1), Ok(0));
        assert_eq!(down(Op::Rem, 1, 0), Err(Undefined::DivisionByZero));
    }

    #[test]
    fn primality_holds_at_the_edges() {
        let primes: Vec<i64> = (-3..20).filter(|&n| is_prime(n)).collect();
        assert_eq!(primes, [2, 3, 5, 7, 11, 13, 17, 19]);
        assert!(is_prime(i64::MAX - 24));
        assert!(!is_prime(i64::MAX));
        assert!(!is_prime(3_215_031_751));
    }
}
