//! The offline page's side of the library: a request in JSON and files in, the same out.
//!
//! Nothing is kept between requests, so the page can end one at any moment. The shapes of the
//! replies are in `web/src/protocol.ts`; the two are built together, and are no promise to others.

mod archive;
mod game;
mod homework;
mod lesson;
mod marking;
mod play;

use itertools::Itertools;
use serde::Deserialize;
use serde_json::{Value, json};

use crate::game::Game;
use crate::jobs::Error;
use crate::solve::Progress;
use crate::text::{Lang, Wording, say};
use game::Source;

/// A file that comes with a request or a reply.
pub struct File {
    /// It may begin with folders, parted by `/`.
    pub name: String,
    /// Its contents.
    pub bytes: Vec<u8>,
}

#[derive(Deserialize)]
#[serde(tag = "job", rename_all = "kebab-case", rename_all_fields = "camelCase")]
enum Request {
    Words,
    Lesson {
        game: Source,
    },
    Position {
        game: Source,
        state: String,
        solver_moves: bool,
    },
    Sheet {
        game: Source,
        form: lesson::Download,
        mono: bool,
    },
    Handout(homework::Order),
    Marking(marking::Pile),
    Work {
        #[serde(flatten)]
        pile: marking::Pile,
        file: usize,
        report: usize,
    },
}

enum Failure {
    Job(Error),
    /// A message of the catalogue, and the file that it is about.
    Page(&'static str, String),
}

type Reply = Result<(Value, Vec<File>), Failure>;

impl From<Error> for Failure {
    fn from(error: Error) -> Failure {
        Failure::Job(error)
    }
}

impl Failure {
    fn plain(id: &'static str) -> Failure {
        Failure::Page(id, String::new())
    }
}

impl File {
    fn new(name: &str, bytes: Vec<u8>) -> File {
        File { name: name.to_owned(), bytes }
    }
}

/// Does one job. The reply names the files that it made under `files`, or has an `error`.
pub fn serve(request: &str, files: Vec<File>, progress: Progress) -> (String, Vec<File>) {
    let request: Value = serde_json::from_str(request).unwrap_or_default();
    let lang = request["lang"].as_str().and_then(Lang::from_tag).unwrap_or_default();
    let reply = match serde_json::from_value(request) {
        Ok(Request::Words) => words(lang),
        Ok(Request::Lesson { game }) => lesson::lesson(&game, lang, progress),
        Ok(Request::Position { game, state, solver_moves }) => {
            play::position(&game, &state, solver_moves, lang)
        }
        Ok(Request::Sheet { game, form, mono }) => {
            lesson::download(&game, form, mono, lang, progress)
        }
        Ok(Request::Handout(order)) => order.handout(files.first(), lang, progress),
        Ok(Request::Marking(pile)) => pile.class(files, lang, progress),
        Ok(Request::Work { pile, file, report }) => pile.work(files, (file, report), lang),
        Err(_) => Err(Failure::plain("page-crashed")),
    };
    let (mut reply, files) = reply.unwrap_or_else(|failure| {
        let error = match failure {
            Failure::Job(error) => game::failure(&error, lang),
            Failure::Page(id, name) => json!({ "message": say!(lang, id, name = name) }),
        };
        (json!({ "error": error }), Vec::new())
    });
    reply["files"] = files.iter().map(|file| file.name.as_str()).collect();
    (reply.to_string(), files)
}

fn words(lang: Lang) -> Reply {
    let words: Value = Lang::ids("page-").map(|id| (id, say!(lang, id, name = ""))).collect();
    let game = |name: &'static str| {
        Game::builtin(name).map(|game| (name, Wording::new(&game, lang).formula()))
    };
    let games: Vec<_> = Game::builtin_names().map(game).try_collect()?;
    Ok((json!({ "words": words, "games": games }), Vec::new()))
}
