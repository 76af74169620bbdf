//! Splits a cell's text into labels, such as `20)` or «Ответ на задание 21:», and what follows each.

use itertools::Itertools;

const ANSWER: [&str; 6] = ["ответы", "ответ", "отв", "answers", "answer", "ans"];
const TASK: [&str; 13] = [
    "задание",
    "задания",
    "заданию",
    "задача",
    "задаче",
    "задачу",
    "зад",
    "вопрос",
    "номер",
    "task",
    "question",
    "№",
    "#",
];
const BETWEEN: [&str; 5] = ["на", "к", "для", "to", "for"];

#[derive(Debug, PartialEq)]
pub struct Label {
    pub task: Option<String>,
    /// Whether it has the word «ответ».
    pub says_answer: bool,
    /// The text up to the next label.
    pub rest: String,
}

/// What came before a place in a text.
#[derive(Clone, Copy, PartialEq)]
enum Before {
    Nothing,
    /// Labels that put a word before the number. In «Задание 19: 18 Задание 20» the 18 is then
    /// a value, and does not begin «18 задание».
    WordFirst,
    Other,
}

/// The labels in a text that begins with one, or that has the word «ответ» in it.
/// `tasks` are the game's, in lower case.
pub fn split(text: &str, tasks: &[String]) -> Vec<Label> {
    let text = text.trim().to_lowercase();
    let mut labels: Vec<Label> = Vec::new();
    let (mut rest, mut brackets, mut is_boundary) = (text.as_str(), 0usize, true);
    let mut before = Before::Nothing;
    while let Some(next) = rest.chars().next() {
        let may_begin = is_boundary && brackets == 0 && !next.is_whitespace();
        let found = may_begin.then(|| head(rest, tasks, before)).flatten();
        let is_first = before == Before::Nothing;
        before = if is_first { Before::Other } else { before };
        if let Some((label, after)) =
            found.filter(|(own, _)| is_first || own.says_answer || !labels.is_empty())
        {
            let head = &rest[..rest.len() - after.len()];
            let words = head.split(|c: char| c.is_ascii_digit()).next().unwrap_or_default();
            if label.task.is_some() && !words.is_empty() && !words.contains(':') {
                before = Before::WordFirst;
            }
            // In «Задание 20. Найдите… Ответ: 31 34» the second label finishes the first.
            let asked = labels.pop_if(|last| label.task.is_none() && !last.says_answer);
            labels.push(Label { task: label.task.or(asked.and_then(|own| own.task)), ..label });
            rest = after;
            continue;
        }
        labels.last_mut().into_iter().for_each(|label| label.rest.push(next));
        brackets = (brackets + usize::from(next == '(')).saturating_sub(usize::from(next == ')'));
        is_boundary = next.is_whitespace() || ",;".contains(next);
        rest = &rest[next.len_utf8()..];
    }
    for label in &mut labels {
        label.rest =
            label.rest.trim_matches(|c: char| c.is_whitespace() || ",;".contains(c)).to_owned();
    }
    labels
}

/// The text after one of these words.
fn after_word<'t>(text: &'t str, words: &[&str]) -> Option<&'t str> {
    let ends_there = |(word, rest): &(&&str, &str)| {
        !word.ends_with(char::is_alphabetic) || !rest.starts_with(char::is_alphabetic)
    };
    let rests = words.iter().filter_map(|word| Some((word, text.trim_start().strip_prefix(word)?)));
    rests.into_iter().find(ends_there).map(|(_, rest)| rest.trim_start_matches('.'))
}

/// The label at the start of a text, and the text after it.
fn head<'t>(text: &'t str, tasks: &[String], before: Before) -> Option<(Label, &'t str)> {
    let answer = after_word(text, &ANSWER);
    let mut rest = answer.map_or(text, |rest| after_word(rest, &BETWEEN).unwrap_or(rest));
    let is_closed = answer.is_some() && rest.trim_start().starts_with(':');
    if is_closed {
        rest = rest.trim_start().strip_prefix(':').unwrap_or(rest);
    }
    let mut is_named = false;
    while let Some(after) = after_word(rest, &TASK) {
        (rest, is_named) = (after, true);
    }
    let is_free = before == Before::Nothing && !is_closed;
    let may_be_task = is_named || before != Before::WordFirst || !has_word_after(rest);
    let task = if may_be_task { number(rest.trim_start(), tasks, is_named, is_free) } else { None };
    let after_task = task.as_ref().map(|(_, after)| *after);
    let late_answer = after_task.and_then(|after| after_word(after, &ANSWER));
    let after = late_answer.or(after_task).or(answer)?;
    let says_answer = answer.is_some() || late_answer.is_some();
    let label = Label { task: task.map(|(task, _)| task), says_answer, rest: String::new() };
    Some((label, without_joiner(after)))
}

