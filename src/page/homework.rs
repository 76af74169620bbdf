//! A handout as a few downloads, with those for the class apart from the key.

use itertools::Itertools;
use serde::Deserialize;
use serde_json::json;

use super::game::Source;
use super::{Failure, File, Reply, archive};
use crate::jobs::{self, Class, HandoutOptions};
use crate::solve::Progress;
use crate::text::Lang;

/// The numbers are as they were typed.
#[derive(Deserialize)]
pub struct Order {
    game: Source,
    count: String,
    seed: String,
    same: bool,
}

impl Order {
    /// Three files for the class, and then two for the teacher.
    pub(super) fn handout(&self, list: Option<&File>, lang: Lang, progress: Progress) -> Reply {
        let given = self.game.read()?;
        let class = match list {
            Some(list) => Class::read(&list.bytes)?,
            None => Class::unnamed(self.count.parse().unwrap_or_default())?,
        };
        let seed = self.seed.parse().map_err(|_| Failure::plain("page-bad-seed"))?;
        let options = HandoutOptions { seed, same: self.same, lang, ..HandoutOptions::default() };
        let handout = jobs::handout_with_progress(given.asked()?, &class, &options, progress)?;

        let under = |start: &'static str| {
            handout.files.iter().filter(move |(path, _)| path.starts_with(start))
        };
        let single = |name: &str, path: &'static str| {
            File::new(name, under(path).flat_map(|(_, bytes)| bytes.iter().copied()).collect())
        };
        let files = vec![
            single("handout.pdf", "handout.pdf"),
            single("handout.docx", "handout.docx"),
            archive::pack("pupils.zip", under("pupils/"))?,
            archive::pack("key.zip", under("teacher/"))?,
            single("key.pdf", "teacher/key.pdf"),
        ];
        let unread = given.unread.iter().map(|question| question.message(lang));
        Ok((json!({ "notes": unread.chain(handout.notes).collect_vec() }), files))
    }
}
