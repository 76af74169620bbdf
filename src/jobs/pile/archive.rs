//! Zip archives: work often comes in one, and a page can download no folder.

use std::io::{Cursor, Read, Write};
use std::path::{Path, PathBuf};

use encoding_rs::UTF_8;
use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::input::{Input, is_litter};
use crate::check::Unopened;
use crate::jobs::error::{Cause, Error};
use crate::text::encoding;

const MAX_MEGABYTES: u64 = 300;
const MAX_FILES: usize = 5_000;
/// How many zips may lie one within another.
const MAX_DEPTH: usize = 4;
/// A zip with one of these is an xlsx or an ods under the wrong name.
const DOCUMENT_PARTS: [&str; 2] = ["[Content_Types].xml", "mimetype"];
/// The bit by which an entry says that its name is in UTF-8.
const UTF_8_FLAG: u16 = 1 << 11;

type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Packs files, each with its path, into a zip. The same files give the same bytes.
///
/// # Errors
///
/// If two files have the same path.
pub fn zip<'a>(files: impl IntoIterator<Item = (&'a str, &'a [u8])>) -> Result<Vec<u8>, Error> {
    let write = || -> ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            archive.start_file(path, SimpleFileOptions::default())?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    write().map_err(Cause::rendering)
}

/// Opens zips within one limit for them all, since their contents are kept in memory.
#[derive(Debug, Default)]
pub(super) struct Unpacker {
    bytes: u64,
    files: usize,
}

impl Unpacker {
    /// The files in a zip, without its litter. Any other file stands for itself.
    pub fn unpack(&mut self, input: Input) -> Vec<Input> {
        self.unpack_within(input, MAX_DEPTH)
    }

    fn unpack_within(&mut self, input: Input, depth: usize) -> Vec<Input> {
        if !input.path().extension().is_some_and(|extension| extension.eq_ignore_ascii_case("zip"))
        {
            return vec![input];
        }
        let entries = if depth == 0 { Err(too_large()) } else { self.entries(&input) };
        match entries {
            Ok(Some(entries)) => {
                entries.into_iter().flat_map(|entry| self.unpack_within(entry, depth - 1)).collect()
            }
            Ok(None) => vec![input],
            Err(why) => vec![Input::lost(input.path().to_owned(), why)],
        }
    }

    /// `None` if the file is a document.
    fn entries(&mut self, zip: &Input) -> Result<Option<Vec<Input>>, Unopened> {
        let bytes = zip.read(MAX_MEGABYTES)?;
        if bytes.len() as u64 > MAX_MEGABYTES << 20 {
            return Err(too_large());
        }
        let mut archive =
            Archive::new(Cursor::new(&bytes[..])).map_err(|_| Unopened::DamagedArchive)?;
        if DOCUMENT_PARTS.iter().any(|part| archive.index_for_name(part).is_some()) {
            return Ok(None);
        }
        if self.files + archive.len() > MAX_FILES {
            return Err(too_large());
        }
        self.files += archive.len();

        let mut entries = Vec::new();
        for (index, name) in names(&mut archive)?.iter().enumerate() {
            if name.ends_with('/') || is_litter(Path::new(name)) {
                continue;
            }
            let path = PathBuf::from(format!("{}/{name}", zip.path().display()));
            entries.push(match self.contents(&mut archive, index) {
                Ok(bytes) => Input::from_bytes(path, bytes),
                Err(why) => Input::lost(path, why),
            });
        }
        if entries.is_empty() { Err(Unopened::EmptyArchive) } else { Ok(Some(entries)) }
    }

    fn contents(&mut self, archive: &mut Archive, index: usize) -> Result<Vec<u8>, Unopened> {
        if archive.by_index_raw(index).is_ok_and(|entry| entry.encrypted()) {
            return Err(Unopened::LockedArchive);
        }
        let entry = archive.by_index(index).map_err(|_| Unopened::DamagedArchive)?;
        let room = (MAX_MEGABYTES << 20).saturating_sub(self.bytes);
        if entry.size() > room {
            return Err(too_large());
        }
        // The size that an archive declares may be false.
        let mut bytes = Vec::new();
        let read = entry.take(room + 1).read_to_end(&mut bytes);
        self.bytes += bytes.len() as u64;
        match read {
            Ok(size) if size as u64 > room => Err(too_large()),
            Ok(_) => Ok(bytes),
            Err(_) => Err(Unopened::DamagedArchive),
        }
    }
}

fn too_large() -> Unopened {
    Unopened::ArchiveTooLarge { megabytes: MAX_MEGABYTES, files: MAX_FILES, depth: MAX_DEPTH }
}

/// The path of each entry, with `/` between folders.
///
/// A name that is not flagged as UTF-8 is in the code page of the computer that made the archive.
/// One name is too short to tell that from, so the guess is made from them all.
fn names(archive: &mut Archive) -> Result<Vec<String>, Unopened> {
    let (mut stored, mut unflagged) = (Vec::new(), Vec::new());
    for index in 0..archive.len() {
        let entry = archive.by_index_raw(index).map_err(|_| Unopened::DamagedArchive)?;
        let is_utf8 = entry.flags().as_u16() & UTF_8_FLAG != 0;
        if !is_utf8 {
            unflagged.extend(entry.name_raw().iter().chain(b"\n"));
        }
        stored.push((entry.name_raw().to_vec(), is_utf8));
    }
    let code_page = encoding(&unflagged);
    let text = |(name, is_utf8): (Vec<u8>, bool)| {
        let encoding = if is_utf8 { UTF_8 } else { code_page };
        let (text, ..) = encoding.decode(&name);
        text.replace('\\', "/")
    };
    Ok(stored.into_iter().map(text).collect())
}
