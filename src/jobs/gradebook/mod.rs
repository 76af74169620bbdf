//! A class's results by pupil: the gradebook, and the same marks as CSV.

mod attempts;
mod common;
mod report;
mod standing;
pub(super) mod typed;

use std::path::PathBuf;

use itertools::Itertools;

pub use standing::Standing;

use super::decisions::Decisions;
use super::error::{Cause, Error};
use super::marking::Report;
use super::work::{Role, Work};
use crate::check::assigned::Register;
use crate::check::grade::Scale;
use crate::render::xlsx::Theme;
use crate::render::xlsx::gradebook::{self as sheets, FileLine, Row};
use crate::render::{Palette, Style, csv};
use crate::text::{Lang, Notation, say, shortened};

/// The most tasks that get a column.
const MAX_TASKS: usize = 12;
/// The characters of a question that fit in a remark.
const MAX_QUESTION: usize = 200;

/// The choices for a gradebook. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct GradebookOptions {
    /// The language of the texts.
    pub lang: Lang,
}

/// Writes the gradebook, as xlsx. Each report comes with a name for a file that holds none.
///
/// # Errors
///
/// If there are more reports than a sheet has rows.
pub fn gradebook(
    reports: &[(&str, &Report)],
    options: &GradebookOptions,
) -> Result<Vec<u8>, Error> {
    Results::of_reports(reports, None).to_xlsx(&[], options.lang)
}

/// All the work of a class, and where each pupil stands.
#[derive(Clone, Debug)]
pub(super) struct Results {
    pub work: Vec<Work>,
    pub tasks: Vec<String>,
    /// The class in the order of its list, and then the work that has no pupil.
    pub pupils: Vec<Standing>,
    scale: Scale,
    has_decisions: bool,
}

impl Results {
    pub fn new(mut work: Vec<Work>, register: Option<&Register>, decisions: &Decisions) -> Results {
        let given = register.iter().flat_map(|own| &own.pupils).map(|pupil| &pupil.game);
        let games = given.chain(work.iter().filter_map(|own| own.report.game.as_ref()));
        let tasks = games.flat_map(|game| &game.questions).map(|question| question.task.clone());
        let mut tasks = tasks.unique().take(MAX_TASKS).collect_vec();
        if tasks.is_empty() {
            tasks.push("—".to_owned());
        }
        let groups = attempts::group(&mut work, register, decisions);
        let class = standing::Class { work: &work, tasks: &tasks, register, decisions };
        let pupils = groups.into_iter().map(|group| class.standing(group)).collect();
        Results {
            work,
            tasks,
            pupils,
            scale: decisions.hints(None, &[]).overrides().scale,
            has_decisions: !decisions.is_empty(),
        }
    }

    pub fn of_reports(reports: &[(&str, &Report)], register: Option<&Register>) -> Results {
        let work = reports.iter().map(|(name, report)| Work::reported(name, report));
        Results::new(work.collect(), register, &Decisions::default())
    }

    /// `skipped` are kamni's own files that were among the work.
    pub fn to_xlsx(&self, skipped: &[PathBuf], lang: Lang) -> Result<Vec<u8>, Error> {
        let row = |pupil: &Standing| Row {
            number: pupil.number,
            pupil: pupil.name.clone(),
            variant: pupil.variant,
            result: pupil.result(lang),
            points: pupil.points.clone(),
            working: pupil.working,
            needs_review: pupil.needs_review,
            suggestion: pupil.suggestion,
            own_mark: pupil.overrides.mark.clone(),
            mark: pupil.mark.clone(),
            remark: self.remark(pupil, lang),
            stamp: typed::stamp(pupil),
        };
        let book = sheets::Gradebook {
            tasks: &self.tasks,
            scale: self.scale,
            stamp: typed::head_stamp(&self.tasks, self.scale, self.has_decisions, lang),
            rows: self.pupils.iter().map(row).collect(),
            common: common::mistakes(self, lang),
            files: self.files(skipped, lang),
        };
        let theme = Theme {
            style: &Style::default(),
            palette: Palette::Colour,
            notation: Notation::Signed,
        };
        sheets::write(lang, theme, &book).map_err(Cause::rendering)
    }

