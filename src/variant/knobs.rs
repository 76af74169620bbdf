//! The numbers of a game that a variant may change, and the game that results.

use std::ops::RangeInclusive;

use itertools::Itertools;

use crate::game::{Body, Cond, Expr, Game, Move, Op, Rules, Starts};

const INNER_RINGS: i64 = 8;
/// The end of a range is looked for value by value only below this.
const MAX_SCAN: i64 = 2_000;

/// Which numbers may change.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    Usual,
    /// For a shape that has run out of the usual variants: the ends of its ranges may move too,
    /// and so may the numbers of moves that have a condition.
    Wide,
}

pub struct Knobs {
    pub reach: Reach,
    all: Vec<Knob>,
}

#[derive(Clone, Copy, Debug)]
struct Knob {
    part: Part,
    original: i64,
}

#[derive(Clone, Copy, Debug)]
enum Part {
    Threshold,
    /// A heap whose size at the start is given.
    Heap(usize),
    /// The number in one value of one move.
    Operand {
        entry: usize,
        value: usize,
        op: Op,
    },
    /// The last value of a move's `for`.
    Counter(usize),
    /// The last value of a range of starts. The other closed ranges move with it.
    Range,
}

impl Knobs {
    pub fn of(game: &Game, reach: Reach) -> Knobs {
        Knobs { reach, all: knobs(game, reach) }
    }

    /// The value of each knob in the game itself.
    pub fn originals(&self) -> Vec<i64> {
        self.all.iter().map(|knob| knob.original).collect()
    }

    /// The values of each knob within a ring, counted from 1.
    pub fn within(&self, ring: i64) -> Vec<RangeInclusive<i64>> {
        self.all.iter().map(|knob| knob.within(ring)).collect()
    }

    /// The game with these values of its knobs; `None` if its moves or its ranges make no sense then.
    pub fn turn(&self, game: &Game, values: &[i64]) -> Option<Game> {
        turned(game, self, values)
    }
}

fn knobs(game: &Game, reach: Reach) -> Vec<Knob> {
    let knob = |part: Part, original: Option<i64>| {
        Some(Knob { part, original: original.filter(|n| (0..1 << 56).contains(n))? })
    };
    let threshold = knob(Part::Threshold, threshold(&game.rules));
    let heaps = game.starts.heaps.iter().enumerate();
    let heaps = heaps.filter_map(|(heap, size)| knob(Part::Heap(heap), size.as_number()));
    // A condition may speak of its move's number, as in "halve an even heap".
    let is_free = |rule: &Move| {
        rule.guard.as_ref().is_none_or(|guard| {
            reach == Reach::Wide && guard.parts().iter().all(|part| part.as_number().is_none())
        })
    };
    let free = game.rules.moves.iter().enumerate().filter(|(_, rule)| is_free(rule));
    let operands = free.flat_map(|(entry, rule)| {
        let operands = rule.assignments(0).filter_map(move |(value, expr)| {
            let (op, number) = expr.as_change(value).filter(|(op, _)| *op != Op::Rem)?;
            knob(Part::Operand { entry, value, op }, Some(number))
        });
        let last = rule.counter.as_ref().and_then(|(_, last)| last.as_number());
        operands.chain(knob(Part::Counter(entry), last))
    });
    let unknowns = game.questions.iter().flat_map(|question| &question.starts.unknowns);
    let least_end = unknowns.filter_map(|unknown| unknown.range.last).min();
    let range = if reach == Reach::Wide { knob(Part::Range, least_end) } else { None };
    threshold.into_iter().chain(heaps).chain(operands).chain(range).collect()
}

