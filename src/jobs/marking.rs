//! Checking one pupil's file.

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::check::{self, Findings, Kind, Mistake, Status, Subject, Unopened};
use crate::game::Game;
use crate::text::{Lang, Wording, say};
use crate::workbook;

/// The choices for [`check`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The game that the work is about. kamni's own worksheets carry theirs.
    pub game: Option<Game>,
    /// The only sheet to check.
    pub sheet: Option<String>,
}

/// The result of checking one file. It serialises as an entry of `kamni check --json`.
#[derive(Clone, Debug)]
pub struct Report {
    game: Option<Game>,
    findings: Findings,
    unopened: Option<Unopened>,
}

/// Checks an xlsx, ods or xls file. A file that cannot be read gives a report that says why.
pub fn check(file: &[u8], options: &CheckOptions) -> Report {
    match workbook::read(file) {
        Ok(book) => {
            let (game, findings) =
                check::check(&book, options.game.as_ref(), options.sheet.as_deref());
            Report { game, findings, unopened: None }
        }
        Err(error) => Report::unopened(Unopened::Workbook(error)),
    }
}

impl Report {
    pub(crate) fn unopened(cause: Unopened) -> Report {
        Report { game: None, findings: Findings::default(), unopened: Some(cause) }
    }

    /// The verdict.
    pub fn status(&self) -> Status {
        if self.unopened.is_some() { Status::Unreadable } else { self.findings.status() }
    }

    /// How many cells and answers were judged.
    pub fn checked(&self) -> usize {
        self.findings.checked
    }

    /// The name in a worksheet's box.
    pub fn pupil(&self) -> Option<&str> {
        self.findings.pupil.as_deref()
    }

    /// The verdict and its counts, in a few words.
    pub fn summary(&self, lang: Lang) -> String {
        let status = lang.describe(&json!({ "id": format!("status-{}", json!(self.status()).as_str().unwrap_or_default()) })).text;
        let roots =
            self.findings.mistakes.iter().filter(|mistake| mistake.kind == Kind::Root).count();
        let counts = [
            ("count-checked", self.checked()),
            ("count-roots", roots),
            ("count-follows", self.findings.mistakes.len() - roots),
        ];
        let counts = counts
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(id, count)| say!(lang, id, count = count));
        let counts = counts.collect_vec();
        if counts.is_empty() { status } else { format!("{status} ({})", counts.join(", ")) }
    }

    /// A sentence for each thing found: slips first, then doubts and blanks, then what follows.
    pub fn details(&self, lang: Lang) -> Vec<String> {
        let findings = &self.findings;
        let mut lines: Vec<String> =
            self.unopened.iter().map(|cause| lang.describe(cause).line()).collect();
        let mistakes = |kind: Kind| {
            let mistakes = findings.mistakes.iter().filter(move |mistake| mistake.kind == kind);
            mistakes.filter_map(|mistake| {
                Some(mistake_line(Wording::new(self.game.as_ref()?, lang), mistake))
            })
        };
        lines.extend(mistakes(Kind::Root));
        lines.extend(findings.doubts.iter().map(|doubt| lang.describe(doubt).line()));
        if let Some(first) = findings.blank_cells.first() {
            lines.push(say!(
                lang,
                "blank-cells",
                count = findings.blank_cells.len(),
                first = first.cell.to_string()
            ));
        }
        if !findings.blank_answers.is_empty() {
            lines.push(say!(lang, "blank-answers", tasks = self.blank_tasks().join(", ")));
        }
        lines.extend(mistakes(Kind::Follows));
        lines
    }

    fn task(&self, question: usize) -> &str {
        self.game.as_ref().map_or("", |game| &game.questions[question].task)
    }

    fn blank_tasks(&self) -> Vec<&str> {
        self.findings.blank_answers.iter().map(|&question| self.task(question)).collect()
    }

    fn mistake_json(&self, Mistake { place, kind, subject }: &Mistake) -> Value {
        let (about, subject, found, expected) = match subject {
            Subject::Score { state, found, expected } => (
                "position",
                json!(state.position),
                json!(found.to_string()),
                json!(expected.to_string()),
            ),
            Subject::Answer { question, found, expected } => {
                ("task", json!(self.task(*question)), json!(found), json!(expected))
            }
        };
        json!({
            "sheet": place.sheet, "cell": place.cell.to_string(), "kind": kind,
            about: subject, "found": found, "expected": expected,
        })
    }
}

fn mistake_line(wording: Wording, Mistake { place, kind, subject }: &Mistake) -> String {
    let lang = wording.lang;
    let (about, found, expected) = match subject {
        Subject::Score { state, found, expected } => {
            let about = say!(lang, "position", position = state.position.to_string());
            (about, wording.notation.write(Some(*found)), wording.notation.write(Some(*expected)))
        }
        Subject::Answer { question, found, expected } => {
            let question = &wording.game.questions[*question];
            let about = say!(lang, "answer-to", task = &question.task);
            (about, wording.values(question, found), wording.values(question, expected))
        }
    };
    let id = if *kind == Kind::Root { "mistake-root" } else { "mistake-follows" };
    say!(
        lang,
        id,
        sheet = &place.sheet,
        cell = place.cell.to_string(),
        about = about,
        found = found,
        expected = expected
    )
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let findings = &self.findings;
        let reasons = self
            .unopened
            .iter()
            .map(|cause| json!(cause))
            .chain(findings.doubts.iter().map(|doubt| json!(doubt)));
        let entry = json!({
            "status": self.status(),
            "pupil": findings.pupil,
            "checked": findings.checked,
            "errors": findings.mistakes.iter().map(|mistake| self.mistake_json(mistake)).collect_vec(),
            "blank_cells": findings.blank_cells.len(),
            "blank_answers": self.blank_tasks(),
            "reasons": reasons.collect_vec(),
        });
        entry.serialize(serializer)
    }
}
