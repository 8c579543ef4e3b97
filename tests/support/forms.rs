//! Writes a grid in the many ways that people do, at random.

use super::oracle::Cells;
use super::random::Random;

fn rows(cells: &Cells, blank: &str, digit: impl Fn(u8) -> String) -> Vec<Vec<String>> {
    let cell = |&value: &u8| if value == 0 { blank.to_owned() } else { digit(value) };
    cells.chunks(9).map(|row| row.iter().map(cell).collect()).collect()
}

fn plain(cells: &Cells, blank: &str) -> Vec<Vec<String>> {
    rows(cells, blank, |digit| digit.to_string())
}

fn each(rows: &[Vec<String>], line: impl Fn(usize, &[String]) -> String) -> Vec<String> {
    rows.iter().enumerate().map(|(at, row)| line(at, row)).collect()
}

fn boxes(row: &[String], inside: &str, between: &str) -> String {
    row.chunks(3).map(|triad| triad.join(inside)).collect::<Vec<_>>().join(between)
}

fn bands(lines: &[String], rule: &str) -> String {
    lines.chunks(3).map(|band| band.join("\n")).collect::<Vec<_>>().join(&format!("\n{rule}\n"))
}

/// A grid of several lines, without a title or a final newline.
pub fn as_block(cells: &Cells, random: &mut Random) -> String {
    let symbols = plain(cells, random.pick(&["0", ".", "_", "-", "*", "x", "X", "·"]));
    let delimiter = random.pick(&[",", ";", "\t"]);
    match random.below(11) {
        0 => {
            let between = random.pick(&["", " ", "  ", "\u{a0}", ",", ", ", ";", "\t", "|"]);
            each(&symbols, |_, row| row.join(between)).join("\n")
        }
        1 => bands(
            &each(&symbols, |_, row| boxes(row, " ", " | ")),
            random.pick(&["------+-------+------", "", "---------------------"]),
        ),
        2 => bands(
            &each(&symbols, |_, row| boxes(row, "", "|")),
            random.pick(&["---+---+---", "-----------"]),
        ),
        3 => {
            let rule = "  ├───────┼───────┼───────┤";
            let first = random.pick(b"A1");
            let lines = each(&symbols, |at, row| {
                format!("{} │ {} │", char::from(first + at as u8), boxes(row, " ", " │ "))
            });
            format!("    1 2 3   4 5 6   7 8 9\n{rule}\n{}\n{rule}", bands(&lines, rule))
        }
        4 => {
            let (rule, lines) = (
                "+-------+-------+-------+",
                each(&plain(cells, " "), |_, row| format!("| {} |", boxes(row, " ", " | "))),
            );
            format!("{rule}\n{}\n{rule}", bands(&lines, rule))
        }
        5 => {
            let lines = each(&plain(cells, " "), |_, row| format!("| {} |", row.join(" | ")));
            format!(
                "| A | B | C | D | E | F | G | H | I |\n|{}\n{}",
                "---|".repeat(9),
                lines.join("\n")
            )
        }
        6 => {
            let quote = random.pick(&["", "\""]);
            let fields =
                rows(cells, &format!("{quote}{quote}"), |digit| format!("{quote}{digit}{quote}"));
            each(&fields, |_, row| row.join(delimiter)).join("\n")
        }
        7 => {
            let lines = each(&rows(cells, "", |digit| format!("{digit}.0")), |at, row| {
                format!("{at},{}", row.join(","))
            });
            format!(",0,1,2,3,4,5,6,7,8\n{}", lines.join("\n"))
        }
        8 => format!(
            "[{}]",
            each(&plain(cells, "0"), |_, row| format!("[{}]", row.join(" "))).join("\n ")
        ),
        9 => format!(
            "int grid[9][9] = {{\n{}\n}};",
            each(&plain(cells, "0"), |at, row| format!("  {{{}}}, // row {at}", row.join(", ")))
                .join("\n")
        ),
        _ => {
            let wide = rows(cells, "０", |digit| {
                char::from_u32(0xff10 + u32::from(digit)).unwrap().to_string()
            });
            each(&wide, |at, row| format!("Row {}: {}", at + 1, row.join("\u{3000}"))).join("\n")
        }
    }
}

pub fn as_json(cells: &Cells, random: &mut Random) -> String {
    let nested = |rows: Vec<Vec<String>>| {
        format!("[{}]", each(&rows, |_, row| format!("[{}]", row.join(","))).join(", "))
    };
    let value = match random.below(5) {
        0 => nested(plain(cells, random.pick(&["0", "null"]))),
        1 => nested(rows(cells, random.pick(&["\".\"", "\"\""]), |digit| format!("\"{digit}\""))),
        2 => format!("[{}]", plain(cells, "0").concat().join(",")),
        3 => format!(
            "[{}]",
            each(&plain(cells, "."), |_, row| format!("\"{}\"", row.concat())).join(",")
        ),
        _ => format!("\"{}\"", plain(cells, ".").concat().concat()),
    };
    match random.pick(&["", "", "puzzle", "board", "grid", "sudoku"]) {
        "" => value,
        key => format!("{{\"id\": 12, \"{key}\": {value}, \"note\": \"a [b\"}}"),
    }
}

pub fn as_line(cells: &Cells, random: &mut Random) -> String {
    let symbols = plain(cells, random.pick(&["0", ".", "_", "-", "*", "x"]));
    let run = symbols.concat().concat();
    match random.below(7) {
        0 => format!("00015097c6c3 {run}  7.2"),
        1 => format!("{run} # 2024-03-04"),
        2 => each(&symbols, |_, row| row.concat()).join(random.pick(&[" ", "/", ",", "|"])),
        3 => symbols.concat().join(random.pick(&[" ", ",", "\t"])),
        4 => each(&symbols, |_, row| row.join(" ")).concat(),
        _ => run,
    }
}

/// A whole file that holds these grids.
pub fn as_file(grids: &[Cells], random: &mut Random) -> Vec<u8> {
    let mut all = |write: fn(&Cells, &mut Random) -> String| {
        grids.iter().map(|cells| write(cells, random)).collect::<Vec<_>>()
    };
    let (blocks, values, lines) = (all(as_block), all(as_json), all(as_line));
    let runs = grids.iter().map(|cells| plain(cells, "0").concat().concat());
    let text = match random.below(8) {
        0 | 1 => blocks
            .iter()
            .enumerate()
            .map(|(at, block)| format!("Grid {at:02}\n{block}\n"))
            .collect(),
        2 => format!("# Puzzles of 2024\n{}", blocks.join("\n\n")),
        3 => values.join("\n"),
        4 => format!("[\n{}\n]", values.join(",\n")),
        5 => format!("{}\n{}\n", grids.len(), lines.join("\n")),
        6 => format!(
            "id,puzzle,clues\n{}",
            runs.map(|run| format!("7,\"{run}\",17\n")).collect::<String>()
        ),
        _ => format!(
            "<?xml version=\"1.0\"?>\n<opensudoku>{}</opensudoku>",
            runs.map(|run| format!("<game data=\"{run}\"/>\n")).collect::<String>()
        ),
    };
    let text = text.replace('\n', random.pick(&["\n", "\r\n", "\r"]));
    let marked = || std::iter::once(0xfeff).chain(text.encode_utf16());
    match random.below(5) {
        0 => marked().flat_map(u16::to_le_bytes).collect(),
        1 => marked().flat_map(u16::to_be_bytes).collect(),
        2 => format!("\u{feff}{text}").into_bytes(),
        _ => text.into_bytes(),
    }
}
