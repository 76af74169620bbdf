//! The game that the teacher picked, pasted or typed.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::{Value, json};

use super::Failure;
use crate::game::{Draft, Game};
use crate::jobs::{Cause, Error, Given};
use crate::text::Lang;

#[derive(Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Source {
    Builtin(String),
    /// A statement or a game file.
    Text(String),
    /// Keys of a game file, with their values as flags have them.
    Form(BTreeMap<String, String>),
}

impl Source {
    pub(super) fn read(&self) -> Result<Given, Failure> {
        let game = match self {
            Source::Builtin(name) => Game::builtin(name)?,
            Source::Text(text) if text.trim().is_empty() => {
                return Err(Failure::plain("page-no-text"));
            }
            Source::Text(text) => return Ok(Given::from_text(text)?),
            Source::Form(fields) => {
                let mut draft = Draft::default();
                let filled = fields.iter().filter(|(_, value)| !value.trim().is_empty());
                filled.for_each(|(key, value)| draft.set(key, value));
                Game::from_draft(&draft).map_err(|error| Cause::Game(error).error())?
            }
        };
        Ok(Given { game, unread: Vec::new() })
    }

    /// For naming what is made of it.
    pub fn stem(&self) -> &str {
        match self {
            Source::Builtin(name) => name,
            _ => "game",
        }
    }
}

/// An error as the page shows it: beside its field, with no pointer drawn in letters.
pub fn failure(error: &Error, lang: Lang) -> Value {
    match error.cause() {
        Cause::Statement(refusal) => {
            json!({ "message": refusal.reasons(lang), "soFar": error.game_so_far(lang) })
        }
        Cause::Game(mistake) if mistake.place.as_ref().is_none_or(|place| place.line.is_none()) => {
            let flag = mistake
                .place
                .as_ref()
                .and_then(|place| place.text.strip_prefix("--")?.split(' ').next());
            let field = flag.map_or_else(
                || json!(mistake.problem)["key"].take(),
                |flag| flag.replace('-', "_").into(),
            );
            json!({ "message": lang.describe(&mistake.problem).line(), "field": field })
        }
        _ => {
            let message = error.message(lang);
            json!({ "message": message.lines().map(|line| line.trim_start_matches([' ', '^'])).collect::<Vec<_>>().join("\n") })
        }
    }
}
