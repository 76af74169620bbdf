//! Reads expressions and conditions, with Python's precedence, and checks their types.

use std::ops::Range;

use itertools::Itertools;

use super::token::{Token, Tokens};
use super::{Parsed, fail};
use crate::game::error::Problem;
use crate::game::expr::{Cond, Expr, Op, Relation, Var};

pub const SUMS: [(&str, Op); 2] = [("+", Op::Add), ("-", Op::Sub)];
pub const PRODUCTS: [(&str, Op); 4] =
    [("*", Op::Mul), ("/", Op::Div), ("//", Op::Div), ("%", Op::Rem)];
const RELATIONS: [(&str, Relation); 6] = [
    ("==", Relation::Eq),
    ("!=", Relation::Ne),
    ("<", Relation::Lt),
    ("<=", Relation::Le),
    (">", Relation::Gt),
    (">=", Relation::Ge),
];

/// The names that an expression may use.
#[derive(Clone, Copy, Debug, Default)]
pub struct Names<'a> {
    /// How many of `a`, `b`, `c` exist. With none there is no `sum` or `product` either.
    pub heaps: usize,
    /// Whether `x` exists, and with two heaps `y`.
    pub this: bool,
    /// The name of a move's `for` variable.
    pub counter: Option<&'a str>,
    /// Whether capital letters may appear.
    pub unknowns: bool,
}

/// Reads a whole text as a number.
pub fn number(text: &str, names: Names) -> Parsed<Expr> {
    let mut tokens = Tokens::new(text)?;
    let expr = names.number(&mut tokens)?;
    tokens.finish(Problem::ExpectedOperator).map(|()| expr)
}

/// Reads a whole text as a condition.
pub fn condition(text: &str, names: Names) -> Parsed<Cond> {
    let mut tokens = Tokens::new(text)?;
    let typed = names.disjunction(&mut tokens)?;
    tokens.finish(Problem::ExpectedOperator)?;
    typed.condition()
}

/// Reads a condition in which a leading `sum` may be left out, as in `>= 77`.
pub fn end_condition(text: &str, names: Names) -> Parsed<Cond> {
    const SUBJECT: &str = "sum ";
    if Tokens::new(text)?.eat_any(&RELATIONS).is_none() {
        return condition(text, names);
    }
    condition(&format!("{SUBJECT}{text}"), names).or_else(|error| {
        let back = |at: usize| at.saturating_sub(SUBJECT.len());
        fail(error.problem, back(error.span.start)..back(error.span.end))
    })
}

/// A parsed piece whose type is checked by whoever uses it.
struct Typed {
    value: Value,
    span: Range<usize>,
}

enum Value {
    Number(Expr),
    Condition(Cond),
}

impl Typed {
    fn number(self) -> Parsed<Expr> {
        match self.value {
            Value::Number(expr) => Ok(expr),
            Value::Condition(_) => fail(Problem::ExpectedNumber, self.span),
        }
    }

    fn condition(self) -> Parsed<Cond> {
        match self.value {
            Value::Condition(cond) => Ok(cond),
            Value::Number(_) => fail(Problem::ExpectedCondition, self.span),
        }
    }
}

/// One level of the grammar.
type Level<'a> = fn(Names<'a>, &mut Tokens) -> Parsed<Typed>;

impl<'a> Names<'a> {
    pub(super) fn number(self, tokens: &mut Tokens) -> Parsed<Expr> {
        self.disjunction(tokens)?.number()
    }

    pub(super) fn condition(self, tokens: &mut Tokens) -> Parsed<Cond> {
        self.disjunction(tokens)?.condition()
    }

    /// One number, name, call or bracket.
    pub(super) fn operand(self, tokens: &mut Tokens) -> Parsed<Expr> {
        self.atom(tokens)?.number()
    }

    /// Numbers separated by commas, up to and including the closing bracket.
    pub(super) fn list(self, tokens: &mut Tokens) -> Parsed<Vec<Expr>> {
        let mut items = vec![self.number(tokens)?];
        while tokens.eat(",") {
            items.push(self.number(tokens)?);
        }
        tokens.expect(")").map(|()| items)
    }

    fn disjunction(self, tokens: &mut Tokens) -> Parsed<Typed> {
        tokens.nested(|tokens| self.logic(tokens, "or", Cond::Or, Self::conjunction))
    }

    fn conjunction(self, tokens: &mut Tokens) -> Parsed<Typed> {
        self.logic(tokens, "and", Cond::And, Self::negation)
    }

    fn logic(
        self,
        tokens: &mut Tokens,
        word: &str,
        join: fn(Box<Cond>, Box<Cond>) -> Cond,
        side: Level<'a>,
    ) -> Parsed<Typed> {
        let mut left = side(self, tokens)?;
        while tokens.eat(word) {
            let start = left.span.start;
            let cond = join(left.condition()?.into(), side(self, tokens)?.condition()?.into());
            left = Typed { value: Value::Condition(cond), span: tokens.since(start) };
        }
        Ok(left)
    }

