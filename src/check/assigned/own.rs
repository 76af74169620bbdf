//! A workbook that the pupil made. Names say whose it is, and the variant that it fits bears
//! them out or not. A fit alone is only a guess, since a copy fits as well as the original.

use itertools::Itertools;

use super::register::stated_number;
use super::{Checked, Context, Named};
use crate::check::{Doubt, Findings, Status, Work, examine, form, sheets};
use crate::game::Game;
use crate::names::{Mention, Strength};
use crate::workbook::Book;
use crate::workbook::manifest::{Manifest, ManifestError};

/// The most variants that one workbook is tried against.
const MAX_TRIED: usize = 60;
/// Fewer right cells and answers than this may fit a variant by chance.
const LEAST_TO_FIT: usize = 3;
/// Work still fits its variant with one slip in so many cells and answers.
const ONE_SLIP_IN: usize = 3;
/// A name is looked for in so many texts of each sheet, if they are no longer than this.
const MAX_TEXTS: usize = 50;
const MAX_TEXT: usize = 100;

struct Trial<'a> {
    book: &'a Book,
    stored: Option<Result<Manifest, ManifestError>>,
    context: Context<'a>,
}

pub fn check(
    book: &Book,
    stored: Option<Result<Manifest, ManifestError>>,
    context: Context,
) -> Checked {
    let trial = Trial { book, stored, context };
    if let Some(owner) = context.decided() {
        return trial.as_work_of(owner);
    }
    match Named::of(&[context.namings(), trial.signatures()].concat()) {
        Named::One(owner) => trial.unless_it_fits_another(owner),
        Named::Among(pupils) => trial.by_fit(pupils),
        Named::Nobody => trial.by_fit(trial.hinted()),
        Named::Differ { handed_in_by, all } => {
            let mut checked = handed_in_by.map(|own| trial.as_work_of(own)).unwrap_or_default();
            checked.findings.queries.insert(0, context.names_differ(all));
            checked
        }
    }
}

