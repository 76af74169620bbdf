//! A week of one class on the command line, in which nothing is typed twice and nothing is lost.

use std::fs;
use std::path::PathBuf;

use itertools::Itertools;
use kamni::Game;
use tempfile::{TempDir, tempdir};

use crate::deciding::cell;
use crate::support::{Paper, run, transcript, values};

const HANDOUT: &str = "handout demo-2022 --students list.txt --seed 3 -o hw --force";
const CHECK: &str = "check work --key hw -o marks --force";

struct Desk(TempDir);

impl Desk {
    fn new(list: &str) -> Desk {
        let desk = Desk(tempdir().unwrap());
        desk.put("list.txt", list);
        assert_eq!(run(desk.0.path(), HANDOUT).code, 0);
        desk
    }

    fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    fn get(&self, name: &str) -> Vec<u8> {
        fs::read(self.path(name)).unwrap()
    }

    fn put(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    fn edit(&self, name: &str, change: impl FnOnce(&mut Paper)) {
        let mut paper = Paper::read(&self.get(name));
        change(&mut paper);
        self.put(name, paper.save());
    }

    fn game(&self, number: &str) -> Game {
        Game::from_toml(self.get(&format!("hw/teacher/variant-{number}.toml"))).unwrap()
    }

    fn solved(&self, name: &str) -> Paper {
        Paper::read(&self.get(&format!("hw/pupils/{name}.xlsx"))).solved(&self.game(&name[..2]))
    }

    fn listing(&self, folder: &str) -> Vec<String> {
        let entries = fs::read_dir(self.path(folder)).unwrap();
        entries.map(|own| own.unwrap().file_name().into_string().unwrap()).sorted().collect()
    }
}

#[test]
fn a_week_of_one_class() {
    let desk = Desk::new("Белов Артём\nВолкова Дарья\nОрлов Олег\nЮдина Яна");
    desk.edit("hw/teacher/answers.xlsx", |table| {
        let (row, column) = table.first().find("Юдина")[0];
        for (at, answer) in (column + 1..).zip(values(&desk.game("04"))) {
            table.first().set((row, at), &answer.iter().join(" "));
        }
    });
    desk.put("work/дз.xlsx", desk.solved("01 Белов Артём").answered(&[vec![1]]).save());
    desk.put("work/volkova.jpg", "a photo");
    let late = desk.solved("03 Орлов Олег").save();

    desk.put("list.txt", "Белов Артем\nВолкова Дарья\nГусев Лев\nОрлов Олег\nЮдина Яна");
    let mut week = transcript(desk.0.path(), &[HANDOUT]);
    desk.put("work/Гусев.xlsx", desk.get("work/дз.xlsx"));
    week += &transcript(desk.0.path(), &[CHECK]);

    desk.edit("marks/gradebook.xlsx", |book| {
        let leaf = book.first();
        ["19", "20", "21"].into_iter().for_each(|task| leaf.put(cell(leaf, "Волкова", task), 1));
        leaf.put(cell(leaf, "Белов", "Your mark"), 5);
    });
    week += &transcript(desk.0.path(), &[&format!("{CHECK} --settle [Гусев]mark=2")]);
    desk.put("work/late.zip", kamni::zip([("Книга1.xlsx", &late[..])]).unwrap());
    week += &transcript(desk.0.path(), &[CHECK]);
    week +=
        &String::from_utf8(desk.get("marks/marks.csv")).unwrap().replace(['\r', '\u{feff}'], "");
    insta::assert_snapshot!(week.replace('\\', "/"));
}

#[test]
fn a_forced_handout_keeps_filled_worksheets_and_leaves_nothing_stale() {
    let desk = Desk::new("Белов Артём\nВолкова Дарья\nОрлов Олег\nЮдина Яна");
    let [stays, leaves] = ["01 Белов Артём", "03 Орлов Олег"].map(|name| {
        let filled = desk.solved(name).save();
        desk.put(&format!("hw/pupils/{name}.xlsx"), &filled);
        filled
    });
    desk.put("hw/pupils/notes.txt", "mine");
    desk.put("list.txt", "Волкова Дарья\nБелов Артём");
    for _ in 0..2 {
        assert_eq!(run(desk.0.path(), HANDOUT).code, 0);
        assert_eq!(
            desk.listing("hw/pupils"),
            ["01 Белов Артём.xlsx", "02 Волкова Дарья.xlsx", "notes.txt"]
        );
        assert!(desk.get("hw/pupils/01 Белов Артём.xlsx") == stays);
    }
    assert_eq!(desk.listing("hw/teacher").iter().filter(|own| own.ends_with(".toml")).count(), 2);
    assert!(desk.get("hw/set-aside/pupils/03 Орлов Олег.xlsx") == leaves);

    run(desk.0.path(), &HANDOUT.replace("--seed 3", "--seed 4"));
    assert!(desk.get("hw/set-aside/pupils/01 Белов Артём.xlsx") == stays);
    assert_eq!(desk.listing("hw/set-aside/pupils").len(), 2);
}

#[test]
fn a_folder_with_no_ledger_loses_nothing() {
    let desk = Desk::new("Белов Артём\nВолкова Дарья");
    let filled = desk.solved("02 Волкова Дарья").save();
    desk.put("hw/pupils/02 Волкова Дарья.xlsx", &filled);
    fs::remove_file(desk.path("hw/.handout-files.json")).unwrap();
    run(desk.0.path(), HANDOUT);
    assert_eq!(desk.listing("hw/set-aside/pupils"), ["02 Волкова Дарья.xlsx"]);

    desk.put("work/a.xlsx", &filled);
    desk.put("marks/gradebook.xlsx", Paper::new().save());
    desk.put("marks/marked/old.xlsx", "with notes");
    assert_eq!(run(desk.0.path(), CHECK).code, 0);
    assert_eq!(desk.listing("marks/set-aside"), ["gradebook.xlsx", "marked"]);
    assert_eq!(desk.listing("marks/marked"), ["a.xlsx"]);
}

#[test]
fn a_forced_check_leaves_no_stale_copy_and_a_copy_that_cannot_be_written_costs_only_itself() {
    let desk = Desk::new("Белов Артём\nВолкова Дарья");
    desk.put("work/a.xlsx", desk.solved("01 Белов Артём").save());
    run(desk.0.path(), CHECK);
    fs::rename(desk.path("work/a.xlsx"), desk.path("work/b.xlsx")).unwrap();
    desk.put("work/c.xlsx", desk.solved("02 Волкова Дарья").save());
    desk.put("marks/marked/b.xlsx/in the way", "");
    let again = run(desk.0.path(), &format!("{CHECK} --hints"));
    assert!(again.code == 0 && again.out.contains("cannot write"), "{}{}", again.out, again.err);
    assert_eq!(desk.listing("marks/marked"), ["b.xlsx", "c.xlsx"]);
    assert!(!desk.path("marks/set-aside").exists());
}

#[test]
fn a_cell_that_cannot_be_read_back_is_named_and_costs_only_its_row() {
    let desk = Desk::new("Белов Артём\nВолкова Дарья");
    desk.put("work/a.xlsx", desk.solved("01 Белов Артём").save());
    run(desk.0.path(), CHECK);
    desk.edit("marks/gradebook.xlsx", |book| {
        let leaf = book.first();
        leaf.set(cell(leaf, "Белов", "19"), "?");
        leaf.put(cell(leaf, "Волкова", "Your mark"), 3);
    });
    let typed = desk.get("marks/gradebook.xlsx");
    let again = run(desk.0.path(), &format!("{CHECK} --json"));
    assert!(
        again.err.contains("cell E8") && again.json()["pupils"][1]["mark"] == "3",
        "{}",
        again.err
    );
    assert!(desk.get("marks/set-aside/gradebook.xlsx") == typed);
}

#[test]
fn a_pupil_keeps_a_variant_through_a_typo_or_an_absence_and_a_brother_does_not_inherit_it() {
    let desk = Desk::new("Бялов Артём\nВолкова Дарья\nОрлов Олег\nЮдина Яна");
    desk.put("work/a.xlsx", desk.solved("01 Бялов Артём").save());
    desk.put("list.txt", "Белов Артём\nОрлов Илья\nЮдина Яна");
    run(desk.0.path(), HANDOUT);
    desk.put("list.txt", "Белов Артём\nВолкова Дарья\nОрлов Илья\nЮдина Яна");
    run(desk.0.path(), HANDOUT);
    let expected = ["01 Белов Артём", "02 Волкова Дарья", "04 Юдина Яна", "05 Орлов Илья"];
    assert_eq!(desk.listing("hw/pupils"), expected.map(|name| format!("{name}.xlsx")));
    assert_eq!(run(desk.0.path(), CHECK).code, 0);

    run(desk.0.path(), &HANDOUT.replace("--seed 3", ""));
    assert_eq!(run(desk.0.path(), "check work --key hw/set-aside/key-2.zip").code, 0);
}
