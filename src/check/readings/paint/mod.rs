//! Reads the paint of a table. Each colour gets the cheapest of the roles in this folder, first
//! by itself and then in the light of the other colours.

mod background;
mod bad_move;
mod company;
mod guide;
mod highlight;
mod layer;
mod outcome;
mod palette;
mod patch;

use itertools::Itertools;
use rustc_hash::FxHashSet;

use super::costs::{self, Bits};
use super::{Meaning, Panel, Reading, Reason};
use crate::check::choice::Ruling;
use crate::check::claim::{Claim, Statement};
use crate::check::decision::{Candidate, Decision, decide};
use crate::check::doubt::{Doubt, Query};
use crate::check::evidence::Piece;
use crate::check::layouts::Shape;
use crate::check::report::Note;
use crate::check::workings::Workings;
use crate::solve::Score;
use crate::workbook::Address;
use company::Company;
pub use palette::Palette;
use patch::Patch;

type Role = Candidate<Meaning>;

/// `typed` is what the values of the same table say.
pub fn read(panels: &[Panel], typed: &Reading, palette: &Palette) -> Reading {
    let mut aside = Reading::default();
    let mut patches = Vec::new();
    let movers = typed.ignored.iter().filter(|(_, reason)| *reason == Reason::Movers);
    let movers: FxHashSet<Address> = movers.map(|(piece, _)| piece.at()).collect();
    for panel in panels {
        let painted = (0..panel.spots.len()).filter(|&index| panel.spots[index].fill.is_some());
        let finished = painted.filter(|&index| panel.is_finished(index));
        aside.ignore(finished.map(|index| Piece::Fill(panel.spots[index].at)), Reason::PastTheEnd);
        for patch in Patch::all(*panel, palette) {
            // Letters that name the movers have fills of their own.
            if patch.pieces().all(|piece| movers.contains(&piece.at())) {
                aside.ignore(patch.pieces(), Reason::Movers);
                continue;
            }
            let (guides, rest) = without_guides(patch);
            aside.add(guides);
            patches.extend(rest);
        }
    }
    let company = Company::new(&patches, typed, palette);
    let decisions =
        patches.iter().map(|patch| match decide(company.roles(patch), patch.unread()) {
            Decision::Unread => {
                highlight::decoration(patch, typed).map_or(Decision::Unread, Decision::Sure)
            }
            decision => decision,
        });
    let decided = patches.iter().zip(decisions).collect_vec();
    let is_clear = is_clear(&decided, typed, palette);
    match is_clear {
        true => {
            aside.add(decided.iter().map(|(patch, decision)| account(patch, decision)).collect())
        }
        false => aside.add(unclear(&patches)),
    }
    aside
}

/// The roles that a colour could have if it were the only one.
fn roles(patch: &Patch) -> Vec<Role> {
    if let Some(given) = patch.given {
        return vec![patch.as_given(given)];
    }
    let mut roles = layer::roles(patch);
    roles.extend(outcome::roles(patch));
    roles.extend(bad_move::role(patch));
    roles.extend(background::role(patch));
    roles.extend(highlight::threshold(patch));
    roles
}

/// Takes the guide stripes out of a patch, if it is cheaper so.
fn without_guides(patch: Patch) -> (Reading, Option<Patch>) {
    let cheapest =
        |patch: &Patch| roles(patch).iter().map(|role| role.cost).fold(patch.unread(), f64::min);
    let Some((stripes, cost)) = guide::stripes(&patch) else {
        return (Reading::default(), Some(patch));
    };
    let rest = patch.without(&stripes);
    let whole = match patch.given {
        // The teacher's word leaves no choice of roles, so each stripe is weighed against slips.
        Some(_) => roles(&patch)[0].cost,
        None => cheapest(&patch),
    };
    if cost + rest.as_ref().map_or(0.0, cheapest) >= whole {
        return (Reading::default(), Some(patch));
    }
    let mut guides = Reading { cost, ..Reading::default() };
    guides.ignore(stripes.iter().map(|&index| patch.piece(index)), Reason::Guide);
    let note = Note::Colour { fill: patch.fill, meaning: Meaning::Aside(Reason::Guide) };
    guides.notes.extend(rest.is_none().then(|| (patch.piece(stripes[0]).at(), note)));
    (guides, rest)
}

/// Whether the paint as a whole is about this game. If it is not, a colour that seems to fit
/// does so by chance, and its misfits are no mistakes.
fn is_clear(decided: &[(&Patch, Decision<Role>)], typed: &Reading, palette: &Palette) -> bool {
    let claiming = decided.iter().filter_map(|(patch, decision)| match decision {
        Decision::Sure(role @ Role { meaning: Meaning::Claim(_), .. }) => Some((patch, role)),
        _ => None,
    });
    let claiming = claiming.collect_vec();
    let open =
        decided.iter().filter(|(_, decision)| !matches!(decision, Decision::Sure(_))).count();
    let saving: Bits =
        claiming.iter().map(|(patch, role)| (patch.chance() - role.cost).max(0.0)).sum();
    let is_anchored = saving >= costs::ANCHOR
        || palette.is_anchored()
        || typed.claims().next().is_some()
        || claiming.iter().any(|(patch, _)| patch.given.is_some());
    let has_inferred_mistakes =
        claiming.iter().any(|(patch, role)| patch.given.is_none() && !role.misfits.is_empty());
    let is_all_aside = claiming.is_empty() && open == 0;
    is_all_aside || (is_anchored && !(has_inferred_mistakes && open >= claiming.len()))
}

