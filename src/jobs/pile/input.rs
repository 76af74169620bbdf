//! A file that a front hands to a job.

use std::borrow::Cow;
use std::fmt;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use crate::check::Unopened;

type Opener = dyn Fn() -> io::Result<Box<dyn Read>> + Send + Sync;

/// A file with its path. The path only names it: the library never looks on a disk.
pub struct Input {
    path: PathBuf,
    contents: Contents,
}

enum Contents {
    Held(Vec<u8>),
    Unread(Box<Opener>),
    Lost(Unopened),
}

impl Input {
    /// A file that is in memory.
    pub fn from_bytes(path: impl Into<PathBuf>, bytes: Vec<u8>) -> Input {
        Input { path: path.into(), contents: Contents::Held(bytes) }
    }

    /// A file that is opened when its turn comes, so that a large pile is never in memory at once.
    pub fn lazy<R: Read + 'static>(
        path: impl Into<PathBuf>,
        open: impl Fn() -> io::Result<R> + Send + Sync + 'static,
    ) -> Input {
        let open = move || open().map(|reader| Box::new(reader) as Box<dyn Read>);
        Input { path: path.into(), contents: Contents::Unread(Box::new(open)) }
    }

    /// A file that is known to be unreadable. It still gets its line in the results.
    pub(super) fn lost(path: PathBuf, why: Unopened) -> Input {
        Input { path, contents: Contents::Lost(why) }
    }

    /// Its path. That of a file in a zip begins with the zip's own.
    pub fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn is_called(&self, name: &str) -> bool {
        self.path.file_name().is_some_and(|own| own == name)
    }

    /// The contents, but no more than one byte past the limit.
    pub(super) fn read(&self, megabytes: u64) -> Result<Cow<'_, [u8]>, Unopened> {
        match &self.contents {
            Contents::Held(bytes) => Ok(Cow::Borrowed(bytes)),
            Contents::Lost(why) => Err(why.clone()),
            Contents::Unread(open) => {
                let mut bytes = Vec::new();
                open()?.take((megabytes << 20) + 1).read_to_end(&mut bytes)?;
                Ok(Cow::Owned(bytes))
            }
        }
    }
}

impl fmt::Debug for Input {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Input").field("path", &self.path).finish_non_exhaustive()
    }
}

/// Whether a file or a folder on the path is hidden, a spreadsheet's lock, or a system's own.
pub(super) fn is_litter(path: &Path) -> bool {
    path.iter().any(|part| {
        let name = part.to_string_lossy().to_lowercase();
        let is_hidden = name.starts_with('.') && name != "." && name != "..";
        let is_lock = name.starts_with("~$");
        is_hidden || is_lock || ["thumbs.db", "desktop.ini", "__macosx"].contains(&name.as_str())
    })
}
