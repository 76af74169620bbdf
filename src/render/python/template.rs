//! Fills the `{{slots}}` of a template.

use itertools::Itertools;

/// Each slot takes its value from `slots`. One that has none is left as it is.
///
/// Later lines of a value are indented like the first, and a line left empty is dropped.
/// Values are not searched for slots, so a user's text stays text.
pub fn fill(template: &str, slots: &[(&str, String)]) -> String {
    let line = |line: &str| {
        let indent = &line[..line.len() - line.trim_start().len()];
        let mut pieces = line.split("{{");
        let mut text = pieces.next().unwrap_or_default().to_owned();
        for (name, rest) in pieces.filter_map(|piece| piece.split_once("}}")) {
            let value = slots.iter().find(|(slot, _)| *slot == name);
            let value = value.map_or_else(|| format!("{{{{{name}}}}}"), |(_, value)| value.clone());
            text += &(value.replace('\n', &format!("\n{indent}")) + rest);
        }
        (line.is_empty() || !text.trim().is_empty()).then_some(text)
    };
    template.lines().filter_map(line).join("\n")
}

pub fn comment(text: &str) -> String {
    textwrap::fill(text, textwrap::Options::new(88).initial_indent("# ").subsequent_indent("# "))
}

/// JSON's strings are also Python's.
pub fn literal(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}
