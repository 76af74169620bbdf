//! Merged ranges show their first cell alone.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::area::Area;
use super::grid::{Address, Sheet};

impl Sheet {
    /// Drops the values that merged ranges hide, in one sweep down the sheet.
    pub(super) fn drop_covered_values(&mut self) {
        if self.merged.is_empty() {
            return;
        }
        let ranges = self.merged.iter().map(|(&first, &last)| Area::around([first, last]));
        let mut below = ranges.sorted_by_key(|range| range.first).peekable();
        let mut begun = BTreeMap::new();
        self.cells.retain(|&at, _| {
            while let Some(range) = below.next_if(|range| range.first.row <= at.row) {
                if range.last.row >= at.row {
                    begun.insert(range.first.column, range);
                }
            }
            !is_covered(at, &mut begun)
        });
    }
}

/// `begun` holds ranges by their first column, and loses those that end above the cell.
fn is_covered(at: Address, begun: &mut BTreeMap<u32, Area>) -> bool {
    while let Some((&column, &nearest)) = begun.range(..=at.column).next_back() {
        if nearest.last.row >= at.row {
            return nearest.contains(at) && at != nearest.first;
        }
        begun.remove(&column);
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::workbook::grid::Cell;

    #[test]
    fn only_the_first_cell_of_a_merged_range_is_kept() {
        let area = |name| Area::parse(name).unwrap();
        let mut sheet = Sheet::default();
        sheet.cells.extend(area("A1:D3").cells().map(|at| (at, Cell::default())));
        sheet.merged.extend(["B1:C1", "A2:C1048576"].map(area).map(|it| (it.first, it.last)));
        sheet.drop_covered_values();
        assert_eq!(sheet.cells.keys().join(" "), "A1 B1 D1 A2 D2 D3");
    }
}
