//! The conditional formats of an xlsx sheet, in the usual form and in that of Excel 2010 (x14),
//! where a rule carries its own format and the ranges follow the rules.

use super::styles::{Format, Styles};
use crate::workbook::area::Area;
use crate::workbook::conditional::{Condition, Draft, Entry, Look, MAX_AREAS, TextTest};
use crate::workbook::xml::{Element, Node};

/// Of one list of ranges. Later ones are dropped.
const MAX_RULES: usize = 1_000;
/// `between` has the most.
const MAX_FORMULAS: usize = 2;

/// Reads one `conditionalFormatting` at a time.
#[derive(Default)]
pub struct RuleReader {
    is_open: bool,
    ranges: String,
    rules: Vec<ListedRule>,
    place: Place,
}

#[derive(Default, PartialEq)]
enum Place {
    #[default]
    Elsewhere,
    Ranges,
    Formula,
    Format,
}

struct ListedRule {
    kind: String,
    operator: String,
    text: Option<String>,
    formulas: Vec<String>,
    priority: i64,
    stops: bool,
    look: Look,
    own_format: Option<Format>,
}

impl RuleReader {
    /// Gives the rules of a list of ranges when it ends.
    pub fn visit(&mut self, node: Node, styles: &Styles) -> Option<Draft> {
        match node {
            Node::Open("conditionalFormatting", element) => {
                let ranges = element.get("sqref").unwrap_or_default();
                *self = RuleReader { is_open: true, ranges, ..RuleReader::default() };
            }
            _ if !self.is_open => {}
            Node::Close("conditionalFormatting") => return std::mem::take(self).draft(styles),
            Node::Open("cfRule", _) if self.rules.len() == MAX_RULES => {
                return std::mem::take(self).draft(styles);
            }
            Node::Open("cfRule", rule) => self.rules.push(ListedRule::new(&rule, styles)),
            Node::Open("sqref", _) => self.place = Place::Ranges,
            Node::Close("sqref" | "formula" | "f" | "dxf") => self.place = Place::Elsewhere,
            Node::Text(text) if self.place == Place::Ranges => self.ranges += text,
            inner => self.visit_rule(inner),
        }
        None
    }

    fn visit_rule(&mut self, node: Node) {
        let Some(rule) = self.rules.last_mut() else { return };
        match node {
            _ if self.place == Place::Format => rule.own_format.get_or_insert_default().visit(node),
            Node::Open("dxf", _) => self.place = Place::Format,
            Node::Open("formula" | "f", _) if rule.formulas.len() < MAX_FORMULAS => {
                self.place = Place::Formula;
                rule.formulas.push(String::new());
            }
            Node::Text(text) if self.place == Place::Formula => {
                if let Some(formula) = rule.formulas.last_mut() {
                    *formula += text;
                }
            }
            _ => {}
        }
    }

    fn draft(self, styles: &Styles) -> Option<Draft> {
        let names = self.ranges.split_whitespace();
        let areas: Vec<Area> = names.filter_map(Area::parse).take(MAX_AREAS + 1).collect();
        let origin = Area::around(areas.iter().map(|area| area.first)).first;
        let entry = |rule: &ListedRule| Entry {
            condition: rule.condition(),
            origin,
            look: rule.own_format.as_ref().map_or(rule.look, |format| styles.look_of(format)),
            priority: rule.priority,
            stops: rule.stops,
        };
        let entries = self.rules.iter().map(entry).collect();
        (!areas.is_empty()).then_some(Draft { areas, entries })
    }
}

impl ListedRule {
    /// Colour scales, data bars and icon sets have no format, and so no look.
    fn new(rule: &Element, styles: &Styles) -> ListedRule {
        ListedRule {
            kind: rule.get("type").unwrap_or_default(),
            operator: rule.get("operator").unwrap_or_default(),
            text: rule.get("text"),
            formulas: Vec::new(),
            priority: rule.parse("priority").unwrap_or(i64::MAX),
            stops: rule.is_set("stopIfTrue"),
            look: rule.parse("dxfId").map(|index| styles.look(index)).unwrap_or_default(),
            own_format: None,
        }
    }

    /// Excel goes by a rule's formula wherever it has one, whatever its kind says.
    fn condition(&self) -> Condition {
        let text = |test: TextTest| {
            let quoted = self.text.as_ref()?.replace('"', "\"\"");
            Some(Condition::text(test, &format!("\"{quoted}\"")))
        };
        let known = match (self.kind.as_str(), self.formulas.as_slice()) {
            ("cellIs", operands) => self.comparison(operands),
            ("timePeriod" | "top10" | "aboveAverage" | "duplicateValues" | "uniqueValues", _) => {
                None
            }
            (_, [formula, ..]) => Some(Condition::Formula(formula.clone())),
            ("containsText", []) => text(TextTest::Contains),
            ("notContainsText", []) => text(TextTest::Lacks),
            ("beginsWith", []) => text(TextTest::Begins),
            ("endsWith", []) => text(TextTest::Ends),
            ("containsBlanks", []) => Some(Condition::blank(true)),
            ("notContainsBlanks", []) => Some(Condition::blank(false)),
            ("containsErrors", []) => Some(Condition::error(true)),
            ("notContainsErrors", []) => Some(Condition::error(false)),
            _ => None,
        };
        known.unwrap_or_else(|| Condition::Unknown(self.kind.clone()))
    }

    fn comparison(&self, operands: &[String]) -> Option<Condition> {
        let sign = match (self.operator.as_str(), operands) {
            ("between", [low, high]) => return Some(Condition::between(true, low, high)),
            ("notBetween", [low, high]) => return Some(Condition::between(false, low, high)),
            ("equal", _) => "=",
            ("notEqual", _) => "<>",
            ("lessThan", _) => "<",
            ("lessThanOrEqual", _) => "<=",
            ("greaterThan", _) => ">",
            ("greaterThanOrEqual", _) => ">=",
            _ => return None,
        };
        Some(Condition::comparison(sign, operands.first()?))
    }
}
