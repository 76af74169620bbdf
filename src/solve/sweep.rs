//! The fast path: a plain game's whole table, filled row by row from the end of the game.
//!
//! A game is plain if it has one or two heaps, no memory, guards or forfeits, and moves that
//! all add and multiply by constants, or all subtract and divide. Every move then leads to a
//! cell that is already filled, so no graph is needed and a position costs four bytes.

use std::ops::Range;

use itertools::Itertools;

use super::score::{Layer, Score};
use super::sieve::Sieve;
use super::span::Span;
use super::truth::Truth;
use crate::game::{Expr, Move, Op, Rounding, Rules, State};
use crate::watch::{Stage, Watch};

/// A heap this large is left to the general method, which checks for overflow.
const FARTHEST: i64 = 1 << 62;
/// What a row costs beside its cells, in cells.
const ROW_COST: usize = 64;
/// The cells filled between two reports of progress.
const STRETCH: usize = 1 << 20;

/// The row and column of a position. One heap is a single row.
type Cell = [i64; 2];

/// The moves of a plain game.
pub struct Plain {
    grows: bool,
    moves: Vec<[Change; 2]>,
}

/// What a move does to one heap.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Change {
    Add(i64),
    Multiply(i64),
    Divide(i64, Rounding),
}

/// How much a player would like to leave a position to the opponent: most of all a quick
/// loss, least of all a quick win. A position's merit follows from the greatest among its moves.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Merit(i32);

/// The scores of every position that can arise from a corner, or from a position beyond it.
pub struct Sweep {
    grows: bool,
    corner: Cell,
    first_row: i64,
    rows: Vec<Row>,
}

/// The positions of one row in which the end condition does not hold.
#[derive(Default)]
struct Row {
    first: i64,
    merits: Vec<Merit>,
}

/// Why there is no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    NotPlain,
    TooLarge,
    Cancelled,
}

impl Change {
    const NONE: Change = Change::Add(0);

    fn of(value: &Expr, heap: usize, rounding: Rounding) -> Option<Change> {
        if value.is_heap(heap) {
            return Some(Change::NONE);
        }
        match value.as_change(heap)? {
            (Op::Add, by) => Some(Change::Add(by)),
            (Op::Sub, by) => Some(Change::Add(-by)),
            (Op::Mul, by @ 2..) => Some(Change::Multiply(by)),
            (Op::Div, by @ 2..) => Some(Change::Divide(by, rounding)),
            _ => None,
        }
    }

    fn grows(self) -> bool {
        matches!(self, Change::Add(1..) | Change::Multiply(_))
    }

    /// A heap that saturates is past the end of the game, like its true value.
    #[inline]
    fn apply(self, heap: i64) -> Option<i64> {
        match self {
            Change::Add(by) => Some(heap.saturating_add(by)).filter(|&heap| heap >= 0),
            Change::Multiply(by) => Some(heap.saturating_mul(by)),
            Change::Divide(by, rounding) => Op::Div.apply(heap, by, rounding).ok(),
        }
    }
}

impl Merit {
    /// Worse than any move; a position that has no other has lost.
    const NO_MOVE: Merit = Merit(-i32::MAX);
    const OVER: Merit = Merit::NO_MOVE.before();

    /// The merit of a position whose best move has this one: the next layer, the other sign.
    const fn before(self) -> Merit {
        Merit(self.0.signum() - self.0)
    }

    fn score(self) -> Score {
        match self {
            Merit::OVER => Score::Over,
            Merit(merit) => Layer(i32::MAX.abs_diff(merit.abs())).score(),
        }
    }
}

impl Plain {
    pub fn of(rules: &Rules) -> Option<Plain> {
        let special = rules.has_memory() || rules.has_forfeits() || rules.parameter.is_some();
        if special || rules.heaps > 2 || rules.allow_negative || rules.allow_idle {
            return None;
        }
        let mut moves = Vec::new();
        for rule in rules.moves.iter().map(Move::unrolled).collect::<Option<Vec<_>>>()?.concat() {
            for this in 0..rule.choices(rules.heaps) {
                let mut changes = [Change::NONE; 2];
                for (heap, value) in rule.assignments(this) {
                    changes[heap + 2 - rules.heaps] = Change::of(value, heap, rule.rounding)?;
                }
                moves.push(rule.guard.is_none().then_some(changes)?);
            }
        }
        let real = moves.iter().flatten().filter(|&&change| change != Change::NONE);
        let grows = real.map(|change| change.grows()).all_equal_value().ok()?;
        Some(Plain { grows, moves })
    }

