//! Tests a reading against what the statement says twice: its examples, its range and its end.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::Unread;
use super::doubt::Doubt;
use super::node::{Node, substituted};
use super::outline::{Fact, Outline, tagged};
use super::rules::total;
use crate::game::syntax::{self, Names};
use crate::game::{Cond, Expr, Game, Position, Rules, Scope, Starts, State, Step, spell};

/// The most sizes of a heap at which two conditions are compared.
const MAX_PROBES: usize = 40;

pub fn check(game: &Game, outline: &Outline, unread: &[Unread]) -> Result<(), Doubt> {
    ends_agree(&game.rules, outline)?;
    examples_hold(&game.rules, outline)?;
    range_is_live(&game.rules, &game.starts, &outline.rules)?;
    let read = outline
        .tasks
        .iter()
        .enumerate()
        .filter(|(index, _)| unread.iter().all(|task| task.index != *index));
    read.zip(&game.questions).try_for_each(|((_, task), question)| {
        range_is_live(&game.rules, &question.starts, &task.facts)
    })
}

/// «…то есть первым получивший 77 камней» must say the same as «игра завершается…».
fn ends_agree(rules: &Rules, outline: &Outline) -> Result<(), Doubt> {
    let mut facts = outline.all("end").chain(outline.all("goal"));
    let Some((end, first)) = rules.end.as_ref().zip(facts.next()) else { return Ok(()) };
    let agrees = |fact: &Fact| {
        // A restatement may be loose: "a heap" for the sum or for some heap, "65" for 65 or more.
        let (said, is_loose) = (total(fact, rules.heaps), fact.node.tag() == "goal");
        let exact = substituted(&said, &[("x", "sum")]);
        let some = ["min(a, b)", "max(a, b)"].map(|heap| substituted(&said, &[("x", heap)]));
        let bounds = [">=", "<="].map(|relation| exact.replace("==", relation));
        let bounds = bounds.iter().filter(|_| !fact.node.holds("exactly"));
        let loose = some.iter().chain(bounds).filter(|_| is_loose);
        let names = Names { heaps: rules.heaps, unknowns: true, ..Names::default() };
        let mut meanings =
            loose.chain([&exact]).filter_map(|text| syntax::condition(text, names).ok());
        meanings.any(|other| is_same(rules, end, &other))
    };
    facts.find(|fact| !agrees(fact)).map_or(Ok(()), |fact| Err(fact.against(first)))
}

/// Whether two conditions agree on small heaps and around each number that they name.
fn is_same(rules: &Rules, one: &Cond, other: &Cond) -> bool {
    const THRESHOLD: i64 = 7;
    let numbers = one.parts().into_iter().chain(other.parts()).filter_map(Expr::as_number);
    let around = |number: i64| (-2..=2).map(move |step| number.saturating_add(step).max(0));
    let sizes =
        [2, THRESHOLD].into_iter().chain(numbers).flat_map(around).unique().take(MAX_PROBES);
    let sizes = sizes.collect_vec();
    let unknowns = ('A'..='Z')
        .map(|letter| (letter, THRESHOLD + i64::from(Some(letter) != rules.parameter)))
        .collect_vec();
    std::iter::repeat_n(sizes, rules.heaps).multi_cartesian_product().all(|heaps| {
        let scope = Scope { heaps: &heaps, unknowns: &unknowns, ..Scope::default() };
        one.holds(&scope).ok() == other.holds(&scope).ok()
    })
}

fn examples_hold(rules: &Rules, outline: &Outline) -> Result<(), Doubt> {
    let position = |node: &Node| {
        let sizes: Option<Vec<i64>> =
            node.texts_of("size").iter().map(|size| size.replace(' ', "").parse().ok()).collect();
        sizes.filter(|sizes| sizes.len() == rules.heaps).map(Position::from_iter)
    };
    let positions =
        |node: &Node| node.all("at").map(position).collect::<Option<BTreeSet<Position>>>();
    let reached = |state: Option<State>| {
        Some(
            rules
                .steps_past_the_end(&state?)
                .iter()
                .map(|step| step.to.position)
                .collect::<BTreeSet<_>>(),
        )
    };
    let (mut from, mut then): (Option<State>, Option<State>) = (None, None);
    for fact in &outline.rules {
        let node = &fact.node;
        let holds = match node.tag() {
            "from" => {
                from = position(node).map(|position| State::fresh(&position));
                from.is_some()
            }
            "then" => {
                let steps = from.iter().flat_map(|from| rules.steps_past_the_end(from));
                then =
                    steps.map(|step: Step| step.to).find(|to| Some(to.position) == position(node));
                then.is_some()
            }
            "denotes" => from.is_some() && position(node) == from.map(|from| from.position),
            "to" => from.is_some() && positions(node) == reached(from),
            "replies" => then.is_some() && positions(node) == reached(then),
            "barred" => {
                reached(then).zip(position(node)).is_some_and(|(open, to)| !open.contains(&to))
            }
            "over" => positions(node).is_some_and(|all| {
                all.iter().all(|at| rules.is_over(&State::fresh(at)) == Ok(true))
            }),
            _ => true,
        };
        if !holds {
            return Err(Doubt::ExampleDiffers { text: fact.text() });
        }
    }
    Ok(())
}

/// A stated range of one unknown stops short of the threshold.
fn range_is_live(rules: &Rules, starts: &Starts, facts: &[Fact]) -> Result<(), Doubt> {
    let is_excused = tagged(facts, "skips-over").next().is_some();
    let stated = tagged(facts, "limit").next().filter(|_| !is_excused);
    match stated.zip(starts.finished_end(rules)) {
        Some((limit, values)) => Err(Doubt::RangeIsOver { text: limit.text(), at: spell(&values) }),
        None => Ok(()),
    }
}
