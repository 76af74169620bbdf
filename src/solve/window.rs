//! Chooses which tables to show for a game, and which part of each.
//!
//! The default window holds the starts and their answers, and around them as much as fits
//! of the positions that can arise and are not won at once.

use std::collections::BTreeSet;
use std::ops::RangeInclusive;

use indexmap::IndexSet;
use itertools::Itertools;
use rustc_hash::FxBuildHasher;
use serde::Serialize;

use super::answer::Answer;
use super::search::with;
use super::table::{Frame, Layout};
use crate::game::{Ending, Game, Memory, Pick, Start, Starts, State, syntax};

/// The most cells in all the tables of one window.
pub const MAX_CELLS: usize = 4_000_000;
const MAX_SLICES: usize = 24;
/// The most positions visited to see where play goes.
const MAX_VISITED: usize = 4_000;
/// The most moves that are tried from them.
const MAX_MOVES: usize = 5_000_000;
/// The most starts taken from one range.
const MAX_SEEDS: usize = 300;
/// The rows and columns of +1 that are shown past the last deeper score.
const MARGIN: i64 = 3;

/// The part of the table to show. An axis with no values is chosen to suit the game.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Window {
    /// Sizes of the first heap.
    pub rows: Vec<RangeInclusive<i64>>,
    /// Sizes of the last heap, or values of S.
    pub columns: Vec<RangeInclusive<i64>>,
}

impl Window {
    /// Reads the values for an axis as a user types them: `1..40`, or one number.
    pub fn parse_range(text: &str) -> Option<RangeInclusive<i64>> {
        let range = syntax::range(text).ok()?;
        Some(range.first..=range.last?)
    }
}

