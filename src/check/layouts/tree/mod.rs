//! Finds the trees of a move table.
//!
//! The moves from a position stand one under another in a column to its right: a *fan*. Fans
//! that are exactly right are found first, wherever their parent is. What is left is then read
//! by its place among them.

mod fans;
mod lines;
mod node;

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::check::evidence::Evidence;
use crate::game::Rules;
use crate::workbook::Address;
pub use node::Node;

/// The most columns between a position and its moves, for totals and labels.
const MAX_GAP: u32 = 3;
/// A game with more moves than this is not worked in a table.
const MAX_MOVES: usize = 12;

/// Every run of numbers that could be a position. Those that are linked, are.
pub struct Forest {
    /// In reading order.
    pub nodes: Vec<Node>,
    /// The node that each cell is part of.
    pub owners: FxHashMap<Address, usize>,
    /// The cells of a parent that is written again on each of its lines.
    pub repeats: FxHashSet<Address>,
    /// The nodes of each column, from the top down.
    columns: BTreeMap<u32, Vec<usize>>,
    by_address: FxHashMap<Address, usize>,
    /// The cells that hold anything.
    filled: FxHashSet<Address>,
    /// How many lines a fan has when every move is written out.
    breadth: usize,
}

impl Forest {
    pub fn find(evidence: &Evidence, rules: &Rules, is_free: impl Fn(Address) -> bool) -> Forest {
        let (breadth, symmetry) = (rules.plays().map_or(0, |plays| plays.len()), rules.symmetry());
        let suits = (2..=MAX_MOVES).contains(&breadth) && rules.parameter.is_none();
        let repeats = node::repeats(evidence);
        let cells = evidence.values().map(|(at, _)| at).filter(|&at| suits && is_free(at));
        let nodes = cells.filter_map(|at| Node::at(evidence, rules, symmetry, at));
        let nodes =
            nodes.filter(|node| !node.cells().all(|at| repeats.contains(&at))).collect_vec();
        let columns = (0..nodes.len()).into_group_map_by(|&index| nodes[index].at.column);
        let by_address = nodes.iter().enumerate().map(|(index, node)| (node.at, index)).collect();
        let (columns, owners) = (columns.into_iter().collect(), FxHashMap::default());
        let filled = evidence.values().map(|(at, _)| at).collect();
        let mut forest = Forest { nodes, owners, repeats, columns, by_address, filled, breadth };
        forest.link_whole_fans();
        for index in forest.columns.values().flatten().copied().collect_vec() {
            forest.link_flawed_fan(index);
        }
        forest.link_lines();
        forest.link_by_siblings();
        forest
    }

    /// The indices of the nodes that have children and no parent.
    pub fn roots(&self) -> impl Iterator<Item = usize> {
        self.nodes.iter().positions(|node| node.parent.is_none() && node.is_linked())
    }

    /// A node and all below it, each before its children.
    pub fn tree(&self, root: usize) -> Vec<usize> {
        let (mut all, mut visited) = (vec![root], 0);
        while let Some(&index) = all.get(visited) {
            all.extend(&self.nodes[index].children);
            visited += 1;
        }
        all
    }

    /// Whether none of a node's cells belongs to another node.
    fn is_available(&self, index: usize) -> bool {
        let mut cells = self.nodes[index].cells();
        cells.all(|cell| self.owners.get(&cell).is_none_or(|&owner| owner == index))
    }

    fn is_orphan(&self, index: usize) -> bool {
        self.nodes[index].parent.is_none() && self.is_available(index)
    }

    /// The nodes that begin on a node's own row, close enough to be its moves, and not beyond
    /// one that is surely a position.
    fn neighbours(&self, index: usize) -> impl Iterator<Item = usize> {
        let cells = (0..=MAX_GAP).filter_map(move |gap| self.nodes[index].beside(gap));
        let nodes = cells.filter_map(|at| self.by_address.get(&at).copied());
        nodes.take_while_inclusive(|&other| !self.nodes[other].is_linked())
    }

    fn link(&mut self, parent: usize, children: &[usize]) {
        for &index in children.iter().chain([&parent]) {
            self.owners.extend(self.nodes[index].cells().map(|cell| (cell, index)));
        }
        children.iter().for_each(|&child| self.nodes[child].parent = Some(parent));
        self.nodes[parent].children.extend(children);
    }
}
