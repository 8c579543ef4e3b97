//! What the reader must read.

use std::io::Read;

use kudo::{Grid, Puzzles};

use crate::support::cells::{to_grid, to_line};
use crate::support::forms::as_file;
use crate::support::random::Random;

pub const LINE: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

/// The sample's rows, with `blank` for a blank and `between` the cells.
pub fn rows(blank: &str, between: &str) -> Vec<String> {
    let cell = |symbol: char| if symbol == '.' { blank.to_owned() } else { symbol.to_string() };
    (0..9)
        .map(|row| LINE[row * 9..][..9].chars().map(cell).collect::<Vec<_>>().join(between))
        .collect()
}

pub fn read_all(input: impl Read) -> Vec<Result<Grid, String>> {
    Puzzles::new(input).map(|record| record.map_err(|error| error.to_string())).collect()
}

/// Hands over a byte at a time, as a slow pipe might.
struct Trickle<'a>(&'a [u8]);

impl Read for Trickle<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> std::io::Result<usize> {
        Read::take(&mut self.0, 1).read(buffer)
    }
}

#[test]
fn any_grid_in_any_form_reads_back_as_itself() {
    let mut random = Random::new(21);
    let pool: Vec<_> = (0..200).map(|nth| random.solvable([5, 17, 30, 60, 81][nth % 5])).collect();
    for round in 0..5000 {
        let grids: Vec<_> = (0..=random.below(3)).map(|_| random.pick(&pool)).collect();
        let file = as_file(&grids, &mut random);
        let expected: Vec<_> = grids.iter().map(|cells| Ok(to_grid(cells))).collect();
        assert_eq!(
            read_all(&file[..]),
            expected,
            "\n{}",
            String::from_utf8_lossy(&file).replace('\r', "\n")
        );
        if round % 10 == 0 {
            assert_eq!(read_all(Trickle(&file)), expected);
        }
    }
}

#[test]
fn what_the_library_prints_reads_back() {
    let mut random = Random::new(22);
    for givens in 0..=81 {
        let cells = random.solvable(givens);
        let grid = to_grid(&cells);
        assert_eq!(grid.to_line(), to_line(&cells));
        assert_eq!((grid.to_string().parse(), grid.to_line().parse()), (Ok(grid), Ok(grid)));
    }
}

