//! The command line's own messages, which are in `templates/messages/cli`.

use std::sync::LazyLock;

use kamni::Catalogue;

pub static WORDS: LazyLock<Catalogue> = LazyLock::new(|| {
    Catalogue::new(
        include_str!("../../../templates/messages/cli/en.ftl"),
        include_str!("../../../templates/messages/cli/ru.ftl"),
    )
});

/// `say!(lang, "written", path = path)` gives that message with those arguments.
macro_rules! say {
    ($lang:expr, $id:expr $(, $name:ident = $value:expr)* $(,)?) => {
        $crate::words::WORDS
            .message($lang, $id, &serde_json::json!({ $(stringify!($name): $value),* }))
            .text
    };
}
pub(crate) use say;
