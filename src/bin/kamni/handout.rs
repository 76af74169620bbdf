//! `kamni handout`: a variant for each pupil, and the teacher's key.

use std::path::{Path, PathBuf};

use itertools::Itertools;
use kamni::{Answer, Class, Game, HandoutOptions, Notation, Pile};

use crate::choices::{NOTATIONS, one_of};
use crate::failure::Failure;
use crate::output::{self, Inputs, Target};
use crate::rules::RuleFlags;
use crate::words::say;
use crate::{Outcome, Reader, input, progress};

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

pub fn run(args: &Args, game: &Game, reader: Reader) -> Result<Outcome, Failure> {
    let lang = reader.lang;
    let class = match &args.students {
        Some(path) => Class::read(input::read_text(path)?)
            .map_err(|error| error.in_file(&path.display().to_string()))?,
        None => Class::unnamed(args.count.unwrap_or_default())?,
    };
    let mut options = HandoutOptions::default();
    (options.seed, options.same) = (args.seed, args.same);
    (options.lang, options.notation) = (lang, args.notation);
    let mut made = progress::shown(lang, |watch| {
        options.watch = watch;
        kamni::handout(game, &class, &options)
    })?;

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
    let files = input::under(folder, usize::MAX, None).into_iter();
    let others = files.filter(|path| targets.iter().all(|target| target.path() != *path));
    let mut pile = Pile::default();
    others.filter(|path| pile.add_found(folder, input::lazy(path.clone()))).count()
}
