//! Workbooks: a file for each kind of sheet, and the parts that they share.

mod grid;
mod legend;
mod page;
mod scores;
mod theme;
mod worksheet;

use rust_xlsxwriter::utility::{cell_range_absolute, quote_sheet_name};
use rust_xlsxwriter::{DocProperties, ExcelDateTime, Workbook};

pub use theme::Theme;

use crate::solve::{Board, Frame, Layout, Room};
use crate::text::{Wording, say};
use crate::workbook::manifest::{self, Manifest};
use grid::{Band, Cells};
use page::{LINE, Page, Written};

/// The most columns and rows of a table that fit on a sheet beside its axes and texts.
pub const MAX_COLUMNS: usize = 16_383;
pub const MAX_ROWS: usize = 1_048_000;

/// A workbook in the making.
struct Book<'a> {
    wording: Wording<'a>,
    board: &'a Board,
    theme: Theme<'a>,
    workbook: Workbook,
    manifest: Manifest,
}

/// How large a window prints on one page, if its numbers have so many characters.
pub fn room(characters: usize) -> Room {
    Cells::for_length(characters.max(3)).room()
}

pub fn lesson(wording: Wording, board: &Board, theme: Theme) -> Written<Vec<u8>> {
    let mut book = Book::new(wording, board, theme, false);
    scores::main(&mut book, &say!(wording.lang, "sheet-scores"))?;
    if !board.slices.is_empty() {
        scores::slices(&mut book, &say!(wording.lang, "sheet-slices"))?;
    }
    book.finish()
}

pub fn worksheet(wording: Wording, board: &Board, theme: Theme) -> Written<Vec<u8>> {
    let mut book = Book::new(wording, board, theme, true);
    worksheet::write(&mut book)?;
    book.finish()
}

impl<'a> Book<'a> {
    fn new(wording: Wording<'a>, board: &'a Board, theme: Theme<'a>, is_worksheet: bool) -> Book<'a> {
        let manifest = Manifest::new(wording.game.without_key().to_toml(), wording.notation, is_worksheet);
        Book { wording, board, theme, workbook: Workbook::new(), manifest }
    }

    fn title(&self) -> String {
        self.theme.style.heading("title").map_or_else(|| self.wording.title(), str::to_owned)
    }

    fn add(&mut self, page: Page) -> Written {
        self.workbook.push_worksheet(page.finish()?);
        Ok(())
    }

    /// Whether a table needs words above it to say which part of the game it is.
    fn has_caption(&self, layout: &Layout) -> bool {
        layout.frame != Frame::PLAIN || self.wording.game.rules.has_memory()
    }

    fn caption(&self, page: &mut Page, cells: Cells, layout: &Layout) -> Written {
        if !self.has_caption(layout) {
            return Ok(());
        }
        if page.row > 4 {
            page.keep_together(cells.table_height(layout).saturating_add(3 * LINE));
        }
        page.heading(&self.wording.caption(layout))
    }

    /// Notes where a table is, so that it can be checked.
    fn record(&mut self, page: &Page, layout: &Layout, bands: &[Band]) {
        self.manifest.grids.extend(bands.iter().map(|band| band.record(&page.sheet.name(), layout)));
    }

    /// Pins the axes of the first table and names it `scores`, if it is a matrix.
    fn name_matrix(&mut self, page: &mut Page, bands: &[Band]) -> Written {
        let layout = &self.board.main[0].layout;
        let (Some(rows), [Band { corner, .. }]) = (&layout.rows, bands) else {
            return Ok(());
        };
        let range = cell_range_absolute(corner.row, 0, corner.row + rows.len() as u32, layout.columns.len() as u16);
        self.workbook.define_name("scores", &format!("={}!{range}", quote_sheet_name(&page.sheet.name())))?;
        grid::pin_axes(page, *corner)
    }

    fn finish(mut self) -> Written<Vec<u8>> {
        let sheet = self.workbook.add_worksheet().set_name(manifest::SHEET_NAME)?.set_hidden(true);
        sheet.write_column(0, 0, self.manifest.to_cells())?.protect();
        // A fixed date makes the same game give the same bytes.
        let created = ExcelDateTime::from_ymd(2000, 1, 1)?;
        let properties = DocProperties::new().set_title(self.title()).set_author("kamni").set_creation_datetime(&created);
        self.workbook.set_properties(&properties).save_to_buffer()
    }
}
