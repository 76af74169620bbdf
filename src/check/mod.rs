//! Finds the tables in a workbook, reads the marks, and judges them.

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
use crate::workbook::Book;
use crate::workbook::manifest::{Manifest, ManifestError};

/// Checks a workbook, and gives the game that it was checked against.
pub fn check(
    book: &Book,
    given: Option<&Game>,
    only: Option<&str>,
    hints: &Hints,
) -> (Option<Game>, Findings) {
    let sheets = book.sheets.iter().filter(|sheet| match only {
        Some(name) => sheet.name.trim().to_lowercase() == name.trim().to_lowercase(),
        None => !sheet.is_hidden,
    });
    let sheets = sheets.collect_vec();
    if let (Some(name), []) = (only, &sheets[..]) {
        let known =
            book.sheets.iter().filter(|sheet| !sheet.is_hidden).map(|sheet| &sheet.name).join(", ");
        return (None, Findings::doubt(Doubt::NoSuchSheet { name: name.to_owned(), known }));
    }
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
