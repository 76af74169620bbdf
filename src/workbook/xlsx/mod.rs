//! Reads xlsx. Values come from calamine, cell by cell and never as a dense range. It resolves
//! neither custom palettes nor conditional formats, so paint is read in a pass of its own.

mod colours;
mod parts;
mod rules;
mod sheet;
mod styles;

use std::io::Cursor;

use calamine::{Reader, SheetVisible, Xlsx};

use super::grid::{Address, Book};
use super::xml::Archive;
use super::{ReadError, excel};
pub use parts::Parts;
use styles::Styles;

pub fn read(bytes: &[u8], archive: &mut Archive, parts: &Parts) -> Result<Book, ReadError> {
    let mut book = values(bytes)?;
    let styles = Styles::read(archive, parts)?;
    for (name, part) in &parts.sheets {
        if let Some(sheet) = book.sheets.iter_mut().find(|sheet| sheet.name == *name) {
            sheet::read(archive, part, &styles, sheet, &mut book.room)?;
        }
    }
    Ok(book)
}

fn values(bytes: &[u8]) -> Result<Book, ReadError> {
    let mut source = Xlsx::new(Cursor::new(bytes)).map_err(ReadError::damaged)?;
    let mut book = Book::default();
    for sheet in excel::worksheets(source.sheets_metadata()) {
        book.start_sheet(&sheet.name, sheet.visible != SheetVisible::Visible)?;
        let mut cells = source.worksheet_cells_reader(&sheet.name).map_err(ReadError::damaged)?;
        while let Some(record) =
            cells.next_cell_with_formula_metadata().map_err(ReadError::damaged)?
        {
            let (row, column) = record.pos;
            let cell = excel::cell(&record.value.into(), record.formula.is_some());
            book.put(Address::new(row, column), cell)?;
        }
    }
    Ok(book)
}
