//! The records of an xls, for what calamine does not tell.

use std::io::{Cursor, Read};
use std::ops::Range;

use crate::workbook::runs::Runs;

/// A record starts with its kind and the length of its body, of two bytes each.
const HEAD: usize = 4;
/// The record that begins a sheet or a chart, and the second word of its body for a sheet.
const BEGINNING: u16 = 0x0809;
const WORKSHEET: u16 = 0x0010;
/// The record that describes a row, the place of its flags, and the flag of a hidden one.
const ROW: u16 = 0x0208;
const ROW_FLAGS: usize = 12;
const IS_HIDDEN: u16 = 0x0020;

pub type File = cfb::CompoundFile<Cursor<Vec<u8>>>;

/// The file, the name of the stream that holds its records, and those.
pub fn open(bytes: &[u8]) -> Option<(File, &'static str, Vec<u8>)> {
    let mut file = File::open(Cursor::new(bytes.to_vec())).ok()?;
    let name = ["Workbook", "Book"].into_iter().find(|name| file.is_stream(name))?;
    let mut records = Vec::new();
    file.open_stream(name).ok()?.take(bytes.len() as u64).read_to_end(&mut records).ok()?;
    Some((file, name, records))
}

/// The kind of each record, and where its body is.
pub fn each(records: &[u8]) -> impl Iterator<Item = (u16, Range<usize>)> {
    let mut start = 0;
    std::iter::from_fn(move || {
        let (kind, length) = word(records, start).zip(word(records, start + 2))?;
        let body = start + HEAD;
        start = body + usize::from(length);
        Some((kind, body..start))
    })
}

pub fn word(bytes: &[u8], place: usize) -> Option<u16> {
    Some(u16::from_le_bytes(*bytes.get(place..)?.first_chunk()?))
}

/// The hidden rows of each worksheet, in order.
pub fn hidden_rows(records: &[u8]) -> Vec<Runs<()>> {
    let mut sheets: Vec<Runs<()>> = Vec::new();
    for (kind, body) in each(records) {
        let field = |offset: usize| word(records, body.start + offset).unwrap_or(0);
        if kind == BEGINNING && field(2) == WORKSHEET {
            sheets.push(Runs::default());
        } else if let Some(sheet) = sheets.last_mut()
            && kind == ROW
            && field(ROW_FLAGS) & IS_HIDDEN != 0
        {
            sheet.push(field(0).into()..=field(0).into(), ());
        }
    }
    sheets
}
