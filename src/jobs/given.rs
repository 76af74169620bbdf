//! A game as a teacher gives it to a front: a name, a file or a statement, and settings over it.

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::json;

use super::error::{Cause, Error, Field};
use super::games::answers;
use super::statement::Statement;
use crate::game::{Draft, Game, GameError};
use crate::render;
use crate::solve::{Answer, Solver};
use crate::statement::Unread;
use crate::text::Lang;
use crate::watch::Watch;

/// The settings that make up one question.
const QUESTION_KEYS: [&str; 3] = ["find", "pick", "report"];
/// The settings that change no rule.
const NAME_KEYS: [&str; 3] = ["title", "source", "players"];

/// Where a game comes from.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Source<'a> {
    /// The name of a built-in game.
    Builtin(&'a str),
    /// The contents of a game file.
    GameFile(&'a [u8]),
    /// A game file or a statement. Its contents tell which, since Notepad likes to add `.txt`.
    Text(&'a [u8]),
    /// The settings are the whole game.
    Settings,
}

/// A game, and the questions of its statement that were not understood.
///
/// ```
/// use kamni::{Given, Source, Watch};
///
/// let given = Given::read(Source::Builtin("demo-2021"), &[("end", ">= 59"), ("find", "+2")])?;
/// assert_eq!(given.solve(&Watch::default())?.all()[0].values(), Some(&[22, 25][..]));
/// # Ok::<(), kamni::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Given {
    game: Game,
    unread: Vec<Unread>,
    shadowed: Vec<String>,
}

/// The answers to a given game. They serialise as `kamni solve --json` prints them.
#[derive(Clone, Debug)]
pub struct Answers<'g> {
    given: &'g Given,
    all: Vec<Answer>,
}

impl Given {
    /// Reads a game, and lays `settings` over it.
    ///
    /// A setting is a key of a game file and its value, with no quotes and with commas in a list:
    /// `("moves", "+1, *2")`. `find`, `pick` and `report` make one question, in place of the game's.
    ///
    /// # Errors
    ///
    /// If the result is not a valid game. [`Error::field`] names a setting that is at fault.
    pub fn read(source: Source, settings: &[(&str, &str)]) -> Result<Given, Error> {
        let invalid = |error: GameError| Cause::Game(error).error();
        let (file, mut unread) = source.game_file()?;
        let mut draft = Draft::from_toml(&file).map_err(invalid)?;
        let mut question = Draft::default();
        let mut rule_keys = Vec::new();
        for &(key, value) in settings {
            if QUESTION_KEYS.contains(&key) {
                question.set(key, value);
                unread.clear();
            } else {
                draft.set(key, value);
                rule_keys.extend(Some(key).filter(|key| !NAME_KEYS.contains(key)));
            }
        }
        draft.ask(question);

        let mut game = Game::from_draft(&draft).map_err(invalid)?;
        // A built-in game's published answers say nothing of a game with other rules.
        if matches!(source, Source::Builtin(_)) && !rule_keys.is_empty() {
            game = game.without_key();
        }
        let shadowed = rule_keys.into_iter().filter(|key| draft.is_overridden(key));
        Ok(Given { game, unread, shadowed: shadowed.map(String::from).collect() })
    }

    /// The game, for a job about its rules alone.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The game, for a job that prints its questions or marks the answers to them.
    ///
    /// # Errors
    ///
    /// If it is from a statement, and none of the statement's questions was understood.
    pub fn asked(&self) -> Result<&Game, Error> {
        match self.unread.first() {
            Some(question) if !self.is_asked() => {
                Err(Cause::NoQuestionRead { text: question.text.clone() }.error())
            }
            _ => Ok(&self.game),
        }
    }

    /// The questions that were not understood. They are no part of the game.
    pub fn unread(&self) -> &[Unread] {
        &self.unread
    }

    /// The keys of the settings that do not reach some question, because it has that key itself.
    pub fn shadowed(&self) -> &[String] {
        &self.shadowed
    }

    /// The game file, headed by the questions that it lacks.
    pub fn to_toml(&self, lang: Lang) -> String {
        let notes = self.unread.iter().map(|question| format!("# {}\n", question.message(lang)));
        notes.chain([self.game.to_toml()]).collect()
    }

    /// Answers the questions that were understood.
    ///
    /// # Errors
    ///
    /// As [`solve`](super::solve), or if the job is cancelled.
    pub fn solve(&self, watch: &Watch) -> Result<Answers<'_>, Error> {
        let all = answers(&self.game, &mut Solver::watched(&self.game.rules, watch))?;
        Ok(Answers { given: self, all: self.wanted(all) })
    }

    /// The default questions do not stand in for those that were not understood.
    fn is_asked(&self) -> bool {
        self.game.has_own_questions || self.unread.is_empty()
    }

    /// Those of the game's answers that were asked for.
    pub(super) fn wanted(&self, answers: Vec<Answer>) -> Vec<Answer> {
        if self.is_asked() { answers } else { Vec::new() }
    }

    /// An entry for each answer, with one for each unread question in its place.
    pub(super) fn among<T>(
        &self,
        answers: impl Iterator<Item = T>,
        entry: impl Fn(&Unread) -> T,
    ) -> Vec<T> {
        let mut all = answers.collect_vec();
        for question in &self.unread {
            all.insert(question.index.min(all.len()), entry(question));
        }
        all
    }
}

impl Source<'_> {
    /// The text of a game file, and the questions that could not be put into it.
    fn game_file(self) -> Result<(String, Vec<Unread>), Error> {
        let text = match self {
            Source::Builtin(name) => Game::builtin_file(name)?.to_owned(),
            Source::GameFile(file) | Source::Text(file) => Field::Game.text(file)?,
            Source::Settings => String::new(),
        };
        if matches!(self, Source::Text(_)) && !is_game_file(&text) {
            let statement = Statement::read(text)?;
            return Ok((statement.game().to_toml(), statement.unread().to_vec()));
        }
        Ok((text, Vec::new()))
    }
}

fn is_game_file(text: &str) -> bool {
    let keys = text.lines().filter_map(|line| line.split_once('=')).map(|(key, _)| key.trim());
    keys.map(str::to_lowercase).any(|key| ["start", "moves", "version"].contains(&key.as_str()))
}

impl Answers<'_> {
    /// One for each question that was understood, in order.
    pub fn all(&self) -> &[Answer] {
        &self.all
    }
}

impl Serialize for Answers<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let answers = self.all.iter().map(render::json::answer);
        json!({ "answers": self.given.among(answers, render::json::unread) }).serialize(serializer)
    }
}