    pub fn to_csv(&self, lang: Lang) -> Vec<u8> {
        let before = [
            say!(lang, "key-number"),
            say!(lang, "gradebook-pupil"),
            say!(lang, "gradebook-variant"),
            say!(lang, "gradebook-status"),
        ];
        let after = [say!(lang, "gradebook-points"), say!(lang, "gradebook-mark")];
        let head = [&before[..], &self.tasks, &after].concat();
        let number = |number: Option<usize>| number.iter().join("");
        let row = |pupil: &Standing| {
            let mut row = vec![
                number(pupil.number),
                pupil.name.clone(),
                number(pupil.variant),
                pupil.result(lang),
            ];
            row.extend(pupil.points.iter().map(|point| number(point.map(usize::from))));
            row.extend([number(pupil.total()), pupil.mark.clone().unwrap_or_default()]);
            row
        };
        csv::for_russian_excel([head].into_iter().chain(self.pupils.iter().map(row)))
    }

    /// What the teacher should know of a pupil's work, the most urgent first.
    pub fn remark(&self, pupil: &Standing, lang: Lang) -> String {
        let all = pupil.work.iter().map(|&index| &self.work[index]).collect_vec();
        let files = |role: Role| {
            let own = all.iter().filter(|work| work.role == role);
            Some(own.map(|work| work.shown()).join(", ")).filter(|files| !files.is_empty())
        };
        let Some(counted) = pupil.counted.map(|index| &self.work[index]) else {
            return files(Role::Blank).map(|_| say!(lang, "remark-blank")).unwrap_or_default();
        };
        let (report, mut remarks) = (&counted.report, Vec::new());
        let is_marked_copy = report.is_marked_copy();
        if pupil.needs_review || is_marked_copy {
            remarks.extend(report.doubts(lang).first().map(|own| shortened(own, MAX_QUESTION)));
        }
        if let Some(others) = files(Role::OtherAttempt) {
            let id = if pupil.waits_for_other_attempt {
                "remark-open-attempt"
            } else {
                "remark-attempts"
            };
            remarks.push(say!(lang, id, counted = counted.shown(), others = others));
        }
        let others = all.iter().filter(|work| work.role == Role::OtherAttempt);
        let disputed = others.filter(|work| work.report.findings.doubts_its_owner());
        remarks.extend(disputed.filter_map(|work| {
            Some(format!(
                "{}: {}",
                work.shown(),
                shortened(work.report.doubts(lang).first()?, MAX_QUESTION)
            ))
        }));
        remarks.extend(
            files(Role::Attachment).map(|files| say!(lang, "remark-attached", files = files)),
        );
        let others = self.pupils.iter().filter(|other| other.counted != pupil.counted);
        let has_the_same = |other: &&Standing| {
            other.counted.is_some_and(|index| self.work[index].has_same_contents(counted))
        };
        let names = others.filter(has_the_same).map(|other| &other.name).join(", ");
        if !names.is_empty() && report.checked() > 0 {
            remarks.push(say!(lang, "remark-identical", names = names));
        }
        if report.overrides().verdict.is_none() {
            remarks
                .extend([report.causes(lang), report.blanks(lang), report.credits(lang)].concat());
        }
        remarks.iter().map(|remark| remark.trim_end_matches('.')).join("; ")
    }

    fn files(&self, skipped: &[PathBuf], lang: Lang) -> Vec<FileLine> {
        let line = |pupil: &Standing, work: &Work| {
            let points = work.report.points();
            let earned = points.iter().filter(|(_, is_earned)| *is_earned).count();
            FileLine {
                file: work.shown().to_owned(),
                pupil: pupil.name.clone(),
                result: work.report.status().label(lang),
                points: (!points.is_empty() && work.role != Role::Blank).then_some(earned),
                role: match work.role {
                    Role::Counts if pupil.needs_review => say!(lang, "role-waits"),
                    role => role.label(lang),
                },
                remark: shortened(&work.report.doubts(lang).join("; "), 2 * MAX_QUESTION),
            }
        };
        let own = |path: &PathBuf| FileLine {
            file: path.display().to_string(),
            role: say!(lang, "role-skipped"),
            ..FileLine::default()
        };
        let work = self
            .pupils
            .iter()
            .flat_map(|pupil| pupil.work.iter().map(move |&index| line(pupil, &self.work[index])));
        work.chain(skipped.iter().map(own)).collect()
    }
}
