//! Works out what each colour of a painted table means.
//!
//! Any colour can be fitted to some layer, so a fit alone proves nothing. A table is clear only
//! if it is anchored, by a +1 area with the right edge or by a −1 layer too exact for chance,
//! and if few of its cells are left without a meaning.

use std::collections::HashMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::table::{Reading, Table};
use crate::check::causes::Truths;
use crate::check::claim::Claim;
use crate::check::report::Note;
use crate::solve::Score;
use crate::workbook::Colour;

/// The share of a colour's cells that must be in a layer for the rest to be errors.
const NEARLY: f64 = 0.6;
/// The share of the edge of the +1 area that a colour must cover to be that area.
const EDGE: f64 = 0.75;
/// How unlikely by chance, in bits, the deeper layers must be to anchor a table.
const BITS: f64 = 6.0;

const PLUS_ONE: Claim = Claim::Exactly(Score::Win(1));
const MINUS_ONE: Claim = Claim::Exactly(Score::Loss(1));

/// The unfinished cells of one colour, or with `None` those that hold the flag 1.
struct Group {
    colour: Option<Colour>,
    cells: Vec<usize>,
    /// The commonest score among them, and how many have it.
    score: Score,
    hits: usize,
}

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Layer(Claim),
    /// A background, a guide stripe, or the starts of task 19.
    Decoration,
    Stray,
    /// Partly in a layer that has no other colour: too far off to judge, too near to ignore.
    Doubtful,
}

struct Painting<'a> {
    table: &'a Table<'a>,
    truths: &'a Truths,
    /// Whether each cell has a move to a +1.
    blunders: &'a [bool],
    groups: Vec<Group>,
}

/// `stated` holds the meanings that a legend or the teacher gives; `None` there means "ignore".
pub fn read(
    table: &Table,
    truths: &Truths,
    blunders: &[bool],
    stated: &[(Colour, Option<Claim>)],
) -> Reading {
    let painting = Painting { table, truths, blunders, groups: groups(table, truths) };
    let stated_for = |group: &Group| {
        stated.iter().find(|(colour, _)| Some(*colour) == group.colour).map(|(_, claim)| *claim)
    };
    let role = |group: &Group| match stated_for(group) {
        Some(claim) => claim.map_or(Role::Decoration, Role::Layer),
        None => painting.role(group),
    };
    let roles = painting.groups.iter().map(|group| (group, role(group))).collect_vec();

    let mut reading = Reading::default();
    let (mut bits, mut deep_hits) = (0.0, 0);
    for &(group, role) in &roles {
        let (first, colour) = (group.cells[0], group.colour);
        match role {
            Role::Layer(meaning) => {
                reading.claims.extend(group.cells.iter().map(|&index| (index, meaning)));
                reading.notes.push((first, Note::Colour { colour, meaning }));
                if ![PLUS_ONE, Claim::Wins(true)].contains(&meaning) {
                    let hits = painting.count(&group.cells, meaning);
                    deep_hits += hits;
                    bits += hits as f64 * painting.rarity(meaning)
                        - 3.0 * (group.cells.len() - hits) as f64
                        - 2.0;
                }
            }
            Role::Stray | Role::Doubtful => {
                reading.strays += group.cells.len();
                reading.notes.push((first, Note::Stray { colour, cells: group.cells.len() }));
            }
            Role::Decoration => {}
        }
    }
    let has = |wanted: &dyn Fn(&Group, Role) -> bool| {
        roles.iter().any(|&(group, role)| wanted(group, role))
    };
    let has_edge = has(&|group, role| role == Role::Layer(PLUS_ONE) && painting.has_edge(group));
    let has_losses = has(&|group, role| {
        role == Role::Layer(MINUS_ONE)
            || (role == Role::Layer(Claim::Wins(false))
                && painting.count(&group.cells, MINUS_ONE) > 0)
    });
    let is_stated =
        has(&|group, role| matches!(role, Role::Layer(_)) && stated_for(group).is_some());
    let is_anchored = has_edge || (has_losses && bits >= BITS) || is_stated;
    let spare =
        if has_edge && has_losses && bits >= 4.0 * BITS { reading.claims.len() / 5 } else { 1 };
    reading.is_clear = is_anchored
        && reading.strays <= (deep_hits / 2).max(spare)
        && !has(&|_, role| role == Role::Doubtful);
    reading
}

