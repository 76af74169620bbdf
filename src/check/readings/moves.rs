//! Reads move tables: each position as a move from its parent, each fan as a list of the moves
//! that matter, and the numbers beside them as totals.

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::{Reading, Reason};
use crate::check::claim::{FanRole, Statement};
use crate::check::doubt::{Doubt, Query};
use crate::check::evidence::{Evidence, Piece};
use crate::check::layouts::tree::{Forest, Node};
use crate::check::report::Note;
use crate::check::workings::{Pattern, Workings};
use crate::game::{Game, Position, State};
use crate::workbook::{Address, Area};

/// How many columns to the right of a position its totals may stand.
const TOTALS_WITHIN: u32 = 6;
/// A shorter column does not show what it is meant to hold, unless all of it is right.
const SHORTEST_COLUMN: usize = 3;
/// Numbers no larger than this beside a position are flags or ticks of the pupil's own.
const LARGEST_FLAG: f64 = 2.0;

/// A number beside a position: the index of its node, its cell and its value.
type Beside = (usize, Address, f64);

struct Reader<'a> {
    evidence: &'a Evidence<'a>,
    game: &'a Game,
    forest: &'a Forest,
    workings: Workings<'a>,
    /// The state of each node that play reaches.
    states: FxHashMap<usize, State>,
    /// The nodes that have beside them a total which wins at once.
    winning: FxHashSet<usize>,
    reaches_the_end: bool,
    reading: Reading,
}

/// The reading, and the area of each tree.
pub fn read(evidence: &Evidence, game: &Game, forest: &Forest) -> (Reading, Vec<Area>) {
    let trees = forest.roots().map(|root| forest.tree(root)).collect_vec();
    let Some(first) = trees.first().map(|tree| forest.nodes[tree[0]].at) else {
        return Default::default();
    };
    let (states, winning, reaches_the_end, reading) = Default::default();
    let workings = Workings::new(&game.rules);
    let mut reader =
        Reader { evidence, game, forest, workings, states, winning, reaches_the_end, reading };
    let mut areas = Vec::new();
    for tree in &trees {
        tree.iter().for_each(|&index| reader.position(index));
        let totals = reader.totals(tree);
        tree.iter().for_each(|&index| reader.fan(index));
        // The answer or the next start is often written under the start.
        let moves = tree[1..].iter().flat_map(|&own| forest.nodes[own].cells());
        areas.push(Area::around(moves.chain(totals)));
    }
    reader.leftovers(&areas);
    let positions = trees.iter().map(Vec::len).sum();
    reader.reading.notes.push((first, Note::MoveTable { positions }));
    (reader.finish(), areas)
}

