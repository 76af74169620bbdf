//! A colour for task 19: the starts from which some move lets the opponent win at once.

use itertools::Itertools;

use super::{Patch, Role};
use crate::check::readings::{Meaning, Panel, Reason, costs};
use crate::game::{Ending, State};
use crate::solve::Score;

/// The starts are painted in full along the rows that are painted at all. Other colours may
/// cover some, but the one that task 19 asks for only as a layer of the method.
pub fn role(patch: &Patch) -> Option<Role> {
    let panel = &patch.panel;
    if patch.scores().len() < 2 || !patch.cells.iter().all(|&index| has_bad_move(panel, index)) {
        return None;
    }
    let rows = patch.cells.iter().map(|&index| panel.place(index).0).dedup().collect_vec();
    let is_of_the_method =
        |index: usize| panel.scores[index].and_then(Score::layer) <= Score::Loss(2).layer();
    // A layer of the method lies among these starts too, and so does a stray cell of its colour.
    let of_the_method = patch.cells.iter().filter(|&&index| is_of_the_method(index)).count();
    let has_the_answer = patch.cells.iter().any(|&index| is_farthest(panel, index));
    if 2 * of_the_method >= patch.cells.len() && !has_the_answer {
        return None;
    }
    let is_gap = |&index: &usize| {
        rows.contains(&panel.place(index).0)
            && !patch.has(index)
            && (!patch.is_hidden(index) || (!is_of_the_method(index) && is_farthest(panel, index)))
            && has_bad_move(panel, index)
    };
    let cost = costs::UNUSUAL + costs::GAP * panel.open().filter(is_gap).count() as f64;
    Some(Role { meaning: Meaning::Aside(Reason::BadMove), cost, misfits: Vec::new() })
}

/// Whether the spot is the farthest from the end of the game, in its row or its column, that has
/// a bad move. Task 19 asks for that one.
pub fn is_farthest(panel: &Panel, index: usize) -> bool {
    let (row, column) = panel.place(index);
    let width = panel.table.width;
    let beside = [(column > 0).then(|| index - 1), (column + 1 < width).then_some(index + 1)];
    let above_and_below = [(row > 0).then(|| index - width), Some(index + width)];
    let is_beyond = |other: usize| {
        let is_deep = |score: &Option<Score>| !matches!(score, Some(Score::Win(1) | Score::Over));
        panel.scores.get(other).is_some_and(is_deep) && !has_bad_move(panel, other)
    };
    has_bad_move(panel, index) && beside.into_iter().chain(above_and_below).flatten().any(is_beyond)
}

pub fn has_bad_move(panel: &Panel, index: usize) -> bool {
    let after = |state: &State| panel.rules.steps(state).unwrap_or_default();
    let wins = |state: &State| {
        after(state)
            .iter()
            .any(|step| panel.rules.ending(&step.to) == Ok(Some(Ending::LastMoveWon)))
    };
    panel.scores[index] != Some(Score::Win(1))
        && after(&panel.spots[index].state).iter().any(|step| wins(&step.to))
}
