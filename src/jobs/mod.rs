//! Whole jobs, bytes in and bytes out. Every front end goes through these.

mod class;
mod error;
mod explaining;
mod games;
mod given;
mod handout;
pub(crate) mod key;
mod marking;
mod pile;
mod questions;
mod report_json;
mod sheets;
mod statement;

pub use class::{FeedbackOptions, GradebookOptions, feedback, gradebook};
pub(crate) use error::Cause;
pub use error::Error;
pub(crate) use explaining::program_and_answers;
pub use explaining::{ExplainOptions, Explanation, explain, program};
pub(crate) use games::{answers, builtin_file};
pub use games::{scores, solve};
pub(crate) use given::{Given, is_game_file};
pub(crate) use handout::handout_with_progress;
pub use handout::{Class, Handout, HandoutOptions, handout, variants};
pub use key::{Key, Roll};
pub use marking::{CheckOptions, Colours, Report, check};
pub(crate) use pile::{Marker, distinct_names, is_litter};
pub use questions::{Choice, OpenQuestion};
pub(crate) use sheets::sheet_with_progress;
pub use sheets::{Document, Form, SheetOptions, sheet};
pub use statement::Statement;
