//! The game that the teacher picked, pasted or typed.

use itertools::Itertools;
use kamni::{Given, Lang, Source};

use crate::protocol::GameSource;
use crate::serve::Refusal;
use crate::words::say;

impl GameSource {
    pub fn read(&self, lang: Lang) -> Result<Given, Refusal> {
        Ok(match self {
            GameSource::Builtin(name) => Given::read(Source::Builtin(name), &[])?,
            GameSource::Text(text) if text.trim().is_empty() => {
                return Err(Refusal::Page(say!(lang, "page-no-text")));
            }
            GameSource::Text(text) => Given::read(Source::Text(text.as_bytes()), &[])?,
            GameSource::Form(fields) => {
                let filled = fields.iter().filter(|(_, value)| !value.trim().is_empty());
                let settings = filled.map(|(key, value)| (key.as_str(), value.as_str()));
                Given::read(Source::Settings, &settings.collect_vec())?
            }
        })
    }

    /// For naming what is made of it.
    pub fn stem(&self) -> &str {
        match self {
            GameSource::Builtin(name) => name,
            _ => "game",
        }
    }
}

/// A note for each question of a statement that was not understood.
pub fn unread(given: &Given, lang: Lang) -> Vec<String> {
    given.unread().iter().map(|question| question.message(lang)).collect()
}
