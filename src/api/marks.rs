//! Pencil marks, as requests and replies write them.

use serde::Serialize;
use serde_json::Value;
use utoipa::ToSchema;

use super::problem::Problem;

/// N rows of N lists: the digits pencilled into each cell. An empty list is "not marked".
#[derive(Serialize, ToSchema)]
#[schema(value_type = Vec<Vec<Vec<u32>>>)]
pub struct Marks(pub Vec<Vec<Vec<u8>>>);

impl Marks {
    /// From each cell's digits, in reading order.
    pub fn new(cells: &[Vec<u8>]) -> Self {
        Self(cells.chunks(cells.len().isqrt()).map(<[_]>::to_vec).collect())
    }

    /// Each cell's digits, in reading order.
    pub fn read(json: &str, size: usize) -> Result<Vec<Vec<u8>>, Problem> {
        let value: Value = serde_json::from_str(json).unwrap_or_default();
        let rows = value.as_array().filter(|rows| rows.len() == size);
        let rows = rows.ok_or_else(|| {
            Problem::malformed(format!("candidates must be a list of {size} rows"))
        })?;
        let digit = |mark: &Value| {
            mark.as_u64().filter(|digit| (1..=size as u64).contains(digit)).map(|digit| digit as u8)
        };
        let mut cells = Vec::new();
        for (lists, row) in rows.iter().zip(1..) {
            let lists = lists.as_array().filter(|lists| lists.len() == size);
            let lists = lists.ok_or_else(|| {
                Problem::malformed(format!("row {row} of candidates must be {size} lists"))
            })?;
            for (marks, column) in lists.iter().zip(1..) {
                let Some(digits) =
                    marks.as_array().and_then(|marks| marks.iter().map(digit).collect())
                else {
                    return Err(Problem::malformed(format!(
                        "the candidates of r{row}c{column} are {:.40}, expected a list of digits from 1 to {size}",
                        marks.to_string()
                    )));
                };
                cells.push(digits);
            }
        }
        Ok(cells)
    }
}
