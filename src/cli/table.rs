//! A table of scores as coloured text.

use anstyle::{Ansi256Color, Style};
use itertools::Itertools;

use super::terminal::{self, BOLD};
use crate::solve::{Answer, Room, Table, skips};
use crate::text::{Shade, Wording};

/// The width of the side axis, with the mark of the start row.
const SIDE: usize = 5;

/// How large a window fits the terminal, if its numbers have so many characters.
pub fn room(characters: usize) -> Room {
    let columns = (terminal::width().saturating_sub(SIDE.max(characters + 2))
        / (characters.max(3) + 1))
        .max(1);
    Room { rows: 12, columns: columns.saturating_sub(1).max(1), strip: columns * 4, may_skip: true }
}

/// Blue for wins and orange for losses, in the 256 colours that every terminal has.
fn style(shade: Shade) -> Style {
    let (ink, fill) = match shade {
        Shade::Win1 => (16, 195),
        Shade::Loss1 => (231, 166),
        Shade::Win2 => (231, 25),
        Shade::Loss2 => (16, 214),
        Shade::LateWin => (16, 153),
        Shade::LateLoss | Shade::Loss0 => (16, 223),
        Shade::Draw => (16, 189),
        Shade::Over | Shade::Unknown => return Style::new().dimmed(),
    };
    Ansi256Color(ink).on(Ansi256Color(fill))
}

/// The table in as many bands as the terminal needs. `…` stands where an axis skips values,
/// and `*` before a cell that gives an answer.
pub fn render(wording: Wording, table: &Table, answers: &[Answer]) -> String {
    let (layout, game) = (&table.layout, wording.game);
    let marked = layout.answer_cells(game, answers);
    let text = |row: usize, column: usize| {
        let mark = if marked.contains(&(row, column)) { "*" } else { "" };
        format!("{mark}{}", wording.notation.write(table.score(row, column)))
    };
    let rows = layout.row_values();
    let sides =
        rows.iter().flatten().map(|side| side.to_string().len() + 1).fold(SIDE - 1, usize::max);
    let scores = table.scores.iter().map(|score| wording.notation.write(*score).chars().count());
    let width = 1 + layout
        .columns
        .iter()
        .map(|value| value.to_string().len())
        .chain(scores)
        .fold(3, usize::max);
    let per_band = (terminal::width().saturating_sub(sides + 1) / width).max(1);

    let band = |slots: &[Option<usize>]| {
        let head = slots
            .iter()
            .map(|slot| slot.map_or("…".to_owned(), |column| layout.columns[column].to_string()));
        let head = head.format_with("", |value, f| f(&format_args!("{value:>width$}")));
        let mut lines = vec![format!("{BOLD}{:>sides$} {head}{BOLD:#}", wording.corner(layout))];
        for (row, side) in rows.iter().enumerate() {
            if layout.rows.as_ref().is_some_and(|rows| skips(rows, row)) {
                lines.push(format!("{:>sides$}", "…"));
            }
            let cell = |slot: &Option<usize>| match *slot {
                Some(column) => {
                    let style = style(Shade::of(table.score(row, column)));
                    format!("{style}{:>width$}{style:#}", text(row, column))
                }
                None => " ".repeat(width),
            };
            let side = side.map_or(String::new(), |side| {
                format!("{}{side}", if layout.is_start(game, 0, side) { ">" } else { "" })
            });
            lines.push(format!("{BOLD}{side:>sides$}{BOLD:#} {}", slots.iter().map(cell).join("")));
        }
        lines.join("\n")
    };
    layout.slots().chunks(per_band).map(band).join("\n")
}
