//! The gradebook's two plain lists: the common mistakes, and the files.

use rust_xlsxwriter::{Format, FormatAlign, Worksheet};

use super::{Common, FileLine};
use crate::render::xlsx::grid::{self, Content};
use crate::render::xlsx::page::{Page, Piece, Written};
use crate::render::xlsx::theme::Theme;
use crate::text::{Lang, say};
use crate::workbook::Address;

pub fn mistakes(lang: Lang, theme: Theme, common: &[Common]) -> Written<Worksheet> {
    let head = [
        say!(lang, "common-pupils"),
        say!(lang, "common-what"),
        say!(lang, "common-example"),
        say!(lang, "common-who"),
    ];
    let mut page = start(&say!(lang, "sheet-common"), theme, vec![80, 260, 400, 240], &head)?;
    for Common { pupils, what, example } in common {
        let row = line(&mut page, &["", what, example, &pupils.join(", ")], &text(theme))?;
        number(&mut page, Address::new(row, 0), Some(pupils.len()))?;
    }
    page.finish()
}

pub fn files(lang: Lang, theme: Theme, files: &[FileLine]) -> Written<Worksheet> {
    let head = [
        say!(lang, "gradebook-pupil"),
        say!(lang, "files-file"),
        say!(lang, "gradebook-status"),
        say!(lang, "gradebook-points"),
        say!(lang, "files-role"),
        say!(lang, "gradebook-remark"),
    ];
    let widths = vec![190, 280, 120, 60, 170, 320];
    let mut page = start(&say!(lang, "sheet-files"), theme, widths, &head)?;
    for FileLine { file, pupil, result, points, role, remark } in files {
        let row = line(&mut page, &[pupil, file, result, "", role, remark], &text(theme))?;
        number(&mut page, Address::new(row, 3), *points)?;
    }
    page.gap()?;
    page.paragraph(&say!(lang, "files-rule"))?;
    page.finish()
}

fn start<'a>(
    title: &str,
    theme: Theme<'a>,
    widths: Vec<u32>,
    head: &[String],
) -> Written<Page<'a>> {
    let mut page = Page::new(title, theme, widths)?;
    page.title(title)?;
    let head: Vec<&str> = head.iter().map(String::as_str).collect();
    let top = line(&mut page, &head, &theme.axis(false).set_text_wrap())?;
    page.sheet.set_freeze_panes(top + 1, 0)?.set_repeat_rows(top, top)?;
    Ok(page)
}

pub fn text(theme: Theme) -> Format {
    theme.cell().set_text_wrap().set_align(FormatAlign::Left)
}

/// Writes a text in each column, and gives the row.
pub fn line(page: &mut Page, texts: &[&str], format: &Format) -> Written<u32> {
    let piece = |(column, text)| Piece { columns: column..=column, text, format: format.clone() };
    let pieces: Vec<Piece> = (0..).zip(texts.iter().copied()).map(piece).collect();
    page.line(&pieces, 0)
}

pub fn number(page: &mut Page, at: Address, number: Option<usize>) -> Written {
    let content = number.map_or(Content::Empty, |number| Content::Number(number as i64));
    grid::write(&mut page.sheet, at, content, &page.theme.cell())
}
