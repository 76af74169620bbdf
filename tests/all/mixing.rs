//! A class's files, mixed at random with renamings, namesakes, duplicates, zips and litter.

use std::collections::BTreeSet;

use itertools::Itertools;
use kamni::{GradebookOptions, Marks, Role};
use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};

use crate::support::school::{File, NAMES, School};

const LATIN: [&str; 8] = [
    "Belov_Artyom",
    "volkova.daria",
    "IvanovPetr",
    "ivanov_p",
    "Maya Ivanova",
    "Tsoi Valentin",
    "valentina-tsoy",
    "Schukina",
];
const LITTER: [&str; 4] = ["~$дз.xlsx", ".DS_Store", "__MACOSX/._дз.xlsx", "Thumbs.db"];

struct Dice(ChaCha8Rng);

impl Dice {
    fn below(&mut self, count: usize) -> usize {
        self.0.next_u32() as usize % count
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).for_each(|index| items.swap(index, self.below(index + 1)));
    }
}

/// What each pupil may hand in: a right worksheet, a wrong one, an own table and a blank.
type Stock = Vec<[Vec<u8>; 4]>;

struct Mixed {
    files: Vec<File>,
    /// The path of each piece, with the number of the pupil who handed it in.
    truth: Vec<(String, usize)>,
}

fn spelling(dice: &mut Dice, pupil: usize) -> String {
    let [surname, name, _] = NAMES[pupil].split(' ').collect_array().unwrap();
    let initial = name.chars().next().unwrap();
    let text = match dice.below(8) {
        0 => surname.to_owned(),
        1 => format!("{name} {surname}"),
        2 => format!("{surname} {initial}. 11А"),
        3 => LATIN[pupil].to_owned(),
        4 => format!("Домашняя работа по информатике, задания 19-21, {surname} {name}"),
        5 => format!("{surname}_{name}").to_lowercase().replace('ё', "е"),
        6 => format!("{:02} {}", pupil + 1, NAMES[pupil]),
        _ => format!("дз {surname}{name}"),
    };
    if dice.below(4) == 0 {
        text.replace('ё', "е\u{308}").replace('й', "и\u{306}")
    } else {
        text
    }
}

fn mix(dice: &mut Dice, stock: &Stock) -> Mixed {
    let mut mixed = Mixed { files: Vec::new(), truth: Vec::new() };
    for piece in 0..14 {
        let (pupil, kind) = (dice.below(NAMES.len()), dice.below(7));
        // Only a name tells of a copy, so the copier is one whose surname no classmate has.
        let is_copier = kind >= 5 && [0, 1, 7].contains(&pupil);
        let (bytes, extension) = match kind {
            _ if is_copier => {
                (stock[(pupil + 1 + dice.below(7)) % 8][2 * (kind - 5)].clone(), "xlsx")
            }
            0..4 => (stock[pupil][kind].clone(), "xlsx"),
            _ => (format!("photo {piece}").into_bytes(), "jpg"),
        };
        let name = spelling(dice, pupil);
        let path = match dice.below(4) {
            0 => format!("{name}_{piece}_assignsubmission_file_/дз.{extension}"),
            1 if !is_copier => format!("Книга-{piece}.{extension}"),
            _ => format!("{piece}x/{name}.{extension}"),
        };
        for copy in 0..1 + usize::from(dice.below(5) == 0) {
            let path = if copy == 0 { path.clone() } else { format!("again/{path}") };
            let mut file = (path.clone(), bytes.clone());
            let mut whole = path;
            for depth in 0..dice.below(3) {
                let litter = (LITTER[dice.below(LITTER.len())], &b"?"[..]);
                let zip = kamni::zip([(&file.0[..], &file.1[..]), litter]).unwrap();
                file = (format!("z{piece}-{copy}-{depth}.zip"), zip);
                whole = format!("{}/{whole}", file.0);
            }
            mixed.files.push(file);
            mixed.truth.push((whole, pupil + 1));
        }
    }
    mixed.files.extend(LITTER.map(|name| (name.to_owned(), vec![0])));
    mixed
}

/// The number of the pupil that each file went to, and whether that is stated without a question.
fn owners(marks: &Marks) -> BTreeSet<(String, Option<usize>, bool)> {
    let pupils = marks.pupils().iter();
    let pairs =
        pupils.flat_map(|pupil| pupil.work.iter().map(move |&index| (pupil, &marks.work()[index])));
    let entry = |(pupil, work): (&kamni::Standing, &kamni::Work)| {
        let is_asked = work.report.questions().iter().any(|own| own.is_about_the_pupil());
        (work.path.display().to_string(), pupil.number, !is_asked && work.role != Role::Blank)
    };
    pairs.map(entry).collect()
}

/// `KAMNI_MIXES=5000 cargo test mixing -- --nocapture` tries more, and prints the counts.
#[test]
fn every_file_is_accounted_for_and_none_goes_astray() {
    let school = School::new();
    let stock = |number| {
        [
            school.solved(number).save(),
            school.flawed(number).save(),
            school.own(number).save(),
            school.blank(number),
        ]
    };
    let stock: Stock = (1..=NAMES.len()).map(stock).collect();
    let mixes = std::env::var("KAMNI_MIXES").map_or(20, |count| count.parse().unwrap());
    let (mut all, mut placed) = (0, 0);
    for seed in 0..mixes {
        let mut dice = Dice(ChaCha8Rng::seed_from_u64(seed));
        let Mixed { mut files, truth } = mix(&mut dice, &stock);
        let marks = school.mark(&files);
        let found = owners(&marks);
        assert_eq!(found.len(), marks.work().len(), "seed {seed}");
        assert!(
            found.iter().map(|own| &own.0).eq(truth.iter().map(|own| &own.0).sorted()),
            "seed {seed}"
        );
        for ((path, number, is_sure), (_, owner)) in found.iter().zip(truth.iter().sorted()) {
            assert!(!is_sure || *number == Some(*owner), "seed {seed}: {path} went to {number:?}");
            (all, placed) = (all + 1, placed + usize::from(*number == Some(*owner)));
        }

        dice.shuffle(&mut files);
        let (again, options) = (school.mark(&files), GradebookOptions::default());
        assert!(
            marks.gradebook(&options).unwrap() == again.gradebook(&options).unwrap(),
            "seed {seed}"
        );
    }
    println!("{placed} of {all} files went to their pupil");
    assert!(4 * placed > 3 * all);
}
