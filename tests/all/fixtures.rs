//! What a release wrote still opens. The files in `tests/fixtures` are never written again.

use std::fs;
use std::path::PathBuf;

use kamni::{Class, Game, HandoutOptions};
use serde_json::json;

use crate::support::{check, demo, run, values};

fn first_version() -> PathBuf {
    PathBuf::from(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v1")
}

fn read(name: &str) -> Vec<u8> {
    fs::read(first_version().join(name)).unwrap()
}

#[test]
fn a_game_file_opens() {
    assert_eq!(
        values(&Game::from_toml(read("game.toml")).unwrap()),
        [vec![10], vec![4], vec![4, 47]]
    );
}

#[test]
fn a_filled_worksheet_is_marked_by_itself() {
    let report = check(&read("returned/2.xlsx"), None);
    let found =
        json!([report["status"], report["pupil"], report["checked"], report["errors"][0]["cell"]]);
    assert_eq!(found, json!(["wrong", "Волков Борис", 14, "Q7"]));
}

#[test]
fn a_teacher_s_folder_marks_its_class() {
    let result = run(&first_version(), "check returned --key teacher --json").json();
    let statuses = result["files"].as_array().unwrap().iter().map(|file| &file["status"]);
    assert!(statuses.eq(["correct", "wrong", "incomplete"]), "{result}");
    assert_eq!(result["missing"], json!(["Дроздов Глеб"]));
}

#[test]
fn a_lost_key_can_be_made_again_from_its_list_and_seed() {
    let mut options = HandoutOptions::default();
    options.seed = 7;
    let class = Class::read(read("class.txt")).unwrap();
    let files = kamni::handout(&demo("demo-2021"), &class, &options).unwrap().files;
    let games: Vec<_> = files.iter().filter(|(path, _)| path.ends_with(".toml")).collect();
    assert_eq!(games.len(), 4);
    for (path, file) in games {
        assert_eq!(Game::from_toml(file).unwrap(), Game::from_toml(read(path)).unwrap());
    }
}
