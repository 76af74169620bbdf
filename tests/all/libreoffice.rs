//! Workbooks that have been through a real spreadsheet program.

use kamni::{Game, Score};

use crate::support::{
    Leaf, Paper, address, check, corpus, demo, errors, game, office, toml_of, values, worksheet,
    write,
};

#[test]
#[ignore = "needs LibreOffice"]
fn a_worksheet_gets_the_same_result_in_every_format() {
    let game = demo("demo-2021");
    let mut right = worksheet(&game).solved(&game);
    let (at, _) =
        right.first().grid("K\\S").into_iter().find(|(_, heaps)| heaps == &[7, 30]).unwrap();
    right.first().formulas.insert(at, "1-3".into());
    let (slipped, slip) = Paper::with_one_slip();
    let untouched = write(&game, |options| options.form = kamni::Form::Worksheet);
    let files = [right.save(), slipped.save(), untouched];

    let expected = files.each_ref().map(|file| check(file, None));
    assert_eq!(
        expected.each_ref().map(|report| report["status"].as_str().unwrap()),
        ["correct", "wrong", "incomplete"]
    );
    assert_eq!(errors(&expected[1], "root"), [slip]);
    for format in ["xlsx", "ods", "xls"] {
        let reports: Vec<_> =
            office::convert(&files, format).iter().map(|file| check(file, None)).collect();
        let mut expected = expected.clone();
        if format == "xls" {
            // Its fills are not read, so the worksheet's own shading is not counted.
            assert!(expected[2]["ignored"].as_object_mut().unwrap().remove("decoration").is_some());
        }
        assert_eq!(reports, expected, "{format}");
    }
}

/// Each game, its threshold, and another that still fits the live matrix.
const VARIED: [(&str, i64, i64); 16] = [
    ("fipi-demo-2022", 29, 33),      // one heap
    ("fipi-demo-2026", 30, 25),      // shrinking
    ("lesson-two-heaps-59", 59, 64), // two heaps
    ("lesson-parity-35", 35, 41),    // parity, with forfeits counted
    ("polyakov-080", 25, 27),        // overshoot
    ("polyakov-049", 20, 18),        // two shrinking heaps, rounding up
    ("polyakov-153", 6, 8),          // rounding up, with parity
    ("kompege-1420", 63, 70),        // product
    ("polyakov-053", 10, 7),         // a range of moves, exact division
    ("kompege-13084", 84, 90),       // guards
    ("polyakov-062", 30, 28),        // two unknowns
    ("polyakov-086", 45, 40),        // adding the other heap, from 0
    ("shkolkovo-2", 61, 55),         // moves on both heaps
    ("polyakov-111", 82, 90),        // misère
    ("polyakov-123", 50, 53),        // the larger heap ends it
    ("polyakov-132", 0, 1),          // an exact end, a descending answer
];

fn text_of(name: &str) -> String {
    corpus().into_iter().find(|(known, _)| known == name).unwrap().1
}

fn assert_live_scores(name: &str, live: &Leaf, game: &Game) {
    let two_heaps = live.grid("K\\S");
    let wrapped = live.grid("S").into_iter().map(|(at, axes)| (at, vec![axes.iter().sum()]));
    let (cells, positions): (Vec<_>, Vec<Vec<i64>>) = two_heaps.into_iter().chain(wrapped).unzip();
    assert!(cells.len() >= 40, "{name}");
    for (at, score) in cells.into_iter().zip(kamni::scores(game, &positions).unwrap()) {
        let expected = if score == Some(Score::Loss(0)) {
            "−0".into()
        } else {
            score.unwrap().to_string().replace('+', "")
        };
        assert_eq!(live.text(at), expected, "{name}, {}", address(at));
    }
}

fn live_answers(live: &Leaf) -> Vec<Option<Vec<i64>>> {
    let answer = |label| {
        let cells = live.after(label);
        (cells[0].1 != "is not recalculated here")
            .then(|| cells.iter().filter_map(|(_, text)| text.parse().ok()).collect())
    };
    live.find("Task ").into_iter().map(answer).collect()
}

