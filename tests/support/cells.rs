//! Between the oracles' plain arrays, text and Kudo's grids.

use std::path::PathBuf;

use kudo::Grid;

use super::oracle::Cells;

pub fn to_grid(cells: &Cells) -> Grid {
    let rows: [[u8; 9]; 9] = std::array::from_fn(|row| cells.as_chunks().0[row]);
    Grid::try_from(rows).unwrap()
}

pub fn to_cells(grid: &Grid) -> Cells {
    grid.rows().as_flattened().try_into().unwrap()
}

/// The cells of a line's first 81 characters, read without Kudo's reader.
pub fn from_line(line: &str) -> Cells {
    std::array::from_fn(|cell| line.as_bytes()[cell].saturating_sub(b'0'))
}

pub fn to_line(cells: &Cells) -> String {
    cells.iter().map(|&value| if value == 0 { '.' } else { char::from(b'0' + value) }).collect()
}

/// The folder that holds `data/` and `forms/`, if there is one.
pub fn corpus() -> Option<PathBuf> {
    std::env::var_os("KUDO_CORPUS").map(PathBuf::from)
}

/// The lines of one of the corpus's data files.
pub fn corpus_lines(name: &str) -> Vec<String> {
    let folder = corpus().expect("KUDO_CORPUS must name the corpus folder");
    let path = [folder.join("data"), folder].map(|folder| folder.join(format!("{name}.txt")));
    let text = path.iter().find_map(|path| std::fs::read_to_string(path).ok());
    text.unwrap_or_else(|| panic!("cannot read {}", path[0].display()))
        .lines()
        .map(str::to_owned)
        .collect()
}
