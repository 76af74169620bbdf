//! Writes rules back as text. `Display` gives the form that the parser reads.

use std::fmt;

use itertools::Itertools;

use crate::game::expr::{Cond, Expr, Op, Relation, Rounding, Var};
use crate::game::moves::{Body, Move};
use crate::game::question::{Class, Find, Pick, Test};
use crate::game::starts::Range;

/// How tightly a piece of text holds together; a looser piece needs brackets in a tighter one.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Tightness {
    Or,
    And,
    Not,
    Comparison,
    Sum,
    Product,
    Sign,
    Atom,
}

/// A way of spelling expressions. The defaults are those of the game file.
pub trait Dialect {
    fn var(&self, var: Var) -> String {
        match var {
            Var::Heap(index) => ["a", "b", "c"][index].into(),
            Var::This => "x".into(),
            Var::Other => "y".into(),
            Var::Sum => "sum".into(),
            Var::Product => "product".into(),
            Var::Counter => "k".into(),
            Var::Unknown(letter) => letter.into(),
        }
    }

    /// Respells an operator or a keyword of the game file.
    fn token(&self, token: &'static str) -> String {
        token.into()
    }

    /// Words that stand for a whole condition.
    fn phrase(&self, _cond: &Cond) -> Option<String> {
        None
    }

    fn expr(&self, expr: &Expr) -> String {
        expr_within(self, expr, Tightness::Or)
    }

    fn cond(&self, cond: &Cond) -> String {
        cond_within(self, cond, Tightness::Or)
    }
}

/// The language of the game file.
pub struct Source;

impl Dialect for Source {}

fn bracketed(text: String, own: Tightness, place: Tightness) -> String {
    if own < place { format!("({text})") } else { text }
}

fn expr_within<D: Dialect + ?Sized>(dialect: &D, expr: &Expr, place: Tightness) -> String {
    use Tightness::{Atom, Product, Sign, Sum};
    let call = |name: &'static str, items: &[Expr]| {
        let items = items.iter().map(|item| dialect.expr(item)).join(", ");
        (format!("{}({items})", dialect.token(name)), Atom)
    };
    let minus = || dialect.token("-");
    let (text, own) = match expr {
        Expr::Number(number) if *number < 0 => (format!("{}{}", minus(), -number), Sign),
        Expr::Number(number) => (number.to_string(), Atom),
        Expr::Var(var) => (dialect.var(*var), Atom),
        Expr::Neg(inner) => (minus() + &expr_within(dialect, inner, Atom), Sign),
        Expr::Abs(inner) => call("abs", std::slice::from_ref(inner)),
        Expr::Min(items) => call("min", items),
        Expr::Max(items) => call("max", items),
        Expr::Binary(op, left, right) => {
            let (own, right_place, gap) = match op {
                Op::Add | Op::Sub => (Sum, Product, " "),
                Op::Mul | Op::Div | Op::Rem => (Product, Atom, ""),
            };
            let left = expr_within(dialect, left, own);
            let right = expr_within(dialect, right, right_place);
            (format!("{left}{gap}{}{gap}{right}", dialect.token(op.symbol())), own)
        }
    };
    bracketed(text, own, place)
}

fn cond_within<D: Dialect + ?Sized>(dialect: &D, cond: &Cond, place: Tightness) -> String {
    use Tightness::{And, Atom, Comparison, Not, Or};
    let inner = |cond: &Cond, place: Tightness| cond_within(dialect, cond, place);
    let infix = |left: String, token: &'static str, right: String| {
        format!("{left} {} {right}", dialect.token(token))
    };
    if let Some(phrase) = dialect.phrase(cond) {
        return bracketed(phrase, Comparison, place);
    }
    let (text, own) = match cond {
        Cond::Constant(value) => (dialect.token(if *value { "true" } else { "false" }), Atom),
        Cond::Prime(of) => (format!("{}({})", dialect.token("prime"), dialect.expr(of)), Atom),
        Cond::Compare(relation, left, right) => {
            (infix(dialect.expr(left), relation.symbol(), dialect.expr(right)), Comparison)
        }
        Cond::Same(left, right) => (infix(inner(left, Atom), "==", inner(right, Atom)), Comparison),
        Cond::Not(cond) => (format!("{} {}", dialect.token("not"), inner(cond, Atom)), Not),
        Cond::And(left, right) => (infix(inner(left, And), "and", inner(right, Not)), And),
        Cond::Or(left, right) => (infix(inner(left, Or), "or", inner(right, And)), Or),
    };
    bracketed(text, own, place)
}

