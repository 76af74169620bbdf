//! Sorts a statement's sentences into the rules and the tasks.

use std::ops::Range;
use std::rc::Rc;

use itertools::Itertools;

use super::doubt::Doubt;
use super::matcher::Matcher;
use super::node::Node;
use super::source::Source;
use super::terminals::Players;
use crate::text::shortened;

const MAX_QUOTE: usize = 400;
/// Reading stops after this many sentences that are not understood.
const MAX_DOUBTS: usize = 20;
/// These tell of a start. After the rules, they belong to the next question alone.
const START_TAGS: [&str; 3] = ["start", "limit", "skips-over"];

/// Something that a sentence says.
#[derive(Clone, Debug)]
pub struct Fact {
    pub node: Node,
    pub sentence: Rc<str>,
}

/// A question with the sentences that lead up to it and follow it.
#[derive(Debug, Default)]
pub struct Task {
    pub label: String,
    /// False if it follows another question with no label between them.
    pub is_labelled: bool,
    pub text: String,
    pub facts: Vec<Fact>,
    pub has_unknown_sentence: bool,
    /// Such a sentence seems to give a start, or a premise.
    pub may_have_start: bool,
    pub may_have_premise: bool,
}

#[derive(Debug, Default)]
pub struct Outline {
    pub players: Players,
    pub rules: Vec<Fact>,
    pub tasks: Vec<Task>,
    /// The sentences that speak of so many heaps, as «в обеих кучах» does of two.
    pub heap_counts: Vec<(usize, String)>,
    pub doubts: Vec<Doubt>,
}

#[derive(Default)]
struct Reader {
    outline: Outline,
    /// Labels that wait for their questions: a PDF may give two in a row.
    labels: Vec<String>,
    /// What has been said for the next question.
    next: Task,
    is_past_rules: bool,
}

impl Fact {
    pub fn text(&self) -> String {
        self.sentence.to_string()
    }

    pub fn unclear(&self) -> Doubt {
        Doubt::UnclearRule { text: self.text() }
    }

    pub fn against(&self, other: &Fact) -> Doubt {
        Doubt::Contradiction { text: self.text(), other: other.text() }
    }
}

pub fn tagged<'a>(facts: &'a [Fact], tag: &str) -> impl Iterator<Item = &'a Fact> {
    facts.iter().filter(move |fact| fact.node.tag() == tag)
}

impl Outline {
    pub fn new(source: &Source) -> Outline {
        let (mut reader, mut at) = (Reader::default(), 0);
        while source.skip(at) < source.glyphs.len() && reader.outline.doubts.len() < MAX_DOUBTS {
            let (start, players) = (source.skip(at), reader.outline.players.clone());
            let mut matcher = Matcher::new(source, &players);
            let fit = matcher.longest("piece", start);
            at = fit.as_ref().map_or_else(|| source.sentence_end(start), |(end, _)| *end);
            let quote = |span: Range<usize>| shortened(&source.quote(span), MAX_QUOTE);
            let text = quote(start..at);
            if let Some((_, nodes)) = fit {
                let mut has = |rule: &'static str| (start..at).any(|at| matcher.starts(rule, at));
                let is_of_two = has("two-heaps") || nodes.iter().any(|node| node.holds("a == b"));
                let counts = [is_of_two.then_some(2), has("three-heaps").then_some(3)];
                let counts = counts.into_iter().flatten().map(|count| (count, text.clone()));
                reader.outline.heap_counts.extend(counts);
                reader.take(nodes, text.into());
                continue;
            }
            let clause = (matcher.furthest..at).find(|&at| source.glyphs[at].is_apart);
            let clause =
                clause.filter(|&clause| clause > start + 20).map(|clause| quote(clause..at));
            let mut matcher = Matcher::new(source, &players);
            let mut has = |rule: &'static str| {
                (start..at).any(|at| source.glyphs[at].is_apart && matcher.starts(rule, at))
            };
            let is_question = source.sign(at - 1) == Some('?') || has("asks");
            let [regulates, answers, is_of_winning, is_of_starts] =
                ["regulates", "answers", "of-winning", "of-starts"].map(has);
            let tells = is_of_winning && matcher.starts("tells", start);
            let may_be_task = !regulates && reader.has_moves();
            match reader.outline.tasks.last_mut() {
                Some(task)
                    if may_be_task
                        && answers
                        && reader.next.text.is_empty()
                        && reader.labels.is_empty() =>
                {
                    task.say(&text, true);
                }
                _ if may_be_task && (is_question || tells) => {
                    reader.next.say(&text, true);
                    reader.next.may_have_start |= is_of_starts;
                    reader.next.may_have_premise |= tells;
                    reader.is_past_rules = true;
                    if is_question {
                        reader.close_task();
                    }
                }
                _ => reader.outline.doubts.push(match clause {
                    Some(clause) => Doubt::UnknownClause { text, clause },
                    None => Doubt::UnknownSentence { text },
                }),
            }
        }
        reader.expect_no_task();
        // A label that heads nothing shows that the copy was cut short.
        if let Some(label) = reader.labels.pop().filter(|_| !reader.outline.tasks.is_empty()) {
            reader.outline.tasks.push(Task { label, text: "…".into(), ..Task::default() });
        }
        reader.outline.label_tasks();
        reader.outline
    }

    pub fn all(&self, tag: &'static str) -> impl Iterator<Item = &Fact> {
        tagged(&self.rules, tag)
    }

    pub fn get(&self, tag: &'static str) -> Option<&Fact> {
        self.all(tag).next()
    }

    /// What ends the game: said outright, or else as the winner's goal.
    pub fn ending(&self) -> Option<&Fact> {
        self.get("end").or(self.get("goal"))
    }

    /// The condition on which it depends whether the last move wins.
    pub fn conditional_win(&self) -> Option<&Fact> {
        self.get("last-if").or(self.get("other-if"))
    }

    /// How many heaps the opening speaks of.
    pub fn heaps(&self) -> Option<usize> {
        self.get("heaps")?.node.text().parse().ok()
    }

    /// Which of the names moves first.
    pub fn first_player(&self) -> usize {
        usize::from(self.get("first").is_some_and(|first| first.node.text() == "1"))
    }

    /// Three bare questions are tasks 19 to 21. A bare one after a labelled one is part of its task.
    fn label_tasks(&mut self) {
        let labels = self.tasks.iter().map(|task| task.label.clone()).collect_vec();
        let bare = labels.iter().take_while(|label| label.is_empty()).count();
        let first = match labels.get(bare) {
            Some(label) => {
                label.parse::<usize>().map_or(1, |next| next.saturating_sub(bare).max(1))
            }
            None if bare == 3 => 19,
            None => 1,
        };
        for (index, task) in self.tasks.iter_mut().enumerate() {
            let last = labels[..=index].iter().rfind(|label| !label.is_empty());
            task.label = last.cloned().unwrap_or_else(|| (first + index).to_string());
        }
    }
}

