//! Matrices and strips that are painted, or marked in other notations, with the mess around them.

use kamni::{CheckOptions, Notation, Score, Status};
use proptest::prelude::*;
use serde_json::{Value, json};

use crate::reference::random::seeded;
use crate::support::pupil::*;
use crate::support::{Paper, address, check, demo, errors, game, office};

fn two_heaps(paper: &Paper) -> Value {
    check(&paper.save(), Some(&demo("demo-2021")))
}

fn one_heap(paper: &Paper) -> Value {
    check(&paper.save(), Some(&demo("demo-2022")))
}

fn taught() -> Paper {
    taught_matrix(&demo("demo-2021"))
}

fn meaning(report: &Value, colour: u32) -> Value {
    let colours = report["colours"].as_array().unwrap();
    colours.iter().find(|entry| entry["colour"] == format!("{colour:06X}")).unwrap()["meaning"]
        .clone()
}

fn verdict(report: &Value) -> String {
    format!(
        "{} {}",
        report["status"].as_str().unwrap(),
        report["reasons"][0]["id"].as_str().unwrap_or_default()
    )
    .trim()
    .to_owned()
}

#[test]
fn the_colours_of_a_matrix_are_worked_out_and_reported() {
    let report = two_heaps(&taught());
    assert_eq!(report["status"], "correct", "{report}");
    assert_eq!([RED, GREEN, AMBER].map(|colour| meaning(&report, colour)), ["-1", "+2", "-2"]);
}

#[test]
fn a_cell_that_nearly_fits_a_layer_is_judged_and_so_is_a_total() {
    let mut paper = taught();
    paper.first().fills.insert(cell(9, 32), RED);
    paper.first().put(cell(12, 5), 28);
    assert_eq!(errors(&two_heaps(&paper), "root"), [address(cell(9, 32)), address(cell(12, 5))]);
}

#[test]
fn guide_stripes_strays_notes_and_unmarked_parts_are_no_errors() {
    let mut paper = taught();
    let leaf = paper.first();
    leaf.fills.retain(|(row, _), _| *row < 15);
    for column in 0..=40 {
        leaf.fills.entry((1, column)).or_insert(GREY);
        leaf.fills.insert((0, column), 0xDDEEFF);
    }
    leaf.fills.insert(cell(20, 3), 0x800080);
    leaf.set((30, 2), "дальше не успела");
    leaf.merged.push(((30, 2), (30, 9)));
    let report = two_heaps(&paper);
    assert_eq!(
        (&report["status"], meaning(&report, 0x800080)),
        (&json!("correct"), Value::Null),
        "{report}"
    );
}

#[test]
fn a_painted_matrix_may_be_offset_swapped_descending_or_in_merged_cells() {
    type Moved = fn((u32, u32)) -> (u32, u32);
    let moves: [Moved; 4] =
        [|(r, c)| (r + 9, c + 4), |(r, c)| (c, r), |(r, c)| (40 - r, 50 - c), |(r, c)| (r, 2 * c)];
    for (index, moved) in moves.into_iter().enumerate() {
        let mut paper = taught();
        let leaf = paper.first();
        leaf.fills.insert(cell(9, 32), RED);
        leaf.cells = leaf.cells.iter().map(|(at, data)| (moved(*at), data.clone())).collect();
        leaf.fills = leaf.fills.iter().map(|(at, fill)| (moved(*at), *fill)).collect();
        leaf.merged = leaf
            .cells
            .keys()
            .filter(|_| index == 3)
            .map(|&(row, column)| ((row, column), (row, column + 1)))
            .collect();
        let report = two_heaps(&paper);
        assert_eq!(
            (errors(&report, "root"), &report["errors"][0]["position"]),
            (vec![address(moved(cell(9, 32)))], &json!([9, 32])),
            "{index}"
        );
    }
}

#[test]
fn every_table_on_every_sheet_is_checked() {
    let mut paper = painted_strip(&demo("demo-2022"), 35);
    let mut second =
        typed_strip(&demo("demo-2022"), 28, |score| score.to_string()).sheets.remove(0);
    second.set((3, 14), "+2");
    paper.first().cells.extend(
        second
            .cells
            .iter()
            .filter(|(at, _)| **at != (3, 14))
            .map(|(&(row, column), data)| ((row + 6, column), data.clone())),
    );
    assert_eq!(verdict(&one_heap(&paper)), "correct");
    second.name = "ещё".into();
    paper.sheets.push(second);
    assert_eq!(
        one_heap(&paper)["errors"]
            .as_array()
            .unwrap()
            .iter()
            .map(|error| &error["sheet"])
            .collect::<Vec<_>>(),
        ["ещё"]
    );
    let mut options = CheckOptions::default();
    (options.game, options.sheet) = (Some(demo("demo-2022")), Some("лист1".into()));
    assert_eq!(kamni::check(&paper.save(), &options).status(), Status::Correct);
}

#[test]
fn a_strip_is_painted_on_its_axis_or_under_it_with_flags_and_movers_names() {
    let game = demo("demo-2022");
    let under = strip(&game, 28, |leaf, column, score| match score {
        Score::Win(1) => leaf.put((3, column), 1),
        _ => leaf.fills.extend(paint(score).map(|colour| ((3, column), colour))),
    });
    let mut labelled = painted_strip(&game, 28);
    [(12, "П1"), (13, "В1"), (14, "П2"), (15, "В2")]
        .into_iter()
        .for_each(|(column, mover)| labelled.first().set((3, column), mover));
    let mut with_workings = painted_strip(&game, 28);
    for heap in 1..=28 {
        with_workings.first().put((3, heap as u32), heap + 1);
        with_workings.first().put((4, heap as u32), heap * 2);
    }
    for paper in [under, labelled, with_workings] {
        assert_eq!(verdict(&one_heap(&paper)), "correct");
    }
}

