//! A variant for each pupil: the pages and worksheets for the class, and the teacher's folder.

use itertools::Itertools;

use super::error::{Cause, Error};
use super::games::answers;
use super::key::{self, Index};
use crate::class_list;
use crate::explain::{Size, Solution};
use crate::game::Game;
use crate::render::paper::{self, Paper, Section};
use crate::render::xlsx::{self, Theme};
use crate::render::{Palette, Style, docx, pdf};
use crate::solve::{Answer, Progress, Solver};
use crate::text::{Lang, Notation, Wording, printable, say, shortened};
use crate::variant::{Dice, Variant, Variants, flaw};
use crate::workbook::manifest::Assignment;

const MAX_PUPILS: usize = 1_000;
/// Four bytes to a letter, this stays within every file system's limit.
const MAX_FILE_NAME: usize = 50;

/// The pupils who get a handout.
#[derive(Clone, Debug)]
pub struct Class {
    /// `None` where the pupil is to write in the name.
    names: Vec<Option<String>>,
    skipped: Vec<String>,
}

/// The choices for [`handout`]. Start from the default and set what you need.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct HandoutOptions {
    /// The same seed gives the same variants.
    pub seed: u64,
    /// Give everyone the game itself.
    pub same: bool,
    /// The language of the texts.
    pub lang: Lang,
    /// How scores are written.
    pub notation: Notation,
}

/// A finished handout.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Handout {
    /// Each file with its relative path. Those under `teacher/` hold the answers.
    pub files: Vec<(String, Vec<u8>)>,
    /// What the teacher should know before using it, in the chosen language.
    pub notes: Vec<String>,
    /// The answers to the questions of the game that the variants were made from.
    pub answers: Vec<Answer>,
}

impl Class {
    /// Reads a class list: text, CSV, xlsx, ods or xls.
    ///
    /// # Errors
    ///
    /// If the file cannot be read, or holds no names or over a thousand.
    pub fn read(file: impl AsRef<[u8]>) -> Result<Class, Error> {
        let list = class_list::read(file.as_ref()).map_err(|error| Cause::List(error).error())?;
        Ok(Class { skipped: list.skipped, ..Class::from_names(list.names)? })
    }

    /// These pupils, in this order.
    ///
    /// # Errors
    ///
    /// If there are none, or over a thousand.
    pub fn from_names(names: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Class, Error> {
        let tidy = |name: &str| shortened(printable(name).trim(), 100);
        let names =
            names.into_iter().map(|name| Some(tidy(name.as_ref())).filter(|name| !name.is_empty()));
        let names = names.take(MAX_PUPILS + 1).collect_vec();
        match names.len() {
            1..=MAX_PUPILS => Ok(Class { names, skipped: Vec::new() }),
            _ => Err(Cause::ClassSize { limit: MAX_PUPILS }.error()),
        }
    }

    /// So many pupils, who write in their own names.
    ///
    /// # Errors
    ///
    /// If there are none, or over a thousand.
    pub fn unnamed(count: usize) -> Result<Class, Error> {
        Class::from_names(std::iter::repeat_n("", count))
    }

    /// The names, in order.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.names.iter().flatten().map(String::as_str)
    }

    /// How the list was read, so that a misreading shows.
    fn notes(&self, lang: Lang) -> Vec<String> {
        let ends = self.names().next().zip(self.names().last());
        let read = ends.map(|(first, last)| {
            say!(lang, "class-read", count = self.names.len(), first = first, last = last)
        });
        let listed = |id: &str, items: Vec<&str>| {
            let list =
                items.iter().take(10).map(|item| say!(lang, "quoted", text = item)).join(", ");
            (!items.is_empty()).then(|| say!(lang, id, list = list, count = items.len()))
        };
        let all = [
            read,
            listed("class-skipped", self.skipped.iter().map(String::as_str).collect()),
            listed("class-namesakes", self.names().duplicates().collect()),
            listed(
                "class-unprintable",
                self.names().filter(|name| !pdf::can_print(name)).collect(),
            ),
        ];
        all.into_iter().flatten().collect()
    }
}

/// Makes the variants of a game that [`handout`] would give out, each with its `answer`s.
///
/// # Errors
///
/// If the game cannot be solved, or its shape does not give so many sound variants.
pub fn variants(game: &Game, count: usize, seed: u64) -> Result<Vec<Game>, Error> {
    let made = varied(&original(game)?.0, count, seed, &|_, _| {})?;
    Ok(made.into_iter().map(|variant| variant.game).collect())
}

