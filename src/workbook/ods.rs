//! Reads ods as a stream. Its rows and cells repeat by count, often a million times over,
//! so only those that hold something are expanded.

use rustc_hash::FxHashSet;

use super::ReadError;
use super::grid::{Address, Book, Cell, Value};
use super::xml::{Archive, Element, Node, walk};

/// The most text that is kept of one cell, as in Excel.
const MAX_CELL_TEXT: usize = 4 * 32_767;

pub fn read(archive: &mut Archive) -> Result<Book, ReadError> {
    walk(archive, "META-INF/manifest.xml", |node| match node {
        Node::Open("encryption-data", _) => Err(ReadError::Password),
        _ => Ok(()),
    })?;
    let mut reader = Reader::default();
    walk(archive, "content.xml", |node| reader.visit(node))?;
    Ok(reader.book)
}

#[derive(Default)]
struct Reader {
    book: Book,
    /// The name of the style being read.
    style: String,
    hidden_styles: FxHashSet<String>,
    /// Where the next cell goes.
    next: Address,
    row_repeats: u32,
    /// The cells of this row that hold something: first column, repeats, contents.
    row: Vec<(u32, u32, Cell)>,
    cell: Option<OpenCell>,
    /// How deep inside a comment or a drawing, whose text is not the cell's.
    aside: usize,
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
            Node::Open("style", style) => self.style = style.get("name").unwrap_or_default(),
            Node::Open("table-properties", table)
                if table.get("display").as_deref() == Some("false") =>
            {
                self.hidden_styles.insert(self.style.clone());
            }
            Node::Open("table", table) => {
                let is_hidden = table
                    .get("style-name")
                    .is_some_and(|style| self.hidden_styles.contains(&style));
                self.book.start_sheet(&table.get("name").unwrap_or_default(), is_hidden);
                self.next = Address::default();
            }
            Node::Open("table-row", row) => {
                self.row_repeats = row.parse("number-rows-repeated").unwrap_or(1)
            }
            Node::Close("table-row") => self.close_row()?,
            Node::Open("table-cell" | "covered-table-cell", cell) => {
                self.cell = Some(OpenCell::new(&cell))
            }
            Node::Close("table-cell" | "covered-table-cell") => self.close_cell(),
            inner => {
                if let Some(cell) = &mut self.cell {
                    cell.visit(inner);
                }
            }
        }
        Ok(())
    }

    fn close_cell(&mut self) {
        let Some(open) = self.cell.take() else { return };
        let (column, repeats, cell) = (self.next.column, open.repeats, open.close());
        self.next.column = column.saturating_add(repeats);
        if cell != Cell::default() && repeats > 0 {
            self.row.push((column, repeats, cell));
        }
    }

    fn close_row(&mut self) -> Result<(), ReadError> {
        let rows = self.next.row..self.next.row.saturating_add(self.row_repeats);
        self.next = Address::new(rows.end, 0);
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
                self.text += &" ".repeat(spaces.parse("c").unwrap_or(1).min(MAX_CELL_TEXT))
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
