//! Shows a mistake in a game where it stands.

use super::lang::{Lang, printable, say};
use super::message::{Message, Quote};
use crate::game::{GameError, Place, Written};

/// The most characters of a line that are quoted on each side of a mistake.
const CONTEXT: usize = 50;

/// The message, the text at fault, and what to type instead.
pub fn game_error(lang: Lang, error: &GameError, file: Option<&str>) -> Message {
    let Message { text, hint, .. } = lang.describe(&error.problem);
    let text = match (error.place.as_ref().map(|place| &place.written), file) {
        (Some(&Written::Line(line)), Some(file)) => {
            say!(lang, "at-file-line", file = file, line = line, text = text)
        }
        (Some(&Written::Line(line)), None) => say!(lang, "at-line", line = line, text = text),
        (None, Some(file)) => format!("{}: {text}", printable(file)),
        (Some(Written::Setting(_)), _) | (None, None) => text,
    };
    Message { text, quote: error.place.as_deref().map(quote), hint }
}

fn quote(Place { text, span, .. }: &Place) -> Quote {
    let before = &text[..span.start];
    let before = match before.char_indices().nth_back(CONTEXT) {
        Some((cut, _)) => format!("…{}", &before[cut..]),
        None => before.to_owned(),
    };
    Quote {
        before: printable(&before),
        fault: printable(&shortened(&text[span.clone()], CONTEXT)),
        after: printable(&shortened(&text[span.end..], CONTEXT)),
    }
}

/// At most so many characters of a text, with an ellipsis for the rest.
pub fn shortened(text: &str, length: usize) -> String {
    match text.char_indices().nth(length) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text.to_owned(),
    }
}
