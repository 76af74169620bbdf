//! Matrices and strips, painted or typed.

use std::collections::BTreeMap;

use itertools::Itertools;
use kamni::Score;

use super::{Dice, Pair, Problem};
use crate::support::{At, Leaf, Paper, address};

const COLOURS: [u32; 12] = [
    0xFF0000, 0x00B050, 0xFFC000, 0xFFFF00, 0x00B0F0, 0x7030A0, 0x92D050, 0xC00000, 0xF4B084,
    0x9BC2E6, 0x2F75B5, 0xFF99CC,
];
const GREY: u32 = 0xE7E6E6;
const LAYERS: [Score; 5] =
    [Score::Win(1), Score::Loss(1), Score::Win(2), Score::Loss(2), Score::Win(3)];

/// The marked cells of a table, each with its position and score.
struct Grid {
    cells: BTreeMap<At, (Vec<i64>, Score)>,
    /// How far the next S is.
    step: At,
    is_matrix: bool,
}

pub fn draw(problem: &Problem, dice: &mut Dice) -> Pair {
    let mut right = Paper::new();
    let is_typed = dice.one_in(3);
    let grid = axes(problem, right.first(), is_typed, dice);
    let (layout, planted) = match (is_typed, grid.is_matrix) {
        (true, true) => ("typed matrix", typed(&grid, &mut right, dice)),
        (true, false) => ("typed strip", typed(&grid, &mut right, dice)),
        (false, true) => ("painted matrix", painted(problem, &grid, &mut right, dice)),
        (false, false) => ("painted strip", painted(problem, &grid, &mut right, dice)),
    };
    Pair { layout, right, planted }
}

/// Writes the axes, anywhere, either way round, and S rising or falling.
fn axes(problem: &Problem, leaf: &mut Leaf, is_typed: bool, dice: &mut Dice) -> Grid {
    let (top, left) = (dice.between(1, 4) as u32, dice.between(0, 3) as u32);
    let is_turned = dice.one_in(4);
    let at = |line: u32, along: u32| {
        if is_turned { (top + along, left + line) } else { (top + line, left + along) }
    };
    let mut across = (problem.range.0..=problem.range.1 + dice.between(0, 3)).collect_vec();
    if dice.one_in(6) {
        across.reverse();
    }
    leaf.set((0, left), "Камни");
    (1..).zip(&across).for_each(|(along, &s)| leaf.put(at(0, along), s));
    let mut cells = Vec::new();
    if let Some(first) = problem.first {
        let lowest = dice.pick([1, first, first]);
        for (line, k) in (1..).zip(lowest..=first + dice.between(12, 26)) {
            leaf.put(at(line, 0), k);
            cells.extend((1..).zip(&across).map(|(along, &s)| (at(line, along), vec![k, s])));
        }
    } else {
        let line = u32::from(is_typed || dice.one_in(2));
        cells.extend((1..).zip(&across).map(|(along, &s)| (at(line, along), vec![s])));
    }
    let scores = problem.scores(&cells.iter().map(|(_, position)| position.clone()).collect_vec());
    let cells =
        cells.into_iter().zip(scores).map(|((at, position), score)| (at, (position, score)));
    Grid {
        cells: cells.collect(),
        step: if is_turned { (1, 0) } else { (0, 1) },
        is_matrix: problem.first.is_some(),
    }
}

impl Grid {
    fn open(&self) -> impl Iterator<Item = (At, Score)> {
        self.cells
            .iter()
            .map(|(at, (_, score))| (*at, *score))
            .filter(|(_, score)| *score != Score::Over)
    }

    /// Whether each colour is the whole of one layer, or of several with the same sign.
    fn is_right_somehow(&self, leaf: &Leaf, colours: &[u32]) -> bool {
        let fill = |at: At| leaf.fills.get(&at).filter(|fill| colours.contains(fill));
        let by_layer = self.open().map(|(at, score)| (score, fill(at))).into_group_map();
        let signs =
            self.open().filter_map(|(at, score)| Some((fill(at)?, matches!(score, Score::Win(_)))));
        by_layer.values().all(|fills| fills.iter().all_equal())
            && signs.into_group_map().values().all(|signs| signs.iter().all_equal())
    }
}

fn typed(grid: &Grid, right: &mut Paper, dice: &mut Dice) -> Option<(&'static str, Paper)> {
    let (win, loss) =
        dice.pick([("", "-"), ("+", "-"), ("+", "−"), ("В", "П"), ("П", "В"), ("W", "L")]);
    let write = |leaf: &mut Leaf, at: At, score: Score| {
        let text = score.to_string().replace('+', win).replace('-', loss);
        match text.parse() {
            Ok(number) if win.is_empty() => leaf.put(at, number),
            _ => leaf.set(at, &text),
        }
    };
    let deepest = dice.pick([2, 3, 99]);
    let is_typed = |score: &Score| matches!(*score, Score::Win(moves) | Score::Loss(moves) if moves <= deepest);
    let marks = grid.open().filter(|(_, score)| is_typed(score)).collect_vec();
    marks.iter().for_each(|&(at, score)| write(right.first(), at, score));
    // The +1 area is most of a table, and slips are mostly outside it.
    let is_any = dice.one_in(4);
    let (at, truth) =
        dice.pick(marks.into_iter().filter(|(_, score)| is_any || *score != Score::Win(1)));
    let mut planted = right.clone();
    write(planted.first(), at, dice.pick(LAYERS.into_iter().filter(|score| *score != truth)));
    Some(("wrong score", planted))
}

