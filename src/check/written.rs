//! Reads and judges a written answer.

use itertools::Itertools;

use super::report::{Doubt, Findings, Kind, Mistake, Place, Subject};
use crate::game::syntax::is_minus;
use crate::game::{Find, Game, Question, Range};
use crate::solve::{self, Answer, Known, Solver};
use crate::text::{Lang, Wording};
use crate::workbook::{Address, Sheet, Value};

/// The longest run, such as `21..61`, that is read.
const MAX_RUN: i64 = 1_000_000;

/// The values of an answer; `None` if it is not clear what the pupil meant.
pub fn read(game: &Game, answer: &Answer, value: &Value) -> Option<Vec<i64>> {
    let expected = answer.values()?;
    let text = match value {
        // In a Russian spreadsheet `31,30` becomes the number 31.3.
        Value::Number(number) if value.integer().is_none() => {
            let same = expected.len() == 2 && expected.iter().join(".").parse() == Ok(*number);
            if same { expected.iter().join(" ") } else { number.to_string().replace('.', " ") }
        }
        Value::Number(_) | Value::Text(_) => value.to_string().to_lowercase().replace('ё', "е"),
        _ => return None,
    };
    let values =
        word(game, &answer.question, text.trim_end_matches('.')).or_else(|| numbers(&text))?;
    // `3134` may be two numbers run together, or a wrong one.
    let run_together = expected.len() > 1
        && values.len() == 1
        && values[0].to_string() == expected.iter().join("");
    (!run_together).then_some(values)
}

/// A player's name, a draw, or "no such value", in either language.
fn word(game: &Game, question: &Question, text: &str) -> Option<Vec<i64>> {
    let winners = [vec![0], vec![1], vec![2]].into_iter().filter(|_| question.find == Find::Winner);
    let is_dash = text.chars().all(is_minus);
    winners.chain([Vec::new()]).find(|values| {
        let spelt = |lang: Lang| {
            Wording::new(game, lang).values(question, values).to_lowercase().replace('ё', "е")
        };
        [Lang::En, Lang::Ru].map(spelt).contains(&text.to_owned()) || (values.is_empty() && is_dash)
    })
}

/// Reads `31 34`, `31;34`, `31, 34`, `31 и 34`, and runs such as `21..61` or `21-61`.
pub fn numbers(text: &str) -> Option<Vec<i64>> {
    let text = text
        .trim_start_matches('\'')
        .trim_end_matches('.')
        .replace(is_minus, "-")
        .replace('…', "..");
    let items = text.split(|c: char| c.is_whitespace() || matches!(c, ',' | ';'));
    let mut values = Vec::new();
    for item in items.filter(|item| !["", "и", "and"].contains(item)) {
        let hyphen = item
            .match_indices('-')
            .find(|&(at, _)| at > 0)
            .map(|(at, _)| (&item[..at], &item[at + 1..]));
        let (first, last) = item.split_once("..").or(hyphen).unwrap_or((item, item));
        let (first, last): (i64, i64) =
            (first.parse().ok()?, last.trim_start_matches('.').parse().ok()?);
        if !(0..MAX_RUN - values.len() as i64).contains(&last.checked_sub(first)?) {
            return None;
        }
        values.extend(first..=last);
    }
    (!values.is_empty()).then_some(values)
}

/// Reads and judges the cell that is meant for the answer to the question with this index.
pub fn check_cell(
    game: &Game,
    (question, answer): (usize, &Answer),
    (sheet, at): (&Sheet, Address),
    beliefs: &Known,
    findings: &mut Findings,
) {
    let place = Place::on(sheet, at);
    match read(game, answer, sheet.value(at)) {
        Some(found) => judge(game, (question, answer), found, place, beliefs, findings),
        None if *sheet.value(at) == Value::Blank => findings.blank_answers.push(question),
        None => findings.doubts.push(Doubt::unreadable(sheet, at)),
    }
}

/// Judges what the pupil found for the question with this index.
pub fn judge(
    game: &Game,
    (question, answer): (usize, &Answer),
    found: Vec<i64>,
    place: Place,
    beliefs: &Known,
    findings: &mut Findings,
) {
    let expected = answer.values().unwrap_or_default().to_vec();
    findings.checked += 1;
    findings.answered.push((question, found == expected));
    if found != expected {
        let has_wrong_cells = findings
            .mistakes
            .iter()
            .any(|mistake| matches!(mistake.subject, Subject::Score { .. }));
        let kind = if has_wrong_cells { kind(game, answer, &found, beliefs) } else { Kind::Root };
        findings.mistakes.push(Mistake {
            place,
            kind,
            subject: Subject::Answer { question, found, expected },
        });
    }
}

/// Whether a wrong answer is what the pupil's own table gives.
fn kind(game: &Game, answer: &Answer, found: &[i64], beliefs: &Known) -> Kind {
    // The pupil's table lies around the true answer, and nothing beyond it can differ.
    let reach = if answer.question.starts.unknowns.len() > 1 { 100 } else { 1_000 };
    let mut question = answer.question.clone();
    for (index, unknown) in question.starts.unknowns.iter_mut().enumerate() {
        let values = answer.starts.iter().map(|start| start.values[index].1);
        let (low, high) =
            values.minmax().into_option().unwrap_or((unknown.range.first, unknown.range.first));
        let last = high.saturating_add(reach).min(unknown.range.last.unwrap_or(i64::MAX));
        unknown.range =
            Range { first: low.saturating_sub(reach).max(unknown.range.first), last: Some(last) };
    }
    match solve::answer(&mut Solver::assuming(&game.rules, beliefs.clone()), &question) {
        Ok(theirs) if theirs.values() == Some(found) => Kind::Follows,
        _ => Kind::Root,
    }
}

#[cfg(test)]
mod tests {
    use super::numbers;

    #[test]
    fn a_list_is_read_however_it_is_separated() {
        for text in ["31 34", "31;34", "31, 34", "31,34", " 31\u{a0}и 34.", "'31 34"] {
            assert_eq!(numbers(text), Some(vec![31, 34]), "{text}");
        }
        assert_eq!(numbers("−2 5–7 9..10"), Some(vec![-2, 5, 6, 7, 9, 10]));
    }

    #[test]
    fn anything_else_is_not_read() {
        for text in ["", "about 31", "31?", "7-5", "1..9999999999"] {
            assert_eq!(numbers(text), None, "{text}");
        }
    }
}
