//! A colour for one layer, as the method is taught. The pupil may paint only a part of it.

use itertools::Itertools;

use super::{Patch, Role};
use crate::check::claim::Claim;
use crate::check::readings::costs;
use crate::solve::Score;

/// Fewer cells than this are no area.
const SMALLEST_AREA: usize = 3;

/// A role for each layer that holds at least half of the cells.
pub fn roles(patch: &Patch) -> Vec<Role> {
    let panel = patch.panel;
    let counts = patch.cells.iter().filter_map(|&index| panel.scores[index]).counts();
    let role = |score: Score| {
        let fitting = counts[&score];
        let is_fresh =
            |&&index: &&usize| panel.scores[index] == Some(score) || !patch.is_leftover(index);
        let is_open =
            |&index: &usize| panel.scores[index] == Some(score) && !patch.is_hidden(index);
        (2 * fitting >= patch.cells.iter().filter(is_fresh).count()).then(|| {
            let which = costs::choose(panel.open().filter(is_open).count(), fitting);
            patch.claiming(Claim::Exactly(score), costs::layer(score) + which)
        })
    };
    patch.scores().into_iter().filter_map(role).collect()
}

/// Whether the patch fills most of the +1 cells about it. Most of a table is +1, so a thin line
/// there is more likely another layer in the wrong place.
pub fn is_an_area(patch: &Patch) -> bool {
    let panel = patch.panel;
    let is_gap = |&index: &usize| {
        panel.scores[index] == Some(Score::Win(1))
            && panel.spots[index].fill.is_none()
            && patch.spans(index)
    };
    let fitting = patch.fitting(Claim::Exactly(Score::Win(1)));
    fitting >= SMALLEST_AREA.max(panel.open().filter(is_gap).count())
}
