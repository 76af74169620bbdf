//! People's names as they are really written, and which pupil a text names.

mod latin;
mod roster;
mod word;

pub use roster::{Mention, Roster, Strength};
pub use word::{composed, folded_words, is_like_a_surname};

/// Whether two spellings are of one person: they differ only in case, `ё`, the order of the words,
/// or words that one of them leaves out after the first two.
pub fn are_the_same(one: &str, other: &str) -> bool {
    let mut both = [folded_words(one), folded_words(other)];
    both.sort_by_key(Vec::len);
    let [shorter, mut longer] = both;
    if shorter.is_empty() {
        return one == other;
    }
    let is_enough = shorter.len() >= longer.len().min(2);
    let is_found = |word: &String| {
        longer.iter().position(|own| own == word).map(|index| longer.remove(index)).is_some()
    };
    is_enough && shorter.iter().all(is_found)
}

/// Whether one is the other with a slip of the pen. Two numbers that differ are no slip.
pub fn differ_by_a_typo(one: &str, other: &str) -> bool {
    const LETTERS_PER_SLIP: usize = 8;
    let [one, other] = [one, other].map(|name| folded_words(name).join(" "));
    let slips = (one.chars().count() / LETTERS_PER_SLIP).min(2);
    !one.contains(|c: char| c.is_ascii_digit()) && strsim::osa_distance(&one, &other) <= slips
}

/// What stays of a name when its case, its `ё` or its patronymic is changed.
pub fn lasting_part(name: &str) -> String {
    folded_words(name).into_iter().take(2).collect::<Vec<String>>().join(" ")
}

#[cfg(test)]
mod tests {
    use super::are_the_same;

    #[test]
    fn one_person_is_told_from_two() {
        for same in ["белов артем", "Артём Белов", "Белов Арте\u{308}м Олегович"]
        {
            assert!(are_the_same("Белов Артём Олегович", same), "{same}");
        }
        for other in ["Белов", "Белов Артём Ильич", "Белова Артём", "Белов Белов", ""]
        {
            assert!(!are_the_same("Белов Артём Олегович", other), "{other}");
        }
        assert!(!are_the_same("Ученик 1", "Ученик 2"));
    }
}
