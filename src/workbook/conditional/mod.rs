//! Conditional formats. A file stores the rule and not its outcome, so kamni works out each
//! rule for the cells that it looks at.

mod evaluate;
mod formula;

use super::area::Area;
use super::grid::{Address, Sheet};
use super::paint::{Colour, Fill, UnreadRule};
use super::room::Room;
use formula::Formula;

/// The most ranges of one rule. One with more is not read.
pub const MAX_AREAS: usize = 1_000;
/// The most rules of one sheet that are read.
const MAX_RULES: usize = 1_000;

/// What a rule does to a cell. A white fill still covers the cell's own.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Look {
    pub fill: Option<Fill>,
    pub ink: Option<Colour>,
}

/// A formula that is true where the rule applies. `@` in it is the cell being coloured.
#[derive(Clone, Debug)]
pub enum Condition {
    Formula(String),
    /// A kind of rule that kamni does not work out, such as the top ten.
    Unknown(String),
}

#[derive(Clone, Copy)]
pub enum TextTest {
    Contains,
    Lacks,
    Begins,
    Ends,
}

/// The rules of some ranges, as a file lists them.
pub struct Draft {
    pub areas: Vec<Area>,
    pub entries: Vec<Entry>,
}

#[derive(Clone)]
pub struct Entry {
    pub condition: Condition,
    /// The cell for which the condition is written. Its references shift for the others.
    pub origin: Address,
    pub look: Look,
    /// The lowest number wins.
    pub priority: i64,
    /// Whether later rules are skipped where this one holds.
    pub stops: bool,
}

/// All the rules of a sheet.
#[derive(Debug, Default)]
pub struct Rules {
    /// By priority.
    read: Vec<Rule>,
    unread: Vec<UnreadRule>,
}

#[derive(Debug)]
struct Rule {
    areas: Vec<Area>,
    formula: Formula,
    look: Look,
    priority: i64,
    stops: bool,
}

impl Condition {
    pub fn comparison(sign: &str, operand: &str) -> Condition {
        Condition::Formula(format!("@{sign}({operand})"))
    }

    pub fn between(is_inside: bool, one: &str, other: &str) -> Condition {
        let inside = format!("AND(@>=MIN({one},{other}),@<=MAX({one},{other}))");
        Condition::either(is_inside, inside)
    }

    pub fn text(test: TextTest, text: &str) -> Condition {
        Condition::Formula(match test {
            TextTest::Contains => format!("ISNUMBER(SEARCH({text},@))"),
            TextTest::Lacks => format!("ISERROR(SEARCH({text},@))"),
            TextTest::Begins => format!("LEFT(@,LEN({text}))=({text})&\"\""),
            TextTest::Ends => format!("RIGHT(@,LEN({text}))=({text})&\"\""),
        })
    }

    pub fn blank(is_blank: bool) -> Condition {
        Condition::either(is_blank, "LEN(TRIM(@))=0".to_owned())
    }

    pub fn error(is_error: bool) -> Condition {
        Condition::either(is_error, "ISERROR(@)".to_owned())
    }

    fn either(holds: bool, formula: String) -> Condition {
        Condition::Formula(if holds { formula } else { format!("NOT({formula})") })
    }
}

impl Rules {
    pub fn add(&mut self, draft: &Draft, sheet: &str, room: &mut Room) {
        let area = Area::around(draft.areas.iter().flat_map(|area| area.corners()));
        for entry in draft.entries.iter().filter(|own| own.look != Look::default() || own.stops) {
            let (Condition::Formula(text) | Condition::Unknown(text)) = &entry.condition;
            let has_room = draft.areas.len() <= MAX_AREAS
                && self.read.len() < MAX_RULES
                && room.rule_bytes.take(text.len() + size_of_val(draft.areas.as_slice()));
            let is_formula = matches!(entry.condition, Condition::Formula(_));
            let formula =
                (has_room && is_formula).then(|| formula::parse(text, entry.origin, sheet));
            match formula.flatten() {
                Some(formula) => {
                    let Entry { look, priority, stops, .. } = *entry;
                    let place = self.read.partition_point(|rule| rule.priority <= priority);
                    let areas = draft.areas.clone();
                    self.read.insert(place, Rule { areas, formula, look, priority, stops });
                }
                None => self.leave_unread(area, text),
            }
        }
    }

    /// Past the limit, the last unread rule grows to stand for the rest.
    fn leave_unread(&mut self, area: Area, text: &str) {
        match self.unread.get_mut(MAX_RULES) {
            Some(last) => last.area = Area::around([last.area.corners(), area.corners()].concat()),
            None => self.unread.push(UnreadRule { area, text: crate::text::shortened(text, 60) }),
        }
    }

    /// The fill and the ink each come from the first rule that holds and sets them.
    pub fn look(&self, sheet: &Sheet, at: Address) -> Look {
        let mut look = Look::default();
        let rules = self.read.iter().filter(|rule| rule.areas.iter().any(|area| area.contains(at)));
        for rule in rules.filter(|rule| evaluate::holds(&rule.formula, sheet, at)) {
            look = Look { fill: look.fill.or(rule.look.fill), ink: look.ink.or(rule.look.ink) };
            if rule.stops {
                break;
            }
        }
        look
    }

    pub fn unread(&self) -> &[UnreadRule] {
        &self.unread
    }
}
