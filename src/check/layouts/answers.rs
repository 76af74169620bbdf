//! Finds written answers: a label, and values inside its cell, beside it or below it.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::label::{self, Label};
use crate::check::evidence::Evidence;
use crate::game::Game;
use crate::text::Notation;
use crate::workbook::{Address, Value};

/// The tasks of the exam are labels whatever the game calls its own.
const EXAM_TASKS: [&str; 3] = ["19", "20", "21"];
/// The most cells that one answer takes. A longer run of numbers is working.
const MOST_CELLS: usize = 4;
/// How far to the right of its label an answer may stand. A long label spills over empty cells.
const NEAR: usize = 3;
const FAR: usize = 40;
/// A longer text is a question or a remark, and not an answer.
const LONGEST_ANSWER: usize = 40;
/// A number this large in a heading is the problem's number in some collection, or the year.
const SMALLEST_REFERENCE: usize = 4;

pub struct Written {
    /// The cell of the values, or the first of them.
    pub at: Address,
    /// With the label's.
    pub cells: Vec<Address>,
    /// The task that the label names, or else the nearest heading above it.
    pub task: Option<String>,
    pub value: Value,
    pub tie: Tie,
}

/// How plainly some values are meant as an answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Tie {
    Plain,
    /// They stand by a bare number or under a heading, and may be working.
    Loose,
    /// `19: 15` has become a time, and may be one.
    Time,
}

struct Finder<'a> {
    evidence: &'a Evidence<'a>,
    game: &'a Game,
    tasks: Vec<String>,
    used: FxHashSet<Address>,
    headings: Vec<(Address, String)>,
}

/// In reading order.
pub fn find(evidence: &Evidence, game: &Game) -> Vec<Written> {
    let own = game.questions.iter().map(|question| question.task.trim().to_lowercase());
    let tasks = own.chain(EXAM_TASKS.map(String::from)).unique().collect();
    let mut finder =
        Finder { evidence, game, tasks, used: FxHashSet::default(), headings: Vec::new() };
    let mut all = Vec::new();
    for (at, value) in evidence.values() {
        let found = if finder.used.contains(&at) { Vec::new() } else { finder.at(at, value) };
        finder.used.extend(found.iter().flat_map(|written| &written.cells));
        all.extend(found);
    }
    all
}

