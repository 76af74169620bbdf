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
    let row = |name: &'static str| {
        let Game { starts, rules, .. } = Game::builtin(name)?;
        let end = rules.end.iter().join("");
        Ok::<_, Failure>([
            name.to_owned(),
            starts.heaps.iter().join(", "),
            rules.moves.iter().join(", "),
            end,
        ])
    };
    let rows: Vec<[String; 4]> = Game::builtin_names().map(row).try_collect()?;
    if reader.wants_json {
        let entry = |[name, start, moves, end]: &[String; 4]| json!({ "name": name, "start": start, "moves": moves, "end": end });
        return Ok(json!({ "games": rows.iter().map(entry).collect_vec() }).to_string());
    }
    let line = |[name, start, moves, end]: &[String; 4]| {
        format!("{name:22}{start:9}{moves:23}{end}").trim_end().to_owned()
    };
    let head =
        ["games-name", "games-start", "games-moves", "games-end"].map(|id| say!(reader.lang, id));
    let body = rows.iter().map(line).join("\n");
    Ok(format!("{BOLD}{}{BOLD:#}\n{body}\n\n{}", line(&head), say!(reader.lang, "games-hint")))
}
