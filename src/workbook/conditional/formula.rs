//! Parses the formula of a conditional format, as xlsx or ods writes it.

use crate::workbook::grid::Address;

/// Longer formulas are not read, which also bounds how deep they nest.
const MAX_LENGTH: usize = 400;
/// The most cells of a range. It is looked through for each cell that the rule covers.
const MAX_RANGE: i64 = 256;

/// From the loosest to the tightest. Within a level, a sign comes before its own prefix.
const OPERATORS: [&[(&str, Function)]; 5] = [
    &[
        ("<=", Function::AtMost),
        (">=", Function::AtLeast),
        ("<>", Function::Unequal),
        ("<", Function::Less),
        (">", Function::Greater),
        ("=", Function::Equal),
    ],
    &[("&", Function::Join)],
    &[("+", Function::Add), ("-", Function::Subtract)],
    &[("*", Function::Multiply), ("/", Function::Divide)],
    &[("^", Function::Power)],
];

#[derive(Debug)]
pub enum Formula {
    Number(f64),
    Text(String),
    Cell(Reference),
    Range(Reference, Reference),
    Call(Function, Vec<Formula>),
}

#[derive(Clone, Copy, Debug)]
pub struct Reference {
    row: Coordinate,
    column: Coordinate,
}

#[derive(Clone, Copy, Debug)]
enum Coordinate {
    /// With a `$`.
    Fixed(i64),
    /// So far from the cell being coloured.
    Shifted(i64),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Function {
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Join,
    Add,
    Subtract,
    Multiply,
    Divide,
    Power,
    And,
    Or,
    Not,
    If,
    Max,
    Min,
    Sum,
    Abs,
    Int,
    Mod,
    IsEven,
    IsOdd,
    IsBlank,
    IsError,
    IsNumber,
    Search,
    Len,
    Left,
    Right,
    Trim,
}

impl Function {
    /// The function with this name, if it takes so many arguments.
    fn named(name: &str, arguments: usize) -> Option<Function> {
        Some(match (name.to_ascii_uppercase().as_str(), arguments) {
            ("AND", 1..) => Function::And,
            ("OR", 1..) => Function::Or,
            ("NOT", 1) => Function::Not,
            ("IF", 2 | 3) => Function::If,
            ("MAX", 1..) => Function::Max,
            ("MIN", 1..) => Function::Min,
            ("SUM", 1..) => Function::Sum,
            ("ABS", 1) => Function::Abs,
            ("INT", 1) => Function::Int,
            ("MOD", 2) => Function::Mod,
            ("ISEVEN", 1) => Function::IsEven,
            ("ISODD", 1) => Function::IsOdd,
            ("ISBLANK", 1) => Function::IsBlank,
            ("ISERROR", 1) => Function::IsError,
            ("ISNUMBER", 1) => Function::IsNumber,
            ("SEARCH", 2) => Function::Search,
            ("LEN", 1) => Function::Len,
            ("LEFT", 1 | 2) => Function::Left,
            ("RIGHT", 1 | 2) => Function::Right,
            ("TRIM", 1) => Function::Trim,
            _ => return None,
        })
    }
}

impl Reference {
    const OWN: Reference =
        Reference { row: Coordinate::Shifted(0), column: Coordinate::Shifted(0) };

    /// The cell that is meant when `at` is being coloured.
    pub fn from(self, at: Address) -> Option<Address> {
        let place = |coordinate: Coordinate, own: u32| match coordinate {
            Coordinate::Fixed(index) => u32::try_from(index).ok(),
            Coordinate::Shifted(by) => u32::try_from(i64::from(own) + by).ok(),
        };
        Some(Address::new(place(self.row, at.row)?, place(self.column, at.column)?))
    }

    /// The cells from here to `last`, if that is the same number for every cell coloured.
    fn cells_to(self, last: Reference) -> Option<i64> {
        let length = |one: Coordinate, other: Coordinate| match (one, other) {
            (Coordinate::Fixed(one), Coordinate::Fixed(other))
            | (Coordinate::Shifted(one), Coordinate::Shifted(other)) => {
                Some((other - one).abs() + 1)
            }
            _ => None,
        };
        length(self.row, last.row)?.checked_mul(length(self.column, last.column)?)
    }
}

/// `None` for anything that kamni cannot work out exactly, such as a cell of another sheet.
pub fn parse(text: &str, origin: Address, sheet: &str) -> Option<Formula> {
    if text.len() > MAX_LENGTH {
        return None;
    }
    let mut parser = Parser { rest: text, origin, sheet };
    let formula = parser.level(0)?;
    parser.rest.trim().is_empty().then_some(formula)
}

struct Parser<'a> {
    rest: &'a str,
    origin: Address,
    sheet: &'a str,
}

