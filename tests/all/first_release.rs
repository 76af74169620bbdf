//! A caller that was written against the first release. It names every public item of that release
//! with its exact type, so a change that would break such a program does not compile.

use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::io;
use std::ops::RangeInclusive;
use std::panic::{RefUnwindSafe, UnwindSafe};

use kamni::{
    Answer, CheckOptions, Class, Colours, Document, Error, ExplainOptions, Explanation,
    FeedbackOptions, Form, Game, GradebookOptions, Handout, HandoutOptions, Key, Lang, Notation,
    Palette, Part, ProgramForm, Report, Roll, Score, SheetOptions, Statement, Status, Style,
    Unread, Window,
};
use serde::Serialize;
use serde::de::DeserializeOwned;

type Fallible<T> = Result<T, Error>;
type Bytes = Vec<u8>;

/// Compiles only if each type has the traits, and those that the compiler gives by itself.
macro_rules! have {
    ($($kind:ty),+ => $($bounds:tt)+) => {{
        fn has<T: Clone + Debug + Send + Sync + Unpin + UnwindSafe + RefUnwindSafe + $($bounds)+>() {}
        $(has::<$kind>();)+
    }};
}

const _TRAITS: fn() = || {
    have!(Key, Class, Handout, Document, Statement => Sized);
    have!(CheckOptions, Colours, GradebookOptions, FeedbackOptions => Default);
    have!(HandoutOptions, SheetOptions, ExplainOptions => Default);
    have!(Game, Answer, Unread => Eq);
    have!(Style, Window => Default + Eq);
    have!(Form, Lang, Palette, ProgramForm => Copy + Default + Eq);
    have!(Part => Copy + Eq);
    have!(Report, Explanation => Serialize);
    have!(Roll => Default + Eq + Serialize);
    have!(Notation => Copy + Default + Eq + Serialize + DeserializeOwned);
    have!(Score => Copy + Eq + Hash + Display);
    have!(Status => Copy + Eq + Hash + Serialize);
    have!(Error => std::error::Error);
    have!(Colours => std::str::FromStr<Err = Error>);
};

const _VARIANTS: fn(Score) -> u32 = |score| {
    let _ = [Form::Lesson, Form::Worksheet, Form::Csv, Form::LessonPdf, Form::WorksheetPdf];
    let _ = [Notation::Signed, Notation::Outcome, Notation::Player, Notation::Letters];
    let _ = [Part::Scores, Part::Layers, Part::OneMove, Part::Live, Part::MoveTable, Part::Answers];
    let _ =
        [Status::Correct, Status::Wrong, Status::Incomplete, Status::Review, Status::Unreadable];
    let _ = [Lang::En, Lang::Ru];
    let _ = [Palette::Colour, Palette::Mono];
    let _ = [ProgramForm::Search, ProgramForm::Scores];
    // A caller may match a score with no `_` arm.
    match score {
        Score::Over | Score::Draw => 0,
        Score::Win(moves) | Score::Loss(moves) => moves,
    }
};

#[test]
fn a_game_is_read_solved_and_explained() -> Fallible<()> {
    let first: Option<&'static str> = Game::builtin_names().next();
    let game: Game = Game::builtin(first.unwrap())?;
    let text: String = game.to_toml();
    assert_eq!(Game::from_toml(text)?, game);

    let answers: Vec<Answer> = kamni::solve(&game)?;
    let answer = &answers[1];
    let found: (&str, Option<&[i64]>) = (answer.task(), answer.values());
    let limits: (Option<i64>, Option<&[i64]>) = (answer.searched_to(), answer.differs_from());
    assert_eq!((found, limits), (("20", Some(&[31, 34][..])), (None, None)));
    assert!(answer.is_complete() && answer.is_as_expected());
    let scores: Vec<Option<Score>> = kamni::scores(&game, &[[7_i64, 31]])?;
    assert_eq!(scores, [Some(Score::Win(2))]);

    let mut options = ExplainOptions::default();
    (options.at, options.depth) = (Some(vec![7_i64, 31]), Some(1_usize));
    (options.full, options.merge, options.large) = (false, true, false);
    (options.lang, options.notation) = (Lang::from_tag("ru").unwrap(), Notation::Signed);
    let explanation: Explanation = kamni::explain(&game, &options)?;
    let (text, picture, cut): (String, Option<String>, Option<String>) =
        (explanation.text(80_usize), explanation.svg(Palette::Mono), explanation.cut());
    assert!(text.contains("(7, 31)") && picture.is_some() && cut.is_none());
    assert!(explanation.score() == Some(Score::Win(2)) && explanation.is_as_expected());
    let program: String = kamni::program(&game, ProgramForm::Search, Lang::En)?;
    assert!(program.contains("def f("));
    Ok(())
}

