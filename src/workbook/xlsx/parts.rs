//! Finds the parts of an xlsx by following its relationships.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use crate::workbook::ReadError;
use crate::workbook::xml::{Archive, Node, find_part, plain_name, walk};

pub struct Parts {
    pub styles: String,
    pub theme: String,
    /// Each sheet's name, with the part that holds it.
    pub sheets: Vec<(String, String)>,
}

struct Relationship {
    id: String,
    /// The last word of the type, which the strict and the usual format share.
    kind: String,
    part: String,
}

impl Parts {
    /// `None` if the archive is not an xlsx.
    pub fn find(archive: &mut Archive) -> Result<Option<Parts>, ReadError> {
        let root = relationships(archive, "")?;
        let workbook = part_of_kind(&root, "officeDocument", "xl/workbook.xml");
        if workbook.ends_with(".bin") || find_part(archive, &workbook).is_none() {
            return Ok(None);
        }
        let Some(listed) = listed_sheets(archive, &workbook)? else {
            return Ok(None);
        };
        let related = relationships(archive, &workbook)?;
        let by_id: FxHashMap<_, _> = related.iter().map(|it| (&it.id, &it.part)).collect();
        let sheets: Vec<_> =
            listed.into_iter().filter_map(|(name, id)| Some((name, *by_id.get(&id)?))).collect();
        // Otherwise one large part could be read over and over.
        let is_plain = sheets.iter().map(|(name, _)| name).all_unique()
            && sheets.iter().map(|(_, part)| part).all_unique();
        if !is_plain {
            return Err(ReadError::damaged("a sheet is listed twice"));
        }
        Ok(Some(Parts {
            styles: part_of_kind(&related, "styles", "xl/styles.xml"),
            theme: part_of_kind(&related, "theme", "xl/theme/theme1.xml"),
            sheets: sheets.into_iter().map(|(name, part)| (name, part.clone())).collect(),
        }))
    }
}

/// Each sheet's name and the id of its relationship. `None` for a text or a presentation.
fn listed_sheets(
    archive: &mut Archive,
    workbook: &str,
) -> Result<Option<Vec<(String, String)>>, ReadError> {
    let (mut is_workbook, mut sheets) = (false, Vec::new());
    walk(archive, workbook, |node| {
        match node {
            Node::Open("workbook", _) => is_workbook = true,
            Node::Open("sheet", sheet) => sheets.extend(sheet.get("name").zip(sheet.get("id"))),
            _ => {}
        }
        Ok(())
    })?;
    Ok(is_workbook.then_some(sheets))
}

/// The relationships of a part, or of the whole package if its name is empty.
fn relationships(archive: &mut Archive, source: &str) -> Result<Vec<Relationship>, ReadError> {
    const MAX_RELATIONSHIPS: usize = 10_000;
    let (folder, file) = source.rsplit_once('/').unwrap_or(("", source));
    let mut found = Vec::new();
    walk(archive, &resolve(folder, &format!("_rels/{file}.rels")), |node| {
        if let Node::Open("Relationship", element) = node
            && let Some(target) = element.get("Target")
        {
            if found.len() == MAX_RELATIONSHIPS {
                return Err(ReadError::damaged("too many parts"));
            }
            let kind = element.get("Type").unwrap_or_default();
            found.push(Relationship {
                id: element.get("Id").unwrap_or_default(),
                kind: kind.rsplit('/').next().unwrap_or_default().to_owned(),
                part: resolve(folder, &target),
            });
        }
        Ok(())
    })?;
    Ok(found)
}

fn part_of_kind(related: &[Relationship], kind: &str, usual: &str) -> String {
    related.iter().find(|it| it.kind == kind).map_or(usual, |it| &it.part).to_owned()
}

/// The plain name of the part that a target names from this folder.
fn resolve(folder: &str, target: &str) -> String {
    let start = if target.starts_with(['/', '\\']) { "" } else { folder };
    let path = plain_name(&format!("{start}/{target}"));
    let mut steps = Vec::new();
    for step in path.split('/') {
        match step {
            "" | "." => {}
            ".." => drop(steps.pop()),
            _ => steps.push(step),
        }
    }
    steps.join("/")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn targets_are_relative_unless_they_start_with_a_slash() {
        for target in ["Theme/A.xml", "/xl/theme/a.xml", "../xl/./theme\\a.xml"] {
            assert_eq!(resolve("xl", target), "xl/theme/a.xml");
        }
    }
}