impl Reader<'_> {
    /// Reads a node after its parent.
    fn position(&mut self, index: usize) {
        let node = &self.forest.nodes[index];
        let pieces = || node.cells().map(Piece::Value);
        let Some(parent) = node.parent else {
            let state = node.position.map(|position| State::fresh(&position));
            self.states.extend(state.map(|state| (index, state)));
            self.reading.starts.extend(state.map(|state| (node.at, state)));
            return self.reading.ignore(pieces(), Reason::Heading);
        };
        let above = &self.forest.nodes[parent];
        let from = match self.states.get(&parent) {
            Some(&from) if !above.is_finished => from,
            _ => return self.reading.ignore(pieces(), Reason::PastTheEnd),
        };
        let (rules, symmetry) = (&self.game.rules, self.game.rules.symmetry());
        let steps = rules.steps_past_the_end(&from);
        let step = steps.iter().find(|step| Some(symmetry.sorted(step.to.position)) == node.key);
        if step.is_none() && above.leads_to(node) {
            // Pupils also write a barred move down in order to strike it out.
            let doubt = |sheet, cell| Doubt::BarredMove { sheet, cell };
            return self.reading.queries.push(Query::about(
                self.evidence.sheet,
                pieces().collect(),
                doubt,
            ));
        }
        let memory = step.map(|step| step.to.memory).unwrap_or_default();
        self.states
            .extend(node.position.map(|position| (index, State { position, memory, ..from })));
        self.reaches_the_end |= node.is_finished;
        self.reading.misfits += usize::from(step.is_none());
        let statement =
            Statement::Move { from, to: node.numbers.clone(), shown: self.shown(above) };
        let at = self.telling_cell(node, steps.iter().map(|step| step.to.position));
        self.reading.said.push((Piece::Value(at), statement));
        self.reading.ignore(pieces().filter(|piece| piece.at() != at), Reason::Heading);
    }

    /// The cell in which a node differs from the nearest position that a move leads to.
    fn telling_cell(&self, node: &Node, right: impl Iterator<Item = Position>) -> Address {
        let differences = |position: Position| {
            let heaps = node.numbers.iter().zip(position.iter());
            heaps.positions(|(own, right)| *own != *right as f64).collect_vec()
        };
        let heap =
            right.map(differences).min_by_key(Vec::len).and_then(|heaps| heaps.first().copied());
        node.cells().nth(heap.unwrap_or(0)).unwrap_or(node.at)
    }

    fn shown(&self, node: &Node) -> Vec<Position> {
        node.children.iter().filter_map(|&child| self.forest.nodes[child].key).collect()
    }

    /// A fan with a wrong line is not also said to lack the right one.
    fn fan(&mut self, index: usize) {
        let (nodes, node) = (&self.forest.nodes, &self.forest.nodes[index]);
        let is_legal = node.children.iter().all(|&child| node.leads_to(&nodes[child]));
        if !is_legal || node.is_finished {
            return;
        }
        let Some(&from) = self.states.get(&index) else { return };
        let goes_on =
            |&child: &usize| !nodes[child].children.is_empty() || self.winning.contains(&child);
        let shown = self.shown(node);
        let role = match node.children[..] {
            [] => return,
            [only] if node.parent.is_none() && !nodes[only].children.iter().any(goes_on) => {
                FanRole::Example
            }
            [only] if !goes_on(&only) => FanRole::Example,
            _ if !shown.iter().all_unique() && node.next.iter().all_unique() => FanRole::Whole,
            _ => FanRole::Proof,
        };
        self.reading.said.push((Piece::Value(node.at), Statement::Fan { from, shown, role }));
    }

    /// Reads each column of numbers beside the positions of a tree, and gives the cells of the
    /// full columns.
    fn totals(&mut self, tree: &[usize]) -> Vec<Address> {
        let mut columns: BTreeMap<(u32, u32), Vec<Beside>> = BTreeMap::new();
        for &index in tree {
            let node = &self.forest.nodes[index];
            let beside = (0..TOTALS_WITHIN).map_while(|gap| Some((gap, node.beside(gap)?)));
            let beside = beside.take_while(|(_, at)| !self.forest.owners.contains_key(at));
            // What stands beyond an empty column is something else.
            let beside = beside
                .take_while(|&(gap, at)| gap == 0 || self.evidence.sheet.cells.contains_key(&at));
            for (gap, at) in beside.filter(|(_, at)| !self.forest.repeats.contains(at)) {
                let number = self.evidence.value(at).number().map(|number| (index, at, number));
                columns.entry((node.at.column, gap)).or_default().extend(number);
            }
        }
        // A number or two beside a long column of positions belongs to whatever stands there.
        let positions = tree.iter().counts_by(|&index| self.forest.nodes[index].at.column);
        let full =
            columns.iter().filter(|((column, _), cells)| 2 * cells.len() >= positions[column]);
        let cells = full.flat_map(|(_, cells)| cells).map(|&(_, at, _)| at).collect();
        columns.into_values().for_each(|column| self.column(&column));
        cells
    }

    fn column(&mut self, cells: &[Beside]) {
        let known = |&(index, _, found): &Beside| {
            let written = self.forest.nodes[index].position.map(|position| State::fresh(&position));
            Some((self.states.get(&index).copied().or(written)?, found))
        };
        let numbers = cells.iter().filter_map(known).collect_vec();
        let patterns = self.workings.patterns(numbers.iter().map(|(state, _)| *state));
        let pattern = self.workings.likeliest(&patterns, &numbers);
        let right = numbers
            .iter()
            .filter(|(state, found)| self.workings.fits(pattern, state, *found))
            .count();
        let is_clear = right == numbers.len()
            || (2 * right >= numbers.len() && numbers.len() >= SHORTEST_COLUMN);
        let are_flags = cells.iter().all(|(.., number)| number.abs() <= LARGEST_FLAG);
        for &(index, at, found) in cells {
            let is_after_a_move = matches!(pattern, Pattern::Best | Pattern::After(..));
            let is_over = self.forest.nodes[index].is_finished && (is_after_a_move || !is_clear);
            let state = if is_over { None } else { self.states.get(&index) };
            let Some(&state) = state else {
                self.reading.ignore([Piece::Value(at)], Reason::PastTheEnd);
                continue;
            };
            // In a column with no pattern, a number that is right by itself is taken for that.
            let own =
                || patterns.iter().copied().find(|&own| self.workings.fits(own, &state, found));
            let is_meant = is_clear && (!are_flags || right == numbers.len());
            let meant = if is_meant {
                Some(pattern)
            } else if are_flags {
                None
            } else {
                own()
            };
            match meant {
                Some(pattern) => self.total((index, at), state, pattern, found),
                None if are_flags => self.reading.ignore([Piece::Value(at)], Reason::Remark),
                None => {}
            }
        }
    }

    fn total(&mut self, (index, at): (usize, Address), state: State, pattern: Pattern, found: f64) {
        let is_right = self.workings.fits(pattern, &state, found);
        self.reading.misfits += usize::from(!is_right);
        self.reaches_the_end |= is_right && self.workings.reaches(found);
        if is_right && self.workings.shows_a_win(pattern, &state, found) {
            self.winning.insert(index);
        }
        self.reading.said.push((Piece::Value(at), Statement::Working { state, pattern, found }));
    }

    /// A number amid a tree that is neither a position nor a total may be either, gone wrong.
    fn leftovers(&mut self, areas: &[Area]) {
        let is_inside = |at: &Address| areas.iter().any(|area| area.contains(*at));
        let taken: FxHashSet<Piece> = self.reading.pieces().collect();
        let numbers = self.evidence.values().filter(|(_, value)| value.number().is_some());
        let numbers = numbers
            .map(|(at, _)| at)
            .filter(is_inside)
            .filter(|&at| !taken.contains(&Piece::Value(at)));
        let strays = numbers.filter(|at| !self.forest.repeats.contains(at)).collect_vec();
        let rows = |at: &&Address| {
            areas.iter().any(|area| (area.first.row..=area.last.row).contains(&at.row))
        };
        let repeats = self.forest.repeats.iter().filter(rows).copied();
        let repeats = repeats.filter(|&at| !taken.contains(&Piece::Value(at)));
        self.reading.ignore(repeats.map(Piece::Value), Reason::Heading);
        if let Some(first) = strays.first() {
            let sheet = self.evidence.sheet;
            let doubt = Doubt::StrayNumber { sheet: sheet.name.clone(), cell: first.to_string() };
            self.reading.queries.push(Query::new(
                sheet,
                doubt,
                strays.into_iter().map(Piece::Value).collect(),
            ));
        }
    }

    /// Trees that start or end elsewhere, or a few moves that happen to fit amid numbers that do
    /// not, are not judged against this game.
    fn finish(self) -> Reading {
        let is_start = |(_, state): &(Address, State)| {
            self.game.questions.iter().any(|question| {
                let mut fixed = question.starts.heaps.iter().filter_map(|heap| heap.as_number());
                fixed.all(|size| state.position.contains(&size))
            })
        };
        let Reading { starts, said, misfits, .. } = &self.reading;
        let ends_right = self.reaches_the_end || self.game.rules.end.is_none() || *misfits > 0;
        let is_mostly_unread = self.reading.trouble() - misfits > said.len();
        if starts.iter().any(is_start) && ends_right && !said.is_empty() && !is_mostly_unread {
            return self.reading;
        }
        let sheet = self.evidence.sheet;
        Query::new(
            sheet,
            Doubt::OtherStart { sheet: sheet.name.clone() },
            self.reading.pieces().collect(),
        )
        .into()
    }
}
