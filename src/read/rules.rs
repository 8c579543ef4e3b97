//! Whatever stands beside the givens and bears on the solution. It is applied, or refused by name.

use super::context::{CLASSIC_SIDE, Context, LARGEST_SIDE};
use super::error::{Cause, Excerpt, ParseError};
use super::field::tokens;
use super::json::cages::Groups;
use super::json::rule;
use super::json::value::{integer, is_set, items, of_object};
use super::names::{self, Meaning, count_cell_names, is_puzzle_column, letters_of, names_rules};
use super::record::Record;
use super::regions;
use super::text::clues;
use crate::variant::{Board, Error, Rule, default_box};

/// Whether a value plainly holds the rules of a variant, by its key or by its shape.
pub fn holds_rules(key: &str, value: &str) -> bool {
    let may_be_a_layout = || !is_puzzle_column(key) && !names::mentions_solution(key);
    names_rules(key, value)
        || rule::is_list(value)
        || value.len() >= 16 && may_be_a_layout() && regions::in_text(value).is_some()
}

/// Whether a value that holds no puzzle is, or is keyed by, some cells of one.
pub fn lists_cells(key: &str, value: &str) -> bool {
    let is_pair = |inside: &str| {
        let numbers = inside.split(',').map(|part| integer(part.trim()));
        let is_small = |number: Option<i64>| number.is_some_and(|it| it <= LARGEST_SIDE as i64);
        matches!(numbers.clone().count(), 2 | 3) && numbers.clone().all(is_small)
    };
    let has_pairs = || {
        let mut insides = value.split('[').skip(2).filter_map(|part| part.split_once(']'));
        insides.clone().next().is_some() && insides.all(|(inside, _)| is_pair(inside))
    };
    let has_rows =
        || value.contains("\"row\"") || value.contains("\"r\"") && value.contains("\"c\"");
    let is_list = value.starts_with('[') && is_set(value);
    count_cell_names(key) > 0
        || is_list && (count_cell_names(value) > 0 || has_rows() || has_pairs())
        || is_list && letters_of(key).contains("cell")
}

/// The keys, columns or fields that do, with the text of their values.
#[derive(Clone, Default)]
pub struct Clues(Vec<(String, String)>);

