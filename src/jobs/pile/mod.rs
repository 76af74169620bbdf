//! Marking a class: a pile of files in, a verdict for each out.

mod archive;
mod find_key;
mod input;
mod marks;
mod names;
mod settled;

use std::path::Path;
use std::sync::atomic::{AtomicUsize, Ordering};

use itertools::Itertools;
use rayon::prelude::*;

pub use archive::zip;
pub use input::Input;
pub use marks::{Marks, Work};
pub use settled::Settled;

use super::class::{FeedbackOptions, feedback};
use super::error::Error;
use super::key::{self, Key};
use super::marking::{CheckOptions, Report, check};
use super::view::WorkView;
use crate::text::Lang;
use crate::watch::{Stage, Watch};
use crate::workbook::MAX_FILE_MEGABYTES;
use archive::Unpacker;

/// The work of a class, as it was handed in, and the key to it if it is from a handout.
///
/// ```
/// use kamni::{Game, Input, MarkOptions, Pile, SheetOptions, Status};
///
/// let workbook = kamni::sheet(&Game::builtin("demo-2022")?, &SheetOptions::default())?.bytes;
/// let archive = kamni::zip([("anna.xlsx", &workbook[..]), ("~$anna.xlsx", b"a lock")])?;
///
/// let mut pile = Pile::default();
/// pile.add(Input::from_bytes("11a.zip", archive));
/// pile.add(Input::from_bytes("boris.xlsx", Vec::new()));
/// let marks = pile.mark(&MarkOptions::default())?;
///
/// let verdicts: Vec<_> = marks.reports().map(|(work, report)| (&*work.name, report.status())).collect();
/// assert_eq!(verdicts, [("anna", Status::Correct), ("boris", Status::Unreadable)]);
/// # Ok::<(), kamni::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Pile {
    work: Vec<Input>,
    key: Option<Key>,
    /// The table of paper answers that came with the key.
    paper: Option<Input>,
    unpacker: Unpacker,
}

/// The choices for [`Pile::mark`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct MarkOptions {
    /// How each file is checked.
    pub check: CheckOptions,
    /// The teacher's answers to the questions of an earlier marking.
    pub settled: Vec<Settled>,
    /// How to make a marked copy of each file. Without this, none is made.
    pub feedback: Option<FeedbackOptions>,
    /// Hears of progress, and can cancel.
    pub watch: Watch,
}

impl Pile {
    /// Adds a file that the user named. A zip stands for the files in it.
    pub fn add(&mut self, file: Input) {
        self.work.extend(self.unpacker.unpack(file));
    }

    /// Adds a file that was found in `folder`, unless it is litter: a hidden file, a spreadsheet's
    /// lock, or anything in a hidden folder below that one. Says whether it was added.
    pub fn add_found(&mut self, folder: &Path, file: Input) -> bool {
        let is_work = !input::is_litter(file.path().strip_prefix(folder).unwrap_or(file.path()));
        if is_work {
            self.add(file);
        }
        is_work
    }

    /// Takes the key from the files of a handout, of its `teacher` folder, or of a zip of either.
    /// `given` is the folder or zip that the user named, if any.
    ///
    /// # Errors
    ///
    /// If the files do not hold one whole key.
    pub fn set_key(&mut self, given: &Path, files: Vec<Input>) -> Result<(), Error> {
        let found = find_key::find(given, files)?;
        (self.key, self.paper) = (Some(found.key), found.paper);
        Ok(())
    }

    /// The files that will be marked, in order. The key's table of paper answers is the last.
    pub fn files(&self) -> Vec<&Input> {
        let is_among_work = |paper: &Input| {
            let mut namesakes = self.work.iter().filter(|file| file.is_called(key::PAPER_ANSWERS));
            namesakes.any(|file| file.read(MAX_FILE_MEGABYTES) == paper.read(MAX_FILE_MEGABYTES))
        };
        self.work.iter().chain(self.paper.iter().filter(|paper| !is_among_work(paper))).collect()
    }

    /// The [`Work::name`] that each of [`Pile::files`] will get.
    pub fn names(&self) -> Vec<String> {
        names::distinct(&self.files().into_iter().map(Input::path).collect_vec())
    }

    /// Marks every file. One that cannot be read gets a report that says why.
    ///
    /// # Errors
    ///
    /// If one of the teacher's answers is for no file of the pile, or the job is cancelled.
    pub fn mark(&self, options: &MarkOptions) -> Result<Marks, Error> {
        let files = self.files();
        options.settled.iter().try_for_each(|settled| settled.check_against(&files))?;
        let (watch, done) = (&options.watch, AtomicUsize::new(0));
        let mark = |(file, name): (&&Input, String)| {
            let work = watch.guard(|| Ok(self.mark_file(file, name, options)))?;
            watch.report(Stage::Marking, done.fetch_add(1, Ordering::Relaxed) + 1, files.len());
            Ok(work)
        };
        let work = watch.guard(|| files.par_iter().zip(self.names()).map(mark).collect())?;
        Ok(Marks::new(work, self.key.clone()))
    }

    /// Marks one of [`Pile::files`] alone, and shows each of its reports on the pupil's sheets.
    pub fn look(&self, file: usize, options: &MarkOptions, lang: Lang) -> Vec<(Report, WorkView)> {
        let Some((file, name)) = self.files().into_iter().zip(self.names()).nth(file) else {
            return Vec::new();
        };
        let bytes = file.read(MAX_FILE_MEGABYTES).unwrap_or_default();
        let with_view = |report: Report| {
            let view = WorkView::new(&bytes, &report, lang);
            (report, view)
        };
        self.mark_file(file, name, options).reports.into_iter().map(with_view).collect()
    }

    fn mark_file(&self, file: &Input, name: String, options: &MarkOptions) -> Work {
        let path = file.path().to_owned();
        let bytes = match file.read(MAX_FILE_MEGABYTES) {
            Ok(bytes) => bytes,
            Err(why) => {
                return Work { path, name, reports: vec![Report::unopened(why)], copy: Ok(None) };
            }
        };
        let mut own = options.check.clone();
        let settled = options.settled.iter().filter(|settled| settled.is_for(&path));
        own.choices.extend(settled.map(|settled| settled.choice.clone()));
        let reports = match &self.key {
            Some(key) => key.check(&name, &bytes, &own),
            None => vec![check(&bytes, &own)],
        };
        let copy = match (&options.feedback, reports.first()) {
            (Some(options), Some(report)) => feedback(&name, &bytes, report, options),
            _ => Ok(None),
        };
        Work { path, name, reports, copy }
    }
}
