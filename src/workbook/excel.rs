//! What xlsx and xls share: calamine's sheets and cells as kamni's.

use calamine::{Data, SheetType};

use super::dates;
use super::grid::{Cell, Value};

pub fn worksheets(all: &[calamine::Sheet]) -> Vec<calamine::Sheet> {
    all.iter().filter(|sheet| sheet.typ == SheetType::WorkSheet).cloned().collect()
}

pub fn cell(data: &Data, has_formula: bool) -> Cell {
    let as_shown = || Value::Other(data.to_string().into());
    let value = match data {
        Data::Empty if has_formula => Value::NotCalculated,
        Data::Empty => Value::Blank,
        Data::Int(number) => Value::Number(*number as f64),
        Data::Float(number) => Value::Number(*number),
        Data::Bool(truth) => Value::Truth(*truth),
        Data::String(text) => Value::text(text),
        Data::DateTime(moment) => dates::from_excel(moment),
        Data::DateTimeIso(text) => dates::from_iso_date(text).unwrap_or_else(as_shown),
        _ => as_shown(),
    };
    Cell { value, has_formula }
}
