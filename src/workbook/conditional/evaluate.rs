//! Works out a formula as a spreadsheet does.

use std::cmp::Ordering;

use super::formula::{Formula, Function};
use crate::workbook::area::Area;
use crate::workbook::dates;
use crate::workbook::grid::{Address, Sheet, Value};

/// The result of a formula. An error such as `#VALUE!` is a `None` beside it.
#[derive(Clone, Debug, PartialEq)]
enum Outcome {
    Blank,
    /// A truth value is 1 or 0.
    Number(f64),
    Text(String),
}

/// Whether a rule with this formula colours the cell.
pub fn holds(formula: &Formula, sheet: &Sheet, at: Address) -> bool {
    Scope { sheet, at }.truth(formula) == Some(true)
}

struct Scope<'s> {
    sheet: &'s Sheet,
    at: Address,
}

impl Scope<'_> {
    fn value(&self, formula: &Formula) -> Option<Outcome> {
        match formula {
            Formula::Number(number) => Some(Outcome::Number(*number)),
            Formula::Text(text) => Some(Outcome::Text(text.clone())),
            Formula::Cell(reference) => self.cell(reference.from(self.at)?),
            Formula::Range(..) => None,
            Formula::Call(Function::If, arguments) => {
                let branch = arguments.get(if self.truth(&arguments[0])? { 1 } else { 2 });
                branch.map_or(Some(Outcome::Number(0.0)), |branch| self.value(branch))
            }
            Formula::Call(function, arguments) => self.call(*function, arguments),
        }
    }

    fn cell(&self, at: Address) -> Option<Outcome> {
        let value = self.sheet.value(at);
        match value {
            Value::Blank => Some(Outcome::Blank),
            Value::Number(number) => Some(Outcome::Number(*number)),
            Value::Text(text) => Some(Outcome::Text(text.to_string())),
            Value::Truth(truth) => Some(Outcome::Number(f64::from(*truth))),
            Value::Date { .. } | Value::Time { .. } => dates::days(value).map(Outcome::Number),
            Value::Other(_) | Value::NotCalculated => None,
        }
    }

    fn number(&self, formula: &Formula) -> Option<f64> {
        match self.value(formula)? {
            Outcome::Blank => Some(0.0),
            Outcome::Number(number) => Some(number),
            Outcome::Text(text) => text.trim().parse().ok(),
        }
    }

    fn text(&self, formula: &Formula) -> Option<String> {
        Some(match self.value(formula)? {
            Outcome::Blank => String::new(),
            Outcome::Number(number) => number.to_string(),
            Outcome::Text(text) => text,
        })
    }

    fn truth(&self, formula: &Formula) -> Option<bool> {
        match self.value(formula)? {
            Outcome::Blank => Some(false),
            Outcome::Number(number) => Some(number != 0.0),
            Outcome::Text(_) => None,
        }
    }

    /// The numbers among the arguments of MAX, MIN or SUM, which skip a cell's text.
    fn numbers(&self, arguments: &[Formula]) -> Option<Vec<f64>> {
        let mut numbers = Vec::new();
        for argument in arguments {
            let (first, last) = match *argument {
                Formula::Cell(only) => (only, only),
                Formula::Range(first, last) => (first, last),
                _ => {
                    numbers.push(self.number(argument)?);
                    continue;
                }
            };
            for at in Area::around([first.from(self.at)?, last.from(self.at)?]).cells() {
                if let Outcome::Number(number) = self.cell(at)? {
                    numbers.push(number);
                }
            }
        }
        Some(numbers)
    }

    /// Case does not count. A text has no order with a number: Excel takes it for the greater and
    /// LibreOffice does not, and no pupil means a rule on totals to colour a word.
    fn order(&self, left: &Formula, right: &Formula) -> Option<Ordering> {
        match (self.value(left)?, self.value(right)?) {
            (Outcome::Number(_), Outcome::Text(_)) | (Outcome::Text(_), Outcome::Number(_)) => None,
            (Outcome::Number(left), Outcome::Number(right)) => left.partial_cmp(&right),
            (Outcome::Text(_), _) | (_, Outcome::Text(_)) => {
                Some(self.text(left)?.to_lowercase().cmp(&self.text(right)?.to_lowercase()))
            }
            _ => self.number(left)?.partial_cmp(&self.number(right)?),
        }
    }

    fn call(&self, function: Function, arguments: &[Formula]) -> Option<Outcome> {
        let number = |index: usize| self.number(arguments.get(index)?);
        let text = |index: usize| self.text(arguments.get(index)?);
        let count = || if arguments.len() > 1 { Some(number(1)? as usize) } else { Some(1) };
        let order = || self.order(arguments.first()?, arguments.get(1)?);
        let first = || self.value(arguments.first()?);
        let truths = || arguments.iter().map(|own| self.truth(own)).collect::<Option<Vec<bool>>>();
        let extreme = |pick: fn(f64, f64) -> f64| {
            Some(self.numbers(arguments)?.into_iter().reduce(pick).unwrap_or(0.0))
        };
        let result = match function {
            Function::Equal => (order() == Some(Ordering::Equal)).into(),
            Function::Unequal => (order() != Some(Ordering::Equal)).into(),
            Function::Less => order()?.is_lt().into(),
            Function::AtMost => order()?.is_le().into(),
            Function::Greater => order()?.is_gt().into(),
            Function::AtLeast => order()?.is_ge().into(),
            Function::Add => number(0)? + number(1)?,
            Function::Subtract => number(0)? - number(1)?,
            Function::Multiply => number(0)? * number(1)?,
            Function::Divide => number(0)? / number(1)?,
            Function::Power => number(0)?.powf(number(1)?),
            Function::And => (!truths()?.contains(&false)).into(),
            Function::Or => truths()?.contains(&true).into(),
            Function::Not => truths()?.contains(&false).into(),
            Function::Max => extreme(f64::max)?,
            Function::Min => extreme(f64::min)?,
            Function::Sum => self.numbers(arguments)?.iter().sum(),
            Function::Abs => number(0)?.abs(),
            Function::Int => number(0)?.floor(),
            Function::Mod => number(0)? - number(1)? * (number(0)? / number(1)?).floor(),
            Function::IsEven => (number(0)?.trunc() % 2.0 == 0.0).into(),
            Function::IsOdd => (number(0)?.trunc() % 2.0 != 0.0).into(),
            Function::IsBlank => (first() == Some(Outcome::Blank)).into(),
            Function::IsError => first().is_none().into(),
            Function::IsNumber => matches!(first(), Some(Outcome::Number(_))).into(),
            Function::Len => text(0)?.chars().count() as f64,
            Function::Search => {
                let within = text(1)?.to_lowercase();
                let place = within.find(&text(0)?.to_lowercase())?;
                within[..place].chars().count() as f64 + 1.0
            }
            Function::Join => return Some(Outcome::Text(text(0)? + &text(1)?)),
            Function::Trim => return Some(Outcome::Text(text(0)?.trim().to_owned())),
            Function::Left => {
                return Some(Outcome::Text(text(0)?.chars().take(count()?).collect()));
            }
            Function::Right => {
                let whole = text(0)?;
                let skipped = whole.chars().count().saturating_sub(count()?);
                return Some(Outcome::Text(whole.chars().skip(skipped).collect()));
            }
            Function::If => return None,
        };
        result.is_finite().then_some(Outcome::Number(result))
    }
}

