//! The one error type of the public API.

use std::fmt;

use serde::Serialize;

use crate::class_list::ListError;
use crate::game::{Fault, GameError};
use crate::render::StyleError;
use crate::render::python::{ProgramForm, Unfit};
use crate::solve::{SolveError, WindowError};
use crate::statement::Refusal;
use crate::text::{self, Lang, printable, say};

/// Why a job could not be done. `Display` gives the English message.
#[derive(Clone, Debug)]
pub struct Error {
    cause: Cause,
    file: Option<String>,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub(crate) enum Cause {
    UnknownGame {
        name: String,
        nearest: String,
    },
    BadPosition {
        heaps: usize,
    },
    BadThreshold {
        heaps: usize,
        letter: char,
    },
    PastExcel {
        rows: usize,
        columns: usize,
    },
    BadChoice {
        text: String,
    },
    ChoiceForNoFile {
        text: String,
    },
    ChoiceForManyFiles {
        text: String,
    },
    BadColours {
        text: String,
    },
    NoSheets {
        reasons: String,
    },
    CannotRender {
        detail: String,
    },
    ClassSize {
        limit: usize,
    },
    NoQuestionRead {
        text: String,
    },
    NoKey {
        task: String,
    },
    TooFewVariants {
        count: usize,
        wanted: usize,
    },
    KeyFileMissing {
        name: String,
    },
    KeyFileUnreadable {
        name: String,
        cause: String,
    },
    KeyDamaged {
        name: &'static str,
    },
    KeyEdited {
        name: String,
    },
    NewerKey,
    NotInPdf,
    TooLargeToPrint {
        limit: usize,
    },
    #[serde(skip)]
    Game(GameError),
    #[serde(skip)]
    Statement(Refusal),
    #[serde(skip)]
    Unfit {
        form: ProgramForm,
        unfit: Unfit,
    },
    #[serde(untagged)]
    Solve(SolveError),
    #[serde(untagged)]
    Window(WindowError),
    #[serde(untagged)]
    Style(StyleError),
    #[serde(untagged)]
    List(ListError),
}

impl Error {
    /// Names the file whose contents are at fault, for the message.
    #[must_use]
    pub fn in_file(self, name: &str) -> Error {
        Error { file: Some(name.to_owned()), ..self }
    }

    #[cfg(feature = "page")]
    pub(crate) fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Names the folder that the file at fault is in.
    pub(crate) fn in_folder(self, folder: &str) -> Error {
        let file =
            self.file.iter().fold(folder.to_owned(), |folder, file| format!("{folder}/{file}"));
        self.in_file(&file)
    }

    /// If a statement was refused, the game file as far as it was understood, to be completed by
    /// hand. Comments at its head say what was not.
    pub fn game_so_far(&self, lang: Lang) -> Option<String> {
        match &self.cause {
            Cause::Statement(refusal) => Some(refusal.annotated_file(lang)),
            _ => None,
        }
    }

    /// What is wrong and what to do about it. It may run to several lines.
    pub fn message(&self, lang: Lang) -> String {
        match (&self.cause, &self.file) {
            (Cause::Game(error), file) => text::game_error(lang, error, file.as_deref()),
            (Cause::Statement(refusal), None) => refusal.message(lang),
            (Cause::Statement(refusal), Some(file)) => {
                format!("{}: {}", printable(file), refusal.message(lang))
            }
            (Cause::Unfit { form, unfit }, _) => {
                let form = if *form == ProgramForm::Search { "f" } else { "scores" };
                say!(lang, "python-declined", form = form, reason = lang.describe(unfit).text)
            }
            (cause, Some(file)) => format!("{}: {}", printable(file), lang.describe(cause).line()),
            (cause, None) => lang.describe(cause).line(),
        }
    }
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.message(Lang::En))
    }
}

impl std::error::Error for Error {}

impl Cause {
    pub(crate) fn rendering(error: impl ToString) -> Error {
        Cause::CannotRender { detail: error.to_string() }.error()
    }

    pub(crate) fn fault(fault: Fault) -> Error {
        Cause::Solve(SolveError::Fault(fault)).error()
    }

    pub(crate) fn error(self) -> Error {
        Error { cause: self, file: None }
    }
}
