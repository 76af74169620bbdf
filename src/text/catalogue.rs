//! Sentences in both languages, looked up by id.

use fluent_bundle::concurrent::FluentBundle;
use fluent_bundle::{FluentArgs, FluentResource, FluentValue};
use fluent_syntax::ast::Entry;
use serde::Serialize;
use serde_json::Value;

use super::lang::{Lang, printable};
use super::message::Message;

type Bundle = FluentBundle<FluentResource>;

/// Messages in English and Russian, written in [Fluent](https://projectfluent.org).
///
/// kamni's own are built in. A front keeps the words of its flags or buttons in another one.
///
/// ```
/// use kamni::{Catalogue, Lang};
///
/// #[derive(serde::Serialize)]
/// struct Saved { path: &'static str }
///
/// let words = Catalogue::new("saved = Saved { $path }", "saved = Сохранено: { $path }");
/// assert_eq!(words.message(Lang::En, "saved", &Saved { path: "a.pdf" }).text, "Saved a.pdf");
/// ```
pub struct Catalogue {
    english: Bundle,
    russian: Bundle,
    ids: Vec<String>,
}

impl Catalogue {
    /// Reads two Fluent files with the same ids. An entry that is not valid Fluent is left out.
    pub fn new(english: &str, russian: &str) -> Catalogue {
        let english = resource(english);
        let ids = english.entries().filter_map(|entry| match entry {
            Entry::Message(message) => Some(message.id.name.to_owned()),
            _ => None,
        });
        let ids = ids.collect();
        Catalogue { english: bundle("en", english), russian: bundle("ru", resource(russian)), ids }
    }

    /// The id of each message.
    pub fn ids(&self) -> impl Iterator<Item = &str> {
        self.ids.iter().map(String::as_str)
    }

    /// A message, with the fields of `arguments` put in. Its attribute `.hint` is the hint.
    /// An unknown id stands for itself.
    pub fn message(&self, lang: Lang, id: &str, arguments: &impl Serialize) -> Message {
        self.format(lang, id, &serde_json::to_value(arguments).unwrap_or_default())
    }

    /// The message for a variant of an enum with `#[serde(tag = "id")]`. The variant names the
    /// message, and its fields are the arguments.
    pub fn describe(&self, lang: Lang, variant: &impl Serialize) -> Message {
        let fields = serde_json::to_value(variant).unwrap_or_default();
        self.format(lang, fields["id"].as_str().unwrap_or_default(), &fields)
    }

    pub(super) fn format(&self, lang: Lang, id: &str, arguments: &Value) -> Message {
        let bundle = match lang {
            Lang::En => &self.english,
            Lang::Ru => &self.russian,
        };
        let Some(message) = bundle.get_message(id) else {
            return Message::from(id.to_owned());
        };
        let fields = arguments.as_object().into_iter().flatten();
        let arguments: FluentArgs =
            fields.map(|(name, value)| (name.as_str(), argument(value))).collect();
        // A missing argument is shown by its name. `tests/all/catalogues` proves that none is.
        let format = |pattern| {
            bundle.format_pattern(pattern, Some(&arguments), &mut Vec::new()).into_owned()
        };
        Message {
            text: message.value().map(format).unwrap_or_default(),
            quote: None,
            hint: message.get_attribute("hint").map(|hint| format(hint.value())),
        }
    }
}

fn resource(source: &str) -> FluentResource {
    FluentResource::try_new(source.to_owned()).unwrap_or_else(|(valid_part, _)| valid_part)
}

fn bundle(tag: &str, resource: FluentResource) -> Bundle {
    let mut bundle = Bundle::new_concurrent(tag.parse().into_iter().collect());
    bundle.set_use_isolating(false);
    bundle.add_resource_overriding(resource);
    bundle
}

/// Fluent holds numbers as floats, so one too large for that goes in as text.
fn argument(value: &Value) -> FluentValue<'static> {
    match (value, value.as_i64()) {
        (_, Some(number)) if number.unsigned_abs() < 1 << f64::MANTISSA_DIGITS => number.into(),
        (Value::String(text), _) => printable(text).into(),
        (other, _) => other.to_string().into(),
    }
}
