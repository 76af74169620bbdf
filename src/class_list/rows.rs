//! A file as tables of tidy text.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::ListError;
use super::shape::{Line, Shape};
use crate::names::composed;
use crate::text::{decode, printable};
use crate::workbook::{self, Sheet};

/// Columns past this hold marks and dates, not names.
const MAX_COLUMNS: u32 = 30;
/// A line of text may hold a whole class.
const MAX_FIELDS: usize = 2_000;
/// Electronic registers give these the name `.xls`.
const MARKUP: [&str; 4] = ["<html", "<table", "<?xml", "<!doctype"];

pub type Row = Vec<String>;

pub struct Table {
    /// None is empty.
    pub rows: Vec<Row>,
    pub hidden: usize,
    /// Its cells were parted by commas, as names are in a sentence.
    pub has_commas: bool,
}

/// One for a text, and one for each sheet of a workbook.
pub fn tables(file: &[u8]) -> Result<Vec<Table>, ListError> {
    if workbook::is_workbook(file) {
        let book = workbook::read(file).map_err(ListError::Workbook)?;
        return Ok(book.sheets.iter().filter(|sheet| !sheet.is_hidden).map(of_sheet).collect());
    }
    let text = decode(file).map_err(|_| ListError::ListNotText)?;
    if text.starts_with("%PDF") || text.starts_with("{\\rtf") {
        return Err(ListError::ListNotText);
    }
    let lower = text.to_lowercase();
    if MARKUP.iter().any(|tag| lower.contains(tag)) {
        return Err(ListError::ListIsMarkup);
    }
    Ok(vec![of_text(&text)])
}

fn of_sheet(sheet: &Sheet) -> Table {
    let cells = sheet.cells.iter().filter(|(at, _)| at.column < MAX_COLUMNS);
    let (mut rows, mut hidden) = (Vec::new(), 0);
    for (index, cells) in &cells.chunk_by(|(at, _)| at.row) {
        if sheet.is_row_hidden(index) {
            hidden += 1;
            continue;
        }
        let mut row = Row::new();
        for (at, cell) in cells {
            row.resize(at.column as usize, String::new());
            row.push(cell.value.to_string());
        }
        rows.push(row);
    }
    Table { rows: tidy(rows), hidden, has_commas: false }
}

fn of_text(text: &str) -> Table {
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("sep="));
    // A quoted cell may break into two lines.
    let is_open = |line: &str| line.matches('"').count() % 2 == 1;
    let lines =
        lines.map(String::from).coalesce(|line, next| match is_open(&line) && is_open(&next) {
            true => Ok(format!("{line} {next}")),
            false => Err((line, next)),
        });
    let lines = lines.collect_vec();
    let uses = |mark: u8| lines.iter().filter(|line| line.as_bytes().contains(&mark)).count();
    let is_usual = |&mark: &u8| 2 * uses(mark) >= lines.len();
    let separator = [b'\t', b';', b',', b'|'].into_iter().find(is_usual);
    // Each line is read alone, so that a stray quote cannot swallow the pupils after it.
    let row = |line: &String| {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.has_headers(false).delimiter(separator.unwrap_or(0));
        let record =
            reader.from_reader(line.trim_matches(' ').as_bytes()).into_records().next()?.ok()?;
        Some(record.iter().take(MAX_FIELDS).map(String::from).collect())
    };
    let rows = tidy(lines.iter().filter_map(row).collect());
    Table { rows, hidden: 0, has_commas: separator == Some(b',') }
}

fn tidy(rows: Vec<Row>) -> Vec<Row> {
    let tidy = |cell: &String| {
        let text = composed(&printable(cell)).replace(['\u{FEFF}', '\u{200B}', '\u{AD}'], "");
        // Digits may be typed in their wide form.
        let plain = |c: char| if c.is_numeric() { c.nfkc().collect() } else { String::from(c) };
        text.chars().map(plain).collect::<String>().split_whitespace().join(" ")
    };
    let rows = rows.iter().map(|row| row.iter().map(tidy).collect_vec());
    rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).collect()
}

/// The pupils of a cell that holds several: `1. Ли Анна 2. Ким Олег`, or `Девочки: Ли Анна, Ким Яна`.
/// Any other cell is given back whole.
pub fn several(cell: &str) -> Vec<String> {
    let is_name = |text: &String| Line::read(text).shape == Shape::Name;
    let words = cell.split(' ').collect_vec();
    let by_numbers = words.chunk_by(|_, next| !begins_an_item(next)).map(|item| item.join(" "));
    let by_numbers = by_numbers.collect_vec();
    if by_numbers.len() > 1 && by_numbers.iter().all(is_name) {
        return by_numbers;
    }
    let parts = cell.split_inclusive([',', ';', ':']).map(|part| part.trim().to_owned());
    let parts = parts.collect_vec();
    let is_label = |part: &String| Line::read(part).shape == Shape::Label;
    let is_full_name = |part: &String| is_name(part) && part.contains(' ');
    let names = if parts.first().is_some_and(is_label) { &parts[1..] } else { &parts[..] };
    if parts.len() > 1 && names.iter().all(is_full_name) { parts } else { vec![cell.to_owned()] }
}

/// `4`, `4.`, `4)` or `4.Гаврилов`.
fn begins_an_item(word: &str) -> bool {
    let rest = word.trim_start_matches(|c: char| c.is_ascii_digit());
    rest.len() < word.len() && (rest.is_empty() || rest.starts_with(['.', ')']))
}
