//! The embedded typeface, and the widths of its letters.

use std::sync::LazyLock;

use krilla::text::{Font, GlyphId, KrillaGlyph};
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use crate::render::paper::words;

pub struct Face {
    pub font: Font,
    source: FontRef<'static>,
}

static REGULAR: LazyLock<Face> = LazyLock::new(|| Face::new(dejavu::sans_condensed::regular()));
static BOLD: LazyLock<Face> = LazyLock::new(|| Face::new(dejavu::sans_condensed::bold()));

/// A size and a weight.
#[derive(Clone, Copy)]
pub struct Type {
    pub size: f32,
    pub is_bold: bool,
}

impl Face {
    fn new(bytes: &'static [u8]) -> Face {
        let parsed = Font::new(bytes.into(), 0).zip(FontRef::new(bytes).ok());
        let (font, source) = parsed.expect("the embedded font is valid");
        Face { font, source }
    }

    /// Letter by letter: Russian and English need no shaping. Widths are in ems.
    pub fn glyphs(&self, text: &str) -> Vec<KrillaGlyph> {
        let (map, em) = (self.source.charmap(), self.font.units_per_em());
        let metrics = self.source.glyph_metrics(Size::unscaled(), LocationRef::default());
        let glyph = |(at, letter): (usize, char)| {
            let id = map.map(letter).or(map.map('?')).unwrap_or_default();
            let advance = metrics.advance_width(id).unwrap_or(0.0) / em;
            KrillaGlyph::new(
                GlyphId::new(id.to_u32()),
                advance,
                0.0,
                0.0,
                0.0,
                at..at + letter.len_utf8(),
                None,
            )
        };
        text.char_indices().map(glyph).collect()
    }
}

/// Whether the typeface has every letter of a text.
pub fn can_print(text: &str) -> bool {
    let map = BOLD.source.charmap();
    text.chars().all(|letter| map.map(letter).is_some())
}

impl Type {
    pub fn face(self) -> &'static Face {
        if self.is_bold { &BOLD } else { &REGULAR }
    }

    pub fn width(self, text: &str) -> f32 {
        self.face().glyphs(text).iter().map(|glyph| glyph.x_advance).sum::<f32>() * self.size
    }

    /// Breaks text into lines of `width`, the first of which begins at `indent`.
    pub fn lines(self, text: &str, width: f32, indent: f32) -> Vec<String> {
        let (mut lines, mut line, mut room) = (Vec::new(), String::new(), width - indent);
        for word in words(text) {
            // A word that is longer than a line breaks anywhere.
            let pieces = match self.width(&word) > width {
                true => word.chars().map(String::from).collect(),
                false => vec![word],
            };
            for (index, piece) in pieces.iter().enumerate() {
                let spaced =
                    if index == 0 && !line.is_empty() { &format!(" {piece}") } else { piece };
                if self.width(spaced) > room + 0.01 && room < width {
                    lines.push(std::mem::replace(&mut line, piece.clone()));
                    room = width - self.width(piece);
                } else {
                    room -= self.width(spaced);
                    line += spaced;
                }
            }
        }
        lines.push(line);
        lines
    }
}
