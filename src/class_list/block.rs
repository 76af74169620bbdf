//! Tells the block of pupils from the titles above it and the signatures below.

use std::collections::HashSet;

use itertools::Itertools;

use super::ClassList;
use super::columns::Entry;
use super::rows::Row;
use super::shape::{Line, Shape, names_an_adult, tells_of_leaving};
use crate::text::shortened;

const MAX_NAME: usize = 80;

pub fn pupils(rows: &[Row], entries: &[Entry]) -> ClassList {
    let is_pupil = choose(rows, entries);
    let chosen = |wanted: bool| {
        entries.iter().zip(&is_pupil).filter(move |(_, is)| **is == wanted).map(|(entry, _)| entry)
    };
    let mut list = ClassList::default();
    let used: HashSet<usize> = chosen(true).map(|entry| entry.row).collect();
    let unused = rows.iter().enumerate().filter(|(index, _)| !used.contains(index));
    list.skipped.extend(unused.map(|(_, row)| row.iter().filter(|own| !own.is_empty()).join(" ")));
    let beside = chosen(false).filter(|entry| used.contains(&entry.row));
    list.skipped.extend(beside.map(|entry| entry.line.text.clone()));

    let counts = chosen(true).counts_by(|entry| &entry.line.text);
    for Entry { line, .. } in chosen(true) {
        // A remark may be all that tells namesakes apart.
        if counts[&line.text] > 1 {
            list.names.push(format!("{} {}", line.text, line.remark).trim_end().to_owned());
        } else {
            list.names.push(line.text.clone());
            list.skipped.extend((!line.remark.is_empty()).then(|| line.remark.clone()));
        }
    }
    for text in list.names.iter_mut().chain(&mut list.skipped) {
        *text = shortened(text, MAX_NAME);
    }
    list
}

/// For each entry, whether it is a pupil.
fn choose(rows: &[Row], entries: &[Entry]) -> Vec<bool> {
    let is_possible =
        |entry: &Entry| entry.line.shape != Shape::Label && !entry.line.text.is_empty();
    let possible = entries.iter().filter(|entry| is_possible(entry)).collect_vec();
    let names = possible.iter().filter(|entry| entry.line.shape == Shape::Name).count();
    let numbered = possible.iter().filter(|entry| entry.line.number.is_some()).count();
    let has_numbers = 2 * numbered > possible.len();
    // In a list of surnames alone, or one in small letters, few lines have the shape of a name.
    let styles = possible.iter().counts_by(|entry| style(&entry.line));
    let is_usual = |line: &Line| 2 * styles.get(&style(line)).unwrap_or(&0) >= possible.len();
    let is_heading_of_leavers = |row: &Row| {
        row.iter().join(" ").split_whitespace().count() == 1
            && row.iter().any(|cell| tells_of_leaving(cell))
    };
    let end = rows.iter().position(is_heading_of_leavers).unwrap_or(rows.len());
    let has_left = |entry: &Entry| {
        entry.row > end || rows[entry.row].iter().any(|cell| tells_of_leaving(cell))
    };
    let has_initials = 2 * possible.iter().filter(|own| own.line.has_initials()).count() > names;

    let is_sure = |(index, entry): (usize, &Entry)| {
        let is_like_the_rest = match entry.line.shape {
            Shape::Name | Shape::Odd => true,
            _ => {
                names == 0
                    || is_usual(&entry.line)
                    || (has_numbers && is_in_sequence(entries, index))
            }
        };
        is_possible(entry)
            && is_like_the_rest
            && if has_numbers { entry.line.number.is_some() } else { !is_signature(rows, entry) }
    };
    let sure = entries.iter().enumerate().map(is_sure).collect_vec();
    let first = sure.iter().position(|&is| is).unwrap_or(entries.len());
    let last = sure.iter().rposition(|&is| is).unwrap_or(0);
    let is_pupil = |(index, entry): (usize, &Entry)| {
        let is_inside = (first..=last).contains(&index);
        // A pupil who came late is written under a numbered list with no number.
        let is_added = index > last
            && entry.row == entries[last].row + (index - last)
            && entries[last..=index].iter().all(|own| own.line.shape == Shape::Name)
            && entry.line.has_initials() == has_initials;
        // A list that begins at 2 has lost the number of its first pupil.
        let first_number = entries.get(first).and_then(|own| own.line.number).unwrap_or(1);
        let lost_its_number = index < first
            && first - index < first_number as usize
            && entry.line.shape == Shape::Name;
        let may_be_name = matches!(entry.line.shape, Shape::Name | Shape::Word);
        let is_in_block = sure[index]
            || (may_be_name
                && (is_inside || is_added || lost_its_number)
                && !is_signature(rows, entry));
        is_in_block && !has_left(entry)
    };
    entries.iter().enumerate().map(is_pupil).collect()
}

/// How a line is written: whether its first word has a capital, and whether its second has.
fn style(line: &Line) -> Vec<bool> {
    line.text.split(' ').take(2).map(|word| word.starts_with(char::is_uppercase)).collect()
}

/// Whether its number is one off a neighbour's.
fn is_in_sequence(entries: &[Entry], index: usize) -> bool {
    let number = |index: Option<usize>| entries.get(index?)?.line.number;
    let neighbours = [index.checked_sub(1), Some(index + 1)].map(number);
    neighbours
        .into_iter()
        .flatten()
        .any(|other| number(Some(index)).is_some_and(|own| own.abs_diff(other) == 1))
}

/// Whether a title such as «Директор» stands before it, or ends the line above it with no name.
fn is_signature(rows: &[Row], entry: &Entry) -> bool {
    let filled = |row: usize| rows[row].iter().filter(|cell| !cell.is_empty());
    let is_titled = filled(entry.row).next().is_some_and(|cell| names_an_adult(cell));
    let is_bare_title = |cell: &String| {
        names_an_adult(cell)
            && !cell.split(' ').skip(1).any(|word| word.starts_with(char::is_uppercase))
    };
    let is_last = entry.row + 1 == rows.len();
    let is_under_title = entry.row.checked_sub(1).is_some_and(|above| {
        filled(above)
            .exactly_one()
            .is_ok_and(|cell| is_bare_title(cell) && (is_last || cell.ends_with(':')))
    });
    is_titled || is_under_title
}
