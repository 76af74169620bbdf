//! Reads the values of a panel, in the cheapest of the ways that pupils write them.

use itertools::Itertools;

use super::costs::{self, Bits};
use super::{Panel, Reading, Reason};
use crate::check::causes::WrongIdea;
use crate::check::choice::Ruling;
use crate::check::claim::{Claim, Statement};
use crate::check::decision::{Candidate, Decision, decide};
use crate::check::doubt::{Doubt, Query};
use crate::check::evidence::Piece;
use crate::check::layouts::Shape;
use crate::check::report::Note;
use crate::check::workings::{Pattern, Workings};
use crate::solve::Score;
use crate::text::Notation;
use crate::workbook::Value;

/// A longer text is a remark or an answer, and not a mark.
const LONGEST_MARK: usize = 9;
/// Fewer values than this, with no sign among them, could be anything.
const FEWEST_IN_A_LINE: usize = 4;
const FEWEST_IN_A_MATRIX: usize = 9;

/// A script that cannot read one value in so many is not the one that they are in.
const ONE_UNREAD_IN: usize = 5;

/// A way of writing about positions.
#[derive(Clone, Copy, PartialEq)]
enum Script {
    Scores(Notation),
    /// 1 for any win and −1 for any loss.
    Signs,
    /// N with no sign.
    Lengths,
    /// 1 or a cross where the claim holds, and 0 or nothing elsewhere.
    Flags(Claim),
    Working(Pattern),
    /// Best totals from a formula with a `$` too many.
    ExtraDollar,
    /// П1, В1, П2 and В2 for whose turn it is.
    Movers,
}

/// The spots of a panel that hold something which may be a mark.
struct Marks<'a> {
    panel: Panel<'a>,
    cells: Vec<usize>,
    workings: Workings<'a>,
}

/// `notation` is the teacher's word on what the letters mean.
pub fn read(panel: Panel, notation: Option<Notation>) -> Reading {
    let is_mark = |index: &usize| match panel.spots[*index].value {
        Value::Blank => false,
        Value::Text(text) => text.trim().chars().count() <= LONGEST_MARK,
        _ => true,
    };
    let cells = panel.open().filter(is_mark).collect_vec();
    if cells.is_empty() {
        return Reading::default();
    }
    let marks = Marks { panel, cells, workings: Workings::new(panel.rules) };
    let candidates = marks.scripts(notation).into_iter().map(|script| marks.candidate(script));
    // Signed values are scores, however wrong. Whether of this game is decided later.
    let has_signs = 2 * marks.values().filter(|value| is_signed(value)).count() > marks.cells.len()
        || marks.values().filter(|value| is_signed(value)).count() >= 2 && marks.are_small();
    let unread = costs::UNREAD_VALUE * marks.cells.len() as f64;
    match decide(candidates.collect(), if has_signs { f64::INFINITY } else { unread }) {
        Decision::Sure(best) => marks.account(&best),
        Decision::Ambiguous(best, rival) => {
            Reading { cost: best.cost, ..marks.question(&[best.meaning, rival.meaning]) }
        }
        // They are left for whatever else may explain them.
        Decision::Unread if marks.are_few() => Reading { cost: unread, ..Reading::default() },
        Decision::Unread => Reading { cost: unread, ..marks.question(&[]) },
    }
}

/// Whether the value is a score with a sign or a letter.
pub fn is_signed(value: &Value) -> bool {
    let is_plain =
        |text: &str| text.trim_start_matches(['\'', ' ']).starts_with(|c: char| c.is_ascii_digit());
    match value {
        Value::Number(number) => *number < 0.0,
        Value::Text(text) => !is_plain(text) && Claim::parse(text, Notation::Outcome).is_some(),
        _ => false,
    }
}

/// Whether the value is a В or a П, whose sense depends on the notation.
fn is_lettered(value: &Value) -> bool {
    value.as_text().is_some_and(|text| {
        Claim::parse(text, Notation::Signed).is_none()
            && Claim::parse(text, Notation::Outcome).is_some()
    })
}

fn is_bare(value: &Value, notation: Notation) -> bool {
    matches!(Claim::read(value, notation), Some(Claim::Wins(_)))
}

/// Whether a flag is raised or lowered; `None` if the value is no flag.
fn flag(value: &Value) -> Option<bool> {
    match (value, value.integer()) {
        (_, Some(number @ (0 | 1))) => Some(number == 1),
        (Value::Truth(truth), _) => Some(*truth),
        (Value::Text(text), _) => match text.trim().to_lowercase().as_str() {
            "x" | "х" | "*" | "v" | "✓" | "да" | "yes" => Some(true),
            "нет" | "no" => Some(false),
            _ => None,
        },
        _ => None,
    }
}

