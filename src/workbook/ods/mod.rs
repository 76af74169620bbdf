//! Reads ods as a stream. Its rows and cells repeat by count, often a million times over,
//! so only those that hold something are expanded.

mod cell;
mod rules;
mod styles;

use std::mem::take;
use std::ops::RangeInclusive;

use itertools::iproduct;

use super::ReadError;
use super::area::Area;
use super::grid::{Address, Book, Cell, MAX_CELLS};
use super::paint::Fill;
use super::runs::Runs;
use super::xml::{Archive, Element, Node, walk};
use cell::OpenCell;
use rules::RuleReader;
use styles::Styles;

/// A fill that repeats over more rows or columns than this was given to whole ones.
const MAX_PAINTED_RUN: u64 = 500;

pub fn read(archive: &mut Archive) -> Result<Book, ReadError> {
    walk(archive, "META-INF/manifest.xml", |node| match node {
        Node::Open("encryption-data", _) => Err(ReadError::Password),
        _ => Ok(()),
    })?;
    let mut reader = Reader::default();
    walk(archive, "styles.xml", |node| reader.visit(node))?;
    walk(archive, "content.xml", |node| reader.visit(node))?;
    Ok(reader.book)
}

#[derive(Default)]
struct Reader {
    book: Book,
    styles: Styles,
    rules: RuleReader,
    /// The style of each column's cells that have none of their own.
    columns: Runs<String>,
    /// Where the next column or cell goes.
    next: Address,
    row: Row,
    cell: Option<OpenCell>,
    /// How deep inside a comment or a drawing, whose text is not the cell's.
    aside: usize,
}

#[derive(Default)]
struct Row {
    repeats: u32,
    is_hidden: bool,
    style: Option<String>,
    fills: Runs<Option<Fill>>,
    /// The cells that hold something.
    cells: Vec<(RangeInclusive<u32>, Cell)>,
}

/// So many indices from `first` on, and at least one.
fn run(first: u32, count: u32) -> RangeInclusive<u32> {
    first..=first.saturating_add(count.saturating_sub(1))
}

impl Reader {
    fn visit(&mut self, node: Node) -> Result<(), ReadError> {
        match node {
            Node::Open(..) if self.aside > 0 => self.aside += 1,
            Node::Close(_) if self.aside > 0 => self.aside -= 1,
            Node::Text(_) if self.aside > 0 => {}
            Node::Open("annotation" | "shapes" | "dde-links", _) => self.aside = 1,
            Node::Open(_, element) if element.has_prefix("draw") => self.aside = 1,
            Node::Open("table", table) => {
                let is_hidden =
                    table.get("style-name").is_some_and(|own| self.styles.is_hidden(&own));
                self.book.start_sheet(&table.get("name").unwrap_or_default(), is_hidden)?;
                (self.next, self.columns) = Default::default();
            }
            Node::Close("table") => self.close_table(),
            Node::Open("table-column", column) => {
                let columns = self.advance(column.parse("number-columns-repeated").unwrap_or(1));
                let style = column.get("default-cell-style-name");
                if let Some(style) = style
                    && self.book.room.runs.take(1)
                {
                    self.columns.push(columns, style);
                }
            }
            Node::Open("table-row", row) => {
                self.next.column = 0;
                self.row.repeats = row.parse("number-rows-repeated").unwrap_or(1);
                self.row.is_hidden = row.get("visibility").is_some_and(|own| own != "visible");
                self.row.style = row.get("default-cell-style-name");
            }
            Node::Close("table-row") => self.close_row()?,
            Node::Open("table-cell" | "covered-table-cell", cell) => self.open_cell(&cell),
            Node::Close("table-cell" | "covered-table-cell") => self.close_cell()?,
            inner => match &mut self.cell {
                Some(cell) => cell.visit(inner),
                None => {
                    self.styles.visit(&inner);
                    self.rules.visit(&inner);
                }
            },
        }
        Ok(())
    }

    /// Steps over so many columns, and gives them.
    fn advance(&mut self, count: u32) -> RangeInclusive<u32> {
        let columns = run(self.next.column, count);
        self.next.column = columns.end().saturating_add(1);
        columns
    }

    fn open_cell(&mut self, element: &Element) {
        let (cell, at) = (OpenCell::new(element), self.next);
        self.style(run(at.column, cell.repeats), element.get("style-name"));
        let span =
            |name: &str| element.parse::<u32>(name).map_or(0, |count| i64::from(count.max(1)) - 1);
        let last = at.offset(span("number-rows-spanned"), span("number-columns-spanned"));
        if let Some((sheet, last)) =
            self.book.sheets.last_mut().zip(last.filter(|&last| last != at))
        {
            sheet.merged.insert(at, last);
        }
        self.cell = Some(cell);
    }

    /// Gives these cells of the row their own style, or else the row's or their columns'.
    fn style(&mut self, columns: RangeInclusive<u32>, own: Option<String>) {
        let own = own.as_ref().or(self.row.style.as_ref());
        let styled = match own {
            Some(style) => vec![(columns, style)],
            None => self.columns.within(columns).collect(),
        };
        let rows = run(self.next.row, self.row.repeats);
        for (columns, style) in styled {
            if !self.book.room.runs.take(1) {
                return;
            }
            if !self.styles.maps(style).is_empty() {
                self.rules.cover(style, area(&rows, &columns));
            }
            if let Some(fill) = self.styles.fill(style) {
                self.row.fills.push(columns, Some(fill));
            }
        }
    }

    fn close_cell(&mut self) -> Result<(), ReadError> {
        let Some(open) = self.cell.take() else { return Ok(()) };
        let (columns, cell) = (self.advance(open.repeats), open.close());
        if cell != Cell::default() {
            self.row.cells.push((columns, cell));
        }
        match self.row.cells.len() {
            ..=MAX_CELLS => Ok(()),
            _ => Err(ReadError::TooManyCells { limit: MAX_CELLS }),
        }
    }

    fn close_row(&mut self) -> Result<(), ReadError> {
        let row = take(&mut self.row);
        let rows = run(self.next.row, row.repeats);
        self.next.row = rows.end().saturating_add(1);
        let Some(sheet) = self.book.sheets.last_mut() else { return Ok(()) };
        if row.is_hidden {
            sheet.hidden_rows.push(rows.clone(), ());
        }
        let mut stripes = Runs::default();
        for (columns, &fill) in row.fills.within(0..=u32::MAX) {
            let area = area(&rows, &columns);
            let is_short = area.height().max(area.width()) <= MAX_PAINTED_RUN;
            if is_short && self.book.room.cells.take(area.size() as usize) {
                sheet.paint.cells.extend(area.cells().map(|at| (at, fill)));
            } else {
                stripes.push(columns, fill);
            }
        }
        sheet.paint.rows.push(rows.clone(), stripes);
        for (columns, cell) in row.cells {
            for (row, column) in iproduct!(rows.clone(), columns) {
                self.book.put(Address::new(row, column), cell.clone())?;
            }
        }
        Ok(())
    }

    fn close_table(&mut self) {
        let drafts = take(&mut self.rules).drafts(&self.styles);
        if let Some(sheet) = self.book.sheets.last_mut() {
            for draft in &drafts {
                sheet.paint.rules.add(draft, &sheet.name, &mut self.book.room);
            }
        }
    }
}

fn area(rows: &RangeInclusive<u32>, columns: &RangeInclusive<u32>) -> Area {
    let first = Address::new(*rows.start(), *columns.start());
    Area { first, last: Address::new(*rows.end(), *columns.end()) }
}