fn assert_live_answers(name: &str, live: &Leaf, game: &Game) {
    let answers = live_answers(live);
    assert!(answers.iter().any(Option::is_some), "{name}");
    for (shown, mut expected) in answers.into_iter().zip(values(game)) {
        expected.truncate(6);
        assert!(
            shown.as_ref().is_none_or(|shown| *shown == expected),
            "{name}: {shown:?} for {expected:?}"
        );
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn every_formula_recalculates_to_its_stored_result_and_to_the_solver_s_score() {
    let names = VARIED.map(|(name, ..)| name).into_iter().chain([
        "fipi-demo-2021",
        "polyakov-089",
        "kompege-11669",
    ]);
    let games: Vec<(&str, Game)> =
        names.map(|name| (name, Game::from_toml(text_of(name)).unwrap())).collect();
    let files: Vec<Vec<u8>> = games.iter().map(|(_, game)| write(game, |_| {})).collect();
    for (((name, game), file), recalculated) in
        games.iter().zip(&files).zip(office::convert(&files, "xlsx"))
    {
        let (stored, mut recalculated) = (Paper::read(file), Paper::read(&recalculated));
        assert!(stored.sheets.iter().any(|leaf| !leaf.formulas.is_empty()), "{name}");
        for (stored, recalculated) in stored.sheets.iter().zip(&recalculated.sheets) {
            for (&at, formula) in &stored.formulas {
                assert_eq!(
                    recalculated.text(at),
                    stored.text(at),
                    "{name}, {}!{}: {formula}",
                    stored.name,
                    address(at)
                );
            }
        }
        if *name != "polyakov-089" {
            assert_live_scores(name, recalculated.sheet("Live matrix"), game);
            assert_live_answers(name, recalculated.sheet("Live matrix"), game);
        }
    }
}

/// The workbook with a number typed into the box after a label.
fn with_input(game: &Game, sheet: &str, label: &str, value: i64) -> Vec<u8> {
    let mut paper = Paper::read(&write(game, |_| {}));
    let leaf = paper.sheet(sheet);
    let (input, _) = leaf.after(leaf.find(label)[0])[0];
    leaf.put(input, value);
    paper.save()
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_live_matrix_and_its_answers_follow_the_threshold() {
    let files = VARIED.map(|(name, _, new)| {
        with_input(&Game::from_toml(text_of(name)).unwrap(), "Live matrix", "Threshold", new)
    });
    for ((name, old, new), file) in VARIED.into_iter().zip(office::convert(&files, "xlsx")) {
        // A range that ran up to the end of the game runs up to its new end.
        let line = |line: &str| match line.split_once(" = ") {
            Some(("end", _)) => line.replace(&format!(" {old}\""), &format!(" {new}\"")),
            Some(("range", range)) if range.ends_with("..\"") => "range = '0..'".into(),
            Some(("range", range)) if name != "polyakov-132" && !range.starts_with('{') => {
                format!("range = {}..\"", range.split("..").next().unwrap())
            }
            _ => line.to_owned(),
        };
        let changed =
            Game::from_toml(text_of(name).lines().map(line).collect::<Vec<_>>().join("\n"))
                .unwrap();
        let mut paper = Paper::read(&file);
        assert_live_scores(name, paper.sheet("Live matrix"), &changed);
        assert_live_answers(name, paper.sheet("Live matrix"), &changed);
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_live_matrix_follows_a_move_and_says_when_the_game_does_not_fit() {
    let rules = "start = [5, 'S']; moves = ['+1', '*2']; end = '>= 30'";
    let inputs = [("Move ×", 3), ("Threshold", 500), ("Move +", 0)];
    let files = inputs.map(|(label, value)| with_input(&game(rules), "Live matrix", label, value));
    let mut papers = office::convert(&files, "xlsx").into_iter().map(|file| Paper::read(&file));
    let tripled = Game::from_toml(toml_of(&rules.replace("*2", "*3"))).unwrap();
    let mut paper = papers.next().unwrap();
    assert_live_scores("tripled", paper.sheet("Live matrix"), &tripled);
    assert_live_answers("tripled", paper.sheet("Live matrix"), &tripled);
    for mut paper in papers {
        let live = paper.sheet("Live matrix");
        assert_eq!(live.find("With these numbers the game does not fit").len(), 1);
        assert!(live.grid("K\\S").into_iter().all(|(at, _)| live.text(at).is_empty()));
        assert!(live.find("Task ").into_iter().all(|label| live.after(label).is_empty()));
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_move_table_says_which_tasks_a_typed_start_fits() {
    let (no, yes) = ("does not fit", "fits");
    let cases = [
        ("demo-2021", 17, [no, no, no]),
        ("demo-2021", 18, [yes, no, no]),
        ("demo-2021", 34, [yes, yes, no]),
        ("demo-2021", 33, [yes, no, yes]),
        ("demo-2021", 70, ["not a start"; 3]),
        ("demo-2026", 125, [yes, no, no]),
        ("demo-2026", 131, [no, yes, no]),
        ("lesson-parity-35", 15, [no, yes, no]),
        ("lesson-parity-35", 27, [yes, no, yes]),
    ];
    let files = cases.map(|(name, start, _)| with_input(&demo(name), "Move table", "S =", start));
    for ((name, start, expected), file) in cases.into_iter().zip(office::convert(&files, "xlsx")) {
        let mut paper = Paper::read(&file);
        let table = paper.sheet("Move table");
        let shown: Vec<String> =
            table.find("Task ").into_iter().map(|label| table.after(label)[0].1.clone()).collect();
        assert_eq!(shown, expected, "{name} at {start}");
    }
}
