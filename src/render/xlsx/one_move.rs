//! The matrix as taught: in each cell the best total after one move, with the layers painted on.

use itertools::Itertools;

use super::Book;
use super::best::{self, Best};
use super::formula::{self, Refs, format_where};
use super::grid::{self, Cells, Content};
use super::legend::{self, Entry};
use super::omission::{Omission, Skip};
use super::page::{DIGIT, LINE, Page, Piece, Written};
use super::part::Part;
use super::theme::Look;
use crate::game::{Position, State};
use crate::text::{Lang, Shade, say};
use crate::workbook::Address;

const MAX_CELLS: usize = 20_000;
const PAINTED: [Shade; 3] = [Shade::Loss1, Shade::Win2, Shade::Loss2];

pub fn write(book: &mut Book) -> Result<(), Skip> {
    let (wording, table, rules) = (book.wording, &book.board.main[0], &book.wording.game.rules);
    let mut plays = best::plays(rules)?;
    if rules.heaps > 2 {
        return Err(Omission::ThreeHeaps.into());
    } else if table.scores.len() > book.limit(MAX_CELLS) {
        return Err(Omission::TooLarge.into());
    }
    let layout = &table.layout;
    let positions = layout.states(wording.game).flatten().map(|state| state.position).collect_vec();
    // The formula must stay right when a pupil fills it out towards the smallest heaps.
    let small = (0..rules.heaps).map(|_| 1..=12).multi_cartesian_product().map(Position::from_iter);
    let is_live = |position: &Position| rules.ending(&State::fresh(position)) == Ok(None);
    let samples = positions.iter().copied().chain(small).filter(is_live).collect_vec();
    plays.iter_mut().for_each(|play| play.simplify(&samples, &[]));
    let best = Best::new(rules, &plays, &samples)?;
    let totals: Option<Vec<i64>> = positions.iter().map(|position| best.value(position)).collect();
    let totals = totals.ok_or(Omission::NoFormula)?;

    let numbers = totals.iter().chain(&layout.columns).chain(layout.rows.iter().flatten());
    let cells =
        Cells::for_length(numbers.map(|number| number.to_string().len()).fold(3, usize::max));
    let mut page = book.page(Part::OneMove, cells.widths([layout]))?;
    let in_cell = |corner: Address, cell: Address, write: &dyn Fn(&Refs) -> String| {
        let heaps = &formula::axes(corner, cell)[2 - rules.heaps..];
        write(&Refs { heaps, unknowns: &[], is_unsigned: !rules.allow_negative })
    };
    let bands = grid::draw(&mut page, wording, cells, layout, |spot| {
        let formula = in_cell(spot.corner, spot.at, &|refs| best.formula(refs));
        let total = totals[spot.row * layout.columns.len() + spot.column];
        let shade = Some(Shade::of(table.score(spot.row, spot.column)))
            .filter(|shade| PAINTED.contains(shade));
        (Content::Formula(formula::with_result(&formula, total)), Look::Total(shade))
    })?;
    for band in &bands {
        let (first, last) = band.cells(layout);
        let is_over =
            in_cell(band.corner, first, &|refs| best.reaches(refs.expr(&best.goal.total)));
        format_where(&mut page.sheet, (first, last), &is_over, book.theme.finished())?;
        format_where(&mut page.sheet, (first, last), &best.reaches(first), book.theme.reached())?;
    }
    if layout.rows.is_some() {
        grid::pin_axes(&mut page, bands[0].corner)?;
    }
    let (first, _) = bands[0].cells(layout);
    explain(
        book,
        &mut page,
        &best,
        &format!("={}", in_cell(bands[0].corner, first, &|refs| best.formula(refs))),
    )?;
    Ok(book.add(page)?)
}

fn explain(book: &Book, page: &mut Page, best: &Best, formula: &str) -> Written {
    let (wording, lang) = (book.wording, book.wording.lang);
    let table = &book.board.main[0];
    let which = if best.goal.is_upward() { "max" } else { "min" };
    let about = say!(
        lang,
        "one-move-about",
        total = wording.compact(&best.goal.total),
        which = which,
        forfeits = wording.forfeits()
    );
    page.heading(&format!("{}. {about}", book.heading(Part::OneMove)))?;
    let english = format!("{} {formula}", say!(lang, "one-move-formula"));
    let russian =
        format!("{} {}", say!(lang, "one-move-formula-russian"), formula::in_russian(formula));
    let shown = if lang == Lang::Ru { vec![russian] } else { vec![english, russian] };
    for text in shown {
        // A formula has no spaces to break at, and its capitals are wide.
        let columns = 0..=page.last_column();
        let lines = (text.chars().count() as u32 * DIGIT).div_ceil(page.width(&columns));
        page.line(
            &[Piece { columns, text: &text, format: page.theme.text() }],
            (lines + u32::from(lines > 1)) * LINE,
        )?;
    }
    let mark = |shade: Shade| wording.notation.write(shade.sample());
    let reached = say!(
        lang,
        "one-move-reached",
        mark = mark(Shade::Win1),
        condition = best.reaches("").replace(">=", "≥").replace("<=", "≤")
    );
    let entry = |look: Look, meaning: String| Entry {
        content: Content::Number(best.goal.threshold),
        look,
        meaning,
    };
    let painted = PAINTED.map(|shade| Entry {
        content: Content::Empty,
        ..entry(Look::Total(Some(shade)), format!("{}: {}", mark(shade), wording.meaning(shade)))
    });
    let over = Shade::legend([table])
        .contains(&Shade::Over)
        .then(|| entry(Look::Finished, wording.meaning(Shade::Over)));
    legend::draw(
        page,
        [entry(Look::Reached, reached)].into_iter().chain(painted).chain(over).collect(),
    )?;
    page.paragraph(&format!("{} {}", wording.caption(&table.layout), wording.notation_note()))
}
