//! `kamni solve`: the rules read back, the table, the answers.

use std::ops::RangeInclusive;
use std::path::PathBuf;

use itertools::Itertools;
use serde_json::json;

use super::failure::Failure;
use super::rules::RuleFlags;
use super::terminal::{self, BOLD, fill};
use super::{Outcome, Reader, table};
use crate::game::{Range, syntax};
use crate::jobs::{self, Cause, Given};
use crate::render;
use crate::solve::{Answer, Board, Budget, Solver, Window, plan, widest_label};
use crate::statement::Unread;
use crate::text::{Shade, Wording, say};

#[derive(clap::Args)]
pub struct Args {
    pub game: Option<PathBuf>,
    #[arg(long, requires = "save")]
    pub force: bool,
    #[command(flatten)]
    window: WindowFlags,
    #[command(flatten)]
    pub rules: RuleFlags,
}

#[derive(clap::Args)]
pub struct WindowFlags {
    #[arg(long, value_name = "1..20", value_delimiter = ',', allow_hyphen_values = true, value_parser = closed_range)]
    rows: Vec<RangeInclusive<i64>>,
    #[arg(long, value_name = "1..40", value_delimiter = ',', allow_hyphen_values = true, value_parser = closed_range)]
    cols: Vec<RangeInclusive<i64>>,
}

impl WindowFlags {
    pub fn window(&self) -> Window {
        Window { rows: self.rows.clone(), columns: self.cols.clone() }
    }
}

fn closed_range(text: &str) -> Result<RangeInclusive<i64>, &'static str> {
    match syntax::range(text) {
        Ok(Range { first, last: Some(last) }) => Ok(first..=last),
        _ => Err("1..40"),
    }
}

pub(super) fn run(args: &Args, given: &Given, reader: Reader) -> Result<Outcome, Failure> {
    let game = &given.game;
    let progress = terminal::table_progress(say!(reader.lang, "progress-solving"));
    let mut solver = Solver::new(&game.rules, &progress);
    let answers = jobs::answers(game, &mut solver)?;
    let is_clean = answers.iter().all(Answer::is_as_expected);
    if reader.wants_json {
        let answers = given.wanted(answers);
        let answers = given.among(answers.iter().map(render::json::answer), render::json::unread);
        let output = json!({ "answers": answers }).to_string();
        return Ok(Outcome { output, is_clean });
    }
    let window = args.window.window();
    let plan = plan(game, &answers, &window, table::room(widest_label(&answers)));
    let mut plan = plan.map_err(|error| Cause::Window(error).error())?;
    plan.slices.clear();
    let budget = if window == Window::default() { Budget::GLANCE } else { Budget::FULL };
    let board = Board::new(game, &mut solver, given.wanted(answers), plan, budget);
    Ok(Outcome { output: report(Wording::new(game, reader.lang), &board, given), is_clean })
}

fn report(wording: Wording, board: &Board, given: &Given) -> String {
    let lang = wording.lang;
    let rules = wording.rules().map(|paragraph| fill(&paragraph, "")).join("\n");
    let mut blocks = vec![format!("{BOLD}{}{BOLD:#}\n{rules}", fill(&wording.title(), ""))];
    for table in &board.main {
        let caption = fill(&wording.caption(&table.layout), "");
        blocks.push(format!("{caption}\n{}", table::render(wording, table, &board.answers)));
    }
    let unusual = Shade::legend(&board.main).into_iter().filter(|shade| *shade >= Shade::Loss0);
    let unusual = unusual.map(|shade| wording.mark_note(shade));
    blocks.push(fill(
        &[wording.notation_note()]
            .into_iter()
            .chain(unusual)
            .chain([say!(lang, "legend-star")])
            .join(" "),
        "",
    ));

    let entry = |task: &str, answer: String, notes: Vec<String>| {
        let head = fill(&format!("{}: {answer}", say!(lang, "task", task = task)), "");
        format!("{BOLD}{head}{BOLD:#}\n{}", notes.iter().map(|note| fill(note, "  ")).join("\n"))
    };
    let answers = board.answers.iter().map(|answer| {
        let notes = [wording.question(&answer.question)].into_iter().chain(wording.caveats(answer));
        entry(answer.task(), wording.answer(answer), notes.collect())
    });
    let quoted = |question: &Unread| {
        entry(&question.task, say!(lang, "answer-unread"), vec![question.text.clone()])
    };
    blocks.push(given.among(answers, quoted).join("\n"));
    blocks.join("\n\n")
}
