//! A puzzle as a link that opens in f-puzzles or SudokuPad.

use serde_json::{Map, Value, json};

use super::board::{Board, Place};
use super::engine::{Builder, Digits, to_cells};
use super::error::Error;
use super::layout::{self, Layout, default_box};
use super::puzzle::Puzzle;
use super::rules::{
    Candidates, Diagonals, Indexing, PairMark, Palindrome, Quadruple, Rule, Side, Sum, SumShape,
};
use crate::lz_string;

/// A program that opens links.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Site {
    /// Where most variants are played.
    #[default]
    SudokuPad,
    /// An editor.
    FPuzzles,
}

impl Puzzle {
    /// A link that holds the whole puzzle, and `solution` if one is given. A rule that the format
    /// cannot hold is an error.
    pub fn to_link(&self, site: Site, solution: Option<&Board>) -> Result<String, Error> {
        let layout = self.layout();
        let all = Digits::between(1, self.size() as i32);
        let mut export = Export {
            puzzle: self,
            layout: &layout,
            object: Map::new(),
            marks: vec![all; self.size().pow(2)],
        };
        // Its own sites tell a payload by how it starts.
        for group in layout.partitions().iter().skip(1).flatten() {
            export.region(group);
        }
        for (rule, number) in self.rules().iter().zip(1..) {
            if !export.rule(rule) {
                let why = "a link of f-puzzles or SudokuPad cannot hold it";
                return Err(Error::unsupported(why).at(format!("rule {number} ({})", rule.name())));
            }
        }
        let grid = export.grid();
        let mut object = export.object;
        let ruleset = self.ruleset().map_or_else(|| self.captions().join("\n"), Into::into);
        let extras = [
            ("size", json!(self.size())),
            ("grid", grid),
            ("title", json!(self.title())),
            ("author", json!(self.author())),
            ("ruleset", json!(ruleset)),
            ("solution", json!(solution.map(Board::digits))),
        ];
        object.extend(
            extras.into_iter().filter(|(_, it)| !it.is_null()).map(|(key, it)| (key.into(), it)),
        );
        let payload = lz_string::deflate(&Value::Object(object).to_string());
        Ok(match site {
            Site::SudokuPad => {
                format!(
                    "https://sudokupad.app/fpuzzles{}",
                    payload.replace('+', "%2B").replace('/', "%2F")
                )
            }
            Site::FPuzzles => format!("https://www.f-puzzles.com/?load={payload}"),
        })
    }
}

struct Export<'a> {
    puzzle: &'a Puzzle,
    layout: &'a Layout,
    object: Map<String, Value>,
    /// The digits that each cell's given pencil marks allow.
    marks: Vec<Digits>,
}

fn name(place: &Place) -> String {
    format!("R{}C{}", place.row, place.column)
}

fn names(cells: &[Place]) -> Vec<String> {
    cells.iter().map(name).collect()
}

fn are_side_by_side(cells: &[Place]) -> bool {
    cells[0].row.abs_diff(cells[1].row) + cells[0].column.abs_diff(cells[1].column) == 1
}

