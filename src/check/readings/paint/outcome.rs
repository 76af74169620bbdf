//! A colour for the wins, or for the losses, of several layers.

use itertools::Itertools;

use super::{Patch, Role};
use crate::check::claim::Claim;
use crate::check::readings::costs;
use crate::solve::Score;

/// Most cells are wins, so a stripe or a daub is mostly wins too.
const ONE_SLIP_IN: usize = 5;

pub fn roles(patch: &Patch) -> Vec<Role> {
    [true, false].into_iter().filter_map(|wins| role(patch, Claim::Wins(wins))).collect()
}

fn role(patch: &Patch, claim: Claim) -> Option<Role> {
    let panel = patch.panel;
    let layers = patch.scores().into_iter().filter(|&score| claim.holds(score)).collect_vec();
    let deepest = layers.iter().filter_map(|score| score.layer()).max();
    if layers.len() < 2
        || (patch.cells.len() - patch.fitting(claim)) * ONE_SLIP_IN > patch.cells.len()
    {
        return None;
    }
    // The pupil goes through the layers in order, though the +1 area may be left plain.
    let is_gap = |&index: &usize| match panel.scores[index] {
        Some(score) if layers.contains(&score) => !patch.has(index),
        Some(Score::Win(1)) | None => false,
        Some(score) => claim.holds(score) && score.layer() < deepest && !patch.is_hidden(index),
    };
    let gaps = panel.open().filter(|&index| patch.reaches(index)).filter(is_gap).count();
    let covered = panel.open().filter(|&index| !panel.refutes(index, claim)).count();
    // Many gaps are cheaper told as a choice of cells, but never as cheap as an exact layer.
    let many = costs::choose(covered, patch.fitting(claim)) + 4.0 * costs::GAP;
    Some(patch.claiming(claim, costs::UNUSUAL + many.min(costs::GAP * gaps as f64)))
}
