//! Statements in Russian. The sentences are this project's own.

use std::fs;

use itertools::Itertools;
use kamni::{Game, Lang, Statement};
use serde_json::json;
use tempfile::tempdir;

use crate::support::{command, finish, run, values};

const OPENING: &str = "Петя и Ваня играют в такую игру. Перед ними лежит куча камней.";
const MOVES: &str =
    "За один ход игрок может добавить в кучу два камня или утроить количество камней.";
const EXAMPLE: &str = "Например, из 7 камней можно получить 9 или 21.";
const END: &str = "Игра заканчивается, как только в куче становится не меньше сорока трёх камней.";
const WINNER: &str = "Побеждает тот, кто сделал последний ход.";
const START: &str = "В начале игры в куче S камней, 1 ≤ S ≤ 42.";
const TASKS: [&str; 3] = [
    "Задание 19. Назовите наименьшее S, при котором Ваня побеждает первым ходом при любой игре Пети.",
    "Задание 20. Укажите все значения S, при которых Петя не может победить первым ходом, но может победить вторым ходом независимо от игры Вани.",
    "Задание 21. Сколько имеется значений S, при которых у Вани есть выигрышная стратегия?",
];

pub fn usual() -> String {
    [OPENING, MOVES, EXAMPLE, END, WINNER, START].iter().chain(&TASKS).join("\n")
}

fn read(text: &str) -> Statement {
    Statement::read(text).unwrap_or_else(|error| panic!("{text}\n{error}"))
}

/// The game file on one line, as [`crate::support::game`] takes it.
fn file(text: &str) -> String {
    read(text).game().to_toml().replace('\n', "; ").replace('"', "'")
}

fn refusal(text: &str) -> String {
    Statement::read(text).map(|_| file(text)).expect_err(text).to_string()
}

fn cases(table: &str) -> impl Iterator<Item = (&str, &str)> {
    table
        .lines()
        .filter(|line| !line.trim().is_empty())
        .map(|line| line.trim().split_once(" => ").unwrap())
}

#[test]
fn a_statement_gives_its_game_and_its_answers() {
    let text = file(&usual());
    assert!(
        text.contains("start = ['S']; range = '1..42'; moves = ['+2', '*3']; end = 'sum >= 43'"),
        "{text}"
    );
    assert_eq!(values(read(&usual()).game())[..2], [vec![13], vec![11, 12]]);
}

