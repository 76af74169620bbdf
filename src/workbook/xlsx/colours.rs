//! The ways in which an xlsx names a colour: outright, by theme or by palette, and with a tint.

use crate::workbook::ReadError;
use crate::workbook::paint::Colour;
use crate::workbook::xml::{Archive, Element, Node, walk};

/// Excel's palette from index 8; the indices below repeat its first eight.
const PALETTE: &str = "\
    000000 FFFFFF FF0000 00FF00 0000FF FFFF00 FF00FF 00FFFF 800000 008000 000080 808000 800080 \
    008080 C0C0C0 808080 9999FF 993366 FFFFCC CCFFFF 660066 FF8080 0066CC CCCCFF 000080 FF00FF \
    FFFF00 00FFFF 800080 800000 008080 0000FF 00CCFF CCFFFF CCFFCC FFFF99 99CCFF FF99CC CC99FF \
    FFCC99 3366FF 33CCCC 99CC00 FFCC00 FF9900 FF6600 666699 969696 003366 339966 003300 333300 \
    993300 993366 333399 333333";
/// The indices from here on stand for the system's colours, which are automatic.
const SYSTEM_FOREGROUND: usize = 64;
const SYSTEM_BACKGROUND: usize = 65;

/// In the order in which styles count them, which is not the theme's own.
const THEME_SLOTS: [&str; 12] = [
    "lt1", "dk1", "lt2", "dk2", "accent1", "accent2", "accent3", "accent4", "accent5", "accent6",
    "hlink", "folHlink",
];

/// The colours that a workbook's styles may refer to.
pub struct Scheme {
    theme: [Option<Colour>; THEME_SLOTS.len()],
    palette: Vec<Option<Colour>>,
}

/// A colour as a style names it. The default is the automatic colour.
#[derive(Clone, Copy, Default)]
pub struct Named {
    rgb: Option<Colour>,
    theme: Option<usize>,
    indexed: Option<usize>,
    tint: f64,
}

impl Scheme {
    /// `custom` is the workbook's own palette, which most do not have.
    pub fn read(archive: &mut Archive, theme: &str, custom: &[Named]) -> Result<Scheme, ReadError> {
        let standard = PALETTE.split_whitespace().map(Colour::parse);
        let mut palette: Vec<_> = standard.clone().take(8).chain(standard).collect();
        palette.iter_mut().zip(custom).for_each(|(entry, named)| *entry = named.rgb);
        Ok(Scheme { theme: theme_colours(archive, theme)?, palette })
    }

    /// `None` for a colour that the workbook does not define.
    pub fn resolve(&self, named: Named, automatic: Colour) -> Option<Colour> {
        let listed = |colours: &[Option<Colour>], index: Option<usize>| *colours.get(index?)?;
        let colour = match named {
            Named { rgb: Some(colour), .. } => colour,
            Named { theme: Some(_), .. } => listed(&self.theme, named.theme)?,
            Named { indexed: Some(index), .. } if index < SYSTEM_FOREGROUND => {
                listed(&self.palette, named.indexed)?
            }
            Named { indexed: Some(SYSTEM_BACKGROUND), .. } => Colour::WHITE,
            _ => automatic,
        };
        Some(tinted(colour, named.tint))
    }
}

impl Named {
    pub fn new(element: &Element) -> Named {
        let without_alpha = |text: String| Colour::parse(text.get(text.len().saturating_sub(6)..)?);
        Named {
            rgb: element.get("rgb").and_then(without_alpha),
            theme: element.parse("theme"),
            indexed: element.parse("indexed"),
            tint: element.parse("tint").filter(|tint: &f64| tint.abs() <= 1.0).unwrap_or(0.0),
        }
    }
}

fn theme_colours(
    archive: &mut Archive,
    part: &str,
) -> Result<[Option<Colour>; THEME_SLOTS.len()], ReadError> {
    let mut colours = [None; THEME_SLOTS.len()];
    let mut slot: Option<usize> = None;
    walk(archive, part, |node| {
        if let Node::Open(name, element) = node {
            // Only the first scheme counts: spare ones may follow it.
            if let Some(empty) = slot.map(|slot| &mut colours[slot]).filter(|it| it.is_none()) {
                *empty = match element.get("lastClr").or(element.get("val")).as_deref() {
                    Some("window") => Some(Colour::WHITE),
                    Some("windowText") => Some(Colour::BLACK),
                    digits => digits.and_then(Colour::parse),
                };
            }
            slot = THEME_SLOTS.iter().position(|&slot| slot == name);
        }
        Ok(())
    })?;
    Ok(colours)
}

/// Moves the lightness this share of the way to white, or if it is negative to black, and keeps
/// the hue and the saturation, as HLS defines them.
fn tinted(colour: Colour, tint: f64) -> Colour {
    let [_, red, green, blue] = colour.0.to_be_bytes().map(|channel| f64::from(channel) / 255.0);
    let old = f64::midpoint(red.max(green).max(blue), red.min(green).min(blue));
    let new = if tint < 0.0 { old * (1.0 + tint) } else { old + (1.0 - old) * tint };
    // At one saturation, the channels stray from the lightness in proportion to this.
    let reach = |lightness: f64| lightness.min(1.0 - lightness);
    let scale = if reach(old) > 0.0 { reach(new) / reach(old) } else { 0.0 };
    let moved = |channel: f64| ((new + (channel - old) * scale) * 255.0).round() as u8;
    Colour(u32::from_be_bytes([0, moved(red), moved(green), moved(blue)]))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn tints_are_those_of_the_colour_picker() {
        let cases = [
            (0xF79646, -0.25, "E46C0A"),
            (0xF79646, 0.0, "F79646"),
            (0x4F81BD, 0.6, "B9CDE5"),
            (0x1F497D, 0.4, "558ED5"),
            (0xFFFFFF, -0.15, "D9D9D9"),
            (0x000000, 0.35, "595959"),
        ];
        for (colour, tint, shown) in cases {
            assert_eq!(tinted(Colour(colour), tint).to_string(), shown);
        }
    }
}