#[test]
fn a_statement_is_read_or_refused() -> Fallible<()> {
    let rules = "Перед игроками лежит куча камней. За один ход игрок может добавить в кучу один \
        камень или увеличить количество камней в куче в два раза. Игра завершается в тот момент, \
        когда количество камней в куче становится не менее 29. Победителем считается игрок, \
        сделавший последний ход. В начальный момент в куче было S камней, 1 ≤ S ≤ 28.";
    let statement = Statement::read(format!("{rules}\nЗадание 19. Найдите самое красивое S."))?;
    let (game, unread): (&Game, &[Unread]) = (statement.game(), statement.unread());
    assert!(game.to_toml().contains("29"));
    let Unread { index, task, text, .. } = unread[0].clone();
    let (_, task, text): (usize, String, String) = (index, task, text);
    assert!(task == "19" && unread[0].message(Lang::En).contains(&text));

    let error: Error = Statement::read(format!("{rules} Камни тают.")).unwrap_err();
    let so_far: Option<String> = error.game_so_far(Lang::En);
    assert!(so_far.is_some() && error.message(Lang::En).contains("Камни тают"));
    let error: Error = Game::from_toml("moves = 1").unwrap_err().in_file("own.toml");
    assert!(error.to_string().starts_with("own.toml"));
    Ok(())
}

#[test]
fn a_sheet_is_written_and_checked() -> Fallible<()> {
    let game = Game::builtin("demo-2022")?;
    let mut window = Window::default();
    (window.rows, window.columns) = (Vec::<RangeInclusive<i64>>::new(), vec![1_i64..=28]);
    let mut options = SheetOptions::default();
    (options.form, options.lang, options.window) = (Form::Lesson, Lang::En, window);
    (options.only, options.layers) = (vec![Part::Scores], None::<u16>);
    (options.notation, options.palette) = (Notation::Signed, Palette::Colour);
    options.style = Style::from_toml("")?;
    let Document { bytes, notes, answers, .. } = kamni::sheet(&game, &options)?;
    let (file, notes, answers): (Bytes, Vec<String>, Vec<Answer>) = (bytes, notes, answers);
    assert!(notes.is_empty() && answers.len() == 3);

    let mut options = CheckOptions::default();
    (options.game, options.sheet) = (Some(game), None::<String>);
    (options.notation, options.colours) = (Some(Notation::Signed), "FFFF00=+1".parse::<Colours>()?);
    let report: Report = kamni::check(&file, &options);
    let (checked, pupil): (usize, Option<&str>) = (report.checked(), report.pupil());
    assert!(report.status() == Status::Correct && checked >= 28 && pupil.is_none());
    let _: (Vec<(&str, bool)>, String, Vec<String>) =
        (report.points(), report.summary(Lang::En), report.details(Lang::En));

    let mut options = FeedbackOptions::default();
    (options.lang, options.hints_only) = (Lang::En, true);
    let copy: Option<Bytes> = kamni::feedback("work.xlsx", &file, &report, &options)?;
    let mut options = GradebookOptions::default();
    options.lang = Lang::En;
    let gradebook: Bytes = kamni::gradebook(&[("work.xlsx", &report)], &options)?;
    assert!(copy.unwrap().starts_with(b"PK") && gradebook.starts_with(b"PK"));
    Ok(())
}

#[test]
fn homework_is_set_and_marked() -> Fallible<()> {
    let game = Game::builtin("demo-2022")?;
    let variants: Vec<Game> = kamni::variants(&game, 2_usize, 7_u64)?;
    assert_eq!(variants.len(), 2);
    let class = Class::from_names(["Иванова Анна", "Ёлкин Пётр"])?;
    assert!(class.names().eq(Class::read("Иванова Анна\nЁлкин Пётр")?.names()));
    assert_eq!(Class::unnamed(3_usize)?.names().count(), 0);

    let mut options = HandoutOptions::default();
    (options.seed, options.same) = (7_u64, false);
    (options.lang, options.notation) = (Lang::Ru, Notation::Signed);
    let Handout { files, notes, answers, .. } = kamni::handout(&game, &class, &options)?;
    let (files, _, _): (Vec<(String, Bytes)>, Vec<String>, Vec<Answer>) = (files, notes, answers);
    let key = Key::open(|name: &str| -> io::Result<Bytes> {
        let file = files.iter().find(|(path, _)| *path == format!("teacher/{name}"));
        Ok(file.ok_or(io::ErrorKind::NotFound)?.1.clone())
    })?;

    let (name, blank) = files.iter().find(|(path, _)| path.contains("Иванова")).unwrap();
    let reports: Vec<Report> = key.check(name, blank, &CheckOptions::default());
    let named = [(name.as_str(), &reports[0])];
    let roll: Roll = key.roll(&named);
    let lists: [&Vec<String>; 3] = [&roll.missing, &roll.twice, &roll.altered];
    assert_eq!(lists.map(Vec::len), [1, 0, 0]);
    let notes: Vec<String> = roll.notes(Lang::En);
    assert!(notes[0].contains("Ёлкин Пётр"));
    let gradebook: Bytes = key.gradebook(&named, &GradebookOptions::default())?;
    assert!(gradebook.starts_with(b"PK"));
    Ok(())
}
