//! Which positions a table holds, and the index of each.
//!
//! A heap's *distance* is how far it has gone from the table's corner, the way that play runs.
//! The last heap runs along a row, and the heaps before it choose the row. Rows and cells are in
//! the order of their distances, so every move leads to a greater index.

use std::ops::Range;

use super::Refusal;
use super::lane::first_where;
use crate::game::{Rules, State};
use crate::solve::sieve::Sieve;
use crate::solve::span::Span;
use crate::solve::truth::Truth;

/// A heap this large is left to the general method, so that no distance overflows.
const FARTHEST: i64 = 1 << 61;
/// What a row costs beside its cells, in cells.
const ROW_COST: usize = 200;

/// The way that play runs, and how it stops.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Course {
    Shrinking,
    /// Up to where `end` holds.
    Growing,
    /// Up to where the guards leave no move.
    Guarded,
}

/// Every unfinished position that can arise from a corner, or from a position beyond it.
pub struct Shape {
    pub course: Course,
    pub corner: State,
    /// For each heap, the distance from which the game is over whatever the others hold.
    reaches: Vec<usize>,
    /// The index of each row's first cell, and then the number of cells.
    starts: Vec<usize>,
}

impl Course {
    /// A guess from how the game stands with huge heaps; `None` if a move from this state already
    /// goes against it. The sweep checks the guess at every move.
    pub fn of(rules: &Rules, state: &State) -> Option<Course> {
        let position = (0..rules.heaps).map(|_| Span::upward(FARTHEST)).collect();
        let far = State { position, parameter: state.parameter.into(), ..State::default() };
        let sieve = Sieve::new(rules);
        let mut upward = [Course::Growing, Course::Guarded].into_iter();
        let course = upward.find(|own| own.is_over(&sieve, &far)).unwrap_or(Course::Shrinking);
        let steps = rules.steps(state).ok()?;
        steps.iter().all(|step| course.may_lead(state, &step.to)).then_some(course)
    }

    /// What one step onward adds to a heap.
    pub fn step(self) -> i64 {
        if self == Course::Shrinking { -1 } else { 1 }
    }

    /// The nearest position from which play may lead to both of these.
    pub fn corner(self, mut one: State, other: &State) -> State {
        let earlier = if self == Course::Shrinking { i64::max } else { i64::min };
        for (own, &other) in one.position.iter_mut().zip(other.position.iter()) {
            *own = earlier(*own, other);
        }
        one
    }

    /// Whether no heap goes back between two states.
    fn may_lead(self, from: &State, to: &State) -> bool {
        let mut heaps = from.position.iter().zip(to.position.iter());
        heaps.all(|(from, to)| if self == Course::Shrinking { to <= from } else { to >= from })
    }

    fn is_over(self, sieve: &Sieve, states: &State<Span>) -> bool {
        let is_over = match self {
            Course::Guarded => sieve.is_over(states),
            Course::Growing | Course::Shrinking => sieve.has_ended(states),
        };
        is_over == Truth::Yes
    }
}