#[test]
fn moves_are_read() {
    let table = "
        добавить 1, 4 или одиннадцать камней => '+1', '+4', '+11'
        а) положить в кучу 2 камня; б) увеличить число камней вдвое => '+2', '*2'
        увеличить количество камней на 3 камня либо в 2 или 4 раза увеличить кучу => refused
        убрать от двух до пяти камней => '-k for k in 2..5'
        добавить в кучу 1–3 камня => '+k for k in 1..3'
        увеличить количество камней в 2-3 раза => refused
        увеличить количество камней в 3/2 раза (с округлением вниз) => refused
        убрать 1/2 камней (с округлением вверх) => refused
        умножить количество камней на 1,5 => refused
        убрать 1 камень, если в куче чётное число камней; убрать 2 камня, если количество камней кратно трём; иначе убрать 3 камня => refused
        добавить 1 камень или добавить 3 камня, если в куче чётное число камней; добавить 2 камня => refused
        добавить 1 камень, если в куче чётное число камней; иначе добавить 2 камня или удвоить количество камней => refused
        если в куче чётное число камней: добавить 1 камень; добавить 2 камня => refused
        а) убрать 1 камень, добавить 3 камня; б) удвоить количество камней => refused
        сделать одно из двух действий: убрать 1 камень, добавить 3 камня или удвоить количество камней => refused
        взять сто двадцать один камень => '-121'
        уменьшить количество камней в 3 раза (результат округляется вверх) => '/3 up'
        уменьшить количество камней втрое. Дробная часть отбрасывается => '/3'
        убрать треть камней, если их => refused
        убрать треть камней, если количество камней кратно трём; иначе убрать 1 камень => 'x*2/3 exact', '-1 if not (x%3 == 0)'
        убрать 1 камень или, если в куче чётное число камней, убрать половину => '-1', '/2 exact'
        если в куче больше 9 камней, убрать 2 камня или убрать 1 камень => refused
        убрать половину камней => refused
        уменьшить количество камней в 2 раза => refused
        уменьшить количество камней в 2 раза. Например, из 9 камней можно получить 5 => '/2 up'
        уменьшить количество камней в 2 раза. Например, из 8 камней можно получить 4 => refused
        увеличить количество камней в 1,5 раза => refused
        добавить 1 камень и удвоить количество камней => refused
        добавить 2 или 5 камней. После каждого хода в куче должно быть не более 50 камней => '+2 if x + 2 <= 50', '+5 if x + 5 <= 50'
        добавить 2 или 5 камней. Добавлять 5 камней можно только если количество камней нечётно => '+2', '+5 if x%2 == 1'
        добавить от 1 до 3 камней. Нельзя повторять последний ход соперника => '+1', '+2', '+3'";
    for (moves, expected) in cases(table) {
        let text = format!("{OPENING} За один ход игрок может {moves}. {END} {WINNER} {START}");
        match expected {
            "refused" => {
                assert!(refusal(&text).contains(moves.split('.').next().unwrap()), "{moves}")
            }
            _ => {
                assert!(file(&text).contains(&format!("moves = [{}]", expected)), "{}", file(&text))
            }
        }
    }
}

#[test]
fn two_and_three_heaps_are_read() {
    let table = "
        добавить в первую кучу 2 камня или удвоить количество камней во второй куче => ['(a + 2, b)', '(a, b*2)']
        добавить в каждую кучу по 3 камня => ['(a + 3, b + 3)']
        добавить в любую кучу столько камней, сколько их в другой куче => ['+y']
        добавить в меньшую кучу 1 камень. Если количество камней в кучах одинаково, можно добавить в любую кучу 2 камня => ['+1 if x < y', '+2 if x == y']";
    let text = |moves: &str, start: &str| {
        format!(
            "Игрок может {moves}. Выигрывает тот, после хода которого сумма камней в кучах больше 30. Изначально {start}."
        )
    };
    for (moves, expected) in cases(table) {
        let file = file(&text(moves, "в одной куче пять камней, а в другой — S"));
        assert!(
            file.contains(&format!(
                "start = [5, 'S']; range = '1..'; moves = {expected}; end = 'sum > 30'"
            )),
            "{file}"
        );
    }
    let both = text("добавить в одну из куч 1 камень", "в кучах было (1; S) камней");
    let both = both.replace("сумма камней в кучах", "количество камней в обеих кучах");
    assert!(file(&both).contains("end = 'sum > 30'"));
    assert!(
        file(&text("добавить в одну из куч 1 камень", "в кучах было (1; S; 3S) камней"))
            .contains("[1, 'S', '3*S']")
    );
    for moves in [
        "добавить в меньшую кучу 1 камень",
        "добавить в третью кучу 1 камень",
        "добавить в первую кучу 1 камень или удвоить их количество",
        "если в первой куче меньше 10 камней, добавить в неё 5 камней",
        "добавить в каждую из трёх куч 1 камень",
    ] {
        assert!(
            refusal(&text(moves, "в первой куче 5 камней, во второй S"))
                .contains("more than one way")
        );
    }
}

