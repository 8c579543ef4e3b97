//! What the routes' OpenAPI annotations share: the preamble, the bodies and the errors.

use std::collections::BTreeMap;

use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::{ContentBuilder, HeaderBuilder, Ref, RefOr, Response, ResponseBuilder};
use utoipa::{IntoResponses, OpenApi, ToSchema};

use super::respond::PROBLEM_JSON;
use crate::api::batch::{Chunks, Summary, summary_line};
use crate::api::hint::Marks;
use crate::api::limits::Limits;
use crate::api::operations::BatchOperation;
use crate::api::problem::{Code, Document, Problem};
use crate::api::rows::Rows;
use crate::api::shapes::{Format, GridJson};
use crate::api::solutions::SolutionLine;
use crate::api::variant::{BoardJson, RuleSchema};
use crate::variant;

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
    components(schemas(Document, BatchLine, SolutionLine))
)]
pub struct Preamble;

pub const EXAMPLE: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

pub fn example_grid() -> crate::Grid {
    EXAMPLE.parse().expect("the example is a puzzle")
}

pub fn example_batch() -> String {
    format!("{EXAMPLE}\n{}\n", &EXAMPLE[1..])
}

pub fn example_solution() -> crate::Grid {
    *example_grid().solve().expect("the example is solvable").grid()
}

pub fn example_lines(operation: impl BatchOperation) -> Option<String> {
    let summary = summary_line(Summary { puzzles: 2, errors: 1 });
    String::from_utf8([example_rows(operation, &Rows::Json(Format::Line))?, summary].concat()).ok()
}

pub fn example_table<O: BatchOperation>(operation: O) -> Option<String> {
    let rows = Rows::csv::<O>(None);
    String::from_utf8([rows.header(), example_rows(operation, &rows)?].concat()).ok()
}

fn example_rows<O: BatchOperation>(operation: O, rows: &Rows) -> Option<Vec<u8>> {
    let chunk = Chunks::new(example_batch().as_bytes()).next(usize::MAX, &|| false).ok()??;
    Some(rows.write::<O>(&chunk, &chunk.answer(operation, Limits::NONE).ok()?))
}

/// A 4×4 killer.
pub fn example_variant() -> variant::Puzzle {
    let generator = variant::Generator::new(1, 4, variant::Kind::Killer, crate::Difficulty::Easy);
    generator.expect("there are such puzzles").puzzle(0)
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
        #[schema(value_type = Option<Vec<RuleSchema>>)]
        rules: Vec<variant::Rule>,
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

/// Declares a type that stands for a route's errors in its `responses(…)`.
macro_rules! errors {
    ($($name:ident: $($codes:expr),+;)*) => {$(
        pub struct $name;

        impl IntoResponses for $name {
            fn responses() -> BTreeMap<String, RefOr<Response>> {
                responses(&[$(&$codes[..]),+].concat())
            }
        }
    )*};
}

const ANY_WORK: [Code; 3] = [Code::InvalidParameter, Code::InternalError, Code::Overloaded];
const ANY_BODY: [Code; 3] = [Code::MalformedPuzzle, Code::RequestTimeout, Code::TooLarge];
const IMPOSSIBLE: [Code; 2] = [Code::DuplicateGivens, Code::NoSolution];
const DEADLINE: [Code; 1] = [Code::DeadlineExceeded];

errors! {
    ReadyErrors: [Code::ShuttingDown];
    BatchErrors: ANY_BODY, ANY_WORK;
    CheckErrors: ANY_BODY, ANY_WORK, DEADLINE;
    CanonicalErrors: ANY_BODY, ANY_WORK, DEADLINE, [Code::DuplicateGivens];
    SolveErrors: ANY_BODY, ANY_WORK, DEADLINE, IMPOSSIBLE;
    LogicErrors: ANY_BODY, ANY_WORK, DEADLINE, IMPOSSIBLE, [Code::MultipleSolutions];
    VariantCheckErrors: ANY_BODY, ANY_WORK, DEADLINE, [Code::UnsupportedRule];
    VariantErrors: ANY_BODY, ANY_WORK, DEADLINE, IMPOSSIBLE, [Code::UnsupportedRule];
    VariantPrintErrors: ANY_BODY, ANY_WORK, DEADLINE, IMPOSSIBLE, [Code::UnsupportedRule, Code::MultipleSolutions];
    GenerateErrors: ANY_WORK, DEADLINE, [Code::GenerationFailed];
}

/// One response for each status, with an example for each of its codes.
fn responses(codes: &[Code]) -> BTreeMap<String, RefOr<Response>> {
    let response = |status: u16| {
        let codes = codes.iter().filter(|code| code.http_status() == status);
        let examples = codes.clone().map(|&code| {
            let document = serde_json::to_value(example(code).into_document()).ok();
            (code.name(), ExampleBuilder::new().summary(code.title()).value(document))
        });
        let content = ContentBuilder::new().schema(Some(Ref::from_schema_name(Document::name())));
        let meanings: Vec<_> =
            codes.clone().map(|code| format!("`{}`: {}.", code.name(), code.title())).collect();
        let mut response = ResponseBuilder::new()
            .description(meanings.join(" "))
            .content(PROBLEM_JSON, content.examples_from_iter(examples).build());
        if codes.clone().any(|&code| code == Code::Overloaded) {
            let header =
                HeaderBuilder::new().description(Some("With `overloaded`: seconds to wait"));
            response = response.header("Retry-After", header.build());
        }
        (status.to_string(), response.build().into())
    };
    codes.iter().map(|code| response(code.http_status())).collect()
}

fn example(code: Code) -> Problem {
    let real = match code {
        Code::MalformedPuzzle => EXAMPLE[1..].parse::<crate::Grid>().err().map(Problem::from),
        Code::DuplicateGivens => {
            let grid = EXAMPLE.replacen('.', "9", 1).replacen('.', "9", 1).parse::<crate::Grid>();
            grid.ok().and_then(|grid| grid.solve().err()).map(Problem::from)
        }
        Code::NoSolution => Some(crate::Impossible::NoSolution.into()),
        Code::DeadlineExceeded => Some(crate::Stopped.into()),
        _ => None,
    };
    real.unwrap_or_else(|| Problem::new(code, code.title().to_lowercase()))
}
