//! One position of a game that the teacher plays as the first player, and the solver as the second.

use itertools::Itertools;
use serde_json::{Value, json};

use super::game::Source;
use super::{Failure, Reply};
use crate::explain::{Choice, Rated, Why};
use crate::game::{Fault, Game, Memory, State};
use crate::jobs::{Cause, ExplainOptions, Explanation};
use crate::render::Palette;
use crate::solve::Solver;
use crate::text::{Block, Lang, Shade, Wording, say};

/// A state as text, since JavaScript's numbers are too short for it.
pub fn token(state: &State) -> String {
    json!((state.position, state.memory, state.parameter)).to_string()
}

fn state(game: &Game, token: &str) -> Option<State> {
    let (heaps, memory, parameter): (Vec<i64>, Memory, i64) = serde_json::from_str(token).ok()?;
    (heaps.len() == game.rules.heaps).then(|| State { memory, parameter, ..State::fresh(&heaps) })
}

/// The heaps, and the threshold if that is an unknown.
pub fn name(game: &Game, state: &State) -> String {
    let threshold = game.rules.parameter.map(|letter| format!(", {letter} = {}", state.parameter));
    state.position.to_string() + &threshold.unwrap_or_default()
}

pub(super) fn position(source: &Source, token: &str, solver_moves: bool, lang: Lang) -> Reply {
    let game = source.read()?.game;
    let state = state(&game, token).ok_or(Failure::plain("page-crashed"))?;
    let reply = describe(Wording::new(&game, lang), state, solver_moves);
    Ok((reply.map_err(Cause::fault)?, Vec::new()))
}

fn describe(wording: Wording, state: State, solver_moves: bool) -> Result<Value, Fault> {
    let (game, lang) = (wording.game, wording.lang);
    let mut solver = Solver::new(&game.rules, &|_, _| {});
    let mut at = Rated::new(&mut solver, state)?;
    let choices = if solver_moves { Choice::of(&mut solver, state)? } else { Vec::new() };
    let made = at.best(&choices).or(choices.first());
    if let Some(made) = made {
        at = Rated::new(&mut solver, made.to.state)?;
    }
    let is_own_turn = !solver_moves || made.is_some();
    let verdict = match at.wins.filter(|_| at.is_over() && solver_moves) {
        Some(wins) => {
            say!(lang, if wins == is_own_turn { "page-you-won" } else { "page-you-lost" })
        }
        None => wording.verdict(&at, 0),
    };
    let why = Why::new(&mut solver, at)?;
    let entry = |choice: &Choice| {
        json!({
            "label": wording.label(choice),
            "position": name(game, &choice.to.state),
            "score": wording.notation.write(choice.to.score),
            "shade": Shade::of(choice.to.score),
            "state": token(&choice.to.state),
        })
    };
    let reasons = wording.why(&why).into_iter().skip(1).filter_map(|block| match block {
        Block::Paragraph(text) => Some(json!({ "text": text, "isItem": false })),
        Block::Item(text) => Some(json!({ "text": text, "isItem": true })),
        _ => None,
    });
    let options = ExplainOptions { lang, ..ExplainOptions::default() };
    let explanation = Explanation::new(game, &options, &mut solver, Some(at.state), Vec::new())?;
    let answer = |made: &Choice| {
        format!(
            "{} {} → {}.",
            say!(lang, "page-solver-move"),
            wording.label(made),
            made.to.state.position
        )
    };
    Ok(json!({
        "position": name(game, &at.state),
        "verdict": verdict,
        "reply": made.map(answer),
        "moves": why.choices.iter().take(Why::MAX_MOVES).map(entry).collect_vec(),
        "reasons": reasons.collect_vec(),
        "tree": explanation.svg(Palette::Colour).filter(|_| !at.is_over()),
    }))
}
