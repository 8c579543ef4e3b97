//! The examples. Replies are made by the real operations, so they cannot go out of date.

use serde_json::{Value, json};
use utoipa::PartialSchema;
use utoipa::openapi::{ContentBuilder, Response, ResponseBuilder};

use crate::api::batch::{Chunks, Summary};
use crate::api::json::summary_line;
use crate::api::limits::Limits;
use crate::api::operation::{AnyPuzzle, Operation};
use crate::api::rows::Rows;
use crate::variant::{Generator, Kind, Puzzle};
use crate::{Difficulty, Grid};

pub const EXAMPLE: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

pub trait Example: AnyPuzzle {
    fn example() -> Self;

    /// A good puzzle and a bad one.
    fn example_batch() -> String {
        format!("{}\n{}\n", Self::example().to_field(None), &EXAMPLE[1..])
    }
}

impl Example for Grid {
    fn example() -> Self {
        EXAMPLE.parse().expect("the example is a puzzle")
    }
}

/// A 4×4 killer.
impl Example for Puzzle {
    fn example() -> Self {
        Generator::new(1, 4, Kind::Killer, Difficulty::Easy)
            .expect("there are such puzzles")
            .puzzle(0)
    }
}

pub fn example_solution() -> Grid {
    *Grid::example().solve().expect("the example is solvable").grid()
}

/// What the operation's route sends for the example.
pub fn reply<O: Operation<Puzzle: Example>>(operation: &O) -> Value {
    let answer = operation.answer(&O::Puzzle::example(), Limits::NONE);
    json!(answer.as_ref().ok().map(|answer| operation.fields(answer)))
}

pub fn batch_reply<O: Operation<Puzzle: Example>>(operation: &O) -> Response {
    let content = |rows: Rows, ending: Vec<u8>| {
        let batch = O::Puzzle::example_batch();
        let chunk = Chunks::new(batch.as_bytes(), None).next(usize::MAX, &|| false).ok()??;
        let written = rows.write(operation, &chunk, &chunk.answer(operation, Limits::NONE).ok()?);
        let text = String::from_utf8([rows.header(), written, ending].concat()).ok()?;
        Some(
            ContentBuilder::new().schema(Some(String::schema())).example(Some(text.into())).build(),
        )
    };
    let lines = content(Rows::Json, summary_line(Summary { puzzles: 2, errors: 1 }));
    let mut response = ResponseBuilder::new()
        .description("A `BatchLine`, or a row, for each puzzle")
        .content("application/x-ndjson", lines.unwrap_or_default());
    if !O::COLUMNS.is_empty() {
        response = response
            .content("text/csv", content(Rows::csv::<O>(None), Vec::new()).unwrap_or_default());
    }
    response.build()
}
