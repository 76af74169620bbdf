//! The teacher's folder of a handout, and marking against it.

use std::io;

use itertools::Itertools;
use serde::{Deserialize, Serialize};

use super::error::{Cause, Error};
use super::gradebook::{GradebookOptions, Results};
use super::marking::{CheckOptions, Report};
use super::pile::Input;
use crate::check::assigned::{self, Checked, Context, Register, paper};
use crate::check::{Doubt, Findings, Hints, Unopened};
use crate::game::Game;
use crate::text::{Lang, decode, say};
use crate::workbook::manifest::{Assignment, Manifest};
use crate::workbook::{self, Book};

pub(super) const INDEX: &str = "class.json";
pub(super) const PAPER_ANSWERS: &str = "answers.xlsx";
const VERSION: u32 = 1;
/// Pupils come and go, so a number may pass the size of the class.
const MAX_NUMBER: usize = 10_000;

pub(super) fn game_file(variant: usize) -> String {
    format!("variant-{variant:02}.toml")
}

/// The teacher's copy of what each worksheet holds.
#[derive(Serialize, Deserialize)]
pub(super) struct Index {
    version: u32,
    worksheets: Vec<Manifest>,
    /// Those who were taken off the list. Their numbers wait for them.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    former: Vec<Assignment>,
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
    pub(super) register: Register,
    pub(super) former: Vec<Assignment>,
    /// The tables of paper answers that lie beside it.
    pub(super) tables: Vec<Input>,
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
    pub fn new(worksheets: Vec<Manifest>, former: Vec<Assignment>) -> Index {
        Index { version: VERSION, worksheets, former }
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
        let pupils: Vec<assigned::Pupil> = index.worksheets.into_iter().map(pupil).try_collect()?;
        let all = pupils.iter().map(|pupil| &pupil.assignment).chain(&index.former);
        let numbers = all.map(|own| own.number).collect_vec();
        let are_sound =
            numbers.iter().all_unique() && numbers.iter().all(|own| (1..=MAX_NUMBER).contains(own));
        if pupils.is_empty() || !are_sound {
            return Err(damaged());
        }
        Ok(Key { register: Register::new(pupils), former: index.former, tables: Vec::new() })
    }

    /// Checks a file that was handed in: a report for a pupil's work, or one for each filled row
    /// of the table of paper answers. The file's `name` tells whose it is if nothing inside does.
    /// The game is the pupil's variant, whatever [`CheckOptions::game`] is.
    pub fn check(&self, name: &str, file: &[u8], options: &CheckOptions) -> Vec<Report> {
        let (hints, path) = (options.hints(), [name.to_owned()]);
        let book = match workbook::read(file) {
            Ok(book) => book,
            Err(error) => {
                let unopened = Some(Unopened::Workbook(error));
                return vec![Report { unopened, ..self.by_names(&path, &hints) }];
            }
        };
        match self.paper_rows(&book) {
            None => vec![self.check_book(&book, &path, options.sheet.as_deref(), &hints)],
            Some(Ok(rows)) => rows.iter().map(|row| self.check_row(row, &hints)).collect(),
            Some(Err(doubt)) => vec![Report::new(None, Findings::doubt(doubt), &hints)],
        }
    }

    pub(super) fn paper_rows<'b>(
        &self,
        book: &'b Book,
    ) -> Option<Result<Vec<paper::Row<'b>>, Doubt>> {
        paper::rows(book, &self.register)
    }

    pub(super) fn check_row(&self, row: &paper::Row, hints: &Hints) -> Report {
        self.report(row.check(self.context(&[], hints)), hints)
    }

    pub(super) fn check_book(
        &self,
        book: &Book,
        path: &[String],
        only_sheet: Option<&str>,
        hints: &Hints,
    ) -> Report {
        self.report(
            assigned::check(book, Context { only_sheet, ..self.context(path, hints) }),
            hints,
        )
    }

    /// A report that says only whose a file is.
    pub(super) fn by_names(&self, path: &[String], hints: &Hints) -> Report {
        self.report(assigned::by_names(self.context(path, hints)), hints)
    }

    fn context<'a>(&'a self, path: &'a [String], hints: &'a Hints) -> Context<'a> {
        Context { register: &self.register, path, only_sheet: None, hints }
    }

    fn report(
        &self,
        Checked { owner, variant_of, mut findings }: Checked,
        hints: &Hints,
    ) -> Report {
        let pupils = &self.register.pupils;
        let assignment = owner.map(|owner| Assignment {
            variant: pupils[variant_of.unwrap_or(owner)].assignment.variant,
            ..pupils[owner].assignment.clone()
        });
        findings.pupil = assignment.as_ref().and_then(|own| own.name.clone()).or(findings.pupil);
        let game = variant_of.map(|pupil| pupils[pupil].game.clone());
        Report { assignment, ..Report::new(game, findings, hints) }
    }

    /// Who has no report, who has several, and whose stored game was altered.
    /// [`Marks::roll`](super::Marks::roll) also knows blanks and duplicates from work.
    pub fn roll(&self, reports: &[(&str, &Report)]) -> Roll {
        let mut roll = Roll::default();
        for pupil in 0..self.register.pupils.len() {
            let reports = reports.iter().map(|&(_, report)| report);
            let own = reports.filter(|own| own.owner(&self.register) == Some(pupil)).collect_vec();
            let label = self.register.label(pupil);
            match own.len() {
                0 => roll.missing.push(label.clone()),
                1 => {}
                _ => roll.twice.push(label.clone()),
            }
            if own.iter().any(|report| report.findings.has_doubt(&Doubt::StoredGameAltered)) {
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
        Results::of_reports(reports, Some(&self.register)).to_xlsx(&[], options.lang)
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
