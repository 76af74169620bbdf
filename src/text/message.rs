//! A message in its parts.

use std::fmt;

use serde::Serialize;
use textwrap::core::display_width;

/// What is wrong, where, and what to do about it. `Display` joins the parts for a terminal.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Message {
    /// The message itself. It may run to several lines.
    pub text: String,
    /// The user's own text that it is about.
    pub quote: Option<Quote>,
    /// What to do about it.
    pub hint: Option<String>,
}

/// A line of a game, split round a mistake.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[cfg_attr(feature = "typescript", derive(ts_rs::TS))]
#[non_exhaustive]
pub struct Quote {
    /// What stands before the mistake.
    pub before: String,
    /// The mistake. It is empty where something is missing.
    pub fault: String,
    /// What stands after it.
    pub after: String,
}

impl From<String> for Message {
    fn from(text: String) -> Message {
        Message { text, quote: None, hint: None }
    }
}

impl fmt::Display for Message {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.text)?;
        if let Some(Quote { before, fault, after }) = &self.quote {
            let indent = " ".repeat(display_width(before));
            let pointer = "^".repeat(display_width(fault).max(1));
            write!(f, "\n  {before}{fault}{after}\n  {indent}{pointer}")?;
        }
        match &self.hint {
            Some(hint) if self.quote.is_some() => write!(f, " {hint}"),
            Some(hint) => write!(f, ": {hint}"),
            None => Ok(()),
        }
    }
}
