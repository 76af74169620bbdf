//! Class lists as schools have them.

use std::path::PathBuf;

use itertools::Itertools;
use kamni::Class;
use serde_json::json;

use crate::support::{Leaf, Paper, cases, in_both_languages, office};

const NAMES: [&str; 3] = ["Иванова Анна", "Ёлкин Пётр", "Ли Анна"];

fn names(file: impl AsRef<[u8]>) -> Vec<String> {
    Class::read(file).unwrap().names().map(String::from).collect()
}

#[test]
fn every_layout_gives_the_same_names() {
    for list in [
        "Иванова Анна\nЁлкин Пётр\nЛи Анна",
        "\n  Иванова\u{a0}Анна  \r\n\r\nЁлкин  Пётр\r\nЛи Анна\r\n\r\n",
        "11 «А»\nИванова Анна\nЁлкин Пётр\nЛи Анна\nВсего: 3",
        "Информатика\n\n1. Иванова Анна\n2) Ёлкин Пётр\n3.Ли Анна",
        "ФИО\nИванова Анна\nЁлкин Пётр\nЛи Анна",
        "Список 11А класса;;\n№ п/п;Ф.И.О. ученика;ФИО родителя\n1;Иванова Анна;Иванова Ольга\n;;\n2;Ёлкин Пётр;\n3;Ли Анна;Ли Ян",
        "sep=,\nКласс,Фамилия,Имя,Email\n11А,Иванова,Анна,a@b.c\n11А,Ёлкин,Пётр,\n11А,Ли,Анна,",
        "\"Last name\",\"First name\"\n\"Иванова\",\"Анна\"\n\"Ёлкин\",\"Пётр\"\n\"Ли\",\"Анна\"",
        "1\tИванова\tАнна\tж\t01.02.2009\n2\tЁлкин\tПётр\tм\t03.04.2009\n3\tЛи\tАнна\tж\t05.06.2009",
        "1,Иванова Анна,11А\n2,Ёлкин Пётр,11А\n3,Ли Анна,11А",
        "Иванова Анна;Иванова Ольга\nЁлкин Пётр;Ёлкина Мария\nЛи Анна;Ли Ян",
        "Иванова Анна, Ёлкин Пётр, Ли Анна",
        "Иванова Анна, Ёлкин Пётр,\nЛи Анна.",
        "11А\nСписок\nСдают: Иванова Анна; Ёлкин Пётр; Ли Анна",
        "1. Иванова Анна\t3. Ли Анна\n2. Ёлкин Пётр",
        "1. Иванова Анна     3. Ли Анна\n2. Ёлкин Пётр",
        "№\tФИО\t№\tФИО\n1\tИванова Анна\t3\tЛи Анна\n2\tЁлкин Пётр",
        "1) Иванова Анна 2) Ёлкин Пётр 3) Ли Анна",
        "Девочки:\nИванова Анна\nМальчики:\n- Ёлкин Пётр\n2 группа\nЛи Анна",
        "Иванова Анна (2 группа)\nЁлкин Пётр — на дому\nЛи Анна 11Б",
        "1. Иванова Анна\n2. Ёлкин Пётр\nЛи Анна",
        "1. Иванова Анна\n2. Ёлкин Пётр\n3. Ли Анна\n\nСмирнова О. П.",
        "Иванова Анна\nЁлкин Пётр\nЛи Анна\nКлассный руководитель:\nСмирнова Ольга Петровна",
        "Учитель Смирнова Ольга\nИванова Анна\nЁлкин Пётр\nЛи Анна\nДиректор ______ Орлов О. О.\n01.09.2026",
        "Иванова (Орлова) Анна ОВЗ\nЁлкин Пётр +\nЛи Анна нет",
        "Иванова Анна\nН\nЁлкин Пётр\n5\nОрлов Олег (выбыл)\nЛи Анна\nВыбывшие\nКим Яна",
        "Добрый день\nИванова Анна\nЁлкин Пётр\nЛи Анна\nСпасибо большое\nС уважением,\nОльга Петровна",
        "Иванова Анна\n２. Ёлкин\tПётр\n3. Ли Анна",
        "Иванова, Анна\nЕ\u{308}лкин, Пе\u{308}тр\nЛи, Анна",
    ] {
        assert_eq!(names(list), NAMES, "{list}");
    }
}

#[test]
fn every_encoding_gives_the_same_names() {
    let text = NAMES.join("\r\n");
    let wide = |mark: &str, bytes: fn(u16) -> [u8; 2]| {
        format!("{mark}{text}").encode_utf16().flat_map(bytes).collect_vec()
    };
    let mut files = vec![wide("\u{feff}", u16::to_le_bytes), wide("\u{feff}", u16::to_be_bytes)];
    files.push(format!("\u{feff}{text}").into_bytes());
    for encoding in [encoding_rs::WINDOWS_1251, encoding_rs::IBM866, encoding_rs::KOI8_R] {
        files.push(encoding.encode(&text).0.into());
    }
    for file in files {
        assert_eq!(names(&file), NAMES, "{file:?}");
    }
    let unmarked = Class::read(wide("", u16::to_le_bytes)).unwrap_err();
    assert_eq!(unmarked.kind(), kamni::ErrorKind::Unreadable);
}

