//! The lesson workbook, the worksheet and the bare table.

use super::error::{Cause, Error, Field};
use super::games::answers;
use crate::game::Game;
use crate::render::paper::lesson::Lesson;
use crate::render::paper::{self, Paper};
use crate::render::xlsx::{self, MAX_COLUMNS, MAX_ROWS, Part, Source, Theme};
use crate::render::{Palette, Style, csv, pdf};
use crate::solve::{
    Answer, Board, Budget, Layout, Room, Solver, Table, Window, plan, widest_label,
};
use crate::text::{Lang, Notation, Wording, say};
use crate::variant::{Drill, Variant, depends_on_blunder};
use crate::watch::Watch;

/// The most cells in a PDF, over all its tables.
const MAX_PRINTED_CELLS: usize = 200_000;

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
    /// The lesson's table of scores and its layers, as PDF.
    LessonPdf,
    /// The worksheet as one page of PDF.
    WorksheetPdf,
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
    /// How many steps the sheet of layers shows: at least one, and by default four, from +1 to −2.
    pub layers: Option<u16>,
    /// How scores are written.
    pub notation: Notation,
    /// Colour or black and white.
    pub palette: Palette,
    /// Colours, font and headings.
    pub style: Style,
    /// Hears of progress, and can cancel.
    pub watch: Watch,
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
        let text = Field::Style.text(file.as_ref())?;
        Style::default().with(&text).map_err(|error| Cause::Style(error).error())
    }
}

/// Writes a game as a workbook or a table.
///
/// # Errors
///
/// If the game cannot be solved, the window is too large, or the job is cancelled.
pub fn sheet(game: &Game, options: &SheetOptions) -> Result<Document, Error> {
    options.watch.guard(|| document(game, options))
}

fn document(game: &Game, options: &SheetOptions) -> Result<Document, Error> {
    let wording = Wording { notation: options.notation, ..Wording::new(game, options.lang) };
    let mut job = Job {
        wording,
        options,
        solver: Solver::watched(&game.rules, &options.watch),
        notes: Vec::new(),
    };
    let answers = answers(game, &mut job.solver)?;
    job.notes.extend(answers.iter().flat_map(|answer| wording.task_caveats(answer)));
    let bytes = match options.form {
        Form::Lesson => job.lesson(&answers)?,
        Form::LessonPdf => job.lesson_pdf(&answers)?,
        Form::Worksheet | Form::WorksheetPdf => job.worksheet(&answers)?,
        Form::Csv => job.csv(&answers)?,
    };
    Ok(Document { bytes, notes: job.notes, answers })
}

struct Job<'a> {
    wording: Wording<'a>,
    options: &'a SheetOptions,
    solver: Solver<'a>,
    notes: Vec<String>,
}

