//! The bare table as CSV: its axes and its scores, and nothing else.

use itertools::Itertools;

use crate::solve::{Score, Table};
use crate::text::{Notation, Wording};

pub fn table(wording: Wording, table: &Table) -> Vec<u8> {
    let layout = &table.layout;
    let score = |score: &Option<Score>| match (score, wording.notation) {
        (Some(score @ Score::Draw), _) | (Some(score), Notation::Signed) => score.to_string(),
        _ => wording.notation.write(*score),
    };
    // No field can hold a comma or a quote, so none needs quoting.
    let mut text = format!("{},{}\r\n", wording.corner(layout), layout.columns.iter().format(","));
    for (side, scores) in
        layout.row_values().into_iter().zip(table.scores.chunks(layout.columns.len()))
    {
        text += &format!("{},{}\r\n", side.iter().format(""), scores.iter().map(score).format(","));
    }
    // Without a byte order mark, Excel takes Cyrillic for Windows-1251.
    if text.is_ascii() { text } else { format!("\u{FEFF}{text}") }.into_bytes()
}
