//! Reads a text file as Windows or Linux saved it.

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1251};

/// Decodes UTF-8 or UTF-16, with or without a byte order mark, or else Windows-1251.
pub fn decode(bytes: &[u8]) -> String {
    // In UTF-16, every other byte of Latin or Cyrillic text is 0 or 4.
    let is_wide = |offset: usize| {
        let high = bytes.iter().skip(offset).step_by(2).take(200);
        2 * high.clone().filter(|byte| matches!(byte, 0 | 4)).count() > high.count()
    };
    let encoding: &'static Encoding = match bytes {
        _ if is_wide(0) => UTF_16BE,
        _ if is_wide(1) => UTF_16LE,
        _ if str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1251,
    };
    // A byte order mark overrides the guess.
    let text = encoding.decode(bytes).0;
    text.replace("\r\n", "\n").replace('\r', "\n")
}
