//! `kamni check`: pupils' files, one by one or by the folder.

use std::io;
use std::path::{Path, PathBuf};

use anstyle::AnsiColor;
use itertools::Itertools;
use rayon::prelude::*;
use serde_json::json;
use walkdir::{DirEntry, WalkDir};

use super::failure::Failure;
use super::rules::RuleFlags;
use super::{Outcome, Reader, files, terminal};
use crate::check::{Status, Unopened};
use crate::jobs::{self, CheckOptions, Report};
use crate::text::{Lang, printable, say};
use crate::workbook::MAX_FILE_MEGABYTES;

#[derive(clap::Args)]
pub struct Args {
    #[arg(required = true, value_name = "PATH")]
    paths: Vec<PathBuf>,
    #[arg(long, id = "check_game", value_name = "GAME")]
    game: Option<PathBuf>,
    #[arg(long, value_name = "NAME")]
    sheet: Option<String>,
    #[command(flatten)]
    rules: RuleFlags,
}

pub(super) fn run(args: &Args, reader: Reader) -> Result<Outcome, Failure> {
    let options =
        CheckOptions { game: args.rules.load(args.game.as_deref())?, sheet: args.sheet.clone() };
    let paths: Vec<Vec<PathBuf>> = args.paths.iter().map(|path| files_in(path)).try_collect()?;
    let paths = paths.into_iter().flatten().unique().collect_vec();
    let bar = terminal::bar(paths.len(), say!(reader.lang, "progress-checking"));
    let reports: Vec<Report> =
        paths.par_iter().map(|path| check(path, &options)).inspect(|_| bar.inc(1)).collect();
    bar.finish_and_clear();

    let files = paths.iter().map(|path| path.display().to_string()).zip(&reports);
    let output = match reader.wants_json {
        true => {
            let entry = |(path, report): (String, &Report)| {
                let mut entry = json!(report);
                entry["path"] = json!(path);
                entry
            };
            json!({ "files": files.map(entry).collect_vec() }).to_string()
        }
        false => files.map(|(path, report)| describe(&path, report, reader.lang)).join("\n"),
    };
    Ok(Outcome {
        output,
        is_clean: reports.iter().all(|report| report.status() == Status::Correct),
    })
}

/// The path itself, or what a folder holds apart from hidden files and spreadsheets' lock files.
fn files_in(path: &Path) -> Result<Vec<PathBuf>, Failure> {
    if !path.is_dir() {
        return Ok(vec![path.to_owned()]);
    }
    let is_work = |entry: &DirEntry| {
        let name = entry.file_name().to_string_lossy().to_lowercase();
        let is_litter = name.starts_with('.')
            || name.starts_with("~$")
            || ["thumbs.db", "desktop.ini", "__macosx"].contains(&&*name);
        entry.depth() == 0 || !is_litter
    };
    let entries = WalkDir::new(path).sort_by_file_name().into_iter().filter_entry(is_work);
    // What cannot be listed is reported as a file that cannot be read.
    let paths = entries.filter_map(|entry| match entry {
        Ok(entry) => entry.path().is_file().then(|| entry.into_path()),
        Err(error) => error.path().map(Path::to_owned),
    });
    Some(paths.collect_vec())
        .filter(|paths| !paths.is_empty())
        .ok_or_else(|| Failure::NoWorkbooks { path: path.display().to_string() })
}

fn check(path: &Path, options: &CheckOptions) -> Report {
    match files::read_up_to(path, MAX_FILE_MEGABYTES) {
        Ok(bytes) => jobs::check(&bytes, options),
        Err(error) if error.kind() == io::ErrorKind::NotFound => {
            Report::unopened(Unopened::NoSuchFile)
        }
        Err(error) => Report::unopened(Unopened::CannotRead { cause: error.kind().to_string() }),
    }
}

fn describe(path: &str, report: &Report, lang: Lang) -> String {
    let colour = match report.status() {
        Status::Correct => AnsiColor::Green,
        Status::Wrong => AnsiColor::Red,
        Status::Incomplete | Status::Review | Status::Unreadable => AnsiColor::Yellow,
    };
    let (style, name) = (colour.on_default().bold(), printable(path));
    let who = report.pupil().map_or_else(|| name.clone(), |pupil| format!("{name} — {pupil}"));
    let head = format!("{who}: {style}{}{style:#}", report.summary(lang));
    [head].into_iter().chain(report.details(lang).iter().map(|line| format!("  {line}"))).join("\n")
}
