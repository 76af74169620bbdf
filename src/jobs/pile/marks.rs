//! A marked class, and the documents that are made of it.

use std::path::PathBuf;

use itertools::Itertools;
use serde::{Serialize, Serializer};
use serde_json::{Value, json};

use crate::check::Status;
use crate::jobs::class::{GradebookOptions, gradebook};
use crate::jobs::error::Error;
use crate::jobs::key::{Key, Roll};
use crate::jobs::marking::Report;
use crate::text::{Lang, say};

/// What [`Pile::mark`](super::Pile::mark) found. It serialises as `kamni check --json` prints it.
#[derive(Clone, Debug)]
pub struct Marks {
    work: Vec<Work>,
    key: Option<Key>,
}

/// One file, marked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Work {
    /// Its path, as it was given.
    pub path: PathBuf,
    /// A short name, with no extension, that no other file of the pile has.
    pub name: String,
    /// One report; for a table of paper answers, one for each row that is filled.
    pub reports: Vec<Report>,
    pub(super) copy: Result<Option<Vec<u8>>, Error>,
}

impl Work {
    /// The marked copy, as xlsx, if copies were asked for and the file was judged.
    pub fn copy(&self) -> Option<&[u8]> {
        self.copy.as_ref().ok()?.as_deref()
    }
}

impl Marks {
    pub(super) fn new(work: Vec<Work>, key: Option<Key>) -> Marks {
        Marks { work, key }
    }

    /// Each file of the pile, in order.
    pub fn work(&self) -> &[Work] {
        &self.work
    }

    /// Each report, with its file.
    pub fn reports(&self) -> impl Iterator<Item = (&Work, &Report)> {
        self.work.iter().flat_map(|work| work.reports.iter().map(move |report| (work, report)))
    }

    /// Whether every piece of work is correct.
    pub fn is_all_correct(&self) -> bool {
        self.reports().all(|(_, report)| report.status() == Status::Correct)
    }

    /// Who of the class needs attention, if there is a key to tell.
    pub fn roll(&self) -> Option<Roll> {
        Some(self.key.as_ref()?.roll(&self.named()))
    }

    /// What the teacher should know of the class as a whole.
    pub fn notes(&self, lang: Lang) -> Vec<String> {
        let no_copy = |work: &Work| {
            let reason = work.copy.as_ref().err()?.message(lang);
            Some(say!(lang, "no-copy", name = &work.name, reason = reason))
        };
        let roll = self.roll().into_iter().flat_map(|roll| roll.notes(lang));
        roll.chain(self.work.iter().filter_map(no_copy)).collect()
    }

    /// Writes the gradebook, as xlsx.
    ///
    /// # Errors
    ///
    /// If there are more reports than a sheet has rows.
    pub fn gradebook(&self, options: &GradebookOptions) -> Result<Vec<u8>, Error> {
        match &self.key {
            Some(key) => key.gradebook(&self.named(), options),
            None => gradebook(&self.named(), options),
        }
    }

    fn named(&self) -> Vec<(&str, &Report)> {
        self.reports().map(|(work, report)| (work.name.as_str(), report)).collect_vec()
    }
}

impl Serialize for Marks {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let entry = |(work, report): (&Work, &Report)| -> Value {
            let mut entry = json!(report);
            entry["path"] = json!(work.path.to_string_lossy());
            entry
        };
        let mut object = self.roll().map_or(json!({}), |roll| json!(roll));
        object["files"] = self.reports().map(entry).collect();
        object.serialize(serializer)
    }
}
