//! What the names of keys, columns, elements and titles say about their contents.

use arrayvec::ArrayVec;

/// The names under which a JSON object, a form or an XML document holds its puzzle.
const PUZZLE_KEYS: [&str; 4] = ["puzzle", "board", "grid", "sudoku"];

/// What the names of the columns that Kudo adds to a table start with.
pub const RESULT_PREFIX: &str = "kudo_";

/// Names of rules, in lower case, without a plural's `s` and without any mark between words.
const RULES: [&str; 44] = [
    "antiking",
    "antiknight",
    "area",
    "arrow",
    "betweenline",
    "blackdot",
    "cage",
    "clone",
    "constraint",
    "diagonal",
    "difference",
    "disjoint",
    "disjointgroup",
    "dot",
    "even",
    "extraregion",
    "germanwhisper",
    "greaterthan",
    "hyper",
    "inequalitie",
    "inequality",
    "irregular",
    "jigsaw",
    "killer",
    "killercage",
    "kropki",
    "littlekiller",
    "littlekillersum",
    "nonconsecutive",
    "odd",
    "palindrome",
    "quadruple",
    "ratio",
    "region",
    "renban",
    "rule",
    "sandwich",
    "sandwichsum",
    "thermo",
    "thermometer",
    "whisper",
    "whitedot",
    "windoku",
    "xv",
];

/// Those of [`RULES`] that are everyday words too. Only a list under one of them is a rule.
const EVERYDAY_WORDS: [&str; 9] =
    ["area", "clone", "constraint", "difference", "dot", "even", "odd", "ratio", "rule"];

pub fn is_puzzle_key(key: &str) -> bool {
    PUZZLE_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key))
}

/// `puzzles`, `boards` and so on.
pub fn is_list_key(key: &str) -> bool {
    key.strip_suffix(['s', 'S']).is_some_and(is_puzzle_key)
}

/// A name that public tables give to their column of puzzles.
pub fn is_puzzle_column(name: &str) -> bool {
    is_puzzle_key(name)
        || is_list_key(name)
        || ["quizzes", "quiz", "question"].iter().any(|known| known.eq_ignore_ascii_case(name))
}

pub fn mentions_solution(text: &str) -> bool {
    let mentions = |word: &str| {
        let mut windows = text.as_bytes().windows(word.len());
        windows.any(|window| window.eq_ignore_ascii_case(word.as_bytes()))
    };
    mentions("solution") || mentions("answer") || mentions("solved") && !mentions("unsolved")
}

/// Whether this names what a player has done to a puzzle, and not the puzzle.
pub fn is_progress(name: &str) -> bool {
    let names = ["position", "candidates", "pencilmarks", "notes", "colours", "colors"];
    names.iter().any(|known| known.eq_ignore_ascii_case(name))
}

fn rule_named(name: &str) -> Option<&'static str> {
    const LONGEST: usize = "non_consecutive_rules".len();

    if !(2..=LONGEST).contains(&name.len()) {
        return None;
    }
    let letters = name.bytes().filter(u8::is_ascii_alphabetic);
    let letters: ArrayVec<u8, LONGEST> =
        letters.map(|letter| letter.to_ascii_lowercase()).collect();
    let singular = letters.strip_suffix(b"s").unwrap_or(&letters);
    RULES.binary_search_by(|rule| rule.as_bytes().cmp(singular)).ok().map(|at| RULES[at])
}

/// Whether this is the name of a rule of some variant, and of nothing else.
pub fn is_rule_name(name: &str) -> bool {
    rule_named(name).is_some_and(|rule| !EVERYDAY_WORDS.contains(&rule))
}

/// Whether the text of `value`, under the name `key`, plainly holds the rules of a variant.
pub fn holds_rules(key: &str, value: &str) -> bool {
    let value = value.trim();
    let is_list = value.starts_with(['[', '{']);
    let words = || value.split(|symbol: char| !symbol.is_ascii_alphabetic() && symbol != '_');
    let digits = || value.bytes().filter(u8::is_ascii_digit).count();
    let names_a_kind = ["variant", "variants", "kind", "type"].contains(&key);
    match rule_named(key) {
        _ if names_a_kind => words().any(is_rule_name),
        None => false,
        // Prose that states the usual rules is no list.
        Some("rule" | "constraint") if is_list => {
            value.contains("type") || words().any(is_rule_name)
        }
        Some(rule) if EVERYDAY_WORDS.contains(&rule) => is_list && digits() > 1,
        Some(_) => {
            let switches = ["true", "yes", "both", "main", "anti"];
            let is_on = switches.iter().any(|on| on.eq_ignore_ascii_case(value.trim_matches('"')));
            // A cage needs two cells and a sum, at the least. Fewer digits are a count or a code.
            is_on || digits() > 2 || is_list && digits() > 0 || value.len() >= super::CELLS
        }
    }
}

/// The first `name: value` or `name = value` in some text that holds the rules of a variant.
pub fn rule_in(text: &str) -> Option<&str> {
    let mut parts = text.split([':', '=']).peekable();
    while let (Some(before), Some(value)) = (parts.next(), parts.peek()) {
        if before.len() < 2 {
            continue;
        }
        let before = before.trim_end_matches([' ', '"', '\'']);
        let name = before.rsplit([' ', '"', '\'', ',', '{', '&', '?']).next()?;
        // Its value may be on the lines below.
        let opens_a_list = matches!(value.trim(), "" | "[" | "{" | "[{") && is_rule_name(name);
        if opens_a_list || holds_rules(name, value) {
            return Some(name);
        }
    }
    None
}

#[test]
fn the_rules_are_sorted_for_the_binary_search() {
    assert!(RULES.is_sorted() && EVERYDAY_WORDS.iter().all(|word| RULES.contains(word)));
}
