//! Which of the game's questions the tables answer by themselves.

use itertools::Itertools;
use rustc_hash::{FxHashMap, FxHashSet};

use super::Judge;
use super::moves::position;
use crate::check::claim::{Claim, Statement};
use crate::check::readings::Reading;
use crate::check::report::{Place, Proof};
use crate::check::workings::Workings;
use crate::game::{Class, Find, Position, State, Symmetry, Test};
use crate::solve::{Budget, Score};
use crate::workbook::Sheet;

/// No move table goes deeper than this many moves of the winner.
const DEEPEST_PROOF: u32 = 4;

/// What the tables say of each position, with its heaps sorted if their order is of no account.
struct Said {
    symmetry: Symmetry,
    claims: FxHashMap<Position, Vec<Claim>>,
    moves: FxHashSet<(Position, Position)>,
    /// Where the trees begin. A move may be worked out in a tree of its own.
    starts: FxHashSet<Position>,
    /// The positions that have a total which wins at once.
    winning: FxHashSet<Position>,
}

impl Judge<'_, '_> {
    pub(super) fn what_is_shown(&mut self, readings: &[(&Sheet, &Reading)]) {
        let said = self.gather(readings);
        self.solver.allow(Budget::FULL);
        for (question, asked) in self.key.game.questions.iter().enumerate() {
            let Some(answer) = self.key.answer(question).filter(|own| !own.starts.is_empty())
            else {
                continue;
            };
            let is_shown = answer.starts.iter().all(|start| {
                self.is_marked(&said, &asked.find, &start.state)
                    || self.is_proved(&said, &asked.find, &start.state)
            });
            if is_shown && self.by_own_table(answer) == answer.values {
                self.findings.shown.push(question);
            }
        }
        for (sheet, reading) in readings {
            for &(at, start) in &reading.starts {
                let proof = self.proof(&said, Place::on(sheet, at), start);
                self.findings.proofs.push(proof);
            }
        }
    }

    fn gather(&self, readings: &[(&Sheet, &Reading)]) -> Said {
        let rules = &self.key.game.rules;
        let (symmetry, workings) = (rules.symmetry(), Workings::new(rules));
        let (claims, moves, winning) = Default::default();
        let starts = readings.iter().flat_map(|(_, reading)| &reading.starts);
        let starts = starts.map(|(_, start)| symmetry.sorted(start.position)).collect();
        let mut said = Said { symmetry, claims, moves, starts, winning };
        for (_, statement) in readings.iter().flat_map(|(_, reading)| &reading.said) {
            match *statement {
                Statement::Score { state, claim } => {
                    said.claims.entry(said.key(&state)).or_default().push(claim)
                }
                Statement::Working { state, pattern, found }
                    if workings.shows_a_win(pattern, &state, found) =>
                {
                    said.winning.insert(said.key(&state));
                }
                Statement::Move { from, ref to, .. } => {
                    said.moves.extend(
                        position(to)
                            .map(|to| (symmetry.sorted(from.position), symmetry.sorted(to))),
                    );
                }
                _ => {}
            }
        }
        said
    }

    fn truth(&mut self, state: &State) -> Option<Score> {
        self.solver.scores(&[*state])[0]
    }

    fn after(&self, state: &State) -> Vec<State> {
        self.key
            .game
            .rules
            .steps(state)
            .unwrap_or_default()
            .into_iter()
            .map(|step| step.to)
            .collect()
    }

    /// Whether the marks of a matrix or a strip show that a start has the property asked for.
    fn is_marked(&mut self, said: &Said, find: &Find, start: &State) -> bool {
        let Some(truth) = self.truth(start) else { return false };
        let claims = said.claims(start);
        let has_sign =
            claims.iter().any(|claim| matches!(claim, Claim::Wins(_) | Claim::Exactly(_)));
        let has_length =
            claims.iter().any(|claim| matches!(claim, Claim::Lasts(_) | Claim::Exactly(_)));
        let is_true = claims.iter().all(|claim| claim.holds(truth));
        match find {
            Find::Winner | Find::Starts(Test::Is(Class::Win(None) | Class::Loss(None))) => {
                has_sign && is_true
            }
            Find::Starts(test) if truth.passes(test).is_some() => has_sign && has_length && is_true,
            // The −1 layer runs along the edge of the +1 area, and so shows it too.
            Find::Starts(test) if test.depth() == Some(1) => {
                let is_edge =
                    |claims: &Vec<Claim>| claims.contains(&Claim::Exactly(Score::Loss(1)));
                let is_won =
                    |state: &State| said.claims(state).contains(&Claim::Exactly(Score::Win(1)));
                self.after(start).iter().any(is_won) || said.claims.values().any(is_edge)
            }
            Find::Starts(_) => has_sign && has_length && is_true,
        }
    }

    /// Whether the moves and totals that are written out prove that a start has the property.
    fn is_proved(&mut self, said: &Said, find: &Find, start: &State) -> bool {
        if *find != Find::Starts(Test::blunder()) {
            return self.proves_score(said, start);
        }
        let shown = self
            .after(start)
            .into_iter()
            .filter(|to| said.has_move(start, to) || said.moves.is_empty());
        shown
            .collect_vec()
            .iter()
            .any(|to| self.truth(to) == Some(Score::Win(1)) && self.proves_score(said, to))
    }

    /// A win needs one best move with its proof, and a loss every move with its proof.
    fn proves_score(&mut self, said: &Said, state: &State) -> bool {
        match self.truth(state) {
            Some(Score::Over) => true,
            Some(Score::Win(1)) if said.winning.contains(&said.key(state)) => true,
            Some(Score::Win(moves @ ..=DEEPEST_PROOF)) => {
                let best = self.best_steps(state, moves);
                best.iter()
                    .any(|step| said.has_move(state, &step.to) && self.proves_score(said, &step.to))
            }
            Some(Score::Loss(..=DEEPEST_PROOF)) => self
                .after(state)
                .iter()
                .all(|to| said.has_move(state, to) && self.proves_score(said, to)),
            _ => false,
        }
    }

    /// The first question that a tree's start answers and the tree proves, or else the first that
    /// it answers.
    fn proof(&mut self, said: &Said, place: Place, start: State) -> Proof {
        let key = self.key;
        let is_answer = |question: &usize| {
            let mut starts = key.answer(*question).into_iter().flat_map(|answer| &answer.starts);
            starts.any(|own| said.key(&own.state) == said.key(&start))
        };
        let questions = (0..key.game.questions.len()).filter(is_answer).collect_vec();
        let mut proves =
            |&question: &usize| self.is_proved(said, &key.game.questions[question].find, &start);
        let proved = questions.iter().copied().find(|question| proves(question));
        let question = proved.or(questions.first().copied());
        Proof { place, start: start.position, question, is_proved: proved.is_some() }
    }
}

impl Said {
    fn key(&self, state: &State) -> Position {
        self.symmetry.sorted(state.position)
    }

    fn claims(&self, state: &State) -> &[Claim] {
        self.claims.get(&self.key(state)).map_or(&[], Vec::as_slice)
    }

    fn has_move(&self, from: &State, to: &State) -> bool {
        self.moves.contains(&(self.key(from), self.key(to))) || self.starts.contains(&self.key(to))
    }
}
