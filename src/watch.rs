//! Following a long job, and stopping it.

use std::fmt;
use std::panic::RefUnwindSafe;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

/// What a job is busy with.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Stage {
    /// Filling a large table. It counts positions.
    Solving,
    /// Looking for variants. It counts those that are found.
    Variants,
    /// Marking a class. It counts files.
    Marking,
    /// Looking further afield, as no variant has been found for a while. It counts the rounds of
    /// the search, and usually ends before the last.
    Searching,
}

/// How far a job has come in one stage.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Progress {
    /// What is being counted.
    pub stage: Stage,
    /// How many are finished.
    pub done: usize,
    /// How many there are.
    pub total: usize,
}

type Listener = dyn Fn(Progress) + Send + Sync + RefUnwindSafe;

/// Hears of a job's progress, and can cancel it. Put it in the job's options, and keep a clone.
///
/// ```
/// use kamni::{Class, ErrorKind, Game, HandoutOptions, Watch};
///
/// let switch = Watch::default();
/// let mut options = HandoutOptions::default();
/// options.watch = switch.clone().telling(move |progress| {
///     if progress.done == 3 {
///         switch.cancel();
///     }
/// });
/// let stopped = kamni::handout(&Game::builtin("demo-2022")?, &Class::unnamed(30)?, &options);
/// assert_eq!(stopped.unwrap_err().kind(), ErrorKind::Cancelled);
/// # Ok::<(), kamni::Error>(())
/// ```
#[derive(Clone, Default)]
pub struct Watch {
    listener: Option<Arc<Listener>>,
    is_cancelled: Arc<AtomicBool>,
}

impl Watch {
    /// Has the job call `listener` as it goes on, perhaps from several threads.
    #[must_use]
    pub fn telling(
        self,
        listener: impl Fn(Progress) + Send + Sync + RefUnwindSafe + 'static,
    ) -> Watch {
        Watch { listener: Some(Arc::new(listener)), ..self }
    }

    /// Stops each job that has this watch or a clone of it. The job fails as cancelled, and gives
    /// no part of its result.
    pub fn cancel(&self) {
        self.is_cancelled.store(true, Ordering::Relaxed);
    }

    /// Whether [`Watch::cancel`] was called.
    pub fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Ordering::Relaxed)
    }

    pub(crate) fn report(&self, stage: Stage, done: usize, total: usize) {
        if let Some(listener) = &self.listener {
            listener(Progress { stage, done, total });
        }
    }
}

impl fmt::Debug for Watch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Watch").field("is_cancelled", &self.is_cancelled()).finish_non_exhaustive()
    }
}
