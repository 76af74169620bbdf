//! The whole report on each small sheet in `tests/sheets`, and on each case in `tests/cases`.

use std::fs;
use std::path::{Path, PathBuf};

use itertools::Itertools;
use kamni::{CheckOptions, Game, Lang, Report};
use serde_json::{Value, json};

use crate::support::{drawn, errors, office};

fn folder(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests").join(name)
}

fn report(file: &[u8], game: Game) -> Report {
    let mut options = CheckOptions::default();
    options.game = Some(game);
    kamni::check(file, &options)
}

/// Each sheet's path without its extension, its game and its file.
fn sheets() -> Vec<(PathBuf, Game, Vec<u8>)> {
    let paths = walkdir::WalkDir::new(folder("sheets")).sort_by_file_name().into_iter();
    let paths = paths.map(|entry| entry.unwrap().into_path());
    let read = |path: PathBuf| {
        let (game, paper) = drawn(&fs::read_to_string(&path).unwrap());
        (path.with_extension(""), game, paper.save())
    };
    paths.filter(|path| path.extension().is_some_and(|own| own == "txt")).map(read).collect()
}

/// `INSTA_UPDATE=always` writes the snapshots anew.
#[test]
fn each_layout_colour_cause_and_doubt_has_its_report() {
    let sheets = sheets();
    assert!(sheets.len() > 30);
    for (path, game, file) in sheets {
        let report = report(&file, game);
        let lines = [Lang::En, Lang::Ru]
            .map(|lang| [vec![report.summary(lang)], report.details(lang)].concat().join("\n"));
        let json = json!(report);
        let fields = json.as_object().unwrap().iter().flat_map(|(name, value)| match value {
            Value::Null => Vec::new(),
            Value::Array(items) => items.iter().map(|item| format!("{name}: {item}")).collect(),
            _ => vec![format!("{name}: {value}")],
        });
        let whole = lines.into_iter().chain([fields.collect_vec().join("\n")]).join("\n\n");
        insta::with_settings!({
            snapshot_path => path.parent().unwrap(),
            prepend_module_to_snapshot => false,
            omit_expression => true,
        }, { insta::assert_snapshot!(path.file_name().unwrap().to_str().unwrap(), whole) });
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn each_sheet_has_the_same_report_when_libreoffice_has_saved_it() {
    let (paths, games, files): (Vec<_>, Vec<_>, Vec<_>) = sheets().into_iter().multiunzip();
    for extension in ["ods", "xlsx"] {
        let saved = office::convert(&files, extension);
        for (path, game, file, saved) in itertools::izip!(&paths, &games, &files, saved) {
            let [before, after] = [file, &saved].map(|own| json!(report(own, game.clone())));
            assert_eq!(before, after, "{} as {extension}", path.display());
        }
    }
}

/// `status` lists every fair status, `roots` the slips if it is `wrong`, and `best_mark` the
/// highest mark that may be suggested.
#[test]
fn each_case_gets_a_fair_status_its_slips_and_no_more_than_its_mark() {
    let folder = folder("cases/sheets");
    for line in fs::read_to_string(folder.join("cases.jsonl")).unwrap().lines() {
        let case: Value = serde_json::from_str(line).unwrap();
        let [file, game] = ["file", "game"].map(|key| case[key].as_str().unwrap());
        let from_file = |_| Game::from_toml(fs::read(folder.join(game)).unwrap()).unwrap();
        let game = Game::builtin(game).unwrap_or_else(from_file);
        let report = report(&fs::read(folder.join(file)).unwrap(), game);
        let json = json!(report);
        assert!(case["status"].as_array().unwrap().contains(&json["status"]), "{case}: {json}");
        if let Some(roots) = case["roots"].as_array().filter(|_| json["status"] == "wrong") {
            let roots = roots.iter().map(|cell| cell.as_str().unwrap().to_owned()).sorted();
            assert!(errors(&json, "root").into_iter().sorted().dedup().eq(roots), "{case}");
        }
        let best = case["best_mark"].as_u64().unwrap_or(5);
        assert!(report.mark().is_none_or(|mark| mark as u64 <= best), "{case}");
    }
}
