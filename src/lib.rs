//! Solves the stone-heap games of the Russian informatics exam (ЕГЭ, tasks 19–21),
//! writes them as workbooks, and checks pupils' work.
//!
//! ```
//! use kamni::{CheckOptions, Game, Score, SheetOptions, Status};
//!
//! let game = Game::from_toml(r#"
//!     start = [7, "S"]
//!     moves = ["+1", "*2"]
//!     end = "sum >= 77"
//!
//!     [[ask]]
//!     find = "+2"
//! "#)?;
//! assert_eq!(kamni::solve(&game)?[0].values(), Some(&[31, 34][..]));
//! assert_eq!(kamni::scores(&game, &[[7, 30]])?, [Some(Score::Loss(2))]);
//!
//! let workbook = kamni::sheet(&game, &SheetOptions::default())?;
//! let report = kamni::check(&workbook.bytes, &CheckOptions::default());
//! assert_eq!(report.status(), Status::Correct);
//! # Ok::<(), kamni::Error>(())
//! ```

// Without the command line, the parts that only it uses are idle.
#![cfg_attr(not(feature = "cli"), allow(dead_code, unused_imports))]

// Each module uses only those above it.
mod game;

mod solve;

mod explain;

mod text;

mod statement;

mod workbook;

mod class_list;

mod variant;

mod check;

mod render;

mod jobs;

#[cfg(feature = "cli")]
#[doc(hidden)]
pub mod cli;

#[cfg(feature = "page")]
#[doc(hidden)]
pub mod page;

pub use check::Status;
pub use game::Game;
pub use jobs::{
    CheckOptions, Choice, Class, Colours, Document, Error, ExplainOptions, Explanation,
    FeedbackOptions, Form, GradebookOptions, Handout, HandoutOptions, Key, OpenQuestion, Report,
    Roll, SheetOptions, Statement, check, explain, feedback, gradebook, handout, program, scores,
    sheet, solve, variants,
};
pub use render::python::ProgramForm;
pub use render::xlsx::Part;
pub use render::{Palette, Style};
pub use solve::{Answer, Score, Window};
pub use statement::Unread;
pub use text::{Lang, Notation};