/// Makes a handout: a variant of the game for each pupil, and the teacher's key.
///
/// ```
/// use kamni::{Class, Game, HandoutOptions};
///
/// let class = Class::read("Иванова Анна\nПетров Борис")?;
/// let handout = kamni::handout(&Game::builtin("demo-2022")?, &class, &HandoutOptions::default())?;
/// assert!(handout.files.iter().any(|(path, _)| path == "pupils/02 Петров Борис.xlsx"));
/// # Ok::<(), kamni::Error>(())
/// ```
///
/// # Errors
///
/// If the game cannot be solved, or its shape does not give a sound variant for everyone.
pub fn handout(game: &Game, class: &Class, options: &HandoutOptions) -> Result<Handout, Error> {
    handout_with_progress(game, class, options, &|_, _| {})
}

pub(crate) fn handout_with_progress(
    game: &Game,
    class: &Class,
    options: &HandoutOptions,
    progress: Progress,
) -> Result<Handout, Error> {
    let lang = options.lang;
    let (original, flaw) = original(game)?;
    let mut notes = class.notes(lang);
    let (wording, answers) = (Wording::new(game, lang), original.answers.clone());
    // A variant is sound by itself, but an `answer` that differs hints at a mistyped rule.
    let doubtful = answers.iter().filter(|answer| options.same || !answer.is_as_expected());
    notes.extend(doubtful.flat_map(|answer| wording.task_caveats(answer)));
    let variants = match options.same {
        true => {
            notes.extend(flaw.map(|flaw| lang.describe(&flaw).text));
            vec![original]
        }
        false => varied(&original, class.names.len(), options.seed, progress)?,
    };
    if variants.iter().any(|variant| !variant.drill.is_whole) {
        notes.push(say!(lang, "drill-not-whole"));
    }
    let id = format!("k{:016x}", Dice::new(game, options.seed).roll() ^ u64::from(options.same));
    let assignment = |(index, name): (usize, &Option<String>)| {
        let (number, variant) = (index + 1, index % variants.len() + 1);
        Assignment { handout: id.clone(), number, variant, name: name.clone() }
    };
    let pupils = class.names.iter().enumerate().map(assignment).collect();
    let press = Press { options, title: wording.title(), variants: &variants, pupils };
    let files = press.files(&mut notes)?;
    Ok(Handout { files, notes, answers })
}

fn original(game: &Game) -> Result<(Variant, Option<crate::variant::Flaw>), Error> {
    let mut solver = Solver::new(&game.rules, &|_, _| {});
    let answers = answers(game, &mut solver)?;
    if let Some(answer) = answers.iter().find(|answer| !answer.is_complete()) {
        return Err(Cause::NoKey { task: answer.task().into() }.error());
    }
    let flaw = flaw(game, &mut solver, &answers);
    Ok((Variant::new(game, &mut solver, answers), flaw))
}

fn varied(
    original: &Variant,
    wanted: usize,
    seed: u64,
    progress: Progress,
) -> Result<Vec<Variant>, Error> {
    let made = Variants::new(original, seed).take(wanted).enumerate();
    let made =
        made.inspect(|(done, _)| progress(*done, wanted)).map(|(_, variant)| variant).collect_vec();
    match made.len() {
        count if count < wanted => Err(Cause::TooFewVariants { count, wanted }.error()),
        _ => Ok(made),
    }
}

/// Writes the files of a handout.
struct Press<'a> {
    options: &'a HandoutOptions,
    title: String,
    variants: &'a [Variant],
    pupils: Vec<Assignment>,
}

