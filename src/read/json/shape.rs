//! Finds the puzzles in one JSON value: by their keys, or else by their shape.

use std::borrow::Cow;

use super::grid::{self as json_grid, items, string};
use super::members::of_object;
use super::split::{count_cells, is_puzzle_sized};
use crate::grid::Grid;
use crate::read::error::Cause;
use crate::read::event::Entry;
use crate::read::field::{Field, count_cell_symbols, tokens};
use crate::read::names::{holds_rules, is_list_key, is_progress, is_puzzle_key, mentions_solution};
use crate::read::origin::{Origin, is_id};
use crate::read::source::line_breaks;
use crate::read::text::line::{SHORTEST_ROW, is_long_run};
use crate::read::text::saved_games;
use crate::read::{CELLS, HALF, Record, SIDE, extends, fast, is_full, read_wrapped};

/// How many lists and objects may be round a puzzle. Each is parsed anew, so this bounds the time.
pub const DEEPEST: usize = SIDE + 3;

/// What a value's surroundings say that it is.
#[derive(Clone, Copy, PartialEq)]
pub enum Place {
    /// A whole document or line: a puzzle, or a collection.
    Top,
    /// Under a puzzle's key, or an item of a collection.
    Item,
    /// Under a key such as `puzzles`.
    List,
    /// A solution, or a game in progress.
    Beside,
    /// Only its shape can tell.
    Anywhere,
}

impl Place {
    /// Whether it is an error to find no puzzle here.
    pub fn needs_a_puzzle(self) -> bool {
        matches!(self, Self::Top | Self::Item)
    }

    /// The place of a member of an object. `self` is what its members are if keyed by number.
    pub fn of_member(self, key: &str) -> Self {
        match key {
            _ if self == Self::Beside || is_index(key) => self,
            _ if is_puzzle_key(key) => Self::Item,
            _ if is_list_key(key) => Self::List,
            _ if mentions_solution(key) || is_progress(key) => Self::Beside,
            _ => Self::Anywhere,
        }
    }
}

fn is_index(key: &str) -> bool {
    !key.is_empty() && key.bytes().all(|byte| byte.is_ascii_digit())
}

/// The records of `value`, which is JSON and starts on `line`.
pub fn read(value: &str, place: Place, mut line: u64, wrappings: u8) -> Vec<Entry> {
    let search = Search { wrappings, depth: 0 };
    let mut counted = 0;
    let on_its_line = |found: Found<'_>| {
        let offset = (found.text.as_ptr().addr() - value.as_ptr().addr()).max(counted);
        line += line_breaks(&value.as_bytes()[counted..offset]);
        counted = offset;
        Entry(found.record.map_err(|error| error.or_on_line(line)), found.id.map(Origin::of_object))
    };
    search.value(value, place).found.into_iter().map(on_its_line).collect()
}

struct Found<'a> {
    /// The value that it was read from.
    text: &'a str,
    record: Record,
    /// The `id` of the nearest object round it that holds no other record.
    id: Option<&'a str>,
}

impl Found<'_> {
    fn is_full(&self) -> bool {
        self.record.as_ref().is_ok_and(is_full)
    }
}

#[derive(Default)]
struct Findings<'a> {
    found: Vec<Found<'a>>,
    /// The key of some rules of a variant, which have no puzzle beside them yet.
    rule: Option<String>,
    /// The `id` of the object that was searched.
    id: Option<&'a str>,
    /// The search gave up somewhere inside.
    is_too_deep: bool,
}

impl<'a> Findings<'a> {
    fn one(text: &'a str, record: Record) -> Self {
        Self { found: vec![Found { text, record, id: None }], ..Self::default() }
    }

    fn has_unsolved(&self) -> bool {
        self.found.iter().any(|found| !found.is_full())
    }

    fn only_grid(&self) -> Option<Grid> {
        match &self.found[..] {
            [only] => only.record.as_ref().ok().copied(),
            _ => None,
        }
    }
}

