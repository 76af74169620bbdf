//! Chooses how to score positions, remembers the results, and keeps the work within limits.

use std::cell::OnceCell;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::{Graph, Known, first_layer};
use super::period::Period;
use super::score::{Finding, Layer, Score};
use super::sweep::{Plain, Refusal, Sweep};
use super::truth::Truth;
use crate::game::{Class, Fault, Rules, State, Step, Test};
use crate::watch::Watch;

/// Up to this many positions the general method is as quick as the fast path.
const FEW_POSITIONS: usize = 10_000;

/// From this heap on, a period is worth looking for.
const LARGE_HEAP: i64 = 100_000;

/// How much one question or one table may cost.
#[derive(Clone, Copy, Debug)]
pub struct Budget {
    /// The positions in one graph.
    pub positions: usize,
    /// Positions plus moves, over all graphs.
    pub work: usize,
    /// The cells of the fast path's table.
    pub cells: usize,
}

impl Budget {
    /// A few seconds and under 1 GiB.
    pub const FULL: Budget = Budget { positions: 3_000_000, work: 40_000_000, cells: 200_000_000 };
    /// About a second, for a table in the default window.
    pub const MODEST: Budget = Budget { positions: 600_000, work: 8_000_000, cells: 100_000_000 };
    /// Too little to notice, for a table that was not asked for.
    pub const GLANCE: Budget = Budget { positions: 100_000, work: 1_000_000, cells: 10_000_000 };
}

pub struct Solver<'a> {
    pub rules: &'a Rules,
    pub watch: Watch,
    known: Known,
    /// Some of `known` is taken on trust, so nothing may be concluded from the rules alone.
    pub is_trusting: bool,
    plain: Option<Plain>,
    sweep: Option<Sweep>,
    period: OnceCell<Option<Period>>,
    budget: Budget,
    /// The first rule that could not be applied since the budget was set.
    pub fault: Option<Fault>,
    /// The game is known to be finite, but its table is past the budget.
    pub too_large: bool,
}

