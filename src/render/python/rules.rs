//! The rules as the functions `moves` and `over`.

use itertools::Itertools;

use super::reach::Reach;
use super::template::{comment, fill};
use crate::game::syntax::{Dialect, Source};
use crate::game::{Cond, Expr, Move, NoRepeat, Op, Relation, Rounding, Rules, Var};
use crate::text::{Lang, say};

const RULES: &str = include_str!("../../../templates/python/rules.py.tmpl");

/// Python, inside a function that has unpacked a position.
pub struct Python<'a>(pub &'a Rules);

/// Python, in a loop over the unknowns.
pub struct Outside;

impl Dialect for Outside {
    fn token(&self, token: &'static str) -> String {
        let spelt = match token {
            "*" => " * ",
            "/" => " // ",
            "%" => " % ",
            "true" => "True",
            "false" => "False",
            _ => token,
        };
        spelt.into()
    }
}

impl Dialect for Python<'_> {
    fn var(&self, var: Var) -> String {
        match var {
            Var::Heap(_) if self.0.heaps == 1 => self.heap_name().into(),
            Var::Unknown(_) => "goal".into(),
            _ => Source.var(var),
        }
    }

    fn token(&self, token: &'static str) -> String {
        Outside.token(token)
    }
}

impl Python<'_> {
    /// A lone heap is the position itself.
    fn heap_name(&self) -> &'static str {
        if self.memory().is_empty() { "p" } else { "s" }
    }

    /// What a position holds after its heaps.
    fn memory(&self) -> Vec<Remembered> {
        let rules = self.0;
        let all = [
            rules.no_repeat.is_some().then_some(Remembered::LastMove),
            (rules.no_repeat == Some(NoRepeat::Own)).then_some(Remembered::MoveBefore),
            rules.moves.iter().any(|rule| rule.once).then_some(Remembered::SuperMoveUsed),
            rules.parameter.is_some().then_some(Remembered::Goal),
        ];
        all.into_iter().flatten().collect()
    }

    fn names(&self) -> Vec<String> {
        let heaps = self.0.plain_heaps().into_iter().map(|heap| self.expr(&heap));
        heaps.chain(self.memory().into_iter().map(|variable| variable.name().to_owned())).collect()
    }

    /// A position from its heaps, and from what `recall` gives for each part of the memory.
    pub fn position(&self, heaps: Vec<String>, recall: impl Fn(&str) -> String) -> String {
        match &heaps
            .into_iter()
            .chain(self.memory().into_iter().map(|own| recall(own.name())))
            .collect_vec()[..]
        {
            [only] => only.clone(),
            parts => format!("({})", parts.join(", ")),
        }
    }

    /// A function of `p` that returns a condition on its heaps.
    pub fn predicate(&self, name: &str, cond: &Cond) -> String {
        let body = self.returning(self.plain(cond)).replace('\n', "\n    ");
        format!("def {name}(p):\n    {body}")
    }

    fn plain(&self, cond: &Cond) -> String {
        self.cond(&cond.at(&self.0.plain_heaps()))
    }

    fn unpack(&self) -> Option<String> {
        Some(self.names()).filter(|names| names.len() > 1).map(|names| names.join(", ") + " = p")
    }

    fn returning(&self, value: String) -> String {
        self.unpack().into_iter().chain([format!("return {value}")]).join("\n")
    }

    pub fn functions(&self, reach: &Reach, lang: Lang) -> String {
        let stuck = reach.has_dead_ends.then(|| "not moves(p)".to_owned());
        let over = match &self.0.end {
            Some(end) => self.returning([self.plain(end)].into_iter().chain(stuck).join(" or ")),
            None => "return not moves(p)".into(),
        };
        let slots = [
            ("unpack", self.unpack().unwrap_or_default()),
            ("options", self.options(reach)),
            ("over", over),
            ("about", say!(lang, "python-moves")),
        ];
        let remembered = self.memory().into_iter().map(|variable| variable.meaning(lang));
        let meanings = [say!(lang, "python-heaps")].into_iter().chain(remembered).join(", ");
        let names = format!("({})", self.names().join(", "));
        let note = (!self.memory().is_empty())
            .then(|| comment(&say!(lang, "python-position", names = names, meanings = meanings)));
        note.into_iter().chain([fill(RULES, &slots)]).join("\n")
    }

    /// The body of `moves`: one list if it can be, or else a line for each special move.
    fn options(&self, reach: &Reach) -> String {
        let plays = self.0.moves.iter().enumerate().flat_map(|(entry, rule)| {
            (0..rule.choices(self.0.heaps)).map(move |this| self.play(entry, rule, this))
        });
        let (plain, special): (Vec<_>, Vec<_>) =
            plays.partition(|play| play.range.is_none() && play.guard.is_none());
        let plain = list(&plain.into_iter().map(|play| play.to).collect_vec());
        let special = special.into_iter().map(|PlayCode { to, range, guard }| match range {
            Some(range) => {
                let guard = guard.map_or(String::new(), |guard| format!(" if {guard}"));
                format!("options += [{to} for k in {range}{guard}]")
            }
            None => format!("if {}:\n    options.append({to})", guard.unwrap_or_default()),
        });
        let (special, bans) = (special.collect_vec(), self.bans(reach));
        let result = match &bans[..] {
            [] if special.is_empty() => return format!("return {plain}"),
            [] => "return options".into(),
            _ => format!("return [q for q in options if {}]", bans.join(" and ")),
        };
        [format!("options = {plain}")].into_iter().chain(special).chain([result]).join("\n")
    }

    /// A move of the heap `this`.
    fn play(&self, entry: usize, rule: &Move, this: usize) -> PlayCode {
        let before = self.0.plain_heaps();
        let own = |expr: &Expr| match expr {
            Expr::Var(Var::This) => Some(before[this].clone()),
            Expr::Var(Var::Other) => Some(before[1 - this].clone()),
            Expr::Var(_) => Some(expr.at(&before)),
            _ => None,
        };
        let mut heaps = before.clone();
        let mut guards = Vec::from_iter(rule.guard.as_ref().map(|guard| guard.replace(&own)));
        for (heap, value) in rule.assignments(this) {
            let value = value.replace(&own);
            if rule.rounding == Rounding::Exact {
                guards.extend(value.parts().into_iter().rev().filter_map(divides_exactly));
            }
            heaps[heap] = if rule.rounding == Rounding::Up { rounded_up(&value) } else { value };
        }
        let to =
            self.position(heaps.iter().map(|heap| self.expr(heap)).collect(), |name| match name {
                "last" => (entry + 1).to_string(),
                "before" => "last".into(),
                "used" if rule.once => "True".into(),
                _ => name.into(),
            });
        let counter = rule.counter.as_ref();
        let counter =
            counter.map(|(first, last)| range(self, &first.replace(&own), &last.replace(&own)));
        let guard = guards.into_iter().reduce(|left, right| Cond::And(left.into(), right.into()));
        let guard = match (guard, rule.once) {
            (Some(guard @ Cond::Or(..)), true) => {
                Some(format!("not used and ({})", self.cond(&guard)))
            }
            (Some(guard), true) => Some(format!("not used and {}", self.cond(&guard))),
            (None, true) => Some("not used".into()),
            (guard, false) => guard.map(|guard| self.cond(&guard)),
        };
        PlayCode { to, range: counter, guard }
    }

    /// The conditions on a new position `q`.
    fn bans(&self, reach: &Reach) -> Vec<String> {
        let (rules, names) = (self.0, self.names());
        let heaps = |of: &str| match self.memory().is_empty() {
            true => of.to_owned(),
            false => format!("{of}[:{}]", rules.heaps),
        };
        let negative = match names.len() {
            1 => "q >= 0".into(),
            _ => format!("min({}) >= 0", heaps("q")),
        };
        let idle = match (rules.no_repeat, names.iter().position(|name| name == "used")) {
            (None, _) => "q != p".into(),
            (Some(_), None) => format!("{} != {}", heaps("q"), heaps("p")),
            (Some(_), Some(used)) => {
                format!("({} != {} or q[{used}] != used)", heaps("q"), heaps("p"))
            }
        };
        let repeat = rules.no_repeat.map(|whose| {
            let barred = if whose == NoRepeat::Own { "before" } else { "last" };
            format!("q[{}] != {barred}", rules.heaps)
        });
        let all = [
            reach.has_negative_moves.then_some(negative),
            reach.has_idle_moves.then_some(idle),
            repeat,
        ];
        all.into_iter().flatten().collect()
    }
}

