//! The gradebook: a row for each pupil, and the class's commonest mistakes.

use itertools::Itertools;
use rust_xlsxwriter::{FormatAlign, Worksheet};

use super::formula::{fixed, format_where, with_result};
use super::grid::{self, Content};
use super::page::{Page, Piece, Written};
use super::theme::Theme;
use crate::check::grade::{BEST_WITH_BLANKS, PERCENTS, SLIPS};
use crate::text::{Lang, Shade, say};
use crate::workbook::Address;

#[derive(Default)]
pub struct Row {
    pub pupil: String,
    pub status: String,
    /// For each task, whether it earns its point; `None` if there is no ground to say.
    pub points: Vec<Option<bool>>,
    /// The cells of the working that were judged, and the slips among them.
    pub working: Option<(usize, usize)>,
    /// The cells that were asked for and are empty.
    pub blanks: usize,
    /// What the mark's formula gives before the teacher changes anything.
    pub mark: Option<usize>,
    /// Why the teacher must look. No mark is suggested until they have.
    pub review: Option<String>,
    pub remark: String,
}

/// A mistake that some pupils share.
pub struct Common {
    pub pupils: usize,
    pub what: String,
    /// A position to show on the board, with what is true of it.
    pub example: String,
}

/// The columns of the table.
struct Columns {
    points: u32,
    total: u32,
    slips: u32,
    blanks: u32,
    review: u32,
    own: u32,
    mark: u32,
}

pub fn write(
    lang: Lang,
    theme: Theme,
    tasks: &[String],
    rows: &[Row],
    common: &[Common],
) -> Written<Vec<u8>> {
    let mut workbook = super::new_workbook()?;
    workbook.push_worksheet(marks(lang, theme, tasks, rows)?);
    workbook.push_worksheet(mistakes(lang, theme, common)?);
    workbook.save_to_buffer()
}

fn marks(lang: Lang, theme: Theme, tasks: &[String], rows: &[Row]) -> Written<Worksheet> {
    let widths =
        [vec![190, 130], vec![44; tasks.len()], vec![60, 64, 64, 60, 76, 70, 64, 300]].concat();
    let total = 2 + tasks.len() as u32;
    let columns = Columns {
        points: 2,
        total,
        slips: total + 2,
        blanks: total + 3,
        review: total + 4,
        own: total + 5,
        mark: total + 6,
    };
    let mut page = Page::new(&say!(lang, "sheet-gradebook"), theme, widths)?;
    page.title(&say!(lang, "sheet-gradebook"))?;
    page.paragraph(&say!(lang, "gradebook-about"))?;
    let input = theme.input().set_align(FormatAlign::Center);
    let scale = Address::new(page.row + 1, 2);
    for (label, values) in [
        (say!(lang, "gradebook-scale"), &[3, 4, 5][..]),
        (say!(lang, "gradebook-percent"), &PERCENTS),
        (say!(lang, "gradebook-slips"), &SLIPS),
    ] {
        let row = page.line(
            &[Piece {
                columns: 0..=1,
                text: &label,
                format: theme.text().set_align(FormatAlign::Right),
            }],
            0,
        )?;
        let format = if row < scale.row { theme.axis(false) } else { input.clone() };
        // The scale is set flush right, since slips alone never give a 2.
        for (column, &value) in (2..=4).rev().zip(values.iter().rev()) {
            grid::write(
                &mut page.sheet,
                Address::new(row, column),
                Content::Number(value as i64),
                &format,
            )?;
        }
    }
    page.gap()?;
    let head = [
        vec![say!(lang, "gradebook-pupil"), say!(lang, "gradebook-status")],
        tasks.to_vec(),
        vec![
            say!(lang, "gradebook-points"),
            say!(lang, "gradebook-checked"),
            say!(lang, "gradebook-errors"),
            say!(lang, "gradebook-blanks"),
            say!(lang, "gradebook-review"),
            say!(lang, "gradebook-own"),
            say!(lang, "gradebook-mark"),
            say!(lang, "gradebook-remark"),
        ],
    ]
    .concat();
    let format = theme.axis(false).set_text_wrap();
    let pieces = (0..).zip(&head).map(|(column, text)| Piece {
        columns: column..=column,
        text,
        format: format.clone(),
    });
    let top = page.advance(38)?;
    pieces.into_iter().try_for_each(|piece| page.put(top, &piece))?;
    page.sheet.set_freeze_panes(top + 1, 1)?.set_repeat_rows(top, top)?;

    for row in rows {
        let left = theme.cell().set_text_wrap().set_align(FormatAlign::Left);
        let texts = [
            (0, &row.pupil),
            (1, &row.status),
            (columns.mark as u16 + 1, row.review.as_ref().unwrap_or(&row.remark)),
        ];
        let line = page.line(
            &texts.map(|(column, text)| Piece {
                columns: column..=column,
                text,
                format: left.clone(),
            }),
            0,
        )?;
        let at = |column: u32| Address::new(line, column);
        let number = |number: Option<usize>| {
            number.map_or(Content::Empty, |number| Content::Number(number as i64))
        };
        let points = row.points.iter().map(|point| number(point.map(usize::from)));
        let scored = row
            .points
            .iter()
            .any(Option::is_some)
            .then(|| row.points.iter().filter(|point| **point == Some(true)).count());
        let range = format!("{}:{}", at(columns.points), at(columns.total - 1));
        let sum = Content::Formula(with_result(
            &format!("IF(COUNT({range})=0,\"\",SUM({range}))"),
            scored.iter().format(""),
        ));
        let working = [
            number(row.working.map(|(checked, _)| checked)),
            number(row.working.map(|(_, slips)| slips)),
            number(Some(row.blanks).filter(|&blanks| blanks > 0)),
        ];
        for (column, content) in (columns.points..).zip(points.chain([sum]).chain(working)) {
            grid::write(&mut page.sheet, at(column), content, &theme.cell())?;
        }
        let flag = if row.review.is_some() { say!(lang, "gradebook-yes") } else { String::new() };
        page.sheet.write_string_with_format(
            line,
            columns.review as u16,
            flag,
            &theme.cell().set_bold(),
        )?;
        grid::write(&mut page.sheet, at(columns.own), Content::Empty, &input)?;
        let mark =
            with_result(&mark_formula(&columns, line, scale, &range), row.mark.iter().format(""));
        grid::write(
            &mut page.sheet,
            at(columns.mark),
            Content::Formula(mark),
            &theme.cell().set_bold(),
        )?;
    }
    let (first, last) = (
        Address::new(top + 1, columns.review),
        Address::new(page.row.max(top + 2) - 1, columns.review),
    );
    format_where(
        &mut page.sheet,
        (first, last),
        &format!("{first}<>\"\""),
        theme.conditional(Shade::Loss2),
    )?;
    page.finish()
}

