//! `kamni sheet`: the lesson workbook, or a worksheet to fill in.

use std::path::{Path, PathBuf};

use clap::builder::TypedValueParser;
use clap::builder::{PossibleValue, PossibleValuesParser};
use itertools::Itertools;

use super::failure::Failure;
use super::input;
use super::output::{self, Target};
use super::rules::RuleFlags;
use super::solve::WindowFlags;
use super::{Outcome, Reader, terminal};
use crate::game::Game;
use crate::jobs::{self, Form, SheetOptions};
use crate::render::xlsx::Part;
use crate::render::{Palette, Style};
use crate::solve::Answer;
use crate::text::{Notation, say};

#[derive(clap::Args)]
pub struct Args {
    pub game: Option<PathBuf>,
    #[arg(long)]
    blank: bool,
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    window: WindowFlags,
    #[arg(long, value_name = "SHEETS", value_delimiter = ',', value_parser = one_of(PARTS), ignore_case = true, conflicts_with = "blank")]
    only: Vec<Part>,
    #[arg(long, value_name = "N", value_parser = steps, conflicts_with = "blank")]
    layers: Option<u16>,
    #[arg(long, value_name = "NAME", default_value = "colour", value_parser = one_of(PALETTES), ignore_case = true)]
    palette: Palette,
    #[arg(long, value_name = "NAME", default_value = "signed", value_parser = one_of(NOTATIONS), ignore_case = true)]
    notation: Notation,
    #[arg(long, value_name = "FILE")]
    pub style: Option<PathBuf>,
    #[command(flatten)]
    pub rules: RuleFlags,
}

/// Each value with its name and its other spellings.
pub type Choices<T> = &'static [(T, &'static str, &'static [&'static str])];

const PARTS: Choices<Part> = &[
    (Part::Scores, Part::Scores.key(), &[]),
    (Part::Layers, Part::Layers.key(), &[]),
    (Part::OneMove, Part::OneMove.key(), &[]),
    (Part::Live, Part::Live.key(), &["live-matrix"]),
    (Part::MoveTable, Part::MoveTable.key(), &["moves"]),
    (Part::Answers, Part::Answers.key(), &[]),
];
pub const PALETTES: Choices<Palette> =
    &[(Palette::Colour, "colour", &["color"]), (Palette::Mono, "mono", &[])];
pub const NOTATIONS: Choices<Notation> = &[
    (Notation::Signed, "signed", &["±N", "+-"]),
    (Notation::Outcome, "outcome", &["В1/П1", "ВП", "вп", "vp"]),
    (Notation::Player, "player", &["П1/В1", "ПВ", "пв", "pv"]),
    (Notation::Letters, "letters", &["W1/L1", "WL"]),
];

pub fn one_of<T: Copy + Send + Sync + 'static>(
    choices: Choices<T>,
) -> impl TypedValueParser<Value = T> {
    let values = choices
        .iter()
        .map(|(_, name, others)| PossibleValue::new(*name).aliases(*others))
        .collect_vec();
    PossibleValuesParser::new(values.clone()).map(move |typed: String| {
        choices[values.iter().position(|value| value.matches(&typed, true)).unwrap_or(0)].0
    })
}

fn steps(text: &str) -> Result<u16, &'static str> {
    text.parse().ok().filter(|steps| (1..=100).contains(steps)).ok_or("1..100")
}

pub(super) fn run(args: &Args, game: &Game, reader: Reader) -> Result<Outcome, Failure> {
    let inputs = output::Inputs::of(args.game.iter().chain(&args.style).map(PathBuf::as_path));
    let target = Target::new(args.output.as_deref(), &default_name(args), args.force, &inputs)?;
    let form = form(target.path(), args.blank)?;
    Failure::if_idle(
        target.path().display(),
        &[
            ("--only", !args.only.is_empty() && form == Form::Csv),
            ("--layers", args.layers.is_some() && form == Form::Csv),
            ("--style", args.style.is_some() && matches!(form, Form::Csv | Form::WorksheetPdf)),
        ],
    )?;
    let options = SheetOptions {
        form,
        lang: reader.lang,
        window: args.window.window(),
        only: args.only.clone(),
        layers: args.layers,
        notation: args.notation,
        palette: args.palette,
        style: args.style.as_deref().map(style).transpose()?.unwrap_or_default(),
    };
    let progress = terminal::table_progress(say!(reader.lang, "progress-solving"));
    let made = jobs::sheet_with_progress(game, &options, &progress)?;
    let outcome = Outcome::written(&target.write(&made.bytes)?, &made.notes, reader);
    Ok(Outcome { is_clean: made.answers.iter().all(Answer::is_as_expected), ..outcome })
}

fn default_name(args: &Args) -> String {
    format!(
        "{}{}.xlsx",
        output::stem(args.game.as_deref()),
        if args.blank { "-worksheet" } else { "" }
    )
}

fn form(path: &Path, blank: bool) -> Result<Form, Failure> {
    match (output::extension(path).as_str(), blank) {
        ("xlsx", false) => Ok(Form::Lesson),
        ("xlsx", true) => Ok(Form::Worksheet),
        ("pdf", false) => Ok(Form::LessonPdf),
        ("pdf", true) => Ok(Form::WorksheetPdf),
        ("csv", false) => Ok(Form::Csv),
        ("csv", true) => Err(Failure::BlankCsv),
        _ => Err(Failure::extension(path, ".xlsx, .pdf, .csv")),
    }
}

fn style(path: &Path) -> Result<Style, Failure> {
    Ok(Style::from_toml(input::read_text(path)?)
        .map_err(|error| error.in_file(&path.display().to_string()))?)
}
