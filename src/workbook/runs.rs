//! Values that each hold for a run of rows or of columns, however long.

use std::ops::RangeInclusive;

/// The runs ascend and do not overlap.
#[derive(Debug, PartialEq)]
pub struct Runs<T>(Vec<(RangeInclusive<u32>, T)>);

impl<T> Default for Runs<T> {
    fn default() -> Runs<T> {
        Runs(Vec::new())
    }
}

impl<T: PartialEq> Runs<T> {
    /// Adds a run after the others. One that is empty or starts too early is ignored.
    pub fn push(&mut self, run: RangeInclusive<u32>, value: T) {
        match self.0.last_mut() {
            _ if run.is_empty() => {}
            Some((last, _)) if run.start() <= last.end() => {}
            Some((last, same)) if *run.start() == last.end() + 1 && *same == value => {
                *last = *last.start()..=*run.end();
            }
            _ => self.0.push((run, value)),
        }
    }

    pub fn get(&self, index: u32) -> Option<&T> {
        self.within(index..=index).next().map(|(_, value)| value)
    }

    /// The parts of the runs that lie within these bounds.
    pub fn within(
        &self,
        bounds: RangeInclusive<u32>,
    ) -> impl Iterator<Item = (RangeInclusive<u32>, &T)> {
        let (low, high) = bounds.into_inner();
        let before = self.0.partition_point(|(run, _)| *run.end() < low);
        self.0[before..]
            .iter()
            .take_while(move |(run, _)| *run.start() <= high)
            .map(move |(run, value)| (low.max(*run.start())..=high.min(*run.end()), value))
    }
}

impl<T: PartialEq> FromIterator<(RangeInclusive<u32>, T)> for Runs<T> {
    /// Takes the runs in any order.
    fn from_iter<I: IntoIterator<Item = (RangeInclusive<u32>, T)>>(unsorted: I) -> Runs<T> {
        let mut sorted = Vec::from_iter(unsorted);
        sorted.sort_by_key(|(run, _)| *run.start());
        let mut runs = Runs::default();
        sorted.into_iter().for_each(|(run, value)| runs.push(run, value));
        runs
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_join_and_overlaps_are_ignored() {
        let runs = Runs::from_iter([(7..=u32::MAX, 'b'), (0..=1, 'a'), (2..=4, 'a'), (9..=9, 'c')]);
        assert_eq!(Vec::from_iter(runs.within(1..=9)), [(1..=4, &'a'), (7..=9, &'b')]);
        assert_eq!([5, u32::MAX].map(|index| runs.get(index)), [None, Some(&'b')]);
    }
}
