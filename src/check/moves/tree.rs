//! Finds the trees of a move table.
//!
//! A position is as many adjacent numbers as there are heaps. The moves from it stand one
//! under another in a column to its right: a *fan*. Fans that are exactly right are found first,
//! wherever their parent is. What is left is then read by its place among them.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::game::{Position, Rules, State};
use crate::workbook::{Address, Sheet};

/// The most columns between a position and its moves, for totals and labels.
const MAX_GAP: u32 = 3;
/// How far above its fan a parent may stand.
const MAX_RISE: u32 = 300;
/// A game with more moves than this is not worked in a table.
const MAX_MOVES: usize = 12;

pub struct Node {
    pub at: Address,
    /// How many cells it takes: one for each heap, or one for text such as `(7, 31)`.
    pub width: u32,
    pub numbers: Vec<f64>,
    /// `None` if a number is not whole.
    pub position: Option<Position>,
    /// Where its moves lead, whether or not the game has ended.
    next: Vec<Position>,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

/// Every run of numbers that could be a position. Those that are linked, are.
pub struct Forest {
    pub nodes: Vec<Node>,
    /// The nodes of each column, from the top down.
    columns: BTreeMap<u32, Vec<usize>>,
    by_address: FxHashMap<Address, usize>,
    /// The node that each cell is part of.
    pub owners: FxHashMap<Address, usize>,
    /// The cells of a parent that is written again on each of its lines.
    pub repeats: FxHashSet<Address>,
    /// How many lines a fan has when every move is written out.
    breadth: usize,
}

impl Node {
    pub fn is_linked(&self) -> bool {
        self.parent.is_some() || !self.children.is_empty()
    }

    pub fn leads_to(&self, other: &Node) -> bool {
        other.position.is_some_and(|position| self.next.contains(&position))
    }

    fn cells(&self) -> impl Iterator<Item = Address> + use<> {
        let at = self.at;
        (0..self.width).filter_map(move |offset| at.offset(0, offset.into()))
    }
}

impl Forest {
    pub fn find(sheet: &Sheet, rules: &Rules, is_free: impl Fn(Address) -> bool) -> Forest {
        let breadth = rules.plays().map_or(0, |plays| plays.len());
        let repeats = repeats(sheet);
        let nodes = sheet
            .cells
            .keys()
            .filter(|_| (2..=MAX_MOVES).contains(&breadth) && rules.parameter.is_none());
        let nodes = nodes
            .filter_map(|&at| node(sheet, rules, at))
            .filter(|node| {
                node.cells().all(&is_free) && !node.cells().all(|cell| repeats.contains(&cell))
            })
            .collect_vec();
        let columns = (0..nodes.len())
            .into_group_map_by(|&index| nodes[index].at.column)
            .into_iter()
            .collect();
        let by_address = nodes.iter().enumerate().map(|(index, node)| (node.at, index)).collect();
        let mut forest =
            Forest { nodes, columns, by_address, owners: FxHashMap::default(), repeats, breadth };
        forest.link_whole_fans();
        for index in forest.columns.values().flatten().copied().collect_vec() {
            forest.link_flawed_fan(index);
        }
        (0..forest.nodes.len()).rev().for_each(|index| forest.link_single_move(index));
        forest
    }

    /// Whether none of a node's cells belongs to another node.
    fn is_available(&self, index: usize) -> bool {
        self.nodes[index]
            .cells()
            .all(|cell| self.owners.get(&cell).is_none_or(|&owner| owner == index))
    }

    fn is_orphan(&self, index: usize) -> bool {
        self.nodes[index].parent.is_none() && self.is_available(index)
    }

    fn link(&mut self, parent: usize, children: &[usize]) {
        for &index in children.iter().chain([&parent]) {
            self.owners.extend(self.nodes[index].cells().map(|cell| (cell, index)));
        }
        children.iter().for_each(|&child| self.nodes[child].parent = Some(parent));
        self.nodes[parent].children.extend(children);
    }

