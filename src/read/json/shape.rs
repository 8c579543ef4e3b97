//! Finds the puzzles in one JSON value: by their keys, or else by their shape.

use std::borrow::Cow;
use std::cell::Cell;

use super::split::{are_puzzles, count_cells};
use super::value::{Members, get, is_set, items, of_object, string};
use super::{grid, rule};
use crate::read::context::{CLASSIC_CELLS, CLASSIC_SIDE, Context, SMALLEST_SIDE, Wrapped};
use crate::read::error::Cause;
use crate::read::event::Entry;
use crate::read::field::{Field, count_cell_symbols, is_all_cells, tokens};
use crate::read::names::{is_list_key, is_progress, is_puzzle_key, mentions_solution};
use crate::read::origin::Origin;
use crate::read::record::{self, Record, extends, is_full, is_solved};
use crate::read::rules::{Clues, lists_cells};
use crate::read::source::line_breaks;
use crate::read::text::line::{is_date, is_long_run};
use crate::read::text::{killers, one_line, saved_games};
use crate::read::{fast, links};
use crate::variant::{Board, Error, Notes};

/// How many lists and objects may be round a puzzle. Each is parsed anew, so this bounds the time.
pub const DEEPEST: usize = 12;
/// How many bytes of items and puzzles one value may come to.
const MOST_BUILT: usize = 12 << 20;
/// About what an item of a list takes while it is searched, and what a rule's text comes to.
const ITEM_BYTES: usize = 512;
const RULE_GROWTH: usize = 8;
/// The fields of Kudo's replies that list cells, and are no rules.
const REPLY_KEYS: [&str; 10] = [
    "step",
    "steps",
    "place",
    "mistakes",
    "conflicts",
    "redundant",
    "contradiction",
    "suspects",
    "corrections",
    "warnings",
];

/// What `/variant/read` says beside a puzzle's `size` and `rules`. It is prose, whatever it names.
const NOTE_KEYS: [&str; 5] = ["title", "author", "ruleset", "captions", "warnings"];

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
pub fn read(value: &str, place: Place, mut line: u64, context: Context<'_>) -> Vec<Entry> {
    let built = Cell::new(0);
    let findings = Search { context, depth: 0, built: &built }.value(value, place);
    if built.get() > MOST_BUILT {
        let why = "one JSON value holds too much to be read whole: put each puzzle on a line";
        return vec![Entry(Err(Error::malformed(why).into()), None)];
    }
    let mut counted = 0;
    let on_its_line = |found: Found<'_>| {
        let offset = (found.text.as_ptr().addr() - value.as_ptr().addr()).max(counted);
        line += line_breaks(&value.as_bytes()[counted..offset]);
        counted = offset;
        Entry(found.record.map_err(|error| error.or_on_line(line)), found.origin)
    };
    findings.found.into_iter().map(on_its_line).collect()
}

struct Found<'a> {
    /// The value that it was read from.
    text: &'a str,
    record: Record,
    /// What is said of it by the nearest object round it that holds no other record.
    origin: Option<Origin>,
}

impl Found<'_> {
    fn board(&self) -> Option<&Board> {
        self.record.as_ref().ok().map(|puzzle| puzzle.givens())
    }
}

#[derive(Default)]
struct Findings<'a> {
    found: Vec<Found<'a>>,
    /// Rules that have no puzzle beside them yet.
    clues: Clues,
    /// A value that is no puzzle, but too much like one for the board to be taken as blank.
    like_givens: Option<&'a str>,
    /// That of the object that was searched.
    origin: Option<Origin>,
    /// The search gave up somewhere inside.
    is_too_deep: bool,
}

impl<'a> Findings<'a> {
    fn one(text: &'a str, record: Record) -> Self {
        Self { found: vec![Found { text, record, origin: None }], ..Self::default() }
    }

    fn has_unsolved(&self) -> bool {
        self.found.iter().any(|found| !is_solved(&found.record))
    }

