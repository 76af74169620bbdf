//! The worksheet: the statement, a table to fill in, and boxes for the pupil's name and answers.

use std::ops::RangeInclusive;

use rust_xlsxwriter::{Format, IgnoreError, ProtectionOptions};

use super::Book;
use super::grid::{self, Cells, Content};
use super::page::{Page, Piece, Written};
use super::theme::Look;
use crate::text::{say, shortened};
use crate::variant::{Drill, Role};
use crate::workbook::Address;
use crate::workbook::manifest::Field;

pub fn write(book: &mut Book, drills: &[Drill]) -> Written {
    let (wording, board, lang) = (book.wording, book.board, book.wording.lang);
    // Sized by the axes alone, since even a width could tell of the scores.
    let cells = Cells::for_axes(drills.iter().map(|drill| &drill.table.layout), wording.notation);
    let widths = cells.widths(drills.iter().map(|drill| &drill.table.layout));
    let mut page = Page::new(&say!(lang, "sheet-worksheet"), book.theme, widths)?;
    let assignment = book.manifest.assignment.clone();
    let variant = assignment.as_ref().map(|own| say!(lang, "variant", number = own.variant));
    page.title(&[book.title()].into_iter().chain(variant).collect::<Vec<_>>().join(". "))?;
    let label = page.columns(0, 150);
    let entry = page.columns(label.end() + 1, 400);
    let name = assignment.and_then(|own| own.name).unwrap_or_default();
    book.manifest.name =
        Some(field(&mut page, (&say!(lang, "worksheet-name"), label), (&name, entry))?);
    wording.statement().iter().try_for_each(|paragraph| page.paragraph(paragraph))?;
    page.gap()?;

    for (index, drill) in drills.iter().enumerate() {
        let layout = &drill.table.layout;
        if drills.len() > 1 {
            book.caption(&mut page, cells, layout)?;
        }
        let bands = grid::draw(&mut page, wording, cells, layout, |spot| {
            let look = match drill.role(spot.row, spot.column) {
                Role::Asked => Look::Entry,
                Role::Given => Look::Given,
                Role::Closed => Look::Closed,
                Role::Free => Look::Total(None),
            };
            (Content::Empty, look)
        })?;
        book.record(&page, layout, &bands);
        if index == 0 {
            book.name_matrix(&mut page, &bands)?;
        }
    }
    book.manifest.deepest = drills[0].deepest.map(|layer| layer.0 / 2);
    page.paragraph(&format!(
        "{} {}",
        drills[0].instructions(wording),
        say!(lang, "worksheet-answers")
    ))?;
    page.gap()?;

    let label = page.columns(0, page.width(&(0..=page.last_column())) - 190);
    let label = 0..=(*label.end()).min(page.last_column() - 1);
    for answer in &board.answers {
        let text = format!(
            "{}. {}",
            say!(lang, "task", task = answer.task()),
            wording.exam_question(answer)
        );
        let entry = label.end() + 1..=page.last_column();
        book.manifest.answers.push(field(&mut page, (&text, label.clone()), ("", entry))?);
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

/// A label and a box beside it, locked if it is filled already.
/// The box is text, so that `31,34` does not become a fraction.
fn field(
    page: &mut Page,
    (text, label): (&str, RangeInclusive<u16>),
    (filled, entry): (&str, RangeInclusive<u16>),
) -> Written<Field> {
    let format: Format =
        if filled.is_empty() { page.theme.input() } else { page.theme.text().set_bold() };
    let column = *entry.start();
    let pieces = [
        Piece { columns: label, text, format: page.theme.text() },
        Piece { columns: entry, text: filled, format: format.set_num_format("@") },
    ];
    let row = page.line(&pieces, 28)?;
    page.sheet.ignore_error(row, column, IgnoreError::NumberStoredAsText)?;
    let (label_at, at) =
        (Address::new(row, page.text_column().into()), Address::new(row, column.into()));
    Ok(Field { sheet: page.sheet.name(), label: shortened(text, 8_000), label_at, at })
}
