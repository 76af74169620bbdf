//! A class's files as they are handed in: zips, litter, the key among them, and a change of mind.

use std::io::{Cursor, Write};
use std::path::Path;

use itertools::Itertools;
use kamni::{
    Audience, Class, ErrorKind, Handout, HandoutOptions, Input, Lang, MarkOptions, Marks, Pile,
    Stage, Status, Watch,
};

use crate::support::{demo, write};

fn workbook() -> Vec<u8> {
    write(&demo("demo-2022"), |options| options.only = vec![kamni::Part::Scores])
}

fn marked(files: Vec<(&str, Vec<u8>)>) -> Marks {
    let mut pile = Pile::default();
    for (name, bytes) in files {
        pile.add_found(Path::new(""), Input::from_bytes(name, bytes));
    }
    pile.mark(&MarkOptions::default()).unwrap()
}

fn verdicts(marks: &Marks) -> Vec<(&str, Status)> {
    marks.work().iter().map(|work| (work.path.to_str().unwrap(), work.report.status())).collect()
}

fn handout() -> Handout {
    let class = Class::from_names(["Иванова Анна", "Ёлкин Пётр"]).unwrap();
    kamni::handout(&demo("demo-2022"), &class, &HandoutOptions::default()).unwrap()
}

/// A zip as Windows writes it: its names are in a code page, and no flag says which.
fn zip_in(encoding: &'static encoding_rs::Encoding, names: &[&str]) -> Vec<u8> {
    let raw = names.iter().map(|name| encoding.encode(name).0).collect_vec();
    let stand_ins = ('a'..).zip(&raw).map(|(c, raw)| c.to_string().repeat(raw.len())).collect_vec();
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for name in &stand_ins {
        archive.start_file(name.as_str(), zip::write::SimpleFileOptions::default()).unwrap();
        archive.write_all(b"?").unwrap();
    }
    let mut bytes = archive.finish().unwrap().into_inner();
    for (stand_in, raw) in stand_ins.iter().zip(&raw) {
        let windows = bytes.windows(raw.len());
        for at in windows.positions(|window| window == stand_in.as_bytes()).collect_vec() {
            bytes[at..at + raw.len()].copy_from_slice(raw);
        }
    }
    bytes
}

#[test]
fn zips_within_zips_are_opened_and_litter_is_skipped() {
    let work = workbook();
    let inner = kamni::zip([("anna.xlsx", &work[..]), ("__MACOSX/._anna.xlsx", b"?")]).unwrap();
    let outer = kamni::zip([("11a/late.ZIP", &inner[..]), ("11a/Thumbs.db", b"?")]).unwrap();
    let marks = marked(vec![("all.zip", outer), ("~$boris.xlsx", vec![0]), ("renamed.zip", work)]);
    let expected =
        [("all.zip/11a/late.ZIP/anna.xlsx", Status::Correct), ("renamed.zip", Status::Correct)];
    assert_eq!(verdicts(&marks), expected);
}

#[test]
fn a_zip_that_cannot_be_opened_costs_one_row() {
    let whole = kamni::zip([("anna.xlsx", &workbook()[..])]).unwrap();
    let wrap = |inner: Vec<u8>, _| kamni::zip([("again.zip", &inner[..])]).unwrap();
    let marks = marked(vec![
        ("cut.zip", whole[..whole.len() / 2].to_vec()),
        ("empty.zip", kamni::zip([]).unwrap()),
        ("deep.zip", (0..4).fold(whole.clone(), wrap)),
        ("whole.zip", whole),
    ]);
    let statuses = verdicts(&marks).into_iter().map(|(_, status)| status).collect_vec();
    assert_eq!(
        statuses,
        [Status::Unreadable, Status::Unreadable, Status::Unreadable, Status::Correct]
    );
    let reasons = marks.work().iter().take(3).flat_map(|work| {
        [Lang::En, Lang::Ru]
            .map(|lang| format!("{}: {}", work.name, work.report.details(lang).join(" ")))
    });
    insta::assert_snapshot!(reasons.collect_vec().join("\n"));
}

#[test]
fn names_in_a_zip_are_read_in_any_russian_code_page() {
    let classes: [&[&str]; 3] = [
        &["Иванова Анна.xlsx", "Ёлкин Пётр.xlsx", "Щукина Юлия.xlsx"],
        &["Кузнецов.xlsx"],
        &["домашняя работа/петров.xlsx"],
    ];
    for encoding in [encoding_rs::IBM866, encoding_rs::WINDOWS_1251, encoding_rs::UTF_8] {
        for names in classes {
            let marks = marked(vec![("a.zip", zip_in(encoding, names))]);
            let read = verdicts(&marks).into_iter().map(|(path, _)| &path["a.zip/".len()..]);
            assert_eq!(read.collect_vec(), names, "{}", encoding.name());
        }
    }
}

#[test]
fn the_key_is_found_in_a_handout_its_folder_or_a_zip_of_either() {
    let handout = handout();
    let all = handout.entries().map(|file| (file.path, file.bytes)).collect_vec();
    let own = all.iter().filter_map(|(path, bytes)| Some((path.strip_prefix("teacher/")?, *bytes)));
    for files in [own.collect_vec(), all] {
        let loose = files.iter().map(|(path, bytes)| Input::from_bytes(path, bytes.to_vec()));
        let zipped = Input::from_bytes("key.zip", kamni::zip(files.clone()).unwrap());
        for given in [loose.collect(), vec![zipped]] {
            let mut pile = Pile::default();
            pile.set_key(kamni::Key::find(Path::new(""), given).unwrap());
            let roll = pile.mark(&MarkOptions::default()).unwrap().roll().unwrap();
            assert_eq!(roll.missing, ["Иванова Анна", "Ёлкин Пётр"]);
        }
    }
}

#[test]
fn exactly_the_teachers_folder_is_for_the_teacher() {
    let handout = handout();
    assert_eq!(handout.entries().count(), handout.files.len());
    for file in handout.entries() {
        let is_secret = file.purpose.audience() == Audience::Teacher;
        assert_eq!(is_secret, file.path.starts_with("teacher/"), "{}", file.path);
    }
}

#[test]
fn marking_tells_its_progress_and_can_be_cancelled() {
    let mut pile = Pile::default();
    (0..3).for_each(|number| pile.add(Input::from_bytes(format!("{number}.xlsx"), Vec::new())));
    let (tell, heard) = std::sync::mpsc::channel();
    let mut options = MarkOptions::default();
    options.watch = Watch::default().telling(move |progress| tell.send(progress).unwrap());
    pile.mark(&options).unwrap();
    let heard = heard.try_iter().inspect(|progress| assert_eq!(progress.stage, Stage::Marking));
    assert!(heard.map(|own| (own.done, own.total)).sorted().eq([(1, 3), (2, 3), (3, 3)]));

    options.watch.cancel();
    assert_eq!(pile.mark(&options).unwrap_err().kind(), ErrorKind::Cancelled);
}
