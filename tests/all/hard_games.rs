//! Games that need more than a table: huge, open, cyclic and endless ones.

use kamni::Score::{Draw, Loss, Over, Win};

use crate::support::{demo, game, in_both_languages, values};

#[test]
fn the_strip_of_the_lesson_is_as_taught() {
    let positions: Vec<[i64; 1]> = (1..=15).chain([28, 29]).map(|heap| [heap]).collect();
    let scores = kamni::scores(&demo("demo-2022"), &positions).unwrap();
    let scores: Vec<String> = scores.iter().map(|score| score.unwrap().to_string()).collect();
    assert_eq!(scores.join(" "), "-6 +6 -5 +5 +4 +3 +2 -4 +4 -3 +3 -2 +2 -1 +1 +1 0");
}

#[test]
fn a_game_lost_by_the_last_move_is_counted_in_either_way() {
    let rules = "start = 'S'; moves = ['+1']; end = '>= 5'; last_wins = false";
    let scores = |text: &str| kamni::scores(&game(text), &[[2], [3], [4], [5]]).unwrap();
    assert_eq!(scores(rules), [Loss(1), Win(1), Loss(0), Over].map(Some));
    assert_eq!(
        scores(&format!("{rules}; forfeit_counts = true")),
        [Loss(2), Win(2), Loss(1), Over].map(Some)
    );
}

#[test]
fn a_cycle_that_nobody_dares_leave_is_a_draw() {
    let game = game("start = 4; moves = ['+1 if x < 6', '-1']; end = 'sum == 0'");
    assert_eq!(kamni::scores(&game, &[[1], [4]]).unwrap(), [Some(Win(1)), Some(Draw)]);
    assert_eq!(values(&game), [[0]]);
}

#[test]
fn an_endless_game_that_cannot_be_decided_is_unknown_and_not_a_draw() {
    let game = game("start = 1; moves = ['+2']; end = 'sum == 0'");
    let answer = &kamni::solve(&game).unwrap()[0];
    assert_eq!((answer.values(), answer.is_complete()), (None, false));
}

#[test]
fn a_huge_threshold_needs_no_table() {
    let shrinking = "start = 'S'; range = '20262027..'; moves = ['-2', '-6', '/7 up']; end = '<= 20262026'; \
        [[ask]]; find = '-1'; pick = 'min'; [[ask]]; find = '+2'; pick = '2 smallest'; [[ask]]; find = '-2'; pick = 'min'";
    assert_eq!(
        values(&game(shrinking)),
        [vec![141834183], vec![141834185, 141834186], vec![141834187]]
    );

    let growing = "start = 'S'; moves = ['+1', '*2']; end = '> 4000000000000'; [[ask]]; find = '+2'; [[ask]]; find = '+1'; pick = 'count'";
    assert_eq!(values(&game(growing)), [vec![1000000000000, 1999999999999], vec![2000000000000]]);

    let parity = "start = 'S'; moves = ['+1', '*2']; end = '> 1000000000'; last_wins = 'sum % 2 == 1'; [[ask]]; find = '+1'";
    assert_eq!(values(&game(parity)), [[1000000000]]);
}

#[test]
fn two_million_positions_are_counted() {
    let game = game(
        "start = ['K', 'S']; moves = ['+1', '*2']; end = '>= 2000'; [[ask]]; find = 'loss'; pick = 'count'",
    );
    assert_eq!(values(&game), [[213939]]);
}

#[test]
fn two_million_positions_are_counted_with_a_guard_too() {
    let game = game(
        "start = ['K', 'S']; range = { K = '1..1998', S = '1..1998' }; moves = ['+1', '*2 if x <= y']; end = '>= 2000'; \
        [[ask]]; find = 'loss'; pick = 'count'",
    );
    assert_eq!(values(&game), [[436804]]);
}

#[test]
fn a_period_counts_and_adds_up_any_number_of_starts() {
    let ask = |range: &str, find: &str, pick: &str| {
        values(&game(&format!(
            "start = 'S'; range = '{range}'; moves = ['-1..3']; [[ask]]; find = '{find}'; pick = '{pick}'"
        )))
    };
    // The multiples of 4 lose.
    assert_eq!(ask("1..1000000000000000", "any(loss)", "count"), [[750_000_000_000_000 - 3]]);
    assert_eq!(ask("1..4000000000", "loss", "sum"), [[2 * 1_000_000_000 * 1_000_000_001]]);
    assert_eq!(ask("1..", "loss and any(loss)", "all"), [[0; 0]]);
}

#[test]
fn the_least_values_are_found_where_no_range_can_be_ruled_out() {
    let moves = "['-k for k in 2..9 if x%k==0', \
        'x-1-k for k in 2..9 if (x-1)%k==0 and x%2!=0 and x%3!=0 and x%5!=0 and x%7!=0']";
    for range in ["10..", "10..1000000000000"] {
        let game = game(&format!(
            "start = 'S'; range = '{range}'; moves = {moves}; end = '<= 9'; [[ask]]; find = '+2'; pick = '2 smallest'"
        ));
        assert_eq!(values(&game), [[20, 24]]);
    }
}

#[test]
fn an_open_range_is_bounded_even_if_every_move_has_a_guard() {
    let rules = "start = 'S'; moves = ['/2 exact', '-3 if x % 2 == 1']; end = '<= 10'";
    let ask = "[[ask]]; find = '+2'; pick = 'max'";
    assert_eq!(
        values(&game(&format!("{rules}; {ask}"))),
        values(&game(&format!("{rules}; range = '1..200'; {ask}")))
    );
}

#[test]
fn an_open_range_without_a_bound_says_how_far_it_was_searched() {
    let rules = "start = 'S'; moves = ['-1..3']; [[ask]]; find = 'loss'";
    let answer = &kamni::solve(&game(&format!("{rules}; pick = 'count'"))).unwrap()[0];
    assert_eq!(
        (answer.values(), answer.searched_to(), answer.is_complete()),
        (Some(&[2500][..]), Some(10000), false)
    );
    assert_eq!(values(&game(&format!("{rules}; pick = '2 smallest'"))), [[4, 8]]);
}

#[test]
fn a_game_past_the_limits_is_refused_with_what_to_narrow() {
    let games = [
        "start = 'S'; moves = ['+1', '*2']; end = '>= 1000000000'; [[ask]]; find = '+1'",
        "start = [1, 1]; moves = ['+1', '*2']; end = '>= 1000000000'",
        "start = [1, 1, 1]; moves = ['+1', '*2']; end = '>= 1000000'",
        "start = 5; moves = ['+1..1000000000000']; end = '>= 99'",
    ];
    insta::assert_snapshot!(in_both_languages(games.map(|text| kamni::solve(&game(text)))));
}

#[test]
fn arithmetic_that_fails_in_play_is_an_error_that_names_the_rule() {
    let games = [
        "start = 3; moves = ['x*x']; end = 'sum == 0'",
        "start = 1; moves = ['+1', 'x + 9/(5 - x)']; end = '>= 30'",
        "start = 'S - 3'; moves = ['+1']; end = '>= 9'",
        "start = 'S'; moves = ['+1', '*2']; end = '>= 99'; [[ask]]; find = '+1'; pick = 'product'",
    ];
    insta::assert_snapshot!(in_both_languages(games.map(|text| kamni::solve(&game(text)))));
}
