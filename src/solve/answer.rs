//! Answers a question: bounds its open ranges if it can, searches, and applies `pick`.

use itertools::Itertools;
use serde::Serialize;

use super::search::{Block, Search, Stop, with};
use super::solver::{Budget, Solver};
use super::span::Span;
use super::tally::{Goal, MAX_VALUES, Tally};
use super::truth::Truth;
use crate::game::{Class, Fault, Find, Pick, Question, Range, Start, Test};

/// How far an open range with no provable bound is searched, once something has been found.
const OPEN_RANGE_SAMPLE: i64 = 10_000;
/// The most starts of such a range that are solved one by one.
const OPEN_RANGE_STARTS: i128 = 20_000;
/// How much of an open range is searched for its least values before a bound is looked for.
const NEAR: i64 = 1_000;

/// The answer to one question of a game.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Answer {
    pub(crate) question: Question,
    pub(crate) values: Option<Vec<i64>>,
    pub(crate) searched_to: Option<i64>,
    /// The starts that give the answer, or the first few hundred of them.
    /// If there are no `values`, the start that could not be decided.
    pub(crate) starts: Vec<Start>,
}

/// Why a question cannot be answered at all.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum SolveError {
    TooManyStarts {
        task: String,
    },
    TooManyValues {
        task: String,
        limit: usize,
    },
    GameTooLarge {
        task: String,
    },
    AnswerTooLarge {
        task: String,
    },
    #[serde(untagged)]
    Fault(Fault),
}

impl Answer {
    /// The label of the question, such as `20`.
    pub fn task(&self) -> &str {
        &self.question.task
    }

    /// The values in the order asked, or `None` if the question could not be decided.
    ///
    /// The answer to `winner` is 1, 2, or 0 for a draw.
    pub fn values(&self) -> Option<&[i64]> {
        self.values.as_deref()
    }

    /// Whether the values are proved to be the whole answer.
    pub fn is_complete(&self) -> bool {
        self.values.is_some() && self.searched_to.is_none()
    }

    /// How far an open range was searched, if later starts might change the answer.
    pub fn searched_to(&self) -> Option<i64> {
        self.searched_to
    }

    /// Whether the question was decided, and agrees with the game file's `answer` if it has one.
    pub fn is_as_expected(&self) -> bool {
        self.values.is_some() && self.differs_from().is_none()
    }

    /// The game file's own `answer`, if it has one and the values are not that.
    pub fn differs_from(&self) -> Option<&[i64]> {
        self.question.expected.as_deref().filter(|&expected| Some(expected) != self.values())
    }
}

pub fn answer(solver: &mut Solver, question: &Question) -> Result<Answer, SolveError> {
    solver.allow(Budget::FULL);
    let blank =
        Answer { question: question.clone(), values: None, searched_to: None, starts: Vec::new() };
    let result = match &question.find {
        Find::Winner => winner(solver, blank.clone()),
        Find::Starts(test) => starts(Search::new(solver, question, test), blank.clone()),
    };
    let task = question.task.clone();
    match (result, solver.fault.take()) {
        // An overflow far down a line that turned out not to matter is no error.
        (Err(Stop::Fault(fault)), _)
        | (Err(Stop::Undecided(_)), Some(fault))
        | (_, Some(fault @ Fault::DivisionByZero { .. })) => Err(SolveError::Fault(fault)),
        (Err(Stop::Undecided(_)), _)
            if solver.is_too_large() || solver.rules.is_plainly_finite() =>
        {
            Err(SolveError::GameTooLarge { task })
        }
        (Err(Stop::Undecided(start)), _) if solver.spend(0) || question.find == Find::Winner => {
            Ok(Answer { starts: vec![start], ..blank })
        }
        (Err(Stop::Undecided(_) | Stop::TooManyStarts), _) => {
            Err(SolveError::TooManyStarts { task })
        }
        (Err(Stop::TooManyValues), _) => Err(SolveError::TooManyValues { task, limit: MAX_VALUES }),
        (Ok(answer), _) if answer.values.is_none() => Err(SolveError::AnswerTooLarge { task }),
        (Ok(answer), _) => Ok(answer),
    }
}

fn winner(solver: &mut Solver, blank: Answer) -> Result<Answer, Stop> {
    let family = &blank.question.starts;
    let start = match family.at(solver.rules, family.lowest())? {
        Some(start) if !solver.rules.is_over(&start.state)? => start,
        _ => return Ok(Answer { values: Some(Vec::new()), ..blank }),
    };
    for (player, class) in [(1, Class::Win(None)), (2, Class::Loss(None)), (0, Class::Draw)] {
        match solver.test(&Test::Is(class), &[start.state])?[0] {
            Truth::Yes => {
                return Ok(Answer { values: Some(vec![player]), starts: vec![start], ..blank });
            }
            Truth::No => {}
            Truth::Maybe => break,
        }
    }
    Err(Stop::Undecided(start))
}

