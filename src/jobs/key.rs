//! The teacher's folder of a handout, and marking against it.

use std::io;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::class::{GradebookOptions, gradebook_of};
use super::error::{Cause, Error};
use super::marking::{CheckOptions, Report};
use crate::check::{Doubt, Findings, Unopened, assigned};
use crate::game::Game;
use crate::text::{Lang, decode, say};
use crate::workbook::manifest::{Assignment, Manifest};
use crate::workbook::{self, Book};

pub(super) const INDEX: &str = "class.json";
pub(super) const PAPER_ANSWERS: &str = "answers.xlsx";
const VERSION: u32 = 1;

pub(super) fn game_file(variant: usize) -> String {
    format!("variant-{variant:02}.toml")
}

/// The teacher's copy of what each worksheet holds.
#[derive(Serialize, Deserialize)]
pub(super) struct Index {
    version: u32,
    worksheets: Vec<Manifest>,
}

/// The teacher's copy of a handout.
///
/// ```
/// use std::{collections::HashMap, io::ErrorKind::NotFound};
/// use kamni::{CheckOptions, Class, Game, HandoutOptions, Key, Status};
///
/// let class = Class::from_names(["Иванова Анна", "Петров Борис"])?;
/// let handout = kamni::handout(&Game::builtin("demo-2022")?, &class, &HandoutOptions::default())?;
/// let files: HashMap<_, _> = handout.files.into_iter().collect();
///
/// let read = |name: &str| files.get(&format!("teacher/{name}")).cloned();
/// let key = Key::open(|name| read(name).ok_or(NotFound.into()))?;
/// let untouched = &files["pupils/02 Петров Борис.xlsx"];
/// let reports = key.check("homework.xlsx", untouched, &CheckOptions::default());
/// assert_eq!(reports[0].status(), Status::Incomplete);
/// assert_eq!(key.roll(&[("homework", &reports[0])]).missing, ["Иванова Анна"]);
/// # Ok::<(), kamni::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Key {
    pupils: Vec<assigned::Pupil>,
}

/// Who of a class needs the teacher's attention. It serialises as fields of `kamni check --json`.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Roll {
    /// Those who handed in nothing.
    pub missing: Vec<String>,
    /// Those who handed in more than one piece of work.
    pub twice: Vec<String>,
    /// Those whose worksheet does not hold the game that it was given out with.
    pub altered: Vec<String>,
}

impl Index {
    pub fn new(worksheets: Vec<Manifest>) -> Index {
        Index { version: VERSION, worksheets }
    }

    pub fn to_json(&self) -> Vec<u8> {
        serde_json::to_vec(self).unwrap_or_default()
    }
}

impl Key {
    /// Opens a handout's `teacher` folder. `read` gives the contents of a file in it, by name,
    /// as `|name| std::fs::read(folder.join(name))` does.
    ///
    /// # Errors
    ///
    /// If a file is missing or damaged, or the folder is from a later version of kamni.
    pub fn open(mut read: impl FnMut(&str) -> io::Result<Vec<u8>>) -> Result<Key, Error> {
        Key::read(|name| {
            read(name).map_err(|error| {
                let (name, cause) = (name.to_owned(), error.to_string());
                match error.kind() {
                    io::ErrorKind::NotFound => Cause::KeyFileMissing { name }.error(),
                    kind => Cause::KeyFileUnreadable { name, trouble: kind.into(), cause }.error(),
                }
            })
        })
    }

    pub(super) fn read(mut read: impl FnMut(&str) -> Result<Vec<u8>, Error>) -> Result<Key, Error> {
        let damaged = || Cause::KeyDamaged { name: INDEX.into() }.error();
        let text = decode(&read(INDEX)?).map_err(|_| damaged())?;
        let value: serde_json::Value = serde_json::from_str(&text).map_err(|_| damaged())?;
        if value["version"].as_u64() > Some(VERSION.into()) {
            return Err(Cause::NewerKey.error());
        }
        let index: Index = serde_json::from_value(value).map_err(|_| damaged())?;
        let pupil = |manifest: Manifest| {
            if !manifest.is_sane() {
                return Err(damaged());
            }
            let assignment = manifest.assignment.clone().ok_or_else(damaged)?;
            let name = game_file(assignment.variant);
            let game = Game::from_toml(read(&name)?).map_err(|error| error.in_file(&name))?;
            let is_as_set = Game::parse(&manifest.game).is_ok_and(|set| set.is_same_task(&game));
            // The pupil answered what was printed, so an edited file cannot be the key to it.
            is_as_set
                .then_some(assigned::Pupil { assignment, manifest, game })
                .ok_or_else(|| Cause::KeyEdited { name }.error())
        };
        Ok(Key { pupils: index.worksheets.into_iter().map(pupil).try_collect()? })
    }

