//! Reads the rules back in words, so that a typo in them shows.

use std::collections::BTreeMap;

use itertools::Itertools;

use super::Wording;
use super::lang::say;
use crate::game::syntax::Dialect;
use crate::game::{Body, Cond, Expr, Memory, Move, NoRepeat, Op, Rounding, Starts, Unknown, Var};

impl Wording<'_> {
    /// The whole game, as three short paragraphs: the start, the moves, the end.
    pub fn rules(&self) -> [String; 3] {
        let (lang, rules) = (self.lang, &self.game.rules);
        let [first, second] = self.players();
        let players = say!(lang, "rule-players", first = first, second = second);
        let start = self.start(&self.game.starts);

        let texts = rules.moves.iter().map(|rule| self.game_move(rule)).collect_vec();
        let (id, list) = match &texts[..] {
            // A move with a comma of its own needs stronger stops around it.
            _ if texts.len() > 4 || texts.iter().any(|text| text.contains(',')) => {
                ("rule-moves", texts.join("; "))
            }
            [others @ .., last] if !others.is_empty() => (
                "rule-moves-plain",
                format!("{} {} {last}", others.join(", "), say!(lang, "word-or")),
            ),
            _ => ("rule-moves-plain", texts.concat()),
        };
        let has_range = rules.moves.iter().any(|rule| rule.counter.is_some());
        let repeats_are_subtle = rules.no_repeat.is_some() && (has_range || rules.heaps > 1);
        let notes = [
            rules.no_repeat.map(|whose| match whose {
                NoRepeat::Opponent => say!(lang, "rule-no-repeat-opponent"),
                NoRepeat::Own => say!(lang, "rule-no-repeat-own"),
            }),
            repeats_are_subtle.then(|| say!(lang, "rule-entry-is-one-move")),
            rules.moves.iter().any(|rule| rule.once).then(|| say!(lang, "rule-once")),
            rules.allow_negative.then(|| say!(lang, "rule-allow-negative")),
            rules.allow_idle.then(|| say!(lang, "rule-allow-idle")),
        ];
        let notes = notes.into_iter().flatten();
        let moves = [say!(lang, id, moves = list)].into_iter().chain(notes).join(" ");
        let end = self.end();
        let letters = self.letters(&format!("{list} {end}"));
        [format!("{players} {start}"), moves, [end].into_iter().chain(letters).join(" ")]
    }

    fn end(&self) -> String {
        let (lang, rules) = (self.lang, &self.game.rules);
        let Some(end) = &rules.end else {
            return say!(lang, "rule-no-end");
        };
        let winner = match &rules.last_wins {
            Cond::Constant(true) => say!(lang, "rule-last-wins"),
            Cond::Constant(false) => say!(lang, "rule-last-loses"),
            cond => say!(lang, "rule-last-wins-if", condition = self.readable().cond(cond)),
        };
        let counts = (rules.has_forfeits() && rules.forfeit_counts)
            .then(|| say!(lang, "rule-forfeit-counts"));
        let end = say!(lang, "rule-end", condition = self.readable().cond(end));
        [end, winner].into_iter().chain(counts).join(" ")
    }

    /// Explains the letters that stand for heaps in `text`, if there are any.
    fn letters(&self, text: &str) -> Option<String> {
        let (lang, rules) = (self.lang, &self.game.rules);
        let moves = rules.moves.iter().flat_map(|rule| {
            let bounds = rule.counter.iter().flat_map(|(first, last)| [first, last]);
            let values = rule.body.values().iter().chain(bounds).flat_map(Expr::parts);
            values.chain(rule.guard.iter().flat_map(Cond::parts))
        });
        let parts = moves.chain(rules.end.iter().chain([&rules.last_wins]).flat_map(Cond::parts));
        let words = text.split(|c: char| !c.is_alphabetic()).collect_vec();
        let meaning = |part: &Expr| {
            let Expr::Var(var) = part else { return None };
            let is_shown = words.contains(&self.readable().var(*var).as_str());
            let id = match var {
                Var::Counter | Var::Unknown(_) => return None,
                _ if is_shown && rules.heaps == 1 => "letter-only",
                Var::This if is_shown => "letter-x",
                Var::Other if is_shown => "letter-y",
                Var::Heap(_) if is_shown => "letter-heaps",
                // They are spelt out, as in `a + b`.
                Var::Sum | Var::Product if !is_shown && rules.heaps > 1 && words.contains(&"b") => {
                    "letter-heaps"
                }
                _ => return None,
            };
            Some((id, say!(lang, id, heaps = rules.heaps)))
        };
        let meanings: BTreeMap<&str, String> = parts.filter_map(meaning).collect();
        let list = meanings.values().join(", ");
        (!list.is_empty()).then(|| say!(lang, "rule-letters", list = list))
    }

    /// The starts as a sentence, with a second one if the range takes in finished games.
    pub(super) fn start(&self, starts: &Starts) -> String {
        let skips =
            starts.finished_end(&self.game.rules).map(|_| say!(self.lang, "rule-skips-over"));
        [say!(self.lang, "rule-start", start = self.starts(starts))]
            .into_iter()
            .chain(skips)
            .join(" ")
    }

    /// "7 stones in the first heap and S in the second, where 1 ≤ S ≤ 69".
    pub fn starts(&self, starts: &Starts) -> String {
        let readable = self.readable();
        let stones = |heap: usize| {
            starts
                .heaps
                .get(heap)
                .map(|heap| say!(self.lang, "stones", count = readable.count(heap)))
        };
        let heaps = say!(
            self.lang,
            "start-heaps",
            heaps = starts.heaps.len(),
            a = stones(0),
            b = stones(1),
            c = stones(2)
        );
        let range = |Unknown { letter, range }: &Unknown| {
            let number = |number: i64| readable.expr(&Expr::Number(number));
            match range.last {
                Some(last) => format!("{} ≤ {letter} ≤ {}", number(range.first), number(last)),
                None => format!("{letter} ≥ {}", number(range.first)),
            }
        };
        let filter = starts.filter.iter().map(|filter| readable.cond(filter));
        let conditions = starts.unknowns.iter().map(range).chain(filter).join(", ");
        if conditions.is_empty() { heaps } else { format!("{heaps}; {conditions}") }
    }

    fn game_move(&self, rule: &Move) -> String {
        let (lang, readable, heaps) = (self.lang, self.readable(), self.game.rules.heaps);
        let mut counter = rule.counter.as_ref();
        let mut text = match (rule.short(), &rule.body) {
            (Some((op @ (Op::Add | Op::Sub), operand)), _) => {
                let counted = *operand == Expr::Var(Var::Counter) && rule.guard.is_none();
                let stones = match counter.take_if(|_| counted) {
                    Some((first, last)) => {
                        let last = say!(lang, "stones-genitive", count = readable.count(last));
                        say!(lang, "stones-range", first = readable.count(first), last = last)
                    }
                    None => say!(lang, "stones", count = readable.count(operand)),
                };
                say!(
                    lang,
                    if op == Op::Add { "move-add" } else { "move-remove" },
                    heaps = heaps,
                    stones = stones
                )
            }
            (Some((op, operand)), _) => {
                let id = if op == Op::Mul { "move-multiply" } else { "move-divide" };
                say!(lang, id, heaps = heaps, count = readable.count(operand))
            }
            (None, Body::OneHeap(Expr::Var(Var::This)))
                if self.game.rules.allow_idle || rule.once =>
            {
                say!(lang, "move-pass")
            }
            (None, Body::OneHeap(value)) => {
                say!(lang, "move-set", heaps = heaps, value = readable.expr(value))
            }
            (None, Body::Whole(_)) => {
                let from = format!("({})", ["a", "b", "c"][..heaps].join(", "));
                say!(lang, "move-whole", from = from, to = rule.body_in(&readable))
            }
        };
        if rule.body.divides() {
            let id = match rule.rounding {
                Rounding::Down => "move-rounding-down",
                Rounding::Up => "move-rounding-up",
                Rounding::Exact => "move-rounding-exact",
            };
            text = say!(lang, id, text = text);
        }
        if let Some((first, last)) = counter {
            text = say!(
                lang,
                "move-for",
                text = text,
                first = readable.expr(first),
                last = readable.expr(last)
            );
        }
        if let Some(guard) = &rule.guard {
            text = say!(lang, "move-if", text = text, condition = readable.cond(guard));
        }
        if rule.once { say!(lang, "move-once", text = text) } else { text }
    }

    /// What a player may not do after the moves so far; nothing at the start of the game.
    pub fn memory(&self, memory: Memory) -> Vec<String> {
        let rule = |entry: Option<u8>| {
            let rule = self.game.rules.moves.get(usize::from(entry?))?;
            Some(rule.to_string())
        };
        let spent = memory.spent.then(|| say!(self.lang, "memory-spent"));
        let all = [
            rule(memory.barred).map(|rule| say!(self.lang, "memory-barred", rule = rule)),
            rule(memory.barred_next).map(|rule| say!(self.lang, "memory-barred-next", rule = rule)),
            spent,
        ];
        all.into_iter().flatten().collect()
    }
}
