//! The numbers on a sheet that could be positions.

use rustc_hash::FxHashSet;

use crate::check::evidence::Evidence;
use crate::game::{Position, Rules, State, Symmetry};
use crate::workbook::{Address, Value};

/// As many adjacent numbers as there are heaps, or one text such as `(7, 31)`.
pub struct Node {
    pub at: Address,
    /// How many cells it takes.
    pub width: u32,
    pub numbers: Vec<f64>,
    /// As it is written. `None` if a number is not whole.
    pub position: Option<Position>,
    /// The position with its heaps sorted, if the game does not tell them apart.
    pub key: Option<Position>,
    /// The keys that its moves lead to, whether or not the game has ended or a move is barred.
    pub next: Vec<Position>,
    pub is_finished: bool,
    pub parent: Option<usize>,
    pub children: Vec<usize>,
}

impl Node {
    pub fn at(evidence: &Evidence, rules: &Rules, symmetry: Symmetry, at: Address) -> Option<Node> {
        let text = if rules.heaps > 1 { evidence.value(at).as_text() } else { None };
        let in_text = text.and_then(|text| {
            let parts = text.trim().trim_start_matches('(').trim_end_matches(')').split([',', ';']);
            let numbers = parts.map(|part| part.trim().parse::<i32>().ok().map(f64::from));
            numbers.collect::<Option<Vec<f64>>>().filter(|numbers| numbers.len() == rules.heaps)
        });
        let in_cells = || {
            let numbers =
                (0..rules.heaps as i64).map(|heap| evidence.value(at.offset(0, heap)?).number());
            numbers.collect::<Option<Vec<f64>>>()
        };
        let width = if in_text.is_some() { 1 } else { rules.heaps as u32 };
        let numbers = in_text.or_else(in_cells)?;
        let position: Option<Position> =
            numbers.iter().map(|&number| Value::Number(number).integer()).collect();
        let state = position.map(|position| State::fresh(&position));
        let steps = state.iter().flat_map(|state| rules.steps_past_the_end(state));
        Some(Node {
            at,
            width,
            numbers,
            position,
            key: position.map(|position| symmetry.sorted(position)),
            next: steps.map(|step| symmetry.sorted(step.to.position)).collect(),
            is_finished: state.is_some_and(|state| rules.ending(&state) != Ok(None)),
            parent: None,
            children: Vec::new(),
        })
    }

    pub fn is_linked(&self) -> bool {
        self.parent.is_some() || !self.children.is_empty()
    }

    pub fn leads_to(&self, other: &Node) -> bool {
        other.key.is_some_and(|key| self.next.contains(&key))
    }

    pub fn cells(&self) -> impl Iterator<Item = Address> + use<> {
        let at = self.at;
        (0..self.width).filter_map(move |offset| at.offset(0, offset.into()))
    }

    /// The cell so many columns after its last.
    pub fn beside(&self, gap: u32) -> Option<Address> {
        self.at.offset(0, i64::from(self.width + gap))
    }
}

/// The numbers that equal the one above, as does all that leads up to them on their row: a parent
/// that is written again on each of its lines.
pub fn repeats(evidence: &Evidence) -> FxHashSet<Address> {
    let mut repeats = FxHashSet::default();
    let is_number = |at: &Address| evidence.value(*at).number().is_some();
    for (at, value) in evidence.values().filter(|(_, value)| value.number().is_some()) {
        let equals =
            |rows: i64| at.offset(rows, 0).is_some_and(|other| evidence.value(other) == value);
        let is_repeat = match at.offset(0, -1).filter(is_number) {
            Some(left) => repeats.contains(&left),
            None => {
                (equals(-2) || equals(1)) && !at.offset(-1, -1).is_some_and(|own| is_number(&own))
            }
        };
        if equals(-1) && is_repeat {
            repeats.insert(at);
        }
    }
    repeats
}
