//! The values of a written answer.

use itertools::Itertools;

use crate::game::syntax::is_minus;
use crate::game::{Find, Game, Question};
use crate::solve::Answer;
use crate::text::{Lang, Wording};
use crate::workbook::Value;

/// The longest run, such as `21..61`, that is read.
const MAX_RUN: i64 = 1_000_000;
/// Words that may stand among the values, or their first letters.
const FILLERS: [&str; 5] = ["и", "and", "при", "for", "ответ"];
const STEMS: [&str; 5] = ["мин", "наим", "min", "знач", "камн"];

/// What the pupil meant. A text that can be read in several ways is taken in the right one if
/// there is one. `None` if it is not clear what was meant.
pub fn read(game: &Game, answer: &Answer, value: &Value) -> Option<Vec<i64>> {
    let expected = answer.values()?;
    let text = value.to_string().to_lowercase().replace('ё', "е");
    let in_words =
        value.as_text().and_then(|_| word(game, &answer.question, text.trim_end_matches('.')));
    let ways = in_words.map_or_else(|| ways(value), |values| vec![values]);
    let distance = |way: &&Vec<i64>| (*way != expected, way.len().abs_diff(expected.len()));
    let nearest = ways.iter().min_by_key(distance)?;
    // `3134` may be two numbers run together, and which of a date's comes first depends on the country.
    let is_run_together = expected.len() > 1
        && nearest.len() == 1
        && nearest[0].to_string() == expected.iter().join("");
    let is_turned_date = matches!(value, Value::Date { .. })
        && nearest != expected
        && nearest.iter().rev().eq(expected);
    (!is_run_together && !is_turned_date).then(|| nearest.clone())
}

/// Each list of numbers that could have been typed to give this value, the likeliest first.
pub fn ways(value: &Value) -> Vec<Vec<i64>> {
    match *value {
        Value::Number(number) => match value.integer() {
            Some(whole) => vec![vec![whole]],
            // In a Russian spreadsheet `31,30` becomes the number 31.3.
            None => ["", "0", "00"]
                .iter()
                .flat_map(|zeros| in_text(&format!("{number}{zeros}").replace('.', " ")))
                .collect(),
        },
        Value::Date { day, month, year } => {
            let [day, month, year] = [day.into(), month.into(), i64::from(year % 100)];
            let short = (day == 1).then(|| vec![month, year]);
            let run = (day < month).then(|| (day..=month).collect());
            [vec![day, month], vec![day, month, year]].into_iter().chain(short).chain(run).collect()
        }
        Value::Time { hours, minutes, seconds } => {
            let all = [hours.into(), minutes.into(), i64::from(seconds)];
            vec![all[..if seconds == 0 { 2 } else { 3 }].to_vec()]
        }
        Value::Text(ref text) => in_text(&text.to_lowercase()),
        _ => Vec::new(),
    }
}

/// A player's name, a draw, or "no such value", in either language.
fn word(game: &Game, question: &Question, text: &str) -> Option<Vec<i64>> {
    let winners =
        if question.find == Find::Winner { vec![vec![0], vec![1], vec![2]] } else { Vec::new() };
    let is_dash = text.chars().all(is_minus);
    winners.into_iter().chain([Vec::new()]).find(|values| {
        let spelt = |lang: Lang| {
            Wording::new(game, lang).values(question, values).to_lowercase().replace('ё', "е")
        };
        [Lang::En, Lang::Ru].map(spelt).contains(&text.to_owned()) || (values.is_empty() && is_dash)
    })
}

/// A dash between two numbers may join two values or mark a run, and `15,0` may be 15.
fn in_text(text: &str) -> Vec<Vec<i64>> {
    let text = text.replace(is_minus, "-").replace('…', "..");
    let whole = text.trim_end().strip_suffix(",0").or(text.trim_end().strip_suffix(".0"));
    let ways = [
        whole.and_then(|whole| numbers(whole, false)),
        numbers(&text, false),
        numbers(&text, true),
    ];
    ways.into_iter().flatten().unique().collect()
}

/// The numbers in a text, if all else in it only parts or names them.
fn numbers(text: &str, is_dash_a_run: bool) -> Option<Vec<i64>> {
    let mut values: Vec<i64> = Vec::new();
    let mut before = String::new();
    for (is_number, part) in &text.chars().chunk_by(char::is_ascii_digit) {
        let part: String = part.collect();
        if !is_number {
            before = is_separator(&part).then_some(part)?;
            continue;
        }
        let number: i64 = part.parse().ok()?;
        let is_dash = before.trim() == "-";
        let is_negative = before.ends_with('-') && (values.is_empty() || before != "-");
        let is_run = before.contains("..") || (is_dash && !is_negative && is_dash_a_run);
        let number = if is_negative { -number } else { number };
        // The 1 of `S1 = 31` names the value and is not one.
        if before.ends_with('s') && text.contains('=') {
            continue;
        }
        match values.last() {
            Some(&first) if is_run => {
                let room = MAX_RUN - values.len() as i64;
                if !(1..room).contains(&number.checked_sub(first)?) {
                    return None;
                }
                values.extend(first + 1..=number);
            }
            _ => values.push(number),
        }
    }
    (!values.is_empty()).then_some(values)
}

fn is_separator(text: &str) -> bool {
    let is_filler = |word: &str| {
        word.len() <= 1
            || FILLERS.contains(&word)
            || STEMS.iter().any(|stem| word.starts_with(stem))
    };
    text.chars()
        .all(|c| c.is_alphabetic() || c.is_whitespace() || ",;:./\\|&-=()[]{}'\"«»".contains(c))
        && text.split(|c: char| !c.is_alphabetic()).all(is_filler)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_list_is_read_however_it_is_separated() {
        for text in [
            "31 34",
            "31;34",
            "31, 34",
            "31,34",
            " 31\u{a0}и 34.",
            "'31 34",
            "31и34",
            "31/34",
            "(31;34)",
            "S = 31, S = 34",
            "S1=31 S2=34",
            "31-34",
            "31 – 34",
            "{31, 34}",
        ] {
            assert_eq!(ways(&Value::text(text))[0], [31, 34], "{text}");
        }
        assert!(ways(&Value::text("−2 5–7 9..10")).contains(&vec![-2, 5, 6, 7, 9, 10]));
        assert_eq!(ways(&Value::text("15,0")), [vec![15], vec![15, 0]]);
    }

    #[test]
    fn what_a_spreadsheet_made_of_two_numbers_is_read_back() {
        assert!(ways(&Value::Number(7.1)).contains(&vec![7, 10]));
        assert_eq!(ways(&Value::Date { day: 11, month: 12, year: 2026 })[0], [11, 12]);
        assert_eq!(ways(&Value::Time { hours: 31, minutes: 34, seconds: 0 }), [[31, 34]]);
    }

    #[test]
    fn anything_else_is_not_read() {
        for text in ["", "about 31", "31?", "31 или 34", "7..5", "1..9999999999"] {
            assert!(ways(&Value::text(text)).is_empty(), "{text}");
        }
    }
}
