//! The contents of one cell of an ods.

use crate::workbook::dates;
use crate::workbook::grid::{Cell, Value};
use crate::workbook::xml::{Element, Node};

/// The most text that is kept of one cell, as in Excel.
const MAX_CELL_TEXT: usize = 4 * 32_767;
/// A longer run of spaces means no more than this one.
const MAX_SPACES: usize = 8;

pub struct OpenCell {
    pub repeats: u32,
    has_type: bool,
    /// A number, a date, a time or a truth value.
    typed: Option<Value>,
    has_formula: bool,
    text: String,
    in_paragraph: bool,
    /// A formula that gives empty text has an empty paragraph; one never calculated has none.
    has_paragraph: bool,
}

impl OpenCell {
    pub fn new(element: &Element) -> OpenCell {
        OpenCell {
            repeats: element.parse("number-columns-repeated").unwrap_or(1),
            has_type: element.get("value-type").is_some(),
            typed: typed(element),
            has_formula: element.get("formula").is_some(),
            text: String::new(),
            in_paragraph: false,
            has_paragraph: false,
        }
    }

    pub fn visit(&mut self, node: Node) {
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

    pub fn close(self) -> Cell {
        let is_error = self.text.starts_with('#') || self.text.starts_with("Err:");
        let value = match self.typed {
            // An error is stored as the number 0, and only its text tells.
            _ if self.has_formula && is_error => Value::Other(self.text.into()),
            Some(value) => value,
            None if self.has_formula && !self.has_type && !self.has_paragraph => {
                Value::NotCalculated
            }
            None => Value::text(&self.text),
        };
        Cell { value, has_formula: self.has_formula }
    }
}

fn typed(element: &Element) -> Option<Value> {
    match element.get("value-type")?.as_str() {
        "float" | "percentage" | "currency" => element.parse("value").map(Value::Number),
        "date" => dates::from_iso_date(&element.get("date-value")?),
        "time" => dates::from_iso_duration(&element.get("time-value")?),
        "boolean" => Some(Value::Truth(element.is_set("boolean-value"))),
        _ => None,
    }
}
