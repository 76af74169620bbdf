//! Right sheets are drawn at random, and then one mistake is planted in each.

mod answers;
mod grids;
mod problem;
mod trees;

use std::collections::BTreeMap;

use kamni::{CheckOptions, Status};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::support::Paper;
use problem::Problem;

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn between(&mut self, low: i64, high: i64) -> i64 {
        low + i64::from(self.0.next_u32()) % (high - low + 1)
    }

    pub fn one_in(&mut self, count: i64) -> bool {
        self.between(1, count) == 1
    }

    pub fn try_pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        let mut items = Vec::from_iter(items);
        let last = items.len().checked_sub(1)?;
        Some(items.swap_remove(self.between(0, last as i64) as usize))
    }

    pub fn pick<T>(&mut self, items: impl IntoIterator<Item = T>) -> T {
        self.try_pick(items).unwrap()
    }
}

/// A right sheet, and the same with a mistake of the named kind.
pub struct Pair {
    layout: &'static str,
    right: Paper,
    planted: Option<(&'static str, Paper)>,
}

fn draw(problem: &Problem, dice: &mut Dice) -> Pair {
    let mut pair =
        if dice.one_in(4) { trees::draw(problem, dice) } else { grids::draw(problem, dice) };
    if dice.one_in(3) {
        return pair;
    }
    let style = answers::Style::draw(&pair.right, dice);
    if dice.one_in(3) || pair.planted.is_none() {
        let mut planted = pair.right.clone();
        style.write(planted.first(), &answers::one_wrong(&problem.answers, dice));
        pair.planted = Some(("wrong answer", planted));
    } else if let Some((_, planted)) = &mut pair.planted {
        style.write(planted.first(), &problem.answers);
    }
    style.write(pair.right.first(), &problem.answers);
    pair
}

/// `KAMNI_SEEDS=1000..5000` draws other sheets, and `KAMNI_KEEP=FOLDER` saves those that fail.
#[test]
fn planted_mistakes_are_not_missed_and_right_sheets_are_not_blamed() {
    let seeds = std::env::var("KAMNI_SEEDS").unwrap_or("0..500".into());
    let (first, last) = seeds.split_once("..").unwrap();
    let mut tally: BTreeMap<(&str, &str), BTreeMap<String, usize>> = BTreeMap::new();
    let (mut right, mut planted) = (Vec::new(), Vec::new());
    for seed in first.parse::<u64>().unwrap()..last.parse().unwrap() {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(seed));
        let problem = Problem::draw(&mut dice);
        let pair = draw(&problem, &mut dice);
        let mut options = CheckOptions::default();
        options.game = Some(problem.game.clone());
        for (kind, paper) in [("right", pair.right)].into_iter().chain(pair.planted) {
            let file = paper.save();
            let status = kamni::check(&file, &options).status();
            *tally
                .entry((kind, pair.layout))
                .or_default()
                .entry(format!("{status:?}"))
                .or_default() += 1;
            if kind == "right" { &mut right } else { &mut planted }.push(status);
            if let Ok(folder) = std::env::var("KAMNI_KEEP")
                && (kind == "right") != (status == Status::Correct)
            {
                std::fs::write(format!("{folder}/{seed} {kind}.xlsx"), file).unwrap();
                std::fs::write(format!("{folder}/{seed}.toml"), problem.game.to_toml()).unwrap();
            }
        }
    }
    tally.iter().for_each(|(what, statuses)| println!("{what:?}: {statuses:?}"));
    let count = |all: &[Status], status| all.iter().filter(|own| **own == status).count();
    for (name, all) in [("right", &right), ("planted", &planted)] {
        let [correct, wrong] = [Status::Correct, Status::Wrong].map(|status| count(all, status));
        println!("{name}: {correct} correct and {wrong} wrong of {}", all.len());
    }
    assert_eq!(count(&right, Status::Wrong), 0);
    assert!(100 * count(&right, Status::Correct) >= 95 * right.len());
    assert!(100 * count(&planted, Status::Correct) <= planted.len());
    assert!(10 * planted.len() >= 9 * right.len());
}
