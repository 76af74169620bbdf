//! The teacher's decisions about a class's work, kept from one marking to the next.

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::error::{Cause, Error, Field};
use super::gradebook::typed::{self, Typed};
use super::questions::Choice;
use super::work::{Identity, are_twins};
use crate::check::{Hints, Override, Ruling};
use crate::workbook;

const VERSION: u32 = 1;
const HEAD: &str =
    "# kamni: the teacher's decisions. Each is tied to the contents of one piece of work.\n";

/// Her answers to the checker's questions, whose work a file is, which attempt counts, and her own
/// verdicts and marks. Give them to the next marking in [`MarkOptions`](super::MarkOptions).
///
/// ```
/// use kamni::{Decisions, Input, MarkOptions, Pile};
///
/// let mut pile = Pile::default();
/// pile.add(Input::from_bytes("anna.jpg", b"a photo".to_vec()));
/// let mut options = MarkOptions::default();
/// options.settled = vec!["[anna.jpg]mark=4".parse()?];
/// let file = pile.mark(&options)?.decisions().to_toml();
///
/// let mut options = MarkOptions::default();
/// options.decisions = Decisions::read(file)?;
/// assert_eq!(pile.mark(&options)?.pupils()[0].mark.as_deref(), Some("4"));
/// # Ok::<(), kamni::Error>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Decisions(pub(super) Vec<Decision>);

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Decision {
    /// `None` if it is for all the work.
    pub about: Option<About>,
    pub ruling: Ruling,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct About {
    /// The work's [`Identity::id`].
    pub work: String,
    /// Its path at the time, or the pupil's name if there was no file.
    pub file: String,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct File {
    version: u32,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    decision: Vec<Entry>,
}

#[derive(Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
struct Entry {
    file: Option<String>,
    choice: String,
    work: Option<String>,
}

impl Decisions {
    /// Reads what [`Decisions::to_toml`] wrote, or what was typed into a gradebook since kamni
    /// wrote that.
    ///
    /// # Errors
    ///
    /// If the file is neither, is damaged, or is from a later version of kamni.
    pub fn read(file: impl AsRef<[u8]>) -> Result<Decisions, Error> {
        let file = file.as_ref();
        if workbook::is_workbook(file) {
            return wholly_typed_into(file).map(|typed| Decisions(typed.decisions));
        }
        let text = Field::Choices.text(file)?;
        let table: toml::Table = text.parse().map_err(|_| Cause::NotDecisions.error())?;
        if table.get("version").and_then(toml::Value::as_integer) > Some(VERSION.into()) {
            return Err(Cause::NewerDecisions.error());
        }
        let file: File = table.try_into().map_err(|_| Cause::NotDecisions.error())?;
        let decision = |Entry { file, choice, work }: Entry| {
            let choice: Choice = choice.parse()?;
            let about = match (work, file) {
                (Some(work), Some(file)) => Some(About { work, file }),
                (None, None) if !choice.is_about_one_work() => None,
                _ => return Err(Cause::NotDecisions.error()),
            };
            Ok(Decision { about, ruling: choice.0 })
        };
        file.decision.into_iter().map(decision).try_collect().map(Decisions)
    }

    /// Reads all that it can of a gradebook, and says why the rest was not read.
    pub fn salvage(gradebook: &[u8]) -> (Decisions, Vec<Error>) {
        match typed_into(gradebook) {
            Ok(Typed { decisions, unread, .. }) => {
                let errors = unread.into_iter().map(Cause::error).unique_by(Error::to_string);
                (Decisions(decisions), errors.collect())
            }
            Err(error) => (Decisions::default(), vec![error]),
        }
    }

    /// Reads several files as one. A gradebook holds what was decided since the last marking, so
    /// it is taken after the others.
    ///
    /// # Errors
    ///
    /// As [`Decisions::read`], with the name of the file at fault. Also if a gradebook comes
    /// without the file of the decisions that it was written with, since those would be lost.
    pub fn read_all<'a>(
        files: impl IntoIterator<Item = (&'a str, &'a [u8])>,
    ) -> Result<Decisions, Error> {
        let (gradebooks, texts): (Vec<_>, Vec<_>) =
            files.into_iter().partition(|(_, file)| workbook::is_workbook(file));
        let mut all = Vec::new();
        for (name, file) in &texts {
            all.extend(Decisions::read(file).map_err(|error| error.in_file(name))?.0);
        }
        for (name, file) in gradebooks {
            let typed = wholly_typed_into(file).map_err(|error| error.in_file(name))?;
            if typed.has_earlier && texts.is_empty() {
                return Err(Cause::GradebookAlone.error().in_file(name));
            }
            all.extend(typed.decisions);
        }
        Ok(Decisions(all))
    }

    /// Adds later decisions. Each replaces an earlier one on the same point.
    pub fn extend(&mut self, later: Decisions) {
        later.0.into_iter().for_each(|decision| self.record(decision));
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The text of `decisions.toml`.
    pub fn to_toml(&self) -> String {
        let entry = |Decision { about, ruling }: &Decision| Entry {
            file: about.as_ref().map(|own| own.file.clone()),
            choice: ruling.to_string(),
            work: about.as_ref().map(|own| own.work.clone()),
        };
        let file = File { version: VERSION, decision: self.0.iter().map(entry).collect() };
        format!("{HEAD}{}", toml::to_string(&file).unwrap_or_default())
    }

    /// Without those that were replaced or taken back.
    pub(super) fn latest(&self) -> Decisions {
        let mut latest = Decisions::default();
        latest.extend(self.clone());
        latest
    }

    fn record(&mut self, decision: Decision) {
        let is_replaced = |old: &Decision| {
            let is_same_work = match (&old.about, &decision.about) {
                (Some(old), Some(new)) => {
                    old == new || (old.work == new.work && are_twins(&old.file, &new.file))
                }
                (old, new) => old == new,
            };
            is_same_work && old.ruling.subject() == decision.ruling.subject()
        };
        self.0.retain(|old| !is_replaced(old));
        if !matches!(decision.ruling, Ruling::Forget(_)) {
            self.0.push(decision);
        }
    }

    /// The rulings for all the work, and then those for one piece. `files` are all in the pile.
    pub(super) fn hints(&self, work: Option<&Identity>, files: &[String]) -> Hints {
        let general = self.0.iter().filter(|own| own.about.is_none());
        let own = self.0.iter().filter(|own| work.is_some_and(|work| own.is_for(work, files)));
        Hints(general.chain(own).map(|decision| decision.ruling.clone()).collect())
    }

    /// How recently she chose this work as the attempt that counts.
    pub(super) fn chosen_at(&self, work: &Identity) -> Option<usize> {
        let is_chosen = |own: &Decision| {
            own.ruling == Ruling::Override(Override::Counts)
                && own.about.as_ref().is_some_and(|about| about.work == work.id)
        };
        self.0.iter().rposition(is_chosen)
    }
}

fn typed_into(gradebook: &[u8]) -> Result<Typed, Error> {
    let book = workbook::read(gradebook).map_err(|_| Cause::NotDecisions.error())?;
    typed::read(&book).map_err(Cause::error)
}

fn wholly_typed_into(gradebook: &[u8]) -> Result<Typed, Error> {
    let typed = typed_into(gradebook)?;
    typed.unread.first().cloned().map_or(Ok(typed), |cause| Err(cause.error()))
}

impl Decision {
    /// It follows a file that was renamed. While the file is there under its old name, an
    /// identical one under another may be a classmate's.
    pub fn is_for(&self, work: &Identity, files: &[String]) -> bool {
        self.about.as_ref().is_some_and(|about| {
            about.work == work.id
                && (are_twins(&about.file, &work.file) || !files.contains(&about.file))
        })
    }
}

impl Identity {
    pub fn about(&self) -> About {
        About { work: self.id.clone(), file: self.file.clone() }
    }
}
