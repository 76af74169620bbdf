//! The variants of a seed, in their fixed order.
//!
//! A seed must keep its variants, so nothing here may change which sets of numbers are tried, or in
//! what order. More may only be added at the end.

use std::collections::VecDeque;

use itertools::Itertools;
use rayon::prelude::*;
use rustc_hash::FxHashSet;

use super::Variant;
use super::dice::Dice;
use super::knobs::{Knobs, Reach};
use super::trial::{Outcome, Trial, key};
use crate::watch::{Stage, Watch};

/// The numbers are widened this many times at most.
const RINGS: i64 = 13;
/// Past these rings of the wide reach, a worksheet need not hold whole proofs.
const NEAR_RINGS: i64 = 3;
/// The most sets of numbers that are drawn from one ring.
const RING_SAMPLE: usize = 4_000;
/// A ring is left after this many failures in a row.
const PATIENCE: usize = 400;
/// The most sets of numbers that are tried side by side.
const BATCH: usize = 32;
/// The search ends after this much of the solver's work without a new variant: a few seconds.
const DRY_SPELL: usize = 40_000_000;
/// A dry spell is reported as progress once it has taken this much.
const WORTH_TELLING: usize = DRY_SPELL / 100;
/// What making a game from its numbers costs, in the same units.
const TRIAL_COST: usize = 300;

/// Variants in a fixed order, the nearest to the original first. No two share all their answers,
/// and none shares them with the original, whose answers may be public.
pub struct Variants<'a> {
    original: &'a Variant,
    watch: &'a Watch,
    trial: Trial<'a>,
    dice: Dice,
    ring: i64,
    /// The rest of the ring, the next set last.
    queue: Vec<Vec<i64>>,
    /// Sets that were taken from the queue and tried in advance, with the outcome and the work.
    ahead: VecDeque<(Vec<i64>, (Outcome, usize))>,
    failures: usize,
    tried: FxHashSet<Vec<i64>>,
}

impl<'a> Variants<'a> {
    pub fn new(original: &'a Variant, seed: u64, watch: &'a Watch) -> Variants<'a> {
        let trial = Trial::new(original);
        Variants {
            original,
            watch,
            dice: Dice::new(&original.game, seed),
            ring: 0,
            queue: Vec::new(),
            ahead: VecDeque::new(),
            failures: 0,
            tried: FxHashSet::from_iter([trial.knobs.originals()]),
            trial,
        }
    }

    /// Goes on to the next ring, and after the last to the first ring of the wide reach.
    /// `None` if that was the last too.
    fn widen(&mut self) -> Option<()> {
        if self.ring == RINGS {
            if self.trial.knobs.reach == Reach::Wide {
                return None;
            }
            self.trial.knobs = Knobs::of(&self.original.game, Reach::Wide);
            self.tried = FxHashSet::from_iter([self.trial.knobs.originals()]);
            self.ring = 0;
        }
        (self.ring, self.failures) = (self.ring + 1, 0);
        self.ahead.clear();
        if self.trial.knobs.reach == Reach::Wide && self.ring > NEAR_RINGS {
            self.trial.needs_whole_proofs = false;
        }
        let ranges = self.trial.knobs.within(self.ring);
        self.queue =
            ranges.iter().cloned().multi_cartesian_product().take(RING_SAMPLE + 1).collect();
        if self.queue.len() > RING_SAMPLE {
            let mut draw =
                || ranges.iter().map(|r| self.dice.between(*r.start(), *r.end())).collect();
            self.queue.fill_with(&mut draw);
        }
        self.queue.sort_by_cached_key(|_| self.dice.roll());
        Some(())
    }

    /// The outcome of the ring's next set that is new, and the work that it took.
    fn try_next(&mut self) -> Option<(Outcome, usize)> {
        while self.failures < PATIENCE {
            if self.ahead.is_empty() {
                // The longer the failures last, the less likely it is that a batch is wasted.
                let size = self.failures.clamp(2, BATCH);
                let rest = std::iter::from_fn(|| self.queue.pop());
                let batch = rest.filter(|set| !self.tried.contains(set)).take(size).collect_vec();
                let outcomes: Vec<_> = batch.par_iter().map(|set| self.trial.run(set)).collect();
                self.ahead = batch.into_iter().zip(outcomes).collect();
            }
            let (values, outcome) = self.ahead.pop_front()?;
            if self.tried.insert(values) {
                return Some(outcome);
            }
        }
        None
    }
}

impl Iterator for Variants<'_> {
    type Item = Variant;

    fn next(&mut self) -> Option<Variant> {
        let mut spent = 0;
        while spent < DRY_SPELL && !self.watch.is_cancelled() {
            let Some((outcome, work)) = self.try_next() else {
                self.widen()?;
                if spent > WORTH_TELLING {
                    let passed = if self.trial.knobs.reach == Reach::Wide { RINGS } else { 0 };
                    let (done, total) = (passed + self.ring - 1, 2 * RINGS);
                    self.watch.report(Stage::Searching, done as usize, total as usize);
                }
                continue;
            };
            spent += TRIAL_COST + work;
            self.failures += match outcome {
                Outcome::Fit(variant) if self.trial.keys.insert(key(&variant.answers)) => {
                    self.failures = 0;
                    return Some(*variant);
                }
                Outcome::Fit(_) | Outcome::BadGame => 1,
                Outcome::BadAnswer(question) => {
                    self.trial.ask_first(question);
                    1
                }
                // Running into a limit takes seconds.
                Outcome::Unsolved => PATIENCE / 2,
            };
        }
        None
    }
}
