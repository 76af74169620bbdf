//! The fast path: the whole table of a game whose play runs one way, filled back from its end.
//!
//! Play runs one way if no move makes any heap smaller, or none makes any larger. Every move then
//! leads to a cell that is already filled, so no graph is needed. A guard only removes moves, a
//! forfeit only changes what a last move is worth, and each state of the memory is one more plane.
//!
//! Nothing is assumed from how a rule is written. The sweep checks each move as it goes, and gives
//! up if one goes back or a rule is undefined. The general method then takes the game.

mod fill;
mod lane;
mod merit;
mod shape;
#[cfg(test)]
mod tests;

use std::cell::Cell;
use std::cmp::Reverse;
use std::ops::{Range, RangeInclusive};

use indexmap::IndexSet;
use itertools::Either;

use super::score::Score;
use crate::game::{Class, Cond, Memory, Play, Rules, State};
use crate::watch::Watch;
use merit::Merit;
pub use shape::{Course, Shape};

/// The work that is allowed for each cell of a limit: enough for a dozen simple moves.
const WORK_PER_CELL: usize = 16;
/// A game with more states of its memory is left to the general method.
const MAX_PLANES: usize = 200;

/// A game's rules in the form that the sweep evaluates.
pub struct Compiled {
    plays: Vec<Play>,
    end: Cond,
    /// The last move has ended the game and lost it.
    forfeit: Cond,
    /// The moves that the winner is said to make after a forfeit.
    forfeit_moves: u8,
    allows_negative: bool,
    allows_idle: bool,
    /// The states of the memory. Those after a `once` move come first, as it may change no heap.
    planes: Vec<Memory>,
    /// For each entry of `moves`, the planes in which it is open, each with the plane after it.
    openings: Vec<Vec<(usize, usize)>>,
}

/// A filled table.
pub struct Sweep {
    pub shape: Shape,
    planes: Vec<Memory>,
    merits: Merits,
}

/// The narrowest cells that hold every score.
enum Merits {
    Narrow(Vec<u16>),
    Wide(Vec<u32>),
}

/// Why there is no table.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Refusal {
    /// Play does not run one way, a rule is undefined somewhere, or a position has too many moves.
    Unsuited,
    /// No table holds all that can arise from these states.
    Unbounded,
    TooLarge,
    Cancelled,
}

impl Compiled {
    pub fn of(rules: &Rules) -> Option<Compiled> {
        let planes = memories(rules)?;
        let mut openings = vec![Vec::new(); rules.moves.len()];
        for (plane, &memory) in planes.iter().enumerate() {
            for (entry, _, after) in rules.open_moves(memory) {
                openings[entry].push((plane, planes.iter().position(|&own| own == after)?));
            }
        }
        let heaps = rules.plain_heaps();
        let end = rules.end.as_ref().map_or(Cond::Constant(false), |end| end.at(&heaps));
        let loses = Cond::Not(rules.last_wins.at(&heaps).into());
        Some(Compiled {
            plays: rules.plays_with_counters(),
            forfeit: match rules.has_forfeits() {
                true => Cond::And(end.clone().into(), loses.into()),
                false => Cond::Constant(false),
            },
            end,
            forfeit_moves: rules.forfeit_counts.into(),
            allows_negative: rules.allow_negative,
            allows_idle: rules.allow_idle,
            planes,
            openings,
        })
    }

    /// The cells that one position takes.
    pub fn planes(&self) -> usize {
        self.planes.len()
    }

    fn openings(&self, play: &Play) -> impl Iterator<Item = (usize, usize)> + use<'_> {
        self.openings[play.entry].iter().copied()
    }

    /// Fills a table, with no more work than `limit` cells are allowed. Adds it up in `work`.
    pub fn sweep(
        &self,
        shape: Shape,
        limit: usize,
        work: &Cell<usize>,
        watch: &Watch,
    ) -> Result<Sweep, Refusal> {
        let allowed = limit.saturating_mul(WORK_PER_CELL);
        let merits = match shape.longest_game() <= u16::LONGEST {
            true => Merits::Narrow(fill::fill(self, &shape, work, allowed, watch)?),
            false => Merits::Wide(fill::fill(self, &shape, work, allowed, watch)?),
        };
        Ok(Sweep { shape, planes: self.planes.clone(), merits })
    }
}

/// Every state of the memory that play can lead to; `None` if they are too many.
fn memories(rules: &Rules) -> Option<Vec<Memory>> {
    let mut found = IndexSet::from([Memory::default()]);
    for index in 0..=MAX_PLANES {
        let Some(&memory) = found.get_index(index) else {
            found.sort_by_key(|memory| Reverse(memory.spent));
            return Some(found.into_iter().collect());
        };
        found.extend(rules.open_moves(memory).map(|(_, _, after)| after));
    }
    None
}

impl Sweep {
    /// At four bytes each, these leave room for the rest within 1 GiB.
    pub const MAX_CELLS: usize = 200_000_000;

    /// The cells of all planes.
    pub fn cells(&self) -> usize {
        self.shape.cells() * self.planes.len()
    }

    /// The score of a state, if the table covers it.
    pub fn score(&self, state: &State) -> Option<Score> {
        let offset = self.offset(state)?;
        let index = self.shape.index(|heap| state.position[heap]);
        Some(index.map_or(Score::Over, |index| self.score_at(offset + index)))
    }

    /// The unfinished states that are `state` with its last heap in `sizes`, by ascending size:
    /// that heap, and the score. The table must cover them.
    pub fn row(
        &self,
        state: &State,
        sizes: RangeInclusive<i64>,
    ) -> impl Iterator<Item = (i64, Score)> + use<'_> {
        let (cells, first) = self.cells_of(state, sizes);
        let (start, step) = (cells.start, self.shape.course.step());
        let ascending = if step > 0 { Either::Left(cells) } else { Either::Right(cells.rev()) };
        ascending
            .map(move |index| (first + step * (index - start) as i64, self.score_at(index)))
            .filter(|(_, score)| *score != Score::Over)
    }

    /// How many of [`Sweep::row`] are of a class.
    pub fn count(&self, state: &State, sizes: RangeInclusive<i64>, class: Class) -> usize {
        let (cells, _) = self.cells_of(state, sizes);
        match &self.merits {
            Merits::Narrow(merits) => Merit::count(&merits[cells], class),
            Merits::Wide(merits) => Merit::count(&merits[cells], class),
        }
    }

    /// The cells of a part of a row, and the last heap at the first of them.
    fn cells_of(&self, state: &State, sizes: RangeInclusive<i64>) -> (Range<usize>, i64) {
        let (shape, last) = (&self.shape, state.position.len() - 1);
        let row = shape.row_at(|heap| state.position[heap]);
        let [near, far] = match shape.course {
            Course::Shrinking => [*sizes.end(), *sizes.start()],
            Course::Growing | Course::Guarded => [*sizes.start(), *sizes.end()],
        };
        let start = self.offset(state).expect("the table covers the row") + row.start;
        let index = |distance: usize| start + distance.min(row.len());
        (
            index(shape.distance(last, near))..index(shape.distance(last, far).saturating_add(1)),
            near,
        )
    }

    fn score_at(&self, index: usize) -> Score {
        match &self.merits {
            Merits::Narrow(merits) => merits[index].score(),
            Merits::Wide(merits) => merits[index].score(),
        }
    }

    /// Where the plane of a state begins, if the table covers the state.
    fn offset(&self, state: &State) -> Option<usize> {
        let plane = self.planes.iter().position(|&memory| memory == state.memory)?;
        self.shape.covers(state).then(|| plane * self.shape.cells())
    }
}
