//! Zip archives, since a page can download one file at a time and no folder.

use std::io::{Cursor, Read, Write};

use zip::result::ZipResult;
use zip::write::SimpleFileOptions;
use zip::{ZipArchive, ZipWriter};

use super::{Failure, File};
use crate::jobs::{Cause, is_litter};

const MAX_UNPACKED_BYTES: u64 = 300 << 20;
const MAX_FILES: usize = 5_000;

pub(super) fn pack<'a>(
    name: &str,
    files: impl Iterator<Item = &'a (String, Vec<u8>)>,
) -> Result<File, Failure> {
    let write = || -> ZipResult<Vec<u8>> {
        let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
        for (path, bytes) in files {
            archive.start_file(path, SimpleFileOptions::default())?;
            archive.write_all(bytes)?;
        }
        Ok(archive.finish()?.into_inner())
    };
    Ok(File::new(name, write().map_err(Cause::rendering)?))
}

/// The files, with what is in each `.zip` in its place, and without hidden files and lock files.
pub(super) fn unpacked(files: Vec<File>) -> Result<Vec<File>, Failure> {
    let (mut all, mut room) = (Vec::new(), MAX_UNPACKED_BYTES);
    for file in files {
        match file.name.to_lowercase().ends_with(".zip") {
            true => all.extend(
                unpack(&file.bytes, &mut room)
                    .ok_or(Failure::Page("page-bad-archive", file.name))?,
            ),
            false => all.push(file),
        }
    }
    all.retain(|file| !file.name.ends_with('/') && !file.name.split('/').any(is_litter));
    Ok(all)
}

fn unpack(bytes: &[u8], room: &mut u64) -> Option<Vec<File>> {
    let mut archive =
        ZipArchive::new(Cursor::new(bytes)).ok().filter(|archive| archive.len() <= MAX_FILES)?;
    let indices = 0..archive.len();
    let entry = |index: usize| {
        let entry = archive.by_index(index).ok()?;
        // A Russian Windows writes names in its DOS code page.
        let name = match str::from_utf8(entry.name_raw()) {
            Ok(name) => name.replace('\\', "/"),
            Err(_) => encoding_rs::IBM866.decode(entry.name_raw()).0.replace('\\', "/"),
        };
        let mut bytes = Vec::new();
        entry.take(*room + 1).read_to_end(&mut bytes).ok()?;
        *room = room.checked_sub(bytes.len() as u64)?;
        Some(File { name, bytes })
    };
    indices.map(entry).collect()
}
