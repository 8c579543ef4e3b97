//! Two plain backtrackers that share no code with Kudo. Cells are in reading order, 0 for a blank.

pub type Cells = [u8; 81];

fn box_of(cell: usize) -> usize {
    cell / 27 * 3 + cell % 9 / 3
}

fn fits(cells: &Cells, cell: usize, digit: u8) -> bool {
    let corner = cell / 27 * 27 + cell % 9 / 3 * 3;
    let peers = |i: usize| [cell / 9 * 9 + i, i * 9 + cell % 9, corner + i / 3 * 9 + i % 3];
    (0..9).flat_map(peers).all(|peer| peer == cell || cells[peer] != digit)
}

pub fn has_duplicates(cells: &Cells) -> bool {
    (0..81).any(|cell| cells[cell] != 0 && !fits(cells, cell, cells[cell]))
}

/// Whether `solution` is full, valid, and keeps every given of `puzzle`.
pub fn solves(solution: &Cells, puzzle: &Cells) -> bool {
    let keeps_givens =
        puzzle.iter().zip(solution).all(|(&given, &digit)| given == 0 || given == digit);
    keeps_givens && !solution.contains(&0) && !has_duplicates(solution)
}

/// Last blank first, digits ascending. Its first solution is, by definition, *the* solution.
pub fn defining_solution(puzzle: &Cells) -> Option<Cells> {
    fn fill(cells: &mut Cells) -> bool {
        let Some(cell) = cells.iter().rposition(|&value| value == 0) else { return true };
        for digit in 1..=9 {
            cells[cell] = digit;
            if fits(cells, cell, digit) && fill(cells) {
                return true;
            }
        }
        cells[cell] = 0;
        false
    }
    let mut cells = *puzzle;
    (!has_duplicates(&cells) && fill(&mut cells)).then_some(cells)
}

/// Row, column and box bitmasks, branching on the cell with the fewest candidates.
pub fn count(puzzle: &Cells, limit: u64) -> u64 {
    fn search(blanks: &mut [usize], used: &mut [u16; 27], limit: u64) -> u64 {
        let units = |cell: usize| [cell / 9, 9 + cell % 9, 18 + box_of(cell)];
        let free = |cell: usize| units(cell).iter().fold(0x1ff, |free, &unit| free & !used[unit]);
        let mut best = None;
        for (at, &cell) in blanks.iter().enumerate() {
            let size = free(cell).count_ones();
            if best.is_none_or(|(_, least)| size < least) {
                best = Some((at, size));
                if size <= 1 {
                    break;
                }
            }
        }
        let Some((at, _)) = best else { return 1 };
        blanks.swap(0, at);
        let (cell, mut found) = (blanks[0], 0);
        let mut digits: u16 = free(cell);
        while digits != 0 && found < limit {
            let bit = digits & digits.wrapping_neg();
            digits ^= bit;
            units(cell).iter().for_each(|&unit| used[unit] ^= bit);
            found += search(&mut blanks[1..], used, limit - found);
            units(cell).iter().for_each(|&unit| used[unit] ^= bit);
        }
        found
    }
    let mut used = [0; 27];
    for cell in (0..81).filter(|&cell| puzzle[cell] != 0) {
        for unit in [cell / 9, 9 + cell % 9, 18 + box_of(cell)] {
            if used[unit] >> (puzzle[cell] - 1) & 1 == 1 {
                return 0;
            }
            used[unit] |= 1 << (puzzle[cell] - 1);
        }
    }
    let mut blanks: Vec<usize> = (0..81).filter(|&cell| puzzle[cell] == 0).collect();
    search(&mut blanks, &mut used, limit)
}
