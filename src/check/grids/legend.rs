//! Finds a legend: filled cells outside the tables, with a score or a few words in or beside them.

use itertools::Itertools;

use crate::check::claim::Claim;
use crate::solve::Score;
use crate::text::Notation;
use crate::workbook::{Address, Colour, Sheet};

pub fn read(sheet: &Sheet, is_outside: impl Fn(Address) -> bool) -> Vec<(Colour, Claim)> {
    let labels = sheet.cells.iter().filter(|(at, _)| is_outside(**at)).filter_map(|(&at, cell)| {
        let text = cell.value.as_text()?;
        let swatch =
            at.offset(0, -1).filter(|&left| !sheet.cells.contains_key(&left) && is_outside(left));
        let colour = swatch.and_then(|left| sheet.fill(left)).or(sheet.fill(at))?.colour;
        let signed = || {
            Notation::Signed
                .read(text)
                .filter(|_| !text.trim().starts_with(|c: char| c.is_ascii_digit()))
        };
        in_words(text)
            .map(|claim| (colour, claim, true))
            .or_else(|| Some((colour, Claim::Exactly(signed()?), false)))
    });
    let labels = labels.unique().collect_vec();
    // A list of moves, such as `+1` and `+2`, may be filled too; a legend has both signs.
    let has =
        |wins: bool| labels.iter().any(|(_, claim, _)| Claim::Wins(wins).holds(claim.as_belief()));
    let is_alone =
        |colour: Colour| labels.iter().filter(|(other, ..)| *other == colour).count() == 1;
    let sure = labels.iter().filter(|(colour, _, in_words)| {
        is_alone(*colour) && (*in_words || (has(true) && has(false)))
    });
    sure.map(|&(colour, claim, _)| (colour, claim)).collect()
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