    fn negation(self, tokens: &mut Tokens) -> Parsed<Typed> {
        let start = tokens.span().start;
        if !tokens.eat("not") {
            return self.comparison(tokens);
        }
        let inner = tokens.nested(|tokens| self.negation(tokens))?.condition()?;
        Ok(Typed { value: Value::Condition(Cond::Not(inner.into())), span: tokens.since(start) })
    }

    fn comparison(self, tokens: &mut Tokens) -> Parsed<Typed> {
        let left = self.sum(tokens)?;
        let Some(relation) = tokens.eat_any(&RELATIONS) else {
            return Ok(left);
        };
        let right = self.sum(tokens)?;
        let (span, next) = (tokens.since(left.span.start), tokens.span());
        if tokens.eat_any(&RELATIONS).is_some() {
            return fail(Problem::ChainedComparison, next);
        }
        let cond = match (&left.value, relation) {
            (Value::Condition(_), Relation::Eq | Relation::Ne) => {
                let same = Cond::Same(left.condition()?.into(), right.condition()?.into());
                if relation == Relation::Eq { same } else { Cond::Not(same.into()) }
            }
            _ => Cond::Compare(relation, left.number()?, right.number()?),
        };
        Ok(Typed { value: Value::Condition(cond), span })
    }

    fn sum(self, tokens: &mut Tokens) -> Parsed<Typed> {
        self.arithmetic(tokens, &SUMS, Self::product)
    }

    fn product(self, tokens: &mut Tokens) -> Parsed<Typed> {
        self.arithmetic(tokens, &PRODUCTS, Self::signed)
    }

    fn arithmetic(self, tokens: &mut Tokens, ops: &[(&str, Op)], side: Level<'a>) -> Parsed<Typed> {
        let mut left = side(self, tokens)?;
        while let Some(op) = tokens.eat_any(ops) {
            let start = left.span.start;
            let expr = Expr::binary(op, left.number()?, side(self, tokens)?.number()?);
            left = Typed { value: Value::Number(expr), span: tokens.since(start) };
        }
        Ok(left)
    }

    fn signed(self, tokens: &mut Tokens) -> Parsed<Typed> {
        let start = tokens.span().start;
        let Some(sign) = tokens.eat_any(&SUMS) else {
            return self.atom(tokens);
        };
        let expr = match (sign, tokens.nested(|tokens| self.signed(tokens))?.number()?) {
            (Op::Add, inner) => inner,
            (_, Expr::Number(number)) => Expr::Number(-number),
            (_, inner) => Expr::Neg(inner.into()),
        };
        Ok(Typed { value: Value::Number(expr), span: tokens.since(start) })
    }

    fn atom(self, tokens: &mut Tokens) -> Parsed<Typed> {
        let first = tokens.span();
        let value = match tokens.take() {
            Token::Number(number) => Value::Number(Expr::Number(number)),
            Token::Symbol("(") => {
                let inner = self.disjunction(tokens)?;
                tokens.expect(")")?;
                inner.value
            }
            Token::Word(word) => self.word(tokens, &word, first.clone())?,
            Token::Symbol(_) | Token::End => return fail(Problem::ExpectedValue, first),
        };
        Ok(Typed { value, span: tokens.since(first.start) })
    }

    fn word(self, tokens: &mut Tokens, word: &str, span: Range<usize>) -> Parsed<Value> {
        let argument = |tokens: &mut Tokens| {
            tokens.expect("(")?;
            let inner = self.number(tokens)?;
            tokens.expect(")").map(|()| inner)
        };
        Ok(match word {
            "true" | "false" => Value::Condition(Cond::Constant(word == "true")),
            "prime" => Value::Condition(Cond::Prime(argument(tokens)?)),
            "abs" => Value::Number(Expr::Abs(argument(tokens)?.into())),
            "min" | "max" => {
                tokens.expect("(")?;
                let items = self.list(tokens)?;
                Value::Number(if word == "min" { Expr::Min(items) } else { Expr::Max(items) })
            }
            _ => match self.variable(word) {
                Some(var) => Value::Number(Expr::Var(var)),
                None => {
                    let known = self.known().map(|(name, _)| name);
                    let known = known.chain(self.unknowns.then_some("S")).join(", ");
                    return fail(Problem::UnknownName { name: word.to_owned(), known }, span);
                }
            },
        })
    }

    pub(super) fn variable(self, word: &str) -> Option<Var> {
        let named = self.known().find(|(name, _)| *name == word).map(|(_, var)| var);
        let capital = word.parse().ok().filter(char::is_ascii_uppercase);
        if self.unknowns { named.or(capital.map(Var::Unknown)) } else { named }
    }

    fn known(self) -> impl Iterator<Item = (&'a str, Var)> {
        let all = [
            (self.this, "x", Var::This),
            (self.this && self.heaps == 2, "y", Var::Other),
            (self.heaps > 0, "a", Var::Heap(0)),
            (self.heaps > 1, "b", Var::Heap(1)),
            (self.heaps > 2, "c", Var::Heap(2)),
            (self.heaps > 0, "sum", Var::Sum),
            (self.heaps > 0, "product", Var::Product),
            (self.counter.is_some(), self.counter.unwrap_or_default(), Var::Counter),
        ];
        all.into_iter().filter_map(|(exists, name, var)| exists.then_some((name, var)))
    }
}
