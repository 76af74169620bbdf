//! A decision as the teacher gives it: by the name of a file or of a pupil.

use std::fmt;
use std::path::{Path, PathBuf};
use std::str::FromStr;

use itertools::Itertools;

use super::Marks;
use crate::check::assigned::Register;
use crate::check::{Override, Ruling};
use crate::jobs::decisions::Decision;
use crate::jobs::error::{Cause, Error};
use crate::jobs::questions::Choice;
use crate::jobs::work::{Identity, Work};
use crate::names::composed;

/// A [`Choice`] with the work that it is for. It is written, and parsed, as `[work/a.xlsx]A9=21`
/// or `[Орлов]mark=4`, or as the choice alone if it is for all the work.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Settled {
    /// The end of a [`Work::handle`]. Or a pupil's name or number, for the work that counts.
    pub file: Option<PathBuf>,
    /// The answer.
    pub choice: Choice,
}

impl Settled {
    /// Ties it to the contents of the work that it names.
    pub(super) fn decisions(
        &self,
        marks: &Marks,
        register: Option<&Register>,
    ) -> Result<Vec<Decision>, Error> {
        let text = self.to_string();
        let ruling = match (&self.choice.0, register) {
            (Ruling::Override(Override::Pupil(name)), Some(register)) => {
                let unknown = || Cause::NoSuchPupil { name: name.clone() }.error();
                let pupil = &register.pupils[register.resolve(name).ok_or_else(unknown)?];
                Ruling::Override(Override::Pupil(pupil.handle()))
            }
            (Ruling::Override(Override::Point { task, .. }), _)
                if !marks.tasks().contains(task) =>
            {
                return Err(Cause::BadChoice { text }.error());
            }
            (ruling, _) => ruling.clone(),
        };
        let is_scale = ruling.subject() == "scale";
        if is_scale || (self.file.is_none() && !self.choice.is_about_one_work()) {
            return Ok(vec![Decision { about: None, ruling }]);
        }
        let named = self.named(marks, register);
        match named.len() {
            0 => Err(Cause::ChoiceForNoFile { text }.error()),
            2.. if self.choice.is_about_one_work() => {
                Err(Cause::ChoiceForManyFiles { text }.error())
            }
            _ => {
                let decision =
                    |own: &Identity| Decision { about: Some(own.about()), ruling: ruling.clone() };
                Ok(named.into_iter().map(decision).collect())
            }
        }
    }

    fn named<'m>(&self, marks: &'m Marks, register: Option<&Register>) -> Vec<&'m Identity> {
        let name =
            self.file.as_ref().map(|file| composed(&file.to_string_lossy())).unwrap_or_default();
        let ends = |path: &Path| Path::new(&composed(&path.to_string_lossy())).ends_with(&name);
        let mut files = marks
            .work()
            .iter()
            .filter(|work| ends(&work.handle()) || ends(&work.path))
            .collect_vec();
        // `a.xlsx` is also the end of `late/a.xlsx`.
        let is_whole = |work: &&Work| Some(work.handle()) == self.file;
        if files.iter().any(is_whole) {
            files.retain(is_whole);
        }
        let is_path = name.contains('/')
            || Path::new(&name).extension().is_some_and(|own| own.is_ascii() && own.len() > 1);
        match register.and_then(|register| register.resolve(&name)) {
            Some(pupil) if files.is_empty() && !is_path => {
                marks.pupils()[pupil].identity.iter().collect()
            }
            _ => files.into_iter().flat_map(|work| &work.identity).collect(),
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
