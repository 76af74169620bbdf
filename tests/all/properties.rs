//! kamni against the reference solver, on random games.

use itertools::{Itertools, iproduct};
use kamni::{Game, Score};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};

use crate::reference::random::{DEEP, Family, PICKS, SHALLOW, find, rules, seeded, small_game};
use crate::reference::{Find, Node, Reference, Rules, pick};
use crate::support::values;

/// Longer than any forced line of the small games.
const WHOLE_GAME: u32 = 60;
/// Enough to tell +2 and −2 from anything later.
const TWO_MOVES: u32 = 5;

fn node(heaps: &[i64], threshold: i64) -> Node {
    Node { heaps: heaps.to_vec(), threshold, ..Node::default() }
}

fn parse(text: String) -> Game {
    let game = Game::from_toml(&text).unwrap_or_else(|error| panic!("{error}\n{text}"));
    assert_eq!(
        Game::from_toml(game.to_toml()).unwrap(),
        game,
        "a written game reads back the same"
    );
    game
}

/// The reported values of the unfinished starts that pass.
fn passing(
    rules: &Rules,
    horizon: u32,
    find: &Find,
    starts: impl Iterator<Item = (Node, i64)>,
) -> Vec<i64> {
    let mut reference = Reference::new(rules, horizon);
    starts
        .filter(|(node, _)| !rules.next(node).is_empty() && reference.passes(find, node))
        .map(|(_, value)| value)
        .collect()
}

fn ask(find: &Find, pick: &str) -> String {
    format!("[[ask]]\nfind = {:?}\npick = {pick:?}\n", find.text())
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn every_score_of_a_small_game_is_the_reference_s((heaps, rules, threshold) in small_game()) {
        let game = parse(format!("start = {:?}\n{}", vec![5; heaps], rules.to_toml(&threshold.to_string())));
        let positions = (0..heaps).map(|_| 0..[0, 20, 7, 4][heaps]).multi_cartesian_product().collect_vec();
        let mut reference = Reference::new(&rules, WHOLE_GAME);
        for (position, score) in positions.iter().zip(kamni::scores(&game, &positions).unwrap()) {
            prop_assert_eq!(score, Some(reference.score(&node(position, threshold))), "at {:?}", position);
        }
        let winner = match reference.score(&node(&vec![5; heaps], threshold)) {
            Score::Over => vec![],
            Score::Win(_) => vec![1],
            Score::Loss(_) => vec![2],
            Score::Draw => vec![0],
        };
        prop_assert_eq!(values(&game), [winner]);
    }

    #[test]
    fn every_question_of_a_small_game_gets_the_reference_s_answer(
        (heaps, rules, threshold) in small_game(),
        find in find(DEEP),
        how in select([PICKS, &["product"]].concat()),
        descending: bool,
    ) {
        let start = [r#""S + K""#, r#"["K", "S"]"#, r#"["K", 1, "S"]"#][heaps - 1];
        let game = parse(format!(
            "start = {start}\nrange = {{ K = '0..2', S = '1..5' }}\nwhere = 'K != S'\n{}{}report = 'K + 2*S'\ndescending = {descending}",
            rules.to_toml(&threshold.to_string()),
            ask(&find, how),
        ));
        let starts = iproduct!(0..=2, 1..=5).filter(|(k, s)| k != s);
        let starts = starts.map(|(k, s)| (node([&[s + k][..], &[k, s], &[k, 1, s]][heaps - 1], threshold), k + 2 * s));
        prop_assert_eq!(values(&game), [pick(how, passing(&rules, WHOLE_GAME, &find, starts), descending)]);
    }
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn a_long_range_is_sieved_without_loss(
        rules in prop_oneof![rules(Family::Growing, 1), rules(Family::Shrinking, 1)],
        threshold in 300..1200i64,
        find in find(SHALLOW),
        how in select(PICKS),
    ) {
        let game = parse(format!("start = 'S'\nrange = '0..2500'\n{}{}", rules.to_toml(&threshold.to_string()), ask(&find, how)));
        let starts = (0..=2500).map(|s| (node(&[s], threshold), s));
        prop_assert_eq!(values(&game), [pick(how, passing(&rules, TWO_MOVES, &find, starts), false)]);
    }

    #[test]
    fn an_open_range_is_complete_or_says_how_far_it_went(
        rules in rules(Family::Shrinking, 1),
        threshold in 0..6i64,
        atom in select(SHALLOW),
        how in select(PICKS),
    ) {
        let find = Find::Atom(atom);
        let game = parse(format!("start = 'S'\n{}{}", rules.to_toml(&threshold.to_string()), ask(&find, how)));
        let answer = &kamni::solve(&game).unwrap()[0];
        // Five half-moves divide a heap by at most 3⁵, so a complete answer lies below 2,000.
        let starts = (1..=answer.searched_to().map_or(2_000, |last| last.min(10_000))).map(|s| (node(&[s], threshold), s));
        prop_assert_eq!(answer.values().unwrap(), pick(how, passing(&rules, TWO_MOVES, &find, starts), false));
    }

    #[test]
    fn an_unknown_threshold_is_a_game_for_each_value(rules in rules(Family::Growing, 2), find in find(SHALLOW), how in select(PICKS)) {
        let game = parse(format!("start = [9, 14]\nrange = '1..300'\n{}{}", rules.to_toml("S"), ask(&find, how)));
        let starts = (1..=300).map(|s| (node(&[9, 14], s), s));
        prop_assert_eq!(values(&game), [pick(how, passing(&rules, TWO_MOVES, &find, starts), false)]);
    }

    #[test]
    fn an_endless_game_answers_a_shallow_question_exactly(rules in rules(Family::Endless, 1), threshold in 0..40i64, find in find(SHALLOW)) {
        let game = parse(format!("start = 'S'\nrange = '1..30'\n{}{}", rules.to_toml(&threshold.to_string()), ask(&find, "all")));
        let starts = (1..=30).map(|s| (node(&[s], threshold), s));
        prop_assert_eq!(values(&game), [passing(&rules, TWO_MOVES, &find, starts)]);
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    /// `if true` hides the period, so that every start is solved.
    #[test]
    fn a_period_answers_as_the_table_does(
        takes in subsequence(vec!["-1", "-2", "-3..4", "-6", "-13", "-15"], 1..4),
        end in select(vec!["", "end = '<= 7'", "end = 'sum == 3'", "end = '< 9'\nlast_wins = 'sum % 2 == 0'"]),
        start in select(vec!["S", "2*S + 1"]),
        find in find(DEEP),
        how in select(PICKS),
    ) {
        let [periodic, solved] = ["", " if true"].map(|guard| {
            let moves = takes.iter().map(|take| format!("{take}{guard}")).collect_vec();
            values(&parse(format!("start = '{start}'\nrange = '1..21000'\nmoves = {moves:?}\n{end}\n{}", ask(&find, how))))
        });
        prop_assert_eq!(periodic, solved);
    }
}
