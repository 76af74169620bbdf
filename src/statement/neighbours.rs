//! Whether a question may lean on what was said for an earlier one.

use super::node::Node;
use super::outline::Task;
use super::starts::starts_in;

/// The earlier tasks with a start of their own that this one may mean too: it names no start, and
/// it refers back or runs on with no label.
pub fn lenders<'a>(task: &Task, earlier: &'a [Task]) -> impl Iterator<Item = &'a Task> {
    let reference = task.nodes("refers").next().map(Node::text);
    let borrows = starts_in(task).next().is_none() && (reference.is_some() || !task.is_labelled);
    let named = earlier.iter().rposition(|other| Some(&other.label) == reference.as_ref());
    let count = if borrows { named.map_or(earlier.len(), |last| last + 1) } else { 0 };
    earlier[..count].iter().filter(|other| {
        other.may_have_start || starts_in(other).chain(other.nodes("limit")).next().is_some()
    })
}

/// Whether a premise that narrows an earlier question may narrow this one, which runs on from it.
pub fn may_share_premise(task: &Task, earlier: &[Task]) -> bool {
    let has_premise = |task: &Task| {
        task.may_have_premise || task.nodes("premise").any(|premise| premise.has("claims"))
    };
    let is_narrowed =
        |task: &Task| has_premise(task) && task.nodes("ask").any(|ask| ask.has("claims"));
    let run = &earlier[earlier.iter().rposition(|other| other.is_labelled).unwrap_or(0)..];
    !task.is_labelled && !has_premise(task) && run.iter().any(is_narrowed)
}
