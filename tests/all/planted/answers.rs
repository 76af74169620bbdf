//! The three answers, labelled and spelt in one of many ways.

use itertools::Itertools;

use super::Dice;
use crate::support::{At, Leaf, Paper};

const LABELS: [&str; 8] =
    ["#)", "#:", "№#", "Задание #", "Задание #. Ответ:", "Ответ на задание #:", "# задание:", "#"];
const SPELLINGS: [(&str, &str, &str); 9] = [
    ("", " ", ""),
    ("", ", ", ""),
    ("", ";", ""),
    ("", " и ", ""),
    ("", "и", ""),
    ("", "/", ""),
    ("(", ";", ")"),
    ("S = ", ", ", ""),
    ("", "-", ""),
];

#[derive(Clone, Copy, PartialEq)]
enum Place {
    Inside,
    Beside,
    BesideInCells,
    Below,
    AllInOneCell,
    AllInOneRow,
}

pub struct Style {
    corner: At,
    label: &'static str,
    spelling: (&'static str, &'static str, &'static str),
    place: Place,
}

impl Style {
    /// The answers go below the work, or to the right of it.
    pub fn draw(paper: &Paper, dice: &mut Dice) -> Style {
        let leaf = &paper.sheets[0];
        let cells = || leaf.cells.keys().chain(leaf.fills.keys());
        let gap = dice.between(3, 5) as u32;
        let corner = match dice.one_in(2) {
            true => (cells().map(|at| at.0).max().unwrap() + gap, dice.between(0, 2) as u32),
            false => (dice.between(0, 4) as u32, cells().map(|at| at.1).max().unwrap() + gap),
        };
        let label = dice.pick(LABELS);
        let apart = [Place::Beside, Place::BesideInCells, Place::Below, Place::AllInOneRow];
        let together = [Place::Inside, Place::AllInOneCell].into_iter().filter(|_| label != "#");
        Style {
            corner,
            label,
            spelling: dice.pick(SPELLINGS),
            place: dice.pick(together.chain(apart)),
        }
    }

    pub fn write(&self, leaf: &mut Leaf, answers: &[Vec<i64>]) {
        let ((top, left), (open, between, close)) = (self.corner, self.spelling);
        let mut put = |at: At, text: &str| match text.parse() {
            Ok(number) => leaf.put(at, number),
            Err(_) => leaf.set(at, text),
        };
        let mut all = Vec::new();
        for (index, values) in (0..).zip(answers) {
            let label = self.label.replace('#', &(19 + index).to_string());
            let text = format!("{open}{}{close}", values.iter().join(between));
            let (label_at, at) = match self.place {
                Place::Below => ((top, left + index), (top + 1, left + index)),
                Place::AllInOneRow => ((top, left + 2 * index), (top, left + 2 * index + 1)),
                _ => ((top + index, left), (top + index, left + 1)),
            };
            match self.place {
                Place::Inside => put(label_at, &format!("{label} {text}")),
                Place::AllInOneCell => all.push(format!("{label} {text}")),
                Place::BesideInCells => {
                    put(label_at, &label);
                    (at.1..)
                        .zip(values)
                        .for_each(|(column, own)| put((at.0, column), &own.to_string()));
                }
                _ => {
                    [(label_at, label), (at, text)].into_iter().for_each(|(at, own)| put(at, &own))
                }
            }
        }
        if !all.is_empty() {
            put(self.corner, &all.join("  "));
        }
    }
}

/// One value is a little off, or is left out.
pub fn one_wrong(answers: &[Vec<i64>], dice: &mut Dice) -> Vec<Vec<i64>> {
    let mut answers = answers.to_vec();
    let values = dice.pick(&mut answers);
    if values.len() == 2 && dice.one_in(3) {
        values.pop();
    } else {
        let value = dice.pick(values);
        *value += if *value > 3 { dice.pick([-3, -2, -1, 1, 2, 3]) } else { 1 };
    }
    answers
}
