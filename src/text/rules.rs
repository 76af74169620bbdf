//! Reads the rules back in words, so that a typo in them shows.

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
        let notes = [
            (rules.no_repeat == Some(NoRepeat::Opponent), "rule-no-repeat-opponent"),
            (rules.no_repeat == Some(NoRepeat::Own), "rule-no-repeat-own"),
            (rules.no_repeat.is_some() && (has_range || rules.heaps > 1), "rule-entry-is-one-move"),
            (rules.moves.iter().any(|rule| rule.once), "rule-once"),
            (rules.allow_negative, "rule-allow-negative"),
            (rules.allow_idle, "rule-allow-idle"),
        ];
        let notes = notes.into_iter().filter(|(applies, _)| *applies).map(|(_, id)| say!(lang, id));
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
        let meaning = |part: &Expr| match part {
            Expr::Var(var) if words.contains(&self.readable().var(*var).as_str()) => match var {
                Var::Counter | Var::Unknown(_) => None,
                _ if rules.heaps == 1 => Some("letter-only"),
                Var::This => Some("letter-x"),
                Var::Other => Some("letter-y"),
                Var::Heap(_) => Some("letter-heaps"),
                Var::Sum | Var::Product => None,
            },
            Expr::Var(Var::Sum | Var::Product) if rules.heaps > 1 && words.contains(&"b") => {
                Some("letter-heaps")
            }
            _ => None,
        };
        let meanings = parts.filter_map(meaning).sorted().dedup();
        let list = meanings.map(|id| say!(lang, id, heaps = rules.heaps)).join(", ");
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
        let barred = |id: &str, entry: Option<u8>| {
            let rule = self.game.rules.moves.get(usize::from(entry?))?;
            Some(say!(self.lang, id, rule = rule.to_string()))
        };
        let spent = memory.spent.then(|| say!(self.lang, "memory-spent"));
        let all = [
            barred("memory-barred", memory.barred),
            barred("memory-barred-next", memory.barred_next),
            spent,
        ];
        all.into_iter().flatten().collect()
    }
}
