//! Plays a few moves ahead from whole ranges of positions at once.
//!
//! This is what bounds an open range ("from 512 upward no start is −1") and what skips the
//! millions of starts below a huge threshold. It is sound, and answers `Maybe` freely.

use std::cell::Cell;

use itertools::Itertools;
use num_integer::Integer;

use super::span::{Span, estimate, judge};
use super::truth::Truth;
use crate::game::{
    Class, Cond, Expr, Move, Op, Position, Relation, Rounding, Rules, Scope, Starts, State, Test,
    Values,
};

/// The most moves that one verdict may try.
const FUEL: usize = 200_000;
/// The deepest score that is looked for, in moves of the winner.
const DEEPEST: u32 = 8;
/// The most classes of remainders that a span is split into.
const MAX_MODULUS: i64 = 60;

type Spans = State<Span>;

pub struct Sieve<'a> {
    rules: &'a Rules,
    /// Every remainder that the rules test is decided by the remainder modulo this.
    pub modulus: i64,
    fuel: Cell<usize>,
    work: Cell<usize>,
}

impl<'a> Sieve<'a> {
    pub fn new(rules: &'a Rules) -> Sieve<'a> {
        Sieve { rules, modulus: modulus(rules), fuel: Cell::new(FUEL), work: Cell::new(0) }
    }

    /// Whether the values of the unknowns give unfinished starts that pass the test.
    /// It tries no more moves than it is `worth`.
    pub fn verdict(
        &self,
        starts: &Starts,
        test: &Test,
        unknowns: &Values<Span>,
        worth: usize,
    ) -> Truth {
        self.fuel.set(FUEL.min(worth));
        let scope = Scope { unknowns, ..Scope::default() };
        admits(starts, &scope).and(|| {
            let heaps = starts.heaps.iter().map(|heap| estimate(heap, &scope));
            match heaps.collect::<Option<Position<Span>>>() {
                Some(position) if self.is_allowed(&position) == Truth::Yes => {
                    let parameter = self.rules.parameter.map(|letter| scope.unknown(letter));
                    let state = State {
                        position,
                        parameter: parameter.unwrap_or_default(),
                        ..State::default()
                    };
                    self.is_live(&state).and(|| self.passes(test, &state))
                }
                _ => Truth::Maybe,
            }
        })
    }

    /// The moves that were tried since this was last asked.
    pub fn take_work(&self) -> usize {
        self.work.take()
    }

    fn passes(&self, test: &Test, state: &Spans) -> Truth {
        let every = |holds: &dyn Fn(&Spans) -> Truth| {
            self.has_ended(state).or(|| self.after_every_move(state, holds))
        };
        match test {
            Test::Constant(value) => Truth::from(*value),
            Test::Is(Class::Over) => !self.is_live(state),
            Test::Is(class) => self.is_live(state).and(|| self.is(*class, state)),
            Test::All(inner) => every(&|next| self.passes(inner, next)),
            Test::Any(inner) => !every(&|next| !self.passes(inner, next)),
            Test::Not(inner) => !self.passes(inner, state),
            Test::And(left, right) => self.passes(left, state).and(|| self.passes(right, state)),
            Test::Or(left, right) => self.passes(left, state).or(|| self.passes(right, state)),
        }
    }

    /// Whether the positions, so far as they are unfinished, are of this class.
    fn is(&self, class: Class, state: &Spans) -> Truth {
        let wins = |moves: u32| self.wins(state, moves);
        let loses = |moves: u32| self.loses(state, moves);
        let quick_win = || wins(1) == Truth::Yes;
        let quick_loss = || loses(1) == Truth::Yes;
        match class {
            Class::Win(None) => Truth::proved(quick_win(), quick_loss()),
            Class::Loss(None) => Truth::proved(quick_loss(), quick_win()),
            Class::Win(Some(1)) => wins(1),
            Class::Loss(Some(0)) => loses(0),
            Class::Loss(Some(1)) => loses(1).and(|| !loses(0)),
            _ if quick_win() || quick_loss() => Truth::No,
            Class::Win(Some(n @ 2..=DEEPEST)) => wins(n).and(|| !wins(n - 1)),
            Class::Loss(Some(n @ 2..=DEEPEST)) => loses(n).and(|| !loses(n - 1)),
            _ => Truth::Maybe,
        }
    }

    /// Whether the mover wins within so many moves of their own.
    fn wins(&self, state: &Spans, moves: u32) -> Truth {
        let counted = Truth::from(moves >= u32::from(self.rules.forfeit_counts));
        self.has_ended(state).choose(
            || counted.and(|| !self.holds(&self.rules.last_wins, state)),
            || match moves.checked_sub(1) {
                Some(left) => !self.after_every_move(state, &|next| !self.loses(next, left)),
                None => Truth::No,
            },
        )
    }

    /// Whether the opponent wins within so many moves of their own.
    fn loses(&self, state: &Spans, moves: u32) -> Truth {
        self.has_ended(state).choose(
            || self.holds(&self.rules.last_wins, state),
            || self.after_every_move(state, &|next| self.wins(next, moves)),
        )
    }

    fn holds(&self, cond: &Cond, state: &Spans) -> Truth {
        let unknowns = &[(self.rules.parameter.unwrap_or_default(), state.parameter)];
        judge(cond, &Scope { heaps: &state.position, unknowns, ..Scope::default() })
    }

    pub fn has_ended(&self, state: &Spans) -> Truth {
        self.rules.end.as_ref().map_or(Truth::No, |end| self.holds(end, state))
    }

    /// Whether huge heaps may leave the game unfinished, with a move that makes one larger still.
    pub fn may_grow_for_ever(&self) -> bool {
        const HUGE: i64 = 1 << 40;
        let position = (0..self.rules.heaps).map(|_| Span::upward(HUGE)).collect();
        let far = State { position, ..State::default() };
        let mut grows = false;
        self.visit_steps(&far, |_, next| {
            grows = next.position.iter().any(|heap| heap.first() > Some(HUGE));
            !grows
        });
        grows && self.has_ended(&far) != Truth::Yes
    }

    /// Whether `end` holds or there is no move.
    pub fn is_over(&self, state: &Spans) -> Truth {
        self.fuel.set(FUEL);
        !self.is_live(state)
    }

    fn is_live(&self, state: &Spans) -> Truth {
        (!self.has_ended(state)).and(|| !self.after_every_move(state, &|_| Truth::No))
    }

    fn after_every_move(&self, state: &Spans, holds: &dyn Fn(&Spans) -> Truth) -> Truth {
        let (mut all, mut any) = (Truth::Yes, Truth::No);
        let listed = self.visit_steps(state, |legal, next| {
            let truth = holds(next);
            all = all.min(truth.max(!legal));
            any = any.max(truth);
            all != Truth::No
        });
        if listed.is_none() {
            return Truth::Maybe;
        }
        all.and(|| Truth::from(all == Truth::Yes || any != Truth::No || !self.always_moves(state)))
    }

    /// Whether each position has some move, although no one move suits them all.
    fn always_moves(&self, state: &Spans) -> bool {
        let classes = state.position.iter().map(|heap| heap.classes(self.modulus));
        classes.multi_cartesian_product().all(|heaps| {
            let mut has_move = false;
            let class = State { position: heaps.into_iter().collect(), ..*state };
            self.visit_steps(&class, |legal, _| {
                has_move = legal == Truth::Yes;
                !has_move
            });
            has_move
        })
    }

    /// Visits each move that may be legal, with whether it is, for as long as `goes_on`.
    /// `None` if the moves can't be listed.
    fn visit_steps(
        &self,
        state: &Spans,
        mut goes_on: impl FnMut(Truth, &Spans) -> bool,
    ) -> Option<()> {
        let mut next = *state;
        for (_, rule, memory) in self.rules.open_moves(state.memory) {
            next.memory = memory;
            for this in 0..rule.choices(self.rules.heaps) {
                let mut scope = Scope { heaps: &state.position, this, ..Scope::default() };
                for (exists, counter) in counters(rule, &scope)? {
                    self.fuel.set(self.fuel.get().checked_sub(1)?);
                    self.work.update(|work| work + 1);
                    scope.counter = counter;
                    let guard =
                        || rule.guard.as_ref().map_or(Truth::Yes, |cond| judge(cond, &scope));
                    let open = exists.and(guard);
                    if open == Truth::No {
                        continue;
                    }
                    let legal = open.min(self.play(rule, scope, &mut next.position)?);
                    if legal != Truth::No && !goes_on(legal, &next) {
                        return Some(());
                    }
                }
            }
        }
        Some(())
    }

    /// Leaves in `to` where a move leads, and says whether its result makes it legal.
    fn play(&self, rule: &Move, scope: Scope<Span>, to: &mut Position<Span>) -> Option<Truth> {
        let scope = Scope { rounding: rule.rounding, ..scope };
        to.copy_from_slice(scope.heaps);
        let mut changes = Truth::from(self.rules.allow_idle || rule.once);
        let mut divides = Truth::Yes;
        for (heap, value) in rule.assignments(scope.this) {
            to[heap] = estimate(value, &scope)?;
            changes = changes.max(shift(value, heap, &scope)?.compare(Relation::Ne, 0.into()));
            if rule.rounding == Rounding::Exact {
                for (dividend, divisor) in value.parts().into_iter().filter_map(Expr::as_division) {
                    let rest = Expr::binary(Op::Rem, dividend.clone(), divisor.clone());
                    divides = divides.min(estimate(&rest, &scope)?.compare(Relation::Eq, 0.into()));
                }
            }
        }
        Some(changes.min(divides).min(self.is_allowed(to)))
    }

    fn is_allowed(&self, position: &Position<Span>) -> Truth {
        let signs = position.iter().map(|heap| heap.compare(Relation::Ge, 0.into()));
        signs.fold(Truth::Yes, Truth::min).max(self.rules.allow_negative.into())
    }
}

/// Whether the unknowns in a scope meet the `where` of their starts.
pub fn admits(starts: &Starts, scope: &Scope<Span>) -> Truth {
    starts.filter.as_ref().map_or(Truth::Yes, |filter| judge(filter, scope))
}

/// Values of a move's counter that stand for all of them, each with whether it surely occurs.
fn counters(rule: &Move, scope: &Scope<Span>) -> Option<Vec<(Truth, Span)>> {
    const FEW: i128 = 12;
    let Some((first, last)) = &rule.counter else {
        return Some(vec![(Truth::Yes, Span::default())]);
    };
    let (first, last) = (estimate(first, scope)?, estimate(last, scope)?);
    let (exists, all) = (first.compare(Relation::Le, last), first.through(last));
    Some(match first.only().and(last.only()) {
        Some(_) if all.count() <= FEW => all.members().map(|k| (exists, k.into())).collect(),
        _ => vec![(exists, first), (exists, last), (exists.min(Truth::Maybe), all)],
    })
}

/// What `value` adds to a heap. Plain subtraction would forget that both move together,
/// and could not tell that `x - 3` differs from `x`.
fn shift(value: &Expr, heap: usize, scope: &Scope<Span>) -> Option<Span> {
    let old = scope.heaps[heap];
    // The factor of an expression that is a multiple of the heap.
    let factor = |expr: &Expr| match expr {
        Expr::Binary(Op::Mul, left, right) if left.is_heap(heap) => estimate(right, scope),
        Expr::Binary(Op::Mul, left, right) if right.is_heap(heap) => estimate(left, scope),
        _ => expr.is_heap(heap).then_some(1.into()),
    };
    // For 0 <= p < q <= x, x*p/q is less than x whichever way it is rounded.
    let shrinks = |(dividend, divisor): (&Expr, &Expr)| {
        let (p, q) = (factor(dividend)?, estimate(divisor, scope)?);
        let order = [
            p.compare(Relation::Ge, 0.into()),
            p.compare(Relation::Lt, q),
            q.compare(Relation::Le, old),
        ];
        (order == [Truth::Yes; 3]).then_some(Span::NEGATIVE)
    };
    match value {
        Expr::Binary(Op::Add, left, right) if right.is_heap(heap) => estimate(left, scope),
        Expr::Binary(op @ (Op::Add | Op::Sub), left, right) => {
            shift(left, heap, scope)?.apply(*op, estimate(right, scope)?, scope.rounding)
        }
        _ => factor(value)
            .map(|factor| old.times(factor.plus((-1).into())))
            .or_else(|| value.as_division().and_then(shrinks))
            .or_else(|| Some(estimate(value, scope)?.plus(old.negated()))),
    }
}

/// The least common multiple of the divisors whose remainders the rules look at, if small.
fn modulus(rules: &Rules) -> i64 {
    let guards = rules.moves.iter().filter_map(|rule| rule.guard.as_ref());
    let conditions = guards.chain(&rules.end).chain([&rules.last_wins]);
    let tested = conditions.flat_map(Cond::parts).filter_map(|part| match part {
        Expr::Binary(Op::Rem, _, divisor) => divisor.as_number(),
        _ => None,
    });
    let exact = rules.moves.iter().filter(|rule| rule.rounding == Rounding::Exact);
    let exact = exact.flat_map(|rule| rule.body.values()).flat_map(Expr::parts);
    let divisors =
        tested.chain(exact.filter_map(Expr::as_division).filter_map(|(_, by)| by.as_number()));
    divisors.filter(|divisor| (2..=MAX_MODULUS).contains(divisor)).fold(1, |common, divisor| {
        Some(common.lcm(&divisor)).filter(|&wider| wider <= MAX_MODULUS).unwrap_or(common)
    })
}