/// A member of an object, or an item of a list, and what was found in it.
struct Child<'a> {
    key: Cow<'a, str>,
    text: &'a str,
    findings: Findings<'a>,
}

#[derive(Clone, Copy)]
struct Search {
    wrappings: u8,
    depth: usize,
}

impl Search {
    fn value<'a>(self, text: &'a str, place: Place) -> Findings<'a> {
        let deeper = Self { depth: self.depth + 1, ..self };
        let mut findings = match text.as_bytes()[0] {
            b'{' | b'[' if self.depth == DEEPEST => {
                Findings { is_too_deep: true, ..Findings::default() }
            }
            b'{' => match &of_object(text)[..] {
                // The last line of a batch's reply.
                [(key, _)] if key == "summary" && place == Place::Top => {
                    return Findings::default();
                }
                members => deeper.object(members, place),
            },
            _ if place == Place::Beside => Findings::default(),
            b'[' => deeper.array(text, place),
            b'"' => self.string(text, place),
            _ => Findings::default(),
        };
        if place == Place::Beside {
            findings.found.retain(|found| !found.is_full());
        }
        if findings.found.is_empty() && place.needs_a_puzzle() && !is_empty_list(text, place) {
            let record = Err(why_nothing(text, &findings).into());
            findings.found.push(Found { text, record, id: findings.id });
        }
        findings
    }

    fn string<'a>(self, text: &'a str, place: Place) -> Findings<'a> {
        let content = string(text).unwrap_or_default();
        if let Some(saved) = saved_games::read(&content) {
            return Findings::one(text, saved.map_err(Into::into));
        }
        let has_the_shape = || {
            let letters = content.bytes().filter(u8::is_ascii_alphabetic).count();
            let cells = count_cell_symbols(&content);
            is_long_run(&content) && content.len() > HALF || cells > HALF && letters * 2 < cells
        };
        if place.needs_a_puzzle() || has_the_shape() {
            return Findings::one(text, read_wrapped(&content, self.wrappings));
        }
        Findings::default()
    }

    fn array<'a>(self, text: &'a str, place: Place) -> Findings<'a> {
        if let Some(grid) = fast::read(text.as_bytes()) {
            return Findings::one(text, Ok(grid));
        }
        let items = items(text);
        let is_list = items.iter().any(|item| is_puzzle_sized(item.as_bytes()));
        if !is_list {
            let grid = json_grid::read(&items);
            // Other lists of numbers, such as a game's moves, are not made of cells.
            let has_the_shape = || match &grid {
                Ok(_) => true,
                Err(Cause::GridSize { rows, width }) => {
                    *width == Some(SIDE) || *width == Some(*rows) && *rows >= SHORTEST_ROW
                }
                Err(_) => {
                    let cells = tokens(text).filter(|token| Field::cell(token).is_some()).count();
                    let is_near = |cells: usize| cells.abs_diff(CELLS) <= SIDE;
                    is_near(cells + text.matches("\"\"").count())
                        || items.len() == SIDE
                            && items[0].starts_with('"')
                            && is_near(count_cells(text))
                }
            };
            if place.needs_a_puzzle() && !items.is_empty() || has_the_shape() {
                return Findings::one(text, grid.map_err(Into::into));
            }
            if place != Place::List {
                return Findings::default();
            }
        }
        let is_collection = matches!(place, Place::Top | Place::List);
        let children = items.into_iter().map(|text| Child {
            key: "".into(),
            text,
            findings: self.value(text, if is_collection { Place::Item } else { Place::Anywhere }),
        });
        let children: Vec<Child<'a>> = children.collect();
        let with_puzzles = children.iter().filter(|child| child.findings.has_unsolved());
        let has_objects = with_puzzles.clone().any(|child| child.text.starts_with('{'));
        // Any other list is a row of a table: a puzzle, its solution, and perhaps an id.
        if is_collection || has_objects || with_puzzles.count() > 1 {
            self.collection(children)
        } else {
            by_shape(children)
        }
    }

    /// Every child is a record, or holds some.
    fn collection<'a>(self, mut children: Vec<Child<'a>>) -> Findings<'a> {
        for Child { text, findings, .. } in &mut children {
            if findings.found.is_empty() {
                let record = match text.as_bytes()[0] {
                    b'"' => read_wrapped(&string(text).unwrap_or_default(), self.wrappings),
                    _ => Err(why_nothing(text, findings).into()),
                };
                findings.found.push(Found { text, record, id: findings.id });
            }
        }
        merged(children)
    }

    fn object<'a>(self, members: &[(Cow<'a, str>, &'a str)], place: Place) -> Findings<'a> {
        let rule = members.iter().find(|(key, text)| holds_rules(key, text));
        let mut findings = match (own_reply(members), rule) {
            (_, Some((key, _)))
                if !members.iter().any(|(other, text)| other != key && text.len() > HALF) =>
            {
                Findings::default()
            }
            (Some(text), _) => self.value(text, Place::Item),
            (None, _) => self.members(members, place),
        };
        let rule = rule.map(|(key, _)| key.to_string()).or(findings.rule.take());
        match rule {
            Some(rule) if findings.found.is_empty() => findings.rule = Some(rule),
            Some(rule) => {
                for found in &mut findings.found {
                    found.record = Err(Cause::VariantRule((*rule).into()).into());
                }
            }
            None => {}
        }
        findings.id = members.iter().find(|(key, _)| is_id(key)).map(|(_, id)| *id);
        if let [only] = &mut findings.found[..] {
            only.id = only.id.or(findings.id);
        }
        findings
    }

    fn members<'a>(self, members: &[(Cow<'a, str>, &'a str)], place: Place) -> Findings<'a> {
        let is_keyed_by_number = members.iter().all(|(key, _)| is_index(key));
        // Beside a real grid, a short value is a name or a number: `{"puzzle": 7, "board": …}`.
        let is_named = |key: &str, text: &str| is_puzzle_key(key) && text.len() > HALF;
        let child = |(key, text): &(Cow<'a, str>, &'a str)| {
            let place = match Place::Anywhere.of_member(key) {
                Place::Item if !is_named(key, text) || text.starts_with('{') => Place::Anywhere,
                _ if holds_rules(key, text) => Place::Beside,
                place => place,
            };
            Child { key: key.clone(), text, findings: self.value(text, place) }
        };
        let mut children: Vec<Child<'a>> = members.iter().map(child).collect();
        let has_any =
            |children: &[Child<'_>]| children.iter().any(|child| child.findings.has_unsolved());
        if is_keyed_by_number && (place == Place::List || has_any(&children)) {
            return self.collection(children);
        }

        let is_preferred =
            |child: &Child<'_>| is_named(&child.key, child.text) || is_list_key(&child.key);
        let preferred = || children.iter().filter(|child| is_preferred(child));
        let has_puzzle = preferred().any(|child| child.findings.has_unsolved());
        let full = preferred().find_map(|child| child.findings.only_grid());
        if has_puzzle || preferred().any(|child| !child.findings.found.is_empty()) {
            // Other keys count only if one holds the puzzle that a full grid solves.
            let is_solved = |grid: Grid| {
                !has_puzzle && !is_mask(&grid) && full.is_some_and(|full| extends(&full, &grid))
            };
            for child in children.iter_mut().filter(|child| !is_preferred(child)) {
                if !child.findings.only_grid().is_some_and(is_solved) {
                    child.findings.found.clear();
                }
            }
        } else if !has_any(&children)
            && let Some((_, text)) = members.iter().find(|(key, _)| is_puzzle_key(key))
        {
            return self.value(text, Place::Item);
        }
        by_shape(children)
    }
}

