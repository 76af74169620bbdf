//! The two languages, and the message catalogues in `templates/messages`.

use std::sync::LazyLock;

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use serde::Serialize;
use serde_json::Value;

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

/// A message, and what to do about it.
pub struct Message {
    pub text: String,
    pub hint: Option<String>,
}

type Catalogue = FluentBundle<FluentResource>;

const ENGLISH: &str = include_str!("../../templates/messages/en.ftl");
static EN: LazyLock<Catalogue> = LazyLock::new(|| load("en", ENGLISH));
static RU: LazyLock<Catalogue> =
    LazyLock::new(|| load("ru", include_str!("../../templates/messages/ru.ftl")));

fn load(tag: &str, source: &str) -> Catalogue {
    let resource =
        FluentResource::try_new(source.to_owned()).expect("a test parses the catalogues");
    let mut catalogue = Catalogue::new_concurrent(tag.parse().into_iter().collect());
    catalogue.set_use_isolating(false);
    catalogue.add_resource_overriding(resource);
    catalogue
}

/// `say!(lang, "stones", count = 5)` gives that message with those arguments.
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

    /// The names of the messages that begin so.
    #[cfg(feature = "page")]
    pub(crate) fn ids(start: &str) -> impl Iterator<Item = &'static str> {
        let ids = ENGLISH.lines().filter_map(|line| Some(line.split_once(" =")?.0));
        ids.filter(move |id| id.starts_with(start))
    }

    /// The message for a variant of an enum that is serialised with the tag `id`.
    pub(crate) fn describe(self, event: &impl Serialize) -> Message {
        let fields = serde_json::to_value(event).unwrap_or_default();
        self.message(fields["id"].as_str().unwrap_or_default(), &fields)
    }

    pub(crate) fn message(self, id: &str, arguments: &Value) -> Message {
        let catalogue: &Catalogue = match self {
            Lang::En => &EN,
            Lang::Ru => &RU,
        };
        let fields = arguments.as_object().into_iter().flatten();
        let arguments: FluentArgs =
            fields.map(|(name, value)| (name.as_str(), argument(value))).collect();
        let mut errors = Vec::new();
        let mut format =
            |pattern| catalogue.format_pattern(pattern, Some(&arguments), &mut errors).into_owned();
        let message = catalogue.get_message(id);
        let text = message.as_ref().and_then(|message| message.value()).map(&mut format);
        let hint = message
            .and_then(|message| message.get_attribute("hint"))
            .map(|hint| format(hint.value()));
        debug_assert!(text.is_some() && errors.is_empty(), "message {id}: {errors:?}");
        Message { text: text.unwrap_or_else(|| id.to_owned()), hint }
    }
}

impl Message {
    /// The message and its hint in one line.
    pub fn line(self) -> String {
        match self.hint {
            Some(hint) => format!("{}: {hint}", self.text),
            None => self.text,
        }
    }
}

/// Fluent holds numbers as floats, so one too large for that goes in as text.
fn argument(value: &Value) -> FluentValue<'static> {
    match (value, value.as_i64()) {
        (_, Some(number)) if number.unsigned_abs() < 1 << 53 => number.into(),
        (Value::String(text), _) => printable(text).into(),
        (other, _) => other.to_string().into(),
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
