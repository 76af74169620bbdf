//! `kamni check`: pupils' files, one by one or by the folder.

use std::collections::HashSet;
use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use kamni::{
    Decisions, Error, FeedbackOptions, Game, GradebookOptions, Lang, MarkOptions, Marks, Notation,
    Pile, Work,
};
use serde_json::json;

use crate::choices::{NOTATIONS, one_of};
use crate::failure::Failure;
use crate::folder::{File, Folder, Kind, Policy};
use crate::output::{DECISIONS, GRADEBOOK, Inputs, MARKED, MARKS};
use crate::rules::RuleFlags;
use crate::words::say;
use crate::{Outcome, Reader, input, progress, results, terminal};

const MARKING: Kind = Kind {
    ledger: ".marking-files.json",
    sign: GRADEBOOK,
    writes: |name| {
        let is_copy = name.split_once('/').is_some_and(|(folder, _)| folder == MARKED);
        [GRADEBOOK, MARKS, DECISIONS].contains(&name) || (is_copy && name.ends_with(".xlsx"))
    },
};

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
    #[arg(long, value_name = "FILE")]
    decisions: Vec<PathBuf>,
    #[arg(short = 'o', long = "output", value_name = "FOLDER")]
    folder: Option<PathBuf>,
    #[arg(long, requires = "folder")]
    hints: bool,
    #[arg(long)]
    pub force: bool,
    #[command(flatten)]
    pub rules: RuleFlags,
}

pub fn run(args: &Args, game: Option<Game>, reader: Reader) -> Result<Outcome, Failure> {
    let lang = reader.lang;
    let mut options = options(args, game, lang)?;
    let pile = pile(args)?;
    let inputs = Inputs::of(pile.paths());
    let folder = args.folder.as_deref().map(|path| Folder {
        path,
        kind: &MARKING,
        inputs: &inputs,
        force: args.force,
    });
    let (mut remarks, mut sources) = (Vec::new(), args.decisions.clone());
    if let Some(folder) = &folder {
        // This refuses before any work is done.
        folder.target(GRADEBOOK)?;
        sources.splice(..0, Some(folder.path.join(DECISIONS)).filter(|path| path.exists()));
    }
    options.decisions = read_decisions(&sources)?;
    if let Some(folder) = &folder {
        options.decisions.extend(typed_into(&folder.path.join(GRADEBOOK), &mut remarks, lang)?);
    }
    let marks = progress::shown(lang, |watch| {
        options.watch = watch;
        pile.mark(&options)
    })?;
    match &folder {
        Some(folder) => remarks.extend(write(folder, &marks, lang)?),
        None if !args.settle.is_empty() => remarks.push(say!(lang, "settled-not-kept")),
        None => {}
    }
    let gradebook = folder.map(|folder| folder.path.join(GRADEBOOK).display().to_string());

    let output = if reader.wants_json {
        remarks.iter().for_each(|remark| terminal::remark(remark));
        let mut object = json!(marks);
        object["gradebook"] = json!(gradebook);
        object.to_string()
    } else {
        let notes = marks.notes(lang).into_iter().chain(remarks);
        let notes = notes.map(|note| terminal::fill(&note, ""));
        let written = gradebook.map(|path| say!(lang, "written", path = path));
        let all = [results::render(&marks, lang)].into_iter().chain(notes).chain(written);
        all.filter(|part| !part.is_empty()).join("\n\n")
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
        pile.set_key(input::key(key)?);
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

fn read_decisions(paths: &[PathBuf]) -> Result<Decisions, Failure> {
    let names = paths.iter().map(|path| path.display().to_string()).collect_vec();
    let files: Vec<Vec<u8>> = paths.iter().map(|path| input::read_text(path)).try_collect()?;
    Ok(Decisions::read_all(names.iter().map(String::as_str).zip(files.iter().map(Vec::as_slice)))?)
}

/// What was typed into the gradebook of an earlier marking, if there is one.
fn typed_into(
    gradebook: &Path,
    remarks: &mut Vec<String>,
    lang: Lang,
) -> Result<Decisions, Failure> {
    // Such a copy is never replaced, so reading it unasked would undo her later decisions.
    let copies = ["ods", "xls"].map(|extension| gradebook.with_extension(extension));
    for copy in copies.iter().filter(|copy| copy.exists()) {
        remarks.push(say!(lang, "gradebook-copy", path = copy.display().to_string()));
    }
    if !gradebook.is_file() {
        return Ok(Decisions::default());
    }
    let (typed, errors) = Decisions::salvage(&input::read_text(gradebook)?);
    remarks.extend((!typed.is_empty()).then(|| say!(lang, "gradebook-taken")));
    let not_taken =
        |error: &Error| say!(lang, "gradebook-not-taken", reason = error.parts(lang).text);
    remarks.extend(errors.iter().map(not_taken));
    Ok(typed)
}

/// Writes the results, and gives what the teacher should know of that.
fn write(folder: &Folder, marks: &Marks, lang: Lang) -> Result<Vec<String>, Failure> {
    let mut options = GradebookOptions::default();
    options.lang = lang;
    let (gradebook, table) = (marks.gradebook(&options)?, marks.csv(&options));
    let decisions = marks.decisions().to_toml();
    let file = |name: &str, bytes, policy| File { name: name.to_owned(), bytes, policy };
    let mut files = vec![
        file(GRADEBOOK, &gradebook[..], Policy::Needed),
        file(MARKS, &table, Policy::Optional),
    ];
    if !marks.decisions().is_empty() {
        files.insert(0, file(DECISIONS, decisions.as_bytes(), Policy::Needed));
    }
    for (name, bytes) in marks.work().iter().filter_map(Work::copy) {
        files.push(file(&format!("{MARKED}/{name}"), bytes, Policy::Optional));
    }
    Ok(folder.write(&files)?.notes(lang))
}
