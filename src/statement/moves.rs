//! The list of moves, and the sentences that qualify it, as entries of `moves`.

use itertools::Itertools;

use super::doubt::Doubt;
use super::list;
use super::node::{HEAP_NAMES, Node, substituted};
use super::outline::{Fact, Outline};
use crate::game::syntax::{self, Names};

/// A longer range is not spelt out move by move.
const MAX_UNROLLED: i64 = 50;

/// One move while it is put together. `x` in its texts is the heap that it changes.
#[derive(Clone, Debug, Default)]
struct Entry {
    /// An operator; `=` for a new value; `whole` for a new position.
    op: String,
    operands: Vec<String>,
    /// `a`, `b`, `c`, `each`, `smaller` or `larger`; empty for any heap.
    on: String,
    rounding: Option<String>,
    counter: Option<(String, String)>,
    guards: Vec<String>,
    is_once: bool,
}

struct Context<'a> {
    outline: &'a Outline,
    heaps: usize,
}

/// `rounding` is for the divisions whose rounding the statement does not give.
pub fn moves(
    outline: &Outline,
    heaps: usize,
    rounding: Option<&str>,
    doubts: &mut Vec<Doubt>,
) -> Vec<String> {
    let Some(list) = outline.get("moves") else {
        doubts.push(Doubt::StatementLacks { part: "moves" });
        return Vec::new();
    };
    let context = Context { outline, heaps };
    let mut entries = Vec::new();
    for fact in [list].into_iter().chain(outline.all("extra")).chain(outline.all("ties")) {
        match context.entries(fact) {
            Some(more) => entries.extend(more),
            None => doubts.push(fact.unclear()),
        }
    }
    let notes = outline.rules.iter().filter(|note| !context.qualify(&mut entries, note));
    doubts.extend(notes.map(Fact::unclear));
    if entries.iter().any(|entry| !context.is_settled(entry)) {
        doubts.push(list.unclear());
    }
    for entry in entries.iter_mut().filter(|entry| entry.lacks_rounding()) {
        entry.rounding = rounding.map(String::from);
    }
    doubts.extend(
        entries.iter().any(Entry::lacks_rounding).then(|| Doubt::NoRounding { text: list.text() }),
    );
    entries.iter().map(|entry| entry.text(heaps)).collect()
}

impl Context<'_> {
    fn entries(&self, fact: &Fact) -> Option<Vec<Entry>> {
        let (mut entries, mut previous) = (Vec::new(), None);
        for node in fact.node.all("move") {
            let own = node.get("if").map(|guard| guard.condition(self.heaps));
            let other = if node.has("else") { Some(format!("not ({})", previous?)) } else { None };
            let tie = (fact.node.tag() == "ties").then(|| "x == y".to_owned());
            for mut entry in self.spelt_out(node)? {
                entry.guards.extend(other.iter().chain(&tie).cloned());
                own.iter().for_each(|guard| entry.guard(guard));
                entries.push(entry);
            }
            previous = own;
        }
        let offered = self.outline.get("offered").filter(|count| count.sentence == fact.sentence);
        let is_counted =
            |count: &Fact| list::is_counted(&fact.node, entries.len(), self.heaps, &count.node);
        (list::is_plain(&fact.node, self.heaps) && offered.is_none_or(is_counted)).then_some(())?;
        // A share of a heap is a whole number only where a condition makes it so.
        let is_whole =
            |entry: &Entry| entry.op != "share" || entry.rounding.as_deref() == Some("exact");
        entries.iter().all(is_whole).then_some(entries)
    }

    /// An entry for each number that a move lists, without its condition.
    fn spelt_out(&self, node: &Node) -> Option<Vec<Entry>> {
        let ends = |node: &Node| node.text_of("from").zip(node.text_of("to"));
        let roundings = node.all("round").map(Node::text).unique().at_most_one().ok()?;
        let plain = Entry {
            op: node.text_of("op")?,
            on: node.texts_of("on").into_iter().at_most_one().ok()?.unwrap_or_default(),
            rounding: roundings,
            counter: node.get("for").and_then(ends),
            is_once: node.has("once"),
            ..Entry::default()
        };
        let with = |operand: String| Entry { operands: vec![operand], ..plain.clone() };
        let mut entries = Vec::new();
        match plain.op.as_str() {
            "whole" => entries.push(Entry { operands: node.texts_of("by"), ..plain.clone() }),
            "point" => {
                let renamed = |text: &String| substituted(text, &[("x", "a"), ("y", "b")]);
                let operands = node.texts_of("by").iter().map(renamed).collect();
                entries.push(Entry { op: "whole".into(), operands, ..plain.clone() });
            }
            _ => entries.extend(node.texts_of("by").into_iter().map(with)),
        }
        for (first, last) in node.all("span").filter_map(ends) {
            if self.outline.get("no-repeat").is_none()
                || self.outline.get("whole-entries").is_some()
            {
                entries.push(Entry { counter: Some((first, last)), ..with("k".into()) });
                continue;
            }
            // Each number is a move of its own, which may not be repeated.
            let (first, last) = first.parse::<i64>().ok().zip(last.parse::<i64>().ok())?;
            last.checked_sub(first).filter(|length| *length < MAX_UNROLLED)?;
            entries.extend((first..=last).map(|number| with(number.to_string())));
        }
        let fits = |entry: &Entry| node.all("round").all(|round| entry.has_divisor(round));
        let has_heap = !HEAP_NAMES[self.heaps..].contains(&plain.on.as_str());
        (has_heap && entries.iter().all(fits)).then_some(entries)
    }

    /// Applies a sentence that speaks of the moves. Says whether it found what it speaks of.
    fn qualify(&self, entries: &mut [Entry], note: &Fact) -> bool {
        let node = &note.node;
        match node.tag() {
            "round" => {
                let mut meant = entries
                    .iter_mut()
                    .filter(|entry| entry.op == "/" && entry.has_divisor(node))
                    .peekable();
                meant.peek().is_some()
                    && meant.all(|entry| *entry.rounding.get_or_insert(node.text()) == node.text())
            }
            "only" => {
                let named =
                    node.get("move").and_then(|named| self.spelt_out(named)).unwrap_or_default();
                let guard =
                    node.get("if").map(|guard| guard.condition(self.heaps)).unwrap_or_default();
                let mut restrict = |named: &Entry| {
                    let same = entries.iter_mut().filter(|entry| {
                        (&entry.op, &entry.operands) == (&named.op, &named.operands)
                    });
                    named.on.is_empty() && same.map(|entry| entry.guard(&guard)).count() > 0
                };
                !named.is_empty() && named.iter().all(&mut restrict)
            }
            "after" => entries.iter_mut().all(|entry| {
                let value = entry.value("x");
                entry
                    .guards
                    .push(substituted(&node.condition(1), &[("x", &value), ("sum", &value)]));
                self.heaps == 1 && (entry.op != "/" || entry.rounding.as_deref() == Some("down"))
            }),
            "untouched" => {
                let other = if node.text() == "larger" { "smaller" } else { "larger" };
                entries.iter().all(|entry| entry.on == other)
            }
            _ => true,
        }
    }

    /// Whether the statement says all that this kind of move needs.
    fn is_settled(&self, entry: &Entry) -> bool {
        let says = |tag: &'static str| self.outline.get(tag).is_some();
        let ends_at_a_tie = self.outline.get("end").is_some_and(|end| end.node.text() == "a == b");
        let compares = ["smaller", "larger"].contains(&entry.on.as_str());
        let has_choice = self.heaps > 1 && entry.op != "whole" && entry.on.len() != 1;
        (!compares || says("ties") || ends_at_a_tie)
            && (!entry.is_once || says("shared"))
            && (!has_choice || !says("no-repeat") || says("whole-entries"))
    }
}

