//! A folder that a command fills, and fills again with `--force`.
//!
//! A hidden ledger holds the fingerprint of each file as it was written. A file that still has its
//! fingerprint is kamni's own, to replace or remove. Any other holds a person's work, and is kept.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use kamni::{Lang, fingerprint};
use serde::{Deserialize, Serialize};

use crate::failure::Failure;
use crate::input;
use crate::output::{self, Inputs, Target};
use crate::words::say;

const VERSION: u32 = 1;
const SET_ASIDE: &str = "set-aside";

/// What tells one command's folder from another's. Both may be in one place.
pub struct Kind {
    pub ledger: &'static str,
    /// A file that each such folder has.
    pub sign: &'static str,
    /// Whether a path is one that the command writes. It serves where there is no ledger.
    pub writes: fn(&str) -> bool,
}

pub struct Folder<'a> {
    pub path: &'a Path,
    pub kind: &'a Kind,
    pub inputs: &'a Inputs,
    pub force: bool,
}

pub struct File<'a> {
    /// Within the folder, with `/` between its parts.
    pub name: String,
    pub bytes: &'a [u8],
    pub policy: Policy,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Policy {
    /// All such files are written, or none.
    Needed,
    /// It is there to be filled in. A filled one stays, unless the blank has changed.
    Form,
    /// If it cannot be written, the rest still are.
    Optional,
}

#[derive(Default)]
pub struct Written {
    /// The name of each changed file that had to give way, and where it is now.
    set_aside: Vec<(String, PathBuf)>,
    /// The filled forms that were left in place.
    kept: Vec<String>,
    failures: Vec<Failure>,
}

#[derive(Serialize, Deserialize)]
struct Ledger {
    version: u32,
    files: BTreeMap<String, String>,
}

impl Ledger {
    fn record(&mut self, file: &File) {
        self.files.insert(file.name.clone(), fingerprint(file.bytes));
    }

    /// Whether these are the bytes that were written under this name.
    fn vouches_for(&self, name: &str, bytes: &[u8]) -> bool {
        self.files.get(name) == Some(&fingerprint(bytes))
    }

    fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec_pretty(self).unwrap_or_default()
    }
}

impl Written {
    pub fn notes(&self, lang: Lang) -> Vec<String> {
        let set_aside = self.set_aside.iter().map(|(name, path)| {
            say!(lang, "set-aside", name = name, path = path.display().to_string())
        });
        let kept = (!self.kept.is_empty())
            .then(|| say!(lang, "kept-in-place", list = self.kept.join(", ")));
        set_aside.chain(kept).chain(self.failures.iter().map(|own| own.message(lang))).collect()
    }
}

