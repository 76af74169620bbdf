//! Numbers that are totals: of a position itself, or the best after one move.

use super::report::Subject;
use crate::game::{Expr, Goal, Position, Relation, Rules, Scope, State, Step, Var};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Pattern {
    /// What `end` compares with its threshold.
    Own,
    /// The sum of the heaps, in a game that ends by something else.
    Sum,
    Best,
}

pub struct Totals<'a> {
    rules: &'a Rules,
    goal: Goal,
}

impl<'a> Totals<'a> {
    pub fn new(rules: &'a Rules) -> Totals<'a> {
        let sum =
            || Goal { total: Expr::Var(Var::Sum), relation: Relation::Le, threshold: i64::MIN };
        Totals { rules, goal: rules.goal().unwrap_or_else(sum) }
    }

    pub fn of(&self, heaps: &[i64]) -> Option<i64> {
        self.goal.total.eval(&Scope { heaps, ..Scope::default() }).ok()
    }

    pub fn reaches(&self, total: i64) -> bool {
        self.goal.relation.holds(total, self.goal.threshold)
    }

    /// Each move with the total after it, whether or not the game has ended.
    pub fn after_each_move(&self, position: &Position) -> Vec<(Step, i64)> {
        let steps = self.rules.steps_past_the_end(&State::fresh(position));
        steps.into_iter().filter_map(|step| Some((step, self.of(&step.to.position)?))).collect()
    }

    pub fn best<T>(&self, options: impl Iterator<Item = (T, i64)>) -> Option<(T, i64)> {
        options.max_by_key(|(_, total)| {
            if self.goal.is_upward() { i128::from(*total) } else { -i128::from(*total) }
        })
    }

    /// The mistake, if `found` is not what the pattern gives. A total after a move that is not
    /// quite the best will do, so long as it tells the same about the threshold.
    pub fn mistake(&self, pattern: Pattern, position: &Position, found: f64) -> Option<Subject> {
        let (after, expected) = match pattern {
            Pattern::Own => (None, self.of(position)?),
            Pattern::Sum => {
                (None, position.iter().try_fold(0, |sum: i64, &heap| sum.checked_add(heap))?)
            }
            Pattern::Best => {
                let options = self.after_each_move(position);
                let (step, best) = self.best(options.iter().copied())?;
                let will_do = |total: i64| {
                    self.reaches(total) == self.reaches(best) || self.rules.has_forfeits()
                };
                if options.iter().any(|&(_, total)| total as f64 == found && will_do(total)) {
                    return None;
                }
                (Some(step), best)
            }
        };
        (expected as f64 != found).then_some(Subject::Total {
            position: *position,
            found,
            expected,
            after,
        })
    }

    /// The pattern that the most of these numbers follow, with how many do.
    pub fn pattern(&self, numbers: &[(Position, f64)]) -> (Pattern, usize) {
        let following = |pattern: Pattern| {
            numbers
                .iter()
                .filter(|(position, found)| self.mistake(pattern, position, *found).is_none())
                .count()
        };
        let mut best = (Pattern::Own, following(Pattern::Own));
        for pattern in [Pattern::Best, Pattern::Sum] {
            if best.1 < numbers.len() {
                best =
                    std::cmp::max_by_key((pattern, following(pattern)), best, |(_, count)| *count);
            }
        }
        best
    }

    /// Whether these wrong best totals are what a formula gives in which a `$` pins one heap
    /// to its size in `origin`, the table's first cell.
    pub fn shows_extra_dollar(&self, wrong: &[(Position, f64)], origin: &Position) -> bool {
        (0..origin.len()).any(|heap| {
            let is_explained = |(position, found): &&(Position, f64)| {
                let mut pinned = *position;
                pinned[heap] = origin[heap];
                // The pinned term is either the best now, or has dropped out and left another.
                let terms =
                    [self.after_each_move(&pinned), self.after_each_move(position)].concat();
                terms.iter().any(|(_, total)| *total as f64 == *found)
            };
            let is_own_term = |(position, found): &(Position, f64)| {
                self.after_each_move(position).iter().any(|(_, total)| *total as f64 == *found)
            };
            wrong.len() > 3
                && !wrong.iter().all(is_own_term)
                && wrong.iter().filter(is_explained).count() * 10 >= wrong.len() * 9
        })
    }
}
