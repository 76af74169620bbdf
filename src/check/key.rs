//! The true answers to a game's questions, worked out once for a file.

use itertools::Itertools;

use crate::game::{Find, Game, Values};
use crate::solve::{self, Answer, Budget, Solver};

/// How many values of each other unknown are tried when a value is looked for among the starts.
const OTHER_VALUES: usize = 40;

pub struct AnswerKey<'g> {
    pub game: &'g Game,
    answers: Vec<Option<Answer>>,
}

impl<'g> AnswerKey<'g> {
    pub fn new(game: &'g Game, solver: &mut Solver) -> AnswerKey<'g> {
        let proved = |question| solve::answer(solver, question).ok().filter(Answer::is_complete);
        AnswerKey { game, answers: game.questions.iter().map(proved).collect() }
    }

    /// `None` if kamni cannot prove it.
    pub fn answer(&self, question: usize) -> Option<&Answer> {
        self.answers.get(question)?.as_ref()
    }

    /// The indices of the questions that kamni cannot answer.
    pub fn unproved(&self) -> Vec<usize> {
        self.answers.iter().positions(Option::is_none).collect()
    }

    /// Whether each value is an S that has the property which the question looks for.
    pub fn could_answer(&self, question: usize, values: &[i64], solver: &mut Solver) -> bool {
        let question = &self.game.questions[question];
        let (Find::Starts(test), Some(main)) = (&question.find, question.starts.main_unknown())
        else {
            return false;
        };
        let mut passes = |value: i64| {
            let choices = question.starts.unknowns.iter().map(|unknown| {
                let others = (unknown.range.first..=unknown.range.last.unwrap_or(i64::MAX))
                    .take(OTHER_VALUES);
                let own =
                    if unknown.letter == main.letter { vec![value] } else { others.collect() };
                own.into_iter().map(|value| (unknown.letter, value))
            });
            let starts =
                choices.multi_cartesian_product().take(OTHER_VALUES).map(Values::from_iter);
            let states =
                starts.filter_map(|values| question.starts.state(&self.game.rules, &values).ok());
            solver.allow(Budget::GLANCE);
            solver.passes(test, &states.collect_vec()).is_some_and(|passed| passed.contains(&true))
        };
        values.len() <= OTHER_VALUES && values.iter().all(|&value| passes(value))
    }
}