impl Shape {
    /// The shape from a corner, if it costs no more than `limit` cells.
    pub fn new(
        rules: &Rules,
        course: Course,
        corner: State,
        limit: usize,
    ) -> Result<Shape, Refusal> {
        if !corner.position.iter().all(|heap| (-FARTHEST..FARTHEST).contains(heap)) {
            return Err(Refusal::Unbounded);
        }
        let sieve = Sieve::new(rules);
        let floor = if rules.allow_negative { i64::MIN } else { 0 };
        // Whether the game is over at these distances, and at all that are no smaller.
        let is_over = |distances: [i64; 3]| {
            let onward = |(&heap, distance): (&i64, i64)| {
                let size = heap + course.step() * distance;
                match course {
                    Course::Shrinking => (size >= floor).then(|| Span::between(floor, size)),
                    Course::Growing | Course::Guarded => Some(Span::upward(size)),
                }
            };
            let position: Option<_> = corner.position.iter().zip(distances).map(onward).collect();
            position.is_none_or(|position| {
                let parameter = corner.parameter.into();
                course.is_over(&sieve, &State { position, parameter, ..State::default() })
            })
        };
        let reach = |heap: usize| {
            let is_over_at =
                |distance: i64| is_over([0, 1, 2].map(|own| distance * i64::from(own == heap)));
            match is_over_at(limit as i64) {
                true => Ok(gallop(limit, |distance| is_over_at(distance as i64))),
                false if is_over_at(FARTHEST) => Err(Refusal::TooLarge),
                false => Err(Refusal::Unbounded),
            }
        };
        let reaches: Vec<usize> = (0..rules.heaps).map(reach).collect::<Result<_, _>>()?;

        let mut shape = Shape { course, corner, reaches, starts: vec![0] };
        let last = rules.heaps - 1;
        let rows = shape.reaches[..last].iter().copied().fold(1, usize::saturating_mul);
        let room = limit.checked_sub(rows.saturating_mul(ROW_COST)).ok_or(Refusal::TooLarge)?;
        for row in 0..rows {
            // A row is no longer than the one before it, and seldom much shorter.
            let longest = match shape.row_before(row) {
                Some(before) => shape.row(before).len(),
                None => shape.reaches[last],
            };
            let is_needed = |cut: usize| {
                let mut distances = shape.distances(row);
                distances[last] = longest - 1 - cut;
                !is_over(distances.map(|distance| distance as i64))
            };
            let cells = shape.cells() + longest - gallop(longest, is_needed);
            if cells > room {
                return Err(Refusal::TooLarge);
            }
            shape.starts.push(cells);
        }
        Ok(shape)
    }

    pub fn cells(&self) -> usize {
        self.starts[self.rows()]
    }

    pub fn rows(&self) -> usize {
        self.starts.len() - 1
    }

    /// The most moves that a game within the table can last, if each changes a heap.
    pub fn longest_game(&self) -> usize {
        self.reaches.iter().sum()
    }

    /// The indices of a row's cells.
    pub fn row(&self, row: usize) -> Range<usize> {
        self.starts[row]..self.starts[row + 1]
    }

    /// The distances of the heaps at a row's first cell, with zeros after them.
    pub fn distances(&self, row: usize) -> [usize; 3] {
        match self.reaches[..] {
            [_, second, _] => [row / second, row % second, 0],
            _ => [row, 0, 0],
        }
    }

    /// A row that is one step nearer the corner.
    fn row_before(&self, row: usize) -> Option<usize> {
        match self.reaches[..] {
            [_, second, _] if row.is_multiple_of(second) => row.checked_sub(second),
            _ => row.checked_sub(1),
        }
    }

    /// The distance of a size that is not behind the corner.
    #[inline]
    pub fn distance(&self, heap: usize, size: i64) -> usize {
        usize::try_from(size.abs_diff(self.corner.position[heap])).unwrap_or(usize::MAX)
    }

    /// Whether play can have come to this position from the corner, for all that its heaps show.
    pub fn covers(&self, state: &State) -> bool {
        state.parameter == self.corner.parameter && self.course.may_lead(&self.corner, state)
    }

    /// The cells of the row with these heaps; none if the game is over all along it.
    #[inline]
    pub fn row_at(&self, size_of: impl Fn(usize) -> i64) -> Range<usize> {
        let mut choosers = self.reaches[..self.reaches.len() - 1].iter().enumerate();
        let row = choosers.try_fold(0, |row: usize, (heap, &reach): (usize, &usize)| {
            let distance = self.distance(heap, size_of(heap));
            (distance < reach).then(|| row * reach + distance)
        });
        row.map_or(0..0, |row| self.row(row))
    }

    /// The index of a position that is covered; `None` if it is past the end of the game.
    #[inline]
    pub fn index(&self, size_of: impl Fn(usize) -> i64) -> Option<usize> {
        let last = self.reaches.len() - 1;
        self.row_at(&size_of).nth(self.distance(last, size_of(last)))
    }
}

/// [`first_where`] from 0 to `end`, for an answer that is usually small.
fn gallop(end: usize, holds: impl Fn(usize) -> bool) -> usize {
    let mut start = 0;
    while 2 * start < end && !holds(2 * start) {
        start = 2 * start + 1;
    }
    first_where(start..end.min(2 * start), holds)
}