fn groups(table: &Table, truths: &Truths) -> Vec<Group> {
    let is_live = |index: &usize| truths[*index].is_some_and(|score| score != Score::Over);
    let live = || (0..table.cells.len()).filter(is_live);
    let mut keyed =
        live().filter_map(|index| Some((Some(table.cells[index].fill?), index))).collect_vec();
    let step = if table.is_matrix { table.cells.len() } else { table.width };
    for (_, line) in &live().chunk_by(|index| index / step) {
        let numbers = line
            .filter_map(|index| Some((index, table.cells[index].value.number()?)))
            .collect_vec();
        if numbers.iter().all(|(_, number)| [0.0, 1.0].contains(number)) {
            keyed.extend(
                numbers
                    .iter()
                    .filter(|(_, number)| *number == 1.0)
                    .map(|&(index, _)| (None, index)),
            );
        }
    }
    let group = |(colour, cells): (Option<Colour>, Vec<usize>)| {
        let counts = cells.iter().filter_map(|&index| truths[index]).counts();
        let (score, hits) = counts
            .into_iter()
            .max_by_key(|(score, hits)| (*hits, std::cmp::Reverse(score.layer())))?;
        Some(Group { colour, cells, score, hits })
    };
    keyed.into_iter().into_group_map().into_iter().sorted().filter_map(group).collect()
}

impl Group {
    fn purity(&self) -> f64 {
        self.hits as f64 / self.cells.len() as f64
    }

    /// The layers of the exam, and a deeper one if the colour is plainly meant for it.
    fn is_layer(&self) -> bool {
        match self.score {
            Score::Win(..=2) | Score::Loss(..=2) => {
                self.purity() == 1.0 || (self.purity() >= NEARLY && self.hits > 1)
            }
            _ => self.hits > 2 && self.purity() > 0.8,
        }
    }
}

