//! The JSON of SudokuMaker, whose rules go by number.

use std::collections::BTreeSet;

use super::draft::{Draft, Position, is_ratio, once_each};
use super::fields::{as_list, as_number, field, is_on, list, number, only_known, text};
use crate::read::json::value::{Members, get, of_object};
use crate::variant::layout::Pair;
use crate::variant::{Diagonals, Error, Indexing, Place, Puzzle, Rule};

const GIVENS: u32 = 0;
const REGIONS: u32 = 1;
const MAIN_DIAGONAL: u32 = 10;
const ANTI_DIAGONAL: u32 = 11;
const ANTI_KING: u32 = 12;
const ANTI_KNIGHT: u32 = 13;
const DISJOINT_GROUPS: u32 = 14;
const NON_CONSECUTIVE: u32 = 15;
const GLOBAL_ENTROPY: u32 = 16;
const EVEN: u32 = 100;
const ODD: u32 = 101;
const MAXIMUM: u32 = 102;
const MINIMUM: u32 = 103;
const DIFFERENCE: u32 = 200;
const RATIO: u32 = 201;
const EDGE_SUM: u32 = 202;
const THERMOMETER: u32 = 300;
const KILLER: u32 = 301;
const CLONE: u32 = 302;
const QUADRUPLE: u32 = 303;
const LOOK_AND_SAY: u32 = 304;
const EXTRA_REGION: u32 = 305;
const RENBAN: u32 = 400;
const WHISPER: u32 = 401;
const PALINDROME: u32 = 402;
const BETWEEN: u32 = 403;
const REGION_SUM: u32 = 404;
const SEQUENCE: u32 = 405;
const CYCLE: u32 = 406;
const LOCKOUT: u32 = 407;
const ARROW: u32 = 408;
const DOUBLE_ARROW: u32 = 409;
const LITTLE_KILLER: u32 = 500;
const SANDWICH: u32 = 501;
const X_SUM: u32 = 502;
const SKYSCRAPER: u32 = 503;
const NUMBERED_ROOM: u32 = 504;
const ROW_INDEXER: u32 = 600;
const COLUMN_INDEXER: u32 = 601;
const SCRIPT: u32 = 1000;
const DRAWINGS: std::ops::RangeInclusive<u32> = 2000..=2002;
const ROWS_AND_COLUMNS: u32 = 2003;
const FOG: std::ops::RangeInclusive<u32> = 4000..=4001;

/// What any constraint may have.
const COMMON_KEYS: [&str; 6] = ["type", "name", "style", "disabled", "solverIgnored", "enabled"];

pub fn read(file: &Members<'_>, puzzle: &Members<'_>) -> Result<Puzzle, Error> {
    let mut constraints = Vec::new();
    for constraint in list(puzzle, "constraints")?.into_iter().map(of_object) {
        if !is_on(&constraint, "disabled") {
            constraints.push((number(&constraint, "type")?.unwrap_or(GIVENS), constraint));
        }
    }
    let of_kind =
        |kind: u32| constraints.iter().filter(move |(own, _)| *own == kind).map(|(_, it)| it);
    let size = size_of(puzzle, of_kind(ROWS_AND_COLUMNS).next())?;
    let is_first_version = text(file, "formatVersion").as_deref() == Some("1.0.0");
    let mut import = Import { draft: Draft::new(size)?, edges: Vec::new(), is_first_version };
    import.cells(puzzle)?;
    if of_kind(REGIONS).count() > 1 {
        return Err(Error::unsupported("Kudo cannot apply two sets of regions from one link"));
    }
    import.regions(of_kind(REGIONS).next())?;
    let at_kind =
        |kind: u32| move |error: Error| error.at(format!("the constraint of type {kind}"));
    for (kind, constraint) in &constraints {
        import.constraint(*kind, constraint).map_err(at_kind(*kind))?;
    }
    // What they forbid depends on all the dots.
    for kind in [NON_CONSECUTIVE, DIFFERENCE, RATIO, EDGE_SUM] {
        let mut banned = BTreeSet::new();
        for constraint in of_kind(kind) {
            let values = list(constraint, "negative")?.into_iter().map(as_number::<u32>);
            banned.extend(values.collect::<Result<Vec<_>, _>>()?);
            banned.extend((kind == NON_CONSECUTIVE).then_some(1));
        }
        import.forbid(kind, &banned).map_err(at_kind(kind))?;
    }
    import.draft.finish()
}