    fn only_board(&self) -> Option<&Board> {
        match &self.found[..] {
            [only] => only.board(),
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
struct Search<'s> {
    context: Context<'s>,
    depth: usize,
    built: &'s Cell<usize>,
}

impl Search<'_> {
    /// Notes what is about to be built, and says whether there is room for it.
    fn has_room_for(self, bytes: usize) -> bool {
        self.built.set(self.built.get().saturating_add(bytes));
        self.built.get() <= MOST_BUILT
    }

    fn value<'a>(self, text: &'a str, place: Place) -> Findings<'a> {
        let deeper = Self { depth: self.depth + 1, ..self };
        let mut findings = match text.as_bytes()[0] {
            _ if self.built.get() > MOST_BUILT => return Findings::default(),
            b'{' | b'[' if self.depth == DEEPEST => {
                Findings { is_too_deep: true, ..Findings::default() }
            }
            b'{' => match of_object(text) {
                // The last line of a batch's reply.
                members
                    if place == Place::Top && members.len() == 1 && members[0].0 == "summary" =>
                {
                    return Findings::default();
                }
                members => deeper.object(text, &members, place),
            },
            _ if place == Place::Beside => Findings::default(),
            b'[' => deeper.array(text, place),
            b'"' => self.string(text, place),
            _ => Findings::default(),
        };
        if place == Place::Beside {
            findings.found.retain(|found| !is_solved(&found.record));
            findings.clues.forget_size();
            findings.like_givens = None;
        } else if findings.found.is_empty() && self.is_like_givens(text) {
            findings.like_givens = Some(text);
        }
        if findings.found.is_empty() && place.needs_a_puzzle() && !is_empty_list(text, place) {
            self.add_missing_record(text, &mut findings);
        }
        findings
    }

    fn is_like_givens(self, text: &str) -> bool {
        const FEWEST_CELLS: usize = 3 * SMALLEST_SIDE;

        let context = self.context.widest();
        if !context.takes_variants || !text.starts_with(['[', '"']) || text.contains('{') {
            return false;
        }
        let has_cells = |token: &&str| {
            Field::cell(token, context).is_some()
                || token.contains(|it: char| !it.is_alphabetic())
                    && count_cell_symbols(token, context) * 10 >= token.len() * 9
                    && (token.contains('.') || !token.contains('-') || !token.contains('0'))
        };
        let cells: usize = tokens(text).filter(has_cells).map(str::len).sum();
        let all: usize = tokens(text).map(str::len).sum();
        let is_an_id =
            text.len() <= 66 && text.contains(char::is_alphabetic) && !text.contains('.');
        cells >= FEWEST_CELLS && cells * 4 >= all * 3 && !is_date(text) && !is_an_id
    }

    /// The record of a value that must be one, and in which no puzzle was found.
    fn add_missing_record<'a>(self, text: &'a str, findings: &mut Findings<'a>) {
        let clues = std::mem::take(&mut findings.clues);
        let record = match (findings.like_givens.take(), text.as_bytes()[0]) {
            _ if findings.is_too_deep && (clues.is_empty() || self.context.takes_variants) => {
                Err(Cause::NestedTooDeeply.into())
            }
            (Some(givens), b'{') => match self.value(givens, Place::Item).found.pop() {
                Some(found) => clues.apply(found.record, self.context),
                None => Err(Cause::NoPuzzleKey.into()),
            },
            _ if !clues.is_empty() => clues.on_blank_board(self.context),
            (_, b'{') => Err(Cause::NoPuzzleKey.into()),
            (_, b'"') => {
                self.context.read_wrapped(&string(text).unwrap_or_default(), Wrapped::AnyForm)
            }
            _ => Err(Cause::NotAPuzzle(text.into()).into()),
        };
        findings.found.push(Found { text, record, origin: findings.origin.take() });
    }

    fn string<'a>(self, text: &'a str, place: Place) -> Findings<'a> {
        let context = self.context;
        let content = string(text).unwrap_or_default();
        if let Some(saved) = saved_games::read(&content, context) {
            return Findings::one(text, saved.map(Into::into).map_err(Into::into));
        }
        let is_near_classic = || {
            let letters = content.bytes().filter(u8::is_ascii_alphabetic).count();
            let cells = count_cell_symbols(&content, context);
            is_long_run(&content, context) && content.len() > context.half()
                || cells > context.half() && letters * 2 < cells
        };
        let is_a_variant = || {
            let is_cells = tokens(&content).all(|token| is_all_cells(token, context.widest()));
            killers::is_killer(&content)
                || is_cells
                    && one_line::fitting_size(&content.replace('\n', " "), context).is_some()
        };
        let has_the_shape = content.len() > context.too_short()
            && (is_near_classic() || context.takes_variants && is_a_variant());
        // A link beside a puzzle only says where that came from.
        if !place.needs_a_puzzle() && links::is_link(&content) {
            return Findings { like_givens: Some(text), ..Findings::default() };
        }
        if !place.needs_a_puzzle() && !has_the_shape {
            return Findings::default();
        }
        let record = context.read_wrapped(&content, Wrapped::AnyForm);
        self.has_room_for(record.as_ref().map_or(0, |puzzle| puzzle.memory()));
        Findings::one(text, record)
    }

    fn array<'a>(self, text: &'a str, place: Place) -> Findings<'a> {
        if let Some(grid) = fast::read(text.as_bytes()) {
            return Findings::one(text, record::of_grid(grid));
        }
        let items = items(text);
        if !are_puzzles(&items, self.context) {
            let board = grid::read(&items, self.context);
            // Other lists of numbers, such as a game's moves, are not made of cells.
            let has_the_shape = || match board.as_ref().map_err(|error| error.cause()) {
                Ok(_) => true,
                Err(&Cause::GridSize { rows, width }) => {
                    width == Some(CLASSIC_SIDE) || width == Some(rows) && rows >= SMALLEST_SIDE
                }
                Err(_) => {
                    let context = self.context;
                    let cells =
                        tokens(text).filter(|it| Field::cell(it, context).is_some()).count();
                    is_near_classic(cells + text.matches("\"\"").count())
                        || items.len() == CLASSIC_SIDE
                            && items[0].starts_with('"')
                            && is_near_classic(count_cells(text, context))
                }
            };
            if place.needs_a_puzzle() && !items.is_empty() || has_the_shape() {
                return Findings::one(text, board.map(Into::into));
            }
            if place != Place::List {
                return Findings::default();
            }
        }
        if !self.has_room_for(items.len() * ITEM_BYTES / 2) {
            return Findings::default();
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
        let are_rules_alone = self.context.takes_variants
            && children.iter().all(|child| child.findings.clues.gives_a_size());
        // Any other list is a row of a table: a puzzle, its solution, and perhaps an id.
        if is_collection || has_objects || are_rules_alone || with_puzzles.count() > 1 {
            self.collection(children)
        } else {
            by_shape(children, self.context)
        }
    }

    /// Every child is a record, or holds some.
    fn collection<'a>(self, mut children: Vec<Child<'a>>) -> Findings<'a> {
        for Child { text, findings, .. } in &mut children {
            if findings.found.is_empty() {
                self.add_missing_record(text, findings);
            }
        }
        merged(children)
    }

    fn object<'a>(self, text: &'a str, members: &Members<'a>, place: Place) -> Findings<'a> {
        let context = self.context;
        if !self.has_room_for(members.len() * ITEM_BYTES / 4) {
            return Findings::default();
        }
        let mut findings = match links::read_object(members, context) {
            Some(record) => Findings::one(text, record),
            None => self.with_rules(members, place),
        };
        findings.origin = Origin::of_object(members);
        if let [only] = &mut findings.found[..] {
            only.origin = only.origin.take().or(findings.origin.take());
        }
        findings
    }

    /// The puzzles of an object, each with the rules that stand beside it.
    fn with_rules<'a>(self, members: &Members<'a>, place: Place) -> Findings<'a> {
        let context = self.context;
        let mut clues = Clues::default();
        let mut others = Vec::with_capacity(members.len());
        let is_reply = get(members, "status").is_some();
        let is_own_form = ["size", "puzzle", "rules"].iter().all(|key| get(members, key).is_some());
        for (key, text) in members {
            if is_reply && REPLY_KEYS.contains(&&**key)
                || is_own_form && NOTE_KEYS.contains(&&**key) && !rule::is_list(text)
            {
                continue;
            }
            if Clues::is_clue(key, text, context) {
                clues.add(key, text);
            } else {
                others.push((key.clone(), *text));
            }
        }
        let mut findings = match own_reply(members) {
            Some(text) => self.value(text, Place::Item),
            None => self.members(&others, place),
        };
        // A size further in, or one beside a list, is that of something else.
        if !findings.found.is_empty() {
            findings.clues.forget_size();
        }
        if findings.found.len() > 1 || members.iter().any(|(key, _)| is_list_key(key)) {
            clues.forget_size();
        }
        clues.append(std::mem::take(&mut findings.clues));
        if findings.found.is_empty() {
            findings.clues = clues;
        } else if !clues.is_empty()
            && self.has_room_for(findings.found.len() * clues.text_length() * RULE_GROWTH)
        {
            let apply =
                |found: Found<'a>| Found { record: clues.apply(found.record, context), ..found };
            findings.found = findings.found.into_iter().map(apply).collect();
        }
        if is_own_form && let [Found { record: Ok(puzzle), .. }] = &mut findings.found[..] {
            let [title, author, ruleset] = ["title", "author", "ruleset"]
                .map(|key| serde_json::from_str(get(members, key)?).ok());
            if title.is_some() || author.is_some() || ruleset.is_some() {
                *puzzle =
                    puzzle.clone().with_notes(Notes { title, author, ruleset, ..Notes::default() });
            }
        }
        findings
    }

    fn members<'a>(self, members: &Members<'a>, place: Place) -> Findings<'a> {
        let context = self.context;
        let is_keyed_by_number =
            !members.is_empty() && members.iter().all(|(key, _)| is_index(key));
        // Beside a real grid, a short value is a name or a number: `{"puzzle": 7, "board": …}`.
        let is_named =
            |key: &str, text: &str| is_puzzle_key(key) && text.len() > context.too_short();
        let child = |(key, text): &(Cow<'a, str>, &'a str)| {
            let place = match Place::Anywhere.of_member(key) {
                Place::Item if !is_named(key, text) || text.starts_with('{') => Place::Anywhere,
                place => place,
            };
            let mut findings = self.value(text, place);
            let is_unread = findings.found.is_empty() && place != Place::Beside;
            if context.takes_variants
                && is_unread
                && findings.clues.is_empty()
                && lists_cells(key, text)
            {
                findings.like_givens = None;
                findings.clues.add(key, text);
            }
            Child { key: key.clone(), text, findings }
        };
        let mut children: Vec<Child<'a>> = members.iter().map(child).collect();
        let has_any = children.iter().any(|child| child.findings.has_unsolved());
        if is_keyed_by_number && (place == Place::List || has_any) {
            return self.collection(children);
        }

        let is_preferred =
            |child: &Child<'_>| is_named(&child.key, child.text) || is_list_key(&child.key);
        let preferred = || children.iter().filter(|child| is_preferred(child));
        let has_puzzle = preferred().any(|child| child.findings.has_unsolved());
        let full = preferred().find_map(|child| child.findings.only_board()).cloned();
        if has_puzzle || preferred().any(|child| !child.findings.found.is_empty()) {
            // Other keys count only if one holds the puzzle that a full grid solves.
            let is_solved = |board: &Board| {
                !has_puzzle && !is_mask(board) && full.as_ref().is_some_and(|it| extends(it, board))
            };
            for child in children.iter_mut().filter(|child| !is_preferred(child)) {
                if !child.findings.only_board().is_some_and(is_solved) {
                    child.findings.found.clear();
                }
            }
        } else if !has_any && let Some(child) = children.iter().find(|it| is_puzzle_key(&it.key)) {
            // A variant may have no givens, and its puzzle may be an object that has only rules.
            let has_none =
                context.takes_variants && (!is_set(child.text) || child.text.starts_with('{'));
            if !has_none {
                return self.value(child.text, Place::Item);
            }
        }
        by_shape(children, context)
    }
}

