//! Running text in no particular format, for a terminal or a page to lay out.

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Block {
    Heading(String),
    Paragraph(String),
    /// An entry of a list.
    Item(String),
    /// Lines that must not be broken or moved.
    Outline(Vec<String>),
    /// Its first row is the head.
    Table(Vec<Vec<String>>),
}
