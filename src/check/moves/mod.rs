//! Checks move tables: each position one legal move from its parent, each total right,
//! and none of the loser's replies missing.

mod tree;

use std::collections::BTreeMap;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::causes::{self, Cause};
use super::report::{Doubt, Findings, Kind, Mistake, Note, Place, Subject};
use super::totals::{Pattern, Totals};
use crate::game::{Game, Position, Rules, State, Step};
use crate::solve::{Budget, Score, Solver};
use crate::workbook::{Address, Sheet};
use tree::{Forest, Node};

/// How many columns to the right of a position its totals may stand.
const TOTALS_WITHIN: i64 = 4;

/// A column of numbers: its tree's root, its positions' column, and how far it is from them.
type Column = (Address, u32, i64);

struct Check<'a> {
    sheet: &'a Sheet,
    rules: &'a Rules,
    forest: Forest,
    /// The linked nodes that play reaches: those with no finished position above them.
    reached: Vec<usize>,
    findings: Findings,
}

/// Checks the move tables among the cells that are not `used`, and adds their cells to it.
pub fn check(
    sheet: &Sheet,
    game: &Game,
    solver: &mut Solver,
    used: &mut FxHashSet<Address>,
) -> Findings {
    let rules = &game.rules;
    let forest = Forest::find(sheet, rules, |at| !used.contains(&at));
    let linked =
        (0..forest.nodes.len()).filter(|&index| forest.nodes[index].is_linked()).collect_vec();
    let Some(first) = linked.first().map(|&index| forest.nodes[index].at) else {
        return Findings::default();
    };
    let mut check =
        Check { sheet, rules, forest, reached: Vec::new(), findings: Findings::default() };
    check.reached = linked
        .iter()
        .copied()
        .filter(|&index| !check.ancestors(index).any(|node| check.has_ended(node)))
        .collect();
    used.extend(check.forest.owners.keys().chain(&check.forest.repeats));

    check.moves();
    check.replies(solver);
    let reaches_the_end = check.totals(&linked, used)
        || check.reached.iter().any(|&index| check.has_ended(&check.forest.nodes[index]));
    check.name_cause();
    let is_this_game = check.findings.checked > 0
        && (reaches_the_end || rules.end.is_none())
        && check.has_start(game);
    if !is_this_game && (check.findings.mistakes.is_empty() || !check.has_start(game)) {
        return Findings::doubt(Doubt::OtherStart { sheet: sheet.name.clone() });
    }
    check
        .findings
        .notes
        .push((Place::on(sheet, first), Note::MoveTable { positions: linked.len() }));
    check.findings.mistakes.sort_by_key(|mistake| mistake.place.cell);
    check.findings
}

