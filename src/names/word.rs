//! The words of a name, in the form in which they are compared.

use itertools::Itertools;
use unicode_normalization::UnicodeNormalization;

use super::latin;

/// Few first names end so. `-ин` and `-ина` are left out, because many do.
const SURNAME_ENDINGS: [&str; 10] =
    ["ов", "ова", "ев", "ева", "ский", "ская", "цкий", "цкая", "енко", "чук"];
/// «Лев», «Ева» and «Яков» are shorter.
const SHORTEST_SURNAME: usize = 5;
/// What an ending becomes in «работа Ивановой Анны». The first that fits is taken.
const GENITIVES: [(&str, &[&str]); 7] = [
    ("ая", &["ой"]),
    ("ий", &["ого", "ия"]),
    ("а", &["ой", "ы", "и"]),
    ("я", &["и"]),
    ("й", &["я", "го"]),
    ("ь", &["я", "и"]),
    ("", &["а"]),
];

/// A run of letters or of digits.
#[derive(Clone, Debug)]
pub struct Word {
    /// In lower case, with `е` for `ё`.
    pub folded: String,
    pub is_in_capitals: bool,
    pub begins_with_capital: bool,
}

/// macOS writes `й` and `ё` as two characters each. This makes them one.
pub fn composed(text: &str) -> String {
    text.nfc().collect()
}

/// `ИвановПС_11а` is `иванов`, `пс`, `11` and `а`.
pub fn words(text: &str) -> Vec<Word> {
    // An apostrophe stands for `ь` in `Dar'ya`, and an accent only shows the stress.
    let letters = text.nfc().filter(|letter| !"'’\u{301}".contains(*letter)).collect_vec();
    let are_joined = |left: &char, right: &char| {
        let is_new_capital = left.is_lowercase() && right.is_uppercase();
        (left.is_alphabetic() && right.is_alphabetic() && !is_new_capital)
            || (left.is_ascii_digit() && right.is_ascii_digit())
    };
    let word = |run: &[char]| Word {
        folded: String::from_iter(run).to_lowercase().replace('ё', "е"),
        is_in_capitals: run.iter().all(|letter| letter.is_uppercase()),
        begins_with_capital: run[0].is_uppercase(),
    };
    letters.chunk_by(are_joined).filter(|run| run[0].is_alphanumeric()).map(word).collect()
}

pub fn folded_words(text: &str) -> Vec<String> {
    words(text).into_iter().map(|word| word.folded).collect()
}

pub fn is_like_a_surname(folded: &str) -> bool {
    folded.chars().count() >= SHORTEST_SURNAME
        && SURNAME_ENDINGS.iter().any(|ending| folded.ends_with(ending))
}

impl Word {
    pub fn number(&self) -> Option<usize> {
        self.folded.parse().ok()
    }

    /// Whether it is this folded word, in either alphabet.
    pub fn spells(&self, name: &str) -> bool {
        self.folded == name || latin::sound_alike(&self.folded, name)
    }

    pub fn is_genitive_of(&self, name: &str) -> bool {
        let mut stems =
            GENITIVES.iter().filter_map(|(old, new)| Some((name.strip_suffix(old)?, new)));
        stems.next().is_some_and(|(stem, endings)| {
            self.folded.strip_prefix(stem).is_some_and(|ending| endings.contains(&ending))
        })
    }

    /// Whether it is the first letters of these names, as `П` or `ПС` is of «Пётр Сергеевич».
    pub fn is_initials_of(&self, names: &[String]) -> bool {
        let initials = names.iter().filter_map(|name| name.chars().next());
        let most = if self.is_in_capitals { names.len() } else { names.len().min(1) };
        (1..=most).any(|count| {
            let initials: String = initials.clone().take(count).collect();
            self.spells(&initials) || latin::begins_alike(&self.folded, &initials)
        })
    }
}
