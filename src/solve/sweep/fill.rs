//! Fills a table from its last cell to its first, a stretch of a row at a time.

use std::cell::Cell;
use std::ops::Range;

use super::lane::{Lane, Mask, Stretch};
use super::merit::Merit;
use super::shape::{Course, Shape};
use super::{Compiled, Refusal};
use crate::game::{Op, Play, Relation};
use crate::watch::{Stage, Watch};

/// The positions that are evaluated together. Their values stay in the processor's cache.
const STRETCH: usize = 2048;
/// The cost of trying one move on a stretch, beside one unit for each position.
const MOVE_COST: usize = 200;
/// The most moves from one stretch, over all planes and values of counters. Each may take memory.
const MAX_MOVES: usize = 20_000;
/// The cells filled between two reports of progress.
const REPORT_EVERY: usize = 1 << 18;

/// Where the moves of one kind lead from a stretch.
struct Targets {
    /// The positions from which the move ends the game and wins it.
    wins: Mask,
    /// Those from which it ends the game and loses it.
    forfeits: Mask,
    /// Those from which it leads to a cell of the table.
    inside: Mask,
    /// The index of that cell.
    cells: Lane,
}

struct Filler<'a, M> {
    game: &'a Compiled,
    shape: &'a Shape,
    /// A table for each plane, one after another, and then one cell that stands for no move.
    merits: Vec<M>,
    /// The moves that lead to a cell of the stretch itself, and so must wait for it. For each
    /// plane and each move, the index in `merits` from each position up to the last that has it.
    near: Vec<Vec<Vec<u32>>>,
    /// The positions with a move to the very next cell, if there is one plane. This usual kind of
    /// near move is kept apart, as its merit can be carried along in a register.
    steps: Range<usize>,
    /// How many more moves may be tried on the stretch.
    moves_left: usize,
    /// The work at which to give up.
    due: usize,
}

/// The merits of every plane, one after another. It adds up its `work`, and gives up early if that
/// is on course to pass what is `allowed`.
pub fn fill<M: Merit>(
    game: &Compiled,
    shape: &Shape,
    work: &Cell<usize>,
    allowed: usize,
    watch: &Watch,
) -> Result<Vec<M>, Refusal> {
    let (total, planes) = (shape.cells(), game.planes.len());
    // The last rows are short and so cost more for each cell, which the eighth makes up for.
    let due = |done: usize| allowed / total * done + allowed / 8;
    let merits = vec![M::NO_MOVE; total * planes + 1];
    let near = vec![Vec::new(); planes];
    let mut filler = Filler { game, shape, merits, near, steps: 0..0, moves_left: 0, due: 0 };
    for row in (0..shape.rows()).rev() {
        let cells = shape.row(row);
        for first in cells.clone().step_by(STRETCH).rev() {
            if watch.is_cancelled() {
                return Err(Refusal::Cancelled);
            }
            (filler.moves_left, filler.due) = (MAX_MOVES, due(total - first));
            let end = cells.end.min(first + STRETCH);
            let heaps = heaps(shape, row, first - cells.start);
            let parameter = shape.corner.parameter;
            let stretch =
                Stretch { length: end - first, heaps: &heaps, counter: 0, parameter, work };
            if filler.try_moves(stretch, first..end).is_none() {
                return Err(if work.get() > filler.due {
                    Refusal::TooLarge
                } else {
                    Refusal::Unsuited
                });
            }
            filler.conclude(first..end);
            if first == 0 || first / REPORT_EVERY != end / REPORT_EVERY {
                watch.report(Stage::Solving, total - first, total);
            }
        }
    }
    Ok(filler.merits)
}

/// The heaps along a row, from one of its cells on.
fn heaps(shape: &Shape, row: usize, column: usize) -> Vec<Lane> {
    let (corner, step) = (&shape.corner.position, shape.course.step());
    let size = |(heap, distance): (&i64, usize)| heap + step * distance as i64;
    let mut heaps: Vec<Lane> =
        corner.iter().zip(shape.distances(row)).map(size).map(Lane::from).collect();
    let last = corner.len() - 1;
    heaps[last] = Lane::Line { first: size((&corner[last], column)), step };
    heaps
}

