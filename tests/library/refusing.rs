//! What the reader must refuse, and that nothing makes it panic or hang.

use std::io::Read;

use kudo::{Grid, ParseErrorKind};

use crate::reading::{LINE, read_all, rows};
use crate::support::forms::as_file;
use crate::support::random::Random;

/// The sample's rows after `edit`, one to a line.
fn edited(blank: &str, between: &str, edit: impl FnOnce(&mut Vec<String>)) -> String {
    let mut rows = rows(blank, between);
    edit(&mut rows);
    rows.join("\n")
}

#[test]
fn refusals_name_the_cause_and_the_place() {
    let json =
        |edit: fn(&mut Vec<String>)| format!("[[{}]]", edited("0", ",", edit).replace('\n', "],["));
    let short_beside_long =
        |rows: &mut Vec<String>| (rows[3], rows[4]) = ("00050700".into(), "0004000100".into());
    for (text, expected) in [
        (String::new(), "no puzzle found"),
        ("hello".into(), "no puzzle found"),
        ("PK\u{3}\u{4}\0\0".into(), "not text"),
        (LINE[1..].into(), "line 1 has 80 cells, expected 81"),
        (LINE.replacen('3', "e", 1), "r2c6 is \"e\""),
        ("1".repeat(256), "16×16"),
        (edited("0", "", short_beside_long), "row 4 has 8 cells, expected 9 (line 4)"),
        (edited("0", "", short_beside_long).replace('\n', "/"), "row 4 has 8 cells"),
        (
            edited("0", " ", |rows| {
                (rows[0], rows[1]) = (rows[0][2..].into(), format!("0 {}", rows[1]))
            })
            .replace('\n', ""),
            "rows of nine",
        ),
        (edited("0", " ", |rows| rows[1] = "10 0 0 0 3 0 8 5".into()), "row 2 has 8 cells"),
        (edited("0", " ", |rows| rows[1] = "0 0 0 0 0 3 10 8 5".into()), "r2c7 is 10"),
        (edited("0", "", |rows| rows[2] = "001O20000".into()), "r3c4 is \"O\""),
        (edited("0", ",", |rows| rows[2] = "0,0,1,0,2,0,0,0,".into()), "row 3 has 8 cells"),
        (edited("0", "", |rows| drop(rows.pop())), "8 rows"),
        (edited(".", "", |rows| rows[0] = "---------".into()), "8 rows"),
        (edited("0", "", |rows| rows.push("000000010".into())), "10 rows"),
        (edited("", ";", |rows| rows.push(";;;;;;;;".into())), "not clear which empty rows"),
        (edited("", ";", |rows| rows[1] = ";;;;;n/a;;8;5".into()), "r2c6 is \"n/a\""),
        (rows("", ",").concat(), "73 cells"),
        (edited("1249", " ", |_| {}), "pencil marks"),
        (edited("123456789", " ", |_| {}), "pencil marks"),
        ("1 0 0 4\n0 0 1 0\n0 1 0 0\n4 0 0 1".into(), "4×4"),
        ("[[1,0],[0,1]]".into(), "2×2"),
        (json(|rows| rows[3].truncate(15)), "row 4 has 8 cells, expected 9"),
        (json(|rows| rows[1].insert(0, '1')), "r2c1 is 10"),
        (json(|rows| rows[1].replace_range(..1, "-1")), "r2c1 is -1"),
        (json(|rows| rows[1].replace_range(..1, "1.5")), "r2c1 is 1.5"),
        (json(|rows| rows[1].replace_range(..1, "true")), "r2c1 is \"true\""),
        (json(|_| {}) + " 5", "broken at character 183: trailing characters"),
        (format!("{LINE}.0,{}.0", "123456789".repeat(9)), "line 1 has 83 cells"),
        ("puzzle,solution\n3.08501E+66,9.87654E+80".into(), "rounded the puzzle to 3.08501E+66"),
        (edited("0", "", |rows| rows[1].insert_str(0, "5. ")), "row 2 has 10 cells"),
        (
            edited("0", " ", |rows| {
                rows[1] = "10 0 0 0 3 0 8 5".into();
                rows.iter_mut().zip(1..).for_each(|(row, n)| row.insert_str(0, &format!("{n}. ")));
            }),
            "row 2 has 8 cells",
        ),
        (json(|_| {})[..150].into(), "never closed"),
        ("{\"cells\": 1}".into(), "no key named puzzle"),
        (
            format!("{{\"puzzle\":\"{LINE}\",\"puzzle\":\"{}\"}}", ".".repeat(81)),
            "different puzzles",
        ),
        (format!("{LINE}\n{LINE}"), "several puzzles"),
        (format!("{LINE}\n{}", &LINE[1..]), "after the puzzle, line 2 has 80 cells"),
        ("[".repeat(60_000), "never closed"),
        (format!("{}1{}", "{\"grid\":".repeat(5000), "}".repeat(5000)), "too many objects"),
    ] {
        let message =
            text.parse::<Grid>().map_or_else(|error| error.to_string(), |grid| format!("{grid:?}"));
        assert!(message.contains(expected), "{text:.400}\ngave: {message}");
    }
}

