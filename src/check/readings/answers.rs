//! Ties each written answer to a question of the game.

use itertools::Itertools;

use super::{Reading, Reason, written};
use crate::check::choice::{Hints, Ruling};
use crate::check::claim::Statement;
use crate::check::doubt::{Doubt, Query};
use crate::check::evidence::Piece;
use crate::check::key::AnswerKey;
use crate::check::layouts::answers::{Tie, Written};
use crate::check::report::Note;
use crate::solve::Solver;
use crate::text::shortened;
use crate::workbook::{Address, Sheet, Value};

pub struct Reader<'a> {
    pub key: &'a AnswerKey<'a>,
    pub hints: &'a Hints,
    /// Whether the game's questions are those that the pupil was set.
    pub are_questions_known: bool,
}

/// An answer with the question that its label names.
struct Labelled<'a> {
    written: &'a Written,
    question: Option<usize>,
    is_right: bool,
}

/// Reads the box that is meant for one question.
pub fn in_box(key: &AnswerKey, question: usize, sheet: &Sheet, at: Address) -> Reading {
    statement(key, question, sheet.value(at)).map_or_else(
        || Query::unreadable(sheet, at).into(),
        |statement| Reading { said: vec![(Piece::Value(at), statement)], ..Reading::default() },
    )
}

fn statement(key: &AnswerKey, question: usize, value: &Value) -> Option<Statement> {
    let found = written::read(key.game, key.answer(question)?, value)?;
    Some(Statement::Answer { question, found })
}

impl Reader<'_> {
    pub fn read(&self, sheet: &Sheet, all: &[Written], solver: &mut Solver) -> Reading {
        let mut labelled: Vec<Labelled> = Vec::new();
        for written in all {
            let earlier = labelled.iter().filter(|own| own.written.task == written.task).count();
            let question = self.question(sheet, written, earlier);
            let is_right = question.is_some_and(|question| self.is_right(question, written));
            labelled.push(Labelled { written, question, is_right });
        }
        labelled.iter().map(|own| self.account(sheet, own, &labelled, solver)).collect()
    }

    /// The question that the teacher, the label or the sheet's name gives, or the only one. Where
    /// several questions share a task, its answers go to them in order.
    fn question(&self, sheet: &Sheet, written: &Written, earlier: usize) -> Option<usize> {
        let questions = &self.key.game.questions;
        let named = |task: &str| {
            let own = questions
                .iter()
                .positions(|own| own.task.trim().to_lowercase() == task.trim().to_lowercase());
            own.take(earlier + 1).last()
        };
        match self.hints.task(&sheet.name, written.at).or(written.task.as_deref()) {
            Some(task) => named(task),
            None => named(sheet.name.trim_matches(|c: char| !c.is_ascii_digit()))
                .or_else(|| named(&sheet.name))
                .or((questions.len() == 1).then_some(0)),
        }
    }

    fn is_right(&self, question: usize, written: &Written) -> bool {
        self.key.answer(question).is_some_and(|answer| {
            written::read(self.key.game, answer, &written.value).as_deref() == answer.values()
        })
    }

    fn account(
        &self,
        sheet: &Sheet,
        own: &Labelled,
        all: &[Labelled],
        solver: &mut Solver,
    ) -> Reading {
        let written = own.written;
        let pieces = written.cells.iter().map(|&at| Piece::Value(at)).collect_vec();
        let is_settled = self.hints.task(&sheet.name, written.at).is_some();
        let others = || all.iter().filter(|other| other.written.at != written.at);
        let mut reading = Reading::default();
        if written.tie == Tie::Time
            && !is_settled
            && !own.is_right
            && self.is_time_of_day(own, others())
        {
            reading.ignore(pieces, Reason::Remark);
            return reading;
        }
        let text = shortened(&written.value.to_string(), 60);
        let (name, cell) = (sheet.name.clone(), written.at.to_string());
        if !self.are_questions_known && !is_settled {
            if !self.suits_a_task(own, solver) {
                let query =
                    Query::new(sheet, Doubt::UnaskedAnswer { sheet: name, cell, text }, pieces);
                return query.offering(self.rulings(sheet, written)).into();
            }
            let text = written.task.iter().map(|task| format!("{task})")).chain([text]).join(" ");
            reading.notes.push((written.at, Note::Answer { text }));
            reading.ignore(pieces, Reason::Remark);
            return reading;
        }
        // A wrong value by a loose label is an answer if its neighbours plainly are.
        let has_company =
            || others().any(|other| other.is_right && other.written.tie == written.tie);
        let is_meant = written.tie == Tie::Plain || is_settled || own.is_right || has_company();
        let is_open = |question: &usize| !others().any(|other| other.question == Some(*question));
        let by_value = || {
            let open = (0..self.key.game.questions.len()).filter(is_open);
            open.filter(|&question| self.is_right(question, written)).exactly_one().ok()
        };
        let question = match own.question {
            Some(question) => is_meant.then_some(question),
            None => by_value(),
        };
        match question.map(|question| statement(self.key, question, &written.value)) {
            Some(Some(statement)) => {
                reading.said.push((Piece::Value(written.at), statement));
                reading.ignore(
                    pieces.into_iter().filter(|piece| piece.at() != written.at),
                    Reason::Heading,
                );
                reading
            }
            Some(None) => {
                Query::new(sheet, Doubt::UnreadableCell { sheet: name, cell, text }, pieces).into()
            }
            None => {
                let query = Query::new(sheet, Doubt::WhichTask { sheet: name, cell, text }, pieces);
                query.offering(self.rulings(sheet, written)).into()
            }
        }
    }

    /// A lone time is a time, unless it is just what the sheet's other answers lack.
    fn is_time_of_day<'l>(
        &self,
        own: &Labelled,
        others: impl Iterator<Item = &'l Labelled<'l>>,
    ) -> bool {
        let others = others.collect_vec();
        let is_answered =
            |question: usize| others.iter().any(|other| other.question == Some(question));
        let mut open =
            (0..self.key.game.questions.len()).filter(|&question| !is_answered(question));
        let is_the_last_one = open.next() == own.question && open.next().is_none();
        !is_the_last_one && !others.iter().any(|other| other.written.tie == Tie::Time)
    }

    /// Whether the values could answer some wording of their task, when the game does not say
    /// which wording was set.
    fn suits_a_task(&self, own: &Labelled, solver: &mut Solver) -> bool {
        let questions = own.question.map_or(0..self.key.game.questions.len(), |own| own..own + 1);
        let mut pairs = questions.cartesian_product(written::ways(&own.written.value));
        own.is_right
            || pairs.any(|(question, values)| self.key.could_answer(question, &values, solver))
    }

    fn rulings(&self, sheet: &Sheet, written: &Written) -> Vec<Ruling> {
        let tasks = self.key.game.questions.iter().map(|question| &question.task).unique();
        tasks
            .map(|task| Ruling::Task {
                sheet: sheet.name.clone(),
                cell: written.at,
                task: task.clone(),
            })
            .collect()
    }
}
