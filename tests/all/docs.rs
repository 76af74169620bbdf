//! The examples in the manual are true.

use kamni::Game;

#[test]
fn each_example_game_has_the_answer_that_it_shows() {
    let blocks = include_str!("../../docs/games.md").split("```toml").skip(1);
    let examples: Vec<&str> = blocks.map(|block| block.split("```").next().unwrap()).collect();
    assert!(examples.len() > 5);
    for example in examples {
        let answers = kamni::solve(&Game::from_toml(example).unwrap()).unwrap();
        assert!(
            example.contains("answer =") && answers[0].is_as_expected(),
            "{example}\n{:?}",
            answers[0].values()
        );
    }
}
