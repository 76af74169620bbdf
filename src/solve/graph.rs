//! The general method: list the positions that can arise, then score them back from the end.
//!
//! The graph grows one move at a time, so it serves for games without end too. A score is
//! reported only if no position that is still unexamined lies near enough to change it.

use std::collections::{BTreeMap, VecDeque};
use std::iter;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::score::{Finding, Layer, Score};
use crate::game::{Ending, Fault, Rules, State, Step};

/// Scores that need no further search.
pub type Known = FxHashMap<State, Score>;

pub struct Graph<'a> {
    rules: &'a Rules,
    /// In the order of discovery, so the first `nodes.len()` are the examined ones.
    states: IndexSet<State, FxBuildHasher>,
    nodes: Vec<Node>,
    /// For each state, the newest of the moves that lead to it.
    last_arrival: Vec<Option<u32>>,
    arrivals: Vec<Arrival>,
    /// Moves generated so far, kept or not.
    work: usize,
    /// What kept some state from being examined.
    pub fault: Option<Fault>,
}

#[derive(Clone, Copy)]
enum Node {
    Finished(Layer),
    Scored(Score),
    Branching {
        /// The different states that it leads to, counted as they are linked.
        moves: u32,
    },
    /// A rule could not be applied here.
    Faulty,
}

/// A link in the list of moves that lead to one state.
struct Arrival {
    from: u32,
    previous: Option<u32>,
}

