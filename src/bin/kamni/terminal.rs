//! Standard output and error. Colours are dropped when piped, or with `NO_COLOR`.

use std::io::{self, Write};
use std::path::Path;

use anstyle::{AnsiColor, Style};
use kamni::Lang;
use terminal_size::Width;

use crate::failure::Failure;
use crate::words::say;

pub const BOLD: Style = Style::new().bold();

/// The columns of the terminal, or the usual number if there is none.
pub fn width() -> usize {
    let own =
        terminal_size::terminal_size_of(io::stdout()).map(|(Width(columns), _)| columns.into());
    let stated = || std::env::var("COLUMNS").ok()?.parse().ok();
    own.or_else(stated).unwrap_or(80).clamp(30, 240)
}

/// Breaks text into lines that fit, each after `indent`.
pub fn fill(text: &str, indent: &str) -> String {
    let options = textwrap::Options::new(width()).initial_indent(indent).subsequent_indent(indent);
    // A path must stay whole to be copied.
    textwrap::fill(text, options.word_splitter(textwrap::WordSplitter::NoHyphenation))
}

pub fn print(text: &str) -> Result<(), Failure> {
    match writeln!(anstream::stdout(), "{}", text.trim_end()) {
        // A reader that has gone, such as `head`, has seen all that it wanted.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => {
            Err(Failure::writing(Path::new("stdout"), error))
        }
        _ => Ok(()),
    }
}

pub fn complain(label: &str, message: &str) {
    let style = AnsiColor::Red.on_default().bold();
    // There is nowhere left to report a failure to write this.
    writeln!(anstream::stderr(), "{style}{label}:{style:#} {message}").ok();
}

pub fn warn(lang: Lang, message: &str) {
    complain(&say!(lang, "warning"), message);
}

/// Says something beside an output that must stay as it is.
pub fn remark(message: &str) {
    writeln!(anstream::stderr(), "{message}").ok();
}

/// A file's name without the control characters that a terminal would obey.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}
