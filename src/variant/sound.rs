//! Whether a game's questions are fair to set.

use serde::Serialize;

use crate::game::{Find, Game, Pick, Question, Rules, Test};
use crate::solve::{Answer, Solver, answer};

/// What makes a question unfair. Each variant is a message of the catalogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Flaw {
    NoFullAnswer { task: String },
    DependsOnBlunder { task: String },
    DependsOnIdle { task: String },
}

/// The first flaw of a game that has these answers.
pub fn flaw(game: &Game, solver: &mut Solver, answers: &[Answer]) -> Option<Flaw> {
    let task = |answer: &Answer| answer.task().to_owned();
    let differs = |solver: &mut Solver, known: &Answer, question: &Question| {
        !answer(solver, question)
            .is_ok_and(|other| other.is_complete() && other.values == known.values)
    };
    if let Some(answer) = answers.iter().find(|answer| !is_full(answer)) {
        return Some(Flaw::NoFullAnswer { task: task(answer) });
    }
    for known in answers {
        let Find::Starts(test) = &known.question.find else { continue };
        let strict = Question { find: Find::Starts(strictly(test)), ..known.question.clone() };
        if strict != known.question && differs(solver, known, &strict) {
            return Some(Flaw::DependsOnBlunder { task: task(known) });
        }
    }
    let other = Rules { allow_idle: !game.rules.allow_idle, ..game.rules.clone() };
    let mut solver = Solver::new(&other);
    let changed = answers.iter().find(|known| differs(&mut solver, known, &known.question));
    changed.map(|known| Flaw::DependsOnIdle { task: task(known) })
}

/// Whether there are as many values as the question speaks of.
fn is_full(answer: &Answer) -> bool {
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

/// The test where a move is a blunder only if its maker could not have won at once.
fn strictly(test: &Test) -> Test {
    let inner = |test: &Test| Box::new(strictly(test));
    match test {
        _ if *test == Test::blunder() => {
            Test::And(test.clone().into(), Test::Not(Test::win(1).into()).into())
        }
        Test::Constant(_) | Test::Is(_) => test.clone(),
        Test::Any(test) => Test::Any(inner(test)),
        Test::All(test) => Test::All(inner(test)),
        Test::Not(test) => Test::Not(inner(test)),
        // "Could have won at once, but blundered" says itself which reading it means.
        Test::And(left, right) if [left, right].iter().any(|part| ***part == Test::win(1)) => {
            test.clone()
        }
        Test::And(left, right) => Test::And(inner(left), inner(right)),
        Test::Or(left, right) => Test::Or(inner(left), inner(right)),
    }
}
