//! The Python programs: they print kamni's answers, or are declined.

use std::io::Write;
use std::process::{Command, Stdio};

use itertools::Itertools;
use kamni::{Game, Lang, ProgramForm};
use proptest::prelude::*;
use proptest::sample::select;

use crate::reference::random::{DEEP, PICKS, find, seeded, small_game};
use crate::support::{CYCLIC, corpus, game, values};

const FORMS: [ProgramForm; 2] = [ProgramForm::Search, ProgramForm::Scores];

fn python(program: &str) -> String {
    let mut command = Command::new("python3");
    let mut child = command
        .args(["-X", "utf8", "-"])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .spawn()
        .unwrap();
    child.stdin.take().unwrap().write_all(program.as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert!(output.status.success(), "{program}");
    String::from_utf8(output.stdout).unwrap()
}

/// Whether the game has a program of this form, which must then be right.
fn runs(game: &Game, form: ProgramForm) -> bool {
    let Ok(program) = kamni::program(game, form, Lang::En) else { return false };
    let printed = python(&program).replace("Petya", "1").replace("Vanya", "2");
    let numbers = |line: &str| {
        line.rsplit(':')
            .next()
            .unwrap()
            .split_whitespace()
            .map(|word| word.parse::<i64>().unwrap())
            .collect_vec()
    };
    assert_eq!(printed.lines().map(numbers).collect_vec(), values(game), "{program}");
    true
}

fn nine_in_ten_real_games_run(form: ProgramForm) {
    let games = corpus();
    let declined = games.iter().filter(|(_, file)| !runs(&Game::from_toml(file).unwrap(), form));
    let declined = declined.map(|(name, _)| name).collect_vec();
    println!("{form:?} declines {} of {}: {declined:?}", declined.len(), games.len());
    assert!(declined.len() * 10 <= games.len());
}

#[test]
#[ignore = "needs Python"]
fn the_search_answers_nine_in_ten_real_games() {
    nine_in_ten_real_games_run(ProgramForm::Search);
}

#[test]
#[ignore = "needs Python"]
fn the_scores_answer_nine_in_ten_real_games() {
    nine_in_ten_real_games_run(ProgramForm::Scores);
}

#[test]
#[ignore = "needs Python"]
fn a_user_s_text_stays_text() {
    let text = r#"\"\"\"\nraise SystemExit(1) {{rules}} coding: x \\"#;
    let file = format!(
        "start = 5\nmoves = ['-1', '-2']\nplayers = [\"{text}\", 'B']\n[[ask]]\ntask = \"{text}\"\nfind = 'winner'"
    );
    for form in FORMS {
        let program = kamni::program(&Game::from_toml(&file).unwrap(), form, Lang::Ru).unwrap();
        assert_eq!(python(&program).matches("raise SystemExit(1) {{rules}}").count(), 2);
    }
}

#[test]
fn a_program_that_could_not_finish_is_declined_with_the_reason() {
    for (rules, reason) in [
        (CYCLIC, "a position can come again"),
        ("start = 1000000; moves = ['-1..3']", "too deep"),
        ("start = 'S'; range = '1..100000000'; moves = ['/2']", "look at over"),
    ] {
        let error = kamni::program(&game(rules), ProgramForm::Scores, Lang::En).unwrap_err();
        assert!(error.to_string().contains(reason), "{error}");
    }
    assert!(kamni::program(&game(CYCLIC), ProgramForm::Search, Lang::En).is_ok());
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    #[ignore = "needs Python"]
    fn a_random_game_s_program_is_right_or_declined_for_its_cycles(
        (heaps, rules, threshold) in small_game(),
        find in find(DEEP),
        how in select(PICKS),
        descending: bool,
    ) {
        let start = [r#""S + K""#, r#"["K", "S"]"#, r#"["K", 1, "S"]"#][heaps - 1];
        let game = Game::from_toml(format!(
            "start = {start}\nrange = {{ K = '0..2', S = '1..5' }}\nwhere = 'K != S'\n{}\
             [[ask]]\nfind = {:?}\npick = {how:?}\nreport = 'K + 2*S'\ndescending = {descending}",
            rules.to_toml(&threshold.to_string()),
            find.text(),
        )).unwrap();
        for form in FORMS.into_iter().filter(|form| !runs(&game, *form)) {
            let reason = kamni::program(&game, form, Lang::En).unwrap_err().to_string();
            prop_assert!(reason.contains("can come again"), "{reason}");
        }
    }
}
