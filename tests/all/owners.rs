//! Whose work a file is, and which of a pupil's files counts.

use std::path::Path;

use itertools::Itertools;
use kamni::{FeedbackOptions, GradebookOptions, Input, Lang, MarkOptions, Notation, Pile, Role};
use serde_json::{Value, json};

use crate::support::school::{NAMES, School, file, rows};
use crate::support::{Paper, cases, in_both_languages, run, values};

fn first_reason(marks: &kamni::Marks, index: usize) -> Value {
    json!(marks.work()[index].report)["reasons"][0]["id"].clone()
}

#[test]
fn every_case_holds() {
    for (path, case) in cases("piles") {
        let arguments = format!("check {} --key key --json", case["file"].as_str().unwrap());
        let result = run(path.parent().unwrap(), &arguments).json();
        let with = |holds: fn(&Value) -> bool| {
            let pupils = result["pupils"].as_array().unwrap().iter().filter(|own| holds(own));
            json!(pupils.map(|own| &own["number"]).collect_vec())
        };
        assert_eq!(with(|own| !own["status"].is_null()), case["handed_in"], "{case}");
        assert_eq!(with(|own| own["status"] == "correct"), case["correct"], "{case}");
        assert_eq!(with(|own| own["needs_review"] == true), case["review"], "{case}");
        assert_eq!(result["altered"], json!([]), "{case}");
    }
}

#[test]
fn a_pupil_s_own_workbook_is_known_by_any_usual_name() {
    let school = School::new();
    for (path, number) in [
        ("Контрольная работа по информатике 11А Цой Валентина.xlsx", 7),
        ("...дз Волкова.xlsx", 2),
        (".Белов.xlsx", 1),
        ("Shchukina_Y.xlsx", 8),
        ("Майя Иванова_4051_assignsubmission_file_/Книга1.xlsx", 5),
        ("Иванов.xlsx", 4),
        ("работа Иванова.xlsx", 3),
        ("Цой В.xlsx", 6),
        ("Юлия.xlsx", 8),
        ("02.xlsx", 2),
    ] {
        let marks = school.mark(&[file(path, school.own(number))]);
        assert!(
            rows(&marks)[0].starts_with(&format!("{number} correct")),
            "{path}: {:?}",
            rows(&marks)
        );
    }
    let mut signed = school.own(2);
    signed.first().set((0, 0), "Выполнила Дарья Волкова, 11А");
    assert!(rows(&school.mark(&[file("дз.xlsx", signed)]))[0].starts_with("2 correct"));
}

#[test]
fn evidence_that_conflicts_or_falls_short_is_a_question() {
    let school = School::new();
    for (work, row, reason) in [
        (file("Белов.xlsx", school.flawed(2)), "1 review", "other-name"),
        (file("Белов/02 Волкова Дарья.xlsx", school.solved(2)), "1 review", "other-name"),
        (file("04 Иванов Пётр.xlsx", school.solved(3)), "4 review", "other-name"),
        (file("Белов.xlsx", school.own(2)), "1 review", "fits-other"),
        (file("Белов/Волкова.xlsx", school.own(2)), "1 review", "names-differ"),
        (file("Книга1.xlsx", school.own(2)), "? review", "whose-work"),
        (file("Иванов.xlsx", school.own(2)), "? review", "whose-work"),
        (file("Юлия.xlsx", school.own(2)), "? review", "whose-work"),
        (("Цой.jpg".into(), b"photo".into()), "? review", "whose-work"),
    ] {
        let marks = school.mark(&[work.clone(), file("моя.xlsx", school.solved(2))]);
        assert_eq!(first_reason(&marks, 0), reason, "{}", work.0);
        assert_eq!(
            rows(&marks).into_iter().sorted().collect_vec(),
            [row, "2 correct 5"].into_iter().sorted().collect_vec()
        );
    }
}

#[test]
fn a_folder_that_the_class_shares_names_nobody() {
    let school = School::new();
    let work = [(1, "Белов"), (2, "Волкова"), (8, "Щукина")]
        .map(|(number, name)| file(&format!("учитель Иванова/{name}.xlsx"), school.solved(number)));
    assert_eq!(rows(&school.mark(&work)), ["1 correct 5", "2 correct 5", "8 correct 5"]);
}

#[test]
fn the_best_attempt_counts_and_nothing_else_cancels_it() {
    let school = School::new();
    let marks = school.mark(&[
        file("Белов/1.xlsx", school.flawed(1)),
        file("Белов/2.xlsx", school.solved(1)),
        file("Белов/2 (1).xlsx", school.solved(1)),
        ("Белов/решение.py".into(), b"print(1)".into()),
        ("бланк.xlsx".into(), school.blank(1)),
        ("02.xlsx".into(), school.blank(2)),
    ]);
    use Role::*;
    let roles = marks.work().iter().map(|work| work.role);
    assert!(roles.eq([OtherAttempt, Counts, Duplicate, Attachment, Blank, Blank]));
    assert_eq!(rows(&marks), ["1 correct 5"]);
    let roll = marks.roll().unwrap();
    assert_eq!((roll.twice, &roll.missing[0]), (vec![NAMES[0].to_owned()], &NAMES[1].to_owned()));
    let remark = marks.remark(&marks.pupils()[0], Lang::En);
    assert!(
        ["1.xlsx", "2.xlsx", "решение.py"].iter().all(|name| remark.contains(name)),
        "{remark}"
    );
}

