//! Reads back what the teacher typed into a gradebook.
//!
//! A hidden column holds a stamp in each row: which work the row is about, and what kamni wrote in
//! it. Whatever differs from the stamp is hers.

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};

use super::Standing;
use crate::check::grade::Scale;
use crate::check::{Override, Ruling};
use crate::jobs::decisions::{About, Decision};
use crate::jobs::error::Cause;
use crate::text::{Lang, say};
use crate::workbook::{Address, Book, Sheet, Value};

const VERSION: u32 = 1;

/// The stamp in the head row. Columns are found by their headings, so she may insert her own.
#[derive(Serialize, Deserialize)]
struct Head {
    kamni_gradebook: u32,
    tasks: Vec<String>,
    pupil: String,
    review: String,
    own_mark: String,
    mark: String,
    /// The labels of the two rows of the scale.
    scale_labels: [String; 2],
    scale: Vec<usize>,
    /// It was written with decisions in force, which are not in its stamps.
    has_earlier: bool,
}

#[derive(Serialize, Deserialize)]
struct Stamp {
    about: About,
    pupil: String,
    /// The points as kamni found them, and as they were written with hers.
    found: Vec<Option<bool>>,
    points: Vec<Option<bool>>,
    needs_review: bool,
    own_mark: String,
    mark: String,
}

pub fn head_stamp(tasks: &[String], scale: Scale, has_earlier: bool, lang: Lang) -> String {
    let head = Head {
        kamni_gradebook: VERSION,
        tasks: tasks.to_vec(),
        pupil: say!(lang, "gradebook-pupil"),
        review: say!(lang, "gradebook-review"),
        own_mark: say!(lang, "gradebook-own"),
        mark: say!(lang, "gradebook-mark"),
        scale_labels: [say!(lang, "gradebook-percent"), say!(lang, "gradebook-slips")],
        scale: scale.steps(),
        has_earlier,
    };
    serde_json::to_string(&head).unwrap_or_default()
}

pub fn stamp(pupil: &Standing) -> String {
    let stamp = pupil.identity.as_ref().map(|identity| Stamp {
        about: identity.about(),
        pupil: pupil.name.trim().to_owned(),
        found: pupil.found.clone(),
        points: pupil.points.clone(),
        needs_review: pupil.needs_review,
        own_mark: pupil.overrides.mark.clone().unwrap_or_default(),
        mark: pupil.mark.clone().unwrap_or_default(),
    });
    stamp.and_then(|stamp| serde_json::to_string(&stamp).ok()).unwrap_or_default()
}

pub struct Typed {
    pub decisions: Vec<Decision>,
    /// Why the scale or a row could not be read.
    pub unread: Vec<Cause>,
    pub has_earlier: bool,
}

pub fn read(book: &Book) -> Result<Typed, Cause> {
    let find = |sheet| {
        Some((
            sheet,
            stamps::<serde_json::Value>(sheet).find(|(_, own)| own["kamni_gradebook"].is_u64())?,
        ))
    };
    let (sheet, (corner, head)) = book.sheets.iter().find_map(find).ok_or(Cause::NotDecisions)?;
    if head["kamni_gradebook"].as_u64() > Some(VERSION.into()) {
        return Err(Cause::NewerDecisions);
    }
    let head: Head = serde_json::from_value(head).map_err(|_| Cause::NotDecisions)?;
    let table = Table { sheet, top: corner.row, head };
    let mut typed =
        Typed { decisions: Vec::new(), unread: Vec::new(), has_earlier: table.head.has_earlier };
    let scale = (None, table.scale().map(Vec::from_iter));
    let all: Vec<(Address, Stamp)> = stamps(sheet).collect();
    let rows = all.iter().map(|(at, own)| {
        let rulings = table.row_of(at.row, own, &all).and_then(|row| table.row(row, own));
        (Some(own.about.clone()), rulings)
    });
    for (about, rulings) in [scale].into_iter().chain(rows) {
        match rulings {
            Ok(rulings) => typed.decisions.extend(
                rulings.into_iter().map(|ruling| Decision { about: about.clone(), ruling }),
            ),
            Err(cause) => typed.unread.push(cause),
        }
    }
    Ok(typed)
}

fn stamps<T: DeserializeOwned>(sheet: &Sheet) -> impl Iterator<Item = (Address, T)> {
    let parsed = |text: &str| serde_json::from_str(text).ok();
    sheet.cells.iter().filter_map(move |(at, cell)| Some((*at, parsed(cell.value.as_text()?)?)))
}

