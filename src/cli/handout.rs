//! `kamni handout`: a variant for each pupil, and the teacher's key.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use super::failure::Failure;
use super::input;
use super::output::{self, Inputs, Target};
use super::rules::RuleFlags;
use super::sheet::{NOTATIONS, one_of};
use super::{Outcome, Reader, terminal};
use crate::game::Game;
use crate::jobs::{self, Class, HandoutOptions};
use crate::solve::Answer;
use crate::text::{Notation, say};

#[derive(clap::Args)]
pub struct Args {
    pub game: Option<PathBuf>,
    #[arg(long, value_name = "FILE", required_unless_present = "count", conflicts_with = "count")]
    pub students: Option<PathBuf>,
    #[arg(long, value_name = "N", value_parser = number::<usize>, allow_hyphen_values = true)]
    count: Option<usize>,
    #[arg(long, value_name = "N", default_value = "0", value_parser = number::<u64>, allow_hyphen_values = true)]
    seed: u64,
    #[arg(long)]
    same: bool,
    #[arg(id = "handout_folder", short = 'o', long = "output", value_name = "FOLDER")]
    folder: Option<PathBuf>,
    #[arg(long)]
    pub force: bool,
    #[arg(long, value_name = "NAME", default_value = "signed", value_parser = one_of(NOTATIONS), ignore_case = true)]
    notation: Notation,
    #[command(flatten)]
    pub rules: RuleFlags,
}

fn number<N: std::str::FromStr>(text: &str) -> Result<N, &'static str> {
    text.parse().map_err(|_| "7")
}

pub(super) fn run(args: &Args, game: &Game, reader: Reader) -> Result<Outcome, Failure> {
    let lang = reader.lang;
    let class = match &args.students {
        Some(path) => Class::read(input::read_text(path)?)
            .map_err(|error| error.in_file(&path.display().to_string()))?,
        None => Class::unnamed(args.count.unwrap_or_default())?,
    };
    let options =
        HandoutOptions { seed: args.seed, same: args.same, lang, notation: args.notation };
    let bar = terminal::bar(1, say!(lang, "progress-variants"));
    let progress = |done: usize, total: usize| {
        bar.set_length(total as u64);
        bar.set_position(done as u64);
    };
    let made = jobs::handout_with_progress(game, &class, &options, &progress);
    bar.finish_and_clear();
    let mut made = made?;

    let name = format!("{}-handout", output::stem(args.game.as_deref()));
    let folder = args.folder.clone().unwrap_or_else(|| output::free_folder(&name));
    let inputs = Inputs::of(args.game.iter().chain(&args.students).map(PathBuf::as_path));
    // Every target is cleared before any is written.
    let targets: Vec<Target> = made
        .files
        .iter()
        .map(|(path, _)| Target::file(folder.join(path), args.force, &inputs))
        .try_collect()?;
    output::write_all(targets.iter().zip(made.files.iter().map(|(_, bytes)| &bytes[..])))?;
    let strays = strays(&folder.join("pupils"), &targets);
    made.notes.extend((strays > 0).then(|| say!(lang, "handout-strays", count = strays)));
    made.notes.push(say!(lang, "handout-next", key = folder.join("teacher").display().to_string()));
    let is_clean = made.answers.iter().all(Answer::is_as_expected);
    Ok(Outcome { is_clean, ..Outcome::written(&folder, &made.notes, reader) })
}

/// How many files in the folder are not of this handout.
fn strays(folder: &Path, targets: &[Target]) -> usize {
    let paths = input::under(folder, None).unwrap_or_default();
    paths.iter().filter(|path| targets.iter().all(|target| target.path() != *path)).count()
}
