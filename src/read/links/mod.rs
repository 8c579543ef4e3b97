//! The links and files of setters' programs.

mod fpuzzles;
mod lz_string;

use super::context::Context;
use super::error::Cause;
use super::json::value::Members;
use super::record::Record;
use crate::variant::Error;
use lz_string::Failure;

/// How `{"` starts, once it has been compressed.
const PAYLOAD_START: &str = "N4I";
/// No payload is inflated to more characters.
const LARGEST: usize = 1 << 20;

fn payload_in(text: &str) -> Option<&str> {
    let text = text.trim_matches(['"', ' ']);
    Some(text.split_once("load=").map_or(text, |(_, payload)| payload))
        .filter(|payload| payload.starts_with(PAYLOAD_START) && payload.contains(char::is_lowercase))
}

pub fn is_link(text: &str) -> bool {
    payload_in(text).is_some()
}

/// `None` unless the text is one link, or one bare payload.
pub fn read(text: &str, context: Context<'_>) -> Option<Record> {
    let payload = payload_in(text)?;
    if !context.takes_variants {
        return Some(Err(Cause::Variant("a setter's link").into()));
    }
    // A `+` that has passed through a form has become a space.
    let payload = form_urlencoded::parse(payload.as_bytes()).next()?.0.replace(' ', "+");
    Some(
        Ok(match lz_string::inflate(&payload, LARGEST) {
            Ok(json) => fpuzzles::from_json(&json),
            Err(Failure::Broken) => {
                Err(Error::malformed("the f-puzzles link is broken, or cut short"))
            }
            Err(Failure::TooLarge) => {
                Err(Error::malformed("the puzzle is over the limit of 1 MiB"))
            }
        })
        .and_then(|puzzle| Ok(puzzle?)),
    )
}

/// `None` unless the object is a setter's program's own.
pub fn read_object(text: &str, members: &Members<'_>, context: Context<'_>) -> Option<Record> {
    members.iter().find(|(key, value)| key == "grid" && fpuzzles::is_its_grid(value))?;
    if !context.takes_variants {
        return Some(Err(Cause::Variant("a file of f-puzzles").into()));
    }
    Some(fpuzzles::from_json(text).map_err(Into::into))
}
