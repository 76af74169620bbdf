//! A colour under the whole table, or on whatever is left when the layers are done.

use itertools::Itertools;

use super::{Patch, Role};
use crate::check::claim::Claim;
use crate::check::evidence::Piece;
use crate::check::layouts::Shape;
use crate::check::readings::{Meaning, Reason, costs};
use crate::solve::Score;

/// A colour for all wins may have a slip or two among the losses. One that has more than this
/// share of them is not about wins.
const MIXED: usize = 10;

pub fn role(patch: &Patch) -> Option<Role> {
    let panel = patch.panel;
    let is_deep = |index: &usize| panel.scores[*index] != Some(Score::Win(1));
    let free = panel.open().filter(|&index| !patch.is_hidden(index)).collect_vec();
    let deep = patch.cells.iter().copied().filter(is_deep).collect_vec();
    let covers_most = 2 * deep.len() >= free.iter().copied().filter(is_deep).count().max(1);

    let wins = deep.iter().filter(|&&index| !panel.refutes(index, Claim::Wins(true))).count();
    let rarer = wins.min(deep.len() - wins);
    let is_mixed = rarer >= 2 && rarer * MIXED >= deep.len();
    let is_everywhere = patch.cells.len() == panel.open().count();
    let deepest =
        |cells: &[usize]| cells.iter().filter_map(|&index| panel.scores[index]?.layer()).max();
    let is_to_the_far_end = deepest(&deep) == deepest(&panel.open().collect_vec());
    let is_plainly_so = is_everywhere || is_on_the_axes(patch) || is_the_rest(patch, &deep);
    if !covers_most || !((is_mixed && is_to_the_far_end) || is_plainly_so) {
        return None;
    }
    // It lies under all that is free, or under all but the +1 area, with a few holes.
    let holes = |cells: usize| costs::choose(cells, patch.cells.len());
    let is_deep_only = deep.len() == patch.cells.len();
    let which = holes(free.iter().filter(|index| !is_deep_only || is_deep(index)).count());
    let cost = if is_everywhere { 0.0 } else { costs::UNUSUAL + which };
    Some(Role { meaning: Meaning::Aside(Reason::Background), cost, misfits: Vec::new() })
}

/// Whether the colour has all that the other colours leave, which is wins and losses that are
/// deeper than any of theirs, and than the method needs.
fn is_the_rest(patch: &Patch, deep: &[usize]) -> bool {
    let panel = patch.panel;
    let layer = |index: usize| panel.scores[index]?.layer();
    let painted = panel.open().filter(|&index| patch.is_hidden(index)).filter_map(layer).max();
    let is_win = |&index: &usize| !panel.refutes(index, Claim::Wins(true));
    let is_past_the_end =
        (0..panel.spots.len()).any(|own| panel.is_finished(own) && patch.has(own));
    let telling = if is_past_the_end { &patch.cells } else { deep };
    panel.open().all(|index| panel.spots[index].fill.is_some())
        && deep.iter().all(|&index| layer(index) > painted.max(Score::Win(2).layer()))
        && !telling.iter().map(is_win).all_equal()
}

fn is_on_the_axes(patch: &Patch) -> bool {
    let table = patch.panel.table;
    let axes = table.headings.iter().filter(|piece| matches!(piece, Piece::Fill(_)));
    let (with, without): (Vec<&Piece>, Vec<&Piece>) =
        axes.partition(|piece| table.sheet.seen_fill(piece.at()) == Some(patch.fill));
    table.shape == Shape::Matrix && with.len() > without.len()
}
