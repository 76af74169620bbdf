//! A plain solver that shares no code with kamni's, not even the parser: each rule is a
//! closure beside its text, and scores come straight from their definition in half-moves.

pub mod exam;
pub mod random;

use std::collections::HashMap;

use kamni::Score;

pub type Heaps = Vec<i64>;

/// A rule as the game file spells it, and as Rust does.
#[derive(Clone, Copy, Debug)]
pub struct Rule<F>(pub &'static str, pub F);

pub type Move = Rule<fn(&[i64]) -> Vec<Heaps>>;
/// A condition on the heaps and the threshold, which is `T` in the text.
pub type Condition = Rule<fn(&[i64], i64) -> bool>;

#[derive(Clone, Debug)]
pub struct Rules {
    pub moves: Vec<(Move, bool)>,
    pub end: Option<Condition>,
    pub last_wins: Condition,
    pub forfeit_counts: bool,
    pub no_repeat: Option<&'static str>,
    pub allow_negative: bool,
    pub allow_idle: bool,
}

#[derive(Clone, Debug)]
pub enum Find {
    Atom(&'static str),
    Any(Box<Find>),
    All(Box<Find>),
    Not(Box<Find>),
    And(Box<Find>, Box<Find>),
    Or(Box<Find>, Box<Find>),
}

#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Node {
    pub heaps: Heaps,
    pub threshold: i64,
    /// The last move and the one before it, where they matter.
    pub history: [Option<usize>; 2],
    pub spent: bool,
}

pub struct Reference<'a> {
    rules: &'a Rules,
    /// The most half-moves looked ahead. What is not decided by then counts as a draw.
    horizon: u32,
    memo: HashMap<(Node, u32, bool), bool>,
}

impl Rules {
    pub fn to_toml(&self, threshold: &str) -> String {
        let moves: Vec<String> = self
            .moves
            .iter()
            .map(|(rule, once)| format!("{}{}", rule.0, if *once { " once" } else { "" }))
            .collect();
        let mut text = format!(
            "moves = {moves:?}\nallow_negative = {}\nallow_idle = {}\n",
            self.allow_negative, self.allow_idle
        );
        if let Some(end) = self.end {
            text += &format!(
                "end = {:?}\nlast_wins = {:?}\nforfeit_counts = {}\n",
                end.0, self.last_wins.0, self.forfeit_counts
            );
        }
        text += &self.no_repeat.map(|whose| format!("no_repeat = {whose:?}\n")).unwrap_or_default();
        text.replace('T', threshold)
    }

    fn has_ended(&self, node: &Node) -> bool {
        self.end.is_some_and(|end| end.1(&node.heaps, node.threshold))
    }

    /// Whether the move to this node has ended the game and lost it.
    pub fn is_forfeit(&self, node: &Node) -> bool {
        self.has_ended(node) && !(self.last_wins.1)(&node.heaps, node.threshold)
    }

    pub fn next(&self, node: &Node) -> Vec<Node> {
        let mut next = Vec::new();
        for (index, (rule, once)) in self.moves.iter().enumerate().filter(|_| !self.has_ended(node))
        {
            let barred = self.no_repeat.and_then(|whose| node.history[usize::from(whose == "own")]);
            if barred == Some(index) || (*once && node.spent) {
                continue;
            }
            for heaps in rule.1(&node.heaps) {
                if (self.allow_negative || heaps.iter().all(|&heap| heap >= 0))
                    && (self.allow_idle || *once || heaps != node.heaps)
                {
                    let history = if self.no_repeat.is_some() {
                        [Some(index), node.history[0]]
                    } else {
                        [None; 2]
                    };
                    next.push(Node {
                        heaps,
                        history,
                        spent: node.spent || *once,
                        threshold: node.threshold,
                    });
                }
            }
        }
        next
    }
}

impl<'a> Reference<'a> {
    pub fn new(rules: &'a Rules, horizon: u32) -> Self {
        Reference { rules, horizon, memo: HashMap::new() }
    }

    /// Whether the mover (or else the opponent) can force a win within so many half-moves.
    fn forces(&mut self, node: &Node, half_moves: u32, mover: bool) -> bool {
        let rules = self.rules;
        if rules.has_ended(node) {
            let forfeited = !rules.last_wins.1(&node.heaps, node.threshold);
            return forfeited == mover
                && half_moves >= u32::from(forfeited && rules.forfeit_counts);
        }
        if let Some(&known) = self.memo.get(&(node.clone(), half_moves, mover)) {
            return known;
        }
        let next = rules.next(node);
        let mut after =
            next.iter().map(|next| half_moves > 0 && self.forces(next, half_moves - 1, !mover));
        let result = if mover { after.any(|wins| wins) } else { after.all(|wins| wins) };
        self.memo.insert((node.clone(), half_moves, mover), result);
        result
    }

    pub fn score(&mut self, node: &Node) -> Score {
        if self.rules.next(node).is_empty() {
            return Score::Over;
        }
        for half_moves in 1..=self.horizon {
            if self.forces(node, half_moves, true) {
                return Score::Win(half_moves.div_ceil(2));
            } else if self.forces(node, half_moves, false) {
                return Score::Loss(half_moves / 2);
            }
        }
        Score::Draw
    }

    pub fn passes(&mut self, find: &Find, node: &Node) -> bool {
        match find {
            Find::Atom("true") => true,
            Find::Atom("win") => matches!(self.score(node), Score::Win(_)),
            Find::Atom("loss") => matches!(self.score(node), Score::Loss(_)),
            Find::Atom("blunder") => self.passes(&Find::Any(Find::Atom("+1").into()), node),
            Find::Atom(score) => self.score(node).to_string() == *score,
            Find::Any(inner) => self.rules.next(node).iter().any(|next| self.passes(inner, next)),
            Find::All(inner) => self.rules.next(node).iter().all(|next| self.passes(inner, next)),
            Find::Not(inner) => !self.passes(inner, node),
            Find::And(left, right) => self.passes(left, node) && self.passes(right, node),
            Find::Or(left, right) => self.passes(left, node) || self.passes(right, node),
        }
    }
}

impl Find {
    pub fn text(&self) -> String {
        match self {
            Find::Atom(text) => (*text).to_owned(),
            Find::Any(inner) => format!("any({})", inner.text()),
            Find::All(inner) => format!("all({})", inner.text()),
            Find::Not(inner) => format!("not {}", inner.text()),
            Find::And(left, right) => format!("({} and {})", left.text(), right.text()),
            Find::Or(left, right) => format!("({} or {})", left.text(), right.text()),
        }
    }
}

pub fn pick(pick: &str, mut values: Vec<i64>, descending: bool) -> Vec<i64> {
    values.sort();
    let count = values.len();
    let mut picked = match pick {
        "count" => vec![count as i64],
        _ if values.is_empty() => values,
        "all" => values,
        "min" => vec![values[0]],
        "max" => vec![values[count - 1]],
        "min and max" => vec![values[0], values[count - 1]],
        "2 smallest" => values[..count.min(2)].to_vec(),
        "3 smallest" => values[..count.min(3)].to_vec(),
        "2 largest" => values[count.saturating_sub(2)..].to_vec(),
        "sum" => vec![values.iter().sum()],
        "product" => vec![values.iter().product()],
        other => panic!("{other}"),
    };
    if descending {
        picked.reverse();
    }
    picked
}