fn size_of(puzzle: &Members<'_>, rows_and_columns: Option<&Members<'_>>) -> Result<usize, Error> {
    let or_nine = |key| Ok::<usize, Error>(number(puzzle, key)?.unwrap_or(9));
    if text(puzzle, "type").is_none_or(|kind| kind == "sudoku") {
        return or_nine("size");
    }
    let size = or_nine("width")?;
    let refusal = if or_nine("height")? != size {
        "a grid that is not square"
    } else if number(puzzle, "minDigit")?.unwrap_or(1) != 1 || or_nine("maxDigit")? != size {
        "digits other than 1 to the size of the grid"
    } else if rows_and_columns.is_none_or(|rule| field(rule, "areas").is_some()) {
        "a grid in which some row or column may repeat a digit"
    } else {
        return Ok(size);
    };
    Err(Error::unsupported(format!("Kudo cannot apply {refusal}")))
}

struct Import {
    draft: Draft,
    /// Each mark between two cells: its type, and whether it lifts the other kind of dot's ban.
    edges: Vec<(u32, bool, Pair)>,
    is_first_version: bool,
}

impl Import {
    fn cells(&mut self, puzzle: &Members<'_>) -> Result<(), Error> {
        let mut values = vec![0; self.draft.givens.len()];
        for (cell, text) in list(puzzle, "cells")?.into_iter().enumerate().take(values.len()) {
            let members = of_object(text);
            values[cell] = number(&members, "value")?.unwrap_or(0);
            self.draft.givens[cell] = if is_on(&members, "given") { values[cell] } else { 0 };
        }
        self.draft.set_solution(&values);
        self.draft.notes.title = text(puzzle, "name");
        self.draft.notes.author = text(puzzle, "author");
        self.draft.notes.ruleset = text(puzzle, "comment");
        Ok(())
    }

    fn regions(&mut self, constraint: Option<&Members<'_>>) -> Result<(), Error> {
        let mut regions = vec![None; self.draft.givens.len()];
        let numbers = constraint.map_or(Ok(Vec::new()), |it| list(it, "regions"))?;
        for (region, number) in regions.iter_mut().zip(numbers) {
            *region = Some(number).filter(|&it| it != "-1").map(as_number).transpose()?;
        }
        self.draft.set_regions(regions)
    }

