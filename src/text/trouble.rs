//! The usual reasons why a file cannot be read.

use std::io::ErrorKind;

use serde::Serialize;

/// It selects a sentence in the message `read-trouble`, since the system's own is in English.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Trouble {
    Denied,
    Folder,
    TooLarge,
    Other,
}

impl From<ErrorKind> for Trouble {
    fn from(kind: ErrorKind) -> Trouble {
        match kind {
            ErrorKind::PermissionDenied | ErrorKind::ResourceBusy => Trouble::Denied,
            ErrorKind::IsADirectory => Trouble::Folder,
            ErrorKind::FileTooLarge => Trouble::TooLarge,
            _ => Trouble::Other,
        }
    }
}
