//! `kamni check`: pupils' files, one by one or by the folder.

use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use super::failure::Failure;
use super::input;
use super::output::{self, Target};
use super::rules::RuleFlags;
use super::settle::Settled;
use super::sheet::{NOTATIONS, one_of};
use super::{Outcome, Reader, results, terminal};
use crate::check::{Status, Unopened};
use crate::game::Game;
use crate::jobs::{self, CheckOptions, FeedbackOptions, Key, Marker, Report, key};
use crate::text::{Notation, say};
use crate::workbook::MAX_FILE_MEGABYTES;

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
    pupils: Vec<Target>,
}

struct Desk {
    marker: Marker,
    settled: Vec<Settled>,
    feedback: FeedbackOptions,
}

pub(super) fn run(args: &Args, game: Option<Game>, reader: Reader) -> Result<Outcome, Failure> {
    let options = CheckOptions {
        game,
        sheet: args.sheet.clone(),
        notation: args.notation,
        colours: args.colours.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
        choices: Vec::new(),
    };
    let (lang, key) = (reader.lang, args.key.as_deref().map(open_key).transpose()?);
    let paths = args.paths.iter().flat_map(|path| input::matching(path));
    let paths: Vec<Vec<PathBuf>> =
        paths.map(|path| input::under(&path, args.folder.as_deref())).try_collect()?;
    let paper =
        key.iter().map(|(_, folder)| folder.join(key::PAPER_ANSWERS)).filter(|path| path.is_file());
    let paths = paths.into_iter().flatten().chain(paper);
    let paths = paths.unique_by(|path| path.canonicalize().unwrap_or(path.clone())).collect_vec();
    let settled = args.settle.iter().map(|text| Settled::parse(text, &paths)).try_collect()?;
    let names = jobs::distinct_names(&paths);
    let outputs = args
        .folder
        .as_deref()
        .map(|folder| outputs(folder, &names, &paths, args.force))
        .transpose()?;

    let marker = Marker { options, key: key.map(|(key, _)| key) };
    let desk = Desk { marker, settled, feedback: FeedbackOptions { lang, hints_only: args.hints } };
    let bar = terminal::bar(paths.len(), say!(lang, "progress-checking"));
    let check = |index: usize| {
        desk.mark(
            &paths[index],
            &names[index],
            outputs.as_ref().map(|outputs| &outputs.pupils[index]),
        )
    };
    let checked: Vec<_> =
        (0..paths.len()).into_par_iter().map(check).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    let (reports, written): (Vec<Vec<Report>>, Vec<_>) = checked.into_iter().unzip();
    let reports = reports
        .iter()
        .enumerate()
        .flat_map(|(file, own)| own.iter().map(move |report| (file, report)))
        .collect_vec();
    let named = reports.iter().map(|&(file, report)| (names[file].as_str(), report)).collect_vec();
    let gradebook = outputs.map(|outputs| {
        let bytes = desk.marker.gradebook(&named, lang)?;
        outputs.gradebook.write(&bytes).map(|path| path.display().to_string())
    });
    let gradebook = gradebook.transpose()?;
    written.into_iter().try_collect::<(), (), Failure>()?;

    let files = reports
        .iter()
        .map(|&(file, report)| (paths[file].display().to_string(), report))
        .collect_vec();
    let roll = desk.marker.roll(&named);
    let output = match reader.wants_json {
        true => {
            let entry = |(path, report): &(String, &Report)| {
                let mut entry = json!(report);
                entry["path"] = json!(path);
                entry
            };
            let mut object = roll.map_or(json!({}), |roll| json!(roll));
            object["files"] = files.iter().map(entry).collect();
            object["gradebook"] = json!(gradebook);
            object.to_string()
        }
        false => {
            let roll =
                roll.iter().flat_map(|roll| roll.notes(lang)).map(|note| terminal::fill(&note, ""));
            let written = gradebook.map(|path| say!(lang, "written", path = path));
            [results::render(&files, lang)].into_iter().chain(roll).chain(written).join("\n\n")
        }
    };
    Ok(Outcome {
        output,
        is_clean: files.iter().all(|(_, report)| report.status() == Status::Correct),
    })
}

/// The key, and the folder that it was found in: the one given, or its `teacher`.
fn open_key(given: &Path) -> Result<(Key, PathBuf), Failure> {
    let inner = given.join("teacher");
    let folder = if inner.join(key::INDEX).is_file() { inner } else { given.to_owned() };
    let key = Key::open(|name| {
        input::read_text(&folder.join(name)).map_err(|failure| match failure {
            Failure::Io { error, .. } => error,
            _ => io::ErrorKind::FileTooLarge.into(),
        })
    });
    Ok((key.map_err(|error| error.in_folder(&folder.display().to_string()))?, folder))
}

/// Refuses before any work is done if some output would replace a file that it must not.
fn outputs(
    folder: &Path,
    names: &[String],
    inputs: &[PathBuf],
    force: bool,
) -> Result<Outputs, Failure> {
    let inputs = output::Inputs::of(inputs.iter().map(PathBuf::as_path));
    let target = |path: PathBuf| Target::file(path, force, &inputs);
    let pupils =
        names.iter().map(|name| target(folder.join(output::MARKED).join(format!("{name}.xlsx"))));
    Ok(Outputs {
        gradebook: target(folder.join(output::GRADEBOOK))?,
        pupils: pupils.try_collect()?,
    })
}

impl Desk {
    /// Checks a file and, given a target, writes its marked copy.
    fn mark(
        &self,
        path: &Path,
        name: &str,
        copy: Option<&Target>,
    ) -> (Vec<Report>, Result<(), Failure>) {
        let bytes = match input::read_up_to(path, MAX_FILE_MEGABYTES) {
            Ok(bytes) => bytes,
            Err(error) => {
                let cause = match error.kind() {
                    io::ErrorKind::NotFound => Unopened::NoSuchFile,
                    kind => Unopened::CannotRead { cause: kind.to_string() },
                };
                return (vec![Report::unopened(cause)], Ok(()));
            }
        };
        let choices = self.settled.iter().filter_map(|settled| settled.choice_for(path));
        let reports = self.marker.check(name, &bytes, choices.cloned().collect());
        let write = |(target, report): (&Target, &Report)| {
            let copy = jobs::feedback(name, &bytes, report, &self.feedback)?;
            copy.map_or(Ok(()), |copy| target.write(&copy).map(drop))
        };
        let written = copy.zip(reports.first()).map_or(Ok(()), write);
        (reports, written)
    }
}
