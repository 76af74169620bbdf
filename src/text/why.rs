//! A position's score and its reason, and the pattern of a take-away game.

use itertools::Itertools;

use super::lang::say;
use super::{Block, Wording};
use crate::explain::{Choice, Rated, Why};
use crate::game::{Class, Test};
use crate::solve::{Period, Score};

/// The most remainders that are spelt out.
const MAX_REMAINDERS: usize = 30;

impl Wording<'_> {
    /// Who moves, the score, and what it means.
    pub fn verdict(&self, at: &Rated, moves_made: usize) -> String {
        let (id, class) = match (at.score, at.wins) {
            (Some(Score::Over), _) => ("at-over", Class::Over),
            (Some(Score::Win(moves)), _) => ("at-score", Class::Win(Some(moves))),
            (Some(Score::Loss(moves)), _) => ("at-score", Class::Loss(Some(moves))),
            (Some(Score::Draw), _) => ("at-outcome", Class::Draw),
            (None, Some(true)) => ("at-outcome", Class::Win(None)),
            (None, Some(false)) => ("at-outcome", Class::Loss(None)),
            (None, None) => ("at-unknown", Class::Over),
        };
        say!(
            self.lang,
            id,
            position = at.state.position.to_string(),
            mover = self.mover(moves_made),
            score = self.score(at),
            meaning = self.test(&Test::Is(class), moves_made)
        )
    }

    /// The verdict, and then the moves in groups, from the best to the worst.
    pub fn why(&self, why: &Why) -> Vec<Block> {
        let lang = self.lang;
        let mut blocks = vec![Block::Paragraph(self.verdict(&why.at, 0))];
        let best = why.at.best(&why.choices).and_then(|best| best.to.layer);
        let group = |choice: &Choice| match (choice.wins(), choice.to.score) {
            (Some(true), _) if best.is_none() || choice.to.layer == best => "moves-winning",
            (Some(true), Some(_)) => "moves-slower",
            (Some(true), None) => "moves-also-winning",
            (Some(false), _) if why.at.wins == Some(false) => "moves-all-losing",
            (Some(false), _) => "moves-losing",
            (None, Some(_)) => "moves-drawing",
            (None, None) => "moves-unknown",
        };
        let listed = why.choices.iter().zip(&why.replies).collect_vec();
        for moves in listed.chunk_by(|(left, _), (right, _)| group(left) == group(right)) {
            blocks.push(Block::Paragraph(say!(lang, group(moves[0].0), count = moves.len())));
            blocks.extend(moves.iter().map(|(choice, reply)| {
                let choice = self.choice(choice, 0);
                Block::Item(reply.as_ref().map_or(choice.clone(), |reply| {
                    let reply = self.choice(reply, 1);
                    say!(lang, "refuted", choice = choice, other = self.mover(1), reply = reply)
                }))
            }));
        }
        blocks.extend(self.unlisted(why.choices.len()));
        blocks
    }

    /// Says how many moves a list leaves out, if any.
    pub(super) fn unlisted(&self, count: usize) -> Option<Block> {
        let left = count.checked_sub(Why::MAX_MOVES).filter(|&left| left > 0)?;
        Some(Block::Paragraph(say!(self.lang, "moves-unlisted", count = left)))
    }

    pub fn pattern(&self, period: &Period) -> Vec<Block> {
        let (lang, length) = (self.lang, period.length);
        let mut remainders = period.losing.iter().take(MAX_REMAINDERS).join(", ");
        if period.losing.len() > MAX_REMAINDERS {
            remainders = say!(lang, "answer-cut", list = remainders, count = period.losing.len());
        }
        let rule = match period.losing[..] {
            [0] => "pattern-multiples",
            _ => "pattern-remainders",
        };
        let count = period.losing.len();
        let sentences = [
            Some(say!(lang, rule, length = length, count = count, remainders = remainders)),
            period.has_exceptions.then(|| say!(lang, "pattern-from", from = period.from)),
            Some(match period.completes {
                true => say!(lang, "pattern-complete", length = length),
                false => say!(lang, "pattern-leave"),
            }),
        ];
        vec![
            Block::Heading(say!(lang, "pattern-heading", length = length)),
            Block::Paragraph(sentences.into_iter().flatten().join(" ")),
            Block::Paragraph(say!(
                lang,
                "pattern-proof",
                length = length,
                run = period.largest_move
            )),
        ]
    }
}
