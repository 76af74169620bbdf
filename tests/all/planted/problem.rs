//! A problem of the exam's usual kinds, with its three answers.

use itertools::Itertools;
use kamni::{Game, Score};

use super::Dice;
use crate::support::game;

pub struct Problem {
    pub game: Game,
    /// The fixed first heap, in a game of two.
    pub first: Option<i64>,
    pub moves: Vec<(char, i64)>,
    pub threshold: i64,
    /// The values of S that a table covers.
    pub range: (i64, i64),
    pub answers: Vec<Vec<i64>>,
}

impl Problem {
    pub fn draw(dice: &mut Dice) -> Problem {
        std::iter::repeat_with(|| Problem::attempt(dice)).flatten().next().unwrap()
    }

    fn attempt(dice: &mut Dice) -> Option<Problem> {
        let first = dice.one_in(2).then(|| dice.between(3, 12));
        let shrinks = first.is_none() && dice.one_in(4);
        let [step, leap] = if shrinks { ['-', '/'] } else { ['+', '*'] };
        let mut moves = vec![(step, dice.between(1, 3))];
        moves.extend((first.is_none() && dice.one_in(2)).then(|| (step, dice.between(4, 6))));
        moves.push((leap, dice.between(2, 3)));
        let threshold = if shrinks { dice.between(8, 25) } else { dice.between(35, 95) };
        let range = match shrinks {
            true => (threshold + 1, threshold * 10),
            false => (1, threshold - 1 - first.unwrap_or(0)),
        };
        let game = game(&format!(
            "start = {}; range = '{}..{}'; moves = [{}]; end = '{} {threshold}'; \
             [[ask]]; task = '19'; find = '{}'; pick = 'min'; \
             [[ask]]; task = '20'; find = '+2'; pick = 'all'; \
             [[ask]]; task = '21'; find = '-2'; pick = 'min'",
            first.map_or("'S'".to_owned(), |first| format!("[{first}, 'S']")),
            range.0,
            range.1,
            moves.iter().map(|(sign, by)| format!("'{sign}{by}'")).join(", "),
            if shrinks { "<=" } else { ">=" },
            if first.is_some() { "blunder" } else { "-1" },
        ));
        let answers = crate::support::values(&game);
        let is_usual = answers.iter().all(|values| (1..=4).contains(&values.len()));
        is_usual.then_some(Problem { game, first, moves, threshold, range, answers })
    }

    pub fn start(&self, s: i64) -> Vec<i64> {
        self.first.into_iter().chain([s]).collect()
    }

    pub fn scores(&self, positions: &[Vec<i64>]) -> Vec<Score> {
        kamni::scores(&self.game, positions).unwrap().into_iter().flatten().collect()
    }

    pub fn shrinks(&self) -> bool {
        self.moves[0].0 == '-'
    }

    pub fn after(&self, position: &[i64]) -> Vec<Vec<i64>> {
        let after = |((sign, by), heap): (&(char, i64), usize)| {
            let mut to = position.to_vec();
            to[heap] = match sign {
                '+' => to[heap] + by,
                '-' => to[heap] - by,
                '*' => to[heap] * by,
                _ => to[heap] / by,
            };
            to
        };
        self.moves.iter().cartesian_product(0..position.len()).map(after).collect()
    }

    pub fn best_total(&self, position: &[i64]) -> i64 {
        let totals = self.after(position).into_iter().map(|to| to.iter().sum());
        if self.shrinks() { totals.min() } else { totals.max() }.unwrap()
    }
}
