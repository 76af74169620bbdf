//! Reads what is typed in a cell of a table.

use super::report::{Doubt, Place};
use crate::game::State;
use crate::solve::Score;
use crate::text::{Notation, shortened};
use crate::workbook::{Address, Sheet, Value};

/// A pupil's score for one position.
#[derive(Clone, Debug)]
pub struct Mark {
    pub place: Place,
    pub state: State,
    pub score: Score,
}

/// The score in a cell; `None` if it is blank.
pub fn read(sheet: &Sheet, at: Address, notation: Notation) -> Result<Option<Score>, Doubt> {
    let value = sheet.value(at);
    let score = match value {
        Value::Blank => return Ok(None),
        Value::Number(_) => value.integer().and_then(|number| notation.read(&number.to_string())),
        Value::Text(text) => notation.read(text),
        Value::Other(_) | Value::NotCalculated => None,
    };
    score.map(Some).ok_or_else(|| unreadable(sheet, at))
}

pub fn unreadable(sheet: &Sheet, at: Address) -> Doubt {
    let (name, cell) = (sheet.name.clone(), at.to_string());
    match sheet.value(at) {
        Value::NotCalculated => Doubt::NotCalculated { sheet: name, cell },
        value => {
            Doubt::UnreadableCell { sheet: name, cell, text: shortened(&value.to_string(), 30) }
        }
    }
}

pub fn place(sheet: &Sheet, cell: Address) -> Place {
    Place { sheet: sheet.name.clone(), cell }
}