impl Trial<'_> {
    /// The whole names in the cells and on the tabs. A surname alone may be a textbook's author.
    fn signatures(&self) -> Vec<Mention> {
        let sheets = self.book.sheets.iter().filter(|sheet| !sheet.is_hidden);
        let texts = sheets.flat_map(|sheet| {
            let texts = sheet.cells.values().filter_map(|cell| cell.value.as_text());
            let texts = texts.filter(|text| (5..=MAX_TEXT).contains(&text.chars().count()));
            texts.take(MAX_TEXTS).chain([sheet.name.as_str()])
        });
        let mentions = texts.filter_map(|text| self.context.register.mention(text));
        mentions.filter(|mention| mention.strength == Strength::Full).collect()
    }

    /// Those whom the path points to by a first name, or by the number of a variant that is theirs alone.
    fn hinted(&self) -> Vec<usize> {
        let Context { register, path, .. } = self.context;
        let named =
            path.iter().filter_map(|part| register.mention(part)).flat_map(|own| own.pupils);
        let is_bare = |name: &&String| !name.contains(char::is_alphabetic);
        let number = path.last().filter(is_bare).and_then(|name| stated_number(name));
        let numbered = number.and_then(|number| register.numbered(number));
        named.chain(numbered.filter(|&pupil| self.sharing(pupil).len() == 1)).unique().collect()
    }

    /// The pupils who have the same variant as this one.
    fn sharing(&self, pupil: usize) -> Vec<usize> {
        let pupils = &self.context.register.pupils;
        let variant = pupils[pupil].assignment.variant;
        pupils.iter().positions(|other| other.assignment.variant == variant).collect()
    }

    /// One pupil for each variant.
    fn variants(&self) -> impl Iterator<Item = usize> {
        let pupils = &self.context.register.pupils;
        (0..pupils.len()).unique_by(|&pupil| pupils[pupil].assignment.variant).take(MAX_TRIED)
    }

    fn as_work_of(&self, pupil: usize) -> Checked {
        Checked { owner: Some(pupil), variant_of: Some(pupil), findings: self.judge(pupil) }
    }

    fn judge(&self, pupil: usize) -> Findings {
        let Context { register, only_sheet, hints, .. } = self.context;
        let given = &register.pupils[pupil];
        let read = |work: Work| examine(self.book, work, &given.game, hints);
        let is_its_worksheet = |stored: &Manifest| {
            stored.name.is_some()
                && Game::parse(&stored.game).is_ok_and(|game| game.is_same_task(&given.game))
        };
        match &self.stored {
            Some(Ok(stored)) if is_its_worksheet(stored) => read(Work::Form(stored)),
            Some(Ok(_)) => Findings::doubt(Doubt::OtherHandout),
            None if form::name(self.book, &given.manifest).is_none() => {
                sheets(self.book, only_sheet)
                    .map_or_else(Findings::doubt, |own| read(Work::Sheets(&own)))
            }
            _ => {
                let mut findings = read(Work::Form(&given.manifest));
                findings.queries.insert(0, Doubt::StoredGameAltered.into());
                findings
            }
        }
    }

    fn unless_it_fits_another(&self, owner: usize) -> Checked {
        let (mut checked, register) = (self.as_work_of(owner), self.context.register);
        if matches!(checked.findings.status(), Status::Wrong | Status::Review) {
            let own = self.sharing(owner);
            let mut others = self.variants().filter(|other| !own.contains(other));
            let fits_better =
                if fits_mostly(&checked.findings) { fits_wholly } else { fits_mostly };
            if let Some(other) = others.find(|&other| fits_better(&self.judge(other))) {
                let (name, given_to) = (register.label(owner), register.label(other));
                let query = register.ask(Doubt::FitsOther { name, given_to }, [owner, other]);
                checked.findings.queries.insert(0, query);
            }
        }
        checked
    }

    /// The one of these pupils whose variant the work fits, or else a question.
    fn by_fit(&self, pupils: Vec<usize>) -> Checked {
        let tried = pupils.iter().take(MAX_TRIED).map(|&pupil| self.as_work_of(pupil));
        let mut fitting = tried.filter(|own| fits_mostly(&own.findings)).collect_vec();
        if fitting.iter().any(|own| fits_wholly(&own.findings)) {
            fitting.retain(|own| fits_wholly(&own.findings));
        }
        let is_alone = |own: &Checked| {
            let mut rivals = self.variants().filter(|other| !pupils.contains(other));
            fits_wholly(&own.findings) || !rivals.any(|other| fits_mostly(&self.judge(other)))
        };
        if let Some(only) = fitting.into_iter().exactly_one().ok().filter(is_alone) {
            return only;
        }
        let guesses = self.variants().filter(|&pupil| fits_wholly(&self.judge(pupil)));
        let guesses = guesses.filter(|&pupil| self.sharing(pupil).len() == 1);
        let query = self.context.register.ask(Doubt::WhoseWork, guesses.chain(pupils.clone()));
        Checked { findings: Findings::doubt(query), ..Checked::default() }
    }
}

fn fits_wholly(findings: &Findings) -> bool {
    findings.checked >= LEAST_TO_FIT
        && findings.mistakes.is_empty()
        && !is_for_another_game(findings)
}

fn fits_mostly(findings: &Findings) -> bool {
    findings.checked >= LEAST_TO_FIT
        && findings.roots().count() * ONE_SLIP_IN <= findings.checked
        && !is_for_another_game(findings)
}

/// Whether a table of it was left unjudged because it does not fit.
fn is_for_another_game(findings: &Findings) -> bool {
    findings.queries.iter().any(|query| {
        use Doubt::*;
        matches!(
            query.doubt,
            OtherGame { .. }
                | OtherStart { .. }
                | NotScores { .. }
                | UnclearColours { .. }
                | GridChanged { .. }
        )
    })
}
