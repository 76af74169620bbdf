//! A class's work as a table, and one pupil's as marked grids.

use std::path::Path;

use itertools::Itertools;
use kamni::{
    Error, FeedbackOptions, GradebookOptions, Input, Lang, MarkOptions, Marks, Pile, Report,
    Status, Work,
};

use crate::protocol::{ClassRow, ClassTable, Desk, PupilsWork, Reply};
use crate::remedy;
use crate::serve::{Context, File, Refusal, Served};
use crate::words::say;

/// The most lines that are shown about one piece of work.
const MAX_DETAILS: usize = 100;
/// The characters of a remark that fit in the class table.
const MAX_REMARK: usize = 140;

pub fn class(desk: &Desk, files: Vec<File>, context: &Context) -> Served {
    let mut options = options(desk, context)?;
    options.feedback.insert(FeedbackOptions::default()).lang = context.lang;
    let marks = pile(desk, files)?.mark(&options)?;
    Ok((Reply::Marking(table(&marks, context.lang)), downloads(&marks, context.lang)?))
}

pub fn work(
    desk: &Desk,
    files: Vec<File>,
    file: usize,
    report: usize,
    context: &Context,
) -> Served {
    let lang = context.lang;
    let looks = pile(desk, files)?.look(file, &options(desk, context)?, lang);
    let Some((report, view)) = looks.into_iter().nth(report) else {
        return Err(Refusal::Page(say!(lang, "page-unreadable")));
    };
    let lines = report.lines(lang);
    let details = lines.iter().take(MAX_DETAILS).map(|line| remedy::detail(line, lang)).collect();
    Ok((Reply::Work(PupilsWork { view, details }), Vec::new()))
}

fn pile(desk: &Desk, files: Vec<File>) -> Result<Pile, Error> {
    let mut inputs = files.into_iter().map(|file| Input::from_bytes(file.name, file.bytes));
    // The names of dropped files begin with their own folders.
    let (mut pile, top) = (Pile::default(), Path::new(""));
    if desk.key_files > 0 {
        pile.set_key(top, inputs.by_ref().take(desk.key_files).collect())?;
    }
    for input in inputs {
        pile.add_found(top, input);
    }
    Ok(pile)
}

fn options(desk: &Desk, context: &Context) -> Result<MarkOptions, Refusal> {
    let mut options = MarkOptions::default();
    options.watch = context.watch.clone();
    if let Some(source) = &desk.game {
        options.check.game = Some(source.read(context.lang)?.asked()?.clone());
    }
    Ok(options)
}

fn table(marks: &Marks, lang: Lang) -> ClassTable {
    let points = marks.reports().flat_map(|(_, report)| report.points());
    let tasks = points.map(|(task, _)| task.to_owned()).unique().collect_vec();
    let mut rows = Vec::new();
    for (file, work) in marks.work().iter().enumerate() {
        for (number, report) in work.reports.iter().enumerate() {
            let points = report.points();
            let point = |task: &String| {
                let (_, is_earned) = points.iter().find(|(own, _)| own == task)?;
                Some(u8::from(*is_earned))
            };
            rows.push(ClassRow {
                file,
                report: number,
                pupil: report.pupil().unwrap_or(&work.name).to_owned(),
                status: report.status(),
                verdict: report.status().label(lang),
                points: tasks.iter().map(point).collect(),
                remark: remark(report, lang),
            });
        }
    }
    // With a key alone, everyone would be listed as missing.
    let notes = if rows.is_empty() { Vec::new() } else { marks.notes(lang) };
    ClassTable { tasks, rows, notes }
}

/// The weightiest thing that was found, if the work is not correct.
fn remark(report: &Report, lang: Lang) -> String {
    let text = match report.lines(lang).first() {
        Some(line) if report.status() != Status::Correct => remedy::detail(line, lang),
        _ => String::new(),
    };
    match text.char_indices().nth(MAX_REMARK) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

fn downloads(marks: &Marks, lang: Lang) -> Result<Vec<File>, Error> {
    let mut files = Vec::new();
    if marks.reports().next().is_some() {
        let mut options = GradebookOptions::default();
        options.lang = lang;
        files.push(File::new("gradebook.xlsx", marks.gradebook(&options)?));
    }
    let path = |work: &Work| format!("marked/{}.xlsx", work.name);
    let copies = marks.work().iter().filter_map(|work| Some((path(work), work.copy()?)));
    let copies = copies.collect_vec();
    if !copies.is_empty() {
        let zip = kamni::zip(copies.iter().map(|(path, bytes)| (path.as_str(), *bytes)))?;
        files.push(File::new("marked.zip", zip));
    }
    Ok(files)
}
