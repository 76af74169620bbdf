//! What a double-click on `kamni.exe` does, in place of a window that flashes and is gone.

use std::io::{self, IsTerminal};
use std::process::{Command, ExitCode};

use kamni::Lang;

use crate::terminal;
use crate::words::say;

/// Opens the page if it lies beside the program, says what to do, and keeps the window open.
pub fn greet(lang: Lang) -> ExitCode {
    let page = std::env::current_exe().ok().map(|program| program.with_file_name("kamni.html"));
    let is_person = io::stdin().is_terminal();
    let page = page.filter(|page| is_person && page.is_file());
    let is_opened = page.is_some_and(|page| Command::new("explorer").arg(page).spawn().is_ok());
    let advice = say!(lang, if is_opened { "double-click-opened" } else { "double-click" });
    terminal::print(&terminal::fill(&format!("{advice} {}", say!(lang, "double-click-more")), ""))
        .ok();
    if is_person {
        io::stdin().read_line(&mut String::new()).ok();
    }
    ExitCode::SUCCESS
}
