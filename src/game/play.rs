//! The rules as plain algebra on the heaps, for the sweep and for spreadsheet formulas.

use itertools::Itertools;

use super::expr::{Cond, Expr, Op, Relation, Rounding, Scope, Var};
use super::moves::Move;
use super::position::Position;
use super::rules::Rules;

/// One move on one choice of heap. Its expressions name heaps only as [`Var::Heap`],
/// and all their divisions round down.
#[derive(Clone, Debug)]
pub struct Play {
    /// The index in [`Rules::moves`].
    pub entry: usize,
    pub once: bool,
    /// The first and last value of the counter, if the play has one.
    pub counter: Option<(Expr, Expr)>,
    /// Every heap after the move.
    pub heaps: Vec<Expr>,
    /// The heaps that it changes, as written, and how their divisions round.
    pub changes: (Vec<Expr>, Rounding),
    /// The move's own conditions.
    pub guards: Vec<Cond>,
    /// That no heap goes negative and that some heap changes.
    limits: Vec<Cond>,
}

/// An end of the form "some total reaches a number".
#[derive(Clone, Debug)]
pub struct Goal {
    pub total: Expr,
    pub relation: Relation,
    pub threshold: i64,
}

impl Rules {
    /// Every play, in the order of the moves; `None` if a move's counter cannot be unrolled.
    pub fn plays(&self) -> Option<Vec<Play>> {
        let mut plays = Vec::new();
        for (entry, rule) in self.moves.iter().enumerate() {
            plays.extend(rule.unrolled()?.iter().flat_map(|rule| self.plays_of(entry, rule)));
        }
        Some(plays)
    }

    /// Every play, in the order of the moves, each with its counter as it is written.
    pub fn plays_with_counters(&self) -> Vec<Play> {
        self.moves.iter().enumerate().flat_map(|(entry, rule)| self.plays_of(entry, rule)).collect()
    }

    fn plays_of(&self, entry: usize, rule: &Move) -> impl Iterator<Item = Play> {
        (0..rule.choices(self.heaps)).map(move |this| Play::new(self, entry, rule, this))
    }

    pub fn goal(&self) -> Option<Goal> {
        match self.end.as_ref()? {
            Cond::Compare(Relation::Eq | Relation::Ne, ..) => None,
            Cond::Compare(relation, total, Expr::Number(threshold)) if self.parameter.is_none() => {
                let total = total.replace(&in_terms_of(&self.plain_heaps(), 0));
                Some(Goal { total, relation: *relation, threshold: *threshold })
            }
            _ => None,
        }
    }

    /// Whether every line of play plainly ends: all moves take stones away, or all add them
    /// on the way to a threshold for the sum.
    pub fn is_plainly_finite(&self) -> bool {
        let grows = |(heap, value): (usize, &Expr)| match value.as_change(heap)? {
            (Op::Add, 1..) | (Op::Mul, 2..) => Some(true),
            (Op::Sub, 1..) | (Op::Div, 2..) => Some(false),
            _ => None,
        };
        let moves = self
            .moves
            .iter()
            .map(Move::unrolled)
            .collect::<Option<Vec<_>>>()
            .unwrap_or_default()
            .concat();
        let changes = moves
            .iter()
            .flat_map(|rule| rule.assignments(0))
            .filter(|(heap, value)| !value.is_heap(*heap));
        let is_capped = matches!(
            self.end,
            Some(Cond::Compare(Relation::Ge | Relation::Gt, Expr::Var(Var::Sum), _))
        );
        let direction = changes.map(grows).all_equal_value().ok().flatten();
        !self.allow_idle
            && !self.allow_negative
            && direction.is_some_and(|grows| !grows || is_capped)
    }

    /// `a`, `b`, `c`, as many as there are.
    pub fn plain_heaps(&self) -> Vec<Expr> {
        (0..self.heaps).map(|heap| Expr::Var(Var::Heap(heap))).collect()
    }
}

