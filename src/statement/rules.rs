//! Puts the rules' sentences together as the keys of a game file.

use itertools::Itertools;

use super::doubt::Doubt;
use super::moves::moves;
use super::node::substituted;
use super::outline::{Fact, Outline};
use super::starts::Family;
use super::terminals::Players;
use crate::game::{FORMAT_VERSION, Lines};

/// Each of these is said in one way, if at all.
const SINGLE: [&str; 10] = [
    "names",
    "first",
    "heaps",
    "moves",
    "start",
    "last",
    "last-if",
    "other-if",
    "else",
    "no-repeat",
];
/// These cannot both be said.
const EXCLUSIVE: [(&str, &str); 3] =
    [("enough", "negative"), ("changes", "idle"), ("last-if", "other-if")];

pub struct Sketch {
    /// The game file without its questions, as far as it is known.
    pub file: String,
    pub doubts: Vec<Doubt>,
    pub start: Option<Family>,
    /// The conditions of the end, which may name an unknown.
    pub end: String,
}

impl Sketch {
    /// `rounding` is for the divisions whose rounding the statement does not give.
    pub fn new(outline: &Outline, rounding: Option<&str>) -> Sketch {
        let mut doubts = contradictions(outline);
        let start = Family::of_rules(outline)
            .or_else(|| outline.tasks.iter().find_map(|task| Family::own(task, outline)));
        let heaps = start.as_ref().map(Family::heaps).or(outline.heaps()).unwrap_or(1).clamp(1, 3);
        doubts.extend(
            outline.get("heaps").filter(|_| outline.heaps() != Some(heaps)).map(Fact::unclear),
        );
        let miscounts = outline.heap_counts.iter().filter(|(count, _)| *count != heaps);
        doubts.extend(miscounts.map(|(_, text)| Doubt::UnclearRule { text: text.clone() }));
        doubts.extend(start.is_none().then_some(Doubt::StatementLacks { part: "start" }));
        let moves = moves(outline, heaps, rounding, &mut doubts);
        let ending = outline.ending();
        let end = ending.map(|end| total(end, heaps));
        let last_wins = last_wins(outline, heaps).unwrap_or_else(|doubt| {
            doubts.push(doubt);
            None
        });
        let conditional = outline.conditional_win();
        for (fact, condition) in
            ending.zip(end.as_ref()).into_iter().chain(conditional.zip(last_wins.as_ref()))
        {
            let speaks_of_the_heap = substituted(condition, &[("x", "")]) != *condition;
            doubts.extend(speaks_of_the_heap.then(|| fact.unclear()));
        }
        let conditions = end.iter().chain(&last_wins).join(" ");

        let mut lines = Lines::default();
        lines.put("version", FORMAT_VERSION);
        let mut players = outline.players.clone();
        players.0.rotate_left(outline.first_player());
        if players != Players::default() {
            lines.put("players", players.0.to_vec());
        }
        if let Some(start) = &start {
            start.write(&mut lines, &conditions, false);
        }
        if !moves.is_empty() {
            lines.put("moves", moves);
        }
        lines.put_text("end", end);
        lines.put_text("last_wins", last_wins);
        lines.put_text("no_repeat", outline.get("no-repeat").map(|whose| whose.node.text()));
        lines.put_flag("forfeit_counts", outline.get("forfeit-counts").is_some());
        lines.put_flag("allow_negative", outline.get("negative").is_some());
        let mut listed = outline.all("moves").flat_map(|list| list.node.all("move"));
        let may_pass = listed.any(|one| one.has("pass") && !one.has("once"));
        lines.put_flag("allow_idle", may_pass || outline.get("idle").is_some());
        Sketch { file: lines.0, doubts, start, end: conditions }
    }
}

/// A condition on a whole position. With several heaps, "the heap" stays `x`, which is unclear.
pub fn total(fact: &Fact, heaps: usize) -> String {
    let condition = fact.node.condition(heaps);
    if heaps == 1 { substituted(&condition, &[("x", "sum")]) } else { condition }
}

fn contradictions(outline: &Outline) -> Vec<Doubt> {
    let twice = SINGLE.iter().filter_map(|tag| {
        let first = outline.get(tag)?;
        Some(outline.all(tag).find(|other| other.node != first.node)?.against(first))
    });
    let both = EXCLUSIVE
        .iter()
        .filter_map(|(one, other)| Some(outline.get(one)?.against(outline.get(other)?)));
    // A sentence on what may still be repeated names the rule that it is an aside to.
    let barred = outline.get("no-repeat").map(|whose| whose.node.text());
    let aside = outline
        .all("may-repeat")
        .find(|aside| Some(aside.node.text()) != barred)
        .map(Fact::unclear);
    twice.chain(both).chain(aside).collect()
}

/// `None` stands for the default: the last move wins.
fn last_wins(outline: &Outline, heaps: usize) -> Result<Option<String>, Doubt> {
    let said = |tag: &'static str| outline.get(tag).map(|fact| fact.node.text());
    let has_end = outline.ending().is_some();
    let (last, otherwise) = (said("last"), said("else"));
    let conditional = outline.conditional_win();
    // «Если при этом в куче…» goes on about the total that ended the game.
    let is_of_sum =
        outline.get("end").is_some_and(|end| end.node.condition(heaps).starts_with("((sum)"));
    let total = |fact: &Fact, heaps: usize| match is_of_sum {
        true => substituted(&fact.node.condition(heaps), &[("x", "sum")]),
        false => total(fact, heaps),
    };
    match (conditional, last.as_deref(), otherwise.as_deref()) {
        (None, None | Some("true"), None) if !has_end && outline.get("stuck").is_some() => Ok(None),
        _ if !has_end => Err(Doubt::StatementLacks { part: "end" }),
        (None, Some("true"), None) => Ok(None),
        (None, Some(_), None) => Ok(last),
        (Some(fact), None, Some("other")) if fact.node.tag() == "last-if" => {
            Ok(Some(total(fact, heaps)))
        }
        (Some(fact), Some("true"), None) | (Some(fact), None | Some("true"), Some("last"))
            if fact.node.tag() == "other-if" =>
        {
            Ok(Some(format!("not ({})", total(fact, heaps))))
        }
        _ => Err(Doubt::StatementLacks { part: "winner" }),
    }
}
