//! The examples in the manual are true.

use std::fs;
use std::path::Path;

use kamni::Game;
use tempfile::tempdir;

use crate::statements::usual;
use crate::support::{command, finish, run};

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

#[test]
fn each_command_in_the_manual_runs() {
    let root = Path::new(env!("CARGO_MANIFEST_DIR"));
    let docs = fs::read_dir(root.join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = docs.filter(|path| path.is_file()).chain([root.join("README.md")]);
    let mut count = 0;
    for page in pages {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), tempdir().unwrap());
        fs::write(folder.path().join("problem.txt"), usual()).unwrap();
        fs::write(folder.path().join("11a.txt"), "Белова Анна\nВолков Борис").unwrap();
        run(folder.path(), "sheet demo-2021 --blank -o returned/a.xlsx");
        let blocks = text.split("```sh").skip(1).filter_map(|block| block.split("```").next());
        for line in blocks.flat_map(str::lines).filter(|line| line.starts_with("kamni ")) {
            let done = finish(command(folder.path()).args(&shlex::split(line).unwrap()[1..]));
            assert!(
                done.code == 0 || (done.code == 1 && line.contains(" check ")),
                "{line}: {}",
                done.err
            );
            count += 1;
        }
        for link in text.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next()) {
            let is_there =
                link.starts_with("https://") || page.parent().unwrap().join(link).exists();
            assert!(is_there, "{}: {link}", page.display());
        }
    }
    assert!(count > 20);
}
