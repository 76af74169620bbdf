//! Finds the teacher's folder among the files that were given for it.

use std::path::Path;

use itertools::Itertools;

use super::archive::Unpacker;
use super::input::{Input, is_litter};
use crate::check::Unopened;
use crate::jobs::error::{Cause, Error};
use crate::jobs::key::{self, Key};
use crate::text::Trouble;

const MAX_MEGABYTES: u64 = 10;

/// A key, and the table of paper answers if that lies beside it.
pub struct Found {
    pub key: Key,
    pub paper: Option<Input>,
}

/// `given` names the files for a message, if there is no key among them.
pub fn find(given: &Path, mut files: Vec<Input>) -> Result<Found, Error> {
    files.retain(|file| !is_litter(file.path().strip_prefix(given).unwrap_or(file.path())));
    // Beside a folder, a zip is more likely the pupils' work than another key.
    if !files.iter().any(|file| file.is_called(key::INDEX)) {
        let mut unpacker = Unpacker::default();
        files = files.into_iter().flat_map(|file| unpacker.unpack(file)).collect();
    }
    let indices = files.iter().filter(|file| file.is_called(key::INDEX));
    let folder = match indices.min_set_by_key(|index| index.path().iter().count())[..] {
        [] => given.to_owned(),
        [index] => index.path().parent().unwrap_or(given).to_owned(),
        _ => return Err(Cause::SeveralKeys.error().in_folder(&given.to_string_lossy())),
    };
    let read = |name: &str| {
        let file = files.iter().find(|file| file.path() == folder.join(name));
        contents(name, file.ok_or_else(|| Cause::KeyFileMissing { name: name.into() }.error())?)
    };
    let key = Key::read(read).map_err(|error| error.in_folder(&folder.to_string_lossy()))?;
    let paper = files.into_iter().find(|file| file.path() == folder.join(key::PAPER_ANSWERS));
    Ok(Found { key, paper })
}

fn contents(name: &str, file: &Input) -> Result<Vec<u8>, Error> {
    let name = name.to_owned();
    let cause = match file.read(MAX_MEGABYTES) {
        Ok(bytes) if bytes.len() as u64 <= MAX_MEGABYTES << 20 => return Ok(bytes.into_owned()),
        Ok(_) => {
            Cause::KeyFileUnreadable { name, trouble: Trouble::TooLarge, cause: String::new() }
        }
        Err(Unopened::NoSuchFile) => Cause::KeyFileMissing { name },
        Err(Unopened::CannotRead { trouble, cause }) => {
            Cause::KeyFileUnreadable { name, trouble, cause }
        }
        Err(_) => Cause::KeyDamaged { name },
    };
    Err(cause.error())
}