impl Entry {
    fn has_divisor(&self, round: &Node) -> bool {
        round.all("divisor").all(|divisor| self.operands == [divisor.text()])
    }

    fn lacks_rounding(&self) -> bool {
        self.rounding.is_none() && self.value("x").contains('/')
    }

    /// Adds a condition. One that only says that the division is exact becomes its rounding.
    fn guard(&mut self, guard: &str) {
        let names = Names { heaps: 2, this: true, ..Names::default() };
        let divisor = self.operands.first().and_then(|operand| operand.rsplit(' ').next());
        let divides =
            syntax::condition(&format!("x % ({}) == 0", divisor.unwrap_or_default()), names);
        match self.lacks_rounding()
            && self.op != "="
            && divides.is_ok()
            && divides == syntax::condition(guard, names)
        {
            true => self.rounding = Some("exact".into()),
            false => self.guards.push(format!("({guard})")),
        }
    }

    /// What becomes of the heap with this name.
    fn value(&self, heap: &str) -> String {
        let operand = self.operands.join(", ");
        let share = operand.split(' ').filter_map(|part| part.parse::<i64>().ok()).collect_tuple();
        let value = match (self.op.as_str(), share) {
            ("share", Some((taken, parts))) if taken + 1 == parts => format!("x/{parts}"),
            ("share", Some((taken, parts))) => format!("x*{}/{parts}", parts - taken),
            ("=" | "whole", _) => format!("({operand})"),
            (op, _) => format!("x{op}({operand})"),
        };
        self.about(&value, heap)
    }

    fn about(&self, text: &str, heap: &str) -> String {
        match heap {
            "x" => text.to_owned(),
            _ => substituted(text, &[("x", heap), ("y", if heap == "a" { "b" } else { "a" })]),
        }
    }

    fn text(&self, heaps: usize) -> String {
        let on = self.on.as_str();
        let is_named = heaps > 1 && (on == "each" || on.len() == 1);
        let value = |name: &&str| {
            if on == "each" || on == *name { self.value(name) } else { (*name).to_owned() }
        };
        let body = match is_named {
            true => format!("({})", HEAP_NAMES[..heaps].iter().map(value).join(", ")),
            false => self.value("x"),
        };
        let rounding = self.rounding.clone().filter(|way| way != "down");
        let counter =
            self.counter.as_ref().map(|(first, last)| format!("for k in ({first})..({last})"));
        let compared =
            [("smaller", "x < y"), ("larger", "x > y")].into_iter().find(|(name, _)| *name == on);
        let guards = self
            .guards
            .iter()
            .map(String::as_str)
            .chain(compared.map(|(_, guard)| guard))
            .join(" and ");
        let guards = self.about(&guards, if is_named && on != "each" { on } else { "x" });
        let guard = (!guards.is_empty()).then(|| format!("if {guards}"));
        [Some(body), rounding, counter, guard, self.is_once.then(|| "once".into())]
            .into_iter()
            .flatten()
            .join(" ")
    }
}
