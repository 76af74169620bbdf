//! Links a position to the column of its moves.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Forest, Node};
use crate::game::Position;
use crate::workbook::Address;

/// How far above its fan a parent may stand, and how far below the fan's first line.
const MAX_RISE: u32 = 300;
const MAX_DROP: u32 = 40;

impl Forest {
    pub(super) fn link_whole_fans(&mut self) {
        let mut leading_to: FxHashMap<Position, Vec<usize>> = FxHashMap::default();
        for (index, node) in self.nodes.iter().enumerate() {
            for key in node.next.iter().unique() {
                leading_to.entry(*key).or_default().push(index);
            }
        }
        for column in self.columns.clone().into_values() {
            let mut rest = &column[..];
            while let [first, ..] = *rest {
                let parents = self.nodes[first].key.and_then(|key| leading_to.get(&key));
                let fan = self.nearest_whole_fan(parents.map_or(&[], Vec::as_slice), rest);
                if let Some((parent, length)) = fan {
                    self.link(parent, &rest[..length]);
                }
                rest = &rest[fan.map_or(1, |(_, length)| length)..];
            }
        }
    }

    /// The parent whose moves all stand at the head of `column`, and how many lines they take.
    fn nearest_whole_fan(&self, parents: &[usize], column: &[usize]) -> Option<(usize, usize)> {
        let (head, row) = (self.nodes[column[0]].at, |index: usize| self.nodes[index].at.row);
        // The nodes are in reading order, so those within reach are one stretch.
        let from = parents.partition_point(|&own| row(own).saturating_add(MAX_RISE) < head.row);
        let to = parents.partition_point(|&own| row(own) <= head.row.saturating_add(MAX_DROP));
        let fans =
            parents[from..to].iter().filter_map(|&own| Some((own, self.whole_fan(own, column)?)));
        fans.min_by_key(|&(parent, _)| {
            let node = &self.nodes[parent];
            let rows = node.at.row.abs_diff(head.row);
            (!node.children.is_empty(), rows > 0, head.column - node.at.column, rows)
        })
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
            let is_void = |to: Position| Some(to) == node.key || to.iter().any(|&heap| heap < 0);
            let is_spare = node.next.len() < self.breadth && own.key.is_some_and(is_void);
            let is_new = node.leads_to(own) && seen.insert(own.key);
            if !(is_new || is_spare || (node.leads_to(own) && length < node.next.len())) {
                break;
            }
            length += 1;
        }
        let last = self.nodes[column[length.max(1) - 1]].at.row;
        (seen.len() == wanted && node.at.row <= last).then_some(length)
    }

    /// Links a fan that begins on its parent's row, but has wrong or missing lines.
    pub(super) fn link_flawed_fan(&mut self, parent: usize) {
        // In `7 31 14 31` the middle pair is the same position as the last, which is the one meant.
        let next =
            self.nodes[parent].at.offset(0, 1).and_then(|at| self.by_address.get(&at).copied());
        let is_twin = |&next: &usize| {
            self.nodes[parent].width > 1 && self.nodes[next].key == self.nodes[parent].key
        };
        next.filter(is_twin).into_iter().chain([parent]).for_each(|own| self.link_lines_under(own));
    }

    fn link_lines_under(&mut self, parent: usize) {
        let node = &self.nodes[parent];
        if !node.children.is_empty() || !self.is_available(parent) {
            return;
        }
        let fans = self.neighbours(parent).map(|head| self.lines_under(parent, head)).collect_vec();
        let legal = |fan: &[usize]| {
            let children = fan.iter().map(|&child| &self.nodes[child]);
            children.filter(|child| node.leads_to(child)).unique_by(|child| child.key).count()
        };
        let is_mostly_right = |fan: &&Vec<usize>| legal(fan) >= 2 && legal(fan) * 2 >= fan.len();
        let mostly_right = fans.iter().filter(is_mostly_right).max_by_key(|fan| legal(fan));
        let mut full = fans.iter().filter(|fan| fan.len() == self.breadth);
        let has_subtrees = |fan: &[usize]| {
            let is_borne_out = |child: &Node| child.is_linked() || !node.leads_to(child);
            let children = || fan.iter().map(|&child| &self.nodes[child]);
            children().all(is_borne_out) && children().any(Node::is_linked)
        };
        let by_subtrees = full.clone().find(|fan| legal(fan) > 0 && has_subtrees(fan));
        // Under a position that is surely one, a full column of numbers is its fan, however wrong,
        // unless an empty cell parts them.
        let is_adjoining = |fan: &&Vec<usize>| {
            let mut between = (0..).map_while(|gap| node.beside(gap));
            let gap = between.find(|at| !self.filled.contains(at));
            legal(fan) > 0 || gap > Some(self.nodes[fan[0]].at)
        };
        let by_place = if node.parent.is_some() { full.next().filter(is_adjoining) } else { None };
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
        let starts_a_line = |&other: &usize| {
            let its_head = Address::new(row(other), self.nodes[head].at.column);
            self.nodes[other].is_linked()
                || node.parent.is_some()
                || self.by_address.contains_key(&its_head)
        };
        let end = self.end_of_branch(parent);
        let next_parent =
            below(parent).iter().copied().skip(1).find(starts_a_line).map_or(end, row).min(end);
        let lines = below(head).iter().copied().take(self.breadth);
        let mut lines =
            lines.take_while(|&own| self.is_orphan(own) && row(own) < next_parent).collect_vec();
        // A last line that is wrong and out of step with the others belongs to something else.
        while let [.., before, last] = lines[..] {
            let is_in_step = match lines.len() {
                2 => {
                    let lowest = self.tree(before).into_iter().map(row).max().unwrap_or_default();
                    self.breadth == 2 && (self.nodes[last].is_linked() || row(last) <= lowest + 2)
                }
                _ => row(last) - row(before) == row(lines[1]) - row(lines[0]),
            };
            if node.leads_to(&self.nodes[last]) || is_in_step {
                break;
            }
            lines.pop();
        }
        lines
    }

    /// The row at which the next move of some ancestor begins. A branch that is shorter than its
    /// neighbours leaves its last numbers in their columns.
    fn end_of_branch(&self, index: usize) -> u32 {
        let row = self.nodes[index].at.row;
        let ancestors =
            std::iter::successors(self.nodes[index].parent, |&own| self.nodes[own].parent);
        let moves =
            ancestors.flat_map(|own| &self.nodes[own].children).map(|&own| self.nodes[own].at.row);
        moves.filter(|&own| own > row).min().unwrap_or(u32::MAX)
    }
}
