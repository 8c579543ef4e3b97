//! The JSON of f-puzzles, with the rules that its user scripts add.

use std::collections::BTreeSet;

use super::draft::{Draft, Position, default_regions, is_ratio, once_each};
use super::fields::{as_list, as_number, field, is_on, list, number, only_known, text};
use crate::read::json::value::{Members, get, integer, is_set, of_object, string};
use crate::variant::layout::Pair;
use crate::variant::{Diagonals, Error, Indexing, Place, Puzzle, Rule};

/// Keys that hold no rule, or that are read by name. Any other that is not understood is refused.
const OTHER_KEYS: [&str; 15] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "successMessage",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
    "triggereffect",
    "nonconsecutive",
    "negative",
];
const CELL_KEYS: [&str; 12] = [
    "value",
    "given",
    "region",
    "_region",
    "parity",
    "givenPencilMarks",
    "c",
    "cArray",
    "highlight",
    "highlightArray",
    "centerPencilMarks",
    "cornerPencilMarks",
];
const STYLE_KEYS: [&str; 5] = ["outlineC", "fontC", "baseC", "width", "height"];
/// The rules that user scripts add, and the names by which their drawings point to them.
const SCRIPT_RULES: [(&str, &str); 17] = [
    ("renban", "Renban"),
    ("whispers", "Whispers"),
    ("germanwhispers", "German Whispers"),
    ("dutchwhispers", "Dutch Whispers"),
    ("regionsumline", "Region Sum Line"),
    ("entropicline", "Entropic Line"),
    ("modularline", "Modular Line"),
    ("nabner", "Nabner"),
    ("doublearrow", "Double Arrow"),
    ("zipperline", "Zipper Line"),
    ("slowthermometer", "Slow Thermometer"),
    ("rowindexer", "Row Indexer"),
    ("columnindexer", "Column Indexer"),
    ("boxindexer", "Box Indexer"),
    ("xsum", "X Sum"),
    ("skyscraper", "Skyscraper"),
    ("lockout", "Lockout"),
];

/// Whether a JSON value is rows of objects.
pub fn is_its_grid(value: &str) -> bool {
    value.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(3).eq(*b"[[{")
}

pub fn read(members: &Members<'_>) -> Result<Puzzle, Error> {
    let rows = list(members, "grid")?;
    let size = rows.len();
    let mut import = Import {
        draft: Draft::new(size)?,
        top: members,
        dotted: BTreeSet::new(),
        lettered: BTreeSet::new(),
        ratios: BTreeSet::new(),
    };
    if let Some(stated) = number::<usize>(members, "size")?.filter(|&stated| stated != size) {
        return Err(Error::malformed(format!(
            "the size is {stated}, but the grid is {size}×{size}"
        )));
    }
    import.grid(&rows)?;
    import.notes(members);
    let mut rules: Vec<_> = members
        .iter()
        .filter(|(key, value)| !OTHER_KEYS.contains(&&**key) && is_set(value))
        .collect();
    // Rules are numbered in the order of their keys.
    rules.sort_by_key(|(key, _)| key);
    for (key, value) in rules {
        import.key(key, value).map_err(|error| error.at(format!("{key:.40}")))?;
    }
    import.negatives()?;
    import.draft.finish()
}

struct Import<'a> {
    draft: Draft,
    top: &'a Members<'a>,
    dotted: BTreeSet<Pair>,
    lettered: BTreeSet<Pair>,
    ratios: BTreeSet<u32>,
}

