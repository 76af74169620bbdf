//! A table of scores as coloured text.

use anstyle::{Ansi256Color, Style};
use itertools::Itertools;
use kamni::view::{Band, BandRow, ScoreCell, ScoreTable, Shade};

use crate::terminal::BOLD;

const BLACK: Ansi256Color = Ansi256Color(16);
const WHITE: Ansi256Color = Ansi256Color(231);

/// Blue for wins and orange for losses, in the 256 colours that every terminal has.
fn style(shade: Shade) -> Style {
    let (ink, fill) = match shade {
        Shade::Win1 => (BLACK, 195),
        Shade::Loss1 => (WHITE, 166),
        Shade::Win2 => (WHITE, 25),
        Shade::Loss2 => (BLACK, 214),
        Shade::LateWin => (BLACK, 153),
        Shade::LateLoss | Shade::Loss0 => (BLACK, 223),
        Shade::Draw => (BLACK, 189),
        _ => return Style::new().dimmed(),
    };
    ink.on(Ansi256Color(fill))
}

/// `>` stands before the row of the start, and `*` before a cell that gives an answer.
pub fn render(table: &ScoreTable) -> String {
    let (sides, width) = (table.side_width, table.cell_width);
    let cell = |cell: &Option<ScoreCell>| match cell {
        Some(cell) => {
            let text = format!("{}{}", if cell.is_answer { "*" } else { "" }, cell.text);
            let style = style(cell.shade);
            format!("{style}{text:>width$}{style:#}")
        }
        None => " ".repeat(width),
    };
    let row = |row: &Option<BandRow>| match row {
        Some(row) => {
            let side = format!("{}{}", if row.is_start { ">" } else { "" }, row.side);
            format!("{BOLD}{side:>sides$}{BOLD:#} {}", row.cells.iter().map(cell).join(""))
        }
        None => format!("{:>sides$}", "…"),
    };
    let band = |band: &Band| {
        let head = band.head.iter().map(|value| format!("{value:>width$}")).join("");
        let head = format!("{BOLD}{:>sides$} {head}{BOLD:#}", band.corner);
        [head].into_iter().chain(band.rows.iter().map(row)).join("\n")
    };
    table.bands.iter().map(band).join("\n")
}
