//! A task as an `[[ask]]` table. Whatever could be meant in two ways gives `None`.

use std::collections::BTreeSet;

use itertools::Itertools;

use super::neighbours::{lenders, may_share_premise};
use super::node::Node;
use super::outline::{Outline, Task};
use super::starts::{Family, letters};
use crate::game::Lines;

/// No question looks further ahead than this.
const MAX_MOVES: u32 = 1_000;

/// The numbers of moves that a claim names; `None` if it names none.
type Moves = Option<BTreeSet<u32>>;

/// Who is who in the position that a test speaks of.
#[derive(Clone, Copy)]
struct Turn {
    mover: usize,
    /// Whether a game can be won with no move at all, by the opponent's forfeit.
    has_free_wins: bool,
    /// Whether the statement says that a move is a slip only if there was a better one.
    is_slip_avoidable: bool,
}

pub fn table(index: usize, outline: &Outline, game: &Family, end: &str) -> Option<String> {
    let (task, earlier) = (&outline.tasks[index], &outline.tasks[..index]);
    let ask = task.nodes("ask").next().filter(|_| !task.has_unknown_sentence)?;
    let family = Family::of_task(task, outline, end)?;
    let differs = |other: &Task| {
        other.may_have_start || Family::of_task(other, outline, end).as_ref() != Some(&family)
    };
    if lenders(task, earlier).any(differs) || may_share_premise(task, earlier) {
        return None;
    }
    task.nodes("premise").chain([ask]).all(has_its_conditions).then_some(())?;
    let mut lines = Lines("\n[[ask]]\n".to_owned());
    lines.put("task", task.label.as_str());
    if family != *game {
        family.write(&mut lines, end, true);
    }
    let premises = task.nodes("premise").flat_map(|premise| premise.all("claims")).collect_vec();
    let claims =
        premises.iter().copied().chain(ask.all("claims")).flat_map(Node::children).collect_vec();
    if ask.has("winner") {
        lines.put("find", "winner");
        return claims.is_empty().then_some(lines.0);
    }
    // An account of one game does not narrow a question that has its own test.
    if ask.has("claims") && premises.iter().any(|premise| premise.has("did")) {
        return None;
    }
    // «Петя ошибся» is an aside to an account of one game, and says too little without one.
    if task.nodes("slip").next().is_some() && !claims.iter().any(|claim| claim.tag() == "did") {
        return None;
    }
    let loses_last = outline.get("last").is_some_and(|last| last.node.text() == "false");
    let has_forfeits = loses_last || outline.conditional_win().is_some();
    let has_free_wins = has_forfeits && outline.get("forfeit-counts").is_none();
    let is_slip_avoidable = outline.get("avoidable").is_some();
    lines.put(
        "find",
        Turn { mover: outline.first_player(), has_free_wins, is_slip_avoidable }.all_of(&claims)?,
    );

    let unknowns = letters(&(family.sizes.concat() + end)).count();
    (!ask.has("one") || unknowns == 1).then_some(())?;
    (!ask.has("one-heap") || family.heaps() == 1).then_some(())?;
    let total =
        ask.has("total").then(|| family.sizes.iter().map(|size| format!("({size})")).join("+"));
    let report = total.or(ask.text_of("report"));
    let (pick, is_descending) = pick(task, ask)?;
    (report.is_some() || pick == "count" || unknowns == 1).then_some(())?;
    // With two unknowns a value may come twice, and `pick` keeps repeats.
    let minds_repeats = !["min", "max", "min and max", "count"].contains(&pick.as_str());
    (!ask.holds("distinct") || unknowns == 1 || !minds_repeats).then_some(())?;
    lines.put_text("report", report);
    lines.put("pick", pick);
    lines.put_flag("descending", is_descending);
    Some(lines.0)
}

/// Whether as many conditions were read as «выполняются два условия» promises.
fn has_its_conditions(node: &Node) -> bool {
    let claims = node.all("claims").flat_map(Node::children).filter(|claim| claim.tag() != "apart");
    let count = claims.count();
    node.all("conditions")
        .all(|promised| promised.text().parse().is_ok_and(|promised| count >= promised))
}

