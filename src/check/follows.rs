//! Tells a pupil's slips from what follows from them, by reasoning on from the pupil's own cells.

use itertools::{Itertools, izip};

use super::claim::Claim;
use super::evidence::Piece;
use super::readings::{Reading, ScoreClaim};
use super::report::Kind;
use crate::game::{Rules, State};
use crate::solve::{Budget, Known, Score, Solver};
use crate::workbook::Sheet;

/// The claims of one reading, set against the true scores.
pub struct Comparison {
    /// In reading order.
    pub claims: Vec<ScoreClaim>,
    /// One for each claim; `None` where it is not known.
    pub truths: Vec<Option<Score>>,
    /// The index of each false claim.
    pub wrong: Vec<(usize, Kind)>,
    /// The game as the pupil sees it.
    pub beliefs: Known,
}

impl Comparison {
    pub fn slips(&self) -> usize {
        self.wrong.iter().filter(|(_, kind)| *kind == Kind::Root).count()
    }
}

pub fn compare(solver: &mut Solver, sheet: &Sheet, reading: &Reading) -> Comparison {
    let claims = reading.claims().sorted_by_key(|own| own.piece.at());
    // A cell's value and its fill may say the same.
    let claims =
        claims.dedup_by(|a, b| a.piece.at() == b.piece.at() && a.claim == b.claim).collect_vec();
    solver.allow(Budget::FULL);
    let truths = solver.scores(&claims.iter().map(|own| own.state).collect_vec());
    let (mut beliefs, mut wrong) = (Known::default(), Vec::new());
    for (index, (&ScoreClaim { state, claim, .. }, truth)) in claims.iter().zip(&truths).enumerate()
    {
        match *truth {
            Some(truth) if !claim.holds(truth) => {
                wrong.push(index);
                beliefs.insert(state, claim.as_belief(truth));
            }
            Some(Score::Over) | None => {}
            Some(truth) => _ = beliefs.entry(state).or_insert(truth),
        }
    }
    let false_claims =
        wrong.iter().map(|&index| (claims[index].state, claims[index].claim)).collect_vec();
    let mut kinds = kinds(solver, &false_claims, &beliefs);
    // One conditional format is one slip, however many cells it colours wrongly or leaves out.
    let is_by_rule = |index: &usize| match claims[*index] {
        ScoreClaim { piece: Piece::Fill(at), claim, .. } => {
            sheet.is_coloured_by_rule(at) || matches!(claim, Claim::Not(_))
        }
        _ => false,
    };
    let by_rule = wrong.iter().positions(is_by_rule).filter(|&own| kinds[own] == Kind::Root);
    by_rule.skip(1).collect_vec().into_iter().for_each(|own| kinds[own] = Kind::Follows);
    // In a game with cycles, wrong cells can each follow from the next.
    let earliest = false_claims.iter().position_min_by_key(|(state, _)| beliefs[state].layer());
    if !kinds.contains(&Kind::Root)
        && let Some(earliest) = earliest
    {
        kinds[earliest] = Kind::Root;
    }
    Comparison { claims, truths, wrong: wrong.into_iter().zip(kinds).collect(), beliefs }
}

/// A move may lead to a cell that the pupil left blank. They may have worked it out from their
/// own cells or known its true score, and a mark that follows either way is no new slip.
fn kinds(solver: &mut Solver, wrong: &[(State, Claim)], beliefs: &Known) -> Vec<Kind> {
    if wrong.len() <= 1 {
        return vec![Kind::Root; wrong.len()];
    }
    let rules: &Rules = solver.rules;
    let states = wrong.iter().map(|(state, _)| *state).collect_vec();
    let steps = states.iter().flat_map(|state| rules.steps(state).unwrap_or_default());
    let blanks = steps.map(|step| step.to).filter(|to| !beliefs.contains_key(to)).collect_vec();
    let truths = blanks.iter().zip(solver.scores(&blanks));
    let mut informed = beliefs.clone();
    informed.extend(
        truths.filter_map(|(&state, score)| Some((state, score.filter(|&s| s != Score::Over)?))),
    );

    let [derived, informed] = [beliefs.clone(), informed].map(|known| {
        let mut pupil = Solver::assuming(rules, known);
        pupil.allow(Budget::GLANCE);
        pupil.conclusions(&states)
    });
    let kind =
        |((_, claim), derived, informed): (&(State, Claim), Option<Score>, Option<Score>)| {
            let follows = [derived, informed].into_iter().flatten().any(|score| claim.holds(score));
            if follows { Kind::Follows } else { Kind::Root }
        };
    izip!(wrong, derived, informed).map(kind).collect()
}