impl<'a> Parser<'a> {
    fn eat(&mut self, token: &str) -> bool {
        self.rest.trim_start().strip_prefix(token).map(|rest| self.rest = rest).is_some()
    }

    fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|c: char| !belongs(c)).unwrap_or(self.rest.len());
        let (taken, rest) = self.rest.split_at(end);
        self.rest = rest;
        taken
    }

    fn level(&mut self, level: usize) -> Option<Formula> {
        let Some(operators) = OPERATORS.get(level) else { return self.operand() };
        let mut left = self.level(level + 1)?;
        while let Some(&(_, function)) = operators.iter().find(|(sign, _)| self.eat(sign)) {
            left = Formula::Call(function, vec![left, self.level(level + 1)?]);
        }
        Some(left)
    }

    fn operand(&mut self) -> Option<Formula> {
        if self.eat("-") {
            Some(Formula::Call(Function::Subtract, vec![Formula::Number(0.0), self.operand()?]))
        } else if self.eat("+") {
            self.operand()
        } else if self.eat("@") {
            Some(Formula::Cell(Reference::OWN))
        } else if self.eat("(") {
            let inner = self.level(0)?;
            self.eat(")").then_some(inner)
        } else if self.eat("\"") {
            self.text()
        } else if self.eat("[") {
            let name = self.take_while(|c| c != ']');
            let cells = self.cells(name, '.')?;
            self.eat("]").then_some(cells)
        } else {
            self.word()
        }
    }

    /// A text whose opening quote is behind. SEARCH would take `*` and `?` for wildcards.
    fn text(&mut self) -> Option<Formula> {
        let mut text = String::new();
        loop {
            text += self.take_while(|c| c != '"');
            self.rest = self.rest.strip_prefix('"')?;
            match self.rest.strip_prefix('"') {
                Some(rest) => self.rest = rest,
                None => return (!text.contains(['*', '?'])).then_some(Formula::Text(text)),
            }
            text.push('"');
        }
    }

    /// A number, a reference or a call.
    fn word(&mut self) -> Option<Formula> {
        self.rest = self.rest.trim_start();
        let word = self.take_while(|c| c.is_alphanumeric() || "$.:!'_".contains(c));
        if word.starts_with(|c: char| c.is_ascii_digit()) {
            return word.parse().ok().map(Formula::Number);
        }
        if !self.eat("(") {
            return self.cells(word, '!');
        }
        let mut arguments = vec![self.level(0)?];
        while self.eat(",") || self.eat(";") {
            arguments.push(self.level(0)?);
        }
        let function = Function::named(word, arguments.len())?;
        let takes_ranges = matches!(function, Function::Max | Function::Min | Function::Sum);
        let has_ranges = arguments.iter().any(|own| matches!(own, Formula::Range(..)));
        (self.eat(")") && (takes_ranges || !has_ranges))
            .then_some(Formula::Call(function, arguments))
    }

    /// A cell or a range. `separator` parts a sheet's name from a cell's.
    fn cells(&self, name: &str, separator: char) -> Option<Formula> {
        let reference = |name: &str| {
            let (sheet, cell) = name.rsplit_once(separator).unwrap_or(("", name));
            let sheet = sheet.trim_start_matches('$').trim_matches('\'');
            if sheet.is_empty() || sheet == self.sheet { self.reference(cell) } else { None }
        };
        let Some((first, last)) = name.split_once(':') else {
            return reference(name).map(Formula::Cell);
        };
        let (first, last) = (reference(first)?, reference(last)?);
        (first.cells_to(last)? <= MAX_RANGE).then_some(Formula::Range(first, last))
    }

    fn reference(&self, name: &str) -> Option<Reference> {
        let at = Address::parse(&name.replace('$', ""))?;
        let coordinate = |is_fixed: bool, index: u32, origin: u32| match is_fixed {
            true => Coordinate::Fixed(index.into()),
            false => Coordinate::Shifted(i64::from(index) - i64::from(origin)),
        };
        Some(Reference {
            row: coordinate(name.trim_start_matches('$').contains('$'), at.row, self.origin.row),
            column: coordinate(name.starts_with('$'), at.column, self.origin.column),
        })
    }
}