#[test]
fn a_mark_waits_for_an_attempt_that_may_be_better() {
    let school = School::new();
    let mut unclear = school.solved(1);
    let last = *unclear.boxes().last().unwrap();
    unclear.first().set(last, "не знаю");
    let marks = school.mark(&[file("a.xlsx", school.flawed(1)), file("b.xlsx", unclear)]);
    assert!(rows(&marks) == ["1 wrong"] && marks.pupils()[0].needs_review);
}

#[test]
fn its_own_files_among_the_work_are_skipped_and_listed() {
    let school = School::new();
    let mut options = MarkOptions::default();
    options.feedback = Some(FeedbackOptions::default());
    options.settled = vec!["[Белов]mark=3".parse().unwrap()];
    let mut files = vec![file("Белов.xlsx", school.flawed(1))];
    let marks = school.try_mark(&files, &options).unwrap();
    let documents = GradebookOptions::default();
    files.extend([
        ("итоги/ведомость.xlsx".into(), marks.gradebook(&documents).unwrap()),
        ("итоги/marks.csv".into(), marks.csv(&documents)),
        ("итоги/decisions.toml".into(), marks.decisions().to_toml().into()),
        ("итоги/marked/Белов.xlsx".into(), marks.work()[0].copy().unwrap().1.into()),
    ]);
    files.extend(
        school.handout.files.iter().filter(|(path, _)| !path.starts_with("pupils")).cloned(),
    );
    let again = school.mark(&files);
    assert_eq!(rows(&again), ["1 wrong 4"], "decisions among the work are not the teacher's");
    assert_eq!((again.work().len(), again.skipped().len()), (1, files.len() - 1));
}

#[test]
fn a_key_that_was_made_again_judges_by_the_game() {
    let school = School::new();
    let work = [1, 2, 8].map(|number| file(&format!("{number}.xlsx"), school.solved(number)));
    let mut names = NAMES;
    names[0] = "Белов Артем";
    let other_look = School::with(&names, |options| {
        (options.lang, options.notation) = (Lang::Ru, Notation::Player)
    });
    assert_eq!(rows(&other_look.mark(&work)), ["1 correct 5", "2 correct 5", "8 correct 5"]);
    let shifted = School::with(&[&["Абрамов Лев"], &NAMES[..]].concat(), |_| {});
    assert_eq!(rows(&shifted.mark(&work)), ["2 correct 5", "3 correct 5", "9 correct 5"]);
}

#[test]
fn a_key_of_another_set_or_class_is_refused_once() {
    let school = School::new();
    let work =
        [1, 2, 5, 6, 7, 8].map(|number| file(&format!("{number}.xlsx"), school.solved(number)));
    let keys = [
        School::with(&NAMES, |options| options.seed = 1),
        School::with(&["Ким Яна", "Ли Олег"], |_| {}),
    ];
    insta::assert_snapshot!(in_both_languages(
        keys.map(|own| own.try_mark(&work, &MarkOptions::default()))
    ));
}

#[test]
fn paper_answers_go_by_the_name_and_never_by_the_row_alone() {
    let school = School::new();
    let mut table = Paper::read(&school.file("teacher/answers"));
    let (row, column) = table.first().find("Волкова")[0];
    for (at, answer) in (column + 1..).zip(values(&school.game(2))) {
        table.first().set((row, at), &answer.iter().join(" "));
    }
    assert_eq!(rows(&school.mark(&[file("ответы.xlsx", table.clone())])), ["2 correct 5"]);

    let other_class = School::with(&["Ким Яна", "Ли Олег"], |_| {});
    let marks = other_class.mark(&[file("answers.xlsx", table.clone())]);
    assert_eq!(
        (rows(&marks), first_reason(&marks, 0)),
        (vec!["? review".into()], json!("other-class"))
    );
    for (name, expected) in [("Щукина", "8 review"), ("Сидоров Лев", "? review")] {
        table.first().set((row, column), name);
        assert_eq!(rows(&school.mark(&[file("answers.xlsx", table.clone())])), [expected]);
    }
}

#[test]
fn two_tables_of_paper_answers_that_differ_are_a_question() {
    let school = School::new();
    let table = |first: i64| {
        let mut table = Paper::read(&school.file("teacher/answers"));
        let (row, column) = table.first().find("Волкова")[0];
        table.first().put((row, column + 1), first);
        table
    };
    let (right, wrong) = (table(values(&school.game(2))[0][0]), table(1000));
    let marks = school.mark(&[file("a.xlsx", right.clone()), file("b.xlsx", wrong.clone())]);
    assert!(marks.pupils()[1].needs_review);
    let old = file("hw/set-aside/teacher/answers.xlsx", right);
    assert_eq!(rows(&school.mark(&[old, file("b.xlsx", wrong)])), ["2 wrong 2"]);
}

#[test]
fn a_name_on_work_that_is_nearer_another_variant_is_a_question() {
    let school = School::new();
    let mut slipped = school.own(2);
    slipped.first().set((3, 1), "+1");
    assert_eq!(first_reason(&school.mark(&[file("Щукина.xlsx", slipped)]), 0), "fits-other");
}

#[test]
fn a_panic_costs_its_own_file() {
    let school = School::new();
    let mut pile = Pile::default();
    pile.set_key(school.key());
    pile.add(Input::lazy("Белов.xlsx", || -> std::io::Result<&[u8]> { panic!("planted") }));
    pile.add_found(Path::new(""), Input::from_bytes("2.xlsx", school.solved(2).save()));
    let mut options = MarkOptions::default();
    assert_eq!(rows(&pile.mark(&options).unwrap()), ["1 unreadable", "2 correct 5"]);
    options.crashed = vec![1];
    assert_eq!(rows(&pile.mark(&options).unwrap()), ["1 unreadable", "? unreadable"]);
}
