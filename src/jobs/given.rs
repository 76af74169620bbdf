//! A game as a teacher gives it to a front end: a game file or a statement.

use itertools::Itertools;

use super::error::{Cause, Error};
use super::statement::Statement;
use crate::game::Game;
use crate::solve::Answer;
use crate::statement::Unread;
use crate::text::Lang;

/// A game, and the questions of its statement that were not understood.
pub(crate) struct Given {
    pub game: Game,
    pub unread: Vec<Unread>,
}

/// Tells a game file from a statement, whatever its name: Notepad likes to add `.txt`.
pub(crate) fn is_game_file(text: &str) -> bool {
    let keys = text.lines().filter_map(|line| line.split_once('=')).map(|(key, _)| key.trim());
    keys.map(str::to_lowercase).any(|key| ["start", "moves", "version"].contains(&key.as_str()))
}

impl Given {
    pub fn from_text(text: &str) -> Result<Given, Error> {
        if is_game_file(text) {
            return Ok(Given { game: Game::from_toml(text)?, unread: Vec::new() });
        }
        let statement = Statement::read(text)?;
        Ok(Given { game: statement.game().clone(), unread: statement.unread().to_vec() })
    }

    /// The default questions do not stand in for those that were not understood.
    fn is_asked(&self) -> bool {
        self.game.has_own_questions || self.unread.is_empty()
    }

    /// The game, for a job that prints its questions or marks the answers to them.
    pub fn asked(&self) -> Result<&Game, Error> {
        match self.unread.first().filter(|_| !self.is_asked()) {
            Some(question) => Err(Cause::NoQuestionRead { text: question.text.clone() }.error()),
            None => Ok(&self.game),
        }
    }

    /// Those of the game's answers that were asked for.
    pub fn wanted(&self, answers: Vec<Answer>) -> Vec<Answer> {
        if self.is_asked() { answers } else { Vec::new() }
    }

    /// An entry for each answer, with one for each unread question in its place.
    pub fn among<T>(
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

    /// The game file, headed by the questions that it lacks.
    pub fn to_toml(&self, lang: Lang) -> String {
        let notes = self.unread.iter().map(|question| format!("# {}\n", question.message(lang)));
        notes.chain([self.game.to_toml()]).collect()
    }
}
