//! The teacher's answers to a check's questions, each for all files or for one.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use super::input::Input;
use crate::jobs::error::{Cause, Error};
use crate::jobs::questions::Choice;

/// A [`Choice`] with the file that it is for. It is written, and parsed, as `[work/a.xlsx]A9=21`,
/// or as the choice alone if it is for every file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    /// The file's path, or the end of it.
    pub file: Option<PathBuf>,
    /// The answer.
    pub choice: Choice,
}

impl Settled {
    pub(super) fn is_for(&self, path: &Path) -> bool {
        self.file.as_ref().is_none_or(|file| path.ends_with(file))
    }

    /// Cells mean something else in each file, so a choice about them must be for one only.
    pub(super) fn check_against(&self, files: &[&Input]) -> Result<(), Error> {
        let text = self.to_string();
        match files.iter().filter(|file| self.is_for(file.path())).count() {
            0 if self.file.is_some() => Err(Cause::ChoiceForNoFile { text }.error()),
            2.. if self.choice.is_about_cells() => Err(Cause::ChoiceForManyFiles { text }.error()),
            _ => Ok(()),
        }
    }
}

impl FromStr for Settled {
    type Err = Error;

    fn from_str(text: &str) -> Result<Settled, Error> {
        match text.strip_prefix('[').and_then(|rest| rest.rsplit_once(']')) {
            Some((file, choice)) => {
                Ok(Settled { file: Some(file.into()), choice: choice.parse()? })
            }
            None => Ok(Settled { file: None, choice: text.parse()? }),
        }
    }
}

impl fmt::Display for Settled {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.file {
            Some(file) => write!(f, "[{}]{}", file.display(), self.choice),
            None => self.choice.fmt(f),
        }
    }
}
