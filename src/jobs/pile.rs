//! Marking a pile of files, with a key or without, in the same way from every front end.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::{CheckOptions, Choice, Error, GradebookOptions, Key, Report, Roll, check, gradebook};
use crate::text::Lang;

pub(crate) struct Marker {
    pub options: CheckOptions,
    pub key: Option<Key>,
}

impl Marker {
    /// `choices` are the teacher's answers about this file.
    pub fn check(&self, name: &str, file: &[u8], choices: Vec<Choice>) -> Vec<Report> {
        let options = CheckOptions { choices, ..self.options.clone() };
        match &self.key {
            Some(key) => key.check(name, file, &options),
            None => vec![check(file, &options)],
        }
    }

    pub fn gradebook(&self, named: &[(&str, &Report)], lang: Lang) -> Result<Vec<u8>, Error> {
        let options = GradebookOptions { lang };
        match &self.key {
            Some(key) => key.gradebook(named, &options),
            None => gradebook(named, &options),
        }
    }

    pub fn roll(&self, named: &[(&str, &Report)]) -> Option<Roll> {
        Some(self.key.as_ref()?.roll(named))
    }
}

/// Whether a file or folder is hidden, a spreadsheet's lock, or a system's own.
pub(crate) fn is_litter(name: &str) -> bool {
    ["thumbs.db", "desktop.ini", "__macosx"].contains(&name.to_lowercase().as_str())
        || name.starts_with('.')
        || name.starts_with("~$")
}

/// A different name for each file: its own, after its folder's if others have the same.
pub(crate) fn distinct_names(paths: &[PathBuf]) -> Vec<String> {
    let text = |part: Option<&OsStr>| {
        part.unwrap_or_default().to_string_lossy().chars().take(50).collect::<String>()
    };
    let counts = paths.iter().counts_by(|path| text(path.file_stem()));
    let mut taken = HashSet::new();
    let name = |path: &PathBuf| {
        let (stem, folder) =
            (text(path.file_stem()), text(path.parent().and_then(Path::file_name)));
        let name =
            if counts[&stem] > 1 { format!("{folder} {stem}").trim().to_owned() } else { stem };
        let mut candidates =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        candidates.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    paths.iter().map(name).collect()
}
