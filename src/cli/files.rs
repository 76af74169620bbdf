//! Reads inputs within limits, and writes each output whole or not at all.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use super::failure::Failure;

const DEFAULT_FOLDER: &str = "output";
const MAX_TEXT_MEGABYTES: u64 = 10;

/// Reads a file, but no more than one byte past the limit.
pub fn read_up_to(path: &Path, megabytes: u64) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take((megabytes << 20) + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// Reads a game file or a style file.
pub fn read_text(path: &Path) -> Result<Vec<u8>, Failure> {
    match read_up_to(path, MAX_TEXT_MEGABYTES).map_err(|error| Failure::reading(path, error))? {
        bytes if bytes.len() as u64 > MAX_TEXT_MEGABYTES << 20 => Err(Failure::InputTooLarge {
            path: path.display().to_string(),
            limit: MAX_TEXT_MEGABYTES,
        }),
        bytes => Ok(bytes),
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
        inputs: &[&Path],
    ) -> Result<Target, Failure> {
        let is_folder = |path: &Path| {
            path.is_dir() || path.to_string_lossy().ends_with(std::path::is_separator)
        };
        let (path, is_default) = match chosen {
            Some(file) if !is_folder(file) => (file.to_owned(), false),
            folder => (folder.unwrap_or(Path::new(DEFAULT_FOLDER)).join(default_name), true),
        };
        let name = path.display().to_string();
        match fs::canonicalize(&path) {
            Ok(real)
                if inputs
                    .iter()
                    .any(|input| fs::canonicalize(input).is_ok_and(|input| input == real)) =>
            {
                Err(Failure::OutputIsInput { path: name })
            }
            Ok(_) if !is_default && !force => Err(Failure::OutputExists { path: name }),
            _ => Ok(Target { path, is_default, force }),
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