fn unclear(patches: &[Patch]) -> Reading {
    let Some(first) = patches.first() else { return Reading::default() };
    let pieces = patches.iter().flat_map(Patch::pieces).collect();
    let doubt = |sheet, range| Doubt::UnclearColours { sheet, range };
    let colours = patches.iter().map(|patch| patch.fill.colour).unique().take(patch::MOST_OFFERED);
    let query = Query::about(first.panel.table.sheet, pieces, doubt);
    let cost = patches.iter().map(Patch::unread).sum();
    Reading { cost, ..query.offering(colours.flat_map(Ruling::for_colour)).into() }
}

fn account(patch: &Patch, decision: &Decision<Role>) -> Reading {
    let role = match decision {
        Decision::Sure(role) => role,
        Decision::Ambiguous(best, rival) => return question(patch, &[best, rival]),
        Decision::Unread => return question(patch, &[]),
    };
    let note = Note::Colour { fill: patch.fill, meaning: role.meaning };
    let mut reading = Reading {
        notes: vec![(patch.piece(patch.cells[0]).at(), note)],
        cost: role.cost,
        misfits: role.misfits.len(),
        ..Reading::default()
    };
    let claim = match role.meaning {
        Meaning::Claim(claim) => claim,
        Meaning::Aside(reason) => {
            reading.ignore(patch.pieces(), reason);
            return reading;
        }
    };
    let said = |index: usize, claim: Claim| {
        (patch.piece(index), Statement::Score { state: patch.panel.spots[index].state, claim })
    };
    for &index in &patch.cells {
        match patch.is_leftover(index) && patch.panel.refutes(index, claim) {
            true => reading.ignore([patch.piece(index)], Reason::Leftover),
            false => reading.said.push(said(index, claim)),
        }
    }
    let missed = missed_by_rule(patch, claim);
    reading.misfits += missed.len();
    reading.cost += costs::WRONG_VALUE * missed.len() as f64;
    reading.said.extend(missed.into_iter().map(|index| said(index, Claim::Not(Score::Win(1)))));
    reading.queries.extend(hidden_by_rule(patch, claim));
    reading
}

/// Paint that a conditional format covers is out of the pupil's sight. If it is wrong, it may be a
/// slip or may be left from other work.
fn hidden_by_rule(patch: &Patch, claim: Claim) -> Option<Query> {
    let (panel, sheet) = (patch.panel, patch.panel.table.sheet);
    let is_hidden = |&index: &usize| {
        patch.is_hidden(index) && sheet.fill(panel.spots[index].at) == Some(patch.fill)
    };
    let wrong = panel.open().filter(|&index| panel.refutes(index, claim)).filter(is_hidden);
    let pieces = wrong.map(|index| patch.piece(index)).collect_vec();
    (!pieces.is_empty())
        .then(|| Query::about(sheet, pieces, |sheet, range| Doubt::HiddenPaint { sheet, range }))
}

/// A cell that is left unpainted says nothing. But a conditional format looks at every cell, so
/// where it marks +1, a winning total that it leaves plain is said not to be +1.
fn missed_by_rule(patch: &Patch, claim: Claim) -> Vec<usize> {
    let (panel, workings) = (patch.panel, Workings::new(patch.panel.rules));
    let is_rule_for_wins = claim == Claim::Exactly(Score::Win(1))
        && panel.table.shape == Shape::Matrix
        && patch
            .cells
            .iter()
            .all(|&index| panel.table.sheet.is_coloured_by_rule(panel.spots[index].at));
    if !is_rule_for_wins {
        return Vec::new();
    }
    let is_missed = |&index: &usize| {
        let spot = &panel.spots[index];
        panel.scores[index] == Some(Score::Win(1))
            && spot.fill.is_none()
            && spot.value.number().is_some_and(|total| workings.reaches(total))
            && patch.spans(index)
    };
    let missed = panel.open().filter(is_missed).collect_vec();
    if missed.len() < patch.cells.len() { missed } else { Vec::new() }
}

/// Asks what a colour means, with the likeliest answers first.
fn question(patch: &Patch, likeliest: &[&Role]) -> Reading {
    let colour = patch.fill.colour;
    let doubt = |sheet, range| Doubt::ColourMeaning { sheet, range, colour: colour.to_string() };
    let likeliest = likeliest.iter().map(|role| match role.meaning {
        Meaning::Claim(claim) => Ruling::Colour(colour, Some(claim)),
        Meaning::Aside(_) => Ruling::Colour(colour, None),
    });
    let rulings = likeliest.chain(Ruling::for_colour(colour)).unique_by(Ruling::to_string);
    let mut query = Query::about(patch.panel.table.sheet, patch.pieces().collect(), doubt);
    // Leaving out the range would take the other colours in it along.
    query.rulings = rulings.collect();
    Reading { cost: patch.unread(), ..query.into() }
}
