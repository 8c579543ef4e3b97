//! f-puzzles links, payloads and JSON.

use serde_json::Value;

use crate::variant::{
    Board, Diagonals, Error, MOST_RULES, Place, Puzzle, Rule, default_box, neighbours,
    too_many_rules,
};

/// What only changes the look. Any other key that is not understood is refused.
const COSMETIC: [&str; 17] = [
    "size",
    "grid",
    "title",
    "author",
    "ruleset",
    "solution",
    "successMessage",
    "line",
    "rectangle",
    "circle",
    "text",
    "cage",
    "highlightConflicts",
    "disabledlogic",
    "truecandidatesoptions",
    "fogofwar",
    "foglight",
];
const CELL_KEYS: [&str; 10] = [
    "value",
    "given",
    "region",
    "givenPencilMarks",
    "c",
    "cArray",
    "highlight",
    "highlightArray",
    "centerPencilMarks",
    "cornerPencilMarks",
];

/// Whether a JSON value is rows of objects.
pub fn is_its_grid(value: &str) -> bool {
    value.bytes().filter(|byte| !byte.is_ascii_whitespace()).take(3).eq(*b"[[{")
}

pub fn from_json(text: &str) -> Result<Puzzle, Error> {
    let object =
        serde_json::from_str::<Value>(text).map_err(|_| Error::malformed("the link is broken"))?;
    let (givens, mut rules) = grid(&object["grid"])?;
    let size = givens.size();
    if number(&object["size"])?.is_some_and(|stated| stated as usize != size) {
        return Err(Error::malformed(format!(
            "the size is {}, but the grid is {size}×{size}",
            object["size"]
        )));
    }
    let members = object.as_object().into_iter().flatten();
    for (key, value) in
        members.filter(|(key, value)| !COSMETIC.contains(&key.as_str()) && is_set(value))
    {
        let items = value.as_array().map_or(std::slice::from_ref(value), |items| items);
        for item in items {
            let import = Import { size, item, alike: items };
            rules.extend(import.rules(key).map_err(|error| error.at(format!("{key:.40}")))?);
            if rules.len() > MOST_RULES {
                return Err(too_many_rules());
            }
        }
    }
    if is_set(&object["nonconsecutive"])
        && (is_set(&object["difference"]) || is_set(&object["ratio"]))
    {
        return Err(Error::unsupported(
            "nonconsecutive: f-puzzles exempts pairs with a dot, and Kudo does not",
        ));
    }
    Puzzle::new(givens, rules)
}

fn is_set(value: &Value) -> bool {
    !matches!(value, Value::Null | Value::Bool(false))
        && value.as_array().is_none_or(|items| !items.is_empty())
}

/// The givens, and the rules that the cells hold: regions and pencil marks.
fn grid(grid: &Value) -> Result<(Board, Vec<Rule>), Error> {
    let rows = list(grid)?;
    let (size, mut rules) = (Board::blank(rows.len())?.size(), Vec::new());
    let (height, width) = default_box(size);
    let (mut givens, mut regions, mut has_regions) =
        (vec![Vec::new(); size], vec![Vec::new(); size], false);
    for (row, cells) in rows.iter().enumerate() {
        for (column, cell) in list(cells)?.iter().take(size + 1).enumerate() {
            let mut members = cell.as_object().into_iter().flatten();
            if let Some((key, _)) =
                members.find(|(key, value)| !CELL_KEYS.contains(&key.as_str()) && is_set(value))
            {
                return Err(Error::unsupported(format!(
                    "{key:.40}: Kudo cannot apply this f-puzzles rule"
                )));
            }
            givens[row].push(if cell["given"] == true { small(&cell["value"])? } else { 0 });
            let usual = (row / height * height + column / width) as u8;
            let region = match cell.get("region") {
                Some(Value::Null) => None,
                Some(region) => Some(small(region)?),
                None => Some(usual),
            };
            has_regions |= region != Some(usual);
            regions[row].push(region);
            if is_set(&cell["givenPencilMarks"]) {
                let digits =
                    list(&cell["givenPencilMarks"])?.iter().map(small).collect::<Result<_, _>>()?;
                rules.push(Rule::Candidates {
                    cells: vec![Place::new(row as u8 + 1, column as u8 + 1)],
                    digits,
                });
            }
        }
    }
    let givens = Board::from_rows(&givens)?;
    if has_regions {
        rules.extend(region_rules(&regions));
    }
    Ok((givens, rules))
}

/// Where some cells are in no region, the regions that there are become cages.
fn region_rules(regions: &[Vec<Option<u8>>]) -> Vec<Rule> {
    if let Some(regions) = regions.iter().map(|row| row.iter().copied().collect()).collect() {
        return vec![Rule::Jigsaw { regions }];
    }
    let cage = |region| {
        let cells = regions.iter().flatten().enumerate().filter(|(_, own)| **own == Some(region));
        let cells: Vec<Place> = cells.map(|(cell, _)| Place::of(cell, regions.len())).collect();
        (!cells.is_empty()).then_some(Rule::Cage { cells, sum: None })
    };
    [Rule::NoBoxes {}].into_iter().chain((0..=u8::MAX).filter_map(cage)).collect()
}

/// One item under one key.
struct Import<'a> {
    size: usize,
    item: &'a Value,
    /// All the items under that key.
    alike: &'a [Value],
}

