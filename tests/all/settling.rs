//! A doubt is a question, the teacher's answer settles it, and a mark waits for that.

use std::fs;

use kamni::{CheckOptions, Choice, Lang, Report, Status};
use serde_json::json;

use crate::support::{Paper, demo, drawn, run, worksheet};

const SHIFTED_LAYER: &str = include_str!("../sheets/doubts/colour-meaning.txt");
const UNLABELLED_ANSWER: &str = include_str!("../sheets/doubts/which-task.txt");
const OTHER_NUMBERS: &str = include_str!("../sheets/doubts/unknown-layout.txt");

fn settled(sheet: &str, choices: &[&str]) -> Report {
    let (game, paper) = drawn(sheet);
    let mut options = CheckOptions::default();
    options.game = Some(game);
    options.choices = choices.iter().map(|text| text.parse().unwrap()).collect();
    kamni::check(&paper.save(), &options)
}

#[test]
fn every_offered_answer_closes_its_question() {
    for sheet in [SHIFTED_LAYER, UNLABELLED_ANSWER, OTHER_NUMBERS] {
        let open = settled(sheet, &[]);
        assert_eq!((open.status(), open.mark()), (Status::Review, None));
        let [question] = open.questions()[..] else { panic!("{sheet}") };
        assert!(!question.cells().is_empty() && !question.choices().is_empty());
        for choice in question.choices() {
            assert_ne!(choice.label(Lang::En), "");
            let after = settled(sheet, &[&choice.to_string()]);
            let mut left = after.questions().into_iter().map(|own| own.text(Lang::En));
            assert!(left.all(|text| text != question.text(Lang::En)), "{choice}");
        }
    }
}

#[test]
fn the_answer_decides_the_verdict_and_the_mark() {
    let result = |sheet, choice| {
        let report = settled(sheet, &[choice]);
        (report.status(), report.mark().unwrap())
    };
    assert_eq!(result(SHIFTED_LAYER, "FFFF00=-2"), (Status::Wrong, 3));
    assert_eq!(result(SHIFTED_LAYER, "FFFF00=none"), (Status::Correct, 4));
    assert_eq!(result(UNLABELLED_ANSWER, "Лист1!A4=21"), (Status::Wrong, 4));
    assert_eq!(result(OTHER_NUMBERS, "Лист1!A4:D6=none"), (Status::Correct, 5));
    assert!("Лист1!A4".parse::<Choice>().is_err());
}

#[test]
fn a_colour_that_no_table_has_is_reported() {
    let report = settled(OTHER_NUMBERS, &["123456=-1"]);
    assert_eq!(json!(report)["unused_colours"], json!(["123456"]));
    assert!(report.details(Lang::En).iter().any(|line| line.contains("123456")));
}

#[test]
fn the_command_line_offers_a_flag_that_settles_one_file() {
    let (game, paper) = drawn(OTHER_NUMBERS);
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("game.toml"), game.to_toml()).unwrap();
    for name in ["a.xlsx", "b.xlsx"] {
        fs::write(folder.path().join(name), paper.save()).unwrap();
    }
    let check =
        |rest: &str| run(folder.path(), &format!("check a.xlsx b.xlsx --game game.toml {rest}"));

    assert!(check("").out.contains(r#"--settle "[a.xlsx]Лист1!A4:D6=none""#));
    let files = &check("--json --settle [a.xlsx]Лист1!A4:D6=none").json()["files"];
    assert_eq!([&files[0]["status"], &files[1]["status"]], ["correct", "review"]);
    for unclear in ["Лист1!A4:D6=none", "[c.xlsx]Лист1!A4:D6=none", "red"] {
        let refused = check(&format!("--settle {unclear}"));
        assert!(refused.code == 2 && refused.err.contains(unclear), "{}", refused.err);
    }
}

#[test]
fn a_part_of_the_work_never_earns_a_five() {
    let game = demo("demo-2021");
    let mark = |paper: Paper| kamni::check(&paper.save(), &CheckOptions::default()).mark();
    let whole = || worksheet(&game).solved(&game);
    assert_eq!(mark(whole()), Some(5));
    assert_eq!(mark(worksheet(&game).answered(&crate::support::values(&game))), Some(4));
    assert_eq!(mark(worksheet(&game).answered(&[vec![18]])), Some(3));

    let reordered = whole().answered(&[vec![18], vec![34, 31]]);
    let report = kamni::check(&reordered.save(), &CheckOptions::default());
    assert_eq!(json!(report)["grade"]["tasks"][1]["credit"], "reordered");
    assert_eq!(report.mark(), Some(4));
}
