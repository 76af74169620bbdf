//! Decides what a matrix or a strip says: read against the game, or against the game as the
//! pupil took it to be, or not at all.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::causes::{self, Truths, WrongIdea};
use super::claim::{Claim, Statement};
use super::doubt::{Doubt, Query};
use super::evidence::Piece;
use super::follows;
use super::layouts::Table;
use super::readings::paint::{self, Palette};
use super::readings::{Meaning, Panel, Reading, costs, typed};
use super::report::Note;
use super::workings::Workings;
use crate::game::{Rules, State};
use crate::solve::{Budget, Score, Solver};
use crate::text::Notation;

/// So many slips are believed of any table, however small.
const FEW_SLIPS: usize = 3;
/// Beyond that, no more than one in so many of the telling cells. A cell is telling if its true
/// score is not +1 or 0, which most cells of any table have.
const ONE_SLIP_IN: usize = 3;

/// A reading is established if it has so many telling cells for each that is wrong or unexplained.
const ESTABLISHED: usize = 10;

pub struct Reader<'a> {
    pub palette: &'a Palette<'a>,
    pub notation: Option<Notation>,
}

impl Reader<'_> {
    /// Takes the cheapest of the tables, which are the same cells under other readings of the axes.
    pub fn decide<'s>(
        &self,
        tables: Vec<Table<'s>>,
        solver: &mut Solver,
    ) -> Option<(Table<'s>, Reading)> {
        solver.allow(Budget::FULL);
        let read = tables.into_iter().map(|table| {
            let scores = solver.scores(&table.states());
            let reading = self.read(&table, solver.rules, &scores);
            (table, reading)
        });
        let (table, reading) =
            read.min_by(|(_, left), (_, right)| left.cost.total_cmp(&right.cost))?;
        let reading = self.reconsider(&table, reading, solver);
        Some((table, reading))
    }

    fn read(&self, table: &Table, rules: &Rules, scores: &Truths) -> Reading {
        let panels = Panel::all(table, rules, scores);
        let mut reading: Reading =
            panels.iter().map(|&panel| typed::read(panel, self.notation)).collect();
        reading.add(paint::read(&panels, &reading, self.palette));
        ask_for_signs(table, reading)
    }

    /// Looks again at a reading that has more than one slip, or leaves something unexplained.
    fn reconsider(&self, table: &Table, reading: Reading, solver: &mut Solver) -> Reading {
        if reading.trouble() <= 1 {
            return reading;
        }
        let comparison = follows::compare(solver, table.sheet, &reading);
        let slips = comparison.slips();
        if slips <= 1 && reading.trouble() == comparison.wrong.len() {
            return reading;
        }
        let is_telling =
            |truth: &&Option<Score>| !matches!(truth, Some(Score::Win(1) | Score::Over));
        let telling = comparison.truths.iter().filter(is_telling).count();
        let is_mostly_wrong = slips > FEW_SLIPS && slips * ONE_SLIP_IN > telling;
        let is_established = reading.trouble() * ESTABLISHED <= telling;
        match self.wrong_idea(table, &reading, is_established, solver) {
            Some((WrongIdea::OtherThreshold { end }, _)) => {
                unread(table, |sheet, range| Doubt::OtherGame { sheet, range, end })
            }
            Some((cause, other)) => Reading { cause: Some(cause), ..other },
            None if is_mostly_wrong && !self.palette.is_settled(table) => {
                unread(table, |sheet, range| Doubt::NotScores { sheet, range })
            }
            None => reading,
        }
    }

    /// The idea under which the table reads better than it does in the true game, with that reading.
    fn wrong_idea(
        &self,
        table: &Table,
        reading: &Reading,
        is_established: bool,
        solver: &mut Solver,
    ) -> Option<(WrongIdea, Reading)> {
        let (true_rules, states) = (solver.rules, table.states());
        let spots: FxHashMap<State, usize> = states.iter().copied().zip(0..).collect();
        let refutes = |scores: &Truths, state: State, claim: Claim| {
            scores[spots[&state]].is_some_and(|score| !claim.holds(score))
        };
        let truths = solver.scores(&states);
        let is_false = |(_, statement): &(Piece, Statement)| match *statement {
            Statement::Score { state, claim } => refutes(&truths, state, claim),
            Statement::Working { state, pattern, found } => {
                !Workings::new(true_rules).fits(pattern, &state, found)
            }
            _ => false,
        };
        causes::diagnose(true_rules, &states, reading.trouble(), |cause, rules, scores| {
            // Reading is slow, and marks that are nearly all right keep their meanings.
            let refuted = reading.claims().filter(|own| refutes(scores, own.state, own.claim));
            if is_established && refuted.count() > reading.trouble() {
                return None;
            }
            let other = self.read(table, rules, scores);
            let is_better = other.cost + costs::IDEA < reading.cost;
            // A colour would fit any way of counting just by changing its meaning.
            let is_fair = !cause.is_about_counting() || keeps_colours(reading, &other);
            // An idea explains false marks. It does not explain them away.
            let explains = || {
                other.said.iter().any(is_false)
                    && !drops_a_colour(reading, &other)
                    && tells_colours_apart(&other)
            };
            (is_better && is_fair && explains()).then(|| (other.trouble(), other))
        })
    }
}

