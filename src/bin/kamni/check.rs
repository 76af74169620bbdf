//! `kamni check`: pupils' files, one by one or by the folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use kamni::{FeedbackOptions, Game, GradebookOptions, Lang, MarkOptions, Marks, Notation, Pile};
use rayon::prelude::*;
use serde_json::json;

use crate::choices::{NOTATIONS, one_of};
use crate::failure::Failure;
use crate::output::{self, Target};
use crate::rules::RuleFlags;
use crate::words::say;
use crate::{Outcome, Reader, input, progress, results, terminal};

/// A key lies in the folder that was given, or in its `teacher`.
const KEY_DEPTH: usize = 2;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, id = "check_game", value_name = "GAME")]
    pub game: Option<PathBuf>,
    #[arg(long, value_name = "FOLDER", conflicts_with = "check_game")]
    pub key: Option<PathBuf>,
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    #[arg(long, value_name = "NAME", value_parser = one_of(NOTATIONS), ignore_case = true)]
    notation: Option<Notation>,
    #[arg(long, alias = "colors", value_name = "RRGGBB=-1,…")]
    colours: Option<String>,
    #[arg(long, value_name = "CHOICE")]
    settle: Vec<String>,
    #[arg(short = 'o', long = "output", value_name = "FOLDER")]
    folder: Option<PathBuf>,
    #[arg(long, requires = "folder")]
    hints: bool,
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
}

/// Where the results of a class go.
struct Outputs {
    gradebook: Target,
    /// One for each file that is checked.
    copies: Vec<Target>,
}

pub fn run(args: &Args, game: Option<Game>, reader: Reader) -> Result<Outcome, Failure> {
    let lang = reader.lang;
    let mut options = options(args, game, lang)?;
    let pile = pile(args)?;
    let outputs = args.folder.as_deref().map(|folder| Outputs::new(folder, &pile, args));
    let outputs = outputs.transpose()?;
    let marks = progress::shown(lang, |watch| {
        options.watch = watch;
        pile.mark(&options)
    })?;
    let gradebook = outputs.map(|outputs| outputs.write(&marks, lang)).transpose()?;
    let gradebook = gradebook.map(|path| path.display().to_string());

    let output = if reader.wants_json {
        let mut object = json!(marks);
        object["gradebook"] = json!(gradebook);
        object.to_string()
    } else {
        let notes = marks.notes(lang).into_iter().map(|note| terminal::fill(&note, ""));
        let written = gradebook.map(|path| say!(lang, "written", path = path));
        [results::render(&marks, lang)].into_iter().chain(notes).chain(written).join("\n\n")
    };
    Ok(Outcome { output, is_clean: marks.is_all_correct() })
}

fn options(args: &Args, game: Option<Game>, lang: Lang) -> Result<MarkOptions, Failure> {
    let mut options = MarkOptions::default();
    options.check.game = game;
    options.check.sheet = args.sheet.clone();
    options.check.notation = args.notation;
    if let Some(colours) = &args.colours {
        options.check.colours = colours.parse()?;
    }
    options.settled = args.settle.iter().map(|text| text.parse()).try_collect()?;
    if args.folder.is_some() {
        let feedback = options.feedback.insert(FeedbackOptions::default());
        (feedback.lang, feedback.hints_only) = (lang, args.hints);
    }
    Ok(options)
}

fn pile(args: &Args) -> Result<Pile, Failure> {
    let mut pile = Pile::default();
    if let Some(key) = &args.key {
        let files = input::under(key, KEY_DEPTH, None);
        pile.set_key(key, files.into_iter().map(input::lazy).collect())?;
    }
    // A file that is reached by two paths is marked once.
    let mut seen = HashSet::new();
    let mut is_new = |path: &Path| seen.insert(fs::canonicalize(path).unwrap_or(path.to_owned()));
    for path in &args.paths {
        let Some(found) = input::find(path, args.folder.as_deref()) else {
            if is_new(path) {
                pile.add(input::lazy(path.clone()));
            }
            continue;
        };
        let mut has_work = false;
        for input::Found { folder, file } in found {
            has_work |= !is_new(&file) || pile.add_found(&folder, input::lazy(file));
        }
        if !has_work {
            return Err(Failure::NoWorkbooks { path: path.display().to_string() });
        }
    }
    Ok(pile)
}

impl Outputs {
    /// Refuses before any work is done if some output would replace a file that it must not.
    fn new(folder: &Path, pile: &Pile, args: &Args) -> Result<Outputs, Failure> {
        let inputs = output::Inputs::of(pile.files().into_iter().map(|file| file.path()));
        let target = |path: PathBuf| Target::file(path, args.force, &inputs);
        let copy = |name: String| target(folder.join(output::MARKED).join(format!("{name}.xlsx")));
        Ok(Outputs {
            gradebook: target(folder.join(output::GRADEBOOK))?,
            copies: pile.names().into_iter().map(copy).try_collect()?,
        })
    }

    /// Writes all that it can, and gives the gradebook's path.
    fn write(&self, marks: &Marks, lang: Lang) -> Result<PathBuf, Failure> {
        let mut options = GradebookOptions::default();
        options.lang = lang;
        let gradebook = self.gradebook.write(&marks.gradebook(&options)?)?;
        let copies = self.copies.par_iter().zip(marks.work());
        let failures: Vec<Failure> =
            copies.filter_map(|(target, work)| target.write(work.copy()?).err()).collect();
        failures.into_iter().next().map_or(Ok(gradebook), Err)
    }
}
