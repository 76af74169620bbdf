//! A worksheet's table: the part of the game that it shows, and the few cells that it asks for.
//!
//! It holds the proofs of the answers, down to the positions that are won at once. Those are
//! shaded, or lie beyond the edge. Other cells are asked for too, so that the places of the asked
//! ones give nothing away, and each of those comes with its own proof.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::dice::Dice;
use super::support::{States, Support};
use crate::game::{Class, Find, Game, Memory, Start, State, Test};
use crate::solve::{Answer, Budget, Frame, Layer, Layout, Score, Solver, Table};
use crate::text::{Shade, Wording, say};

const MAX_ASKED: usize = 60;
/// The lines of cells, axes included, that fit on a page below a statement.
const LINES: usize = 22;
/// The width of a page, in digits.
const PAGE_DIGITS: usize = 108;
/// A wider matrix does not print on one page of a workbook.
const MAX_COLUMNS: usize = 48;
/// Around a cell of a proof, a run of up to this many cells to each side is asked for.
const COVER: i64 = 2;

#[derive(Clone, Debug)]
pub struct Drill {
    pub table: Table,
    /// Row by row.
    pub roles: Vec<Role>,
    /// An asked cell with a deeper score may stay blank.
    pub deepest: Option<Layer>,
    /// Whether the table holds the proof of every answer.
    pub is_whole: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Asked,
    /// Won at once, and shown so.
    Given,
    /// The game is over there, or the score is not known.
    Closed,
    /// The pupil may use it or not.
    Free,
}

/// A row, if the table has rows, and a column.
type Cell = (Option<i64>, i64);

struct Builder<'a, 's> {
    game: &'a Game,
    frame: Frame,
    support: Support<'a, 's>,
    dice: Dice,
    /// The cells that must be on the page.
    needed: BTreeSet<Cell>,
}

impl Drill {
    /// Asks for every unfinished cell of a table.
    pub fn of_all(table: Table) -> Drill {
        let role = |score: &Option<Score>| match score {
            None | Some(Score::Over) => Role::Closed,
            Some(_) => Role::Asked,
        };
        Drill {
            roles: table.scores.iter().map(role).collect(),
            table,
            deepest: None,
            is_whole: true,
        }
    }

    pub fn new(game: &Game, solver: &mut Solver, answers: &[Answer]) -> Drill {
        solver.give_up_early();
        solver.allow(Budget::MODEST);
        let tests = answers.iter().map(test_of).collect_vec();
        let depth = tests.iter().map(Test::depth).try_fold(1, |most, depth| Some(depth?.max(most)));
        let deepest = depth.map(Layer::loss);
        // Shading the +1 cells would answer a question about them.
        let skips_wins_at_once = !tests.contains(&Test::win(1)) && depth.is_some();
        let support = Support { solver, deepest, skips_wins_at_once };
        let (frame, dice) = (frame(game), Dice::new(game, 0));
        let mut builder = Builder { game, frame, support, dice, needed: BTreeSet::new() };
        let is_whole = builder.gather(answers);
        let table = builder.layout().solve(game, builder.support.solver);
        Drill { roles: builder.roles(&table, answers), table, deepest, is_whole }
    }

    /// How to fill it in. Nothing here depends on the score of an asked cell.
    pub fn instructions(&self, wording: Wording) -> String {
        let (lang, [win, _], rules) =
            (wording.lang, wording.notation.prefixes(), &wording.game.rules);
        let has = |role: Role| self.roles.contains(&role);
        let deeper = |layer: Layer| say!(lang, "worksheet-deeper", count = layer.0 / 2);
        let may_draw = self.deepest.is_none() && !rules.is_plainly_finite();
        let sentences = [
            Some(wording.caption(&self.table.layout)),
            self.table.layout.has_gaps().then(|| say!(lang, "legend-skips")),
            Some(say!(lang, "worksheet-task")),
            Some(wording.notation_note()),
            (rules.has_forfeits() && !rules.forfeit_counts)
                .then(|| wording.mark_note(Shade::Loss0)),
            may_draw.then(|| wording.mark_note(Shade::Draw)),
            self.deepest.map(deeper),
            has(Role::Given).then(|| say!(lang, "worksheet-given", mark = format!("{win}1"))),
            has(Role::Closed).then(|| say!(lang, "worksheet-closed")),
        ];
        sentences.into_iter().flatten().join(" ")
    }

    pub fn role(&self, row: usize, column: usize) -> Role {
        self.roles[row * self.table.layout.columns.len() + column]
    }
}

fn test_of(answer: &Answer) -> Test {
    match &answer.question.find {
        Find::Starts(test) => test.clone(),
        Find::Winner => Test::Is(Class::Win(None)),
    }
}

