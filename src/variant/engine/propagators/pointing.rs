//! A digit with few places in a unit rules out whatever clashes with it in all of them.
//!
//! It finds what [`Crossings`](super::Crossings) does, and also what follows from cages, chess
//! moves and any rule about two cells.

use std::rc::Rc;

use super::pair::Pair;
use super::propagator::Propagator;
use crate::variant::engine::digits::Digits;
use crate::variant::engine::domains::{Cell, Clash, Domains};
use crate::variant::engine::peers::Peers;

/// A set of cells, of a board up to 11×11.
type Cells = u128;
const SLOTS: usize = 12;

/// For one digit in one cell: for each digit, the cells in which that cannot then stand.
type Clashes = [Cells; SLOTS];

pub struct Pointing {
    cells: Vec<Cell>,
    /// By cell and digit.
    clashes: Rc<[[Clashes; SLOTS]]>,
    /// For each digit, those that it clashes with anywhere.
    rivals: [Digits; SLOTS],
}

impl Pointing {
    pub const LARGEST_SIZE: usize = SLOTS - 1;

    pub fn among(
        units: &[Vec<Cell>],
        size: usize,
        peers: &Peers,
        pairs: &[Pair],
    ) -> impl Iterator<Item = Self> {
        let all = Digits::between(1, size as i32);
        let mut clashes = vec![[[0; SLOTS]; SLOTS]; size * size];
        let mut rivals: [Digits; SLOTS] = std::array::from_fn(|digit| Digits::only(digit as u32));
        for (own, cell) in clashes.iter_mut().zip(0..) {
            let seen = peers.seeing_all(&[cell]).fold(0, |seen, peer| seen | 1 << peer);
            for (digit, own) in own.iter_mut().enumerate() {
                own[digit] = seen;
            }
        }
        for pair in pairs {
            for (side, digit) in
                (0..2).flat_map(|side| all.map(move |digit| (side, digit as usize)))
            {
                let excluded = all - pair.partners[side][digit];
                rivals[digit] |= excluded;
                for other in excluded {
                    clashes[usize::from(pair.cells[side])][digit][other as usize] |=
                        1 << pair.cells[1 - side];
                }
            }
        }
        let clashes: Rc<[_]> = clashes.into();
        units.iter().map(move |unit| Self {
            cells: unit.clone(),
            clashes: Rc::clone(&clashes),
            rivals,
        })
    }
}

impl Propagator for Pointing {
    fn cells(&self) -> &[Cell] {
        &self.cells
    }

    fn narrow(&self, domains: &mut Domains, _: &Peers) -> Result<(), Clash> {
        let [mut once, mut twice, mut thrice, mut often] = [Digits::NONE; 4];
        for digits in self.cells.iter().map(|&cell| domains.get(cell)) {
            often |= thrice & digits;
            thrice |= twice & digits;
            twice |= once & digits;
            once |= digits;
        }
        for digit in twice - often {
            let mut places = self.cells.iter().filter(|&&cell| domains.get(cell).has(digit));
            let (Some(&first), Some(&second)) = (places.next(), places.next()) else { continue };
            let places = [first, second, places.next().copied().unwrap_or(second)];
            for rival in self.rivals[digit as usize] {
                // A cell that holds the digit cannot hold the rival either.
                let clashing = |cell: Cell| {
                    self.clashes[usize::from(cell)][digit as usize][rival as usize]
                        | Cells::from(rival != digit) << cell
                };
                let mut cells = clashing(places[0]) & clashing(places[1]) & clashing(places[2]);
                while cells != 0 {
                    domains.remove(cells.trailing_zeros() as Cell, Digits::only(rival))?;
                    cells &= cells - 1;
                }
            }
        }
        Ok(())
    }
}
