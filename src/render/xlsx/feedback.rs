//! A pupil's own tables, copied into a new workbook with the wrong cells marked and explained.

use itertools::Itertools;
use rust_xlsxwriter::{Format, FormatAlign, FormatBorder, Note, Workbook, Worksheet};
use rustc_hash::FxHashMap;

use super::page::{Page, Piece, Written, at};
use super::theme::{Theme, outlined};
use crate::check::{Kind, Mistake};
use crate::render::style::ink;
use crate::text::{Wording, say, shortened};
use crate::workbook::{Address, Book, Colour, Sheet, Value};

/// The most cells that are copied from one sheet, and the most mistakes that are spelt out.
const MAX_CELLS: usize = 100_000;
const MAX_REMARKS: usize = 300;

pub struct Feedback<'a> {
    pub title: &'a str,
    /// The verdict, the causes and the doubts.
    pub paragraphs: Vec<String>,
    /// Slips first.
    pub mistakes: Vec<&'a Mistake>,
    /// The sheets that were checked.
    pub sheets: Vec<&'a str>,
    /// Point at the cells without giving the values.
    pub hints_only: bool,
}

pub fn write(wording: Wording, theme: Theme, book: &Book, feedback: &Feedback) -> Written<Vec<u8>> {
    let lang = wording.lang;
    let remark = |mistake: &Mistake| match (feedback.hints_only, mistake.kind) {
        (false, _) => wording.correction(mistake),
        (true, Kind::Root) => say!(lang, "hint-root"),
        (true, Kind::Follows) => say!(lang, "hint-follows"),
    };
    let remarks = feedback
        .mistakes
        .iter()
        .take(MAX_REMARKS)
        .map(|&mistake| (mistake, remark(mistake)))
        .collect_vec();
    let mut workbook = super::new_workbook()?;
    let mut page = Page::new(&say!(lang, "sheet-remarks"), theme, vec![130, 170, 370])?;
    page.title(feedback.title)?;
    feedback.paragraphs.iter().try_for_each(|text| page.paragraph(text))?;
    if !remarks.is_empty() {
        page.paragraph(&say!(lang, "feedback-legend"))?;
        page.gap()?;
    }
    let format = theme.cell().set_text_wrap().set_align(FormatAlign::Left);
    for (mistake, remark) in &remarks {
        let texts = [
            format!("{}!{}", mistake.place.sheet, mistake.place.cell),
            wording.subject(&mistake.subject),
            remark.clone(),
        ];
        let pieces = (0..).zip(&texts).map(|(column, text)| Piece {
            columns: column..=column,
            text,
            format: format.clone(),
        });
        page.line(&pieces.collect_vec(), 0)?;
    }
    workbook.push_worksheet(page.finish()?);

    for (number, source) in (1..).zip(feedback.sheets.iter().filter_map(|name| book.sheet(name))) {
        let mut sheet = copy(theme, source, &feedback.mistakes)?;
        let own = remarks.iter().filter(|(mistake, _)| {
            mistake.place.sheet == source.name && mistake.kind == Kind::Root
        });
        for (mistake, remark) in own.filter(|(mistake, _)| fits(mistake.place.cell)) {
            let (row, column) = at(mistake.place.cell);
            sheet.insert_note(
                row,
                column,
                &Note::new(remark).add_author_prefix(false).set_width(260).set_height(110),
            )?;
        }
        name(&mut sheet, &mut workbook, &source.name, number)?;
        workbook.push_worksheet(sheet);
    }
    workbook.save_to_buffer()
}

/// Keeps the pupil's name for a sheet, unless Excel would refuse it.
fn name(sheet: &mut Worksheet, workbook: &mut Workbook, own: &str, number: usize) -> Written {
    let is_taken =
        workbook.worksheets().iter().any(|other| other.name().to_lowercase() == own.to_lowercase());
    if is_taken || sheet.set_name(own).is_err() {
        sheet.set_name(format!("({number})"))?;
    }
    Ok(())
}

fn fits(cell: Address) -> bool {
    (cell.row as usize) < super::MAX_ROWS && (cell.column as usize) <= super::MAX_COLUMNS
}

/// Copies values and fills. A formula is copied as its result.
fn copy(theme: Theme, source: &Sheet, mistakes: &[&Mistake]) -> Written<Worksheet> {
    let own = mistakes.iter().rev().filter(|mistake| mistake.place.sheet == source.name);
    let kinds: FxHashMap<Address, Kind> =
        own.map(|mistake| (mistake.place.cell, mistake.kind)).collect();
    let last = source.cells.keys().fold(Address::default(), |last, at| {
        Address::new(last.row.max(at.row), last.column.max(at.column))
    });
    let painted = source
        .painted()
        .map(|(at, _)| at)
        .filter(|at| at.row <= last.row + 1 && at.column <= last.column + 1);
    let cells = source
        .cells
        .keys()
        .copied()
        .chain(painted.sorted())
        .take(MAX_CELLS)
        .chain(kinds.keys().copied())
        .filter(|at| fits(*at));

    let mut sheet = Worksheet::new();
    let mut formats = FxHashMap::default();
    for address in cells {
        let (value, (row, column)) = (source.value(address), at(address));
        let look = Look {
            paint: source.seen_fill(address).map(|fill| fill.colour),
            is_slip: kinds.get(&address).map(|kind| *kind == Kind::Root),
            is_long: value.as_text().is_some_and(|text| text.chars().count() > 5),
        };
        let format = formats.entry(look).or_insert_with(|| look.format(theme));
        match value {
            Value::Number(number) if number.is_finite() => {
                sheet.write_number_with_format(row, column, *number, format)
            }
            _ => sheet.write_string_with_format(
                row,
                column,
                shortened(&value.to_string(), 1_000),
                format,
            ),
        }?;
    }
    let digits = source
        .cells
        .values()
        .filter_map(|cell| cell.value.integer())
        .map(|number| number.to_string().len())
        .fold(3, usize::max);
    let (_, last_column) = at(last);
    sheet.set_column_range_width_pixels(
        0,
        last_column.min(super::MAX_COLUMNS as u16),
        digits.min(10) as u32 * super::page::DIGIT + 8,
    )?;
    sheet
        .set_paper_size(9)
        .set_landscape()
        .set_print_headings(true)
        .set_print_scale(80)
        .set_margins(0.4, 0.4, 0.4, 0.4, 0.2, 0.2);
    Ok(sheet)
}

/// All that decides the format of a copied cell.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Look {
    paint: Option<Colour>,
    /// Whether a wrong cell is a slip of its own. `None` for a right one.
    is_slip: Option<bool>,
    is_long: bool,
}

impl Look {
    fn format(self, theme: Theme) -> Format {
        let align = if self.is_long { FormatAlign::Left } else { FormatAlign::Center };
        let mut format = theme.plain().set_align(align);
        if let Some(paint) = self.paint {
            // The paint of the right cells is paled, so that the marked ones stand out.
            let Colour(rgb) = if self.is_slip.is_some() { paint } else { paint.tinted(0.6) };
            format = format.set_background_color(rgb).set_font_color(ink(rgb));
        }
        match self.is_slip {
            Some(true) => outlined(format.set_bold(), FormatBorder::Thick),
            Some(false) => outlined(format, FormatBorder::MediumDashed),
            None => format,
        }
    }
}
