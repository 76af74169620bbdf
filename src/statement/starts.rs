//! The heaps at the start, and what is said of their unknowns.

use itertools::Itertools;

use super::node::{Node, substituted};
use super::outline::{Fact, Outline, Task, tagged};
use crate::game::syntax::{self, Names};
use crate::game::{Cond, Expr, Lines, Range, Relation, Var};

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Family {
    pub sizes: Vec<String>,
    /// Conditions that must all hold.
    limits: Vec<String>,
    /// Where an unknown begins if nothing says so.
    least: i64,
}

pub fn letters(text: &str) -> impl Iterator<Item = char> {
    text.chars().filter(char::is_ascii_uppercase).unique()
}

fn parsed(limit: &str) -> Option<Cond> {
    syntax::condition(limit, Names { unknowns: true, ..Names::default() }).ok()
}

/// The parts of a condition that "and" joins.
fn conjuncts(cond: Cond) -> Vec<String> {
    match cond {
        Cond::And(left, right) => [conjuncts(*left), conjuncts(*right)].concat(),
        Cond::Constant(true) => Vec::new(),
        other => vec![other.to_string()],
    }
}

fn limits(facts: &[Fact], start: Option<&Node>) -> Vec<String> {
    let inline = start.into_iter().flat_map(|start| start.children().iter().tuple_windows());
    let inline = inline
        .filter(|(_, tail)| tail.tag() == "tail")
        .map(|(size, tail)| size.text() + &tail.text());
    let stated = inline.chain(tagged(facts, "limit").map(|limit| limit.node.condition(1)));
    stated.flat_map(|limit| parsed(&limit).map_or(vec![limit], conjuncts)).collect()
}

fn least(outline: &Outline) -> i64 {
    i64::from(outline.get("from-zero").is_none())
}

/// The starts that a task names, in any of its sentences.
pub fn starts_in(task: &Task) -> impl Iterator<Item = &Node> {
    let inner = task.nodes("premise").chain(task.nodes("ask")).flat_map(|node| node.all("start"));
    task.nodes("start").chain(inner)
}

impl Family {
    fn new(start: &Node, facts: &[Fact], outline: &Outline) -> Family {
        let copies = if start.has("alike") { outline.heaps().unwrap_or(0) } else { 1 };
        Family {
            sizes: vec![start.texts_of("size"); copies].concat(),
            limits: limits(facts, Some(start)),
            least: least(outline),
        }
    }

    pub fn of_rules(outline: &Outline) -> Option<Family> {
        Some(Family::new(&outline.get("start")?.node, &outline.rules, outline))
    }

    /// The start that a task gives in full.
    pub fn own(task: &Task, outline: &Outline) -> Option<Family> {
        Some(Family::new(starts_in(task).exactly_one().ok()?, &task.facts, outline))
    }

    /// Every position, for a task that asks how many stones there could have been in all.
    fn any(task: &Task, outline: &Outline) -> Option<Family> {
        task.nodes("ask").find(|ask| ask.has("total"))?;
        let unknowns = ["S", "K", "M"].into_iter().take(outline.heaps()?).rev();
        Some(Family {
            sizes: unknowns.map(String::from).collect(),
            limits: Vec::new(),
            least: least(outline),
        })
    }

    /// A task's starts. It keeps the rules' limits, but for the bounds that it sets anew, and for
    /// all those on an unknown that it bounds along with a start of its own.
    pub fn of_task(task: &Task, outline: &Outline, end: &str) -> Option<Family> {
        let mut family = match starts_in(task).next() {
            Some(_) => Family::own(task, outline)?,
            None => {
                let general = Family::of_rules(outline).or_else(|| Family::any(task, outline))?;
                Family { limits: limits(&task.facts, None), ..general }
            }
        };
        let (known, own) = (family.sizes.concat() + end, family.limits.clone());
        let is_anew = starts_in(task).next().is_some();
        let replaces = |limit: &str, letter: char, is_lower: bool| {
            own.iter().any(|own| bound(own, letter, is_lower).is_some())
                && (is_anew || bound(limit, letter, is_lower).is_some())
        };
        let is_kept = |limit: &String| {
            letters(limit).all(|letter| {
                known.contains(letter)
                    && !replaces(limit, letter, true)
                    && !replaces(limit, letter, false)
            })
        };
        let general = limits(&outline.rules, outline.get("start").map(|start| &start.node));
        family.limits.extend(general.into_iter().filter(is_kept));
        for given in task.nodes("ask").flat_map(|ask| ask.all("given")) {
            let (letter, value) = given.children().iter().map(Node::text).collect_tuple()?;
            family.sizes.concat().contains(&letter).then_some(())?;
            family.limits.retain(|limit| letters(limit).collect::<String>() != letter);
            for text in family.sizes.iter_mut().chain(&mut family.limits) {
                *text = substituted(text, &[(&letter, &value)]);
            }
        }
        Some(family)
    }

    pub fn heaps(&self) -> usize {
        self.sizes.len()
    }

    /// Writes `start`, `range` and `where`. A question's `where` is written even if it is empty,
    /// so that the game's does not stand in for it.
    pub fn write(&self, lines: &mut Lines, end: &str, is_question: bool) {
        let mut rest = self.limits.clone();
        let mut take = |letter: char, is_lower: bool| {
            let found = rest
                .iter()
                .enumerate()
                .find_map(|(at, limit)| Some((at, bound(limit, letter, is_lower)?)));
            found.inspect(|(at, _)| drop(rest.remove(*at))).map(|(_, bound)| bound)
        };
        let range = |letter: char| {
            let range = Range {
                first: take(letter, true).unwrap_or(self.least),
                last: take(letter, false),
            };
            (letter.to_string(), range.to_string().into())
        };
        let ranges: toml::Table = letters(&(self.sizes.concat() + end)).map(range).collect();
        lines.put("start", self.sizes.clone());
        if !ranges.is_empty() {
            lines.put("range", ranges);
        }
        let filter = rest.iter().map(|limit| format!("({limit})")).join(" and ");
        lines.put_text(
            "where",
            Some(filter).filter(|filter| !filter.is_empty()).or(is_question.then(|| "true".into())),
        );
    }
}

/// The first or the last value of an unknown, if that is what the limit gives.
fn bound(limit: &str, letter: char, is_lower: bool) -> Option<i64> {
    let Cond::Compare(relation, left, right) = parsed(limit)? else { return None };
    let unknown = Expr::Var(Var::Unknown(letter));
    let (number, is_left) = match left == unknown {
        true => (right.as_number()?, true),
        false => (left.as_number().filter(|_| right == unknown)?, false),
    };
    let (is_greater, margin) = match relation {
        Relation::Ge => (true, 0),
        Relation::Gt => (true, 1),
        Relation::Le => (false, 0),
        Relation::Lt => (false, 1),
        Relation::Eq | Relation::Ne => return None,
    };
    number
        .checked_add(if is_lower { margin } else { -margin })
        .filter(|_| (is_greater == is_left) == is_lower)
}
