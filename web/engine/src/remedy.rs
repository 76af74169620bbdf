//! The library's errors and questions, with their remedies worded as the page's controls.

use kamni::{Detail, Error, Field, Lang, Message, Remedy};

use crate::protocol::Failure;
use crate::words::say;

pub fn failure(error: &Error, lang: Lang) -> Failure {
    let field = match error.field() {
        Some(Field::Setting(key)) => Some(key),
        _ => None,
    };
    let message = with_hint(error.parts(lang), error.remedy(lang), lang);
    Failure { message, field, so_far: error.game_so_far(lang) }
}

pub fn detail(detail: &Detail, lang: Lang) -> String {
    match &detail.question {
        Some(question) => with_hint(question.parts(lang), question.remedy(), lang).to_string(),
        None => detail.text.clone(),
    }
}

/// The library's own hint stays where the page has no control to name.
fn with_hint(mut message: Message, remedy: Option<Remedy>, lang: Lang) -> Message {
    message.hint = match remedy {
        Some(Remedy::GiveKey) => Some(say!(lang, "remedy-give-key")),
        Some(Remedy::NameGame) => Some(say!(lang, "remedy-name-game")),
        Some(Remedy::LeaveOutGame) => Some(say!(lang, "remedy-leave-out-game")),
        _ => message.hint,
    };
    message
}
