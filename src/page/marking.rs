//! A class's work as a table, and one pupil's as marked grids.

use std::collections::{BTreeMap, BTreeSet};
use std::io;
use std::path::PathBuf;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::Source;
use super::{Failure, File, Reply, archive};
use crate::check::{Place, Status};
use crate::jobs::{self, CheckOptions, FeedbackOptions, Given, Key, Marker, Report, key};
use crate::render::remarks;
use crate::solve::Progress;
use crate::text::{Lang, say, shortened};
use crate::workbook::{self, Address, Sheet};

/// The most rows and columns of a sheet that are shown, those with mistakes first.
const MAX_SHOWN: usize = 150;
/// A longer text is a heading or a task, not a part of the working.
const MAX_CELL_TEXT: usize = 12;
const MAX_DETAILS: usize = 100;

/// How the attached files are to be marked. The key's come first among them.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Pile {
    game: Option<Source>,
    key_files: usize,
}

impl Pile {
    /// The marker, and the work with a different name for each file.
    fn open(&self, mut files: Vec<File>) -> Result<(Marker, Vec<File>), Failure> {
        let work = files.split_off(self.key_files.min(files.len()));
        let (mut key_files, mut work) = (archive::unpacked(files)?, archive::unpacked(work)?);
        let is = |file: &File, name: &str| file.name.rsplit('/').next() == Some(name);
        if key_files.iter().filter(|file| is(file, key::INDEX)).count()
            != usize::from(self.key_files > 0)
        {
            return Err(Failure::plain("page-no-key"));
        }
        let read = |name: &str| {
            let file = key_files.iter().find(|file| is(file, name));
            file.map(|file| file.bytes.clone()).ok_or(io::ErrorKind::NotFound.into())
        };
        let key = (self.key_files > 0).then(|| Key::open(read)).transpose()?;
        key_files.retain(|file| is(file, key::PAPER_ANSWERS));
        work.append(&mut key_files);
        let names =
            jobs::distinct_names(&work.iter().map(|file| PathBuf::from(&file.name)).collect_vec());
        work.iter_mut().zip(names).for_each(|(file, name)| file.name = name);
        let given = self.game.as_ref().map(Source::read).transpose()?;
        let game = given.as_ref().map(Given::asked).transpose()?.cloned();
        Ok((Marker { options: CheckOptions { game, ..CheckOptions::default() }, key }, work))
    }

    pub(super) fn class(&self, files: Vec<File>, lang: Lang, progress: Progress) -> Reply {
        let (marker, work) = self.open(files)?;
        let options = FeedbackOptions { lang, hints_only: false };
        let (mut checked, mut copies) = (Vec::new(), Vec::new());
        for (index, File { name, bytes }) in work.iter().enumerate() {
            progress(index, work.len());
            let reports = marker.check(name, bytes, Vec::new());
            let copy = reports
                .first()
                .map(|report| jobs::feedback(name, bytes, report, &options))
                .transpose()?;
            copies.extend(copy.flatten().map(|copy| (format!("marked/{name}.xlsx"), copy)));
            checked.extend(
                reports.into_iter().enumerate().map(|(number, report)| (index, number, report)),
            );
        }
        let named = checked
            .iter()
            .map(|(file, _, report)| (work[*file].name.as_str(), report))
            .collect_vec();
        let tasks = named
            .iter()
            .flat_map(|(_, report)| report.points())
            .map(|(task, _)| task)
            .unique()
            .collect_vec();
        let row = |(file, number, report): &(usize, usize, Report)| {
            let points = report.points();
            let point = |task: &&str| {
                points.iter().find(|(own, _)| own == task).map(|(_, is_right)| u8::from(*is_right))
            };
            let remark = report
                .details(lang)
                .first()
                .filter(|_| report.status() != Status::Correct)
                .cloned();
            let cells = [
                report.pupil().unwrap_or(&work[*file].name).to_owned(),
                remarks::status(lang, report.status()),
            ]
            .into_iter()
            .chain(tasks.iter().map(|task| point(task).iter().join("")))
            .chain([shortened(&remark.unwrap_or_default(), 140)]);
            json!({ "file": file, "report": number, "status": report.status(), "cells": cells.collect_vec() })
        };
        let head = [say!(lang, "gradebook-pupil"), say!(lang, "gradebook-status")].into_iter();
        let head = head.chain(tasks.iter().map(|task| (*task).to_owned())).chain([String::new()]);
        let reply = json!({
            "head": head.collect_vec(),
            "rows": checked.iter().map(row).collect_vec(),
            "notes": marker.roll(&named).filter(|_| !named.is_empty()).map_or(Vec::new(), |roll| roll.notes(lang)),
        });
        let mut files = Vec::new();
        if !named.is_empty() {
            files.push(File::new("gradebook.xlsx", marker.gradebook(&named, lang)?));
        }
        if !copies.is_empty() {
            files.push(archive::pack("marked.zip", copies.iter())?);
        }
        Ok((reply, files))
    }

