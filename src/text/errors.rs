//! Shows a mistake in a game where it stands.

use textwrap::core::display_width;

use super::lang::{Lang, printable, say};
use crate::game::{GameError, Place};

/// The most characters of a line that are quoted on each side of a mistake.
const CONTEXT: usize = 50;

/// The message, the line at fault, and a pointer into it with what to type instead.
pub fn game_error(lang: Lang, error: &GameError, file: Option<&str>) -> String {
    let message = lang.describe(&error.problem);
    let Some(place) = &error.place else {
        let file = file.map(|file| format!("{}: ", printable(file)));
        return file.unwrap_or_default() + &message.line();
    };
    let heading = match (place.line, file) {
        (Some(line), Some(file)) => {
            say!(lang, "at-file-line", file = file, line = line, text = message.text)
        }
        (Some(line), None) => say!(lang, "at-line", line = line, text = message.text),
        (None, _) => message.text,
    };
    let [before, inside, after] = excerpt(place);
    let (indent, pointer) =
        (" ".repeat(display_width(&before)), "^".repeat(display_width(&inside).max(1)));
    let hint = message.hint.unwrap_or_default();
    format!("{heading}\n  {before}{inside}{after}\n  {indent}{pointer} {hint}")
        .trim_end()
        .to_owned()
}

fn excerpt(Place { text, span, .. }: &Place) -> [String; 3] {
    let before = &text[..span.start];
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("…{}", &before[cut..]),
        None => before.to_owned(),
    };
    [before, shortened(&text[span.clone()], CONTEXT), shortened(&text[span.end..], CONTEXT)]
        .map(|part| printable(&part))
}

/// At most so many characters of a text, with an ellipsis for the rest.
pub fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}
