//! Solved games as files: a module for each format.

pub mod csv;
pub mod remarks;
mod style;
pub mod xlsx;

pub use style::{Palette, Style, StyleError};
