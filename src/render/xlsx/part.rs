//! The sheets of the lesson workbook.

/// A sheet of the lesson workbook.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Part {
    /// The ±N matrix or strip.
    Scores,
    /// The same window after each step of the method.
    Layers,
    /// The best total after one move, as taught.
    OneMove,
    /// Scores that follow the numbers in input cells.
    Live,
    /// Every line of play from one start.
    MoveTable,
    /// Each question, its answer, and the cells that show it.
    Answers,
}

impl Part {
    /// In the order of the tabs. `Answers` lists the sheets that were left out, so it is the last.
    pub(crate) const ALL: [Part; 6] =
        [Part::Scores, Part::Layers, Part::OneMove, Part::Live, Part::MoveTable, Part::Answers];

    /// Its name on the command line and in a style file, such as `move-table`.
    pub const fn key(self) -> &'static str {
        match self {
            Part::Scores => "scores",
            Part::Layers => "layers",
            Part::OneMove => "one-move",
            Part::Live => "live",
            Part::MoveTable => "move-table",
            Part::Answers => "answers",
        }
    }
}
