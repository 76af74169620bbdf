//! Solved games as files: a module for each format.

pub mod csv;
pub mod docx;
pub mod json;
pub mod paper;
pub mod pdf;
pub mod plain;
pub mod python;
pub mod remarks;
mod style;
pub mod svg;
pub mod xlsx;

pub use style::{Palette, Style, StyleError};
