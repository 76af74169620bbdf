//! Reads the pupils' names from a list as a school has it: text, CSV or a spreadsheet.
//!
//! [`rows`] makes a table of the file, [`columns`] finds where the names stand, and [`block`]
//! tells the pupils from the titles and signatures round them, by the [`shape`] of each line.

mod block;
mod columns;
mod rows;
mod shape;

use itertools::Itertools;
use serde::Serialize;

use crate::workbook::ReadError;
use rows::Table;

/// A sheet with no more names than this, beside a fuller one, is a cover.
const COVER_LINES: usize = 2;

#[derive(Clone, Debug, Default)]
pub struct ClassList {
    pub names: Vec<String>,
    /// The lines, and the remarks after names, that were left out.
    pub skipped: Vec<String>,
    /// How many rows were left out because they are hidden or filtered away.
    pub hidden: usize,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum ListError {
    NoNames,
    SeveralLists,
    SeveralColumns {
        first: String,
        second: String,
    },
    ListNotText,
    ListIsMarkup,
    ListGarbled {
        text: String,
    },
    #[serde(untagged)]
    Workbook(ReadError),
}

pub fn read(file: &[u8]) -> Result<ClassList, ListError> {
    let mut lists: Vec<ClassList> = rows::tables(file)?.iter().map(list).try_collect()?;
    let least =
        if lists.iter().any(|list| list.names.len() > COVER_LINES) { COVER_LINES } else { 0 };
    let full = lists.iter().positions(|list| list.names.len() > least).at_most_one();
    let full = full.map_err(|_| ListError::SeveralLists)?.ok_or(ListError::NoNames)?;
    let mut list = lists.remove(full);
    list.skipped.extend(lists.into_iter().flat_map(|cover| cover.names));
    match list.names.iter().find(|name| shape::is_garbled(name)) {
        Some(name) => Err(ListError::ListGarbled { text: name.clone() }),
        None => Ok(list),
    }
}

fn list(table: &Table) -> Result<ClassList, ListError> {
    let entries = columns::entries(table)?;
    Ok(ClassList { hidden: table.hidden, ..block::pupils(&table.rows, &entries) })
}
