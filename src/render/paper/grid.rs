//! A table of scores as cells to draw, cut into bands that fit a page.

use std::ops::Range;

use itertools::Itertools;

use crate::render::style::ink;
use crate::render::{Palette, Style};
use crate::solve::{Layout, Score, skips};
use crate::text::{Shade, Wording};

/// Light enough to write over, and dark enough to outlast a photocopier.
pub const GREY: u32 = 0xD8_D8D8;

/// Its first row and its first column are the axes.
pub struct Grid {
    pub cells: Vec<Vec<Cell>>,
    /// Whether an axis leaves out values just before each row, and each column.
    pub gaps: (Vec<bool>, Vec<bool>),
    /// The cells are to be written in by hand.
    pub is_roomy: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Cell {
    pub text: String,
    pub fill: Option<u32>,
    pub ink: u32,
    pub is_bold: bool,
    pub border: Border,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Border {
    #[default]
    Thin,
    Dashed,
    Double,
    Thick,
    /// A box to write in, drawn inside the cell so that its neighbours' lines do not blur it.
    Boxed,
}

impl Cell {
    pub fn plain(text: impl ToString) -> Cell {
        Cell { text: text.to_string(), ..Cell::default() }
    }

    pub fn filled(self, fill: u32) -> Cell {
        Cell { fill: Some(fill), ink: ink(fill), ..self }
    }

    /// A score in its layer's colour, or in mono its weight and border.
    pub fn score(wording: Wording, score: Option<Score>, palette: Palette, style: &Style) -> Cell {
        let shade = Shade::of(score);
        let border = match shade {
            Shade::Loss1 => Border::Thick,
            Shade::Win2 => Border::Dashed,
            Shade::Loss2 => Border::Double,
            _ => Border::Thin,
        };
        let cell =
            Cell { is_bold: border != Border::Thin, ..Cell::plain(wording.notation.write(score)) };
        match palette {
            Palette::Mono => Cell { border, ..cell },
            Palette::Colour => cell.filled(style.fill(shade)),
        }
    }
}

impl Grid {
    pub fn new(
        wording: Wording,
        layout: &Layout,
        mut cell: impl FnMut(usize, usize) -> Cell,
    ) -> Grid {
        let axis = |text: String| Cell { is_bold: true, ..Cell::plain(text) };
        let head =
            [wording.corner(layout)].into_iter().chain(layout.columns.iter().map(i64::to_string));
        let mut cells = vec![head.map(axis).collect_vec()];
        for (row, side) in layout.row_values().into_iter().enumerate() {
            let body = (0..layout.columns.len()).map(|column| cell(row, column));
            cells.push([axis(side.iter().join(""))].into_iter().chain(body).collect());
        }
        let gaps = |axis: &[i64]| {
            [false].into_iter().chain((0..axis.len()).map(|at| skips(axis, at))).collect()
        };
        let gaps = (gaps(layout.rows.as_deref().unwrap_or(&[0])), gaps(&layout.columns));
        Grid { cells, gaps, is_roomy: false }
    }

    fn is_strip(&self) -> bool {
        self.cells[1][0].text.is_empty()
    }

    /// The widths of the side axis and of a cell, in points, and the columns of each band.
    pub fn bands(&self, width: f32) -> (f32, f32, Vec<Range<usize>>) {
        const DIGIT: f32 = 4.9;
        let longest = |cells: &mut dyn Iterator<Item = &Cell>| {
            cells.map(|cell| cell.text.chars().count()).max().unwrap_or(0) as f32 * DIGIT
        };
        let side = longest(&mut self.cells.iter().map(|row| &row[0])).max(14.0) + 8.0;
        let least = if self.is_strip() {
            24.0
        } else if self.is_roomy {
            18.0
        } else {
            14.5
        };
        let least = (longest(&mut self.cells.iter().flat_map(|row| &row[1..])) + 0.5).max(least);
        let count = self.cells[0].len() - 1;
        let bands = count.div_ceil((((width - side) / least) as usize).max(1));
        let line = count.div_ceil(bands.max(1)).max(1);
        let cell = ((width - side) / line as f32).min(least.max(26.0));
        (
            side,
            cell,
            (1..=count).step_by(line).map(|first| first..(first + line).min(count + 1)).collect(),
        )
    }
}
