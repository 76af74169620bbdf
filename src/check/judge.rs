//! Compares marks with the solver's scores, and tells slips from their consequences.

use itertools::{Itertools, izip};

use super::marks::Mark;
use super::report::{Doubt, Findings, Kind, Mistake, Subject};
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
        if !agrees(mark.score, truth) {
            wrong.push((mark, truth));
            // To the player who moves there, a game believed to be over is a game won.
            beliefs.insert(
                mark.state,
                if mark.score == Score::Over { Score::Loss(0) } else { mark.score },
            );
        } else if truth != Score::Over {
            beliefs.entry(mark.state).or_insert(truth);
        }
    }
    let mut kinds = kinds(solver, &wrong, &beliefs);
    // In a game with cycles, wrong cells can each follow from the next.
    if !kinds.contains(&Kind::Root)
        && let Some(earliest) = wrong.iter().position_min_by_key(|(mark, _)| mark.score.layer())
    {
        kinds[earliest] = Kind::Root;
    }
    let mistakes = wrong.iter().zip(kinds).map(|(&(mark, expected), kind)| Mistake {
        place: mark.place.clone(),
        kind,
        subject: Subject::Score { state: mark.state, found: mark.score, expected },
    });
    findings.mistakes.extend(mistakes);
    beliefs
}

/// A spreadsheet turns a typed `-0` into 0.
pub fn agrees(mark: Score, truth: Score) -> bool {
    mark == truth || (mark, truth) == (Score::Over, Score::Loss(0))
}

/// A move may lead to a cell that the pupil left blank. They may have worked it out from their
/// own cells or known its true score, and a mark that follows either way is no new slip.
fn kinds(solver: &mut Solver, wrong: &[(&Mark, Score)], beliefs: &Known) -> Vec<Kind> {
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
            [derived, informed].into_iter().flatten().any(|score| agrees(mark.score, score));
        if follows { Kind::Follows } else { Kind::Root }
    };
    izip!(wrong, derived, informed).map(kind).collect()
}
