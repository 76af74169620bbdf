//! Reads a Fluent file: its messages, and the arguments that each needs.

use std::collections::{BTreeMap, BTreeSet};

use fluent_syntax::ast::{Entry, Expression, InlineExpression, Pattern, PatternElement};

#[derive(Default)]
pub struct Message {
    pub has_hint: bool,
    /// Its own words, in every variant.
    pub text: String,
    pub arguments: BTreeSet<String>,
    /// The other messages that it quotes.
    pub quotes: BTreeSet<String>,
}

pub struct Messages(pub BTreeMap<String, Message>);

impl Messages {
    pub fn read(source: &str) -> Messages {
        let resource = fluent_syntax::parser::parse(source).unwrap_or_else(|(_, errors)| {
            panic!("this is not Fluent: {errors:?}");
        });
        let mut messages = BTreeMap::new();
        for entry in resource.body {
            let Entry::Message(entry) = entry else { continue };
            let mut message =
                Message { has_hint: !entry.attributes.is_empty(), ..Message::default() };
            let hints = entry.attributes.iter().map(|attribute| &attribute.value);
            entry.value.iter().chain(hints).for_each(|pattern| message.add(pattern));
            let id = entry.id.name;
            assert!(messages.insert(id.to_owned(), message).is_none(), "`{id}` is defined twice");
        }
        Messages(messages)
    }

    /// The arguments of a message and of those that it quotes, or else the id that is unknown.
    pub fn needs<'a>(&'a self, id: &'a str) -> Result<BTreeSet<&'a String>, &'a str> {
        let message = self.0.get(id).ok_or(id)?;
        let mut needs: BTreeSet<_> = message.arguments.iter().collect();
        for quoted in &message.quotes {
            needs.extend(self.needs(quoted)?);
        }
        Ok(needs)
    }
}

impl Message {
    fn add(&mut self, pattern: &Pattern<&str>) {
        for element in &pattern.elements {
            match element {
                PatternElement::TextElement { value } => self.text += &format!("{value} "),
                PatternElement::Placeable { expression } => self.add_expression(expression),
            }
        }
    }

    fn add_expression(&mut self, expression: &Expression<&str>) {
        let inline = match expression {
            Expression::Inline(inline) => inline,
            Expression::Select { selector, variants } => {
                variants.iter().for_each(|variant| self.add(&variant.value));
                selector
            }
        };
        match inline {
            InlineExpression::VariableReference { id } => self.arguments.extend([id.name.into()]),
            InlineExpression::MessageReference { id, .. } => self.quotes.extend([id.name.into()]),
            InlineExpression::Placeable { expression } => self.add_expression(expression),
            InlineExpression::StringLiteral { .. } | InlineExpression::NumberLiteral { .. } => {}
            other => panic!("kamni's catalogues have no terms or functions: {other:?}"),
        }
    }
}
