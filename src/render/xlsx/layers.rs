//! The sheet that shows the method step by step: the same window after each layer.

use super::Book;
use super::grid::{self, Cells, Content};
use super::omission::{Omission, Skip};
use super::page::LINE;
use super::part::Part;
use super::theme::Look;
use crate::solve::Score;
use crate::text::{Shade, say};

const MAX_CELLS: usize = 50_000;

pub fn write(book: &mut Book, steps: usize) -> Result<(), Skip> {
    let (wording, table) = (book.wording, &book.board.main[0]);
    if table.scores.len().saturating_mul(steps) > book.limit(MAX_CELLS) {
        return Err(Omission::TooLarge.into());
    }
    let cells = Cells::for_tables([table], wording.notation);
    let mut page = book.page(Part::Layers, cells.widths([&table.layout]))?;
    let note = format!(
        "{} {} {}",
        say!(wording.lang, "layers-note"),
        wording.caption(&table.layout),
        wording.notation_note()
    );

    for (step, layer) in (1..).zip(table.layers(steps)) {
        page.keep_together(cells.table_height(&table.layout).saturating_add(9 * LINE));
        let mut heading = say!(
            wording.lang,
            "layers-step",
            step = step,
            mark = wording.notation.write(Some(layer.score()))
        );
        if step == 1 {
            heading = format!("{}. {heading}", book.heading(Part::Layers));
        }
        page.title(&heading)?;
        page.heading(&wording.layer_rule(layer))?;
        grid::draw(&mut page, wording, cells, &table.layout, |spot| {
            let score = table.score(spot.row, spot.column);
            match score.map(Score::layer) {
                Some(Some(own)) if own == layer => {
                    (Content::Score(score), Look::Fresh(Shade::of(score)))
                }
                Some(Some(own)) if own < layer => {
                    (Content::Score(score), Look::Faded(Shade::of(score)))
                }
                _ if score == Some(Score::Over) => {
                    (Content::Score(score), Look::Faded(Shade::Over))
                }
                _ => (Content::Empty, Look::Total(None)),
            }
        })?;
        page.paragraph(&note)?;
        page.gap()?;
    }
    page.sheet.set_repeat_columns(0, 0)?.set_freeze_panes(0, 1)?;
    Ok(book.add(page)?)
}