impl Import<'_> {
    fn rules(&self, key: &str) -> Result<Vec<Rule>, Error> {
        let (size, item) = (self.size, self.item);
        let (cells, value) = (|| places(&item["cells"]), || number(&item["value"]));
        let lines = |rule: &dyn Fn(Vec<Place>) -> Rule| {
            list(&item["lines"])?.iter().map(|line| places(line).map(rule)).collect()
        };
        let unsupported = |what: &str| Err(Error::unsupported(format!("Kudo cannot apply {what}")));
        Ok(match key {
            "diagonal+" => vec![Rule::Diagonal { which: Diagonals::Anti }],
            "diagonal-" => vec![Rule::Diagonal { which: Diagonals::Main }],
            "antiknight" => vec![Rule::AntiKnight {}],
            "antiking" => vec![Rule::AntiKing {}],
            "disjointgroups" => vec![Rule::DisjointGroups {}],
            "nonconsecutive" => vec![Rule::NonConsecutive {}],
            "killercage" | "extraregion" => vec![Rule::Cage { cells: cells()?, sum: value()? }],
            "littlekillersum" => Vec::from_iter(
                value()?.zip(Some(cells()?)).map(|(sum, cells)| Rule::Sum { cells, sum }),
            ),
            "sandwichsum" => {
                let Place { row, column } = place(&item["cell"])?;
                let [row, column] = [row, column]
                    .map(|line| Some(line).filter(|&line| (1..=size).contains(&line.into())));
                Vec::from_iter(value()?.map(|sum| Rule::Sandwich { row, column, sum }))
            }
            "thermometer" => return lines(&|cells| Rule::Thermometer { cells }),
            "palindrome" => return lines(&|cells| Rule::Palindrome { cells }),
            "renban" => {
                return lines(&|mut cells| {
                    // A line may close on itself.
                    cells.sort_unstable();
                    cells.dedup();
                    Rule::Renban { cells }
                });
            }
            "whispers" => {
                let difference = value()?.unwrap_or(size.div_ceil(2) as u32);
                return lines(&|cells| Rule::Whisper { cells, difference });
            }
            "arrow" => {
                let [circle] = cells()?[..] else {
                    return unsupported("a circle of several cells");
                };
                return lines(&|line| Rule::Arrow {
                    cells: [circle].into_iter().chain(line.into_iter().skip(1)).collect(),
                });
            }
            "difference" if value()?.is_none_or(|value| value == 1) => {
                vec![Rule::WhiteDot { cells: cells()? }]
            }
            "ratio" if value()?.is_none_or(|value| value == 2) => {
                vec![Rule::BlackDot { cells: cells()? }]
            }
            "difference" | "ratio" => return unsupported("a dot with this value"),
            "xv" => match item["value"].as_str().unwrap_or_default() {
                "X" | "x" => vec![Rule::Sum { cells: cells()?, sum: 10 }],
                "V" | "v" => vec![Rule::Sum { cells: cells()?, sum: 5 }],
                _ => return unsupported("a mark that is neither X nor V"),
            },
            "odd" | "even" => {
                let digits = (if key == "odd" { 1 } else { 2 }..=size as u8).step_by(2).collect();
                vec![Rule::Candidates { cells: vec![place(&item["cell"])?], digits }]
            }
            "minimum" | "maximum" => self.extreme(key == "maximum")?,
            "clone" => {
                let (originals, clones) = (cells()?, places(&item["cloneCells"])?);
                if originals.len() != clones.len() {
                    return Err(Error::malformed("cells and cloneCells differ in length"));
                }
                originals
                    .into_iter()
                    .zip(clones)
                    .map(|(one, other)| Rule::Palindrome { cells: vec![one, other] })
                    .collect()
            }
            _ => return unsupported("this f-puzzles rule"),
        })
    }

    /// A cell is greater, or less, than each neighbour that is not marked alike.
    fn extreme(&self, is_greater: bool) -> Result<Vec<Rule>, Error> {
        let own = place(&self.item["cell"])?;
        if !own.is_on(self.size) || self.alike.len() > self.size * self.size {
            return Err(Error::malformed(format!(
                "{own} is off the grid, or there are more marks than cells"
            )));
        }
        let alike: Vec<Place> =
            self.alike.iter().map(|item| place(&item["cell"])).collect::<Result<_, _>>()?;
        let others =
            neighbours(self.size, own.cell(self.size)).map(|cell| Place::of(cell, self.size));
        let rule = |other| Rule::GreaterThan {
            cells: if is_greater { vec![own, other] } else { vec![other, own] },
        };
        Ok(others.filter(|other| !alike.contains(other)).map(rule).collect())
    }
}

fn list(value: &Value) -> Result<&Vec<Value>, Error> {
    value
        .as_array()
        .ok_or_else(|| Error::malformed(format!("expected a list, not {:.40}", value.to_string())))
}

fn place(value: &Value) -> Result<Place, Error> {
    value.as_str().unwrap_or_default().parse()
}

fn places(value: &Value) -> Result<Vec<Place>, Error> {
    list(value)?.iter().map(place).collect()
}

/// A number, which may be written as a string, or `None` for nothing.
fn number(value: &Value) -> Result<Option<u32>, Error> {
    let text = value.as_str().map_or_else(|| value.to_string(), |text| text.trim().to_owned());
    if value.is_null() || text.is_empty() {
        return Ok(None);
    }
    text.parse()
        .map(Some)
        .map_err(|_| Error::unsupported(format!("Kudo cannot apply the value {text:.40}")))
}

fn small(value: &Value) -> Result<u8, Error> {
    let number = number(value).ok().and_then(|number| number.unwrap_or(0).try_into().ok());
    number.ok_or_else(|| {
        Error::malformed(format!("{:.40} in the grid is no digit", value.to_string()))
    })
}
