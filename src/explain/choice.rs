//! The moves of a position, best first, each with the score that it leads to.

use itertools::Itertools;

use crate::game::{Ending, Expr, Fault, Op, Rounding, Rules, State, Step};
use crate::solve::{Budget, Finding, Layer, Score, Solver};

/// A position with what is known of it.
#[derive(Clone, Copy, Debug)]
pub struct Rated {
    pub state: State,
    pub score: Option<Score>,
    /// Whether the mover wins, or has won. It may be known without the score.
    pub wins: Option<bool>,
    pub ending: Option<Ending>,
    pub layer: Option<Layer>,
}

/// A move, and where it leads.
#[derive(Clone, Debug)]
pub struct Choice {
    /// What it does to each heap that it changes; nothing, if it is a pass.
    pub changes: Vec<Change>,
    pub to: Rated,
}

#[derive(Clone, Copy, Debug)]
pub struct Change {
    pub heap: usize,
    pub action: Action,
}

#[derive(Clone, Copy, Debug)]
pub enum Action {
    Add(u64),
    Remove(u64),
    Multiply(i64),
    Divide(i64, Rounding),
    /// Any other way to this size.
    Set(i64),
}

/// The reason for a score: every move, and the answer to each move of a loser.
#[derive(Clone, Debug)]
pub struct Why {
    pub at: Rated,
    /// Best first.
    pub choices: Vec<Choice>,
    /// The best reply to each of the first choices; `None` where the game is over or none is known.
    pub replies: Vec<Option<Choice>>,
}

impl Rated {
    /// Rates one position, with all the effort that a question gets.
    pub fn new(solver: &mut Solver, state: State) -> Result<Rated, Fault> {
        solver.allow(Budget::FULL);
        let rated = Rated::all(solver, &[state])?[0];
        match solver.fault.take() {
            Some(fault) if rated.wins.is_none() && rated.score.is_none() => Err(fault),
            _ => Ok(rated),
        }
    }

    fn all(solver: &mut Solver, states: &[State]) -> Result<Vec<Rated>, Fault> {
        let findings = solver.findings(states);
        let rated = |(&state, finding): (&State, Finding)| {
            let score = finding.score();
            let layer = score.and_then(|score| solver.layer(&state, score)?);
            let wins = match finding {
                Finding::Known(_) => layer.map(Layer::is_win),
                Finding::Open { wins, .. } => wins,
            };
            Ok(Rated { state, score, wins, layer, ending: solver.rules.ending(&state)? })
        };
        states.iter().zip(findings).map(rated).collect()
    }

    pub fn is_over(&self) -> bool {
        self.score == Some(Score::Over)
    }

    /// The choice that keeps what is known of the position: its score, or else its win.
    pub fn best<'c>(&self, choices: &'c [Choice]) -> Option<&'c Choice> {
        choices.iter().find(|choice| match (self.layer, self.score) {
            (Some(layer), _) => choice.to.layer.map(Layer::next) == Some(layer),
            (None, Some(draw)) => choice.to.score == Some(draw),
            (None, None) => self.wins == Some(true) && choice.wins() == Some(true),
        })
    }
}

impl Choice {
    /// The moves of each position, best first.
    pub fn of_each(solver: &mut Solver, states: &[State]) -> Result<Vec<Vec<Choice>>, Fault> {
        let rules = solver.rules;
        let steps: Vec<Vec<Step>> = states.iter().map(|state| rules.steps(state)).try_collect()?;
        // Only the best moves must be scored, and those were found with the position itself.
        solver.allow(if rules.is_plainly_finite() { Budget::MODEST } else { Budget::GLANCE });
        let next = steps.iter().flatten().map(|step| step.to).collect_vec();
        let mut rated = Rated::all(solver, &next)?.into_iter();
        let choices = |(from, steps): (&State, Vec<Step>)| {
            let choices = steps.iter().zip(rated.by_ref());
            let choices =
                choices.map(|(step, to)| Choice { changes: changes(rules, from, step), to });
            choices.sorted_by_key(Choice::rank).collect()
        };
        Ok(states.iter().zip(steps).map(choices).collect())
    }

    pub fn of(solver: &mut Solver, state: State) -> Result<Vec<Choice>, Fault> {
        Ok(Choice::of_each(solver, &[state])?.concat())
    }

    /// Whether the player who makes the move wins.
    pub fn wins(&self) -> Option<bool> {
        self.to.wins.map(|opponent_wins| !opponent_wins)
    }

    /// Quick wins, slow wins, draws, the unknown, slow losses, quick losses.
    fn rank(&self) -> (u8, i64) {
        let length = self.to.layer.map_or(i64::MAX, |layer| layer.0.into());
        match self.wins() {
            Some(true) => (0, length),
            None => (1, self.to.score.is_none().into()),
            Some(false) => (2, -length),
        }
    }
}

fn changes(rules: &Rules, from: &State, step: &Step) -> Vec<Change> {
    let rule = &rules.moves[step.entry];
    let heaps = from.position.iter().zip(step.to.position.iter()).enumerate();
    let change = |(heap, (&old, &new)): (usize, (&i64, &i64))| {
        let values = rule.body.values();
        let operation = match values.get(heap).unwrap_or(&values[0]) {
            Expr::Binary(op, left, right) if left.is_heap(heap) => Some((*op, right.as_number())),
            _ => None,
        };
        let action = match operation {
            Some((Op::Add | Op::Sub, _)) if new > old => Action::Add(new.abs_diff(old)),
            Some((Op::Add | Op::Sub, _)) => Action::Remove(new.abs_diff(old)),
            Some((Op::Mul, _)) if old > 0 && new > old && new % old == 0 => {
                Action::Multiply(new / old)
            }
            Some((Op::Div, Some(by @ 2..))) => Action::Divide(by, rule.rounding),
            _ => Action::Set(new),
        };
        Change { heap, action }
    };
    heaps.filter(|(_, (old, new))| old != new).map(change).collect()
}

impl Why {
    /// The most moves that are listed and answered.
    pub const MAX_MOVES: usize = 24;

    pub fn new(solver: &mut Solver, at: Rated) -> Result<Why, Fault> {
        let choices = Choice::of(solver, at.state)?;
        let listed = &choices[..choices.len().min(Why::MAX_MOVES)];
        let next = listed.iter().map(|choice| choice.to.state).collect_vec();
        let reply = |(choice, replies): (&Choice, Vec<Choice>)| {
            if choice.wins() == Some(false) { choice.to.best(&replies).cloned() } else { None }
        };
        let replies = listed.iter().zip(Choice::of_each(solver, &next)?).map(reply).collect();
        Ok(Why { at, choices, replies })
    }
}
