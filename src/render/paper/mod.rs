//! What goes on printed pages, in no particular format. `pdf` and `docx` lay it out.

mod grid;
pub mod handout;
pub mod key;
pub mod lesson;

use itertools::Itertools;

pub use grid::{Border, Cell, Grid};

use crate::text::Block;

/// A4 and its margins, in points.
pub const SHORT_SIDE: f32 = 595.3;
pub const LONG_SIDE: f32 = 841.9;
pub const MARGIN: f32 = 36.0;

pub struct Paper {
    pub title: String,
    pub is_landscape: bool,
    pub sections: Vec<Section>,
}

/// It begins on a new page.
pub struct Section {
    pub elements: Vec<Element>,
    /// The type is made smaller, within reason, to keep it to one page.
    pub is_one_page: bool,
}

pub enum Element {
    /// A page's first line, with a label at its right end.
    Title(String, String),
    Text(Block),
    /// Small print.
    Note(String),
    Grid(Grid),
    /// A question, with a box for the answer.
    Task {
        label: String,
        text: String,
        prompt: String,
    },
}

impl Element {
    pub fn paragraph(text: String) -> Element {
        Element::Text(Block::Paragraph(text))
    }
}

/// The pieces of a text that a line may break between. `1 ≤ S ≤ 69`, `(7, 31)` and `2 stones` stay whole.
pub fn words(text: &str) -> impl Iterator<Item = String> {
    let is_sign = |word: &str| ["≤", "≥", "<", ">", "=", "≠", "→"].contains(&word);
    let is_open = |word: &str| {
        let inside = word.rsplit_once('(').map_or("", |(_, inside)| inside);
        inside.ends_with(',') && inside.chars().all(|c| c.is_ascii_digit() || ", -".contains(c))
    };
    text.split(' ').filter(|word| !word.is_empty()).map(String::from).coalesce(
        move |left, right| {
            let holds_on = left
                .rsplit(' ')
                .next()
                .is_some_and(|last| (is_sign(last) && last != "→") || last.parse::<u8>().is_ok());
            match (holds_on || is_open(&left) || is_sign(&right) || right == "—") && left.len() < 40
            {
                true => Ok(format!("{left} {right}")),
                false => Err((left, right)),
            }
        },
    )
}
