//! What the gradebook asks of a report.

use itertools::Itertools;

use crate::check::assigned::Register;
use crate::check::grade::Working;
use crate::check::{Doubt, Overrides, Unopened};
use crate::jobs::marking::Report;

impl Report {
    /// The place of its pupil in the register.
    pub(in crate::jobs) fn owner(&self, register: &Register) -> Option<usize> {
        let own = self.assignment.as_ref()?;
        register.numbered(own.number).filter(|&pupil| {
            let given = &register.pupils[pupil].assignment;
            (&given.handout, &given.name) == (&own.handout, &own.name)
        })
    }

    pub(in crate::jobs) fn overrides(&self) -> &Overrides {
        &self.findings.overrides
    }

    /// Whether it waits for the teacher to look at it.
    pub(in crate::jobs) fn is_open(&self) -> bool {
        let is_unreadable = self.unopened.is_some() && !self.is_marked_copy();
        let has_doubts = is_unreadable || !self.findings.queries.is_empty();
        has_doubts && !self.overrides().close_questions()
    }

    /// Whether it is a worksheet with nothing filled in.
    pub(in crate::jobs) fn is_blank(&self) -> bool {
        let findings = &self.findings;
        findings.has_boxes
            && findings.checked == 0
            && findings.queries.iter().all(|query| query.doubt.is_about_the_owner())
            && !self.overrides().has_marked()
    }

    pub(in crate::jobs) fn is_marked_copy(&self) -> bool {
        self.unopened == Some(Unopened::MarkedCopy)
    }

    /// Whether it is work of a kind that kamni judges.
    pub(in crate::jobs) fn is_attempt(&self) -> bool {
        self.unopened.is_none()
            && !self.findings.has_doubt(&Doubt::NotASpreadsheet)
            && !self.is_blank()
    }

    /// The tasks of its game that earn points.
    pub(super) fn tasks(&self) -> Vec<&str> {
        let questions = self.game.iter().flat_map(|game| game.questions.iter().enumerate());
        let asked = questions.filter(|(index, _)| !self.findings.unasked.contains(index));
        asked.map(|(_, question)| question.task.as_str()).unique().collect()
    }

    /// `None` if there is nothing to say of it.
    pub(super) fn working(&self) -> Option<Working> {
        Some(Working::of(&self.findings)).filter(|own| own.checked + own.slips + own.blanks > 0)
    }
}
