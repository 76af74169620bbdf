//! `kamni explain`: the reason for a score, a worked solution, a tree, or a program.

use std::path::{Path, PathBuf};

use serde_json::json;

use super::failure::Failure;
use super::output::{Inputs, Target};
use super::rules::RuleFlags;
use super::sheet::{Choices, NOTATIONS, PALETTES, one_of};
use super::terminal::{self, BOLD};
use super::{Outcome, Reader};
use crate::game::Game;
use crate::game::syntax::is_minus;
use crate::jobs::{self, ExplainOptions};
use crate::render::python::Program;
use crate::render::{Palette, plain};
use crate::text::Notation;

const PROGRAMS: Choices<Program> =
    &[(Program::Search, "f", &["search"]), (Program::Scores, "scores", &["score"])];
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
    #[arg(long, value_name = "f|scores", num_args = 0..=1, require_equals = true, default_missing_value = "f", value_parser = one_of(PROGRAMS), ignore_case = true, conflicts_with_all = ["full", "depth", "merge"])]
    python: Option<Program>,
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

pub(super) fn run(args: &Args, game: &Game, reader: Reader) -> Result<Outcome, Failure> {
    let inputs = Inputs::of(args.game.as_deref().into_iter());
    let default_name = if args.python.is_some() { "program.py" } else { "tree.svg" };
    let target = args
        .output
        .as_deref()
        .map(|path| Target::new(Some(path), default_name, args.force, &inputs));
    let target = target.transpose()?;
    let extension = target.as_ref().map(|target| extension(target.path()));

    if let Some(form) =
        args.python.or((extension.as_deref() == Some("py")).then_some(Program::Search))
    {
        let program = jobs::program(game, form, reader.lang)?;
        return match (target, extension.as_deref()) {
            (Some(target), Some("py" | "txt")) => written(&target, &program, None, reader),
            (Some(target), _) => Err(Failure::extension(target.path(), ".py")),
            (None, _) if reader.wants_json => {
                Ok(Outcome::clean(json!({ "program": program }).to_string()))
            }
            (None, _) => Ok(Outcome::clean(program)),
        };
    }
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
    let outcome = match (target, extension.as_deref()) {
        (Some(target), Some("svg")) => {
            let picture = explanation.svg(args.palette).ok_or(Failure::NoTree)?;
            written(&target, &picture, explanation.cut(), reader)?
        }
        (Some(target), Some("txt")) => {
            written(&target, &explanation.text(FILE_WIDTH), None, reader)?
        }
        (Some(target), _) => return Err(Failure::extension(target.path(), ".svg, .txt, .py")),
        (None, _) if reader.wants_json => Outcome::clean(json!(explanation).to_string()),
        (None, _) => {
            let bold = |heading: &str| format!("{BOLD}{heading}{BOLD:#}");
            Outcome::clean(plain::text(&explanation.blocks(), terminal::width(), bold))
        }
    };
    Ok(Outcome { is_clean: explanation.is_decided(), ..outcome })
}

fn extension(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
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
