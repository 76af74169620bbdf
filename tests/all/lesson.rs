//! The sheets of the lesson workbook. Their formulas are recalculated in `libreoffice`.

use kamni::{Game, Lang, Notation, Palette, Part, SheetOptions};

use crate::support::{Paper, check, demo, from_corpus, write};

fn tabs(paper: &Paper) -> Vec<&str> {
    paper.sheets.iter().filter(|leaf| !leaf.is_hidden).map(|leaf| leaf.name.as_str()).collect()
}

fn only(game: &Game, part: Part, lang: Lang) -> Paper {
    Paper::read(&write(game, |options| (options.only, options.lang) = (vec![part], lang)))
}

#[test]
fn the_scores_come_first_and_only_picks_some_sheets() {
    let all = Paper::read(&write(&demo("demo-2022"), |_| {}));
    assert_eq!(
        tabs(&all),
        ["Scores", "Layers", "One move", "Live matrix", "Move table", "Answers", "Moves"]
    );
    let some = Paper::read(&write(&demo("demo-2022"), |options| {
        options.only = vec![Part::Answers, Part::Scores]
    }));
    assert_eq!(tabs(&some), ["Scores", "Answers"]);
}

#[test]
fn the_lesson_workbook_is_correct_in_every_notation_and_palette() {
    let notations = [Notation::Signed, Notation::Outcome, Notation::Player, Notation::Letters];
    for (game, notation, palette) in itertools::iproduct!(
        ["lesson-parity-35", "polyakov-049", "polyakov-111"].map(from_corpus),
        notations,
        [Palette::Colour, Palette::Mono]
    ) {
        let file =
            write(&game, |options| (options.notation, options.palette) = (notation, palette));
        for given in [None, Some(&game)] {
            assert_eq!(check(&file, given)["status"], "correct", "{notation:?}");
        }
    }
}

#[test]
fn each_step_of_the_layers_adds_its_cells_to_the_earlier_ones() {
    let paper = Paper::read(&write(&demo("demo-2022"), |options| {
        (options.only, options.layers) = (vec![Part::Layers], Some(5))
    }));
    let leaf = &paper.sheets[0];
    let grid = leaf.grid("S");
    let marked = grid
        .chunks(28)
        .map(|step| step.iter().filter(|(at, _)| leaf.number(*at).is_some()).count());
    assert_eq!(marked.collect::<Vec<_>>(), [14, 15, 17, 18, 20]);
    assert_eq!(leaf.find("Mark −1 where every move leads to +1.").len(), 1);
}

#[test]
fn one_move_has_the_formula_taught_in_class_in_b2_and_as_russian_text() {
    let cases = [
        ("fipi-demo-2021", "MAX(2*$A2+B$1,$A2+2*B$1)", "=МАКС(2*$A2+B$1;$A2+2*B$1)"),
        ("kompege-1420", "MAX(($A2+1)*B$1,$A2*(B$1+1),2*$A2*B$1,$A2*2*B$1)", "=МАКС(($A2+1)*B$1;"),
        ("fipi-demo-2026", "MIN(B$1-3,B$1-5,INT(B$1/4))", "=МИН(B$1-3;B$1-5;ЦЕЛОЕ(B$1/4))"),
    ];
    for (name, formula, russian) in cases {
        let mut paper = only(&from_corpus(name), Part::OneMove, Lang::Ru);
        assert_eq!(paper.first().formulas[&(1, 1)], formula);
        let shown = paper.first().find(&format!("Формула в ячейке B2: {russian}"));
        assert!(shown.len() == 1 && !paper.first().formulas.contains_key(&shown[0]), "{name}");
    }
    assert!(
        only(&from_corpus("polyakov-049"), Part::OneMove, Lang::En).first().formulas[&(1, 1)]
            .starts_with("MIN(")
    );
}

#[test]
fn the_answers_point_at_their_cells() {
    let mut paper = Paper::read(&write(&demo("demo-2021"), |options| {
        options.only = vec![Part::Scores, Part::Answers]
    }));
    let (at, _) =
        paper.first().grid("K\\S").into_iter().find(|(_, heaps)| heaps == &[7, 30]).unwrap();
    assert_eq!(
        paper
            .sheet("Answers")
            .find(&format!("(7, 30): −2 — Scores!{}", crate::support::address(at)))
            .len(),
        1
    );
}

#[test]
fn a_method_that_does_not_fit_is_left_out_with_the_reason() {
    let cases = [
        ("polyakov-095", "Live matrix", "depend on earlier moves"),
        ("polyakov-112", "Live matrix", "in a circle"),
        ("polyakov-115", "Live matrix", "not sure to end"),
        ("polyakov-089", "One move", "three heaps"),
        ("polyakov-087", "Move table", "729 rows"),
        ("polyakov-150", "Move table", "short formulas"),
        ("jobs100-1", "One move", "threshold is the unknown"),
    ];
    for (name, sheet, reason) in cases {
        let document = kamni::sheet(&from_corpus(name), &SheetOptions::default()).unwrap();
        let note = document.notes.iter().find(|note| note.contains(sheet)).unwrap();
        let mut paper = Paper::read(&document.bytes);
        assert!(note.contains(reason) && !tabs(&paper).contains(&sheet), "{name}: {note}");
        assert_eq!(paper.sheet("Answers").find(note).len(), 1);
    }
    let mut options = SheetOptions::default();
    options.only = vec![Part::Live];
    assert!(
        kamni::sheet(&from_corpus("polyakov-095"), &options)
            .unwrap_err()
            .to_string()
            .contains("no sheet to write")
    );
}
