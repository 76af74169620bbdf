//! Finds the pupils of a class in a text, such as a file's name.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::word::{Word, folded_words, is_like_a_surname, words};

/// A longer text is a sentence, and is not searched further.
const MAX_WORDS: usize = 60;
/// A surname of so few letters may be an ordinary word, unless it is written as a name.
const SHORT_SURNAME: usize = 3;

/// The names of a class, in order.
#[derive(Clone, Debug)]
pub struct Roster(Vec<Name>);

/// Folded words.
#[derive(Clone, Debug, Default)]
struct Name {
    /// A double surname has two.
    surname: Vec<String>,
    /// The first name, and then the patronymic.
    given: Vec<String>,
}

/// The pupils that a text may be about. There are several if it does not tell them apart.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Mention {
    /// Places in the roster.
    pub pupils: Vec<usize>,
    pub strength: Strength,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Strength {
    /// A first name alone, or a surname that may be somebody else's. It needs other evidence.
    Hint,
    Surname,
    /// The surname, with the first name or its initial.
    Full,
}

/// How one name shows in a text.
struct Match {
    pupil: usize,
    /// The places of the words that it accounts for.
    words: BTreeSet<usize>,
    strength: Strength,
}

impl Roster {
    /// A pupil with no name is an empty string.
    pub fn new<'a>(names: impl IntoIterator<Item = &'a str>) -> Roster {
        let names = names.into_iter().map(|name| name.split_whitespace().collect_vec());
        let names = names.collect_vec();
        let is_surname = |part: &&str| folded_words(part).iter().any(|own| is_like_a_surname(own));
        let first = names.iter().filter(|parts| parts.first().is_some_and(is_surname)).count();
        let last = names.iter().filter(|parts| parts.last().is_some_and(is_surname)).count();
        let name = |parts: &Vec<&str>| {
            let split = if last > first { parts.split_last() } else { parts.split_first() };
            split.map_or_else(Name::default, |(surname, given)| Name {
                surname: folded_words(surname),
                given: folded_words(&given.join(" ")),
            })
        };
        Roster(names.iter().map(name).collect())
    }

    /// Whom the text names. «Цой Валентина» is not Цой Валентин if the class has both: a name that
    /// accounts for more of the text puts out one that accounts for a part of that.
    pub fn find(&self, text: &str) -> Option<Mention> {
        let mut text = words(text);
        text.truncate(MAX_WORDS);
        let found = (0..self.0.len()).filter_map(|pupil| self.compare(pupil, &text)).collect_vec();
        let is_outdone = |own: &Match| {
            let says_more = |other: &Match| other.words.len() > own.words.len();
            found.iter().any(|other| says_more(other) && other.words.is_superset(&own.words))
        };
        let best = found.iter().filter(|own| !is_outdone(own)).collect_vec();
        let strength = best.iter().map(|own| own.strength).max()?;
        // In «работа Иванова» the surname may be his or hers, and in «Иванова» only hers.
        let is_rival = |own: &Match| {
            let is_same_word = best
                .iter()
                .any(|other| other.strength == Strength::Surname && other.words == own.words);
            is_same_word && own.words.first().is_some_and(|&at| follows_a_noun(&text, at))
        };
        let counts = |own: &&Match| {
            strength == Strength::Hint || own.strength > Strength::Hint || is_rival(own)
        };
        Some(Mention {
            pupils: best.iter().copied().filter(counts).map(|own| own.pupil).collect(),
            strength,
        })
    }

    fn compare(&self, pupil: usize, text: &[Word]) -> Option<Match> {
        let Name { surname, given } = &self.0[pupil];
        let places = |holds: &dyn Fn(&Word) -> bool| -> BTreeSet<usize> {
            text.iter().positions(holds).collect()
        };
        let first_name = given.first().map_or("", String::as_str);
        let glued = [surname.concat() + first_name, first_name.to_owned() + &surname.concat()];
        let whole = places(&|word| glued.iter().any(|both| word.spells(both)));
        if !whole.is_empty() && !given.is_empty() {
            return Some(Match { pupil, words: whole, strength: Strength::Full });
        }

        let plain = places(&|word| surname.iter().any(|own| word.spells(own)));
        let declined = places(&|word| surname.iter().any(|own| word.is_genitive_of(own)));
        let is_given = |word: &Word| {
            let is_declined = |own: &str| !declined.is_empty() && word.is_genitive_of(own);
            given.iter().any(|own| word.spells(own) || is_declined(own))
        };
        let family = if plain.is_empty() { &declined } else { &plain };
        let (Some(&first), Some(&last)) = (family.first(), family.last()) else {
            let words = places(&|word| !given.is_empty() && word.spells(first_name));
            return (!words.is_empty()).then_some(Match { pupil, words, strength: Strength::Hint });
        };
        let mut personal = &places(&is_given) - family;
        let has_first_name = !personal.is_empty();
        if !has_first_name {
            personal = initials(text, first, last, given);
        }
        let neighbours = [first.checked_sub(1), Some(last + 1)];
        let is_contradicted = neighbours
            .into_iter()
            .filter_map(|at| text.get(at?))
            .any(|word| self.is_first_name(word));
        // «КИМ» is the exam's papers, and «ли» a particle.
        let is_common_word = |&at: &usize| {
            let word = &text[at];
            word.folded.chars().count() <= SHORT_SURNAME
                && (word.is_in_capitals || !word.begins_with_capital)
        };
        // «Петровой А. С.» is as likely the teacher that the work is for.
        let is_doubtful = plain.iter().all(is_common_word);
        let strength = if has_first_name || (!personal.is_empty() && !is_doubtful) {
            Strength::Full
        } else if is_doubtful || is_contradicted {
            Strength::Hint
        } else {
            Strength::Surname
        };
        Some(Match { pupil, words: family | &personal, strength })
    }

    fn is_first_name(&self, word: &Word) -> bool {
        self.0.iter().filter_map(|name| name.given.first()).any(|own| word.spells(own))
    }
}