/// Whether a text is a number and then a word.
fn has_word_after(text: &str) -> bool {
    let rest = text.trim_start_matches(|c: char| c.is_ascii_digit() || c.is_whitespace());
    rest.starts_with(char::is_alphabetic)
}

/// A task's number with what closes it. `is_free` allows the weaker ways of closing it.
fn number<'t>(
    text: &'t str,
    tasks: &[String],
    is_named: bool,
    is_free: bool,
) -> Option<(String, &'t str)> {
    let ends_there = |task: &&String| {
        text.strip_prefix(*task).is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
    };
    let known = tasks
        .iter()
        .filter(|task| !task.is_empty())
        .filter(ends_there)
        .max_by_key(|task| task.len());
    let digits = text.chars().take_while(char::is_ascii_digit).count();
    let length =
        known.map(String::len).or(Some(digits).filter(|digits| (1..=2).contains(digits)))?;
    let (task, rest) = text.split_at(length);
    let word = after_word(rest, &TASK[..TASK.len() - 2]);
    let rest = word.unwrap_or(rest);
    let mut after = rest.trim_start().chars();
    let (closer, next) = (after.next(), after.clone().next());
    let runs_on = next.is_some_and(|c| c.is_ascii_digit()) && !rest.starts_with(' ');
    let is_label = match closer {
        // «19-21» is the name of the topic.
        Some('-' | '–' | '.' | ',') if runs_on => false,
        _ if is_named || word.is_some() => true,
        Some(')') => true,
        Some(':') => known.is_some(),
        Some('.' | '-' | '–' | '—' | '=') => known.is_some() && is_free,
        _ => known.is_some() && after_word(rest, &ANSWER).is_some(),
    };
    let rest = if closer.is_some_and(|c| ").:".contains(c)) { after.as_str() } else { rest };
    is_label.then(|| (task.to_owned(), rest))
}

/// Drops the colon or the dash between a label and its values, and keeps a minus.
fn without_joiner(text: &str) -> &str {
    let text = text.trim_start().trim_start_matches([':', '=', '.']);
    let dash = text.strip_prefix(['-', '–', '—']).filter(|rest| rest.starts_with(' '));
    dash.unwrap_or(text)
}

/// Whether a text is nothing but a label.
pub fn is_label(text: &str, tasks: &[String]) -> bool {
    split(text, tasks).iter().exactly_one().is_ok_and(|label| label.rest.is_empty())
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parts(text: &str) -> String {
        let labels = split(text, &["19", "20", "21"].map(String::from));
        labels
            .iter()
            .map(|own| format!("{}={}", own.task.as_deref().unwrap_or("?"), own.rest))
            .join("|")
    }

    #[test]
    fn a_label_is_read_however_it_is_written() {
        for text in [
            "20) 31 34",
            "20: 31 34",
            "20. 31 34",
            "20 - 31 34",
            "№20 31 34",
            "№ 20: 31 34",
            "20 задание: 31 34",
            "Задание 20. Ответ: 31 34",
            "Ответ на задание 20: 31 34",
            "Ответ 20: 31 34",
            "Ответы: 20) 31 34",
            "Задание №20 — 31 34",
            "Задание 20. Найдите два значения. Ответ: 31 34",
            "20 ответ 31 34",
        ] {
            assert_eq!(parts(text), "20=31 34", "{text}");
        }
        for text in [
            "Задание 19. Ответ: 21  Задание 20. Ответ: 19",
            "Ответ на задание 19: 21 Ответ на задание 20: 19",
            "Задание 19 21 Задание 20 19",
            "19 задание: 21 20 задание: 19",
        ] {
            assert_eq!(parts(text), "19=21|20=19", "{text}");
        }
        assert_eq!(parts("19) 18, 20) (19;21) 21) 20."), "19=18|20=(19;21)|21=20.");
        assert_eq!(
            ["Ответ: 19", "Ответ: 20.", "итак, ответ 21"].map(parts),
            ["?=19", "?=20.", "?=21"]
        );
    }

    #[test]
    fn other_text_has_no_labels() {
        for text in ["19", "19-21", "Задание 19-21", "21 23", "ответственный", "задание", "Петя"]
        {
            assert_eq!(parts(text), "", "{text}");
        }
    }
}
