//! Russian names in Latin letters. There are many systems and pupils follow none, so both
//! spellings are reduced to a skeleton in which the systems agree.

use itertools::Itertools;

const CYRILLIC: &str = "абвгдежзийклмнопрстуфхцчшщъыьэюя";
const LATIN: &str = "a b v g d e zh z i i k l m n o p r s t u f h c ch sh sh _ i _ e iu ia";

/// Spellings of one sound, each with the one that stands for it. They are replaced in this order.
const SPELLINGS: [(&str, &str); 17] = [
    ("shch", "sh"),
    ("sch", "sh"),
    ("tch", "ch"),
    ("kh", "h"),
    ("ph", "f"),
    ("ts", "c"),
    ("tz", "c"),
    ("x", "ks"),
    ("w", "v"),
    ("y", "i"),
    ("j", "i"),
    ("ii", "i"),
    ("io", "e"),
    ("ie", "e"),
    ("cho", "che"),
    ("sho", "she"),
    ("der", "dr"),
];

/// Whether two folded words, of which one has Latin letters and the other none, are one name.
pub fn sound_alike(one: &str, other: &str) -> bool {
    if has_latin(one) == has_latin(other) {
        return false;
    }
    // Some write `j` for `ж` and `x` for `х`.
    let by_looks = |word: &str| skeleton(&word.replace('j', "zh").replace('x', "h"));
    skeleton(one) == skeleton(other) || by_looks(one) == by_looks(other)
}

/// Whether one Latin letter is how a Cyrillic one begins, as `Y` is for `Ю`.
pub fn begins_alike(latin: &str, cyrillic: &str) -> bool {
    latin.len() == 1
        && cyrillic.chars().count() == 1
        && skeleton(cyrillic).starts_with(&skeleton(latin))
}

fn has_latin(word: &str) -> bool {
    word.contains(|letter: char| letter.is_ascii_alphabetic())
}

fn skeleton(word: &str) -> String {
    let mut text = String::new();
    for letter in word.chars() {
        match CYRILLIC.chars().zip(LATIN.split(' ')).find(|(own, _)| *own == letter) {
            Some((_, "_")) => {}
            Some((_, latin)) => text.push_str(latin),
            None => text.push(letter),
        }
    }
    let text = SPELLINGS.iter().fold(text, |text, (from, to)| text.replace(from, to));
    text.chars().dedup().collect()
}

#[cfg(test)]
mod tests {
    use super::sound_alike;

    #[test]
    fn the_usual_systems_agree() {
        let names = [
            "федоров fedorov fyodorov fjodorov fiodorov",
            "щукина shchukina schukina shukina",
            "юрий yuriy iurii yury jurij yuri",
            "цой tsoi tsoy coj",
            "жуков zhukov jukov",
            "михаил mikhail mihail mixail",
            "александр aleksandr alexander",
            "григорьев grigorev grigoriev grigoryev",
            "майя maya maiia mayya",
            "горбачев gorbachov gorbachyov",
        ];
        for line in names {
            let (name, spellings) = line.split_once(' ').unwrap();
            assert!(spellings.split(' ').all(|own| sound_alike(own, name)), "{line}");
        }
        assert!(!sound_alike("ivanov", "иванова") && !sound_alike("алла", "ала"));
    }
}
