//! The teacher's decisions hold, and last.

use itertools::Itertools;
use kamni::{Decisions, GradebookOptions, Lang, MarkOptions, Marks};

use crate::support::school::{File, School, file, rows};
use crate::support::{Leaf, Paper, in_both_languages, office};

fn decide(school: &School, files: &[File], earlier: &Decisions, settled: &[&str]) -> Marks {
    let mut options = MarkOptions::default();
    options.decisions = Decisions::read(earlier.to_toml()).unwrap();
    options.settled = settled.iter().map(|text| text.parse().unwrap()).collect();
    school.try_mark(files, &options).unwrap()
}

fn pile(school: &School) -> Vec<File> {
    vec![
        file("Белов.xlsx", school.flawed(1)),
        file("Белов 2.xlsx", school.solved(1)),
        file("Книга1.xlsx", school.own(2)),
        file("Щукина.xlsx", school.solved(5)),
        ("Цой Валентин.jpg".into(), b"photo".into()),
    ]
}

#[test]
fn each_kind_of_decision_holds_and_can_be_taken_back() {
    let (school, none) = (School::new(), Decisions::default());
    let files = pile(&school);
    let before = rows(&school.mark(&files));
    assert_eq!(before, ["1 correct 5", "6 review", "8 review", "? review"]);
    for (settled, row) in [
        ("[Белов.xlsx]attempt=counts", "1 wrong 4"),
        ("[Белов.xlsx]mark=3", "1 wrong 3"),
        ("[Белов]point:20=0", "1 correct 4"),
        ("[1]verdict=wrong", "1 wrong 4"),
        ("[Книга1.xlsx]pupil=Волкова", "2 correct 5"),
        ("[Щукина.xlsx]pupil=5", "5 correct 5"),
        ("[Щукина.xlsx]review=done", "8 correct 5"),
        ("[Цой Валентин]verdict=correct", "6 correct 5"),
        ("[Цой Валентина]mark=н", "7 н"),
        ("scale=30 60 101 2 0", "1 correct 4"),
    ] {
        let marks = decide(&school, &files, &none, &[settled]);
        let later = decide(&school, &files, marks.decisions(), &[]);
        assert!(rows(&later).contains(&row.to_owned()), "{settled}: {:?}", rows(&later));
        let undo = format!("{}=auto", settled.split_once('=').unwrap().0);
        let undone = decide(&school, &files, marks.decisions(), &[&undo]);
        assert!(rows(&undone) == before && undone.decisions().is_empty(), "{undo}");
    }
}

#[test]
fn a_decision_follows_the_contents_and_passes_to_no_other_work() {
    let school = School::new();
    let first = decide(
        &school,
        &[file("a.xlsx", school.flawed(1))],
        &Decisions::default(),
        &["mark=5", "[Волкова]mark=2"],
    );
    let later = |files: &[File]| decide(&school, files, first.decisions(), &[]);
    assert_eq!(rows(&later(&[file("old/b.xlsx", school.flawed(1))])), ["1 wrong 5", "2 2"]);
    assert_eq!(rows(&later(&[file("Щукина.xlsx", school.flawed(1))])), ["2 2", "8 review"]);

    let changed = later(&[
        file("a.xlsx", school.flawed(1).answered(&[vec![999]])),
        file("b.xlsx", school.solved(2)),
    ]);
    assert_eq!(rows(&changed), ["1 wrong 4", "2 correct 5"]);
    assert_eq!(changed.decisions(), first.decisions());
    let note = changed.notes(Lang::En).pop().unwrap();
    assert!(note.contains("[a.xlsx]mark=5") && note.contains("mark=2"), "{note}");
}

/// The cell of a pupil's row under a heading.
pub fn cell(leaf: &Leaf, pupil: &str, heading: &str) -> (u32, u32) {
    let top = leaf.find("Your mark")[0].0;
    let column = (0..20).find(|&column| leaf.text((top, column)) == heading).unwrap();
    (leaf.find(pupil).into_iter().find(|at| at.1 == 1).unwrap().0, column)
}

fn typed_into(marks: &Marks) -> Paper {
    let mut book = Paper::read(&marks.gradebook(&GradebookOptions::default()).unwrap());
    let leaf = book.first();
    for (task, point) in [("19", 1), ("20", 1), ("21", 0)] {
        leaf.put(cell(leaf, "Цой Валентин И", task), point);
    }
    leaf.cells.remove(&cell(leaf, "Щукина", "Needs review"));
    leaf.set(cell(leaf, "Волкова", "Your mark"), "н");
    leaf.formulas.remove(&cell(leaf, "Белов", "Mark"));
    leaf.put(cell(leaf, "Белов", "Mark"), 3);
    leaf.put((leaf.find("at least this")[0].0, 5), 70);
    book
}

const AFTER_TYPING: [&str; 5] = ["1 correct 3", "2 н", "6 review 3", "8 correct 5", "? review"];

#[test]
fn what_is_typed_into_the_gradebook_comes_back() {
    let school = School::new();
    let (files, options) = (pile(&school), GradebookOptions::default());
    let marks = school.mark(&files);
    assert!(Decisions::read(marks.gradebook(&options).unwrap()).unwrap().is_empty());
    let typed = Decisions::read(typed_into(&marks).save()).unwrap();
    let later = decide(&school, &files, &typed, &[]);
    assert_eq!(rows(&later), AFTER_TYPING);

    let mut book = Paper::read(&later.gradebook(&options).unwrap());
    assert!(Decisions::read(book.save()).unwrap().is_empty());
    let at = cell(book.first(), "Белов", "Your mark");
    book.first().cells.remove(&at);
    let mut options = MarkOptions::default();
    let (book, file) = (book.save(), later.decisions().to_toml());
    options.decisions = Decisions::read_all([("b", &book[..]), ("a", file.as_bytes())]).unwrap();
    assert_eq!(rows(&school.try_mark(&files, &options).unwrap())[..2], ["1 correct 5", "2 н"]);
}

