//! The turns and reflections that leave a puzzle as it is, as they do a blank board with rules about
//! all of it. A guess that is wrong from the start is wrong in each of its images too.

use super::digits::Digits;
use super::domains::Cell;
use super::model::Model;

#[derive(Clone, Copy)]
pub struct Symmetry {
    size: Cell,
    transposes: bool,
    reverses_rows: bool,
    reverses_columns: bool,
    /// 1 changes places with N, 2 with N − 1, and so on.
    reverses_digits: bool,
}

impl Symmetry {
    /// Those of a puzzle. Propagators cannot be compared, so a puzzle with any is taken to have none.
    pub fn all_of(model: &Model, start: &[Digits]) -> Vec<Self> {
        let symmetry = |choices: u8| Self {
            size: model.size as Cell,
            transposes: choices & 1 != 0,
            reverses_rows: choices & 2 != 0,
            reverses_columns: choices & 4 != 0,
            reverses_digits: choices & 8 != 0,
        };
        let holds = |symmetry: &Self| !model.has_wide_rules() && symmetry.holds(model, start);
        (1..16).map(symmetry).filter(holds).collect()
    }

    pub fn cell(self, cell: Cell) -> Cell {
        let reversed = |at: Cell, is_reversed| if is_reversed { self.size - 1 - at } else { at };
        let row = reversed(cell / self.size, self.reverses_rows);
        let column = reversed(cell % self.size, self.reverses_columns);
        if self.transposes { column * self.size + row } else { row * self.size + column }
    }

    pub fn digits(self, digits: Digits) -> Digits {
        if self.reverses_digits { digits.taken_from(i32::from(self.size) + 1) } else { digits }
    }

    fn holds(self, model: &Model, start: &[Digits]) -> bool {
        (0..).zip(start).all(|(cell, &digits)| {
            let image = self.cell(cell);
            let keeps_link = |other: Cell, digit: u32| {
                let turned = self.digits(Digits::only(digit)).lowest();
                model.links.partners(image, turned, self.cell(other))
                    == self.digits(model.links.partners(cell, digit, other))
            };
            start[usize::from(image)] == self.digits(digits)
                && model
                    .peers
                    .seeing_all(&[cell])
                    .all(|it| model.peers.differ(image, self.cell(it)))
                && model
                    .links
                    .of(cell)
                    .iter()
                    .all(|it| digits.into_iter().all(|digit| keeps_link(it.other, digit)))
        })
    }
}
