//! Why a command could not do its job.

use std::io;
use std::path::Path;

use serde::Serialize;

use crate::jobs::Error;
use crate::text::{Lang, say};

/// Each variant is a message of the catalogue.
#[derive(Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Failure {
    NoGameGiven,
    InputTooLarge {
        path: String,
        limit: u64,
    },
    OutputExists {
        path: String,
    },
    OutputIsInput {
        path: String,
    },
    OutputExtension {
        path: String,
        choices: &'static str,
    },
    BlankCsv,
    NoTree,
    NoWorkbooks {
        path: String,
    },
    UnknownArgument {
        argument: String,
        nearest: String,
    },
    BadArgument {
        argument: String,
        value: String,
        choices: String,
    },
    MissingArgument {
        argument: String,
    },
    ArgumentConflict {
        argument: String,
        other: String,
    },
    Usage {
        detail: String,
    },
    #[serde(skip)]
    Io {
        action: &'static str,
        path: String,
        error: io::Error,
    },
    #[serde(skip)]
    Job(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Job(error)
    }
}

impl Failure {
    pub fn reading(path: &Path, error: io::Error) -> Failure {
        Failure::Io { action: "cannot-read-file", path: path.display().to_string(), error }
    }

    pub fn writing(path: &Path, error: io::Error) -> Failure {
        Failure::Io { action: "cannot-write-file", path: path.display().to_string(), error }
    }

    pub fn extension(path: &Path, choices: &'static str) -> Failure {
        Failure::OutputExtension { path: path.display().to_string(), choices }
    }

    /// A flag that the command could only ignore.
    pub fn conflict(flag: &str, other: impl ToString) -> Failure {
        Failure::ArgumentConflict { argument: flag.to_owned(), other: other.to_string() }
    }

    /// Refuses the first of the flags that `other` leaves idle.
    pub fn if_idle(other: impl ToString, flags: &[(&str, bool)]) -> Result<(), Failure> {
        let idle = flags.iter().find(|(_, is_idle)| *is_idle);
        idle.map_or(Ok(()), |(flag, _)| Err(Failure::conflict(flag, other)))
    }

    pub fn message(&self, lang: Lang) -> String {
        match self {
            Failure::Job(error) => error.message(lang),
            Failure::Io { action, path, error } => {
                say!(lang, action, path = path, cause = cause(lang, error))
            }
            other => lang.describe(other).line(),
        }
    }
}

fn cause(lang: Lang, error: &io::Error) -> String {
    use io::ErrorKind::*;
    match error.kind() {
        NotFound => say!(lang, "no-such-file"),
        PermissionDenied | ReadOnlyFilesystem | ResourceBusy => say!(lang, "io-denied"),
        StorageFull | QuotaExceeded | FileTooLarge => say!(lang, "io-full"),
        IsADirectory => say!(lang, "io-is-folder"),
        NotADirectory | AlreadyExists => say!(lang, "io-not-folder"),
        _ => error.to_string(),
    }
}