#[cfg(test)]
mod tests {
    use super::super::formula::parse;
    use super::*;
    use crate::workbook::grid::Cell;

    /// Whether a formula written for B2 colours C3.
    fn colours(formula: &str) -> Option<bool> {
        let at = |name| Address::parse(name).unwrap();
        let mut sheet = Sheet::default();
        let numbers = [("C1", 30.0), ("A3", 8.0), ("A1", 77.0), ("C3", 68.0)];
        let values = numbers.map(|(name, number)| (name, Value::Number(number)));
        for (name, value) in values.into_iter().chain([("D3", Value::text("Win 1"))]) {
            sheet.cells.insert(at(name), Cell { value, has_formula: false });
        }
        Some(holds(&parse(formula, at("B2"), "Own")?, &sheet, at("C3")))
    }

    #[test]
    fn usual_conditions_are_worked_out() {
        for formula in [
            "$A2+2*B$1=68",
            "MAX(2*$A2+B$1, $A2+2*B$1) = B2",
            "MAX([.$A2]*2+[.B$1];[$Own.$A2]+2*[.B$1])=@",
            "AND(@<$A$1, OR(Z9, -2^2=4))",
            "NOT(ISERROR(SEARCH(\"win\",C2)))",
            "SUM(A2:C2)=68",
            "C2<>1000",
            "Z9=\"\"",
            "IF(MOD(@,2)=0,@/2,0)=34",
            "RIGHT(C2)&\"\"\"\"=\"1\"\"\"",
        ] {
            assert_eq!(colours(formula), Some(true), "{formula}");
        }
        for formula in ["@>=Own!$A$1", "\">=49\"", "1/Z9", "C2+1", "C2>1", "@=\"68\""] {
            assert_eq!(colours(formula), Some(false), "{formula}");
        }
    }

    #[test]
    fn what_cannot_be_worked_out_is_refused() {
        let deep = "(".repeat(5000);
        for formula in
            ["Other!A1>1", "[$Other.A1]", "Limit>1", "COUNTIF(A:A,1)", "SUM($A$1:A9)", &deep]
        {
            assert_eq!(colours(formula), None, "{formula}");
        }
    }
}
