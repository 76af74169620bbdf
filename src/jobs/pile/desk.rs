//! Marks the files of a pile one by one. Whatever goes wrong with a file stays with that file.

use std::collections::HashSet;
use std::panic::{AssertUnwindSafe, catch_unwind};

use itertools::Itertools;

use super::{Entry, MarkOptions, clues, names, own_files};
use crate::check::{Doubt, Findings, Hints, Unopened};
use crate::jobs::decisions::Decisions;
use crate::jobs::feedback::feedback;
use crate::jobs::key::Key;
use crate::jobs::marking::Report;
use crate::jobs::work::{Identity, Role, Work, fingerprint, with_row};
use crate::names::lasting_part;
use crate::workbook::{self, Book, MAX_FILE_MEGABYTES, ReadError};

pub struct Desk<'a> {
    files: &'a [&'a Entry],
    key: Option<&'a Key>,
    options: &'a MarkOptions,
    decisions: &'a Decisions,
    /// For each file, its short name, its path to show, and the parts of that which may name a pupil.
    names: Vec<String>,
    pub shown: Vec<String>,
    clues: Vec<Vec<String>>,
    paths: HashSet<&'a [String]>,
}

pub enum Marked {
    /// One piece, or one for each filled row of a table of paper answers.
    Work(Vec<Work>),
    /// One of kamni's own files.
    Own,
}

impl<'a> Desk<'a> {
    pub fn new(
        files: &'a [&'a Entry],
        key: Option<&'a Key>,
        options: &'a MarkOptions,
        decisions: &'a Decisions,
    ) -> Desk<'a> {
        let paths = files.iter().map(|file| &file.parts[..]).collect_vec();
        let clues = match key {
            Some(key) => clues::clues(&paths, &key.register),
            None => vec![Vec::new(); files.len()],
        };
        let names = names::distinct(&files.iter().map(|file| file.input.path()).collect_vec());
        let shown = paths.iter().map(|parts| parts.join("/")).collect();
        Desk {
            files,
            key,
            options,
            decisions,
            names,
            shown,
            clues,
            paths: paths.into_iter().collect(),
        }
    }

    pub fn mark(&self, file: usize) -> Marked {
        let lost = || self.unopened(file, None, Unopened::Crashed);
        if self.options.crashed.contains(&file) {
            return lost();
        }
        // Nothing that the closure borrows is changed, so a panic leaves nothing half done.
        catch_unwind(AssertUnwindSafe(|| self.open(file))).unwrap_or_else(|_| lost())
    }

    fn open(&self, file: usize) -> Marked {
        let Entry { input, parts } = self.files[file];
        if own_files::is_of_a_handout(parts, &self.paths) {
            return Marked::Own;
        }
        let bytes = match input.read(MAX_FILE_MEGABYTES) {
            Ok(bytes) => bytes,
            Err(why) => return self.unopened(file, None, why),
        };
        let name = parts.last().map_or("", String::as_str);
        match workbook::read(&bytes) {
            Ok(book) if own_files::is_gradebook(&book) => Marked::Own,
            Ok(book) => self.workbook(file, &bytes, &book),
            Err(_) if own_files::is_text_of_a_marking(name, &bytes) => Marked::Own,
            // With a key it has a pupil, who has handed in something for the teacher to look at.
            Err(ReadError::NotAWorkbook)
                if self.key.is_some() && !clues::is_named_as_workbook(name) =>
            {
                let identity = self.identity(file, None, &bytes);
                let mut report = self.by_names(&self.clues[file], &identity);
                report.findings.queries.push(Doubt::NotASpreadsheet.into());
                Marked::Work(vec![self.work(file, None, identity, report)])
            }
            Err(error) => self.unopened(file, Some(&bytes), Unopened::Workbook(error)),
        }
    }

    fn workbook(&self, file: usize, bytes: &[u8], book: &Book) -> Marked {
        let (identity, clues) = (self.identity(file, None, bytes), &self.clues[file]);
        if let Some(title) = own_files::marked_copy(book) {
            let report = self.by_names(&[&clues[..], &[title]].concat(), &identity);
            let report = Report { unopened: Some(Unopened::MarkedCopy), ..report };
            return Marked::Work(vec![self.work(file, None, identity, report)]);
        }
        let (hints, check) = (self.hints(&identity), &self.options.check);
        let report = match self.key {
            None => Report::of_book(book, check, &hints),
            Some(key) => match key.paper_rows(book) {
                None => key.check_book(book, clues, check.sheet.as_deref(), &hints),
                Some(Err(doubt)) => Report::new(None, Findings::doubt(doubt), &hints),
                Some(Ok(rows)) if rows.is_empty() => return Marked::Own,
                Some(Ok(rows)) => {
                    let work = rows.iter().map(|row| {
                        let (place, typed) = (Some(row.first.row + 1), row.answers().join("\n"));
                        let contents = format!("{}\n{typed}", row.number().unwrap_or_default());
                        let identity = self.identity(file, place, contents.as_bytes());
                        let report = key.check_row(row, &self.hints(&identity));
                        self.work(file, place, identity, report)
                    });
                    return Marked::Work(work.collect());
                }
            },
        };
        let mut work = self.work(file, None, identity, report);
        if let Some(options) = &self.options.feedback
            && !work.report.findings.doubts_its_owner()
        {
            work.copy = feedback(&work.name, bytes, &work.report, options);
        }
        Marked::Work(vec![work])
    }

    /// Without its contents, a file is known by its path.
    fn unopened(&self, file: usize, bytes: Option<&[u8]>, why: Unopened) -> Marked {
        let known = bytes.filter(|bytes| !bytes.is_empty());
        let identity = self.identity(file, None, known.unwrap_or(self.shown[file].as_bytes()));
        let report = Report { unopened: Some(why), ..self.by_names(&self.clues[file], &identity) };
        Marked::Work(vec![self.work(file, None, identity, report)])
    }

    fn by_names(&self, clues: &[String], identity: &Identity) -> Report {
        let hints = self.hints(identity);
        match self.key {
            Some(key) => key.by_names(clues, &hints),
            None => Report::new(None, Findings::default(), &hints),
        }
    }

    fn identity(&self, file: usize, row: Option<u32>, contents: &[u8]) -> Identity {
        let contents = fingerprint(contents);
        let named =
            self.key.iter().filter(|_| row.is_none()).flat_map(|Key { register, .. }| {
                let mentions = self.clues[file].iter().filter_map(|clue| register.naming(clue));
                let pupils = mentions.flat_map(|mention| mention.pupils);
                pupils.map(|pupil| lasting_part(register.pupils[pupil].name()))
            });
        let id =
            fingerprint(format!("{contents} {}", named.sorted().dedup().join(", ")).as_bytes());
        let file = with_row(self.shown[file].as_ref(), row).display().to_string();
        Identity { contents, id, file }
    }

    /// The options of this run hold over earlier decisions for all the work, but not over one for this file.
    fn hints(&self, identity: &Identity) -> Hints {
        let general = self.decisions.hints(None, &[]).0.len();
        let mut hints = self.decisions.hints(Some(identity), &self.shown);
        hints.0.splice(general..general, self.options.check.hints().0);
        hints
    }

    fn work(&self, file: usize, row: Option<u32>, identity: Identity, report: Report) -> Work {
        Work {
            path: self.files[file].input.path().to_owned(),
            row,
            name: self.names[file].clone(),
            report,
            role: Role::Counts,
            file,
            identity: Some(identity),
            copy: Ok(None),
        }
    }
}