fn pick(task: &Task, ask: &Node) -> Option<(String, bool)> {
    let orders = task.nodes("order").chain(task.nodes("ends")).map(Node::text);
    let order = orders.unique().at_most_one().ok()?;
    let narrowed = task.nodes("narrow").map(Node::text).at_most_one().ok()?;
    let pick = match (ask.text_of("pick"), narrowed) {
        (Some(own), Some(narrowed)) if own != narrowed => return None,
        (Some(pick), _) | (None, Some(pick)) => pick,
        (None, None) if task.nodes("ends").next().is_some() => "min and max".into(),
        (None, None) => "all".into(),
    };
    Some((pick, order.as_deref() == Some("descending")))
}

fn moves(claim: &Node) -> Option<Moves> {
    let mut moves = BTreeSet::new();
    for child in claim.children() {
        let number =
            || child.text().parse::<u32>().ok().filter(|number| (1..=MAX_MOVES).contains(number));
        match child.tag() {
            "at" | "in" => drop(moves.insert(number()?)),
            "within" => moves.extend(1..=number()?),
            "under" => moves.extend(1..number().filter(|number| *number > 1)?),
            _ => {}
        }
    }
    Some(Some(moves).filter(|moves| !moves.is_empty()))
}

/// Who cannot win «за два хода» cannot win in one either.
fn denied_moves(claim: &Node) -> Option<Moves> {
    let is_bound = claim.has("in") && !claim.has("exactly");
    let up_to = |moves: BTreeSet<u32>| (1..=moves.last().copied().unwrap_or(0)).collect();
    Some(moves(claim)?.map(|moves| if is_bound { up_to(moves) } else { moves }))
}

impl Turn {
    fn next(self) -> Turn {
        Turn { mover: 1 - self.mover, ..self }
    }

    /// Whether the one named under this tag is the mover.
    fn is_mover(self, claim: &Node, tag: &str) -> Option<bool> {
        claim.text_of(tag).map(|index| index == self.mover.to_string())
    }

    fn inner(self, node: &Node) -> Option<String> {
        self.all_of(&node.get("claims")?.children().iter().collect_vec())
    }

    /// The test that all these claims make together.
    fn all_of(self, claims: &[&Node]) -> Option<String> {
        let (mut tests, mut abilities, mut subject) = (Vec::new(), Vec::new(), None);
        for claim in claims {
            claim.all("who").all_equal().then_some(())?;
            subject = self.is_mover(claim, "who").or(subject);
            let mut opponents =
                claim.all("against").map(|name| name.text() == self.mover.to_string());
            opponents.all(|is_mover| Some(!is_mover) == subject).then_some(())?;
            let of_mover = |test: String| (subject == Some(true)).then_some(test);
            match claim.tag() {
                "can" | "cannot" => abilities.push((*claim, subject?)),
                "did" => tests.push(self.event(claim, subject?)?),
                "apart" | "conditions" => {}
                "test" => tests.push(claim.text()),
                "claims" => tests.push(self.all_of(&claim.children().iter().collect_vec())?),
                "not" => tests.push(format!("not ({})", self.inner(claim)?)),
                "any" | "all" => {
                    tests.push(of_mover(format!("{}({})", claim.tag(), self.next().inner(claim)?))?)
                }
                "blunders" => tests.push(of_mover("blunder".into())?),
                "chooses" => {
                    // Only between the first move and the second is the choice plain.
                    let is_plain = claim.has("first-two") || self.score(&abilities)? == "-2";
                    tests.push(of_mover("-2 and blunder".into()).filter(|_| is_plain)?);
                }
                "forfeits" => tests.push(of_mover("-0".into())?),
                _ => {
                    let option =
                        |option: &Node| self.all_of(&option.children().iter().collect_vec());
                    tests.push(
                        claim.all("claims").map(option).collect::<Option<Vec<_>>>()?.join(" or "),
                    );
                }
            }
        }
        if !abilities.is_empty() {
            // Two claims that «и при этом» joins may each stand alone.
            let is_pair = matches!(claims, [_, joint, _] if joint.tag() == "apart");
            let alone = || abilities.chunks(1).map(|claim| self.score(claim)).collect();
            let scores = self.score(&abilities).map(|score| vec![score]);
            tests.splice(0..0, scores.or_else(|| is_pair.then(alone)?)?);
        }
        Some(tests.iter().map(|test| format!("({test})")).join(" and "))
            .filter(|test| !test.is_empty())
    }

