//! The tree of a strategy, or of the whole game, grown one half-move at a time.

use std::ops::Range;

use itertools::Itertools;
use rustc_hash::FxHashMap;
use serde::Serialize;

use super::choice::{Choice, Rated};
use crate::game::{Fault, State};
use crate::solve::Solver;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Kind {
    /// One move for the winner, and every move for the loser.
    Strategy,
    /// Every move for both.
    Full,
}

/// The most that a tree may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Size {
    /// Lines of play side by side.
    pub lines: usize,
    /// Half-moves.
    pub depth: usize,
}

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub kind: Kind,
    /// The half-moves that were asked for, if not the whole game.
    pub depth: Option<usize>,
    /// Equal positions after as many moves are one node.
    pub merge: bool,
    pub size: Size,
}

#[derive(Clone, Debug)]
pub struct Tree {
    pub shape: Shape,
    /// In order of depth; the first is the root.
    pub nodes: Vec<Node>,
    pub cut: Option<Cut>,
}

#[derive(Clone, Debug)]
pub struct Node {
    pub at: Rated,
    pub depth: usize,
    pub edges: Vec<Edge>,
}

#[derive(Clone, Debug)]
pub struct Edge {
    pub choice: Choice,
    pub to: usize,
    /// A winner's move in a strategy; in a full tree, a move of the line that both play best.
    pub stands_out: bool,
}

/// Why a tree stops short of what was asked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id")]
pub enum Cut {
    #[serde(rename = "tree-too-wide")]
    TooWide { depth: usize, limit: usize },
    #[serde(rename = "tree-too-deep")]
    TooDeep { depth: usize },
    /// Even the first position has too many moves.
    #[serde(rename = "tree-too-many-moves")]
    TooManyMoves { count: usize, limit: usize },
    /// The winner's next move is not known.
    #[serde(rename = "tree-unknown")]
    Unknown { depth: usize },
}

impl Size {
    /// What a reader can take in.
    pub const READABLE: Size = Size { lines: 64, depth: 12 };
    /// For a program to read.
    pub const LARGE: Size = Size { lines: 2_000, depth: 200 };
}

impl Shape {
    pub fn strategy(size: Size) -> Shape {
        Shape { kind: Kind::Strategy, depth: None, merge: false, size }
    }
}

impl Tree {
    pub fn new(solver: &mut Solver, root: Rated, shape: Shape) -> Result<Tree, Fault> {
        let nodes = vec![Node { at: root, depth: 0, edges: Vec::new() }];
        let mut tree = Tree { shape, nodes, cut: None };
        let (mut level, mut main) = (0..1, Some(0));
        for depth in 0..shape.depth.unwrap_or(usize::MAX) {
            let nodes = &tree.nodes[level.clone()];
            if tree.cut.is_some() || nodes.iter().all(|node| node.at.is_over()) {
                break;
            }
            match tree.moves(solver, level.clone(), depth)? {
                Ok(moves) => level = tree.add(level, moves, &mut main),
                Err(cut) => tree.cut = Some(cut),
            }
        }
        Ok(tree)
    }

    /// How many half-moves it shows.
    pub fn depth(&self) -> usize {
        self.nodes.last().map_or(0, |node| node.depth)
    }

    /// The moves to show from each node of the last level, unless they do not fit.
    fn moves(
        &mut self,
        solver: &mut Solver,
        level: Range<usize>,
        depth: usize,
    ) -> Result<Result<Vec<Vec<Choice>>, Cut>, Fault> {
        let Shape { kind, merge, size: Size { lines: limit, depth: deepest }, .. } = self.shape;
        if depth == deepest {
            return Ok(Err(Cut::TooDeep { depth }));
        }
        let nodes = &self.nodes[level];
        let states = nodes.iter().map(|node| node.at.state).collect_vec();
        let mut moves = Choice::of_each(solver, &states)?;
        for (node, choices) in nodes.iter().zip(&mut moves) {
            if kind == Kind::Strategy && node.at.wins == Some(true) && !node.at.is_over() {
                let Some(best) = node.at.best(choices) else {
                    return Ok(Err(Cut::Unknown { depth }));
                };
                *choices = vec![best.clone()];
            }
        }
        let count: usize = moves.iter().map(Vec::len).sum();
        let ended = self.nodes.iter().filter(|node| !merge && node.at.is_over()).count();
        if count + ended > limit {
            if depth > 0 {
                return Ok(Err(Cut::TooWide { depth, limit }));
            }
            moves[0].truncate(limit);
            self.cut = Some(Cut::TooManyMoves { count, limit });
        }
        Ok(Ok(moves))
    }

    /// Adds the next level, follows the main line into it, and gives its nodes.
    fn add(
        &mut self,
        level: Range<usize>,
        moves: Vec<Vec<Choice>>,
        main: &mut Option<usize>,
    ) -> Range<usize> {
        let mut seen: FxHashMap<State, usize> = FxHashMap::default();
        let on_main = main.take();
        for (from, choices) in level.clone().zip(moves) {
            let Node { at, depth, .. } = self.nodes[from];
            let best = at.best(&choices).map(|choice| choice.to.state);
            for choice in choices {
                let known =
                    if self.shape.merge { seen.get(&choice.to.state).copied() } else { None };
                let to = known.unwrap_or(self.nodes.len());
                if known.is_none() {
                    seen.insert(choice.to.state, to);
                    self.nodes.push(Node { at: choice.to, depth: depth + 1, edges: Vec::new() });
                }
                let is_main =
                    on_main == Some(from) && main.is_none() && best == Some(choice.to.state);
                if is_main {
                    *main = Some(to);
                }
                let stands_out = match self.shape.kind {
                    Kind::Strategy => at.wins == Some(true),
                    Kind::Full => is_main,
                };
                self.nodes[from].edges.push(Edge { choice, to, stands_out });
            }
        }
        level.end..self.nodes.len()
    }
}