#[test]
fn a_spreadsheet_is_read_below_its_title() {
    let mut paper = Paper::new();
    paper.first().set((0, 2), "Журнал");
    (1..)
        .zip(["№", "Фамилия", "Имя", "Оценка"])
        .for_each(|(column, head)| paper.first().set((2, column), head));
    for (row, name) in (4..).zip(NAMES) {
        paper.first().put((row, 1), i64::from(row) - 3);
        (2..)
            .zip(name.split(' '))
            .for_each(|(column, part)| paper.first().set((row, column), part));
    }
    assert_eq!(names(paper.save()), NAMES);
}

#[test]
fn a_cover_sheet_is_passed_over_but_two_classes_are_not_guessed_between() {
    let book = |first: &[&str]| {
        let mut paper = Paper::new();
        paper.sheets.push(Leaf { name: "11Б".into(), ..Leaf::default() });
        for (sheet, lines) in paper.sheets.iter_mut().zip([first, &NAMES]) {
            (0..).zip(lines).for_each(|(row, line)| sheet.set((row, 0), line));
        }
        paper.save()
    };
    assert_eq!(names(book(&["Информатика", "Второе полугодие"])), NAMES);
    let error = Class::read(book(&["Орлов Олег", "Юдина Яна", "Попов Лев"])).unwrap_err();
    assert!(error.to_string().contains("more than one sheet"));
}

#[test]
fn a_quoted_cell_may_break_into_two_lines() {
    assert_eq!(names("№;\"Фамилия\nИмя\"\n1;\"Иванова\nАнна\"\n2;Ёлкин Пётр\n3;Ли Анна"), NAMES);
}

#[test]
fn an_odd_name_is_still_a_pupil() {
    let odd = [
        "../../x",
        "CON",
        "=1+1",
        "=HYPERLINK(\"a\",\"b\")",
        "Классен Иван",
        "Именнова Яна",
        "Годунов Борис",
        "Ли Анна",
        "Ли Анна",
        "Студентов Олег",
    ];
    assert_eq!(names(odd.join("\n")), odd);
    assert_eq!(names("Ученик 1\nУченик 2"), ["Ученик 1", "Ученик 2"]);
}

#[test]
fn what_is_no_list_is_refused_with_the_cause() {
    for (file, cause) in
        [("", "no names"), ("№;ФИО\n1;\n2;", "no names"), ("%PDF-1.7", "must be text")]
    {
        assert!(Class::read(file).unwrap_err().to_string().contains(cause), "{file}");
    }
    assert!(Class::read("Ли Анна\n".repeat(1001)).unwrap_err().to_string().contains("1000"));
}

#[test]
fn what_cannot_be_told_is_refused_with_the_cause() {
    let damaged = [b"\xFF", NAMES.join("\n").as_bytes()].concat();
    let files: [&[u8]; 3] = [
        "Иванова Анна\tОрлов Олег\nЁлкин Пётр\tЮдина Яна".as_bytes(),
        b"<html><table><tr><td>1</td></tr></table></html>",
        &damaged,
    ];
    insta::assert_snapshot!(in_both_languages(files.map(Class::read)));
}

#[test]
fn a_remark_is_kept_only_where_it_tells_namesakes_apart() {
    let class = Class::read("Девочки:\nЛи Анна (1 гр.)\nЛи Анна (2 гр.)\nКим Яна (2 гр.)").unwrap();
    assert!(class.names().eq(["Ли Анна (1 гр.)", "Ли Анна (2 гр.)", "Ким Яна"]));
    assert_eq!(class.left_out(), ["Девочки:", "(2 гр.)"]);
}

#[test]
fn a_list_in_any_one_style_keeps_every_pupil() {
    for list in [
        "Ким\nБелов\nОрлов\nДёмина\nЦой",
        "ким юлия\nбелов лев\nли ян\nорлов олег\nцой виктор",
        "Белов Лев\nО Максим\nЯшин Лев\nДёмина",
    ] {
        assert_eq!(names(list), list.lines().collect_vec());
    }
    assert_eq!(
        names("1. Белов Лев\n2. О Максим\n3. Учитель Илья"),
        ["Белов Лев", "О Максим", "Учитель Илья"]
    );
    assert_eq!(
        names("1. Ли Яна\nСергеевна\n2. Ким Лев Ильич"),
        ["Ли Яна Сергеевна", "Ким Лев Ильич"]
    );
    let across = "Тема;Ли Яна;Ким Лев;Цой Олег;Пак Ия\nИгры;1;0;1;1\nГрафы;1;1;1;1";
    assert_eq!(names(across), ["Ли Яна", "Ким Лев", "Цой Олег", "Пак Ия"]);
}

#[test]
fn every_case_holds() {
    for (file, case) in cases("lists") {
        match Class::read(std::fs::read(file).unwrap()) {
            Ok(class) => assert_eq!(json!(class.names().collect_vec()), case["names"], "{case}"),
            Err(error) => assert!(case["may_refuse"] == true, "{case}: {error}"),
        }
    }
}

#[test]
#[ignore = "needs LibreOffice"]
fn filtered_rows_are_left_out_in_every_format() {
    let is_filtered = |(file, _): &(PathBuf, _)| file.ends_with("filtered-rows.xlsx");
    let (file, case) = cases("lists").into_iter().find(is_filtered).unwrap();
    for format in ["ods", "xls"] {
        let saved = office::convert(&[std::fs::read(&file).unwrap()], format);
        assert_eq!(json!(names(&saved[0])), case["names"], "{format}");
    }
}
