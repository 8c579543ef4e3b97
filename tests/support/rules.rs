//! An independent checker for variants, and brute force on top of it. Rules are their JSON here.

use std::collections::BTreeSet;

use serde_json::{Value, json};

pub struct Variant {
    size: usize,
    givens: Vec<u64>,
    /// Each is some cells, and what must hold of their digits once all are filled.
    constraints: Vec<Constraint>,
}

type Constraint = (Vec<usize>, Test);
type Test = Box<dyn Fn(&[u64]) -> bool>;

pub fn numbers(rows: &Value) -> Vec<u64> {
    rows.as_array()
        .unwrap()
        .iter()
        .flat_map(|row| row.as_array().unwrap())
        .map(|it| it.as_u64().unwrap())
        .collect()
}

fn distinct(digits: &[u64]) -> bool {
    digits.iter().enumerate().all(|(at, digit)| !digits[..at].contains(digit))
}

fn box_shape(record: &Value) -> (usize, usize) {
    let size = record["size"].as_u64().unwrap() as usize;
    let usual = (1..=size.isqrt()).rev().find(|height| size.is_multiple_of(*height)).unwrap();
    let boxes = record["rules"].as_array().unwrap().iter().find(|rule| rule["type"] == "boxes");
    let height = boxes.map_or(usual, |rule| rule["height"].as_u64().unwrap() as usize);
    (height, size / height)
}

fn cells_of(names: &Value, size: usize) -> Vec<usize> {
    let cell = |name: &Value| {
        let (row, column) = name.as_str().unwrap()[1..].split_once('c').unwrap();
        (row.parse::<usize>().unwrap() - 1) * size + column.parse::<usize>().unwrap() - 1
    };
    names.as_array().into_iter().flatten().map(cell).collect()
}

fn runs_differ(digits: &[u64], length: usize, class: impl Fn(u64) -> u64) -> bool {
    (0..digits.len())
        .all(|at| distinct(&Vec::from_iter(digits[at..].iter().take(length).map(|&it| class(it)))))
}

fn times(digits: &[u64], digit: u64) -> usize {
    digits.iter().filter(|&&it| it == digit).count()
}

impl Variant {
    /// With only the rules of these numbers, from 1, and not even rows and columns.
    pub fn with_only(record: &Value, units: &[Vec<usize>], rules: &[usize]) -> Self {
        let size = record["size"].as_u64().unwrap() as usize;
        let mut variant =
            Self { size, givens: numbers(&record["puzzle"]), constraints: Vec::new() };
        for unit in units {
            variant.differ(|a, b| [a, b].iter().all(|it| unit.contains(&(it.0 * size + it.1))));
        }
        for number in rules {
            variant.add(&record["rules"][number - 1], record);
        }
        variant
    }

    pub fn new(record: &Value) -> Self {
        let rules = record["rules"].as_array().unwrap();
        let mut variant = Self::with_only(record, &[], &Vec::from_iter(1..=rules.len()));
        let (height, width) = box_shape(record);
        variant.differ(|a, b| a.0 == b.0 || a.1 == b.1);
        if !rules
            .iter()
            .any(|rule| ["boxes", "jigsaw", "no_boxes"].iter().any(|it| rule["type"] == *it))
        {
            variant.differ(|a, b| (a.0 / height, a.1 / width) == (b.0 / height, b.1 / width));
        }
        variant
    }

    fn pairs(
        &mut self,
        are_tied: impl Fn((usize, usize), (usize, usize)) -> bool,
        holds: fn(&[u64]) -> bool,
    ) {
        let at = |cell: usize| (cell / self.size, cell % self.size);
        for (a, b) in (0..self.givens.len()).flat_map(|b| (0..b).map(move |a| (a, b))) {
            if are_tied(at(a), at(b)) {
                self.constraints.push((vec![a, b], Box::new(holds)));
            }
        }
    }

    fn differ(&mut self, are_tied: impl Fn((usize, usize), (usize, usize)) -> bool) {
        self.pairs(are_tied, distinct);
    }