impl Task {
    fn say(&mut self, sentence: &str, is_unknown: bool) {
        self.text = format!("{} {sentence}", self.text).trim().to_owned();
        self.has_unknown_sentence |= is_unknown;
    }

    pub fn nodes(&self, tag: &'static str) -> impl Iterator<Item = &Node> {
        tagged(&self.facts, tag).map(|fact| &fact.node)
    }
}

impl Reader {
    fn has_moves(&self) -> bool {
        self.outline.get("moves").is_some()
    }

    fn take(&mut self, nodes: Vec<Node>, sentence: Rc<str>) {
        let is_asked = nodes.iter().any(|node| node.tag() == "ask");
        let (waiting, closed) =
            (self.next.facts.len(), self.outline.tasks.last().map(|task| task.facts.len()));
        for node in nodes {
            self.place(Fact { node, sentence: sentence.clone() });
        }
        if self.next.facts.len() > waiting {
            self.next.say(&sentence, false);
        }
        if let Some(task) =
            self.outline.tasks.last_mut().filter(|task| Some(task.facts.len()) > closed)
        {
            task.say(&sentence, false);
        }
        if is_asked {
            self.close_task();
        }
    }

    fn place(&mut self, fact: Fact) {
        let (tag, text) = (fact.node.tag(), fact.text());
        let is_repeat = self.outline.rules.iter().any(|known| known.node == fact.node);
        match tag {
            "label" => {
                self.expect_no_task();
                self.is_past_rules |= self.has_moves();
                self.labels.push(fact.node.text());
            }
            "credit" if self.is_past_rules || !self.has_moves() => {}
            "ask" | "premise" | "refers" | "slip" => {
                self.is_past_rules = true;
                self.next.facts.push(fact);
            }
            _ if self.is_past_rules && START_TAGS.contains(&tag) => self.next.facts.push(fact),
            "credit" | "order" | "ends" | "narrow" => {
                match self.outline.tasks.last_mut().filter(|_| self.next.text.is_empty()) {
                    Some(task) => task.facts.push(fact),
                    None => self.outline.doubts.push(Doubt::StraySentence { text }),
                }
            }
            "avoidable" => self.outline.rules.push(fact),
            // Some sites repeat the rules for each task.
            _ if self.is_past_rules && is_repeat => {}
            _ if self.is_past_rules => self.outline.doubts.push(Doubt::LateRule { text }),
            _ => {
                if let ("names", [first, second]) = (tag, fact.node.children()) {
                    self.outline.players = Players([first.text(), second.text()]);
                }
                self.outline.rules.push(fact);
            }
        }
    }

    fn close_task(&mut self) {
        // Of several labels, one that heads the rules and is repeated counts once.
        self.labels.dedup();
        let label = if self.labels.is_empty() { String::new() } else { self.labels.remove(0) };
        let is_labelled = !label.is_empty();
        self.outline.tasks.push(Task { label, is_labelled, ..std::mem::take(&mut self.next) });
    }

    /// Sentences that led up to no question would otherwise be lost.
    fn expect_no_task(&mut self) {
        let text = std::mem::take(&mut self.next).text;
        self.outline.doubts.extend((!text.is_empty()).then_some(Doubt::StraySentence { text }));
    }
}
