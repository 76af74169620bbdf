//! Random rules and questions. Between them they use every key and every form.

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::{Config, RngSeed};

use super::{Condition, Find, Heaps, Move, Rule, Rules};

pub fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1921),
        failure_persistence: None,
        max_shrink_iters: 200,
        ..Config::default()
    }
}

/// Applies a change to each heap in turn. It gets that heap and the sum of the others.
fn each<I: IntoIterator<Item = i64>>(heaps: &[i64], change: impl Fn(i64, i64) -> I) -> Vec<Heaps> {
    let results = |index: usize| {
        change(heaps[index], sum(heaps) - heaps[index])
            .into_iter()
            .map(move |new| [&heaps[..index], &[new], &heaps[index + 1..]].concat())
    };
    (0..heaps.len()).flat_map(results).collect()
}

fn sum(heaps: &[i64]) -> i64 {
    heaps.iter().sum()
}

const GROWING: &[Move] = &[
    Rule("+1", |h| each(h, |x, _| [x + 1])),
    Rule("+3", |h| each(h, |x, _| [x + 3])),
    Rule("*2", |h| each(h, |x, _| [x * 2])),
    Rule("*3", |h| each(h, |x, _| [x * 3])),
    Rule("+2..3", |h| each(h, |x, _| x + 2..=x + 3)),
    Rule("x*3/2 exact", |h| each(h, |x, _| (x % 2 == 0).then_some(x * 3 / 2))),
    Rule("*2 if x % 3 != 0", |h| each(h, |x, _| (x % 3 != 0).then_some(x * 2))),
    Rule("+k for k in 1..min(x/4, 3) if k != 2", |h| {
        each(h, |x, _| (1..=(x / 4).min(3)).filter(|&k| k != 2).map(move |k| x + k))
    }),
    Rule("sum", |h| each(h, |x, rest| [x + rest])),
];
const SHRINKING: &[Move] = &[
    Rule("-1", |h| each(h, |x, _| [x - 1])),
    Rule("-4", |h| each(h, |x, _| [x - 4])),
    Rule("-2..3", |h| each(h, |x, _| x - 3..=x - 2)),
    Rule("/2", |h| each(h, |x, _| [x / 2])),
    Rule("/3 up", |h| each(h, |x, _| [(x + 2) / 3])),
    Rule("/2 exact", |h| each(h, |x, _| (x % 2 == 0).then_some(x / 2))),
    Rule("-3 if x % 2 == 1", |h| each(h, |x, _| (x % 2 == 1).then_some(x - 3))),
    Rule("x*2//3", |h| each(h, |x, _| [x * 2 / 3])),
];
const TWO_GROWING: &[Move] = &[
    Rule("+y", |h| each(h, |x, y| [x + y])),
    Rule("(a+1, b+2)", |h| vec![vec![h[0] + 1, h[1] + 2]]),
    Rule("(a, 3*b)", |h| vec![vec![h[0], 3 * h[1]]]),
    Rule("*2 if x < y", |h| each(h, |x, y| (x < y).then_some(x * 2))),
];
const TWO_SHRINKING: &[Move] = &[
    Rule("(a-2, b-1)", |h| vec![vec![h[0] - 2, h[1] - 1]]),
    Rule("(k, a-k) for k in 1..a-1", |h| (1..h[0]).map(|k| vec![k, h[0] - k]).collect()),
    Rule("abs(x - y) if x >= y", |h| each(h, |x, y| (x >= y).then_some((x - y).abs()))),
];
/// These go both ways within a few stones of zero.
const WANDERING: &[Move] = &[
    Rule("+1 if x < 6", |h| each(h, |x, _| (x < 6).then_some(x + 1))),
    Rule("+3 if x < 6", |h| each(h, |x, _| (x < 6).then_some(x + 3))),
    Rule("-2 if x > -3", |h| each(h, |x, _| (x > -3).then_some(x - 2))),
    Rule("(-x)", |h| each(h, |x, _| [-x])),
    Rule("abs(x - 4) % 7", |h| each(h, |x, _| [(x - 4).abs() % 7])),
    Rule("/2", |h| each(h, |x, _| [x.div_euclid(2)])),
];

