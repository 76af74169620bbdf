//! Scores, the layered solver, the answers to questions, and tables of scores.
//!
//! [`graph`] is the one general method, and [`sweep`] a fast path for games whose play runs one way.
//! [`sieve`] reasons about whole ranges of starts, so that most are never solved at all.

mod answer;
mod graph;
mod period;
mod score;
mod search;
mod sieve;
mod solver;
mod span;
mod sweep;
mod sweeper;
mod table;
mod tally;
mod truth;
mod window;

pub use answer::{Answer, SolveError, answer};
pub use graph::Known;
pub use period::Period;
pub use score::{Finding, Layer, Score};
pub use solver::{Budget, Solver};
pub use table::{Frame, Layout, Table, skips};
pub use window::{Plan, Room, Window, WindowError, plan, widest_label};

use crate::game::Game;

/// A game's answers, with the tables that show them.
#[derive(Clone, Debug)]
pub struct Board {
    pub answers: Vec<Answer>,
    /// The tables that hold the starts. Never empty.
    pub main: Vec<Table>,
    /// More of a game that one table cannot hold: three heaps, or memory.
    pub slices: Vec<Table>,
}

/// Answers every question of a game.
pub fn answers(game: &Game, solver: &mut Solver) -> Result<Vec<Answer>, SolveError> {
    game.questions.iter().map(|question| answer(solver, question)).collect()
}

impl Board {
    /// Fills the tables around the answers. Cells past the budget stay unknown.
    pub fn new(
        game: &Game,
        solver: &mut Solver,
        answers: Vec<Answer>,
        plan: Plan,
        budget: Budget,
    ) -> Board {
        solver.allow(budget);
        let mut fill = |layouts: Vec<Layout>| {
            layouts.into_iter().map(|layout| layout.solve(game, solver)).collect()
        };
        Board { answers, main: fill(plan.main), slices: fill(plan.slices) }
    }
}
