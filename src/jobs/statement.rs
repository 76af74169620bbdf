//! A game from the words of an exam problem.

use super::error::{Cause, Error, Field};
use crate::game::Game;
use crate::statement::{self, Reading, Unread};
use crate::text::{Lang, say};

/// An exam statement in Russian, understood.
///
/// ```
/// let statement = kamni::Statement::read(
///     "За один ход игрок может добавить в кучу два камня или удвоить количество камней. \
///      Побеждает тот, кто первым получит 25 или больше камней. \
///      В начале игры в куче S камней, 1 ≤ S ≤ 24. \
///      Найдите наименьшее S, при котором Ваня выигрывает первым ходом при любой игре Пети.",
/// )?;
/// assert!(statement.unread().is_empty());
/// assert_eq!(kamni::solve(statement.game())?[0].values(), Some(&[11][..]));
/// # Ok::<(), kamni::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Statement(Reading);

impl Statement {
    /// Reads a statement in any usual encoding.
    ///
    /// # Errors
    ///
    /// If a sentence outside the questions is not understood, or the reading contradicts the
    /// statement's own example or range. [`Error::game_so_far`] then gives what was understood.
    pub fn read(text: impl AsRef<[u8]>) -> Result<Statement, Error> {
        let reading = statement::read(&Field::Game.text(text.as_ref())?);
        reading.map(Statement).map_err(|refusal| Cause::Statement(refusal).error())
    }

    /// The game, with the questions that were understood, or the default ones if there are none.
    pub fn game(&self) -> &Game {
        &self.0.game
    }

    /// The questions that were not understood. They are no part of [`Statement::game`].
    pub fn unread(&self) -> &[Unread] {
        &self.0.unread
    }
}

impl Unread {
    /// Says that the question was not understood, and quotes it.
    pub fn message(&self, lang: Lang) -> String {
        say!(lang, "question-unread", task = &self.task, text = &self.text)
    }
}
