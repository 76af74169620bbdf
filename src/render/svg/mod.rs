//! A tree as a picture that needs no other file.

mod layout;

use itertools::Itertools;
use quick_xml::escape::escape;

use super::style::ink;
use super::{Palette, Style};
use crate::explain::{Kind, Rated, Tree};
use crate::text::{Shade, Wording, say};
use layout::Layout;

const FONT: f64 = 16.0;
const ROW: f64 = 36.0;
const BOX: f64 = 28.0;
const MARGIN: f64 = 24.0;
const LINE: f64 = 22.0;
const MIN_WIDTH: f64 = 720.0;
/// The viewer chooses the font, so this is the advance of a wide one, in ems.
const ADVANCE: f64 = 0.66;

struct Picture<'a> {
    wording: Wording<'a>,
    tree: &'a Tree,
    palette: Palette,
    style: &'a Style,
    layout: Layout,
    /// One for each depth.
    columns: Vec<Column>,
    /// The middle of the first row.
    top: f64,
    shapes: Vec<String>,
}

/// The left and right edges of the labels that lead into a level, and of its nodes.
struct Column {
    labels: (f64, f64),
    nodes: (f64, f64),
}

pub fn tree(wording: Wording, tree: &Tree, palette: Palette, style: &Style) -> String {
    let layout = Layout::new(tree);
    let columns = columns(wording, tree, layout.rows);
    let width = columns.last().map_or(0.0, |last| last.nodes.1 + MARGIN).max(MIN_WIDTH);
    let shapes = Vec::new();
    let mut picture = Picture { wording, tree, palette, style, layout, columns, top: 0.0, shapes };

    let title = wording.tree_title(tree, 0);
    let below_title = picture.paragraph(&title, MARGIN, width, 1.3);
    picture.top = below_title + 1.5 * ROW;
    picture.heads();
    picture.edges();
    picture.nodes();
    let lines = if tree.shape.kind == Kind::Full { "tree-bold-line" } else { "tree-bold-moves" };
    let notes = [say!(wording.lang, lines), wording.notation_note()];
    let notes = notes.into_iter().chain(wording.tree_notes(tree)).join(" ");
    let height = picture.paragraph(&notes, picture.y(picture.layout.rows), width, 0.85) + MARGIN;
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width:.0}\" height=\"{height:.0}\" \
         viewBox=\"0 0 {width:.0} {height:.0}\" font-size=\"{FONT}\" \
         font-family=\"Arial, 'Liberation Sans', 'DejaVu Sans', sans-serif\">\n\
         <title>{}</title>\n<rect width=\"100%\" height=\"100%\" fill=\"#FFFFFF\"/>\n{}\n</svg>\n",
        escape(&title),
        picture.shapes.join("\n")
    )
}

fn widest(texts: impl Iterator<Item = String>) -> f64 {
    texts.map(|text| text.chars().count()).max().unwrap_or(0) as f64 * FONT * ADVANCE
}

fn columns(wording: Wording, tree: &Tree, rows: f64) -> Vec<Column> {
    // A taller tree needs more room for its edges to fan out.
    let fan = (rows * 4.0).clamp(36.0, 110.0);
    let mut columns: Vec<Column> = Vec::new();
    for depth in 0..=tree.depth() {
        let level = |depth: usize| tree.nodes.iter().filter(move |node| node.depth == depth);
        let texts = level(depth)
            .map(|node| format!("{} {}", node.at.state.position, wording.node_mark(&node.at)));
        let own = widest(texts) + 16.0;
        columns.push(match columns.last() {
            None => Column { labels: (MARGIN, MARGIN), nodes: (MARGIN, MARGIN + own) },
            Some(before) => {
                let edges = level(depth - 1).flat_map(|node| &node.edges);
                let labels = widest(edges.map(|edge| wording.label(&edge.choice))) + 6.0;
                let after = if tree.shape.merge { fan * 1.5 } else { 14.0 };
                let head = widest([wording.turn(depth - 1)].into_iter());
                let left = before.nodes.1 + fan.max(head - labels - after - own);
                let start = left + labels + after;
                Column { labels: (left, left + labels), nodes: (start, start + own) }
            }
        });
    }
    columns
}

