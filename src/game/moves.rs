//! One entry of `moves`.

use super::expr::{Cond, Expr, Op, Rounding, Var};

/// `BODY [up|exact] [for k in LO..HI] [if CONDITION] [once]`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Move {
    pub body: Body,
    /// Applies to every division in the body, and nowhere else.
    pub rounding: Rounding,
    /// The first and last value of [`Var::Counter`].
    pub counter: Option<(Expr, Expr)>,
    pub guard: Option<Cond>,
    pub once: bool,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Body {
    /// The new value of any one heap.
    OneHeap(Expr),
    /// The new value of every heap.
    Whole(Vec<Expr>),
}

impl Body {
    pub fn divides(&self) -> bool {
        self.values().iter().flat_map(Expr::parts).any(|part| part.as_division().is_some())
    }

    pub fn values(&self) -> &[Expr] {
        match self {
            Body::OneHeap(value) => std::slice::from_ref(value),
            Body::Whole(values) => values,
        }
    }
}

impl Move {
    /// The operator and operand of a body such as `+1`.
    pub fn short(&self) -> Option<(Op, &Expr)> {
        match &self.body {
            Body::OneHeap(Expr::Binary(op, left, right))
                if **left == Expr::Var(Var::This) && *op != Op::Rem =>
            {
                Some((*op, right))
            }
            _ => None,
        }
    }

    /// The move as a few moves without a counter: `+1..3` as `+1`, `+2` and `+3`.
    /// `None` if the counter's range is long or depends on the position.
    pub fn unrolled(&self) -> Option<Vec<Move>> {
        const FEW: i64 = 100;
        let Some((first, last)) = &self.counter else {
            return Some(vec![self.clone()]);
        };
        let (first, last) = (first.as_number()?, last.as_number()?);
        let with = |value: i64| {
            let fill =
                |expr: &Expr| (*expr == Expr::Var(Var::Counter)).then_some(Expr::Number(value));
            let body = match &self.body {
                Body::OneHeap(value) => Body::OneHeap(value.replace(&fill)),
                Body::Whole(values) => {
                    Body::Whole(values.iter().map(|v| v.replace(&fill)).collect())
                }
            };
            let guard = self.guard.as_ref().map(|guard| guard.replace(&fill));
            Move { body, guard, counter: None, ..*self }
        };
        (last.saturating_sub(first) < FEW).then(|| (first..=last).map(with).collect())
    }

    /// How many heaps `x` can stand for.
    pub fn choices(&self, heaps: usize) -> usize {
        match self.body {
            Body::OneHeap(_) => heaps,
            Body::Whole(_) => 1,
        }
    }

    /// The heaps that the move sets when `x` is heap `this`, each with its new value.
    pub fn assignments(&self, this: usize) -> impl Iterator<Item = (usize, &Expr)> {
        (this..).zip(self.body.values())
    }
}
