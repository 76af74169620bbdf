//! What a check found, as sentences for the teacher and the pupil.

use itertools::Itertools;

use crate::check::{Claim, Kind, Mistake, Note, Status, Subject};
use crate::explain::BestMove;
use crate::game::{Ending, Step};
use crate::solve::Score;
use crate::text::{Lang, Wording, say};
use crate::workbook::Colour;

pub fn status(lang: Lang, status: Status) -> String {
    let id = match status {
        Status::Correct => "status-correct",
        Status::Wrong => "status-wrong",
        Status::Incomplete => "status-incomplete",
        Status::Review => "status-review",
        Status::Unreadable => "status-unreadable",
    };
    say!(lang, id)
}

impl Wording<'_> {
    /// What a mistake is about, with nothing that gives the right value away.
    pub fn subject(&self, subject: &Subject) -> String {
        match subject {
            Subject::Score { state, .. } => {
                say!(self.lang, "position", position = state.position.to_string())
            }
            Subject::Answer { question, .. } => {
                say!(self.lang, "answer-to", task = &self.game.questions[*question].task)
            }
            Subject::Total { position, after: None, .. } => {
                say!(self.lang, "total-of", position = position.to_string())
            }
            Subject::Total { position, .. } => {
                say!(self.lang, "best-total-of", position = position.to_string())
            }
            Subject::Illegal { from, .. } | Subject::Missing { from, .. } => {
                say!(self.lang, "moves-from", position = from.to_string())
            }
        }
    }

    /// What is there and what belongs there, and for a slip the move that proves it.
    pub fn correction(&self, Mistake { kind, subject, .. }: &Mistake) -> String {
        let lang = self.lang;
        let instead = |found: String, expected: String| {
            say!(lang, "should-be", found = found, expected = expected)
        };
        let moves = |steps: &[Step]| steps.iter().take(6).map(|step| self.step(step)).join(", ");
        let (text, reason) = match subject {
            Subject::Score { found, expected, proof, .. } => (
                instead(self.claim(*found), self.notation.write(Some(*expected))),
                Some(self.reason(*found, *expected, *proof)),
            ),
            Subject::Answer { question, found, expected } => {
                let question = &self.game.questions[*question];
                let is_reordered = found.iter().sorted().eq(expected.iter().sorted());
                (
                    instead(self.values(question, found), self.values(question, expected)),
                    is_reordered.then(|| say!(lang, "why-order")),
                )
            }
            Subject::Total { found, expected, after, .. } => (
                instead(found.to_string(), expected.to_string()),
                after.map(|step| say!(lang, "why-best", step = self.step(&step))),
            ),
            Subject::Illegal { found, instead, .. } => (
                say!(lang, "illegal", found = found),
                Some(say!(lang, "why-illegal", steps = moves(instead))),
            ),
            Subject::Missing { steps, .. } => {
                (say!(lang, "missing", steps = moves(steps)), Some(say!(lang, "why-missing")))
            }
        };
        match kind {
            Kind::Root => [format!("{text}.")].into_iter().chain(reason).join(" "),
            Kind::Follows => say!(lang, "follows", text = text),
        }
    }

    /// `*2 → (7, 62)`.
    fn step(&self, step: &Step) -> String {
        say!(
            self.lang,
            "step",
            rule = self.game.rules.moves[step.entry].to_string(),
            to = step.to.position.to_string()
        )
    }

    fn claim(&self, claim: Claim) -> String {
        match claim {
            Claim::Exactly(score) => self.notation.write(Some(score)),
            Claim::Wins(wins) => say!(self.lang, if wins { "claim-win" } else { "claim-loss" }),
        }
    }

    fn reason(&self, found: Claim, expected: Score, proof: Option<BestMove>) -> String {
        let Some(BestMove { step, score }) = proof else {
            return say!(self.lang, "why-over");
        };
        let claimed = found.as_belief();
        let id = match (expected, score) {
            (Score::Draw, _) => "why-draw",
            _ if self.game.rules.ending(&step.to) == Ok(Some(Ending::LastMoveLost)) => {
                "why-forfeit"
            }
            (_, Score::Over) => "why-wins-at-once",
            (Score::Win(moves), _) if matches!(claimed, Score::Win(fewer) if fewer < moves) => {
                "why-no-faster"
            }
            (Score::Win(_), _) => "why-wins",
            _ if matches!(claimed, Score::Loss(_)) => "why-slowest",
            _ => "why-loses",
        };
        say!(self.lang, id, step = self.step(&step), score = self.notation.write(Some(score)))
    }

    pub fn note(&self, note: &Note) -> String {
        let lang = self.lang;
        let name = |colour: &Option<Colour>| match colour {
            Some(colour) => {
                say!(lang, "note-fill", name = say!(lang, hue(*colour)), code = colour.to_string())
            }
            None => say!(lang, "note-flag"),
        };
        match note {
            Note::Colour { colour, meaning } => {
                format!("{} = {}", name(colour), self.claim(*meaning))
            }
            Note::Stray { colour, cells } => {
                say!(lang, "note-stray", colour = name(colour), count = cells)
            }
            Note::Notation(notation) => Wording { notation: *notation, ..*self }
                .notation_note()
                .trim_end_matches('.')
                .to_owned(),
            Note::BestTotals => say!(lang, "note-best-totals"),
            Note::PlainTotals => say!(lang, "note-plain-totals"),
            Note::MoveTable { positions } => say!(lang, "note-move-table", count = positions),
            Note::Answer { text } => say!(lang, "note-answer", text = text),
        }
    }
}

/// The message with the everyday name of a colour.
fn hue(colour: Colour) -> &'static str {
    let [_, red, green, blue] = colour.0.to_be_bytes().map(f64::from);
    if red.max(green).max(blue) - red.min(green).min(blue) < 16.0 {
        return "hue-grey";
    }
    let angle = (3f64.sqrt() * (green - blue))
        .atan2(2.0 * red - green - blue)
        .to_degrees()
        .rem_euclid(360.0);
    let names = [
        (16.0, "hue-red"),
        (48.0, "hue-orange"),
        (70.0, "hue-yellow"),
        (170.0, "hue-green"),
        (255.0, "hue-blue"),
        (335.0, "hue-purple"),
    ];
    names.into_iter().find(|(limit, _)| angle < *limit).map_or("hue-red", |(_, name)| name)
}
