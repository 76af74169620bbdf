//! Running text for a terminal or a text file.

use itertools::Itertools;
use textwrap::core::display_width;

use crate::text::Block;

/// Lays the blocks out in lines of `width`. `emphasise` may mark up each heading.
pub fn text(blocks: &[Block], width: usize, emphasise: impl Fn(&str) -> String) -> String {
    let fill = |text: &str, first: &str, rest: &str| {
        let options = textwrap::Options::new(width).initial_indent(first).subsequent_indent(rest);
        textwrap::fill(text, options.break_words(false))
    };
    let mut output = String::new();
    let mut previous: Option<&Block> = None;
    for block in blocks {
        output += match (previous, block) {
            (None, _) => "",
            (Some(Block::Heading(_)), Block::Paragraph(_)) | (_, Block::Item(_)) => "\n",
            _ => "\n\n",
        };
        output += &match block {
            Block::Heading(text) => emphasise(&fill(text, "", "")),
            Block::Paragraph(text) => fill(text, "", ""),
            Block::Item(text) => fill(text, "  • ", "    "),
            Block::Outline(lines) => lines.join("\n"),
            Block::Table(rows) => table(rows),
        };
        previous = Some(block);
    }
    output + "\n"
}

fn table(rows: &[Vec<String>]) -> String {
    let widest = |column: usize| rows.iter().map(|row| display_width(&row[column])).max();
    let widths = (0..rows[0].len()).filter_map(widest).collect_vec();
    let line = |row: &Vec<String>| {
        let padded = |(cell, width): (&String, &usize)| {
            format!("{cell}{}", " ".repeat(width - display_width(cell)))
        };
        row.iter().zip(&widths).map(padded).join(" │ ").trim_end().to_owned()
    };
    let rule = widths.iter().map(|&width| "─".repeat(width)).join("─┼─");
    [line(&rows[0]), rule].into_iter().chain(rows[1..].iter().map(line)).join("\n")
}
