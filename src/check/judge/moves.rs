//! Judges a move table: each position is one move from its parent, and no move that matters is
//! missing.

use itertools::Itertools;

use super::Judge;
use crate::check::causes::{self, WrongIdea};
use crate::check::claim::{FanRole, Statement};
use crate::check::readings::Reading;
use crate::check::report::{Kind, Subject};
use crate::game::{Position, Rules, State, Step};
use crate::solve::{Budget, Score};
use crate::workbook::{Sheet, Value};

impl Judge<'_, '_> {
    pub(super) fn moves(&mut self, sheet: &Sheet, reading: &Reading) {
        let rules = &self.key.game.rules;
        let starts = reading.starts.iter().map(|(_, own)| rules.symmetry().sorted(own.position));
        let starts = starts.collect_vec();
        let mut faulty = Vec::new();
        for (piece, statement) in &reading.said {
            let subject = match statement {
                Statement::Move { from, to, shown } => {
                    self.findings.checked += 1;
                    illegal(rules, from, to, shown)
                }
                Statement::Fan { from, shown, role } => {
                    let steps = self.missing(from, shown, *role, &starts);
                    (!steps.is_empty()).then_some(Subject::Missing { from: from.position, steps })
                }
                _ => None,
            };
            if let Some(subject) = subject {
                faulty.push(statement);
                self.mistake(sheet, *piece, Kind::Root, subject);
            }
        }
        self.findings.causes.extend(cause(rules, reading, &faulty));
    }

    /// The moves that a fan must show and does not. A move may be worked out in a tree of its own,
    /// and `starts` are where the trees begin.
    fn missing(
        &mut self,
        from: &State,
        shown: &[Position],
        role: FanRole,
        starts: &[Position],
    ) -> Vec<Step> {
        let rules = &self.key.game.rules;
        let mut steps = unshown(rules, from, shown);
        if steps.is_empty() || role == FanRole::Whole {
            return steps;
        }
        self.solver.allow(Budget::FULL);
        match (role, self.solver.scores(&[*from])[0]) {
            (FanRole::Proof, Some(Score::Loss(1 | 2))) => {
                steps.retain(|step| !starts.contains(&rules.symmetry().sorted(step.to.position)));
                steps
            }
            // One move of a winner may be an example. Of several, one must be the move that wins.
            (FanRole::Proof, Some(Score::Win(moves @ (1 | 2)))) if shown.len() > 1 => {
                let best = self.best_steps(from, moves);
                let is_shown =
                    |step: &Step| shown.contains(&rules.symmetry().sorted(step.to.position));
                if best.iter().any(is_shown) { Vec::new() } else { best }
            }
            _ => Vec::new(),
        }
    }

    /// The moves that win in so many moves.
    pub(super) fn best_steps(&mut self, from: &State, moves: u32) -> Vec<Step> {
        let steps = self.key.game.rules.steps(from).unwrap_or_default();
        let scores = self.solver.scores(&steps.iter().map(|step| step.to).collect_vec());
        let wins = |(step, score): &(Step, Option<Score>)| {
            let layer = score.and_then(|score| self.solver.layer(&step.to, score)).flatten();
            layer.is_some_and(|layer| layer.next().score() == Score::Win(moves))
        };
        steps.into_iter().zip(scores).filter(wins).map(|(step, _)| step).collect()
    }
}

/// The legal moves from a state that lead to none of these positions.
fn unshown(rules: &Rules, from: &State, shown: &[Position]) -> Vec<Step> {
    let key = |step: &Step| rules.symmetry().sorted(step.to.position);
    let steps = rules.steps_past_the_end(from).into_iter();
    steps.filter(|step| !shown.contains(&key(step))).unique_by(key).collect()
}

pub(super) fn position(numbers: &[f64]) -> Option<Position> {
    numbers.iter().map(|&number| Value::Number(number).integer()).collect()
}

fn leads(rules: &Rules, from: &State, to: Position) -> bool {
    let symmetry = rules.symmetry();
    let mut steps = rules.steps_past_the_end(from).into_iter();
    steps.any(|step| symmetry.sorted(step.to.position) == symmetry.sorted(to))
}

/// A formula that is filled down gives a line even for a move that cannot be made here. That line
/// does no harm in a fan that has every move.
fn illegal(rules: &Rules, from: &State, to: &[f64], shown: &[Position]) -> Option<Subject> {
    if position(to).is_some_and(|to| leads(rules, from, to)) {
        return None;
    }
    let found = match to {
        [only] => only.to_string(),
        _ => format!("({})", to.iter().format(", ")),
    };
    let instead = unshown(rules, from, shown);
    let has_void_moves =
        rules.plays().is_some_and(|plays| rules.steps_past_the_end(from).len() < plays.len());
    (!instead.is_empty() || !has_void_moves).then_some(Subject::Illegal {
        from: from.position,
        found,
        instead,
    })
}

/// A misreading of the rules under which every wrong or missing move would be right. One flawed
/// fan may be a slip; two alike are an idea.
fn cause(rules: &Rules, reading: &Reading, faulty: &[&Statement]) -> Option<WrongIdea> {
    let is_partial = |(_, statement): &&(_, Statement)| matches!(statement, Statement::Fan { from, shown, .. } if shown.len() > 1 && !unshown(rules, from, shown).is_empty());
    if faulty.is_empty() || faulty.len().max(reading.said.iter().filter(is_partial).count()) < 2 {
        return None;
    }
    let symmetry = rules.symmetry();
    let explains = |(cause, other): &(WrongIdea, Rules)| {
        faulty.iter().all(|statement| match statement {
            Statement::Move { from, to, .. } => match position(to) {
                Some(to) => leads(other, from, to),
                None => matches!(cause, WrongIdea::WrongRounding { .. }),
            },
            Statement::Fan { from, shown, .. } => {
                let theirs = other
                    .steps_past_the_end(from)
                    .into_iter()
                    .map(|step| symmetry.sorted(step.to.position));
                theirs.sorted().dedup().eq(shown.iter().copied().sorted().dedup())
            }
            _ => false,
        })
    };
    causes::misreadings(rules).into_iter().find(explains).map(|(cause, _)| cause)
}