/// How much a page or a screen holds.
#[derive(Clone, Copy, Debug)]
pub struct Room {
    pub rows: usize,
    pub columns: usize,
    /// The cells of a strip, over all its lines.
    pub strip: usize,
    /// Whether an axis may skip from one answer to the next. On a worksheet that would give them away.
    pub may_skip: bool,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum WindowError {
    WindowTooLarge { limit: usize },
    RowsOfStrip,
    NegativeWindow,
}

/// The tables of a game.
#[derive(Clone, Debug)]
pub struct Plan {
    /// The tables that hold the starts. Never empty.
    pub main: Vec<Layout>,
    /// More of a game that one table cannot hold: three heaps, or memory.
    pub slices: Vec<Layout>,
}

/// Where the starts are, and where play goes from them.
struct Survey {
    /// The starts that must be shown.
    focus: Vec<Start>,
    /// Unfinished positions that can arise.
    live: Vec<State>,
    /// Those of them that are not won at once.
    deep: Vec<State>,
}

/// `answers` are those to all the questions of the game.
pub fn plan(
    game: &Game,
    answers: &[Answer],
    window: &Window,
    room: Room,
) -> Result<Plan, WindowError> {
    let survey = Survey::of(game, answers);
    let (rules, fresh) = (&game.rules, Memory::default());
    let over_starts = || {
        let family = |index: usize| &answers[index].question.starts;
        let families = (0..answers.len())
            .filter(|&index| (0..index).all(|earlier| family(earlier) != family(index)));
        families.filter_map(|question| over_unknowns(question, answers, room)).collect_vec()
    };
    let memories = survey.live.iter().map(|state| state.memory).filter(|memory| *memory != fresh);
    let memories = memories.sorted().dedup().take(MAX_SLICES);
    let heaps =
        |fixed: Option<(usize, i64)>, memory: Memory| survey.over_heaps(game, fixed, memory, room);

    let (mut main, mut slices) = match rules.heaps {
        _ if rules.parameter.is_some() => (over_starts(), Vec::new()),
        3 => {
            let (heap, sizes) = survey.steadiest_heap(game);
            let first = heaps(Some((heap, sizes[0])), fresh);
            let by_size = sizes[1..].iter().map(|&size| heaps(Some((heap, size)), fresh));
            let by_memory = memories.map(|memory| heaps(Some((heap, sizes[0])), memory));
            (over_starts(), [first].into_iter().chain(by_size).chain(by_memory).collect_vec())
        }
        count => {
            let strips = if count == 2 && rules.has_memory() { over_starts() } else { Vec::new() };
            let slices = strips.into_iter().chain(memories.map(|memory| heaps(None, memory)));
            (vec![heaps(None, fresh)], slices.collect())
        }
    };
    if main.is_empty() {
        main.push(slices.remove(0));
    }
    window.apply(main.iter_mut().chain(&mut slices).collect(), rules.allow_negative)?;
    Ok(Plan { main, slices })
}

/// About how many characters the longest number on an axis will have.
pub fn widest_label(answers: &[Answer]) -> usize {
    let starts = answers.iter().flat_map(shown_starts);
    let numbers =
        starts.flat_map(|start| start.state.position.iter().chain([&start.state.parameter]));
    numbers.map(|number| number.saturating_add(MARGIN).to_string().len()).max().unwrap_or(1)
}

impl Plan {
    pub fn layouts(&self) -> impl Iterator<Item = &Layout> {
        self.main.iter().chain(&self.slices)
    }
}

impl Window {
    fn apply(
        &self,
        mut layouts: Vec<&mut Layout>,
        allow_negative: bool,
    ) -> Result<(), WindowError> {
        let too_large = WindowError::WindowTooLarge { limit: MAX_CELLS };
        let axis = |ranges: &[RangeInclusive<i64>]| {
            let values = ranges.iter().cloned().flatten().take(MAX_CELLS + 1).collect_vec();
            let fits = values.len() <= MAX_CELLS;
            fits.then(|| values.into_iter().sorted().dedup().collect_vec()).ok_or(too_large.clone())
        };
        let (rows, columns) = (axis(&self.rows)?, axis(&self.columns)?);
        if !rows.is_empty() && layouts.iter().all(|layout| layout.rows.is_none()) {
            return Err(WindowError::RowsOfStrip);
        }
        let mut cells = 0usize;
        for layout in &mut layouts {
            let of_heaps = matches!(layout.frame, Frame::Heaps { .. });
            if of_heaps && !allow_negative && rows.iter().chain(&columns).any(|&value| value < 0) {
                return Err(WindowError::NegativeWindow);
            }
            if !columns.is_empty() {
                layout.columns.clone_from(&columns);
            }
            if !rows.is_empty()
                && let Some(own) = &mut layout.rows
            {
                own.clone_from(&rows);
            }
            let height = layout.rows.as_ref().map_or(1, Vec::len);
            cells = cells.saturating_add(height.saturating_mul(layout.columns.len()));
            if cells > MAX_CELLS {
                return Err(too_large);
            }
        }
        Ok(())
    }
}

impl Survey {
    fn of(game: &Game, answers: &[Answer]) -> Survey {
        let rules = &game.rules;
        let mut focus = answers.iter().flat_map(shown_starts).copied().collect_vec();
        let seeds = answers.iter().flat_map(|answer| {
            let family = &answer.question.starts;
            let anchor = answer.starts.first().map_or(family.lowest(), |start| start.values);
            let inner = family.unknowns.len().checked_sub(1);
            let line = inner.into_iter().flat_map(move |inner| {
                let values = values_of(family, shown_starts(answer), inner, MAX_SEEDS, true);
                values.into_iter().map(move |value| with(anchor, inner, value))
            });
            [anchor].into_iter().chain(line).filter_map(|values| family.at(rules, values).ok()?)
        });
        let seeds = seeds.collect_vec();
        let is_live = |start: &&Start| rules.is_over(&start.state) == Ok(false);
        if focus.is_empty() {
            focus.extend(seeds.iter().find(is_live).or(seeds.first()));
        }

        let mut seen: IndexSet<State, FxBuildHasher> =
            focus.iter().chain(&seeds).map(|start| start.state).collect();
        let (mut live, mut deep) = (Vec::new(), Vec::new());
        let mut moves = 0;
        for index in 0..MAX_VISITED {
            let Some(&state) = seen.get_index(index) else { break };
            let steps = rules.steps(&state).unwrap_or_default();
            let wins = |to: &State| rules.ending(to) == Ok(Some(Ending::LastMoveWon));
            live.extend((!steps.is_empty()).then_some(state));
            if !steps.is_empty() && !steps.iter().any(|step| wins(&step.to)) {
                deep.push(state);
            }
            if seen.len() < MAX_VISITED {
                seen.extend(steps.iter().map(|step| step.to));
            }
            moves += steps.len();
            if moves > MAX_MOVES {
                break;
            }
        }
        Survey { focus, live, deep }
    }

    fn over_heaps(
        &self,
        game: &Game,
        fixed: Option<(usize, i64)>,
        memory: Memory,
        room: Room,
    ) -> Layout {
        let free =
            (0..game.rules.heaps).filter(|&index| fixed.is_none_or(|(heap, _)| heap != index));
        let side = |heap: usize, capacity: usize, core: &[State]| {
            let constants = game.questions.iter().filter_map(|q| q.starts.heaps[heap].as_number());
            // Where the answers do not all fit, those that are won at once matter least.
            let sizes = self.focus.iter().map(|start| start.state.position[heap]);
            let is_crowded = sizes.unique().count() > capacity / 2 && core.len() < self.live.len();
            let kept =
                self.focus.iter().filter(|start| !is_crowded || self.deep.contains(&start.state));
            let focus = kept.map(|start| start.state.position[heap]);
            let mut must: BTreeSet<i64> = focus.chain(constants).collect();
            if must.is_empty() {
                must.insert(1);
            }
            let extent = |states: &[State]| {
                hull(states.iter().map(|state| state.position[heap]).chain(must.clone()))
            };
            let (live, core) = (extent(&self.live), extent(core));
            let first = core.start().saturating_sub(MARGIN).max(*live.start());
            let last = core.end().saturating_add(MARGIN).min(*live.end());
            axis(must, first..=last, capacity, room.may_skip)
        };
        let (rows, columns) = match free.collect_vec()[..] {
            [down, across] => {
                (Some(side(down, room.rows, &self.deep)), side(across, room.columns, &self.deep))
            }
            _ => (None, side(0, room.strip, &self.live)),
        };
        Layout { frame: Frame::Heaps { fixed, memory }, rows, columns }
    }

