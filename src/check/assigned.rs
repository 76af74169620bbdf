//! Checks work on a handout against the teacher's copy, whatever the file itself claims.

use itertools::Itertools;

use super::key::AnswerKey;
use super::readings::{Reading, answers};
use super::{Doubt, Findings, Hints, Query, Work, examine, form, judge};
use crate::game::Game;
use crate::solve::Solver;
use crate::text::{printable, shortened};
use crate::workbook::manifest::{self, Assignment, Manifest};
use crate::workbook::{Address, Book, Sheet, Value};

/// What one pupil was given.
#[derive(Clone, Debug)]
pub struct Pupil {
    pub assignment: Assignment,
    pub manifest: Manifest,
    pub game: Game,
}

type Checked<'p> = (Option<&'p Pupil>, Findings);

pub fn check<'p>(
    book: &Book,
    file_name: &str,
    pupils: &'p [Pupil],
    only: Option<&str>,
    hints: &Hints,
) -> Vec<Checked<'p>> {
    if let Some(handout) = manifest::paper_handout(book) {
        return match pupils.iter().all(|pupil| pupil.assignment.handout == handout) {
            true => paper(book, pupils),
            false => vec![(None, Findings::doubt(Doubt::OtherHandout))],
        };
    }
    let stored = Manifest::find(book);
    let claimed = stored.as_ref().and_then(|stored| stored.as_ref().ok()?.assignment.as_ref());
    let pupil = match claimed {
        Some(claimed) => pupils.iter().find(|pupil| pupil.assignment == *claimed),
        None => signed(book, pupils).or_else(|| named(pupils, file_name)),
    };
    let Some(pupil) = pupil else {
        let doubt = if claimed.is_some() { Doubt::OtherHandout } else { Doubt::WhoseWork };
        return vec![(None, Findings::doubt(doubt))];
    };
    if stored.is_none() && form::name(book, &pupil.manifest).is_none() {
        let findings = super::sheets(book, only)
            .map(|sheets| examine(book, Work::Sheets(&sheets), &pupil.game, hints));
        return vec![(Some(pupil), findings.unwrap_or_else(Findings::doubt))];
    }
    let mut findings = examine(book, Work::Form(&pupil.manifest), &pupil.game, hints);
    if stored.and_then(Result::ok).as_ref() != Some(&pupil.manifest) {
        findings.queries.insert(0, Doubt::StoredGameAltered.into());
    }
    findings.queries.extend(other_name(pupil, findings.pupil.as_deref()));
    vec![(Some(pupil), findings)]
}

fn words(text: &str) -> Vec<String> {
    let text = text.to_lowercase().replace('ё', "е");
    text.split(|c: char| !c.is_alphabetic())
        .filter(|word| !word.is_empty())
        .map(String::from)
        .collect()
}

fn bears_name(pupil: &Pupil, text: &str) -> bool {
    let (own, text) =
        (pupil.assignment.name.as_deref().map(words).unwrap_or_default(), words(text));
    !own.is_empty() && own.iter().all(|word| text.contains(word))
}

/// The only pupil whose whole name is in the text.
pub fn named<'p>(pupils: &'p [Pupil], text: &str) -> Option<&'p Pupil> {
    pupils.iter().filter(|pupil| bears_name(pupil, text)).exactly_one().ok()
}

/// The only pupil whose name stands in the worksheet's box.
fn signed<'p>(book: &Book, pupils: &'p [Pupil]) -> Option<&'p Pupil> {
    let is_own = |pupil: &&Pupil| {
        form::name(book, &pupil.manifest).is_some_and(|name| bears_name(pupil, &name))
    };
    pupils.iter().filter(is_own).exactly_one().ok()
}

fn other_name(pupil: &Pupil, written: Option<&str>) -> Option<Query> {
    let (given, written) = pupil.assignment.name.as_deref().zip(written)?;
    (words(given) != words(written) && !bears_name(pupil, written))
        .then(|| Doubt::OtherName { name: written.into() }.into())
}

/// The rows of the table of paper answers that have anything in them.
fn paper<'p>(book: &Book, pupils: &'p [Pupil]) -> Vec<Checked<'p>> {
    let corners = book.sheets.iter().filter(|sheet| !sheet.is_hidden).filter_map(|sheet| {
        let corner = sheet
            .cells
            .iter()
            .find(|(_, cell)| cell.value.as_text() == Some(manifest::NUMBER_HEAD));
        Some((sheet, *corner?.0))
    });
    let changed = || vec![(None, Findings::doubt(Doubt::PaperTableChanged))];
    let (Ok((sheet, corner)), Some(first)) = (corners.exactly_one(), pupils.first()) else {
        return changed();
    };
    let head = |(column, question): (u32, &crate::game::Question)| {
        sheet
            .value(Address::new(corner.row, column))
            .to_string()
            .trim()
            .ends_with(printable(&question.task).trim())
    };
    if !(corner.column + 2..).zip(&first.game.questions).all(head) {
        return changed();
    }
    let boxes = corner.column + 2..corner.column + 2 + first.game.questions.len() as u32;
    let typed = sheet.cells.keys().filter(|at| at.row > corner.row && boxes.contains(&at.column));
    typed
        .map(|at| at.row)
        .dedup()
        .map(|row| paper_row(sheet, Address::new(row, corner.column), pupils))
        .collect()
}

fn paper_row<'p>(sheet: &Sheet, first: Address, pupils: &'p [Pupil]) -> Checked<'p> {
    let at = |column: usize| Address::new(first.row, first.column + column as u32);
    let number = sheet.value(first).integer();
    let Some(pupil) = pupils.iter().find(|pupil| Some(pupil.assignment.number as i64) == number)
    else {
        return (None, Findings::doubt(Query::unreadable(sheet, first)));
    };
    let name = Some(shortened(&printable(&sheet.value(at(1)).to_string()), 100))
        .filter(|name| !name.is_empty());
    let queries = Vec::from_iter(other_name(pupil, name.as_deref()));
    let mut solver = Solver::new(&pupil.game.rules);
    let key = AnswerKey::new(&pupil.game, &mut solver);
    let asked = (0..pupil.game.questions.len()).filter(|&question| key.answer(question).is_some());
    let (blank_answers, given): (Vec<usize>, Vec<usize>) =
        asked.partition(|&question| *sheet.value(at(2 + question)) == Value::Blank);
    let reading: Reading =
        given.into_iter().map(|own| answers::in_box(&key, own, sheet, at(2 + own))).collect();
    let mut findings = Findings {
        pupil: name,
        queries,
        blank_answers,
        unasked: key.unproved(),
        is_on_paper: true,
        has_boxes: true,
        ..Findings::default()
    };
    judge::judge(&[(sheet, &reading)], &key, &mut solver, &mut findings);
    (Some(pupil), findings)
}
