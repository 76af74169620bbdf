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

#[derive(Clone, Serialize, Deserialize)]
struct Ledger {
    version: u32,
    files: BTreeMap<String, String>,
}

impl Ledger {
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
        let (old, mut outcome) = (self.ledger(), Written::default());
        let mut ledger = Ledger { version: VERSION, files: BTreeMap::new() };
        let mut due = Vec::new();
        for (file, target) in files.iter().zip(&targets) {
            let new = fingerprint(file.bytes);
            let written = old.files.get(&file.name);
            match self.current(&file.name) {
                Ok(Some(own)) if own == file.bytes => {}
                Ok(Some(_)) if file.policy == Policy::Form && written == Some(&new) => {
                    outcome.kept.push(file.name.clone())
                }
                current => match current
                    .and_then(|own| self.rescue(&file.name, own, written, &mut outcome))
                {
                    Ok(()) => due.push((file, target)),
                    Err(failure) if file.policy == Policy::Optional => {
                        outcome.failures.push(failure)
                    }
                    Err(failure) => return Err(failure),
                },
            }
            ledger.files.insert(file.name.clone(), new);
        }

        let (optional, needed): (Vec<_>, Vec<_>) =
            due.into_iter().partition(|(file, _)| file.policy == Policy::Optional);
        // The ledger goes in with them, in case the run is interrupted before it is tidied.
        let mut interim = old.clone();
        interim
            .files
            .extend(needed.iter().map(|(file, _)| (file.name.clone(), fingerprint(file.bytes))));
        let place = Target::file(self.path.join(self.kind.ledger), true, self.inputs)?;
        let (interim, needed) =
            (interim.to_json(), needed.iter().map(|&(file, target)| (target, file.bytes)));
        output::write_all(needed.chain([(&place, &interim[..])]))?;
        for (file, target) in optional {
            if let Err(failure) = target.write(file.bytes) {
                outcome.failures.push(failure);
                ledger.files.insert(
                    file.name.clone(),
                    old.files.get(&file.name).cloned().unwrap_or_default(),
                );
            }
        }
        for (name, written) in old.files {
            let is_stale = !ledger.files.keys().any(|own| self.is_same_file(own, &name));
            let is_removed = is_stale
                && self.force
                && self
                    .remove(&name, &written, &mut outcome)
                    .map_err(|failure| outcome.failures.push(failure))
                    .is_ok();
            if is_stale && !is_removed {
                ledger.files.insert(name, written);
            }
        }
        if ledger.to_json() != interim {
            place.write(&ledger.to_json())?;
        }
        Ok(outcome)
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
                Some(
                    path.strip_prefix(self.path)
                        .ok()?
                        .iter()
                        .map(|own| own.to_string_lossy())
                        .join("/"),
                )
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

    /// Keeps a copy of a file that is not as it was written.
    fn rescue(
        &self,
        name: &str,
        current: Option<Vec<u8>>,
        written: Option<&String>,
        outcome: &mut Written,
    ) -> Result<(), Failure> {
        if let Some(bytes) = current.filter(|bytes| written != Some(&fingerprint(bytes))) {
            let copy = Target::free(self.path.join(SET_ASIDE).join(name)).write(&bytes)?;
            outcome.set_aside.push((name.to_owned(), copy));
        }
        Ok(())
    }

    fn remove(&self, name: &str, written: &String, outcome: &mut Written) -> Result<(), Failure> {
        let path = self.path.join(name);
        let current = self.current(name)?;
        if current.is_none() {
            return Ok(());
        }
        self.target(name)?;
        self.rescue(name, current, Some(written), outcome)?;
        fs::remove_file(&path).map_err(|error| Failure::writing(&path, error))
    }
}