    fn constraint(&mut self, kind: u32, constraint: &Members<'_>) -> Result<(), Error> {
        let refuse = |name: &str| Err(Error::unsupported(format!("Kudo cannot apply {name}")));
        let fields: &[&str] = match kind {
            REGIONS => &["regions"],
            GIVENS | MAIN_DIAGONAL..=NON_CONSECUTIVE | ROWS_AND_COLUMNS => &[],
            GLOBAL_ENTROPY | CLONE => &["groups"],
            EVEN..=MINIMUM | EXTRA_REGION | ROW_INDEXER | COLUMN_INDEXER => &["cells"],
            DIFFERENCE..=EDGE_SUM => {
                &["clues", "negative", "overrideNegativeRatios", "overrideNegativeDifferences"]
            }
            THERMOMETER => &["thermometers", "slow"],
            KILLER => &["cages"],
            QUADRUPLE | LITTLE_KILLER..=NUMBERED_ROOM => &["clues"],
            LOOK_AND_SAY => return refuse("look-and-say cages"),
            SEQUENCE => return refuse("sequence lines"),
            ARROW => &["bulbsWithArrows"],
            RENBAN..=DOUBLE_ARROW => &["lines", "minDifference", "singleRegionTotals", "groups"],
            SCRIPT => {
                let name =
                    get(constraint, "definition").and_then(|it| text(&of_object(it), "name"));
                return refuse(&format!("the script {:.40}", name.unwrap_or_default()));
            }
            _ if DRAWINGS.contains(&kind) => {
                self.draft.notes.has_drawings = true;
                return Ok(());
            }
            _ if FOG.contains(&kind) => return Ok(()),
            _ => return refuse("this SudokuMaker rule"),
        };
        only_known(constraint, &[fields, &COMMON_KEYS])?;
        for clue in list(constraint, "clues")? {
            self.clue(kind, &of_object(clue), constraint)?;
        }
        for line in [list(constraint, "lines")?, list(constraint, "thermometers")?].concat() {
            let cells = self.places(as_list(line)?)?;
            if cells.len() > 1 {
                self.line(kind, cells, constraint)?;
            }
        }
        let cells = self.places(list(constraint, "cells")?)?;
        match kind {
            MAIN_DIAGONAL => self.draft.add(Rule::Diagonal { which: Diagonals::Main }),
            ANTI_DIAGONAL => self.draft.add(Rule::Diagonal { which: Diagonals::Anti }),
            ANTI_KING => self.draft.add(Rule::AntiKing {}),
            ANTI_KNIGHT => self.draft.add(Rule::AntiKnight {}),
            DISJOINT_GROUPS => self.draft.disjoint_groups(),
            GLOBAL_ENTROPY => {
                let classes = self.classes(constraint)?;
                let thirds = classes.chunk_by(PartialEq::eq).map(<[_]>::len);
                match thirds.eq([self.draft.size / 3; 3])
                    && classes[0] != classes[classes.len() - 1]
                    && !classes.contains(&None)
                {
                    true => self.draft.add(Rule::GlobalEntropy {}),
                    false => {
                        refuse("groups in every 2×2 other than the low, middle and high digits")
                    }
                }
            }
            EVEN | ODD => self.draft.only(cells, |digit| (digit % 2 == 1) == (kind == ODD)),
            MAXIMUM | MINIMUM => self.draft.extremes(&cells, kind == MAXIMUM),
            EXTRA_REGION if !cells.is_empty() => self.draft.add(Rule::Cage { cells, sum: None }),
            ROW_INDEXER => self.draft.indexer(Indexing::Row, &cells),
            COLUMN_INDEXER => self.draft.indexer(Indexing::Column, &cells),
            KILLER => list(constraint, "cages")?.into_iter().map(of_object).try_for_each(|cage| {
                let cells = self.places(list(&cage, "cells")?)?;
                let sum = number(&cage, "value")?.filter(|&sum| sum != 0);
                if cells.is_empty() { Ok(()) } else { self.draft.add(Rule::Cage { cells, sum }) }
            }),
            CLONE => list(constraint, "groups")?.into_iter().try_for_each(|group| {
                let cells = once_each(&self.places(as_list(group)?)?);
                cells
                    .windows(2)
                    .try_for_each(|pair| self.draft.add(Rule::Palindrome { cells: pair.to_vec() }))
            }),
            ARROW => list(constraint, "bulbsWithArrows")?.into_iter().map(of_object).try_for_each(
                |item| {
                    let bulb = self.places(list(&item, "bulbCells")?)?;
                    let mut lines = list(&item, "arrows")?.into_iter();
                    lines
                        .try_for_each(|line| self.draft.arrow(&bulb, &self.places(as_list(line)?)?))
                },
            ),
            _ => Ok(()),
        }
    }

    fn line(
        &mut self,
        kind: u32,
        cells: Vec<Place>,
        constraint: &Members<'_>,
    ) -> Result<(), Error> {
        let size = self.draft.size as u32;
        self.draft.add(match kind {
            THERMOMETER if is_on(constraint, "slow") => Rule::SlowThermometer { cells },
            THERMOMETER => Rule::Thermometer { cells },
            RENBAN => Rule::Renban { cells: once_each(&cells) },
            WHISPER => Rule::Whisper {
                cells,
                difference: number(constraint, "minDifference")?.unwrap_or(size.div_ceil(2)),
            },
            PALINDROME => Rule::Palindrome { cells },
            BETWEEN => Rule::Between { cells },
            LOCKOUT => Rule::Lockout { cells, difference: size / 2 },
            REGION_SUM => {
                return self.draft.region_sum(cells, is_on(constraint, "singleRegionTotals"));
            }
            CYCLE => return self.draft.cycle(cells, &self.classes(constraint)?),
            _ => Rule::DoubleArrow { cells },
        })
    }

    /// The group that each digit from 1 is in.
    fn classes(&self, constraint: &Members<'_>) -> Result<Vec<Option<usize>>, Error> {
        let groups: Vec<u64> =
            list(constraint, "groups")?.into_iter().map(as_number).collect::<Result<_, _>>()?;
        let class = |digit: usize| {
            let mut own = (0..groups.len()).filter(|&at| groups[at] >> digit & 1 == 1);
            match (own.next(), own.next()) {
                (class, None) => Ok(class),
                _ => Err(Error::unsupported("Kudo cannot apply groups that share a digit")),
            }
        };
        (1..=self.draft.size).map(class).collect()
    }

