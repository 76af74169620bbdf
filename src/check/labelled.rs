//! Finds answers that are written anywhere with a label: `Ответ: 31 34`, `20) 21 23`.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::report::{Findings, Note, Place};
use super::written;
use crate::game::Game;
use crate::solve::{self, Known, Solver};
use crate::text::shortened;
use crate::workbook::{Address, Sheet, Value};

const ANSWER: [&str; 4] = ["ответ", "ответы", "answer", "answers"];
const TASK: [&str; 7] = ["задание", "задача", "заданию", "на", "к", "task", "to"];
/// The most cells to the right of a label that its values are taken from.
const MAX_CELLS: i64 = 8;

pub struct Written {
    place: Place,
    /// The task that the label names, or else the sheet's name.
    task: Option<String>,
    values: String,
}

/// The answers among the cells that are not `used`. Their cells are added to it.
pub fn find(sheet: &Sheet, used: &mut FxHashSet<Address>) -> Vec<Written> {
    let mut all = Vec::new();
    for (&at, cell) in &sheet.cells {
        let Some(parts) = cell.value.as_text().filter(|_| !used.contains(&at)).and_then(labels)
        else {
            continue;
        };
        let count = parts.len();
        for (task, mut values) in parts {
            if values.is_empty() && count == 1 {
                let end =
                    sheet.merged.get(&at).map_or(at, |last| Address::new(at.row, last.column));
                let is_value = |cell: &Address| {
                    !used.contains(cell)
                        && written::numbers(&sheet.value(*cell).to_string()).is_some()
                };
                let cells = (1..=MAX_CELLS)
                    .map_while(|offset| end.offset(0, offset))
                    .take_while(is_value)
                    .collect_vec();
                values = cells.iter().map(|&cell| sheet.value(cell)).join(" ");
                used.extend(cells);
            }
            if !values.is_empty() {
                all.push(Written { place: Place::on(sheet, at), task, values });
            }
        }
    }
    all
}

/// Splits a cell's text into labels and the values after each; `None` if it is anything else.
fn labels(text: &str) -> Option<Vec<(Option<String>, String)>> {
    let text = text.to_lowercase().replace(':', ": ").replace(')', ") ").replace('№', " ");
    let mut parts: Vec<(Option<String>, Vec<&str>)> = Vec::new();
    for word in text.split_whitespace() {
        let (stem, is_closed) =
            word.strip_suffix([':', ')']).map_or((word, false), |stem| (stem, true));
        let is_open = parts.last().is_some_and(|(_, values)| values.is_empty());
        if ANSWER.contains(&stem) {
            parts.extend((!is_open).then(|| (None, Vec::new())));
        } else if is_closed && stem.starts_with(|c: char| c.is_ascii_digit()) {
            parts.pop_if(|(task, values)| task.is_none() && values.is_empty());
            parts.push((Some(stem.to_owned()), Vec::new()));
        } else if !TASK.contains(&word) && !stem.is_empty() {
            parts.last_mut()?.1.push(word);
        }
    }
    Some(parts.into_iter().map(|(task, values)| (task, values.join(" "))).collect_vec())
        .filter(|parts| !parts.is_empty())
}

/// Judges each answer that plainly belongs to one of the game's own questions, and reports the rest.
pub fn judge(
    answers: Vec<Written>,
    game: &Game,
    solver: &mut Solver,
    beliefs: &Known,
    findings: &mut Findings,
) {
    for Written { place, task, values } in answers {
        let named = |label: &str| {
            game.questions
                .iter()
                .positions(|question| question.task.eq_ignore_ascii_case(label.trim()))
                .exactly_one()
                .ok()
        };
        let index = match &task {
            Some(task) => named(task),
            None => named(&place.sheet).or((game.questions.len() == 1).then_some(0)),
        };
        let answer = index
            .filter(|_| game.has_own_questions)
            .and_then(|index| Some((index, solve::answer(solver, &game.questions[index]).ok()?)));
        let answer = answer.filter(|(_, answer)| answer.is_complete());
        match answer.as_ref().and_then(|(index, answer)| {
            Some(((*index, answer), written::read(game, answer, &Value::text(&values))?))
        }) {
            Some((question, found)) => {
                written::judge(game, question, found, place, beliefs, findings)
            }
            None if written::numbers(&values).is_some() => {
                let text =
                    task.map(|task| format!("{task})")).into_iter().chain([values]).join(" ");
                findings.notes.push((place, Note::Answer { text: shortened(&text, 60) }));
            }
            None => {}
        }
    }
}
