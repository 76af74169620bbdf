//! Getting a game, and solving it.

use super::error::{Cause, Error};
use crate::game::{Game, State, builtin, nearest};
use crate::solve::{self, Answer, Score, Solver};
use crate::text::decode;

impl Game {
    /// Reads a game file in UTF-8, UTF-16 or Windows-1251.
    ///
    /// # Errors
    ///
    /// If it is not a valid game. The message points at the mistake.
    pub fn from_toml(file: impl AsRef<[u8]>) -> Result<Game, Error> {
        Game::parse(&decode(file.as_ref())).map_err(|error| Cause::Game(error).error())
    }

    /// A built-in game, such as `demo-2021`.
    ///
    /// # Errors
    ///
    /// If [`Game::builtin_names`] does not list the name.
    pub fn builtin(name: &str) -> Result<Game, Error> {
        Game::from_toml(builtin_file(name)?)
    }

    /// The names of the built-in games.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        builtin::all().map(|(name, _)| name)
    }
}

pub(crate) fn builtin_file(name: &str) -> Result<&'static str, Error> {
    builtin::find(name).ok_or_else(|| {
        let nearest = nearest(name, Game::builtin_names()).unwrap_or_default().to_owned();
        Cause::UnknownGame { name: name.to_owned(), nearest }.error()
    })
}

/// Answers each question of a game, in order.
///
/// # Errors
///
/// If a rule overflows or divides by zero in play, or the game is past the solver's limits.
pub fn solve(game: &Game) -> Result<Vec<Answer>, Error> {
    answers(game, &mut Solver::new(&game.rules, &|_, _| {}))
}

pub(crate) fn answers(game: &Game, solver: &mut Solver) -> Result<Vec<Answer>, Error> {
    solve::answers(game, solver).map_err(|error| Cause::Solve(error).error())
}

/// The score of each position as a start, or `None` where it cannot be proved within the limits.
///
/// A position is its heaps, and then the threshold if that is an unknown.
///
/// # Errors
///
/// If a position does not suit the game, or a rule fails in play.
pub fn scores(game: &Game, positions: &[impl AsRef<[i64]>]) -> Result<Vec<Option<Score>>, Error> {
    let rules = &game.rules;
    let states: Vec<State> =
        positions.iter().map(|heaps| start_at(game, heaps.as_ref())).collect::<Result<_, _>>()?;
    let mut solver = Solver::new(rules, &|_, _| {});
    let scores = solver.scores(&states);
    match solver.fault.filter(|_| scores.contains(&None)) {
        Some(fault) => Err(Cause::fault(fault)),
        None => Ok(scores),
    }
}

/// The state before any move, from its heaps and then the unknown of the rules, if they have one.
pub(super) fn start_at(game: &Game, numbers: &[i64]) -> Result<State, Error> {
    let rules = &game.rules;
    let is_valid = |heaps: &[i64]| rules.allow_negative || heaps.iter().all(|&heap| heap >= 0);
    match (numbers.split_at_checked(rules.heaps), rules.parameter) {
        (Some((heaps, [])), None) if is_valid(heaps) => Ok(State::fresh(heaps)),
        (Some((heaps, &[parameter])), Some(_)) if is_valid(heaps) => {
            Ok(State { parameter, ..State::fresh(heaps) })
        }
        (_, None) => Err(Cause::BadPosition { heaps: rules.heaps }.error()),
        (_, Some(letter)) => Err(Cause::BadThreshold { heaps: rules.heaps, letter }.error()),
    }
}
