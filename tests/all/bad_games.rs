//! A mistake in a game file gets an error that points at it and says what to type.

use kamni::Game;

use crate::support::{game, in_both_languages, toml_of};

const GOOD: [&str; 3] = ["start = [7, 'S']", "moves = ['+1', '*2']", "end = 'sum >= 77'"];

/// The good game with one key replaced or added.
fn with(line: &str) -> String {
    let key = line.split(' ').next().unwrap();
    let kept = GOOD.into_iter().filter(|good| !good.starts_with(&format!("{key} ")));
    toml_of(&kept.chain([line]).collect::<Vec<_>>().join("; "))
}

#[test]
fn the_error_shows_the_line_and_points_into_it() {
    let error =
        Game::from_toml(with("moves = ['−2', '/3 upp']")).unwrap_err().in_file("homework.toml");
    let expected = r#"homework.toml, line 3: unknown word `upp` in a move
  moves = ["−2", "/3 upp"]
                     ^^^ expected `up`, `exact`, `for`, `if` or `once`, in that order"#;
    assert_eq!(error.to_string(), expected);
}

#[test]
fn each_mistake_is_named_in_both_languages() {
    let nested = format!("end = '{}sum{} > 1'", "(".repeat(10_000), ")".repeat(10_000));
    let cases = [
        "moves = ['*3/2']",
        "moves = ['х2']",
        "moves = ['*1.5']",
        "moves = ['+1 up']",
        "moves = ['(a+1, b, 3)']",
        "moves = ['(x+1, b)']",
        "moves = ['+c']",
        "moves = ['+a for a in 1..2']",
        "moves = ['+k for k 1..2']",
        "moves = ['+']",
        "moves = ['x 2 3']",
        "moves = ['+1 $']",
        "moves = ['x > 1']",
        "moves = []",
        "moves = [[]]",
        "end = 'sum = 77'",
        "end = 77",
        "end = '1 < sum < 9'",
        "end = 'S >= 77'",
        "end = 'sum >= S + T'",
        "end = '>= 99999999999999999999'",
        &nested,
        "start = S",
        "start = [1, 2, 3, 4]",
        "start = 'A+B+C+D+E'",
        "start = ['K', 'M']; range = '1..5'",
        "range = '69..1'",
        "range = '1-69'",
        "where = 'K > 1'",
        "mooves = 1",
        "find = '+2'",
        "title = 'a'; title = 'b'",
        "title 'a'",
        "version = 2",
        "no_repeat = 'mine'",
        "players = ['Петя']",
        "[[ask]]; pick = 'min'",
        "[[ask]]; find = '2'",
        "[[ask]]; find = '+2'; pick = 'least'",
        "[[ask]]; find = 'winner'",
        "[[ask]]; find = '+2'; start = [1, 2]",
        "[[ask]]; find = '+2'; start = 'S'",
        "[[ask]]; find = '+2'; end = '>= 5'",
    ];
    let no_end = toml_of("start = 5; moves = ['-1']; last_wins = false");
    let errors = cases.map(with).into_iter().chain([no_end]).map(Game::from_toml);
    insta::assert_snapshot!(in_both_languages(errors));
}

#[test]
fn look_alike_characters_read_as_what_they_look_like() {
    let typed = game(
        "start = ['К', 'S']; moves = ['×2', '÷3 UP', '−1 if х ≥ у', '(а+1, b)']; end = 'Sum ≤ 9'",
    );
    assert_eq!(
        typed,
        game(
            "start = ['K', 'S']; moves = ['*2', '/3 up', '-1 if x >= y', '(a+1, b)']; end = 'sum <= 9'"
        )
    );
}

#[test]
fn a_file_saved_by_windows_is_the_same_game() {
    let text = with("title = 'Камни'");
    let crlf = text.replace('\n', "\r\n");
    let utf16: Vec<u8> =
        format!("\u{FEFF}{crlf}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    let cp1251 = encoding_rs::WINDOWS_1251.encode(&crlf).0.into_owned();
    for bytes in [format!("\u{FEFF}{crlf}").into_bytes(), utf16, cp1251] {
        assert_eq!(Game::from_toml(bytes).unwrap(), Game::from_toml(&text).unwrap());
    }
}

#[test]
fn a_word_processor_s_quotes_spaces_and_capitals_change_nothing() {
    let typed = "Title = \"Игра «Камни»\"\nSTART\u{A0}= [7,\u{A0}«S»]\nMoves = [“+1”, „*2“]\nEnd = ‘≥ 77’\nlast-wins = false";
    let plain = "title = 'Игра «Камни»'; start = [7, 'S']; moves = ['+1', '*2']; end = '>= 77'; last_wins = false";
    assert_eq!(Game::from_toml(typed).unwrap(), game(plain));
    let twice = Game::from_toml(format!("{typed}\nmoves = ['+3']")).unwrap_err().to_string();
    assert!(twice.contains("twice"), "{twice}");
}
