//! The game that a command is about: a file or a built-in name, and the flags laid over it.

use std::ffi::OsString;
use std::path::Path;

use itertools::Itertools;

use super::failure::Failure;
use super::files;
use crate::game::{Draft, Game, GameError};
use crate::jobs::{self, Cause, Error};
use crate::text::decode;

/// Flags that may stand alone, and the values that they may have.
const OPTIONAL_VALUES: [(&str, &[&str]); 4] = [
    ("--forfeit-counts", &["true", "false"]),
    ("--allow-negative", &["true", "false"]),
    ("--allow-idle", &["true", "false"]),
    ("--python", &["f", "search", "scores", "score"]),
];

// One flag for each key of a game file, and for the keys of one question.
#[derive(clap::Args)]
#[command(next_help_heading = super::help::RULES_HEADING)]
pub struct RuleFlags {
    #[arg(long, allow_hyphen_values = true, value_name = "7,S")]
    start: Option<String>,
    #[arg(long, allow_hyphen_values = true, value_name = "1..69")]
    range: Option<String>,
    #[arg(long = "where", allow_hyphen_values = true, value_name = "CONDITION")]
    filter: Option<String>,
    #[arg(long, allow_hyphen_values = true, value_name = "+1,*2")]
    moves: Option<String>,
    #[arg(long, allow_hyphen_values = true, value_name = "CONDITION")]
    end: Option<String>,
    #[arg(long, allow_hyphen_values = true, value_name = "CONDITION")]
    last_wins: Option<String>,
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "false")]
    forfeit_counts: Option<String>,
    #[arg(long, value_name = "opponent|own")]
    no_repeat: Option<String>,
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "false")]
    allow_negative: Option<String>,
    #[arg(long, num_args = 0..=1, require_equals = true, default_missing_value = "true", value_name = "false")]
    allow_idle: Option<String>,
    #[arg(long, allow_hyphen_values = true, value_name = "TEXT")]
    title: Option<String>,
    #[arg(long, allow_hyphen_values = true, value_name = "TEXT")]
    source: Option<String>,
    #[arg(long, allow_hyphen_values = true, value_name = "NAME,NAME")]
    players: Option<String>,
    #[arg(long, allow_hyphen_values = true, value_name = "TEST")]
    find: Option<String>,
    #[arg(long, requires = "find", value_name = "WHICH")]
    pick: Option<String>,
    #[arg(long, requires = "find", allow_hyphen_values = true, value_name = "K+S")]
    report: Option<String>,
}

impl RuleFlags {
    /// The game, which must be given.
    pub fn require(&self, name: Option<&Path>) -> Result<Game, Failure> {
        self.load(name)?.ok_or(Failure::NoGameGiven)
    }

    pub fn load(&self, name: Option<&Path>) -> Result<Option<Game>, Failure> {
        let rules = [
            ("start", &self.start),
            ("range", &self.range),
            ("where", &self.filter),
            ("moves", &self.moves),
            ("end", &self.end),
            ("last_wins", &self.last_wins),
            ("forfeit_counts", &self.forfeit_counts),
            ("no_repeat", &self.no_repeat),
            ("allow_negative", &self.allow_negative),
            ("allow_idle", &self.allow_idle),
        ];
        let changes_rules = rules.iter().any(|(_, value)| value.is_some());
        let error = |error: GameError| -> Error {
            let error = Cause::Game(error).error();
            name.map_or(error.clone(), |name| error.in_file(&name.display().to_string()))
        };
        let mut draft = match name {
            None if !changes_rules => return Ok(None),
            None => Draft::default(),
            Some(path) if is_file(path) => {
                Draft::from_toml(&decode(&files::read_text(path)?)).map_err(error)?
            }
            Some(name) => {
                Draft::from_toml(jobs::builtin_file(&name.to_string_lossy())?).map_err(error)?
            }
        };
        set(&mut draft, &rules);
        set(
            &mut draft,
            &[("title", &self.title), ("source", &self.source), ("players", &self.players)],
        );
        let mut question = Draft::default();
        set(&mut question, &[("find", &self.find), ("pick", &self.pick), ("report", &self.report)]);
        draft.ask(question);

        let game = Game::from_draft(&draft).map_err(error)?;
        // A built-in game's published answers say nothing of a game with other rules.
        let is_altered_builtin = changes_rules && name.is_some_and(|name| !is_file(name));
        Ok(Some(if is_altered_builtin { game.without_key() } else { game }))
    }
}

fn set(draft: &mut Draft, flags: &[(&str, &Option<String>)]) {
    for (key, value) in flags {
        value.iter().for_each(|value| draft.set(key, value));
    }
}

/// Whether GAME names a file, even a missing one, and not a built-in game.
fn is_file(name: &Path) -> bool {
    name.is_file() || name.extension().is_some() || name.components().count() > 1
}

/// Joins `--allow-idle true` into one argument. Otherwise the value could not be told from GAME.
pub fn join_optional_values(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let joined = arguments.coalesce(|mut flag, value| {
        let takes = |(name, values): &(&str, &[&str])| {
            flag == *name && values.iter().any(|known| value == *known)
        };
        if OPTIONAL_VALUES.iter().any(takes) {
            flag.extend([OsString::from("="), value]);
            return Ok(flag);
        }
        Err((flag, value))
    });
    joined.collect()
}