/// The teacher's own mark, or else the least of what the points, the slips and the blanks allow.
fn mark_formula(columns: &Columns, row: u32, scale: Address, points: &str) -> String {
    let [total, slips, blanks, review, own] =
        [columns.total, columns.slips, columns.blanks, columns.review, columns.own]
            .map(|column| Address::new(row, column));
    let steps = |line: u32, count: usize| {
        let last = scale.column + 2;
        let [first, last] =
            [last + 1 - count as u32, last].map(|column| Address::new(line, column));
        format!("{}:{}", fixed(first), fixed(last))
    };
    let (percents, most) = (steps(scale.row, PERCENTS.len()), steps(scale.row + 1, SLIPS.len()));
    let by_points = format!("2+COUNTIF({percents},\"<=\"&ROUND(100*{total}/COUNT({points}),0))");
    let by_slips = format!("3+COUNTIF({most},\">=\"&N({slips}))");
    let by_blanks = format!("IF(N({blanks})>0,{BEST_WITH_BLANKS},5)");
    let suggested = format!("MIN({by_points},{by_slips},{by_blanks})");
    format!("IF({own}<>\"\",{own},IF(OR({review}<>\"\",{total}=\"\"),\"\",{suggested}))")
}

fn mistakes(lang: Lang, theme: Theme, common: &[Common]) -> Written<Worksheet> {
    let mut page = Page::new(&say!(lang, "sheet-common"), theme, vec![80, 270, 320])?;
    page.title(&say!(lang, "sheet-common"))?;
    let head =
        [say!(lang, "common-pupils"), say!(lang, "common-what"), say!(lang, "common-example")];
    let lines = common
        .iter()
        .map(|common| [common.pupils.to_string(), common.what.clone(), common.example.clone()]);
    for (index, line) in [head].into_iter().chain(lines).enumerate() {
        let format = if index == 0 {
            theme.axis(false)
        } else {
            theme.cell().set_text_wrap().set_align(FormatAlign::Left)
        };
        let pieces = (0..).zip(&line).map(|(column, text)| Piece {
            columns: column..=column,
            text,
            format: format.clone(),
        });
        let row = page.line(&pieces.collect_vec(), 24)?;
        if let Some(common) = index.checked_sub(1).map(|index| &common[index]) {
            grid::write(
                &mut page.sheet,
                Address::new(row, 0),
                Content::Number(common.pupils as i64),
                &theme.cell(),
            )?;
        }
    }
    page.finish()
}
