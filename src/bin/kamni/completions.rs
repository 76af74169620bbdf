//! `kamni completions`: a script with which a shell completes commands and flags.

use clap::CommandFactory;
use clap_complete::Shell;

use crate::{Cli, Outcome, Reader, help};

#[derive(clap::Args)]
pub struct Args {
    shell: Shell,
}

pub fn run(args: &Args, reader: Reader) -> Outcome {
    let (mut command, mut script) = (help::translate(Cli::command(), reader.lang), Vec::new());
    clap_complete::generate(args.shell, &mut command, "kamni", &mut script);
    let script = String::from_utf8_lossy(&script);
    Outcome::clean(match reader.wants_json {
        true => serde_json::json!({ "script": script }).to_string(),
        false => script.into_owned(),
    })
}
