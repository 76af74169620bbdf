//! Trouble with the disk or the terminal loses nothing, and leaves no half-written file.

use std::fs;
use std::path::Path;

use tempfile::tempdir;

use crate::support::run;

/// Every file under a folder, with its contents.
fn contents(folder: &Path) -> Vec<(String, Vec<u8>)> {
    let entries = walkdir::WalkDir::new(folder).sort_by_file_name().into_iter().map(Result::unwrap);
    let files = entries.filter(|entry| entry.file_type().is_file());
    files.map(|file| (file.path().display().to_string(), fs::read(file.path()).unwrap())).collect()
}

#[test]
fn a_handout_with_one_file_in_the_way_replaces_none() {
    let folder = tempdir().unwrap();
    run(folder.path(), "handout demo-2022 --count 2 -o h");
    let key = folder.path().join("h/teacher/class.json");
    fs::remove_file(&key).and_then(|()| fs::create_dir(&key)).unwrap();
    let before = contents(folder.path());
    let second = run(folder.path(), "handout demo-2022 --count 2 --seed 1 -o h --force");
    assert!(second.code == 2 && second.err.contains("class.json"), "{}", second.err);
    assert!(before == contents(folder.path()));
}

#[test]
fn wildcards_are_expanded_where_the_shell_has_not() {
    let folder = tempdir().unwrap();
    for name in ["[11а]/1.xlsx", "[11а]/2.xlsx", "[11а]/~$2.xlsx"] {
        run(folder.path(), &format!("sheet demo-2022 -o {name}"));
    }
    assert_eq!(
        run(folder.path(), "check [11а]/*.xlsx --json").json()["files"].as_array().unwrap().len(),
        2
    );
    assert_eq!(
        run(folder.path(), "check *.ods --json").json()["files"][0]["reasons"][0]["id"],
        "no-such-file"
    );
}

#[cfg(unix)]
mod unix {
    use super::*;
    use crate::support::{Run, finish};

    /// Runs a shell script in which `$0` is kamni.
    fn script(folder: &Path, text: &str) -> Run {
        let mut shell = assert_cmd::Command::new("sh");
        finish(shell.current_dir(folder).env("KAMNI_LANG", "en").args([
            "-c",
            text,
            env!("CARGO_BIN_EXE_kamni"),
        ]))
    }

    #[test]
    fn a_disk_with_no_room_leaves_the_old_file() {
        let folder = tempdir().unwrap();
        run(folder.path(), "sheet demo-2022 -o a.xlsx");
        let before = contents(folder.path());
        let full = script(
            folder.path(),
            r#"trap "" XFSZ; ulimit -f 4; "$0" sheet demo-2021 -o a.xlsx --force"#,
        );
        assert!(full.code == 2 && full.err.contains("a.xlsx"), "{}", full.err);
        assert!(before == contents(folder.path()));
    }

    #[test]
    fn a_closed_pipe_is_no_error() {
        let folder = tempdir().unwrap();
        let piped = script(
            folder.path(),
            r#"("$0" solve demo-2021 --rows 1..300 --cols 1..300; echo $? >&2) | true"#,
        );
        assert_eq!(piped.err, "0\n");
    }

    #[test]
    fn an_interrupt_while_writing_leaves_the_handout_whole() {
        let folder = tempdir().unwrap();
        let text = r#"(until [ -d h ]; do :; done; kill -INT $$) >/dev/null 2>&1 &
            exec "$0" handout demo-2022 --same --count 50 -o h"#;
        script(folder.path(), text);
        let files = contents(folder.path());
        assert!(
            files.len() == 58 && files.iter().all(|(name, _)| !name.contains(".kamni")),
            "{}",
            files.len()
        );
    }
}
