//! The sweep itself, against the reference solver and against the general method.

#[allow(dead_code, reason = "the other tests use the rest of it")]
#[path = "../../../tests/all/reference/mod.rs"]
mod reference;

use itertools::Itertools;
use proptest::prelude::*;
use proptest::sample::select;
use reference::random::{Family, rules, seeded};
use reference::{Node, Reference, Rule};

use super::*;
use crate::game::Game;
use crate::solve::sweeper::Sweeper;
use crate::solve::{Budget, Known, Solver};

fn swept(game: &Game, states: &[State]) -> Result<Vec<Score>, Refusal> {
    Sweeper::new(&game.rules).scores(states, Budget::FULL.cells, &Watch::default())
}

fn game(lines: &str) -> Game {
    Game::parse(&lines.replace("; ", "\n")).unwrap()
}

fn grid(heaps: usize, sizes: RangeInclusive<i64>) -> Vec<State> {
    let positions = (0..heaps).map(|_| sizes.clone()).multi_cartesian_product();
    positions.map(|heaps| State::fresh(&heaps)).collect()
}

/// Growth that only guards stop, and moves whose forms the other tests lack.
const GUARDED: &[reference::Move] = &[
    Rule("+2 if sum < 12", |h| each(h, |x| (h.iter().sum::<i64>() < 12).then_some(x + 2))),
    Rule("x*x + 1 if sum < 9", |h| each(h, |x| (h.iter().sum::<i64>() < 9).then_some(x * x + 1))),
    Rule("x*3/2 up if sum <= 10", |h| {
        each(h, |x| (h.iter().sum::<i64>() <= 10).then_some((x * 3 + 1) / 2))
    }),
    Rule("+1 if sum < 11 and not prime(x)", |h| {
        each(h, |x| (h.iter().sum::<i64>() < 11 && ![2, 3, 5, 7].contains(&x)).then_some(x + 1))
    }),
];

fn each(heaps: &[i64], change: impl Fn(i64) -> Option<i64>) -> Vec<Vec<i64>> {
    let changed =
        |at: usize| Some([&heaps[..at], &[change(heaps[at])?], &heaps[at + 1..]].concat());
    (0..heaps.len()).filter_map(changed).collect()
}

/// The number of heaps, rules that run one way, and a threshold.
fn one_way_game() -> impl Strategy<Value = (usize, reference::Rules, i64)> {
    let kinds = (select(vec![Family::Growing, Family::Shrinking, Family::Endless]), 1..=3usize);
    let games = kinds.prop_flat_map(|(family, heaps)| {
        let threshold = if family == Family::Growing { 9..18i64 } else { 0..5 };
        let guarded = proptest::sample::subsequence(GUARDED, 3);
        (rules(family, heaps), guarded, threshold).prop_map(
            move |(mut rules, guarded, threshold)| {
                if family == Family::Endless {
                    rules.moves.iter_mut().zip(guarded).for_each(|((rule, _), own)| *rule = own);
                }
                (heaps, reference::Rules { allow_idle: false, ..rules }, threshold)
            },
        )
    });
    // Splitting a heap may enlarge the other, and the sieve cannot bound `sum - a`.
    games.prop_filter("it is for the graph", |(_, rules, _)| {
        let text = rules.to_toml("0");
        !text.contains("a-k") && !text.contains("sum - a")
    })
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn every_score_is_the_reference_s((heaps, rules, threshold) in one_way_game(), is_unknown: bool) {
        let is_unknown = is_unknown && rules.end.is_some();
        let written = if is_unknown { "S".into() } else { threshold.to_string() };
        let game = game(&format!("start = {:?}\n{}", vec![5; heaps], rules.to_toml(&written)));
        let parameter = if is_unknown { threshold } else { 0 };
        let states = grid(heaps, 0..=[0, 20, 7, 3][heaps]);
        let states = states.into_iter().map(|state| State { parameter, ..state }).collect_vec();
        let mut reference = Reference::new(&rules, 60);
        for (state, score) in states.iter().zip(swept(&game, &states).unwrap()) {
            let node = Node { heaps: state.position.to_vec(), threshold, ..Node::default() };
            prop_assert_eq!(score, reference.score(&node), "at {}", state.position);
        }
    }
}

#[test]
fn long_rows_and_long_games_get_the_general_method_s_scores() {
    let games = [
        (
            "start = 1; moves = ['+1', '+3', '*2']; end = '>= 9000'; last_wins = 'sum < 12000'",
            1..=9000,
        ),
        (
            "start = 1; moves = ['+1', '+2', '*2 once', 'x once']; end = '>= 5000'; no_repeat = 'own'",
            1..=5000,
        ),
        ("start = 1; moves = ['-1', '-4 if x % 3 == 0']", 0..=70_000),
        ("start = 1; moves = ['-1']", 65_000..=65_526),
        ("start = 1; moves = ['-1']", 140_000..=140_001),
        ("start = 1; moves = ['-k for k in 1..x/200 + 1', '/3 up']; end = 'sum == 7'", 0..=4200),
        ("start = 1; moves = ['-2', '-5']; end = '< -40'; allow_negative = true", -50..=50),
        ("start = 1; moves = ['+1', '+2']; end = '>= 30'; allow_idle = true", 0..=40),
        ("start = [1, 1]; moves = ['+1', '*y']; end = 'product >= 900'", 1..=60),
        ("start = [1, 1]; moves = ['+2', '(b + a, b + 1)']; end = 'a*a + b*b > 5000'", 0..=75),
        (
            "start = [1, 1]; moves = ['-1', 'min(x, y)', 'x - abs(a - b)']; end = 'min(a, b) < 4'",
            0..=60,
        ),
        (
            "start = [1, 1]; moves = ['+3', '*2']; end = 'max(a, b) >= 70'; last_wins = 'a != b'",
            0..=75,
        ),
    ];
    for (text, sizes) in games {
        let game = game(text);
        let states = grid(game.rules.heaps, sizes);
        let general = Solver::assuming(&game.rules, Known::default()).scores(&states);
        assert!(swept(&game, &states).unwrap().into_iter().map(Some).eq(general), "{text}");
    }
}

#[test]
fn a_game_that_does_not_run_one_way_is_refused() {
    let games = [
        "moves = ['+1', '-1 if x == 20']; end = '>= 30'",
        "moves = ['+1', 'x if x == 20']; end = '>= 30'; allow_idle = true",
        "moves = ['+1', 'x + 9/abs(20 - x)']; end = '>= 30'",
        "moves = ['+2']; end = 'sum == 30'",
    ];
    for text in games {
        let refusal = swept(&game(&format!("start = 1; {text}")), &grid(1, 1..=5));
        assert_eq!(refusal, Err(Refusal::Unsuited), "{text}");
    }
}

#[test]
fn a_table_is_kept_when_a_larger_one_is_refused() {
    let game = game("start = [1, 1]; moves = ['-1', '/2']");
    let (mut sweeper, watch) = (Sweeper::new(&game.rules), Watch::default());
    let [near, far] = [[40, 40], [40_000, 40_000]].map(|heaps| State::fresh(&heaps));
    let scores = sweeper.scores(&[near], 1_000_000, &watch).unwrap();
    assert_eq!(sweeper.scores(&[far], 1_000_000, &watch), Err(Refusal::TooLarge));
    assert_eq!(sweeper.score(&near), Some(scores[0]));
}