    /// The heap that takes the fewest sizes, with its size at the start and after one move.
    fn steadiest_heap(&self, game: &Game) -> (usize, Vec<i64>) {
        let variety = |heap: usize| {
            let at_start =
                self.focus.iter().map(|start| start.state.position[heap]).unique().count();
            (at_start, self.live.iter().map(|state| state.position[heap]).unique().count())
        };
        let heap = (0..game.rules.heaps).min_by_key(|&heap| variety(heap)).unwrap_or(0);
        let start = self.focus.first().map_or(State::fresh(&[1, 1, 1]), |start| start.state);
        let next = game.rules.steps(&start).unwrap_or_default().into_iter().map(|step| step.to);
        let next = next.filter(|state| game.rules.is_over(state) == Ok(false));
        let sizes = [start].into_iter().chain(next).map(|state| state.position[heap]);
        (heap, sizes.unique().take(4).collect())
    }
}

/// A table over the unknowns of one question, if it has any.
fn over_unknowns(question: usize, answers: &[Answer], room: Room) -> Option<Layout> {
    let family = &answers[question].question.starts;
    let alike = answers.iter().filter(|answer| answer.question.starts == *family);
    let starts = alike.flat_map(shown_starts).copied().collect_vec();
    let side = |unknown: usize, capacity: usize| {
        values_of(family, &starts, unknown, capacity, room.may_skip)
    };
    let across = family.unknowns.len().checked_sub(1)?;
    let rows = across.checked_sub(1).map(|down| side(down, room.rows));
    let columns = side(across, if rows.is_some() { room.columns } else { room.strip });
    Some(Layout { frame: Frame::Starts { question }, rows, columns })
}

/// The starts of an answer that the default window must hold. Of many that are only counted,
/// a few will do.
fn shown_starts(answer: &Answer) -> &[Start] {
    const LISTED: usize = 120;
    const COUNTED: usize = 12;
    let count = match (answer.question.pick, answer.starts.len()) {
        (Pick::Count | Pick::Sum | Pick::Product, count) if count > COUNTED => 1,
        (_, count) => count.min(LISTED),
    };
    &answer.starts[..count]
}

/// Values of one unknown: those of `starts`, and as much of its range as fits.
fn values_of(
    family: &Starts,
    starts: &[Start],
    unknown: usize,
    capacity: usize,
    may_skip: bool,
) -> Vec<i64> {
    const UNGUIDED: i64 = 40;
    let range = family.unknowns[unknown].range;
    let mut must: BTreeSet<i64> = starts.iter().map(|start| start.value(unknown)).collect();
    let past_answers = must
        .last()
        .map_or(range.first.saturating_add(UNGUIDED), |last| last.saturating_add(4 * MARGIN));
    if must.is_empty() {
        must.insert(range.first);
    }
    axis(must, range.first..=range.last.unwrap_or(past_answers), capacity, may_skip)
}

/// All of `must`, and their nearest neighbours within `extent` up to `capacity` values in all.
/// If `must` is too far apart for that, the axis skips values or else keeps the run that holds most of it.
fn axis(
    must: BTreeSet<i64>,
    extent: RangeInclusive<i64>,
    capacity: usize,
    may_skip: bool,
) -> Vec<i64> {
    let run_from = |first: &i64| must.range(*first..=first.saturating_add(capacity as i64 - 1));
    let fullest =
        must.iter().map(run_from).max_by_key(|run| run.clone().count()).unwrap_or_default();
    let mut values = match may_skip && fullest.clone().count() < must.len() {
        true => must.clone(),
        false => hull(fullest.copied()).collect(),
    };
    let mut edge = values.iter().copied().collect_vec();
    while !edge.is_empty() {
        let neighbours =
            edge.iter().flat_map(|value| [value.saturating_sub(1), value.saturating_add(1)]);
        let admitted = |value: &i64| {
            extent.contains(value) && values.len() < capacity && values.insert(*value)
        };
        edge = neighbours.filter(admitted).collect();
    }
    values.into_iter().collect()
}

fn hull(values: impl Iterator<Item = i64>) -> RangeInclusive<i64> {
    let (first, last) = values.minmax().into_option().unwrap_or((1, 1));
    first..=last
}
