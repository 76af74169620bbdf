//! `kamni check`: pupils' files, one by one or by the folder.

use std::collections::HashSet;
use std::io;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;

use super::failure::Failure;
use super::files::{self, Target};
use super::rules::RuleFlags;
use super::sheet::{NOTATIONS, one_of};
use super::{Outcome, Reader, results, terminal};
use crate::check::{Status, Unopened};
use crate::jobs::{self, CheckOptions, Report};
use crate::text::{Lang, Notation, say};
use crate::workbook::MAX_FILE_MEGABYTES;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, id = "check_game", value_name = "GAME")]
    game: Option<PathBuf>,
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    #[arg(long, value_name = "NAME", value_parser = one_of(NOTATIONS), ignore_case = true)]
    notation: Option<Notation>,
    #[arg(long, alias = "colors", value_name = "RRGGBB=-1,…")]
    colours: Option<String>,
    #[arg(short = 'o', long = "output", value_name = "FOLDER")]
    folder: Option<PathBuf>,
    #[arg(long, requires = "folder")]
    hints: bool,
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    rules: RuleFlags,
}

/// Where the results of a class go.
struct Outputs {
    gradebook: Target,
    /// One for each file that is checked.
    pupils: Vec<Target>,
}

pub(super) fn run(args: &Args, reader: Reader) -> Result<Outcome, Failure> {
    let options = CheckOptions {
        game: args.rules.load(args.game.as_deref())?,
        sheet: args.sheet.clone(),
        notation: args.notation,
        colours: args.colours.as_deref().map(str::parse).transpose()?.unwrap_or_default(),
    };
    let paths: Vec<Vec<PathBuf>> =
        args.paths.iter().map(|path| files::under(path, args.folder.as_deref())).try_collect()?;
    let paths = paths.into_iter().flatten().unique().collect_vec();
    let names = names(&paths);
    let outputs = args
        .folder
        .as_deref()
        .map(|folder| outputs(folder, &names, &paths, args.force))
        .transpose()?;

    let bar = terminal::bar(paths.len(), say!(reader.lang, "progress-checking"));
    let check = |index: usize| {
        let target = outputs.as_ref().map(|outputs| &outputs.pupils[index]);
        check_file(
            &paths[index],
            &options,
            target.map(|target| (target, names[index].as_str(), args.hints)),
            reader.lang,
        )
    };
    let checked: Vec<_> =
        (0..paths.len()).into_par_iter().map(check).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();
    let (reports, written): (Vec<Report>, Vec<_>) = checked.into_iter().unzip();
    let gradebook = outputs.map(|outputs| {
        let named = names.iter().map(String::as_str).zip(&reports).collect_vec();
        outputs
            .gradebook
            .write(&jobs::gradebook(&named, reader.lang)?)
            .map(|path| path.display().to_string())
    });
    let gradebook = gradebook.transpose()?;
    written.into_iter().try_collect::<(), (), Failure>()?;

    let files = paths.iter().map(|path| path.display().to_string()).zip(&reports).collect_vec();
    let output = match reader.wants_json {
        true => {
            let entry = |(path, report): &(String, &Report)| {
                let mut entry = json!(report);
                entry["path"] = json!(path);
                entry
            };
            json!({ "files": files.iter().map(entry).collect_vec(), "gradebook": gradebook })
                .to_string()
        }
        false => [results::render(&files, reader.lang)]
            .into_iter()
            .chain(gradebook.map(|path| say!(reader.lang, "written", path = path)))
            .join("\n\n"),
    };
    Ok(Outcome {
        output,
        is_clean: reports.iter().all(|report| report.status() == Status::Correct),
    })
}

/// A different name for each file: its own, after its folder's if others have the same.
fn names(paths: &[PathBuf]) -> Vec<String> {
    let text = |part: Option<&std::ffi::OsStr>| {
        part.unwrap_or_default().to_string_lossy().chars().take(50).collect::<String>()
    };
    let counts = paths.iter().counts_by(|path| text(path.file_stem()));
    let mut taken = HashSet::new();
    let name = |path: &PathBuf| {
        let (stem, folder) =
            (text(path.file_stem()), text(path.parent().and_then(Path::file_name)));
        let name =
            if counts[&stem] > 1 { format!("{folder} {stem}").trim().to_owned() } else { stem };
        let mut candidates =
            [name.clone()].into_iter().chain((2..).map(|number| format!("{name}-{number}")));
        candidates.find(|name| taken.insert(name.to_lowercase())).unwrap_or_default()
    };
    paths.iter().map(name).collect()
}

/// Refuses before any work is done if some output would replace a file that it must not.
fn outputs(
    folder: &Path,
    names: &[String],
    inputs: &[PathBuf],
    force: bool,
) -> Result<Outputs, Failure> {
    let inputs = files::Inputs::of(inputs.iter().map(PathBuf::as_path));
    let target = |path: PathBuf| Target::file(path, force, &inputs);
    let pupils =
        names.iter().map(|name| target(folder.join(files::MARKED).join(format!("{name}.xlsx"))));
    Ok(Outputs { gradebook: target(folder.join(files::GRADEBOOK))?, pupils: pupils.try_collect()? })
}

/// Checks a file and, given a target, a name and whether to give hints only, writes its marked copy.
fn check_file(
    path: &Path,
    options: &CheckOptions,
    copy: Option<(&Target, &str, bool)>,
    lang: Lang,
) -> (Report, Result<(), Failure>) {
    let bytes = match files::read_up_to(path, MAX_FILE_MEGABYTES) {
        Ok(bytes) => bytes,
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            return (Report::unopened(Unopened::NoSuchFile), Ok(()));
        }
        Err(error) => {
            return (
                Report::unopened(Unopened::CannotRead { cause: error.kind().to_string() }),
                Ok(()),
            );
        }
    };
    let report = jobs::check(&bytes, options);
    let written = copy.map_or(Ok(()), |(target, name, hints_only)| {
        jobs::feedback(&bytes, name, &report, lang, hints_only)?
            .map_or(Ok(()), |copy| target.write(&copy).map(drop))
    });
    (report, written)
}
