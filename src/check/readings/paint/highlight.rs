//! Colours that pick cells out and say nothing of their scores.

use rustc_hash::FxHashSet;

use super::{Patch, Role, bad_move};
use crate::check::claim::Claim;
use crate::check::layouts::Shape;
use crate::check::readings::{Meaning, Reading, Reason, ScoreClaim, costs};
use crate::check::workings::Workings;
use crate::solve::Score;
use crate::workbook::Address;

/// The answers to the three tasks are four cells.
pub const MOST_CELLS: usize = 4;

/// A few cells in a colour of their own. While a layer of the method has no colour, they could
/// be that layer in the wrong place, unless they are just what task 19 asks for.
pub fn role(patch: &Patch, has_every_layer: bool) -> Option<Role> {
    let is_task_19 = || patch.cells.iter().all(|&index| bad_move::is_farthest(&patch.panel, index));
    let is_asked_about = |&index: &usize| {
        let layer = patch.panel.scores[index].and_then(Score::layer);
        layer <= Score::Loss(2).layer() || bad_move::has_bad_move(&patch.panel, index)
    };
    let reason = match patch.cells.len() {
        1 if is_task_19() => Reason::BadMove,
        ..=MOST_CELLS if has_every_layer && patch.cells.iter().all(is_asked_about) => {
            Reason::Highlight
        }
        _ => return None,
    };
    let cost = patch.chance() + costs::UNREAD_COLOUR - 1.0;
    Some(Role { meaning: Meaning::Aside(reason), cost, misfits: Vec::new() })
}

/// A colour that fits no layer, on cells in which scores are typed, such as the shade of a form.
pub fn decoration(patch: &Patch, typed: &Reading) -> Option<Role> {
    let is_score = |own: &ScoreClaim| matches!(own.claim, Claim::Exactly(_));
    let scores: FxHashSet<Address> =
        typed.claims().filter(is_score).map(|own| own.piece.at()).collect();
    let under_scores = patch.pieces().filter(|piece| scores.contains(&piece.at())).count();
    let meaning = Meaning::Aside(Reason::Decoration);
    (2 * under_scores >= patch.cells.len().min(scores.len()).max(1)).then(|| Role {
        meaning,
        cost: patch.unread(),
        misfits: Vec::new(),
    })
}

/// In a line of totals, a colour for those that end the game.
pub fn threshold(patch: &Patch) -> Option<Role> {
    let (panel, workings) = (patch.panel, Workings::new(patch.panel.rules));
    let reaches = |index: usize| {
        panel.spots[index].value.number().is_some_and(|total| workings.reaches(total))
    };
    let is_exact = || panel.open().all(|index| reaches(index) == patch.has(index));
    (panel.table.shape == Shape::Strip && is_exact()).then(|| Role {
        meaning: Meaning::Aside(Reason::Threshold),
        cost: 0.0,
        misfits: Vec::new(),
    })
}
