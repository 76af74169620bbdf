//! Reads the parts of a question: `find`, `pick` and `range`.

use super::token::{Token, Tokens};
use super::{Parsed, fail};
use crate::game::error::Problem;
use crate::game::question::{Class, Find, Pick, Test};
use crate::game::starts::Range;

/// The largest N in a score that can be asked for.
const MAX_MOVES: u32 = 1_000_000_000;
/// The largest count in `2 smallest`.
const MAX_PICKED: usize = 10_000;

pub fn find(text: &str) -> Parsed<Find> {
    let tokens = &mut Tokens::new(text)?;
    let find = match tokens.eat("winner") {
        true => Find::Winner,
        false => Find::Starts(disjunction(tokens)?),
    };
    tokens.finish(Problem::BadTest).map(|()| find)
}

fn disjunction(tokens: &mut Tokens) -> Parsed<Test> {
    let mut test = conjunction(tokens)?;
    while tokens.eat("or") {
        test = Test::Or(test.into(), conjunction(tokens)?.into());
    }
    Ok(test)
}

fn conjunction(tokens: &mut Tokens) -> Parsed<Test> {
    let mut test = atom(tokens)?;
    while tokens.eat("and") {
        test = Test::And(test.into(), atom(tokens)?.into());
    }
    Ok(test)
}

fn atom(tokens: &mut Tokens) -> Parsed<Test> {
    let bracket = |tokens: &mut Tokens| {
        tokens.expect("(")?;
        let inner = tokens.nested(disjunction)?;
        tokens.expect(")").map(|()| inner)
    };
    if tokens.peek().is("(") {
        return bracket(tokens);
    }
    let start = tokens.span().start;
    let test = match tokens.take() {
        Token::Number(0) => Some(Test::Is(Class::Over)),
        Token::Symbol("+") => moves(tokens).filter(|&moves| moves > 0).map(Test::win),
        Token::Symbol("-") => moves(tokens).map(Test::loss),
        Token::Word(word) => match word.as_str() {
            "true" | "false" => Some(Test::Constant(word == "true")),
            "win" => Some(Test::Is(Class::Win(None))),
            "loss" => Some(Test::Is(Class::Loss(None))),
            "draw" => Some(Test::Is(Class::Draw)),
            "blunder" => Some(Test::blunder()),
            "any" => Some(Test::Any(bracket(tokens)?.into())),
            "all" => Some(Test::All(bracket(tokens)?.into())),
            "not" => Some(Test::Not(tokens.nested(atom)?.into())),
            _ => None,
        },
        _ => None,
    };
    test.map_or_else(|| fail(Problem::BadTest, tokens.since(start)), Ok)
}

fn moves(tokens: &mut Tokens) -> Option<u32> {
    match tokens.take() {
        Token::Number(moves) => u32::try_from(moves).ok().filter(|&moves| moves <= MAX_MOVES),
        _ => None,
    }
}

pub fn pick(text: &str) -> Parsed<Pick> {
    let lower = text.to_lowercase();
    let words: Vec<&str> = lower.split_whitespace().collect();
    let count = |word: &str| word.parse().ok().filter(|count| (1..=MAX_PICKED).contains(count));
    let pick = match words[..] {
        ["all"] => Some(Pick::All),
        ["min"] => Some(Pick::Smallest(1)),
        ["max"] => Some(Pick::Largest(1)),
        ["min", "and", "max"] => Some(Pick::MinAndMax),
        [number, "smallest"] => count(number).map(Pick::Smallest),
        [number, "largest"] => count(number).map(Pick::Largest),
        ["count"] => Some(Pick::Count),
        ["sum"] => Some(Pick::Sum),
        ["product"] => Some(Pick::Product),
        _ => None,
    };
    pick.map_or_else(|| fail(Problem::BadPick, 0..text.len()), Ok)
}

/// Reads `1..69`, `61..`, or a single number.
pub fn range(text: &str) -> Parsed<Range> {
    let tokens = &mut Tokens::new(text)?;
    let integer = |tokens: &mut Tokens| {
        let sign = if tokens.eat("-") { -1 } else { 1 };
        let span = tokens.span();
        match tokens.take() {
            Token::Number(number) => Ok(sign * number),
            _ => fail(Problem::BadRange, span),
        }
    };
    let first = integer(tokens)?;
    let last = match (tokens.eat(".."), tokens.peek()) {
        (true, Token::End) => None,
        (true, _) => Some(integer(tokens)?),
        (false, _) => Some(first),
    };
    tokens.finish(Problem::BadRange)?;
    match last {
        Some(last) if last < first => fail(Problem::EmptyRange, 0..text.len()),
        _ => Ok(Range { first, last }),
    }
}