/// `range(first, last + 1)`.
pub fn range(dialect: &impl Dialect, first: &Expr, last: &Expr) -> String {
    let past = match (last.as_number().and_then(|last| last.checked_add(1)), last) {
        (Some(past), _) => Expr::Number(past),
        (_, Expr::Binary(Op::Sub, past, one)) if **one == Expr::Number(1) => (**past).clone(),
        _ => Expr::binary(Op::Add, last.clone(), Expr::Number(1)),
    };
    format!("range({}, {})", dialect.expr(first), dialect.expr(&past))
}

fn list(items: &[String]) -> String {
    match items.join(", ") {
        line if line.len() <= 72 => format!("[{line}]"),
        _ => format!("[\n    {},\n]", items.join(",\n    ")),
    }
}

fn divides_exactly(part: &Expr) -> Option<Cond> {
    let (left, right) = part.as_division()?;
    Some(Cond::Compare(
        Relation::Eq,
        Expr::binary(Op::Rem, left.clone(), right.clone()),
        Expr::Number(0),
    ))
}

/// `(a + 2) // 3` for a plain divisor, and otherwise rounding down with the signs turned.
fn rounded_up(expr: &Expr) -> Expr {
    expr.replace(&|part| {
        let (left, right) = part.as_division()?;
        let (left, right) = (rounded_up(left), rounded_up(right));
        Some(match right.as_number() {
            Some(by @ 2..) => {
                Expr::binary(Op::Div, Expr::binary(Op::Add, left, Expr::Number(by - 1)), right)
            }
            _ => Expr::Neg(Expr::binary(Op::Div, Expr::Neg(left.into()), right).into()),
        })
    })
}

/// One way to make a move, in pieces of Python.
struct PlayCode {
    /// The new position.
    to: String,
    /// The values of `k`, if the move has them.
    range: Option<String>,
    guard: Option<String>,
}

/// What a position holds beside its heaps.
#[derive(Clone, Copy)]
enum Remembered {
    LastMove,
    MoveBefore,
    SuperMoveUsed,
    Goal,
}

impl Remembered {
    /// Its variable in the program.
    fn name(self) -> &'static str {
        match self {
            Remembered::LastMove => "last",
            Remembered::MoveBefore => "before",
            Remembered::SuperMoveUsed => "used",
            Remembered::Goal => "goal",
        }
    }

    fn meaning(self, lang: Lang) -> String {
        match self {
            Remembered::LastMove => say!(lang, "python-last"),
            Remembered::MoveBefore => say!(lang, "python-before"),
            Remembered::SuperMoveUsed => say!(lang, "python-used"),
            Remembered::Goal => say!(lang, "python-goal"),
        }
    }
}
