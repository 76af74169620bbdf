//! What one line of a list looks like, taken by itself.

use itertools::Itertools;

use crate::names::{folded_words, is_like_a_surname};

/// A column of names is headed by these words alone.
const NAME_WORDS: &str = "фио ф и о фамилия фамилии имя имена отчество ваши ваше ваша полное полностью при наличии \
    ученик ученика ученики учеников ученица учащийся учащегося учащиеся учащихся обучающийся \
    обучающегося обучающиеся обучающихся ребенка участника name names surname lastname firstname \
    first last middle full student students pupil pupils and s";
/// Whoever is named beside one of these is no pupil.
const ADULT_WORDS: &str = "директор директора завуч заместитель зам учитель учителя преподаватель \
    руководитель рук секретарь куратор составил составила подпись утверждаю родитель родителя \
    родители родителей родителях мать матери мама отец отца папа опекун представитель \
    представителя уважением teacher parent parents mother father";
/// A line with one of these is a title, a heading or a footer.
const TITLE_WORDS: &str = "класс класса классный список группа группы подгруппа журнал ведомость \
    школа школы лицей гимназия сош мбоу маоу гбоу моу учреждение год полугодие четверть итого \
    всего средний средняя балл оценка отметка успеваемость дата предмет тема информатика егэ \
    понедельник вторник среда четверг пятница суббота задание девочки мальчики девушки юноши страница class list group total average girls boys";
/// A pupil with one of these beside the name, or under it as a heading, has left the class.
const LEAVING_WORDS: &str = "выбыл выбыла выбыли выбывшие отчислен отчислена отчисленные";
/// Surnames end so, and few words of a title do.
const RARER_ENDINGS: [&str; 9] = ["ин", "ина", "ых", "ко", "ук", "юк", "ян", "дзе", "швили"];
/// The parts of a name that may begin with a small letter.
const PARTICLES: [&str; 10] =
    ["дер", "оглы", "кызы", "гызы", "угли", "уулу", "ван", "фон", "де", "аль"];
const MOST_WORDS: usize = 5;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    /// A few words with capitals, or what begins with a surname.
    Name,
    /// One word, which may be a name.
    Word,
    /// Several words that are not written as a name is.
    Phrase,
    /// A title, a heading, a date or a signature.
    Label,
    /// Not words at all, such as `=1+1`.
    Odd,
}

#[derive(Clone, Debug)]
pub struct Line {
    /// Its number in the list.
    pub number: Option<u32>,
    /// Without the number and the remark.
    pub text: String,
    /// What follows a name, such as `(2 группа)`.
    pub remark: String,
    pub shape: Shape,
}

impl Line {
    pub fn read(cell: &str) -> Line {
        let (number, text) = unnumbered(cell);
        let text = text.trim_start_matches(['•', '·', ' ']).trim_end_matches([',', ';', ' ']);
        let text = ["- ", "– ", "— ", "* "]
            .iter()
            .fold(text, |text, bullet| text.strip_prefix(bullet).unwrap_or(text));
        let (head, remark) = without_remark(text);
        let head = head.as_str();
        // A pupil may be called Школа, but a title has no number and no capital in its second word.
        let is_title = has_word(head, TITLE_WORDS) || has_word(head, ADULT_WORDS);
        let is_label = (is_title && !(number.is_some() && is_capitalised(head)))
            || text.chars().count() == 1
            || tells_of_leaving(text)
            || text.ends_with(':')
            || text.contains("__")
            || heads_names(text)
            || is_class_or_date(cell);
        let begins_with_surname =
            folded_words(head).first().is_some_and(|own| may_be_a_surname(own));
        let is_in_words = head.split(' ').all(is_a_word) && head.split(' ').count() <= MOST_WORDS;
        if !is_label && is_in_words && (is_capitalised(head) || begins_with_surname) {
            let (text, remark) = (without_full_stop(head).to_owned(), remark);
            return Line { number, text, remark, shape: Shape::Name };
        }
        let shape = if is_label || has_word(text, TITLE_WORDS) {
            Shape::Label
        } else if is_a_word(text) {
            Shape::Word
        } else if text.contains(' ') && !text.starts_with(['=', '+', '@', '<']) {
            Shape::Phrase
        } else {
            Shape::Odd
        };
        Line { number, text: text.to_owned(), remark: String::new(), shape }
    }

    pub fn has_initials(&self) -> bool {
        self.text.contains('.')
    }
}

pub fn heads_names(cell: &str) -> bool {
    let words = folded_words(cell);
    let is_known = |word: &String| NAME_WORDS.split(' ').contains(word.as_str());
    words.concat().chars().count() > 1 && words.iter().all(is_known)
}

