//! A puzzle while it is read from a link, and the rules that setters' programs have in common.

use std::collections::BTreeSet;

use crate::variant::layout::{self, Group, Pair, SIDE_BY_SIDE, default_box};
use crate::variant::{
    Board, Error, Indexing, MOST_RULES, Notes, PairMark, Place, Puzzle, Rule, Side, layout_of,
    too_many_rules,
};

/// A row and a column from 1, which may lie in the ring round the grid.
pub type Position = (i64, i64);

pub struct Draft {
    pub size: usize,
    pub givens: Vec<u8>,
    pub notes: Notes,
    rules: Vec<Rule>,
    table_rows: usize,
    /// Each cell's region, if it is in one.
    regions: Vec<Option<u8>>,
}

impl Draft {
    pub fn new(size: usize) -> Result<Self, Error> {
        let givens = Board::blank(size)?.digits().to_vec();
        Ok(Self {
            size,
            givens,
            notes: Notes::default(),
            rules: Vec::new(),
            table_rows: 0,
            regions: default_regions(size),
        })
    }

    pub fn add(&mut self, rule: Rule) -> Result<(), Error> {
        self.rules.push(rule);
        if self.rules.len() > MOST_RULES { Err(too_many_rules()) } else { Ok(()) }
    }

    pub fn finish(self) -> Result<Puzzle, Error> {
        let givens = Board::from_rows(&self.givens.chunks(self.size).collect::<Vec<_>>())?;
        Ok(Puzzle::new(givens, self.rules)?.with_notes(self.notes))
    }

    /// Keeps a solution only if it is a full one.
    pub fn set_solution(&mut self, digits: &[u8]) {
        let is_full = digits.len() == self.givens.len() && !digits.contains(&0);
        if is_full {
            self.notes.solution =
                Board::from_rows(&digits.chunks(self.size).collect::<Vec<_>>()).ok();
        }
    }

    pub fn is_on_grid(&self, (row, column): Position) -> bool {
        [row, column].iter().all(|line| (1..=self.size as i64).contains(line))
    }

    pub fn place(&self, position @ (row, column): Position) -> Result<Place, Error> {
        let size = self.size;
        match self.is_on_grid(position) {
            true => Ok(Place::new(row as u8, column as u8)),
            false => {
                Err(Error::malformed(format!("r{row}c{column} is off the {size}×{size} grid")))
            }
        }
    }

    fn places(&self, cells: &[usize]) -> Vec<Place> {
        cells.iter().map(|&cell| Place::of(cell, self.size)).collect()
    }

    /// Where some cells are in no region, the regions that there are become cages.
    pub fn set_regions(&mut self, regions: Vec<Option<u8>>) -> Result<(), Error> {
        self.regions = regions;
        if self.has_default_regions() {
            return Ok(());
        }
        let rows = self.regions.chunks(self.size).map(|row| row.iter().copied().collect());
        if let Some(regions) = rows.collect() {
            return self.add(Rule::Jigsaw { regions });
        }
        self.add(Rule::NoBoxes {})?;
        self.groups()
            .iter()
            .try_for_each(|group| self.add(Rule::Cage { cells: self.places(group), sum: None }))
    }

    fn groups(&self) -> Vec<Group> {
        let cells = |region| {
            (0..self.regions.len()).filter(|&it| self.regions[it] == Some(region)).collect()
        };
        self.regions
            .iter()
            .flatten()
            .copied()
            .collect::<BTreeSet<_>>()
            .into_iter()
            .map(cells)
            .collect()
    }

    fn has_default_regions(&self) -> bool {
        let mut groups = self.groups();
        groups.sort_unstable();
        groups == layout::boxes(self.size, default_box(self.size))
    }

    /// The k-th cells of all the regions differ.
    pub fn disjoint_groups(&mut self) -> Result<(), Error> {
        if self.has_default_regions() {
            return self.add(Rule::DisjointGroups {});
        }
        let groups = self.groups();
        for at in 0..self.size {
            let cells: Vec<usize> =
                groups.iter().filter_map(|group| group.get(at).copied()).collect();
            if cells.len() > 1 {
                self.add(Rule::Cage { cells: self.places(&cells), sum: None })?;
            }
        }
        Ok(())
    }

    pub fn only(
        &mut self,
        cells: Vec<Place>,
        is_allowed: impl Fn(u8) -> bool,
    ) -> Result<(), Error> {
        let digits = (1..=self.size as u8).filter(|&digit| is_allowed(digit)).collect();
        if cells.is_empty() { Ok(()) } else { self.add(Rule::Candidates { cells, digits }) }
    }

