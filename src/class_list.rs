//! Reads the pupils' names from a list as a school has it: text, CSV or a spreadsheet.

use itertools::Itertools;
use serde::Serialize;

use crate::text::{decode, printable, shortened};
use crate::workbook::{self, ReadError, Sheet};

const MAX_NAME: usize = 80;
/// Columns past this hold marks and dates, not names.
const MAX_COLUMNS: u32 = 30;
const COVER_LINES: usize = 2;

/// A column of names is headed by these words alone.
const NAME_WORDS: &str = "фио фамилия фамилии имя имена отчество полное ученик ученика ученики учеников \
    ученица учащийся учащегося учащиеся учащихся обучающийся обучающегося обучающиеся ребенка \
    name names surname lastname firstname first last middle full student students pupil pupils";
/// A line with one of these is a title or a footer.
const TITLE_WORDS: &str = "класс класса классный список группа группы журнал школа год итого всего \
    учитель class list group total teacher";

#[derive(Clone, Debug, Default)]
pub struct ClassList {
    pub names: Vec<String>,
    /// The lines that were not taken for names, for the teacher to see.
    pub skipped: Vec<String>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum ListError {
    NoNames,
    SeveralLists,
    ListNotText,
    #[serde(untagged)]
    Workbook(ReadError),
}

type Row = Vec<String>;

pub fn read(file: &[u8]) -> Result<ClassList, ListError> {
    let tables = match workbook::is_workbook(file) {
        true => {
            let book = workbook::read(file).map_err(ListError::Workbook)?;
            book.sheets.iter().filter(|sheet| !sheet.is_hidden).map(sheet_rows).collect()
        }
        false => vec![text_rows(&decode(file).map_err(|_| ListError::ListNotText)?)?],
    };
    let mut lists =
        tables.iter().map(|rows| list(rows)).filter(|list| !list.names.is_empty()).collect_vec();
    // A line or two on another sheet is a cover; two full sheets may be two classes.
    if lists.iter().any(|list| list.names.len() > COVER_LINES) {
        lists.retain(|list| list.names.len() > COVER_LINES);
    }
    let list = lists.into_iter().at_most_one().map_err(|_| ListError::SeveralLists)?;
    list.ok_or(ListError::NoNames)
}

fn list(rows: &[Row]) -> ClassList {
    let tidy = |cell: &String| {
        printable(cell).replace(['\u{FEFF}', '\u{200B}'], "").split_whitespace().join(" ")
    };
    let rows = rows.iter().map(|row| row.iter().map(tidy).collect_vec());
    let mut rows = rows.filter(|row| row.iter().any(|cell| !cell.is_empty())).collect_vec();
    // A whole class may stand in one line.
    if let [row] = &rows[..]
        && row.iter().filter(|cell| cell.contains(' ')).count() > 1
    {
        rows = row.iter().map(|cell| vec![cell.clone()]).collect();
    }
    names(&rows)
}

fn sheet_rows(sheet: &Sheet) -> Vec<Row> {
    let cells = sheet.cells.iter().filter(|(at, _)| at.column < MAX_COLUMNS);
    let mut rows = Vec::new();
    for (_, cells) in &cells.chunk_by(|(at, _)| at.row) {
        let mut row = Row::new();
        for (at, cell) in cells {
            row.resize(at.column as usize, String::new());
            row.push(cell.value.to_string());
        }
        rows.push(row);
    }
    rows
}

fn text_rows(text: &str) -> Result<Vec<Row>, ListError> {
    if text.starts_with("%PDF") || text.starts_with("{\\rtf") {
        return Err(ListError::ListNotText);
    }
    let lines = text.lines().filter(|line| !line.trim().is_empty() && !line.starts_with("sep="));
    // A quoted cell may break into two lines.
    let is_open = |line: &str| line.matches('"').count() % 2 == 1;
    let lines =
        lines.map(String::from).coalesce(|line, next| match is_open(&line) && is_open(&next) {
            true => Ok(format!("{line} {next}")),
            false => Err((line, next)),
        });
    let lines = lines.collect_vec();
    let uses = |mark: &u8| lines.iter().filter(|line| line.as_bytes().contains(mark)).count();
    let separator =
        [b'\t', b';', b',', b'|'].into_iter().find(|mark| 2 * uses(mark) >= lines.len());
    // Each line is read alone, so that a stray quote cannot swallow the pupils after it.
    let row = |line: &String| {
        let mut reader = csv::ReaderBuilder::new();
        let reader = reader.has_headers(false).delimiter(separator.unwrap_or(0));
        let record =
            reader.from_reader(line.trim_matches(' ').as_bytes()).into_records().next()?.ok()?;
        Some(record.iter().take(1_000).map(String::from).collect())
    };
    Ok(lines.iter().filter_map(row).collect())
}

fn words(text: &str) -> Vec<String> {
    let text = text
        .to_lowercase()
        .replace('ё', "е")
        .replace("ф.и.о", "фио")
        .replace("ф. и. о", "фио")
        .replace("ф.и.", "фио");
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

fn heads_names(cell: &str) -> bool {
    let is_known = |word: &String| NAME_WORDS.split(' ').contains(word.as_str());
    let words = words(cell)
        .into_iter()
        .filter(|word| !["и", "and", "s"].contains(&word.as_str()))
        .collect_vec();
    !words.is_empty() && words.iter().all(is_known) && !cell.contains(|c: char| c.is_ascii_digit())
}

/// A title, a footer, or a bare label of a class such as `11 «А»`.
fn is_title(text: &str) -> bool {
    let words = words(text);
    let is_label =
        text.starts_with(|c: char| c.is_ascii_digit()) && words.concat().chars().count() <= 1;
    is_label || words.iter().any(|word| TITLE_WORDS.split(' ').contains(word.as_str()))
}

/// The text after a number such as `12.` or `№ 3)`, if it begins with one.
fn unnumbered(text: &str) -> Option<&str> {
    let digits = text.trim_start_matches(['№', '#', ' ']);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    let is_number = rest.len() < digits.len() && !rest.starts_with(char::is_alphabetic);
    is_number.then(|| rest.trim_start_matches(['.', ')', ' ', '-', '–', '—']))
}

fn names(rows: &[Row]) -> ClassList {
    let is_head = |row: &Row| row.iter().any(|cell| heads_names(cell));
    let is_numbered = |row: &Row| {
        row.iter().find(|cell| !cell.is_empty()).is_some_and(|cell| unnumbered(cell).is_some())
    };
    let head = rows.iter().take(12).position(is_head);
    let (first, columns) = match head {
        Some(head) => (head + 1, rows[head].iter().positions(|cell| heads_names(cell)).collect()),
        None => {
            let has_numbers = 2 * rows.iter().filter(|row| is_numbered(row)).count() > rows.len();
            (
                rows.iter().position(|row| !has_numbers || is_numbered(row)).unwrap_or(0),
                name_columns(rows),
            )
        }
    };
    let mut list = ClassList::default();
    for (index, row) in rows.iter().enumerate().filter(|(index, _)| Some(*index) != head) {
        let cells = columns.iter().filter_map(|&column| row.get(column));
        let text = cells.filter(|cell| !cell.is_empty()).join(" ");
        let name = unnumbered(&text)
            .unwrap_or(&text)
            .trim_start_matches(['•', ' '])
            .trim_end_matches([',', ';']);
        match index >= first && !name.is_empty() && !is_title(&text) && !is_head(row) {
            true => list.names.push(shortened(name, MAX_NAME)),
            false => list.skipped.push(shortened(row.join(" ").trim(), MAX_NAME)),
        }
    }
    list
}

/// Without a header: the first column of words, and those after it up to a name of three words.
fn name_columns(rows: &[Row]) -> Vec<usize> {
    let cells = |column: usize| rows.iter().filter_map(move |row| row.get(column));
    let mostly = |column: usize, holds: &dyn Fn(&str) -> bool| {
        2 * cells(column).filter(|cell| holds(cell)).count() >= rows.len()
    };
    let is_words = |cell: &str| {
        let text = unnumbered(cell).unwrap_or(cell);
        text.chars().filter(|c| c.is_alphabetic()).count() > 1
            && !text.contains(|c: char| c.is_ascii_digit() || c == '@')
    };
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let Some(first) = (0..width).find(|&column| mostly(column, &is_words)) else {
        return Vec::from_iter(
            (0..width).find(|&column| mostly(column, &|cell| cell.contains(char::is_alphabetic))),
        );
    };
    let is_one_word =
        |cell: &str| is_words(cell) && !unnumbered(cell).unwrap_or(cell).contains(' ');
    // After a whole name come other things, such as a parent's; a value that all share is no name.
    let more = (first + 1..width.min(first + 3)).take_while(|&column| {
        mostly(column - 1, &is_one_word)
            && mostly(column, &is_words)
            && (rows.len() < 5 || cells(column).unique().count() > 2)
    });
    [first].into_iter().chain(more).collect()
}
