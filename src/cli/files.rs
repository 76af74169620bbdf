//! Reads inputs within limits, and writes each output whole or not at all.

use std::collections::HashSet;
use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::failure::Failure;
use crate::jobs;

const DEFAULT_FOLDER: &str = "output";
/// What `check` writes in its folder.
pub const GRADEBOOK: &str = "gradebook.xlsx";
pub const MARKED: &str = "marked";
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

/// The name of a game, for naming what is made of it.
pub fn stem(game: Option<&Path>) -> String {
    let stem = game.filter(|game| !is_stdin(game)).and_then(Path::file_stem);
    stem.map_or("game".into(), |stem| stem.to_string_lossy().into())
}

/// A folder under `output` that does not exist yet.
pub fn free_folder(name: &str) -> PathBuf {
    let names = [name.to_owned()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
    let mut paths = names.map(|name| Path::new(DEFAULT_FOLDER).join(name));
    paths.find(|path| !path.exists()).unwrap_or_default()
}

/// The files that a command reads, which no output may replace.
pub struct Inputs(HashSet<PathBuf>);

impl Inputs {
    pub fn of<'a>(paths: impl Iterator<Item = &'a Path>) -> Inputs {
        Inputs(paths.filter_map(|path| fs::canonicalize(path).ok()).collect())
    }
}

/// Where a file is to go.
pub struct Target {
    path: PathBuf,
    /// The user did not choose the name, so a free one may be taken instead.
    is_default: bool,
    force: bool,
}

impl Target {
    /// `chosen` may be a file or a folder; without it the folder is `output`.
    pub fn new(
        chosen: Option<&Path>,
        default_name: &str,
        force: bool,
        inputs: &Inputs,
    ) -> Result<Target, Failure> {
        let is_folder = |path: &Path| {
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
        };
        match chosen {
            Some(file) if !is_folder(file) => Target::file(file.to_owned(), force, inputs),
            folder => {
                let path = folder.unwrap_or(Path::new(DEFAULT_FOLDER)).join(default_name);
                Target::file(path, true, inputs).map(|target| Target {
                    is_default: true,
                    force,
                    ..target
                })
            }
        }
    }

    pub fn file(path: PathBuf, force: bool, inputs: &Inputs) -> Result<Target, Failure> {
        let name = path.display().to_string();
        match fs::canonicalize(&path) {
            Ok(real) if inputs.0.contains(&real) => Err(Failure::OutputIsInput { path: name }),
            Ok(_) if !force => Err(Failure::OutputExists { path: name }),
            _ => Ok(Target { path, is_default: false, force }),
        }
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Writes beside the target and then renames, and gives the name that the file got.
    pub fn write(&self, bytes: &[u8]) -> Result<PathBuf, Failure> {
        self.try_write(bytes).map_err(|error| Failure::writing(&self.path, error))
    }

    fn try_write(&self, bytes: &[u8]) -> io::Result<PathBuf> {
        let folder = self
            .path
            .parent()
            .filter(|folder| !folder.as_os_str().is_empty())
            .unwrap_or(Path::new("."));
        fs::create_dir_all(folder)?;
        // Opening the file ourselves gives it the usual permissions, not a temporary file's.
        let mut file = tempfile::Builder::new()
            .prefix(".kamni")
            .make_in(folder, |path| File::create_new(path))?;
        file.write_all(bytes)?;
        file.as_file().sync_all()?;
        if self.force {
            return file
                .persist(&self.path)
                .map(|_| self.path.clone())
                .map_err(|error| error.error);
        }
        let mut number = 1;
        loop {
            let path = numbered(&self.path, number);
            match file.persist_noclobber(&path) {
                Ok(_) => return Ok(path),
                Err(taken)
                    if self.is_default && taken.error.kind() == io::ErrorKind::AlreadyExists =>
                {
                    file = taken.file
                }
                Err(other) => return Err(other.error),
            }
            number += 1;
        }
    }
}

/// `name.xlsx`, `name-2.xlsx`, and so on.
fn numbered(path: &Path, number: u32) -> PathBuf {
    let (stem, extension) =
        (path.file_stem().unwrap_or_default(), path.extension().unwrap_or_default());
    match number {
        1 => path.to_owned(),
        _ => path.with_file_name(format!("{}-{number}.{}", stem.display(), extension.display())),
    }
}
