//! A short name for each file of a pile.

use std::collections::HashSet;
use std::ffi::OsStr;
use std::path::Path;

use itertools::Itertools;

/// The characters that are kept of a file's or a folder's name.
const MAX_PART: usize = 50;

/// A different name for each file: its own, after its folder's if others have the same.
pub fn distinct(paths: &[&Path]) -> Vec<String> {
    let stem = |path: &Path| short(path.file_stem());
    let counts = paths.iter().counts_by(|path| stem(path));
    let mut taken = HashSet::new();
    let name = |path: &&Path| {
        let mut name = stem(path);
        if counts[&name] > 1 {
            let folder = short(path.parent().and_then(Path::file_name));
            name = format!("{folder} {name}").trim().to_owned();
        }
        let numbered = (2..).map(|number| format!("{name}-{number}"));
        let mut candidates = [name.clone()].into_iter().chain(numbered);
        // Windows takes two names that differ only in case for one.
        candidates.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    paths.iter().map(name).collect()
}

fn short(part: Option<&OsStr>) -> String {
    part.unwrap_or_default().to_string_lossy().chars().take(MAX_PART).collect()
}
