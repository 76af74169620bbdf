//! The games that are compiled in from `templates/games`.

use include_dir::{Dir, include_dir};
use itertools::Itertools;

static GAMES: Dir = include_dir!("$CARGO_MANIFEST_DIR/templates/games");

/// Each name with its game file, sorted by name.
pub fn all() -> impl Iterator<Item = (&'static str, &'static str)> {
    let named = GAMES
        .files()
        .filter_map(|file| Some((file.path().file_stem()?.to_str()?, file.contents_utf8()?)));
    named.sorted()
}

/// The game file with this name, in any letter case.
pub fn find(name: &str) -> Option<&'static str> {
    all().find(|(known, _)| known.eq_ignore_ascii_case(name)).map(|(_, text)| text)
}