impl<M: Merit> Filler<'_, M> {
    /// Leaves in each cell the best merit among its moves, but for those that are `near`.
    /// `None` if a rule is undefined somewhere, a move does not lead onward, or they are too many.
    fn try_moves(&mut self, stretch: Stretch, cells: Range<usize>) -> Option<()> {
        let live = stretch.fails(&self.game.end, &Mask::Run(0..stretch.length))?;
        for play in &self.game.plays {
            let Some((first, last)) = &play.counter else {
                self.try_move(play, stretch, &live, cells.clone())?;
                continue;
            };
            let (first, last) = (stretch.values(first, &live)?, stretch.values(last, &live)?);
            let positions = || (0..stretch.length).filter(|&at| live.has(at));
            let least = positions().map(|at| first.at(at)).min().unwrap_or(1);
            let greatest = positions().map(|at| last.at(at)).max().unwrap_or(0);
            for counter in least..=greatest {
                let begun = stretch.compare(&first, Relation::Le, &counter.into(), &live);
                let within = stretch.compare(&last, Relation::Ge, &counter.into(), &begun);
                self.try_move(play, Stretch { counter, ..stretch }, &within, cells.clone())?;
            }
        }
        Some(())
    }

    fn try_move(
        &mut self,
        play: &Play,
        stretch: Stretch,
        among: &Mask,
        cells: Range<usize>,
    ) -> Option<()> {
        self.moves_left = self.moves_left.checked_sub(self.game.planes())?;
        if stretch.work.get() > self.due {
            return None;
        }
        let targets = self.targets(play, stretch, among)?;
        let filled = Lane::from(cells.end as i64);
        let far = stretch.compare(&targets.cells, Relation::Ge, &filled, &targets.inside);
        let near = stretch.without(&targets.inside, &far);
        stretch.work.update(|work| work + MOVE_COST);
        for (plane, after) in self.game.openings(play) {
            stretch.work.update(|work| work + stretch.length);
            self.reach(&targets, &far, (plane, after), cells.clone());
            self.put_off(&targets.cells, &near, (plane, after), cells.start);
        }
        Some(())
    }

    /// Notes the moves from one plane that lead to `near` cells.
    fn put_off(&mut self, cells: &Lane, near: &Mask, (plane, after): (usize, usize), first: usize) {
        let is_step =
            matches!(cells, Lane::Line { step: 1, .. }) && cells.at(0) == first as i64 + 1;
        match near {
            _ if near.is_empty() => {}
            Mask::Run(run) if is_step && self.steps.is_empty() && self.game.planes() == 1 => {
                self.steps = run.clone()
            }
            _ => {
                let (offset, end) = (after * self.shape.cells(), near.end());
                let mut targets = vec![(self.merits.len() - 1) as u32; end];
                near.visit(&mut targets, |at, target| {
                    *target = (offset + cells.at(at) as usize) as u32
                });
                self.near[plane].push(targets);
            }
        }
    }

    fn targets(&self, play: &Play, stretch: Stretch, live: &Mask) -> Option<Targets> {
        let mut guards = play.guards.iter();
        let open = guards.try_fold(live.clone(), |open, guard| stretch.holds(guard, &open))?;
        let values = play.heaps.iter().map(|heap| stretch.values(heap, &open));
        let heaps: Vec<Lane> = values.collect::<Option<_>>()?;
        let legal = self.legal(play, stretch, &heaps, open)?;

        let after = Stretch { heaps: &heaps, ..stretch };
        let forfeits = after.holds(&self.game.forfeit, &legal)?;
        let rest = stretch.without(&legal, &forfeits);
        let (inside, cells) = self.locate(after, &rest)?;
        Some(Targets { wins: stretch.without(&rest, &inside), forfeits, inside, cells })
    }

    /// The positions of `open` from which these new heaps are a move. `None` if one is a move
    /// that goes back, or that stays in place and can be made again.
    fn legal(&self, play: &Play, stretch: Stretch, heaps: &[Lane], open: Mask) -> Option<Mask> {
        let changed = || play.changed().map(|heap| (&stretch.heaps[heap], &heaps[heap]));
        let mut legal = open;
        if !self.game.allows_negative {
            for (_, new) in changed() {
                legal = stretch.compare(new, Relation::Ge, &0.into(), &legal);
            }
        }
        let back = if self.shape.course == Course::Shrinking { Relation::Gt } else { Relation::Lt };
        if changed().any(|(old, new)| !stretch.compare(new, back, old, &legal).is_empty()) {
            return None;
        } else if play.once {
            return Some(legal);
        }
        let same = |idle: Mask, (old, new)| stretch.compare(new, Relation::Eq, old, &idle);
        let idle = changed().fold(legal.clone(), same);
        (idle.is_empty() || !self.game.allows_idle).then(|| stretch.without(&legal, &idle))
    }

    /// Which of these positions have a cell in the table, and the index of each.
    fn locate(&self, stretch: Stretch, among: &Mask) -> Option<(Mask, Lane)> {
        let (shape, heaps) = (self.shape, stretch.heaps);
        let (along, choosers) = heaps.split_last()?;
        if among.is_empty() {
            return Some((Mask::NONE, 0.into()));
        } else if choosers.iter().any(|heap| heap.constant().is_none()) {
            let index = |at: usize| shape.index(|heap| heaps[heap].at(at));
            let cells =
                Lane::Each(stretch.each(among, |at| index(at).map_or(-1, |index| index as i64)));
            return Some((stretch.compare(&cells, Relation::Ge, &0.into(), among), cells));
        }
        let row = shape.row_at(|heap| heaps[heap].at(0));
        let (corner, start) = (shape.corner.position[choosers.len()], row.start as i64);
        let cells = match shape.course {
            Course::Shrinking => stretch.apply(Op::Sub, &(start + corner).into(), along, among)?,
            _ => stretch.apply(Op::Add, &(start - corner).into(), along, among)?,
        };
        Some((stretch.compare(&cells, Relation::Lt, &(row.end as i64).into(), among), cells))
    }

    /// Takes into account the moves from one plane that end the game or lead to `far` cells.
    fn reach(
        &mut self,
        targets: &Targets,
        far: &Mask,
        planes: (usize, usize),
        cells: Range<usize>,
    ) {
        let (plane, after) = planes;
        let (own, other) = (plane * self.shape.cells(), after * self.shape.cells());
        // The far cells, which are filled, are all in another plane or later in this one.
        let places =
            [own + cells.start..own + cells.end, other + cells.end..other + self.shape.cells()];
        let [best, filled] = self.merits.get_disjoint_mut(places).expect("the two do not overlap");
        targets.wins.visit(best, |_, best| *best = M::OVER);
        targets.forfeits.visit(best, |_, best| *best = M::win(self.game.forfeit_moves).max(*best));
        let place = |at: usize| targets.cells.at(at) as usize - cells.end;
        match (far, &targets.cells) {
            // The usual case, two runs side by side, is a loop that vectorises.
            (Mask::Run(run), Lane::Line { step: 1, .. }) if !run.is_empty() => {
                let pairs = best[run.clone()].iter_mut().zip(&filled[place(run.start)..]);
                pairs.for_each(|(best, merit)| *best = (*best).max(*merit));
            }
            _ => far.visit(best, |at, best| *best = filled[place(at)].max(*best)),
        }
    }

    /// Turns the best merit among each cell's moves into its own. A cell may need the one after it,
    /// so this goes one by one.
    fn conclude(&mut self, cells: Range<usize>) {
        let (merits, total) = (&mut self.merits[..], self.shape.cells());
        let best = |merits: &[M], own: usize, near: &[Vec<u32>], at: usize| {
            let reached = near.iter().filter_map(|targets| targets.get(at));
            reached.fold(merits[own], |best, &to| best.max(merits[to as usize]))
        };
        if let [near] = &self.near[..] {
            // Most of a table is won at once, and such cells wait for no other.
            let own = &mut merits[cells.clone()];
            let open = own.iter().rposition(|&best| best != M::OVER).map_or(0, |last| last + 1);
            own[open..].fill(M::win(1));
            let (steps, mut next) = (std::mem::take(&mut self.steps), M::win(1));
            for (at, cell) in (cells.start..cells.start + open).enumerate().rev() {
                let by_step = if steps.contains(&at) { next } else { M::NO_MOVE };
                next = best(merits, cell, near, at).max(by_step).before();
                merits[cell] = next;
            }
        } else {
            for (at, cell) in cells.enumerate().rev() {
                for (plane, near) in self.near.iter().enumerate() {
                    let own = plane * total + cell;
                    merits[own] = best(merits, own, near, at).before();
                }
            }
        }
        self.near.iter_mut().for_each(Vec::clear);
    }
}
