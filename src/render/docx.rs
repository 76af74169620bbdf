//! Upright pages as a Word document, for a teacher to edit. Lengths are in twentieths of a point.

use std::io::{Cursor, Write};

use itertools::Itertools;
use quick_xml::escape::escape;
use zip::ZipWriter;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;

use super::paper::{Border, Cell, Element, Grid, LONG_SIDE, MARGIN, Paper, SHORT_SIDE, words};
use super::pdf::type_size;
use crate::text::Block;

const FIXED_PARTS: [(&str, &str); 4] = [
    ("[Content_Types].xml", include_str!("../../templates/docx/content-types.xml")),
    ("_rels/.rels", include_str!("../../templates/docx/package.rels")),
    ("word/_rels/document.xml.rels", include_str!("../../templates/docx/document.rels")),
    ("word/styles.xml", include_str!("../../templates/docx/styles.xml")),
];
const WIDTH: f32 = SHORT_SIDE - 2.0 * MARGIN;
const ANSWER_BOX: f32 = 112.0;
const SPACED: &str = r#"<w:spacing w:before="90"/>"#;

/// Writes one section, whose running text has this size.
struct Writer(f32);

pub fn write(paper: &Paper) -> ZipResult<Vec<u8>> {
    // Times is narrower and lower than the PDF's typeface, so what fits there fits here.
    let sections = paper.sections.iter().enumerate().map(|(index, section)| {
        let writer = Writer(type_size(section));
        section.elements.iter().map(|element| writer.element(element, index > 0)).join("")
    });
    let [width, height, margin] = [SHORT_SIDE, LONG_SIDE, MARGIN].map(twips);
    let document = format!(
        r#"<?xml version="1.0" encoding="UTF-8" standalone="yes"?>
<w:document xmlns:w="http://schemas.openxmlformats.org/wordprocessingml/2006/main"><w:body>{}<w:sectPr><w:pgSz w:w="{width}" w:h="{height}"/><w:pgMar w:top="{margin}" w:right="{margin}" w:bottom="{margin}" w:left="{margin}" w:header="0" w:footer="0" w:gutter="0"/></w:sectPr></w:body></w:document>"#,
        sections.format("")
    );
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, text) in FIXED_PARTS.into_iter().chain([("word/document.xml", document.as_str())]) {
        archive.start_file(name, SimpleFileOptions::default())?;
        archive.write_all(text.as_bytes())?;
    }
    Ok(archive.finish()?.into_inner())
}

fn twips(points: f32) -> u32 {
    (points * 20.0).round() as u32
}

fn paragraph(properties: &str, runs: &str) -> String {
    format!("<w:p><w:pPr>{properties}</w:pPr>{runs}</w:p>")
}

