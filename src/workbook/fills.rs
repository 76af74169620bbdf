//! The fills and merged ranges of an xlsx. calamine resolves neither custom palettes nor
//! fills together with formulas, so these are read in a pass of their own.
//!
//! A fill given to a whole row or column is a guide stripe, and counts only in the cells
//! that the file lists.

use itertools::Itertools;
use rustc_hash::FxHashMap;

use super::ReadError;
use super::grid::{Address, Book};
use super::paint::Colour;
use super::xml::{Archive, Element, Node, walk};

/// Excel's palette from index 8; the indices below repeat its first eight.
const PALETTE: &str = "000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 800000 008000 000080 808000 800080 008080 \
    C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF 000080 FF00FF FFFF00 00FFFF 800080 800000 008080 \
    0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF FFCC99 3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 \
    003366 339966 003300 333300 993300 993366 333399 333333";

/// A colour as a style names it.
#[derive(Default)]
struct Named {
    rgb: Option<Colour>,
    theme: Option<usize>,
    indexed: Option<usize>,
    tint: f64,
}

pub fn read(
    archive: &mut Archive,
    parts: &[(String, String)],
    book: &mut Book,
) -> Result<(), ReadError> {
    let fills = fills_of_styles(archive)?;
    for (name, part) in parts {
        let Some(sheet) = book.sheets.iter().position(|sheet| sheet.name == *name) else {
            continue;
        };
        let mut next = Address::default();
        let mut rows = 0u32;
        walk(archive, part, |node| {
            match node {
                Node::Open("row", row) => {
                    rows = row.parse("r").unwrap_or(rows.saturating_add(1));
                    next = Address::new(rows.saturating_sub(1), 0);
                }
                Node::Open("c", cell) => {
                    let at = cell.get("r").and_then(|name| Address::parse(&name)).unwrap_or(next);
                    next.column = at.column.saturating_add(1);
                    if let Some(&Some(fill)) =
                        cell.parse("s").and_then(|style: usize| fills.get(style))
                    {
                        book.paint(sheet, at, fill);
                    }
                }
                Node::Open("mergeCell", range) => {
                    let range = range.get("ref").unwrap_or_default();
                    if let Some((Some(first), Some(last))) =
                        range.split_once(':').map(|(a, b)| (Address::parse(a), Address::parse(b)))
                    {
                        book.sheets[sheet].merged.insert(first, last);
                    }
                }
                _ => {}
            }
            Ok(())
        })?;
    }
    Ok(())
}

/// Each sheet's name, with the part that holds it.
pub fn sheet_parts(archive: &mut Archive) -> Result<Vec<(String, String)>, ReadError> {
    let mut pairs = |part: &str, tag: &str, key: &str, value: &str| {
        let mut pairs = Vec::new();
        let visit = |node: Node| {
            if let Node::Open(name, element) = node
                && name == tag
            {
                pairs.extend(element.get(key).zip(element.get(value)));
            }
            Ok(())
        };
        walk(archive, part, visit).map(|()| pairs)
    };
    let targets = pairs("xl/_rels/workbook.xml.rels", "Relationship", "Id", "Target")?;
    let targets: FxHashMap<String, String> = targets.into_iter().collect();
    let sheets = pairs("xl/workbook.xml", "sheet", "name", "id")?.into_iter();
    let part =
        |target: &String| target.strip_prefix('/').map_or(format!("xl/{target}"), str::to_owned);
    let parts = sheets.filter_map(|(name, id)| Some((name, part(targets.get(&id)?)))).collect_vec();
    // Otherwise one large part could be read over and over.
    let is_plain = parts.iter().map(|(name, _)| name).all_unique()
        && parts.iter().map(|(_, part)| part).all_unique();
    if is_plain { Ok(parts) } else { Err(ReadError::damaged("a sheet is listed twice")) }
}

/// The fill of each cell style, by its index.
fn fills_of_styles(archive: &mut Archive) -> Result<Vec<Option<Colour>>, ReadError> {
    let theme = theme_colours(archive)?;
    let (mut fills, mut styles, mut palette): (Vec<Named>, Vec<usize>, Vec<Colour>) =
        Default::default();
    let (mut section, mut is_painted) = (String::new(), false);
    walk(archive, "xl/styles.xml", |node| {
        match (node, section.as_str()) {
            (Node::Open(name @ ("fills" | "cellXfs" | "indexedColors"), _), _) => {
                section = name.to_owned()
            }
            (Node::Close(name), _) if name == section => section.clear(),
            (Node::Open("fill", _), "fills") => fills.push(Named::default()),
            (Node::Open("patternFill", pattern), "fills") => {
                is_painted = pattern.get("patternType").is_some_and(|kind| kind != "none")
            }
            (Node::Open("fgColor", colour), "fills") if is_painted => {
                fills.pop();
                fills.push(Named::new(&colour));
            }
            (Node::Open("xf", style), "cellXfs") => styles.push(style.parse("fillId").unwrap_or(0)),
            (Node::Open("rgbColor", colour), "indexedColors") => {
                palette.extend(Named::new(&colour).rgb)
            }
            _ => {}
        }
        Ok(())
    })?;
    if palette.is_empty() {
        let standard = PALETTE.split_whitespace().filter_map(Colour::parse);
        palette = standard.clone().take(8).chain(standard).collect();
    }
    let resolve = |fill: &Named| {
        let listed = |colours: &[Colour], index: Option<usize>| colours.get(index?).copied();
        Some(
            fill.rgb
                .or(listed(&theme, fill.theme))
                .or(listed(&palette, fill.indexed))?
                .tinted(fill.tint),
        )
    };
    Ok(styles.into_iter().map(|fill| resolve(fills.get(fill)?)).collect())
}

fn theme_colours(archive: &mut Archive) -> Result<Vec<Colour>, ReadError> {
    const COUNT: usize = 12;
    let mut colours = Vec::new();
    walk(archive, "xl/theme/theme1.xml", |node| {
        if let Node::Open("srgbClr" | "sysClr", colour) = node
            && colours.len() < COUNT
        {
            colours.extend(
                colour.get("lastClr").or(colour.get("val")).and_then(|text| Colour::parse(&text)),
            );
        }
        Ok(())
    })?;
    // The theme lists dark before light, and styles count them the other way round.
    colours.chunks_exact_mut(2).take(2).for_each(<[Colour]>::reverse);
    Ok(colours)
}

impl Named {
    fn new(element: &Element) -> Named {
        Named {
            rgb: element
                .get("rgb")
                .and_then(|text| Colour::parse(text.get(text.len().saturating_sub(6)..)?)),
            theme: element.parse("theme"),
            indexed: element.parse("indexed"),
            tint: element.parse("tint").unwrap_or(0.0),
        }
    }
}