fn test_within(test: &Test, place: Tightness) -> String {
    use Tightness::{And, Atom, Not, Or};
    let (text, own) = match test {
        _ if *test == Test::blunder() => ("blunder".into(), Atom),
        Test::Constant(value) => (value.to_string(), Atom),
        Test::Is(Class::Over) => ("0".into(), Atom),
        Test::Is(Class::Draw) => ("draw".into(), Atom),
        Test::Is(Class::Win(moves)) => (moves.map_or("win".into(), |n| format!("+{n}")), Atom),
        Test::Is(Class::Loss(moves)) => (moves.map_or("loss".into(), |n| format!("-{n}")), Atom),
        Test::Any(inner) => (format!("any({inner})"), Atom),
        Test::All(inner) => (format!("all({inner})"), Atom),
        Test::Not(inner) => (format!("not {}", test_within(inner, Not)), Not),
        Test::And(left, right) => {
            (format!("{} and {}", test_within(left, And), test_within(right, Not)), And)
        }
        Test::Or(left, right) => (format!("{left} or {}", test_within(right, And)), Or),
    };
    bracketed(text, own, place)
}

impl Op {
    pub fn symbol(self) -> &'static str {
        match self {
            Op::Add => "+",
            Op::Sub => "-",
            Op::Mul => "*",
            Op::Div => "/",
            Op::Rem => "%",
        }
    }
}

impl Relation {
    pub fn symbol(self) -> &'static str {
        match self {
            Relation::Eq => "==",
            Relation::Ne => "!=",
            Relation::Lt => "<",
            Relation::Le => "<=",
            Relation::Gt => ">",
            Relation::Ge => ">=",
        }
    }
}

impl Move {
    /// The body alone, in its short form where it has one.
    pub fn body_in(&self, dialect: &impl Dialect) -> String {
        match (self.short(), &self.body) {
            (Some((op, operand)), _) => {
                dialect.token(op.symbol()) + &expr_within(dialect, operand, Tightness::Atom)
            }
            (None, Body::Whole(values)) => {
                format!("({})", values.iter().map(|value| dialect.expr(value)).join(", "))
            }
            // Without brackets a leading minus would read as a short move.
            (None, Body::OneHeap(value)) if value.to_string().starts_with('-') => {
                format!("({})", dialect.expr(value))
            }
            (None, Body::OneHeap(value)) => dialect.expr(value),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.body_in(&Source))?;
        f.write_str(match self.rounding {
            Rounding::Down => "",
            Rounding::Up => " up",
            Rounding::Exact => " exact",
        })?;
        if let Some((first, last)) = &self.counter {
            write!(f, " for k in {first}..{last}")?;
        }
        if let Some(guard) = &self.guard {
            write!(f, " if {guard}")?;
        }
        f.write_str(if self.once { " once" } else { "" })
    }
}

impl fmt::Display for Expr {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Source.expr(self))
    }
}

impl fmt::Display for Cond {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&Source.cond(self))
    }
}

impl fmt::Display for Test {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&test_within(self, Tightness::Or))
    }
}

impl fmt::Display for Find {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Find::Winner => f.write_str("winner"),
            Find::Starts(test) => test.fmt(f),
        }
    }
}

impl fmt::Display for Pick {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Pick::All => f.write_str("all"),
            Pick::Smallest(1) => f.write_str("min"),
            Pick::Largest(1) => f.write_str("max"),
            Pick::Smallest(count) => write!(f, "{count} smallest"),
            Pick::Largest(count) => write!(f, "{count} largest"),
            Pick::MinAndMax => f.write_str("min and max"),
            Pick::Count => f.write_str("count"),
            Pick::Sum => f.write_str("sum"),
            Pick::Product => f.write_str("product"),
        }
    }
}

impl fmt::Display for Range {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}..{}", self.first, self.last.iter().format(""))
    }
}
