//! What the targets that read workbooks share.

use std::io::{Cursor, Write};
use std::sync::LazyLock;

use kamni::{CheckOptions, Game, Lang};
use zip::write::{SimpleFileOptions, ZipWriter};

static OPTIONS: LazyLock<[CheckOptions; 2]> = LazyLock::new(|| {
    ["demo-2021", "demo-2022"].map(|name| {
        let mut options = CheckOptions::default();
        options.game = Some(Game::builtin(name).unwrap());
        options
    })
});

/// Checks an ods with this `content.xml` against a game of two heaps and a game of one.
pub fn check_ods(content: &[u8]) {
    let mut archive = ZipWriter::new(Cursor::new(Vec::new()));
    let stored = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    let kind = b"application/vnd.oasis.opendocument.spreadsheet";
    for (name, bytes) in [("mimetype", &kind[..]), ("content.xml", content)] {
        archive.start_file(name, stored).unwrap();
        archive.write_all(bytes).unwrap();
    }
    let file = archive.finish().unwrap().into_inner();
    for options in &*OPTIONS {
        kamni::check(&file, options).details(Lang::Ru);
    }
}
