//! The two languages, and the library's own messages, which are in `templates/messages`.

use std::sync::LazyLock;

use serde::Serialize;
use serde_json::Value;

use super::catalogue::Catalogue;
use super::message::Message;

/// The language of messages and documents.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Lang {
    /// English.
    #[default]
    En,
    /// Russian.
    Ru,
}

static MESSAGES: LazyLock<Catalogue> = LazyLock::new(|| {
    Catalogue::new(
        include_str!("../../templates/messages/en.ftl"),
        include_str!("../../templates/messages/ru.ftl"),
    )
});

/// `say!(lang, "stones", count = 5)` gives that message with those arguments.
///
/// A test checks each use against the catalogues, so it must be able to see the id: a literal,
/// or a choice among literals that is made in the same file.
macro_rules! say {
    ($lang:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $lang.message($id, &serde_json::json!({ $(stringify!($name): $value),* })).text
    };
}
pub(crate) use say;

impl Lang {
    /// The language of a tag such as `ru`, `en-GB` or `ru_RU.UTF-8`.
    pub fn from_tag(tag: &str) -> Option<Lang> {
        match tag.trim().split(['-', '_', '.']).next()?.to_lowercase().as_str() {
            "en" => Some(Lang::En),
            "ru" => Some(Lang::Ru),
            _ => None,
        }
    }

    /// The message for a variant of an enum that is serialised with the tag `id`.
    pub(crate) fn describe(self, event: &impl Serialize) -> Message {
        MESSAGES.describe(self, event)
    }

    /// For `say!` alone.
    pub(crate) fn message(self, id: &str, arguments: &Value) -> Message {
        MESSAGES.format(self, id, arguments)
    }
}

/// A user's text without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(|c: char| c.is_control() || matches!(c, '\u{FFFE}' | '\u{FFFF}'), " ")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn stones_take_the_russian_plurals() {
        let forms = [1, 2, 5, 11, 21, 112].map(|count| say!(Lang::Ru, "stones", count = count));
        assert_eq!(
            forms,
            ["1 камень", "2 камня", "5 камней", "11 камней", "21 камень", "112 камней"]
        );
    }

    #[test]
    fn a_huge_number_keeps_every_digit() {
        assert_eq!(say!(Lang::En, "stones", count = i64::MAX), "9223372036854775807 stones");
    }
}
