//! Links positions that follow one another along a row, as a winner's only moves do.

use std::iter::successors;

use itertools::Itertools;

use super::Forest;

/// The most moves along one row that are followed.
const LONGEST: usize = 8;

impl Forest {
    /// A number or two may follow from their neighbour by chance, or be totals. So a line is
    /// linked only as far as it runs into a tree, continues one, or plays a game out.
    pub(super) fn link_lines(&mut self) {
        for first in 0..self.nodes.len() {
            if !self.nodes[first].children.is_empty() || !self.is_available(first) {
                continue;
            }
            let line =
                successors(Some(first), |&own| self.only_move(own)).take(LONGEST).collect_vec();
            let (start, end) = (&self.nodes[first], &self.nodes[line[line.len() - 1]]);
            let runs_into_a_tree = !end.children.is_empty();
            // A single number after a position is read as its total.
            let continues_a_tree = start.is_linked() && (line.len() > 2 || start.numbers.len() > 1);
            let plays_a_game_out = line.len() > 2 && end.is_finished && !start.is_finished;
            if runs_into_a_tree || continues_a_tree || plays_a_game_out {
                line.iter().tuple_windows().for_each(|(&from, &to)| self.link(from, &[to]));
            }
        }
    }

    /// Where most lines of a fan go on with one move in the same column, what stands there on
    /// the other lines is their move too, however wrong.
    pub(super) fn link_by_siblings(&mut self) {
        for parent in 0..self.nodes.len() {
            let lines = self.nodes[parent].children.clone();
            let only_moves = lines.iter().filter_map(|&own| match self.nodes[own].children[..] {
                [only] => Some(self.nodes[only].at.column),
                _ => None,
            });
            let only_moves = only_moves.collect_vec();
            let Ok(&column) = only_moves.iter().all_equal_value() else { continue };
            let is_usual = 2 * only_moves.len() >= lines.len();
            if !is_usual {
                continue;
            }
            for &line in lines.iter() {
                let node = &self.nodes[line];
                let is_its_move = |&own: &usize| {
                    self.nodes[own].at.column == column
                        && self.is_orphan(own)
                        && node.children.is_empty()
                        && node.numbers.len() > 1
                };
                let only = self.neighbours(line).find(is_its_move);
                only.into_iter().for_each(|only| self.link(line, &[only]));
            }
        }
    }

    /// The next position on the row, if a move leads to it and no other stands in between.
    fn only_move(&self, index: usize) -> Option<usize> {
        let node = &self.nodes[index];
        if !node.children.is_empty() {
            return None;
        }
        let is_move = |&other: &usize| self.is_orphan(other) && node.leads_to(&self.nodes[other]);
        let mut moves = self.neighbours(index).filter(is_move);
        let first = moves.next()?;
        // Several single numbers that each follow from the node are a total for each move.
        let is_one_of_several = node.numbers.len() == 1 && moves.next().is_some();
        (!is_one_of_several || self.nodes[first].is_linked()).then_some(first)
    }
}
