//! Reads ods as a stream. Its rows and cells repeat by count, often a million times over,
//! so only those that hold something are expanded.

use rustc_hash::FxHashMap;

use super::ReadError;
use super::grid::{Address, Book, Cell, MAX_CELLS, Value};
use super::paint::Colour;
use super::xml::{Archive, Element, Node, walk};

/// The most text that is kept of one cell, as in Excel.
const MAX_CELL_TEXT: usize = 4 * 32_767;
/// A longer run of spaces means no more than this one.
const MAX_SPACES: usize = 8;
const MAX_COLUMNS: u32 = 16_384;
const MAX_STYLES: usize = 100_000;

/// A fill that repeats over more rows or columns than this is a background or a guide.
const MAX_PAINTED_RUN: u32 = 500;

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
    /// The name of the style being read.
    style: String,
    styles: FxHashMap<String, Style>,
    /// Where each run of columns ends, with the fill of its cells that have no style.
    columns: Vec<(u32, Option<Colour>)>,
    has_painted_columns: bool,
    row_style: Option<String>,
    /// The filled cells of this row.
    row_fills: Vec<(u32, Colour)>,
    /// Where the next cell goes.
    next: Address,
    row_repeats: u32,
    /// The cells of this row that hold something: first column, repeats, contents.
    row: Vec<(u32, u32, Cell)>,
    cell: Option<OpenCell>,
    /// How deep inside a comment or a drawing, whose text is not the cell's.
    aside: usize,
}

#[derive(Default)]
struct Style {
    parent: Option<String>,
    /// White stands for a fill that is switched off.
    fill: Option<Colour>,
    is_hidden: bool,
}

struct OpenCell {
    repeats: u32,
    kind: Option<String>,
    number: Option<f64>,
    has_formula: bool,
    text: String,
    in_paragraph: bool,
    /// A formula that gives empty text has an empty paragraph; one never calculated has none.
    has_paragraph: bool,
}

impl Reader {
    fn visit(&mut self, node: Node) -> Result<(), ReadError> {
        match node {
            Node::Open(..) if self.aside > 0 => self.aside += 1,
            Node::Close(_) if self.aside > 0 => self.aside -= 1,
            Node::Text(_) if self.aside > 0 => {}
            Node::Open("annotation" | "shapes" | "frame" | "custom-shape" | "dde-links", _) => {
                self.aside = 1
            }
            Node::Open("style", style) if self.styles.len() < MAX_STYLES => {
                self.style = style.get("name").unwrap_or_default();
                self.styles.insert(
                    self.style.clone(),
                    Style { parent: style.get("parent-style-name"), ..Style::default() },
                );
            }
            Node::Close("style") => self.style.clear(),
            Node::Open("table-properties" | "table-cell-properties", properties) => {
                if let Some(style) = self.styles.get_mut(&self.style) {
                    style.is_hidden = properties.get("display").as_deref() == Some("false");
                    style.fill = properties
                        .get("background-color")
                        .map(|fill| Colour::parse(&fill).unwrap_or(Colour::WHITE));
                }
            }
            Node::Open("table", table) => {
                let is_hidden = table
                    .get("style-name")
                    .and_then(|name| self.styles.get(&name))
                    .is_some_and(|style| style.is_hidden);
                self.book.start_sheet(&table.get("name").unwrap_or_default(), is_hidden)?;
                (self.next, self.columns) = Default::default();
            }
            Node::Open("table-column", column) => {
                let first = self.columns.last().map_or(0, |(end, _)| *end);
                let fill =
                    column.get("default-cell-style-name").and_then(|style| self.fill(&style));
                self.has_painted_columns |= fill.is_some();
                self.columns.push((
                    first.saturating_add(column.parse("number-columns-repeated").unwrap_or(1)),
                    fill,
                ));
            }
            Node::Open("table-row", row) => {
                self.row_repeats = row.parse("number-rows-repeated").unwrap_or(1);
                self.row_style = row.get("default-cell-style-name");
            }
            Node::Close("table-row") if self.book.sheets.is_empty() => self.row.clear(),
            Node::Close("table-row") => self.close_row()?,
            Node::Open("table-cell" | "covered-table-cell", cell) => self.open_cell(&cell),
            Node::Close("table-cell" | "covered-table-cell") => self.close_cell()?,
            inner => {
                if let Some(cell) = &mut self.cell {
                    cell.visit(inner);
                }
            }
        }
        Ok(())
    }