    /// For a rule about two cells that Kudo has no name for.
    pub fn table(
        &mut self,
        cells: [Place; 2],
        holds: impl Fn(u8, u8) -> bool,
    ) -> Result<(), Error> {
        if cells[0] == cells[1] {
            return self.only(vec![cells[0]], |digit| holds(digit, digit));
        }
        let digits = 1..=self.size as u8;
        let pairs = digits.clone().flat_map(|one| digits.clone().map(move |other| [one, other]));
        let allowed: Vec<Vec<u8>> =
            pairs.filter(|&[one, other]| holds(one, other)).map(Vec::from).collect();
        self.table_rows += allowed.len();
        Puzzle::check_table_digits(2 * self.table_rows)?;
        self.add(Rule::Table { cells: cells.to_vec(), allowed })
    }

    /// Each cell is greater, or less, than each neighbour that is not marked alike.
    pub fn extremes(&mut self, marked: &[Place], is_greater: bool) -> Result<(), Error> {
        let size = self.size;
        let alike: BTreeSet<Place> = marked.iter().copied().collect();
        for &own in marked {
            for other in layout::neighbours(size, own.cell(size)).map(|it| Place::of(it, size)) {
                if !alike.contains(&other) {
                    let cells = if is_greater { vec![own, other] } else { vec![other, own] };
                    self.add(Rule::GreaterThan { cells })?;
                }
            }
        }
        Ok(())
    }

    /// `line` starts on the bulb, and that cell is not added.
    pub fn arrow(&mut self, bulb: &[Place], line: &[Place]) -> Result<(), Error> {
        let Some(shaft) = line.get(1..).filter(|shaft| !shaft.is_empty()) else { return Ok(()) };
        let whole = [bulb, shaft].concat();
        match bulb {
            [_] if once_each(&whole).len() == whole.len() => self.add(Rule::Arrow { cells: whole }),
            [_] => self.equal_sums(shaft, bulb),
            _ if self.size > 9 => {
                Err(Error::unsupported("Kudo cannot apply a pill on a grid above 9×9"))
            }
            _ => self.add(Rule::PillArrow { pill: bulb.to_vec(), cells: shaft.to_vec() }),
        }
    }

    fn equal_sums(&mut self, one: &[Place], other: &[Place]) -> Result<(), Error> {
        let weights = [vec![1; one.len()], vec![-1; other.len()]].concat();
        self.add(Rule::Equation { cells: [one, other].concat(), weights, sum: 0 })
    }

    /// With `joins_visits`, all the visits to one region are added together.
    pub fn region_sum(&mut self, mut line: Vec<Place>, joins_visits: bool) -> Result<(), Error> {
        let region = |place: &Place| self.regions[place.cell(self.size)];
        let visits =
            |line: &[Place]| line.chunk_by(|one, other| region(one) == region(other)).count();
        let before = visits(&line);
        let mut joined = once_each(&line);
        joined.sort_by_key(region);
        if joins_visits && (visits(&joined) < before || joined.len() < line.len()) {
            line = joined;
        } else if !self.regions.contains(&None) {
            return self.add(Rule::RegionSum { cells: line });
        }
        let parts = line.chunk_by(|one, other| region(one) == region(other));
        let parts: Vec<&[Place]> = parts.filter(|part| region(&part[0]).is_some()).collect();
        parts.windows(2).try_for_each(|pair| self.equal_sums(pair[0], pair[1]))
    }

    /// Any cells running have one digit of each class. `classes` has that of each digit from 1.
    pub fn cycle(&mut self, cells: Vec<Place>, classes: &[Option<usize>]) -> Result<(), Error> {
        let count = classes.iter().flatten().collect::<BTreeSet<_>>().len();
        let is_like = |class: &dyn Fn(usize) -> usize| {
            let same = |one: usize, other: usize| {
                (classes[one] == classes[other]) == (class(one) == class(other))
            };
            !classes.contains(&None)
                && (0..self.size).all(|one| (0..one).all(|other| same(one, other)))
        };
        if self.size.is_multiple_of(3) && is_like(&|index| index * 3 / self.size) {
            return self.add(Rule::Entropic { cells });
        }
        if count > 0 && is_like(&|index| index % count) {
            return self.add(Rule::Modular { cells, modulus: count as u32 });
        }
        let class = |digit: u8| classes[usize::from(digit - 1)];
        for distance in 1..count {
            for (&one, &other) in cells.iter().zip(cells.iter().skip(distance)) {
                self.table([one, other], |a, b| {
                    class(a).zip(class(b)).is_some_and(|(a, b)| a != b)
                })?;
            }
        }
        Ok(())
    }

    pub fn indexer(&mut self, which: Indexing, cells: &[Place]) -> Result<(), Error> {
        if cells.is_empty() {
            return Ok(());
        }
        if which == Indexing::Box && !self.has_default_regions() {
            return Err(Error::unsupported("Kudo cannot apply a box indexer to irregular regions"));
        }
        self.add(Rule::Indexer { which, cells: once_each(cells) })
    }