/// The heaps, if one table can hold the game; or else the starts that most questions share.
fn frame(game: &Game) -> Frame {
    let (rules, questions) = (&game.rules, &game.questions);
    let sharing =
        |index: &usize| questions.iter().filter(|q| q.starts == questions[*index].starts).count();
    let families =
        (0..questions.len()).rev().filter(|&index| !questions[index].starts.unknowns.is_empty());
    let is_flat = rules.heaps < 3 && !rules.has_memory() && rules.parameter.is_none();
    match families.max_by_key(sharing) {
        Some(question) if !is_flat => Frame::Starts { question },
        _ if rules.heaps < 3 => Frame::PLAIN,
        _ => {
            let first = questions[0].starts.heaps[0].as_number().unwrap_or(1);
            Frame::Heaps { fixed: Some((0, first)), memory: Memory::default() }
        }
    }
}

/// How many columns fit across a page, if the labels run up to this number.
fn line(label: i64) -> usize {
    PAGE_DIGITS / (label.to_string().len().max(3) + 1)
}

/// How many columns fit on a page with so many rows, in as many bands as there is room for.
fn capacity(rows: Option<usize>, label: i64) -> usize {
    let line = line(label);
    match rows {
        None => (line * 5).min(100),
        Some(rows) => (line * (LINES / (rows + 1))).min(MAX_COLUMNS),
    }
}

fn sides(cells: &BTreeSet<Cell>) -> (BTreeSet<i64>, BTreeSet<i64>) {
    (cells.iter().filter_map(|cell| cell.0).collect(), cells.iter().map(|cell| cell.1).collect())
}

fn span(values: &BTreeSet<i64>) -> usize {
    let ends = values.first().zip(values.last());
    ends.map_or(0, |(first, last)| last.abs_diff(*first).min(1 << 20) as usize + 1)
}

impl Builder<'_, '_> {
    fn cell(&self, start: &Start) -> Option<Cell> {
        self.frame.cell(self.game, start)
    }

    /// The cells of these positions, and whether every one has a cell.
    fn cells(&self, states: &States) -> (BTreeSet<Cell>, bool) {
        let cell = |state: &State| self.cell(&Start { state: *state, values: Default::default() });
        let cells: BTreeSet<Cell> = states.iter().filter_map(cell).collect();
        let is_all = cells.len() == states.len();
        (cells, is_all)
    }

    /// Takes the answers' proofs, a start of each in turn, while they fit. Says whether all did.
    fn gather(&mut self, answers: &[Answer]) -> bool {
        let starts = answers
            .iter()
            .flat_map(|answer| answer.starts.iter().enumerate().map(move |s| (answer, s)));
        let mut is_whole = true;
        for (answer, (_, start)) in starts.sorted_by_key(|(_, (turn, _))| *turn).take(2 * MAX_ASKED)
        {
            let proof = self.support.of_test(&test_of(answer), start.state);
            let (proof, is_all) =
                proof.map_or((BTreeSet::new(), false), |proof| self.cells(&proof));
            let own = BTreeSet::from_iter(self.cell(start));
            is_whole &= self.admit(&own) && self.admit(&proof) && is_all;
        }
        if self.needed.is_empty() {
            let family = self.frame.starts(self.game).unwrap_or(&self.game.starts);
            let values = family.lowest();
            let state = family.state(&self.game.rules, &values).unwrap_or_default();
            let row = (self.game.rules.heaps > 1).then_some(1);
            self.needed.insert(self.cell(&Start { values, state }).unwrap_or((row, 1)));
        }
        is_whole
    }

    /// Adds the cells, unless too little room would be left to hide them in.
    fn admit(&mut self, cells: &BTreeSet<Cell>) -> bool {
        let all = &self.needed | cells;
        let (rows, columns) = sides(&all);
        let room =
            capacity(Some(rows.len()).filter(|&rows| rows > 0), *columns.last().unwrap_or(&0));
        let fits = all.len() <= MAX_ASKED * 2 / 3 && columns.len() <= room * 2 / 3;
        if fits {
            self.needed = all;
        }
        fits
    }

    fn layout(&mut self) -> Layout {
        let (rows, columns) = sides(&self.needed);
        let label = columns.last().map_or(0, |last| last.saturating_add(5));
        let (game, frame) = (self.game, self.frame);
        let is_live = |row: Option<i64>, column: i64| {
            frame
                .state(game, row, column)
                .is_some_and(|state| game.rules.is_over(&state) == Ok(false))
        };
        let rows = (!rows.is_empty()).then(|| {
            // Rows may skip, but a run of columns is worth more than a run of rows.
            let fits = |count: &usize| capacity(Some(*count), label) >= span(&columns) + 4;
            let room = (rows.len()..LINES).take_while(fits).last().unwrap_or(rows.len());
            let is_given = game.questions.iter().all(|q| q.starts.heaps[0].as_number().is_some());
            match (is_given && frame == Frame::PLAIN, span(&rows) <= room) {
                (true, true) => self.axis(&rows, span(&rows), |_| true),
                (true, false) => rows.iter().copied().collect(),
                (false, _) => {
                    self.axis(&rows, room, |row| columns.iter().any(|&c| is_live(Some(row), c)))
                }
            }
        });
        let sides =
            rows.as_ref().map_or(vec![None], |rows| rows.iter().copied().map(Some).collect());
        let mut room = capacity(rows.as_ref().map(Vec::len), label);
        // Margins are not worth breaking a matrix in two.
        if rows.is_some() && span(&columns) + 4 <= line(label) {
            room = room.min(line(label));
        }
        let columns =
            self.axis(&columns, room, |column| sides.iter().any(|&row| is_live(row, column)));
        Layout { frame, rows, columns }
    }

