//! A bar on the terminal for a long job.

use indicatif::{ProgressBar, ProgressStyle};
use kamni::{Lang, Progress, Stage, Watch};

use crate::words::say;

/// A table of fewer positions is filled before a bar could be read.
const WORTH_SHOWING: usize = 10_000_000;

/// Runs a job with a watch that draws its progress, and wipes the bar afterwards.
pub fn shown<T>(lang: Lang, job: impl FnOnce(Watch) -> T) -> T {
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent:>3}%");
    let bar = ProgressBar::no_length().with_style(style.unwrap_or(ProgressStyle::default_bar()));
    let shared = bar.clone();
    let result = job(Watch::default().telling(move |progress| draw(&shared, progress, lang)));
    bar.finish_and_clear();
    result
}

fn draw(bar: &ProgressBar, Progress { stage, done, total, .. }: Progress, lang: Lang) {
    if stage == Stage::Solving && total < WORTH_SHOWING {
        return;
    }
    if bar.length() != Some(total as u64) {
        bar.set_length(total as u64);
        bar.set_message(match stage {
            Stage::Variants => say!(lang, "progress-variants"),
            Stage::Searching => say!(lang, "progress-searching"),
            Stage::Marking => say!(lang, "progress-checking"),
            _ => say!(lang, "progress-solving"),
        });
    }
    bar.set_position(done as u64);
}
