//! The fills of an xlsx's cell styles, and the looks of its conditional formats.

use super::colours::{Named, Scheme};
use super::parts::Parts;
use crate::workbook::ReadError;
use crate::workbook::conditional::Look;
use crate::workbook::paint::{Colour, Fill, Texture};
use crate::workbook::xml::{Archive, Element, Node, walk};

/// Excel allows some 65,000 styles.
const MAX_ENTRIES: usize = 200_000;
const MAX_STOPS: usize = 8;

pub struct Styles {
    scheme: Scheme,
    cells: Vec<Option<Fill>>,
    conditional: Vec<Look>,
}

/// The styles part as it is written. Its palette comes last, so colours are resolved afterwards.
#[derive(Default)]
struct Listed {
    section: Option<Section>,
    entries: usize,
    fills: Vec<Format>,
    /// The index of each cell style's fill.
    cells: Vec<usize>,
    conditional: Vec<Format>,
    palette: Vec<Named>,
}

#[derive(Clone, Copy, PartialEq)]
enum Section {
    Fills,
    Cells,
    Conditional,
    Palette,
}

/// A fill, or a conditional format's fill and font.
#[derive(Default)]
pub struct Format {
    is_in_font: bool,
    pattern: Option<Pattern>,
    foreground: Option<Named>,
    background: Option<Named>,
    stops: Vec<Named>,
    font: Option<Named>,
}

#[derive(Clone, Copy)]
enum Pattern {
    Empty,
    Solid,
    Hatched,
    Gradient,
}

impl Styles {
    pub fn read(archive: &mut Archive, parts: &Parts) -> Result<Styles, ReadError> {
        let mut listed = Listed::default();
        walk(archive, &parts.styles, |node| {
            listed.visit(node);
            Ok(())
        })?;
        let scheme = Scheme::read(archive, &parts.theme, &listed.palette)?;
        let fill = |&index: &usize| listed.fills.get(index)?.fill(&scheme)?.unless_white();
        Ok(Styles {
            cells: listed.cells.iter().map(fill).collect(),
            conditional: listed.conditional.iter().map(|format| format.look(&scheme)).collect(),
            scheme,
        })
    }

    pub fn fill(&self, style: usize) -> Option<Fill> {
        *self.cells.get(style)?
    }

    pub fn look(&self, index: usize) -> Look {
        self.conditional.get(index).copied().unwrap_or_default()
    }

    /// The look of a format that a rule carries within itself.
    pub fn look_of(&self, format: &Format) -> Look {
        format.look(&self.scheme)
    }
}

impl Listed {
    fn visit(&mut self, node: Node) {
        match node {
            Node::Open(name, _) if self.section.is_none() => self.section = Section::named(name),
            Node::Close(name) if Section::named(name) == self.section => self.section = None,
            Node::Open(name, element) if self.is_new_entry(name) => self.add_entry(&element),
            inner => {
                let format = match self.section {
                    Some(Section::Fills) => self.fills.last_mut(),
                    Some(Section::Conditional) => self.conditional.last_mut(),
                    _ => None,
                };
                if let Some(format) = format {
                    format.visit(inner);
                }
            }
        }
    }

    fn is_new_entry(&self, name: &str) -> bool {
        matches!(
            (self.section, name),
            (Some(Section::Fills), "fill")
                | (Some(Section::Cells), "xf")
                | (Some(Section::Conditional), "dxf")
                | (Some(Section::Palette), "rgbColor")
        )
    }

    fn add_entry(&mut self, element: &Element) {
        self.entries += 1;
        match self.section {
            _ if self.entries > MAX_ENTRIES => self.section = None,
            Some(Section::Fills) => self.fills.push(Format::default()),
            Some(Section::Cells) => self.cells.push(element.parse("fillId").unwrap_or(0)),
            Some(Section::Conditional) => self.conditional.push(Format::default()),
            Some(Section::Palette) => self.palette.push(Named::new(element)),
            None => {}
        }
    }
}

impl Section {
    fn named(name: &str) -> Option<Section> {
        match name {
            "fills" => Some(Section::Fills),
            "cellXfs" => Some(Section::Cells),
            "dxfs" => Some(Section::Conditional),
            "indexedColors" => Some(Section::Palette),
            _ => None,
        }
    }
}

impl Format {
    pub fn visit(&mut self, node: Node) {
        match node {
            Node::Open("font", _) => self.is_in_font = true,
            Node::Close("font") => self.is_in_font = false,
            Node::Open(name, element) => self.open(name, &element),
            _ => {}
        }
    }

    fn open(&mut self, name: &str, element: &Element) {
        let is_gradient = matches!(self.pattern, Some(Pattern::Gradient));
        match name {
            "color" if self.is_in_font => self.font = Some(Named::new(element)),
            "color" if is_gradient && self.stops.len() < MAX_STOPS => {
                self.stops.push(Named::new(element));
            }
            "fgColor" => self.foreground = Some(Named::new(element)),
            "bgColor" => self.background = Some(Named::new(element)),
            "gradientFill" => self.pattern = Some(Pattern::Gradient),
            "patternFill" => {
                self.pattern = element.get("patternType").map(|kind| match kind.as_str() {
                    "none" => Pattern::Empty,
                    "solid" => Pattern::Solid,
                    _ => Pattern::Hatched,
                });
            }
            _ => {}
        }
    }

    /// As a cell style means it. A fill that is switched off is white.
    fn fill(&self, scheme: &Scheme) -> Option<Fill> {
        let foreground = scheme.resolve(self.foreground.unwrap_or_default(), Colour::BLACK);
        let background = scheme.resolve(self.background.unwrap_or_default(), Colour::WHITE);
        let stops = self.stops.iter().filter_map(|&stop| scheme.resolve(stop, Colour::WHITE));
        let (texture, colours): (_, Vec<Colour>) = match self.pattern? {
            Pattern::Empty => (Texture::Solid, Vec::new()),
            Pattern::Solid => (Texture::Solid, vec![foreground?]),
            Pattern::Hatched => {
                let lines = foreground.unwrap_or(Colour::BLACK);
                (Texture::Hatched, [lines].into_iter().chain(background).collect())
            }
            Pattern::Gradient => (Texture::Gradient, stops.collect()),
        };
        let colour = colours.into_iter().find(|&colour| colour != Colour::WHITE);
        Some(Fill { colour: colour.unwrap_or(Colour::WHITE), texture })
    }

    /// As a conditional format means it: solid unless it says otherwise, and in its background.
    fn look(&self, scheme: &Scheme) -> Look {
        let solid = |named: Option<Named>| scheme.resolve(named?, Colour::WHITE).map(Fill::solid);
        let fill = match self.pattern {
            None => solid(self.background),
            Some(Pattern::Solid) => solid(self.background.or(self.foreground)),
            Some(_) => self.fill(scheme),
        };
        Look { fill, ink: self.font.and_then(|font| scheme.resolve(font, Colour::BLACK)) }
    }
}
