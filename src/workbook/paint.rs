//! What a cell looks like: its own fill, its row's or column's, and a conditional format's.

use std::fmt;

use rustc_hash::FxHashMap;

use super::area::Area;
use super::conditional::Rules;
use super::grid::{Address, Sheet, Value};
use super::runs::Runs;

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
    pub area: Area,
    /// The condition as the file has it.
    pub text: String,
}

/// All the paint of one sheet.
#[derive(Debug, Default)]
pub struct Paint {
    /// `None` hides the fill of the cell's row or column.
    pub(super) cells: FxHashMap<Address, Option<Fill>>,
    /// Runs of rows, and runs of columns within each. `None` hides the fill of the column.
    pub(super) rows: Runs<Runs<Option<Fill>>>,
    pub(super) columns: Runs<Fill>,
    pub(super) rules: Rules,
}

impl Paint {
    /// The fill of the cell's row, or else of its column.
    pub(super) fn background(&self, at: Address) -> Option<Fill> {
        match self.rows.get(at.row).and_then(|row| row.get(at.column)) {
            Some(&of_row) => of_row,
            None => self.columns.get(at.column).copied(),
        }
    }
}

impl Sheet {
    /// The cell's own fill, or else its row's or its column's. White counts as no fill.
    pub fn fill(&self, at: Address) -> Option<Fill> {
        self.paint.cells.get(&at).copied().unwrap_or_else(|| self.paint.background(at))
    }

    /// The cells that were painted one by one, and not with a whole row or column. In no order.
    pub fn painted(&self) -> impl Iterator<Item = (Address, Fill)> {
        // The last row and column that every program has.
        const FAR: Address = Address::new(65_535, 255);
        let is_stripe = |at: Address, fill: Fill| {
            let ends = [Address { row: FAR.row, ..at }, Address { column: FAR.column, ..at }];
            ends.into_iter().any(|end| self.paint.background(end) == Some(fill))
        };
        let own = self.paint.cells.iter().filter_map(|(&at, &fill)| Some((at, fill?)));
        own.filter(move |&(at, fill)| !is_stripe(at, fill))
    }

    /// The fill that the pupil sees. A conditional format covers the cell's own, even with white.
    /// Where there is no fill at all, the colour that a conditional format gives the text counts.
    pub fn seen_fill(&self, at: Address) -> Option<Fill> {
        let look = self.paint.rules.look(self, at);
        let ink = look.ink.filter(|&ink| ink != Colour::BLACK && *self.value(at) != Value::Blank);
        let ink = ink.and_then(|colour| Fill { colour, texture: Texture::Ink }.unless_white());
        look.fill.map_or_else(|| self.fill(at), Fill::unless_white).or(ink)
    }

    /// Whether a conditional format gives the cell the fill that it is seen with.
    pub fn is_coloured_by_rule(&self, at: Address) -> bool {
        self.seen_fill(at).is_some_and(|seen| Some(seen) != self.fill(at))
    }

    /// Gives the fill that the cell had.
    #[cfg(test)]
    pub fn repaint(&mut self, at: Address, fill: Option<Fill>) -> Option<Fill> {
        let before = self.fill(at);
        self.paint.cells.insert(at, fill);
        before
    }

    pub fn unread_rules(&self) -> &[UnreadRule] {
        self.paint.rules.unread()
    }
}

impl Fill {
    pub const fn solid(colour: Colour) -> Fill {
        Fill { colour, texture: Texture::Solid }
    }

    pub(super) fn unless_white(self) -> Option<Fill> {
        (self.colour != Colour::WHITE).then_some(self)
    }
}

impl Colour {
    pub const WHITE: Colour = Colour(0xFF_FFFF);
    pub const BLACK: Colour = Colour(0);

    /// Reads `#FF8000` or `ff8000`.
    pub fn parse(text: &str) -> Option<Colour> {
        let digits = text.trim().trim_start_matches('#');
        let is_hex = digits.len() == 6 && digits.bytes().all(|digit| digit.is_ascii_hexdigit());
        if is_hex { u32::from_str_radix(digits, 16).ok().map(Colour) } else { None }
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
