//! `kamni explain`: the reason for a score, a worked solution, a tree, or a program.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::failure::Failure;
use super::output::{Inputs, Target, extension};
use super::rules::RuleFlags;
use super::sheet::{Choices, NOTATIONS, PALETTES, one_of};
use super::terminal::{self, BOLD};
use super::{Outcome, Reader};
use crate::game::Game;
use crate::game::syntax::is_minus;
use crate::jobs::{self, ExplainOptions, Given};
use crate::render::python::ProgramForm;
use crate::render::{Palette, plain};
use crate::text::{Notation, Wording};

const PROGRAMS: Choices<ProgramForm> =
    &[(ProgramForm::Search, "f", &["search"]), (ProgramForm::Scores, "scores", &["score"])];
const FILE_WIDTH: usize = 100;

#[derive(clap::Args)]
pub struct Args {
    pub game: Option<PathBuf>,
    #[arg(long, value_name = "7,31", allow_hyphen_values = true, value_parser = position)]
    at: Option<Heaps>,
    #[arg(long)]
    full: bool,
    #[arg(long, value_name = "N", value_parser = depth)]
    depth: Option<usize>,
    #[arg(long)]
    merge: bool,
    #[arg(long, value_name = "f|scores", num_args = 0..=1, require_equals = true, default_missing_value = "f", value_parser = one_of(PROGRAMS), ignore_case = true)]
    python: Option<ProgramForm>,
    #[arg(id = "explain_output", short = 'o', long = "output", value_name = "FILE")]
    output: Option<PathBuf>,
    #[arg(long)]
    pub force: bool,
    #[arg(long, value_name = "NAME", default_value = "colour", value_parser = one_of(PALETTES), ignore_case = true)]
    palette: Palette,
    #[arg(long, value_name = "NAME", default_value = "signed", value_parser = one_of(NOTATIONS), ignore_case = true)]
    notation: Notation,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(Clone)]
struct Heaps(Vec<i64>);

/// `7,31`, `(7, 31)` or `7 31`; a heap may be arithmetic, as `10^15+1` is.
fn position(text: &str) -> Result<Heaps, &'static str> {
    let text = text.replace(is_minus, "-");
    let text = text.trim().trim_matches(['(', ')', '[', ']']);
    let heaps = match text.contains([',', ';', '+', '^']) {
        true => text.split([',', ';']).map(number).collect(),
        false => text.split_whitespace().map(number).collect::<Option<_>>(),
    };
    heaps.map(Heaps).ok_or("7,31")
}

fn number(text: &str) -> Option<i64> {
    let term = |term: &str| match term.split_once('^') {
        Some((base, power)) => {
            base.trim().parse::<u32>().map(i64::from).ok()?.checked_pow(power.trim().parse().ok()?)
        }
        None => term.trim().parse().ok(),
    };
    text.split('+').try_fold(0_i64, |sum, text| sum.checked_add(term(text)?))
}

fn depth(text: &str) -> Result<usize, &'static str> {
    text.parse().ok().filter(|depth| (1..=200).contains(depth)).ok_or("1..200")
}

pub(super) fn run(args: &Args, given: &Given, reader: Reader) -> Result<Outcome, Failure> {
    let inputs = Inputs::of(args.game.as_deref().into_iter());
    let default_name = if args.python.is_some() { "program.py" } else { "tree.svg" };
    let target = args
        .output
        .as_deref()
        .map(|path| Target::new(Some(path), default_name, args.force, &inputs));
    let target = target.transpose()?;
    let extension = target.as_ref().map(|target| extension(target.path()));
    let path = target.as_ref().map_or(Path::new(""), Target::path);
    let is_picture = match (args.python, extension.as_deref()) {
        (Some(_), None | Some("py" | "txt")) | (None, Some("py")) => {
            return program(args, given.asked()?, target, reader);
        }
        (Some(_), _) => return Err(Failure::extension(path, ".py")),
        (None, None | Some("txt")) => false,
        (None, Some("svg")) => true,
        (None, _) => return Err(Failure::extension(path, ".svg, .txt, .py")),
    };
    let game = if args.at.is_some() { &given.game } else { given.asked()? };
    let options = ExplainOptions {
        at: args.at.clone().map(|heaps| heaps.0),
        full: args.full,
        depth: args.depth,
        merge: args.merge,
        large: reader.wants_json && target.is_none(),
        lang: reader.lang,
        notation: args.notation,
    };
    let explanation = jobs::explain(game, &options)?;
    let outcome = match target {
        Some(target) if is_picture => {
            let picture = explanation.svg(args.palette).ok_or(Failure::NoTree)?;
            written(&target, &picture, explanation.cut(), reader)?
        }
        Some(target) => written(&target, &explanation.text(FILE_WIDTH), None, reader)?,
        None if reader.wants_json => Outcome::clean(json!(explanation).to_string()),
        None => {
            let bold = |heading: &str| format!("{BOLD}{heading}{BOLD:#}");
            Outcome::clean(plain::text(&explanation.blocks(), terminal::width(), bold))
        }
    };
    Ok(Outcome { is_clean: explanation.is_as_expected(), ..outcome })
}

fn program(
    args: &Args,
    game: &Game,
    target: Option<Target>,
    reader: Reader,
) -> Result<Outcome, Failure> {
    Failure::if_idle(
        "--python",
        &[
            ("--at", args.at.is_some()),
            ("--full", args.full),
            ("--depth", args.depth.is_some()),
            ("--merge", args.merge),
        ],
    )?;
    let (program, answers) =
        jobs::program_and_answers(game, args.python.unwrap_or_default(), reader.lang)?;
    let outcome = match target {
        Some(target) => written(&target, &program, None, reader)?,
        None if reader.wants_json => Outcome::clean(json!({ "program": program }).to_string()),
        None => Outcome::clean(program),
    };
    let unexpected: Vec<_> = answers.iter().filter(|answer| !answer.is_as_expected()).collect();
    let wording = Wording::new(game, reader.lang);
    for caveat in unexpected.iter().flat_map(|answer| wording.task_caveats(answer)) {
        terminal::warn(reader.lang, &caveat);
    }
    Ok(Outcome { is_clean: unexpected.is_empty(), ..outcome })
}

fn written(
    target: &Target,
    text: &str,
    note: Option<String>,
    reader: Reader,
) -> Result<Outcome, Failure> {
    let path = target.write(text.as_bytes())?;
    Ok(Outcome::written(&path, note.as_slice(), reader))
}