#[test]
fn an_end_that_does_not_say_which_heaps_is_refused() {
    for end in [
        "суммарное количество камней в двух кучах больше 30",
        "количество камней в кучах становится одинаковым",
        "в куче больше 30 камней",
        "во всех кучах больше 30 камней",
        "в куче не остаётся камней",
        "в первой куче 9 камней или во второй куче 9 камней, и сумма камней чётна",
    ] {
        let text = format!(
            "{MOVES} Игра завершается, когда {end}. {WINNER} Изначально в кучах было (1; 2; S) камней."
        );
        assert!(refusal(&text).contains(end), "{end}");
    }
}

#[test]
fn a_question_that_may_lean_on_another_is_left_unread() {
    let table = "
        Задание 20. Изначально в кучах было (5; S) камней. ASK ASK => 1
        Задание 20. Известно, что игра началась в позиции (5, S). ASK ASK => 1
        Задание 20. Известно, что Петя не может выиграть за один ход. ASK ASK => 1
        Задание 20. Изначально в кучах было (5; S) камней. ASK Задание 21. Для игры, описанной в задании 20, ask => 1
        Задание 19. ASK Задание 20. Изначально в кучах было (5; S) камней. ASK Задание 21. Для игры, описанной в задании 19, ask => none
        Задание 20. Для начальной позиции (5, S) ask Задание 21. Для игры, описанной в задании 20, ask => 1
        Задание 20. Известно, что Петя не может выиграть за один ход. а) ASK б) ASK в) ASK => 1 2
        Задание 20. Изначально в кучах было (K; S) камней. Найдите два наименьших различных значения K + S, при которых у Пети есть выигрышная стратегия. => 0
        Задание 20. Найдите S, при котором выполняются два условия: — Петя не может выиграть за один ход. — Петя победит при какой угодно погоде. => 0 1
        Задание 20. ASK ASK => none
        Задание 20. Найдите наименьшее количество камней в куче, при котором у Пети есть выигрышная стратегия. => 0";
    let ask = "наименьшее S, при котором у Пети есть выигрышная стратегия.";
    for (tasks, expected) in cases(table) {
        let tasks = tasks
            .replace("ASK", &format!("Найдите {ask}"))
            .replace("ask", &format!("найдите {ask}"));
        let text = format!(
            "{MOVES} Игра завершается, когда сумма камней больше 30. {WINNER} Изначально в кучах было (7; S) камней. {tasks}"
        );
        let unread = read(&text).unread().iter().map(|unread| unread.index).collect_vec();
        assert_eq!(
            unread,
            expected.split(' ').flat_map(str::parse::<usize>).collect_vec(),
            "{tasks}"
        );
    }
}

