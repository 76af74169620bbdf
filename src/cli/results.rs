//! The results of a check as text: all about a few files, or a table for a class.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use textwrap::core::display_width;

use super::settle;
use super::terminal::BOLD;
use crate::check::Status;
use crate::jobs::Report;
use crate::render::remarks;
use crate::text::{Lang, printable, say};

/// Up to this many files are reported in full.
const FEW: usize = 3;
/// The lines that each file of a class gets.
const BRIEF: usize = 3;

pub fn render(files: &[(String, &Report)], lang: Lang) -> String {
    if files.len() <= FEW {
        return files
            .iter()
            .map(|(path, report)| describe(path, report, usize::MAX, lang))
            .join("\n");
    }
    let flawed = files.iter().filter(|(_, report)| report.status() != Status::Correct);
    let mut flawed = flawed.map(|(path, report)| describe(path, report, BRIEF, lang));
    format!("{}\n\n{}", flawed.join("\n"), table(files, lang)).trim_start().to_owned()
}

fn style(status: Status) -> Style {
    let colour = match status {
        Status::Correct => AnsiColor::Green,
        Status::Wrong => AnsiColor::Red,
        Status::Incomplete | Status::Review | Status::Unreadable => AnsiColor::Yellow,
    };
    colour.on_default().bold()
}

fn who(path: &str, report: &Report) -> String {
    printable(&report.pupil().map_or(path.to_owned(), |pupil| format!("{path} — {pupil}")))
}

fn describe(path: &str, report: &Report, most: usize, lang: Lang) -> String {
    let (style, details) = (style(report.status()), report.details(lang));
    let head = format!("{}: {style}{}{style:#}", who(path, report), report.summary(lang));
    let more =
        (details.len() > most).then(|| say!(lang, "more-lines", count = details.len() - most));
    let questions = report.questions();
    let with_offers = |line: String| {
        let asked = questions
            .iter()
            .filter(|_| most > BRIEF)
            .find(|own| printable(&own.text(lang)) == line);
        let offers = asked.into_iter().flat_map(|question| settle::offers(question, path, lang));
        [format!("  {line}")]
            .into_iter()
            .chain(offers.map(|offer| format!("    {offer}")))
            .join("\n")
    };
    [head].into_iter().chain(details.into_iter().take(most).chain(more).map(with_offers)).join("\n")
}

fn table(files: &[(String, &Report)], lang: Lang) -> String {
    let head = ["gradebook-pupil", "gradebook-status", "gradebook-points", "gradebook-checked"]
        .map(|id| say!(lang, id));
    let row = |(path, report): &(String, &Report)| {
        let points = report.points();
        let right = points.iter().filter(|(_, is_right)| *is_right).count();
        let points =
            if points.is_empty() { "—".to_owned() } else { format!("{right}/{}", points.len()) };
        (
            style(report.status()),
            [
                who(path, report),
                remarks::status(lang, report.status()),
                points,
                report.checked().to_string(),
            ],
        )
    };
    let rows = [(BOLD, head)].into_iter().chain(files.iter().map(row)).collect_vec();
    let widths = [0, 1, 2].map(|column| {
        rows.iter().map(|(_, cells)| display_width(&cells[column])).max().unwrap_or(0) + 2
    });
    let line = |(style, [who, status, points, checked]): &(Style, [String; 4])| {
        format!(
            "{who:0$}{style}{status:1$}{style:#}{points:2$}{checked}",
            widths[0], widths[1], widths[2]
        )
    };
    let counts = files.iter().counts_by(|(_, report)| report.status());
    let order =
        [Status::Correct, Status::Wrong, Status::Incomplete, Status::Review, Status::Unreadable];
    let mut totals = order.into_iter().filter_map(|status| {
        Some(format!("{}: {}", remarks::status(lang, status), counts.get(&status)?))
    });
    format!("{}\n\n{}", rows.iter().map(line).join("\n"), totals.join(", "))
}
