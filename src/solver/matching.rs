//! Noticing that some digits of a unit have too few cells between them.
//!
//! Clause learning is blind to counting: to see that six digits cannot share five cells, it tries
//! their orders. So each unit keeps one way to place its digits, and mends it as cells are ruled out.

use super::cover::{CONSTRAINTS, FIRST_OF_UNITS};

/// For each unit and digit, the bit of a cell. No two digits of a unit have the same one.
pub struct Matching([[u16; 9]; 27]);

/// More `constraints` than there are `cells`, and none of them has any other option.
pub struct Shortage {
    pub constraints: Vec<usize>,
    pub cells: u16,
}

impl Matching {
    pub fn new() -> Self {
        Self([std::array::from_fn(|digit| 1 << digit); 27])
    }

    /// Moves every digit that has lost its cell, or else says why one cannot be moved.
    pub fn mend(&mut self, options_left: &[u16; CONSTRAINTS]) -> Result<(), Shortage> {
        let units = options_left[FIRST_OF_UNITS..].as_chunks::<9>().0;
        for (unit, (options, cells)) in units.iter().zip(&mut self.0).enumerate() {
            for digit in 0..9 {
                let cell = cells[digit];
                let mut tried = 0;
                if options[digit] & cell == 0 && !find_cell(digit, cell, options, cells, &mut tried)
                {
                    let confined = (0..9).filter(|&digit| options[digit] & !tried == 0);
                    let constraints = confined.map(|digit| FIRST_OF_UNITS + 9 * unit + digit);
                    return Err(Shortage { constraints: constraints.collect(), cells: tried });
                }
            }
        }
        Ok(())
    }
}

/// Gives `digit` the `vacant` cell, or that of a digit which can be moved in its turn.
fn find_cell(
    digit: usize,
    vacant: u16,
    options: &[u16; 9],
    cells: &mut [u16; 9],
    tried: &mut u16,
) -> bool {
    if options[digit] & vacant != 0 {
        cells[digit] = vacant;
        return true;
    }
    for other in 0..9 {
        let cell = cells[other];
        if options[digit] & cell & !*tried != 0 {
            *tried |= cell;
            if find_cell(other, vacant, options, cells, tried) {
                cells[digit] = cell;
                return true;
            }
        }
    }
    false
}