    /// With so many moves, even a short look-ahead meets most of the table.
    pub fn has_many_moves(&self) -> bool {
        self.moves.len() > 16
    }

    /// Fills a table of at most `limit` cells that covers `states` and all that `old` covered.
    pub fn sweep(
        &self,
        rules: &Rules,
        states: &[State],
        old: Option<Cell>,
        limit: usize,
        watch: &Watch,
    ) -> Result<Sweep, Refusal> {
        let outer = if self.grows { i64::min } else { i64::max };
        let cells = states.iter().map(cell).chain(old);
        let corner = cells.reduce(|[a, b], [c, d]| [outer(a, c), outer(b, d)]).unwrap_or_default();
        let (first_row, shape) = self.shape(rules, corner, limit)?;

        let total = shape.iter().map(length).sum();
        let rows = shape.iter().map(|_| Row::default()).collect();
        let mut sweep = Sweep { grows: self.grows, corner, first_row, rows };
        let mut done = 0;
        for index in self.backwards(shape.len()) {
            if watch.is_cancelled() {
                return Err(Refusal::Cancelled);
            }
            let mut report = |cells: usize| {
                done += cells;
                watch.report(Stage::Solving, done, total);
            };
            let heap = first_row + index as i64;
            sweep.rows[index] = self.row(&sweep, heap, &shape[index], &mut report);
        }
        Ok(sweep)
    }

    /// The first unfinished row, and the unfinished columns of it and each later one.
    fn shape(
        &self,
        rules: &Rules,
        corner: Cell,
        limit: usize,
    ) -> Result<(i64, Vec<Range<i64>>), Refusal> {
        let sieve = Sieve::new(rules);
        let ended = |row: Span, column: Span| {
            let position = [row, column].into_iter().skip(2 - rules.heaps).collect();
            sieve.has_ended(&State { position, ..State::default() })
        };
        let rows = match rules.heaps {
            1 => 0..1,
            _ => self.unfinished(corner[0], |rows| ended(rows, self.beyond(corner[1])))?,
        };
        // A cell costs time for each move, and the limit is meant for a handful of them.
        let mut room = limit / self.moves.len().div_ceil(12).max(1);
        let columns = rows.clone().map(|row| {
            let columns = self.unfinished(corner[1], |columns| ended(row.into(), columns))?;
            let all = Span::between(columns.start, columns.end - 1);
            if !columns.is_empty() && ended(row.into(), all) != Truth::No {
                return Err(Refusal::NotPlain);
            }
            room = room.checked_sub(length(&columns) + ROW_COST).ok_or(Refusal::TooLarge)?;
            Ok(columns)
        });
        Ok((rows.start, columns.try_collect()?))
    }

    /// The sizes that a heap can go on to have.
    fn beyond(&self, heap: i64) -> Span {
        if self.grows { Span::upward(heap) } else { Span::between(0, heap) }
    }

    /// The sizes of a heap from `corner` up to where the game has surely `ended` for good.
    fn unfinished(
        &self,
        corner: i64,
        ended: impl Fn(Span) -> Truth,
    ) -> Result<Range<i64>, Refusal> {
        let ended = |heap: i64| ended(self.beyond(heap)) == Truth::Yes;
        match self.grows {
            _ if !(0..FARTHEST).contains(&corner) => Err(Refusal::NotPlain),
            true if !ended(FARTHEST) => Err(Refusal::NotPlain),
            true => Ok(corner..first_where(corner..FARTHEST, ended)),
            false => Ok(first_where(0..corner + 1, |heap| !ended(heap))..corner + 1),
        }
    }

    /// Indices in an order in which every move leads to an earlier one.
    fn backwards(&self, count: usize) -> impl Iterator<Item = usize> + use<> {
        let grows = self.grows;
        (0..count).map(move |index| if grows { count - 1 - index } else { index })
    }