#[test]
fn the_place_is_also_given_as_numbers() {
    let error =
        format!("Title\n{}", edited("0", " ", |rows| rows[1] = "0 0 0 0 0 3 10 8 5".into()))
            .parse::<Grid>()
            .unwrap_err();
    assert_eq!((error.line(), error.row(), error.column()), (Some(3), Some(2), Some(7)));
}

#[test]
fn a_file_that_lost_its_line_breaks_is_never_read_as_its_first_puzzle() {
    let solution = LINE.parse::<Grid>().unwrap().solve().unwrap().grid().to_line();
    let array = format!("[[{}]]", rows("0", ",").join("],["));
    for record in [
        LINE.into(),
        format!("{LINE} 7.2"),
        format!("1,{LINE},{solution},17"),
        format!("{{\"puzzle\":\"{LINE}\"}}"),
        array,
    ] {
        let error = record.repeat(3).parse::<Grid>().unwrap_err();
        assert_eq!(error.kind(), ParseErrorKind::JoinedLines, "{record}: {error}");
    }
}

#[test]
fn endless_input_without_a_puzzle_is_refused() {
    for byte in [0, b'\n', b'[', b'<', b'7'] {
        let first = kudo::Puzzles::new(std::io::repeat(byte)).next();
        assert!(matches!(first, Some(Err(_))), "{byte}");
    }
}

#[test]
fn a_failing_input_is_reported_once() {
    struct Broken;
    impl Read for Broken {
        fn read(&mut self, _: &mut [u8]) -> std::io::Result<usize> {
            Err(std::io::Error::other("disk on fire"))
        }
    }
    let read = read_all(format!("{LINE}\n{LINE}\n123").as_bytes().chain(Broken));
    assert_eq!(read[2..], [Err("disk on fire".to_owned())]);
}

#[test]
fn damaged_files_and_arbitrary_bytes_never_panic() {
    let mut random = Random::new(23);
    let cells = random.solvable(30);
    let mut refused = 0;
    for round in 0..20_000 {
        let mut file = as_file(&[cells], &mut random);
        for _ in 0..=random.below(if round % 10 == 0 { 300 } else { 3 }) {
            let at = random.below(file.len());
            match random.below(4) {
                0 => file[at] = random.below(256) as u8,
                1 => file.insert(at, random.pick(b"[]{}\"|,;\t\n\\<>= 0.-#")),
                2 if file.len() > 1 => drop(file.remove(at)),
                _ => file.truncate(at.max(file.len() * 9 / 10) + 1),
            }
        }
        let records = read_all(&file[..]);
        assert!(!records.is_empty());
        assert!(
            records
                .iter()
                .filter_map(|record| record.as_ref().err())
                .all(|message| !message.contains(char::is_control))
        );
        refused += usize::from(records[0].is_err());
    }
    assert!(refused > 5000);
}

#[test]
fn a_row_that_lacks_a_bracket_is_named_by_its_line() {
    for (line, bracket) in (0..9).flat_map(|line| [(line, '['), (line, ']')]) {
        let mut rows: Vec<String> = rows("0", ",").iter().map(|row| format!("[{row}]")).collect();
        rows[line] = rows[line].replace(bracket, "");
        let text = format!("[{}]", rows.join(",\n"));
        let classic = text.parse::<Grid>().map(|grid| grid.to_line());
        let variant =
            text.parse::<kudo::variant::Puzzle>().map(|puzzle| puzzle.givens().rows().concat());
        let expected = LINE.parse::<Grid>().unwrap();
        // Where the rows are still plain to see, they may be read.
        let mut messages = Vec::new();
        match classic {
            Ok(read) => assert_eq!(read, expected.to_line()),
            Err(error) => messages.push(error.to_string()),
        }
        match variant {
            Ok(read) => assert_eq!(read, expected.rows().concat()),
            Err(error) => messages.push(error.to_string()),
        }
        for message in messages {
            let place = format!("line {}", line + 1);
            assert!(message.contains(bracket) && message.contains(&place), "{message}\n{text}");
        }
        assert_eq!(read_all(text.as_bytes()).len(), 1, "{text}");
    }
}

#[test]
fn a_picture_is_called_one() {
    let pictures: [&[u8]; 4] = [
        b"\xff\xd8\xff\xe0\0\x10JFIF\0",
        b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR",
        b"%PDF-1.7\n1 0 obj",
        b"<?xml version=\"1.0\"?>\n<svg xmlns=\"http://www.w3.org/2000/svg\"></svg>",
    ];
    for picture in pictures {
        let error = kudo::Puzzles::new(picture).next().unwrap().unwrap_err();
        assert!(error.to_string().contains("this is a picture"), "{error}");
    }
}
