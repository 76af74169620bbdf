//! A class's work as a table, and one pupil's as marked grids.

use std::path::Path;

use itertools::Itertools;
use kamni::{
    Decisions, Error, FeedbackOptions, GradebookOptions, Key, Lang, MarkOptions, Marks, Pile,
    Standing, Status, Work,
};

use crate::protocol::{ClassRow, ClassTable, Desk, Piece, PupilsWork, Reply};
use crate::remedy;
use crate::serve::{Context, File, Refusal, Served};
use crate::words::say;

/// The most lines that are shown about one piece of work.
const MAX_DETAILS: usize = 100;
/// The characters of a remark that fit in the class table.
const MAX_REMARK: usize = 140;

pub fn class(desk: &Desk, files: Vec<File>, context: &Context) -> Served {
    let (pile, mut options) = lay_out(desk, files, context)?;
    options.feedback.insert(FeedbackOptions::default()).lang = context.lang;
    let marks = pile.mark(&options)?;
    Ok((Reply::Marking(table(&marks, context.lang)), downloads(&marks, context.lang)?))
}

pub fn work(
    desk: &Desk,
    files: Vec<File>,
    file: usize,
    row: Option<u32>,
    context: &Context,
) -> Served {
    let (lang, (pile, options)) = (context.lang, lay_out(desk, files, context)?);
    let Some((report, view)) = pile.look(file, row, &options, lang) else {
        return Err(Refusal::Page(say!(lang, "page-unreadable")));
    };
    let lines = report.lines(lang);
    let details = lines.iter().take(MAX_DETAILS).map(|line| remedy::detail(line, lang)).collect();
    Ok((Reply::Work(PupilsWork { view, details }), Vec::new()))
}

fn lay_out(
    desk: &Desk,
    files: Vec<File>,
    context: &Context,
) -> Result<(Pile, MarkOptions), Refusal> {
    let mut files = files.into_iter();
    let key = files.by_ref().take(desk.key_files).map(File::into_input).collect_vec();
    let decisions = files.by_ref().take(desk.decision_files).collect_vec();
    // The names of dropped files begin with their own folders.
    let (mut pile, top) = (Pile::default(), Path::new(""));
    if !key.is_empty() {
        pile.set_key(Key::find(top, key)?);
    }
    for file in files {
        pile.add_found(top, file.into_input());
    }

    let mut options = MarkOptions::default();
    (options.watch, options.crashed) = (context.watch.clone(), desk.crashed.clone());
    options.decisions =
        Decisions::read_all(decisions.iter().map(|own| (&own.name[..], &own.bytes[..])))?;
    if let Some(source) = &desk.game {
        options.check.game = Some(source.read(context.lang)?.asked()?.clone());
    }
    Ok((pile, options))
}

fn table(marks: &Marks, lang: Lang) -> ClassTable {
    // With a key alone, everyone would be listed as missing.
    if marks.work().is_empty() && marks.skipped().is_empty() {
        return ClassTable { tasks: Vec::new(), rows: Vec::new(), notes: Vec::new() };
    }
    let piece = |work: &Work| Piece {
        file: work.file,
        row: work.row,
        label: format!("{} ({})", work.name, work.role.label(lang)),
    };
    let row = |pupil: &Standing| ClassRow {
        pupil: pupil.name.clone(),
        status: pupil.status,
        verdict: pupil.result(lang),
        points: pupil.points.iter().map(|point| point.map(u8::from)).collect(),
        mark: pupil.mark.clone(),
        remark: remark(marks, pupil, lang),
        work: pupil.work.iter().map(|&index| piece(&marks.work()[index])).collect(),
    };
    let rows = marks.pupils().iter().map(row).collect();
    ClassTable { tasks: marks.tasks().to_vec(), rows, notes: marks.notes(lang) }
}

/// The weightiest thing that was found in work that is not correct, or else the gradebook's remark.
fn remark(marks: &Marks, pupil: &Standing, lang: Lang) -> String {
    let lines =
        pupil.counted.map(|index| marks.work()[index].report.lines(lang)).unwrap_or_default();
    let text = match lines.first() {
        Some(line) if pupil.status != Some(Status::Correct) => remedy::detail(line, lang),
        _ => marks.remark(pupil, lang),
    };
    match text.char_indices().nth(MAX_REMARK) {
        Some((cut, _)) => format!("{}…", &text[..cut]),
        None => text,
    }
}

fn downloads(marks: &Marks, lang: Lang) -> Result<Vec<File>, Error> {
    let mut files = Vec::new();
    if !marks.work().is_empty() {
        let mut options = GradebookOptions::default();
        options.lang = lang;
        files.push(File::new("gradebook.xlsx", marks.gradebook(&options)?));
        files.push(File::new("marks.csv", marks.csv(&options)));
    }
    if !marks.decisions().is_empty() {
        files.push(File::new("decisions.toml", marks.decisions().to_toml().into_bytes()));
    }
    let copies = marks.work().iter().filter_map(Work::copy);
    let copies = copies.map(|(name, bytes)| (format!("marked/{name}"), bytes)).collect_vec();
    if !copies.is_empty() {
        let zip = kamni::zip(copies.iter().map(|(path, bytes)| (path.as_str(), *bytes)))?;
        files.push(File::new("marked.zip", zip));
    }
    Ok(files)
}
