//! The parts of the grammar that are code: numbers, formulas, names, and the ends of sentences.

use std::sync::LazyLock;

use itertools::Itertools;

use super::source::{Glyph, Source, folded};
use crate::game::syntax::{self, Names};

const MAX_FORMULA: usize = 120;
const MAX_NAME: usize = 40;

/// The endings of nouns and adjectives, folded.
const ENDINGS: &str = "а я о е ы и у ю ь м х ои еи ом ем ам ям ах ях ов ев ии ыи ая яя ое ее ые ие ую \
    юю ых их ым им ою ами ями ого его ому ему ыми ими";

/// Each line is a number and the forms of its word; `~` is any ending.
const NUMERALS: &str = "0 ноль нуль нуля; 1 один одн~; 2 два две двух двум двумя; 3 три трех трем тремя; \
    4 четыре четырех четырем четырьмя; 5 пят~; 6 шест~; 7 сем~; 8 восемь восьми; 9 девят~; 10 десят~; \
    11 одиннадцат~; 12 двенадцат~; 13 тринадцат~; 14 четырнадцат~; 15 пятнадцат~; 16 шестнадцат~; \
    17 семнадцат~; 18 восемнадцат~; 19 девятнадцат~; 20 двадцат~; 30 тридцат~; 40 сорок сорока; \
    50 пятьдесят пятидесяти; 60 шестьдесят шестидесяти; 70 семьдесят семидесяти; \
    80 восемьдесят восьмидесяти; 90 девяносто девяноста; 100 сто ста; 200 двести двухсот; \
    300 триста трехсот; 400 четыреста четырехсот; 500 пятьсот пятисот; 600 шестьсот шестисот; \
    700 семьсот семисот; 800 восемьсот восьмисот; 900 девятьсот девятисот; 1000 тысяча тысячу тысячи";

/// Every form of every numeral. Ordinals share the stems, so only the cardinals' endings count.
static FORMS: LazyLock<Vec<(i64, Vec<char>)>> = LazyLock::new(|| {
    let forms = |word: &str| match word.strip_suffix('~') {
        Some("одн") => {
            ["одна", "одно", "одну", "одного", "одной", "одному"].map(String::from).to_vec()
        }
        Some(stem) => vec![format!("{stem}ь"), format!("{stem}и")],
        None => vec![word.to_owned()],
    };
    let lines = NUMERALS.split(';').filter_map(|line| line.trim().split_once(' '));
    let lines = lines.filter_map(|(number, words)| Some((number.parse().ok()?, words)));
    let numbered = |(number, words): (i64, &'static str)| {
        words
            .split(' ')
            .flat_map(forms)
            .map(move |form| (number, form.chars().map(folded).collect()))
    };
    lines.flat_map(numbered).collect()
});

#[derive(Clone, Copy, Debug)]
pub enum Terminal {
    /// A whole number, in digits or in words.
    Number,
    /// The longest arithmetic expression that starts here.
    Formula,
    /// Nothing, unless a decimal comma follows: «в 1,5 раза» is no list of two factors.
    Whole,
    /// An unknown.
    Letter,
    /// A task's label: `19`, `26.1б`, `C3`.
    Label,
    /// A word or several, each with a capital.
    Name,
    Capitalised,
    /// A name that has been introduced, in any case; gives `0` or `1`.
    Player,
    /// The end of a sentence.
    Stop,
    /// The same, left unread.
    PeekStop,
    /// Nothing, if an unknown is about to be spoken of.
    PeekUnknown,
}

/// The names, in the order in which they were introduced.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Players(pub [String; 2]);

impl Default for Players {
    fn default() -> Players {
        Players(["Петя".into(), "Ваня".into()])
    }
}

impl Terminal {
    pub fn named(name: &str) -> Option<Terminal> {
        Some(match name {
            "NUMBER" => Terminal::Number,
            "FORMULA" => Terminal::Formula,
            "WHOLE" => Terminal::Whole,
            "LETTER" => Terminal::Letter,
            "LABEL" => Terminal::Label,
            "NAME" => Terminal::Name,
            "CAPITALISED" => Terminal::Capitalised,
            "PLAYER" => Terminal::Player,
            "STOP" => Terminal::Stop,
            "PEEK-STOP" => Terminal::PeekStop,
            "PEEK-UNKNOWN" => Terminal::PeekUnknown,
            _ => return None,
        })
    }