impl Painting<'_> {
    fn role(&self, group: &Group) -> Role {
        let others =
            || self.groups.iter().filter(|other| other.colour != group.colour && other.is_layer());
        let wins = matches!(group.score, Score::Win(_));
        // One colour may stand for every loss, or every win, unless such layers have their own.
        let is_rival =
            |other: &Group| other.score != Score::Win(1) && Claim::Wins(wins).holds(other.score);
        let of_sign = self.count(&group.cells, Claim::Wins(wins));
        let misses = (group.cells.len() - group.hits, group.cells.len() - of_sign);
        let is_one_sign = misses.0 > 0
            && !others().any(is_rival)
            && (misses.1 == 0 || (misses.1 * 5 <= of_sign && misses.1 * 4 < misses.0));
        let is_plus_one = group.score == Score::Win(1) && group.is_layer();
        let is_largest = || {
            !others().any(|other| {
                other.score == group.score
                    && other.colour.is_some() == group.colour.is_some()
                    && other.hits > group.hits
            })
        };

        if is_one_sign
            && (group.score != Score::Win(1) || (misses.0 > 1 && self.has_edge(group)))
            && !self.is_stripe(group)
        {
            Role::Layer(Claim::Wins(wins))
        } else if is_plus_one
            && self.has_edge(group)
            && !(group.purity() < 0.9 && self.is_background(group))
        {
            Role::Layer(PLUS_ONE)
        } else if group.score != Score::Win(1) && group.is_layer() {
            Role::Layer(Claim::Exactly(group.score))
        } else if self.is_stripe(group) || self.is_background(group) || self.shows_blunders(group) {
            Role::Decoration
        } else if is_plus_one && group.purity() >= 0.9 && group.hits > 2 && is_largest() {
            Role::Layer(PLUS_ONE)
        } else if self.is_half_right(group) {
            Role::Doubtful
        } else {
            Role::Stray
        }
    }

    fn count(&self, cells: &[usize], claim: Claim) -> usize {
        cells
            .iter()
            .filter(|&&index| self.truths[index].is_some_and(|truth| claim.holds(truth)))
            .count()
    }

    fn is_live(&self, index: usize) -> bool {
        self.truths[index].is_some_and(|score| score != Score::Over)
    }

    /// How surprising it is, in bits, that a cell picked at random is of this kind.
    fn rarity(&self, claim: Claim) -> f64 {
        let live = (0..self.truths.len()).filter(|&index| self.is_live(index)).collect_vec();
        (live.len() as f64 / self.count(&live, claim).max(1) as f64).log2()
    }

    /// The unfinished cells in the rows that a group spans, and within two columns of it.
    fn surroundings(&self, group: &Group) -> impl Iterator<Item = usize> {
        let width = self.table.width;
        let span = |values: &mut dyn Iterator<Item = usize>| {
            values.minmax().into_option().unwrap_or_default()
        };
        let (top, bottom) = span(&mut group.cells.iter().map(|index| index / width));
        let (left, right) = span(&mut group.cells.iter().map(|index| index % width));
        let cells =
            (top..=bottom).cartesian_product(left.saturating_sub(2)..(right + 3).min(width));
        cells.map(move |(row, column)| row * width + column).filter(|&index| self.is_live(index))
    }

    /// Whether a group covers the +1 cells that border on deeper ones, where it lies.
    fn has_edge(&self, group: &Group) -> bool {
        let own: FxHashSet<usize> = group.cells.iter().copied().collect();
        let is_plus_one = |index: usize| self.truths[index] == Some(Score::Win(1));
        let borders = |index: &usize| {
            self.table.neighbours(*index).any(|next| self.is_live(next) && !is_plus_one(next))
        };
        let edge = self
            .surroundings(group)
            .filter(|&index| is_plus_one(index))
            .filter(borders)
            .collect_vec();
        let covered = edge.iter().filter(|index| own.contains(index)).count();
        let is_solid = group
            .cells
            .iter()
            .filter(|&&index| self.table.neighbours(index).any(|next| own.contains(&next)))
            .count()
            * 10
            >= own.len() * 9;
        own.len() > 2 && is_solid && covered > 0 && covered as f64 >= EDGE * edge.len() as f64
    }

    /// Whether a matrix's group lies along a few rows or columns, across scores of all kinds.
    fn is_stripe(&self, group: &Group) -> bool {
        let width = self.table.width;
        let rows = group.cells.iter().map(|index| index / width).counts();
        let columns = group.cells.iter().map(|index| index % width).counts();
        let long = |lines: &HashMap<usize, usize>| -> Vec<usize> {
            let long =
                lines.iter().filter(|(_, cells)| **cells >= 5).map(|(line, _)| *line).collect_vec();
            if long.len() <= 4 { long } else { Vec::new() }
        };
        let (rows, columns) = (long(&rows), long(&columns));
        let on_lines = group
            .cells
            .iter()
            .filter(|&index| rows.contains(&(index / width)) || columns.contains(&(index % width)));
        self.table.is_matrix && on_lines.count() * 5 >= group.cells.len() * 4
    }

    /// Whether a group is all that the other colours leave of its rows, deep scores included.
    fn is_background(&self, group: &Group) -> bool {
        let width = self.table.width;
        let rows = group.cells.iter().map(|index| index / width).dedup();
        let mut cells = rows
            .flat_map(|row| row * width..(row + 1) * width)
            .filter(|&index| self.is_live(index));
        let is_deep =
            |index: &usize| matches!(self.truths[*index], Some(Score::Win(3..) | Score::Loss(3..)));
        let is_largest = self
            .groups
            .iter()
            .all(|other| other.is_layer() || other.cells.len() <= group.cells.len());
        group.colour.is_some()
            && is_largest
            && group.cells.iter().any(is_deep)
            && cells.all(|index| self.table.cells[index].fill.is_some())
    }

    /// Whether a group shows task 19: starts with a move to +1, the outermost of them included.
    fn shows_blunders(&self, group: &Group) -> bool {
        let width = self.table.width;
        let is_blunder =
            |index: &usize| self.blunders[*index] && self.truths[*index] != Some(Score::Win(1));
        let distance = |index: usize| {
            self.table.cells[index]
                .state
                .position
                .iter()
                .map(|&heap| i128::from(heap))
                .sum::<i128>()
        };
        let is_outermost = |index: &usize| {
            let row = index / width * width..(index / width + 1) * width;
            let column =
                (index % width..self.truths.len()).step_by(width).filter(|_| self.table.is_matrix);
            let is_end = |line: Vec<usize>| {
                let plus_one = line
                    .iter()
                    .find(|&&other| self.truths[other] == Some(Score::Win(1)))
                    .map(|&other| distance(other));
                let farthest = line
                    .iter()
                    .copied()
                    .filter(is_blunder)
                    .max_by_key(|&other| plus_one.map(|from| (distance(other) - from).abs()));
                farthest == Some(*index)
            };
            is_end(row.collect()) || is_end(column.collect())
        };
        let in_one_line = group.cells.iter().map(|index| index / width).all_equal()
            || group.cells.iter().map(|index| index % width).all_equal();
        // Every such start in one colour, the −1 among them, is rather "any" taken for "all".
        let all = (0..width).filter(is_blunder).count();
        let is_whole_band = !self.table.is_matrix
            && self.count(&group.cells, MINUS_ONE) > 0
            && all > 3
            && group.cells.len() * 4 >= all * 3;
        (in_one_line || !self.table.is_matrix)
            && !is_whole_band
            && group.cells.iter().all(is_blunder)
            && group.cells.iter().any(is_outermost)
    }

    fn is_half_right(&self, group: &Group) -> bool {
        [Score::Loss(1), Score::Win(2), Score::Loss(2)].into_iter().any(|score| {
            let has_own_colour =
                self.groups.iter().any(|other| other.score == score && other.is_layer());
            !has_own_colour
                && self.count(&group.cells, Claim::Exactly(score)) * 3 >= group.cells.len()
        })
    }
}
