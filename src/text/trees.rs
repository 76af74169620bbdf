//! A tree as an outline, and as a table with a column for each move.

use itertools::Itertools;

use super::lang::say;
use super::{Block, Wording};
use crate::explain::{Edge, Kind, Rated, Tree};
use crate::game::Ending;

/// An edge as it is met on a walk down the tree.
struct Visit<'t> {
    edge: &'t Edge,
    /// For each move of the line so far, whether it is the last from its position.
    lasts: Vec<bool>,
    is_first: bool,
    /// Its end was reached before, and goes on there.
    is_repeat: bool,
}

impl Wording<'_> {
    /// "Petya's strategy", or "The game tree".
    pub fn tree_title(&self, tree: &Tree, moves_made: usize) -> String {
        let root = &tree.nodes[0].at;
        let id = if tree.shape.kind == Kind::Full { "tree-full" } else { "tree-strategy" };
        let winner = self.mover(moves_made + usize::from(root.wins == Some(false)));
        say!(self.lang, id, winner = winner, position = root.state.position.to_string())
    }

    /// "Vanya, move 1": who makes the move after so many others, and which of theirs it is.
    pub fn turn(&self, moves_made: usize) -> String {
        say!(self.lang, "tree-turn", mover = self.mover(moves_made), count = moves_made / 2 + 1)
    }

    /// What stands beside a position: its score, or how the move to it ended the game.
    pub fn node_mark(&self, at: &Rated) -> String {
        match (at.is_over(), at.ending, at.score, at.wins) {
            (true, Some(Ending::LastMoveLost), ..) => say!(self.lang, "tree-lost"),
            (true, ..) => say!(self.lang, "tree-won"),
            (_, _, None, Some(wins)) => {
                format!("{}N", self.notation.prefixes()[usize::from(!wins)])
            }
            _ => self.score(at),
        }
    }

    /// What the letters on the edges mean, and where the tree is cut.
    pub fn tree_notes(&self, tree: &Tree) -> Vec<String> {
        self.heap_note().into_iter().chain(self.cut(tree)).collect()
    }

    /// Which heap each letter in a move stands for, if there are several.
    pub fn heap_note(&self) -> Option<String> {
        let letters = self.heap_letters();
        (letters.len() > 1)
            .then(|| say!(self.lang, "tree-letters", letters = letters.iter().join(", ")))
    }

    pub(super) fn cut(&self, tree: &Tree) -> Option<String> {
        tree.cut.map(|cut| self.lang.describe(&cut).text)
    }

    pub fn outline(&self, tree: &Tree) -> Block {
        let root = &tree.nodes[0].at;
        let line = |visit: Visit| {
            let (own, above) = visit.lasts.split_last().expect("a visit has its own move");
            let stems = above.iter().map(|&last| if last { "   " } else { "│  " }).join("");
            let (to, is_bold) = (&visit.edge.choice.to, visit.edge.stands_out);
            let twig = match (own, is_bold && tree.shape.kind == Kind::Full) {
                (true, true) => "╘═",
                (false, true) => "╞═",
                (true, false) => "└─",
                (false, false) => "├─",
            };
            let mark = self.finished_total(to).into_iter().chain([self.node_mark(to)]).join(", ");
            let (mover, reached) = (self.mover(above.len()), self.reached(&visit));
            format!("{stems}{twig} {mover}: {reached}  [{mark}]")
        };
        let head = format!("{}  [{}]", root.state.position, self.node_mark(root));
        Block::Outline([head].into_iter().chain(walk(tree).into_iter().map(line)).collect())
    }

    /// A row for each line of play. A cell is empty where the line is as in the row above.
    pub fn tree_table(&self, tree: &Tree, moves_made: usize) -> Block {
        let turns = (0..tree.depth()).map(|depth| self.turn(moves_made + depth));
        let mut rows =
            vec![[say!(self.lang, "moves-start")].into_iter().chain(turns).collect_vec()];
        let blank = vec![String::new(); rows[0].len()];
        let mut row = blank.clone();
        row[0] = tree.nodes[0].at.state.position.to_string();
        for visit in walk(tree) {
            if !visit.is_first {
                rows.push(std::mem::replace(&mut row, blank.clone()));
            }
            let to = &visit.edge.choice.to;
            let mark = to.is_over().then(|| self.node_mark(to));
            row[visit.lasts.len()] = [self.reached(&visit)].into_iter().chain(mark).join(", ");
        }
        rows.push(row);
        Block::Table(rows)
    }

    fn reached(&self, visit: &Visit) -> String {
        let choice = &visit.edge.choice;
        let text = format!("{} → {}", self.label(choice), choice.to.state.position);
        if visit.is_repeat { say!(self.lang, "tree-repeat", text = text) } else { text }
    }
}

/// Every edge, depth first. A merged node is entered once.
fn walk(tree: &Tree) -> Vec<Visit<'_>> {
    fn enter<'t>(
        tree: &'t Tree,
        node: usize,
        above: &[bool],
        seen: &mut [bool],
        visits: &mut Vec<Visit<'t>>,
    ) {
        let edges = &tree.nodes[node].edges;
        for (index, edge) in edges.iter().enumerate() {
            let lasts = [above, &[index + 1 == edges.len()]].concat();
            let is_repeat = std::mem::replace(&mut seen[edge.to], true)
                && !tree.nodes[edge.to].edges.is_empty();
            visits.push(Visit { edge, lasts: lasts.clone(), is_first: index == 0, is_repeat });
            if !is_repeat {
                enter(tree, edge.to, &lasts, seen, visits);
            }
        }
    }
    let mut visits = Vec::new();
    enter(tree, 0, &[], &mut vec![false; tree.nodes.len()], &mut visits);
    visits
}
