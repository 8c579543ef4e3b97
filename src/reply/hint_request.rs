//! What `/hint` and `kudo hint` take: a puzzle, or an object with the player's progress as well.

use std::collections::BTreeMap;

use kudo::{Cell, Digit, Grid, Progress};
use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_json::Value;

use super::problem::{Code, Problem};

const PUZZLE_KEYS: [&str; 4] = ["puzzle", "board", "grid", "sudoku"];
/// A hint's own fields, so that a reply can be sent back whole with the puzzle added.
const REPLY_KEYS: [&str; 3] = ["status", "step", "place"];

#[derive(Deserialize)]
struct Members {
    position: Option<Value>,
    candidates: Option<Value>,
    #[serde(flatten)]
    others: BTreeMap<String, IgnoredAny>,
}

/// The progress that `body` holds. A bare puzzle holds none. The puzzle itself is left to the
/// usual reader, which ignores these keys.
pub fn progress(body: &[u8]) -> Result<Progress, Problem> {
    let mut progress = Progress::default();
    let Some(Members { position, candidates, others }) = members(body)? else {
        return Ok(progress);
    };
    let is_puzzle = |key: &String| PUZZLE_KEYS.iter().any(|known| known.eq_ignore_ascii_case(key));
    if let Some(key) =
        others.keys().find(|key| !is_puzzle(key) && !REPLY_KEYS.contains(&key.as_str()))
    {
        let key = shortened(key);
        return Err(malformed(format!(
            "unknown key {key:?}: expected puzzle, position or candidates"
        )));
    }
    if !others.keys().any(is_puzzle) {
        return Err(malformed("the object has no key named puzzle"));
    }
    if let Some(position) = position {
        progress.position = Grid::from_bytes(position.to_string().as_bytes())
            .map_err(|error| Problem::from(error).prefixed("position"))?;
    }
    if let Some(candidates) = candidates {
        read_marks(&candidates, &mut progress)?;
    }
    Ok(progress)
}

/// `None` if the body is a puzzle in some other form than a JSON object.
fn members(body: &[u8]) -> Result<Option<Members>, Problem> {
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    // The reader would take the puzzle from a form or a literal, and miss the rest.
    let names_progress = || {
        let text = String::from_utf8_lossy(body).replace('\0', "");
        let keys = ["position", "candidates"]
            .map(|key| ["=", "':", "\":"].map(|end| format!("{key}{end}")));
        keys.as_flattened().iter().any(|key| text.contains(key))
    };
    match serde_json::from_slice(body) {
        Ok(members) => Ok(Some(members)),
        Err(error) if error.is_data() && body.trim_ascii_start().starts_with(b"{") => {
            Err(malformed(error.to_string()))
        }
        Err(_) if names_progress() => {
            Err(malformed("a position and candidates can be read only from a JSON object in UTF-8"))
        }
        Err(_) => Ok(None),
    }
}

fn read_marks(value: &Value, progress: &mut Progress) -> Result<(), Problem> {
    fn nine(value: &Value) -> Option<&Vec<Value>> {
        value.as_array().filter(|items| items.len() == 9)
    }
    let rows = nine(value).ok_or_else(|| malformed("candidates must be a list of nine rows"))?;
    for cell in Cell::all() {
        let row = nine(&rows[usize::from(cell.row() - 1)]);
        let row = row.ok_or_else(|| {
            malformed(format!("row {} of candidates must be nine lists", cell.row()))
        })?;
        let marks = &row[usize::from(cell.column() - 1)];
        let digit = |mark: &Value| Digit::new(mark.as_u64()?.try_into().ok()?);
        let digits: Option<Vec<Digit>> =
            marks.as_array().and_then(|marks| marks.iter().map(digit).collect());
        let wrong = || {
            malformed(format!(
                "the candidates of {cell} are {}, expected a list of digits from 1 to 9",
                shortened(&marks.to_string())
            ))
        };
        progress.set_marks(cell, digits.ok_or_else(wrong)?);
    }
    Ok(())
}

fn malformed(detail: impl Into<String>) -> Problem {
    Problem::new(Code::MalformedPuzzle, detail)
}

fn shortened(text: &str) -> String {
    text.chars().take(40).collect()
}
