//! Finds inputs, and reads them within limits.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::failure::Failure;
use super::output::{GRADEBOOK, MARKED};
use crate::jobs;

const MAX_TEXT_MEGABYTES: u64 = 10;

pub fn is_stdin(path: &Path) -> bool {
    path == Path::new("-")
}

/// Reads a file, but no more than one byte past the limit.
pub fn read_up_to(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let file: Box<dyn Read> =
        if is_stdin(path) { Box::new(io::stdin()) } else { Box::new(File::open(path)?) };
    file.take((megabytes << 20) + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a small file: a game, a style or a class list.
pub fn read_text(path: &Path) -> Result<Vec<u8>, Failure> {
    match read_up_to(path, MAX_TEXT_MEGABYTES).map_err(|error| Failure::reading(path, error))? {
        bytes if bytes.len() as u64 > MAX_TEXT_MEGABYTES << 20 => Err(Failure::InputTooLarge {
            path: path.display().to_string(),
            limit: MAX_TEXT_MEGABYTES,
        }),
        bytes => Ok(bytes),
    }
}

/// What `*` and `?` in a path stand for, since the shells of Windows leave them to the program.
/// A path that exists, or matches nothing, stands for itself.
pub fn matching(path: &Path) -> Vec<PathBuf> {
    let pattern = path.to_str().filter(|text| text.contains(['*', '?']) && !path.exists());
    let options = glob::MatchOptions { case_sensitive: !cfg!(windows), ..Default::default() };
    let found =
        pattern.and_then(|pattern| glob::glob_with(&pattern.replace('[', "[[]"), options).ok());
    let is_work =
        |path: &PathBuf| !jobs::is_litter(&path.file_name().unwrap_or_default().to_string_lossy());
    let found: Vec<PathBuf> = found.into_iter().flatten().flatten().filter(is_work).collect();
    if found.is_empty() { vec![path.to_owned()] } else { found }
}

/// The path itself, or the files in a folder. Hidden files, spreadsheets' lock files, and what
/// an earlier check wrote to `results` are left out.
pub fn under(path: &Path, results: Option<&Path>) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_result = |entry: &DirEntry| {
        let folders = results
            .and_then(|results| fs::canonicalize(results).ok())
            .zip(entry.path().parent().and_then(|own| fs::canonicalize(own).ok()));
        folders.is_some_and(|(results, own)| results == own)
    };
    let is_litter =
        |entry: &DirEntry| match entry.file_name().to_string_lossy().to_lowercase().as_str() {
            GRADEBOOK | MARKED => is_result(entry),
            name => jobs::is_litter(name),
        };
    let entries = WalkDir::new(path)
        .sort_by_file_name()
        .into_iter()
        .filter_entry(|entry| entry.depth() == 0 || !is_litter(entry));
    // What cannot be listed is reported as a file that cannot be read.
    let paths = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.path().is_file().then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    });
    Some(paths.collect::<Vec<_>>())
        .filter(|paths| !paths.is_empty())
        .ok_or_else(|| Failure::NoWorkbooks { path: path.display().to_string() })
}
