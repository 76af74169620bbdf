//! Finds the columns that hold the pupils' names, and reads a line from each of their cells.

use itertools::Itertools;

use super::ListError;
use super::rows::{Row, Table, several};
use super::shape::{Line, Shape, heads_names, names_an_adult};
use crate::names::folded_words;

/// The header is looked for in so many rows.
const HEAD_ROWS: usize = 30;
/// A surname, a first name and a patronymic.
const NAME_PARTS: usize = 3;
/// Relatives' surnames share this many first letters, or all that the shorter one has.
const FAMILY_LETTERS: usize = 4;

/// What may be a pupil.
#[derive(Clone, Debug)]
pub struct Entry {
    pub row: usize,
    pub line: Line,
}

/// The columns that together hold one person's name.
type Person = Vec<usize>;

/// In the order of the list.
pub fn entries(table: &Table) -> Result<Vec<Entry>, ListError> {
    let rows = &table.rows;
    if let Some(across) = across_a_row(rows) {
        return Ok(across);
    }
    let head = rows.iter().take(HEAD_ROWS).position(|row| row.iter().any(|cell| heads_names(cell)));
    let headed = head.map(|head| by_header(rows, head)).filter(|people| !people.is_empty());
    let first = head.filter(|&head| head + 1 < rows.len()).map_or(0, |head| head + 1);
    let is_headed = headed.is_some();
    let people = headed.unwrap_or_else(|| by_shape(&rows[first..]));
    let column = |(index, person): (usize, &Person)| {
        let left = index.checked_sub(1).and_then(|before| people[before].last());
        let entry = |row| read(rows, row, person, left.map_or(0, |column| column + 1));
        (first..rows.len()).flat_map(entry).collect_vec()
    };
    let mut columns = people.iter().enumerate().map(column).map(rejoined).collect_vec();
    columns.retain(|column| names(column).next().is_some() || people.len() == 1);
    let all = columns.concat();
    let is_side_by_side = !names(&all).map(|entry| entry.row).all_unique();
    let numbers = names(&all).map(|entry| entry.line.number).collect_vec();
    if is_side_by_side && numbers.iter().all(Option::is_some) && numbers.iter().all_unique() {
        return Ok(all.into_iter().sorted_by_key(|entry| entry.line.number).collect());
    }
    let [pupils, others, ..] = &columns[..] else { return Ok(all) };
    let is_one_line = names(&all).map(|entry| entry.row).all_equal();
    if !is_one_line && are_relatives(pupils, others) {
        return Ok(pupils.clone());
    }
    if is_one_line || (table.has_commas && !is_headed) {
        return Ok(every_cell(rows, first));
    }
    let example = |column| names(column).map(|entry| entry.line.text.clone()).next();
    Err(ListError::SeveralColumns {
        first: example(pupils).unwrap_or_default(),
        second: example(others).unwrap_or_default(),
    })
}

/// The names of a table that has a column for each pupil.
fn across_a_row(rows: &[Row]) -> Option<Vec<Entry>> {
    let mut whole = every_cell(rows, 0);
    whole.retain(|own| own.line.shape == Shape::Name && own.line.text.contains(' '));
    let is_across = whole.len() > NAME_PARTS && whole.iter().map(|own| own.row).all_equal();
    let has_numbers = whole.iter().all(|own| own.line.number.is_some());
    (is_across && rows.len() > 1 && !has_numbers).then_some(whole)
}

fn names(entries: &[Entry]) -> impl Iterator<Item = &Entry> {
    entries.iter().filter(|entry| entry.line.shape == Shape::Name)
}

/// A number in a cell of its own is looked for from the column `left` on.
fn read(rows: &[Row], row: usize, person: &Person, left: usize) -> Vec<Entry> {
    let cells = person.iter().filter_map(|&column| rows[row].get(column));
    let text = cells.filter(|cell| !cell.is_empty()).join(" ");
    let mut before = rows[row].iter().take(person[0]).skip(left);
    let number: Option<u32> =
        before.find_map(|cell| cell.trim_end_matches(['.', ')']).parse().ok());
    let entry = |text: String| {
        let line = match number {
            Some(number) if Line::read(&text).number.is_none() => {
                Line::read(&format!("{number}. {text}"))
            }
            _ => Line::read(&text),
        };
        Entry { row, line }
    };
    several(&text).into_iter().filter(|text| !text.is_empty()).map(entry).collect()
}

/// A patronymic that has wrapped to a line of its own goes back to its name.
fn rejoined(entries: Vec<Entry>) -> Vec<Entry> {
    let is_patronymic = |line: &Line| {
        let ends_so = ["вич", "вна", "ична"].iter().any(|ending| line.text.ends_with(ending));
        ends_so && line.number.is_none() && !line.text.contains(' ')
    };
    let lacks_one = |name: &&mut Entry| name.line.text.split(' ').count() + 1 == NAME_PARTS;
    let mut joined: Vec<Entry> = Vec::new();
    for entry in entries {
        match joined.last_mut().filter(lacks_one) {
            Some(name) if is_patronymic(&entry.line) => {
                name.line.text += &format!(" {}", entry.line.text)
            }
            _ => joined.push(entry),
        }
    }
    joined
}

