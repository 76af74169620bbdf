//! The lesson on the screen, and its files.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use super::game::Source;
use super::{File, Reply, play};
use crate::jobs::{self, Cause, Form, SheetOptions};
use crate::render::Palette;
use crate::solve::{
    Answer, Board, Budget, Layer, Progress, Room, Score, Solver, Table, Window, plan, skips,
    widest_label,
};
use crate::statement::Unread;
use crate::text::{Lang, Shade, Wording, say};

/// The digits that fit across a laptop's screen, beside the rules.
const SCREEN_DIGITS: usize = 140;
const MAX_STEPS: usize = 12;

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Download {
    Workbook,
    Pdf,
    Worksheet,
    Game,
}

struct View<'a> {
    wording: Wording<'a>,
    answers: &'a [Answer],
    /// The steps of the method that are shown one by one.
    layers: Vec<Layer>,
    columns: usize,
}

pub(super) fn lesson(source: &Source, lang: Lang, progress: Progress) -> Reply {
    let given = source.read()?;
    let (game, wording) = (&given.game, Wording::new(&given.game, lang));
    let mut solver = Solver::new(&game.rules, progress);
    let answers = jobs::answers(game, &mut solver)?;
    let columns = SCREEN_DIGITS / (widest_label(&answers).max(3) + 1);
    let room = Room { rows: 10, columns: columns - 1, strip: columns * 3, may_skip: true };
    let mut plan = plan(game, &answers, &Window::default(), room)
        .map_err(|error| Cause::Window(error).error())?;
    plan.slices.clear();
    let board = Board::new(game, &mut solver, given.wanted(answers), plan, Budget::GLANCE);

    let occurs =
        |layer: &Layer| board.main.iter().any(|table| table.scores.contains(&Some(layer.score())));
    let layers = (Layer::LOST.0..).map(Layer).take(MAX_STEPS).filter(occurs).collect_vec();
    let rules = layers.iter().map(|&layer| wording.layer_rule(layer));
    let legend = format!("{} {}", wording.notation_note(), say!(lang, "page-framed"));
    let steps =
        [say!(lang, "page-first-step")].into_iter().chain(rules).chain([legend]).collect_vec();
    let view = View { wording, answers: &board.answers, layers, columns };
    let card = |task: &str, value: String, notes: Vec<String>, needs_care: bool| json!({ "task": say!(lang, "task", task = task), "value": value, "notes": notes, "needsCare": needs_care });
    let answered = board.answers.iter().map(|answer| {
        let caveats = wording.caveats(answer);
        let needs_care = !caveats.is_empty();
        let notes = [wording.question(&answer.question)].into_iter().chain(caveats).collect();
        card(answer.task(), wording.answer(answer), notes, needs_care)
    });
    let unread = |question: &Unread| {
        card(&question.task, say!(lang, "answer-unread"), vec![question.text.clone()], true)
    };
    let reply = json!({
        "title": wording.title(),
        "rules": wording.rules(),
        "answers": given.among(answered, unread),
        "tables": board.main.iter().map(|table| view.table(table)).collect_vec(),
        "steps": steps,
    });
    Ok((reply, Vec::new()))
}

impl View<'_> {
    fn step(&self, score: Option<Score>) -> usize {
        match self.layers.iter().position(|layer| Some(layer.score()) == score) {
            _ if score == Some(Score::Over) => 0,
            own => 1 + own.unwrap_or(self.layers.len()),
        }
    }

    fn table(&self, table: &Table) -> Value {
        let (layout, wording, game) = (&table.layout, self.wording, self.wording.game);
        let (marked, sides) = (layout.answer_cells(game, self.answers), layout.row_values());
        let cell = |row: usize, column: usize| {
            let (score, state) = (
                table.score(row, column),
                layout.frame.state(game, sides[row], layout.columns[column]),
            );
            json!({
                "text": wording.notation.write(score),
                "shade": Shade::of(score),
                "step": self.step(score),
                "isAnswer": marked.contains(&(row, column)),
                "position": state.map(|state| play::name(game, &state)),
                "state": state.as_ref().map(play::token),
            })
        };
        let band = |slots: &[Option<usize>]| {
            let head = slots
                .iter()
                .map(|slot| slot.map_or("…".into(), |column| layout.columns[column].to_string()));
            let rows = sides.iter().enumerate().flat_map(|(row, side)| {
                let cells =
                    slots.iter().map(|slot| slot.map(|column| cell(row, column))).collect_vec();
                let is_start = side.is_some_and(|side| layout.is_start(game, 0, side));
                let line =
                    json!({ "side": side.iter().join(""), "isStart": is_start, "cells": cells });
                let is_after_gap = layout.rows.as_ref().is_some_and(|rows| skips(rows, row));
                is_after_gap.then_some(Value::Null).into_iter().chain([line])
            });
            let head = [wording.corner(layout)].into_iter().chain(head).collect_vec();
            json!({ "head": head, "rows": rows.collect_vec() })
        };
        let slots = layout.slots();
        let width = if layout.rows.is_some() { slots.len().max(1) } else { self.columns };
        json!({ "caption": wording.caption(layout), "bands": slots.chunks(width).map(band).collect_vec() })
    }
}

pub(super) fn download(
    source: &Source,
    what: Download,
    is_mono: bool,
    lang: Lang,
    progress: Progress,
) -> Reply {
    let given = source.read()?;
    let mut notes = given.unread.iter().map(|question| question.message(lang)).collect_vec();
    let (form, ending) = match what {
        Download::Workbook => (Some(Form::Lesson), ".xlsx"),
        Download::Pdf => (Some(Form::LessonPdf), ".pdf"),
        Download::Worksheet => (Some(Form::Worksheet), "-blank.xlsx"),
        Download::Game => (None, ".toml"),
    };
    let bytes = match form {
        Some(form) => {
            let palette = if is_mono { Palette::Mono } else { Palette::Colour };
            let options = SheetOptions { form, lang, palette, ..SheetOptions::default() };
            let document = jobs::sheet_with_progress(given.asked()?, &options, progress)?;
            notes.extend(document.notes);
            document.bytes
        }
        None => given.to_toml(lang).into_bytes(),
    };
    Ok((json!({ "notes": notes }), vec![File::new(&format!("{}{ending}", source.stem()), bytes)]))
}
