//! Move tables that prove an answer to task 20 or 21.

use itertools::Itertools;
use kamni::Score;

use super::{Dice, Pair, Problem};
use crate::support::{At, Leaf, Paper};

#[derive(Clone)]
struct Node {
    position: Vec<i64>,
    score: Score,
    children: Vec<Node>,
}

#[derive(Clone, Copy)]
struct Style {
    /// Whether the winner's other moves are written too.
    is_full: bool,
    has_sums: bool,
    /// Whether the last move is only the best total.
    ends_in_total: bool,
}

pub fn draw(problem: &Problem, dice: &mut Dice) -> Pair {
    let task = dice.pick([1, 2]);
    let start = problem.start(*dice.pick(&problem.answers[task]));
    let is_pair = problem.first.is_some();
    let style = Style {
        is_full: dice.one_in(2),
        has_sums: is_pair && dice.one_in(2),
        ends_in_total: !dice.one_in(3),
    };
    let tree = grow(problem, start, 2 + task as u32 - u32::from(style.ends_in_total), style);
    let corner = (dice.between(1, 3) as u32, dice.between(0, 2) as u32);
    let sheet = |tree: &Node| {
        let mut paper = Paper::new();
        paper.first().set((0, corner.1), "Начало");
        write(paper.first(), corner, tree, problem, style);
        paper
    };
    let mut flawed = tree.clone();
    let kind = if dice.one_in(2) {
        illegal(&mut flawed, problem, dice)
    } else {
        missing(&mut flawed, dice)
    };
    Pair {
        layout: "move table",
        right: sheet(&tree),
        planted: kind.map(|kind| (kind, sheet(&flawed))),
    }
}

fn is_best(from: Score, to: Score) -> bool {
    matches!((from, to), (Score::Win(1), Score::Over))
        || matches!((from, to), (Score::Win(a), Score::Loss(b)) if a == b + 1)
}

fn grow(problem: &Problem, position: Vec<i64>, depth: u32, style: Style) -> Node {
    let score = problem.scores(std::slice::from_ref(&position))[0];
    let mut after =
        if depth == 0 || score == Score::Over { Vec::new() } else { problem.after(&position) };
    if !style.is_full && matches!(score, Score::Win(_)) {
        let best = problem.scores(&after).into_iter().position(|to| is_best(score, to));
        after = best.map(|index| after[index].clone()).into_iter().collect();
    }
    let children = after.into_iter().map(|to| grow(problem, to, depth - 1, style)).collect();
    Node { position, score, children }
}

/// Gives the number of rows.
fn write(leaf: &mut Leaf, (row, column): At, node: &Node, problem: &Problem, style: Style) -> u32 {
    let sum = style.has_sums.then(|| node.position.iter().sum());
    let is_last = style.ends_in_total && node.children.is_empty() && node.score != Score::Over;
    let total = is_last.then(|| problem.best_total(&node.position));
    let numbers = node.position.iter().copied().chain(sum).chain(total).collect_vec();
    (column..).zip(&numbers).for_each(|(column, &number)| leaf.put((row, column), number));
    let next = column + numbers.len() as u32;
    node.children
        .iter()
        .fold(0, |rows, child| rows + write(leaf, (row + rows, next), child, problem, style))
        .max(1)
}

/// The way from the root to each node that has children.
fn forks(node: &Node, path: &[usize]) -> Vec<Vec<usize>> {
    let below = node
        .children
        .iter()
        .enumerate()
        .flat_map(|(index, own)| forks(own, &[path, &[index]].concat()));
    below.chain((!node.children.is_empty()).then(|| path.to_vec())).collect()
}

fn follow<'t>(tree: &'t mut Node, path: &[usize]) -> &'t mut Node {
    path.iter().fold(tree, |node, &index| &mut node.children[index])
}

fn illegal(tree: &mut Node, problem: &Problem, dice: &mut Dice) -> Option<&'static str> {
    let path = dice.pick(forks(tree, &[]));
    let node = follow(tree, &path);
    let legal =
        problem.after(&node.position).into_iter().map(|to| to.into_iter().sorted().collect_vec());
    let child = dice.pick(&mut node.children);
    *dice.pick(&mut child.position) += dice.pick([1, 2, 10]);
    let written = child.position.iter().copied().sorted().collect_vec();
    (!legal.collect_vec().contains(&written)).then_some("illegal move")
}

/// Drops a move of the loser, from a position that the proof rests on.
fn missing(tree: &mut Node, dice: &mut Dice) -> Option<&'static str> {
    let paths = forks(tree, &[]).into_iter();
    let lost =
        paths.filter(|path| matches!(follow(tree, path).score, Score::Loss(1 | 2))).collect_vec();
    let node = follow(tree, &dice.try_pick(lost)?);
    let key = |node: &Node| node.position.iter().copied().sorted().collect_vec();
    let dropped = node.children.remove(dice.between(0, node.children.len() as i64 - 1) as usize);
    node.children.iter().all(|child| key(child) != key(&dropped)).then_some("missing move")
}
