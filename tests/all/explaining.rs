//! Reasons, worked solutions, trees and patterns.

use itertools::Itertools;
use kamni::{ExplainOptions, Game, Lang, Palette};
use serde_json::{Value, json};

use crate::support::{CYCLIC, corpus, demo, explained, from_corpus, game, run, values};

/// Each winning move's position, the best first.
fn winning(explanation: &Value) -> Vec<i64> {
    let moves = explanation["moves"].as_array().unwrap().iter();
    moves
        .filter(|to| to["mover_wins"] == false)
        .map(|to| to["position"][0].as_i64().unwrap())
        .collect()
}

fn explain(game: &Game, choose: impl FnOnce(&mut ExplainOptions)) -> kamni::Explanation {
    let mut options = ExplainOptions::default();
    choose(&mut options);
    kamni::explain(game, &options).unwrap()
}

fn text(game: &Game, at: &[i64]) -> String {
    explain(game, |options| options.at = Some(at.to_vec()).filter(|at| !at.is_empty())).text(100)
}

#[test]
fn the_lessons_get_their_first_moves() {
    insta::assert_snapshot!(
        ["lesson-matches-5", "lesson-take-1-2"].map(|name| text(&demo(name), &[])).join("\n")
    );
    let at_17 = explained(&demo("lesson-take-1-3"), &[17]);
    assert_eq!((winning(&at_17), &at_17["pattern"]["period"]), (vec![16], &json!(4)));
}

#[test]
fn a_slower_win_is_told_from_the_fastest() {
    let game = demo("lesson-board-20");
    assert_eq!(winning(&explained(&game, &[20])), [10, 19]);
    insta::assert_snapshot!(text(&game, &[20]));
}

#[test]
fn a_move_that_ends_the_game_can_lose_it() {
    let game = demo("lesson-parity-35");
    assert_eq!(winning(&explained(&game, &[15])), [30]);
    insta::assert_snapshot!(text(&game, &[15]));
}

#[test]
fn each_move_of_a_loser_has_its_refutation() {
    let explanation = explained(&demo("demo-2021"), &[7, 30]);
    let moves = explanation["moves"].as_array().unwrap().iter();
    let replies = moves.map(|to| json!([to["move"], to["reply"]["move"], to["reply"]["score"]]));
    let expected = json!([
        ["K+1", "K×2", "-1"],
        ["S+1", "K×2", "-1"],
        ["K×2", "S+1", "-1"],
        ["S×2", "S×2", "0"]
    ]);
    assert_eq!(replies.collect::<Value>(), expected);
}

#[test]
fn the_period_reaches_a_heap_that_no_table_could() {
    let huge = 10_i64.pow(15);
    let explanation = explained(&demo("lesson-take-1-3"), &[huge + 1]);
    assert_eq!(winning(&explanation), [huge]);
    assert_eq!((&explanation["score"], &explanation["mover_wins"]), (&Value::Null, &json!(true)));
    assert_eq!(values(&game(&format!("start = {huge}; moves = ['-1..3']"))), [[2]]);
}

#[test]
fn a_rule_is_stated_only_as_far_as_it_holds() {
    // The losses of the third are 0, 1, 6, 9, 12 and so on. The fourth has no period.
    let moves = ["'-1..3'", "'-1', '-3', '-4'", "'-2', '-4', '-7'", "'-1', '/2'"];
    let games = moves.map(|moves| game(&format!("start = 'S'; moves = [{moves}]")));
    let shallow = |game: Game| {
        explain(&game, |options| (options.at, options.depth) = (Some(vec![50]), Some(1)))
    };
    insta::assert_snapshot!(games.map(|game| shallow(game).text(100)).join("\n"));
}

#[test]
fn a_worked_solution_names_the_bad_move_and_rules_out_smaller_starts() {
    insta::assert_snapshot!(text(&demo("demo-2021"), &[]));
}

#[test]
fn every_real_game_is_worked_out_in_both_languages() {
    for ((name, file), lang) in corpus().into_iter().zip([Lang::Ru, Lang::En].into_iter().cycle()) {
        let explanation = explain(&Game::from_toml(file).unwrap(), |options| options.lang = lang);
        assert!(explanation.is_as_expected() && explanation.text(80).lines().count() > 8, "{name}");
        for solution in json!(explanation)["solutions"].as_array().unwrap() {
            let has_starts = solution["values"] != json!([]) && solution["values"] != json!([0]);
            assert!(!has_starts || solution["proofs"][0]["holds"] == true, "{name}: {solution}");
        }
    }
}

