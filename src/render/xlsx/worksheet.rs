//! The worksheet: an empty grid, and boxes for the pupil's name and answers.

use itertools::Itertools;
use rust_xlsxwriter::{Format, IgnoreError, ProtectionOptions};

use super::Book;
use super::grid::{self, Cells, Content};
use super::page::{Page, Piece, Written};
use super::theme::Look;
use crate::solve::{Layout, Score};
use crate::text::{Shade, say};
use crate::workbook::Address;
use crate::workbook::manifest::Field;

pub fn write(book: &mut Book) -> Written {
    let (wording, board, lang) = (book.wording, book.board, book.wording.lang);
    let cells = Cells::for_tables(&board.main, wording.notation);
    let widths = cells.widths(board.main.iter().map(|table| &table.layout));
    let mut page = Page::new(&say!(lang, "sheet-worksheet"), book.theme, widths)?;
    page.title(&book.title())?;
    let label = page.columns(0, 150);
    let entry = page.columns(label.end() + 1, 400);
    book.manifest.name = Some(field(&mut page, &say!(lang, "worksheet-name"), label, entry)?);
    page.paragraph(&wording.rules().join(" "))?;
    page.gap()?;

    for (index, table) in board.main.iter().enumerate() {
        book.caption(&mut page, cells, &table.layout)?;
        let bands = grid::draw(&mut page, wording, cells, &table.layout, |spot| {
            match table.score(spot.row, spot.column) {
                None | Some(Score::Over) => (Content::Empty, Look::Closed),
                Some(_) => (Content::Empty, Look::Entry),
            }
        })?;
        book.record(&page, &table.layout, &bands);
        if index == 0 {
            book.name_matrix(&mut page, &bands)?;
        }
    }
    page.paragraph(&instructions(book))?;
    page.gap()?;

    let label = page.columns(0, page.width(&(0..=page.last_column())) - 190);
    let label = 0..=(*label.end()).min(page.last_column() - 1);
    for answer in &board.answers {
        let text = format!(
            "{}. {}",
            say!(lang, "task", task = answer.task()),
            wording.question(&answer.question)
        );
        let entry = label.end() + 1..=page.last_column();
        book.manifest.answers.push(field(&mut page, &text, label.clone(), entry)?);
    }
    let options = ProtectionOptions {
        format_cells: true,
        format_columns: true,
        format_rows: true,
        ..ProtectionOptions::default()
    };
    page.sheet.protect_with_options(&options);
    book.add(page)
}

fn instructions(book: &Book) -> String {
    let (wording, lang) = (book.wording, book.wording.lang);
    let layouts = || book.board.main.iter().map(|table| &table.layout);
    let axes = layouts()
        .take(1)
        .filter(|layout| !book.has_caption(layout))
        .map(|layout| wording.caption(layout));
    let shades = Shade::legend(&book.board.main);
    let special = [Shade::Loss0, Shade::Draw].into_iter().filter(|shade| shades.contains(shade));
    let special = special.map(|shade| wording.mark_note(shade));
    let gaps = layouts().any(Layout::has_gaps).then(|| say!(lang, "legend-gaps"));
    let task =
        [say!(lang, "worksheet-task")].into_iter().chain(axes).chain([wording.notation_note()]);
    task.chain(special).chain(gaps).chain([say!(lang, "worksheet-answers")]).join(" ")
}

/// A label and a box beside it. The box is text, so that `31,34` does not become a fraction.
fn field(
    page: &mut Page,
    text: &str,
    label: std::ops::RangeInclusive<u16>,
    entry: std::ops::RangeInclusive<u16>,
) -> Written<Field> {
    let format: Format = page.theme.input().set_num_format("@");
    let column = *entry.start();
    let pieces = [
        Piece { columns: label, text, format: page.theme.text() },
        Piece { columns: entry, text: "", format },
    ];
    let row = page.line(&pieces, 28)?;
    page.sheet.ignore_error(row, column, IgnoreError::NumberStoredAsText)?;
    let (label_at, at) =
        (Address::new(row, page.text_column().into()), Address::new(row, column.into()));
    Ok(Field { sheet: page.sheet.name(), label: crate::text::shortened(text, 8_000), label_at, at })
}
