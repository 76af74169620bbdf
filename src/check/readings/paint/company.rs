//! What a colour can mean, given the others. A layer that is painted one cell off lies wholly
//! in some other layer, and only its company gives it away.

use itertools::Itertools;

use super::{Palette, Patch, Role, highlight, layer};
use crate::check::claim::Claim;
use crate::check::readings::{Meaning, Reading, costs};
use crate::solve::{Layer, Score};
use crate::workbook::Fill;

/// The layers that tasks 20 and 21 need.
const METHOD: [Score; 3] = [Score::Loss(1), Score::Win(2), Score::Loss(2)];
/// Colours that differ by less than this in each of red, green and blue pass for one.
const SAME_SHADE: u8 = 24;

pub struct Company<'a> {
    /// What each colour of the table would mean by itself, and how many cells have it.
    colours: Vec<(Fill, Claim, usize)>,
    typed: Vec<Claim>,
    palette: &'a Palette<'a>,
}

impl<'a> Company<'a> {
    pub fn new(patches: &[Patch], typed: &Reading, palette: &'a Palette) -> Company<'a> {
        let alone = |patch: &Patch| {
            let roles = super::roles(patch).into_iter().filter(|role| role.cost < patch.unread());
            match roles.min_by(|left, right| left.cost.total_cmp(&right.cost))?.meaning {
                Meaning::Claim(claim) => Some((patch.fill, claim, patch.cells.len())),
                Meaning::Aside(_) => None,
            }
        };
        let typed = typed.claims().map(|own| own.claim).unique().collect();
        Company { colours: patches.iter().filter_map(alone).collect(), typed, palette }
    }

    /// The roles that a colour can have among the others, each at its cost there.
    pub fn roles(&self, patch: &Patch) -> Vec<Role> {
        let mut roles = super::roles(patch);
        if patch.given.is_some() {
            return roles;
        }
        roles.retain(|role| self.admits(patch, role.meaning));
        for role in &mut roles {
            role.cost += if self.overlaps(patch, role.meaning) { costs::OVERLAP } else { 0.0 };
        }
        if self.lookalikes(patch).next().is_none() {
            roles.extend(highlight::role(patch, self.has_every_layer(patch)));
        }
        roles
    }

    fn others(&self, patch: &Patch) -> impl Iterator<Item = &(Fill, Claim, usize)> {
        self.colours.iter().filter(|(fill, ..)| *fill != patch.fill)
    }

    /// What is meant by the larger patches that look the same.
    fn lookalikes(&self, patch: &Patch) -> impl Iterator<Item = Claim> {
        let channels = |fill: Fill| fill.colour.0.to_be_bytes();
        let looks_the_same = move |other: Fill| {
            let mut pairs = channels(other).into_iter().zip(channels(patch.fill));
            other.texture == patch.fill.texture && pairs.all(|(a, b)| a.abs_diff(b) < SAME_SHADE)
        };
        let larger = self.others(patch).filter(|(.., cells)| *cells >= patch.cells.len());
        larger.filter(move |(fill, ..)| looks_the_same(*fill)).map(|&(_, claim, _)| claim)
    }

    /// Whether something other than this patch marks the layer, or the table has none of it.
    fn has_layer(&self, patch: &Patch, score: Score) -> bool {
        let here = self.others(patch).map(|&(_, claim, _)| claim).chain(self.typed.iter().copied());
        let earlier = self.palette.earlier().iter().map(|&(_, claim)| claim);
        let marks = |claim: Claim| {
            matches!(claim, Claim::Exactly(_) | Claim::Wins(_)) && claim.holds(score)
        };
        here.chain(earlier).any(marks) || !patch.panel.scores.contains(&Some(score))
    }

    fn has_every_layer(&self, patch: &Patch) -> bool {
        METHOD.iter().all(|&score| self.has_layer(patch, score))
    }

    fn admits(&self, patch: &Patch, meaning: Meaning) -> bool {
        let Meaning::Claim(claim @ Claim::Exactly(score)) = meaning else { return true };
        if self.palette.earlier().contains(&(patch.fill, claim))
            || self.lookalikes(patch).contains(&claim)
        {
            return true;
        }
        let is_second_colour = self
            .others(patch)
            .any(|&(_, other, cells)| other == claim && cells >= patch.cells.len());
        let is_stray_shade =
            patch.cells.len() <= highlight::MOST_CELLS && self.lookalikes(patch).next().is_some();
        let has_its_ground = match score.layer() {
            Some(own) if own == Layer::win(1) => {
                layer::is_an_area(patch) || self.has_layer(patch, Score::Loss(1))
            }
            // Each layer is found from the ones before.
            Some(own) => {
                (Layer::win(1).next().0..own.0).all(|at| self.has_layer(patch, Layer(at).score()))
            }
            None => true,
        };
        has_its_ground && !is_stray_shade && (!is_second_colour || self.has_every_layer(patch))
    }

    /// Whether another colour already stands for some of the same cells.
    fn overlaps(&self, patch: &Patch, meaning: Meaning) -> bool {
        let Meaning::Claim(claim @ Claim::Wins(_)) = meaning else { return false };
        self.others(patch)
            .any(|(_, other, _)| matches!(*other, Claim::Exactly(score) if claim.holds(score)))
    }
}
