//! Whether a game's questions are fair to set.

use serde::Serialize;

use crate::game::{Expr, Find, Pick, Question, Rules, State, Test};
use crate::solve::{Answer, Solver, answer};

/// What makes a question unfair. Each variant is a message of the catalogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Flaw {
    NoFullAnswer { task: String },
    DependsOnBlunder { task: String },
    DependsOnIdle { task: String },
}

/// The first flaw of each kind that a game with these answers has.
pub fn flaws(solver: &mut Solver, answers: &[Answer]) -> Vec<Flaw> {
    let task = |answer: &Answer| answer.task().to_owned();
    let lacking = answers.iter().find(|answer| !is_full(answer));
    let ambiguous = answers.iter().find(|answer| depends_on_blunder(solver, answer));
    let flaws = [
        lacking.map(|answer| Flaw::NoFullAnswer { task: task(answer) }),
        ambiguous.map(|answer| Flaw::DependsOnBlunder { task: task(answer) }),
        changed_by_idle(solver, answers).map(|answer| Flaw::DependsOnIdle { task: task(answer) }),
    ];
    flaws.into_iter().flatten().collect()
}

/// Whether the answer would be another if a move were a blunder only where there was no win at once.
pub fn depends_on_blunder(solver: &mut Solver, known: &Answer) -> bool {
    let Find::Starts(test) = &known.question.find else { return false };
    let strict = test.strictly();
    if strict == *test {
        return false;
    }
    let question = Question { find: Find::Starts(strict), ..known.question.clone() };
    loses_an_extreme(solver, known) || differs(solver, known, &question)
}

/// Whether the least or the greatest start with a blunder is won at once. The other reading then
/// loses it, and that needs no second search.
fn loses_an_extreme(solver: &mut Solver, known: &Answer) -> bool {
    let question = &known.question;
    let states: Vec<State> = known.starts.iter().map(|start| start.state).collect();
    question.find == Find::Starts(Test::blunder())
        && question.reports_its_start()
        && matches!(question.pick, Pick::Smallest(_) | Pick::Largest(_) | Pick::MinAndMax)
        && solver.passes(&Test::win(1), &states).is_some_and(|wins| wins.contains(&true))
}

/// A quick test that proves [`depends_on_blunder`] for many questions without answering them:
/// each start counts, and one of them is both a blunder and won at once.
pub fn plainly_depends_on_blunder(solver: &mut Solver, question: &Question) -> bool {
    let counts_each = matches!(question.pick, Pick::All | Pick::Count);
    if !counts_each || question.find != Find::Starts(Test::blunder()) {
        return false;
    }
    let both = Test::And(Test::win(1).into(), Test::blunder().into());
    let report = Expr::Number(0);
    let any =
        Question { find: Find::Starts(both), pick: Pick::Smallest(1), report, ..question.clone() };
    answer(solver, &any).is_ok_and(|found| found.values().is_some_and(|values| !values.is_empty()))
}

/// The first answer that would be another if `allow_idle` were turned.
pub fn changed_by_idle<'a>(solver: &mut Solver, answers: &'a [Answer]) -> Option<&'a Answer> {
    let rules = Rules { allow_idle: !solver.rules.allow_idle, ..solver.rules.clone() };
    let mut other = Solver::new(&rules);
    let changed = answers.iter().find(|known| differs(&mut other, known, &known.question));
    solver.note_work(other.work());
    changed
}

fn differs(solver: &mut Solver, known: &Answer, question: &Question) -> bool {
    !answer(solver, question).is_ok_and(|other| other.is_complete() && other.values == known.values)
}

/// Whether there are as many values as the question speaks of.
pub fn is_full(answer: &Answer) -> bool {
    let (pick, values) = (answer.question.pick, answer.values().unwrap_or_default());
    answer.is_complete()
        && !answer.starts.is_empty()
        && pick.wanted().is_none_or(|wanted| values.len() == wanted)
        && (pick != Pick::MinAndMax || values[0] != values[1])
}

/// Whether an answer is of the same kind as the original's: one value, two, or a list.
pub fn is_alike(answer: &Answer, original: &Answer) -> bool {
    let [own, model] = [answer, original].map(|answer| answer.values().map_or(0, <[i64]>::len));
    model == 0 || own.min(3) == model.min(3)
}
