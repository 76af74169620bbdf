//! What is known of a sheet's colours before a table is read.

use rustc_hash::FxHashSet;

use crate::check::choice::Hints;
use crate::check::claim::Claim;
use crate::check::layouts::Table;
use crate::check::readings::{Meaning, Reading, Reason};
use crate::check::report::Note;
use crate::game::State;
use crate::workbook::Fill;
use crate::workbook::manifest::BOX_COLOUR;

pub struct Palette<'h> {
    hints: &'h Hints,
    legend: Vec<(Fill, Claim)>,
    /// What the colours meant in the sheet's earlier tables.
    earlier: Vec<(Fill, Claim)>,
    /// How those tables were painted.
    painted: FxHashSet<(State, Fill)>,
}

impl<'h> Palette<'h> {
    pub fn new(hints: &'h Hints, legend: Vec<(Fill, Claim)>) -> Palette<'h> {
        Palette { hints, legend, earlier: Vec::new(), painted: FxHashSet::default() }
    }

    /// Keeps how a table was painted and read.
    pub fn remember(&mut self, table: &Table, reading: &Reading) {
        let is_marking = |fill: Fill| {
            let background = Note::Colour { fill, meaning: Meaning::Aside(Reason::Background) };
            !reading.notes.iter().any(|(_, note)| *note == background)
        };
        let painted = table.spots.iter().filter_map(|spot| Some((spot.state, spot.fill?)));
        self.painted.extend(painted.filter(|&(_, fill)| is_marking(fill)));
        for (_, note) in &reading.notes {
            if let Note::Colour { fill, meaning: Meaning::Claim(claim) } = *note
                && !self.earlier.contains(&(fill, claim))
            {
                self.earlier.push((fill, claim));
            }
        }
    }

    /// Whether the teacher has said what some colour of the table claims, and so that the table
    /// is about this game.
    pub fn is_settled(&self, table: &Table) -> bool {
        let mut claiming = self.hints.colours().filter(|(_, claim)| claim.is_some());
        let fills = || table.spots.iter().filter_map(|spot| spot.fill);
        claiming.any(|(colour, _)| fills().any(|fill| fill.colour == colour))
    }

    /// What the teacher, or else the legend, says that a fill means.
    pub(super) fn given(&self, fill: Fill) -> Option<Meaning> {
        let by_teacher = self.hints.colours().find(|(colour, _)| *colour == fill.colour);
        let by_teacher = by_teacher
            .map(|(_, claim)| claim.map_or(Meaning::Aside(Reason::Dismissed), Meaning::Claim));
        let by_legend = self.legend.iter().find(|(own, _)| *own == fill);
        // It shows which cells to fill in, even when they are pasted into another workbook.
        let of_a_form = (fill.colour == BOX_COLOUR).then_some(Meaning::Aside(Reason::Decoration));
        by_teacher.or(by_legend.map(|&(_, claim)| Meaning::Claim(claim))).or(of_a_form)
    }

    pub(super) fn earlier(&self) -> &[(Fill, Claim)] {
        &self.earlier
    }

    /// Whether an earlier table has shown the sheet's paint to be about this game.
    pub(super) fn is_anchored(&self) -> bool {
        !self.earlier.is_empty()
    }

    pub(super) fn was_painted(&self, state: State, fill: Fill) -> bool {
        self.painted.contains(&(state, fill))
    }
}
