//! A workbook of any format as a sparse grid of values.

use std::collections::BTreeMap;
use std::fmt;

use rustc_hash::FxHashMap;
use serde::{Deserialize, Serialize};

use super::ReadError;
use super::paint::Paint;
use super::room::Room;
use super::runs::Runs;
use crate::text::squeeze;

/// The most cells with something in them, over all sheets.
pub const MAX_CELLS: usize = 2_000_000;
const MAX_SHEETS: usize = 250;
/// The most bytes of text in those cells.
const MAX_TEXT: usize = 50 << 20;

#[derive(Debug, Default)]
pub struct Book {
    pub sheets: Vec<Sheet>,
    /// The format's fills cannot be read.
    pub is_colour_blind: bool,
    pub(super) room: Room,
    cells: usize,
    text: usize,
}

#[derive(Debug, Default)]
pub struct Sheet {
    pub name: String,
    pub is_hidden: bool,
    /// In reading order. A blank cell is absent.
    pub cells: BTreeMap<Address, Cell>,
    pub(super) paint: Paint,
    /// Hidden by hand or by a filter.
    pub(super) hidden_rows: Runs<()>,
    /// The first cell of each merged range, with its last.
    pub merged: FxHashMap<Address, Address>,
}

/// Counted from 0; shown as `B7`.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct Address {
    pub row: u32,
    pub column: u32,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Cell {
    pub value: Value,
    pub has_formula: bool,
}

#[derive(Clone, Debug, Default, PartialEq)]
pub enum Value {
    #[default]
    Blank,
    Number(f64),
    Text(Box<str>),
    /// What a spreadsheet makes of a typed `11-12`.
    Date {
        day: u8,
        month: u8,
        year: u16,
    },
    /// What a spreadsheet makes of a typed `19: 15`. The hours may pass 24.
    Time {
        hours: u32,
        minutes: u8,
        seconds: u8,
    },
    Truth(bool),
    /// An error, as it is best shown.
    Other(Box<str>),
    /// A formula whose result was never stored.
    NotCalculated,
}

impl Book {
    pub fn start_sheet(&mut self, name: &str, is_hidden: bool) -> Result<(), ReadError> {
        if self.sheets.len() == MAX_SHEETS {
            return Err(ReadError::TooManySheets { limit: MAX_SHEETS });
        }
        self.sheets.push(Sheet { name: name.to_owned(), is_hidden, ..Sheet::default() });
        Ok(())
    }

    /// Adds a cell to the last sheet, unless it is blank.
    pub fn put(&mut self, at: Address, cell: Cell) -> Result<(), ReadError> {
        if cell == Cell::default() {
            return Ok(());
        }
        let Some(sheet) = self.sheets.last_mut() else { return Ok(()) };
        self.cells += 1;
        if let Value::Text(text) | Value::Other(text) = &cell.value {
            self.text += text.len();
        }
        if self.cells > MAX_CELLS || self.text > MAX_TEXT {
            return Err(ReadError::TooManyCells { limit: MAX_CELLS });
        }
        sheet.cells.insert(at, cell);
        Ok(())
    }

    pub fn sheet(&self, name: &str) -> Option<&Sheet> {
        self.sheets.iter().find(|sheet| sheet.name == name)
    }
}

impl Sheet {
    pub fn value(&self, at: Address) -> &Value {
        self.cells.get(&at).map_or(&Value::Blank, |cell| &cell.value)
    }

    pub fn is_row_hidden(&self, row: u32) -> bool {
        self.hidden_rows.get(row).is_some()
    }

    /// Programs that cannot calculate store 0 for every formula. Such zeros are not results.
    pub fn distrust_placeholder_results(&mut self) {
        let formulas = || self.cells.values().filter(|cell| cell.has_formula);
        if formulas().nth(1).is_some() && formulas().all(|cell| cell.value == Value::Number(0.0)) {
            let formulas = self.cells.values_mut().filter(|cell| cell.has_formula);
            formulas.for_each(|cell| cell.value = Value::NotCalculated);
        }
    }
}

impl Address {
    pub const fn new(row: u32, column: u32) -> Address {
        Address { row, column }
    }

    /// Reads `B7`.
    pub fn parse(name: &str) -> Option<Address> {
        let (letters, digits) = name.split_at(name.find(|c: char| c.is_ascii_digit())?);
        let column = letters.bytes().try_fold(0u32, |column, letter| {
            column.checked_mul(26)?.checked_add(u32::from(letter.checked_sub(b'A')?) + 1)
        });
        Some(Address::new(digits.parse::<u32>().ok()?.checked_sub(1)?, column?.checked_sub(1)?))
    }

    /// The cell so many rows down and columns to the right, if there is one.
    pub fn offset(self, rows: i64, columns: i64) -> Option<Address> {
        let moved = |from: u32, by: i64| u32::try_from(i64::from(from).checked_add(by)?).ok();
        Some(Address::new(moved(self.row, rows)?, moved(self.column, columns)?))
    }

    /// The letters of the column.
    pub fn letters(self) -> String {
        let columns =
            std::iter::successors(Some(self.column), |column| (column / 26).checked_sub(1));
        let letters: Vec<char> =
            columns.map(|column| char::from(b'A' + (column % 26) as u8)).collect();
        letters.into_iter().rev().collect()
    }
}

impl Value {
    /// Any number, stored as a number or, if it is whole, as text.
    pub fn number(&self) -> Option<f64> {
        match self {
            Value::Number(number) => Some(*number),
            _ => self.integer().map(|number| number as f64),
        }
    }

    /// Text with nothing to see in it is blank.
    pub fn text(text: &str) -> Value {
        if text.trim().is_empty() { Value::Blank } else { Value::Text(text.into()) }
    }

    pub fn as_text(&self) -> Option<&str> {
        match self {
            Value::Text(text) => Some(text),
            _ => None,
        }
    }

    /// A whole number, stored as a number or as text.
    pub fn integer(&self) -> Option<i64> {
        match self {
            Value::Number(number) => {
                let whole = number.round();
                ((number - whole).abs() < 1e-9 && whole.abs() < 9e15).then_some(whole as i64)
            }
            Value::Text(text) if !text.trim().contains(' ') => squeeze(text).parse().ok(),
            _ => None,
        }
    }
}

impl fmt::Display for Address {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", self.letters(), u64::from(self.row) + 1)
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Blank => Ok(()),
            Value::Number(number) => number.fmt(f),
            Value::Text(text) | Value::Other(text) => f.write_str(text.trim()),
            Value::Truth(truth) => f.write_str(if *truth { "TRUE" } else { "FALSE" }),
            Value::Date { day, month, year } => write!(f, "{day:02}.{month:02}.{year}"),
            Value::Time { hours, minutes, seconds: 0 } => write!(f, "{hours}:{minutes:02}"),
            Value::Time { hours, minutes, seconds } => {
                write!(f, "{hours}:{minutes:02}:{seconds:02}")
            }
            Value::NotCalculated => f.write_str("=…"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn addresses_read_as_in_a_spreadsheet() {
        let names = [0, 25, 26, 701, 702, 16383].map(|column| Address::new(1, column).to_string());
        assert_eq!(names, ["A2", "Z2", "AA2", "ZZ2", "AAA2", "XFD2"]);
        assert_eq!(Address::parse("XFD2"), Some(Address::new(1, 16383)));
    }
}
