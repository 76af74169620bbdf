//! A matrix or a strip as cells with positions, under one reading of its axes.

use itertools::Itertools;

use super::axes::{Axis, Matrix};
use crate::check::claim::Claim;
use crate::check::report::{Doubt, Note};
use crate::game::{Game, State};
use crate::solve::{Frame, Score};
use crate::workbook::{Address, Colour, Sheet, Value};

pub struct Table<'a> {
    pub sheet: &'a Sheet,
    /// Row by row. A strip's rows are the lines that run beside its axis, and the axis itself.
    pub cells: Vec<Spot<'a>>,
    pub width: usize,
    pub is_matrix: bool,
}

pub struct Spot<'a> {
    pub at: Address,
    pub state: State,
    /// Blank on an axis.
    pub value: &'a Value,
    pub fill: Option<Colour>,
}

/// What a table says, as far as that could be made out.
#[derive(Default)]
pub struct Reading {
    /// Each with the index of its cell.
    pub claims: Vec<(usize, Claim)>,
    /// Marked cells that no meaning was found for.
    pub strays: usize,
    /// Whether the marks fit the game too well for chance.
    pub is_clear: bool,
    pub is_typed: bool,
    pub notes: Vec<(usize, Note)>,
    pub doubts: Vec<Doubt>,
}

impl Reading {
    /// The meanings that were given to colours.
    pub fn meanings(&self) -> impl Iterator<Item = (Option<Colour>, Claim)> {
        self.notes.iter().filter_map(|(_, note)| match note {
            Note::Colour { colour, meaning } => Some((*colour, *meaning)),
            _ => None,
        })
    }

    pub fn wrong(&self, truths: &[Option<Score>]) -> usize {
        self.claims
            .iter()
            .filter(|(index, claim)| truths[*index].is_some_and(|truth| !claim.holds(truth)))
            .count()
    }
}

impl<'a> Table<'a> {
    /// With the first heap down the side, or else along the top; the likelier first.
    pub fn of_matrix(sheet: &'a Sheet, game: &Game, matrix: &Matrix) -> Vec<Table<'a>> {
        let table = |swapped: bool| {
            let spot = |(at, down, across): (Address, i64, i64)| {
                let (first, second) = if swapped { (across, down) } else { (down, across) };
                Some(Spot::new(sheet, at, Frame::PLAIN.state(game, Some(first), second)?, false))
            };
            Some(Table {
                sheet,
                cells: matrix.cells().map(spot).collect::<Option<_>>()?,
                width: matrix.across.values.len(),
                is_matrix: true,
            })
        };
        let starts_at =
            |axis: &Axis| game.starts.heaps[0].as_number() == axis.values.first().copied();
        let swapped = starts_at(&matrix.across) && !starts_at(&matrix.down);
        let suits = game.rules.heaps == 2 && game.rules.parameter.is_none();
        [swapped, !swapped].into_iter().filter(|_| suits).filter_map(table).collect()
    }

    /// The axis with the lines on each side of it, as far as they are no axes themselves.
    pub fn of_strip(
        sheet: &'a Sheet,
        game: &Game,
        axis: &Axis,
        is_axis: impl Fn(Address) -> bool,
    ) -> Option<Table<'a>> {
        let frame = match game.rules.heaps {
            1 if game.rules.parameter.is_none() => Frame::PLAIN,
            _ => Frame::Starts {
                question: game
                    .questions
                    .iter()
                    .position(|question| question.starts.unknowns.len() == 1)?,
            },
        };
        let entries = axis
            .entries()
            .filter_map(|(along, value)| Some((along, frame.state(game, None, value)?)))
            .collect_vec();
        let has_axis = |line: u32| axis.places.iter().any(|&along| is_axis(axis.cell(line, along)));
        // A line between two axes belongs to the one before it.
        let before = axis
            .line
            .checked_sub(1)
            .filter(|&line| !has_axis(line) && !line.checked_sub(1).is_some_and(has_axis));
        let after = axis.line.checked_add(1).filter(|&line| !has_axis(line));
        let lines = [Some(axis.line), after, before].into_iter().flatten();
        let cells = lines.cartesian_product(&entries).map(|(line, &(along, state))| {
            Spot::new(sheet, axis.cell(line, along), state, line == axis.line)
        });
        Some(Table { sheet, cells: cells.collect(), width: entries.len(), is_matrix: false })
            .filter(|table| table.width > 0)
    }

    pub fn states(&self) -> Vec<State> {
        self.cells.iter().map(|spot| spot.state).collect()
    }

    /// The cells beside one, as indices. The lines of a strip are not each other's neighbours.
    pub fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> + use<> {
        let (width, count, column) = (self.width, self.cells.len(), index % self.width);
        let beside = [
            index.checked_sub(1).filter(|_| column > 0),
            Some(index + 1).filter(|_| column + 1 < width),
        ];
        let above = [index.checked_sub(width), Some(index + width).filter(|&below| below < count)];
        beside.into_iter().chain(if self.is_matrix { above } else { [None; 2] }).flatten()
    }

    pub fn range(&self) -> String {
        let (first, last) =
            self.cells.iter().map(|spot| spot.at).minmax().into_option().unwrap_or_default();
        format!("{first}:{last}")
    }
}

impl<'a> Spot<'a> {
    fn new(sheet: &'a Sheet, at: Address, state: State, is_axis: bool) -> Spot<'a> {
        let value = if is_axis { &Value::Blank } else { sheet.value(at) };
        Spot { at, state, value, fill: sheet.fill(at).map(|fill| fill.colour) }
    }
}