#[test]
fn a_surname_typed_over_a_file_s_name_says_whose_it_is() {
    let school = School::new();
    let files = pile(&school);
    let mut book =
        Paper::read(&school.mark(&files).gradebook(&GradebookOptions::default()).unwrap());
    let at = cell(book.first(), "Книга1", "Pupil");
    book.first().set(at, "Волкова Дарья Сергеевна");
    let marks = decide(&school, &files, &Decisions::read(book.save()).unwrap(), &[]);
    assert_eq!(rows(&marks), ["1 correct 5", "2 correct 5", "6 review", "8 review"]);
}

#[test]
fn a_gradebook_may_be_sorted_with_or_without_its_hidden_column() {
    let school = School::new();
    let files = pile(&school);
    for last_sorted in ["Remark", "{"] {
        let mut book = typed_into(&school.mark(&files));
        let leaf = book.first();
        let (top, right) = leaf.find(last_sorted)[0];
        let bottom = leaf.cells.keys().last().unwrap().0;
        let moved = |(row, column): (u32, u32)| {
            (if row > top && column <= right { top + 1 + bottom - row } else { row }, column)
        };
        leaf.cells = leaf.cells.iter().map(|(&at, own)| (moved(at), own.clone())).collect();
        leaf.formulas = leaf.formulas.iter().map(|(&at, own)| (moved(at), own.clone())).collect();
        let typed = Decisions::read(book.save()).unwrap();
        assert_eq!(rows(&decide(&school, &files, &typed, &[])), AFTER_TYPING);
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn the_gradebook_s_formulas_give_the_marks_that_kamni_will() {
    let school = School::new();
    let files = pile(&school);
    let typed = [typed_into(&school.mark(&files)).save()];
    for format in ["xlsx", "ods", "xls"] {
        let decisions = Decisions::read(&office::convert(&typed, format)[0]).unwrap();
        assert_eq!(rows(&decide(&school, &files, &decisions, &[])), AFTER_TYPING, "{format}");
    }
    let book = Paper::read(&office::convert(&typed, "xlsx")[0]);
    let mark = |pupil| book.sheets[0].text(cell(&book.sheets[0], pupil, "Mark"));
    assert_eq!(
        ["Белов", "Волкова", "Цой Валентин И", "Щукина", "Книга1"].map(mark),
        ["3", "н", "3", "5", ""]
    );
}

#[test]
fn what_cannot_be_used_is_refused_with_the_cause() {
    let school = School::new();
    let files = pile(&school);
    let settle = |text: &str| {
        let mut options = MarkOptions::default();
        options.settled = vec![text.parse()?];
        school.try_mark(&files, &options).map(drop)
    };
    let texts =
        ["mark=4", "[Цой]mark=4", "[Книга1.xlsx]pupil=Иванов", "[1]point:22=1", "[1]verdict=good"];
    let spoilt = |heading: &str, is_head: bool| {
        let mut book = typed_into(&school.mark(&files));
        let (row, column) = cell(book.first(), "Белов", heading);
        book.first().set((row - u32::from(is_head), column), "да");
        book.save()
    };
    let decided = decide(&school, &files, &Decisions::default(), &["[1]mark=4"]);
    let alone = decided.gradebook(&GradebookOptions::default()).unwrap();
    let stored = [
        b"version = 2".to_vec(),
        b"marks".to_vec(),
        spoilt("19", false),
        spoilt("20", true),
        alone,
    ];
    let read = stored.iter().map(|file| Decisions::read_all([("file", &file[..])]).map(drop));
    insta::assert_snapshot!(in_both_languages(texts.map(settle).into_iter().chain(read)));
}

#[test]
fn common_mistakes_count_pupils_and_keep_each_variant_s_numbers_apart() {
    let school = School::new();
    let again = school.flawed(1).answered(&[vec![999]]);
    let files =
        [file("a.xlsx", school.flawed(1)), file("b.xlsx", again), file("c.xlsx", school.flawed(2))];
    let marks = school.mark(&files);
    let book = Paper::read(&marks.gradebook(&GradebookOptions::default()).unwrap());
    let common = book.sheets[1].cells.keys().map(|&at| book.sheets[1].text(at)).join("\n");
    insta::assert_snapshot!(common);
}

#[test]
fn the_csv_opens_in_a_russian_excel_and_names_stay_text() {
    let school = School::with(&["=1+1", "Ли; \"Яна\""], |_| {});
    let marks = decide(
        &school,
        &[file("a.xlsx", school.flawed(1))],
        &Decisions::default(),
        &["[2]mark=4/5"],
    );
    let mut options = GradebookOptions::default();
    options.lang = Lang::Ru;
    let expected = "\u{feff}№;Ученик;Вариант;Итог;19;20;21;Баллы;Отметка\r\n\
        1;'=1+1;1;есть ошибки;0;1;1;2;4\r\n\
        2;\"Ли; \"\"Яна\"\"\";2;оценено учителем;;;;;'4/5\r\n";
    assert_eq!(String::from_utf8(marks.csv(&options)).unwrap(), expected);
}
