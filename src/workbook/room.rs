//! How much paint is kept of one workbook, so that no file can exhaust memory with it.

use super::grid::MAX_CELLS;

/// A pupil's workbook has a few hundred rules of some ten bytes each.
const MAX_RULE_BYTES: usize = 2 << 20;

#[derive(Debug)]
pub struct Room {
    /// Cells with a fill of their own.
    pub cells: Allowance,
    /// Rows, columns and repeated cells with a style.
    pub runs: Allowance,
    /// The text of conditional formats.
    pub rule_bytes: Allowance,
}

#[derive(Debug)]
pub struct Allowance(usize);

impl Default for Room {
    fn default() -> Room {
        Room {
            cells: Allowance(MAX_CELLS),
            runs: Allowance(MAX_CELLS),
            rule_bytes: Allowance(MAX_RULE_BYTES),
        }
    }
}

impl Allowance {
    /// Takes so much, if so much is left.
    pub fn take(&mut self, amount: usize) -> bool {
        self.0.checked_sub(amount).map(|left| self.0 = left).is_some()
    }
}
