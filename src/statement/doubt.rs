//! Why a statement is refused.

use itertools::Itertools;
use serde::Serialize;

use crate::game::GameError;
use crate::text::{Lang, game_error, say};

/// More doubts than this are not worth reading.
const MAX_SHOWN: usize = 5;

/// Each variant is a message of the catalogue. `text` is a sentence of the statement.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Doubt {
    StatementTooLong {
        limit: usize,
    },
    UnknownSentence {
        text: String,
    },
    UnknownClause {
        text: String,
        clause: String,
    },
    LateRule {
        text: String,
    },
    StraySentence {
        text: String,
    },
    UnclearRule {
        text: String,
    },
    Contradiction {
        text: String,
        other: String,
    },
    StatementLacks {
        part: &'static str,
    },
    NoRounding {
        text: String,
    },
    ExampleDiffers {
        text: String,
    },
    RangeIsOver {
        text: String,
        at: String,
    },
    #[serde(skip)]
    NoGame(GameError),
}

#[derive(Clone, Debug)]
pub struct Refusal {
    /// Never empty.
    pub doubts: Vec<Doubt>,
    /// What was understood, as a game file, which may be incomplete.
    pub file: String,
}

impl Doubt {
    fn message(&self, lang: Lang) -> String {
        match self {
            Doubt::NoGame(error) => {
                say!(lang, "statement-is-no-game")
                    + " "
                    + &game_error(lang, error, None).to_string()
            }
            doubt => lang.describe(doubt).to_string(),
        }
    }
}

impl Refusal {
    pub fn reasons(&self, lang: Lang) -> String {
        self.doubts.iter().take(MAX_SHOWN).map(|doubt| doubt.message(lang)).join("\n")
    }

    /// Whether enough was understood to be worth completing by hand.
    pub fn has_rules(&self) -> bool {
        self.file.contains("start") || self.file.contains("moves")
    }

    /// The game file so far, headed by what is still to be settled.
    pub fn annotated_file(&self, lang: Lang) -> String {
        self.reasons(lang)
            .lines()
            .map(|line| format!("# {line}\n"))
            .chain([self.file.clone()])
            .collect()
    }
}
