//! Checking one pupil's file.

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use super::error::{Cause, Error};
use crate::check::{self, Claim, Findings, Hints, Kind, Mistake, Note, Status, Subject, Unopened};
use crate::game::Game;
use crate::render::remarks;
use crate::text::{Lang, Notation, Wording, say};
use crate::workbook::manifest::Assignment;
use crate::workbook::{self, Colour};

/// The choices for [`check`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct CheckOptions {
    /// The game that the work is about. kamni's own worksheets carry theirs.
    pub game: Option<Game>,
    /// The only sheet to check.
    pub sheet: Option<String>,
    /// What В1 and П1 mean. Without it, that is worked out from each table.
    pub notation: Option<Notation>,
    /// What colours mean. Those left out are worked out from each table.
    pub colours: Colours,
}

/// The meanings of fills, read from text such as `FF0000=-1,00A933=+2,FFFF00=win,CCCCCC=none`.
/// Parsing fails on a pair that is not a colour and a meaning.
#[derive(Clone, Debug, Default)]
pub struct Colours(Vec<(Colour, Option<Claim>)>);

/// The result of checking one file. It serialises as an entry of `kamni check --json`.
#[derive(Clone, Debug)]
pub struct Report {
    pub(super) game: Option<Game>,
    pub(super) findings: Findings,
    pub(super) assignment: Option<Assignment>,
    pub(super) unopened: Option<Unopened>,
}

impl CheckOptions {
    pub(super) fn hints(&self) -> Hints {
        Hints { notation: self.notation, colours: self.colours.0.clone() }
    }
}

impl std::str::FromStr for Colours {
    type Err = Error;

    fn from_str(text: &str) -> Result<Colours, Error> {
        let pair = |pair: &str| {
            let (colour, meaning) = pair.split_once('=')?;
            let claim = match meaning.trim() {
                "none" => None,
                word @ ("win" | "loss") => Some(Claim::Wins(word == "win")),
                score => Some(Claim::parse(score, Notation::Signed)?),
            };
            Some((Colour::parse(colour)?, claim))
        };
        text.split(',')
            .map(|text| {
                pair(text).ok_or_else(|| Cause::BadColours { text: text.to_owned() }.error())
            })
            .try_collect()
            .map(Colours)
    }
}

/// Checks an xlsx, ods or xls file. A file that cannot be read gives a report that says why.
pub fn check(file: &[u8], options: &CheckOptions) -> Report {
    match workbook::read(file) {
        Ok(book) => {
            let (game, findings) = check::check(
                &book,
                options.game.as_ref(),
                options.sheet.as_deref(),
                &options.hints(),
            );
            Report { game, findings, assignment: None, unopened: None }
        }
        Err(error) => Report::unopened(Unopened::Workbook(error)),
    }
}

impl Report {
    pub(crate) fn unopened(cause: Unopened) -> Report {
        Report {
            game: None,
            findings: Findings::default(),
            assignment: None,
            unopened: Some(cause),
        }
    }

    #[cfg(feature = "page")]
    pub(crate) fn findings(&self) -> &Findings {
        &self.findings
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

    /// Each task that was answered or required, with whether all its values are right and in order.
    pub fn points(&self) -> Vec<(&str, bool)> {
        let findings = &self.findings;
        let all = findings
            .answered
            .iter()
            .copied()
            .chain(findings.blank_answers.iter().map(|&question| (question, false)));
        let all =
            all.sorted().map(|(question, is_right)| (self.task(question), is_right)).collect_vec();
        let is_right = |task: &str| all.iter().all(|(other, is_right)| *other != task || *is_right);
        all.iter().map(|(task, _)| *task).unique().map(|task| (task, is_right(task))).collect()
    }

    /// The verdict and its counts, in a few words.
    pub fn summary(&self, lang: Lang) -> String {
        let (status, roots) = (remarks::status(lang, self.status()), self.findings.roots().count());
        let counts = [
            ("count-checked", self.checked()),
            ("count-roots", roots),
            ("count-follows", self.findings.mistakes.len() - roots),
        ];
        let counts = counts
            .into_iter()
            .filter(|(_, count)| *count > 0)
            .map(|(id, count)| say!(lang, id, count = count))
            .join(", ");
        if counts.is_empty() { status } else { format!("{status} ({counts})") }
    }

    /// A line for each thing found, the weightiest first: the wrong idea behind the mistakes,
    /// the slips, doubts and blanks, how the sheets were read, and what follows from the slips.
    pub fn details(&self, lang: Lang) -> Vec<String> {
        let mistakes = |kind: Kind| {
            let mistakes =
                self.findings.mistakes.iter().filter(move |mistake| mistake.kind == kind);
            mistakes.filter_map(move |mistake| {
                Some(format!(
                    "{}!{}, {}",
                    mistake.place.sheet,
                    mistake.place.cell,
                    self.explain(mistake, lang)?
                ))
            })
        };
        let lines = self
            .causes(lang)
            .into_iter()
            .chain(mistakes(Kind::Root))
            .chain(self.doubts(lang))
            .chain(self.blanks(lang));
        lines
            .chain(self.readings(lang))
            .chain(mistakes(Kind::Follows))
            .map(|line| crate::text::printable(&line))
            .collect()
    }

    pub(super) fn wording(&self, lang: Lang) -> Option<Wording<'_>> {
        Some(Wording { game: self.game.as_ref()?, lang, notation: self.findings.notation })
    }

