//! A table of scores, cut into bands that fit a screen.

use itertools::Itertools;
use serde::Serialize;

use super::lesson::{MIN_LABEL, MIN_SIDE, Screen};
use super::position::{self, Spot};
use crate::solve::{Answer, Layer, Score, Table, skips};
use crate::text::{Shade, Wording};

/// Stands on an axis where it skips values.
const GAP: &str = "…";

/// A table of scores.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ScoreTable {
    /// What the axes mean.
    pub caption: String,
    /// The characters that the side axis needs, with a mark before a start's row.
    pub side_width: usize,
    /// The characters that a column needs, with a mark before an answer.
    pub cell_width: usize,
    /// Its columns, as many at a time as fit.
    pub bands: Vec<Band>,
}

/// Some columns of a table, with all its rows.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct Band {
    /// The names of the axes.
    pub corner: String,
    /// The value over each column, or `…` where the axis skips some.
    pub head: Vec<String>,
    /// `None` stands where the side axis skips values.
    pub rows: Vec<Option<BandRow>>,
}

/// A row of a band.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct BandRow {
    /// Its value on the side axis. A strip has none.
    pub side: String,
    /// Whether the game starts in this row.
    pub is_start: bool,
    /// `None` stands under a `…`.
    pub cells: Vec<Option<ScoreCell>>,
}

/// A position with its score.
#[derive(Clone, Debug, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[serde(rename_all = "camelCase")]
#[non_exhaustive]
pub struct ScoreCell {
    /// The score as it is written.
    pub text: String,
    /// Its colour in a legend.
    pub shade: Shade,
    /// Which of [`LessonView::steps`](super::LessonView) finds the score, counted from 1.
    /// It is 0 for a finished game, and one past the last for a deeper score.
    pub step: usize,
    /// Whether it gives an answer.
    pub is_answer: bool,
    /// The position in words, unless the game has no such position.
    pub position: Option<String>,
    /// The same, for [`position`](super::position()).
    pub spot: Option<Spot>,
}

pub(super) struct TableMaker<'a> {
    pub wording: Wording<'a>,
    pub answers: &'a [Answer],
    /// The layers that are shown one by one.
    pub layers: &'a [Layer],
    pub screen: Screen,
}

impl TableMaker<'_> {
    pub fn table(&self, table: &Table) -> ScoreTable {
        let (layout, game) = (&table.layout, self.wording.game);
        let (marked, sides) = (layout.answer_cells(game, self.answers), layout.row_values());
        let cell = |row: usize, column: usize| {
            let score = table.score(row, column);
            let state = layout.frame.state(game, sides[row], layout.columns[column]);
            ScoreCell {
                text: self.wording.notation.write(score),
                shade: Shade::of(score),
                step: self.step(score),
                is_answer: marked.contains(&(row, column)),
                position: state.as_ref().map(|state| position::name(game, state)),
                spot: state.as_ref().map(Spot::of),
            }
        };
        let band = |slots: &[Option<usize>]| {
            let mut rows = Vec::new();
            for (row, side) in sides.iter().enumerate() {
                if layout.rows.as_ref().is_some_and(|axis| skips(axis, row)) {
                    rows.push(None);
                }
                rows.push(Some(BandRow {
                    side: side.map(|side| side.to_string()).unwrap_or_default(),
                    is_start: side.is_some_and(|side| layout.is_start(game, 0, side)),
                    cells: slots.iter().map(|slot| slot.map(|column| cell(row, column))).collect(),
                }));
            }
            let label = |slot: &Option<usize>| match *slot {
                Some(column) => layout.columns[column].to_string(),
                None => GAP.to_owned(),
            };
            let head = slots.iter().map(label).collect();
            Band { corner: self.wording.corner(layout), head, rows }
        };

        let (side_width, cell_width) = (side_width(table), self.cell_width(table));
        let slots = layout.slots();
        let per_band = match layout.rows {
            Some(_) if self.screen.scrolls => slots.len(),
            _ => self.screen.width.saturating_sub(side_width + 1) / cell_width,
        };
        let bands = slots.chunks(per_band.max(1)).map(band).collect_vec();
        ScoreTable { caption: self.wording.caption(layout), side_width, cell_width, bands }
    }

    fn step(&self, score: Option<Score>) -> usize {
        if score == Some(Score::Over) {
            return 0;
        }
        let layer = self.layers.iter().position(|layer| Some(layer.score()) == score);
        1 + layer.unwrap_or(self.layers.len())
    }

    fn cell_width(&self, table: &Table) -> usize {
        let labels = table.layout.columns.iter().map(|value| value.to_string());
        let scores = table.scores.iter().map(|score| self.wording.notation.write(*score));
        1 + labels.chain(scores).map(|text| text.chars().count()).fold(MIN_LABEL, usize::max)
    }
}

fn side_width(table: &Table) -> usize {
    let sides = table.layout.rows.iter().flatten();
    sides.map(|side| 1 + side.to_string().len()).fold(MIN_SIDE - 1, usize::max)
}
