//! What a reading costs. The unit is the bit: a reading that costs one bit more is taken to be
//! half as likely. The cheapest reading is the one that tells the sheet in the fewest words,
//! given the game.

use crate::solve::Score;

pub type Bits = f64;

/// A reading is sure if every reading that would name other mistakes costs this much more.
pub const MARGIN: Bits = 3.0;

/// Any colour fits some layer. Paint is judged only if it fits the game better than chance by
/// this much, which a lone cell never does.
pub const ANCHOR: Bits = 6.0;

/// A wrong idea about the game. About fifty are tried, and most pupils have none.
pub const IDEA: Bits = 10.0;

/// A typed value that is false. Slips are rare, and each could have been any of a dozen values.
pub const WRONG_VALUE: Bits = 10.0;

/// A typed value that means nothing known. It is below [`WRONG_VALUE`], so that numbers which
/// are mostly false under some reading are not read that way.
pub const UNREAD_VALUE: Bits = 6.0;

/// A letter that names who moves. Seven letters that are scores outweigh one slip among them.
pub const MOVER: Bits = 1.5;

/// A cell in the wrong colour, on top of saying which cell it is.
pub const WRONG_FILL: Bits = 3.0;

/// A cell that keeps its colour from a copied table, though the colour now means another layer.
pub const LEFTOVER: Bits = 7.0;

/// A colour that means nothing known, on top of saying which cells have it.
pub const UNREAD_COLOUR: Bits = 4.0;

/// A way of marking other than the one taught: wins and losses only, flags, or totals.
pub const UNUSUAL: Bits = 4.0;

/// A cell that a loose meaning covers and the pupil left out. One who marks every win marks
/// them all, so a layer with a stray cell does not pass for "any win".
pub const GAP: Bits = 4.0;

/// A colour for all wins beside a colour for one layer of them, or likewise for losses.
pub const OVERLAP: Bits = 8.0;

/// A stripe: which row or column it is.
pub const STRIPE: Bits = 7.0;

/// Where a stripe begins and ends, if it does not cross the whole table.
pub const STRIPE_ENDS: Bits = 5.0;

/// A colour for a layer. The method goes through the layers in order, and stops early.
pub fn layer(score: Score) -> Bits {
    let after_the_first = |layer: crate::solve::Layer| layer.0.saturating_sub(2).clamp(1, 6);
    score.layer().map_or(UNUSUAL, |layer| after_the_first(layer).into())
}

/// Saying which `chosen` of so many cells are meant.
pub fn choose(cells: usize, chosen: usize) -> Bits {
    let fewer = chosen.min(cells.saturating_sub(chosen));
    (0..fewer).map(|index| ((cells - index) as f64 / (index + 1) as f64).log2()).sum()
}

#[cfg(test)]
mod tests {
    use super::choose;

    #[test]
    fn choosing_costs_the_logarithm_of_the_ways() {
        assert_eq!([choose(8, 1), choose(8, 7), choose(8, 8), choose(0, 3)], [3.0, 3.0, 0.0, 0.0]);
        assert!((choose(10, 3) - 120f64.log2()).abs() < 1e-9);
    }
}
