//! The games of exam papers, problem banks and lessons in `tests/games`.

use kamni::{Form, Game, Lang, Part};

use crate::support::{check, corpus, values, write};

#[test]
fn all_462_answers_match() {
    let mut count = 0;
    for (name, text) in corpus() {
        let file: toml::Table = text.parse().unwrap();
        let expected = file["ask"]
            .as_array()
            .unwrap()
            .iter()
            .map(|ask| ask["answer"].clone().try_into().unwrap());
        let expected: Vec<Vec<i64>> = expected.collect();
        assert_eq!(values(&Game::from_toml(&text).unwrap()), expected, "{name}");
        count += expected.len();
    }
    assert_eq!(count, 462);
}

#[test]
fn every_game_is_written_back_as_itself() {
    for (name, text) in corpus() {
        let game = Game::from_toml(text).unwrap();
        assert_eq!(Game::from_toml(game.to_toml()).unwrap(), game, "{name}");
    }
}

#[test]
fn the_built_in_games_give_their_answers() {
    let names: Vec<&str> = Game::builtin_names().collect();
    assert!((2021..=2027).all(|year| names.contains(&format!("demo-{year}").as_str())));
    for name in names {
        let answers = kamni::solve(&Game::builtin(name).unwrap()).unwrap();
        assert!(
            answers.iter().all(|answer| answer.is_as_expected() && answer.is_complete()),
            "{name}"
        );
    }
}

#[test]
fn every_game_has_a_workbook_that_checks_and_a_worksheet_that_is_empty() {
    // The live matrix is large, and has tests of its own.
    let parts = vec![Part::Scores, Part::Layers, Part::OneMove, Part::MoveTable, Part::Answers];
    for ((name, text), lang) in corpus().into_iter().zip([Lang::Ru, Lang::En].into_iter().cycle()) {
        let game = Game::from_toml(text).unwrap();
        let lesson = check(
            &write(&game, |options| (options.lang, options.only) = (lang, parts.clone())),
            None,
        );
        assert_eq!(lesson["status"], "correct", "{name}: {lesson}");
        let blank = check(
            &write(&game, |options| (options.lang, options.form) = (lang, Form::Worksheet)),
            None,
        );
        assert_eq!(
            (&blank["status"], &blank["checked"]),
            (&"incomplete".into(), &0.into()),
            "{name}: {blank}"
        );
    }
}
