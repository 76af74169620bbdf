//! Class lists as schools have them.

use itertools::Itertools;
use kamni::Class;

use crate::support::{Leaf, Paper};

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
