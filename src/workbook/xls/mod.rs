//! Reads the values of an xls through calamine, which knows nothing of its paint.

mod packing;
mod records;

use std::io::Cursor;

use calamine::{Reader, SheetVisible, Xls, XlsError, XlsOptions};

use super::grid::{Address, Book, MAX_CELLS};
use super::{ReadError, excel};

const TOO_MANY_CELLS: ReadError = ReadError::TooManyCells { limit: MAX_CELLS };

pub fn read(bytes: &[u8]) -> Result<Book, ReadError> {
    let mut book = match read_rows(bytes, |row| row) {
        Err(TOO_MANY_CELLS) => {
            let packed = packing::without_empty_rows(bytes).ok_or(TOO_MANY_CELLS)?;
            read_rows(&packed.bytes, |row| packed.true_row(row))
        }
        result => result,
    }?;
    let hidden = records::open(bytes).map(|(.., records)| records::hidden_rows(&records));
    for (sheet, rows) in book.sheets.iter_mut().zip(hidden.unwrap_or_default()) {
        sheet.hidden_rows = rows;
    }
    Ok(book)
}

/// `true_row` tells where the pupil sees the cells of a row of the file.
fn read_rows(bytes: &[u8], true_row: impl Fn(u32) -> u32) -> Result<Book, ReadError> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    let mut source =
        Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
            XlsError::Password => ReadError::Password,
            XlsError::CellLimitExceeded { .. } => TOO_MANY_CELLS,
            other => ReadError::damaged(other),
        })?;
    let mut book = Book::default();
    book.is_colour_blind = true;
    for sheet in excel::worksheets(source.sheets_metadata()) {
        book.start_sheet(&sheet.name, sheet.visible != SheetVisible::Visible)?;
        let values = source.worksheet_range(&sheet.name).map_err(ReadError::damaged)?;
        let formulas = source.worksheet_formula(&sheet.name).unwrap_or_default();
        let merged = source.merge_cells_by_sheet_name(&sheet.name).unwrap_or_default();
        let corner = |(row, column): (u32, u32)| Address::new(row, column);
        if let Some(sheet) = book.sheets.last_mut() {
            sheet.merged =
                merged.iter().map(|range| (corner(range.start), corner(range.end))).collect();
        }
        let (top, left) = values.start().unwrap_or_default();
        for (row, column, data) in values.used_cells() {
            let (row, column) = (top + row as u32, left + column as u32);
            let has_formula =
                formulas.get_value((row, column)).is_some_and(|text| !text.is_empty());
            book.put(Address::new(true_row(row), column), excel::cell(data, has_formula))?;
        }
    }
    Ok(book)
}
