//! Strategies and periods, replayed against the reference rules.

use std::collections::HashMap;

use itertools::Itertools;
use kamni::{ExplainOptions, Score};
use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use serde_json::{Value, json};

use crate::reference::random::{seeded, small_game};
use crate::reference::{Node, Rules};
use crate::support::{explained, game};

struct Replay<'a> {
    rules: &'a Rules,
    nodes: &'a [Value],
    memo: HashMap<(usize, Node, u32), bool>,
}

impl Replay<'_> {
    /// Whether following the tree wins against every reply, with at most `left` moves of one's own.
    fn wins(&mut self, index: usize, node: &Node, is_winner_s_turn: bool, left: u32) -> bool {
        let key = (index, node.clone(), left);
        if let Some(&known) = self.memo.get(&key) {
            return known;
        }
        let (next, nodes) = (self.rules.next(node), self.nodes);
        let edges = nodes[index]["moves"].as_array().unwrap();
        let mut follows = |to: &Node| {
            let targets = edges.iter().map(|edge| edge["to"].as_u64().unwrap() as usize);
            targets.filter(|&target| nodes[target]["position"] == json!(to.heaps)).any(|target| {
                self.wins(target, to, !is_winner_s_turn, left - u32::from(is_winner_s_turn))
            })
        };
        let result = match (next.is_empty(), is_winner_s_turn) {
            (true, true) => {
                self.rules.is_forfeit(node) && left >= u32::from(self.rules.forfeit_counts)
            }
            (true, false) => !self.rules.is_forfeit(node),
            (false, true) => edges.len() == 1 && left > 0 && next.iter().any(follows),
            (false, false) => edges.len() == next.len() && next.iter().all(&mut follows),
        };
        self.memo.insert(key, result);
        result
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn every_strategy_wins_against_all_replies_in_the_stated_number_of_moves((heaps, rules, threshold) in small_game()) {
        let game = game(&format!("start = {:?}\n{}", vec![5; heaps], rules.to_toml(&threshold.to_string())));
        for position in (0..heaps).map(|_| 1..[0, 12, 5, 3][heaps]).multi_cartesian_product() {
            let mut options = ExplainOptions::default();
            (options.at, options.merge, options.large) = (Some(position.clone()), true, true);
            let explanation = kamni::explain(&game, &options).unwrap();
            let (is_mover_s, moves) = match explanation.score().unwrap() {
                Score::Win(moves) => (true, moves),
                Score::Loss(moves) => (false, moves),
                Score::Over | Score::Draw => continue,
            };
            let tree = &json!(explanation)["tree"];
            let mut replay = Replay { rules: &rules, nodes: tree["nodes"].as_array().unwrap(), memo: HashMap::new() };
            let start = Node { heaps: position, threshold, ..Node::default() };
            prop_assert!(replay.wins(0, &start, is_mover_s, moves), "{start:?}: {tree}");
            prop_assert!(moves == 0 || !replay.wins(0, &start, is_mover_s, moves - 1));
        }
    }

    #[test]
    fn a_period_agrees_with_the_table_from_where_it_says(
        takes in subsequence((1..12).collect_vec(), 1..4),
        end in select(vec!["", "end = '<= 6'", "end = '< 40'", "end = '== 9'", "end = '<= 5'; last_wins = false", "end = '<= 20'; last_wins = 'sum % 3 == 0'"]),
    ) {
        let moves = takes.iter().map(|take| format!("'-{take}'")).join(", ");
        let game = game(&format!("start = 'S'; moves = [{moves}]; {end}"));
        let pattern = &explained(&game, &[100])["pattern"];
        let [period, from] = ["period", "from"].map(|key| pattern[key].as_i64().unwrap());
        let heaps = (from..1500).chain(100_000..100_050).map(|heap| [heap]).collect_vec();
        for ([heap], score) in heaps.iter().zip(kamni::scores(&game, &heaps).unwrap()) {
            let loses = pattern["losing"].as_array().unwrap().contains(&json!(heap % period));
            prop_assert!(score == Some(Score::Over) || loses == matches!(score, Some(Score::Loss(_))), "{heap}: {pattern}");
        }
    }
}
