//! Two or three strong links on one digit, end to end.

use std::cmp::Reverse;

use arrayvec::ArrayVec;

use crate::grid::{Digit, Unit, UnitKind};
use crate::logic::deduction::{Best, Deduction, Pattern};
use crate::logic::position::Position;
use crate::logic::sets::{Candidates, Cells, Nine, unit_bits};
use crate::logic::technique::Technique;

/// The links in order, each as its unit and its two ends. One link's second end and the next
/// one's first share a unit, so one of the two outermost ends holds the digit.
pub struct StrongLinks {
    pub digit: Digit,
    pub links: Vec<(Unit, [Cells; 2])>,
}

/// A unit whose places for the digit fall into two ends, one of which must hold it.
struct Link {
    /// Its place in the list of the digit's links.
    order: usize,
    unit: Unit,
    places: Cells,
    ends: [End; 2],
}

#[derive(Clone, Copy)]
struct End {
    cells: Cells,
    /// A bit for each unit that holds the whole end.
    units: u32,
    seen_by: Cells,
}

impl Link {
    fn is_grouped(&self) -> bool {
        self.places.len() > 2
    }

    /// A bit for each unit that holds the whole of either end.
    fn reach(&self) -> u32 {
        self.ends[0].units | self.ends[1].units
    }

    /// Box 0, row 1, column 2.
    fn kind(&self) -> u8 {
        [1, 2, 0][self.unit.kind() as usize]
    }

    /// This link with `end` first.
    fn starting_at(&self, end: usize) -> (Unit, [Cells; 2]) {
        (self.unit, [self.ends[end].cells, self.ends[1 - end].cells])
    }

    /// The ends of `other` that share a unit with this link's `end`.
    fn joins(&self, end: usize, other: &Self) -> impl Iterator<Item = usize> {
        let shared = other.ends.map(|other| other.units & self.ends[end].units != 0);
        (0..2).filter(move |&at| shared[at] && !self.places.meets(other.places))
    }
}

/// The unit that joins two ends: the column if that fits, else the row, else the box.
pub fn joining_unit(ends: Cells) -> Option<Unit> {
    ends.common_units().last()
}

/// The digit's links: in boxes, then rows, then columns.
fn links(position: &Position, digit: Digit, for_three: bool) -> Vec<Link> {
    let mut links = Vec::with_capacity(32);
    for unit in
        [UnitKind::Box, UnitKind::Row, UnitKind::Column].into_iter().flat_map(UnitKind::units)
    {
        let places = position.places(unit)[digit.index()];
        if places.is_empty() {
            continue;
        }
        let end = |positions: Nine| {
            let whole = End { cells: Cells::NONE, units: u32::MAX, seen_by: Cells::ALL };
            positions.map(|at| unit.cell(at)).fold(whole, |end, cell| End {
                cells: end.cells.with(cell),
                units: end.units & unit_bits(cell),
                seen_by: end.seen_by & Cells::seeing(cell),
            })
        };
        let ways = if unit.kind() == UnitKind::Box {
            box_ends(places, for_three)
        } else {
            line_ends(places).into_iter().collect()
        };
        for ends in ways {
            links.push(Link {
                order: links.len(),
                unit,
                places: places.cells_of(unit),
                ends: ends.map(end),
            });
        }
    }
    links
}

const ROWS: [Nine; 3] = Nine::THIRDS;
const COLUMNS: [Nine; 3] = Nine::BOX_COLUMNS;

/// The places in each part, if they take up exactly two of the three.
fn in_two(places: Nine, parts: [Nine; 3]) -> Option<[Nine; 2]> {
    let used: ArrayVec<Nine, 3> =
        parts.iter().map(|&part| part & places).filter(|part| !part.is_empty()).collect();
    used[..].try_into().ok()
}

fn plain_ends(places: Nine) -> Option<[Nine; 2]> {
    let first = Nine::only(places.first().filter(|_| places.len() == 2)?);
    Some([first, places - first])
}

fn line_ends(places: Nine) -> Option<[Nine; 2]> {
    let lone_cell_first = |[a, b]: [Nine; 2]| if b.len() == 1 { [b, a] } else { [a, b] };
    plain_ends(places).or_else(|| in_two(places, ROWS).map(lone_cell_first))
}

fn box_ends(places: Nine, for_three: bool) -> ArrayVec<[Nine; 2], 2> {
    let mut ways = ArrayVec::new();
    let in_one_line = ROWS.iter().chain(&COLUMNS).any(|&line| places.is_within(line));
    if places.len() <= 2 || in_one_line {
        ways.extend(plain_ends(places).filter(|_| !(for_three && in_one_line)));
    } else if let Some(hub) = (0..9).find(|hub| places.is_within(ROWS[hub / 3] | COLUMNS[hub % 3]))
    {
        let (row, column) =
            ((places & ROWS[hub / 3]).without(hub), (places & COLUMNS[hub % 3]).without(hub));
        ways.extend((column.len() == 2 && row.len() == 2).then_some([column, row]));
        ways.extend(
            (column.len() == 1 && !(for_three && row.len() == 1))
                .then_some([column, row.with(hub)]),
        );
        ways.extend((row.len() == 1).then_some([row, column.with(hub)]));
    } else if for_three && places.len() >= 4 {
        ways.extend(in_two(places, ROWS));
        ways.extend(in_two(places, COLUMNS));
    }
    ways
}

