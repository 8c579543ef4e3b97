//! The reader's invariants, which need its events or its count of work.

use std::io::Read;

use super::event::{Entry, Event};
use super::record::{self, Record};
use super::records::{Records, classic};
use super::{Puzzles, fast, work};
use crate::test_support::forms::{as_file, as_json};
use crate::test_support::random::Random;

const LINE: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

fn events(input: impl Read) -> Vec<Event> {
    let mut puzzles = Records::classic(input);
    std::iter::from_fn(|| puzzles.next_event(&|| false).unwrap()).collect()
}

fn records(input: impl Read) -> Vec<Record> {
    let record = |event| match event {
        Event::Record(_, Entry(record, _)) => Some(record),
        Event::Skipped(..) => None,
    };
    events(input).into_iter().filter_map(record).collect()
}

/// Files in every form, in UTF-8 without a mark, with up to two bytes damaged.
fn files(seed: u64) -> impl Iterator<Item = Vec<u8>> {
    let mut random = Random::new(seed);
    let pool: Vec<_> = (0..50).map(|nth| random.solvable([17, 30, 60][nth % 3])).collect();
    let make = move |_| {
        let grids: Vec<_> = (0..=random.below(3)).map(|_| random.pick(&pool)).collect();
        let mut file = as_file(&grids, &mut random);
        let has_mark = file[0] >= 0xef;
        for _ in 0..random.below(3) {
            let at = random.below(file.len());
            file[at] = random.pick(b"[]{}\"|,;\t\n<>= 0.-#a");
        }
        (!has_mark).then_some(file)
    };
    (0..5000).filter_map(make)
}

#[test]
fn spans_cover_the_input_in_order() {
    for file in files(1) {
        let events = events(&file[..]);
        let mut covered = 0;
        for span in events.iter().map(Event::span) {
            assert!(span.start == covered && span.end >= span.start, "{events:?}");
            covered = span.end;
        }
        // Only an error may end the reading early.
        let gave_up = matches!(events.last(), Some(Event::Record(_, Entry(Err(_), _))));
        assert!(covered == file.len() as u64 || gave_up, "{}", String::from_utf8_lossy(&file));
    }
}

struct Pieces<'a>(&'a [u8], Random);

impl Read for Pieces<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        let size = self.1.pick(&[1, 2, 7, 81, 82, 300]);
        Read::take(&mut self.0, size).read(buffer)
    }
}

#[test]
fn any_chunking_reads_alike() {
    for (file, seed) in files(2).zip(0..) {
        let in_pieces = records(Pieces(&file, Random::new(seed)));
        assert_eq!(in_pieces, records(&file[..]), "{}", String::from_utf8_lossy(&file));
    }
}

#[test]
fn the_shortcuts_agree_with_the_general_path() {
    for file in files(3) {
        let general = records(&file[..]);
        let public: Vec<_> = Puzzles::new(&file[..]).map(Result::ok).collect();
        assert!(general.is_empty() || general.into_iter().map(|it| classic(it).ok()).eq(public));
    }
    let mut random = Random::new(4);
    let mut taken = 0;
    for round in 0..5000 {
        let mut text = as_json(&random.solvable(30), &mut random).replace('"', "").into_bytes();
        let at = random.below(text.len());
        text[at] = if round % 2 == 0 { text[at] } else { random.pick(b"0.,[ ") };
        if let Some(grid) = fast::read(&text) {
            // A label keeps it from the shortcut.
            assert_eq!(records(&[b"it = ", &text[..]].concat()[..]), [record::of_grid(grid)]);
            taken += 1;
        }
    }
    assert!(taken > 200);
}

fn bytes_visited(text: &str) -> usize {
    work::VISITED.set(0);
    events(text.as_bytes());
    let mut variants = Records::variants(text.as_bytes(), None);
    while variants.next_event(&|| false).unwrap().is_some() {}
    work::VISITED.get()
}

#[test]
fn work_grows_linearly_on_repeats_of_short_patterns() {
    const SMALL: usize = 3000;
    let atoms = [
        "1",
        "a",
        ".",
        ",",
        "\n",
        " ",
        "[",
        "]",
        "{",
        "}",
        "\"",
        ":",
        "'",
        "|",
        "-",
        "#",
        "=",
        "<a>",
        "<a/>",
        "\"a\":",
        "1 2 3 4 5 6 7 8 9\n",
        "\\",
        "%5B",
    ];
    let nine_rows: String = (0..9).map(|row| format!("{}\n", &LINE[row * 9..][..9])).collect();
    let starts = [
        String::new(),
        format!("{LINE}\n"),
        "id,puzzle\n".into(),
        format!("[\"{LINE}\","),
        "{\"puzzles\":[".into(),
        "\"".into(),
        "<r>".into(),
        "puzzle=".into(),
        nine_rows,
    ];
    let mut random = Random::new(5);
    let known =
        ["a. ", "{a':\n' }\n", "a,,,\"b\n", "{|{}", "|[][", "{\n\"a\":1} "].map(String::from);
    let drawn: Vec<String> =
        (0..100).map(|_| (0..=random.below(4)).map(|_| random.pick(&atoms)).collect()).collect();
    for (pattern, nth) in known.iter().chain(&drawn).zip(0..) {
        for start in starts.iter().filter(|_| nth < known.len() || random.below(4) == 0) {
            let [small, large] = [SMALL, 4 * SMALL].map(|size| {
                bytes_visited(&format!("{start}{}", pattern.repeat(size / pattern.len())))
            });
            assert!(large <= 5 * small, "{start:?} then {pattern:?}: {small}, then {large}");
        }
    }
}

#[test]
fn spaces_at_the_end_are_not_visited_again_for_each_record() {
    let objects = format!("{{\n\"puzzle\":\"{LINE}\"}}\n").repeat(600);
    let padded = format!("{objects}{}", " ".repeat(60_000));
    assert!(bytes_visited(&padded) < bytes_visited(&objects) + 20 * 60_000);
}