impl Knob {
    /// The moves and the ranges change later than the rest. In the outer rings only the threshold
    /// and the ranges go further, by half as much again in each.
    fn within(self, ring: i64) -> RangeInclusive<i64> {
        let steps = (INNER_RINGS..ring).fold(ring.min(INNER_RINGS), |steps, _| steps * 3 / 2);
        let (own, ring) = (self.original, ring.min(INNER_RINGS));
        let (reach, least) = match self.part {
            Part::Threshold => (steps * (own / 7).max(4), (own + 1) / 2),
            Part::Range => ((steps - 1) * (own / 7).max(4), (own + 1) / 2),
            Part::Heap(_) => (ring * (own / 5).max(2), 1),
            Part::Operand { op: Op::Add | Op::Sub, .. } => ((ring - 1) * (own / 5).max(1), 1),
            Part::Counter(_) => (ring - 1, 2),
            Part::Operand { .. } => ((ring - 1) / 2, 2),
        };
        (own - reach).max(least.min(own))..=own + reach
    }
}

fn turned(game: &Game, knobs: &Knobs, values: &[i64]) -> Option<Game> {
    let mut new = Game { has_own_questions: true, ..game.without_key() };
    let mut shift = Shift { threshold: 0, range: 0, reach: knobs.reach };
    for (knob, &value) in knobs.all.iter().zip(values) {
        let change = value - knob.original;
        match knob.part {
            Part::Threshold => {
                shift.threshold = change;
                move_threshold(&mut new.rules, knob.original, change);
            }
            Part::Heap(heap) => {
                for starts in families(&mut new) {
                    let size =
                        starts.heaps[heap].as_number().map(|size| size.saturating_add(change));
                    size.into_iter()
                        .for_each(|size| starts.heaps[heap] = Expr::Number(size.max(0)));
                }
            }
            Part::Operand { entry, value: index, .. } => {
                let expr = match &mut new.rules.moves[entry].body {
                    Body::OneHeap(expr) => expr,
                    Body::Whole(values) => &mut values[index],
                };
                *expr = expr.replace(&|part| part.as_number().map(|_| Expr::Number(value)));
            }
            Part::Range => shift.range = change,
            Part::Counter(entry) => {
                new.rules.moves[entry].counter.as_mut()?.1 = Expr::Number(value)
            }
        }
    }
    let rules = new.rules.clone();
    let originals = [&game.starts].into_iter().chain(game.questions.iter().map(|q| &q.starts));
    for (starts, original) in families(&mut new).zip(originals) {
        refit(starts, &rules, (original, &game.rules), shift)?;
    }
    // Reading it back makes every check that a teacher's own file gets.
    keeps_order(&game.rules.moves, &rules.moves).then(|| Game::parse(&new.to_toml()).ok())?
}

fn families(game: &mut Game) -> impl Iterator<Item = &mut Starts> {
    [&mut game.starts].into_iter().chain(game.questions.iter_mut().map(|q| &mut q.starts))
}

fn threshold(rules: &Rules) -> Option<i64> {
    let mut first = None;
    for_bounds(&mut rules.end.clone()?, &mut |bound| first = first.or(Some(*bound)));
    first
}

/// Visits each number that a total is compared with. A remainder is not a total.
fn for_bounds(cond: &mut Cond, visit: &mut impl FnMut(&mut i64)) {
    match cond {
        Cond::Compare(_, Expr::Binary(Op::Rem, ..), _) => {}
        Cond::Compare(_, _, Expr::Number(bound)) => visit(bound),
        Cond::Not(inner) => for_bounds(inner, visit),
        Cond::And(left, right) | Cond::Or(left, right) | Cond::Same(left, right) => {
            for_bounds(left, visit);
            for_bounds(right, visit);
        }
        Cond::Compare(..) | Cond::Constant(_) | Cond::Prime(_) => {}
    }
}

/// Moves every bound of the end together, and the same number where a move's condition names it.
fn move_threshold(rules: &mut Rules, original: i64, change: i64) {
    let mut shift = |bound: &mut i64| *bound = bound.saturating_add(change);
    for cond in rules.end.iter_mut().chain([&mut rules.last_wins]) {
        for_bounds(cond, &mut shift);
    }
    for guard in rules.moves.iter_mut().filter_map(|rule| rule.guard.as_mut()) {
        for_bounds(guard, &mut |bound| *bound += if *bound == original { change } else { 0 });
    }
}