    /// The side and the line of a clue that stands at `position`.
    pub fn outside(&self, (row, column): Position) -> Result<(Side, u8), Error> {
        let beyond = self.size as i64 + 1;
        let (side, index) = match (row, column) {
            (_, 0) => (Side::Left, row),
            (0, _) => (Side::Top, column),
            _ if column == beyond => (Side::Right, row),
            _ if row == beyond => (Side::Bottom, column),
            _ => (Side::Left, 0),
        };
        match self.is_on_grid((index, index)) {
            true => Ok((side, index as u8)),
            false => {
                Err(Error::malformed(format!("r{row}c{column} is not beside a row or a column")))
            }
        }
    }

    pub fn sandwich(&mut self, position: Position, sum: u32) -> Result<(), Error> {
        let (side, index) = self.outside(position)?;
        let is_row = matches!(side, Side::Left | Side::Right);
        self.add(Rule::Sandwich {
            row: is_row.then_some(index),
            column: (!is_row).then_some(index),
            sum,
        })
    }

    /// The cells that one `step` after another leads to from `position`, until the grid ends.
    pub fn diagonal(&self, (row, column): Position, (down, right): Position) -> Vec<Place> {
        let positions = (1..).map(|steps| (row + steps * down, column + steps * right));
        positions.map_while(|position| self.place(position).ok()).collect()
    }

    pub fn dot(
        &mut self,
        cells: Vec<Place>,
        is_ratio: bool,
        value: Option<u32>,
    ) -> Result<(), Error> {
        self.add(match (is_ratio, value) {
            (false, None | Some(1)) => Rule::WhiteDot { cells },
            (true, None | Some(2)) => Rule::BlackDot { cells },
            (false, Some(difference)) => Rule::Difference { cells, difference },
            (true, Some(ratio)) => Rule::Ratio { cells, ratio },
        })
    }

    pub fn pair(&self, cells: &[Place]) -> Option<Pair> {
        let [one, other] = *cells else { return None };
        Some([one.min(other).cell(self.size), one.max(other).cell(self.size)])
    }

    /// No two cells side by side are `banned`, unless their pair is `exempt`. It must come after
    /// the dots, since Kudo's own rule for it goes by them.
    pub fn forbid(
        &mut self,
        exempt: &BTreeSet<Pair>,
        banned: impl Fn(u32, u32) -> bool,
    ) -> Result<(), Error> {
        let size = self.size;
        // Only rules that make sense have a layout.
        let layout = layout_of(size, Puzzle::new(Board::blank(size)?, self.rules.clone())?.rules());
        let side_by_side: BTreeSet<Pair> = layout::pairs(size, &SIDE_BY_SIDE).collect();
        let digits = 1..=size as u32;
        let is_same = |mark: &PairMark| {
            let own = if mark.is_a_dot() { &layout.dotted } else { &layout.lettered };
            own & &side_by_side == exempt & &side_by_side
                && digits.clone().all(|a| (1..a).all(|b| mark.holds(a, b) == banned(a, b)))
        };
        let is_plain = exempt.is_empty()
            && digits.clone().all(|a| (1..a).all(|b| banned(a, b) == (a == b + 1)));
        let mark = [PairMark::WhiteDot, PairMark::BlackDot, PairMark::X, PairMark::V]
            .into_iter()
            .find(is_same);
        match (mark, self.rules.last_mut()) {
            _ if digits.clone().all(|a| (1..a).all(|b| !banned(a, b))) => Ok(()),
            _ if is_plain => self.add(Rule::NonConsecutive {}),
            (Some(mark), Some(Rule::Negative { marks })) => {
                marks.extend(Some(mark).filter(|mark| !marks.contains(mark)));
                Ok(())
            }
            (Some(mark), _) => self.add(Rule::Negative { marks: vec![mark] }),
            (None, _) => side_by_side.difference(exempt).try_for_each(|pair| {
                self.table(pair.map(|cell| Place::of(cell, size)), |a, b| {
                    !banned(a.into(), b.into())
                })
            }),
        }
    }
}

/// A line that closes on itself lists a cell twice.
pub fn once_each(cells: &[Place]) -> Vec<Place> {
    let mut seen = BTreeSet::new();
    cells.iter().copied().filter(|&place| seen.insert(place)).collect()
}

pub fn default_regions(size: usize) -> Vec<Option<u8>> {
    let numbers = layout::numbered(size, &layout::boxes(size, default_box(size)));
    numbers.into_iter().map(|number| Some(number as u8)).collect()
}

pub fn is_ratio(one: u32, other: u32, ratio: u32) -> bool {
    one.max(other) == ratio.saturating_mul(one.min(other))
}