impl Marks<'_> {
    fn values(&self) -> impl Iterator<Item = &Value> {
        self.cells.iter().map(|&index| self.panel.spots[index].value)
    }

    fn piece(&self, index: usize) -> Piece {
        Piece::Value(self.panel.spots[index].at)
    }

    fn are_few(&self) -> bool {
        let is_matrix = self.panel.table.shape == Shape::Matrix;
        self.cells.len() < if is_matrix { FEWEST_IN_A_MATRIX } else { FEWEST_IN_A_LINE }
    }

    /// Whether the numbers are of the size of scores, rather than of heaps.
    fn are_small(&self) -> bool {
        const LARGEST_SCORE: f64 = 40.0;
        self.values().filter_map(Value::number).all(|number| number.abs() <= LARGEST_SCORE)
    }

    /// The scripts that are worth trying, the plainest first.
    fn scripts(&self, notation: Option<Notation>) -> Vec<Script> {
        let has_letters = self.values().any(is_lettered);
        let notations = match notation {
            Some(given) => vec![given],
            None if has_letters => vec![Notation::Outcome, Notation::Player],
            None => vec![Notation::Signed],
        };
        let has_signs = self.values().any(is_signed);
        let mut scripts = Vec::new();
        if has_signs || !self.are_few() {
            scripts.extend(notations.into_iter().map(Script::Scores));
        }
        let is_painted = || self.panel.table.spots.iter().any(|spot| spot.fill.is_some());
        scripts
            .extend((has_letters && notation.is_none() && is_painted()).then_some(Script::Movers));
        if self.are_few() {
            return scripts;
        }
        scripts.push(if has_signs { Script::Signs } else { Script::Lengths });
        let raised =
            self.cells.iter().filter(|&&index| flag(self.panel.spots[index].value) == Some(true));
        let layers =
            raised.filter_map(|&index| self.panel.scores[index]).unique().take(8).collect_vec();
        scripts.extend(layers.iter().copied().map(Claim::Exactly).map(Script::Flags));
        if layers.len() > 1 {
            scripts.extend([true, false].map(Claim::Wins).map(Script::Flags));
        }
        scripts.extend(self.working());
        scripts.retain(|&script| {
            matches!(script, Script::Scores(_) | Script::Movers) || self.is_mostly_in(script)
        });
        scripts
    }

    fn is_mostly_in(&self, script: Script) -> bool {
        let unread = self.cells.iter().filter(|&&index| self.statement(script, index).is_none());
        unread.count() * ONE_UNREAD_IN <= self.cells.len()
    }

    fn working(&self) -> Option<Script> {
        let spots = self.cells.iter().map(|&index| &self.panel.spots[index]);
        let numbers =
            spots.filter_map(|spot| Some((spot.state, number(spot.value)?))).collect_vec();
        if self.panel.table.shape == Shape::Strip {
            let patterns = self.workings.patterns(numbers.iter().map(|(state, _)| *state));
            return (!numbers.is_empty())
                .then(|| Script::Working(self.workings.likeliest(&patterns, &numbers)));
        }
        let pattern = self
            .workings
            .likeliest(&Pattern::TOTALS, numbers.get(..).filter(|all| !all.is_empty())?);
        let is_wrong =
            |(state, found): &&(_, f64)| !self.workings.fits(Pattern::Best, state, *found);
        let has_extra_dollar = pattern == Pattern::Best && {
            let wrong = numbers.iter().filter(is_wrong).copied().collect_vec();
            self.workings.shows_extra_dollar(&wrong, &self.panel.spots[0].state)
        };
        Some(if has_extra_dollar { Script::ExtraDollar } else { Script::Working(pattern) })
    }

    /// What a spot says in a script, if anything.
    fn statement(&self, script: Script, index: usize) -> Option<Statement> {
        let (state, value) = (self.panel.spots[index].state, self.panel.spots[index].value);
        let working = |pattern| Some(Statement::Working { state, pattern, found: number(value)? });
        let claim = match script {
            Script::Scores(notation) => Claim::read(value, notation)?,
            Script::Signs => Claim::Wins(value.integer().filter(|number| number.abs() == 1)? > 0),
            Script::Lengths => Claim::Lasts(value.integer()?.try_into().ok()?),
            Script::Flags(claim) if flag(value)? => claim,
            Script::Flags(Claim::Exactly(score)) => Claim::Not(score),
            Script::Flags(claim) => Claim::Wins(claim != Claim::Wins(true)),
            Script::Working(pattern) => return working(pattern),
            Script::ExtraDollar => return working(Pattern::Best),
            Script::Movers => return None,
        };
        Some(Statement::Score { state, claim })
    }

    fn is_false(&self, statement: &Statement, index: usize) -> bool {
        match *statement {
            Statement::Score { claim, .. } => self.panel.refutes(index, claim),
            Statement::Working { state, pattern, found } => {
                !self.workings.fits(pattern, &state, found)
            }
            _ => false,
        }
    }

    fn candidate(&self, script: Script) -> Candidate<Script> {
        if script == Script::Movers {
            let cost = |value| if is_signed(value) { costs::MOVER } else { costs::UNREAD_VALUE };
            return Candidate {
                meaning: script,
                cost: self.values().map(cost).sum(),
                misfits: Vec::new(),
            };
        }
        let (mut misfits, mut unread) = (Vec::new(), 0);
        for &index in &self.cells {
            match self.statement(script, index) {
                Some(statement) => {
                    misfits.extend(self.is_false(&statement, index).then_some(index))
                }
                None => unread += 1,
            }
        }
        let slips = match script {
            Script::ExtraDollar => costs::IDEA,
            _ => costs::WRONG_VALUE * misfits.len() as f64,
        };
        let cost = self.cost_of_script(script) + slips + costs::UNREAD_VALUE * f64::from(unread);
        Candidate { meaning: script, cost, misfits }
    }

    fn cost_of_script(&self, script: Script) -> Bits {
        let gaps = |claim: Option<Claim>| {
            let is_gap = |&index: &usize| {
                *self.panel.spots[index].value == Value::Blank
                    && claim.is_none_or(|claim| !self.panel.refutes(index, claim))
            };
            costs::GAP * self.panel.open().filter(is_gap).count() as f64
        };
        match script {
            // Bare letters, like bare signs, are written under every position.
            Script::Scores(notation) if self.values().all(|value| is_bare(value, notation)) => {
                gaps(None).min(costs::IDEA)
            }
            Script::Scores(_) | Script::Movers => 0.0,
            Script::Signs => costs::UNUSUAL + gaps(None),
            Script::Flags(claim @ Claim::Exactly(score)) => {
                costs::UNUSUAL + costs::layer(score) + gaps(Some(claim))
            }
            Script::Flags(claim) => 2.0 * costs::UNUSUAL + gaps(Some(claim)),
            Script::Lengths | Script::Working(_) | Script::ExtraDollar => costs::UNUSUAL,
        }
    }

    fn account(&self, best: &Candidate<Script>) -> Reading {
        let (script, panel) = (best.meaning, self.panel);
        let mut reading = Reading { cost: best.cost, ..Reading::default() };
        match script {
            Script::ExtraDollar => reading.cause = Some(WrongIdea::ExtraDollar),
            _ => reading.misfits = best.misfits.len(),
        }
        for &index in &self.cells {
            let spot = &panel.spots[index];
            match self.statement(script, index) {
                Some(statement) => reading.said.push((self.piece(index), statement)),
                None if script == Script::Movers => {
                    reading
                        .ignore(is_signed(spot.value).then(|| self.piece(index)), Reason::Movers);
                }
                None if matches!(script, Script::Working(_)) && is_lettered(spot.value) => {
                    reading.ignore([self.piece(index)], Reason::Movers);
                }
                None => reading.queries.push(Query::unreadable(panel.table.sheet, spot.at)),
            }
        }
        // A 0 in a finished cell is a score like any other. What else fits there is no mistake.
        for index in (0..panel.spots.len()).filter(|&index| panel.is_finished(index)) {
            match self.statement(script, index) {
                Some(zero @ Statement::Score { claim: Claim::Exactly(Score::Over), .. }) => {
                    reading.said.push((self.piece(index), zero));
                }
                Some(working @ Statement::Working { .. }) if !self.is_false(&working, index) => {
                    reading.ignore([self.piece(index)], Reason::PastTheEnd);
                }
                _ => {}
            }
        }
        reading.notes.extend(self.note(script).map(|note| (panel.spots[self.cells[0]].at, note)));
        reading
    }

    fn note(&self, script: Script) -> Option<Note> {
        match script {
            Script::Scores(notation @ (Notation::Outcome | Notation::Player))
                if self.values().any(is_lettered) =>
            {
                Some(Note::Notation(notation))
            }
            Script::Flags(claim) => Some(Note::Flag(claim)),
            Script::Signs => Some(Note::Flag(Claim::Wins(true))),
            Script::Working(Pattern::Best) | Script::ExtraDollar => Some(Note::BestTotals),
            Script::Working(Pattern::Own | Pattern::Sum) => Some(Note::PlainTotals),
            _ => None,
        }
    }

    /// Asks about all the marks, which could be in any of these scripts.
    fn question(&self, scripts: &[Script]) -> Reading {
        let sheet = self.panel.table.sheet;
        let pieces = self.cells.iter().map(|&index| self.piece(index)).collect_vec();
        let uncalculated =
            pieces.iter().find(|piece| *sheet.value(piece.at()) == Value::NotCalculated);
        let is_of_letters = |script: &Script| matches!(script, Script::Scores(_) | Script::Movers);
        let query = if let Some(piece) = uncalculated {
            Query::new(sheet, Query::unreadable(sheet, piece.at()).doubt, pieces)
        } else if !scripts.is_empty() && scripts.iter().all(is_of_letters) {
            let query =
                Query::about(sheet, pieces, |sheet, range| Doubt::WhichNotation { sheet, range });
            query.offering([Notation::Outcome, Notation::Player].map(Ruling::Notation))
        } else {
            Query::about(sheet, pieces, |sheet, range| Doubt::NotScores { sheet, range })
        };
        query.into()
    }
}

/// A truth value counts as 1 or 0, as it does in a formula.
fn number(value: &Value) -> Option<f64> {
    match value {
        Value::Truth(truth) => Some(f64::from(*truth)),
        _ => value.number(),
    }
}