    pub(super) fn work(
        &self,
        files: Vec<File>,
        (file, number): (usize, usize),
        lang: Lang,
    ) -> Reply {
        let (marker, work) = self.open(files)?;
        let found = work.get(file).and_then(|file| {
            Some((file, marker.check(&file.name, &file.bytes, Vec::new()).into_iter().nth(number)?))
        });
        let (file, report) = found.ok_or(Failure::plain("page-unreadable"))?;
        let book = workbook::read(&file.bytes).ok().filter(|_| !report.findings().is_on_paper);
        let sheets =
            report.findings().sheets.iter().unique().filter_map(|name| book.as_ref()?.sheet(name));
        let reply = json!({
            "summary": report.summary(lang),
            "details": report.details(lang).iter().take(MAX_DETAILS).collect_vec(),
            "sheets": sheets.map(|sheet| grid(sheet, &report, lang)).collect_vec(),
        });
        Ok((reply, Vec::new()))
    }
}

/// The rows and columns that hold the working, with the mistakes and the blanks marked.
fn grid(sheet: &Sheet, report: &Report, lang: Lang) -> Value {
    let findings = report.findings();
    let is_here = |place: &Place| place.sheet == sheet.name;
    let blanks =
        findings.blank_cells.iter().filter(|place| is_here(place)).map(|place| (place.cell, None));
    let mistakes = findings.mistakes.iter().rev().filter(|mistake| is_here(&mistake.place));
    let marks: BTreeMap<_, _> =
        blanks.chain(mistakes.map(|mistake| (mistake.place.cell, Some(mistake)))).collect();
    let is_working = |text: &String| {
        text.chars().count() <= MAX_CELL_TEXT && Some(text.as_str()) != report.pupil()
    };
    let text = |at: Address| Some(sheet.value(at).to_string()).filter(is_working);
    let used = marks
        .keys()
        .chain(sheet.cells.keys().filter(|at| text(**at).is_some_and(|text| !text.is_empty())));
    let axis = |of: fn(&Address) -> u32| {
        used.clone().map(of).unique().take(MAX_SHOWN).collect::<BTreeSet<u32>>()
    };
    let (rows, columns) = (axis(|at| at.row), axis(|at| at.column));
    let cell = |at: Address| {
        let mark = marks.get(&at);
        json!({
            "text": text(at).unwrap_or_default(),
            "fill": sheet.seen_fill(at).map(|fill| format!("#{:06x}", fill.colour.tinted(0.5).0)),
            "mark": mark.map(|mistake| mistake.map_or(json!("blank"), |mistake| json!(mistake.kind))),
            "remark": mark.and_then(|mistake| report.explain((*mistake)?, lang)),
        })
    };
    let line = |&row: &u32| json!({ "side": row + 1, "cells": columns.iter().map(|&column| cell(Address::new(row, column))).collect_vec() });
    let head = columns.iter().map(|&column| Address::new(0, column).letters());
    json!({ "name": sheet.name, "head": head.collect_vec(), "rows": rows.iter().map(line).collect_vec() })
}
