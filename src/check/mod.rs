//! Finds the tables in a workbook, reads the marks, and judges them.

pub mod assigned;
mod causes;
mod claim;
mod foreign;
mod grids;
mod judge;
mod labelled;
mod moves;
mod own;
mod report;
mod totals;
mod written;

use itertools::Itertools;

pub use claim::Claim;
pub use grids::Hints;
pub use report::{Doubt, Findings, Kind, Mistake, Note, Place, Status, Subject, Unopened};

use crate::game::Game;
use crate::workbook::manifest::{self, Manifest, ManifestError};
use crate::workbook::{Book, Sheet};

/// Checks a workbook, and gives the game that it was checked against.
pub fn check(
    book: &Book,
    given: Option<&Game>,
    only: Option<&str>,
    hints: &Hints,
) -> (Option<Game>, Findings) {
    let sheets = match sheets(book, only) {
        _ if manifest::paper_handout(book).is_some() => {
            return (None, Findings::doubt(Doubt::PaperNeedsKey));
        }
        Ok(sheets) => sheets,
        Err(doubt) => return (None, Findings::doubt(doubt)),
    };
    let stored = Manifest::find(book).map(|manifest| {
        let manifest = manifest?;
        Game::parse(&manifest.game)
            .map(|game| (game, manifest))
            .map_err(|_| ManifestError::StoredGameDamaged)
    });
    let is_own = |manifest: &Manifest| {
        only.is_none() || manifest.grids.iter().any(|grid| grid.sheet == sheets[0].name)
    };
    match (stored, given) {
        (Some(Ok((game, _))), Some(given)) if game.rules != given.rules => {
            (None, Findings::doubt(Doubt::OtherGameStored))
        }
        (Some(Ok((game, manifest))), _) => {
            let findings = match is_own(&manifest) {
                true => own::check(book, &manifest, &game),
                false => foreign::check(
                    book,
                    &sheets,
                    &game,
                    &Hints { notation: Some(manifest.notation), ..hints.clone() },
                ),
            };
            (Some(game), findings)
        }
        (_, Some(game)) => (Some(game.clone()), foreign::check(book, &sheets, game, hints)),
        (Some(Err(error)), None) => (None, Findings::doubt(Doubt::Manifest(error))),
        (None, None) => (None, Findings::doubt(Doubt::NoGame)),
    }
}

/// The sheet with this name, or else all that are not hidden.
fn sheets<'b>(book: &'b Book, only: Option<&str>) -> Result<Vec<&'b Sheet>, Doubt> {
    let visible = || book.sheets.iter().filter(|sheet| !sheet.is_hidden);
    let Some(name) = only else { return Ok(visible().collect()) };
    let is_named = |sheet: &&Sheet| sheet.name.trim().to_lowercase() == name.trim().to_lowercase();
    let sheets = book.sheets.iter().filter(is_named).collect_vec();
    let known = visible().map(|sheet| &sheet.name).join(", ");
    if sheets.is_empty() {
        Err(Doubt::NoSuchSheet { name: name.to_owned(), known })
    } else {
        Ok(sheets)
    }
}
