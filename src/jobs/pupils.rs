//! The pupils of a class.

use itertools::Itertools;

use super::error::{Cause, Error};
use crate::class_list;
use crate::names::composed;
use crate::render::pdf;
use crate::text::{Lang, printable, say, shortened};

const MAX_PUPILS: usize = 1_000;
const MAX_NAME: usize = 100;

/// The pupils who get a handout.
#[derive(Clone, Debug)]
pub struct Class {
    /// `None` where the pupil is to write in the name.
    pub(super) names: Vec<Option<String>>,
    skipped: Vec<String>,
    hidden: usize,
}

impl Class {
    /// Reads a class list: text, CSV, xlsx, ods or xls.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or holds no names or over a thousand.
    pub fn read(file: impl AsRef<[u8]>) -> Result<Class, Error> {
        let list = class_list::read(file.as_ref()).map_err(|error| Cause::List(error).error())?;
        Ok(Class { skipped: list.skipped, hidden: list.hidden, ..Class::from_names(list.names)? })
    }

    /// These pupils, in this order.
    ///
    /// # Errors
    ///
    /// If there are none, or over a thousand.
    pub fn from_names(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Class, Error> {
        let tidy = |name: &str| shortened(composed(&printable(name)).trim(), MAX_NAME);
        let names =
            names.into_iter().map(|name| Some(tidy(name.as_ref())).filter(|name| !name.is_empty()));
        let names = names.take(MAX_PUPILS + 1).collect_vec();
        match names.len() {
            1..=MAX_PUPILS => Ok(Class { names, skipped: Vec::new(), hidden: 0 }),
            _ => Err(Cause::ClassSize { limit: MAX_PUPILS }.error()),
        }
    }

    /// So many pupils, who write in their own names.
    ///
    /// # Errors
    ///
    /// If there are none, or over a thousand.
    pub fn unnamed(count: usize) -> Result<Class, Error> {
        Class::from_names(std::iter::repeat_n("", count))
    }

    /// The names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().flatten().map(String::as_str)
    }

    /// The lines of the list, and the remarks after names, that were left out.
    pub fn left_out(&self) -> &[String] {
        &self.skipped
    }

    /// How the list was read, so that a misreading shows.
    pub(super) fn notes(&self, lang: Lang) -> Vec<String> {
        let quoted =
            |items: &[&str]| items.iter().map(|item| say!(lang, "quoted", text = item)).join(", ");
        let skipped = self.skipped.iter().map(String::as_str).collect_vec();
        let namesakes = self.names().duplicates().collect_vec();
        let unprintable = self.names().filter(|name| !pdf::can_print(name)).collect_vec();

        let mut notes = Vec::new();
        if self.names().next().is_some() {
            let list = self.names().join(", ");
            notes.push(say!(lang, "class-read", count = self.names.len(), list = list));
        }
        if !skipped.is_empty() {
            notes.push(say!(lang, "class-skipped", count = skipped.len(), list = quoted(&skipped)));
        }
        if self.hidden > 0 {
            notes.push(say!(lang, "class-hidden", count = self.hidden));
        }
        if !namesakes.is_empty() {
            notes.push(say!(lang, "class-namesakes", list = quoted(&namesakes)));
        }
        if !unprintable.is_empty() {
            notes.push(say!(lang, "class-unprintable", list = quoted(&unprintable)));
        }
        notes
    }
}