impl Finder<'_> {
    fn at(&mut self, at: Address, value: &Value) -> Vec<Written> {
        if let Some(task) = self.bare_task(at) {
            return Vec::from_iter(self.after_bare(at, task));
        }
        match *value {
            Value::Time { hours, minutes, seconds } if self.tasks.contains(&hours.to_string()) => {
                let values = [Some(minutes), Some(seconds).filter(|&own| own > 0)];
                let value = Value::text(&values.iter().flatten().join(" "));
                vec![Written {
                    at,
                    cells: vec![at],
                    task: Some(hours.to_string()),
                    value,
                    tie: Tie::Time,
                }]
            }
            Value::Text(ref text) => {
                let labels = label::split(text, &self.tasks);
                let is_alone = labels.len() == 1;
                let all = labels.into_iter().filter_map(|label| self.labelled(at, label, is_alone));
                let tie = |own: Tie| if is_time(text) { Tie::Time } else { own };
                all.map(|written| Written { tie: tie(written.tie), ..written }).collect()
            }
            _ => Vec::new(),
        }
    }

    fn labelled(&mut self, at: Address, label: Label, is_alone: bool) -> Option<Written> {
        let task = label.task.clone().or_else(|| self.heading_above(at));
        let digits =
            label.rest.split(|c: char| !c.is_ascii_digit()).map(str::len).max().unwrap_or(0);
        let is_reference = digits >= SMALLEST_REFERENCE || label.rest.contains('№');
        let is_short = label.rest.chars().count() <= LONGEST_ANSWER;
        let is_inside = match label.says_answer {
            true => !label.rest.is_empty() && (digits > 0 || is_short),
            false => is_answer(&label.rest) && !is_reference,
        };
        if is_inside {
            return Some(Written {
                at,
                cells: vec![at],
                task,
                value: Value::text(&label.rest),
                tie: Tie::Plain,
            });
        }
        let end = self.evidence.end_of(at);
        let right = (1..).map_while(|gap| Address { row: at.row, ..end }.offset(0, gap));
        let mut right = right.take(if is_short && label.rest.is_empty() { NEAR } else { FAR });
        let beside = right.find(|&own| self.evidence.sheet.cells.contains_key(&own));
        let is_adjacent = beside.is_some_and(|own| own.column == end.column + 1);
        let tie =
            |is_plain: bool| if is_plain || label.says_answer { Tie::Plain } else { Tie::Loose };
        let below = || {
            self.values(at, Address { column: at.column, ..end }.offset(1, 0)?, &task, tie(false))
        };
        let written = beside.and_then(|first| self.values(at, first, &task, tie(is_adjacent)));
        let written = if is_alone { written.or_else(below) } else { None };
        // A label with no sure answer of its own heads what follows.
        let is_heading = written.as_ref().is_none_or(|own| own.tie == Tie::Loose);
        if is_heading {
            self.headings.extend(label.task.map(|task| (at, task)));
        }
        written
    }

    /// The task whose number is all that this cell holds.
    fn bare_task(&self, at: Address) -> Option<String> {
        let number = self.evidence.value(at).integer()?.to_string();
        self.tasks.contains(&number).then_some(number)
    }

    /// Tasks' numbers stand in a column with the answers beside them, or in a row with the
    /// answers under them. Among other numbers, 19 is just a number.
    fn after_bare(&mut self, at: Address, task: String) -> Option<Written> {
        let is_working = |own: Address| {
            self.evidence.sheet.value(own).number().is_some()
                && !self.used.contains(&own)
                && self.bare_task(own).is_none_or(|other| other == task)
        };
        if at.offset(0, -1).is_some_and(is_working) || at.offset(-1, 0).is_some_and(is_working) {
            return None;
        }
        self.headings.push((at, task.clone()));
        let (right, below) = (at.offset(0, 1)?, at.offset(1, 0)?);
        let is_in_a_row =
            self.tasks_in_line(at, 0, 1) > self.tasks_in_line(at, 1, 0) && self.holds_answer(below);
        let is_over_the_next = self.bare_task(below).is_some_and(|other| other > task);
        let task = Some(task);
        let from = |first: Address| self.values(at, first, &task, Tie::Loose);
        match (is_in_a_row, is_over_the_next) {
            (true, _) => from(below),
            (false, true) => from(right),
            (false, false) => from(right).or_else(|| from(below)),
        }
    }

    /// How many other tasks' numbers stand in order along a line through this one.
    fn tasks_in_line(&self, at: Address, rows: i64, columns: i64) -> usize {
        let task = |step: i64| self.bare_task(at.offset(step * rows, step * columns)?);
        let rises = |step: &i64| task(*step).is_some_and(|own| Some(own) < task(step + 1));
        (0..).take_while(rises).count() + (1..).map(|step| -step).take_while(rises).count()
    }

    fn heading_above(&self, at: Address) -> Option<String> {
        let before =
            self.headings.iter().filter(|(own, _)| own.column <= at.column.saturating_add(1));
        let nearest =
            before.min_by_key(|(own, _)| (at.row - own.row, own.column.abs_diff(at.column)));
        nearest.map(|(_, task)| task.clone())
    }

    fn holds_answer(&self, at: Address) -> bool {
        !self.used.contains(&at)
            && match self.evidence.value(at) {
                Value::Number(_) | Value::Date { .. } | Value::Time { .. } => true,
                Value::Text(text) => is_answer(text) && label::split(text, &self.tasks).is_empty(),
                _ => false,
            }
    }

    /// The answer whose values begin in the cell `first`.
    fn values(
        &self,
        label: Address,
        first: Address,
        task: &Option<String>,
        tie: Tie,
    ) -> Option<Written> {
        let row = (0..).map_while(|gap| first.offset(0, gap)).take(2 * MOST_CELLS + 2);
        let is_under_a_label = |at: &Address| {
            first.row > label.row
                && *at != first
                && at.offset(-1, 0).is_some_and(|above| self.is_label(above))
        };
        let mut cells =
            row.take_while(|at| self.holds_answer(*at) && !is_under_a_label(at)).collect_vec();
        if let Some(next) = self.next_bare_label(label, task, &cells) {
            cells.truncate(next);
        }
        let value = match cells[..] {
            [] => return None,
            _ if cells.len() > MOST_CELLS => return None,
            [only] => self.evidence.value(only).clone(),
            _ => Value::text(&cells.iter().map(|&at| self.evidence.value(at)).join(" ")),
        };
        cells.push(label);
        Some(Written { at: first, cells, task: task.clone(), value, tie })
    }

    /// Where among the cells after a label the next task's number stands, as in
    /// `19 18 20 31 34 21 30`. A value may be that number too, so the count of values decides.
    fn next_bare_label(
        &self,
        label: Address,
        task: &Option<String>,
        cells: &[Address],
    ) -> Option<usize> {
        let followers = [label.offset(1, 0), cells.last()?.offset(0, 1)];
        let has_its_own_label = followers.into_iter().flatten().any(|at| self.is_label(at));
        if has_its_own_label {
            return None;
        }
        let task = task.as_ref()?;
        let next = self.tasks.iter().filter(|own| *own > task).min()?;
        let question = self.game.questions.iter().find(|own| own.task.to_lowercase() == *task);
        let places = (1..cells.len().saturating_sub(1)).rev();
        let places = places.filter(|&index| self.bare_task(cells[index]).as_ref() == Some(next));
        let wanted = question.and_then(|own| own.pick.wanted());
        places.min_by_key(|&index| wanted.map(|wanted| wanted.abs_diff(index)))
    }

    fn is_label(&self, at: Address) -> bool {
        let text = self.evidence.value(at).as_text();
        self.bare_task(at).is_some() || text.is_some_and(|text| label::is_label(text, &self.tasks))
    }
}

/// Whether a text is such as `20:15`.
fn is_time(text: &str) -> bool {
    let is_part =
        |part: &str| part.len() == 2 && part.parse::<u8>().is_ok_and(|number| number < 60);
    text.contains(':') && text.trim().split(':').all(is_part)
}

/// Whether a text is short and has a number that is neither a move, as in `*2`, nor a score, as in `В1`.
fn is_answer(text: &str) -> bool {
    text.chars().count() <= LONGEST_ANSWER
        && text.contains(|c: char| c.is_ascii_digit())
        && (Notation::Signed.read(text).is_some() || Notation::Outcome.read(text).is_none())
        && !text.contains(['+', '*', '×', '>', '<', '≥', '≤'])
        && text.split(|c: char| !c.is_alphabetic()).filter(|word| word.chars().count() > 3).count()
            <= 2
}
