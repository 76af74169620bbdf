//! Reads xlsx and xls through calamine, without ever building a dense range from an xlsx.

use std::io::Cursor;

use calamine::{Data, Reader, SheetType, SheetVisible, Xls, XlsError, XlsOptions, Xlsx};

use super::ReadError;
use super::grid::{Address, Book, Cell, MAX_CELLS, Value};

pub fn xlsx(bytes: &[u8]) -> Result<Book, ReadError> {
    let mut source = Xlsx::new(Cursor::new(bytes)).map_err(ReadError::damaged)?;
    let mut book = Book::default();
    for sheet in worksheets(source.sheets_metadata()) {
        book.start_sheet(&sheet.name, sheet.visible != SheetVisible::Visible)?;
        let mut cells = source.worksheet_cells_reader(&sheet.name).map_err(ReadError::damaged)?;
        while let Some(record) =
            cells.next_cell_with_formula_metadata().map_err(ReadError::damaged)?
        {
            let (row, column) = record.pos;
            book.put(
                Address::new(row, column),
                cell(&record.value.into(), record.formula.is_some()),
            )?;
        }
    }
    Ok(book)
}

pub fn xls(bytes: &[u8]) -> Result<Book, ReadError> {
    let mut options = XlsOptions::default();
    options.max_cells = MAX_CELLS;
    let mut source =
        Xls::new_with_options(Cursor::new(bytes), options).map_err(|error| match error {
            XlsError::Password => ReadError::Password,
            XlsError::CellLimitExceeded { .. } => ReadError::TooManyCells { limit: MAX_CELLS },
            other => ReadError::damaged(other),
        })?;
    let mut book = Book::default();
    book.is_colour_blind = true;
    for sheet in worksheets(source.sheets_metadata()) {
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
            let at = Address::new(top + row as u32, left + column as u32);
            let has_formula =
                formulas.get_value((at.row, at.column)).is_some_and(|text| !text.is_empty());
            book.put(at, cell(data, has_formula))?;
        }
    }
    Ok(book)
}

fn worksheets(all: &[calamine::Sheet]) -> Vec<calamine::Sheet> {
    all.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
}

fn cell(data: &Data, has_formula: bool) -> Cell {
    let value = match data {
        Data::Empty if has_formula => Value::NotCalculated,
        Data::Empty => Value::Blank,
        Data::Int(number) => Value::Number(*number as f64),
        Data::Float(number) => Value::Number(*number),
        Data::String(text) => Value::text(text),
        other => Value::Other(other.to_string().into()),
    };
    Cell { value, has_formula }
}
