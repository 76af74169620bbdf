//! Reads an exam statement in Russian as a game.
//!
//! Every sentence must fit the grammar as a rule, a question or filler. The rules are put together
//! as a game file, which then has to agree with the statement's own examples and range.

mod checks;
mod doubt;
mod grammar;
mod list;
mod matcher;
mod moves;
mod neighbours;
mod node;
mod outline;
mod questions;
mod rules;
mod source;
mod starts;
mod terminals;

use itertools::Itertools;

pub use doubt::{Doubt, Refusal};

use crate::game::Game;
use outline::Outline;
use rules::Sketch;
use source::Source;

/// Ten times the longest of statements.
const MAX_CHARACTERS: usize = 40_000;

/// A statement that has been understood, but for some questions perhaps.
#[derive(Clone, Debug)]
pub struct Reading {
    pub game: Game,
    pub unread: Vec<Unread>,
}

/// A question of a statement that was not understood.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unread {
    /// Its place among all the statement's questions, from 0.
    pub index: usize,
    /// Its label, such as `20`.
    pub task: String,
    /// Its words.
    pub text: String,
}

pub fn read(text: &str) -> Result<Reading, Refusal> {
    if text.chars().nth(MAX_CHARACTERS).is_some() {
        let doubts = vec![Doubt::StatementTooLong { limit: MAX_CHARACTERS }];
        return Err(Refusal { doubts, file: String::new() });
    }
    let outline = Outline::new(&Source::new(text));
    let mut reading = interpret(&outline, None);
    // Where the statement does not say how to round, its example may.
    let lacks_rounding = |doubt: &Doubt| matches!(doubt, Doubt::NoRounding { .. });
    if reading.as_ref().is_err_and(|refusal| refusal.doubts.iter().all(lacks_rounding)) {
        let fitting = ["down", "up", "exact"].map(|way| interpret(&outline, Some(way)).ok());
        reading = fitting.into_iter().flatten().exactly_one().or(reading);
    }
    reading
}

fn interpret(outline: &Outline, rounding: Option<&str>) -> Result<Reading, Refusal> {
    let Sketch { mut file, mut doubts, start, end } = Sketch::new(outline, rounding);
    let rules = file.clone();
    let mut unread = Vec::new();
    for (index, task) in outline.tasks.iter().enumerate() {
        let table = start.as_ref().and_then(|start| questions::table(index, outline, start, &end));
        let is_valid =
            |table: &String| !doubts.is_empty() || Game::parse(&format!("{rules}{table}")).is_ok();
        match table.filter(is_valid) {
            Some(table) => file += &table,
            None => {
                unread.push(Unread { index, task: task.label.clone(), text: task.text.clone() })
            }
        }
    }
    if !outline.doubts.is_empty() {
        // What seems to be missing is likely to be in the sentences that were not understood.
        doubts.clone_from(&outline.doubts);
    } else if doubts.is_empty() {
        match Game::parse(&file) {
            Ok(game) => match checks::check(&game, outline, &unread) {
                Ok(()) => return Ok(Reading { game, unread }),
                Err(doubt) => doubts.push(doubt),
            },
            Err(error) => doubts.push(Doubt::NoGame(error)),
        }
    }
    Err(Refusal { doubts, file: Game::parse(&file).map_or(file, |game| game.to_toml()) })
}
