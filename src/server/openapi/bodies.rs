//! The document's preamble, and the bodies that the routes take.

use serde_json::json;
use utoipa::openapi::request_body::RequestBodyBuilder;
use utoipa::openapi::schema::ArrayBuilder;
use utoipa::openapi::{ContentBuilder, Ref, RefOr, Required, Schema};
use utoipa::{OpenApi, PartialSchema, ToSchema};

use super::examples::{EXAMPLE, Example};
use crate::Grid;
use crate::api::batch::Summary;
use crate::api::marks::Marks;
use crate::api::problem::{Document, Problem};
use crate::api::shapes::GridJson;
use crate::api::solutions::SolutionLine;
use crate::api::variant::board::BoardJson;
use crate::variant::{self, Rule};

#[derive(OpenApi)]
#[openapi(
    info(
        title = "Kudo",
        description = "Solves, checks, rates, explains, generates and prints Sudoku: 9×9, and under `/variant/` other sizes and rules.\n\n\
            Bodies are read by their content, whatever the `Content-Type`: JSON, an 81-character line, \
            a pasted grid, CSV and more. Every error is a problem document with a stable `code`. Besides \
            those listed, an unknown path gets 404 `not_found`, and a wrong method 405 `method_not_allowed`.",
        license(name = "MIT", identifier = "MIT"),
    ),
    // Relative, so that the viewer works behind a prefix.
    servers((url = ".")),
    components(schemas(Document, BatchLine, SolutionLine, Puzzle, HintRequest, VariantBody))
)]
pub struct Preamble;

/// Every route that is posted to takes one puzzle or many, classic or not, as its path shows.
pub fn add_to(document: &mut utoipa::openapi::OpenApi) {
    for (path, item) in &mut document.paths.paths {
        let Some(operation) = &mut item.post else { continue };
        let (name, one, line, lines) = match path.starts_with("/variant/") {
            true => {
                let puzzle = variant::Puzzle::example();
                (
                    VariantBody::name(),
                    json!(puzzle),
                    "1..4\n.41.\n2..3\n.32.",
                    variant::Puzzle::example_batch(),
                )
            }
            false if path == "/hint" => (
                HintRequest::name(),
                json!({"puzzle": EXAMPLE, "position": EXAMPLE}),
                EXAMPLE,
                String::new(),
            ),
            false => (Puzzle::name(), json!(Grid::example()), EXAMPLE, Grid::example_batch()),
        };
        let schema: RefOr<Schema> = Ref::from_schema_name(name).into();
        let list = || ArrayBuilder::new().items(schema.clone()).into();
        let (schema, as_json, as_text) = match path {
            _ if path.contains("/batch/") => (list(), json!([one]), json!(lines)),
            _ if path.ends_with("/print") => (list(), json!([one]), json!(line)),
            _ => (schema, one, json!(line)),
        };
        let content = |schema, example| {
            ContentBuilder::new().schema(Some(schema)).example(Some(example)).build()
        };
        let body = RequestBodyBuilder::new()
            .content("application/json", content(schema, as_json))
            .content("text/plain", content(String::schema(), as_text));
        operation.request_body = Some(body.required(Some(Required::True)).build().into());
    }
}

/// A board, bare or with its rules. `size` may be left out where `puzzle` shows it, and `puzzle`
/// where there are no givens.
#[derive(ToSchema, serde::Serialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes what the reader takes")]
pub enum VariantBody {
    Bare(BoardJson),
    WithRules {
        size: Option<u32>,
        puzzle: Option<BoardJson>,
        rules: Option<Vec<Rule>>,
        /// For a hint: the player's grid so far, and their pencil marks.
        position: Option<BoardJson>,
        candidates: Option<Marks>,
    },
}

/// A file of bytes.
#[derive(ToSchema)]
#[schema(value_type = String, format = Binary)]
#[expect(dead_code, reason = "it only describes a reply")]
pub struct File(Vec<u8>);

/// A puzzle, bare or under a key. Flat arrays, row strings and other blanks are read too.
#[derive(ToSchema, serde::Serialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes what the reader takes")]
pub enum Puzzle {
    Bare(GridJson),
    Keyed { puzzle: GridJson },
}

/// A puzzle, perhaps with the player's grid so far and their pencil marks.
#[derive(ToSchema, serde::Serialize)]
#[serde(untagged)]
#[expect(dead_code, reason = "it only describes what the reader takes")]
pub enum HintRequest {
    Bare(GridJson),
    Started { puzzle: GridJson, position: Option<GridJson>, candidates: Option<Marks> },
}

/// One line of a batch's reply: the fields of its route, an `error`, or the closing `summary`.
#[derive(ToSchema)]
#[expect(dead_code, reason = "it only describes lines that are written one at a time")]
pub struct BatchLine {
    /// The puzzle's number, from 1.
    index: Option<u64>,
    /// The record's key or column of that name.
    id: Option<serde_json::Value>,
    error: Option<Problem>,
    summary: Option<Summary>,
}
