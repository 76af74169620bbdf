//! The game that a command is about: a file, a statement or a built-in name, and the flags laid over it.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::failure::Failure;
use super::output::{Inputs, Target, extension};
use super::{input, terminal};
use crate::game::{Draft, Game, GameError};
use crate::jobs::{self, Cause, Error, Given};
use crate::text::{Lang, decode, say};

/// Flags that may stand alone, and the values that they may have.
const OPTIONAL_VALUES: [(&str, &[&str]); 4] = [
    ("--forfeit-counts", &["true", "false"]),
    ("--allow-negative", &["true", "false"]),
    ("--allow-idle", &["true", "false"]),
    ("--python", &["f", "search", "scores", "score"]),
];

/// A key of a game file, with its flag's value.
type Flag<'a> = (&'static str, &'a Option<String>);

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
    #[arg(long, value_name = "FILE.toml")]
    save: Option<PathBuf>,
}

impl RuleFlags {
    /// The game, if one is given. With `--save` it is written too, even if only part was understood.
    pub fn load(
        &self,
        name: Option<&Path>,
        other_input: Option<&Path>,
        force: bool,
        lang: Lang,
    ) -> Result<Option<Given>, Failure> {
        let inputs = Inputs::of(name.into_iter().chain(other_input));
        let target = self.save.clone().map(|path| match extension(&path).as_str() {
            "toml" => Target::file(path, force, &inputs),
            _ => Err(Failure::extension(&path, ".toml")),
        });
        let target = target.transpose()?;
        let given = self.read(name, lang);
        let file = match &given {
            Ok(given) => given.as_ref().map(|given| given.to_toml(lang)),
            Err(Failure::Job(error)) => error.game_so_far(lang),
            Err(_) => None,
        };
        if let Some((target, file)) = target.zip(file) {
            target.write(file.as_bytes())?;
        }
        given
    }

    /// The first of these flags that is given.
    pub fn first(&self) -> Option<String> {
        let mut flags = self.rules().into_iter().chain(self.names()).chain(self.question());
        let key = flags.find_map(|(key, value)| value.as_ref().map(|_| key));
        key.or(self.save.as_ref().map(|_| "save")).map(|key| format!("--{}", key.replace('_', "-")))
    }

    fn rules(&self) -> [Flag<'_>; 10] {
        [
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
        ]
    }

    fn names(&self) -> [Flag<'_>; 3] {
        [("title", &self.title), ("source", &self.source), ("players", &self.players)]
    }

    fn question(&self) -> [Flag<'_>; 3] {
        [("find", &self.find), ("pick", &self.pick), ("report", &self.report)]
    }

    fn read(&self, name: Option<&Path>, lang: Lang) -> Result<Option<Given>, Failure> {
        let rules = self.rules();
        let changes_rules = rules.iter().any(|(_, value)| value.is_some());
        let located = |error: Error| match name.filter(|name| !input::is_stdin(name)) {
            Some(name) => error.in_file(&name.display().to_string()),
            None => error,
        };
        let error = |error: GameError| located(Cause::Game(error).error());
        let (text, mut unread) = match name {
            None if !changes_rules && self.first().is_some() => return Err(Failure::NoGameGiven),
            None if !changes_rules => return Ok(None),
            None => (String::new(), Vec::new()),
            Some(path) if is_file(path) => match decode(&input::read_text(path)?) {
                text if extension(path) == "toml" || jobs::is_game_file(&text) => {
                    (text, Vec::new())
                }
                text => {
                    let given = Given::from_text(&text).map_err(located)?;
                    (given.game.to_toml(), given.unread)
                }
            },
            Some(name) => (jobs::builtin_file(&name.to_string_lossy())?.to_owned(), Vec::new()),
        };
        let mut draft = Draft::from_toml(&text).map_err(error)?;
        set(&mut draft, &rules);
        set(&mut draft, &self.names());
        let mut question = Draft::default();
        set(&mut question, &self.question());
        draft.ask(question);
        unread.retain(|_| self.find.is_none());

        let game = Game::from_draft(&draft).map_err(error)?;
        for (key, _) in
            rules.iter().filter(|(key, value)| value.is_some() && draft.is_overridden(key))
        {
            terminal::warn(lang, &say!(lang, "flag-overridden", key = *key));
        }
        // A built-in game's published answers say nothing of a game with other rules.
        let is_altered_builtin = changes_rules && name.is_some_and(|name| !is_file(name));
        Ok(Some(Given { game: if is_altered_builtin { game.without_key() } else { game }, unread }))
    }
}

fn set(draft: &mut Draft, flags: &[Flag]) {
    for (key, value) in flags {
        value.iter().for_each(|value| draft.set(key, value));
    }
}

/// Whether GAME names a file, even a missing one, and not a built-in game.
fn is_file(name: &Path) -> bool {
    input::is_stdin(name)
        || name.is_file()
        || name.extension().is_some()
        || name.components().count() > 1
}

/// Joins `--allow-idle true` into one argument. Otherwise the value could not be told from GAME.
pub fn join_optional_values(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let joined = arguments.coalesce(|mut flag, value| {
        let takes = |(name, values): &(&str, &[&str])| {
            flag == *name && values.iter().any(|known| value.eq_ignore_ascii_case(known))
        };
        if OPTIONAL_VALUES.iter().any(takes) {
            flag.extend([OsString::from("="), value]);
            return Ok(flag);
        }
        Err((flag, value))
    });
    joined.collect()
}