    fn add(&mut self, rule: &Value, record: &Value) {
        let size = self.size;
        let rules = record["rules"].as_array().unwrap();
        let (height, width) = box_shape(record);
        let mut cells = cells_of(&rule["cells"], size);
        let ends = |d: &[u64]| (d[0].min(d[d.len() - 1]), d[0].max(d[d.len() - 1]));
        let third = move |digit: u64| (digit - 1) * 3 / size as u64;
        let (sum, difference, own) =
            (rule["sum"].as_u64(), rule["difference"].as_u64(), rule.clone());
        let apart = |a: (usize, usize), b: (usize, usize)| (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        let total = |digits: &[u64]| digits.iter().sum::<u64>();
        let holds: Test = match rule["type"].as_str().unwrap() {
            "no_boxes" => return,
            "boxes" => {
                let height = rule["height"].as_u64().unwrap() as usize;
                let width = size / height;
                return self
                    .differ(|a, b| (a.0 / height, a.1 / width) == (b.0 / height, b.1 / width));
            }
            "jigsaw" => {
                return self.differ(|a, b| rule["regions"][a.0][a.1] == rule["regions"][b.0][b.1]);
            }
            "diagonal" => {
                self.differ(|a, b| rule["which"] != "anti" && a.0 == a.1 && b.0 == b.1);
                return self.differ(|a, b| {
                    rule["which"] != "main" && a.0 + a.1 == size - 1 && b.0 + b.1 == size - 1
                });
            }
            "windoku" => {
                let step = size.isqrt() + 1;
                let window = |(row, column): (usize, usize)| {
                    (row % step > 0 && column % step > 0).then_some((row / step, column / step))
                };
                return self.differ(|a, b| window(a).is_some() && window(a) == window(b));
            }
            "disjoint_groups" => {
                return self
                    .differ(|a, b| (a.0 % height, a.1 % width) == (b.0 % height, b.1 % width));
            }
            "anti_knight" => return self.differ(|a, b| matches!(apart(a, b), (1, 2) | (2, 1))),
            "anti_king" => return self.differ(|a, b| apart(a, b) == (1, 1)),
            "non_consecutive" => {
                return self.pairs(
                    |a, b| matches!(apart(a, b), (0, 1) | (1, 0)),
                    |d| d[0].abs_diff(d[1]) != 1,
                );
            }
            "cage" => Box::new(move |d| distinct(d) && sum.is_none_or(|sum| sum == total(d))),
            "sum" => Box::new(move |d| sum == Some(total(d))),
            "thermometer" => Box::new(|d| d.windows(2).all(|pair| pair[0] < pair[1])),
            "arrow" => Box::new(move |d| d[0] == total(&d[1..])),
            "white_dot" => Box::new(|d| d[0].abs_diff(d[1]) == 1),
            "black_dot" => Box::new(|d| d[0] == 2 * d[1] || d[1] == 2 * d[0]),
            "greater_than" => Box::new(|d| d[0] > d[1]),
            "whisper" => Box::new(move |d| {
                d.windows(2).all(|pair| Some(pair[0].abs_diff(pair[1])) >= difference)
            }),
            "renban" => Box::new(|d| {
                distinct(d)
                    && d.iter().max().unwrap() - d.iter().min().unwrap() == d.len() as u64 - 1
            }),
            "palindrome" => Box::new(|d| d.iter().eq(d.iter().rev())),
            "candidates" => Box::new(move |d| {
                d.iter().all(|&digit| own["digits"].as_array().unwrap().contains(&digit.into()))
            }),
            "sandwich" => {
                let is_on_line = |cell: &usize| {
                    rule["row"] == cell / size + 1 || rule["column"] == cell % size + 1
                };
                cells = (0..size * size).filter(is_on_line).collect();
                Box::new(move |d| {
                    sum == d.split(|&digit| digit == 1 || digit == size as u64).nth(1).map(total)
                })
            }
            "difference" => Box::new(move |d| Some(d[0].abs_diff(d[1])) == difference),
            "ratio" => {
                Box::new(move |d| d[0].max(d[1]) == own["ratio"].as_u64().unwrap() * d[0].min(d[1]))
            }
            "negative" => {
                for mark in rule["marks"].as_array().unwrap() {
                    let is_a_dot = mark.as_str().unwrap().ends_with("dot");
                    let exempts = |other: &&Value| match other["type"].as_str().unwrap() {
                        "white_dot" | "black_dot" | "difference" | "ratio" => is_a_dot,
                        "sum" => !is_a_dot && (other["sum"] == 5 || other["sum"] == 10),
                        _ => false,
                    };
                    let exempt = Vec::from_iter(
                        rules.iter().filter(exempts).map(|it| cells_of(&it["cells"], size)),
                    );
                    let is_marked = |a: usize, b: usize| {
                        exempt.contains(&vec![a, b]) || exempt.contains(&vec![b, a])
                    };
                    self.pairs(
                        |a, b| {
                            matches!(apart(a, b), (0, 1) | (1, 0))
                                && !is_marked(a.0 * size + a.1, b.0 * size + b.1)
                        },
                        match mark.as_str().unwrap() {
                            "white_dot" => |d| d[0].abs_diff(d[1]) != 1,
                            "black_dot" => |d| d[0] != 2 * d[1] && d[1] != 2 * d[0],
                            "x" => |d| d[0] + d[1] != 10,
                            _ => |d| d[0] + d[1] != 5,
                        },
                    );
                }
                return;
            }
            "slow_thermometer" => Box::new(|d| d.is_sorted()),
            "nabner" => {
                Box::new(|d| distinct(d) && d.iter().all(|digit| !d.contains(&(digit + 1))))
            }
            "between" => Box::new(move |d| {
                let (low, high) = ends(d);
                d[1..d.len() - 1].iter().all(|&digit| low < digit && digit < high)
            }),
            "lockout" => Box::new(move |d| {
                let (low, high) = ends(d);
                Some(high - low) >= difference
                    && d[1..d.len() - 1].iter().all(|&digit| digit < low || high < digit)
            }),
            "double_arrow" => Box::new(move |d| d[0] + d[d.len() - 1] == total(&d[1..d.len() - 1])),
            "region_sum" => {
                let region =
                    |&cell: &usize| match rules.iter().find(|rule| rule["type"] == "jigsaw") {
                        Some(jigsaw) => numbers(&jigsaw["regions"])[cell] as usize,
                        None => cell / size / height * size + cell % size / width,
                    };
                let regions = Vec::from_iter(cells.iter().map(region));
                Box::new(move |d| {
                    let line = Vec::from_iter(regions.iter().zip(d));
                    let visits = line
                        .chunk_by(|a, b| a.0 == b.0)
                        .map(|visit| visit.iter().map(|it| it.1).sum());
                    visits.collect::<BTreeSet<u64>>().len() == 1
                })
            }
            "sum_line" => Box::new(move |d| {
                let sum = sum.unwrap();
                d.iter().try_fold(0, |piece, digit| {
                    (piece + digit <= sum).then_some((piece + digit) % sum)
                }) == Some(0)
            }),
            "entropic" => Box::new(move |d| runs_differ(d, 3, third)),
            "modular" => {
                let modulus = rule["modulus"].as_u64().unwrap();
                Box::new(move |d| runs_differ(d, modulus as usize, |digit| digit % modulus))
            }
            "zipper" => Box::new(|d| {
                let pair = |at: usize| {
                    if 2 * at + 1 == d.len() { d[at] } else { d[at] + d[d.len() - 1 - at] }
                };
                (0..d.len()).all(|at| pair(at) == pair(0))
            }),
            "pill_arrow" => {
                let pill = cells_of(&rule["pill"], size);
                let length = pill.len();
                cells.splice(..0, pill);
                Box::new(move |d| {
                    d[..length].iter().fold(0, |number, digit| 10 * number + digit)
                        == total(&d[length..])
                })
            }
            "quadruple" => {
                let wanted = numbers(&json!([rule["digits"]]));
                Box::new(move |d| {
                    wanted.iter().all(|&digit| times(d, digit) >= times(&wanted, digit))
                })
            }
            "counting_circles" => {
                Box::new(|d| d.iter().all(|&digit| times(d, digit) == digit as usize))
            }
            "global_entropy" => {
                for corner in (0..size * (size - 1)).filter(|cell| cell % size < size - 1) {
                    let has_all =
                        move |d: &[u64]| (0..3).all(|class| d.iter().any(|&it| third(it) == class));
                    self.constraints.push((
                        vec![corner, corner + 1, corner + size, corner + size + 1],
                        Box::new(has_all),
                    ));
                }
                return;
            }
            "indexer" => {
                for cell in cells {
                    let (row, column) = (cell / size, cell % size);
                    let unit =
                        Vec::from_iter((0..size).map(|at| match rule["which"].as_str().unwrap() {
                            "column" => row * size + at,
                            "row" => at * size + column,
                            _ => {
                                (row - row % height + at / width) * size + column - column % width
                                    + at % width
                            }
                        }));
                    let own = unit.iter().position(|&it| it == cell).unwrap();
                    self.constraints
                        .push((unit, Box::new(move |d| d[d[own] as usize - 1] == own as u64 + 1)));
                }
                return;
            }
            kind @ ("x_sum" | "skyscraper" | "numbered_room") => {
                let index = rule["index"].as_u64().unwrap() as usize - 1;
                cells = Vec::from_iter((0..size).map(|at| match rule["from"].as_str().unwrap() {
                    "left" => index * size + at,
                    "right" => index * size + size - 1 - at,
                    "top" => at * size + index,
                    _ => (size - 1 - at) * size + index,
                }));
                match kind {
                    "x_sum" => Box::new(move |d| sum == Some(total(&d[..d[0] as usize]))),
                    "numbered_room" => Box::new(move |d| own["digit"] == d[d[0] as usize - 1]),
                    _ => Box::new(move |d| {
                        own["count"]
                            == (0..size).filter(|&at| d[..at].iter().all(|&it| it < d[at])).count()
                    }),
                }
            }
            "equation" => Box::new(move |d| {
                let weights =
                    own["weights"].as_array().unwrap().iter().map(|it| it.as_i64().unwrap());
                own["sum"]
                    == weights.zip(d).map(|(weight, &digit)| weight * digit as i64).sum::<i64>()
            }),
            "table" => Box::new(move |d| own["allowed"].as_array().unwrap().contains(&json!(d))),
            other => panic!("{other}"),
        };
        self.constraints.push((cells, holds));
    }

    pub fn is_solved_by(&self, digits: &[u64]) -> bool {
        let fits = |(digit, given): (&u64, &u64)| {
            (1..=self.size as u64).contains(digit) && (*given == 0 || given == digit)
        };
        digits.len() == self.givens.len()
            && digits.iter().zip(&self.givens).all(fits)
            && self.constraints.iter().all(|it| holds(it, digits))
    }

    /// Whether each cell can take one of its `options`. `None` if that takes over `guesses`.
    pub fn can_be_filled(&self, mut options: Vec<Vec<u64>>, guesses: &mut u32) -> Option<bool> {
        *guesses = guesses.checked_sub(1)?;
        if options.iter().any(Vec::is_empty) {
            return Some(false);
        }
        let mut digits = Vec::from_iter(options.iter().map(|options| options[0]));
        let mut next = None;
        for constraint in &self.constraints {
            let open = BTreeSet::from_iter(
                constraint.0.iter().copied().filter(|&cell| options[cell].len() > 1),
            );
            let cell = open
                .iter()
                .copied()
                .min_by_key(|&cell| options[cell].len())
                .unwrap_or(constraint.0[0]);
            if open.len() > 1 {
                next = next.into_iter().chain([cell]).min_by_key(|&cell| options[cell].len());
                continue;
            }
            let before = options[cell].len();
            options[cell].retain(|&digit| {
                digits[cell] = digit;
                holds(constraint, &digits)
            });
            if options[cell].len() < before {
                *guesses += 1;
                return self.can_be_filled(options, guesses);
            }
        }
        let Some(cell) = next else { return Some(true) };
        for digit in options[cell].clone() {
            options[cell] = vec![digit];
            if self.can_be_filled(options.clone(), guesses)? {
                return Some(true);
            }
        }
        Some(false)
    }

    /// Tries every digit in every cell, in reading order.
    pub fn count(&self) -> u64 {
        let ending_at = |cell| {
            self.constraints.iter().filter(|(cells, _)| cells.iter().max() == Some(&cell)).collect()
        };
        self.count_from(&mut Vec::new(), &(0..self.givens.len()).map(ending_at).collect::<Vec<_>>())
    }

    fn count_from(&self, digits: &mut Vec<u64>, ending_at: &[Vec<&Constraint>]) -> u64 {
        let (cell, mut count) = (digits.len(), 0);
        let Some(&given) = self.givens.get(cell) else { return 1 };
        for digit in (1..=self.size as u64).filter(|&digit| given == 0 || given == digit) {
            digits.push(digit);
            if ending_at[cell].iter().all(|it| holds(it, digits)) {
                count += self.count_from(digits, ending_at);
            }
            digits.pop();
        }
        count
    }
}

fn holds((cells, holds): &Constraint, digits: &[u64]) -> bool {
    holds(&cells.iter().map(|&cell| digits[cell]).collect::<Vec<_>>())
}
