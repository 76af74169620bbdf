//! A short name for each file of a pile.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

use itertools::Itertools;

use crate::jobs::work::file_name;
use crate::names::composed;

/// The bytes that are kept of a file's name and of its folder's. Together they stay within the 255
/// that a file system allows.
const MAX_STEM: usize = 150;
const MAX_FOLDER: usize = 80;

/// A different name for each file: its own, after its folder's if others have the same.
/// The order of the paths does not change who gets which.
pub fn distinct(paths: &[&Path]) -> Vec<String> {
    let stem = |path: &Path| short(path.file_stem(), MAX_STEM);
    let counts = paths.iter().counts_by(|path| stem(path));
    let (mut names, mut taken) = (vec![String::new(); paths.len()], HashSet::new());
    for (index, path) in paths.iter().enumerate().sorted_by_key(|(_, path)| *path) {
        let mut name = stem(path);
        if counts[&name] > 1 {
            let folder = short(path.parent().and_then(Path::file_name), MAX_FOLDER);
            name = format!("{folder} {name}").trim().to_owned();
        }
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let mut candidates = [name.clone()].into_iter().chain(numbered);
        // Windows takes two names that differ only in case for one.
        names[index] = candidates
            .find(|name| taken.insert(file_name(name).to_lowercase()))
            .unwrap_or_default();
    }
    names
}

fn short(part: Option<&OsStr>, bytes: usize) -> String {
    let name = composed(&part.unwrap_or_default().to_string_lossy());
    name[..name.floor_char_boundary(bytes)].to_owned()
}
