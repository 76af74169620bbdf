//! The one place where bytes become text.

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use serde::Serialize;

/// The bytes hold a zero, as a picture does and no text does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum DecodeError {
    NotText,
}

/// The likeliest encoding of a text from a Russian school.
pub fn encoding(bytes: &[u8]) -> &'static Encoding {
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    detector.feed(bytes, true);
    detector.guess(Some(b"ru"), Utf8Detection::Allow)
}

/// The text of a file, with `\n` at the end of each line. A byte order mark overrides the guess.
pub fn decode(bytes: &[u8]) -> Result<String, DecodeError> {
    let (text, ..) = encoding(bytes).decode(bytes);
    if text.contains('\0') {
        return Err(DecodeError::NotText);
    }
    Ok(text.replace("\r\n", "\n").replace('\r', "\n"))
}
