//! The grammar of `templates/statements/ru.grammar`, whose head explains its notation.

use std::iter::Peekable;
use std::sync::LazyLock;

use rustc_hash::FxHashMap;

use super::source::folded;
use super::terminals::Terminal;

pub static GRAMMAR: LazyLock<FxHashMap<&str, Pattern>> =
    LazyLock::new(|| rules(include_str!("../../templates/statements/ru.grammar")));

#[derive(Debug)]
pub enum Pattern {
    /// Folded letters; with a suffix, any ending comes between the two.
    Word {
        stem: Vec<char>,
        suffix: Option<Vec<char>>,
    },
    Signs(&'static str),
    Rule(&'static str),
    Terminal(Terminal),
    Emit(&'static str),
    Tagged(&'static str, Box<Pattern>),
    Sequence(Vec<Pattern>),
    Choice(Vec<Pattern>),
    /// Once or more.
    Repeat(Box<Pattern>),
}

fn rules(text: &'static str) -> FxHashMap<&'static str, Pattern> {
    let mut rules: Vec<Vec<&str>> = Vec::new();
    for line in text.lines().filter(|line| !line.is_empty() && !line.starts_with('#')) {
        match rules.last_mut().filter(|_| line.starts_with(' ')) {
            Some(rule) => rule.extend(tokens(line)),
            None => rules.push(tokens(line).collect()),
        }
    }
    let rule = |tokens: Vec<&'static str>| {
        let mut body = tokens[2..].iter().copied().peekable();
        let pattern = choice(&mut body);
        debug_assert!(tokens[1] == "=" && body.next().is_none(), "rule {}", tokens[0]);
        (tokens[0], pattern)
    };
    rules.into_iter().map(rule).collect()
}

fn tokens(mut line: &'static str) -> impl Iterator<Item = &'static str> {
    std::iter::from_fn(move || {
        line = line.trim_start();
        let through = |close: char| line[1..].find(close).map(|at| at + 2);
        let length = match line.chars().next()? {
            '"' => through('"'),
            '{' => through('}'),
            c if c.is_alphabetic() => line.find(|c: char| !c.is_alphabetic() && !"-~:".contains(c)),
            _ => Some(1),
        };
        let token;
        (token, line) = line.split_at(length.unwrap_or(line.len()));
        Some(token)
    })
}

fn choice(tokens: &mut Peekable<impl Iterator<Item = &'static str>>) -> Pattern {
    let (mut options, mut items) = (Vec::new(), Vec::new());
    while let Some(token) = tokens.next_if(|token| !matches!(*token, ")" | "]")) {
        match token {
            "|" => options.push(std::mem::take(&mut items)),
            _ => items.push(item(token, tokens)),
        }
    }
    options.push(items);
    Pattern::Choice(options.into_iter().map(Pattern::Sequence).collect())
}

fn item(token: &'static str, tokens: &mut Peekable<impl Iterator<Item = &'static str>>) -> Pattern {
    let optional = |pattern: Pattern| Pattern::Choice(vec![pattern, Pattern::Sequence(Vec::new())]);
    let letters = |word: &str| word.chars().map(folded).collect();
    let pattern = match token.chars().next() {
        Some(open @ ('(' | '[')) => {
            let (inner, close) = (choice(tokens), tokens.next());
            debug_assert_eq!(close, Some(if open == '(' { ")" } else { "]" }));
            if open == '[' { optional(inner) } else { inner }
        }
        Some('"') => Pattern::Signs(token.trim_matches('"')),
        Some('{') => Pattern::Emit(token.trim_matches(['{', '}'])),
        _ if token.ends_with(':') => {
            let (_, inner, _) = (tokens.next(), choice(tokens), tokens.next());
            Pattern::Tagged(token.trim_end_matches(':'), inner.into())
        }
        _ if token.is_ascii() => {
            Terminal::named(token).map_or(Pattern::Rule(token), Pattern::Terminal)
        }
        _ => match token.split_once('~') {
            Some((stem, suffix)) => {
                Pattern::Word { stem: letters(stem), suffix: Some(letters(suffix)) }
            }
            None => Pattern::Word { stem: letters(token), suffix: None },
        },
    };
    match tokens.next_if(|token| matches!(*token, "*" | "+")) {
        Some("*") => optional(Pattern::Repeat(pattern.into())),
        Some(_) => Pattern::Repeat(pattern.into()),
        None => pattern,
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use super::*;

    fn references(pattern: &Pattern) -> Vec<&'static str> {
        match pattern {
            Pattern::Rule(name) => vec![name],
            Pattern::Tagged(_, inner) | Pattern::Repeat(inner) => references(inner),
            Pattern::Sequence(parts) | Pattern::Choice(parts) => {
                parts.iter().flat_map(references).collect()
            }
            _ => Vec::new(),
        }
    }

    #[test]
    fn the_rules_that_are_defined_are_those_that_are_used() {
        let entries = [
            "piece",
            "asks",
            "answers",
            "tells",
            "of-winning",
            "of-starts",
            "regulates",
            "two-heaps",
            "three-heaps",
        ];
        let used: BTreeSet<_> = GRAMMAR.values().flat_map(references).chain(entries).collect();
        assert_eq!(used, GRAMMAR.keys().copied().collect());
    }
}