#[test]
fn ends_are_read() {
    let table = "
        в куче 40–45 камней. Побеждает тот, кто сделал последний ход => end = 'sum >= 40 and sum <= 45'
        в куче более 40 камней. Побеждает тот, кто сделал последний ход => end = 'sum > 40'; ;
        в куче не более 40 камней. Побеждает тот, кто первым получил кучу, в которой меньше 41 камня => end = 'sum <= 40'; ;
        в куче 1 000 000 или больше камней. Игрок, сделавший последний ход, проигрывает => 'sum >= 1000000'; last_wins = false
        количество камней превысит 40. Если при этом в куче чётное число камней, то побеждает игрок, сделавший последний ход, иначе побеждает его соперник => last_wins = 'sum%2 == 0'; ;
        в куче более 40 камней. Побеждает тот, кто сделал последний ход. Если при этом в куче более 60 камней, то победителем становится противник; считается, что противник сделал ход => last_wins = 'not (sum > 60)'; forfeit_counts = true
        в куче более 40 камней => who wins
        в куче не менее 40 камней. Побеждает игрок, получивший ровно 40 камней => disagree
        в куче более 40 камней. Если при этом в куче менее 50 камней, побеждает тот, кто сделал последний ход => who wins
        в куче более 40 камней. Побеждает игрок, первым получивший 40 или больше камней => disagree";
    for (end, expected) in cases(table) {
        let text = format!(
            "{MOVES} Игра завершается, когда {end}. Изначально в куче S камней. {}",
            TASKS[1]
        );
        let found = if expected.contains('=') { file(&text) } else { refusal(&text) };
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn questions_are_read_or_reported() {
    let table = "
        Известно, что Ваня победил своим первым ходом после ошибочного хода Пети. При каком наибольшем S это возможно? => find = 'blunder'; pick = 'max'
        Найдите три наименьших значения S, при которых Петя выигрывает не более чем за два хода. => find = '+1 or +2'; pick = '3 smallest'
        Найдите сумму всех S, при которых Ваня может выиграть первым или вторым ходом при любой игре Пети, но у него нет стратегии, позволяющей выиграть первым ходом. => find = '-2'; pick = 'sum'
        Укажите значение S, при котором Петя выигрывает третьим ходом. Если таких значений несколько, запишите наибольшее. => find = '+3'; pick = 'max'
        Найдите наименьшее и наибольшее значения S, при которых у Пети есть выигрышная стратегия. Запишите их по убыванию. => find = 'win'; pick = 'min and max'; descending = true
        Найдите наибольшее S, при котором Петя не может выиграть за один ход. => find = 'not +1'
        Найдите наибольшее S, при котором Петя не может выиграть за два хода. => find = 'not (+1 or +2)'
        Известно, что Ваня победил первым ходом после неудачного хода Пети. При каких S это возможно? В задачах такого типа неудачным считается такой ход Пети, после которого он проиграет, хотя мог бы выиграть, или он проиграет быстрее, чем мог бы, если бы старался затянуть игру. => find = 'blunder and not -1'
        Петя ошибся. Найдите наименьшее S, при котором Ваня выиграет своим первым ходом. => unread
        Для начальной позиции (5) укажите, кто из игроков имеет выигрышную стратегию. => start = [5]; find = 'winner'
        При S = 8 определите, у кого из игроков есть выигрышная стратегия. => start = [8]; find = 'winner'
        Найдите S, при котором Ваня может выиграть своим первым ходом. => unread
        Найдите S, при котором Петя может выиграть за три хода. => unread
        Найдите S, при котором Петя выигрывает вторым ходом при любой игре Пети. => unread
        Найдите среднее арифметическое значений S, при которых Петя выигрывает первым ходом. => unread
        Известно, что Ваня выиграл четвёртым ходом. Укажите наименьшее S, при котором это возможно. => unread
        Известно, что Ваня победил не сразу. Найдите S, при котором Петя выигрывает первым ходом. => unread
        Найдите S, при котором Петя выигрывает первым ходом. В ответе запишите удесятерённое значение. => unread
        Найдите K, при котором Петя выигрывает первым ходом. => unread";
    for (question, expected) in cases(table) {
        let text = usual().replace(TASKS[1], &format!("Задание 20. {question}"));
        let unread = read(&text)
            .unread()
            .iter()
            .map(|unread| (unread.index, unread.text.clone()))
            .collect_vec();
        match expected {
            "unread" => assert_eq!(unread, [(1, question.to_owned())]),
            _ => assert!(
                file(&text).contains(&format!("task = '20'; {expected}")),
                "{question}\n{}",
                file(&text)
            ),
        }
    }
}

#[test]
fn a_task_s_limit_narrows_the_range_and_a_pass_is_a_move() {
    let with =
        |limit: &str| file(&usual().replace("Задание 21.", &format!("Задание 21. {limit}.")));
    assert!(with("S — чётное число").contains("range = '1..42'; where = 'S%2 == 0'"));
    assert!(with("S > 25").contains("range = '26..42'"));
    assert!(refusal(&usual().replace("1 ≤ S", "1 ≤ K, S")).contains("1 ≤ K, S"));
    let passing =
        usual().replace(EXAMPLE, "").replace("или утроить", "или пропустить ход или утроить");
    assert!(file(&passing).contains("allow_idle = true"));
}

#[test]
fn other_players_take_their_cases_and_their_turn() {
    let text = usual()
        .replace("Петя", "Баба Яга")
        .replace("Пети", "Бабы Яги")
        .replace("Ваня", "Кощей")
        .replace("Вани", "Кощея");
    assert_eq!(file(&text).replace("players = ['Баба Яга', 'Кощей']; ", ""), file(&usual()));
    let swapped = file(&usual().replace(MOVES, &format!("Первый ход делает Ваня. {MOVES}")));
    assert!(
        swapped.contains("players = ['Ваня', 'Петя']")
            && swapped.contains("task = '19'; find = '+1'"),
        "{swapped}"
    );
}

#[test]
fn copying_changes_nothing() {
    let text = usual();
    let utf16 = format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect_vec();
    let ansi = encoding_rs::WINDOWS_1251.encode(&text.replace('≤', "<=")).0.into_owned();
    let forms = [
        text.replace(' ', "\r\n"),
        text.replace(' ', "\u{A0}"),
        text.replace([' ', '\n'], ""),
        text.replace('ё', "е").replace('й', "и\u{306}"),
        text.replace("личе", "ли\u{AD}че").replace("выигр", "вы-\nигр"),
        text.replace('о', "o").replace('с', "c").replace('≤', "⩽"),
        text.replace("может добавить", "может:\n— добавить")
            .replace(" или утроить", ";\n• утроить"),
        format!("(И. И. Иванов) {text}\nОтвет: ______."),
        TASKS
            .map(|task| {
                format!("{} {OPENING} {MOVES} {END} {WINNER} {START} {}", &task[..18], &task[18..])
            })
            .join("\n"),
    ];
    for form in forms.map(String::into_bytes).into_iter().chain([utf16, ansi]) {
        let statement = Statement::read(&form).unwrap_or_else(|error| panic!("{error}"));
        assert_eq!(statement.game(), read(&text).game(), "{}", String::from_utf8_lossy(&form));
    }
}

#[test]
fn an_unknown_rule_is_refused_wherever_it_is_put() {
    let rules = [
        "Каждый третий ход пропускается",
        "Нельзя оставлять в куче ровно 13 камней",
        "Петя ходит дважды подряд",
        "А если в куче 13 камней, то можно добавить 10 камней",
        "По пятницам камни тают",
        "Известно, что камни тают",
        "Известно, что утраивать дважды запрещено",
        "Например, Ваня вправе спрятать камень",
        "Если в куче 20 камней, Петя выиграл",
        "Найдите способ играть так, чтобы не повторять ходы",
    ];
    let text = usual();
    for rule in rules {
        let stops = text.match_indices(['.', '?']).map(|(at, _)| at + 1);
        for at in stops.chain([0]) {
            let spoilt = format!("{} {rule}. {}", &text[..at], &text[at..]);
            assert!(refusal(&spoilt).contains(rule), "{spoilt}");
        }
        for (at, _) in text[..text.find("Задание").unwrap()].match_indices([' ', '.']) {
            refusal(&format!("{}, {}, {}", &text[..at], rule.to_lowercase(), &text[at..]));
        }
    }
    assert!(
        refusal(&format!("{text} Нельзя повторять свой предыдущий ход."))
            .contains("among the questions")
    );
}

#[test]
fn no_word_of_the_rules_can_be_dropped_or_doubled_to_another_game_unnoticed() {
    let text = usual();
    let words = text.split_whitespace().collect_vec();
    let rules = |game: &Game| {
        game.to_toml().lines().skip_while(|line| !line.starts_with("start")).take(4).join("; ")
    };
    for at in 0..words.iter().position(|word| *word == "Задание").unwrap() {
        let doubled = [&words[..=at], &words[at..]].concat().join(" ");
        let dropped = [&words[..at], &words[at + 1..]].concat().join(" ");
        for statement in [doubled, dropped].iter().filter_map(|text| Statement::read(text).ok()) {
            assert_eq!(rules(statement.game()), rules(read(&text).game()), "{}", words[at]);
        }
    }
}

#[test]
fn an_example_and_a_range_test_the_reading() {
    assert!(refusal(&usual().replace("9 или 21", "9 или 14")).contains("own example"));
    assert!(refusal(&usual().replace("≤ 42", "≤ 43")).contains("S = 43"));
}

#[test]
fn hostile_text_is_refused() {
    let deep =
        format!("Игра завершается, когда {}x > 1{}.", "(".repeat(10_000), ")".repeat(10_000));
    let long = format!("{MOVES} {}", "Игрок может добавить 1 камень или ".repeat(1_000));
    for text in [deep, long, "9".repeat(39_000), "я".repeat(50_000), String::new(), "(-".into()] {
        assert!(Statement::read(text).is_err());
    }
}

#[test]
fn every_command_takes_a_statement() {
    let folder = tempdir().unwrap();
    fs::write(folder.path().join("задача.txt"), usual()).unwrap();
    let piped = finish(command(folder.path()).args(["solve", "-", "--json"]).write_stdin(usual()));
    assert_eq!((piped.code, &piped.json()["answers"][0]["values"]), (0, &json!([13])));
    for arguments in [
        "sheet задача.txt --blank -o a.xlsx",
        "explain задача.txt",
        "handout задача.txt --count 2",
        "solve задача.txt --save игра.toml",
    ] {
        assert_eq!(run(folder.path(), arguments).code, 0, "{arguments}");
    }
    assert_eq!(
        run(folder.path(), "check a.xlsx --game задача.txt --json").json()["files"][0]["status"],
        "incomplete"
    );
    assert_eq!(run(folder.path(), "solve задача.txt --save игра.toml").code, 2);
    assert_eq!(run(folder.path(), "solve задача.txt --save задача.txt --force").code, 2);
    fs::rename(folder.path().join("игра.toml"), folder.path().join("игра.toml.txt")).unwrap();
    assert_eq!(run(folder.path(), "solve игра.toml.txt --json").json(), piped.json());
}

#[test]
fn an_unknown_question_is_null_and_a_refusal_offers_the_game_so_far() {
    let folder = tempdir().unwrap();
    let put = |text: String| fs::write(folder.path().join("a.txt"), text).unwrap();
    put(usual().replace(TASKS[1], "Задание 20. Какова самая долгая партия?"));
    let solved = run(folder.path(), "solve a.txt --json");
    let answers = solved.json()["answers"]
        .as_array()
        .unwrap()
        .iter()
        .map(|a| json!([a["task"], a["values"].is_null()]))
        .collect_vec();
    assert_eq!(
        (solved.code, json!(answers)),
        (1, json!([["19", false], ["20", true], ["21", false]]))
    );
    let sheet = run(folder.path(), "sheet a.txt");
    assert!(sheet.code == 1 && sheet.err.contains("Какова самая долгая партия?"));

    put(format!("{MOVES} {END} {WINNER} {START} Какова самая долгая партия?"));
    assert_eq!(
        run(folder.path(), "solve a.txt --json").json()["answers"].as_array().unwrap().len(),
        1
    );

    let text = usual().replace(END, &format!("Камни тают. {END}"));
    put(text.clone());
    let refused = run(folder.path(), "solve a.txt --save a.toml");
    assert!(
        refused.code == 2
            && refused.err.contains("“Камни тают.”")
            && refused.err.contains(r#"moves = ["+2", "*3"]"#)
    );
    let saved = fs::read_to_string(folder.path().join("a.toml")).unwrap();
    assert_eq!(Some(&saved), Statement::read(text).unwrap_err().game_so_far(Lang::En).as_ref());
    assert!(saved.starts_with("# ") && Game::from_toml(saved).unwrap() == *read(&usual()).game());
}