    fn link_whole_fans(&mut self) {
        let mut leading_to: FxHashMap<Position, Vec<usize>> = FxHashMap::default();
        for (index, node) in self.nodes.iter().enumerate() {
            node.next
                .iter()
                .unique()
                .for_each(|position| leading_to.entry(*position).or_default().push(index));
        }
        for column in self.columns.clone().into_values() {
            let mut rest = &column[..];
            while let [first, ..] = *rest {
                let (at, candidates) = (
                    self.nodes[first].at,
                    self.nodes[first].position.and_then(|position| leading_to.get(&position)),
                );
                // The nodes are in reading order, so those within reach are one stretch.
                let candidates = candidates.map_or(&[][..], |all| {
                    let from = all.partition_point(|&index| {
                        self.nodes[index].at.row.saturating_add(MAX_RISE) < at.row
                    });
                    &all[from..all.partition_point(|&index| {
                        self.nodes[index].at.row <= at.row.saturating_add(40)
                    })]
                });
                let fans = candidates
                    .iter()
                    .filter_map(|&parent| Some((parent, self.whole_fan(parent, rest)?)));
                let nearness = |(parent, _): &(usize, usize)| {
                    let node = &self.nodes[*parent];
                    (
                        !node.children.is_empty(),
                        node.at.row != at.row,
                        at.column - node.at.column,
                        node.at.row.abs_diff(at.row),
                    )
                };
                let taken = fans.min_by_key(nearness).map_or(1, |(parent, length)| {
                    self.link(parent, &rest[..length]);
                    length
                });
                rest = &rest[taken..];
            }
        }
    }

    /// How many nodes at the head of `column` are all the moves from `parent`, if they are.
    fn whole_fan(&self, parent: usize, column: &[usize]) -> Option<usize> {
        let (node, first) = (&self.nodes[parent], &self.nodes[column[0]]);
        let wanted = node.next.iter().unique().count();
        if node.at.column + node.width > first.at.column || wanted < 2 || !self.is_available(parent)
        {
            return None;
        }
        let mut seen = FxHashSet::default();
        let mut length = 0;
        for &child in column.iter().take(self.breadth).take_while(|&&child| self.is_orphan(child)) {
            let own = &self.nodes[child];
            // A line for a move that cannot be made here, or that repeats another, does no harm.
            let is_spare = node.next.len() < self.breadth
                && own
                    .position
                    .is_some_and(|to| Some(to) == node.position || to.iter().any(|&heap| heap < 0));
            let is_new = node.leads_to(own) && seen.insert(own.position);
            if !(is_new || is_spare || (node.leads_to(own) && length < node.next.len())) {
                break;
            }
            length += 1;
        }
        let last = self.nodes[column[length.max(1) - 1]].at.row;
        (seen.len() == wanted && node.at.row <= last).then_some(length)
    }

    /// Links a fan that begins on its parent's row, but has wrong or missing lines.
    fn link_flawed_fan(&mut self, parent: usize) {
        let node = &self.nodes[parent];
        if !node.children.is_empty() || !self.is_available(parent) {
            return;
        }
        let heads = (0..=MAX_GAP)
            .filter_map(|gap| self.by_address.get(&node.at.offset(0, (node.width + gap).into())?));
        let fans = heads.map(|&head| self.lines_under(parent, head)).collect_vec();
        let legal = |fan: &[usize]| {
            fan.iter()
                .filter(|&&child| node.leads_to(&self.nodes[child]))
                .unique_by(|&&child| self.nodes[child].position)
                .count()
        };
        let mostly_right = fans
            .iter()
            .filter(|fan| legal(fan) >= 2 && legal(fan) * 2 >= fan.len())
            .max_by_key(|fan| legal(fan));
        // Under a position that is surely one, a full column of numbers is its fan, however wrong.
        let is_full = |fan: &&Vec<usize>| fan.len() == self.breadth;
        let by_place = fans.iter().find(is_full).filter(|_| node.parent.is_some());
        let by_subtrees = fans
            .iter()
            .filter(is_full)
            .find(|fan| legal(fan) > 0 && fan.iter().all(|&child| self.nodes[child].is_linked()));
        if let Some(fan) = mostly_right.or(by_subtrees).or(by_place).cloned() {
            self.link(parent, &fan);
        }
    }