    pub(crate) fn explain(&self, mistake: &Mistake, lang: Lang) -> Option<String> {
        let wording = self.wording(lang)?;
        Some(format!("{}: {}", wording.subject(&mistake.subject), wording.correction(mistake)))
    }

    pub(super) fn causes(&self, lang: Lang) -> Vec<String> {
        self.findings.causes.iter().map(|cause| lang.describe(cause).text).collect()
    }

    pub(super) fn doubts(&self, lang: Lang) -> Vec<String> {
        let unopened = self.unopened.iter().map(|cause| lang.describe(cause).line());
        unopened
            .chain(self.findings.doubts.iter().map(|doubt| lang.describe(doubt).line()))
            .unique()
            .collect()
    }

    pub(super) fn blanks(&self, lang: Lang) -> Vec<String> {
        let (cells, tasks) = (&self.findings.blank_cells, self.blank_tasks());
        let cells = cells.first().map(|first| {
            say!(lang, "blank-cells", count = cells.len(), first = first.cell.to_string())
        });
        cells
            .into_iter()
            .chain(
                (!tasks.is_empty()).then(|| say!(lang, "blank-answers", tasks = tasks.join(", "))),
            )
            .collect()
    }

    /// How each sheet was read.
    fn readings(&self, lang: Lang) -> Vec<String> {
        let sheets =
            self.findings.notes.chunk_by(|(left, _), (right, _)| left.sheet == right.sheet);
        let line = |notes: &[(check::Place, Note)]| {
            let wording = self.wording(lang)?;
            Some(say!(
                lang,
                "read-as",
                sheet = &notes[0].0.sheet,
                notes = notes.iter().map(|(_, note)| wording.note(note)).unique().join("; ")
            ))
        };
        sheets.filter_map(line).collect()
    }

    fn task(&self, question: usize) -> &str {
        self.game.as_ref().map_or("", |game| &game.questions[question].task)
    }

    fn blank_tasks(&self) -> Vec<&str> {
        self.findings.blank_answers.iter().map(|&question| self.task(question)).collect()
    }

    fn mistake_json(&self, Mistake { place, kind, subject }: &Mistake) -> Value {
        let positions =
            |steps: &[crate::game::Step]| steps.iter().map(|step| step.to.position).collect_vec();
        let mut entry =
            json!({ "sheet": place.sheet, "cell": place.cell.to_string(), "kind": kind });
        let more = match subject {
            Subject::Score { state, found, expected, .. } => {
                json!({ "what": "score", "position": state.position, "found": found.to_string(), "expected": expected.to_string() })
            }
            Subject::Answer { question, found, expected } => {
                json!({ "what": "answer", "task": self.task(*question), "found": found, "expected": expected })
            }
            Subject::Total { position, found, expected, .. } => {
                json!({ "what": "total", "position": position, "found": found, "expected": expected })
            }
            Subject::Illegal { from, found, instead } => {
                json!({ "what": "move", "position": from, "found": found, "expected": positions(instead) })
            }
            Subject::Missing { from, steps } => {
                json!({ "what": "missing", "position": from, "expected": positions(steps) })
            }
        };
        more.as_object().into_iter().flatten().for_each(|(key, value)| entry[key] = value.clone());
        entry
    }
}

impl Serialize for Report {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let findings = &self.findings;
        let reasons = self
            .unopened
            .iter()
            .map(|cause| json!(cause))
            .chain(findings.doubts.iter().map(|doubt| json!(doubt)));
        let colours = findings.notes.iter().filter_map(|(place, note)| {
            let (colour, meaning) = match note {
                Note::Colour { colour, meaning } => ((*colour)?, Some(meaning.to_string())),
                Note::Stray { colour, .. } => ((*colour)?, None),
                _ => return None,
            };
            Some(json!({ "sheet": place.sheet, "cell": place.cell.to_string(), "colour": colour.to_string(), "meaning": meaning }))
        });
        let written = findings.notes.iter().filter_map(|(place, note)| match note {
            Note::Answer { text } => {
                Some(json!({ "sheet": place.sheet, "cell": place.cell.to_string(), "text": text }))
            }
            _ => None,
        });
        let entry = json!({
            "status": self.status(),
            "pupil": findings.pupil,
            "number": self.assignment.as_ref().map(|own| own.number),
            "variant": self.assignment.as_ref().map(|own| own.variant),
            "checked": findings.checked,
            "errors": findings.mistakes.iter().map(|mistake| self.mistake_json(mistake)).collect_vec(),
            "causes": findings.causes,
            "points": self.points().into_iter().map(|(task, is_right)| json!({ "task": task, "points": u8::from(is_right) })).collect_vec(),
            "blank_cells": findings.blank_cells.len(),
            "blank_answers": self.blank_tasks(),
            "colours": colours.collect_vec(),
            "unjudged_answers": written.collect_vec(),
            "reasons": reasons.collect_vec(),
        });
        entry.serialize(serializer)
    }
}