impl Clues {
    pub fn among<'a>(
        members: impl Iterator<Item = (&'a str, &'a str)>,
        context: Context<'_>,
    ) -> Self {
        let clues = members.filter(|(key, value)| Self::is_clue(key, value, context));
        Self(clues.map(|(key, value)| (key.to_owned(), value.trim().to_owned())).collect())
    }

    /// The classic routes let more pass, since a 9×9 has no other size and no other boxes.
    pub fn is_clue(key: &str, value: &str, context: Context<'_>) -> bool {
        holds_rules(key, value)
            || context.takes_variants
                && is_set(value)
                && (matches!(key, "size" | "rules")
                    || names::box_side(key).is_some()
                    || key != "id" && names::is_variant_name(value.trim_matches('"')))
    }

    pub fn add(&mut self, key: &str, value: &str) {
        self.0.push((key.to_owned(), value.to_owned()));
    }

    pub fn append(&mut self, other: Self) {
        self.0.extend(other.0);
    }

    /// The count of a list is often called its size.
    pub fn forget_size(&mut self) {
        self.0.retain(|(key, _)| key != "size");
    }

    /// Whether these are a whole puzzle, which has no givens.
    pub fn gives_a_size(&self) -> bool {
        self.0.len() > 1 && self.0.iter().any(|(key, _)| key == "size")
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn text_length(&self) -> usize {
        self.0.iter().map(|(key, value)| key.len() + value.len()).sum()
    }

    /// The first that says more than what kind of puzzles these are.
    pub fn first_rule(&self, context: Context<'_>) -> Option<Cause> {
        let is_label = |key: &str, value: &str| {
            let kinds = names::kinds_in(key, value);
            context.takes_variants
                && (!holds_rules(key, value)
                    || !kinds.is_empty() && kinds.iter().all(|(_, it)| it.needs_clues()))
        };
        let (key, _) = self.0.iter().find(|(key, value)| !is_label(key, value))?;
        Some(clues::named(key, context))
    }

    pub fn apply(&self, record: Record, context: Context<'_>) -> Record {
        let Some((key, _)) = self.0.first() else { return record };
        if !context.takes_variants {
            return Err(Cause::VariantRule(key.as_str().into()).into());
        }
        let puzzle = record?;
        let size = puzzle.size();
        puzzle.change_rules(|rules| self.add_to(rules, size))
    }

    fn add_to(&self, rules: &mut Vec<Rule>, size: usize) -> Result<(), ParseError> {
        // Kudo's own list comes first, so that its rules keep their numbers. Names come last, since
        // the rules before them may be what they stand for.
        let mut clues: Vec<&(String, String)> = self.0.iter().collect();
        clues.sort_by_key(|(key, value)| (key != "rules", !value.starts_with(['[', '{'])));
        clues.sort_by_key(|(key, value)| !names::kinds_in(key, value).is_empty());
        let mut boxes = BoxSides::default();
        for (at, (key, value)) in clues.iter().enumerate() {
            if value.starts_with(['[', '{'])
                && clues[..at].iter().take(CLASSIC_SIDE).any(|(other, _)| other == key)
            {
                return Err(Error::malformed(format!("{key:.40} is given twice")).into());
            }
            match names::box_side(key) {
                Some(side) if !holds_rules(key, value) => boxes.add(key, side, value, size)?,
                _ => add_rules(key, value, size, rules)?,
            }
        }
        rules.extend(boxes.rule(size)?.filter(|rule| !rules.contains(rule)));
        Ok(())
    }

    /// The puzzle of an object that has nothing like givens, if something shows its size.
    pub fn on_blank_board(&self, context: Context<'_>) -> Record {
        let size = self.0.iter().find(|(key, _)| key == "size").map(|(_, value)| {
            let number = value.trim_matches('"').split(['x', 'X', '×']).next().and_then(integer);
            let size = number.and_then(|number| usize::try_from(number).ok());
            size.ok_or_else(|| {
                Error::malformed(format!("the size is {value:.40}, expected 4 to 25"))
            })
        });
        let covered = |(_, value): &(String, String)| {
            let layout = regions::in_text(value).map(|regions| regions.len().isqrt());
            layout.or_else(|| Groups::read(value)?.side())
        };
        let size = size.filter(|_| context.takes_variants).transpose()?;
        match size.or_else(|| self.0.iter().find_map(covered)) {
            Some(size) => self.apply(Ok(Board::blank(size)?.into()), context),
            None => {
                match self.0.iter().find(|(key, _)| key != "rules" || !context.takes_variants) {
                    Some((key, _)) if !context.takes_variants => {
                        Err(clues::named(key, context).into())
                    }
                    Some((key, value)) if names::kinds_in(key, value).is_empty() => {
                        Err(private(key, value))
                    }
                    _ => Err(Error::malformed("the object has neither size nor puzzle").into()),
                }
            }
        }
    }
}

fn private(key: &str, value: &str) -> ParseError {
    let has_cells = lists_cells(key, value) && !names::is_rule_name(key);
    let what = if has_cells {
        "seems to list cells, as of a cage, a line or some givens"
    } else {
        "holds rules"
    };
    Cause::private_format(format_args!("{} {what}", Excerpt::from(key))).into()
}

fn add_rules(key: &str, value: &str, size: usize, rules: &mut Vec<Rule>) -> Result<(), ParseError> {
    let kinds = names::kinds_in(key, value);
    let is_own_list = key == "rules" && kinds.is_empty() && value.starts_with(['[', '{']);
    if is_own_list || rule::is_list(value) {
        rules.extend(rule::list(value)?);
    } else if key == "size" {
        check_size(value, size)?;
    } else if !kinds.is_empty() {
        for (name, meaning) in kinds {
            add_kind(key, &name, meaning, value, rules)?;
        }
    } else if names::meaning_of(key) == Some(Meaning::Cages) {
        let cages = Groups::read(value).ok_or_else(|| private(key, value))?.on_grid(size);
        let cages = cages.map_err(|why| Error::malformed(why).at(key))?;
        rules.extend(cages.into_iter().map(|(cells, sum)| Rule::Cage { cells, sum }));
    } else if let Some(regions) = layout(key, value, size) {
        rules.extend(Some(regions::rule(&regions)).filter(|rule| !rules.contains(rule)));
    } else if names::meaning_of(key) == Some(Meaning::Regions) {
        let why = format!("expected a map of {size} regions that each have {size} cells");
        return Err(Error::malformed(why).at(key).into());
    } else if names::is_variant_name(value.trim_matches('"')) {
        // It may be only a title, so nothing is guessed from it.
        if rules.is_empty() {
            return Err(lacking(key, value.trim_matches('"')));
        }
    } else if key != "rules" {
        return Err(private(key, value));
    }
    Ok(())
}