const GROWN: &[Condition] = &[
    Rule(">= T", |h, t| sum(h) >= t),
    Rule("sum > T or product >= 2*T", |h, t| sum(h) > t || h.iter().product::<i64>() >= 2 * t),
    Rule("not max(a, sum - a) < T", |h, t| h[0].max(sum(h) - h[0]) >= t),
];
const SHRUNK: &[Condition] = &[
    Rule("sum <= T", |h, t| sum(h) <= t),
    Rule("sum == T", |h, t| sum(h) == t),
    Rule("a < T and true", |h, t| h[0] < t),
];
const IRREGULAR: &[Condition] = &[
    Rule("prime(sum + T)", |h, t| sum(h) + t > 1 && (2..sum(h) + t).all(|d| (sum(h) + t) % d != 0)),
    Rule("sum % 7 == T % 7", |h, t| sum(h).rem_euclid(7) == t % 7),
    Rule("sum == T", |h, t| sum(h) == t),
];
const LAST_WINS: &[Condition] = &[
    Rule("true", |_, _| true),
    Rule("true", |_, _| true),
    Rule("false", |_, _| false),
    Rule("sum % 2 == 1", |h, _| sum(h).rem_euclid(2) == 1),
    Rule("sum <= T + 6", |h, t| sum(h) <= t + 6),
    Rule("(a > 3) == (sum % 3 == 0)", |h, _| (h[0] > 3) == (sum(h) % 3 == 0)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Family {
    Growing,
    Shrinking,
    Cyclic,
    Endless,
}

pub fn rules(family: Family, heaps: usize) -> impl Strategy<Value = Rules> + use<> {
    let (moves, for_two, ends) = match family {
        Family::Growing => (GROWING, TWO_GROWING, GROWN),
        Family::Shrinking => (SHRINKING, TWO_SHRINKING, SHRUNK),
        Family::Cyclic => (WANDERING, &[][..], IRREGULAR),
        Family::Endless => (GROWING, &[][..], IRREGULAR),
    };
    let pool = [moves, if heaps == 2 { for_two } else { &[] }].concat();
    let has_end = if matches!(family, Family::Shrinking | Family::Cyclic) { 0.8 } else { 1.0 };
    let no_repeat = select(vec![None, None, None, Some("own"), Some("opponent")]);
    let odds = [0.5, 0.15, 0.4, 0.15].map(proptest::bool::weighted);
    (subsequence(pool, 1..=3), select(ends), 0.0..1.0, select(LAST_WINS), no_repeat, odds).prop_map(
        move |(
            moves,
            end,
            draw,
            last_wins,
            no_repeat,
            [forfeit_counts, once, negative, allow_idle],
        )| Rules {
            moves: moves
                .into_iter()
                .enumerate()
                .map(|(index, rule)| (rule, once && index > 0))
                .collect(),
            end: (draw < has_end).then_some(end),
            allow_negative: negative && family == Family::Cyclic,
            last_wins,
            forfeit_counts,
            no_repeat,
            allow_idle,
        },
    )
}

pub const SHALLOW: &[&str] = &["+1", "-1", "+2", "-2", "-0", "0", "blunder"];
pub const DEEP: &[&str] =
    &["+1", "-1", "+2", "-2", "+3", "-0", "0", "blunder", "win", "loss", "draw", "true"];
pub const PICKS: &[&str] =
    &["all", "min", "max", "min and max", "3 smallest", "2 largest", "count", "sum"];

pub fn find(atoms: &'static [&'static str]) -> impl Strategy<Value = Find> {
    select(atoms).prop_map(Find::Atom).prop_recursive(2, 4, 2, |inner| {
        let boxed = || inner.clone().prop_map(Box::new);
        prop_oneof![
            boxed().prop_map(Find::Any),
            boxed().prop_map(Find::All),
            boxed().prop_map(Find::Not),
            (boxed(), boxed()).prop_map(|(left, right)| Find::And(left, right)),
            (boxed(), boxed()).prop_map(|(left, right)| Find::Or(left, right)),
        ]
    })
}

/// The number of heaps, the rules, and a threshold.
pub fn small_game() -> impl Strategy<Value = (usize, Rules, i64)> {
    (select(vec![Family::Growing, Family::Shrinking, Family::Cyclic]), select(vec![1, 1, 2, 2, 3]))
        .prop_flat_map(|(family, heaps)| {
            let heaps = if family == Family::Cyclic { heaps.min(2) } else { heaps };
            (
                Just(heaps),
                rules(family, heaps),
                if family == Family::Growing { 9..18i64 } else { 0..5 },
            )
        })
}