/// The grid of one of Kudo's own replies: the player's position, or else the solution.
fn own_reply<'a>(members: &[(Cow<'a, str>, &'a str)]) -> Option<&'a str> {
    let get = |name: &str| members.iter().find(|(key, _)| key == name).map(|(_, text)| *text);
    let is_known = |key: &str| matches!(key, "solution" | "index" | "id");
    match get("status") {
        Some("\"step\"" | "\"beyond\"") => get("position"),
        Some("\"mistakes\"" | "\"solved\"") if get("position").is_some() => get("position"),
        Some("\"unique\"" | "\"multiple\"")
            if !members.iter().any(|(key, _)| is_puzzle_key(key)) =>
        {
            get("solution")
        }
        Some(_) if members.iter().all(|(key, text)| key == "solution" || text.len() <= HALF) => {
            get("solution")
        }
        _ if members.iter().all(|(key, _)| is_known(key)) => get("solution"),
        _ => None,
    }
}

/// The puzzles among values that stand side by side, less their solutions and their copies.
fn by_shape(mut children: Vec<Child<'_>>) -> Findings<'_> {
    let is_sure = |found: &Found<'_>| match &found.record {
        Ok(grid) => !is_mask(grid),
        Err(_) => count_cells(found.text).abs_diff(CELLS) <= SIDE || found.text.starts_with('{'),
    };
    let is_sure_puzzle = |child: &Child<'_>| {
        child.findings.found.iter().any(|found| !found.is_full() && is_sure(found))
    };
    let is_faint = |child: &Child<'_>| {
        !is_puzzle_key(&child.key) && matches!(&child.findings.found[..], [only] if !is_sure(only))
    };
    if children.iter().any(is_sure_puzzle) {
        for child in children.iter_mut().filter(|child| is_faint(child)) {
            child.findings.found.clear();
        }
    }

    // Each is compared with the first puzzle alone, which keeps the time linear.
    let Some(first) = children
        .iter()
        .position(|child| child.findings.has_unsolved())
        .or_else(|| children.iter().position(|child| !child.findings.found.is_empty()))
    else {
        return merged(children);
    };
    let puzzles: Vec<Option<Grid>> = children[first]
        .findings
        .found
        .iter()
        .map(|found| found.record.as_ref().ok().copied())
        .collect();
    for at in (0..children.len()).filter(|&at| at != first) {
        let found = &children[at].findings.found;
        let is_solution =
            |(found, puzzle): (&Found<'_>, &Option<Grid>)| match (&found.record, puzzle) {
                (Ok(grid), Some(puzzle)) => {
                    grid == puzzle || is_full(grid) && extends(grid, puzzle)
                }
                (_, None) => found.is_full(),
                (Err(_), Some(_)) => false,
            };
        if found.len() == puzzles.len() && found.iter().zip(&puzzles).all(is_solution) {
            children[at].findings.found.clear();
        } else if let (Some(one), Some(other)) =
            (children[first].findings.only_grid(), children[at].findings.only_grid())
        {
            let (one_key, other_key) = (&*children[first].key, &*children[at].key);
            let is_one_game = extends(&one, &other) || extends(&other, &one);
            if is_one_game || is_puzzle_key(one_key) && is_puzzle_key(other_key) {
                let cause = Cause::DifferentPuzzles(one_key.into(), other_key.into());
                return Findings::one(children[first].text, Err(cause.into()));
            }
        }
    }
    merged(children)
}

/// Blanks, or flags that say which cells are givens.
fn is_mask(grid: &Grid) -> bool {
    grid.values().iter().all(|&value| value <= 1)
}

fn merged(children: Vec<Child<'_>>) -> Findings<'_> {
    let mut all = Findings::default();
    for Child { findings, .. } in children {
        all.found.extend(findings.found);
        all.rule = all.rule.or(findings.rule);
        all.is_too_deep |= findings.is_too_deep;
    }
    all
}

fn is_empty_list(text: &str, place: Place) -> bool {
    place == Place::Top && text.bytes().filter(|byte| !byte.is_ascii_whitespace()).eq(*b"[]")
}

fn why_nothing(text: &str, findings: &Findings<'_>) -> Cause {
    match &findings.rule {
        Some(rule) => Cause::VariantRule((**rule).into()),
        None if findings.is_too_deep => Cause::NestedTooDeeply,
        None if text.starts_with('{') => Cause::NoPuzzleKey,
        None => Cause::NotAPuzzle(text.into()),
    }
}
