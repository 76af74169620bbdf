//! Chooses how to score positions, remembers the results, and keeps the work within limits.

use std::cell::OnceCell;

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::graph::{Graph, Known, first_layer};
use super::period::Period;
use super::score::{Finding, Layer, Score};
use super::sieve::Sieve;
use super::sweep::{Refusal, Sweep};
use super::sweeper::Sweeper;
use super::truth::Truth;
use crate::game::{Class, Fault, Rules, State, Step, Test};
use crate::watch::Watch;

/// A graph is scored no sooner than at this size, unless it is complete or deep enough.
const FEW_POSITIONS: usize = 10_000;

/// Past this size a graph gives way to any table within the budget, so that a huge graph and a huge
/// table are never in memory together.
const MANY_POSITIONS: usize = 200_000;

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
    pub const FULL: Budget =
        Budget { positions: 3_000_000, work: 40_000_000, cells: Sweep::MAX_CELLS };
    /// About a second, for a table in the default window.
    pub const MODEST: Budget = Budget { positions: 600_000, work: 8_000_000, cells: 100_000_000 };
    /// Too little to notice, for a table that was not asked for.
    pub const GLANCE: Budget = Budget { positions: 100_000, work: 1_000_000, cells: 10_000_000 };
    /// A hundredth of a second.
    const HASTY: Budget = Budget { positions: 6_000, work: 80_000, cells: 10_000_000 };
}

pub struct Solver<'a> {
    pub rules: &'a Rules,
    pub watch: Watch,
    known: Known,
    /// Some of `known` is taken on trust, so nothing may be concluded from the rules alone.
    pub is_trusting: bool,
    sweeper: Sweeper<'a>,
    period: OnceCell<Option<Period>>,
    budget: Budget,
    /// See [`Solver::give_up_early`].
    is_hasty: bool,
    /// All the work that was spent, under any budget.
    work: usize,
    /// The first rule that could not be applied since the budget was set.
    pub fault: Option<Fault>,
    /// Why the whole budget gave no table, if it was tried since it was set.
    refusal: Option<Refusal>,
}

impl<'a> Solver<'a> {
    pub fn new(rules: &'a Rules) -> Solver<'a> {
        let sweeper = Sweeper::new(rules);
        Solver { sweeper, is_trusting: false, ..Solver::assuming(rules, Known::default()) }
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
            sweeper: Sweeper::idle(rules),
            period: OnceCell::new(),
            budget: Budget::FULL,
            is_hasty: false,
            work: 0,
            fault: None,
            refusal: None,
        }
    }

    /// From now on, if the heaps can grow for ever, gives up much sooner. In such a game a score that
    /// is not found soon is seldom found at all, and the search for it takes the whole budget.
    pub fn give_up_early(&mut self) {
        self.is_hasty = Sieve::new(self.rules).may_grow_for_ever();
    }

    /// Starts a new piece of work. What has been proved is kept.
    pub fn allow(&mut self, budget: Budget) {
        let budget = if self.is_hasty { Budget::HASTY } else { budget };
        (self.budget, self.fault, self.refusal) = (budget, None, None);
    }

    /// Whether play seems to run one way to an end, but the table is past the budget.
    pub fn is_too_large(&self) -> bool {
        self.refusal == Some(Refusal::TooLarge)
    }

    /// Takes work done elsewhere from the budget, and says whether any is left.
    pub fn spend(&mut self, work: usize) -> bool {
        self.note_work(work);
        self.budget.work = self.budget.work.saturating_sub(work);
        self.budget.work > 0 && !self.watch.is_cancelled()
    }

    /// Counts work that no budget pays for.
    pub fn note_work(&mut self, work: usize) {
        self.work = self.work.saturating_add(work);
    }