impl<'a> Graph<'a> {
    pub fn new(rules: &'a Rules) -> Graph<'a> {
        Graph {
            rules,
            states: IndexSet::default(),
            nodes: Vec::new(),
            last_arrival: Vec::new(),
            arrivals: Vec::new(),
            work: 0,
            fault: None,
        }
    }

    /// Adds a state unless it is there, and gives its index.
    pub fn add(&mut self, state: State) -> usize {
        let (index, is_new) = self.states.insert_full(state);
        if is_new {
            self.last_arrival.push(None);
        }
        index
    }

    pub fn states(&self) -> impl ExactSizeIterator<Item = &State> {
        self.states.iter()
    }

    /// States found plus moves generated: a measure of both time and memory.
    pub fn work(&self) -> usize {
        self.states.len() + self.work
    }

    /// Examines the states one move further out, for as long as `may_go_on` allows.
    /// Returns whether it got through them and found still more.
    pub fn grow(
        &mut self,
        known: impl Fn(&State) -> Option<Score>,
        may_go_on: impl Fn(&Graph) -> bool,
    ) -> bool {
        let mut steps = Vec::new();
        for index in self.nodes.len()..self.states.len() {
            if !may_go_on(self) {
                return false;
            }
            steps.clear();
            let node = match known(&self.states[index]) {
                Some(Score::Over) | None => self.examine(&self.states[index], &mut steps),
                Some(score) => Ok(Node::Scored(score)),
            };
            self.work += steps.len();
            let mut node = node.unwrap_or_else(|fault| {
                self.fault.get_or_insert(fault);
                Node::Faulty
            });
            if let Node::Branching { moves } = &mut node {
                let links_before = self.arrivals.len();
                steps.iter().for_each(|step| self.link(index, step.to));
                *moves = (self.arrivals.len() - links_before) as u32;
            }
            self.nodes.push(node);
        }
        self.nodes.len() < self.states.len()
    }

    fn examine(&self, state: &State, steps: &mut Vec<Step>) -> Result<Node, Fault> {
        let ending = self.rules.ending(state)?;
        if ending.is_none() {
            self.rules.push_steps(state, steps)?;
        }
        if steps.is_empty() {
            return Ok(Node::Finished(Layer::finished(ending, self.rules)));
        }
        // Nothing beats winning at once, so the other moves need not be followed.
        for step in steps.iter() {
            if self.rules.ending(&step.to)? == Some(Ending::LastMoveWon) {
                return Ok(Node::Scored(Score::Win(1)));
            }
        }
        Ok(Node::Branching { moves: 0 })
    }

    fn link(&mut self, from: usize, to: State) {
        let to = self.add(to);
        if self.parents(to).next() != Some(from) {
            let previous = self.last_arrival[to].replace(self.arrivals.len() as u32);
            self.arrivals.push(Arrival { from: from as u32, previous });
        }
    }

    /// The states with a move to this one, the newest first.
    fn parents(&self, index: usize) -> impl Iterator<Item = usize> {
        let arrival = |link: Option<u32>| link.map(|link| &self.arrivals[link as usize]);
        iter::successors(arrival(self.last_arrival[index]), move |last| arrival(last.previous))
            .map(|arrival| arrival.from as usize)
    }

    /// What is proved of each state, in the order of [`Graph::states`].
    pub fn findings(&self) -> Vec<Finding> {
        let found = self.layers().into_iter().zip(self.horizons()).enumerate();
        let finding = |(index, found): (usize, (Option<Layer>, Option<Layer>))| match (
            self.nodes.get(index),
            found,
        ) {
            (None | Some(Node::Faulty), _) => Finding::Open { earliest: Layer::WON, wins: None },
            (Some(Node::Finished(_)), _) => Finding::Known(Score::Over),
            (_, (layer, None)) => Finding::Known(layer.map_or(Score::Draw, Layer::score)),
            (_, (Some(layer), Some(horizon))) if layer <= horizon => Finding::Known(layer.score()),
            (_, (layer, Some(earliest))) => {
                Finding::Open { earliest, wins: layer.map(Layer::is_win) }
            }
        };
        found.map(finding).collect()
    }

    /// The method taught in class. A position with a move into a lost layer is won in the
    /// next; one whose last move has just turned out to lead into a won layer is lost in it.
    fn layers(&self) -> Vec<Option<Layer>> {
        let mut layer_of = vec![None; self.states.len()];
        let mut hopes = vec![0; self.states.len()];
        let mut layers: BTreeMap<Layer, Vec<usize>> = BTreeMap::new();
        for (index, node) in self.nodes.iter().enumerate() {
            match *node {
                Node::Finished(layer) => layer_of[index] = Some(layer),
                Node::Scored(score) => layer_of[index] = score.layer(),
                Node::Branching { moves } => hopes[index] = moves,
                Node::Faulty => {}
            }
            if let Some(layer) = layer_of[index] {
                layers.entry(layer).or_default().push(index);
            }
        }
        while let Some((layer, members)) = layers.pop_first() {
            for parent in members.into_iter().flat_map(|member| self.parents(member)) {
                hopes[parent] -= 1;
                if layer_of[parent].is_none() && (!layer.is_win() || hopes[parent] == 0) {
                    layer_of[parent] = Some(layer.next());
                    layers.entry(layer.next()).or_default().push(parent);
                }
            }
        }
        layer_of
    }

    /// For each state, the earliest layer that an unexamined state could put it in;
    /// `None` if play cannot reach one.
    fn horizons(&self) -> Vec<Option<Layer>> {
        let is_blind = |index: &usize| matches!(self.nodes.get(*index), None | Some(Node::Faulty));
        let blind = (0..self.states.len()).filter(is_blind);
        let mut queue: VecDeque<_> = blind.map(|index| (index, first_layer(self.rules))).collect();
        let mut horizons = vec![None; self.states.len()];
        while let Some((index, horizon)) = queue.pop_front() {
            for parent in self.parents(index) {
                if horizons[parent].is_none() {
                    horizons[parent] = Some(horizon.next());
                    queue.push_back((parent, horizon.next()));
                }
            }
        }
        horizons
    }
}

/// The earliest layer that any position of this game can be in.
pub fn first_layer(rules: &Rules) -> Layer {
    if rules.has_forfeits() && !rules.forfeit_counts { Layer::WON } else { Layer::LOST }
}