impl Import<'_> {
    /// The givens, and the rules that the cells hold: regions and pencil marks.
    fn grid(&mut self, rows: &[&str]) -> Result<(), Error> {
        let size = self.draft.size;
        let mut regions = default_regions(size);
        let mut values = vec![0; size * size];
        for (row, text) in rows.iter().enumerate() {
            let cells = as_list(text)?;
            if cells.len() != size {
                return Err(Error::malformed(format!(
                    "row {} has {} cells, expected {size}",
                    row + 1,
                    cells.len()
                )));
            }
            for (text, cell) in cells.into_iter().zip(row * size..) {
                let members = of_object(text);
                let place = Place::of(cell, size);
                only_known(&members, &[&CELL_KEYS]).map_err(|error| error.at(place))?;
                let no_digit = |_| Error::malformed(format!("the value in {place} is no digit"));
                match number(&members, "value").map_err(no_digit) {
                    Ok(value) => values[cell] = value.unwrap_or(0),
                    Err(error) if is_on(&members, "given") => return Err(error),
                    Err(_) => {}
                }
                self.draft.givens[cell] = if is_on(&members, "given") { values[cell] } else { 0 };
                match get(&members, "region") {
                    Some("null" | "-1") => regions[cell] = None,
                    Some(region) => regions[cell] = Some(as_number(region)?),
                    None => {}
                }
                let marks = list(&members, "givenPencilMarks")?;
                if !marks.is_empty() && self.draft.givens[cell] == 0 {
                    let digits = marks.into_iter().map(as_number).collect::<Result<_, _>>()?;
                    self.draft.add(Rule::Candidates { cells: vec![place], digits })?;
                }
                if let Some(parity) = text_in_lower_case(&members, "parity") {
                    self.parity(&parity, place)?;
                }
            }
        }
        self.draft.set_solution(&values);
        self.draft.set_regions(regions)
    }

    fn notes(&mut self, members: &Members<'_>) {
        let notes = &mut self.draft.notes;
        notes.title = notes.title.take().or(text(members, "title"));
        notes.author = notes.author.take().or(text(members, "author"));
        notes.ruleset =
            notes.ruleset.take().or(text(members, "ruleset")).or(text(members, "rules"));
        if let Some(solution) = field(members, "solution") {
            self.solution(solution);
        }
    }

    fn solution(&mut self, text: &str) {
        let text = text.trim_matches(['[', ']', '"', ' ']);
        let digit =
            |text: &str| integer(text.trim()).and_then(|it| it.try_into().ok()).unwrap_or(0);
        let most = self.draft.givens.len() + 1;
        let digits: Vec<u8> = match text.contains(',') {
            true => text.split(',').take(most).map(digit).collect(),
            false => text.matches(|_| true).take(most).map(digit).collect(),
        };
        self.draft.set_solution(&digits);
    }

    fn key(&mut self, key: &str, value: &str) -> Result<(), Error> {
        match key {
            "diagonal+" => self.draft.add(Rule::Diagonal { which: Diagonals::Anti }),
            "diagonal-" => self.draft.add(Rule::Diagonal { which: Diagonals::Main }),
            "antiknight" => self.draft.add(Rule::AntiKnight {}),
            "antiking" => self.draft.add(Rule::AntiKing {}),
            "disjointgroups" => self.draft.disjoint_groups(),
            "metadata" => {
                let members = of_object(value);
                self.notes(&members);
                let flags = ["antiknight", "antiking"].into_iter().filter(|it| is_on(&members, it));
                flags.into_iter().try_for_each(|flag| self.key(flag, "true"))
            }
            "minimum" | "maximum" => {
                let cell = |item: &str| {
                    let item = of_object(item);
                    only_known(&item, &[&["cell"], &STYLE_KEYS])?;
                    self.draft.place(position_in(&item)?)
                };
                let marked =
                    as_list(value)?.into_iter().map(cell).collect::<Result<Vec<_>, _>>()?;
                self.draft.extremes(&marked, key == "maximum")
            }
            _ if !value.starts_with('[') => Err(unknown_rule()),
            "line" | "circle" | "rectangle" | "text" | "cage" => {
                as_list(value)?.into_iter().try_for_each(|item| self.drawing(key, &of_object(item)))
            }
            _ => as_list(value)?.into_iter().try_for_each(|item| self.item(key, &of_object(item))),
        }
    }

    fn item(&mut self, key: &str, item: &Members<'_>) -> Result<(), Error> {
        let fields: &[&str] = match key {
            "killercage" | "extraregion" | "difference" | "ratio" | "xv" => &["cells", "value"],
            "rowindexer" | "columnindexer" | "boxindexer" => &["cells"],
            "littlekillersum" => &["cell", "cells", "direction", "value"],
            "sandwichsum" | "xsum" | "skyscraper" => &["cell", "value"],
            "odd" | "even" | "prime" => &["cell"],
            "arrow" => &["cells", "lines"],
            "clone" => &["cells", "cloneCells"],
            "quadruple" => &["cells", "values"],
            "whispers" => &["lines", "value"],
            "thermometer" | "palindrome" | "betweenline" => &["lines"],
            _ if SCRIPT_RULES.iter().any(|(known, _)| *known == key) => &["lines"],
            _ if item.iter().any(|(_, value)| is_set(value)) || item.is_empty() => {
                return Err(unknown_rule());
            }
            _ => &[],
        };
        only_known(item, &[fields, &STYLE_KEYS])?;
        let cells = self.places(list(item, "cells")?)?;
        for line in list(item, "lines")? {
            let line = self.places(as_list(line)?)?;
            match key {
                "arrow" => self.draft.arrow(&cells, &line)?,
                _ if line.len() < 2 => {}
                _ => self.line(key, line, number(item, "value")?)?,
            }
        }
        let value = || number::<u32>(item, "value");
        match key {
            "killercage" | "extraregion" if !cells.is_empty() => {
                // Any text but a number is a label, which may stand for a rule.
                self.draft.notes.has_drawings |= value().is_err();
                let sum = value().ok().flatten().filter(|&sum| sum != 0);
                self.draft.add(Rule::Cage { cells, sum })
            }
            "littlekillersum" => self.little_killer(item, cells),
            "sandwichsum" | "xsum" | "skyscraper" => {
                let Some(value) = value()? else { return Ok(()) };
                let position = position_in(item)?;
                let (from, index) = self.draft.outside(position)?;
                match key {
                    "xsum" => self.draft.add(Rule::XSum { from, index, sum: value }),
                    "skyscraper" => self.draft.add(Rule::Skyscraper { from, index, count: value }),
                    _ => self.draft.sandwich(position, value),
                }
            }
            "difference" | "ratio" => {
                self.dotted.extend(self.draft.pair(&cells));
                if key == "ratio" {
                    self.ratios.insert(value()?.unwrap_or(2));
                }
                self.draft.dot(cells, key == "ratio", value()?)
            }
            "xv" => {
                let sum = match text_in_lower_case(item, "value").as_deref() {
                    None => return Ok(()),
                    Some("x") => 10,
                    Some("v") => 5,
                    Some(_) => {
                        return Err(Error::unsupported(
                            "Kudo cannot apply a mark that is neither X nor V",
                        ));
                    }
                };
                self.lettered.extend(self.draft.pair(&cells));
                self.draft.add(Rule::Sum { cells, sum })
            }
            "odd" | "even" | "prime" => self.parity(key, self.draft.place(position_in(item)?)?),
            "clone" => {
                let clones = self.places(list(item, "cloneCells")?)?;
                if cells.len() != clones.len() {
                    return Err(Error::malformed("cells and cloneCells differ in length"));
                }
                let mut pairs = cells.into_iter().zip(clones).filter(|(one, other)| one != other);
                pairs.try_for_each(|(one, other)| {
                    self.draft.add(Rule::Palindrome { cells: vec![one, other] })
                })
            }
            "quadruple" if field(item, "values").is_some() => {
                let digits =
                    list(item, "values")?.into_iter().map(as_number).collect::<Result<_, _>>()?;
                self.draft.add(Rule::Quadruple { cells, digits })
            }
            "rowindexer" => self.draft.indexer(Indexing::Row, &cells),
            "columnindexer" => self.draft.indexer(Indexing::Column, &cells),
            "boxindexer" => self.draft.indexer(Indexing::Box, &cells),
            _ => Ok(()),
        }
    }

    fn line(&mut self, key: &str, cells: Vec<Place>, value: Option<u32>) -> Result<(), Error> {
        let size = self.draft.size;
        let half = size.div_ceil(2) as u32;
        self.draft.add(match key {
            "thermometer" => Rule::Thermometer { cells },
            "slowthermometer" => Rule::SlowThermometer { cells },
            "palindrome" => Rule::Palindrome { cells },
            "betweenline" => Rule::Between { cells },
            "renban" => Rule::Renban { cells: once_each(&cells) },
            "nabner" => Rule::Nabner { cells: once_each(&cells) },
            "whispers" | "germanwhispers" => {
                Rule::Whisper { cells, difference: value.unwrap_or(half) }
            }
            "dutchwhispers" => Rule::Whisper { cells, difference: half - 1 },
            "modularline" => Rule::Modular { cells, modulus: 3 },
            "zipperline" => Rule::Zipper { cells },
            "doublearrow" => Rule::DoubleArrow { cells },
            "lockout" => Rule::Lockout { cells, difference: size as u32 / 2 },
            "regionsumline" => return self.draft.region_sum(cells, false),
            "entropicline" => {
                let outer = (size + 1) / 3;
                let band = |index: usize| {
                    Some(usize::from(index >= outer) + usize::from(index >= size - outer))
                };
                return self.draft.cycle(cells, &(0..size).map(band).collect::<Vec<_>>());
            }
            _ => return Err(unknown_rule()),
        })
    }

    fn little_killer(&mut self, item: &Members<'_>, mut cells: Vec<Place>) -> Result<(), Error> {
        let Some(sum) = number(item, "value")?.filter(|&sum| sum != 0) else { return Ok(()) };
        if cells.is_empty() {
            let step = match text(item, "direction").as_deref() {
                Some("UL") => (-1, -1),
                Some("UR") => (-1, 1),
                Some("DL") => (1, -1),
                Some("DR") => (1, 1),
                _ => {
                    return Err(Error::malformed(
                        "expected cells, or a direction of UL, UR, DL or DR",
                    ));
                }
            };
            cells = self.draft.diagonal(position_in(item)?, step);
        }
        self.draft.add(Rule::Sum { cells, sum })
    }

    fn parity(&mut self, kind: &str, place: Place) -> Result<(), Error> {
        match kind {
            "odd" => self.draft.only(vec![place], |digit| digit % 2 == 1),
            "even" => self.draft.only(vec![place], |digit| digit % 2 == 0),
            "prime" => self
                .draft
                .only(vec![place], |digit| digit > 1 && (2..digit).all(|it| digit % it != 0)),
            _ => Err(Error::unsupported(format!("Kudo cannot apply the parity {kind:.40}"))),
        }
    }

    fn drawing(&mut self, key: &str, item: &Members<'_>) -> Result<(), Error> {
        let label = text(item, "value").filter(|_| key == "cage").unwrap_or_default();
        if let Some((name, value)) = label.split_once(": ") {
            let notes = &mut self.draft.notes;
            match name {
                "antiknight" | "antiking" if value.trim() == "true" => {
                    return self.key(name, value);
                }
                "solution" => self.solution(value),
                "title" => notes.title = Some(value.into()),
                "author" => notes.author = Some(value.into()),
                "rules" => notes.ruleset = Some(value.into()),
                _ => {
                    notes.has_drawings |= !name.starts_with("msg") && field(item, "cells").is_some()
                }
            }
            return Ok(());
        }
        if label.strip_prefix("DR").is_some_and(|root| root.parse::<u8>().is_ok()) {
            return Err(Error::unsupported(format!(
                "Kudo cannot apply the digital root {label:.40}"
            )));
        }
        let source = text(item, "fromConstraint")
            .or(is_on(item, "isLLConstraint").then(|| "Lockout".into()));
        let is_flagged =
            source.is_some() || is_on(item, "isNewConstraint") || is_on(item, "fromRangskSolver");
        let is_its_rule = |&(key, name): &(&str, &str)| {
            let is_named = |source: &str| source == name || source.ends_with(name);
            source.as_deref().is_none_or(is_named) && field(self.top, key).is_some()
        };
        if is_flagged && !SCRIPT_RULES.iter().any(is_its_rule) {
            let name = source.as_deref().unwrap_or("a user script");
            return Err(Error::unsupported(format!(
                "this drawing belongs to a rule of {name:.40}, but the link has lost that rule: save it again with the script"
            )));
        }
        self.draft.notes.has_drawings |= !is_flagged && !matches!(&*label, "FOW" | "FOGLIGHT");
        Ok(())
    }

    fn negatives(&mut self) -> Result<(), Error> {
        if is_on(self.top, "nonconsecutive") {
            self.draft.forbid(&self.dotted, |a, b| a.abs_diff(b) == 1)?;
        }
        let entries: BTreeSet<&str> = list(self.top, "negative")?.into_iter().collect();
        for entry in entries {
            match entry {
                r#""ratio""# => {
                    let ratios =
                        if self.ratios.is_empty() { &BTreeSet::from([2]) } else { &self.ratios };
                    self.draft
                        .forbid(&self.dotted, |a, b| ratios.iter().any(|&it| is_ratio(a, b, it)))?;
                }
                r#""xv""# => {
                    self.draft.forbid(&self.lettered, |a, b| a + b == 10)?;
                    self.draft.forbid(&self.lettered, |a, b| a + b == 5)?;
                }
                r#""foglight""# => {}
                _ => {
                    return Err(Error::unsupported(format!(
                        "negative: Kudo cannot apply {entry:.40}"
                    )));
                }
            }
        }
        Ok(())
    }

    fn places(&self, names: Vec<&str>) -> Result<Vec<Place>, Error> {
        names.into_iter().map(|name| self.draft.place(position(name)?)).collect()
    }
}

fn unknown_rule() -> Error {
    Error::unsupported("Kudo cannot apply this f-puzzles rule")
}

fn text_in_lower_case(members: &Members<'_>, key: &str) -> Option<String> {
    field(members, key).map(|value| value.trim_matches(['"', ' ']).to_lowercase())
}

fn position(name: &str) -> Result<Position, Error> {
    let place: Place = string(name).unwrap_or_default().parse()?;
    Ok((place.row.into(), place.column.into()))
}

fn position_in(item: &Members<'_>) -> Result<Position, Error> {
    position(get(item, "cell").unwrap_or_default())
}
