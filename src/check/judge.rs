//! Compares marks with the solver's scores, and tells slips from their consequences.

use itertools::{Itertools, izip};

use super::claim::Mark;
use super::report::{Doubt, Findings, Kind, Mistake, Subject};
use crate::explain::best_move;
use crate::game::{Rules, State};
use crate::solve::{Budget, Known, Score, Solver};

/// Judges the marks, and returns the pupil's view of the game for judging what rests on it.
pub fn judge(solver: &mut Solver, marks: &[Mark], findings: &mut Findings) -> Known {
    solver.allow(Budget::FULL);
    let truths = solver.scores(&marks.iter().map(|mark| mark.state).collect_vec());
    let mut beliefs = Known::default();
    let mut wrong: Vec<(&Mark, Score)> = Vec::new();
    for (mark, truth) in marks.iter().zip(truths) {
        let Some(truth) = truth else {
            let (sheet, cell) = (mark.place.sheet.clone(), mark.place.cell.to_string());
            findings.doubts.push(Doubt::ScoreUnknown { sheet, cell });
            continue;
        };
        findings.checked += 1;
        if !mark.claim.holds(truth) {
            wrong.push((mark, truth));
            beliefs.insert(mark.state, mark.claim.as_belief());
        } else if truth != Score::Over {
            beliefs.entry(mark.state).or_insert(truth);
        }
    }
    let mut kinds = kinds(solver, &wrong, &beliefs);
    // In a game with cycles, wrong cells can each follow from the next.
    if !kinds.contains(&Kind::Root)
        && let Some(earliest) =
            wrong.iter().position_min_by_key(|(mark, _)| mark.claim.as_belief().layer())
    {
        kinds[earliest] = Kind::Root;
    }
    for ((mark, expected), kind) in wrong.into_iter().zip(kinds) {
        let proof = (kind == Kind::Root).then(|| best_move(solver, &mark.state)).flatten();
        let subject = Subject::Score { state: mark.state, found: mark.claim, expected, proof };
        findings.mistakes.push(Mistake { place: mark.place.clone(), kind, subject });
    }
    beliefs
}

/// A move may lead to a cell that the pupil left blank. They may have worked it out from their
/// own cells or known its true score, and a mark that follows either way is no new slip.
fn kinds(solver: &mut Solver, wrong: &[(&Mark, Score)], beliefs: &Known) -> Vec<Kind> {
    if wrong.is_empty() {
        return Vec::new();
    }
    let rules: &Rules = solver.rules;
    let states = wrong.iter().map(|(mark, _)| mark.state).collect_vec();
    let steps = states.iter().flat_map(|state| rules.steps(state).unwrap_or_default());
    let blanks: Vec<State> =
        steps.map(|step| step.to).filter(|to| !beliefs.contains_key(to)).collect();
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
    let kind = |((mark, _), derived, informed): (&(&Mark, Score), Option<Score>, Option<Score>)| {
        let follows =
            [derived, informed].into_iter().flatten().any(|score| mark.claim.holds(score));
        if follows { Kind::Follows } else { Kind::Root }
    };
    izip!(wrong, derived, informed).map(kind).collect()
}
