//! The conditional formats of an ods sheet. The standard puts them in the cells' styles, and
//! LibreOffice lists them again, in full, after the rows.

use indexmap::IndexMap;

use super::styles::{ListedRule, Styles};
use crate::workbook::area::Area;
use crate::workbook::conditional::{Condition, Draft, Entry, MAX_AREAS, TextTest};
use crate::workbook::grid::Address;
use crate::workbook::xml::Node;

/// The most rules that are kept in one group, and the most groups.
const MAX_LISTED: usize = 2_000;

#[derive(Default)]
pub struct RuleReader {
    /// LibreOffice's list.
    listed: Vec<(Vec<Area>, Vec<ListedRule>)>,
    /// Where each style that has rules is used.
    styled: IndexMap<String, Vec<Area>>,
}

impl RuleReader {
    pub fn visit(&mut self, node: &Node) {
        match node {
            Node::Open("conditional-format", format) if self.listed.len() < MAX_LISTED => {
                let ranges = format.get("target-range-address").unwrap_or_default();
                self.listed.push((areas(&ranges), Vec::new()));
            }
            Node::Open("condition", condition) => {
                let rules = self.listed.last_mut().filter(|(_, rules)| rules.len() < MAX_LISTED);
                if let Some((_, rules)) = rules {
                    rules.push(ListedRule::new(condition, "value"));
                }
            }
            _ => {}
        }
    }

    /// Notes that these cells have a style with rules.
    pub fn cover(&mut self, style: &str, area: Area) {
        let areas = self.styled.entry(style.to_owned()).or_default();
        let is_beside = |own: &Area| {
            own.first.row == area.first.row
                && own.last.column.checked_add(1) == Some(area.first.column)
        };
        let is_full = areas.len() > MAX_AREAS;
        match areas.last_mut().filter(|last| is_full || is_beside(last)) {
            Some(last) => *last = Area::around([last.corners(), area.corners()].concat()),
            None => areas.push(area),
        }
    }

    pub fn drafts(self, styles: &Styles) -> Vec<Draft> {
        let styled =
            self.styled.into_iter().map(|(name, areas)| (areas, styles.maps(&name).to_vec()));
        let groups = if self.listed.is_empty() { styled.collect() } else { self.listed };
        let draft = |(areas, rules): (Vec<Area>, Vec<ListedRule>)| {
            let corner = areas.first()?.first;
            let entry = |rule: &ListedRule| Entry {
                condition: condition(&rule.condition),
                origin: cell(&rule.origin).unwrap_or(corner),
                look: styles.look(&rule.style),
                priority: 0,
                stops: true,
            };
            Some(Draft { entries: rules.iter().map(entry).collect(), areas })
        };
        groups.into_iter().filter_map(draft).collect()
    }
}

/// Reads `Лист1.B2:Лист1.C9 'Лист 1'.E2`.
fn areas(list: &str) -> Vec<Area> {
    let unquoted: String = list.split('\'').step_by(2).collect();
    let area =
        |range: &str| range.split(':').map(cell).collect::<Option<Vec<_>>>().map(Area::around);
    unquoted.split_whitespace().filter_map(area).take(MAX_AREAS + 1).collect()
}

fn cell(name: &str) -> Option<Address> {
    Address::parse(&name.rsplit('.').next()?.replace('$', ""))
}

fn condition(text: &str) -> Condition {
    let plain = text.trim_start_matches("of:").trim_start_matches("cell-content()").trim_start();
    let signs = [("!=", "<>"), ("<=", "<="), (">=", ">="), ("<", "<"), (">", ">"), ("=", "=")];
    let comparison = signs.into_iter().find_map(|(own, sign)| {
        plain.strip_prefix(own).map(|operand| Condition::comparison(sign, operand))
    });
    comparison.or_else(|| call(plain)).unwrap_or_else(|| Condition::Unknown(text.to_owned()))
}

fn call(text: &str) -> Option<Condition> {
    let (name, inside) =
        text.strip_suffix(')').and_then(|own| own.split_once('(')).unwrap_or((text, ""));
    let between = |is_inside: bool| {
        let (one, other) = inside.split_once(',')?;
        Some(Condition::between(is_inside, one, other))
    };
    match name.trim_start_matches("cell-content-is-") {
        "formula-is" | "is-true-formula" => Some(Condition::Formula(inside.to_owned())),
        "between" => between(true),
        "not-between" => between(false),
        "contains-text" => Some(Condition::text(TextTest::Contains, inside)),
        "not-contains-text" => Some(Condition::text(TextTest::Lacks, inside)),
        "begins-with" => Some(Condition::text(TextTest::Begins, inside)),
        "ends-with" => Some(Condition::text(TextTest::Ends, inside)),
        "is-error" => Some(Condition::error(true)),
        "is-no-error" => Some(Condition::error(false)),
        _ => None,
    }
}
