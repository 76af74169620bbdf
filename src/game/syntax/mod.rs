//! The small languages inside a game file: reading them, and writing them back.

mod expr;
mod moves;
mod print;
mod question;
mod token;

use std::ops::Range;

pub use expr::{Names, condition, end_condition, number};
pub use moves::game_move;
pub use print::{Dialect, Source};
pub use question::{find, pick, range};
pub use token::{is_minus, latin};

use super::error::Problem;

/// A problem, with the bytes of the parsed text that show it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct SyntaxError {
    pub problem: Problem,
    pub span: Range<usize>,
}

pub type Parsed<T> = Result<T, SyntaxError>;

fn fail<T>(problem: Problem, span: Range<usize>) -> Parsed<T> {
    Err(SyntaxError { problem, span })
}