#[test]
fn typed_marks_are_read_in_every_notation() {
    let game = demo("demo-2022");
    for [win, loss] in [["В", "П"], ["П", "В"], ["B", "P"], ["w", "l"]] {
        let mut paper =
            typed_strip(&game, 28, |score| score.to_string().replace('+', win).replace('-', loss));
        assert_eq!(verdict(&one_heap(&paper)), "correct", "{win}");
        paper.first().set((3, 1), &format!("{win}6"));
        assert_eq!(errors(&one_heap(&paper), "root"), ["B4"], "{win}");
    }
    let mut bare = typed_strip(&game, 28, |score| score.to_string()[..1].replace('-', "−"));
    assert_eq!(verdict(&one_heap(&bare)), "correct");
    bare.first().set((3, 1), "+");
    assert_eq!(errors(&one_heap(&bare), "root"), ["B4"]);
}

#[test]
fn an_unsigned_number_takes_its_sign_from_the_fill_and_is_not_guessed_without_one() {
    let mut paper = matrix(&demo("demo-2021"), |leaf, at, _, score| {
        leaf.put(at, score.to_string()[1..].parse().unwrap());
        leaf.fills.insert(at, if matches!(score, Score::Win(_)) { GREEN } else { RED });
    });
    assert_eq!(verdict(&two_heaps(&paper)), "correct");
    paper.first().fills.insert(cell(7, 1), RED);
    assert_eq!(errors(&two_heaps(&paper), "root"), ["B2"]);
    paper.first().fills.clear();
    assert_eq!(two_heaps(&paper)["status"], "review");
}

#[test]
fn a_legend_or_the_teacher_settles_what_a_colour_means() {
    let mut paper = taught();
    paper.first().fills.insert((30, 1), GREEN);
    paper.first().set((30, 2), "Выигрыш в два хода");
    assert_eq!(verdict(&two_heaps(&paper)), "correct");

    let mut lone = strip(&demo("demo-2022"), 28, |_, _, _| {});
    lone.first().fills.insert((2, 13), RED);
    assert_eq!(verdict(&one_heap(&lone)), "review unclear-colours");
    let status = |colours: &str| {
        let mut options = CheckOptions::default();
        (options.game, options.colours) = (Some(demo("demo-2022")), colours.parse().unwrap());
        kamni::check(&lone.save(), &options).status()
    };
    assert_eq!(["FF0000=+2", "#ff0000=loss"].map(status), [Status::Correct, Status::Wrong]);
    lone.first().fills.insert((6, 1), RED);
    lone.first().set((6, 2), "проигрыш за 1 ход");
    assert_eq!(errors(&one_heap(&lone), "root"), ["N3"]);
}

#[test]
fn the_teacher_settles_the_notation() {
    let paper = typed_strip(&demo("demo-2022"), 28, |score| {
        score.to_string().replace('+', "В").replace('-', "П")
    });
    let mut options = CheckOptions::default();
    (options.game, options.notation) = (Some(demo("demo-2022")), Some(Notation::Player));
    assert_eq!(json!(kamni::check(&paper.save(), &options))["causes"][0]["id"], "signs-reversed");
}

#[test]
fn a_table_for_another_game_is_reported_as_that() {
    let other = |threshold: i64| {
        game(&format!("start = [7, 'S']; moves = ['+1', '*2']; end = '>= {threshold}'"))
    };
    assert_eq!(verdict(&two_heaps(&taught_matrix(&other(71)))), "review other-game");
    assert_eq!(
        verdict(&two_heaps(&typed_matrix(&other(83), |score| score.to_string()))),
        "review other-game"
    );
    for threshold in (40..100).filter(|threshold| ![77, 78].contains(threshold)).step_by(3) {
        let report = two_heaps(&taught_matrix(&other(threshold)));
        assert_eq!(report["status"], "review", "{threshold}: {report}");
    }
}

#[test]
fn totals_alone_are_not_enough() {
    let mut paper = taught();
    paper.first().fills.clear();
    assert_eq!(verdict(&two_heaps(&paper)), "review only-totals");
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_sheet_painted_at_random_is_never_correct(
        colours in 1..5usize,
        density in 0.03..1.0,
        draws in prop::collection::vec((0.0..1.0, 0..60usize), 1000),
    ) {
        let mut draws = draws.into_iter();
        let mut daub = || draws.next().filter(|(chance, _)| *chance < density).map(|(_, pick)| [RED, GREEN, AMBER, YELLOW][pick % colours]);
        let strip = strip(&demo("demo-2022"), 28, |leaf, column, _| leaf.fills.extend(daub().map(|colour| ((2, column), colour))));
        let matrix = matrix(&demo("demo-2021"), |leaf, at, [a, b], _| {
            leaf.put(at, a + b + a.max(b));
            leaf.fills.extend(daub().map(|colour| (at, colour)));
        });
        prop_assert_ne!(&one_heap(&strip)["status"], "correct");
        prop_assert_eq!(&two_heaps(&matrix)["status"], "review");
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn colours_are_read_from_ods_and_said_to_be_unreadable_in_xls() {
    let mut paper = taught();
    paper.first().fills.insert(cell(9, 32), RED);
    let convert = |format: &str| {
        check(&office::convert(&[paper.save()], format)[0], Some(&demo("demo-2021")))
    };
    assert_eq!(convert("ods"), two_heaps(&paper));
    assert_eq!(verdict(&convert("xls")), "review colours-in-xls");
}