fn is_near_classic(cells: usize) -> bool {
    cells.abs_diff(CLASSIC_CELLS) <= CLASSIC_SIDE
}

/// The grid of one of Kudo's own replies: the player's position, or else the solution.
fn own_reply<'a>(members: &Members<'a>) -> Option<&'a str> {
    let get = |name: &str| get(members, name);
    let is_known = |key: &str| matches!(key, "solution" | "index" | "id");
    let has_a_puzzle = members.iter().any(|(key, _)| is_puzzle_key(key) || key == "rules");
    let is_short = |text: &str| text.len() <= CLASSIC_CELLS / 2;
    match get("status") {
        Some("\"step\"" | "\"beyond\"") => get("position"),
        Some("\"mistakes\"" | "\"solved\"") if get("position").is_some() => get("position"),
        Some(_) if has_a_puzzle => None,
        Some("\"unique\"" | "\"multiple\"") => get("solution"),
        Some(_) if members.iter().all(|(key, text)| key == "solution" || is_short(text)) => {
            get("solution")
        }
        _ if members.iter().all(|(key, _)| is_known(key)) => get("solution"),
        _ => None,
    }
}

/// The puzzles among values that stand side by side, less their solutions and their copies.
fn by_shape<'a>(mut children: Vec<Child<'a>>, context: Context<'_>) -> Findings<'a> {
    let is_sure = |found: &Found<'_>| match &found.record {
        Ok(puzzle) => !is_mask(puzzle.givens()) || !puzzle.rules().is_empty(),
        Err(_) => is_near_classic(count_cells(found.text, context)) || found.text.starts_with('{'),
    };
    let is_sure_puzzle = |child: &Child<'_>| {
        child.findings.found.iter().any(|found| !is_solved(&found.record) && is_sure(found))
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
    for at in (0..children.len()).filter(|&at| at != first) {
        let puzzles = &children[first].findings.found;
        let found = &children[at].findings.found;
        let is_solution =
            |(found, puzzle): (&Found<'_>, &Found<'_>)| match (found.board(), puzzle.board()) {
                (Some(board), Some(givens)) => {
                    found.record == puzzle.record || is_full(board) && extends(board, givens)
                }
                (_, None) => is_solved(&found.record),
                (None, Some(_)) => false,
            };
        if found.len() == puzzles.len() && found.iter().zip(puzzles).all(is_solution) {
            children[at].findings.found.clear();
        } else if let (Some(one), Some(other)) =
            (children[first].findings.only_board(), children[at].findings.only_board())
        {
            let one_key = &*children[first].key;
            let other_key = &*children[at].key;
            let is_one_game = (extends(one, other) || extends(other, one)) && !is_mask(one);
            if is_one_game || is_puzzle_key(one_key) && is_puzzle_key(other_key) {
                let cause = Cause::DifferentPuzzles(one_key.into(), other_key.into());
                return Findings::one(children[first].text, Err(cause.into()));
            }
        }
    }
    merged(children)
}

/// Blanks, or flags that say which cells are givens.
fn is_mask(board: &Board) -> bool {
    board.digits().iter().all(|&value| value <= 1)
}

fn merged(children: Vec<Child<'_>>) -> Findings<'_> {
    let mut all = Findings::default();
    for Child { findings, .. } in children {
        all.found.extend(findings.found);
        all.clues.append(findings.clues);
        all.like_givens = all.like_givens.or(findings.like_givens);
        all.is_too_deep |= findings.is_too_deep;
    }
    all
}

fn is_empty_list(text: &str, place: Place) -> bool {
    place == Place::Top && text.bytes().filter(|byte| !byte.is_ascii_whitespace()).eq(*b"[]")
}