impl<'a> Job<'a> {
    fn theme(&self) -> Theme<'a> {
        let SheetOptions { style, palette, notation, .. } = self.options;
        Theme { style, palette: *palette, notation: *notation }
    }

    fn steps(&self) -> usize {
        self.options.layers.map_or(4, |steps| steps.max(1).into())
    }

    fn has(&self, part: Part) -> bool {
        self.options.only.is_empty() || self.options.only.contains(&part)
    }

    /// How many times a PDF draws each table.
    fn copies(&self) -> usize {
        match self.options.form {
            Form::LessonPdf => usize::from(self.has(Part::Scores)) + self.printed_steps(),
            _ => 1,
        }
    }

    fn printed_steps(&self) -> usize {
        if self.has(Part::Layers) { self.steps() } else { 0 }
    }

    fn board(&mut self, answers: &[Answer]) -> Result<Board, Error> {
        let (game, SheetOptions { form, window, notation, .. }) = (self.wording.game, self.options);
        let room = xlsx::room(self.wording, widest_label(answers).max(notation.width() + 2));
        let room = Room { may_skip: !matches!(form, Form::Worksheet | Form::WorksheetPdf), ..room };
        let plan =
            plan(game, answers, window, room).map_err(|error| Cause::Window(error).error())?;
        let rows = |layout: &Layout| layout.rows.as_ref().map(Vec::len);
        let is_past_excel = |layout: &Layout| {
            rows(layout).is_some_and(|rows| rows > MAX_ROWS || layout.columns.len() > MAX_COLUMNS)
        };
        let cells: usize =
            plan.layouts().map(|layout| rows(layout).unwrap_or(1) * layout.columns.len()).sum();
        match form {
            Form::Lesson | Form::Worksheet if plan.layouts().any(is_past_excel) => {
                return Err(Cause::PastExcel { rows: MAX_ROWS, columns: MAX_COLUMNS }.error());
            }
            Form::LessonPdf | Form::WorksheetPdf if cells * self.copies() > MAX_PRINTED_CELLS => {
                return Err(Cause::TooLargeToPrint { limit: MAX_PRINTED_CELLS }.error());
            }
            _ => {}
        }
        let is_default = *window == Window::default();
        let budget = if is_default { Budget::MODEST } else { Budget::FULL };
        let fill = || Ok(Board::new(game, &mut self.solver, answers.to_vec(), plan, budget));
        let mut board = self.options.watch.guard(fill)?;
        if is_default {
            board.main = board.main.into_iter().map(Table::trimmed).collect();
        }
        Ok(board)
    }

    fn lesson(&mut self, answers: &[Answer]) -> Result<Vec<u8>, Error> {
        let (board, theme, steps) = (self.board(answers)?, self.theme(), self.steps());
        let source =
            Source { wording: self.wording, board: &board, theme, solver: &mut self.solver };
        let lesson = xlsx::lesson(source, &self.options.only, steps).map_err(Cause::rendering)?;
        let reasons = lesson.omissions.join(" ");
        self.notes.extend(lesson.omissions);
        lesson.bytes.ok_or_else(|| Cause::NoSheets { reasons }.error())
    }

    fn lesson_pdf(&mut self, answers: &[Answer]) -> Result<Vec<u8>, Error> {
        let SheetOptions { only, palette, style, .. } = self.options;
        if only.iter().any(|part| !matches!(part, Part::Scores | Part::Layers)) {
            return Err(Cause::NotInPdf.error());
        }
        let board = self.board(answers)?;
        let lesson = Lesson { wording: self.wording, board: &board, palette: *palette, style };
        let paper = lesson.paper(self.has(Part::Scores), self.printed_steps());
        Ok(pdf::write(&paper).map_err(Cause::rendering)?.bytes)
    }

    /// A few chosen cells, or all of a window that the teacher chose.
    fn worksheet(&mut self, answers: &[Answer]) -> Result<Vec<u8>, Error> {
        let game = self.wording.game;
        let defines_blunder = answers.iter().any(|own| depends_on_blunder(&mut self.solver, own));
        let wording = Wording { defines_blunder, ..self.wording };
        let drills = match self.options.window == Window::default() {
            true => vec![Drill::new(game, &mut self.solver, answers)],
            false => self.board(answers)?.main.into_iter().map(Drill::of_all).collect(),
        };
        self.notes.extend((!drills[0].is_whole).then(|| say!(wording.lang, "drill-not-whole")));
        if self.options.form == Form::Worksheet {
            let written = xlsx::worksheet(wording, self.theme(), answers, &drills, None);
            let (bytes, _manifest) = written.map_err(Cause::rendering)?;
            return Ok(bytes);
        }
        let page = |drill: Drill| {
            let variant = Variant {
                game: game.clone(),
                answers: answers.to_vec(),
                drill,
                depends_on_blunder: defines_blunder,
            };
            paper::handout::page(wording, &variant, None, String::new())
        };
        let sections = drills.into_iter().map(page).collect();
        let paper = Paper { title: wording.title(), is_landscape: false, sections };
        Ok(pdf::write(&paper).map_err(Cause::rendering)?.bytes)
    }

    fn csv(&mut self, answers: &[Answer]) -> Result<Vec<u8>, Error> {
        let board = self.board(answers)?;
        let has_more = board.main.len() + board.slices.len() > 1;
        self.notes.extend(has_more.then(|| say!(self.wording.lang, "csv-first-table")));
        Ok(csv::table(self.wording, &board.main[0]))
    }
}
