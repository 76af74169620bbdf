//! A rectangle of cells.

use std::fmt;

use itertools::Itertools;

use super::grid::Address;

/// The last row and column of a sheet in Excel and in LibreOffice.
const LAST_ROW: &str = "1048576";
const LAST_COLUMN: &str = "XFD";

/// Shown as `B2:D7`, or as `B2` if it is one cell.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Area {
    pub first: Address,
    pub last: Address,
}

impl Area {
    /// The smallest area that holds all the cells; A1 if there are none.
    pub fn around(cells: impl IntoIterator<Item = Address>) -> Area {
        let areas = cells.into_iter().map(|at| Area { first: at, last: at });
        let joined = |a: Area, b: Area| Area {
            first: Address::new(a.first.row.min(b.first.row), a.first.column.min(b.first.column)),
            last: Address::new(a.last.row.max(b.last.row), a.last.column.max(b.last.column)),
        };
        areas.reduce(joined).unwrap_or_default()
    }

    /// Reads `B7`, `$B$7:D9`, `B:D` or `7:9`.
    pub fn parse(name: &str) -> Option<Area> {
        let name = name.replace('$', "");
        let corners = |one: &str, other: &str| {
            Some(Area::around([Address::parse(one)?, Address::parse(other)?]))
        };
        let Some((one, other)) = name.split_once(':') else { return corners(&name, &name) };
        let columns = || corners(&format!("{one}1"), &format!("{other}{LAST_ROW}"));
        let rows = || corners(&format!("A{one}"), &format!("{LAST_COLUMN}{other}"));
        corners(one, other).or_else(columns).or_else(rows)
    }

    pub fn corners(self) -> [Address; 2] {
        [self.first, self.last]
    }

    pub fn contains(self, at: Address) -> bool {
        self.overlaps(Area { first: at, last: at })
    }

    pub fn overlaps(self, other: Area) -> bool {
        self.first.row <= other.last.row
            && other.first.row <= self.last.row
            && self.first.column <= other.last.column
            && other.first.column <= self.last.column
    }

    pub fn height(self) -> u64 {
        u64::from(self.last.row - self.first.row) + 1
    }

    pub fn width(self) -> u64 {
        u64::from(self.last.column - self.first.column) + 1
    }

    pub fn size(self) -> u64 {
        self.height().saturating_mul(self.width())
    }

    /// In reading order.
    pub fn cells(self) -> impl Iterator<Item = Address> {
        let (rows, columns) =
            (self.first.row..=self.last.row, self.first.column..=self.last.column);
        rows.cartesian_product(columns).map(|(row, column)| Address::new(row, column))
    }
}

impl fmt::Display for Area {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first == self.last {
            true => self.first.fmt(f),
            false => write!(f, "{}:{}", self.first, self.last),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn areas_read_as_in_a_spreadsheet() {
        let read = |name| Area::parse(name).map(|area| area.to_string());
        assert_eq!(read("B7").unwrap(), "B7");
        assert_eq!(read("$D$7:B9").unwrap(), "B7:D9");
        assert_eq!(read("B:D").unwrap(), "B1:D1048576");
        assert_eq!(read("7:9").unwrap(), "A7:XFD9");
        assert_eq!([read(""), read("B"), read("7")], [None, None, None]);
    }
}
