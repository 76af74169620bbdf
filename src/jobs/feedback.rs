//! A marked copy of a pupil's work.

use itertools::Itertools;

use super::error::{Cause, Error};
use super::marking::Report;
use crate::check::{Kind, Status};
use crate::render::xlsx::{self, Theme, feedback::Feedback};
use crate::render::{Palette, Style};
use crate::text::Lang;
use crate::workbook;

/// The choices for [`feedback`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct FeedbackOptions {
    /// The language of the texts.
    pub lang: Lang,
    /// Point at the wrong cells, and give no values.
    pub hints_only: bool,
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
