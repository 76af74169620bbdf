//! A plain solver for games of the exam's shape, read straight from their files.

use itertools::Itertools;

pub struct Exam {
    pub file: toml::Table,
    pub allows_idle: bool,
}

impl Exam {
    pub fn new(file: &str) -> Exam {
        Exam { file: file.parse().unwrap(), allows_idle: false }
    }

    pub fn list(&self, key: &str) -> &[toml::Value] {
        self.file[key].as_array().unwrap()
    }

    pub fn is_over(&self, heaps: &[i64]) -> bool {
        let total: i64 = heaps.iter().sum();
        match self.file["end"].as_str().unwrap().split(' ').collect_vec()[..] {
            ["sum", ">=", bound] => total >= bound.parse().unwrap(),
            ["sum", "<=", bound] => total <= bound.parse().unwrap(),
            _ => panic!("not an exam's end"),
        }
    }

    pub fn next(&self, heaps: &[i64]) -> Vec<Vec<i64>> {
        let moves = self.list("moves").iter().map(|rule| rule.as_str().unwrap().split_at(1));
        let moved = |((sign, number), heap): ((&str, &str), usize)| {
            let (mut to, number) = (heaps.to_vec(), number.parse::<i64>().unwrap());
            match sign {
                "+" => to[heap] += number,
                "-" => to[heap] -= number,
                "*" => to[heap] *= number,
                _ => to[heap] /= number,
            }
            to
        };
        let all = moves.cartesian_product(0..heaps.len()).map(moved);
        all.filter(|to| to.iter().all(|&heap| heap >= 0) && (self.allows_idle || to != heaps))
            .collect()
    }

    /// Whether whoever makes the last of so many moves can win by then.
    fn forces(&self, heaps: &[i64], moves: u32) -> bool {
        let next = self.next(heaps);
        match moves {
            _ if self.is_over(heaps) || next.is_empty() => moves.is_multiple_of(2),
            0 => false,
            _ if moves.is_multiple_of(2) => next.iter().all(|to| self.forces(to, moves - 1)),
            _ => next.iter().any(|to| self.forces(to, moves - 1)),
        }
    }

    pub fn passes(&self, find: &str, heaps: &[i64]) -> bool {
        !self.is_over(heaps)
            && match find {
                "+1" => self.forces(heaps, 1),
                "-1" => self.forces(heaps, 2),
                "+2" => !self.forces(heaps, 1) && self.forces(heaps, 3),
                "-2" => !self.forces(heaps, 2) && self.forces(heaps, 4),
                "blunder" => self.next(heaps).iter().any(|to| self.passes("+1", to)),
                "strict blunder" => !self.passes("+1", heaps) && self.passes("blunder", heaps),
                _ => panic!("not an exam's question"),
            }
    }

    pub fn start(&self, s: i64) -> Vec<i64> {
        self.list("start").iter().map(|heap| heap.as_integer().unwrap_or(s)).collect()
    }

    /// The range of S. An open one is cut well past its least answers.
    pub fn range(&self) -> std::ops::RangeInclusive<i64> {
        let (first, last) = self.file["range"].as_str().unwrap().split_once("..").unwrap();
        let first: i64 = first.parse().unwrap();
        first..=last.parse().unwrap_or(first * 20)
    }

    pub fn passing(&self, find: &str) -> Vec<i64> {
        self.range().filter(|&s| self.passes(find, &self.start(s))).collect()
    }
}