/// Each method that adds something says whether the format holds it.
impl Export<'_> {
    fn rule(&mut self, rule: &Rule) -> bool {
        let size = self.layout.size;
        match rule {
            Rule::Boxes { .. } | Rule::Jigsaw { .. } | Rule::NoBoxes {} => true,
            Rule::Diagonal { which } => {
                (*which == Diagonals::Anti || self.flag("diagonal-"))
                    && (*which == Diagonals::Main || self.flag("diagonal+"))
            }
            Rule::DisjointGroups {} if self.has_boxes_of(self.layout.box_shape) => {
                self.flag("disjointgroups")
            }
            Rule::Windoku {} | Rule::DisjointGroups {} => {
                rule.meaning().no_repeats(self.layout).iter().all(|group| self.region(group))
            }
            Rule::AntiKnight {} => self.flag("antiknight"),
            Rule::AntiKing {} => self.flag("antiking"),
            Rule::NonConsecutive {} => {
                // There a dot lifts the ban, so each dotted pair gets it back as a whisper.
                for pair in &self.layout.dotted {
                    let cells = pair.map(|cell| Place::of(cell, size));
                    self.push("whispers", json!({"lines": [names(&cells)], "value": "2"}));
                }
                self.flag("nonconsecutive")
            }
            Rule::Negative { marks } => self.negative(marks),
            Rule::Cage { cells, sum: None } if cells.len() == size => {
                self.push("extraregion", json!({"cells": names(cells)}))
            }
            Rule::Cage { cells, sum: None } => {
                self.push("killercage", json!({"cells": names(cells)}))
            }
            Rule::Cage { cells, sum: Some(sum) } => {
                *sum != 0 && self.valued("killercage", cells, sum)
            }
            Rule::Sum { cells, sum } => *sum != 0 && self.sum(cells, *sum),
            Rule::Thermometer { cells } => {
                self.push("thermometer", json!({"lines": [names(cells)]}))
            }
            Rule::GreaterThan { cells } => {
                self.rule(&Rule::Thermometer { cells: vec![cells[1], cells[0]] })
            }
            Rule::Arrow { cells } => {
                self.push("arrow", json!({"cells": [name(&cells[0])], "lines": [names(cells)]}))
            }
            Rule::PillArrow { pill, cells } => {
                let distance = |it: &&Place| {
                    it.row.abs_diff(cells[0].row) + it.column.abs_diff(cells[0].column)
                };
                let line: Vec<Place> =
                    pill.iter().min_by_key(distance).into_iter().chain(cells).copied().collect();
                self.push("arrow", json!({"cells": names(pill), "lines": [names(&line)]}))
            }
            Rule::WhiteDot { cells } => {
                are_side_by_side(cells) && self.push("difference", json!({"cells": names(cells)}))
            }
            Rule::BlackDot { cells } => {
                are_side_by_side(cells) && self.push("ratio", json!({"cells": names(cells)}))
            }
            Rule::Difference { cells, difference } => {
                are_side_by_side(cells) && self.valued("difference", cells, difference)
            }
            Rule::Ratio { cells, ratio } => {
                are_side_by_side(cells) && self.valued("ratio", cells, ratio)
            }
            Rule::Palindrome { cells } if Palindrome(cells).is_a_clone() => self.push(
                "clone",
                json!({"cells": [name(&cells[0])], "cloneCells": [name(&cells[1])]}),
            ),
            Rule::Palindrome { cells } => self.push("palindrome", json!({"lines": [names(cells)]})),
            Rule::Between { cells } => self.push("betweenline", json!({"lines": [names(cells)]})),
            Rule::Whisper { cells, difference } => {
                self.drawing("Whispers", "#67F067", cells)
                    && self.push(
                        "whispers",
                        json!({"lines": [names(cells)], "value": difference.to_string()}),
                    )
            }
            Rule::Renban { cells } => self.line("renban", "Renban", "#F067F0", cells),
            Rule::Nabner { cells } => self.line("nabner", "Nabner", "#C9C883", cells),
            Rule::SlowThermometer { cells } => {
                self.line("slowthermometer", "Slow Thermometer", "#CFCFCF", cells)
            }
            Rule::Entropic { cells } => {
                self.line("entropicline", "Entropic Line", "#FFCCAA", cells)
            }
            Rule::Zipper { cells } => self.line("zipperline", "Zipper Line", "#AAC8FF", cells),
            Rule::DoubleArrow { cells } => {
                self.line("doublearrow", "Double Arrow", "#A0A0A0", cells)
            }
            Rule::Modular { cells, modulus } => {
                *modulus == 3 && self.line("modularline", "Modular Line", "#33BBAA", cells)
            }
            Rule::Lockout { cells, difference } => {
                *difference as usize == size / 2
                    && self.line("lockout", "Lockout", "#AABEEF", cells)
            }
            Rule::RegionSum { cells } => {
                let regions = self.layout.partitions().first().map(|it| layout::numbered(size, it));
                regions == Some(self.layout.regions())
                    && self.line("regionsumline", "Region Sum Line", "#2ECBFF", cells)
            }
            Rule::Candidates { cells, digits } => self.candidates(cells, digits),
            Rule::Quadruple { cells, digits } => {
                Quadruple { cells, digits }.is_on_a_corner()
                    && self.push("quadruple", json!({"cells": names(cells), "values": digits}))
            }
            Rule::Indexer { which, cells } => {
                let key = match which {
                    Indexing::Row => "rowindexer",
                    Indexing::Column => "columnindexer",
                    Indexing::Box
                        if self.layout.box_shape == default_box(size)
                            && self.has_boxes_of(default_box(size)) =>
                    {
                        "boxindexer"
                    }
                    Indexing::Box => return false,
                };
                self.push(key, json!({"cells": names(cells)}))
            }
            Rule::Sandwich { row: Some(row), sum, .. } => {
                self.outside("sandwichsum", Side::Left, *row, sum)
            }
            Rule::Sandwich { column, sum, .. } => {
                self.outside("sandwichsum", Side::Top, column.unwrap_or(1), sum)
            }
            Rule::XSum { from, index, sum } => self.outside("xsum", *from, *index, sum),
            Rule::Skyscraper { from, index, count } => {
                self.outside("skyscraper", *from, *index, count)
            }
            Rule::SumLine { .. }
            | Rule::CountingCircles { .. }
            | Rule::GlobalEntropy {}
            | Rule::NumberedRoom { .. }
            | Rule::Equation { .. }
            | Rule::Table { .. } => false,
        }
    }

    fn has_boxes_of(&self, shape: (usize, usize)) -> bool {
        self.layout.partitions().first() == Some(&layout::boxes(self.layout.size, shape))
    }

    fn flag(&mut self, key: &str) -> bool {
        self.object.insert(key.into(), true.into());
        true
    }

    fn push(&mut self, key: &str, item: Value) -> bool {
        self.object
            .entry(key)
            .or_insert(json!([]))
            .as_array_mut()
            .map(|list| list.push(item))
            .is_some()
    }

    fn valued(&mut self, key: &str, cells: &[Place], value: impl ToString) -> bool {
        self.push(key, json!({"cells": names(cells), "value": value.to_string()}))
    }

    fn region(&mut self, group: &[usize]) -> bool {
        let cells = group.iter().map(|&cell| Place::of(cell, self.layout.size)).collect();
        self.rule(&Rule::Cage { cells, sum: None })
    }

    /// A rule of a user script, with the drawing that shows it to players who lack the script.
    fn line(&mut self, key: &str, script: &str, colour: &str, cells: &[Place]) -> bool {
        cells.len() < 2
            || self.drawing(script, colour, cells)
                && self.push(key, json!({"lines": [names(cells)]}))
    }

    fn drawing(&mut self, script: &str, colour: &str, cells: &[Place]) -> bool {
        self.push("line", json!({"lines": [names(cells)], "outlineC": colour, "width": 0.3, "fromConstraint": script}))
    }

    fn outside(&mut self, key: &str, from: Side, index: u8, value: &u32) -> bool {
        let beyond = self.layout.size as u8 + 1;
        let (row, column) = match from {
            Side::Left => (index, 0),
            Side::Right => (index, beyond),
            Side::Top => (0, index),
            Side::Bottom => (beyond, index),
        };
        self.push(key, json!({"cell": name(&Place::new(row, column)), "value": value.to_string()}))
    }

    fn sum(&mut self, cells: &[Place], sum: u32) -> bool {
        let size = self.layout.size;
        match (Sum { cells, sum }).shape(size) {
            SumShape::Letter(letter) => self.valued("xv", cells, letter),
            SumShape::LittleKiller(first, (down, right)) => {
                let cell =
                    format!("R{}C{}", i32::from(first.row) - down, i32::from(first.column) - right);
                let direction =
                    [if down > 0 { "D" } else { "U" }, if right > 0 { "R" } else { "L" }].concat();
                let item = json!({"cell": cell, "direction": direction, "cells": names(cells), "value": sum.to_string()});
                self.push("littlekillersum", item)
            }
            SumShape::Cage => {
                let mut model = Builder::new(size);
                for group in self.layout.main_groups() {
                    model.must_differ(&group);
                }
                let numbers: Vec<usize> = cells.iter().map(|place| place.cell(size)).collect();
                model.all_differ(&to_cells(&numbers)) && self.valued("killercage", cells, sum)
            }
        }
    }

    fn negative(&mut self, marks: &[PairMark]) -> bool {
        let has = |mark| marks.contains(&mark);
        // There it forbids the ratio of every black dot.
        let has_other_ratios = self
            .puzzle
            .rules()
            .iter()
            .any(|it| matches!(it, Rule::Ratio { ratio, .. } if *ratio != 2));
        (!has(PairMark::WhiteDot) || self.flag("nonconsecutive"))
            && (!has(PairMark::BlackDot)
                || !has_other_ratios && self.push("negative", json!("ratio")))
            && has(PairMark::X) == has(PairMark::V)
            && (!has(PairMark::X) || self.push("negative", json!("xv")))
    }

    fn candidates(&mut self, cells: &[Place], digits: &[u8]) -> bool {
        let size = self.layout.size;
        if let Some(parity) = (Candidates { cells, digits }).parity(size) {
            let key = if parity == 1 { "odd" } else { "even" };
            return cells.iter().all(|place| self.push(key, json!({"cell": name(place)})));
        }
        // There no marks are no limit, and a given overrules them.
        cells.iter().map(|place| place.cell(size)).all(|cell| {
            self.marks[cell] &= digits.iter().map(|&digit| u32::from(digit)).collect();
            let given = self.puzzle.givens().digits()[cell];
            !self.marks[cell].is_empty() && (given == 0 || self.marks[cell].has(given.into()))
        })
    }

    fn grid(&self) -> Value {
        let size = self.layout.size;
        let usual = layout::numbered(size, &layout::boxes(size, default_box(size)));
        let regions = self.layout.partitions().first().map(|groups| layout::numbered(size, groups));
        let cell = |cell: usize| {
            let mut object = json!({});
            match self.puzzle.givens().digits()[cell] {
                0 if self.marks[cell].len() < size as u32 => {
                    object["givenPencilMarks"] = self.marks[cell].collect();
                }
                0 => {}
                given => object = json!({"value": given, "given": true}),
            }
            let region = regions.as_ref().map(|regions| regions[cell]);
            // A prime size has its rows for regions.
            if region != Some(usual[cell]) && (region.is_some() || default_box(size).0 > 1) {
                object["region"] = json!(region);
            }
            object
        };
        layout::rows(size)
            .into_iter()
            .map(|row| row.into_iter().map(cell).collect::<Value>())
            .collect()
    }
}
