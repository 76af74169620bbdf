//! Real workbooks by pupils and teachers. They are not ours to ship, and lie in `../shared`.

use std::fs;
use std::path::Path;

use kamni::{CheckOptions, Game};
use serde_json::{Value, json};

#[test]
#[ignore = "needs ../shared"]
fn real_sheets_get_their_label_s_verdict_or_review() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../shared/workbooks");
    // For grids and for move tables: how many there are, and how many got their verdict.
    let mut counts = [(0, 0); 2];
    for line in fs::read_to_string(folder.join("labels.jsonl")).unwrap().lines() {
        let label: Value = serde_json::from_str(line).unwrap();
        let mut options = CheckOptions::default();
        options.game = Some(Game::from_toml(toml::to_string(&label["game"]).unwrap()).unwrap());
        options.sheet = label["sheet"].as_str().map(str::to_owned);
        let file = fs::read(folder.join(label["file"].as_str().unwrap())).unwrap();
        let status = json!(kamni::check(&file, &options).status());

        let verdict = label["verdict"].as_str().unwrap().replace("no mistake seen", "correct");
        let is_right = status == verdict
            || label["also"].as_array().is_some_and(|also| also.contains(&status));
        assert!(is_right || status == "review", "{status} for {label}");
        let (all, right) = &mut counts[usize::from(label["layout"] == "move table")];
        (*all, *right) = (*all + 1, *right + u32::from(is_right));
    }
    let [grids, move_tables] = counts.map(|(all, right)| 100 * right / all);
    assert!(grids >= 90 && move_tables >= 80, "{counts:?}");
}
