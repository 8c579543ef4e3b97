//! Writes a grid in the many ways that people do, at random.

use super::random::Random;

/// The cells of a grid of any size, in reading order, with 0 for a blank.
type Cells = [u8];

fn rows(cells: &Cells, blank: &str, digit: impl Fn(u8) -> String) -> Vec<Vec<String>> {
    let cell = |&value: &u8| if value == 0 { blank.to_owned() } else { digit(value) };
    cells.chunks(cells.len().isqrt()).map(|row| row.iter().map(cell).collect()).collect()
}

/// One symbol a cell: `1` to `9`, and then letters.
fn plain(cells: &Cells, blank: &str) -> Vec<Vec<String>> {
    // Above 23×23, x could be taken for a letter.
    let blank = if cells.len() > 81 && blank.eq_ignore_ascii_case("x") { "." } else { blank };
    rows(cells, blank, |digit| {
        char::from_digit(digit.into(), 36).unwrap().to_ascii_uppercase().into()
    })
}

fn numbers(cells: &Cells, blank: &str) -> Vec<Vec<String>> {
    rows(cells, blank, |digit| digit.to_string())
}

fn each(rows: &[Vec<String>], line: impl Fn(usize, &[String]) -> String) -> Vec<String> {
    rows.iter().enumerate().map(|(at, row)| line(at, row)).collect()
}

fn box_height(side: usize) -> usize {
    (2..=side.isqrt()).rfind(|height| side.is_multiple_of(*height)).unwrap_or(side)
}

fn box_width(side: usize) -> usize {
    if box_height(side) == side { side } else { side / box_height(side) }
}

fn boxes(row: &[String], inside: &str, between: &str) -> String {
    row.chunks(box_width(row.len())).map(|part| part.join(inside)).collect::<Vec<_>>().join(between)
}

fn bands(lines: &[String], rule: &str) -> String {
    let bands: Vec<_> = lines.chunks(box_height(lines.len())).map(|band| band.join("\n")).collect();
    bands.join(&format!("\n{rule}\n"))
}

/// A grid of several lines, without a title or a final newline.
pub fn as_block(cells: &Cells, random: &mut Random) -> String {
    let symbols = plain(cells, random.pick(&["0", ".", "_", "-", "*", "x", "X", "·"]));
    let delimiter = random.pick(&[",", ";", "\t"]);
    let side = symbols.len();
    let labels = |first: u8| (first..).take(side).map(|it| it.to_string()).collect::<Vec<_>>();
    let letters: Vec<String> = ('A'..).take(side).map(String::from).collect();
    // A frame with spaces for blanks needs boxes.
    let form = Some(random.below(11)).filter(|&form| form != 4 || box_width(side) < side);
    match form.unwrap_or(0) {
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
            let names = if random.below(2) == 0 { letters } else { labels(1) };
            let lines =
                each(&symbols, |at, row| format!("{} │ {} │", names[at], boxes(row, " ", " │ ")));
            format!(
                "    {}\n{rule}\n{}\n{rule}",
                boxes(&labels(1), " ", "   "),
                bands(&lines, rule)
            )
        }
        4 => {
            let (rule, lines) = (
                "+-------+-------+-------+",
                each(&plain(cells, " "), |_, row| format!("| {} |", boxes(row, " ", " | "))),
            );
            format!("{rule}\n{}\n{rule}", bands(&lines, rule))
        }
        5 => {
            let lines = each(&numbers(cells, " "), |_, row| format!("| {} |", row.join(" | ")));
            format!("| {} |\n|{}\n{}", letters.join(" | "), "---|".repeat(side), lines.join("\n"))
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
            format!(",{}\n{}", labels(0).join(","), lines.join("\n"))
        }
        8 => format!(
            "[{}]",
            each(&numbers(cells, "0"), |_, row| format!("[{}]", row.join(" "))).join("\n ")
        ),
        9 => format!(
            "int grid[{side}][{side}] = {{\n{}\n}};",
            each(&numbers(cells, "0"), |at, row| format!("  {{{}}}, // row {at}", row.join(", ")))
                .join("\n")
        ),
        _ => {
            let wide = rows(cells, "０", |digit| {
                let figures = digit.to_string();
                figures.chars().map(|it| char::from_u32(0xfee0 + u32::from(it)).unwrap()).collect()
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
        0 => nested(numbers(cells, random.pick(&["0", "null"]))),
        1 => nested(rows(cells, random.pick(&["\".\"", "\"\""]), |digit| format!("\"{digit}\""))),
        2 => format!("[{}]", numbers(cells, "0").concat().join(",")),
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
        4 if symbols.len() == 9 => each(&symbols, |_, row| row.join(" ")).concat(),
        _ => run,
    }
}

/// A whole file that holds these grids.
pub fn as_file(grids: &[impl AsRef<Cells>], random: &mut Random) -> Vec<u8> {
    let mut all = |write: fn(&Cells, &mut Random) -> String| {
        grids.iter().map(|cells| write(cells.as_ref(), random)).collect::<Vec<_>>()
    };
    let (blocks, values, lines) = (all(as_block), all(as_json), all(as_line));
    let runs = grids.iter().map(|cells| plain(cells.as_ref(), "0").concat().concat());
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
