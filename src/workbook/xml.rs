//! Streams one XML part of a zipped workbook as elements and text.

use std::io::{BufReader, Cursor, Read};

use quick_xml::events::{BytesStart, Event};
use quick_xml::{Reader, XmlVersion};
use zip::ZipArchive;

use super::ReadError;

pub type Archive<'a> = ZipArchive<Cursor<&'a [u8]>>;

/// Names are without their namespace prefix.
pub enum Node<'a> {
    Open(&'a str, Element<'a>),
    Close(&'a str),
    Text(&'a str),
}

pub struct Element<'a>(&'a BytesStart<'a>);

impl Element<'_> {
    /// The first attribute with this name, in any namespace.
    pub fn get(&self, name: &str) -> Option<String> {
        let mut attributes = self.0.attributes();
        let attribute = attributes
            .with_checks(false)
            .flatten()
            .find(|found| found.key.local_name().as_ref() == name)?;
        Some(attribute.normalized_value(XmlVersion::Implicit1_0).ok()?.into_owned())
    }

    pub fn parse<T: std::str::FromStr>(&self, name: &str) -> Option<T> {
        self.get(name)?.trim().parse().ok()
    }

    pub fn is_set(&self, name: &str) -> bool {
        matches!(self.get(name).as_deref(), Some("1" | "true"))
    }

    pub fn has_prefix(&self, prefix: &str) -> bool {
        self.0.name().prefix().is_some_and(|found| found.as_ref() == prefix)
    }
}

/// Names of parts compare without case, and some programs write them with backslashes.
pub fn plain_name(part: &str) -> String {
    part.replace('\\', "/").trim_start_matches('/').to_ascii_lowercase()
}

pub fn find_part(archive: &Archive, part: &str) -> Option<usize> {
    archive.index_for_name(part).or_else(|| {
        let wanted = plain_name(part);
        archive.file_names().position(|name| name.is_ok_and(|name| plain_name(&name) == wanted))
    })
}

/// Passes each node of a part to `visit`. A part that is not there has no nodes.
pub fn walk(
    archive: &mut Archive,
    part: &str,
    mut visit: impl FnMut(Node) -> Result<(), ReadError>,
) -> Result<(), ReadError> {
    let Some(index) = find_part(archive, part) else {
        return Ok(());
    };
    let file = archive.by_index(index).map_err(ReadError::damaged)?;
    let size = file.size();
    let mut reader = Reader::from_reader(BufReader::new(file.take(size)));
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut depth) = (Vec::new(), 0usize);
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(ReadError::damaged)? {
            Event::Start(start) => {
                depth += 1;
                visit(Node::Open(start.local_name().as_ref(), Element(&start)))?;
            }
            Event::End(end) => {
                depth = depth.saturating_sub(1);
                visit(Node::Close(end.local_name().as_ref()))?;
            }
            Event::Text(text) => visit(Node::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => {
                let entity = format!("&{};", name.xml10_content());
                visit(Node::Text(
                    &quick_xml::escape::unescape(&entity).map_err(ReadError::damaged)?,
                ))?;
            }
            Event::Eof if depth > 0 => {
                return Err(ReadError::damaged(format!("{part} ends early")));
            }
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}