#[test]
fn a_draw_a_finished_game_and_an_unknown_threshold_are_explained() {
    insta::assert_snapshot!(text(&game(CYCLIC), &[4]) + &text(&demo("demo-2021"), &[70, 70]));
    let game = game("start = [9, 14]; moves = ['+1', '*2']; end = 'sum >= S'");
    assert_eq!(explained(&game, &[9, 14, 37])["score"], "+1");
    let mut options = ExplainOptions::default();
    options.at = Some(vec![9, 14]);
    assert!(kamni::explain(&game, &options).unwrap_err().to_string().contains("the value of S"));
}

#[test]
fn a_full_tree_is_merged_on_request_and_cut_with_a_notice() {
    let tree = |depth: usize, merge: bool| {
        explain(&demo("demo-2021"), |options| {
            (options.at, options.full, options.depth, options.merge) =
                (Some(vec![7, 10]), true, Some(depth), merge);
        })
    };
    let nodes = |depth, merge| json!(tree(depth, merge))["tree"]["nodes"].as_array().unwrap().len();
    assert_eq!([nodes(2, false), nodes(2, true)], [1 + 4 + 16, 1 + 4 + 12]);
    assert_eq!(tree(3, false).cut(), None);
    let notice = tree(9, false).cut().unwrap();
    assert!(notice.contains("cut at depth 3") && notice.contains("64"), "{notice}");
    assert!(tree(9, false).svg(Palette::Colour).unwrap().contains("cut at depth 3"));
}

#[test]
fn boxes_stay_apart_and_inside_the_picture() {
    let number = |tag: &str, name: &str| -> f64 {
        tag.split(&format!(" {name}=\""))
            .nth(1)
            .unwrap()
            .split('"')
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    let games = ["fipi-demo-2021", "lesson-parity-35", "polyakov-088", "lesson-board-20"];
    for (name, (full, merge)) in
        games.into_iter().cartesian_product([(false, false), (true, false), (true, true)])
    {
        let explanation =
            explain(&from_corpus(name), |options| (options.full, options.merge) = (full, merge));
        let svg = explanation.svg(Palette::Mono).unwrap();
        let boxes = svg.lines().filter(|line| line.starts_with("<rect x"));
        let boxes = boxes
            .map(|tag| ["x", "y", "width", "height"].map(|name| number(tag, name)))
            .collect_vec();
        assert!(boxes.len() > 2);
        assert!(boxes.iter().all(|[x, y, w, h]| x + w < number(&svg, "width") && y + h < number(&svg, "height")));
        for (one, other) in boxes.iter().array_combinations().map(|[one, other]| (one, other)) {
            let meet = |at: usize| {
                one[at] < other[at] + other[at + 2] && other[at] < one[at] + one[at + 2]
            };
            assert!(!(meet(0) && meet(1)), "{name}: {one:?} and {other:?}");
        }
    }
}

#[test]
fn a_player_s_name_stays_text_in_a_picture() {
    let game = game("start = 5; moves = ['-1', '-2']; players = ['<b>&', 'Ваня']");
    let svg = explain(&game, |_| {}).svg(Palette::Colour).unwrap();
    assert!(svg.contains("&lt;b&gt;&amp;") && !svg.contains("<b>"));
}

#[test]
fn the_command_writes_what_the_extension_names() {
    let folder = tempfile::tempdir().unwrap();
    let written = |arguments: &str, name: &str| {
        let run = run(folder.path(), &format!("explain demo-2021 {arguments} -o {name}"));
        assert_eq!(run.code, 0, "{}", run.err);
        std::fs::read_to_string(folder.path().join(name)).unwrap()
    };
    assert!(written("--at (7,_31) --full --depth 2", "tree.svg").starts_with("<svg"));
    assert!(written("", "solution.txt").contains("Answer: 18"));
    assert!(written("--python scores", "scores.py").contains("def score(p):"));
    assert!(run(folder.path(), "explain --python demo-2021").out.contains("def f(p, m):"));
    assert_eq!(
        run(folder.path(), "explain lesson-take-1-3 --at 10^15+1 --json").json()["moves"][0]["move"],
        "−1"
    );
    for (arguments, cause) in
        [("--at 7", "2 whole numbers"), ("--at 7,x", "7,31"), ("-o a.png", ".svg")]
    {
        let run = run(folder.path(), &format!("explain demo-2021 {arguments}"));
        assert!(run.code == 2 && run.err.contains(cause), "{}", run.err);
    }
}
