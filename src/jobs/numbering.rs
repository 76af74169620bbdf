//! What a handout keeps when it is made again: the pupils' numbers, which are also their variants,
//! and the answers that were typed in from paper.

use std::collections::HashMap;

use itertools::Itertools;

use super::key::{Key, PAPER_ANSWERS};
use crate::check::assigned::{Register, paper};
use crate::names::are_the_same;
use crate::render::xlsx::paper_answers::Typed;
use crate::text::{Lang, say};
use crate::workbook::{self, MAX_FILE_MEGABYTES};

pub struct Numbering<'k> {
    /// For each pupil of the list.
    pub numbers: Vec<usize>,
    /// The earlier key, if this is the same handout for the same class.
    pub continues: Option<&'k Key>,
    pub notes: Vec<String>,
}

pub fn number<'k>(
    names: &[Option<String>],
    handout: &str,
    earlier: Option<&'k Key>,
    lang: Lang,
) -> Numbering<'k> {
    let afresh = |notes: Vec<String>| Numbering {
        numbers: (1..=names.len()).collect(),
        continues: None,
        notes,
    };
    let Some(key) = earlier else { return afresh(Vec::new()) };
    let old = &key.register.pupils;
    if old.iter().any(|pupil| pupil.assignment.handout != handout) {
        return afresh(vec![say!(lang, "handout-other-set")]);
    }
    if names.iter().all(Option::is_none) || old.iter().all(|pupil| pupil.name().is_empty()) {
        return Numbering { continues: Some(key), ..afresh(Vec::new()) };
    }
    let names = names.iter().map(|name| name.as_deref().unwrap_or_default()).collect_vec();
    let places = earlier_places(&names, &key.register);
    if 2 * places.iter().flatten().count() < names.len().min(old.len()) {
        return afresh(vec![say!(lang, "handout-other-class")]);
    }

    let mut last = old.iter().map(|pupil| pupil.assignment.number).max().unwrap_or(0);
    let (mut numbers, mut added) = (Vec::new(), Vec::new());
    for (name, place) in names.iter().zip(&places) {
        if place.is_none() {
            last = last.saturating_add(1);
            added.push(format!("{name} (№ {last})"));
        }
        numbers.push(place.map_or(last, |place| old[place].assignment.number));
    }
    let gone = (0..old.len()).filter(|&place| !places.contains(&Some(place)));
    let gone = gone.map(|place| key.register.label(place)).join(", ");
    let notes = [
        (!added.is_empty()).then(|| say!(lang, "handout-added", list = added.join(", "))),
        (!gone.is_empty()).then(|| say!(lang, "handout-gone", list = gone)),
    ];
    Numbering { numbers, continues: Some(key), notes: notes.into_iter().flatten().collect() }
}

/// For each name, the place of the same pupil in the earlier register. Namesakes keep their order.
fn earlier_places(names: &[&str], register: &Register) -> Vec<Option<usize>> {
    let mut places = vec![None; names.len()];
    let tests: [fn(&str, &str) -> bool; 2] = [|one, other| one == other, are_the_same];
    for is_same in tests {
        for (index, name) in names.iter().enumerate() {
            let is_free = |&place: &usize| !places.contains(&Some(place));
            let bearers = register.pupils.iter().positions(|pupil| is_same(pupil.name(), name));
            places[index] = places[index].or(bearers.into_iter().find(is_free));
        }
    }
    // A name that was corrected: one old name is gone, and one new name has its surname.
    let bearers = |name: &str| register.naming(name).map(|own| own.pupils).unwrap_or_default();
    let new = places.iter().positions(Option::is_none).map(|index| (index, bearers(names[index])));
    let new = new.collect_vec();
    for (index, old) in &new {
        let gone = old.iter().filter(|&&place| !places.contains(&Some(place)));
        let claims = |place: &usize| new.iter().filter(|(_, own)| own.contains(place)).count();
        places[*index] = gone.copied().exactly_one().ok().filter(|place| claims(place) == 1);
    }
    places
}

/// What was typed into the key's table of paper answers, by number. A table in another format is
/// not written anew, and so needs nothing carried.
pub fn typed(key: &Key) -> HashMap<usize, Typed> {
    let register = &key.register;
    let table = key.tables.iter().find(|table| table.is_called(PAPER_ANSWERS));
    let book = table.and_then(|table| workbook::read(&table.read(MAX_FILE_MEGABYTES).ok()?).ok());
    let book = book.filter(|book| key.paper_rows(book).is_some_and(|rows| rows.is_ok()));
    let rows = book.as_ref().and_then(|book| paper::all_rows(book, &register.pupils.first()?.game));
    let typed = |row: &paper::Row| {
        let pupil = &register.pupils[register.numbered(row.number()?)?];
        let name = row.name().filter(|name| name != pupil.name());
        Some((pupil.assignment.number, Typed { name, answers: row.answers() }))
    };
    rows.iter().flatten().filter_map(typed).collect()
}