    /// Checks a file that was handed in: a report for a pupil's work, or one for each filled row
    /// of the table of paper answers. The file's `name` tells whose it is if nothing inside does.
    /// The game is the pupil's variant, whatever [`CheckOptions::game`] is.
    pub fn check(&self, name: &str, file: &[u8], options: &CheckOptions) -> Vec<Report> {
        let book: Book = match workbook::read(file) {
            Ok(book) => book,
            Err(error) => {
                let pupil = assigned::named(&self.pupils, name);
                return vec![Report {
                    unopened: Some(Unopened::Workbook(error)),
                    ..self.report(pupil, Findings::default())
                }];
            }
        };
        let checked =
            assigned::check(&book, name, &self.pupils, options.sheet.as_deref(), &options.hints());
        checked.into_iter().map(|(pupil, findings)| self.report(pupil, findings)).collect()
    }

    fn report(&self, pupil: Option<&assigned::Pupil>, mut findings: Findings) -> Report {
        let assignment = pupil.map(|pupil| pupil.assignment.clone());
        findings.pupil = assignment.as_ref().and_then(|own| own.name.clone()).or(findings.pupil);
        Report { game: pupil.map(|pupil| pupil.game.clone()), findings, assignment, unopened: None }
    }

    /// The pupil's name, with the number where the name alone is not enough.
    fn label(&self, pupil: &Assignment, written: Option<&str>) -> String {
        let namesakes =
            self.pupils.iter().filter(|other| other.assignment.name == pupil.name).count();
        match (&pupil.name, written) {
            (Some(name), _) if namesakes == 1 => name.clone(),
            (_, Some(name)) => format!("{name} (№ {})", pupil.number),
            (Some(name), None) => format!("{name} (№ {})", pupil.number),
            (None, None) => format!("№ {}", pupil.number),
        }
    }

    /// Each pupil of the list, with what they handed in.
    fn work<'r>(&self, reports: &[(&str, &'r Report)]) -> Vec<(&Assignment, Vec<&'r Report>)> {
        let own = |pupil: &Assignment| {
            reports
                .iter()
                .map(|&(_, report)| report)
                .filter(|report| report.assignment.as_ref() == Some(pupil))
                .collect()
        };
        self.pupils.iter().map(|pupil| (&pupil.assignment, own(&pupil.assignment))).collect()
    }

    /// Who is missing, who handed in twice, and whose stored game was altered.
    pub fn roll(&self, reports: &[(&str, &Report)]) -> Roll {
        let mut roll = Roll::default();
        for (pupil, work) in self.work(reports) {
            let is_altered =
                work.iter().any(|report| report.findings.has_doubt(&Doubt::StoredGameAltered));
            let label = self.label(pupil, None);
            match work.len() {
                0 => roll.missing.push(label.clone()),
                1 => {}
                _ => roll.twice.push(label.clone()),
            }
            if is_altered {
                roll.altered.push(label);
            }
        }
        roll
    }

    /// Writes the gradebook in the order of the class list, with a row for those who are missing.
    /// Each report comes with a name for a file that belongs to nobody.
    ///
    /// # Errors
    ///
    /// If there are more reports than a sheet has rows.
    pub fn gradebook(
        &self,
        reports: &[(&str, &Report)],
        options: &GradebookOptions,
    ) -> Result<Vec<u8>, Error> {
        let (lang, mut lines) = (options.lang, Vec::new());
        for (pupil, work) in self.work(reports) {
            let warning = (work.len() > 1).then(|| say!(lang, "handed-in-twice"));
            lines.extend(work.is_empty().then(|| (self.label(pupil, None), None, None)));
            lines.extend(
                work.into_iter().map(|report| {
                    (self.label(pupil, report.pupil()), Some(report), warning.clone())
                }),
            );
        }
        let strays = reports.iter().filter(|(_, report)| report.assignment.is_none());
        lines.extend(strays.map(|(name, report)| {
            (report.pupil().unwrap_or(name).to_owned(), Some(*report), None)
        }));
        gradebook_of(lines, lang)
    }
}

impl Roll {
    /// A sentence for each list that is not empty.
    pub fn notes(&self, lang: Lang) -> Vec<String> {
        let mut notes = Vec::new();
        if let names @ [_, ..] = &self.missing[..] {
            notes.push(say!(lang, "roll-missing", count = names.len(), names = names.join(", ")));
        }
        if let names @ [_, ..] = &self.twice[..] {
            notes.push(say!(lang, "roll-twice", count = names.len(), names = names.join(", ")));
        }
        if let names @ [_, ..] = &self.altered[..] {
            notes.push(say!(lang, "roll-altered", count = names.len(), names = names.join(", ")));
        }
        notes
    }
}
