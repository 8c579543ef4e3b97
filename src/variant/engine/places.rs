//! Where each digit can still go: the candidates, seen from the digits' side.

use super::digits::Digits;
use super::domains::Cell;
use super::model::Model;
use super::peers::set_of;
use super::units::Positions;

/// Marks on a digit's positions in a unit. No unit has these two, so they are nobody's allies, and
/// a digit with either is not noted as cornered again.
const PLACED: Positions = Digits(1 << 31);
const NOTED: Positions = Digits(1 << 30);

#[derive(Default)]
pub struct Places {
    /// By cell: the digits that the rest stands for.
    pub digits: Vec<Digits>,
    /// By unit, and then by digit.
    in_units: Vec<Positions>,
    /// By digit, as a set of cells.
    on_board: Vec<u128>,
}

impl Places {
    /// Every digit in every cell.
    pub fn everywhere(model: &Model) -> Self {
        let size = model.size;
        let board = set_of(&Vec::from_iter(0..(size * size) as Cell));
        Self {
            digits: vec![Digits::between(1, size as i32); size * size],
            in_units: vec![Positions::between(0, size as i32 - 1); model.units.len() * (size + 1)],
            on_board: board[..model.peers.words].repeat(size + 1),
        }
    }

    pub fn copy_from(&mut self, other: &Self) {
        self.digits.clone_from(&other.digits);
        self.in_units.clone_from(&other.in_units);
        self.on_board.clone_from(&other.on_board);
    }

    /// The positions of each digit from 1 on. Those of a placed digit are meaningless.
    #[inline]
    pub fn in_unit(&self, model: &Model, unit: usize) -> &[Positions] {
        &self.in_units[slot(model, unit, 1)..][..model.size]
    }

    /// Whether an entry of [`Places::in_unit`] has just two positions.
    #[inline]
    pub fn is_pair(positions: Positions) -> bool {
        !positions.meets(PLACED) & !Digits(positions.0 & positions.0.wrapping_sub(1)).is_open()
    }

    #[inline]
    pub fn on_board(&self, model: &Model, digit: u32) -> &[u128] {
        &self.on_board[digit as usize * model.peers.words..][..model.peers.words]
    }

    /// Brings one cell up to date, and notes the digits that this has cornered.
    #[inline]
    pub fn narrow(&mut self, model: &Model, cell: Cell, digits: Digits, cornered: &mut Cornered) {
        let lost = std::mem::replace(&mut self.digits[usize::from(cell)], digits) - digits;
        let homes = &model.homes[usize::from(cell)];
        for digit in lost {
            self.on_board[digit as usize * model.peers.words + usize::from(cell / 128)] &=
                !(1 << (cell % 128));
            for home in homes {
                let unit = usize::from(home.unit);
                let stored = &mut self.in_units[slot(model, unit, digit)];
                let positions = *stored - home.position;
                let allies = model.units[unit].allies[(positions | PLACED).lowest() as usize];
                let is_cornered = positions.is_within(allies);
                *stored = positions | Digits(NOTED.0 * u32::from(is_cornered));
                cornered.push_if(home.unit, digit, is_cornered);
            }
        }
    }

    #[inline]
    pub fn mark_placed(&mut self, model: &Model, cell: Cell, digit: u32) {
        for home in &model.homes[usize::from(cell)] {
            self.in_units[slot(model, home.unit.into(), digit)] |= PLACED;
        }
    }

    /// The positions of a digit that was noted as cornered, unless it has been placed since.
    #[inline]
    pub fn take_cornered(&mut self, model: &Model, unit: usize, digit: u32) -> Option<Positions> {
        let positions = &mut self.in_units[slot(model, unit, digit)];
        *positions = *positions - NOTED;
        (!positions.meets(PLACED)).then_some(*positions)
    }
}

#[inline]
fn slot(model: &Model, unit: usize, digit: u32) -> usize {
    unit * (model.size + 1) + digit as usize
}

/// The digits with so few places in some unit that they may rule something out.
pub struct Cornered {
    entries: Vec<(u16, u16)>,
    len: usize,
}

impl Cornered {
    pub fn new(model: &Model) -> Self {
        Self { entries: vec![(0, 0); model.units.len() * model.size + 1], len: 0 }
    }

    /// It has no branch, because whether one is wanted cannot be predicted.
    #[inline]
    fn push_if(&mut self, unit: u16, digit: u32, is_wanted: bool) {
        self.entries[self.len] = (unit, digit as u16);
        self.len += usize::from(is_wanted);
    }

    /// A unit and a digit.
    #[inline]
    pub fn pop(&mut self) -> Option<(usize, u32)> {
        self.len = self.len.checked_sub(1)?;
        let (unit, digit) = self.entries[self.len];
        Some((unit.into(), digit.into()))
    }

    pub fn clear(&mut self) {
        self.len = 0;
    }
}
