//! Closes up the empty rows of an xls. calamine lays a sheet out as a full rectangle, so one
//! stray cell far below a table would take the room of millions.

use std::collections::BTreeSet;
use std::io::Write;

use super::records::{self, word};

/// The records whose body starts with a cell's row: Formula, MulRk, RString, LabelSst, Number,
/// Label, BoolErr and RK.
const CELLS: [u16; 8] = [0x0006, 0x00BD, 0x00D6, 0x00FD, 0x0203, 0x0204, 0x0205, 0x027E];
/// The records whose body starts with a first and a last row: Array and ShrFmla.
const SHARED_FORMULAS: [u16; 2] = [0x0221, 0x04BC];

/// A copy of the file with its cells moved up. Merged ranges keep their true rows.
pub struct Packed {
    pub bytes: Vec<u8>,
    /// The rows that any sheet uses, ascending.
    rows: Vec<u16>,
}

impl Packed {
    pub fn true_row(&self, row: u32) -> u32 {
        self.rows.get(row as usize).map_or(row, |&row| row.into())
    }
}

pub fn without_empty_rows(bytes: &[u8]) -> Option<Packed> {
    let (mut file, name, mut records) = records::open(bytes)?;
    let rows = pack(&mut records)?;
    let mut stream = file.open_stream(name).ok()?;
    stream.write_all(&records).ok()?;
    stream.flush().ok()?;
    drop(stream);
    Some(Packed { bytes: file.into_inner().into_inner(), rows })
}

/// Replaces each row by its rank among the rows in use, and returns those.
fn pack(records: &mut [u8]) -> Option<Vec<u16>> {
    let places = places_of_rows(records);
    let used: BTreeSet<u16> = places.iter().filter_map(|&place| word(records, place)).collect();
    let rows = Vec::from_iter(used);
    for place in places {
        let rank = rows.binary_search(&word(records, place)?).ok()?;
        let rank = u16::try_from(rank).ok()?.to_le_bytes();
        records.get_mut(place..place + rank.len())?.copy_from_slice(&rank);
    }
    Some(rows)
}

fn places_of_rows(records: &[u8]) -> Vec<usize> {
    let mut places = Vec::new();
    for (kind, body) in records::each(records) {
        let count = match kind {
            _ if CELLS.contains(&kind) => 1,
            _ if SHARED_FORMULAS.contains(&kind) => 2,
            _ => 0,
        };
        places.extend(body.step_by(size_of::<u16>()).take(count));
    }
    places
}

#[cfg(test)]
mod tests {
    use std::io::Cursor;

    use itertools::Itertools;

    use super::*;

    fn record(kind: u16, body: &[u8]) -> Vec<u8> {
        [&kind.to_le_bytes(), &(body.len() as u16).to_le_bytes(), body].concat()
    }

    /// An xls of one sheet with numbers at these rows and columns.
    fn xls(numbers: &[(u16, u16, f64)]) -> Vec<u8> {
        let begin = |kind: u8| record(0x0809, &[&[0, 6, kind, 0][..], &[0; 12]].concat());
        let end = record(0x000A, &[]);
        let sheet_at = |place: u8| record(0x0085, &[place, 0, 0, 0, 0, 0, 1, 0, b'A']);
        let globals = |place: u8| [begin(0x05), sheet_at(place), end.clone()].concat();
        let mut records = [globals(globals(0).len() as u8), begin(0x10)].concat();
        for (row, column, number) in numbers {
            let place = [row.to_le_bytes(), column.to_le_bytes(), [0, 0]].concat();
            records.extend(record(0x0203, &[&place[..], &number.to_le_bytes()].concat()));
        }
        records.extend(end);
        let mut file = cfb::CompoundFile::create(Cursor::new(Vec::new())).unwrap();
        file.create_stream("Workbook").unwrap().write_all(&records).unwrap();
        file.into_inner().into_inner()
    }

    #[test]
    fn a_stray_cell_in_the_far_corner_keeps_its_place() {
        let file = xls(&[(1, 0, 1.0), (4, 2, 2.0), (65_535, 255, 3.0)]);
        let book = crate::workbook::read(&file).unwrap();
        let mut cells = book.sheets[0].cells.iter().map(|(at, it)| format!("{at}={}", it.value));
        assert_eq!(cells.join(" "), "A2=1 C5=2 IV65536=3");
    }
}
