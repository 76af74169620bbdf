//! What a screen shows, as plain data that is already in words. A front only lays it out.

mod lesson;
mod position;
mod table;
mod work;

pub use lesson::{AnswerView, LessonOptions, LessonView, Screen, lesson};
pub use position::{MoveView, PositionOptions, PositionView, Reason, Spot, position};
pub use table::{Band, BandRow, ScoreCell, ScoreTable};
pub use work::{CellMark, MarkedCell, MarkedRow, MarkedSheet, WorkView};

pub use crate::text::Shade;