fn keeps_colours(before: &Reading, after: &Reading) -> bool {
    let colours = |reading: &Reading| {
        let notes = reading.notes.iter().map(|(_, note)| note.clone());
        notes
            .filter(|note| matches!(note, Note::Colour { meaning: Meaning::Claim(_), .. }))
            .collect_vec()
    };
    colours(before) == colours(after)
}

/// Whether every colour is understood, and most have meanings of their own. Any paint fits a game
/// in which all is +1.
fn tells_colours_apart(reading: &Reading) -> bool {
    let is_of_a_colour = |query: &Query| matches!(query.doubt, Doubt::ColourMeaning { .. });
    let colours = reading.notes.iter().filter_map(|(_, note)| match *note {
        Note::Colour { fill, meaning: Meaning::Claim(claim) } => Some((fill, claim)),
        _ => None,
    });
    let (fills, claims): (FxHashSet<_>, FxHashSet<_>) = colours.unzip();
    !reading.queries.iter().any(is_of_a_colour)
        && (fills.is_empty() || 2 * claims.len() > fills.len())
}

/// Whether a colour that made a claim is left aside.
fn drops_a_colour(before: &Reading, after: &Reading) -> bool {
    let claiming = |reading: &Reading, is_claiming: bool| {
        let fills = reading.notes.iter().filter_map(|(_, note)| match *note {
            Note::Colour { fill, meaning } => {
                (matches!(meaning, Meaning::Claim(_)) == is_claiming).then_some(fill)
            }
            _ => None,
        });
        fills.collect_vec()
    };
    let (aside, kept) = (claiming(after, false), claiming(after, true));
    claiming(before, true).iter().any(|fill| aside.contains(fill) && !kept.contains(fill))
}

fn unread(table: &Table, doubt: impl FnOnce(String, String) -> Doubt) -> Reading {
    let mut query = Query::about(table.sheet, table.pieces(), doubt);
    query.include(table.headings.iter().copied().filter(|piece| matches!(piece, Piece::Value(_))));
    query.into()
}

/// A number with nothing to give its sign says how long the game lasts, but not who wins.
fn ask_for_signs(table: &Table, mut reading: Reading) -> Reading {
    let is_length = |statement: &Statement| {
        matches!(statement, Statement::Score { claim: Claim::Lasts(_), .. })
    };
    let has_signs = reading.claims().any(|own| !matches!(own.claim, Claim::Lasts(_)));
    let lengths = reading.said.extract_if(.., |(_, statement)| !has_signs && is_length(statement));
    let lengths: Vec<Piece> = lengths.map(|(piece, _)| piece).collect();
    if !lengths.is_empty() {
        reading.queries.push(Query::about(table.sheet, lengths, |sheet, range| Doubt::NoSigns {
            sheet,
            range,
        }));
    }
    reading
}