struct Table<'b> {
    sheet: &'b Sheet,
    top: u32,
    head: Head,
}

impl Table<'_> {
    /// The cells of a row that hold something.
    fn line(&self, row: u32) -> impl Iterator<Item = (Address, &Value)> {
        let cells = self.sheet.cells.range(Address::new(row, 0)..=Address::new(row, u32::MAX));
        cells.map(|(at, cell)| (*at, &cell.value))
    }

    fn under(&self, heading: &str, row: u32) -> Result<Address, Cause> {
        let found = self.line(self.top).find(|(_, value)| value.to_string() == heading.trim());
        let (head, _) =
            found.ok_or_else(|| Cause::GradebookChanged { heading: heading.to_owned() })?;
        Ok(Address::new(row, head.column))
    }

    fn unclear(&self, at: Address) -> Cause {
        Cause::GradebookCell { cell: at.to_string(), text: self.sheet.value(at).to_string() }
    }

    fn scale(&self) -> Result<Option<Ruling>, Cause> {
        let mut steps = Vec::new();
        for label in &self.head.scale_labels {
            let changed = || Cause::GradebookChanged { heading: label.clone() };
            let is_label = |at: &&Address| self.sheet.value(**at).as_text() == Some(label);
            let row = self.sheet.cells.keys().find(is_label).ok_or_else(changed)?.row;
            for (at, value) in self.line(row).filter(|(_, value)| value.number().is_some()) {
                let step = value.integer().and_then(|step| usize::try_from(step).ok());
                steps.push(step.ok_or_else(|| self.unclear(at))?);
            }
        }
        let [label, _] = &self.head.scale_labels;
        let scale = Scale::from_steps(&steps)
            .ok_or_else(|| Cause::GradebookChanged { heading: label.clone() })?;
        Ok((steps != self.head.scale).then_some(Ruling::Override(Override::Scale(scale))))
    }

    /// The row that a stamp is about. It is the stamp's own, unless she has sorted the table without
    /// its hidden column. A name that she has only corrected stays with its stamp.
    fn row_of(&self, own: u32, stamp: &Stamp, all: &[(Address, Stamp)]) -> Result<u32, Cause> {
        let column = self.under(&self.head.pupil, own)?.column;
        let name = |row: u32| self.sheet.value(Address::new(row, column)).to_string();
        let rows = all.iter().map(|(at, _)| at.row);
        let is_anothers = all.iter().any(|(_, other)| other.pupil == name(own));
        let is_in_order = || all.iter().all(|(at, other)| other.pupil == name(at.row));
        match rows.filter(|&row| name(row) == stamp.pupil).collect::<Vec<u32>>()[..] {
            [row] => Ok(row),
            [] if !is_anothers => Ok(own),
            _ if is_in_order() => Ok(own),
            _ => Err(Cause::GradebookChanged { heading: stamp.pupil.clone() }),
        }
    }

    fn row(&self, row: u32, stamp: &Stamp) -> Result<Vec<Ruling>, Cause> {
        let mut rulings = Vec::new();
        for (task, found, written) in
            itertools::izip!(&self.head.tasks, &stamp.found, &stamp.points)
        {
            let at = self.under(task, row)?;
            let point = match self.sheet.value(at) {
                Value::Blank => None,
                value => match value.integer() {
                    Some(point @ (0 | 1)) => Some(point == 1),
                    _ => return Err(self.unclear(at)),
                },
            };
            let decision = Override::Point { task: task.clone(), is_earned: point == Some(true) };
            if point != *written {
                let is_taken_back = point.is_none() || point == *found;
                rulings.push(if is_taken_back {
                    Ruling::Forget(decision.subject())
                } else {
                    Ruling::Override(decision)
                });
            }
        }
        if stamp.needs_review
            && *self.sheet.value(self.under(&self.head.review, row)?) == Value::Blank
        {
            rulings.push(Ruling::Override(Override::Seen));
        }
        // She may type her mark in its own column, or over the formula.
        let (own, mark) =
            (self.under(&self.head.own_mark, row)?, self.under(&self.head.mark, row)?);
        let is_typed_over = self
            .sheet
            .cells
            .get(&mark)
            .is_some_and(|cell| !cell.has_formula && cell.value.to_string() != stamp.mark);
        let at = if is_typed_over { mark } else { own };
        let text = self.sheet.value(at).to_string();
        if text != stamp.own_mark {
            let value = if text.is_empty() { "auto" } else { &text };
            rulings.push(Ruling::parse(&format!("mark={value}")).ok_or_else(|| self.unclear(at))?);
        }
        Ok(rulings)
    }
}
