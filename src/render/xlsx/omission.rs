//! Why a sheet of the lesson workbook may be left out.

use rust_xlsxwriter::XlsxError;
use serde::Serialize;

/// Each variant is a message of the catalogue.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
#[serde(tag = "id", rename_all = "kebab-case")]
pub enum Omission {
    HasMemory,
    ThreeHeaps,
    UnknownThreshold,
    NoThreshold,
    Misere,
    NoFormula,
    Cycles,
    Unbounded,
    TooLarge,
    TooManyRows { rows: usize, limit: usize },
    NoQuestion,
    NotDecidedInFourMoves,
}

/// Why a sheet was not written.
pub enum Skip {
    Omitted(Omission),
    Failed(XlsxError),
}

impl From<Omission> for Skip {
    fn from(omission: Omission) -> Skip {
        Skip::Omitted(omission)
    }
}

impl From<XlsxError> for Skip {
    fn from(error: XlsxError) -> Skip {
        Skip::Failed(error)
    }
}
