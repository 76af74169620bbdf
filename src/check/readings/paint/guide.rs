//! Stripes that lead the eye across a matrix: along the start row, down to an answer, or along
//! the diagonal of equal heaps.

use itertools::Itertools;

use super::Patch;
use crate::check::layouts::Shape;
use crate::check::readings::costs::{self, Bits};

/// Fewer cells in a line may be slips.
const SHORTEST: usize = 4;

/// The cells of the patch that lie in stripes, in order, and the cost of those stripes.
pub fn stripes(patch: &Patch) -> Option<(Vec<usize>, Bits)> {
    let (spots, width) = (patch.panel.spots, patch.panel.table.width);
    if patch.panel.table.shape != Shape::Matrix {
        return None;
    }
    let rows =
        (0..spots.len()).step_by(width).map(|first| ((first..first + width).collect_vec(), width));
    let columns = (0..width).map(|first| ((first..spots.len()).step_by(width).collect_vec(), 1));
    let diagonal = (0..spots.len()).filter(|&index| spots[index].state.position.iter().all_equal());
    let lines = rows.chain(columns).chain([(diagonal.collect_vec(), 1)]);
    let (mut cells, mut cost) = (Vec::new(), 0.0);
    for (line, aside) in lines {
        let is_whole = line.iter().all(|&index| spots[index].fill.is_some());
        for stripe in in_line(patch, &line, aside) {
            cells.extend(stripe);
            cost += if is_whole { costs::STRIPE } else { costs::STRIPE + costs::STRIPE_ENDS };
        }
    }
    (!cells.is_empty()).then(|| (cells.into_iter().sorted().dedup().collect(), cost))
}

/// The stripes in one line. `aside` is how far the spots of the next line are from its own.
fn in_line(patch: &Patch, line: &[usize], aside: usize) -> Vec<Vec<usize>> {
    let panel = patch.panel;
    // Layers may be painted over a stripe.
    let runs = line.split(|&index| panel.spots[index].fill.is_none());
    let own = |run: &[usize]| {
        run.iter()
            .copied()
            .filter(|&index| patch.has(index) && !panel.is_finished(index))
            .collect_vec()
    };
    let is_thin = |run: &Vec<usize>| {
        let is_flanked = |index: usize| {
            let sides = [index.checked_sub(aside), Some(index + aside)];
            sides.into_iter().flatten().any(|side| side < panel.spots.len() && patch.has(side))
        };
        run.iter().filter(|&&index| !is_flanked(index)).count() >= SHORTEST
    };
    let crosses_layers =
        |run: &Vec<usize>| !run.iter().map(|&index| panel.scores[index]).all_equal();
    let is_dense = |run: &Vec<usize>| {
        let ends = run.first().zip(run.last()).map_or(0..=0, |(&first, &last)| first..=last);
        2 * run.len() >= line.iter().filter(|index| ends.contains(index)).count()
    };
    runs.map(own).filter(is_thin).filter(is_dense).filter(crosses_layers).collect()
}
