//! A question worked out: why its answer fits, and why nothing else does.

use itertools::Itertools;

use super::choice::Rated;
use super::proof::Proof;
use super::tree::Size;
use crate::game::{
    Class, Expr, Fault, Find, Game, Goal, Pick, Position, Question, Rules, Scope, Start, State,
    Test, Var,
};
use crate::solve::{Answer, Layer, Solver, answer};

/// The most starts of one answer that are proved one by one.
const MAX_PROVED: usize = 3;
/// The most lines of play that are tried for a [`Bound`].
const MAX_LINES: usize = 500_000;
/// The deepest score that a survey goes to.
const MAX_SURVEYED: u32 = 4;

#[derive(Clone, Debug)]
pub struct Solution {
    pub answer: Answer,
    /// Every value that passes, if the answer picks among them and they are all known.
    pub passing: Option<Vec<i64>>,
    /// The first few starts of the answer.
    pub proofs: Vec<(Start, Proof)>,
    /// Why no smaller or no greater value will do.
    pub rest: Vec<Rest>,
}

/// The values on one side of an answer, none of which passes.
#[derive(Clone, Debug)]
pub struct Rest {
    pub is_below: bool,
    /// The one that is next to the answer.
    pub nearest: Start,
    pub proof: Proof,
    /// Whether the range has more of them.
    pub has_more: bool,
    pub bound: Option<Bound>,
}

/// From all these starts the end is too far away.
#[derive(Clone, Debug)]
pub struct Bound {
    pub goal: Goal,
    /// The line that comes nearest to the threshold in the moves that the question allows.
    pub line: Vec<Position>,
    pub total: i64,
}

/// The game's starts in each layer that its questions name, if one unknown lists them.
pub fn survey(solver: &mut Solver, game: &Game) -> Vec<(Layer, Vec<i64>)> {
    let ([unknown], Some(asked)) = (&game.starts.unknowns[..], game.questions.first()) else {
        return Vec::new();
    };
    let depths = game.questions.iter().filter_map(|question| match &question.find {
        Find::Starts(test) if question.starts == game.starts => test.depth(),
        _ => None,
    });
    let Some(depth) = depths.max() else { return Vec::new() };
    let layers = (Layer::LOST.0..=Layer::loss(depth.min(MAX_SURVEYED)).0).map(Layer);
    let starts_in = |layer: Layer| {
        let moves = layer.0 / 2;
        let question = Question {
            starts: game.starts.clone(),
            find: Find::Starts(if layer.is_win() { Test::win(moves) } else { Test::loss(moves) }),
            report: Expr::Var(Var::Unknown(unknown.letter)),
            ..asked.clone()
        };
        Some((layer, passing(solver, &question)?))
    };
    let found = layers.map_while(starts_in);
    found.filter(|(layer, values)| *layer > Layer::LOST || !values.is_empty()).collect()
}

fn passing(solver: &mut Solver, question: &Question) -> Option<Vec<i64>> {
    let every = Question { pick: Pick::All, descending: false, ..question.clone() };
    answer(solver, &every).ok().filter(Answer::is_complete)?.values
}

impl Solution {
    pub fn new(solver: &mut Solver, answer: Answer, size: Size) -> Result<Solution, Fault> {
        let mut solution = Solution { answer, passing: None, proofs: Vec::new(), rest: Vec::new() };
        let Answer { question, values: Some(values), starts, .. } = &solution.answer else {
            return Ok(solution);
        };
        let test = match (&question.find, &values[..]) {
            (Find::Starts(test), _) => test.clone(),
            (Find::Winner, [1]) => Test::Is(Class::Win(None)),
            (Find::Winner, [2]) => Test::Is(Class::Loss(None)),
            (Find::Winner, _) => Test::Is(Class::Draw),
        };
        for start in starts.iter().take(MAX_PROVED) {
            let at = Rated::new(solver, start.state)?;
            solution.proofs.extend(Proof::new(solver, &test, at, size)?.map(|p| (*start, p)));
        }
        if question.find != Find::Winner && question.pick != Pick::All {
            solution.passing = passing(solver, question);
        }
        let sides = match question.pick {
            Pick::Smallest(_) => [starts.first(), None],
            Pick::Largest(_) => [None, starts.last()],
            Pick::MinAndMax => [starts.first(), starts.last()],
            _ => [None, None],
        };
        for (edge, is_below) in sides.into_iter().zip([true, false]) {
            if let Some(edge) = edge
                && (is_below || solution.answer.is_complete())
            {
                solution.rest.extend(Rest::new(solver, question, &test, edge, is_below, size)?);
            }
        }
        Ok(solution)
    }
}

