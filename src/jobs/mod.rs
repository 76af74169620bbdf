//! Whole jobs, bytes in and bytes out. Every front goes through these.

mod class;
mod error;
mod explaining;
mod games;
mod given;
mod handout;
mod key;
mod marking;
mod pile;
mod press;
mod pupils;
mod questions;
mod report_json;
mod sheets;
mod statement;
pub mod view;

pub use class::{FeedbackOptions, GradebookOptions, feedback, gradebook};
pub use error::{Error, ErrorKind, Field, Remedy};
pub use explaining::{ExplainOptions, Explanation, explain, program, program_document};
pub use games::{Outline, scores, solve};
pub use given::{Answers, Given, Source};
pub use handout::{Handout, HandoutOptions, handout, variants};
pub use key::{Key, Roll};
pub use marking::{CheckOptions, Colours, Detail, Report, check};
pub use pile::{Input, MarkOptions, Marks, Pile, Settled, Work, zip};
pub use press::{Audience, HandoutFile, Purpose};
pub use pupils::Class;
pub use questions::{Choice, OpenQuestion};
pub use sheets::{Document, Form, SheetOptions, sheet};
pub use statement::Statement;
