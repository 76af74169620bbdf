//! Goes over one sheet with each layout in turn, the surest first, until all is accounted for.

use itertools::Itertools;

use super::choice::Hints;
use super::doubt::{Doubt, Query};
use super::evidence::{Evidence, Piece};
use super::key::AnswerKey;
use super::layouts::axes::{self, Axis};
use super::layouts::tree::Forest;
use super::layouts::{self, Table, legend, matrix, strip};
use super::readings::paint::Palette;
use super::readings::{Reading, Reason, answers, loose, moves};
use super::tables;
use crate::solve::Solver;
use crate::workbook::{Address, Area, Sheet};

/// A few consecutive numbers in a move table can pass for an axis, and a part of a large matrix
/// for a tree of moves. So tables of this size are read before the trees, and smaller ones after.
const LARGE_MATRIX: usize = 5;
const LARGE_STRIP: usize = 10;

/// What one sheet says: a reading for each table, and for what lies between them.
pub struct Survey<'s> {
    pub evidence: Evidence<'s>,
    pub readings: Vec<Reading>,
    /// Where the tables are.
    areas: Vec<Area>,
}

/// What is the same for all the sheets of a file.
pub struct Setting<'a> {
    pub key: &'a AnswerKey<'a>,
    pub hints: &'a Hints,
    pub are_questions_known: bool,
    pub has_several_sheets: bool,
    /// The file's format hides its paint.
    pub is_colour_blind: bool,
}

#[derive(Clone, Copy, PartialEq)]
enum Size {
    Large,
    Small,
}

impl<'s> Survey<'s> {
    pub fn new(sheet: &'s Sheet, hints: &Hints) -> Survey<'s> {
        Survey { evidence: Evidence::new(sheet, hints), readings: Vec::new(), areas: Vec::new() }
    }

    /// Keeps a reading, and takes its pieces out of the evidence.
    pub fn accept(&mut self, reading: Reading, areas: impl IntoIterator<Item = Area>) {
        self.evidence.take(reading.pieces());
        self.areas.extend(areas);
        self.readings.push(reading);
    }

    /// Reads all that has not been accepted yet.
    pub fn finish(&mut self, setting: &Setting, solver: &mut Solver) {
        let game = setting.key.game;
        let large = self.tables(setting, Size::Large);
        let areas = large.iter().map(|rivals| rivals[0].area()).collect_vec();
        let legend =
            legend::read(&self.evidence, |at| !is_in(&areas, at) && !is_in(&self.areas, at));
        let mut palette = Palette::new(setting.hints, legend);
        self.read_tables(large, Size::Large, setting, &mut palette, solver);

        let forest = Forest::find(&self.evidence, &game.rules, |at| !is_in(&self.areas, at));
        let (trees, areas) = moves::read(&self.evidence, game, &forest);
        self.accept(trees, areas);

        let small = self.tables(setting, Size::Small);
        self.read_tables(small, Size::Small, setting, &mut palette, solver);

        let Setting { key, hints, are_questions_known, .. } = *setting;
        let written = layouts::answers::find(&self.evidence, game);
        let cells = written.iter().flat_map(|own| &own.cells).map(|&at| Piece::Value(at));
        if let Some(query) = self.other_game(setting) {
            query.include(cells.clone());
            self.evidence.take(cells);
        } else {
            let reader = answers::Reader { key, hints, are_questions_known };
            self.accept(reader.read(self.evidence.sheet, &written, solver), []);
        }

        self.accept(loose::unread_rules(&self.evidence, &self.areas), []);
        self.accept(loose::read(&self.evidence, &game.rules, &self.areas), []);
    }

    /// The question that says that this sheet is for another game. Its answers are then for that
    /// game too. In a file of several sheets, a table that fits nothing counts as such a sign.
    fn other_game(&mut self, setting: &Setting) -> Option<&mut Query> {
        let is_unread = self
            .readings
            .iter()
            .all(|reading| reading.claims().next().is_none() && reading.starts.is_empty());
        let mut queries = self.readings.iter_mut().flat_map(|reading| &mut reading.queries);
        queries.find(|query| match query.doubt {
            Doubt::OtherGame { .. } => is_unread,
            Doubt::NotScores { .. } | Doubt::UnclearColours { .. } | Doubt::OtherStart { .. } => {
                is_unread && setting.has_several_sheets
            }
            _ => false,
        })
    }

    /// The matrices and the strips outside what is read already. Each comes as one or more rival
    /// tables: the same cells, with the axes taken in another way.
    fn tables(&self, setting: &Setting, size: Size) -> Vec<Vec<Table<'s>>> {
        let (evidence, game) = (&self.evidence, setting.key.game);
        let (mut across, mut down) = axes::find(evidence);
        let is_outside = |areas: &[Area], axis: &Axis| !axis.cells().any(|at| is_in(areas, at));
        across.retain(|axis| is_outside(&self.areas, axis));
        down.retain(|axis| is_outside(&self.areas, axis));

        let matrices = matrix::find(&across, &down).into_iter();
        let matrices =
            matrices.filter(|own| size == Size::Small || own.shorter_side() >= LARGE_MATRIX);
        let matrices = matrices.map(|own| (own.area(), own.tables(evidence, game)));
        let (areas, matrices): (Vec<Area>, Vec<_>) =
            matrices.filter(|(_, rivals)| !rivals.is_empty()).unzip();

        let axes =
            across.into_iter().chain(down).filter(|axis| is_outside(&areas, axis)).collect_vec();
        let strips = strip::find(evidence, &axes).into_iter();
        let strips = strips.filter(|strip| size == Size::Small || strip.length() >= LARGE_STRIP);
        matrices
            .into_iter()
            .chain(strips.filter_map(|strip| Some(vec![strip.table(evidence, game)?])))
            .collect()
    }

    fn read_tables(
        &mut self,
        all: Vec<Vec<Table<'s>>>,
        size: Size,
        setting: &Setting,
        palette: &mut Palette,
        solver: &mut Solver,
    ) {
        for rivals in all {
            let reader = tables::Reader { palette, notation: setting.hints.notation() };
            let Some((table, mut reading)) = reader.decide(rivals, solver) else { continue };
            // A few consecutive numbers are no axis if nothing beside them is about the game.
            if size == Size::Small && reading.said.is_empty() {
                continue;
            }
            palette.remember(&table, &reading);
            let has_marks = reading.claims().next().is_some();
            if setting.is_colour_blind
                && size == Size::Large
                && !has_marks
                && reading.queries.is_empty()
            {
                let corners = table.area().corners().map(Piece::Fill).to_vec();
                let doubt = |sheet, range| Doubt::ColoursInXls { sheet, range };
                reading.queries.push(Query::about(table.sheet, corners, doubt));
            }
            let headings =
                table.headings.iter().copied().filter(|piece| self.evidence.holds(*piece));
            reading.ignore(headings, Reason::Heading);
            self.accept(reading, [table.area()]);
        }
    }
}

fn is_in(areas: &[Area], at: Address) -> bool {
    areas.iter().any(|area| area.contains(at))
}