    /// A style's own fill, or else its nearest ancestor's.
    fn fill(&self, name: &str) -> Option<Colour> {
        const MAX_ANCESTORS: usize = 16;
        let ancestors = std::iter::successors(self.styles.get(name), |style| {
            self.styles.get(style.parent.as_ref()?)
        });
        ancestors
            .take(MAX_ANCESTORS)
            .find_map(|style| style.fill)
            .filter(|&fill| fill != Colour::WHITE)
    }

    fn open_cell(&mut self, element: &Element) {
        let (cell, at) = (OpenCell::new(element), self.next);
        let own =
            element.get("style-name").or(self.row_style.clone()).map(|style| self.fill(&style));
        let has_room = self.book.takes_paint() && (own.is_some() || self.has_painted_columns);
        if self.row_repeats <= MAX_PAINTED_RUN && own != Some(None) && has_room {
            let of_column = |column: u32| {
                self.columns.get(self.columns.partition_point(|(end, _)| *end <= column))?.1
            };
            let end = at.column.saturating_add(cell.repeats.min(MAX_PAINTED_RUN));
            let columns = at.column..end.min(MAX_COLUMNS);
            self.row_fills
                .extend(columns.filter_map(|column| {
                    Some((column, own.unwrap_or_else(|| of_column(column))?))
                }));
        }
        let span = |name: &str| element.parse::<u32>(name).map_or(0, |count| i64::from(count) - 1);
        let last = at
            .offset(span("number-rows-spanned"), span("number-columns-spanned"))
            .filter(|&last| last != at);
        if let Some((sheet, last)) = self.book.sheets.last_mut().zip(last) {
            sheet.merged.insert(at, last);
        }
        self.cell = Some(cell);
    }

    fn close_cell(&mut self) -> Result<(), ReadError> {
        let Some(open) = self.cell.take() else { return Ok(()) };
        let (column, repeats, cell) = (self.next.column, open.repeats, open.close());
        self.next.column = column.saturating_add(repeats);
        if cell != Cell::default() && repeats > 0 {
            self.row.push((column, repeats, cell));
        }
        if self.row.len() > MAX_CELLS {
            Err(ReadError::TooManyCells { limit: MAX_CELLS })
        } else {
            Ok(())
        }
    }

    fn close_row(&mut self) -> Result<(), ReadError> {
        let rows = self.next.row..self.next.row.saturating_add(self.row_repeats);
        self.next = Address::new(rows.end, 0);
        let sheet = self.book.sheets.len().checked_sub(1);
        for (sheet, (column, fill), row) in
            itertools::iproduct!(sheet, std::mem::take(&mut self.row_fills), rows.clone())
        {
            self.book.paint(sheet, Address::new(row, column), fill);
        }
        for (first, repeats, cell) in self.row.drain(..) {
            for (row, column) in
                itertools::iproduct!(rows.clone(), first..first.saturating_add(repeats))
            {
                self.book.put(Address::new(row, column), cell.clone())?;
            }
        }
        Ok(())
    }
}

impl OpenCell {
    fn new(element: &Element) -> OpenCell {
        OpenCell {
            repeats: element.parse("number-columns-repeated").unwrap_or(1),
            kind: element.get("value-type"),
            number: element.parse("value"),
            has_formula: element.get("formula").is_some(),
            text: String::new(),
            in_paragraph: false,
            has_paragraph: false,
        }
    }

    fn visit(&mut self, node: Node) {
        match node {
            _ if self.text.len() > MAX_CELL_TEXT => {}
            Node::Open("p", _) => {
                (self.in_paragraph, self.has_paragraph) = (true, true);
                self.text.extend((!self.text.is_empty()).then_some('\n'));
            }
            Node::Close("p") => self.in_paragraph = false,
            Node::Open("s", spaces) => {
                self.text += &" ".repeat(spaces.parse("c").unwrap_or(1).min(MAX_SPACES))
            }
            Node::Open("tab" | "line-break", _) => self.text.push(' '),
            Node::Text(text) if self.in_paragraph => self.text += text,
            _ => {}
        }
    }

    fn close(self) -> Cell {
        let value = match (self.kind.as_deref(), self.number) {
            // An error is stored as the number 0, and only its text tells.
            _ if self.has_formula
                && (self.text.starts_with('#') || self.text.starts_with("Err:")) =>
            {
                Value::Other(self.text.into())
            }
            (Some("float" | "percentage" | "currency"), Some(number)) => Value::Number(number),
            (Some("date" | "time" | "boolean"), _) => Value::Other(self.text.into()),
            (None, _) if self.has_formula && !self.has_paragraph => Value::NotCalculated,
            _ => Value::text(&self.text),
        };
        Cell { value, has_formula: self.has_formula }
    }
}