/// A paragraph so many points high. Two tables with none between them would be one.
fn gap(points: f32) -> String {
    paragraph(&format!(r#"<w:spacing w:line="{}" w:lineRule="exact"/>"#, twips(points)), "")
}

fn table(widths: &[f32], rows: impl Iterator<Item = (f32, String)>) -> String {
    let columns =
        widths.iter().map(|&width| format!(r#"<w:gridCol w:w="{}"/>"#, twips(width))).join("");
    let row = |(height, cells): (f32, String)| {
        format!(
            r#"<w:tr><w:trPr><w:cantSplit/><w:trHeight w:val="{}"/></w:trPr>{cells}</w:tr>"#,
            twips(height)
        )
    };
    format!(
        r#"<w:tbl><w:tblPr><w:tblW w:w="{}" w:type="dxa"/><w:tblLayout w:type="fixed"/><w:tblCellMar><w:left w:w="0" w:type="dxa"/><w:right w:w="0" w:type="dxa"/></w:tblCellMar></w:tblPr><w:tblGrid>{columns}</w:tblGrid>{}</w:tbl>{}"#,
        twips(widths.iter().sum()),
        rows.map(row).join(""),
        gap(5.0)
    )
}

/// `borders` are the top, left, bottom and right.
fn cell(width: f32, borders: Option<[Border; 4]>, fill: Option<u32>, content: &str) -> String {
    let line = |(side, border): (&str, Border)| {
        let (kind, eighths) = match border {
            Border::Thin => ("single", 2),
            Border::Dashed => ("dashed", 10),
            Border::Double => ("double", 4),
            Border::Thick | Border::Boxed => ("single", 14),
        };
        let colour = if border == Border::Thin { "888888" } else { "000000" };
        format!(r#"<w:{side} w:val="{kind}" w:sz="{eighths}" w:color="{colour}"/>"#)
    };
    let borders = ["top", "left", "bottom", "right"]
        .into_iter()
        .zip(borders.into_iter().flatten())
        .map(line)
        .join("");
    let fill =
        fill.map(|fill| format!(r#"<w:shd w:val="clear" w:color="auto" w:fill="{fill:06X}"/>"#));
    format!(
        r#"<w:tc><w:tcPr><w:tcW w:w="{}" w:type="dxa"/><w:tcBorders>{borders}</w:tcBorders>{}<w:vAlign w:val="center"/></w:tcPr>{content}</w:tc>"#,
        twips(width),
        fill.unwrap_or_default()
    )
}

impl Writer {
    fn run(&self, text: &str, scale: f32, is_bold: bool) -> String {
        let (bold, size) = (if is_bold { "<w:b/>" } else { "" }, (self.0 * scale * 2.0).round());
        let glued = words(text).map(|word| word.replace(' ', "\u{A0}")).join(" ");
        let text = escape(glued + if text.ends_with(' ') { " " } else { "" });
        format!(
            r#"<w:r><w:rPr>{bold}<w:sz w:val="{size}"/></w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>"#
        )
    }

    fn element(&self, element: &Element, starts_page: bool) -> String {
        match element {
            Element::Title(title, label) => {
                let properties = format!(
                    r#"{}<w:pBdr><w:bottom w:val="single" w:sz="6" w:space="2" w:color="000000"/></w:pBdr><w:tabs><w:tab w:val="right" w:pos="{}"/></w:tabs>"#,
                    if starts_page { "<w:pageBreakBefore/>" } else { "" },
                    twips(WIDTH)
                );
                let runs = [self.run(title, 1.3, true), self.run(label, 1.1, false)];
                paragraph(&properties, &runs.join("<w:r><w:tab/></w:r>"))
            }
            Element::Text(block) => self.block(block),
            Element::Note(text) => paragraph("", &self.run(text, 0.9, false)) + &gap(6.0),
            Element::Grid(grid) => gap(7.0) + &self.grid(grid),
            Element::Task { label, text, prompt } => {
                let runs = self.run(&format!("{label} "), 1.0, true) + &self.run(text, 1.0, false);
                let cells = [
                    cell(
                        WIDTH - ANSWER_BOX,
                        None,
                        None,
                        &paragraph(r#"<w:ind w:right="200"/>"#, &runs),
                    ),
                    cell(
                        ANSWER_BOX,
                        Some([Border::Thick; 4]),
                        None,
                        &paragraph(r#"<w:ind w:left="80"/>"#, &self.run(prompt, 0.8, false)),
                    ),
                ];
                table(&[WIDTH - ANSWER_BOX, ANSWER_BOX], [(28.0, cells.concat())].into_iter())
            }
        }
    }

    fn block(&self, block: &Block) -> String {
        let line = |text: &String| {
            paragraph(SPACED, &self.run(text, 1.0, matches!(block, Block::Heading(_))))
        };
        match block {
            Block::Heading(text) | Block::Paragraph(text) | Block::Item(text) => line(text),
            Block::Outline(lines) => lines.iter().map(line).join(""),
            Block::Table(rows) => rows.iter().map(|row| line(&row.join("; "))).join(""),
        }
    }

    fn grid(&self, grid: &Grid) -> String {
        let (side, width, bands) = grid.bands(WIDTH);
        let band = |band: std::ops::Range<usize>| {
            let columns = [0].into_iter().chain(band).collect_vec();
            let widths =
                columns.iter().map(|&column| if column == 0 { side } else { width }).collect_vec();
            let border = |row: Option<usize>, at: Option<usize>| {
                Some(grid.cells.get(row?)?[*columns.get(at?)?].border)
            };
            let own = |row: usize, at: usize| {
                let Cell { text, fill, is_bold, border: own, .. } = &grid.cells[row][columns[at]];
                // Neighbours share a line, and programs differ on whose word counts.
                let (here, there) = (Some(row), Some(at));
                let neighbours = [
                    (row.checked_sub(1), there),
                    (here, at.checked_sub(1)),
                    (Some(row + 1), there),
                    (here, Some(at + 1)),
                ];
                let borders =
                    neighbours.map(|(row, at)| border(row, at).unwrap_or_default().max(*own));
                let content =
                    paragraph(r#"<w:jc w:val="center"/>"#, &self.run(text, 0.82, *is_bold));
                cell(widths[at], Some(borders), *fill, &content)
            };
            let row =
                |row: usize| (self.0 * 1.6, (0..columns.len()).map(|at| own(row, at)).join(""));
            table(&widths, (0..grid.cells.len()).map(row))
        };
        bands.into_iter().map(band).join("")
    }
}