    /// Each place where it may end, with the text that it gives.
    pub fn fits(
        self,
        source: &Source,
        players: &Players,
        from: usize,
    ) -> Vec<(usize, Option<String>)> {
        let at = source.skip(from);
        let texts: Vec<(usize, String)> = match self {
            Terminal::Number => match digits(source, at) {
                Some(fit) => vec![fit],
                None => words(source, at, i64::MAX)
                    .into_iter()
                    .map(|(end, n)| (end, n.to_string()))
                    .collect(),
            },
            Terminal::Formula => formula(source, at).into_iter().collect(),
            Terminal::Letter => {
                unknown(source, at).map(|letter| (at + 1, letter.into())).into_iter().collect()
            }
            Terminal::Label => label(source, at).into_iter().collect(),
            Terminal::Name => names(source, at),
            Terminal::Player => players.mentions(source, at),
            Terminal::Capitalised => {
                let is_letter =
                    |at: &usize| source.attached(*at).is_some_and(|g| g.sign.is_alphabetic());
                let end = source
                    .sign(at)
                    .filter(|c| c.is_uppercase())
                    .and((at + 1..).find(|at| !is_letter(at)));
                return end.map(|end| (end, None)).into_iter().collect();
            }
            Terminal::Stop => {
                return stop(source, players, from).map(|end| (end, None)).into_iter().collect();
            }
            Terminal::Whole => {
                let has_digit =
                    source.attached(from + 1).is_some_and(|next| next.sign.is_ascii_digit());
                let is_decimal = source.sign(from) == Some(',') && has_digit;
                return (!is_decimal).then_some((from, None)).into_iter().collect();
            }
            Terminal::PeekStop => {
                return stop(source, players, from).map(|_| (from, None)).into_iter().collect();
            }
            Terminal::PeekUnknown => {
                let is_symbol =
                    |at: &usize| source.glyphs.get(*at).is_some_and(|glyph| !glyph.is_russian());
                let near = (at..).find(|at| !is_symbol(at) || unknown(source, *at).is_some());
                let is_word = source.spells(at, "не".chars()).is_some();
                let fits = is_word || near.and_then(|at| unknown(source, at)).is_some();
                return fits.then_some((from, None)).into_iter().collect();
            }
        };
        texts.into_iter().map(|(end, text)| (end, Some(text))).collect()
    }
}

/// Where a word may end, if its stem ends here.
pub fn endings(source: &Source, at: usize) -> impl Iterator<Item = usize> {
    // In «значении M» the letter is no part of the word.
    let is_own = move |at: usize| {
        source.attached(at).is_some_and(|glyph| glyph.is_russian() || glyph.sign.is_lowercase())
    };
    let ends = ENDINGS.split(' ').filter_map(move |ending| source.spells(at, ending.chars()));
    ends.filter(move |&end| (at..end).all(is_own)).chain([at])
}

fn digit_run(source: &Source, at: usize) -> usize {
    let goes_on =
        |next: &usize| source.attached(*next).is_some_and(|glyph| glyph.sign.is_ascii_digit());
    match source.sign(at) {
        Some('0'..='9') => (at + 1..).find(|next| !goes_on(next)).unwrap_or(at),
        _ => at,
    }
}

fn signs(source: &Source, from: usize, to: usize) -> String {
    source.glyphs[from..to].iter().map(|glyph| glyph.sign).collect()
}

/// Digits, with spaces between the thousands or without.
fn digits(source: &Source, at: usize) -> Option<(usize, String)> {
    let mut end = Some(digit_run(source, at)).filter(|&end| end > at)?;
    let is_grouped = end - at <= 3;
    while is_grouped && digit_run(source, end) == end + 3 {
        end += 3;
    }
    let number: i64 = signs(source, at, end).parse().ok()?;
    Some((end, number.to_string()))
}

/// Numerals such as «сорока трёх» that stand for less than `below`.
fn words(source: &Source, at: usize, below: i64) -> Vec<(usize, i64)> {
    let forms = FORMS.iter().filter(|(number, _)| *number < below);
    let firsts = forms
        .filter_map(|(number, form)| Some((source.spells(at, form.iter().copied())?, *number)));
    let with_rest = |(end, number): (usize, i64)| {
        let room = if number < 20 { 0 } else { 10_i64.pow(number.ilog10()) };
        let rests =
            words(source, end, room).into_iter().map(move |(end, rest)| (end, number + rest));
        rests.chain([(end, number)])
    };
    firsts.flat_map(with_rest).collect()
}

/// A capital that stands alone. Only К and М are likely to be typed in Cyrillic.
fn unknown(source: &Source, at: usize) -> Option<char> {
    let glyph = source.glyphs.get(at)?;
    let next = source.attached(at + 1);
    let starts_word =
        next.is_some_and(Glyph::is_russian) && source.spells(at + 1, "кам".chars()).is_none();
    match glyph.sign {
        _ if next.is_some_and(|next| next.sign.is_ascii_alphabetic()) => None,
        's' => Some('S'),
        'К' | 'М' if !starts_word => Some(syntax::latin(glyph.sign)),
        sign => Some(sign).filter(char::is_ascii_uppercase),
    }
}

