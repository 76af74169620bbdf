//! The cells of a move table, and their formulas.

use itertools::Itertools;

use super::model::Model;
use super::tree::{DEPTH, UNDECIDED};
use crate::game::{Cond, Expr, Relation, Var};
use crate::render::xlsx::Book;
use crate::render::xlsx::formula::{FORFEIT, Refs, quoted};
use crate::workbook::Address;

/// Where the cells are. Each move has a column for its name, each heap, the total and the score.
pub struct Map<'a> {
    pub model: &'a Model<'a>,
    pub heaps: u32,
    /// One heap that is its own total needs no column for that.
    pub has_total: bool,
    pub input: Address,
    pub start_row: u32,
    pub first_row: u32,
}

impl Map<'_> {
    pub fn group(&self) -> u32 {
        2 + self.heaps + u32::from(self.has_total)
    }

    /// The cell so many columns into a node's group. The start uses the first group's columns.
    pub fn cell(&self, node: usize, offset: u32) -> Address {
        let node = &self.model.nodes[node];
        match node.depth as u32 {
            0 => Address::new(self.start_row, offset),
            depth => Address::new(
                self.first_row + node.rows.start as u32,
                (depth - 1) * self.group() + offset,
            ),
        }
    }

    pub fn total(&self, node: usize) -> Address {
        self.cell(node, self.group() - 2)
    }

    pub fn score(&self, node: usize) -> Address {
        self.cell(node, self.group() - 1)
    }

    pub fn best(&self, node: usize) -> Address {
        self.cell(node, self.group())
    }

    /// The scores of the positions so many moves from the start, on a node's lines of play.
    pub fn scores(&self, node: usize, depth: usize) -> String {
        let (rows, column) = (&self.model.nodes[node].rows, depth as u32 * self.group() - 1);
        let at = |row: usize| Address::new(self.first_row + row as u32, column);
        format!("{}:{}", at(rows.start), at(rows.end - 1))
    }

    pub fn at<T>(&self, book: &Book, node: usize, write: impl FnOnce(&Refs) -> T) -> T {
        let heaps = (1..=self.heaps).map(|heap| self.cell(node, heap).to_string()).collect_vec();
        let unknowns = &[(self.model.starts.unknowns[0].letter, self.input.to_string())];
        write(&Refs {
            heaps: &heaps,
            unknowns,
            is_unsigned: !book.wording.game.rules.allow_negative,
        })
    }

    /// The formulas of a node's heaps. They are empty where play does not reach it.
    pub fn heap_formulas(&self, book: &Book, node: usize) -> Vec<String> {
        let model = self.model;
        let (from, values, dead) = match model.nodes[node].origin {
            None => {
                let unknown = model.starts.unknowns[0];
                let bound = |relation: Relation, bound: i64| {
                    Cond::Compare(
                        relation,
                        Expr::Var(Var::Unknown(unknown.letter)),
                        Expr::Number(bound),
                    )
                };
                let bounds = [bound(Relation::Ge, unknown.range.first)]
                    .into_iter()
                    .chain(unknown.range.last.map(|last| bound(Relation::Le, last)));
                let valid = self.at(book, 0, |refs| {
                    bounds.chain(model.starts.filter.clone()).map(|cond| refs.cond(&cond)).join(",")
                });
                (
                    0,
                    &model.starts.heaps,
                    vec![
                        format!("NOT(ISNUMBER({}))", self.input),
                        format!("NOT(AND({0}=INT({0}),{valid}))", self.input),
                    ],
                )
            }
            Some((parent, play)) => {
                let play = &model.plays[play];
                let total = self.total(parent);
                let illegal = play.condition().map(|condition| {
                    self.at(book, parent, |refs| format!("NOT({})", refs.cond(&condition)))
                });
                (
                    parent,
                    &play.heaps,
                    [format!("OR({total}=\"\",{})", model.best.reaches(total))]
                        .into_iter()
                        .chain(illegal)
                        .collect(),
                )
            }
        };
        let formula = |(heap, value): (usize, &Expr)| {
            let value = self.at(book, from, |refs| refs.expr(value));
            match heap {
                0 => {
                    dead.iter().rev().fold(value, |value, dead| format!("IF({dead},\"\",{value})"))
                }
                _ => self.if_reached(node, &value),
            }
        };
        values.iter().enumerate().map(formula).collect()
    }

    pub fn if_reached(&self, node: usize, formula: &str) -> String {
        format!("IF({}=\"\",\"\",{formula})", self.cell(node, 1))
    }

    pub fn score_formula(&self, book: &Book, node: usize) -> String {
        let (rules, best, depth) =
            (&book.wording.game.rules, &self.model.best, self.model.nodes[node].depth);
        let (undecided, forfeit) = (quoted(UNDECIDED), quoted(FORFEIT));
        let unfinished = if depth == DEPTH {
            format!("IF({},1,{undecided})", best.reaches(self.best(node)))
        } else {
            let next = self.scores(node, depth + 1);
            let losses = format!("COUNTIF({next},\"<=0\")");
            let mut lost = format!("-MAX({next})");
            if rules.has_forfeits() && rules.forfeit_counts {
                lost = format!("-MAX({next},MIN(1,COUNTIF({next},{forfeit})))");
            }
            format!(
                "IF({losses}>0,1-SMALL({next},{losses}),IF(COUNTIF({next},{undecided})>0,{undecided},{lost}))"
            )
        };
        let finished = match rules.has_forfeits() {
            true => self.at(book, node, |refs| {
                format!("IF({},0,{forfeit})", refs.cond(&rules.last_wins.at(&rules.plain_heaps())))
            }),
            false => "0".to_owned(),
        };
        self.if_reached(
            node,
            &format!("IF({},{finished},{unfinished})", best.reaches(self.total(node))),
        )
    }
}
