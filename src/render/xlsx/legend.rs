//! The key to a table's colours and marks.

use itertools::Itertools;

use super::grid::{self, Content};
use super::page::{Page, Piece, Written};
use super::theme::Look;
use crate::text::{Shade, Wording};
use crate::workbook::Address;

/// A sample cell and what it means.
pub struct Entry {
    pub content: Content,
    pub look: Look,
    pub meaning: String,
}

impl Entry {
    pub fn score(wording: Wording, shade: Shade) -> Entry {
        Entry {
            content: Content::Score(shade.sample()),
            look: Look::Score(shade),
            meaning: wording.meaning(shade),
        }
    }
}

/// Draws the entries side by side, as many to a row as fit.
pub fn draw(page: &mut Page, entries: Vec<Entry>) -> Written {
    const ENTRY_WIDTH: u32 = 265;
    let last = page.last_column();
    let across = (page.width(&(1..=last)) / ENTRY_WIDTH).max(1) as u16;
    let span = last / across;
    for row in &entries.into_iter().chunks(across.into()) {
        let row = row.zip((1..).step_by(span.into())).collect_vec();
        let format = page.theme.text().set_indent(1);
        let piece = |(entry, first): &'_ (Entry, u16)| {
            (first + 1..=first + span - 1, entry.meaning.clone())
        };
        let texts = row.iter().map(piece).collect_vec();
        let pieces = texts.iter().map(|(columns, text)| Piece {
            columns: columns.clone(),
            text,
            format: format.clone(),
        });
        let line = page.line(&pieces.collect_vec(), 24)?;
        for (entry, column) in row {
            let format = page.theme.look(entry.look);
            grid::write(
                &mut page.sheet,
                Address::new(line, column.into()),
                entry.content,
                &format,
            )?;
        }
    }
    Ok(())
}
