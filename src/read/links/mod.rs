//! The links and files of setters' programs: f-puzzles, SudokuPad and SudokuMaker.

mod draft;
mod fields;
mod fpuzzles;
mod sudokumaker;

use super::context::Context;
use super::error::Cause;
use super::json::value::{Members, get, is_json, of_object};
use super::record::Record;
use crate::lz_string::{self, Failure};
use crate::variant::{Error, Puzzle};

/// How `{` and a quote or a line break start, once they have been compressed.
const PAYLOAD_STARTS: [&str; 2] = ["N4I", "N4K"];
/// Anything shorter is a name, or a row of a large grid.
const SHORTEST_PAYLOAD: usize = 26;
/// No payload is inflated to more characters.
const LARGEST: usize = 1 << 20;
const SUDOKUPAD_HOSTS: [&str; 3] = ["sudokupad.app/", "crackingthecryptic.com/", "sudokupad://"];
const OTHER_HOSTS: [&str; 4] = ["f-puzzles.com/", "sudokumaker.app/", "tinyurl.com/", "bit.ly/"];
const WHAT_TO_PASTE: &str = "Paste the long link from f-puzzles or SudokuMaker, or a SudokuPad link that has fpuzzles in it";

enum Link<'a> {
    Payload(&'a str),
    /// SudokuPad's own kinds, in which the rules are only pictures.
    Pictures,
    /// The puzzle is on some site.
    Name,
}

fn link_in(text: &str) -> Option<Link<'_>> {
    let text = text.trim_matches(['"', ' ', '<', '>']);
    let is_payload = |text: &&str| {
        PAYLOAD_STARTS.iter().any(|start| text.starts_with(start)) && text.len() >= SHORTEST_PAYLOAD
    };
    if text.starts_with(['N', 'f']) {
        let bare =
            ["fpuzzles", "fpuz", ""].iter().filter_map(|it| text.strip_prefix(it)).find(is_payload);
        if let Some(payload) = bare.filter(|it| it.contains(char::is_lowercase)) {
            return Some(Link::Payload(payload));
        }
    }
    memchr::memchr2(b'=', b'/', text.as_bytes())?;
    for marker in ["load=", "puzzle=", "fpuzzles", "fpuz"] {
        let mut rests = text.match_indices(marker).map(|(at, _)| &text[at + marker.len()..]);
        // `puzzle=` is also a field of a form, which has no address before it.
        let is_a_form = marker == "puzzle=" && !text.contains('?');
        if let Some(payload) = rests.find(is_payload).filter(|_| !is_a_form) {
            return Some(Link::Payload(payload));
        }
    }
    // An address among other words only says where a puzzle has come from.
    if text.contains([' ', ',', '\t', ';']) {
        return None;
    }
    if let Some((_, path)) = SUDOKUPAD_HOSTS.iter().find_map(|host| text.split_once(host)) {
        let id = path.split_once("puzzleid=").map_or(path, |(_, id)| id);
        let id = id.trim_start_matches("sudoku/").trim_start_matches("puzzle/");
        let is_own = ["scl", "ctc", "scf"].iter().any(|kind| id.starts_with(kind));
        return Some(if is_own && id.len() > 20 { Link::Pictures } else { Link::Name });
    }
    OTHER_HOSTS.iter().any(|host| text.contains(host)).then_some(Link::Name)
}

/// Whether the text holds a whole puzzle as a link.
pub fn is_link(text: &str) -> bool {
    matches!(link_in(text), Some(Link::Payload(_)))
}

/// Why some text that holds no puzzle does not, if it is an address on a setters' site.
pub fn refusal(text: &str) -> Option<Error> {
    let why = match link_in(text)? {
        Link::Payload(_) => return None,
        Link::Pictures => {
            "this link is in SudokuPad's own format (scl, ctc or scf), which keeps rules only as pictures"
        }
        Link::Name => {
            "this short link only names a puzzle on some site, and Kudo never fetches anything"
        }
    };
    Some(Error::malformed(format!("{why}. {WHAT_TO_PASTE}")))
}

/// `None` unless the text is one link, or one bare payload.
pub fn read(text: &str, context: Context<'_>) -> Option<Record> {
    let Link::Payload(payload) = link_in(text)? else { return Some(Err(refusal(text)?.into())) };
    if !context.takes_variants {
        return Some(Err(Cause::Variant("a setter's link").into()));
    }
    // A `+` that has passed through a form has become a space.
    let payload = form_urlencoded::parse(payload.as_bytes()).next()?.0.replace(' ', "+");
    let puzzle = match lz_string::inflate(&payload, LARGEST, context.stop) {
        Ok(json) if is_json(&json) => {
            let members = of_object(&json);
            let unknown =
                || Err(Error::malformed(format!("the link holds no puzzle. {WHAT_TO_PASTE}")));
            from_members(&members).unwrap_or_else(unknown)
        }
        Ok(_) | Err(Failure::Broken) => Err(Error::malformed("the link is broken, or cut short")),
        Err(Failure::TooLarge) => Err(Error::malformed("the puzzle is over the limit of 1 MiB")),
        Err(Failure::Stopped) => return Some(Err(Cause::Stopped.into())),
    };
    Some(puzzle.map_err(Into::into))
}

/// `None` unless the object is a setter's program's own.
pub fn read_object(members: &Members<'_>, context: Context<'_>) -> Option<Record> {
    let puzzle = from_members(members)?;
    if !context.takes_variants {
        return Some(Err(Cause::Variant("a setter's file").into()));
    }
    Some(puzzle.map_err(Into::into))
}

fn from_members(members: &Members<'_>) -> Option<Result<Puzzle, Error>> {
    if get(members, "grid").is_some_and(fpuzzles::is_its_grid) {
        return Some(fpuzzles::read(members));
    }
    get(members, "formatVersion")?;
    let puzzle =
        get(members, "puzzle").or(get(members, "sudoku")).filter(|it| it.starts_with('{'))?;
    Some(sudokumaker::read(members, &of_object(puzzle)))
}
