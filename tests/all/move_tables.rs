//! Move tables, and answers that are written beside them.

use serde_json::{Value, json};

use crate::support::pupil::{Moves, tree};
use crate::support::{Paper, check, demo, errors, game};

const BOTH: Moves = |h| {
    vec![vec![h[0] + 1, h[1]], vec![h[0], h[1] + 1], vec![h[0] * 2, h[1]], vec![h[0], h[1] * 2]]
};
const ONE: Moves = |h| vec![vec![h[0] + 1], vec![h[0] * 2]];

/// The proof that (7, 30) is lost: the start in A3, then three moves, then the best total in I.
fn proof(moves: Moves) -> Paper {
    let mut paper = Paper::new();
    [(2, "Петя"), (4, "Ваня"), (6, "Петя"), (8, "Ваня")]
        .into_iter()
        .for_each(|(column, name)| paper.first().set((1, column), name));
    tree(paper.first(), (2, 0), &[7, 30], 3, moves);
    paper
}

fn report(paper: &Paper) -> Value {
    check(&paper.save(), Some(&demo("demo-2021")))
}

#[test]
fn a_right_table_is_correct_with_one_heap_or_two() {
    assert_eq!(report(&proof(BOTH))["status"], "correct");
    let mut paper = Paper::new();
    tree(paper.first(), (1, 1), &[12], 3, ONE);
    tree(paper.first(), (1, 8), &[7], 2, ONE);
    paper.first().merged.push(((1, 2), (4, 2)));
    let report = check(&paper.save(), Some(&demo("demo-2022")));
    assert_eq!(
        (&report["status"], &report["checked"]),
        (&json!("correct"), &json!(26)),
        "{report}"
    );
}

#[test]
fn an_illegal_move_and_a_wrong_total_are_found_but_not_past_the_end_of_the_game() {
    let mut paper = proof(BOTH);
    paper.first().put((3, 7), 33);
    paper.first().put((3, 8), 75);
    paper.first().put((7, 8), 1);
    // The last lines come after Ваня has won with (7, 120).
    paper.first().put((64, 6), 999);
    paper.first().put((65, 8), 0);
    let report = report(&paper);
    assert_eq!(errors(&report, "root"), ["H4", "I8"], "{report}");
    assert_eq!(report["errors"][0]["expected"], json!([[9, 31]]));
}

#[test]
fn the_winner_needs_one_move_and_the_loser_all_of_them() {
    let mut paper = Paper::new();
    paper.first().put((0, 0), 7);
    paper.first().put((0, 1), 31);
    tree(paper.first(), (0, 2), &[14, 31], 1, BOTH);
    assert_eq!(report(&paper)["status"], "correct");
    paper.first().cells.retain(|(row, _), _| *row != 3);
    let report = report(&paper);
    assert_eq!(
        (&report["errors"][0]["what"], &report["errors"][0]["expected"]),
        (&json!("missing"), &json!([[14, 62]])),
        "{report}"
    );
}

#[test]
fn a_parent_need_not_be_on_the_row_of_its_moves() {
    let mut paper = Paper::new();
    let leaf = paper.first();
    for (line, position) in [vec![7, 31]].into_iter().chain(BOTH(&[7, 31])).enumerate() {
        let (row, column) = (line.saturating_sub(1) as u32, 2 * u32::from(line > 0));
        (0..2).for_each(|heap| leaf.put((row, column + heap), position[heap as usize]));
        for (index, to) in (0..).zip(BOTH(&position)).filter(|_| line > 0) {
            tree(leaf, (4 * row + index, 4), &to, 0, BOTH);
        }
    }
    let report = report(&paper);
    assert_eq!(
        (&report["status"], &report["checked"]),
        (&json!("correct"), &json!(35)),
        "{report}"
    );
}

#[test]
fn a_parent_may_be_written_again_on_each_of_its_lines() {
    let mut paper = proof(BOTH);
    for (row, column) in itertools::iproduct!(3..66, 0..6) {
        let above = paper.first().cells[&(row - 1, column)].clone();
        paper.first().cells.entry((row, column)).or_insert(above);
    }
    let judged = |report: Value| ["status", "checked", "proofs"].map(|field| report[field].clone());
    assert_eq!(judged(report(&paper)), judged(report(&proof(BOTH))));
}

#[test]
fn a_misread_move_is_named() {
    let tripled: Moves = |h| {
        vec![vec![h[0] + 1, h[1]], vec![h[0], h[1] + 1], vec![h[0] * 3, h[1]], vec![h[0], h[1] * 3]]
    };
    assert_eq!(
        report(&proof(tripled))["causes"],
        json!([{ "id": "different-move", "used": "*3", "rule": "*2" }])
    );
    let second_only: Moves =
        |h| vec![vec![h[0] + 1, h[1]], vec![h[0], h[1] + 1], vec![h[0], h[1] * 2]];
    assert_eq!(report(&proof(second_only))["causes"][0]["id"], "one-heap-only");
}

#[test]
fn a_table_from_another_start_and_an_unknown_layout_go_to_review() {
    let mut other = Paper::new();
    tree(other.first(), (0, 0), &[5, 30], 2, BOTH);
    assert_eq!(report(&other)["reasons"][0]["id"], "other-start");
    let mut jumble = proof(BOTH);
    (0..200).for_each(|index| {
        jumble.first().put((index / 10, 20 + index % 10), i64::from(index * index % 97) + 200)
    });
    assert_eq!(
        (&report(&jumble)["status"], &report(&jumble)["reasons"][0]["id"]),
        (&json!("review"), &json!("unknown-layout"))
    );
}

#[test]
fn a_written_answer_is_judged_only_against_a_stated_question() {
    let mut paper = proof(BOTH);
    paper.first().set((70, 0), "19) 18  20) 31, 34");
    paper.first().set((71, 0), "Ответ на задание 21:");
    paper.first().put((71, 1), 33);
    paper.first().set((72, 0), "Ответ: 5");
    let judged = report(&paper);
    assert_eq!(
        judged["points"],
        json!([{ "task": "19", "points": 1 }, { "task": "20", "points": 1 }, { "task": "21", "points": 0 }])
    );
    assert_eq!(errors(&judged, "root"), ["B72"]);
    assert_eq!(
        (&judged["questions"][0]["id"], &judged["questions"][0]["cells"]),
        (&json!("which-task"), &json!(["A73"]))
    );

    let unasked = game("start = [7, 'S']; moves = ['+1', '*2']; end = '>= 77'");
    let report = check(&paper.save(), Some(&unasked));
    assert_eq!(
        (report["unjudged_answers"].as_array().unwrap().len(), &report["reasons"][0]["id"]),
        (3, &json!("unasked-answer")),
        "{report}"
    );
}