/// Whether the moves stay distinct, and `+1, +3` has not become `+3, +1`.
fn keeps_order(old: &[Move], new: &[Move]) -> bool {
    let number = |rule: &Move| rule.short().and_then(|(op, by)| Some((op, by.as_number()?)));
    let order = |moves: &[Move], (one, other): (usize, usize)| {
        let numbers = number(&moves[one]).zip(number(&moves[other]));
        let alike = numbers.filter(|(one, other)| one.0 == other.0);
        (moves[one] == moves[other], alike.map(|(one, other)| one.1.cmp(&other.1)))
    };
    let mut pairs = (0..old.len()).array_combinations().map(|[one, other]| (one, other));
    pairs.all(|pair| order(old, pair) == order(new, pair))
}

/// How far a variant's numbers lie from the original's.
#[derive(Clone, Copy)]
struct Shift {
    threshold: i64,
    range: i64,
    reach: Reach,
}

/// A range that ran right up to the end of the game does so again; another moves with the threshold.
fn refit(starts: &mut Starts, rules: &Rules, old: (&Starts, &Rules), shift: Shift) -> Option<()> {
    let rise = shift.threshold;
    if let Some(filter) = &mut starts.filter {
        for_bounds(filter, &mut |bound| *bound = bound.saturating_add(rise));
    }
    for index in 0..starts.unknowns.len() {
        let is_live = |(starts, rules): (&Starts, &Rules), value: i64| {
            let mut values = starts.lowest();
            values[index].1 = value;
            starts.state(rules, &values).is_ok_and(|state| rules.is_over(&state) == Ok(false))
        };
        let was_edge = |value: i64, step: i64| {
            is_live(old, value) && !is_live(old, value.saturating_add(step))
        };
        let lives = |value: i64| is_live((starts, rules), value);
        let mut range = starts.unknowns[index].range;
        if range.first > 1 && was_edge(range.first, -1) {
            let mut rising = (0..60).map(|power| range.first.saturating_add((1 << power) - 1));
            range.first = edge(rising.find(|&value| lives(value))?, -1, lives)?;
        }
        if let Some(last) = &mut range.last {
            let moved = last.saturating_add(rise).saturating_add(shift.range);
            *last = match was_edge(*last, 1) {
                false => moved,
                true if shift.reach == Reach::Usual || rules.goal().is_some() => {
                    edge(range.first, 1, lives)?
                }
                // An end such as `sum == 13` holds at one value only, which `edge` may leap over.
                true if threshold(rules).is_some() => {
                    (range.first..MAX_SCAN).find(|&value| !lives(value))? - 1
                }
                // One such as `prime(a)` makes no edge at all.
                true => moved,
            };
        }
        let ends = [Some(range.first), range.last].into_iter().flatten();
        let old_range = old.0.unknowns[index].range;
        let old_ends = [Some(old_range.first), old_range.last].into_iter().flatten();
        if ends.zip(old_ends).any(|(end, old_end)| is_live(old, old_end) && !lives(end)) {
            return None;
        }
        starts.unknowns[index].range = range;
    }
    Some(())
}

/// The last value that is live, going from a live one in a direction.
fn edge(from: i64, direction: i64, lives: impl Fn(i64) -> bool) -> Option<i64> {
    let mut further = (0..60).map_while(|power| from.checked_add(direction << power));
    let (mut live, mut dead) = (from, further.find(|&value| !lives(value))?);
    while live.abs_diff(dead) > 1 {
        let middle = live.midpoint(dead);
        *(if lives(middle) { &mut live } else { &mut dead }) = middle;
    }
    Some(live)
}
