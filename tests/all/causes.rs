//! One wrong idea is named once, and each slip is explained by a move.

use kamni::{CheckOptions, Game, Lang, Score};

use crate::support::pupil::*;
use crate::support::{Paper, check, demo, game, worksheet};

fn cause(paper: &Paper, game: &Game) -> String {
    let mut options = CheckOptions::default();
    options.game = Some(game.clone());
    let report = kamni::check(&paper.save(), &options);
    let json = serde_json::json!(report);
    assert_eq!(
        (&json["status"], json["causes"].as_array().unwrap().len()),
        (&"wrong".into(), 1),
        "{json}"
    );
    assert_ne!(report.details(Lang::Ru), report.details(Lang::En));
    json["causes"][0]["id"].as_str().unwrap().to_owned()
}

#[test]
fn a_misread_rule_is_named_on_typed_and_on_painted_matrices() {
    let cases = [
        ("moves = ['+1', '*2']; end = '> 77'", "strictness"),
        ("moves = ['*2']; end = '>= 77'", "forgotten-move"),
        ("moves = ['+2', '*2']; end = '>= 77'", "different-move"),
        ("moves = ['+1', '(a, b*2)']; end = '>= 77'", "one-heap-only"),
    ];
    for (rules, expected) in cases {
        let understood = game(&format!("start = [7, 'S']; {rules}"));
        let painted = matrix(&understood, |leaf, at, _, score| {
            leaf.fills.extend(paint(score).map(|colour| (at, colour)))
        });
        assert_eq!(
            cause(&typed_matrix(&understood, |score| score.to_string()), &demo("demo-2021")),
            expected
        );
        assert_eq!(cause(&painted, &demo("demo-2021")), expected, "painted");
    }
}

#[test]
fn a_misread_rule_is_named_on_a_strip() {
    let cases = [
        (
            "moves = ['-2', '/3']; end = '<= 8'",
            "moves = ['-2', '/3 up']; end = '<= 8'",
            "wrong-rounding",
        ),
        (
            "moves = ['+1', '*3']; end = '>= 50'",
            "moves = ['+1', '*3']; end = '>= 50'; last_wins = '<= 90'",
            "ending-ignored",
        ),
        (
            "moves = ['+3']; end = '>= 50'; last_wins = false",
            "moves = ['+3']; end = '>= 50'; last_wins = false; forfeit_counts = true",
            "forfeit-miscounted",
        ),
        (
            "moves = ['+1', '+3', '*2']; end = '>= 55'",
            "moves = ['+1', '+3', '*2']; end = '>= 55'; no_repeat = 'opponent'",
            "repeats-allowed",
        ),
    ];
    for (understood, real, expected) in cases {
        let [understood, real] =
            [understood, real].map(|rules| game(&format!("start = 'S'; {rules}")));
        assert_eq!(
            cause(&typed_strip(&understood, 60, |score| score.to_string()), &real),
            expected
        );
    }
}

#[test]
fn a_wrong_way_of_counting_is_named() {
    let game = demo("demo-2022");
    let counted =
        |count: fn(Score) -> i64| typed_strip(&game, 28, |score| count(score).to_string());
    let reversed = counted(|score| -score.to_string().parse::<i64>().unwrap());
    let half_moves = counted(|score| {
        score.to_string().parse::<i64>().map(|moves| 2 * moves - i64::from(moves > 0)).unwrap()
    });
    // With "any" for "all", a position's layer is its distance from the end.
    let distance = |heap: u32| (1..).find(|moves| heap << moves >= 29).unwrap() as i64;
    let hopeful = |column: u32| {
        if distance(column) % 2 == 1 { (distance(column) + 1) / 2 } else { -distance(column) / 2 }
    };
    let typed = strip(&game, 28, |leaf, column, _| leaf.put((3, column), hopeful(column)));
    let painted = strip(&game, 28, |leaf, column, _| {
        leaf.fills.extend(
            [(1, YELLOW), (-1, RED)]
                .into_iter()
                .filter(|(score, _)| *score == hopeful(column))
                .map(|(_, colour)| ((2, column), colour)),
        );
        leaf.fills.extend((hopeful(column) == 2).then_some(((2, column), GREEN)));
    });
    assert_eq!(
        [reversed, half_moves, typed, painted].map(|paper| cause(&paper, &game)),
        ["signs-reversed", "half-moves", "any-for-all", "any-for-all"]
    );
}

#[test]
fn a_dollar_too_many_is_one_mistake() {
    let paper = matrix(&demo("demo-2021"), |leaf, at, [a, b], _| {
        leaf.put(at, (2 * a + b).max(7 + 2 * b));
        leaf.formulas.insert(at, "MAX(2*$A2+B$1,$A$2+2*B$1)".into());
    });
    assert_eq!(cause(&paper, &demo("demo-2021")), "extra-dollar");
    assert_eq!(
        crate::support::errors(&check(&paper.save(), Some(&demo("demo-2021"))), "root").len(),
        1
    );
}

#[test]
fn a_wrong_idea_is_named_on_kamni_s_own_worksheet() {
    let understood = game("start = [7, 'S']; moves = ['+1', '*2']; end = '> 77'");
    assert_eq!(
        cause(&worksheet(&demo("demo-2021")).solved(&understood), &demo("demo-2021")),
        "strictness"
    );
}

#[test]
fn each_slip_is_explained_by_the_move_that_proves_it() {
    let cases = [
        (15, "+2", "The move “*2” to 30 wins at once."),
        (7, "-3", "The move “*2” to 14 leaves the opponent a lost position, −1."),
        (13, "+1", "There is no faster win: the best move is “+1” to 14, which is −1."),
        (12, "-1", "the one that holds out longest is “+1” to 13, which is +2."),
        (12, "+3", "Every move leads to a win for the opponent"),
    ];
    for (heap, mark, reason) in cases {
        let mut paper = typed_strip(&demo("demo-2022"), 28, |score| score.to_string());
        paper.first().set((3, heap), mark);
        let mut options = CheckOptions::default();
        options.game = Some(demo("demo-2022"));
        let details = kamni::check(&paper.save(), &options).details(Lang::En);
        assert!(details[0].contains(reason), "{details:?}");
    }
}