impl Press<'_> {
    fn wording<'v>(&self, variant: &'v Variant) -> Wording<'v> {
        Wording { game: &variant.game, lang: self.options.lang, notation: self.options.notation }
    }

    fn variant(&self, pupil: &Assignment) -> &Variant {
        &self.variants[pupil.variant - 1]
    }

    fn paper(&self, sections: Vec<Section>) -> Paper {
        Paper { title: self.title.clone(), is_landscape: false, sections }
    }

    fn files(&self, notes: &mut Vec<String>) -> Result<Vec<(String, Vec<u8>)>, Error> {
        let (lang, notation) = (self.options.lang, self.options.notation);
        let theme = Theme { style: &Style::default(), palette: Palette::Colour, notation };
        let pdf = |paper: &Paper| pdf::write(paper).map_err(Cause::rendering);
        let pages = self.paper(self.pupils.iter().map(|pupil| self.page(pupil)).collect());
        let printed = pdf(&pages)?;
        notes.extend((printed.pages > self.pupils.len()).then(|| say!(lang, "handout-overflows")));
        let tasks = self.variants[0].answers.iter().map(|answer| answer.task()).collect_vec();
        let table = xlsx::paper_answers::write(lang, theme, &tasks, &self.pupils);
        let mut files = vec![
            ("handout.pdf".to_owned(), printed.bytes),
            ("handout.docx".to_owned(), docx::write(&pages).map_err(Cause::rendering)?),
            ("teacher/key.pdf".to_owned(), pdf(&self.paper(vec![self.key()]))?.bytes),
            ("teacher/solutions.pdf".to_owned(), pdf(&self.paper(self.solutions()?))?.bytes),
            (format!("teacher/{}", key::PAPER_ANSWERS), table.map_err(Cause::rendering)?),
        ];
        let mut manifests = Vec::new();
        for pupil in &self.pupils {
            let Variant { answers, drill, .. } = self.variant(pupil);
            let (wording, drills) =
                (self.wording(self.variant(pupil)), std::slice::from_ref(drill));
            let written = xlsx::worksheet(wording, theme, answers, drills, Some(pupil.clone()));
            let (bytes, manifest) = written.map_err(Cause::rendering)?;
            files.push((format!("pupils/{}.xlsx", file_name(pupil)), bytes));
            manifests.push(manifest);
        }
        files.extend((1..).zip(self.variants).map(|(number, variant)| {
            (format!("teacher/{}", key::game_file(number)), variant.game.to_toml().into_bytes())
        }));
        files.push((format!("teacher/{}", key::INDEX), Index::new(manifests).to_json()));
        Ok(files)
    }

    fn label(&self, pupil: &Assignment) -> String {
        say!(
            self.options.lang,
            if self.options.same { "sheet-number" } else { "variant" },
            number = pupil.number
        )
    }

    fn page(&self, pupil: &Assignment) -> Section {
        let variant = self.variant(pupil);
        paper::handout::page(
            self.wording(variant),
            variant,
            pupil.name.as_deref(),
            self.label(pupil),
        )
    }

    fn key(&self) -> Section {
        let lang = self.options.lang;
        let lines = self.pupils.iter().map(|pupil| {
            (pupil.number, pupil.name.as_deref().unwrap_or_default(), self.variant(pupil))
        });
        let seed = if self.options.same {
            String::new()
        } else {
            say!(lang, "key-seed", seed = self.options.seed)
        };
        paper::key::page(lang, (say!(lang, "key-title", title = &self.title), seed), lines)
    }

    fn solutions(&self) -> Result<Vec<Section>, Error> {
        let solution = |(variant, pupil): (&Variant, &Assignment)| {
            let (wording, mut solver) =
                (self.wording(variant), Solver::new(&variant.game.rules, &|_, _| {}));
            let mut working = Vec::new();
            for answer in &variant.answers {
                let solution = Solution::new(&mut solver, answer.clone(), Size::READABLE);
                working.extend(wording.solution(&solution.map_err(Cause::fault)?));
            }
            let title = match self.options.same {
                true => (self.title.clone(), String::new()),
                false => (self.label(pupil), pupil.name.clone().unwrap_or_default()),
            };
            Ok(paper::handout::solution(wording, variant, title, working))
        };
        self.variants.iter().zip(&self.pupils).map(solution).collect()
    }
}

/// `07 Name`. The number keeps namesakes apart, and keeps off the names that Windows reserves.
fn file_name(pupil: &Assignment) -> String {
    let is_safe = |c: char| c.is_alphanumeric() || "-'()\u{301}\u{306}\u{308}".contains(c);
    let name: String =
        pupil.name.iter().flat_map(|name| name.chars()).take(MAX_FILE_NAME).collect();
    let words = name.split(|c| !is_safe(c)).filter(|word| !word.is_empty());
    [format!("{:02}", pupil.number).as_str()].into_iter().chain(words).join(" ")
}
