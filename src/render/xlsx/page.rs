//! A sheet that is filled from the top down and knows where its printed pages end.
//!
//! All lengths are pixels at 96 to the inch, before the print scale is applied.

use std::ops::RangeInclusive;

use rust_xlsxwriter::{Format, Worksheet, XlsxError};

use super::theme::Theme;
use crate::text::shortened;
use crate::workbook::Address;

pub type Written<T = ()> = Result<T, XlsxError>;

/// A4 inside its margins, less a little for the way that programs round column widths.
const LANDSCAPE: Size = Size { width: 1000, height: 690 };
const PORTRAIT: Size = Size { width: 690, height: 1015 };
/// The print scale in percent. At the least, 10 pt prints as 8 pt.
const SCALES: RangeInclusive<u32> = 80..=125;
/// The widest sheet that prints on one page.
pub const MAX_WIDTH: u32 = LANDSCAPE.width * 100 / *SCALES.start();
pub const MAX_HEIGHT: u32 = LANDSCAPE.height * 100 / *SCALES.start();
/// Text needs about this much width, however small the table.
pub const MIN_WIDTH: u32 = 680;

pub const LINE: u32 = 17;
const PADDING: u32 = 5;
/// A generous mean width of a character, and the width of a bold digit or capital.
const LETTER: f64 = 7.2;
pub const DIGIT: u32 = 8;

#[derive(Clone, Copy)]
struct Size {
    width: u32,
    height: u32,
}

pub struct Page<'a> {
    pub sheet: Worksheet,
    pub theme: Theme<'a>,
    /// The next free row.
    pub row: u32,
    /// The columns that fit across one printed page.
    widths: Vec<u32>,
    is_landscape: bool,
    scale: u32,
    /// The height used on the current printed page, and on all of them.
    filled: u32,
    total: u32,
    breaks: Vec<u32>,
}

/// One stretch of text in a row.
pub struct Piece<'t> {
    pub columns: RangeInclusive<u16>,
    pub text: &'t str,
    pub format: Format,
}

impl<'a> Page<'a> {
    pub fn new(name: &str, theme: Theme<'a>, mut widths: Vec<u32>) -> Written<Page<'a>> {
        let mut sheet = Worksheet::new();
        sheet.set_name(name)?.set_screen_gridlines(false);
        for (column, &width) in (0..).zip(&widths) {
            sheet.set_column_width_pixels(column, width)?;
        }
        let mut width = 0;
        widths.retain(|column| {
            width += column;
            width <= MAX_WIDTH
        });
        let is_landscape = width * SCALES.start() / 100 > PORTRAIT.width;
        let paper = if is_landscape { LANDSCAPE } else { PORTRAIT };
        let scale = (paper.width * 100 / width.max(1)).clamp(*SCALES.start(), *SCALES.end());
        Ok(Page { sheet, theme, row: 0, widths, is_landscape, scale, filled: 0, total: 0, breaks: Vec::new() })
    }

    pub fn last_column(&self) -> u16 {
        self.widths.len().saturating_sub(1) as u16
    }

    pub fn width(&self, columns: &RangeInclusive<u16>) -> u32 {
        self.widths.iter().take(usize::from(*columns.end()) + 1).skip((*columns.start()).into()).sum()
    }

    /// The columns from `first` that together are at least so wide, or else all that are left.
    pub fn columns(&self, first: u16, width: u32) -> RangeInclusive<u16> {
        let last = (first..self.last_column()).find(|&last| self.width(&(first..=last)) >= width);
        first..=last.unwrap_or(self.last_column()).max(first)
    }

    fn paper_height(&self) -> u32 {
        if self.is_landscape { LANDSCAPE.height } else { PORTRAIT.height }
    }

    /// Takes the next row. Where a page is full, the printer breaks it by itself.
    pub fn advance(&mut self, height: u32) -> Written<u32> {
        self.sheet.set_row_height_pixels(self.row, height.min(540))?;
        self.filled = if self.fits(height) { self.filled + height } else { height };
        self.total = self.total.saturating_add(height);
        self.row += 1;
        Ok(self.row - 1)
    }

    fn fits(&self, height: u32) -> bool {
        self.filled.saturating_add(height) <= self.paper_height() * 100 / SCALES.start()
    }

    /// Starts a new printed page unless this much more fits on the current one.
    pub fn keep_together(&mut self, height: u32) {
        const MAX_BREAKS: usize = 1000;
        if !self.fits(height) && self.filled > 0 && self.breaks.len() < MAX_BREAKS {
            self.breaks.push(self.row);
            self.filled = 0;
        }
    }

    pub fn gap(&mut self) -> Written {
        self.advance(8).map(drop)
    }

    pub fn title(&mut self, text: &str) -> Written {
        let piece = Piece { columns: 0..=self.last_column(), text, format: self.theme.title() };
        let height = (self.height(&piece, 1.6) - PADDING) * 3 / 2 + PADDING;
        let row = self.advance(height)?;
        self.put(row, &piece)
    }

    pub fn paragraph(&mut self, text: &str) -> Written {
        self.line(&[Piece { columns: 0..=self.last_column(), text, format: self.theme.text() }], 0).map(drop)
    }

    pub fn heading(&mut self, text: &str) -> Written {
        self.line(&[Piece { columns: 0..=self.last_column(), text, format: self.theme.text().set_bold() }], 0).map(drop)
    }

    /// Writes a row of texts, tall enough for the longest and at least `least`.
    pub fn line(&mut self, pieces: &[Piece], least: u32) -> Written<u32> {
        let height = pieces.iter().map(|piece| self.height(piece, 1.0)).fold(least, u32::max);
        let row = self.advance(height)?;
        pieces.iter().try_for_each(|piece| self.put(row, piece)).map(|()| row)
    }

    /// Spreadsheets do not fit a row to merged text, so its height is estimated.
    fn height(&self, piece: &Piece, size: f64) -> u32 {
        let letters = f64::from(self.width(&piece.columns)) / (LETTER * size);
        textwrap::wrap(piece.text, (letters as usize).max(1)).len() as u32 * LINE + PADDING
    }

    /// Writes text as text, whatever it begins with.
    pub fn put(&mut self, row: u32, Piece { columns, text, format }: &Piece) -> Written {
        let (text, first, last) = (shortened(text, 8_000), *columns.start(), *columns.end());
        if first < last {
            self.sheet.merge_range(row, first, row, last, "", format)?;
        }
        self.sheet.write_string_with_format(row, first, text, format).map(drop)
    }

    /// Sets the sheet up for A4.
    pub fn finish(mut self) -> Written<Worksheet> {
        const A4: u8 = 9;
        // Pages were counted at the least scale. A single one may be enlarged as far as it fits.
        let scale = match self.breaks.is_empty() {
            true => (self.paper_height() * 100 / self.total.max(1)).clamp(*SCALES.start(), self.scale),
            false => *SCALES.start(),
        };
        let own = self.theme.style.heading("footer").unwrap_or_default().replace('&', "&&");
        let sheet = self.sheet.set_paper_size(A4).set_print_scale(scale as u16);
        sheet.set_margins(0.4, 0.4, 0.4, 0.6, 0.2, 0.25).set_print_center_horizontally(true);
        sheet.set_footer(format!("&L&10 {own}&R&10&A, &P")).set_page_breaks(&self.breaks)?;
        if self.is_landscape {
            sheet.set_landscape();
        }
        Ok(self.sheet)
    }
}

/// A cell as rust_xlsxwriter wants it.
pub fn at(address: Address) -> (u32, u16) {
    (address.row, u16::try_from(address.column).unwrap_or(u16::MAX))
}
