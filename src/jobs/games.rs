//! Getting a game, and solving it.

use serde::Serialize;

use super::error::{Cause, Error, Field};
use crate::game::{Game, State, builtin, nearest};
use crate::solve::{self, Answer, Score, Solver};
use crate::text::{Lang, Wording};

/// The main rules of a game, each as a game file writes it.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Outline {
    /// The heaps at the start.
    pub start: Vec<String>,
    /// The moves.
    pub moves: Vec<String>,
    /// The end, unless the game ends when there is no move.
    pub end: Option<String>,
}

impl Game {
    /// Reads a game file in any usual encoding.
    ///
    /// # Errors
    ///
    /// If it is not a valid game. The message points at the mistake.
    pub fn from_toml(file: impl AsRef<[u8]>) -> Result<Game, Error> {
        Game::parse(&Field::Game.text(file.as_ref())?).map_err(|error| Cause::Game(error).error())
    }

    /// A built-in game, such as `demo-2021`.
    ///
    /// # Errors
    ///
    /// If [`Game::builtin_names`] does not list the name.
    pub fn builtin(name: &str) -> Result<Game, Error> {
        Game::from_toml(Game::builtin_file(name)?)
    }

    /// The names of the built-in games.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        builtin::all().map(|(name, _)| name)
    }

    /// The game file of a built-in game, with its comments.
    ///
    /// # Errors
    ///
    /// If [`Game::builtin_names`] does not list the name.
    pub fn builtin_file(name: &str) -> Result<&'static str, Error> {
        builtin::find(name).ok_or_else(|| {
            let nearest = nearest(name, Game::builtin_names()).unwrap_or_default().to_owned();
            Cause::UnknownGame { name: name.to_owned(), nearest }.error()
        })
    }

    /// The start, the moves and the end.
    pub fn outline(&self) -> Outline {
        Outline {
            start: self.starts.heaps.iter().map(ToString::to_string).collect(),
            moves: self.rules.moves.iter().map(ToString::to_string).collect(),
            end: self.rules.end.as_ref().map(ToString::to_string),
        }
    }

    /// The game in a few symbols, for a list of games: `(7, S); +1, ×2; ≥ 77`.
    pub fn formula(&self) -> String {
        Wording::new(self, Lang::default()).formula()
    }
}

/// Answers each question of a game, in order.
///
/// # Errors
///
/// If a rule overflows or divides by zero in play, or the game is past the solver's limits.
pub fn solve(game: &Game) -> Result<Vec<Answer>, Error> {
    answers(game, &mut Solver::new(&game.rules))
}

pub(super) fn answers(game: &Game, solver: &mut Solver) -> Result<Vec<Answer>, Error> {
    let watch = solver.watch.clone();
    watch.guard(|| solve::answers(game, solver).map_err(|error| Cause::Solve(error).error()))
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
    let mut solver = Solver::new(rules);
    let scores = solver.scores(&states);
    match solver.fault {
        Some(fault) if scores.contains(&None) => Err(Cause::fault(fault)),
        _ => Ok(scores),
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
