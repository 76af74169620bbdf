//! Finds every way in which the grammar fits a text, so that a second reading is never missed.

use std::rc::Rc;

use rustc_hash::FxHashMap;

use super::grammar::{GRAMMAR, Pattern};
use super::node::Node;
use super::source::Source;
use super::terminals::{Players, endings};

/// Rules nest no deeper than this, whatever the brackets in the text.
const MAX_DEPTH: usize = 60;
/// The most nodes that are copied for one sentence.
const FUEL: usize = 1_000_000;

/// Where a match ends, and what it says.
pub type Fit = (usize, Vec<Node>);

pub struct Matcher<'a> {
    source: &'a Source<'a>,
    players: &'a Players,
    known: FxHashMap<(&'static str, usize), Rc<[Fit]>>,
    depth: usize,
    spent: usize,
    /// The end of the furthest word that fitted.
    pub furthest: usize,
}

impl<'a> Matcher<'a> {
    pub fn new(source: &'a Source, players: &'a Players) -> Matcher<'a> {
        Matcher { source, players, known: FxHashMap::default(), depth: 0, spent: 0, furthest: 0 }
    }

    /// The longest match of a rule, unless it can be read in two ways.
    pub fn longest(&mut self, rule: &'static str, at: usize) -> Option<Fit> {
        let fits = self.rule(rule, at);
        let end = fits.iter().map(|(end, _)| *end).max().filter(|_| self.spent < FUEL)?;
        let mut longest = fits.iter().filter(|fit| fit.0 == end);
        longest.next().filter(|_| longest.next().is_none()).cloned()
    }

    /// Whether a match of a rule starts here.
    pub fn starts(&mut self, rule: &'static str, at: usize) -> bool {
        !self.rule(rule, at).is_empty()
    }

    fn rule(&mut self, name: &'static str, at: usize) -> Rc<[Fit]> {
        if let Some(fits) = self.known.get(&(name, at)) {
            return fits.clone();
        }
        if self.depth == MAX_DEPTH {
            self.spent = FUEL;
        }
        self.depth += 1;
        let fits: Rc<[Fit]> = self.fits(&GRAMMAR[name], at).into();
        self.depth -= 1;
        self.known.insert((name, at), fits.clone());
        fits
    }

    fn fits(&mut self, pattern: &'static Pattern, at: usize) -> Vec<Fit> {
        let source = self.source;
        let silent = |end: usize| (end, Vec::new());
        match pattern {
            _ if self.spent >= FUEL => Vec::new(),
            Pattern::Word { stem, suffix } => {
                let Some(end) = source.spells(source.skip(at), stem.iter().copied()) else {
                    return Vec::new();
                };
                if source.attached(end).is_none_or(|next| !next.is_russian()) || suffix.is_some() {
                    self.furthest = self.furthest.max(end);
                }
                let Some(suffix) = suffix else { return vec![silent(end)] };
                let ends = endings(source, end)
                    .filter_map(|end| source.spells(end, suffix.iter().copied()));
                ends.map(silent).collect()
            }
            Pattern::Signs(signs) => {
                let step = |at: usize, sign: char| (source.sign(at)? == sign).then_some(at + 1);
                let end = (at..=source.skip(at)).find_map(|at| signs.chars().try_fold(at, step));
                end.map(silent).into_iter().collect()
            }
            Pattern::Rule(name) => self.rule(name, at).to_vec(),
            Pattern::Terminal(terminal) => {
                let fits = terminal.fits(source, self.players, at).into_iter();
                fits.map(|(end, text)| (end, text.map(Node::Text).into_iter().collect())).collect()
            }
            Pattern::Emit(text) => vec![(at, vec![Node::Text((*text).to_owned())])],
            Pattern::Tagged(tag, inner) => {
                let wrap = |(end, nodes): Fit| match *tag {
                    "quiet" => silent(end),
                    _ => (end, vec![Node::Tagged(tag, nodes.into())]),
                };
                self.fits(inner, at).into_iter().map(wrap).fold(Vec::new(), with)
            }
            Pattern::Sequence(parts) => {
                let start = vec![silent(at)];
                let step = |fits: Vec<Fit>, part| {
                    Some(self.then(&fits, part)).filter(|fits| !fits.is_empty())
                };
                parts.iter().try_fold(start, step).unwrap_or_default()
            }
            Pattern::Choice(options) => {
                options.iter().flat_map(|option| self.fits(option, at)).fold(Vec::new(), with)
            }
            Pattern::Repeat(inner) => {
                let (mut all, mut last) = (Vec::new(), self.fits(inner, at));
                while !last.is_empty() {
                    let next = self.then(&last, inner);
                    self.spent += all.len();
                    all = last.into_iter().fold(all, with);
                    last = next;
                }
                all
            }
        }
    }

    /// Each of the matches so far, continued by a pattern.
    fn then(&mut self, fits: &[Fit], pattern: &'static Pattern) -> Vec<Fit> {
        let mut longer = Vec::new();
        for (at, before) in fits {
            for (end, after) in self.fits(pattern, *at) {
                self.spent += 1 + before.len() + longer.len();
                longer = with(longer, (end, [&before[..], &after].concat()));
            }
        }
        longer
    }
}

/// Two readings of one stretch are enough to know that it is ambiguous.
fn with(mut fits: Vec<Fit>, new: Fit) -> Vec<Fit> {
    if fits.iter().filter(|fit| fit.0 == new.0).count() < 2 && !fits.contains(&new) {
        fits.push(new);
    }
    fits
}
