//! Lines that hold rules in some form of their own. They are known so that they can be refused.

use crate::read::context::{Context, SMALLEST_SIDE};
use crate::read::error::{Cause, Excerpt};
use crate::read::field::{decode, tokens};
use crate::read::names::{count_cell_names, is_rule_name, names_rules};
use crate::read::source::AnySource;

/// Why a line cannot be read past, if it holds rules.
pub fn in_line(text: &str, context: Context<'_>) -> Option<Cause> {
    if let Some(name) = name_of_rules(text) {
        return Some(named(name, context));
    }
    let letters = text.bytes().filter(u8::is_ascii_alphabetic).count();
    if letters == 0 && !text.contains(['(', '[']) {
        return None;
    }
    let words = || text.split(|symbol: char| !symbol.is_alphabetic()).filter(|it| it.len() > 2);
    let cells = count_cell_names(text);
    // `r1c2=5, r3c4<>6` are a player's steps.
    let are_steps = text.matches(['=', '<']).count() >= cells && cells > 0;
    if cells + count_pairs(text) >= 2 {
        return match words().find(|word| is_rule_name(word)) {
            Some(name) => Some(named(name, context)),
            None if words().next().is_some() || are_steps => None,
            None => Some(refusal("a list of cells, as of a cage or a line", context)),
        };
    }
    are_sums_by_letter(text).then(|| refusal("a list of the sums of cages", context))
}

/// `name` is that of a key, a column or an element.
pub fn named(name: &str, context: Context<'_>) -> Cause {
    if context.takes_variants {
        Cause::private_format(format_args!("{} holds rules", Excerpt::from(name)))
    } else {
        Cause::VariantRule(name.into())
    }
}

pub fn refusal(what: &'static str, context: Context<'_>) -> Cause {
    if context.takes_variants {
        Cause::private_format(format_args!("this seems to be {what}"))
    } else {
        Cause::Variant(what)
    }
}

/// The first `name: value` or `name = value` in some text that holds the rules of a variant.
pub fn name_of_rules(text: &str) -> Option<&str> {
    let mut parts = text.split([':', '=']).peekable();
    while let (Some(before), Some(value)) = (parts.next(), parts.peek()) {
        if before.len() < 2 {
            continue;
        }
        let before = before.trim_end_matches([' ', '"', '\'']);
        let name = before.rsplit([' ', '"', '\'', ',', '{', '&', '?']).next()?;
        // Its value may be on the lines below.
        let opens_a_list = matches!(value.trim(), "" | "[" | "{" | "[{") && is_rule_name(name);
        if opens_a_list || names_rules(name, value) {
            return Some(name);
        }
    }
    None
}

/// How often two numbers stand in brackets of their own, as in `(1,2)`.
fn count_pairs(text: &str) -> usize {
    let is_number = |part: &str| part.trim().parse::<u8>().is_ok();
    let insides = text.split(['(', '[']).skip(1).filter_map(|part| part.split_once([')', ']']));
    let pairs = insides.filter_map(|(inside, _)| inside.split_once(','));
    pairs.filter(|(row, column)| is_number(row) && is_number(column)).count()
}

/// `a=12 b=17 …` or `a20,b4,…`.
fn are_sums_by_letter(text: &str) -> bool {
    let mut letters = Vec::new();
    for item in text.split([' ', ',', ';']).filter(|item| !item.is_empty()) {
        let Some((letter, sum)) = item.split_at_checked(1) else { return false };
        let is_a_sum = sum.trim_start_matches(['=', ':']).parse::<u8>().is_ok_and(|sum| sum > 0);
        if !is_a_sum || !letter.starts_with(char::is_alphabetic) || letters.contains(&letter) {
            return false;
        }
        letters.push(letter);
    }
    // Column names such as `A1 B1 C1` all end alike.
    letters.len() >= SMALLEST_SIDE && tokens(text).any(|item| !item.ends_with('1'))
}

/// Whether the next lines are each a sum and the numbers of some cells, none of which comes twice.
pub fn are_cage_lines(source: &mut AnySource<'_>) -> bool {
    /// No grid's rows go this long without repeating a number.
    const ENOUGH_CELLS: usize = 30;

    let mut cells: Vec<u16> = Vec::new();
    let mut offset = 0;
    let mut lines = 0;
    while cells.len() < ENOUGH_CELLS || lines < SMALLEST_SIDE {
        let Some(end) = source.peek(offset).and_then(|_| source.line_end(offset)) else { break };
        let text = decode(&source.buffered()[offset..end.text]);
        let before = cells.len();
        for token in tokens(&text).skip(1) {
            match token.parse() {
                Ok(cell) if token.len() <= 3 && !cells.contains(&cell) => cells.push(cell),
                _ => return false,
            }
        }
        if cells.len() == before || cells.len() - before > SMALLEST_SIDE.pow(2) {
            return false;
        }
        offset = end.next;
        lines += 1;
    }
    lines >= SMALLEST_SIDE && cells.len() >= SMALLEST_SIDE.pow(2)
}
