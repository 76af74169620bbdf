//! Three-valued logic, for conclusions drawn from partial knowledge.

use std::ops::Not;

/// Ordered so that "and" is the minimum and "or" the maximum.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Truth {
    No,
    Maybe,
    Yes,
}

impl Truth {
    pub fn and(self, other: impl FnOnce() -> Truth) -> Truth {
        if self == Truth::No { self } else { self.min(other()) }
    }

    pub fn or(self, other: impl FnOnce() -> Truth) -> Truth {
        if self == Truth::Yes { self } else { self.max(other()) }
    }

    /// `if self { yes } else { no }`: where `self` is unknown, the branches must agree.
    pub fn choose(self, yes: impl FnOnce() -> Truth, no: impl FnOnce() -> Truth) -> Truth {
        match self {
            Truth::Yes => yes(),
            Truth::No => no(),
            Truth::Maybe => match yes() {
                sure if sure != Truth::Maybe && sure == no() => sure,
                _ => Truth::Maybe,
            },
        }
    }

    /// From one proof that something holds and another that it does not.
    pub fn proved(holds: bool, fails: bool) -> Truth {
        match (holds, fails) {
            (true, _) => Truth::Yes,
            (_, true) => Truth::No,
            _ => Truth::Maybe,
        }
    }
}

impl From<bool> for Truth {
    fn from(value: bool) -> Truth {
        if value { Truth::Yes } else { Truth::No }
    }
}

impl Not for Truth {
    type Output = Truth;

    fn not(self) -> Truth {
        Truth::proved(self == Truth::No, self == Truth::Yes)
    }
}