    /// «Ваня выиграл после неудачного хода Пети». With no number of moves, it is the first.
    fn event(self, claim: &Node, is_mover: bool) -> Option<String> {
        let count = moves(claim)?.map(|moves| moves.into_iter().exactly_one().ok());
        let has_slip = claim.has("against") || claim.has("missed");
        let test = match (is_mover, count.unwrap_or(has_slip.then_some(1))?) {
            (false, 1) if self.is_mover(claim, "missed") == Some(true) => "+1 and blunder",
            _ if claim.has("missed") => return None,
            (false, 1) if has_slip && self.is_slip_avoidable => "blunder and not -1",
            (false, 1) => "blunder",
            (true, 1) if !has_slip => "+1",
            (true, 2) if has_slip && self.is_slip_avoidable => "any(blunder and not -1)",
            (true, 2) if has_slip => "any(blunder)",
            _ => return None,
        };
        Some(test.into())
    }

    /// The scores that claims of "can win" and "cannot win" leave. Each comes with whether it is the mover's.
    fn score(self, claims: &[(&Node, bool)]) -> Option<String> {
        let (can, cannot): (Vec<_>, Vec<_>) =
            claims.iter().copied().partition(|(claim, _)| claim.tag() == "can");
        // Without "whatever Петя does", «Ваня может выиграть» may mean after a mistake.
        let is_sure = |&(claim, is_mover): &(&Node, bool)| is_mover || claim.has("sure");
        claims.iter().all(is_sure).then_some(())?;
        let spell = |is_mover: bool, moves: &Moves| match (moves, is_mover) {
            (None, true) => "win".to_owned(),
            (None, false) => "loss".to_owned(),
            (Some(moves), _) => moves
                .iter()
                .map(|n| format!("{}{n}", if is_mover { '+' } else { '-' }))
                .join(" or "),
        };
        let denial = |&(claim, is_mover): &(&Node, bool)| {
            Some(format!("not ({})", spell(is_mover, &denied_moves(claim)?)))
        };
        if can.is_empty() {
            return Some(cannot.iter().map(denial).collect::<Option<Vec<_>>>()?.join(" and "));
        }
        // That the loser cannot win goes without saying.
        let is_mover = can.iter().map(|(_, is_mover)| *is_mover).all_equal_value().ok()?;
        let denied = cannot
            .iter()
            .filter(|(_, own)| *own == is_mover)
            .map(|(claim, _)| denied_moves(claim)?);
        let denied: BTreeSet<u32> =
            denied.collect::<Option<Vec<_>>>()?.into_iter().flatten().collect();
        let mut left: Moves = None;
        for (claim, _) in can {
            let Some(named) = moves(claim)? else { continue };
            let denies_sooner = (1..*named.first()?).all(|sooner| denied.contains(&sooner));
            let is_exact = claim.has("exactly") || (claim.has("at") && denied.is_empty());
            let may_be_free =
                self.has_free_wins && !is_mover && claim.has("within") && denied.is_empty();
            ((denies_sooner || is_exact) && !may_be_free).then_some(())?;
            left = Some(left.map_or(named.clone(), |left| &left & &named));
        }
        match left.map(|left| &left - &denied) {
            None if denied.is_empty() => Some(spell(is_mover, &None)),
            None => Some(format!(
                "{} and not ({})",
                spell(is_mover, &None),
                spell(is_mover, &Some(denied))
            )),
            Some(left) => (!left.is_empty()).then(|| spell(is_mover, &Some(left))),
        }
    }
}
