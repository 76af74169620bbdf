//! The embedded typeface, and the widths of its letters.

use std::sync::LazyLock;

use krilla::text::{Font, GlyphId, KrillaGlyph};
use rustc_hash::FxHashMap;
use skrifa::instance::{LocationRef, Size};
use skrifa::{FontRef, MetadataProvider};

use crate::render::paper::words;

pub struct Face {
    pub font: Font,
    /// Read once, since every word is measured several times.
    letters: FxHashMap<char, Letter>,
}

#[derive(Clone, Copy)]
struct Letter {
    glyph: GlyphId,
    /// In ems.
    width: f32,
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
        let metrics = source.glyph_metrics(Size::unscaled(), LocationRef::default());
        let letter = |(code, id): (u32, skrifa::GlyphId)| {
            let width = metrics.advance_width(id)? / font.units_per_em();
            Some((char::from_u32(code)?, Letter { glyph: GlyphId::new(id.to_u32()), width }))
        };
        let letters = source.charmap().mappings().filter_map(letter).collect();
        Face { font, letters }
    }

    fn letter(&self, letter: char) -> Letter {
        self.letters.get(&letter).copied().unwrap_or_else(|| self.letters[&'?'])
    }

    /// Letter by letter: Russian and English need no shaping.
    pub fn glyphs(&self, text: &str) -> Vec<KrillaGlyph> {
        let glyph = |(at, letter): (usize, char)| {
            let Letter { glyph, width } = self.letter(letter);
            KrillaGlyph::new(glyph, width, 0.0, 0.0, 0.0, at..at + letter.len_utf8(), None)
        };
        text.char_indices().map(glyph).collect()
    }
}

/// Whether the typeface has every letter of a text.
pub fn can_print(text: &str) -> bool {
    text.chars().all(|letter| BOLD.letters.contains_key(&letter))
}

impl Type {
    pub fn face(self) -> &'static Face {
        if self.is_bold { &BOLD } else { &REGULAR }
    }

    pub fn width(self, text: &str) -> f32 {
        text.chars().map(|letter| self.face().letter(letter).width).sum::<f32>() * self.size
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
