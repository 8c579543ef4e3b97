//! The puzzle in a `multipart/form-data` upload.

use std::convert::Infallible;

use axum::body::Bytes;

use crate::api::problem::Problem;
use crate::read::{holds_rules, is_puzzle_key};

/// No form has more fields, and they are parsed on a thread that serves connections.
const MOST_PARTS: usize = 100;

/// `None` unless the type is `multipart/form-data` with a boundary.
pub fn boundary(content_type: &str) -> Option<String> {
    content_type.starts_with(['m', 'M']).then(|| multer::parse_boundary(content_type).ok())?
}

/// The one file, or else the one field that has a puzzle's name.
pub async fn puzzle_part(body: Vec<u8>, boundary: String) -> Result<Vec<u8>, Problem> {
    let broken = |error: multer::Error| {
        Problem::malformed(format!("the multipart body is broken: {error:.200}"))
    };
    let whole = futures_util::stream::iter([Ok::<_, Infallible>(Bytes::from(body))]);
    let mut upload = multer::Multipart::new(whole, boundary);
    let mut files = Vec::new();
    let mut fields = Vec::new();
    let mut parts = 0;
    while let Some(part) = upload.next_field().await.map_err(broken)? {
        parts += 1;
        if parts > MOST_PARTS {
            return Err(Problem::malformed(format!("the upload has more than {MOST_PARTS} parts")));
        }
        let name = part.name().unwrap_or_default().to_owned();
        let is_file = part.file_name().is_some();
        let content = part.bytes().await.map_err(broken)?;
        if !is_file
            && holds_rules(&name, &String::from_utf8_lossy(&content[..content.len().min(1024)]))
        {
            return Err(Problem::malformed(format!(
                "the field {name:?} holds the rules of a variant: send one JSON object to /variant/solve"
            )));
        }
        // A browser sends a file input that was left empty, too.
        if is_file && !content.is_empty() {
            files.push(content);
        } else if is_puzzle_key(&name) {
            fields.push(content);
        }
    }
    match (&files[..], &fields[..]) {
        ([only], _) | ([], [only]) => Ok(only.to_vec()),
        ([], []) => Err(Problem::malformed(
            "the upload has no file, and no field named puzzle, board, grid or sudoku",
        )),
        _ => Err(Problem::malformed("the upload has several files or puzzle fields: send one")),
    }
}