fn painted(
    problem: &Problem,
    grid: &Grid,
    right: &mut Paper,
    dice: &mut Dice,
) -> Option<(&'static str, Paper)> {
    let mut left = COLOURS.to_vec();
    let mut colour = || left.swap_remove(dice.between(0, left.len() as i64 - 1) as usize);
    let (spare, colours) = (colour(), LAYERS.map(|_| colour()));
    let has_totals = grid.is_matrix && !dice.one_in(4);
    let has_rule = has_totals && dice.one_in(2);
    let layers = usize::from(has_rule || dice.one_in(4))..dice.pick([3, 4, 4, 4, 5]);
    let (colours, layers) = (&colours[layers.clone()], &LAYERS[layers]);
    let leaf = right.first();
    if has_totals {
        grid.cells
            .iter()
            .for_each(|(at, (position, _))| leaf.put(*at, problem.best_total(position)));
    }
    if has_rule {
        let (first, last) =
            (*grid.cells.keys().next().unwrap(), *grid.cells.keys().last().unwrap());
        leaf.rules.push((
            (first, last),
            format!("={}>={}", address(first), problem.threshold),
            0xC6EFCE,
        ));
    }
    match dice.between(1, 8) {
        1 => leaf.fills.extend(grid.cells.keys().map(|at| (*at, GREY))),
        2 if grid.is_matrix => {
            let row =
                grid.cells.iter().filter(|(_, (position, _))| Some(position[0]) == problem.first);
            leaf.fills.extend(row.map(|(at, _)| (*at, spare)));
        }
        _ => {}
    }
    let under = leaf.fills.clone();
    let paint = |(at, score): (At, Score)| {
        Some((at, colours[layers.iter().position(|own| *own == score)?]))
    };
    let marks = grid.open().filter_map(paint).collect_vec();
    leaf.fills.extend(marks.iter().copied());

    let mut planted = right.clone();
    let leaf = planted.first();
    let colour = dice.pick(marks.iter().map(|(_, colour)| *colour).unique());
    let kind = match dice.between(1, if has_totals { 4 } else { 3 }) {
        1 => {
            let other =
                dice.pick(marks.iter().map(|(_, own)| *own).unique().filter(|own| *own != colour));
            leaf.fills.insert(dice.pick(marks.iter().filter(|(_, own)| *own == other)).0, colour);
            "repainted cell"
        }
        2 => {
            let plain = grid.open().filter(|(_, score)| !layers.contains(score));
            leaf.fills.insert(dice.try_pick(plain)?.0, colour);
            "extra cell"
        }
        3 => {
            let cells =
                marks.iter().filter(|(_, own)| *own == colour).map(|(at, _)| *at).collect_vec();
            leaf.fills.retain(|at, _| !cells.contains(at));
            leaf.fills.extend(cells.iter().filter_map(|at| Some((*at, *under.get(at)?))));
            let by = dice.pick([1, -1]);
            let moved = |at: &At| {
                Some((
                    at.0.checked_add_signed(by * grid.step.0 as i32)?,
                    at.1.checked_add_signed(by * grid.step.1 as i32)?,
                ))
            };
            leaf.fills.extend(
                cells
                    .iter()
                    .filter_map(moved)
                    .filter(|at| grid.cells.contains_key(at))
                    .map(|at| (at, colour)),
            );
            // A layer that slides within itself is only painted in part.
            grid.open().find(|&(at, score)| {
                leaf.fills.get(&at) == Some(&colour) && paint((at, score)) != Some((at, colour))
            })?;
            "shifted layer"
        }
        _ => return Some(("wrong formula", with_wrong_formula(problem, grid, planted, dice)?)),
    };
    (!grid.is_right_somehow(leaf, colours)).then_some((kind, planted))
}

/// `None` if, within this table, the formula gives the total of a move that does as well as any.
fn with_wrong_formula(
    problem: &Problem,
    grid: &Grid,
    mut paper: Paper,
    dice: &mut Dice,
) -> Option<Paper> {
    let mut is_wrong = false;
    let (by, lowest) = (problem.moves[1].1, grid.cells.values().next().unwrap().0[0]);
    let slip = dice.between(1, 4);
    for (at, (position, score)) in &grid.cells {
        let (k, s) = (position[0], position[1]);
        let total = match slip {
            1 => k + by * s,
            2 => (by * k + s).max(lowest + by * s),
            3 => (by * k + s).max(k + (by + 1) * s),
            _ => by * k.max(s),
        };
        let is_a_move = problem.after(position).iter().any(|to| to.iter().sum::<i64>() == total);
        let tells_the_same = (total >= problem.threshold) == (*score == Score::Win(1));
        is_wrong |= *score != Score::Over && !(is_a_move && tells_the_same);
        paper.first().put(*at, total);
        paper.first().formulas.insert(*at, "MAX(A1)".into());
    }
    is_wrong.then_some(paper)
}