    /// The needed values with random margins: one run if there is room, or else a run around each.
    fn axis(
        &mut self,
        needed: &BTreeSet<i64>,
        room: usize,
        is_live: impl Fn(i64) -> bool,
    ) -> Vec<i64> {
        let (Some(&first), Some(&last)) = (needed.first(), needed.last()) else {
            return Vec::new();
        };
        let runs = |length: i64, dice: &mut Dice| -> BTreeSet<i64> {
            let run = |&value: &i64| {
                let from = value.saturating_sub(dice.between(0, length - 1));
                from..=from.saturating_add(length - 1)
            };
            needed.iter().flat_map(run).collect()
        };
        let values = match room.checked_sub(span(needed)) {
            Some(spare) => {
                // A short table is padded more, to be worth filling in.
                let spare = spare.min(10.max(20_usize.saturating_sub(span(needed)))) as i64;
                let before = self.dice.between(spare / 4, spare - spare / 4);
                (first.saturating_sub(before)..=last.saturating_add(spare - before)).collect()
            }
            None => {
                let mut tries = (1..=12).rev().map(|length| runs(length, &mut self.dice));
                tries.find(|values| values.len() <= room).unwrap_or_else(|| needed.clone())
            }
        };
        let is_kept = |value: &i64| {
            (first..=last).contains(value) || (*value >= first.min(1) && is_live(*value))
        };
        values.into_iter().filter(is_kept).collect()
    }

    fn roles(&mut self, table: &Table, answers: &[Answer]) -> Vec<Role> {
        let layout = &table.layout;
        let cells = layout
            .row_values()
            .into_iter()
            .cartesian_product(layout.columns.iter().copied())
            .collect_vec();
        let role = |(cell, score): (&Cell, &Option<Score>)| match score {
            None | Some(Score::Over) => Role::Closed,
            Some(Score::Win(1)) if self.support.skips_wins_at_once => Role::Given,
            Some(_) if self.needed.contains(cell) => Role::Asked,
            Some(_) => Role::Free,
        };
        let mut roles = cells.iter().zip(&table.scores).map(role).collect_vec();
        for index in self.decoys(&cells, answers) {
            let (row, column) = cells[index];
            let state =
                self.frame.state(self.game, row, column).filter(|_| roles[index] == Role::Free);
            let Some(proof) = state.and_then(|state| self.support.of_score(state)) else {
                continue;
            };
            let proof = self.cells(&proof).0.into_iter().chain([cells[index]]);
            let proof: Option<Vec<usize>> =
                proof.map(|cell| cells.binary_search(&cell).ok()).collect();
            let new = proof
                .into_iter()
                .flatten()
                .unique()
                .filter(|&at| roles[at] == Role::Free)
                .collect_vec();
            if roles.iter().filter(|role| **role == Role::Asked).count() + new.len() <= MAX_ASKED {
                new.into_iter().for_each(|at| roles[at] = Role::Asked);
            }
        }
        roles
    }

    /// The cells that would hide the needed ones, the most useful first: short runs that hold
    /// each needed cell at a random place, and then the rest of the rows that hold answers.
    fn decoys(&mut self, cells: &[Cell], answers: &[Answer]) -> Vec<usize> {
        let starts = answers.iter().flat_map(|answer| &answer.starts);
        let rows: BTreeSet<Option<i64>> =
            starts.filter_map(|start| Some(self.cell(start)?.0)).collect();
        let shifted =
            |&(row, column): &Cell| (row, column.saturating_add(self.dice.between(-COVER, COVER)));
        let centres = self.needed.iter().map(shifted).collect_vec();
        let rank = |index: usize| {
            let (row, column) = cells[index];
            let in_row = centres.iter().filter(|centre| centre.0 == row);
            let distance = in_row.map(|centre| centre.1.abs_diff(column)).min()?;
            match rows.is_empty() || rows.contains(&row) {
                true => Some((distance, index)),
                false => (distance <= COVER as u64).then_some((distance * 3 + 2, index)),
            }
        };
        (0..cells.len()).filter_map(rank).sorted().map(|(_, index)| index).collect()
    }
}