    /// The nodes from `head` down that stand evenly spaced, before the next parent begins.
    fn lines_under(&self, parent: usize, head: usize) -> Vec<usize> {
        let (node, row) = (&self.nodes[parent], |index: usize| self.nodes[index].at.row);
        let below = |index: usize| {
            let column = &self.columns[&self.nodes[index].at.column];
            &column[column.partition_point(|&other| other < index)..]
        };
        let starts_a_line = |other: &&usize| {
            self.nodes[**other].is_linked()
                || node.parent.is_some()
                || self
                    .by_address
                    .contains_key(&Address::new(row(**other), self.nodes[head].at.column))
        };
        let next_parent =
            below(parent).iter().skip(1).find(starts_a_line).map_or(u32::MAX, |&next| row(next));
        let mut lines = below(head)
            .iter()
            .copied()
            .take(self.breadth)
            .take_while(|&child| self.is_orphan(child) && row(child) < next_parent)
            .collect_vec();
        // A last line that is wrong and out of step with the others belongs to something else.
        while let [.., before, last] = lines[..] {
            let step = row(lines[1]) - row(lines[0]);
            if node.leads_to(&self.nodes[last])
                || (lines.len() > 2 && row(last) - row(before) == step)
                || (lines.len() == 2 && self.breadth == 2)
            {
                break;
            }
            lines.pop();
        }
        lines
    }

    /// Links a tree to the position on its row that leads to it, as a winner's only move does.
    fn link_single_move(&mut self, child: usize) {
        let own = &self.nodes[child];
        if own.children.is_empty() || own.parent.is_some() {
            return;
        }
        let on_row = (0..child).rev().take_while(|&other| self.nodes[other].at.row == own.at.row);
        let mut candidates =
            on_row.filter(|&other| self.is_available(other) && self.nodes[other].leads_to(own));
        let is_adjacent = |other: usize| {
            self.nodes[other].at.column + self.nodes[other].width + MAX_GAP >= own.at.column
        };
        if let Some(parent) = candidates.find(|&other| {
            self.nodes[other].children.is_empty()
                && is_adjacent(other)
                && (self.nodes[other].parent.is_none()
                    || self.nodes[other].at.column + self.nodes[other].width == own.at.column)
        }) {
            self.link(parent, &[child]);
        }
    }
}

/// The numbers that equal the one above, as does all that leads up to them on their row.
fn repeats(sheet: &Sheet) -> FxHashSet<Address> {
    let mut repeats = FxHashSet::default();
    for (&at, cell) in sheet.cells.iter().filter(|(_, cell)| cell.value.number().is_some()) {
        let equals =
            |rows: i64| at.offset(rows, 0).is_some_and(|other| *sheet.value(other) == cell.value);
        let follows = match at.offset(0, -1).filter(|&left| sheet.value(left).number().is_some()) {
            Some(left) => repeats.contains(&left),
            None => equals(-2) || equals(1),
        };
        let is_first_heap =
            || at.offset(-1, -1).is_none_or(|left| sheet.value(left).number().is_none());
        if equals(-1)
            && follows
            && (is_first_heap() || at.offset(0, -1).is_some_and(|left| repeats.contains(&left)))
        {
            repeats.insert(at);
        }
    }
    repeats
}

fn node(sheet: &Sheet, rules: &Rules, at: Address) -> Option<Node> {
    let in_text = sheet.value(at).as_text().filter(|_| rules.heaps > 1).and_then(|text| {
        let numbers = text
            .trim()
            .trim_start_matches('(')
            .trim_end_matches(')')
            .split([',', ';'])
            .map(|part| part.trim().parse::<i32>().ok().map(f64::from));
        numbers.collect::<Option<Vec<f64>>>().filter(|numbers| numbers.len() == rules.heaps)
    });
    let (numbers, width) = match in_text {
        Some(numbers) => (numbers, 1),
        None => (
            (0..rules.heaps as i64)
                .map(|offset| sheet.value(at.offset(0, offset)?).number())
                .collect::<Option<_>>()?,
            rules.heaps as u32,
        ),
    };
    let position: Option<Position> =
        numbers.iter().map(|&number| crate::workbook::Value::Number(number).integer()).collect();
    let steps = position
        .map(|position| rules.steps_past_the_end(&State::fresh(&position)))
        .unwrap_or_default();
    let next = steps.into_iter().map(|step| step.to.position).collect();
    Some(Node { at, width, numbers, position, next, parent: None, children: Vec::new() })
}
