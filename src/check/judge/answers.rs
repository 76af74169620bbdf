//! Judges written answers.

use itertools::Itertools;

use super::Judge;
use crate::check::claim::Statement;
use crate::check::readings::Reading;
use crate::check::report::{Kind, Subject};
use crate::game::Range;
use crate::solve::{self, Answer, Solver};
use crate::workbook::Sheet;

/// How far from the true answer a pupil's table may reach, with one unknown and with several.
const REACH: i64 = 1_000;
const REACH_OF_SEVERAL: i64 = 100;

impl Judge<'_, '_> {
    pub(super) fn answers(&mut self, sheet: &Sheet, reading: &Reading) {
        for (piece, statement) in &reading.said {
            let Statement::Answer { question, ref found } = *statement else { continue };
            let Some(answer) = self.key.answer(question) else { continue };
            let expected = answer.values().unwrap_or_default().to_vec();
            self.findings.checked += 1;
            self.findings.answered.push((question, *found == expected));
            if *found != expected {
                let follows = self.by_own_table(answer).as_ref() == Some(found);
                let kind = if follows { Kind::Follows } else { Kind::Root };
                self.mistake(
                    sheet,
                    *piece,
                    kind,
                    Subject::Answer { question, found: found.clone(), expected },
                );
            }
        }
    }

    /// The answer that the pupil's own scores give.
    pub(super) fn by_own_table(&self, answer: &Answer) -> Option<Vec<i64>> {
        let mut subjects = self.findings.mistakes.iter().map(|mistake| &mistake.subject);
        if !subjects.any(|subject| matches!(subject, Subject::Score { .. })) {
            return answer.values.clone();
        }
        let mut question = answer.question.clone();
        let reach = if question.starts.unknowns.len() > 1 { REACH_OF_SEVERAL } else { REACH };
        for (index, unknown) in question.starts.unknowns.iter_mut().enumerate() {
            let Range { first, last } = unknown.range;
            let values = answer.starts.iter().map(|start| start.value(index));
            let (low, high) = values.minmax().into_option().unwrap_or((first, first));
            let last = high.saturating_add(reach).min(last.unwrap_or(i64::MAX));
            unknown.range = Range { first: low.saturating_sub(reach).max(first), last: Some(last) };
        }
        let mut pupil = Solver::assuming(&self.key.game.rules, self.beliefs.clone());
        solve::answer(&mut pupil, &question).ok()?.values
    }
}
