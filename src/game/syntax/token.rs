//! Splits a rule into tokens, reading look-alike characters as what they look like.

use std::ops::Range;

use super::{Parsed, fail};
use crate::game::error::Problem;

/// Together these bound the depth of every recursion over an expression.
const MAX_TOKENS: usize = 400;
const MAX_NESTING: usize = 24;

/// Longer symbols come first, so that `<=` is not read as `<`.
const SYMBOLS: [&str; 16] =
    ["==", "!=", "<=", ">=", "//", "..", "<", ">", "+", "-", "*", "/", "%", "(", ")", ","];

/// What other languages write, and what this one wants instead.
const FOREIGN: [(&str, &str); 11] = [
    ("=>", ">="),
    ("=<", "<="),
    ("<>", "!="),
    ("&&", "and"),
    ("||", "or"),
    ("**", "x*x"),
    ("^", "x*x"),
    ("=", "=="),
    ("!", "not"),
    (":", "/"),
    (";", ","),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Token {
    Number(i64),
    /// A single letter keeps its case; longer words are in lower case.
    Word(String),
    Symbol(&'static str),
    End,
}

/// A cursor over the tokens of one rule.
pub struct Tokens<'a> {
    pub text: &'a str,
    /// Always ends with [`Token::End`].
    items: Vec<(Token, Range<usize>)>,
    at: usize,
    nesting: usize,
}

impl<'a> Tokens<'a> {
    pub fn new(text: &'a str) -> Parsed<Tokens<'a>> {
        let mut items = Vec::new();
        let mut from = 0;
        while let Some(gap) = text[from..].find(|c: char| !is_blank(c)) {
            let (token, span) = first_token(text, from + gap)?;
            if items.len() == MAX_TOKENS {
                return fail(Problem::TooComplex, span);
            }
            from = span.end;
            items.push((token, span));
        }
        items.push((Token::End, from..from));
        Ok(Tokens { text, items, at: 0, nesting: 0 })
    }

    pub fn peek(&self) -> &Token {
        &self.items[self.at].0
    }

    /// The tokens not yet taken.
    pub fn rest(&self) -> impl Iterator<Item = &Token> {
        self.items[self.at..].iter().map(|(token, _)| token)
    }

    /// Where the next token is.
    pub fn span(&self) -> Range<usize> {
        self.items[self.at].1.clone()
    }

    /// From byte `start` to the end of the last token taken.
    pub fn since(&self, start: usize) -> Range<usize> {
        start..self.items[self.at.saturating_sub(1)].1.end.max(start)
    }

    pub fn take(&mut self) -> Token {
        let token = self.peek().clone();
        self.at = (self.at + 1).min(self.items.len() - 1);
        token
    }

    /// Takes the next token if it is this symbol or word.
    pub fn eat(&mut self, wanted: &str) -> bool {
        let found = self.peek().is(wanted);
        if found {
            self.take();
        }
        found
    }

    /// Takes the next token if `options` lists it, and gives its meaning.
    pub fn eat_any<T: Copy>(&mut self, options: &[(&str, T)]) -> Option<T> {
        let found = options.iter().find(|(text, _)| self.eat(text));
        found.map(|&(_, meaning)| meaning)
    }

    pub fn expect(&mut self, token: &'static str) -> Parsed<()> {
        match self.eat(token) {
            true => Ok(()),
            false => self.fail(Problem::ExpectedToken { token }),
        }
    }

    /// Fails with `problem` unless every token has been taken.
    pub fn finish(&self, problem: Problem) -> Parsed<()> {
        match self.peek() {
            Token::End => Ok(()),
            _ => self.fail(problem),
        }
    }

    /// Runs `parse` one level deeper.
    pub fn nested<T>(&mut self, parse: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        if self.nesting == MAX_NESTING {
            return self.fail(Problem::TooComplex);
        }
        self.nesting += 1;
        let parsed = parse(self);
        self.nesting -= 1;
        parsed
    }

    /// An error that points at the next token.
    pub fn fail<T>(&self, problem: Problem) -> Parsed<T> {
        fail(problem, self.span())
    }
}

impl Token {
    pub fn is(&self, text: &str) -> bool {
        match self {
            Token::Symbol(symbol) => *symbol == text,
            Token::Word(word) => word == text,
            Token::Number(_) | Token::End => false,
        }
    }
}

/// The token that begins at byte `start`.
fn first_token(text: &str, start: usize) -> Parsed<(Token, Range<usize>)> {
    let rest = &text[start..];
    let span = |bytes: usize| start..start + bytes;
    let run = |keep: fn(char) -> bool| &rest[..rest.find(|c| !keep(c)).unwrap_or(rest.len())];
    let first = rest.chars().next().unwrap_or_default();

    if first.is_ascii_digit() {
        let digits = run(|c| c.is_ascii_digit());
        if let [b'.', b'0'..=b'9', ..] = rest.as_bytes()[digits.len()..] {
            return fail(Problem::Fraction, span(digits.len() + 2));
        }
        return match digits.parse() {
            Ok(number) => Ok((Token::Number(number), span(digits.len()))),
            Err(_) => fail(Problem::NumberTooLarge, span(digits.len())),
        };
    }
    if first.is_alphabetic() {
        let word = run(|c| c.is_alphabetic() || c == '_');
        return Ok((Token::Word(spelling(word)), span(word.len())));
    }
    if let Some(symbol) = typeset_symbol(first) {
        return Ok((Token::Symbol(symbol), span(first.len_utf8())));
    }
    let own = SYMBOLS.into_iter().find(|symbol| rest.starts_with(symbol));
    let foreign = FOREIGN.into_iter().find(|(symbol, _)| rest.starts_with(symbol));
    match (own, foreign) {
        (_, Some((found, instead))) if found.len() > own.map_or(0, str::len) => {
            let problem = Problem::Misspelt { found: found.into(), instead: instead.into() };
            fail(problem, span(found.len()))
        }
        (Some(symbol), _) => Ok((Token::Symbol(symbol), span(symbol.len()))),
        (None, _) => fail(Problem::StrayCharacter { found: first }, span(first.len_utf8())),
    }
}

/// A word in Latin letters, if it looks like one; a Russian word stays as typed.
fn spelling(word: &str) -> String {
    let in_latin: String = word.chars().map(latin).collect();
    let word = if in_latin.is_ascii() { &in_latin } else { word };
    match word.chars().count() {
        1 => word.to_owned(),
        _ => word.to_lowercase(),
    }
}

/// The Latin letter that a Cyrillic one looks like.
pub fn latin(letter: char) -> char {
    const CYRILLIC: &str = "АВЕКМНОРСТУХаекорсух";
    const LATIN: &str = "ABEKMHOPCTYXaekopcyx";
    let pair = CYRILLIC.chars().zip(LATIN.chars()).find(|&(cyrillic, _)| cyrillic == letter);
    pair.map_or(letter, |(_, latin)| latin)
}

/// Whether a character is a hyphen, a dash or a minus sign.
pub fn is_minus(c: char) -> bool {
    matches!(c, '-' | '\u{2010}'..='\u{2015}' | '\u{2212}')
}

fn is_blank(c: char) -> bool {
    c.is_whitespace() || matches!(c, '\u{200B}' | '\u{FEFF}')
}

fn typeset_symbol(c: char) -> Option<&'static str> {
    Some(match c {
        '×' | '·' | '⋅' | '∗' => "*",
        '÷' => "/",
        '≥' | '⩾' => ">=",
        '≤' | '⩽' => "<=",
        '≠' => "!=",
        '…' => "..",
        _ if is_minus(c) => "-",
        _ => return None,
    })
}
