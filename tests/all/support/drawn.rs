//! A sheet that is drawn as text.

use itertools::Itertools;
use kamni::Game;

use super::{At, Paper, game};

const COLOURS: [(&str, u32); 7] = [
    ("f", 0xFFF8CC),
    ("g", 0x92D050),
    ("r", 0xFF0000),
    ("b", 0x00B0F0),
    ("y", 0xFFFF00),
    ("p", 0x7030A0),
    ("k", 0xD9D9D9),
];

/// A line that begins with `|` is a row, and `14#r` is a red cell with 14 in it. `@ B2:N9 g B2>7`
/// is a conditional format, a line that begins with `#` is a comment, and the others are the game.
pub fn drawn(text: &str) -> (Game, Paper) {
    let mut paper = Paper::new();
    let rows = text.lines().filter_map(|line| line.strip_prefix('|'));
    for (row, cells) in (0..).zip(rows) {
        for (column, cell) in (0..).zip(cells.split('|')) {
            let (value, letter) = cell.trim().split_once('#').unwrap_or((cell.trim(), ""));
            paper.first().fills.extend(colour(letter).map(|colour| ((row, column), colour)));
            match value.parse() {
                Ok(number) if !value.starts_with('+') => paper.first().put((row, column), number),
                _ if value.is_empty() => {}
                _ => paper.first().set((row, column), value),
            }
        }
    }
    for rule in text.lines().filter_map(|line| line.strip_prefix("@ ")) {
        let (first, last, letter, formula) = rule.splitn(4, [':', ' ']).collect_tuple().unwrap();
        let range = (cell(first), cell(last));
        paper.first().rules.push((range, format!("={formula}"), colour(letter).unwrap()));
    }
    (game(&text.lines().filter(|line| !line.starts_with(['|', '#', '@'])).join("\n")), paper)
}

fn colour(letter: &str) -> Option<u32> {
    COLOURS.iter().find(|(own, _)| *own == letter).map(|(_, colour)| *colour)
}

fn cell(name: &str) -> At {
    (name[1..].parse::<u32>().unwrap() - 1, u32::from(name.as_bytes()[0] - b'A'))
}
