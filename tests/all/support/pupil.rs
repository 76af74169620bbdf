//! Sheets as pupils make them. Each is built from the game as the pupil understands it.

use kamni::{Game, Score};

use super::paper::{At, Leaf, Paper};

pub const RED: u32 = 0xFF0000;
pub const GREEN: u32 = 0x00A933;
pub const AMBER: u32 = 0xFFBF00;
pub const YELLOW: u32 = 0xFFFF00;
pub const GREY: u32 = 0xCCCCCC;

pub fn paint(score: Score) -> Option<u32> {
    let layers = [
        (Score::Win(1), YELLOW),
        (Score::Loss(1), RED),
        (Score::Win(2), GREEN),
        (Score::Loss(2), AMBER),
    ];
    layers.into_iter().find(|(layer, _)| *layer == score).map(|(_, colour)| colour)
}

/// The cell of (K, S) in a [`matrix`].
pub fn cell(first: i64, second: i64) -> At {
    (first as u32 - 6, second as u32)
}

/// K = 7..=30 down column A and S = 1..=40 across row 1, each unfinished cell marked by `mark`.
pub fn matrix(game: &Game, mut mark: impl FnMut(&mut Leaf, At, [i64; 2], Score)) -> Paper {
    let mut paper = Paper::new();
    let positions: Vec<[i64; 2]> =
        itertools::iproduct!(7..=30, 1..=40).map(|(a, b)| [a, b]).collect();
    for (&[a, b], score) in positions.iter().zip(kamni::scores(game, &positions).unwrap()) {
        let (row, column) = cell(a, b);
        paper.first().put((row, 0), a);
        paper.first().put((0, column), b);
        if score != Some(Score::Over) {
            mark(paper.first(), (row, column), [a, b], score.unwrap());
        }
    }
    paper
}

pub fn typed_matrix(game: &Game, write: impl Fn(Score) -> String) -> Paper {
    matrix(game, |leaf, at, _, score| leaf.set(at, &write(score)))
}

/// The matrix as taught for doubling: best totals, with −1, +2 and −2 painted.
pub fn taught_matrix(game: &Game) -> Paper {
    matrix(game, |leaf, at, [a, b], score| {
        leaf.put(at, a + b + a.max(b));
        leaf.fills
            .extend(paint(score).filter(|&colour| colour != YELLOW).map(|colour| (at, colour)));
    })
}

/// S = 1..=last across row 3, from column B, each unfinished cell marked by `mark`.
pub fn strip(game: &Game, last: i64, mut mark: impl FnMut(&mut Leaf, u32, Score)) -> Paper {
    let mut paper = Paper::new();
    let positions: Vec<[i64; 1]> = (1..=last).map(|heap| [heap]).collect();
    for (&[heap], score) in positions.iter().zip(kamni::scores(game, &positions).unwrap()) {
        paper.first().put((2, heap as u32), heap);
        if score != Some(Score::Over) {
            mark(paper.first(), heap as u32, score.unwrap());
        }
    }
    paper
}

pub fn painted_strip(game: &Game, last: i64) -> Paper {
    strip(game, last, |leaf, column, score| {
        leaf.fills.extend(paint(score).map(|colour| ((2, column), colour)))
    })
}

pub fn typed_strip(game: &Game, last: i64, write: impl Fn(Score) -> String) -> Paper {
    strip(game, last, |leaf, column, score| leaf.set((3, column), &write(score)))
}

pub type Moves = fn(&[i64]) -> Vec<Vec<i64>>;

/// Writes every line of play, `depth` moves deep and on past the end of the game, then the
/// greatest total after one more move. Returns the number of lines.
pub fn tree(leaf: &mut Leaf, (row, column): At, position: &[i64], depth: u32, moves: Moves) -> u32 {
    (0..).zip(position).for_each(|(heap, &size)| leaf.put((row, column + heap), size));
    let next = column + position.len() as u32;
    if depth == 0 {
        leaf.put((row, next), moves(position).iter().map(|to| to.iter().sum()).max().unwrap());
        return 1;
    }
    moves(position)
        .iter()
        .fold(0, |lines, to| lines + tree(leaf, (row + lines, next), to, depth - 1, moves))
}