fn every_cell(rows: &[Row], first: usize) -> Vec<Entry> {
    let cells = (first..rows.len()).flat_map(|row| (0..rows[row].len()).map(move |at| (row, at)));
    cells.flat_map(|(row, column)| read(rows, row, &vec![column], column)).collect()
}

/// The people whose columns the header names, without the parents.
fn by_header(rows: &[Row], head: usize) -> Vec<Person> {
    // «Обучающийся» may stand over «Фамилия» and «Имя».
    let is_head = |row: &Row| row.iter().any(|cell| heads_names(cell));
    let head = if rows.get(head + 1).is_some_and(is_head) { head + 1 } else { head };
    let is_adults = |column: usize| {
        let above = head.checked_sub(1).map_or(&[][..], |row| &rows[row][..]);
        // A merged heading has its text in its first cell. One alone in its row is a title.
        let headings = above.iter().enumerate().filter(|(_, cell)| !cell.is_empty()).collect_vec();
        let own = headings.iter().rfind(|(at, _)| *at <= column);
        headings.len() > 1 && own.is_some_and(|(_, cell)| names_an_adult(cell))
    };
    let columns = rows[head].iter().positions(|cell| heads_names(cell));
    let mut people: Vec<Person> = Vec::new();
    for column in columns.filter(|&column| !is_adults(column)) {
        let is_repeated = |own: &usize| rows[head][*own] == rows[head][column];
        match people.last_mut() {
            Some(last) if !last.iter().any(is_repeated) && !is_whole(&rows[head + 1..], last) => {
                last.push(column)
            }
            _ => people.push(vec![column]),
        }
    }
    people
}

/// Whether these columns already hold whole names of three words.
fn is_whole(rows: &[Row], person: &Person) -> bool {
    let words = |row: &Row| -> usize {
        person.iter().filter_map(|&at| row.get(at)).map(|cell| cell.split(' ').count()).sum()
    };
    2 * rows.iter().filter(|row| words(row) >= NAME_PARTS).count() > rows.len()
}

/// The people of a table with no header: a column of whole names, or a few columns of one word.
fn by_shape(rows: &[Row]) -> Vec<Person> {
    let width = rows.iter().map(Vec::len).max().unwrap_or(0);
    let lines = |column: usize| {
        let cells = rows.iter().filter_map(|row| row.get(column)).filter(|cell| !cell.is_empty());
        cells.flat_map(|cell| several(cell)).map(|text| Line::read(&text)).collect_vec()
    };
    let columns = (0..width).map(lines).collect_vec();
    let is_worded = |line: &&Line| {
        matches!(line.shape, Shape::Name | Shape::Word) && line.text.chars().count() > 1
    };
    let worded = |column: usize| columns[column].iter().filter(is_worded).collect_vec();
    let fullest = (0..width).map(|column| worded(column).len()).max().unwrap_or(0);
    let holds_names = |column: usize| {
        let texts = worded(column).into_iter().map(|line| &line.text).collect_vec();
        // What many rows share, such as a town or a teacher, is no pupil's name.
        let is_shared = texts.len() >= 5 && texts.iter().unique().count() <= 2 && width > 1;
        !texts.is_empty() && 2 * texts.len() >= columns[column].len() && !is_shared
    };
    let is_one_word = |column: usize| {
        let lines = worded(column);
        2 * lines.iter().filter(|line| !line.text.contains(' ')).count() > lines.len()
    };
    let mut people: Vec<Person> = Vec::new();
    for column in (0..width).filter(|&column| holds_names(column)) {
        let is_full = 2 * worded(column).len() >= fullest;
        let is_numbered = worded(column).iter().all(|line| line.number.is_some());
        match people.last_mut() {
            Some(last)
                if last.ends_with(&[column - 1])
                    && last.len() < NAME_PARTS
                    && is_one_word(column - 1)
                    && !is_numbered =>
            {
                last.push(column)
            }
            Some(_) if is_one_word(column) && !is_numbered => {}
            _ if is_full || is_numbered => people.push(vec![column]),
            _ => {}
        }
    }
    if people.is_empty() {
        let has_letters = |line: &Line| line.shape != Shape::Label;
        people
            .extend(columns.iter().position(|own| own.iter().any(has_letters)).map(|at| vec![at]));
    }
    people
}

/// Whether most of `others` share a surname with the pupil in their row.
fn are_relatives(pupils: &[Entry], others: &[Entry]) -> bool {
    let surname = |entry: &Entry| folded_words(&entry.line.text).into_iter().next();
    let is_related = |other: &&Entry| {
        let pupil = pupils.iter().find(|pupil| pupil.row == other.row);
        pupil.and_then(surname).zip(surname(other)).is_some_and(|(one, other)| {
            one.chars().zip(other.chars()).take(FAMILY_LETTERS).all(|(left, right)| left == right)
        })
    };
    2 * names(others).filter(is_related).count() > names(others).count()
}
