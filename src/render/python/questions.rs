//! Each question as a search over its starts.

use itertools::Itertools;

use super::ProgramForm;
use super::reach::{MAX_MOVES, Unfit};
use super::rules::{Outside, Python, range};
use super::template::{comment, literal};
use crate::game::syntax::Dialect;
use crate::game::{Class, Expr, Find, Pick, Question, Rules, State, Test, Var};
use crate::solve::{Answer, Solver, answer};
use crate::text::{Wording, printable, say};

/// A question whose ranges all have an end.
pub struct Task<'a> {
    answer: &'a Answer,
    /// The last value of each unknown.
    lasts: Vec<i64>,
    pub starts: Vec<State>,
    has_finished_starts: bool,
}

/// How a test is written.
#[derive(Clone, Copy)]
pub struct Tests<'a> {
    pub rules: &'a Rules,
    pub program: ProgramForm,
}

impl<'a> Task<'a> {
    pub fn new(solver: &mut Solver, answer: &'a Answer) -> Result<Task<'a>, Unfit> {
        let (rules, family) = (solver.rules, &answer.question.starts);
        let lasts = family.unknowns.iter().enumerate().map(|(index, unknown)| {
            unknown.range.last.or_else(|| last_needed(solver, answer, index))
        });
        let lasts = match lasts.collect::<Option<Vec<i64>>>() {
            Some(lasts) if answer.is_complete() => lasts,
            _ => return Err(Unfit::PythonUndecided { task: answer.task().into() }),
        };
        let ranges = family.unknowns.iter().zip(&lasts).map(|(unknown, &last)| {
            (unknown.range.first..=last).map(|value| (unknown.letter, value))
        });
        let mut starts = Vec::new();
        for (count, values) in ranges.multi_cartesian_product().enumerate() {
            if count > MAX_MOVES / 4 {
                return Err(Unfit::TOO_LARGE);
            }
            let start = family.at(rules, values.into_iter().collect()).map_err(Unfit::Fault)?;
            starts.extend(start.map(|start| start.state));
        }
        let has_finished_starts = starts.iter().any(|start| rules.is_over(start) != Ok(false));
        Ok(Task { answer, lasts, starts, has_finished_starts })
    }

    /// How many half-moves its test looks ahead; `None` if to the end of the game.
    pub fn half_moves(&self) -> Option<usize> {
        fn of(test: &Test) -> Option<usize> {
            match test {
                Test::Any(inner) | Test::All(inner) => Some(of(inner)? + 1),
                Test::Not(inner) => of(inner),
                Test::And(left, right) | Test::Or(left, right) => Some(of(left)?.max(of(right)?)),
                Test::Is(Class::Win(moves)) => Some((2 * (*moves)? as usize).saturating_sub(1)),
                _ => Some(2 * test.depth()? as usize),
            }
        }
        match &self.answer.question.find {
            Find::Starts(test) => of(test),
            Find::Winner => None,
        }
    }

    pub fn code(&self, wording: Wording, tests: Tests) -> String {
        let (lang, question) = (wording.lang, &self.answer.question);
        let family = &question.starts;
        let head = format!(
            "{}. {}",
            say!(lang, "task", task = &question.task),
            wording.question(question)
        );
        let unknowns = || family.unknowns.iter().zip(&self.lasts);
        let open = unknowns().filter(|(unknown, _)| unknown.range.last.is_none());
        let open = open.map(|(unknown, last)| {
            say!(lang, "python-open-range", letter = unknown.letter, last = last)
        });
        let mut lines = [head].into_iter().chain(open).map(|text| comment(&text)).collect_vec();

        let heaps = family.heaps.iter().map(|heap| Outside.expr(heap)).collect();
        let start =
            Python(tests.rules).position(heaps, |name| match (name, tests.rules.parameter) {
                ("goal", Some(letter)) => letter.into(),
                ("used", _) => "False".into(),
                _ => "0".into(),
            });
        let label = literal(&format!("{}:", printable(&question.task)));
        let Find::Starts(test) = &question.find else {
            let [first, second] = wording.players().map(|name| literal(&name));
            let wins = tests.write(&Test::Is(Class::Win(None)), &start, 0);
            let lowest = family.lowest().into_iter();
            lines.extend(lowest.map(|(letter, value)| format!("{letter} = {value}")));
            lines.push(match self.answer.values() {
                Some([_]) => format!("print({label}, {first} if {wins} else {second})"),
                _ => format!("print({label})"),
            });
            return lines.join("\n");
        };
        let loops = unknowns().map(|(unknown, &last)| {
            let [first, last] = [unknown.range.first, last].map(Expr::Number);
            format!("for {} in {}", unknown.letter, range(&Outside, &first, &last))
        });
        let loops = Some(loops.collect_vec()).filter(|loops| !loops.is_empty());
        let filter = family.filter.iter().map(|filter| format!("if {}", Outside.cond(filter)));
        let live = self.has_finished_starts.then(|| format!("if not over({start})"));
        let clauses = [Outside.expr(&question.report)]
            .into_iter()
            .chain(loops.unwrap_or_else(|| vec!["for _ in range(1)".into()]))
            .chain(filter)
            .chain(live)
            .chain([format!("if {}", tests.write(test, &start, 0))])
            .collect_vec();
        let mut found = match clauses.join(" ") {
            line if line.len() <= 76 => format!("[{line}]"),
            _ => format!("[\n    {}\n]", clauses.join("\n    ")),
        };
        if !matches!((&question.report, &family.unknowns[..]), (Expr::Var(Var::Unknown(_)), [_])) {
            found = format!("sorted({found})");
        }
        lines.extend([format!("found = {found}"), format!("print({label}, {})", self.picked())]);
        lines.join("\n")
    }

    /// The arguments of `print`.
    fn picked(&self) -> String {
        let Question { pick, descending, .. } = self.answer.question;
        let several = |values: String| match descending {
            true => format!("*reversed({values})"),
            false => format!("*{values}"),
        };
        match pick {
            Pick::Count => "len(found)".into(),
            _ if self.answer.values() == Some(&[]) => several("found".into()),
            Pick::All => several("found".into()),
            Pick::Smallest(1) => "min(found)".into(),
            Pick::Largest(1) => "max(found)".into(),
            Pick::Smallest(count) => several(format!("found[:{count}]")),
            Pick::Largest(count) => several(format!("found[-{count}:]")),
            Pick::MinAndMax if descending => "max(found), min(found)".into(),
            Pick::MinAndMax => "min(found), max(found)".into(),
            Pick::Sum => "sum(found)".into(),
            Pick::Product => "prod(found)".into(),
        }
    }
}

/// A round number past which the values of an unknown do not change the answer.
fn last_needed(solver: &mut Solver, known: &Answer, index: usize) -> Option<i64> {
    let question = &known.question;
    let unknown = question.starts.unknowns[index];
    let report = Expr::Var(Var::Unknown(unknown.letter));
    let needed = match question.pick {
        Pick::Smallest(count) if known.values()?.len() == count && count <= known.starts.len() => {
            known.starts.iter().map(|start| start.value(index)).max()
        }
        _ if question.find == Find::Winner => None,
        _ => {
            let greatest = Question { report, pick: Pick::Largest(1), ..question.clone() };
            answer(solver, &greatest).ok().filter(Answer::is_complete)?.values()?.first().copied()
        }
    };
    let needed = needed.unwrap_or(unknown.range.first).max(1);
    let step = 10_i64.pow(needed.ilog10().clamp(1, 3));
    (needed / step + 1).checked_mul(step)
}

impl Tests<'_> {
    /// The test of position `p`, which is unfinished at `level` 0 and may be finished deeper.
    fn write(&self, test: &Test, p: &str, level: usize) -> String {
        let part = |part: &Test, bracket_and: bool| match self.write(part, p, level) {
            text if is_joined(&text, " or ") || (bracket_and && is_joined(&text, " and ")) => {
                format!("({text})")
            }
            text => text,
        };
        let over_moves = |name: &str, inner: &Test| {
            let q = ["q", "r", "t"].get(level).map_or(format!("q{level}"), |q| (*q).to_owned());
            format!("{name}({} for {q} in moves({p}))", self.write(inner, &q, level + 1))
        };
        match test {
            Test::Constant(value) => if *value { "True" } else { "False" }.into(),
            Test::Is(class) => self.class(*class, p, level > 0),
            Test::Any(inner) if level == 0 => over_moves("any", inner),
            Test::All(inner) if level == 0 => over_moves("all", inner),
            Test::Any(inner) => format!("not over({p}) and {}", over_moves("any", inner)),
            Test::All(inner) => format!("over({p}) or {}", over_moves("all", inner)),
            Test::Not(inner) => format!("not {}", part(inner, true)),
            Test::And(left, right) => format!("{} and {}", part(left, false), part(right, false)),
            Test::Or(left, right) => format!("{} or {}", part(left, false), part(right, false)),
        }
    }

