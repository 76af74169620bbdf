//! Why a position passes a question's test, or fails it.

use itertools::Itertools;

use super::choice::{Choice, Rated};
use super::tree::{Shape, Size, Tree};
use crate::game::{Fault, State, Test};
use crate::solve::{Budget, Solver};

#[derive(Clone, Debug)]
pub struct Proof {
    pub at: Rated,
    pub test: Test,
    pub holds: bool,
    pub reason: Reason,
}

#[derive(Clone, Debug)]
pub enum Reason {
    /// The score is the one asked for. The moves show that no quicker win exists.
    Strategy { tree: Tree, choices: Vec<Choice> },
    /// The score says it all.
    Score,
    /// One move decides: it passes for `any`, or fails for `all`.
    Witness(Choice, Box<Proof>),
    /// No move does.
    EveryMove(Vec<Choice>),
    /// The parts of an `and` or an `or` that decide it.
    Parts(Vec<Proof>),
}

impl Proof {
    /// `None` if the test cannot be decided there.
    pub fn new(
        solver: &mut Solver,
        test: &Test,
        at: Rated,
        size: Size,
    ) -> Result<Option<Proof>, Fault> {
        let Some(&[holds]) = passes(solver, test, &[at.state]).as_deref() else {
            return Ok(None);
        };
        let reason = match test {
            Test::Not(inner) => return Proof::new(solver, inner, at, size),
            Test::Is(_) if holds && at.wins.is_some() && !at.is_over() => Reason::Strategy {
                tree: Tree::new(solver, at, Shape::strategy(size))?,
                choices: Choice::of(solver, at.state)?,
            },
            Test::Is(_) | Test::Constant(_) => Reason::Score,
            Test::Any(inner) | Test::All(inner) => {
                let choices = Choice::of(solver, at.state)?;
                if holds == matches!(test, Test::Any(_)) {
                    let Some(witness) = witness(solver, inner, holds, choices, size)? else {
                        return Ok(None);
                    };
                    witness
                } else {
                    Reason::EveryMove(choices)
                }
            }
            Test::And(left, right) | Test::Or(left, right) => {
                let mut parts = Vec::new();
                for part in [left, right] {
                    if passes(solver, part, &[at.state]) == Some(vec![holds]) {
                        parts.extend(Proof::new(solver, part, at, size)?);
                    }
                }
                Reason::Parts(parts)
            }
        };
        Ok(Some(Proof { at, test: test.clone(), holds, reason }))
    }
}

fn passes(solver: &mut Solver, test: &Test, states: &[State]) -> Option<Vec<bool>> {
    solver.allow(Budget::FULL);
    solver.passes(test, states)
}

/// The first of these moves after which the test gives `wanted`.
fn witness(
    solver: &mut Solver,
    test: &Test,
    wanted: bool,
    choices: Vec<Choice>,
    size: Size,
) -> Result<Option<Reason>, Fault> {
    let states = choices.iter().map(|choice| choice.to.state).collect_vec();
    let results = passes(solver, test, &states).unwrap_or_default();
    let Some((choice, _)) = choices.into_iter().zip(results).find(|(_, holds)| *holds == wanted)
    else {
        return Ok(None);
    };
    let proof = Proof::new(solver, test, choice.to, size)?;
    Ok(proof.map(|proof| Reason::Witness(choice, proof.into())))
}
