//! What the names of keys, columns, elements and titles say about their contents.

use arrayvec::ArrayString;

use crate::variant::{Diagonals, Place, Rule};

/// The names under which a JSON object, a form or an XML document holds its puzzle.
const PUZZLE_KEYS: [&str; 4] = ["puzzle", "board", "grid", "sudoku"];

/// What the names of the columns that Kudo adds to a table start with.
pub const RESULT_PREFIX: &str = "kudo_";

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

/// What the name of a variant or a rule calls for.
#[derive(Clone, Copy, PartialEq)]
pub enum Meaning {
    /// These rules, which need no cells.
    Flags(&'static [Rule]),
    Cages,
    Regions,
    /// Some other rules, which need cells.
    Clues,
    /// A list of rules of any types.
    List,
    /// A rule about the whole grid that Kudo does not have.
    Unsupported,
}

impl Meaning {
    /// Whether the name alone says nothing that could be applied, or lost.
    pub fn needs_clues(self) -> bool {
        !matches!(self, Self::Flags(_) | Self::Unsupported)
    }
}

const KNIGHT: Meaning = Meaning::Flags(&[Rule::AntiKnight {}]);
const KING: Meaning = Meaning::Flags(&[Rule::AntiKing {}]);
const DIAGONALS: Meaning = Meaning::Flags(&[Rule::Diagonal { which: Diagonals::Both }]);
const WINDOWS: Meaning = Meaning::Flags(&[Rule::Windoku {}]);
const DISJOINT: Meaning = Meaning::Flags(&[Rule::DisjointGroups {}]);
const NON_CONSECUTIVE: Meaning = Meaning::Flags(&[Rule::NonConsecutive {}]);
const MIRACLE: Meaning =
    Meaning::Flags(&[Rule::AntiKnight {}, Rule::AntiKing {}, Rule::NonConsecutive {}]);

/// The one list of the names of variants and rules, and whether each is an everyday word too.
fn lookup(name: &str) -> Option<(Meaning, bool)> {
    let letters = letters_of(name);
    let name = ["is", "has"].iter().find_map(|it| letters.strip_prefix(it)).unwrap_or(&letters);
    let bare = name.strip_suffix("sudoku").or_else(|| name.strip_prefix("sudoku"));
    let singular = bare.unwrap_or(name.strip_suffix('s').unwrap_or(name));
    let own = match singular {
        "antiknight" | "knightsmove" | "knightmove" => Some(KNIGHT),
        "antiking" | "kingsmove" | "kingmove" | "touchles" => Some(KING),
        "diagonal" => Some(DIAGONALS),
        "windoku" | "hyper" => Some(WINDOWS),
        "disjoint" | "disjointgroup" => Some(DISJOINT),
        "nonconsecutive" => Some(NON_CONSECUTIVE),
        "cage" | "killer" | "killercage" => Some(Meaning::Cages),
        "region" | "regionmap" | "jigsaw" | "irregular" | "squiggly" => Some(Meaning::Regions),
        "arrow" | "betweenline" | "blackdot" | "doublearrow" | "entropicline" | "evenodd"
        | "extraregion" | "futoshiki" | "germanwhisper" | "greaterthan" | "inequalitie"
        | "inequality" | "kropki" | "littlekiller" | "littlekillersum" | "lockout" | "nabner"
        | "oddeven" | "palindrome" | "quadruple" | "regionsum" | "renban" | "sandwich"
        | "sandwichsum" | "thermo" | "thermometer" | "whisper" | "whitedot" | "xsum" | "xv"
        | "zipper" => Some(Meaning::Clues),
        "antiqueen" | "antidiagonal" | "argyle" | "centerdot" | "centredot" | "girandola"
        | "kenken" | "samurai" | "toroidal" => Some(Meaning::Unsupported),
        _ => None,
    };
    let everyday = || match singular {
        "knight" => Some(KNIGHT),
        "king" => Some(KING),
        "x" => Some(DIAGONALS),
        "miracle" => Some(MIRACLE),
        "window" | "nrc" => Some(WINDOWS),
        "area" => Some(Meaning::Regions),
        "clone" | "consecutive" | "difference" | "dot" | "even" | "odd" | "ratio"
        | "skyscraper" => Some(Meaning::Clues),
        "constraint" | "rule" => Some(Meaning::List),
        "asterisk" | "queen" => Some(Meaning::Unsupported),
        _ => None,
    };
    // Beside the word Sudoku, no name is an everyday one.
    own.map(|it| (it, false)).or_else(|| everyday().map(|it| (it, bare.is_none())))
}

/// A name in lower case, without any mark between its words. Empty if it is too long to be known.
pub fn letters_of(name: &str) -> ArrayString<32> {
    let mut letters = ArrayString::new();
    if name.len() <= letters.capacity() {
        for letter in name.chars().filter(char::is_ascii_alphabetic) {
            letters.push(letter.to_ascii_lowercase());
        }
    }
    letters
}

pub fn meaning_of(name: &str) -> Option<Meaning> {
    lookup(name).map(|(meaning, _)| meaning)
}

/// Whether this is the name of a rule of some variant, and of nothing else.
pub fn is_rule_name(name: &str) -> bool {
    lookup(name).is_some_and(|(_, is_everyday)| !is_everyday)
}

/// The same for some text that may be anything, such as a grid with an `x` in it.
pub fn is_variant_name(text: &str) -> bool {
    !text.contains(|symbol: char| symbol.is_ascii_digit()) && is_rule_name(text)
}

/// The variants that a key and its value name: `"variant": "anti-knight"`, or `"diagonal": true`.
pub fn kinds_in(key: &str, value: &str) -> Vec<(String, Meaning)> {
    const LONGEST: usize = 1000;
    const SWITCHES: [&str; 8] = ["true", "yes", "on", "1", "both", "main", "anti", "1.0"];

    let plain = value.trim().trim_matches('"');
    let is_kind_key =
        ["variant", "variants", "kind", "type"].iter().any(|it| it.eq_ignore_ascii_case(key));
    if !is_kind_key {
        let switch = SWITCHES.iter().position(|on| on.eq_ignore_ascii_case(plain));
        match lookup(key) {
            Some((Meaning::List, _)) if value.starts_with('[') && !value.contains('{') => {}
            Some((meaning, false))
                if switch.is_some() && (plain != "1" || !meaning.needs_clues()) =>
            {
                return vec![(key.to_owned(), meaning)];
            }
            Some((meaning, true)) if switch == Some(0) && !meaning.needs_clues() => {
                return vec![(key.to_owned(), meaning)];
            }
            _ => return Vec::new(),
        }
    }
    let mut kinds = Vec::new();
    let text = value.get(..LONGEST).unwrap_or(value);
    for item in
        text.split([',', '+', '&', '/', ';']).map(|it| it.trim_matches([' ', '"', '[', ']']))
    {
        let is_a_kind = |&(meaning, is_everyday): &(Meaning, bool)| {
            !is_everyday || !meaning.needs_clues() || key != "type" && meaning == Meaning::Clues
        };
        if let Some((meaning, _)) = lookup(item).filter(is_a_kind) {
            kinds.push((item.trim().to_owned(), meaning));
            continue;
        }
        // `Anti-Knight Killer` names two.
        let words: Vec<&str> = item.split(|symbol: char| !symbol.is_ascii_alphabetic()).collect();
        let mut at = 0;
        while at < words.len() {
            let pair =
                words.get(at..at + 2).map(<[&str]>::concat).filter(|pair| is_rule_name(pair));
            let name = pair.clone().unwrap_or_else(|| words[at].to_owned());
            kinds.extend(
                lookup(&name).filter(|(_, is_everyday)| !is_everyday).map(|(it, _)| (name, it)),
            );
            at += if pair.is_some() { 2 } else { 1 };
        }
    }
    kinds
}

/// A flag's rule, for the one diagonal that its switch may name.
pub fn with_switch(flag: &Rule, switch: &str) -> Rule {
    match (flag, &*letters_of(switch)) {
        (Rule::Diagonal { .. }, "main") => Rule::Diagonal { which: Diagonals::Main },
        (Rule::Diagonal { .. }, "anti") => Rule::Diagonal { which: Diagonals::Anti },
        _ => flag.clone(),
    }
}

/// Whether the name `key` shows that the text of `value` holds the rules of a variant.
pub fn names_rules(key: &str, value: &str) -> bool {
    /// A text this long is a map of some kind, whatever its symbols.
    const SHORTEST_MAP: usize = 81;

    let value = value.trim();
    let is_list = value.starts_with(['[', '{']);
    let digits = || value.bytes().filter(u8::is_ascii_digit).count();
    let words = || value.split(|symbol: char| !symbol.is_ascii_alphabetic() && symbol != '_');
    let by_name = match lookup(key) {
        // Prose that states the usual rules is no list.
        Some((Meaning::List, _)) => {
            is_list && (value.contains("type") || words().any(is_rule_name))
        }
        Some((meaning, true)) => meaning.needs_clues() && is_list && digits() > 1,
        // A cage needs two cells and a sum, at the least. Fewer digits are a count or a code.
        Some(_) => digits() > 2 || is_list && digits() > 0 || value.len() >= SHORTEST_MAP,
        None if key.len() > "variants".len() => return false,
        None => false,
    };
    by_name || !kinds_in(key, value).is_empty()
}

#[derive(Clone, Copy, PartialEq)]
pub enum BoxSide {
    Height,
    Width,
    Both,
}

/// Which side of the boxes a key gives.
pub fn box_side(key: &str) -> Option<BoxSide> {
    let letters = letters_of(key);
    let words = ["boxes", "box", "block", "subgrid", "b"];
    match words.iter().find_map(|word| letters.strip_prefix(word))? {
        "h" | "height" | "rows" => Some(BoxSide::Height),
        "w" | "width" | "cols" | "columns" => Some(BoxSide::Width),
        "" | "size" | "shape" | "dims" if letters.len() > 2 => Some(BoxSide::Both),
        _ => None,
    }
}

/// How many cells some text names as `r1c5` does.
pub fn count_cell_names(text: &str) -> usize {
    let words = text.split(|symbol: char| !symbol.is_ascii_alphanumeric());
    let is_short = |word: &&str| (4..=6).contains(&word.len()) && word.starts_with(['r', 'R']);
    words.filter(is_short).filter(|word| word.parse::<Place>().is_ok()).count()
}