fn formula(source: &Source, at: usize) -> Option<(usize, String)> {
    let mut prefixes = Vec::new();
    let mut text = String::new();
    for (index, glyph) in source.glyphs.iter().enumerate().skip(at).take(MAX_FORMULA) {
        let in_word =
            source.attached(index).is_some() && index > at && text.ends_with(char::is_alphabetic);
        let sign = unknown(source, index).filter(|_| !in_word).unwrap_or(glyph.sign);
        if !sign.is_ascii_alphanumeric() && !"+-*/(),".contains(sign) {
            break;
        }
        if glyph.is_apart {
            text.push(' ');
        } else if sign.is_alphabetic() && text.ends_with(|c: char| c.is_ascii_digit()) {
            text.push('*');
        }
        text.push(sign);
        if !sign.is_ascii_digit() || digit_run(source, index) == index + 1 {
            prefixes.push((index + 1, text.trim().replace("mod", "%")));
        }
    }
    let names = |heaps: usize| Names { heaps, this: true, counter: Some("k"), unknowns: true };
    let is_valid =
        |text: &str| [2, 3].into_iter().any(|heaps| syntax::number(text, names(heaps)).is_ok());
    prefixes
        .into_iter()
        .rfind(|(_, text)| is_valid(text))
        .filter(|(_, text)| !is_only_arithmetic_in_looks(text))
}

/// In prose, `1-3` is a range, and `3/2` a fraction or a choice.
fn is_only_arithmetic_in_looks(text: &str) -> bool {
    let is_number = |part: &str| part.trim().parse::<u64>().is_ok();
    text.contains(['-', '/']) && text.split(['-', '/']).all(is_number)
}

fn label(source: &Source, at: usize) -> Option<(usize, String)> {
    let is_latin = |index: &usize| {
        let glyph = source.glyphs.get(*index).filter(|glyph| *index == at || !glyph.is_apart);
        glyph.is_some_and(|glyph| glyph.sign.is_ascii_alphabetic())
    };
    let digits = (at..).find(|index| !is_latin(index))?;
    let mut end = Some(digit_run(source, digits)).filter(|&end| end > at)?;
    let is = |at: usize, test: fn(char) -> bool| {
        source.attached(at).is_some_and(|glyph| test(glyph.sign))
    };
    while is(end, |c| c == '.') && is(end + 1, |c| c.is_ascii_digit()) {
        end = digit_run(source, end + 1);
    }
    end += usize::from(is(end, char::is_lowercase) && !is(end + 1, char::is_alphabetic));
    (end - at <= MAX_NAME).then(|| (end, signs(source, at, end)))
}

/// With spaces lost, a name may end at any letter.
fn names(source: &Source, at: usize) -> Vec<(usize, String)> {
    let (mut name, mut names) = (String::new(), Vec::new());
    for (index, glyph) in source.glyphs.iter().enumerate().skip(at).take(MAX_NAME) {
        let opens_word = glyph.is_apart || index == at;
        if !glyph.sign.is_alphabetic() || (opens_word && !glyph.sign.is_uppercase()) {
            break;
        }
        name.extend((opens_word && index > at).then_some(' '));
        name.push(glyph.sign);
        names.extend((index > at).then(|| (index + 1, name.clone())));
    }
    names
}

impl Players {
    fn mentions(&self, source: &Source, at: usize) -> Vec<(usize, String)> {
        let word = |starts: Vec<usize>, word: &str| {
            let stem = word.strip_suffix(['а', 'я', 'й', 'ь']).unwrap_or(word);
            let stems =
                starts.into_iter().filter_map(|at| source.spells(at, stem.chars().map(folded)));
            stems.flat_map(|end| endings(source, end)).collect_vec()
        };
        let ends = |(index, name): (usize, &String)| {
            name.split(' ')
                .fold(vec![at], word)
                .into_iter()
                .map(move |end| (end, index.to_string()))
        };
        self.0.iter().enumerate().flat_map(ends).collect()
    }
}

/// A full stop may be missing before a capital, unless that is a name's or follows a comma.
fn stop(source: &Source, players: &Players, from: usize) -> Option<usize> {
    let at = source.skip(from);
    let at = if source.sign(at) == Some(';') { source.skip(at + 1) } else { at };
    let is_mark = |at: &usize| matches!(source.sign(*at), Some('.' | '?' | '!' | '…'));
    let Some(glyph) = source.glyphs.get(at) else { return Some(at) };
    if is_mark(&at) {
        let is_decimal =
            at > 0 && digit_run(source, at - 1) == at && source.attached(at + 1).is_some();
        return (at..)
            .find(|at| !is_mark(at))
            .filter(|_| !is_decimal || digit_run(source, at + 1) == at + 1);
    }
    let opens =
        glyph.sign.is_uppercase() && glyph.is_russian() && players.mentions(source, at).is_empty();
    (opens && !signs(source, from, at).contains(',')).then_some(at)
}
