//! A statement as a row of glyphs, with all that copying may change taken out.

use std::ops::Range;

use itertools::Itertools;

use crate::game::syntax::is_minus;
use crate::text::printable;

/// One visible character.
#[derive(Clone, Copy, Debug)]
pub struct Glyph {
    /// As typed, but with one form for each dash, bullet, quote and relation.
    pub sign: char,
    /// What words are compared by: see [`folded`].
    pub letter: char,
    /// Whether white space came before it.
    pub is_apart: bool,
    offset: usize,
}

pub struct Source<'a> {
    text: &'a str,
    pub glyphs: Vec<Glyph>,
}

/// The small Cyrillic letter that a character looks like, without the marks of ё and й.
pub fn folded(c: char) -> char {
    let twin = "aeopcyxkAEOPCXKBHMTёЁйЙ".chars().zip("аеорсухкаеорсхквнмтееии".chars());
    let twin = twin.into_iter().find(|(look, _)| *look == c);
    twin.map_or_else(|| c.to_lowercase().next().unwrap_or(c), |(_, letter)| letter)
}

/// The private characters are those of Word's Symbol font.
fn plain(c: char) -> char {
    match c {
        '⩽' | '≦' | '\u{F0A3}' => '≤',
        '⩾' | '≧' | '\u{F0B3}' => '≥',
        '·' | '×' | '∙' | '⋅' => '*',
        '●' | '▪' | '■' | '○' | '◦' | '\u{F0B7}' | '\u{F0A7}' => '•',
        '«' | '»' | '“' | '”' | '„' => '"',
        '―' | '‒' | '‐' | '‑' | '—' | '–' | '\u{F02D}' => '-',
        _ if is_minus(c) => '-',
        _ => c,
    }
}

fn is_invisible(c: char) -> bool {
    matches!(c, '\u{AD}' | '\u{300}'..='\u{36F}' | '\u{200B}'..='\u{200F}' | '\u{2060}' | '\u{FEFF}')
}

impl<'a> Source<'a> {
    pub fn new(text: &'a str) -> Source<'a> {
        let (mut glyphs, mut is_apart) = (Vec::<Glyph>::new(), true);
        for (offset, c) in text.char_indices().filter(|(_, c)| !is_invisible(*c)) {
            let rest = &text[offset + c.len_utf8()..];
            let breaks_word = plain(c) == '-'
                && !is_apart
                && glyphs.last().is_some_and(|last| last.is_russian())
                && rest.starts_with('\n')
                && rest.trim_start().starts_with(|c: char| matches!(c, 'а'..='я'));
            if c.is_whitespace() {
                is_apart = true;
            } else if !breaks_word {
                glyphs.push(Glyph { sign: plain(c), letter: folded(c), is_apart, offset });
                is_apart = false;
            }
        }
        Source { text, glyphs }
    }

    pub fn sign(&self, at: usize) -> Option<char> {
        self.glyphs.get(at).map(|glyph| glyph.sign)
    }

    /// The glyph, unless white space parts it from the one before.
    pub fn attached(&self, at: usize) -> Option<Glyph> {
        self.glyphs.get(at).copied().filter(|glyph| !glyph.is_apart)
    }

    /// Whether this is punctuation that carries no meaning. A minus does carry one.
    pub fn is_skippable(&self, at: usize) -> bool {
        let signs =
            |next: Glyph| matches!(next.sign, '0'..='9' | 'a'..='c' | 'k' | 'x' | 'y' | '(');
        let is_minus = || {
            let follows_word =
                self.attached(at).is_some() && self.glyphs[at - 1].sign.is_alphanumeric();
            let starts_word = self.attached(at + 2).is_some_and(Glyph::is_russian)
                && self.sign(at + 1).is_some_and(char::is_alphabetic);
            !follows_word && !starts_word && self.attached(at + 1).is_some_and(signs)
        };
        match self.sign(at) {
            Some('-') => !is_minus(),
            sign => matches!(sign, Some(',' | ':' | '•' | '*' | '"')),
        }
    }

    /// The next place that is not skippable.
    pub fn skip(&self, at: usize) -> usize {
        (at..).find(|&at| !self.is_skippable(at)).unwrap_or(at)
    }

    /// Where these folded letters end, if they start here.
    pub fn spells(&self, at: usize, letters: impl IntoIterator<Item = char>) -> Option<usize> {
        let step =
            |at: usize, letter: char| (self.glyphs.get(at)?.letter == letter).then_some(at + 1);
        letters.into_iter().try_fold(at, step)
    }

    /// The end of the sentence that starts here, going by its punctuation alone.
    pub fn sentence_end(&self, start: usize) -> usize {
        let is_end = |&at: &usize| {
            let is_initial =
                self.glyphs[at - 1].sign.is_uppercase() && self.glyphs[at - 1].is_russian();
            let opens = |c: char| c.is_uppercase() || c.is_ascii_digit() || c == '(';
            matches!(self.sign(at), Some('.' | '?' | '!'))
                && !is_initial
                && self.sign(self.skip(at + 1)).is_none_or(opens)
        };
        (start + 1..self.glyphs.len()).find(is_end).map_or(self.glyphs.len(), |at| at + 1)
    }

    /// The user's own words, on one line.
    pub fn quote(&self, span: Range<usize>) -> String {
        let offset = |at: usize| self.glyphs.get(at).map_or(self.text.len(), |glyph| glyph.offset);
        let words = self.text[offset(span.start)..offset(span.end)].split_whitespace().join(" ");
        printable(&words.replace(is_invisible_alone, ""))
    }
}

fn is_invisible_alone(c: char) -> bool {
    is_invisible(c) && !matches!(c, '\u{300}'..='\u{36F}')
}

impl Glyph {
    pub fn is_russian(self) -> bool {
        matches!(self.sign, 'А'..='я' | 'ё' | 'Ё')
    }
}
