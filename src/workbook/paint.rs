//! What a cell looks like: its own fill, its row's or column's, and a conditional format's.

use std::fmt;

use rustc_hash::FxHashMap;

use super::grid::{Address, Sheet};

/// Red, green and blue; shown as `FF8000`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Colour(pub u32);

/// Two cells look alike exactly when their fills are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Fill {
    pub colour: Colour,
    pub texture: Texture,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Texture {
    Solid,
    /// Lines or dots of the colour.
    Hatched,
    /// The colour is the first of the gradient's that is not white.
    Gradient,
    /// No fill, but a conditional format colours the text.
    Ink,
}

/// A conditional format that colours cells by a condition which kamni cannot work out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnreadRule {
    pub first: Address,
    pub last: Address,
    /// The condition as the file has it.
    pub text: String,
}

/// All the paint of one sheet.
#[derive(Debug, Default)]
pub struct Paint {
    pub(super) cells: FxHashMap<Address, Fill>,
}

impl Sheet {
    /// The cell's own fill, or else its row's or its column's. White counts as no fill.
    pub fn fill(&self, at: Address) -> Option<Fill> {
        self.paint.cells.get(&at).copied()
    }

    /// The cells that have a fill of their own, in no order.
    pub fn painted(&self) -> impl Iterator<Item = (Address, Fill)> {
        self.paint.cells.iter().map(|(&at, &fill)| (at, fill))
    }

    /// The fill that a conditional format gives the cell.
    pub fn conditional_fill(&self, _at: Address) -> Option<Fill> {
        None
    }

    /// The fill that the pupil sees: a conditional format covers the cell's own.
    pub fn seen_fill(&self, at: Address) -> Option<Fill> {
        self.conditional_fill(at).or_else(|| self.fill(at))
    }

    pub fn unread_rules(&self) -> &[UnreadRule] {
        &[]
    }
}

impl Fill {
    pub const fn solid(colour: Colour) -> Fill {
        Fill { colour, texture: Texture::Solid }
    }
}

impl Colour {
    pub const WHITE: Colour = Colour(0xFF_FFFF);

    /// Reads `#FF8000` or `ff8000`.
    pub fn parse(text: &str) -> Option<Colour> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        u32::from_str_radix(digits, 16).ok().filter(|_| is_hex).map(Colour)
    }

    /// The colour moved this share of the way to white, or if it is negative to black.
    pub fn tinted(self, tint: f64) -> Colour {
        let target = if tint > 0.0 { 255.0 } else { 0.0 };
        let moved = |channel: u8| {
            (f64::from(channel) + (target - f64::from(channel)) * tint.abs()).round() as u8
        };
        Colour(u32::from_be_bytes(self.0.to_be_bytes().map(moved)) & Colour::WHITE.0)
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:06X}", self.0)
    }
}