impl Picture<'_> {
    fn y(&self, row: f64) -> f64 {
        self.top + row * ROW
    }

    fn text(&mut self, (x, y): (f64, f64), attributes: &str, text: &str) {
        let (baseline, text) = (y + FONT * 0.35, escape(text));
        self.shapes
            .push(format!("<text x=\"{x:.1}\" y=\"{baseline:.1}\" {attributes}>{text}</text>"));
    }

    /// Writes lines down from `top`, and gives where they end.
    fn paragraph(&mut self, text: &str, top: f64, width: f64, scale: f64) -> f64 {
        let size = FONT * scale;
        let lines = textwrap::wrap(text, ((width - 2.0 * MARGIN) / (size * ADVANCE)) as usize);
        lines.iter().fold(top, |y, line| {
            self.text((MARGIN, y + LINE / 2.0), &format!("font-size=\"{size:.1}\""), line);
            y + LINE * scale
        })
    }

    fn heads(&mut self) {
        for depth in 1..self.columns.len() {
            let place = (self.columns[depth].nodes.1, self.y(-1.0));
            self.text(place, "text-anchor=\"end\" fill=\"#555555\"", &self.wording.turn(depth - 1));
        }
    }

    fn edges(&mut self) {
        let edges = self.tree.nodes.iter().enumerate().flat_map(|(from, node)| {
            node.edges.iter().enumerate().map(move |(index, edge)| (from, node.depth, index, edge))
        });
        // What stands out is drawn last, on top.
        for (from, depth, index, edge) in edges.sorted_by_key(|(.., edge)| edge.stands_out) {
            let Column { labels: (left, right), nodes: (end, _) } = self.columns[depth + 1];
            let y = self.y(self.layout.labels[from][index]);
            let start = (self.columns[depth].nodes.1, self.y(self.layout.nodes[from]));
            let end = (end, self.y(self.layout.nodes[edge.to]));
            let (stroke, weight) = match edge.stands_out {
                true => ("stroke=\"#000000\" stroke-width=\"3.5\"", "bold"),
                false => ("stroke=\"#777777\" stroke-width=\"1.2\"", "normal"),
            };
            let path = format!("{} {}", curve(start, (left, y)), curve((right, y), end));
            self.shapes.push(format!("<path d=\"{path}\" fill=\"none\" {stroke}/>"));
            let attributes = format!("text-anchor=\"middle\" font-weight=\"{weight}\"");
            self.text((left.midpoint(right), y), &attributes, &self.wording.label(&edge.choice));
        }
    }

    fn nodes(&mut self) {
        for (index, node) in self.tree.nodes.iter().enumerate() {
            let (left, right) = self.columns[node.depth].nodes;
            let (y, fill) = (self.y(self.layout.nodes[index]), self.fill(&node.at));
            // The shape tells a finished game, and the border a loss, where there is no colour.
            let radius = if node.at.is_over() { 0.0 } else { 9.0 };
            let border = if node.at.wins == Some(false) && !node.at.is_over() { 2.5 } else { 1.0 };
            self.shapes.push(format!(
                "<rect x=\"{left:.1}\" y=\"{:.1}\" width=\"{:.1}\" height=\"{BOX}\" rx=\"{radius}\" \
                 fill=\"#{fill:06X}\" stroke=\"#333333\" stroke-width=\"{border}\"/>",
                y - BOX / 2.0,
                right - left
            ));
            let ink = format!("fill=\"#{:06X}\"", ink(fill));
            self.text((left + 8.0, y), &ink, &node.at.state.position.to_string());
            let attributes = format!("{ink} text-anchor=\"end\" font-weight=\"bold\"");
            self.text((right - 8.0, y), &attributes, &self.wording.node_mark(&node.at));
        }
    }

    fn fill(&self, at: &Rated) -> u32 {
        self.style.fill(match (self.palette, at.score, at.wins) {
            (Palette::Mono, ..) => Shade::Unknown,
            (_, None, Some(true)) => Shade::LateWin,
            (_, None, Some(false)) => Shade::LateLoss,
            _ => Shade::of(at.score),
        })
    }
}

fn curve((x1, y1): (f64, f64), (x2, y2): (f64, f64)) -> String {
    let x = x1.midpoint(x2);
    format!("M{x1:.1} {y1:.1}C{x:.1} {y1:.1} {x:.1} {y2:.1} {x2:.1} {y2:.1}")
}