/// `name` is that of a variant, which `key` says that the puzzle is.
fn add_kind(
    key: &str,
    name: &str,
    meaning: Meaning,
    value: &str,
    rules: &mut Vec<Rule>,
) -> Result<(), ParseError> {
    match meaning {
        Meaning::Flags(flags) => {
            for flag in flags {
                let is_there =
                    |rule: &Rule| std::mem::discriminant(rule) == std::mem::discriminant(flag);
                if !rules.iter().any(is_there) {
                    rules.push(names::with_switch(flag, value));
                }
            }
            Ok(())
        }
        Meaning::Unsupported => {
            Err(Error::unsupported(format!("Kudo has no rule for the variant {name:.40}"))
                .at(key)
                .into())
        }
        _ if rules.is_empty() => Err(lacking(key, name)),
        _ => Ok(()),
    }
}

fn lacking(key: &str, name: &str) -> ParseError {
    let why = format!(
        "{key:.40} names the variant {name:.40}, but its rules are missing: list them under rules"
    );
    Error::unsupported(why).into()
}

/// A size may also be given as the number of cells, or as the side of a box.
fn check_size(value: &str, size: usize) -> Result<(), Error> {
    let numbers = value.split(|symbol: char| !symbol.is_ascii_digit() && symbol != '.');
    let agrees = |number: &str| {
        let number = integer(number).and_then(|number| usize::try_from(number).ok());
        number.is_some_and(|it| {
            it == size || it == size * size && it > LARGEST_SIDE || it < 4 && it * it == size
        })
    };
    if numbers.filter(|number| !number.is_empty()).all(agrees) {
        return Ok(());
    }
    Err(Error::malformed(format!("the size is {value:.40}, but the puzzle is {size}×{size}")))
}

/// The region of each cell, from a map of them or from a list of each region's cells.
fn layout(key: &str, value: &str, size: usize) -> Option<Vec<u8>> {
    if names::meaning_of(key) != Some(Meaning::Regions) {
        return regions::in_text(value);
    }
    if let Some(regions) = regions::numbered(&regions::symbols_in(value)) {
        return Some(regions);
    }
    let as_objects: Vec<String> =
        items(value).iter().map(|it| format!("{{\"cells\":{it}}}")).collect();
    let groups =
        Groups::read(&format!("[{}]", as_objects.join(","))).or_else(|| Groups::read(value))?;
    let mut regions = vec![0; size * size];
    for ((cells, sum), number) in groups.on_grid(size).ok()?.into_iter().zip(1..=u8::MAX) {
        for place in cells {
            let is_new = sum.is_none() && place.is_on(size) && regions[place.cell(size)] == 0;
            regions[is_new.then(|| place.cell(size))?] = number;
        }
    }
    regions::numbered(&regions).filter(|_| !regions.contains(&0))
}

/// The shape of the boxes, from keys such as `box_width`, or `block` with `bw` and `bh` in it.
#[derive(Default)]
struct BoxSides {
    height: Option<usize>,
    width: Option<usize>,
}

impl BoxSides {
    fn add(
        &mut self,
        key: &str,
        side: names::BoxSide,
        value: &str,
        size: usize,
    ) -> Result<(), ParseError> {
        let numbers = tokens(value).flat_map(|token| token.split(['x', '×'])).filter_map(integer);
        let numbers: Vec<usize> = numbers.filter_map(|it| it.try_into().ok()).take(3).collect();
        match (side, &numbers[..]) {
            (names::BoxSide::Height, &[height]) => self.height = Some(height),
            (names::BoxSide::Width, &[width]) => self.width = Some(width),
            (_, [_, _]) if value.starts_with('{') => {
                for (name, value) in of_object(value) {
                    let inner =
                        names::box_side(&name).or_else(|| names::box_side(&format!("box{name}")));
                    let inner = inner.filter(|&side| side != names::BoxSide::Both);
                    self.add(key, inner.ok_or_else(|| private(key, value))?, value, size)?;
                }
            }
            // Either order may be meant, so only the default can be told.
            (_, &[height, width]) if (height, width) != default_box(size) => {
                return Err(private(key, value));
            }
            _ => {}
        }
        Ok(())
    }

    fn rule(&self, size: usize) -> Result<Option<Rule>, Error> {
        let other = |side: usize| size.checked_div(side).unwrap_or(0);
        let Some(height) = self.height.or(self.width.map(other)) else { return Ok(None) };
        let width = self.width.unwrap_or(other(height));
        if height.checked_mul(width) != Some(size) {
            return Err(Error::malformed(format!(
                "a box of {height}×{width} does not have {size} cells"
            )));
        }
        let is_default = (height, width) == default_box(size);
        Ok((!is_default).then_some(Rule::Boxes { height: height as u8, width: width as u8 }))
    }
}