/// The places of the initials that stand after or before a surname, which runs from `first` to `last`.
fn initials(text: &[Word], first: usize, last: usize, given: &[String]) -> BTreeSet<usize> {
    let begins = |at: usize, names: &[String]| {
        // The letter of «11 А» is no initial.
        let follows_number = at > 0 && text.get(at - 1).is_some_and(|own| own.number().is_some());
        !follows_number && text.get(at).is_some_and(|word| word.is_initials_of(names))
    };
    let patronymic = given.get(1..).unwrap_or_default();
    let starts = [Some(last + 1), first.checked_sub(2), first.checked_sub(1)];
    let run = |at: usize| {
        let second = begins(at + 1, patronymic).then_some(at + 1);
        let is_apart = at + 2 == first && second.is_none();
        (begins(at, given) && !is_apart).then(|| [at].into_iter().chain(second).collect())
    };
    starts.into_iter().flatten().find_map(run).unwrap_or_default()
}

fn follows_a_noun(text: &[Word], at: usize) -> bool {
    text[..at].iter().any(|word| word.number().is_none())
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLASS: [&str; 8] = [
        "Иванов Пётр Сергеевич",
        "Иванова Анна Олеговна",
        "Цой Валентин",
        "Цой Валентина",
        "Ковалёва Майя",
        "Петрова-Водкина Юлия",
        "Орлов Олег Ильич",
        "Орлов Илья Олегович",
    ];

    fn found(text: &str) -> String {
        let mention = Roster::new(CLASS).find(text);
        mention.map_or(String::new(), |own| format!("{:?} {:?}", own.strength, own.pupils))
    }

    #[test]
    fn a_pupil_is_found_however_the_name_is_written() {
        for (text, expected) in [
            ("Пётр Иванов", "Full [0]"),
            ("ИвановПС_11а", "Full [0]"),
            ("П. С. Иванов", "Full [0]"),
            ("ivanova_anna", "Full [1]"),
            ("ивановаанна", "Full [1]"),
            ("работа Ивановой Анны", "Full [1]"),
            ("работа Иванова Петра", "Full [0]"),
            ("Иванова", "Surname [1]"),
            ("11А Иванов", "Surname [0]"),
            ("Контрольная работа по информатике 11А Цой Валентина", "Full [3]"),
            ("Цой Валентин", "Full [2]"),
            ("Ковале\u{308}ва Маи\u{306}я", "Full [4]"),
            ("Kovalyova", "Surname [4]"),
            ("Водкина Ю", "Full [5]"),
            ("Орлов И. О.", "Full [7]"),
            ("Орлов Олег", "Full [6]"),
        ] {
            assert_eq!(found(text), expected, "{text}");
        }
    }

    #[test]
    fn what_a_text_leaves_open_stays_open() {
        for (text, expected) in [
            ("Цой В", "Full [2, 3]"),
            ("работа Иванова", "Surname [0, 1]"),
            ("Ковалёва и Иванов", "Surname [0, 4]"),
            ("Майя", "Hint [4]"),
            ("Ковалёва Анна", "Hint [1, 4]"),
            ("Иванович", ""),
            ("сдано Ивановой А. О.", "Hint [1]"),
            ("это цой в кино", "Hint [2, 3]"),
            ("ЦОЙ 19-21", "Hint [2, 3]"),
        ] {
            assert_eq!(found(text), expected, "{text}");
        }
    }

    #[test]
    fn a_list_may_put_the_first_name_first() {
        let mention = Roster::new(["Анна Иванова", "Олег Ким"]).find("Ким").unwrap();
        assert_eq!((mention.strength, mention.pupils), (Strength::Surname, vec![1]));
    }
}
