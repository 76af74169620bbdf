//! The ways of writing a score, and reading one back.

use serde::{Deserialize, Serialize};

use crate::game::syntax::is_minus;
use crate::solve::Score;

/// How scores are written. The two Russian forms mean the opposite of each other.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Notation {
    /// `+1` and `−1`.
    #[default]
    Signed,
    /// `В1` and `П1`: выигрыш and проигрыш.
    Outcome,
    /// `П1` and `В1`: Петя wins, and Ваня wins.
    Player,
    /// `W1` and `L1`.
    Letters,
}

/// How a draw and an unknown score are shown, in any notation.
pub const DRAW: &str = "=";
pub const UNKNOWN: &str = "?";

impl Notation {
    /// What stands before the number of a win, and of a loss.
    pub(crate) fn prefixes(self) -> [&'static str; 2] {
        match self {
            Notation::Signed => ["+", "−"],
            Notation::Outcome => ["В", "П"],
            Notation::Player => ["П", "В"],
            Notation::Letters => ["W", "L"],
        }
    }

    /// The room that a prefix takes, in digits. A letter is wider than a sign.
    pub(crate) fn width(self) -> usize {
        if self == Notation::Signed { 1 } else { 2 }
    }

    pub(crate) fn write(self, score: Option<Score>) -> String {
        let [win, loss] = self.prefixes();
        match score {
            Some(Score::Over) => "0".to_owned(),
            Some(Score::Win(moves)) => format!("{win}{moves}"),
            Some(Score::Loss(moves)) => format!("{loss}{moves}"),
            Some(Score::Draw) => DRAW.to_owned(),
            None => UNKNOWN.to_owned(),
        }
    }

    /// Whether a letter or sign stands for a win. Signs, `W` and `L` are understood in every notation.
    pub(crate) fn means_win(self, prefix: &str) -> Option<bool> {
        match (prefix, self) {
            ("+" | "W", _) => Some(true),
            ("-" | "L", _) => Some(false),
            ("В" | "B", Notation::Outcome) | ("П" | "P", Notation::Player) => Some(true),
            ("В" | "B", Notation::Player) | ("П" | "P", Notation::Outcome) => Some(false),
            _ => None,
        }
    }

    /// Reads a typed score.
    pub(crate) fn read(self, text: &str) -> Option<Score> {
        let text = squeeze(text).to_uppercase();
        if [DRAW, "DRAW", "НИЧЬЯ"].contains(&text.as_str()) {
            return Some(Score::Draw);
        }
        let (prefix, digits) = text.split_at(text.find(|c: char| c.is_ascii_digit())?);
        // A whole number saved as text may come with a zero fraction.
        let moves = digits
            .strip_suffix(".0")
            .or(digits.strip_suffix(",0"))
            .unwrap_or(digits)
            .parse()
            .ok()?;
        let wins = prefix.is_empty() || self.means_win(prefix)?;
        Some(match (wins, moves) {
            (true, 0) => Score::Over,
            (true, _) => Score::Win(moves),
            (false, _) => Score::Loss(moves),
        })
    }
}

/// A cell's text without spaces or a leading apostrophe, with plain hyphens for dashes, and with
/// й and ё as one character each.
pub fn squeeze(text: &str) -> String {
    let visible =
        text.chars().filter(|&c| !c.is_whitespace() && !matches!(c, '\u{200B}' | '\u{FEFF}'));
    let text = visible.skip_while(|c| matches!(c, '\'' | '’' | '‘' | '`'));
    let text: String = text.map(|c| if is_minus(c) { '-' } else { c }).collect();
    text.replace("и\u{306}", "й").replace("е\u{308}", "ё")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_score_is_read_however_it_is_typed() {
        for text in ["2", "+2", "'+2", " + 2 ", "\u{a0}2", "2,0", "w2"] {
            assert_eq!(Notation::Signed.read(text), Some(Score::Win(2)), "{text}");
        }
        for text in ["-2", "−2", "–2", "— 2", "L2"] {
            assert_eq!(Notation::Signed.read(text), Some(Score::Loss(2)), "{text}");
        }
        assert_eq!(Notation::Signed.read("-0"), Some(Score::Loss(0)));
    }

    #[test]
    fn what_is_not_plainly_a_score_is_not_read() {
        for text in ["", "?", "2.5", "+-2", "2+2", "В1", "99999999999"] {
            assert_eq!(Notation::Signed.read(text), None, "{text}");
        }
    }

    #[test]
    fn the_russian_forms_are_opposites() {
        assert_eq!(Notation::Outcome.read("В1"), Some(Score::Win(1)));
        assert_eq!(Notation::Player.read("В1"), Some(Score::Loss(1)));
    }
}
