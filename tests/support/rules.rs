//! An independent checker for variants, and brute force on top of it. Rules are their JSON here.

use serde_json::Value;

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

impl Variant {
    pub fn new(record: &Value) -> Self {
        let size = record["size"].as_u64().unwrap() as usize;
        let mut variant =
            Self { size, givens: numbers(&record["puzzle"]), constraints: Vec::new() };
        let rules = record["rules"].as_array().unwrap();
        let height = (1..=size.isqrt()).rev().find(|height| size.is_multiple_of(*height)).unwrap();
        let boxes = rules.iter().find(|rule| rule["type"] == "boxes");
        let height = boxes.map_or(height, |rule| rule["height"].as_u64().unwrap() as usize);
        let width = size / height;
        variant.differ(|a, b| a.0 == b.0 || a.1 == b.1);
        if boxes.is_some()
            || !rules.iter().any(|rule| rule["type"] == "jigsaw" || rule["type"] == "no_boxes")
        {
            variant.differ(|a, b| (a.0 / height, a.1 / width) == (b.0 / height, b.1 / width));
        }
        rules.iter().for_each(|rule| variant.add(rule, height, width));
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

    fn add(&mut self, rule: &Value, height: usize, width: usize) {
        let size = self.size;
        let cell = |name: &Value| {
            let (row, column) = name.as_str().unwrap()[1..].split_once('c').unwrap();
            (row.parse::<usize>().unwrap() - 1) * size + column.parse::<usize>().unwrap() - 1
        };
        let mut cells: Vec<usize> =
            rule["cells"].as_array().into_iter().flatten().map(cell).collect();
        let (sum, difference, own) =
            (rule["sum"].as_u64(), rule["difference"].as_u64(), rule.clone());
        let apart = |a: (usize, usize), b: (usize, usize)| (a.0.abs_diff(b.0), a.1.abs_diff(b.1));
        let total = |digits: &[u64]| digits.iter().sum::<u64>();
        let holds: Test = match rule["type"].as_str().unwrap() {
            "boxes" | "no_boxes" => return,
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