pub fn tells_of_leaving(cell: &str) -> bool {
    has_word(cell, LEAVING_WORDS)
}

fn may_be_a_surname(folded: &str) -> bool {
    is_like_a_surname(folded) || RARER_ENDINGS.iter().any(|ending| folded.ends_with(ending))
}

pub fn names_an_adult(cell: &str) -> bool {
    has_word(cell, ADULT_WORDS)
}

/// Whether it is Russian that was read in another encoding, such as `РђР»С‘РЅР°`.
pub fn is_garbled(name: &str) -> bool {
    let is_stray = |c: char| !c.is_ascii() && !c.is_alphanumeric() && !"«»–—№’\u{301}".contains(c);
    let pairs = name.chars().tuple_windows();
    let late_capitals = pairs
        .filter(|(left, right)| !left.is_ascii() && left.is_lowercase() && right.is_uppercase());
    name.contains(char::REPLACEMENT_CHARACTER)
        || (late_capitals.count() > 1 && name.contains(is_stray))
}

fn has_word(text: &str, known: &str) -> bool {
    folded_words(text).iter().any(|word| known.split(' ').contains(word.as_str()))
}

fn is_a_word(text: &str) -> bool {
    text.starts_with(char::is_alphabetic)
        && text.chars().all(|c| c.is_alphabetic() || "-.'’\u{301}".contains(c))
}

fn is_capitalised(text: &str) -> bool {
    let fits = |word: &str| word.starts_with(char::is_uppercase) || PARTICLES.contains(&word);
    text.contains([' ', '.']) && text.split(' ').all(fits)
}

/// `11 «А»`, `11-б, профиль` or `01.09.2026`. The `А.` of `1 А. Иванова` is an initial.
fn is_class_or_date(cell: &str) -> bool {
    if !cell.starts_with(|c: char| c.is_ascii_digit()) {
        return false;
    }
    let rest = cell.trim_start_matches(|c: char| c.is_ascii_digit() || " -–/.«\"".contains(c));
    let after = rest.trim_start_matches(char::is_alphabetic);
    let letters = rest[..rest.len() - after.len()].chars().count();
    let is_name = after.starts_with(['.', '\'', '’']) || is_capitalised(rest);
    rest.is_empty() || (letters == 1 && !is_name)
}

/// Parts a number such as `12.` or `№ 3)` from the text after it.
fn unnumbered(cell: &str) -> (Option<u32>, &str) {
    let digits = cell.trim_start_matches(['№', '#', ' ']);
    let rest = digits.trim_start_matches(|c: char| c.is_ascii_digit());
    match digits[..digits.len() - rest.len()].parse() {
        Ok(number) if !rest.starts_with(char::is_alphabetic) => {
            (Some(number), rest.trim_start_matches(['.', ')', ' ', '-', '–', '—']))
        }
        _ => (None, cell),
    }
}

/// Parts a name from what is in brackets, and from a tail such as `11А`, `— на дому` or `ОВЗ`.
fn without_remark(text: &str) -> (String, String) {
    if let Some((before, rest)) = text.split_once('(')
        && let Some((inside, after)) = rest.split_once(')')
        && before.ends_with(' ')
    {
        let (name, remark) = without_remark(format!("{before}{}", after.trim_start()).trim_end());
        return (name, format!("({inside}) {remark}").trim_end().to_owned());
    }
    let words = text.split(' ').collect_vec();
    let first = words.iter().find(|word| !PARTICLES.contains(word)).unwrap_or(&words[0]);
    let is_in_capitals =
        |word: &str| word.chars().all(char::is_uppercase) && word.chars().count() > 2;
    let is_like_the_first = |word: &str| {
        let has_capital = |word: &str| word.starts_with(char::is_uppercase);
        let is_same_case = has_capital(word) == has_capital(first)
            && (is_in_capitals(first) || !is_in_capitals(word));
        is_a_word(word.trim_end_matches(',')) && (is_same_case || PARTICLES.contains(&word))
    };
    let is_tail =
        |&index: &usize| words[index - 1].ends_with(',') || !is_like_the_first(words[index]);
    let (name, tail) = words.split_at((2..words.len()).find(is_tail).unwrap_or(words.len()));
    (name.join(" ").trim_end_matches(',').to_owned(), tail.join(" "))
}

/// The last name of a sentence ends in one, and an initial keeps its own.
fn without_full_stop(name: &str) -> &str {
    let bare = name.trim_end_matches('.');
    if bare.ends_with(char::is_lowercase) { bare } else { name }
}
