//! What is made of a class's reports: a gradebook, and a marked copy of each pupil's work.

use std::cmp::Reverse;

use indexmap::IndexMap;
use itertools::Itertools;

use super::error::{Cause, Error};
use super::marking::Report;
use crate::check::{Kind, Status};
use crate::render::xlsx::gradebook::{Common, Row};
use crate::render::xlsx::{self, Theme, feedback::Feedback};
use crate::render::{Palette, Style};
use crate::text::{Lang, Notation, say, shortened};
use crate::workbook;

/// The most tasks that get a column, and the most shared mistakes that are listed.
const MAX_TASKS: usize = 12;
const MAX_COMMON: usize = 15;

/// The choices for a gradebook. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GradebookOptions {
    /// The language of the texts.
    pub lang: Lang,
}

/// The choices for [`feedback`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FeedbackOptions {
    /// The language of the texts.
    pub lang: Lang,
    /// Point at the wrong cells, and give no values.
    pub hints_only: bool,
}

/// Writes the gradebook, as xlsx. Each report comes with a name for a file that holds none.
///
/// # Errors
///
/// If there are more reports than a sheet has rows.
pub fn gradebook<'r>(
    reports: &[(&str, &'r Report)],
    options: &GradebookOptions,
) -> Result<Vec<u8>, Error> {
    let line = |&(name, report): &(&str, &'r Report)| {
        (report.pupil().unwrap_or(name).to_owned(), Some(report), None)
    };
    gradebook_of(reports.iter().map(line).collect(), options.lang)
}

/// A pupil, their work if they handed any in, and a reason to look at it that it cannot know itself.
type Line<'r> = (String, Option<&'r Report>, Option<String>);

pub(super) fn gradebook_of(lines: Vec<Line>, lang: Lang) -> Result<Vec<u8>, Error> {
    let reports = lines.iter().filter_map(|(_, report, _)| *report).collect_vec();
    let games = reports.iter().filter_map(|report| report.game.as_ref());
    let mut tasks = games
        .flat_map(|game| &game.questions)
        .map(|question| question.task.clone())
        .unique()
        .take(MAX_TASKS)
        .collect_vec();
    tasks.extend(tasks.is_empty().then(|| "—".to_owned()));
    let rows = lines.into_iter().map(|line| row(line, &tasks, lang)).collect_vec();
    let theme =
        Theme { style: &Style::default(), palette: Palette::Colour, notation: Notation::Signed };
    xlsx::gradebook::write(lang, theme, &tasks, &rows, &common(&reports, lang))
        .map_err(Cause::rendering)
}

fn row((pupil, report, warning): Line, tasks: &[String], lang: Lang) -> Row {
    let Some(report) = report else {
        let (status, points) = (say!(lang, "status-missing"), vec![None; tasks.len()]);
        return Row { pupil, status, points, ..Row::default() };
    };
    let (findings, points, grade) = (&report.findings, report.points(), report.grade());
    let point =
        |task: &String| points.iter().find(|(own, _)| own == task).map(|(_, is_right)| *is_right);
    let checked = findings.checked - findings.answered.len();
    let review = report.doubts(lang).first().map(|doubt| shortened(doubt, 160)).or(warning);
    let remarks = [report.causes(lang), report.blanks(lang), report.credits(lang)].concat();
    Row {
        pupil,
        status: report.status().label(lang),
        points: tasks.iter().map(point).collect(),
        working: (checked > 0).then_some((checked, grade.slips)),
        blanks: grade.blanks,
        mark: if review.is_some() { None } else { grade.mark },
        review,
        remark: remarks.iter().map(|remark| remark.trim_end_matches('.')).join("; "),
    }
}

/// Wrong ideas, and slips that no idea explains, by how many pupils share them.
fn common(reports: &[&Report], lang: Lang) -> Vec<Common> {
    let mut all: IndexMap<String, Common> = IndexMap::new();
    for report in reports {
        let Some(wording) = report.wording(lang) else { continue };
        let (causes, mut roots) = (report.causes(lang), report.findings.roots());
        let found = match causes.is_empty() {
            true => roots
                .take(MAX_COMMON)
                .map(|mistake| (wording.subject(&mistake.subject), mistake))
                .collect_vec(),
            false => causes.into_iter().cartesian_product(roots.next()).collect(),
        };
        for (what, mistake) in found.into_iter().unique_by(|(what, _)| what.clone()) {
            let example = || report.explain(mistake, lang).unwrap_or_default();
            all.entry(what.clone())
                .or_insert_with(|| Common { pupils: 0, what, example: example() })
                .pupils += 1;
        }
    }
    all.into_values().sorted_by_key(|common| Reverse(common.pupils)).take(MAX_COMMON).collect()
}

/// Writes a copy of a pupil's tables, as xlsx, with the mistakes of its report marked and explained.
/// `name` heads it if the file holds none. `None` if the file was not judged.
///
/// # Errors
///
/// If the copy cannot be written as xlsx.
pub fn feedback(
    name: &str,
    file: &[u8],
    report: &Report,
    options: &FeedbackOptions,
) -> Result<Option<Vec<u8>>, Error> {
    let &FeedbackOptions { lang, hints_only } = options;
    let is_judged = report.status() != Status::Unreadable && report.checked() > 0;
    // A row of the table of paper answers has no sheet of its own.
    if !is_judged || report.findings.is_on_paper {
        return Ok(None);
    }
    let (Some(wording), Ok(book)) = (report.wording(lang), workbook::read(file)) else {
        return Ok(None);
    };
    let findings = &report.findings;
    let causes = if hints_only { Vec::new() } else { report.causes(lang) };
    let feedback = Feedback {
        title: report.pupil().unwrap_or(name),
        paragraphs: [report.summary(lang)]
            .into_iter()
            .chain(causes)
            .chain(report.doubts(lang).into_iter().take(10))
            .chain(report.blanks(lang))
            .collect(),
        mistakes: findings
            .mistakes
            .iter()
            .sorted_by_key(|mistake| mistake.kind != Kind::Root)
            .collect(),
        sheets: findings.sheets.iter().map(String::as_str).unique().collect(),
        hints_only,
    };
    let theme =
        Theme { style: &Style::default(), palette: Palette::Colour, notation: wording.notation };
    xlsx::feedback::write(wording, theme, &book, &feedback).map(Some).map_err(Cause::rendering)
}
