//! The parts of each file's path that may say whose it is.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use itertools::Itertools;

use crate::check::assigned::Register;
use crate::names::composed;

/// One pupil's folder holds no more workbooks than this.
const MOST_WORKBOOKS: usize = 4;
/// It may hold one classmate's file, but not those of so many.
const CLASSMATES: usize = 2;

/// The parts of a path below `top`.
pub fn parts(path: &Path, top: &Path) -> Vec<String> {
    let parts = path.strip_prefix(top).unwrap_or(path).iter();
    let parts = parts.map(|part| composed(&part.to_string_lossy()));
    parts.filter(|part| ![".", "..", "/", "\\"].contains(&part.as_str())).collect()
}

pub fn is_named_as_workbook(name: &str) -> bool {
    let extension = name.rsplit_once('.').map_or("", |(_, extension)| extension).to_lowercase();
    ["xlsx", "xlsm", "xls", "ods"].contains(&extension.as_str())
}

/// For each path, its folders and then the file's name with no extension. A folder that the class
/// shares is left out, since it may bear the name of a teacher who has a namesake in the class.
pub fn clues(paths: &[&[String]], register: &Register) -> Vec<Vec<String>> {
    let mut named: HashMap<&str, Vec<usize>> = HashMap::new();
    for part in paths.iter().flat_map(|path| path.iter()) {
        named
            .entry(part)
            .or_insert_with(|| register.naming(part).map(|own| own.pupils).unwrap_or_default());
    }
    let is_shared = |folder: &&[String]| {
        let own = folder.last().map_or(&[][..], |name| &named[name.as_str()]);
        let within = paths.iter().filter_map(|path| path.strip_prefix(*folder)).collect_vec();
        let is_workbook =
            |path: &&&[String]| path.last().is_some_and(|name| is_named_as_workbook(name));
        let others = within.iter().flat_map(|path| path.iter()).map(|part| &named[part.as_str()]);
        let others = others
            .filter(|pupils| !pupils.is_empty() && !pupils.iter().any(|pupil| own.contains(pupil)));
        within.iter().filter(is_workbook).count() > MOST_WORKBOOKS
            || others.unique().count() >= CLASSMATES
    };
    let folders = paths.iter().flat_map(|path| (1..path.len()).map(|depth| &path[..depth]));
    let shared: HashSet<&[String]> = folders.unique().filter(is_shared).collect();
    let clues = |path: &&[String]| {
        let own = (1..path.len()).filter(|&depth| !shared.contains(&path[..depth]));
        let stem =
            path.last().map(|name| name.rsplit_once('.').map_or(name.as_str(), |(stem, _)| stem));
        own.map(|depth| path[depth - 1].clone()).chain(stem.map(String::from)).collect()
    };
    paths.iter().map(clues).collect()
}
