//! The results of a check as text: all about a few files, or a table for a class.

use anstyle::{AnsiColor, Style};
use itertools::Itertools;
use kamni::{Choice, Detail, Lang, Marks, OpenQuestion, Report, Settled, Status, Work};
use textwrap::core::display_width;

use crate::remedy;
use crate::terminal::{BOLD, printable};
use crate::words::say;

/// Up to this many reports are given in full.
const FEW: usize = 3;
/// The lines that each report of a class gets.
const BRIEF: usize = 3;
/// The most answers that are offered for one question.
const MOST_OFFERED: usize = 7;
const COLUMN_GAP: usize = 2;

pub fn render(marks: &Marks, lang: Lang) -> String {
    if marks.reports().count() <= FEW {
        return marks.reports().map(|(work, report)| in_full(work, report, lang)).join("\n");
    }
    let flawed = marks.reports().filter(|(_, report)| report.status() != Status::Correct);
    let flawed = flawed.map(|(work, report)| in_brief(work, report, lang)).join("\n");
    format!("{flawed}\n\n{}\n\n{}", table(marks, lang), totals(marks, lang)).trim_start().to_owned()
}

fn style(status: Status) -> Style {
    let colour = match status {
        Status::Correct => AnsiColor::Green,
        Status::Wrong => AnsiColor::Red,
        _ => AnsiColor::Yellow,
    };
    colour.on_default().bold()
}

fn who(work: &Work, report: &Report) -> String {
    let path = work.path.display();
    printable(&report.pupil().map_or(path.to_string(), |pupil| format!("{path} — {pupil}")))
}

fn heading(work: &Work, report: &Report, lang: Lang) -> String {
    let style = style(report.status());
    format!("{}: {style}{}{style:#}", who(work, report), report.summary(lang))
}

fn line(detail: &Detail, lang: Lang) -> String {
    match &detail.question {
        Some(question) => format!("  {}", remedy::question(question, lang)),
        None => format!("  {}", detail.text),
    }
}

fn in_full(work: &Work, report: &Report, lang: Lang) -> String {
    let mut lines = vec![heading(work, report, lang)];
    for detail in report.lines(lang) {
        lines.push(line(&detail, lang));
        lines.extend(detail.question.iter().flat_map(|question| offers(question, work, lang)));
    }
    lines.join("\n")
}

fn in_brief(work: &Work, report: &Report, lang: Lang) -> String {
    let (mut lines, details) = (vec![heading(work, report, lang)], report.lines(lang));
    lines.extend(details.iter().take(BRIEF).map(|detail| line(detail, lang)));
    if details.len() > BRIEF {
        lines.push(format!("  {}", say!(lang, "more-lines", count = details.len() - BRIEF)));
    }
    lines.join("\n")
}

/// The lines that tell how to answer a question.
fn offers(question: &OpenQuestion, work: &Work, lang: Lang) -> Vec<String> {
    let choices = question.choices().into_iter().take(MOST_OFFERED);
    let offer = |choice: Choice| {
        let label = choice.label(lang);
        let settled = Settled { file: Some(work.path.clone()), choice }.to_string();
        format!("    {}", say!(lang, "settle-with", label = label, choice = settled))
    };
    choices.map(offer).collect()
}

struct Row {
    style: Style,
    who: String,
    status: String,
    points: String,
    checked: String,
}

fn table(marks: &Marks, lang: Lang) -> String {
    let head = Row {
        style: BOLD,
        who: say!(lang, "results-pupil"),
        status: say!(lang, "results-status"),
        points: say!(lang, "results-points"),
        checked: say!(lang, "results-checked"),
    };
    let row = |(work, report): (&Work, &Report)| Row {
        style: style(report.status()),
        who: who(work, report),
        status: report.status().label(lang),
        points: points(report),
        checked: report.checked().to_string(),
    };
    let rows = [head].into_iter().chain(marks.reports().map(row)).collect_vec();
    let width = |column: fn(&Row) -> &str| {
        rows.iter().map(|row| display_width(column(row))).max().unwrap_or(0) + COLUMN_GAP
    };
    let (names, statuses, scores) =
        (width(|row| &row.who), width(|row| &row.status), width(|row| &row.points));
    let line = |Row { style, who, status, points, checked }: &Row| {
        format!("{who:names$}{style}{status:statuses$}{style:#}{points:scores$}{checked}")
    };
    rows.iter().map(line).join("\n")
}

fn points(report: &Report) -> String {
    let points = report.points();
    let earned = points.iter().filter(|(_, is_earned)| *is_earned).count();
    if points.is_empty() { "—".to_owned() } else { format!("{earned}/{}", points.len()) }
}

fn totals(marks: &Marks, lang: Lang) -> String {
    let counts = marks.reports().counts_by(|(_, report)| report.status());
    let order =
        [Status::Correct, Status::Wrong, Status::Incomplete, Status::Review, Status::Unreadable];
    let total = |status: Status| Some(format!("{}: {}", status.label(lang), counts.get(&status)?));
    order.into_iter().filter_map(total).join(", ")
}