#[test]
fn other_spellings_are_read() {
    let expected: Grid = LINE.parse().unwrap();
    let wrapped = |open: &str, rows: Vec<String>, close: &str| {
        rows.iter().map(|row| format!("{open}{row}{close}")).collect::<Vec<_>>()
    };
    let numbered = |rows: Vec<String>, between: &str| {
        rows.iter().zip(1..).map(|(row, n)| format!("{n}{between}{row}")).collect::<Vec<_>>()
    };
    for text in [
        format!("```json\n\"{LINE}\"\n```"),
        rows("", ";").join("\n").replace('3', "3E+00"),
        format!("[Puzzle]\n{}", rows(".", "").join("\n")),
        format!("2024-03-04\n{}\nSolved in 12:30", rows("0", "").join("\n")),
        format!("9 9\n{}", rows("0", " ").join("\n\n")),
        format!("2024\n{}", rows("0", " ").join("\n")),
        format!("Sudoku, easy\n\n{}", rows("0", ",").join(",\n")),
        format!("Puzzle 7;;;;;;;;\n{}", rows("", ";").join("\n")),
        format!("a,b,c,d,e,f,g,h,i\n{}\n,,,,,,,,\n", rows("0", ",").join("\n")),
        format!("0,1,2,3,4,5,6,7,8\n{}", rows("", ",").join("\n")),
        format!("```\n{}\n```", wrapped("\t", rows(".", " "), "").join("\n")),
        format!("board = [{}]", wrapped("[", rows("None", ", "), "]").join(", ")),
        format!("[{},]", wrapped("(", rows("0", ", "), ")").join(", ")),
        format!("array([{}], dtype=int8)", wrapped("[", rows("0", ", "), "]").join(",\n       ")),
        format!("[{}]", wrapped("[", rows("0", ". "), ".]").join("\n ")),
        format!("[{}]", wrapped("['", rows(".", "', '"), "']").join(",\n")),
        format!("{{{}}}", wrapped("{", rows("0", ","), "}").join(",")),
        format!("A = [{}];", rows("0", " ").join("; ")),
        format!("{{'name': 'x', 'puzzle': '{LINE}'}}"),
        format!("\"{}\"", rows("0", " ").join("\\n")),
        format!("{{\n  \"puzzle\": 7,\n  \"board\": \"{LINE}\"\n}}\n"),
        format!("{{\"seed\":1,\"puzzles\":[{{\"puzzle\":\"{LINE}\"}}],\"more\":[1]}}"),
        format!("<sudoku><puzzle>\n{}\n</puzzle></sudoku>", rows("0", " ").join("\n")),
        format!("name=x&puzzle={}", rows("0", "+").join("%0D%0A")),
        format!("https://example.com/play?bd={LINE}"),
        wrapped("[", rows("0", ", "), "]").join("\n"),
        wrapped(
            "",
            rows("0", "e+00 ").iter().map(|row| row.replace("e+", ".000e+")).collect(),
            ".000e+00",
        )
        .join("\n"),
        numbered(rows("0", ""), " ").join("\n"),
        numbered(rows("0", ""), ". ").join("\n"),
        numbered(rows(".", " "), ". ").join("\n"),
        format!("puzzle:\n{}", wrapped("  - [", rows("0", ", "), "]").join("\n")),
        wrapped("> > ", rows(".", ""), "").join("\n"),
        wrapped("> ", expected.to_string().lines().map(String::from).collect(), "").join("\n"),
        numbered(rows("", "\t"), "\t").join("\n"),
        rows("", ",").join(","),
        rows("0", ",").concat(),
        expected.to_string().replace('\n', ""),
    ] {
        assert_eq!(text.parse(), Ok(expected), "\n{text}");
    }
}

#[test]
fn a_bad_record_keeps_its_place() {
    let (short, object) = (&LINE[1..], format!("{{\"puzzle\":\"{LINE}\"}}"));
    let (block, solution) =
        (rows("0", "").join("\n"), LINE.parse::<Grid>().unwrap().solve().unwrap().grid().to_line());
    for (text, good) in [
        (format!("{LINE}\n\n# note\nhello\n{short}\n{LINE}"), &[true, false, false, true][..]),
        (format!("{short}\n{LINE}"), &[false, true]),
        (format!("{}\n{object}\n{{}}\n{object}", &object[..50]), &[false, true, false, true]),
        (format!("[null, \"{LINE}\", [1, 2], {object}]"), &[false, true, false, true]),
        (format!("{block}\n\n{}\n\n{block}", &block[10..]), &[true, false, true]),
        (
            format!("puzzle,solution\nn/a,\n{LINE},{solution}\n,{solution}\n{short},{solution}"),
            &[false, true, false, false],
        ),
        (format!("<a><game data=\"\"/><game data=\"{LINE}\"/>"), &[false, true, false]),
        (format!("{LINE}\n{}\n{LINE}", "1".repeat(300_000)), &[true, false, true]),
    ] {
        let read = read_all(text.as_bytes());
        assert_eq!(
            read.iter().map(Result::is_ok).collect::<Vec<_>>(),
            good,
            "{text:.400}\n{read:?}"
        );
    }
}

#[test]
fn a_list_longer_than_any_buffer_is_read_item_by_item() {
    let items = vec![format!("\"{LINE}\""); 10_000].join(",");
    for text in [format!("[{items}]"), format!("{{\"puzzles\": [{items}]}}")] {
        assert_eq!(read_all(text.as_bytes()), vec![Ok(LINE.parse().unwrap()); 10_000]);
    }
}
