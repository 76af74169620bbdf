//! `kamni games`: the built-in games, or the file of one.

use itertools::Itertools;
use kamni::{Game, Outline};
use serde_json::json;

use crate::failure::Failure;
use crate::terminal::BOLD;
use crate::words::say;
use crate::{Outcome, Reader};

#[derive(clap::Args)]
pub struct Args {
    name: Option<String>,
}

pub fn run(args: &Args, reader: Reader) -> Result<Outcome, Failure> {
    let output = match (&args.name, reader.wants_json) {
        (Some(name), false) => Game::builtin_file(name)?.to_owned(),
        (Some(name), true) => {
            json!({ "name": name, "file": Game::builtin_file(name)? }).to_string()
        }
        (None, _) => list(reader)?,
    };
    Ok(Outcome { output, is_clean: true })
}

fn list(Reader { lang, wants_json }: Reader) -> Result<String, Failure> {
    let games: Vec<(&str, Outline)> = Game::builtin_names()
        .map(|name| Game::builtin(name).map(|game| (name, game.outline())))
        .try_collect()?;
    if wants_json {
        let entry = |(name, Outline { start, moves, end, .. }): &(&str, Outline)| json!({ "name": name, "start": start, "moves": moves, "end": end });
        return Ok(json!({ "games": games.iter().map(entry).collect_vec() }).to_string());
    }
    let line = |name: &str, start: &str, moves: &str, end: &str| {
        format!("{name:22}{start:9}{moves:23}{end}").trim_end().to_owned()
    };
    let row = |(name, Outline { start, moves, end, .. }): &(&str, Outline)| {
        line(name, &start.join(", "), &moves.join(", "), end.as_deref().unwrap_or_default())
    };
    let head = line(
        &say!(lang, "games-name"),
        &say!(lang, "games-start"),
        &say!(lang, "games-moves"),
        &say!(lang, "games-end"),
    );
    let body = games.iter().map(row).join("\n");
    Ok(format!("{BOLD}{head}{BOLD:#}\n{body}\n\n{}", say!(lang, "games-hint")))
}
