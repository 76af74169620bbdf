//! The paint and the merged ranges of one sheet of an xlsx.

use std::ops::RangeInclusive;

use super::rules::RuleReader;
use super::styles::Styles;
use crate::workbook::ReadError;
use crate::workbook::area::Area;
use crate::workbook::grid::{Address, Sheet};
use crate::workbook::paint::Fill;
use crate::workbook::room::Room;
use crate::workbook::runs::Runs;
use crate::workbook::xml::{Archive, Element, Node, walk};

struct Reader<'a> {
    styles: &'a Styles,
    sheet: &'a mut Sheet,
    room: &'a mut Room,
    columns: Vec<(RangeInclusive<u32>, Fill)>,
    /// The number of the row being read, from 1.
    row: u32,
    /// Where a cell with no address goes.
    next: Address,
    rules: RuleReader,
}

pub fn read(
    archive: &mut Archive,
    part: &str,
    styles: &Styles,
    sheet: &mut Sheet,
    room: &mut Room,
) -> Result<(), ReadError> {
    let (columns, row, next, rules) = Default::default();
    let mut reader = Reader { styles, sheet, room, columns, row, next, rules };
    walk(archive, part, |node| {
        reader.visit(node);
        Ok(())
    })
}

impl Reader<'_> {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Open("col", column) => self.column(&column),
            Node::Open("sheetData", _) => {
                self.sheet.paint.columns = self.columns.drain(..).collect();
            }
            Node::Open("row", row) => self.row(&row),
            Node::Open("c", cell) => self.cell(&cell),
            Node::Open("mergeCell", range) => {
                let range = range.get("ref").and_then(|name| Area::parse(&name));
                let range = range.filter(|range| range.size() > 1);
                self.sheet.merged.extend(range.map(|range| (range.first, range.last)));
            }
            other => {
                if let Some(draft) = self.rules.visit(other, self.styles) {
                    self.sheet.paint.rules.add(&draft, &self.sheet.name, self.room);
                }
            }
        }
    }

    fn fill(&self, element: &Element, attribute: &str) -> Option<Fill> {
        self.styles.fill(element.parse(attribute).unwrap_or(0))
    }

    fn column(&mut self, column: &Element) {
        let index = |name: &str| column.parse::<u32>(name)?.checked_sub(1);
        if let Some((first, last)) = index("min").zip(index("max"))
            && let Some(fill) = self.fill(column, "style")
            && self.room.runs.take(1)
        {
            self.columns.push((first..=last, fill));
        }
    }

    fn row(&mut self, row: &Element) {
        self.row = row.parse("r").unwrap_or(self.row.saturating_add(1));
        self.next = Address::new(self.row.saturating_sub(1), 0);
        if row.is_set("hidden") {
            self.sheet.hidden_rows.push(self.next.row..=self.next.row, ());
        }
        if row.is_set("customFormat") && self.room.runs.take(1) {
            let across = Runs::from_iter([(0..=u32::MAX, self.fill(row, "s"))]);
            self.sheet.paint.rows.push(self.next.row..=self.next.row, across);
        }
    }

    fn cell(&mut self, cell: &Element) {
        let at = cell.get("r").and_then(|name| Address::parse(&name)).unwrap_or(self.next);
        self.next.column = at.column.saturating_add(1);
        let fill = self.fill(cell, "s");
        let makes_a_difference = fill.is_some() || self.sheet.paint.background(at).is_some();
        if makes_a_difference && self.room.cells.take(1) {
            self.sheet.paint.cells.insert(at, fill);
        }
    }
}
