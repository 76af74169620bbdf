//! One piece of work that was handed in, and the part that it plays in its pupil's mark.

use std::path::{Path, PathBuf};

use serde::Serialize;
use siphasher::sip128::SipHasher13;

use super::error::Error;
use super::marking::Report;
use crate::text::{Lang, say};

/// A file, or one row of a table of paper answers, marked.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Work {
    /// The file's path, as it was given.
    pub path: PathBuf,
    /// The row of the sheet, counted from 1, if it is a row of paper answers.
    pub row: Option<u32>,
    /// A short name, with no extension, that no other file of the pile has.
    pub name: String,
    /// What was found.
    pub report: Report,
    /// Whether it counts.
    pub role: Role,
    /// The file's place in the pile, for [`Pile::look`](super::Pile::look).
    pub file: usize,
    /// `None` where the contents are not known.
    pub(super) identity: Option<Identity>,
    pub(super) copy: Result<Option<Vec<u8>>, Error>,
}

/// What tells a piece of work from every other, in this run and in a later one.
#[derive(Clone, Debug)]
pub(super) struct Identity {
    /// The same for identical files.
    pub contents: String,
    /// Stands for the contents and the pupils that the path names, so that a decision about a
    /// file does not pass to a classmate's copy of it.
    pub id: String,
    /// The path from the folder that was given.
    pub file: String,
}

/// The part that a piece of work plays in its pupil's mark.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Role {
    /// The mark comes from it.
    Counts,
    /// Another attempt counts.
    OtherAttempt,
    /// It cannot be judged, as a photo cannot, and the mark comes from another file.
    Attachment,
    /// The same file is there twice.
    Duplicate,
    /// A worksheet with nothing filled in. It is not work.
    Blank,
}

impl Role {
    /// In a few words.
    pub fn label(self, lang: Lang) -> String {
        let id = match self {
            Role::Counts => "role-counts",
            Role::OtherAttempt => "role-other-attempt",
            Role::Attachment => "role-attachment",
            Role::Duplicate => "role-duplicate",
            Role::Blank => "role-blank",
        };
        say!(lang, id)
    }
}

impl Work {
    /// Work of which only the report is known.
    pub(super) fn reported(name: &str, report: &Report) -> Work {
        Work {
            path: name.into(),
            row: None,
            name: name.to_owned(),
            report: report.clone(),
            role: Role::Counts,
            file: 0,
            identity: None,
            copy: Ok(None),
        }
    }

    /// A file name for the marked copy, and the copy as xlsx, if copies were asked for and the
    /// file was judged.
    pub fn copy(&self) -> Option<(String, &[u8])> {
        Some((file_name(&self.name), self.copy.as_ref().ok()?.as_deref()?))
    }

    /// What names it in a [`Settled`](super::Settled): its path, and `#` with its row if it has one.
    pub fn handle(&self) -> PathBuf {
        with_row(&self.path, self.row)
    }

    /// The same from the folder that was given, to show.
    pub(super) fn shown(&self) -> &str {
        self.identity.as_ref().map_or(&self.name, |own| &own.file)
    }

    pub(super) fn has_same_contents(&self, other: &Work) -> bool {
        let both = self.identity.as_ref().zip(other.identity.as_ref());
        both.is_some_and(|(one, other)| one.contents == other.contents)
    }
}

/// A name from a zip may have characters that Windows does not allow.
pub(super) fn file_name(name: &str) -> String {
    format!("{}.xlsx", name.replace(|c: char| c.is_control() || "<>:\"\\|?*".contains(c), " "))
}

pub(super) fn with_row(path: &Path, row: Option<u32>) -> PathBuf {
    let mut handle = path.as_os_str().to_owned();
    if let Some(row) = row {
        handle.push(format!("#{row}"));
    }
    handle.into()
}

/// A short text that stands for some bytes. It is the same in every version of kamni, so it can be
/// stored to tell later whether a file has changed.
pub fn fingerprint(bytes: &[u8]) -> String {
    format!("{:032x}", SipHasher13::new().hash(bytes).as_u128())
}

/// Whether two paths look like one file that was saved twice: `a.xlsx` and `late/a (1).xlsx`, or
/// a file in a zip and the same one unpacked. Files of one name in two pupils' folders do not.
pub(super) fn are_twins(one: &str, other: &str) -> bool {
    fn split(path: &str) -> (Vec<&str>, &str) {
        let mut folders: Vec<&str> =
            path.split('/').map(|own| own.trim_end_matches(".zip")).collect();
        let file = folders.pop().unwrap_or_default();
        let stem = file.rsplit_once('.').map_or(file, |(stem, _)| stem);
        let copy = stem
            .rsplit_once('(')
            .filter(|(_, end)| end.trim_end_matches(')').parse::<u8>().is_ok());
        let stem = copy.map_or(stem, |(stem, _)| stem);
        let stem =
            ["копия", "Copy", "copy"].iter().fold(stem, |stem, end| stem.trim_end_matches(end));
        (folders, stem.trim_end_matches([' ', '-', '—']))
    }
    let ((folders, stem), (other_folders, other_stem)) = (split(one), split(other));
    stem == other_stem
        && (folders.starts_with(&other_folders) || other_folders.starts_with(&folders))
}
