//! Accounts for what no layout took. A few numbers, words or fills are remarks. Anything that
//! looks like work is a question, since it might be wrong.

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::{Reading, Reason, typed};
use crate::check::doubt::{Doubt, Query};
use crate::check::evidence::{Evidence, Piece};
use crate::check::layouts::tree::Node;
use crate::game::Rules;
use crate::workbook::{Address, Area, Value};

/// The parameters of a game and a line or two of arithmetic are fewer numbers than this in one
/// block, and fewer than the second in all.
const NUMBERS_IN_A_BLOCK: usize = 12;
const NUMBERS_IN_ALL: usize = 40;
/// A list of moves has no more than two signed numbers of each sign that differ.
const SCORES_IN_A_BLOCK: usize = 6;
/// A small move table with a wrong number near its start makes no tree, but still has moves in it.
const NUMBERS_IN_A_TREE: usize = 4;
const MOVES_IN_A_TREE: usize = 2;
/// A legend or a title has fewer painted cells than this, or has them in one colour.
const FILLS_IN_A_BLOCK: usize = 12;

/// `tables` are the areas that were read.
pub fn read(evidence: &Evidence, rules: &Rules, tables: &[Area]) -> Reading {
    let (sheet, mut reading) = (evidence.sheet, Reading::default());
    let is_inside = |at: &Address| tables.iter().any(|area| area.contains(*at));
    let is_work = |value: &Value| value.number().is_some() || typed::is_signed(value);

    let uncalculated = evidence.values().filter(|(_, value)| **value == Value::NotCalculated);
    let uncalculated = uncalculated.map(|(at, _)| at).collect_vec();
    if let [first, _, ..] = uncalculated[..] {
        let pieces = uncalculated.into_iter().map(Piece::Value).collect();
        reading.queries.push(Query::new(sheet, Query::unreadable(sheet, first).doubt, pieces));
    }

    let work = evidence.values().filter(|(at, value)| is_work(value) && !is_inside(at));
    let work = work.map(|(at, _)| at).collect_vec();
    let is_table = |block: &Vec<Address>| {
        let scores = block.iter().filter(|&&at| typed::is_signed(evidence.value(at))).count();
        let has_move = |at: &&Address| is_followed_by_a_move(evidence, rules, **at);
        block.len() >= NUMBERS_IN_A_BLOCK
            || scores >= SCORES_IN_A_BLOCK
            || (block.len() >= NUMBERS_IN_A_TREE
                && block.iter().filter(has_move).count() >= MOVES_IN_A_TREE)
    };
    let mut unknown = blocks(&work).into_iter().filter(is_table).collect_vec();
    if unknown.is_empty() && work.len() >= NUMBERS_IN_ALL {
        unknown.push(work);
    }
    let unknown_areas =
        unknown.iter().map(|block| Area::around(block.iter().copied())).collect_vec();
    for block in unknown {
        let doubt = Doubt::UnknownLayout { sheet: sheet.name.clone(), cell: block[0].to_string() };
        reading.queries.push(Query::new(
            sheet,
            doubt,
            block.into_iter().map(Piece::Value).collect(),
        ));
    }

    let fills = evidence.fills().into_iter().map(|(at, _)| at).collect_vec();
    let is_asked_about = |at: &Address| unknown_areas.iter().any(|area| area.contains(*at));
    let paint = fills.iter().copied().filter(|at| !is_inside(at) && !is_asked_about(at));
    // Words in a painted cell make it a heading.
    let paint = paint.filter(|&at| sheet.value(at).as_text().is_none()).collect_vec();
    let is_picture = |block: &Vec<Address>| {
        block.len() >= FILLS_IN_A_BLOCK && !block.iter().map(|&at| sheet.fill(at)).all_equal()
    };
    for block in blocks(&paint).into_iter().filter(is_picture) {
        let pieces = block.into_iter().map(Piece::Fill).collect();
        reading
            .queries
            .push(Query::about(sheet, pieces, |sheet, range| Doubt::LoosePaint { sheet, range }));
    }

    let asked: FxHashSet<Piece> = reading.pieces().collect();
    let values = evidence.values().map(|(at, _)| Piece::Value(at));
    for piece in
        values.chain(fills.into_iter().map(Piece::Fill)).filter(|piece| !asked.contains(piece))
    {
        let is_decoration = matches!(piece, Piece::Fill(_));
        reading.ignore([piece], if is_decoration { Reason::Decoration } else { Reason::Remark });
    }
    reading
}

/// Whether a position begins at this cell, and the next one on its row is a move away.
fn is_followed_by_a_move(evidence: &Evidence, rules: &Rules, at: Address) -> bool {
    let node = |at: Address| Node::at(evidence, rules, rules.symmetry(), at);
    node(at).is_some_and(|from| from.beside(0).and_then(node).is_some_and(|to| from.leads_to(&to)))
}

/// A question for each conditional format that colours a table by a rule that cannot be worked out.
pub fn unread_rules(evidence: &Evidence, tables: &[Area]) -> Reading {
    let sheet = evidence.sheet;
    let rules = sheet.unread_rules().iter().filter(|rule| !evidence.is_dismissed(rule.area.first));
    let rules = rules.filter(|rule| tables.iter().any(|table| table.overlaps(rule.area)));
    let query = |rule: &crate::workbook::UnreadRule| {
        let doubt = |sheet, range| Doubt::UnreadRule { sheet, range, rule: rule.text.clone() };
        Query::about(sheet, rule.area.corners().map(Piece::Fill).to_vec(), doubt).into()
    };
    rules.map(query).collect()
}

/// The groups of cells that touch by a side or a corner, each in reading order.
fn blocks(cells: &[Address]) -> Vec<Vec<Address>> {
    let mut left: FxHashSet<Address> = cells.iter().copied().collect();
    let mut blocks = Vec::new();
    for &first in cells {
        let (mut block, mut visited) = (Vec::from_iter(left.take(&first)), 0);
        while let Some(&at) = block.get(visited) {
            let around = (-1..=1)
                .cartesian_product(-1..=1)
                .filter_map(|(rows, columns)| at.offset(rows, columns));
            block.extend(around.filter(|other| left.remove(other)));
            visited += 1;
        }
        block.sort_unstable();
        blocks.extend((!block.is_empty()).then_some(block));
    }
    blocks
}