impl<'a> Solver<'a> {
    pub fn new(rules: &'a Rules) -> Solver<'a> {
        let plain = Plain::of(rules);
        Solver { plain, is_trusting: false, ..Solver::assuming(rules, Known::default()) }
    }

    /// A solver that reports its progress. Once cancelled, it acts as if its budget were spent.
    pub fn watched(rules: &'a Rules, watch: &Watch) -> Solver<'a> {
        Solver { watch: watch.clone(), ..Solver::new(rules) }
    }

    /// A solver that takes these scores on trust and reasons on from them, as a pupil does.
    pub fn assuming(rules: &'a Rules, known: Known) -> Solver<'a> {
        Solver {
            rules,
            watch: Watch::default(),
            known,
            is_trusting: true,
            plain: None,
            sweep: None,
            period: OnceCell::new(),
            budget: Budget::FULL,
            fault: None,
            too_large: false,
        }
    }

    /// Starts a new piece of work. What has been proved is kept.
    pub fn allow(&mut self, budget: Budget) {
        (self.budget, self.fault, self.too_large) = (budget, None, false);
    }

    /// Takes work done elsewhere from the budget, and says whether any is left.
    pub fn spend(&mut self, work: usize) -> bool {
        self.budget.work = self.budget.work.saturating_sub(work);
        self.budget.work > 0 && !self.watch.is_cancelled()
    }

    /// The score of each state, or `None` where the budget does not reach to prove it.
    pub fn scores(&mut self, states: &[State]) -> Vec<Option<Score>> {
        self.solve(states, None).into_iter().map(Finding::score).collect()
    }

    /// Like [`Solver::scores`], with what is known of the states that stay unscored.
    pub fn findings(&mut self, states: &[State]) -> Vec<Finding> {
        let findings = self.solve(states, None).into_iter().zip(states);
        let best = |(finding, state): (Finding, &State)| match finding {
            Finding::Open { wins: None, .. } => self.periodic(state).unwrap_or(finding),
            _ => finding,
        };
        findings.map(best).collect()
    }

    /// The period of a take-away game.
    pub fn period(&self) -> Option<&Period> {
        let find = || if self.is_trusting { None } else { Period::of(self.rules) };
        self.period.get_or_init(find).as_ref()
    }

    fn periodic(&self, state: &State) -> Option<Finding> {
        self.period()?.finding(state)
    }

    /// What the period says of these states, if every heap is large.
    fn by_period(&self, states: &[State]) -> Option<Vec<Finding>> {
        let is_large = |state: &State| state.position[0] > LARGE_HEAP;
        states.iter().map(|state| is_large(state).then(|| self.periodic(state))?).collect()
    }

    /// The score that each state gets from the scores of the states one move away,
    /// whatever is known or assumed of the state itself.
    pub fn conclusions(&mut self, states: &[State]) -> Vec<Option<Score>> {
        let rules = self.rules;
        let steps: Vec<_> = states.iter().map(|state| rules.steps(state).ok()).collect();
        let next: Vec<State> = steps.iter().flatten().flatten().map(|step| step.to).collect();
        let scores: FxHashMap<&State, Option<Score>> =
            next.iter().zip(self.scores(&next)).collect();
        let layer = |step: Step| self.layer(&step.to, scores[&step.to]?);
        let conclusion = |steps: Option<Vec<Step>>| {
            let layers: Option<Vec<Option<Layer>>> = steps?.into_iter().map(layer).collect();
            Some(Score::before(&layers?))
        };
        steps.into_iter().map(conclusion).collect()
    }

    /// The layer of a position with this score; `Some(None)` for a draw.
    pub fn layer(&self, state: &State, score: Score) -> Option<Option<Layer>> {
        match score {
            Score::Over => Some(Some(Layer::finished(self.rules.ending(state).ok()?, self.rules))),
            score => Some(score.layer()),
        }
    }

    /// Whether each state is proved to pass a test.
    pub fn passes(&mut self, test: &Test, states: &[State]) -> Option<Vec<bool>> {
        let sure = |truth: Truth| (truth != Truth::Maybe).then_some(truth == Truth::Yes);
        self.test(test, states).ok()?.into_iter().map(sure).collect()
    }

    /// Whether each state passes a test, looking no further ahead than the test needs.
    pub(super) fn test(&mut self, test: &Test, states: &[State]) -> Result<Vec<Truth>, Fault> {
        Ok(match test {
            Test::Constant(value) => vec![Truth::from(*value); states.len()],
            Test::Is(class) => {
                let findings = self.solve(states, Some(*class));
                findings.into_iter().map(|finding| finding.is(*class)).collect()
            }
            Test::Any(inner) => self.test_moves(inner, states, Truth::No, Truth::max)?,
            Test::All(inner) => self.test_moves(inner, states, Truth::Yes, Truth::min)?,
            Test::Not(inner) => self.test(inner, states)?.into_iter().map(|truth| !truth).collect(),
            Test::And(left, right) => self.test_both(left, right, states, Truth::No, Truth::min)?,
            Test::Or(left, right) => self.test_both(left, right, states, Truth::Yes, Truth::max)?,
        })
    }

    /// Tries `right` only where `left` is not `decisive`.
    fn test_both(
        &mut self,
        left: &Test,
        right: &Test,
        states: &[State],
        decisive: Truth,
        join: fn(Truth, Truth) -> Truth,
    ) -> Result<Vec<Truth>, Fault> {
        let mut truths = self.test(left, states)?;
        let open = truths.iter_mut().zip(states).filter(|(truth, _)| **truth != decisive);
        let (open, states): (Vec<&mut Truth>, Vec<State>) = open.unzip();
        for (truth, other) in open.into_iter().zip(self.test(right, &states)?) {
            *truth = join(*truth, other);
        }
        Ok(truths)
    }

    /// Tests the positions one move away, each once, and joins the results for each state.
    fn test_moves(
        &mut self,
        test: &Test,
        states: &[State],
        without_moves: Truth,
        join: fn(Truth, Truth) -> Truth,
    ) -> Result<Vec<Truth>, Fault> {
        let mut next: IndexSet<State, FxBuildHasher> = IndexSet::default();
        let mut moves: Vec<Vec<usize>> = Vec::new();
        for state in states {
            let steps = self.rules.steps(state)?;
            if !self.spend(steps.len()) || next.len() > self.budget.positions {
                return Ok(vec![Truth::Maybe; states.len()]);
            }
            moves.push(steps.iter().map(|step| next.insert_full(step.to).0).collect());
        }
        let truths = self.test(test, &Vec::from_iter(next))?;
        let joined =
            |moves: Vec<usize>| moves.iter().map(|&to| truths[to]).fold(without_moves, join);
        Ok(moves.into_iter().map(joined).collect())
    }

    /// Searches until each state is known to be of `class` or not; with none, until it is scored.
    fn solve(&mut self, states: &[State], class: Option<Class>) -> Vec<Finding> {
        let is_settled = |finding: &Finding| match class {
            Some(class) => finding.is(class) != Truth::Maybe,
            None => finding.score().is_some(),
        };
        let findings = self.by_period(states);
        if let Some(findings) = findings.filter(|findings| {
            findings.iter().all(is_settled) || findings.iter().all(|f| self.is_out_of_reach(*f))
        }) {
            return findings;
        }
        // Whether a position is in a given layer shows within this many moves.
        let enough =
            class.and_then(Layer::of).map(|layer| layer.next().0 - first_layer(self.rules).0);
        // A table that is not much larger than what is asked for is the cheapest way to it.
        let limit = match (enough, states.len()) {
            _ if self.plain.as_ref().is_some_and(Plain::has_many_moves) => self.budget.cells,
            (None, FEW_POSITIONS..) => self.budget.cells,
            (None, count @ 200..) => count * 100,
            _ => 0,
        };
        if (limit > 0 || self.is_swept(states))
            && let Some(findings) = self.by_sweep(states, limit)
        {
            return findings;
        }

        let mut graph = Graph::new(self.rules);
        let roots: Vec<usize> = states.iter().map(|state| graph.add(*state)).collect();
        let Budget { positions, work, .. } = self.budget;
        let mut checkpoint = FEW_POSITIONS;
        let mut moves = 0;
        loop {
            moves += 1;
            let affordable = |graph: &Graph| {
                graph.states().len() <= positions
                    && graph.work() < work
                    && !self.watch.is_cancelled()
            };
            let has_more = graph.grow(&self.known, affordable);
            if has_more && Some(moves) != enough && graph.states().len() < checkpoint {
                continue;
            }
            checkpoint = graph.states().len().max(FEW_POSITIONS) * 3;
            let findings = graph.findings();
            let wanted: Vec<Finding> = roots.iter().map(|&root| findings[root]).collect();
            if !wanted.iter().all(is_settled) {
                if let Some(findings) = self.by_sweep(states, self.budget.cells) {
                    return findings;
                } else if has_more {
                    continue;
                }
            }
            self.keep(graph, &findings);
            return wanted;
        }
    }

    /// Whether the shortest game from there has more positions than the budget.
    fn is_out_of_reach(&self, finding: Finding) -> bool {
        matches!(finding, Finding::Open { earliest, .. } if earliest.0 as usize > self.budget.cells)
    }

    fn keep(&mut self, graph: Graph, findings: &[Finding]) {
        self.spend(graph.work());
        let scores = graph.states().zip(findings).filter_map(|(state, finding)| match finding {
            // These are found again as quickly as they would be looked up.
            Finding::Known(Score::Over | Score::Win(1)) | Finding::Open { .. } => None,
            Finding::Known(score) => Some((*state, *score)),
        });
        let room = Budget::FULL.positions.saturating_sub(self.known.len());
        self.known.extend(scores.take(room));
        self.fault = self.fault.take().or(graph.fault);
    }

    fn is_swept(&self, states: &[State]) -> bool {
        self.sweep.as_ref().is_some_and(|sweep| states.iter().all(|state| sweep.covers(state)))
    }

    fn by_sweep(&mut self, states: &[State], limit: usize) -> Option<Vec<Finding>> {
        let sweep = self.sweep_within(states, limit)?;
        let findings = states.iter().map(|state| Finding::Known(sweep.score(state))).collect();
        self.spend(states.len());
        Some(findings)
    }

    /// The fast path's table for these states, if the game is plain and the table affordable.
    pub(super) fn sweep(&mut self, states: &[State]) -> Option<&Sweep> {
        self.sweep_within(states, self.budget.cells)
    }

    fn sweep_within(&mut self, states: &[State], limit: usize) -> Option<&Sweep> {
        if !self.is_swept(states) {
            let plain = self.plain.as_ref()?;
            // The old table goes first, so that two are never in memory together.
            let old = self.sweep.take().map(|old| old.corner());
            let sweep = plain.sweep(self.rules, states, old, limit, &self.watch);
            self.too_large |= limit == self.budget.cells && matches!(sweep, Err(Refusal::TooLarge));
            self.sweep = sweep.ok();
        }
        self.sweep.as_ref()
    }
}
