//! What `/hint` and `kudo hint` take: a puzzle, or an object with the player's progress as well.

use std::collections::BTreeMap;

use kudo::{Cell, Digit, Grid, Progress};
use serde_json::Value;

use super::problem::{Code, Problem};

const PUZZLE_KEYS: [&str; 4] = ["puzzle", "board", "grid", "sudoku"];
/// A hint's own fields, so that a reply can be sent back whole with the puzzle added.
const REPLY_KEYS: [&str; 3] = ["status", "step", "place"];

/// The progress that `body` holds. A bare puzzle holds none. The puzzle itself is left to the
/// usual reader, which ignores these keys.
pub fn progress(body: &[u8]) -> Result<Progress, Problem> {
    let mut progress = Progress::default();
    let body = body.strip_prefix("\u{feff}".as_bytes()).unwrap_or(body);
    let Ok(members) = serde_json::from_slice::<BTreeMap<String, Value>>(body) else {
        // The reader would take the puzzle from a form or a literal, and miss the rest.
        let text = String::from_utf8_lossy(body).replace('\0', "");
        let keys = ["position", "candidates"]
            .map(|key| ["=", "':", "\":"].map(|end| format!("{key}{end}")));
        if keys.as_flattened().iter().any(|key| text.contains(key)) {
            return Err(malformed(
                "a position and candidates can be read only from a JSON object in UTF-8",
            ));
        }
        return Ok(progress);
    };
    for (key, value) in &members {
        match key.as_str() {
            "position" | "candidates" if value.is_null() => {}
            "position" => {
                let position = Grid::from_bytes(value.to_string().as_bytes());
                progress.position =
                    position.map_err(|error| Problem::from(error).prefixed("position"))?;
            }
            "candidates" => read_marks(value, &mut progress)?,
            _ if PUZZLE_KEYS.contains(&key.as_str()) || REPLY_KEYS.contains(&key.as_str()) => {}
            _ => {
                return Err(malformed(format!(
                    "unknown key {:?}: expected puzzle, position or candidates",
                    shortened(key)
                )));
            }
        }
    }
    if !PUZZLE_KEYS.iter().any(|&key| members.contains_key(key)) {
        return Err(malformed("the object has no key named puzzle"));
    }
    Ok(progress)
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