impl Play {
    fn new(rules: &Rules, entry: usize, rule: &Move, this: usize) -> Play {
        let before = rules.plain_heaps();
        let plain = in_terms_of(&before, this);
        let counter = rule
            .counter
            .as_ref()
            .map(|(first, last)| (first.replace(&plain), last.replace(&plain)));
        let guards = rule.guard.iter().map(|guard| guard.replace(&plain)).collect();
        let mut play = Play {
            entry,
            once: rule.once,
            counter,
            heaps: before.clone(),
            changes: (Vec::new(), rule.rounding),
            guards,
            limits: Vec::new(),
        };
        let mut differences = Vec::new();
        for (heap, value) in rule.assignments(this).filter(|(heap, value)| !value.is_heap(*heap)) {
            let value = value.replace(&plain);
            if rule.rounding == Rounding::Exact {
                let divisions = value.parts().into_iter().filter_map(Expr::as_division);
                let rests = divisions
                    .map(|(left, right)| Expr::binary(Op::Rem, left.clone(), right.clone()));
                play.guards
                    .extend(rests.map(|rest| Cond::Compare(Relation::Eq, rest, Expr::Number(0))));
            }
            let new =
                if rule.rounding == Rounding::Up { rounded_up(&value) } else { value.clone() };
            play.limits.extend(
                (!rules.allow_negative)
                    .then(|| Cond::Compare(Relation::Ge, new.clone(), Expr::Number(0))),
            );
            differences.push(Cond::Compare(Relation::Ne, new.clone(), before[heap].clone()));
            play.heaps[heap] = new;
            play.changes.0.push(value);
        }
        let changes =
            differences.into_iter().reduce(|left, right| Cond::Or(left.into(), right.into()));
        play.limits.extend(
            (!rules.allow_idle && !rule.once).then(|| changes.unwrap_or(Cond::Constant(false))),
        );
        play
    }

    /// The heaps that it may change.
    pub fn changed(&self) -> impl Iterator<Item = usize> {
        (0..self.heaps.len())
            .filter(|&heap| !matches!(self.heaps[heap], Expr::Var(Var::Heap(own)) if own == heap))
    }

    /// Drops each limit that holds in all these positions, so that formulas stay short.
    pub fn simplify(&mut self, positions: &[Position], unknowns: &[(char, i64)]) {
        let holds = |limit: &Cond, heaps: &Position| {
            limit.holds(&Scope { heaps, unknowns, ..Scope::default() }) == Ok(true)
        };
        self.limits.retain(|limit| !positions.iter().all(|position| holds(limit, position)));
    }

    /// What must hold for the play to be legal, if anything.
    pub fn condition(&self) -> Option<Cond> {
        self.guards
            .iter()
            .chain(&self.limits)
            .cloned()
            .reduce(|left, right| Cond::And(left.into(), right.into()))
    }

    /// The position after the play, `Some(None)` if it is illegal, and `None` if it is undefined.
    pub fn apply(&self, heaps: &[i64], unknowns: &[(char, i64)]) -> Option<Option<Position>> {
        let scope = Scope { heaps, unknowns, ..Scope::default() };
        for condition in self.guards.iter().chain(&self.limits) {
            if !condition.holds(&scope).ok()? {
                return Some(None);
            }
        }
        self.heaps.iter().map(|heap| heap.eval(&scope).ok()).collect::<Option<_>>().map(Some)
    }
}

impl Goal {
    /// Whether a greater total is nearer the end.
    pub fn is_upward(&self) -> bool {
        matches!(self.relation, Relation::Ge | Relation::Gt)
    }
}

impl Expr {
    /// The expression as it would be if the heaps were these.
    pub fn at(&self, heaps: &[Expr]) -> Expr {
        self.replace(&in_terms_of(heaps, 0))
    }
}

impl Cond {
    /// The condition as it would be if the heaps were these.
    pub fn at(&self, heaps: &[Expr]) -> Cond {
        self.replace(&in_terms_of(heaps, 0))
    }
}

/// Substitutes for every name of a heap or of all the heaps.
fn in_terms_of(heaps: &[Expr], this: usize) -> impl Fn(&Expr) -> Option<Expr> {
    let joined = |op: Op| heaps.iter().cloned().reduce(|left, right| Expr::binary(op, left, right));
    move |expr| match expr {
        Expr::Var(Var::Heap(heap)) => Some(heaps[*heap].clone()),
        Expr::Var(Var::This) => Some(heaps[this].clone()),
        Expr::Var(Var::Other) => Some(heaps[1 - this].clone()),
        Expr::Var(Var::Sum) => joined(Op::Add),
        Expr::Var(Var::Product) => joined(Op::Mul),
        _ => None,
    }
}

/// Rounding up is rounding down with the signs turned: `-(-a/b)`.
fn rounded_up(expr: &Expr) -> Expr {
    expr.replace(&|part| {
        let (left, right) = part.as_division()?;
        Some(Expr::Neg(
            Expr::binary(Op::Div, Expr::Neg(rounded_up(left).into()), rounded_up(right)).into(),
        ))
    })
}
