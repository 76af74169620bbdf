//! Sound variants of a game, and the cells that a worksheet asks for.

mod dice;
mod drill;
mod knobs;
mod sound;
mod support;

use itertools::Itertools;
use rustc_hash::FxHashSet;

pub use dice::Dice;
pub use drill::{Drill, Role};
pub use sound::{Flaw, flaw};

use crate::game::Game;
use crate::solve::{self, Answer, SolveError, Solver};
use crate::watch::Watch;
use knobs::Knob;

/// The numbers are widened this many times at most.
const RINGS: i64 = 13;
/// The most sets of numbers that are drawn from one ring.
const RING_SAMPLE: usize = 4_000;
/// A ring is left after this many failures in a row.
const PATIENCE: usize = 400;

/// A game to set, with its key and its worksheet's table.
#[derive(Clone, Debug)]
pub struct Variant {
    /// Its questions hold their answers.
    pub game: Game,
    pub answers: Vec<Answer>,
    pub drill: Drill,
}

/// Variants in a fixed order, the nearest to the original first. No two share all their answers,
/// and none shares them with the original, whose answers may be public.
pub struct Variants<'a> {
    original: &'a Variant,
    watch: &'a Watch,
    knobs: Vec<Knob>,
    dice: Dice,
    ring: i64,
    queue: Vec<Vec<i64>>,
    failures: usize,
    tried: FxHashSet<Vec<i64>>,
    keys: FxHashSet<Vec<Option<Vec<i64>>>>,
}

impl Variant {
    pub fn new(game: &Game, solver: &mut Solver, answers: Vec<Answer>) -> Variant {
        let mut game = Game { has_own_questions: true, ..game.clone() };
        let drill = Drill::new(&game, solver, &answers);
        for (question, answer) in game.questions.iter_mut().zip(&answers) {
            question.expected.clone_from(&answer.values);
        }
        Variant { game, answers, drill }
    }
}

fn key(answers: &[Answer]) -> Vec<Option<Vec<i64>>> {
    answers.iter().map(|answer| answer.values.clone()).collect()
}

impl<'a> Variants<'a> {
    pub fn new(original: &'a Variant, seed: u64, watch: &'a Watch) -> Variants<'a> {
        let knobs = knobs::knobs(&original.game);
        Variants {
            original,
            watch,
            dice: Dice::new(&original.game, seed),
            ring: 0,
            queue: Vec::new(),
            failures: 0,
            tried: FxHashSet::from_iter([knobs.iter().map(|knob| knob.original()).collect()]),
            keys: FxHashSet::from_iter([key(&original.answers)]),
            knobs,
        }
    }

    /// Fills the queue from the next ring, in a random order.
    fn widen(&mut self) {
        (self.ring, self.failures) = (self.ring + 1, 0);
        let ranges = self.knobs.iter().map(|knob| knob.within(self.ring)).collect_vec();
        self.queue =
            ranges.iter().cloned().multi_cartesian_product().take(RING_SAMPLE + 1).collect();
        if self.queue.len() > RING_SAMPLE {
            let mut draw =
                || ranges.iter().map(|r| self.dice.between(*r.start(), *r.end())).collect();
            self.queue.fill_with(&mut draw);
        }
        self.queue.sort_by_cached_key(|_| self.dice.roll());
    }

    fn variant(&mut self, values: &[i64]) -> Result<Option<Variant>, SolveError> {
        let Some(game) = knobs::turned(&self.original.game, &self.knobs, values) else {
            return Ok(None);
        };
        let mut solver = Solver::new(&game.rules);
        let answers = solve::answers(&game, &mut solver)?;
        let is_fit = answers.iter().zip(&self.original.answers).all(|(a, b)| sound::is_alike(a, b))
            && !self.keys.contains(&key(&answers))
            && flaw(&game, &mut solver, &answers).is_none();
        let variant = is_fit.then(|| Variant::new(&game, &mut solver, answers));
        Ok(variant.filter(|variant| variant.drill.is_whole || !self.original.drill.is_whole))
    }
}

impl Iterator for Variants<'_> {
    type Item = Variant;

    fn next(&mut self) -> Option<Variant> {
        loop {
            if self.watch.is_cancelled() {
                return None;
            }
            let Some(values) = self.queue.pop().filter(|_| self.failures < PATIENCE) else {
                if self.ring == RINGS {
                    return None;
                }
                self.widen();
                continue;
            };
            if !self.tried.insert(values.clone()) {
                continue;
            }
            match self.variant(&values) {
                Ok(Some(variant)) => {
                    self.failures = 0;
                    self.keys.insert(key(&variant.answers));
                    return Some(variant);
                }
                Ok(None) => self.failures += 1,
                // Running into a limit takes seconds.
                Err(_) => self.failures += PATIENCE / 2,
            }
        }
    }
}