impl Folder<'_> {
    pub fn target(&self, name: &str) -> Result<Target, Failure> {
        Target::file(self.path.join(name), self.force, self.inputs)
    }

    pub fn write(&self, files: &[File]) -> Result<Written, Failure> {
        // Every target is cleared before any is touched.
        let targets: Vec<Target> =
            files.iter().map(|file| self.target(&file.name)).try_collect()?;
        let (needed, optional): (Vec<_>, Vec<_>) =
            files.iter().zip(&targets).partition(|(file, _)| file.policy != Policy::Optional);
        let (mut ledger, mut written) = (self.ledger(), Written::default());
        let mut due = Vec::new();
        for (file, target) in needed {
            if self.make_way(file, &ledger, &mut written)? {
                due.push((target, file.bytes));
            }
            ledger.record(file);
        }
        // The ledger goes in with them, in case the run is interrupted after that.
        let place = Target::file(self.path.join(self.kind.ledger), true, self.inputs)?;
        let interim = ledger.to_json();
        output::write_all(due.into_iter().chain([(&place, &interim[..])]))?;

        for (file, target) in optional {
            let is_due = self.make_way(file, &ledger, &mut written);
            match is_due.and_then(|is_due| is_due.then(|| target.write(file.bytes)).transpose()) {
                Ok(_) => ledger.record(file),
                Err(failure) => written.failures.push(failure),
            }
        }
        if self.force {
            self.remove_stale(files, &mut ledger, &mut written);
        }
        if ledger.to_json() != interim {
            place.write(&ledger.to_json())?;
        }
        Ok(written)
    }

    /// Sets aside what must not be lost in a file's place, and says whether the file is to be written.
    fn make_way(
        &self,
        file: &File,
        ledger: &Ledger,
        written: &mut Written,
    ) -> Result<bool, Failure> {
        let Some(current) = self.current(&file.name)? else { return Ok(true) };
        if current == file.bytes {
            return Ok(false);
        }
        if file.policy == Policy::Form && ledger.vouches_for(&file.name, file.bytes) {
            written.kept.push(file.name.clone());
            return Ok(false);
        }
        self.set_aside_if_changed(&file.name, &current, ledger, written)?;
        Ok(true)
    }

    /// Removes what an earlier run wrote and this one has not.
    fn remove_stale(&self, files: &[File], ledger: &mut Ledger, written: &mut Written) {
        let is_stale = |name: &&String| !files.iter().any(|own| self.is_same_file(&own.name, name));
        for name in ledger.files.keys().filter(is_stale).cloned().collect_vec() {
            match self.remove(&name, ledger, written) {
                Ok(()) => _ = ledger.files.remove(&name),
                Err(failure) => written.failures.push(failure),
            }
        }
    }

    /// Keeps the files of a subfolder as a zip, and gives its path.
    pub fn set_aside_whole(&self, subfolder: &str, name: &str) -> Result<PathBuf, Failure> {
        let mut files = Vec::new();
        for path in input::under(&self.path.join(subfolder), 1, None) {
            let name = format!("{subfolder}/{}", path.file_name().unwrap_or_default().display());
            files.push((name, fs::read(&path).map_err(|error| Failure::reading(&path, error))?));
        }
        let zip = kamni::zip(files.iter().map(|(name, bytes)| (name.as_str(), bytes.as_slice())))?;
        Target::free(self.path.join(SET_ASIDE).join(name)).write(&zip)
    }

    /// A folder of the first release has no ledger, so none of its files is known to be unchanged.
    fn ledger(&self) -> Ledger {
        let stored = fs::read(self.path.join(self.kind.ledger)).ok();
        let stored = stored.and_then(|text| serde_json::from_slice::<Ledger>(&text).ok());
        let mut ledger = stored.filter(|own| own.version == VERSION).unwrap_or_else(|| {
            let is_ours = self.path.join(self.kind.sign).exists();
            let found = if is_ours { input::under(self.path, 2, None) } else { Vec::new() };
            let name = |path: &PathBuf| {
                let parts = path.strip_prefix(self.path).ok()?.iter();
                Some(parts.map(|part| part.to_string_lossy()).join("/"))
            };
            let files = found.iter().filter_map(name).map(|name| (name, String::new())).collect();
            Ledger { version: VERSION, files }
        });
        // Whatever the ledger says, nothing else is ever removed.
        let is_plain = |name: &str| {
            !name.contains('\\') && name.split('/').count() <= 2 && !name.ends_with("/..")
        };
        ledger.files.retain(|name, _| is_plain(name) && (self.kind.writes)(name));
        ledger
    }

    /// Windows and macOS take two names that differ in case for one file.
    fn is_same_file(&self, one: &str, other: &str) -> bool {
        let real = |name: &str| fs::canonicalize(self.path.join(name)).ok();
        one == other || (one.to_lowercase() == other.to_lowercase() && real(one) == real(other))
    }

    fn current(&self, name: &str) -> Result<Option<Vec<u8>>, Failure> {
        let path = self.path.join(name);
        if !path.is_file() {
            return Ok(None);
        }
        fs::read(&path).map(Some).map_err(|error| Failure::reading(&path, error))
    }

    fn set_aside_if_changed(
        &self,
        name: &str,
        current: &[u8],
        ledger: &Ledger,
        written: &mut Written,
    ) -> Result<(), Failure> {
        if !ledger.vouches_for(name, current) {
            let copy = Target::free(self.path.join(SET_ASIDE).join(name)).write(current)?;
            written.set_aside.push((name.to_owned(), copy));
        }
        Ok(())
    }

    fn remove(&self, name: &str, ledger: &Ledger, written: &mut Written) -> Result<(), Failure> {
        let Some(current) = self.current(name)? else { return Ok(()) };
        // This refuses if the file is an input.
        let target = self.target(name)?;
        self.set_aside_if_changed(name, &current, ledger, written)?;
        fs::remove_file(target.path()).map_err(|error| Failure::writing(target.path(), error))
    }
}
