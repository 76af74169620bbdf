//! What a sentence says, as a tree whose tags the grammar names.

use std::rc::Rc;

use itertools::Itertools;

pub const HEAP_NAMES: [&str; 3] = ["a", "b", "c"];

#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Node {
    /// A piece of the language of game files.
    Text(String),
    Tagged(&'static str, Rc<[Node]>),
}

impl Node {
    pub fn tag(&self) -> &'static str {
        match self {
            Node::Text(_) => "",
            Node::Tagged(tag, _) => tag,
        }
    }

    pub fn children(&self) -> &[Node] {
        match self {
            Node::Text(_) => &[],
            Node::Tagged(_, children) => children,
        }
    }

    pub fn all(&self, tag: &str) -> impl Iterator<Item = &Node> {
        self.children().iter().filter(move |child| child.tag() == tag)
    }

    pub fn get(&self, tag: &str) -> Option<&Node> {
        self.all(tag).next()
    }

    pub fn has(&self, tag: &str) -> bool {
        self.get(tag).is_some()
    }

    /// Whether this very piece of text, or a node with this tag, is anywhere inside.
    pub fn holds(&self, piece: &str) -> bool {
        match self {
            Node::Text(text) => text == piece,
            Node::Tagged(tag, children) => {
                *tag == piece || children.iter().any(|child| child.holds(piece))
            }
        }
    }

    /// The text that stands directly in this node.
    pub fn text(&self) -> String {
        match self {
            Node::Text(text) => text.clone(),
            Node::Tagged(..) => self.all("").map(Node::text).join(" "),
        }
    }

    pub fn text_of(&self, tag: &str) -> Option<String> {
        self.get(tag).map(Node::text)
    }

    pub fn texts_of(&self, tag: &str) -> Vec<String> {
        self.all(tag).map(Node::text).collect()
    }

    /// The condition that this node holds, for a game of so many heaps.
    pub fn condition(&self, heaps: usize) -> String {
        let parts =
            self.children().iter().filter(|child| !["of", "exactly"].contains(&child.tag()));
        let parts = parts.map(|child| child.condition(heaps)).collect_vec();
        match (self.tag(), &parts[..]) {
            ("", _) => self.text(),
            ("is", _) => said_of(&self.text_of("of").unwrap_or_default(), &parts.join(" "), heaps),
            ("chain", [low, left, middle, right, high]) => {
                format!("({low} {left} {middle} and {middle} {right} {high})")
            }
            ("square", [side]) => format!("{side}*{side}"),
            _ => parts.join(" "),
        }
    }
}

fn said_of(subject: &str, predicate: &str, heaps: usize) -> String {
    let about = |subject: &str| format!("({})", predicate.replace('_', &format!("({subject})")));
    let names = &HEAP_NAMES[..heaps];
    let joined = |word: &str| format!("({})", names.iter().map(|name| about(name)).join(word));
    let is_simple = heaps > 1 && predicate.matches('_').count() == 1;
    match subject {
        "some" if is_simple && predicate.starts_with("_ >") => {
            about(&format!("max({})", names.join(", ")))
        }
        "some" if is_simple && predicate.starts_with("_ <") => {
            about(&format!("min({})", names.join(", ")))
        }
        "some" => joined(" or "),
        "each" => joined(" and "),
        _ => about(subject),
    }
}

/// Puts other text in place of each of some names in an expression.
pub fn substituted(text: &str, changes: &[(&str, &str)]) -> String {
    let runs = text.chars().chunk_by(char::is_ascii_alphabetic);
    let change = |run: String| match changes.iter().find(|(name, _)| *name == run) {
        Some((_, new)) => format!("({new})"),
        None => run,
    };
    runs.into_iter().map(|(_, run)| change(run.collect())).collect()
}
