//! The words around a table: its caption, the names of its axes, and its legend.

use itertools::Itertools;

use super::Wording;
use super::lang::say;
use crate::solve::{Frame, Layout, Score, Table};

/// The kinds of cell that a legend tells apart, in its order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "kebab-case")]
#[non_exhaustive]
pub enum Shade {
    /// +1.
    Win1,
    /// −1.
    Loss1,
    /// +2.
    Win2,
    /// −2.
    Loss2,
    /// +3 or more.
    LateWin,
    /// −3 or less.
    LateLoss,
    /// −0.
    Loss0,
    /// The game is over.
    Over,
    /// Neither side can force a win.
    Draw,
    /// The score could not be proved.
    Unknown,
}

impl Shade {
    pub(crate) fn of(score: Option<Score>) -> Shade {
        match score {
            Some(Score::Over) => Shade::Over,
            Some(Score::Win(1)) => Shade::Win1,
            Some(Score::Win(2)) => Shade::Win2,
            Some(Score::Win(_)) => Shade::LateWin,
            Some(Score::Loss(0)) => Shade::Loss0,
            Some(Score::Loss(1)) => Shade::Loss1,
            Some(Score::Loss(2)) => Shade::Loss2,
            Some(Score::Loss(_)) => Shade::LateLoss,
            Some(Score::Draw) => Shade::Draw,
            None => Shade::Unknown,
        }
    }

    /// Whether its mark is not a plain ±N, and so needs a word of its own.
    pub(crate) fn is_unusual(self) -> bool {
        matches!(self, Shade::Loss0 | Shade::Over | Shade::Draw | Shade::Unknown)
    }

    /// The score that stands for the shade in a legend.
    pub(crate) fn sample(self) -> Option<Score> {
        match self {
            Shade::Win1 => Some(Score::Win(1)),
            Shade::Loss1 => Some(Score::Loss(1)),
            Shade::Win2 => Some(Score::Win(2)),
            Shade::Loss2 => Some(Score::Loss(2)),
            Shade::LateWin => Some(Score::Win(3)),
            Shade::LateLoss => Some(Score::Loss(3)),
            Shade::Loss0 => Some(Score::Loss(0)),
            Shade::Over => Some(Score::Over),
            Shade::Draw => Some(Score::Draw),
            Shade::Unknown => None,
        }
    }

    /// The four layers of the exam, and whatever else occurs in the tables.
    pub(crate) fn legend<'t>(tables: impl IntoIterator<Item = &'t Table>) -> Vec<Shade> {
        let used =
            tables.into_iter().flat_map(|table| &table.scores).map(|score| Shade::of(*score));
        let exam = [Shade::Win1, Shade::Loss1, Shade::Win2, Shade::Loss2];
        exam.into_iter().chain(used.dedup()).unique().sorted().collect()
    }
}

impl Wording<'_> {
    pub fn meaning(&self, shade: Shade) -> String {
        let id = match shade {
            Shade::Win1 => "legend-win-1",
            Shade::Loss1 => "legend-loss-1",
            Shade::Win2 => "legend-win-2",
            Shade::Loss2 => "legend-loss-2",
            Shade::LateWin => "legend-late-win",
            Shade::LateLoss => "legend-late-loss",
            Shade::Loss0 => "legend-loss-0",
            Shade::Over => "legend-over",
            Shade::Draw => "legend-draw",
            Shade::Unknown => "legend-unknown",
        };
        say!(self.lang, id)
    }

    /// One sentence on a mark that is not ±N.
    pub fn mark_note(&self, shade: Shade) -> String {
        say!(
            self.lang,
            "legend-mark",
            mark = self.notation.write(shade.sample()),
            meaning = self.meaning(shade)
        )
    }

    /// One sentence on what a score in this notation means.
    pub fn notation_note(&self) -> String {
        let ([win, loss], [first, second]) = (self.notation.prefixes(), self.players());
        let id = match self.notation {
            super::Notation::Player => "notation-player",
            _ => "notation-outcome",
        };
        say!(self.lang, id, win = win, loss = loss, first = first, second = second)
    }

    /// What a reader of a table of scores must know: its axes, and every mark in it.
    pub fn table_notes(&self, table: &Table) -> String {
        let unusual = Shade::legend([table]).into_iter().filter(|shade| *shade >= Shade::Loss0);
        let gaps = table.layout.has_gaps().then(|| say!(self.lang, "legend-skips"));
        let notes = [self.caption(&table.layout), self.notation_note()].into_iter();
        notes.chain(unusual.map(|shade| self.mark_note(shade))).chain(gaps).join(" ")
    }

    /// The letters of the axis down the side, if there is one, and of the axis along the top.
    pub fn axis_letters(&self, layout: &Layout) -> (Option<char>, char) {
        let game = self.game;
        let mut letters = match layout.frame {
            Frame::Starts { .. } => {
                let unknowns =
                    layout.frame.starts(game).into_iter().flat_map(|starts| &starts.unknowns);
                unknowns.map(|unknown| unknown.letter).collect_vec()
            }
            Frame::Heaps { fixed: Some((heap, _)), .. } => (0..)
                .zip("abc".chars())
                .filter(|(index, _)| *index != heap)
                .map(|(_, letter)| letter)
                .collect(),
            Frame::Heaps { .. } if game.rules.heaps == 1 => {
                vec![game.starts.letter_of(0).unwrap_or('S')]
            }
            Frame::Heaps { .. } => match (game.starts.letter_of(0), game.starts.letter_of(1)) {
                (Some(down), Some(across)) if down != across => vec![down, across],
                (Some('S'), None) => vec!['S', 'K'],
                _ => vec!['K', 'S'],
            },
        };
        let across = letters.pop().unwrap_or('S');
        let down = if layout.rows.is_some() { letters.pop() } else { None };
        (down, across)
    }

    /// The label in a table's corner: `K\S`, or `S` for a strip.
    pub fn corner(&self, layout: &Layout) -> String {
        match self.axis_letters(layout) {
            (Some(down), across) => format!("{down}\\{across}"),
            (None, across) => across.to_string(),
        }
    }

    /// What a table shows: its axes, and what is held fixed.
    pub fn caption(&self, layout: &Layout) -> String {
        let (lang, (down, across)) = (self.lang, self.axis_letters(layout));
        let Frame::Heaps { fixed, memory } = layout.frame else {
            let starts = layout.frame.starts(self.game).unwrap_or(&self.game.starts);
            let off_axes = starts.lowest().into_iter().rev().skip(2).collect();
            let held = Some(crate::game::spell(&off_axes)).filter(|held| !held.is_empty());
            let start = [self.starts(starts)].into_iter().chain(held).join("; ");
            return say!(lang, "caption-starts", start = start);
        };
        let axes = match fixed {
            Some((heap, size)) => say!(
                lang,
                "caption-slice",
                letter = ["a", "b", "c"][heap],
                size = size,
                down = down,
                across = across
            ),
            None if down.is_some() => say!(lang, "caption-matrix", down = down, across = across),
            None => say!(lang, "caption-strip", across = across),
        };
        let limits = self.memory(memory).join(", ");
        match (self.game.rules.has_memory(), limits.is_empty()) {
            (false, _) => axes,
            (true, true) => format!("{} {axes}", say!(lang, "caption-fresh")),
            (true, false) => format!("{} {axes}", say!(lang, "caption-memory", limits = limits)),
        }
    }
}