impl Rest {
    /// `None` unless the question reports its one unknown, and there is a start on that side.
    fn new(
        solver: &mut Solver,
        question: &Question,
        test: &Test,
        edge: &Start,
        is_below: bool,
        size: Size,
    ) -> Result<Option<Rest>, Fault> {
        let (rules, family) = (solver.rules, &question.starts);
        let ([unknown], [(letter, value)]) = (&family.unknowns[..], &edge.values[..]) else {
            return Ok(None);
        };
        if !question.reports_its_start() {
            return Ok(None);
        }
        let (step, end) =
            if is_below { (-1, Some(unknown.range.first)) } else { (1, unknown.range.last) };
        let values = std::iter::successors(Some(*value), |&value| {
            if Some(value) == end { None } else { value.checked_add(step) }
        });
        let count = end.map(|end| end.abs_diff(*value)).filter(|&count| count < MAX_LINES as u64);
        let starts = values.skip(1).take(count.map_or(100, |count| count as usize));
        let starts = starts
            .filter_map(|value| family.at(rules, [(*letter, value)].into_iter().collect()).ok()?)
            .filter(|start| rules.is_over(&start.state) == Ok(false))
            .collect_vec();
        let Some(&nearest) = starts.first() else { return Ok(None) };
        let at = Rated::new(solver, nearest.state)?;
        let bound = count.and_then(|_| Bound::new(rules, &starts, half_moves(test)?));
        let has_more = starts.len() > 1;
        let proof = Proof::new(solver, test, at, size)?;
        Ok(proof.map(|proof| Rest { is_below, nearest, proof, has_more, bound }))
    }
}

/// A number of half-moves within which some line must end the game, for the test to hold.
fn half_moves(test: &Test) -> Option<u32> {
    match test {
        Test::Is(Class::Win(Some(moves))) => moves.checked_mul(2)?.checked_sub(1),
        Test::Is(Class::Loss(Some(moves))) => moves.checked_mul(2),
        Test::Any(inner) => half_moves(inner)?.checked_add(1),
        Test::And(left, right) => half_moves(left).into_iter().chain(half_moves(right)).min(),
        _ => None,
    }
}

impl Bound {
    /// Two moves by each player, which is as far as the exam asks.
    const MAX_HALF_MOVES: u32 = 4;

    /// Plays every line of so many half-moves. `None` if one ends the game, or they are too many.
    fn new(rules: &Rules, starts: &[Start], half_moves: u32) -> Option<Bound> {
        if rules.has_forfeits() || half_moves > Bound::MAX_HALF_MOVES {
            return None;
        }
        let goal = rules.goal()?;
        let mut walk = Walk { rules, goal: &goal, line: Vec::new(), lines: 0, nearest: None };
        starts.iter().try_for_each(|start| walk.go_on(start.state, half_moves))?;
        let (total, line) = walk.nearest?;
        Some(Bound { goal, line, total })
    }
}

/// A walk through every line of play, which keeps the one that comes nearest to the goal.
struct Walk<'a> {
    rules: &'a Rules,
    goal: &'a Goal,
    line: Vec<Position>,
    lines: usize,
    /// Its total, and its positions.
    nearest: Option<(i64, Vec<Position>)>,
}

impl Walk<'_> {
    fn go_on(&mut self, state: State, half_moves: u32) -> Option<()> {
        self.line.push(state.position);
        if half_moves > 0 {
            let steps = self.rules.steps(&state).ok().filter(|steps| !steps.is_empty())?;
            steps.iter().try_for_each(|step| self.go_on(step.to, half_moves - 1))?;
        } else {
            self.lines += 1;
            if self.lines > MAX_LINES || self.rules.is_over(&state).ok()? {
                return None;
            }
            let scope = Scope { heaps: &state.position, ..Scope::default() };
            let total = self.goal.total.eval(&scope).ok()?;
            let gap = |total: i64| total.abs_diff(self.goal.threshold);
            if self.nearest.as_ref().is_none_or(|(nearest, _)| gap(total) < gap(*nearest)) {
                self.nearest = Some((total, self.line.clone()));
            }
        }
        self.line.pop();
        Some(())
    }
}
