//! Help and usage errors in the reader's language. clap itself speaks only English.

use clap::error::{ContextKind, ErrorKind};
use clap::{Arg, ArgAction, Command};
use kamni::Lang;

use crate::Outcome;
use crate::failure::Failure;
use crate::words::{WORDS, say};

/// Stands for the heading of the rule flags until it is translated.
pub const RULES_HEADING: &str = "rules";

pub fn translate(command: Command, lang: Lang) -> Command {
    let flag = |name: &'static str, short: char, action: ArgAction| {
        Arg::new(name).long(name).short(short).action(action)
    };
    let command =
        command.disable_help_flag(true).disable_version_flag(true).disable_help_subcommand(true);
    let command = command.arg(flag("help", 'h', ArgAction::Help).global(true)).arg(flag(
        "version",
        'V',
        ArgAction::Version,
    ));
    describe(command, lang).mut_subcommands(|command| describe(command, lang))
}

fn describe(command: Command, lang: Lang) -> Command {
    let about = WORDS.message(lang, &format!("help-{}", command.get_name()), &());
    let template = format!(
        "{{about}}\n\n{} {{usage}}\n\n{{all-args}}{{after-help}}",
        say!(lang, "help-usage")
    );
    let command = command
        .about(about.text)
        .after_help(about.hint.unwrap_or_default())
        .help_template(template);
    command
        .subcommand_help_heading(say!(lang, "help-heading-commands"))
        .args_override_self(true)
        .mut_args(|argument| {
            let heading = match argument.get_help_heading() {
                Some(RULES_HEADING) => "help-heading-rules",
                _ if argument.is_positional() => "help-heading-arguments",
                _ => "help-heading-options",
            };
            let id = format!("help-arg-{}", argument.get_id().as_str().replace('_', "-"));
            let help = WORDS.message(lang, &id, &()).text;
            let argument = argument.help(help).help_heading(say!(lang, heading));
            if argument.get_action().takes_values() {
                argument.hide_possible_values(true).hide_default_value(true)
            } else {
                argument
            }
        })
}

/// Shows the help that was asked for, or says what is wrong with the arguments.
pub fn respond(error: &clap::Error) -> Result<Outcome, Failure> {
    let context = |kind: ContextKind| error.get(kind).map(ToString::to_string).unwrap_or_default();
    let argument = context(ContextKind::InvalidArg) + &context(ContextKind::InvalidSubcommand);
    let value = context(ContextKind::InvalidValue);
    Err(match error.kind() {
        ErrorKind::DisplayHelp
        | ErrorKind::DisplayVersion
        | ErrorKind::DisplayHelpOnMissingArgumentOrSubcommand => {
            return Ok(Outcome { output: error.render().ansi().to_string(), is_clean: true });
        }
        ErrorKind::UnknownArgument | ErrorKind::InvalidSubcommand => {
            let nearest =
                context(ContextKind::SuggestedArg) + &context(ContextKind::SuggestedSubcommand);
            Failure::UnknownArgument {
                argument,
                nearest: if nearest.is_empty() { "--help".into() } else { nearest },
            }
        }
        ErrorKind::ArgumentConflict => {
            Failure::ArgumentConflict { argument, other: context(ContextKind::PriorArg) }
        }
        ErrorKind::MissingSubcommand => Failure::MissingArgument { argument: "<COMMAND>".into() },
        ErrorKind::MissingRequiredArgument => Failure::MissingArgument { argument },
        ErrorKind::InvalidValue if value.is_empty() => Failure::MissingArgument { argument },
        ErrorKind::InvalidValue | ErrorKind::ValueValidation | ErrorKind::TooManyValues => {
            // kamni's own value parsers fail with an example of a good value.
            let example = std::error::Error::source(error).map(ToString::to_string);
            Failure::BadArgument {
                argument,
                value,
                choices: example.unwrap_or_else(|| context(ContextKind::ValidValue)),
            }
        }
        _ => Failure::Usage {
            detail: error.to_string().lines().next().unwrap_or_default().replace("error: ", ""),
        },
    })
}
