//! Reads typed marks: ±N, letters in either Russian sense, bare signs, or N with its sign in the fill.

use itertools::Itertools;

use super::table::{Reading, Table};
use crate::check::causes::Truths;
use crate::check::claim::Claim;
use crate::check::report::{Doubt, Note};
use crate::solve::Score;
use crate::text::Notation;
use crate::workbook::Value;

/// The best reading of what is typed in any row of a strip, or in all of a matrix.
/// `None` if nothing in it looks like a score.
pub fn read(table: &Table, truths: &Truths, notation: Option<Notation>) -> Option<Reading> {
    let step = if table.is_matrix { table.cells.len() } else { table.width };
    let parts = (0..table.cells.len()).step_by(step).map(|first| {
        // Marks past the end of the game are no error, but a 0 there is a score like any other.
        let counts = |&index: &usize| {
            let value = table.cells[index].value;
            *value != Value::Blank
                && (truths[index] != Some(Score::Over) || value.integer() == Some(0))
        };
        (first..first + step).filter(counts).collect_vec()
    });
    let has_text = table.cells.iter().any(|spot| spot.value.as_text().is_some());
    let russian = [Notation::Outcome, Notation::Player].into_iter().filter(|_| has_text);
    let notations = notation
        .map_or([Notation::Signed].into_iter().chain(russian).collect(), |given| vec![given]);
    let readings = parts.flat_map(|cells| {
        let written = notations
            .iter()
            .filter_map(|&notation| written(table, truths, &cells, notation))
            .collect_vec();
        written.into_iter().chain(signed_by_fill(table, truths, &cells))
    });
    // Of equally good readings the first, the plainest, is taken.
    let readings = readings.collect_vec().into_iter().rev();
    readings.max_by_key(|reading| {
        (
            reading.is_clear,
            reading.claims.len() - reading.wrong(truths),
            usize::MAX - reading.claims.len(),
        )
    })
}

fn written(table: &Table, truths: &Truths, cells: &[usize], notation: Notation) -> Option<Reading> {
    let read = |&index: &usize| {
        Claim::read(table.cells[index].value, notation).map(|claim| (index, claim)).ok_or(index)
    };
    let (claims, unread): (Vec<_>, Vec<usize>) = cells.iter().map(read).partition_result();
    let is_lettered = claims
        .iter()
        .any(|(index, _)| Claim::read(table.cells[*index].value, Notation::Signed).is_none());
    let is_signed = |(index, _): &(usize, Claim)| {
        let value = table.cells[*index].value;
        value.integer().is_none_or(|number| number < 0)
            || value.as_text().is_some_and(|text| text.contains('+'))
    };
    let mut reading = Reading { claims, is_typed: true, ..Reading::default() };
    let wrong = reading.wrong(truths);
    // Totals and flags are numbers too. Without any sign, only a perfect fit shows them to be scores.
    let has_signs = reading.claims.iter().any(is_signed);
    let is_flag =
        |(_, claim): &(usize, Claim)| matches!(claim, Claim::Exactly(Score::Win(1) | Score::Over));
    if reading.claims.iter().all(is_flag)
        || (!has_signs && wrong > 0)
        || unread.len() > reading.claims.len()
    {
        return None;
    }
    reading.is_clear = fits(&reading, truths);
    reading.notes.extend(is_lettered.then(|| (reading.claims[0].0, Note::Notation(notation))));
    reading.doubts = unread
        .into_iter()
        .map(|index| Doubt::unreadable(table.sheet, table.cells[index].at))
        .collect();
    Some(reading)
}

/// Unsigned numbers, in cells of one fill for wins and another for losses.
fn signed_by_fill(table: &Table, truths: &Truths, cells: &[usize]) -> Option<Reading> {
    let moves =
        |&index: &usize| Some((index, u32::try_from(table.cells[index].value.integer()?).ok()?));
    let numbers: Vec<(usize, u32)> = cells.iter().map(moves).collect::<Option<_>>()?;
    let has_length = |&&(index, moves): &&(usize, u32)| matches!(truths[index], Some(Score::Win(own) | Score::Loss(own)) if own == moves);
    let deep = numbers.iter().filter(|(_, moves)| *moves > 1).collect_vec();
    if deep.len() < 3 || deep.iter().copied().filter(has_length).count() * 2 < deep.len() {
        return None;
    }
    let mut reading = Reading { is_typed: true, ..Reading::default() };
    let groups = numbers
        .into_iter()
        .filter(|(_, moves)| *moves > 0)
        .into_group_map_by(|(index, _)| table.cells[*index].fill);
    let mut signs = Vec::new();
    for (colour, group) in groups.into_iter().sorted() {
        let wins =
            group.iter().filter(|(index, _)| matches!(truths[*index], Some(Score::Win(_)))).count()
                * 2
                > group.len();
        let score = if wins { Score::Win } else { Score::Loss };
        reading
            .claims
            .extend(group.iter().map(|&(index, moves)| (index, Claim::Exactly(score(moves)))));
        reading.notes.extend(
            colour.map(|_| (group[0].0, Note::Colour { colour, meaning: Claim::Wins(wins) })),
        );
        signs.push(wins);
    }
    reading.is_clear = !signs.iter().all_equal() && fits(&reading, truths);
    Some(reading)
}

/// Whether enough of the marks are right to be sure that they are scores of this game.
/// The +1 area is most of any table, and so shows little.
fn fits(reading: &Reading, truths: &Truths) -> bool {
    let is_telling = |index: usize| !matches!(truths[index], Some(Score::Win(1) | Score::Over));
    let telling =
        reading.claims.iter().filter(|(index, _)| is_telling(*index)).copied().collect_vec();
    let telling = Reading { claims: telling, ..Reading::default() };
    let (count, wrong) = (telling.claims.len(), telling.wrong(truths));
    let needed =
        if reading.claims.iter().all(|(_, claim)| matches!(claim, Claim::Wins(_))) { 4 } else { 3 };
    reading.claims.len() >= 3
        && count > wrong
        && wrong * needed <= count + 2
        && reading.wrong(truths) * needed <= reading.claims.len()
}