pub fn two(position: &Position) -> Option<Deduction> {
    /// The kinds of the two links, in scan order.
    const KINDS: [(u8, u8); 5] = [(1, 1), (2, 2), (2, 1), (1, 0), (2, 0)];

    let mut best = Best::new();
    for digit in Digit::all() {
        let links = links(position, digit, false);
        for (earlier, later) in touching_pairs(&links) {
            // Of two kinds, the one with the higher number leads.
            let (first, second) =
                if earlier.kind() == later.kind() { (earlier, later) } else { (later, earlier) };
            let Some(kinds) =
                KINDS.iter().position(|&kinds| kinds == (first.kind(), second.kind()))
            else {
                continue;
            };
            for (inner, other_inner) in [(0, 0), (0, 1), (1, 0), (1, 1)] {
                if first.ends[inner].units & second.ends[other_inner].units == 0 {
                    continue;
                }
                let seeing = first.ends[1 - inner].seen_by & second.ends[1 - other_inner].seen_by;
                let victims = position.cells(digit)
                    & (seeing - Cells::of(first.unit) - Cells::of(second.unit));
                let grouped = u8::from(first.is_grouped()) + u8::from(second.is_grouped());
                let (technique, tenths) = match kinds {
                    _ if grouped > 0 => (Technique::GroupedTwoStrongLinks, 43),
                    0 | 1 => (Technique::Skyscraper, 40),
                    2 => (Technique::TwoStringKite, 41),
                    _ => (Technique::TurbotCrane, 42),
                };
                if !victims.is_empty() {
                    best.offer(
                        (
                            tenths,
                            Reverse(victims.len()),
                            grouped,
                            kinds,
                            digit,
                            first.order,
                            second.order,
                        ),
                        || {
                            let links =
                                vec![first.starting_at(1 - inner), second.starting_at(other_inner)];
                            Deduction::removing(
                                technique,
                                tenths,
                                Candidates::of(digit, victims),
                                Pattern::StrongLinks(StrongLinks { digit, links }),
                            )
                        },
                    );
                }
            }
        }
    }
    best.take()
}

/// The pairs of links that have no place in common, and ends in a common unit.
fn touching_pairs(links: &[Link]) -> Vec<(&Link, &Link)> {
    let mut pairs = Vec::new();
    for later in links {
        let touches = |earlier: &&Link| {
            earlier.reach() & later.reach() != 0 && !earlier.places.meets(later.places)
        };
        pairs.extend(links[..later.order].iter().filter(touches).map(|earlier| (earlier, later)));
    }
    pairs
}

pub fn three(position: &Position) -> Option<Deduction> {
    let mut best = Best::new();
    for digit in Digit::all() {
        let links = links(position, digit, true);
        for (at, middle) in links.iter().enumerate() {
            let joined_at = |end: usize| {
                let mut joined = Vec::new();
                for link in links.iter().filter(|link| middle.ends[end].units & link.reach() != 0) {
                    joined.extend(middle.joins(end, link).map(|inner| (link.order, link, inner)));
                }
                joined
            };
            let lasts = joined_at(1);
            for (first_at, first, first_inner) in joined_at(0) {
                for &(last_at, last, last_inner) in
                    lasts.iter().filter(|(_, last, _)| !last.places.meets(first.places))
                {
                    let seeing = position.cells(digit)
                        & first.ends[1 - first_inner].seen_by
                        & last.ends[1 - last_inner].seen_by;
                    if seeing.is_empty() {
                        continue;
                    }
                    let chain = [
                        first.starting_at(1 - first_inner),
                        middle.starting_at(0),
                        last.starting_at(last_inner),
                    ];
                    let joints = chain
                        .windows(2)
                        .filter_map(|pair| joining_unit(pair[0].1[1] | pair[1].1[0]));
                    let victims = chain
                        .iter()
                        .map(|link| link.0)
                        .chain(joints)
                        .fold(seeing, |victims, unit| victims - Cells::of(unit));
                    let (tenths, grouped, shape) = appraise([first, middle, last]);

                    let mut order = [first_at, at, last_at];
                    order.sort_unstable();
                    let middle_rank =
                        [order[1], order[0], order[2]].iter().position(|&link| link == at);
                    let scan = (order.map(|link| links[link].kind()), digit, order, middle_rank);
                    best.offer((tenths, Reverse(victims.len()), grouped, shape, scan), || {
                        let pattern =
                            Pattern::StrongLinks(StrongLinks { digit, links: chain.to_vec() });
                        Deduction::removing(
                            Technique::ThreeStrongLinks,
                            tenths,
                            Candidates::of(digit, victims),
                            pattern,
                        )
                    });
                }
            }
        }
    }
    best.take()
}

/// The value of three links, how many are grouped, and their kinds as spelt the smallest way.
fn appraise(links: [&Link; 3]) -> (u8, usize, [u8; 3]) {
    let grouped = links.iter().filter(|link| link.is_grouped()).count();
    let kinds @ [a, b, c] = links.map(Link::kind);
    let tenths = match kinds {
        _ if grouped > 0 => 57,
        _ if kinds.contains(&0) => 55,
        _ if a == b && b == c => 54,
        _ => 56,
    };
    let transposed = |kinds: [u8; 3]| kinds.map(|kind| (3 - kind) % 3);
    (tenths, grouped, kinds.min([c, b, a]).min(transposed(kinds)).min(transposed([c, b, a])))
}
