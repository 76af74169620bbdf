//! Finds a legend: filled cells outside the tables, with a score or a few words in or beside them.

use itertools::Itertools;

use crate::check::claim::Claim;
use crate::check::evidence::Evidence;
use crate::solve::Score;
use crate::text::Notation;
use crate::workbook::{Address, Fill, Value};

/// One line of a legend.
struct Entry {
    fill: Fill,
    claim: Claim,
    is_in_words: bool,
}

/// What the legend says each fill means.
pub fn read(evidence: &Evidence, is_outside: impl Fn(Address) -> bool) -> Vec<(Fill, Claim)> {
    let entry = |(at, value): (Address, &Value)| {
        let (claim, is_in_words) = meaning(value)?;
        if !is_outside(at) {
            return None;
        }
        let is_swatch =
            |left: &Address| *evidence.value(*left) == Value::Blank && is_outside(*left);
        let swatch = at.offset(0, -1).filter(is_swatch).and_then(|left| evidence.fill(left));
        Some(Entry { fill: swatch.or(evidence.fill(at))?, claim, is_in_words })
    };
    let entries = evidence.values().filter_map(entry).unique_by(|own| (own.fill, own.claim));
    let entries = entries.collect_vec();
    // A list of moves, such as `+1` and `+2`, may be filled too; a legend has both signs.
    let has_both_signs = !entries.iter().map(|entry| is_win(entry.claim)).all_equal();
    let uses = entries.iter().counts_by(|entry| entry.fill);
    let sure =
        entries.iter().filter(|own| uses[&own.fill] == 1 && (own.is_in_words || has_both_signs));
    sure.map(|entry| (entry.fill, entry.claim)).collect()
}

fn is_win(claim: Claim) -> bool {
    matches!(claim, Claim::Exactly(Score::Win(_)) | Claim::Wins(true))
}

/// What a label says, and whether it says so in words.
fn meaning(value: &Value) -> Option<(Claim, bool)> {
    let text = value.as_text()?;
    let has_sign = !text.trim().starts_with(|c: char| c.is_ascii_digit());
    match Notation::Signed.read(text) {
        Some(score) => has_sign.then_some((Claim::Exactly(score), false)),
        None => Some((in_words(text)?, true)),
    }
}

/// Reads «выигрыш в два хода» or "loss in 1".
fn in_words(text: &str) -> Option<Claim> {
    const NUMBERS: [&[&str]; 3] = [
        &["1", "один", "перв", "one"],
        &["2", "два", "втор", "two"],
        &["3", "три", "трет", "three"],
    ];
    let text = text.to_lowercase();
    let words =
        text.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect_vec();
    let is = |word: &str, stems: &[&str]| {
        stems.iter().any(|stem| word == *stem || (!stem.is_ascii() && word.starts_with(stem)))
    };
    // Any other opening, such as a player's name, could turn the meaning round.
    let wins = [(true, ["выигрыш", "win"]), (false, ["проигрыш", "loss"])];
    let (wins, _) =
        wins.into_iter().find(|(_, stems)| words.first().is_some_and(|word| is(word, stems)))?;
    let moves = (1..)
        .zip(NUMBERS)
        .filter(|(_, stems)| words.iter().any(|word| is(word, stems)))
        .map(|(moves, _)| moves);
    let is_plain = |word: &&str| {
        ["в", "за"].contains(word)
            || is(word, &["in", "move", "moves", "ход", "позици", "position"])
            || NUMBERS.iter().any(|stems| is(word, stems))
    };
    match moves.at_most_one().ok()? {
        _ if !words[1..].iter().all(is_plain) => None,
        Some(moves) => {
            Some(Claim::Exactly(if wins { Score::Win(moves) } else { Score::Loss(moves) }))
        }
        None => Some(Claim::Wins(wins)),
    }
}