    fn row(
        &self,
        done: &Sweep,
        heap: i64,
        columns: &Range<i64>,
        report: &mut impl FnMut(usize),
    ) -> Row {
        let mut row = Row { first: columns.start, merits: vec![Merit::NO_MOVE; length(columns)] };
        let mut within_row = Vec::new();
        for &[down, across] in &self.moves {
            match down.apply(heap) {
                Some(same) if same == heap => {
                    within_row.extend((across != Change::NONE).then_some(across))
                }
                Some(other) => row.reach(done.row(other), across),
                None => {}
            }
        }
        for (filled, index) in (1..).zip(self.backwards(row.merits.len())) {
            let (column, mut best) = (row.first + index as i64, row.merits[index]);
            for change in &within_row {
                match change.apply(column) {
                    Some(to) if to != column => best = best.max(row.at(to)),
                    _ => {}
                }
            }
            row.merits[index] = best.before();
            if filled % STRETCH == 0 {
                report(STRETCH);
            }
        }
        report(row.merits.len() % STRETCH);
        row
    }
}

impl Row {
    /// Takes into account, for each position, a move that leads into another row.
    fn reach(&mut self, other: &Row, across: Change) {
        // The usual case, straight down with both rows aligned, is a loop that vectorises.
        if across == Change::NONE && self.first == other.first {
            let length = other.merits.len().min(self.merits.len());
            let (shared, beyond) = self.merits.split_at_mut(length);
            shared
                .iter_mut()
                .zip(&other.merits)
                .for_each(|(best, merit)| best.0 = best.0.max(merit.0));
            return beyond.fill(Merit::OVER);
        }
        for (best, column) in self.merits.iter_mut().zip(self.first..) {
            *best = across.apply(column).map_or(*best, |to| other.at(to).max(*best));
        }
    }

    fn at(&self, column: i64) -> Merit {
        let index = usize::try_from(column.wrapping_sub(self.first)).unwrap_or(usize::MAX);
        self.merits.get(index).copied().unwrap_or(Merit::OVER)
    }
}

impl Sweep {
    pub fn corner(&self) -> Cell {
        self.corner
    }

    pub fn covers(&self, state: &State) -> bool {
        cell(state).into_iter().zip(self.corner).all(|(heap, corner)| match self.grows {
            true => heap >= corner,
            false => (0..=corner).contains(&heap),
        })
    }

    /// The score of a position that the table covers.
    pub fn score(&self, state: &State) -> Score {
        let [row, column] = cell(state);
        self.row(row).at(column).score()
    }

    /// The unfinished positions that differ from `state` only in a last heap
    /// that is no smaller and at most `last`: that heap, and the score.
    pub fn run(&self, state: &State, last: i64) -> impl Iterator<Item = (i64, Score)> + use<'_> {
        let [row, first] = cell(state);
        let row = self.row(row);
        let index = |column: i64| {
            usize::try_from(column.saturating_sub(row.first))
                .map_or(0, |index| index.min(row.merits.len()))
        };
        let (start, end) = (index(first), index(last.saturating_add(1)));
        let cells = (row.first + start as i64..).zip(&row.merits[start..end]);
        cells
            .filter(|(_, merit)| **merit != Merit::OVER)
            .map(|(column, merit)| (column, merit.score()))
    }

    fn row(&self, heap: i64) -> &Row {
        static FINISHED: Row = Row { first: 0, merits: Vec::new() };
        let index = usize::try_from(heap - self.first_row).ok();
        index.and_then(|index| self.rows.get(index)).unwrap_or(&FINISHED)
    }
}

fn cell(state: &State) -> Cell {
    match state.position[..] {
        [row, column] => [row, column],
        _ => [0, state.position[0]],
    }
}

fn length(range: &Range<i64>) -> usize {
    usize::try_from(range.end - range.start).unwrap_or(usize::MAX / 2)
}

/// The first number for which `holds`, which goes on holding; the range's end if there is none.
fn first_where(mut range: Range<i64>, holds: impl Fn(i64) -> bool) -> i64 {
    // The answer is usually near the start, so gallop before bisecting.
    let mut stride = 1;
    while !range.is_empty() {
        let probe = range.start + (stride - 1).min((range.end - range.start) / 2);
        match holds(probe) {
            true => range.end = probe,
            false => (range.start, stride) = (probe + 1, stride.saturating_mul(16)),
        }
    }
    range.start
}