/// Leaves `values` empty if a total does not fit in 64 bits.
fn starts(mut search: Search, blank: Answer) -> Result<Answer, Stop> {
    let question = search.question;
    let goals = match question.pick {
        Pick::All | Pick::Product => vec![Goal::Every],
        Pick::Smallest(count) => vec![Goal::Least(count)],
        Pick::Largest(count) => vec![Goal::Greatest(count)],
        Pick::MinAndMax => vec![Goal::Least(1), Goal::Greatest(1)],
        Pick::Count => vec![Goal::Count],
        Pick::Sum => vec![Goal::Sum],
    };
    let mut found = Vec::new();
    for goal in goals {
        let (tally, searched_to) = pursue(&mut search, goal)?;
        let has_none = tally.hits.is_empty() && searched_to.is_none();
        found.push((tally, searched_to));
        // Where there is no least, there is no greatest.
        if has_none {
            break;
        }
    }
    let searched_to = found.iter().filter_map(|(_, searched_to)| *searched_to).min();
    let hits = found.iter().flat_map(|(tally, _)| &tally.hits);
    let hits = hits.sorted_by_key(|hit| hit.value).collect_vec();
    let tally = &found[0].0;
    let mut values = match question.pick {
        Pick::Sum | Pick::Product if hits.is_empty() => Some(Vec::new()),
        Pick::Count | Pick::Sum => tally.total.try_into().ok().map(|total| vec![total]),
        Pick::Product if tally.values.contains(&0) => Some(vec![0]),
        Pick::Product => {
            let product =
                tally.values.iter().try_fold(1, |product, &value| value.checked_mul(product));
            product.map(|product| vec![product])
        }
        Pick::All => Some(tally.values.iter().copied().sorted().collect()),
        _ => Some(hits.iter().map(|hit| hit.value).collect()),
    };
    if question.descending
        && let Some(values) = &mut values
    {
        values.reverse();
    }
    let starts = hits.iter().map(|hit| hit.start).dedup().collect();
    Ok(Answer { values, searched_to, starts, ..blank })
}

/// The tally for one goal, and how far the search went if that may not be far enough.
fn pursue(search: &mut Search, goal: Goal) -> Result<(Tally, Option<i64>), Stop> {
    search.allowance = i128::MAX;
    let unknowns = &search.question.starts.unknowns;
    let whole: Block =
        unknowns.iter().map(|unknown| (unknown.letter, unknown.range.into())).collect();
    let Some(origin) = open_sides(&whole).map(|(_, first)| first).max() else {
        return search.run(goal, whole).map(|tally| (tally, None));
    };
    let nothing_beyond = |search: &mut Search, last: i64, tally: &Tally| {
        beyond(&whole, last).all(|rest| search.rules_out(&rest, tally))
    };
    let limits = |factor: i64| {
        let reaches = std::iter::successors(Some(factor), move |reach| reach.checked_mul(factor));
        reaches
            .map_while(move |reach| origin.checked_add(reach - 1).filter(|&last| last < i64::MAX))
    };

    // The least values usually lie near the start, and then the range needs no bound.
    let near = origin.saturating_add(NEAR - 1).min(i64::MAX - 1);
    if search.goes_in_order(goal)
        && matches!(goal, Goal::Least(_))
        && let Ok(tally) = search.run(goal, up_to(&whole, near))
        && !tally.can_use(Span::upward(near + 1))
    {
        return Ok((tally, None));
    }

    // Far enough from the end of the game, the sieve rules out every start.
    let nothing = Tally::new(goal);
    if let Some(last) = limits(4).skip(2).find(|&last| nothing_beyond(search, last, &nothing)) {
        match search.run(goal, up_to(&whole, last)) {
            Err(Stop::TooManyStarts) => search.solver.allow(Budget::FULL),
            result => return result.map(|tally| (tally, None)),
        }
    }

    // Otherwise search ever further, until what was found cannot be bettered.
    let is_least = matches!(goal, Goal::Least(_));
    let mut best = Err(Stop::TooManyStarts);
    for last in limits(10) {
        search.allowance = OPEN_RANGE_STARTS * if is_least { 10 } else { 1 };
        match search.run(goal, up_to(&whole, last)) {
            Ok(tally) if nothing_beyond(search, last, &tally) => return Ok((tally, None)),
            // Only the least can be completed by going on; otherwise a fair sample will do.
            Ok(tally)
                if !is_least
                    && !tally.hits.is_empty()
                    && last - origin >= OPEN_RANGE_SAMPLE - 1 =>
            {
                return Ok((tally, Some(last)));
            }
            Ok(tally) => best = Ok((tally, Some(last))),
            Err(Stop::Fault(Fault::Overflow { .. })) if best.is_ok() => break,
            Err(stop @ Stop::Fault(_)) => return Err(stop),
            Err(stop) => return best.or(Err(stop)),
        }
    }
    best
}

/// The index and first value of each unknown whose range is open.
fn open_sides(block: &Block) -> impl Iterator<Item = (usize, i64)> {
    let open = block.iter().enumerate().filter(|(_, (_, span))| span.last().is_none());
    open.filter_map(|(index, (_, span))| Some((index, span.first()?)))
}

/// The block with each open range cut at `last`.
fn up_to(block: &Block, last: i64) -> Block {
    open_sides(block)
        .fold(*block, |cut, (index, first)| with(cut, index, Span::between(first, last)))
}

/// Blocks that together hold all that [`up_to`] leaves out.
fn beyond(block: &Block, last: i64) -> impl Iterator<Item = Block> {
    let rest = Span::from(Range { first: last + 1, last: None });
    open_sides(block).map(move |(index, _)| with(*block, index, rest))
}