    fn clue(
        &mut self,
        kind: u32,
        clue: &Members<'_>,
        constraint: &Members<'_>,
    ) -> Result<(), Error> {
        let width = self.draft.size as i64;
        let address = |key| as_number::<u16>(get(clue, key).unwrap_or("null")).map(i64::from);
        let value = number::<u32>(clue, "value")?;
        if (DIFFERENCE..=EDGE_SUM).contains(&kind) {
            let edge = address("edge")?;
            let (row, column) = (edge / width / 2 + 1, edge % width + 1);
            let other = if edge / width % 2 == 0 { (row, column - 1) } else { (row + 1, column) };
            let mut cells = vec![self.draft.place((row, column))?, self.draft.place(other)?];
            cells.sort_unstable();
            let flag = if kind == RATIO {
                "overrideNegativeDifferences"
            } else {
                "overrideNegativeRatios"
            };
            let overrides = get(constraint, flag) != Some("false");
            self.edges.extend(self.draft.pair(&cells).map(|pair| (kind, overrides, pair)));
            return match (kind, value) {
                (EDGE_SUM, Some(sum)) => self.draft.add(Rule::Sum { cells, sum }),
                (EDGE_SUM, None) => Ok(()),
                _ => self.draft.dot(cells, kind == RATIO, value),
            };
        }
        if kind == QUADRUPLE {
            let corner = address("corner")?;
            let (row, column) = (corner / (width + 1), corner % (width + 1));
            let round =
                [(row, column), (row, column + 1), (row + 1, column), (row + 1, column + 1)];
            let cells = round.into_iter().filter_map(|it| self.draft.place(it).ok()).collect();
            let digits: Vec<u8> =
                list(clue, "digits")?.into_iter().map(as_number).collect::<Result<_, _>>()?;
            return if digits.is_empty() {
                Ok(())
            } else {
                self.draft.add(Rule::Quadruple { cells, digits })
            };
        }
        let is_absent = |value: &u32| *value == 0 && self.is_first_version && kind != SANDWICH;
        let Some(value) = value.filter(|value| !is_absent(value)) else { return Ok(()) };
        let outer = address("outerCell")?;
        let position: Position = (outer / (width + 2), outer % (width + 2));
        if kind == LITTLE_KILLER {
            let right = -as_number::<i8>(get(clue, "diagonal").unwrap_or("null"))?.signum() as i64;
            let ways = [(1, right), (-1, -right)].map(|step| self.draft.diagonal(position, step));
            return self.draft.add(Rule::Sum { cells: ways.concat(), sum: value });
        }
        let (from, index) = self.draft.outside(position)?;
        match kind {
            SANDWICH => self.draft.sandwich(position, value),
            X_SUM => self.draft.add(Rule::XSum { from, index, sum: value }),
            SKYSCRAPER => self.draft.add(Rule::Skyscraper { from, index, count: value }),
            _ => self.draft.add(Rule::NumberedRoom { from, index, digit: value }),
        }
    }

    fn forbid(&mut self, kind: u32, banned: &BTreeSet<u32>) -> Result<(), Error> {
        let lifts = |&&(own, overrides, _): &&(u32, bool, Pair)| match (kind, own) {
            (NON_CONSECUTIVE | DIFFERENCE, RATIO) | (RATIO, DIFFERENCE) => overrides,
            _ => own == kind,
        };
        let exempt = self.edges.iter().filter(lifts).map(|&(.., pair)| pair).collect();
        for &value in banned.range(..=2 * self.draft.size as u32) {
            self.draft.forbid(&exempt, |a, b| match kind {
                RATIO => is_ratio(a, b, value),
                EDGE_SUM => a + b == value,
                _ => a.abs_diff(b) == value,
            })?;
        }
        Ok(())
    }

    fn places(&self, cells: Vec<&str>) -> Result<Vec<Place>, Error> {
        let width = self.draft.size as i64;
        let place = |cell: u16| {
            self.draft.place((i64::from(cell) / width + 1, i64::from(cell) % width + 1))
        };
        cells.into_iter().map(|cell| place(as_number(cell)?)).collect()
    }
}
