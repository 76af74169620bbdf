//! Chooses among the ways of reading something, by the margin over the next best.

use super::readings::costs::{Bits, MARGIN};

pub enum Decision<T> {
    Sure(T),
    /// The best way, and one nearly as good that would name other mistakes.
    Ambiguous(T, T),
    /// Nothing does better than leaving it unread.
    Unread,
}

/// One way of reading some cells.
pub struct Candidate<M> {
    pub meaning: M,
    pub cost: Bits,
    /// The spots that are mistakes under it, in order.
    pub misfits: Vec<usize>,
}

/// Of equally cheap candidates the first is taken. `unread` is the cost of taking none.
pub fn decide<M>(mut candidates: Vec<Candidate<M>>, unread: Bits) -> Decision<Candidate<M>> {
    candidates.sort_by(|left, right| left.cost.total_cmp(&right.cost));
    let mut cheapest_first = candidates.into_iter().take_while(|own| own.cost < unread);
    let Some(best) = cheapest_first.next() else { return Decision::Unread };
    let rival = cheapest_first.find(|rival| rival.misfits != best.misfits);
    match rival.filter(|rival| rival.cost - best.cost < MARGIN) {
        Some(rival) => Decision::Ambiguous(best, rival),
        None => Decision::Sure(best),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn decided(candidates: &[(char, Bits, &[usize])]) -> String {
        let all = candidates.iter().map(|&(meaning, cost, misfits)| Candidate {
            meaning,
            cost,
            misfits: misfits.to_vec(),
        });
        match decide(all.collect(), 20.0) {
            Decision::Sure(best) => best.meaning.to_string(),
            Decision::Ambiguous(best, rival) => format!("{} or {}", best.meaning, rival.meaning),
            Decision::Unread => "unread".to_owned(),
        }
    }

    #[test]
    fn only_a_close_rival_with_other_mistakes_makes_a_doubt() {
        assert_eq!(decided(&[('a', 9.0, &[1]), ('b', 5.0, &[])]), "b");
        assert_eq!(decided(&[('a', 6.0, &[]), ('b', 5.0, &[])]), "b");
        assert_eq!(decided(&[('a', 6.0, &[]), ('b', 5.0, &[]), ('c', 7.0, &[1])]), "b or c");
        assert_eq!(decided(&[('a', 20.0, &[])]), "unread");
    }
}
