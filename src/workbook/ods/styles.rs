//! The styles of an ods: what each gives a cell or a sheet, itself or through its parents.

use rustc_hash::FxHashMap;

use crate::workbook::conditional::Look;
use crate::workbook::paint::{Colour, Fill};
use crate::workbook::xml::{Element, Node};

const MAX_STYLES: usize = 100_000;
const MAX_ANCESTORS: usize = 16;
const MAX_MAPS: usize = 64;

#[derive(Default)]
pub struct Styles {
    /// The name of the style being read.
    open: String,
    by_name: FxHashMap<String, Style>,
    /// A conditional format may call a style by the name that the user sees.
    names: FxHashMap<String, String>,
}

#[derive(Default)]
struct Style {
    parent: Option<String>,
    /// White stands for a fill that is switched off.
    fill: Option<Colour>,
    ink: Option<Colour>,
    is_hidden: bool,
    maps: Vec<ListedRule>,
}

/// A condition with the style that it applies.
#[derive(Clone)]
pub struct ListedRule {
    pub condition: String,
    pub style: String,
    pub origin: String,
}

impl ListedRule {
    /// `condition` is the name of the attribute that holds it.
    pub fn new(element: &Element, condition: &str) -> ListedRule {
        let get = |name: &str| element.get(name).unwrap_or_default();
        ListedRule {
            condition: get(condition),
            style: get("apply-style-name"),
            origin: get("base-cell-address"),
        }
    }
}

impl Styles {
    pub fn visit(&mut self, node: &Node) {
        match node {
            Node::Open("style", style) if self.by_name.len() < MAX_STYLES => {
                self.open = style.get("name").unwrap_or_default();
                self.names
                    .extend(style.get("display-name").map(|shown| (shown, self.open.clone())));
                let style = Style { parent: style.get("parent-style-name"), ..Style::default() };
                self.by_name.insert(self.open.clone(), style);
            }
            Node::Close("style") => self.open.clear(),
            Node::Open(name, element) if !self.open.is_empty() => {
                if let Some(style) = self.by_name.get_mut(&self.open) {
                    style.add(name, element);
                }
            }
            _ => {}
        }
    }

    fn ancestors(&self, name: &str) -> impl Iterator<Item = &Style> {
        let own = self.by_name.get(name).or_else(|| self.by_name.get(self.names.get(name)?));
        std::iter::successors(own, |style| self.by_name.get(style.parent.as_ref()?))
            .take(MAX_ANCESTORS)
    }

    pub fn look(&self, name: &str) -> Look {
        Look {
            fill: self.ancestors(name).find_map(|style| style.fill).map(Fill::solid),
            ink: self.ancestors(name).find_map(|style| style.ink),
        }
    }

    pub fn fill(&self, name: &str) -> Option<Fill> {
        self.look(name).fill?.unless_white()
    }

    pub fn is_hidden(&self, name: &str) -> bool {
        self.by_name.get(name).is_some_and(|style| style.is_hidden)
    }

    /// The conditional formats of the cells that have this style.
    pub fn maps(&self, name: &str) -> &[ListedRule] {
        self.by_name.get(name).map_or(&[], |style| &style.maps)
    }
}

impl Style {
    fn add(&mut self, name: &str, element: &Element) {
        match name {
            "table-properties" => {
                self.is_hidden = element.get("display").as_deref() == Some("false")
            }
            "table-cell-properties" => {
                let fill = element.get("background-color");
                self.fill = fill.map(|fill| Colour::parse(&fill).unwrap_or(Colour::WHITE));
            }
            "text-properties" => {
                self.ink = element.get("color").and_then(|ink| Colour::parse(&ink))
            }
            "map" if self.maps.len() < MAX_MAPS => {
                self.maps.push(ListedRule::new(element, "condition"))
            }
            _ => {}
        }
    }
}