    /// All the work so far, that of tables included. It does not depend on the machine.
    pub fn work(&self) -> usize {
        self.work.saturating_add(self.sweeper.work)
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

    /// Whether `end` holds or there is no move.
    pub fn is_over(&self, state: &State) -> Result<bool, Fault> {
        match self.sweeper.score(state) {
            Some(score) => Ok(score == Score::Over),
            None => self.rules.is_over(state),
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
        let by_period = self.by_period(states).filter(|findings| {
            are_settled(findings, class) || findings.iter().all(|f| self.is_out_of_reach(*f))
        });
        if let Some(findings) = by_period.or_else(|| self.by_table_at_hand(states)) {
            return findings;
        }
        // The graph would at least list the moves from these.
        self.sweeper.pay(states.len() * (1 + self.rules.moves.len() * self.rules.heaps));
        let by_sweep = self.by_sweep(states, states.len() > MANY_POSITIONS);
        by_sweep.unwrap_or_else(|| self.by_graph(states, class))
    }

    /// Looks one move further at a time, and gives way to a table as soon as that pays.
    fn by_graph(&mut self, states: &[State], class: Option<Class>) -> Vec<Finding> {
        // Whether a position is in a given layer shows within this many moves.
        let enough =
            class.and_then(Layer::of).map(|layer| layer.next().0 - first_layer(self.rules).0);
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
            let known =
                |state: &State| self.known.get(state).copied().or(self.sweeper.score(state));
            let work_before = graph.work();
            let has_more = graph.grow(known, affordable);
            self.sweeper.pay(graph.work() - work_before);

            let size = graph.states().len();
            if !has_more || Some(moves) == enough || size >= checkpoint {
                checkpoint = size.max(FEW_POSITIONS) * 3;
                let findings = graph.findings();
                let wanted: Vec<Finding> = roots.iter().map(|&root| findings[root]).collect();
                let is_settled = are_settled(&wanted, class);
                if is_settled || !has_more {
                    let last_hope = if is_settled { None } else { self.by_sweep(states, true) };
                    self.keep(graph, &findings);
                    return last_hope.unwrap_or(wanted);
                }
            }
            if let Some(findings) = self.by_sweep(states, size > MANY_POSITIONS) {
                self.spend(graph.work());
                return findings;
            }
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

    fn by_table_at_hand(&mut self, states: &[State]) -> Option<Vec<Finding>> {
        let known = |state: &State| self.sweeper.score(state).map(Finding::Known);
        let findings = states.iter().map(known).collect::<Option<_>>()?;
        self.spend(states.len());
        Some(findings)
    }

    /// The scores from a new table: any within the budget if it `is_needed`, or else a cheap one.
    fn by_sweep(&mut self, states: &[State], is_needed: bool) -> Option<Vec<Finding>> {
        let (sweeper, Budget { cells, work, .. }) = (&mut self.sweeper, self.budget);
        let work_before = sweeper.work;
        let scores = if work == 0 {
            None
        } else if is_needed && self.refusal.is_none() {
            let scores = sweeper.scores(states, cells, &self.watch);
            scores.inspect_err(|&refusal| self.refusal = Some(refusal)).ok()
        } else {
            sweeper.cheap_scores(states, cells, &self.watch)
        };
        self.budget.work = work.saturating_sub(self.sweeper.work - work_before);
        Some(scores?.into_iter().map(Finding::Known).collect())
    }

    /// A table that covers these states, if play runs one way and the budget allows.
    pub(super) fn sweep(&mut self, states: &[State]) -> Option<&Sweep> {
        let table = self.sweeper.table(states.iter(), self.budget.cells, &self.watch);
        table.inspect_err(|&refusal| self.refusal = Some(refusal)).ok()
    }
}

/// Whether each is known to be of `class` or not; with none, whether each is scored.
fn are_settled(findings: &[Finding], class: Option<Class>) -> bool {
    findings.iter().all(|finding| match class {
        Some(class) => finding.is(class) != Truth::Maybe,
        None => finding.score().is_some(),
    })
}
