//! `--settle`: the teacher's answers to a check's questions, each for all files or for one.

use std::path::{Path, PathBuf};

use itertools::Itertools;

use crate::jobs::{Cause, Choice, Error, OpenQuestion};
use crate::text::{Lang, say};

/// The most answers that are offered for one question.
const MOST_OFFERED: usize = 7;

/// A choice, after the file's name in square brackets if it is for that file alone.
pub struct Settled {
    file: Option<PathBuf>,
    choice: Choice,
}

impl Settled {
    /// Cells mean something else in each file, so a choice about them must name its file.
    pub fn parse(text: &str, paths: &[PathBuf]) -> Result<Settled, Error> {
        let named = text.strip_prefix('[').and_then(|rest| rest.rsplit_once(']'));
        let (file, choice) = named.map_or((None, text), |(file, rest)| (Some(file.into()), rest));
        let settled = Settled { file, choice: choice.parse()? };
        let files = paths.iter().filter(|path| settled.choice_for(path).is_some()).count();
        match files {
            0 if settled.file.is_some() => {
                Err(Cause::ChoiceForNoFile { text: text.to_owned() }.error())
            }
            2.. if settled.choice.is_about_cells() => {
                Err(Cause::ChoiceForManyFiles { text: text.to_owned() }.error())
            }
            _ => Ok(settled),
        }
    }

    pub fn choice_for(&self, path: &Path) -> Option<&Choice> {
        self.file.as_ref().is_none_or(|file| path.ends_with(file)).then_some(&self.choice)
    }
}

/// The lines that tell how to answer a question about the file at `path`.
pub fn offers(question: &OpenQuestion, path: &str, lang: Lang) -> Vec<String> {
    let choices = question.choices().into_iter().take(MOST_OFFERED);
    let line = |choice: Choice| {
        say!(lang, "settle-with", label = choice.label(lang), choice = format!("[{path}]{choice}"))
    };
    choices.map(line).collect_vec()
}
