//! Walks the positions that a program would visit: is it feasible, and which rules matter?

use indexmap::IndexSet;
use rustc_hash::{FxBuildHasher, FxHashMap};
use serde::Serialize;

use crate::game::{Fault, Rules, State};

/// The most moves that a program may look at, which takes Python some seconds.
pub const MAX_MOVES: usize = 6_000_000;

/// Why a form of program does not suit a game.
#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Unfit {
    PythonCycles,
    PythonTooLarge {
        limit: usize,
    },
    PythonTooDeep {
        limit: usize,
    },
    PythonUndecided {
        task: String,
    },
    #[serde(untagged)]
    Fault(Fault),
}

/// What the walks have met. A rule that never applies is left out of the program.
pub struct Reach<'a> {
    rules: &'a Rules,
    /// The same rules, with each ban lifted in turn.
    lenient: [Rules; 2],
    pub has_negative_moves: bool,
    pub has_idle_moves: bool,
    pub has_dead_ends: bool,
    pub moves: usize,
    /// The most moves from one position.
    pub branching: usize,
    /// The longest game from each position that was played out; `None` while it is being played.
    lengths: FxHashMap<State, Option<usize>>,
    /// The deepest that a remembering recursion goes.
    pub nesting: usize,
}

impl Unfit {
    pub const TOO_LARGE: Unfit = Unfit::PythonTooLarge { limit: MAX_MOVES };
}

impl<'a> Reach<'a> {
    pub fn new(rules: &'a Rules) -> Reach<'a> {
        Reach {
            rules,
            lenient: [
                Rules { allow_negative: true, ..rules.clone() },
                Rules { allow_idle: true, ..rules.clone() },
            ],
            has_negative_moves: false,
            has_idle_moves: false,
            has_dead_ends: false,
            moves: 0,
            branching: 0,
            lengths: FxHashMap::default(),
            nesting: 0,
        }
    }

    fn next(&mut self, state: &State) -> Result<Vec<State>, Unfit> {
        let steps = |rules: &Rules| rules.steps(state).map_err(Unfit::Fault);
        let legal = steps(self.rules)?;
        self.has_negative_moves |= steps(&self.lenient[0])?.len() > legal.len();
        self.has_idle_moves |= steps(&self.lenient[1])?.len() > legal.len();
        self.has_dead_ends |= legal.is_empty() && self.rules.ending(state) == Ok(None);
        self.branching = self.branching.max(legal.len());
        self.moves += legal.len() + 1;
        match self.moves > MAX_MOVES {
            true => Err(Unfit::TOO_LARGE),
            false => Ok(legal.into_iter().map(|step| step.to).collect()),
        }
    }

    /// Visits everything within so many half-moves of the starts.
    pub fn look_ahead(&mut self, starts: &[State], half_moves: usize) -> Result<(), Unfit> {
        let mut seen: IndexSet<State, FxBuildHasher> = starts.iter().copied().collect();
        let mut level = 0..seen.len();
        for _ in 0..=half_moves {
            for index in level.clone() {
                let next = self.next(&seen[index])?;
                seen.extend(next);
            }
            level = level.end..seen.len();
        }
        Ok(())
    }

    /// Plays every game out, in the program's order, and gives the length of the longest.
    pub fn play_out(&mut self, start: State, max_nesting: usize) -> Result<usize, Unfit> {
        // A position, its moves that are still to be tried, and its longest game so far.
        let mut stack = vec![(None, vec![start].into_iter(), 0)];
        loop {
            let depth = stack.len();
            let (state, rest, longest) = stack.last_mut().expect("the bottom frame returns");
            match (rest.as_slice().first().copied(), *state) {
                (None, None) => return Ok(*longest - 1),
                (None, Some(state)) => {
                    self.lengths.insert(state, Some(*longest));
                    stack.pop();
                }
                (Some(next), _) => match self.lengths.get(&next) {
                    Some(None) => return Err(Unfit::PythonCycles),
                    Some(Some(length)) => {
                        *longest = (length + 1).max(*longest);
                        rest.next();
                    }
                    None if depth > max_nesting => {
                        return Err(Unfit::PythonTooDeep { limit: max_nesting });
                    }
                    None => {
                        self.nesting = self.nesting.max(depth);
                        self.lengths.insert(next, None);
                        stack.push((Some(next), self.next(&next)?.into_iter(), 0));
                    }
                },
            }
        }
    }
}
