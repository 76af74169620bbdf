//! Whether a list of moves says plainly where each move ends, and which heap and condition it has.

use itertools::Itertools;

use super::node::{HEAP_NAMES, Node};

pub fn is_plain(list: &Node, heaps: usize) -> bool {
    (heaps == 1 || are_heaps_plain(list)) && are_partings_plain(list) && is_otherwise_plain(list)
}

/// Whether «одно из трёх действий» fits, however the author counted them.
pub fn is_counted(list: &Node, entries: usize, heaps: usize, count: &Node) -> bool {
    let moves = list.all("move").count();
    let items = list.all("move").filter(|one| !one.has("else")).count();
    count
        .text()
        .parse()
        .is_ok_and(|count| [moves, items, entries, entries * heaps].contains(&count))
}

/// Where a heap is named, by another move or by its own condition, a move that names none may be
/// on that heap or on any.
fn are_heaps_plain(list: &Node) -> bool {
    let is_placed = |one: &Node| {
        let is_whole = one.text_of("op").is_some_and(|op| op == "whole");
        is_whole || ["on", "any-heap", "pass"].iter().any(|tag| one.has(tag))
    };
    let names_heap =
        |guard: &Node| HEAP_NAMES.iter().chain(&["some"]).any(|name| guard.holds(name));
    let is_any_named = list.all("move").any(|one| one.has("on"));
    list.all("move").all(|one| is_placed(one) || !(is_any_named || one.all("if").any(names_heap)))
}

/// A condition may reach over a weak parting, and a comma among stronger ones may join two steps.
fn are_partings_plain(list: &Node) -> bool {
    let is_bare = |one: &Node| !["if", "else", "round"].iter().any(|tag| one.has(tag));
    let has_strong = list.has("parted") || list.has("marked");
    let has_groups = has_strong || list.all("move").filter(|one| !is_bare(one)).count() > 1;
    list.children().iter().tuple_windows().all(|(before, parting, after)| match parting.tag() {
        "move" | "marked" => true,
        _ if before.has("leads") => !is_bare(after),
        "parted" => true,
        "comma" if has_strong => false,
        _ if before.has("else") => !is_bare(after),
        _ => !(has_groups && is_bare(before) && after.has("trails")),
    })
}

/// After two conditions, «иначе» may deny the last or both.
fn is_otherwise_plain(list: &Node) -> bool {
    let moves = list.all("move").collect_vec();
    let guards = |run: &[&Node]| run.iter().filter(|one| one.has("if")).count();
    moves.split(|one| one.has("else")).rev().skip(1).all(|run| guards(run) <= 1)
}