impl Check<'_> {
    fn ancestors(&self, index: usize) -> impl Iterator<Item = &Node> {
        let nodes = &self.forest.nodes;
        std::iter::successors(nodes[index].parent, |&above| nodes[above].parent)
            .map(|above| &nodes[above])
    }

    fn has_ended(&self, node: &Node) -> bool {
        node.position
            .is_some_and(|position| self.rules.ending(&State::fresh(&position)) != Ok(None))
    }

    /// Whether some tree begins with the heaps that the game fixes, or one move from there.
    fn has_start(&self, game: &Game) -> bool {
        let fits = |node: &Node| {
            game.questions.iter().any(|question| {
                let mut fixed = question.starts.heaps.iter().filter_map(|heap| heap.as_number());
                fixed.all(|size| node.numbers.contains(&(size as f64)))
            })
        };
        self.reached
            .iter()
            .map(|&index| &self.forest.nodes[index])
            .filter(|node| node.parent.is_none())
            .any(fits)
    }

    /// The legal moves from a node that none of its children shows.
    fn unshown(&self, node: &Node) -> Vec<Step> {
        let steps = node
            .position
            .map(|position| self.rules.steps_past_the_end(&State::fresh(&position)))
            .unwrap_or_default();
        let is_shown = |step: &Step| {
            node.children
                .iter()
                .any(|&child| self.forest.nodes[child].position == Some(step.to.position))
        };
        steps
            .into_iter()
            .filter(|step| !is_shown(step))
            .unique_by(|step| step.to.position)
            .collect()
    }

    fn mistake(&mut self, at: Address, subject: Subject) {
        self.findings.mistakes.push(Mistake {
            place: Place::on(self.sheet, at),
            kind: Kind::Root,
            subject,
        });
    }

    fn moves(&mut self) {
        for index in self.reached.clone() {
            let node = &self.forest.nodes[index];
            let Some(parent) = node.parent.map(|parent| &self.forest.nodes[parent]) else {
                continue;
            };
            let Some(from) = parent.position else { continue };
            self.findings.checked += 1;
            let instead = self.unshown(parent);
            if !parent.leads_to(node) && !instead.is_empty() {
                let found = if node.numbers.len() > 1 {
                    format!("({})", node.numbers.iter().format(", "))
                } else {
                    node.numbers[0].to_string()
                };
                // Point at the number that differs from the nearest right position.
                let differs = |step: &Step| {
                    node.numbers
                        .iter()
                        .zip(step.to.position.iter())
                        .positions(|(own, right)| *own != *right as f64)
                        .collect_vec()
                };
                let offset = instead
                    .iter()
                    .map(differs)
                    .min_by_key(Vec::len)
                    .and_then(|heaps| heaps.first().copied())
                    .unwrap_or(0);
                let at =
                    Address::new(node.at.row, node.at.column + (offset as u32).min(node.width - 1));
                self.mistake(at, Subject::Illegal { from, found, instead });
            }
        }
    }

    /// A proof that a position is lost must show every move from it. One move alone may be the
    /// bad move of task 19, or a best total, unless the table goes on to work it out in full.
    fn replies(&mut self, solver: &mut Solver) {
        let nodes = &self.forest.nodes;
        let shown: FxHashSet<Position> = nodes
            .iter()
            .filter(|node| !node.children.is_empty())
            .filter_map(|node| node.position)
            .collect();
        let is_partial = |index: &usize| {
            let node = &nodes[*index];
            !node.children.is_empty()
                && node.children.iter().all(|&child| node.leads_to(&nodes[child]))
                && !self.has_ended(node)
        };
        let partial = self.reached.iter().copied().filter(is_partial).filter_map(|index| {
            let steps = self
                .unshown(&nodes[index])
                .into_iter()
                .filter(|step| !shown.contains(&step.to.position))
                .collect_vec();
            (!steps.is_empty()).then_some((index, nodes[index].position?, steps))
        });
        let partial = partial.collect_vec();
        solver.allow(Budget::FULL);
        let scores = solver
            .scores(&partial.iter().map(|(_, position, _)| State::fresh(position)).collect_vec());
        for ((index, from, steps), score) in partial.into_iter().zip(scores) {
            let nodes = &self.forest.nodes;
            let node = &nodes[index];
            let goes_deep = node
                .children
                .iter()
                .flat_map(|&child| &nodes[child].children)
                .any(|&next| !nodes[next].children.is_empty());
            let is_proof = match score {
                Some(Score::Loss(1)) => node.children.len() > 1,
                Some(Score::Loss(2)) => node.children.len() > 1 || goes_deep,
                _ => false,
            };
            if is_proof && !self.rules.has_memory() {
                self.mistake(node.at, Subject::Missing { from, steps });
            }
        }
    }

    /// Judges each column of numbers beside the positions of a tree by the pattern that most
    /// of it follows. Returns whether some right total reaches the threshold.
    fn totals(&mut self, linked: &[usize], used: &mut FxHashSet<Address>) -> bool {
        let totals = Totals::new(self.rules);
        let reached: FxHashSet<usize> = self.reached.iter().copied().collect();
        let mut columns: BTreeMap<Column, Vec<(usize, Address, f64)>> = BTreeMap::new();
        for &index in linked {
            let node = &self.forest.nodes[index];
            let root = self.ancestors(index).last().unwrap_or(node).at;
            let beside = (0..TOTALS_WITHIN)
                .map_while(|gap| Some((gap, node.at.offset(0, i64::from(node.width) + gap)?)));
            for (gap, at) in beside
                .take_while(|(_, at)| !self.forest.owners.contains_key(at))
                .filter(|(_, at)| !used.contains(at))
            {
                columns
                    .entry((root, node.at.column, gap))
                    .or_default()
                    .extend(self.sheet.value(at).number().map(|number| (index, at, number)));
            }
        }
        let mut reaches_the_end = false;
        for ((_, _, gap), cells) in columns {
            let position = |index: usize| self.forest.nodes[index].position;
            let numbers = cells
                .iter()
                .filter_map(|&(index, _, number)| Some((position(index)?, number)))
                .collect_vec();
            let (pattern, right) = totals.pattern(&numbers);
            if right == 0
                || right * 2 < numbers.len()
                || (right < numbers.len() && numbers.len() < 3)
            {
                let is_flags = numbers.iter().all(|(_, number)| number.abs() <= 2.0);
                if gap == 0 && numbers.len() > 3 && !is_flags {
                    self.findings.doubts.push(Doubt::UnknownLayout {
                        sheet: self.sheet.name.clone(),
                        cell: cells[0].1.to_string(),
                    });
                }
                continue;
            }
            used.extend(cells.iter().map(|(_, at, _)| at));
            for (index, at, number) in cells {
                let node = &self.forest.nodes[index];
                let counts =
                    reached.contains(&index) && !(pattern == Pattern::Best && self.has_ended(node));
                let Some(position) = node.position.filter(|_| counts) else { continue };
                self.findings.checked += 1;
                match totals.mistake(pattern, &position, number) {
                    Some(subject) => self.mistake(at, subject),
                    None => reaches_the_end |= totals.reaches(number as i64),
                }
            }
        }
        reaches_the_end
    }

    /// Names a misreading of the rules under which every wrong or missing move would be right.
    fn name_cause(&mut self) {
        let nodes = &self.forest.nodes;
        let faulty = self
            .findings
            .mistakes
            .iter()
            .filter(|mistake| !matches!(mistake.subject, Subject::Total { .. }));
        let faulty = faulty
            .filter_map(|mistake| {
                Some((&nodes[*self.forest.owners.get(&mistake.place.cell)?], &mistake.subject))
            })
            .collect_vec();
        let explains = |(cause, rules): &(Cause, Rules)| {
            let leads = |from: &Position, to: &Position| {
                rules
                    .steps_past_the_end(&State::fresh(from))
                    .iter()
                    .any(|step| step.to.position == *to)
            };
            faulty.iter().all(|(node, subject)| match (subject, node.position) {
                (Subject::Illegal { from, .. }, Some(to)) => leads(from, &to),
                (Subject::Illegal { .. }, None) => matches!(cause, Cause::WrongRounding { .. }),
                (Subject::Missing { from, steps }, _) => {
                    let shown = node.children.iter().filter_map(|&child| nodes[child].position);
                    shown.into_iter().all(|to| leads(from, &to))
                        && !steps.iter().any(|step| leads(from, &step.to.position))
                }
                _ => false,
            })
        };
        // One flawed fan may be a slip; two alike are an idea.
        let flawed =
            nodes.iter().filter(|node| node.children.len() > 1 && !self.unshown(node).is_empty());
        if faulty.len() > 1 || (faulty.len() == 1 && flawed.count() > 1) {
            let cause = causes::misreadings(self.rules).into_iter().find(explains);
            self.findings.causes.extend(cause.map(|(cause, _)| cause));
        }
    }
}