    fn class(&self, class: Class, p: &str, may_be_over: bool) -> String {
        let forfeits = self.rules.has_forfeits();
        let has_loss_0 = forfeits && !self.rules.forfeit_counts;
        let within = |m: u64| format!("f({p}, {m})");
        let exactly = |m: u64| format!("{} and not {}", within(m), within(m - 2));
        // With each text, whether a finished game would pass it.
        let (text, admits_over) = match (class, self.program) {
            (Class::Over, _) => (format!("over({p})"), false),
            (Class::Draw | Class::Win(Some(0)), _) => ("False".into(), false),
            (Class::Loss(Some(0)), _) if !has_loss_0 => ("False".into(), false),

            (Class::Win(Some(1)), ProgramForm::Search) => (within(1), forfeits),
            (Class::Loss(Some(0)), ProgramForm::Search) => (within(0), true),
            (Class::Loss(Some(1)), ProgramForm::Search) if !has_loss_0 => (within(2), true),
            (Class::Win(Some(n)), ProgramForm::Search) => (exactly(2 * u64::from(n) - 1), false),
            (Class::Loss(Some(n)), ProgramForm::Search) => (exactly(2 * u64::from(n)), false),
            (Class::Win(None), ProgramForm::Search) => (format!("f({p}, LONGEST + 1)"), forfeits),
            (Class::Loss(None), ProgramForm::Search) => (format!("f({p}, LONGEST)"), true),

            (Class::Win(Some(n)), ProgramForm::Scores) => {
                (format!("score({p}) == {n}"), forfeits && n == 1)
            }
            (Class::Loss(Some(n)), ProgramForm::Scores) => {
                (format!("score({p}) == {}", -i64::from(n)), n == 0)
            }
            (Class::Win(None), ProgramForm::Scores) => (format!("score({p}) > 0"), forfeits),
            (Class::Loss(None), ProgramForm::Scores) if has_loss_0 => {
                (format!("score({p}) <= 0"), true)
            }
            (Class::Loss(None), ProgramForm::Scores) => (format!("score({p}) < 0"), false),
        };
        if may_be_over && admits_over { format!("not over({p}) and {text}") } else { text }
    }
}

/// Whether the word stands in the text outside all brackets.
fn is_joined(text: &str, word: &str) -> bool {
    text.match_indices(word)
        .any(|(at, _)| text[..at].matches('(').count() == text[..at].matches(')').count())
}
