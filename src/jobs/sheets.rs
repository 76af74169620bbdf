//! The lesson workbook, the worksheet and the bare table.

use super::error::{Cause, Error};
use super::games::answers;
use crate::game::Game;
use crate::render::xlsx::{self, MAX_COLUMNS, MAX_ROWS, Part, Source, Theme};
use crate::render::{Palette, Style, csv};
use crate::solve::{
    Answer, Board, Budget, Layout, Progress, Room, Solver, Table, Window, plan, widest_label,
};
use crate::text::{Lang, Notation, Wording, decode, say};

/// What [`sheet`] writes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Form {
    /// The lesson workbook, as xlsx.
    #[default]
    Lesson,
    /// A worksheet to fill in, as xlsx. It holds the game and no answer.
    Worksheet,
    /// The table of scores alone, as CSV.
    Csv,
}

/// The choices for [`sheet`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct SheetOptions {
    /// What to write.
    pub form: Form,
    /// The language of the texts.
    pub lang: Lang,
    /// The part of the table to show.
    pub window: Window,
    /// The sheets of the lesson workbook to write; all of them if it is empty.
    pub only: Vec<Part>,
    /// How many steps the sheet of layers shows; by default four, from +1 to −2.
    pub layers: Option<u16>,
    /// How scores are written.
    pub notation: Notation,
    /// Colour or black and white.
    pub palette: Palette,
    /// Colours, font and headings.
    pub style: Style,
}

/// A finished file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Document {
    /// Its contents.
    pub bytes: Vec<u8>,
    /// What the teacher should know before using it, in the chosen language.
    pub notes: Vec<String>,
    /// The answers to the game's questions.
    pub answers: Vec<Answer>,
}

impl Style {
    /// Reads a style file. What it leaves out stays as in the default style.
    ///
    /// # Errors
    ///
    /// If it is not TOML, or has an unknown key or a colour that is not `#RRGGBB`.
    pub fn from_toml(file: impl AsRef<[u8]>) -> Result<Style, Error> {
        Style::default().with(&decode(file.as_ref())).map_err(|error| Cause::Style(error).error())
    }
}

/// Writes a game as a workbook or a table.
///
/// # Errors
///
/// If the game cannot be solved, or the window is too large.
pub fn sheet(game: &Game, options: &SheetOptions) -> Result<Document, Error> {
    sheet_with_progress(game, options, &|_, _| {})
}

pub(crate) fn sheet_with_progress(
    game: &Game,
    options: &SheetOptions,
    progress: Progress,
) -> Result<Document, Error> {
    let (lang, notation) = (options.lang, options.notation);
    let mut solver = Solver::new(&game.rules, progress);
    let answers = answers(game, &mut solver)?;
    let wording = Wording { game, lang, notation };
    let room = xlsx::room(wording, widest_label(&answers).max(notation.width() + 2));
    let room = Room { may_skip: options.form != Form::Worksheet, ..room };
    let plan = plan(game, &answers, &options.window, room)
        .map_err(|error| Cause::Window(error).error())?;
    let is_too_large = |layout: &Layout| {
        layout
            .rows
            .as_ref()
            .is_some_and(|rows| rows.len() > MAX_ROWS || layout.columns.len() > MAX_COLUMNS)
    };
    if options.form != Form::Csv && plan.layouts().any(is_too_large) {
        return Err(Cause::PastExcel { rows: MAX_ROWS, columns: MAX_COLUMNS }.error());
    }
    let is_default = options.window == Window::default();
    let mut board = Board::new(
        game,
        &mut solver,
        answers,
        plan,
        if is_default { Budget::MODEST } else { Budget::FULL },
    );
    if is_default {
        board.main = board.main.into_iter().map(Table::trimmed).collect();
    }

    let theme = Theme { style: &options.style, palette: options.palette, notation };
    let source = Source { wording, board: &board, theme, solver: &mut solver };
    let (bytes, omissions) = match options.form {
        Form::Lesson => {
            let lesson = xlsx::lesson(
                source,
                &options.only,
                options.layers.map_or(4, |steps| steps.max(1).into()),
            )
            .map_err(Cause::rendering)?;
            let reasons = || Cause::NoSheets { reasons: lesson.omissions.join(" ") }.error();
            (lesson.bytes.ok_or_else(reasons)?, lesson.omissions)
        }
        Form::Worksheet => (xlsx::worksheet(source).map_err(Cause::rendering)?, Vec::new()),
        Form::Csv => {
            let has_more = board.main.len() + board.slices.len() > 1;
            (
                csv::table(wording, &board.main[0]),
                Vec::from_iter(has_more.then(|| say!(lang, "csv-first-table"))),
            )
        }
    };
    let caveats = board.answers.iter().flat_map(|answer| {
        let task = say!(lang, "task", task = answer.task());
        wording.caveats(answer).into_iter().map(move |caveat| format!("{task}. {caveat}"))
    });
    let notes = caveats.chain(omissions).collect();
    Ok(Document { bytes, notes, answers: board.answers })
}
