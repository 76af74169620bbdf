//! Everything that a user reads exists in both languages.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::Entry;

const EN: &str = include_str!("../../templates/messages/en.ftl");
const RU: &str = include_str!("../../templates/messages/ru.ftl");

/// Each message's name, with whether it has a hint.
fn messages(source: &str) -> BTreeMap<&str, bool> {
    let resource = fluent_syntax::parser::parse(source).unwrap();
    let messages = resource.body.into_iter().filter_map(|entry| match entry {
        Entry::Message(message) => Some((message.id.name, !message.attributes.is_empty())),
        _ => None,
    });
    let messages: Vec<_> = messages.collect();
    let unique = BTreeMap::from_iter(messages.iter().copied());
    assert_eq!(unique.len(), messages.len(), "a message is defined twice");
    unique
}

/// The arguments that a message uses, read from its lines.
fn arguments(source: &str, name: &str) -> BTreeSet<String> {
    let mut lines = source.lines().skip_while(|line| !line.starts_with(&format!("{name} =")));
    let first = lines.next().into_iter();
    let body: String = first.chain(lines.take_while(|line| line.starts_with([' ', '}']))).collect();
    body.split("{ $").skip(1).map(|rest| rest.split(' ').next().unwrap().to_owned()).collect()
}

#[test]
fn the_catalogues_have_the_same_messages_and_hints() {
    assert_eq!(messages(EN), messages(RU));
}

#[test]
fn a_russian_message_needs_no_argument_that_the_english_one_lacks() {
    for name in messages(EN).into_keys() {
        assert!(arguments(RU, name).is_subset(&arguments(EN, name)), "{name}");
    }
}
