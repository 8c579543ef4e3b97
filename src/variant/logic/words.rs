//! A finding as a teacher would put it.

use super::cages::fitting;
use super::facts::{Cage, Facts, Reason};
use super::finding::{Finding, Pattern};
use super::position::Position;
use super::step::{Step, Technique, Unit};
use crate::grid::UnitKind;
use crate::prose::{capitalised, counted, listed};
use crate::variant::board::{Candidate, Place};
use crate::variant::engine::Digits;
use crate::variant::rules::Rule;

/// Longer lists are not read out.
const MOST_LISTED: usize = 8;

pub struct Teacher<'a> {
    pub facts: &'a Facts<'a>,
    /// As it is before the step.
    pub position: &'a Position,
}

impl Teacher<'_> {
    pub fn step(&self, finding: &Finding) -> Step {
        let candidate =
            |cell: usize, digit: u32| Candidate { place: self.place(cell), digit: digit as u8 };
        let removals = finding
            .remove
            .iter()
            .flat_map(|&(cell, digits)| digits.map(move |it| candidate(cell, it)));
        let mut remove: Vec<Candidate> = removals.collect();
        remove.sort_unstable();
        let mut cells: Vec<Place> = finding.cells.iter().map(|&cell| self.place(cell)).collect();
        cells.sort_unstable();
        let place = Vec::from_iter(finding.place.map(|(cell, digit)| candidate(cell, digit)));
        let changed: Digits = remove.iter().chain(&place).map(|it| u32::from(it.digit)).collect();
        let (units, rules) = self.grounds(finding);
        let (text, inner) = match &finding.pattern {
            Pattern::WhatIf { inner } => self.what_if(finding, inner),
            _ => (
                format!("{} {}", self.why(finding), self.so(finding)).trim_end().to_owned(),
                Vec::new(),
            ),
        };
        Step {
            technique: finding.technique,
            level: finding.level,
            place,
            remove,
            cells,
            digits: (if finding.digits.is_empty() { changed } else { finding.digits })
                .map(|it| it as u8)
                .collect(),
            units,
            rules,
            text,
            nudges: self.nudges(finding),
            inner,
        }
    }

    fn grounds(&self, finding: &Finding) -> (Vec<Unit>, Vec<usize>) {
        let mut reasons = finding.reasons.clone();
        reasons.sort_unstable();
        reasons.dedup();
        let mut units = Vec::new();
        let mut rules = Vec::new();
        for reason in reasons {
            match reason {
                Reason::Rule(rule) => rules.push(usize::from(rule) + 1),
                Reason::Unit(unit) => {
                    let unit = &self.facts.units[usize::from(unit)];
                    rules.extend(unit.rule.map(|rule| rule + 1));
                    units.push(Unit {
                        numbered: unit.numbered,
                        cells: unit.cells.iter().map(|&it| self.place(it)).collect(),
                    });
                }
            }
        }
        rules.sort_unstable();
        rules.dedup();
        (units, rules)
    }

    fn place(&self, cell: usize) -> Place {
        Place::of(cell, self.facts.size)
    }

    fn cells(&self, cells: &[usize], conjunction: &str) -> String {
        listed(cells.iter().map(|&cell| self.place(cell)), conjunction)
    }

    fn rule(&self, rule: usize) -> String {
        self.facts.rules[rule].in_words(self.facts.size)
    }

    fn kind(&self, kind: UnitKind) -> &'static str {
        if kind == UnitKind::Box && self.facts.layout.box_shapes.is_empty() {
            "region"
        } else {
            kind.name()
        }
    }

    fn unit(&self, number: usize) -> String {
        let unit = &self.facts.units[number];
        let first = self.place(unit.cells[0]);
        match (unit.numbered, unit.rule) {
            (Some((kind, _)), _) if self.kind(kind) == "region" => format!("the region at {first}"),
            (Some((kind, index)), _) => format!("{} {index}", kind.name()),
            (None, Some(rule)) => {
                format!("the {} at {first}", self.facts.rules[rule].meaning().noun())
            }
            (None, None) => format!("the second region at {first}"),
        }
    }

    /// Units of one kind: "rows 1 and 2".
    fn units(&self, units: &[usize]) -> String {
        match self.facts.units[units[0]].numbered {
            Some((kind, _)) if units.len() > 1 && self.kind(kind) != "region" => {
                let plural = if kind == UnitKind::Box { "es" } else { "s" };
                format!(
                    "{}{plural} {}",
                    kind.name(),
                    listed(units.iter().map(|it| it % self.facts.size + 1), "and")
                )
            }
            _ => listed(units.iter().map(|&unit| self.unit(unit)), "and"),
        }
    }

    fn reason(&self, reason: Reason) -> String {
        match reason {
            Reason::Unit(unit) => self.unit(unit.into()),
            Reason::Rule(rule) => self.rule(rule.into()),
        }
    }

    /// The conclusion, with the cells that lose the same digits taken together.
    fn so(&self, finding: &Finding) -> String {
        if let Some((cell, digit)) = finding.place {
            let is_said =
                matches!(finding.pattern, Pattern::NakedSingle | Pattern::HiddenSingle { .. });
            return if is_said {
                String::new()
            } else {
                format!("So {} is {digit}.", self.place(cell))
            };
        }
        let mut groups: Vec<(String, Vec<usize>)> = Vec::new();
        for &(cell, digits) in &finding.remove {
            let left = self.position.open(cell) - digits;
            let words = match left.len() {
                1.. if finding.digits.is_empty() && left.len() <= digits.len() => {
                    format!("must be {}", listed(left, "or"))
                }
                _ => format!("cannot be {}", listed(digits, "or")),
            };
            match groups.iter_mut().find(|(same, _)| *same == words) {
                Some((_, cells)) => cells.push(cell),
                None => groups.push((words, vec![cell])),
            }
        }
        let parts: Vec<String> = groups
            .iter()
            .map(|(words, cells)| format!("{} {words}", self.cells(cells, "and")))
            .collect();
        format!("So {}.", parts.join("; "))
    }

    fn why(&self, finding: &Finding) -> String {
        let cells = || self.cells(&finding.cells, "and");
        let digits = || listed(finding.digits, "and");
        let count = finding.cells.len();
        capitalised(match &finding.pattern {
            Pattern::NakedSingle => format!("The only digit left for {} is {}.", cells(), digits()),
            Pattern::HiddenSingle { unit } => {
                format!("The only place for {} in {} is {}.", digits(), self.unit(*unit), cells())
            }
            Pattern::Cage { cage } => self.combinations(&self.facts.cages[*cage]),
            Pattern::Rule { rule } => self.one_rule(*rule, finding),
            Pattern::Locked { within } => {
                let cage =
                    self.facts.cages.iter().find(|cage| *within == Reason::Rule(cage.rule as u16));
                let places = self.cells(&finding.cells, "or");
                let mut others: Vec<String> = finding
                    .reasons
                    .iter()
                    .filter(|it| *it != within)
                    .map(|it| self.reason(*it))
                    .collect();
                others.sort_unstable();
                others.dedup();
                let lead = match cage {
                    Some(cage) => format!(
                        "{} So it must hold {}, in {places}.",
                        self.combinations(cage),
                        digits()
                    ),
                    None => format!(
                        "In {}, {} can only be in {places}.",
                        self.reason(*within),
                        digits()
                    ),
                };
                format!("{lead} Wherever it is, it cannot come again in {}.", listed(others, "or"))
            }
            Pattern::NakedSubset { within } => {
                format!(
                    "In {}, the {count} cells {} can only hold {}, and so use them all up.",
                    self.reason(*within),
                    cells(),
                    digits()
                )
            }
            Pattern::HiddenSubset { unit } => {
                format!(
                    "In {}, the {count} digits {} can only be in {}, and so fill those cells.",
                    self.unit(*unit),
                    digits(),
                    cells()
                )
            }
            Pattern::Innies { units, rules, plus, minus, total } => {
                self.innies(units, rules.len(), plus, minus, *total)
            }
            Pattern::Leftovers { lines, regions, inside, outside } => format!(
                "{} must hold the same digits as {}. Take away the cells that they share, and {} must hold the same as {}.",
                self.units(lines),
                self.units(regions),
                self.cells(inside, "and"),
                self.cells(outside, "and")
            ),
            Pattern::Fish { base, cover } => {
                format!(
                    "In {0}, {1} can only be in {2}. That uses up the {1}s of {2}.",
                    self.units(base),
                    digits(),
                    self.units(cover)
                )
            }
            Pattern::XyWing => {
                let [pivot, one, other] = [0, 1, 2].map(|at| finding.cells[at]);
                let shared =
                    |wing: usize| (self.position.open(wing) & self.position.open(pivot)).lowest();
                let digit = finding.remove[0].1.lowest();
                format!(
                    "If {} is {}, then {} is {digit}. Otherwise it is {}, and then {} is {digit}. No cell that sees both can be {digit}.",
                    self.place(pivot),
                    shared(one),
                    self.place(one),
                    shared(other),
                    self.place(other)
                )
            }
            Pattern::TwoRules { rules } => format!(
                "Take {} and {} together. Some digits suit one of them, but leave no way to fill the other.",
                self.rule(rules[0]),
                self.rule(rules[1])
            ),
            Pattern::NoCandidate => format!("no digit is left for {}", cells()),
            Pattern::NoPlace { unit } => {
                format!("no place is left for {} in {}", digits(), self.unit(*unit))
            }
            Pattern::Broken { rule } => format!("{} cannot be met", self.rule(*rule)),
            Pattern::WhatIf { .. } => String::new(),
        })
    }

    fn combinations(&self, cage: &Cage) -> String {
        let open = self.position.open_among(&cage.cells);
        let filled = cage.cells.iter().filter(|it| !open.contains(it));
        let filled: Digits = filled.map(|&cell| self.position.candidates[cell].lowest()).collect();
        let sum = cage.sum.unwrap_or(0);
        let rest = sum.saturating_sub(filled.sum());
        let added = |set: Digits| set.map(|digit| digit.to_string()).collect::<Vec<_>>().join("+");
        let needs = match filled.len() {
            0 => format!("needs {sum} from {}", counted(open.len(), "cell")),
            _ => format!(
                "has {} already, and needs {sum} − {} = {rest} from {}",
                added(filled),
                sum - rest,
                counted(open.len(), "more cell")
            ),
        };
        let sets: Vec<Digits> =
            fitting(cage, &self.position.candidates).map(|set| set - filled).collect();
        let ways = match sets.len() {
            _ if open.len() == 1 => String::new(),
            ..=MOST_LISTED => {
                format!(" Only {} will fit.", listed(sets.into_iter().map(added), "or"))
            }
            count => format!(" There are {count} combinations that fit."),
        };
        format!("{} {needs}.{ways}", self.rule(cage.rule))
    }

    fn one_rule(&self, rule: usize, finding: &Finding) -> String {
        let meaning = self.facts.rules[rule].meaning().describe(&self.facts.layout);
        let mut known: Vec<usize> = finding.cells.clone();
        known.retain(|&cell| {
            self.position.candidates[cell].len() as usize <= self.facts.size / 2 + 1
        });
        known.sort_by_key(|&cell| {
            (finding.remove.iter().any(|it| it.0 == cell), self.position.candidates[cell].len())
        });
        let said = |&cell: &usize| {
            format!("{} is {}", self.place(cell), listed(self.position.candidates[cell], "or"))
        };
        let is_about_digits = matches!(self.facts.rules[rule], Rule::Candidates { .. });
        let here = match &known[..known.len().min(MOST_LISTED / 2)] {
            some if some.is_empty() || is_about_digits => String::new(),
            some => format!(" Here {}.", some.iter().map(said).collect::<Vec<_>>().join("; ")),
        };
        format!("Look at {}. {meaning}{here}", self.rule(rule))
    }

    fn innies(
        &self,
        units: &[usize],
        cages: usize,
        plus: &[usize],
        minus: &[usize],
        total: i32,
    ) -> String {
        let size = self.facts.size as i32;
        let whole = units.len() as i32 * size * (size + 1) / 2;
        let caged = whole - total;
        let verb = if units.len() == 1 { "adds" } else { "add" };
        let cages = counted(cages, "cage");
        let term = |&cell: &usize| match self.position.is_filled[cell] {
            true => format!("{} ({})", self.place(cell), self.position.candidates[cell].lowest()),
            false => self.place(cell).to_string(),
        };
        let added = |cells: &[usize]| cells.iter().map(term).collect::<Vec<_>>().join(" + ");
        let rest = match (plus, minus) {
            (_, []) => format!(
                "the {cages} wholly inside to {caged}. That leaves {} = {whole} − {caged} = {total}",
                added(plus)
            ),
            ([], _) => format!(
                "the {cages} covering that to {caged}. What sticks out is {} = {caged} − {whole} = {}",
                added(minus),
                -total
            ),
            _ => {
                let difference = match total {
                    0 => "the same as".to_owned(),
                    1.. => format!("{total} more than"),
                    _ => format!("{} less than", -total),
                };
                format!(
                    "the {cages} mostly inside to {caged}. What they miss, {}, is therefore {difference} what sticks out, {}",
                    added(plus),
                    added(minus)
                )
            }
        };
        format!("{} {verb} up to {whole}, and {rest}.", self.units(units))
    }

    fn what_if(&self, finding: &Finding, inner: &[Finding]) -> (String, Vec<Step>) {
        let cell = finding.cells[0];
        let digit = finding.digits.lowest();
        let mut position = self.position.clone();
        position.fill(self.facts, cell, digit);
        let mut steps = Vec::new();
        let mut ending = String::new();
        for step in inner {
            let teacher = Teacher { facts: self.facts, position: &position };
            if step.is_contradiction() {
                ending = teacher.why(step);
                ending[..1].make_ascii_lowercase();
            } else {
                steps.push(teacher.step(step));
                position.apply(self.facts, step);
            }
        }
        let placed = steps
            .iter()
            .flat_map(|step| &step.place)
            .map(|it| format!("{} is {}", it.place, it.digit));
        let placed: Vec<String> = placed.collect();
        let then = match (steps.len(), placed.len()) {
            (0, _) => "Then".to_owned(),
            (_, 1..=MOST_LISTED) => format!("Then {}, and at that point", placed.join(", ")),
            (count, _) => format!("After {},", counted(count, "step")),
        };
        (
            format!(
                "Suppose that {} is {digit}. {then} {ending}. {}",
                self.place(cell),
                self.so(finding)
            ),
            steps,
        )
    }

    /// They name lines and digits, and never a cell.
    fn nudges(&self, finding: &Finding) -> Vec<String> {
        let first = self.place(finding.cells.iter().copied().min().unwrap_or(0));
        let digits = listed(finding.digits, "and");
        let rule = |rule: usize| {
            let meaning = self.facts.rules[rule].meaning();
            let sum = if let Rule::Cage { sum: Some(sum), .. } = self.facts.rules[rule] {
                format!("{sum} ")
            } else {
                String::new()
            };
            match meaning.cells(self.facts.size).into_iter().min() {
                Some(first) => {
                    format!("the {sum}{} that starts in row {}", meaning.noun(), first.row)
                }
                None => format!("the {} rule, near row {}", meaning.noun(), first.row),
            }
        };
        let unit = |number: usize| match self.unit(number).split_once(" at ") {
            Some((name, _)) => format!(
                "{name} that starts in row {}, column {}",
                self.facts.unit(number)[0] / self.facts.size + 1,
                self.facts.unit(number)[0] % self.facts.size + 1
            ),
            None => self.unit(number),
        };
        let reason = |reason: &Reason| match *reason {
            Reason::Unit(number) => unit(number.into()),
            Reason::Rule(number) => rule(number.into()),
        };
        let units = |units: &[usize]| listed(units.iter().map(|&it| unit(it)), "and");
        let (vague, near) = match &finding.pattern {
            Pattern::NakedSingle => (
                "Some cell has only one digit left.".into(),
                format!("Look along row {}.", first.row),
            ),
            Pattern::HiddenSingle { unit: number } => {
                (format!("Look at {}.", unit(*number)), format!("Where can {digits} go there?"))
            }
            Pattern::Cage { cage } => (
                "Some cage has few ways to make its sum.".into(),
                format!("List the combinations of {}.", rule(self.facts.cages[*cage].rule)),
            ),
            Pattern::Rule { rule: number } => (
                "One rule by itself excludes some digits.".into(),
                format!("Look at {}.", rule(*number)),
            ),
            Pattern::Locked { within } => (
                format!("Look at {}.", reason(within)),
                format!("Where can {digits} go there, and what do those cells all see?"),
            ),
            Pattern::NakedSubset { within } => (
                format!("Look at {}.", reason(within)),
                format!("Which cells there can hold only {digits}?"),
            ),
            Pattern::HiddenSubset { unit: number } => {
                (format!("Look at {}.", unit(*number)), format!("Where can {digits} go there?"))
            }
            Pattern::Innies { units: numbers, .. } => (
                "Some cages nearly fill whole rows, columns or boxes.".into(),
                format!("Add up the cages of {}.", units(numbers)),
            ),
            Pattern::Leftovers { lines, .. } => (
                "Some regions nearly fill whole rows or columns.".into(),
                format!("What sticks into and out of {}?", units(lines)),
            ),
            Pattern::Fish { base, .. } => (
                format!("Look at where {digits} can go."),
                format!("Compare its places in {}.", units(base)),
            ),
            Pattern::XyWing => (
                "Look at the cells that have two candidates.".into(),
                format!("Three of them share {digits}."),
            ),
            Pattern::TwoRules { rules } => (
                "Two rules limit each other.".into(),
                format!("Take {} with {}.", rule(rules[0]), rule(rules[1])),
            ),
            _ => (
                "Nothing plain is left, so suppose a digit and follow it.".into(),
                format!("Try a {digits} in row {}.", first.row),
            ),
        };
        let is_named =
            !matches!(finding.technique, Technique::Rule | Technique::WhatIf | Technique::TwoRules);
        [vague]
            .into_iter()
            .chain(is_named.then(|| format!("The technique is: {}.", finding.technique.name())))
            .chain([near])
            .collect()
    }
}
