//! `kamni games`: the built-in games, or the file of one.

use itertools::Itertools;
use serde_json::json;

use super::failure::Failure;
use super::terminal::BOLD;
use super::{Outcome, Reader};
use crate::game::Game;
use crate::jobs;
use crate::text::say;

#[derive(clap::Args)]
pub struct Args {
    name: Option<String>,
}

pub(super) fn run(args: &Args, reader: Reader) -> Result<Outcome, Failure> {
    let output = match (&args.name, reader.wants_json) {
        (Some(name), false) => jobs::builtin_file(name)?.to_owned(),
        (Some(name), true) => {
            json!({ "name": name, "file": jobs::builtin_file(name)? }).to_string()
        }
        (None, _) => list(reader)?,
    };
    Ok(Outcome { output, is_clean: true })
}

fn list(reader: Reader) -> Result<String, Failure> {
    let games: Vec<(&str, Game)> = Game::builtin_names()
        .map(|name| Game::builtin(name).map(|game| (name, game)))
        .try_collect()?;
    if reader.wants_json {
        let entry = |(name, Game { starts, rules, .. }): &(&str, Game)| {
            json!({
                "name": name,
                "start": starts.heaps.iter().map(ToString::to_string).collect_vec(),
                "moves": rules.moves.iter().map(ToString::to_string).collect_vec(),
                "end": rules.end.as_ref().map(ToString::to_string),
            })
        };
        return Ok(json!({ "games": games.iter().map(entry).collect_vec() }).to_string());
    }
    let row = |(name, Game { starts, rules, .. }): &(&str, Game)| {
        let (start, moves) = (starts.heaps.iter().join(", "), rules.moves.iter().join(", "));
        [(*name).to_owned(), start, moves, rules.end.iter().join("")]
    };
    let line = |[name, start, moves, end]: &[String; 4]| {
        format!("{name:22}{start:9}{moves:23}{end}").trim_end().to_owned()
    };
    let head =
        ["games-name", "games-start", "games-moves", "games-end"].map(|id| say!(reader.lang, id));
    let body = games.iter().map(|game| line(&row(game))).join("\n");
    Ok(format!("{BOLD}{}{BOLD:#}\n{body}\n\n{}", line(&head), say!(reader.lang, "games-hint")))
}
