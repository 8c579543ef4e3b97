//! The routes, without HTTP: a body and a query in, and JSON out.

use std::time::Duration;

use kudo::Grid;
use kudo::api::explain::{Explain, ExplainParams};
use kudo::api::generate::{self, GenerateParams, Seed};
use kudo::api::hint::{self, HintRequest};
use kudo::api::json::json_line;
use kudo::api::limits::Limits;
use kudo::api::operation::Operation;
use kudo::api::params::FormatParams;
use kudo::api::problem::Problem;
use kudo::api::rate::{Rate, RateParams};
use kudo::api::variant::analyze::{Analyze, AnalyzeParams};
use kudo::api::variant::board::read_one;
use kudo::api::variant::check::VariantCheckParams;
use kudo::api::variant::generate::VariantGenerateParams;
use kudo::api::{check, variant};
use kudo::variant::Puzzle;
use serde::de::DeserializeOwned;
use wasm_bindgen::prelude::wasm_bindgen;

#[wasm_bindgen]
extern "C" {
    #[wasm_bindgen(js_namespace = performance)]
    fn now() -> f64;
    #[wasm_bindgen(js_namespace = Math)]
    fn random() -> f64;
}

/// The route's reply, or else its problem document. `timeout` is in milliseconds.
#[wasm_bindgen]
pub fn call(route: &str, body: &[u8], query: &str, timeout: f64) -> Result<String, String> {
    let started = now();
    let limits = Limits {
        stop: &|| timeout.is_finite() && now() - started > timeout,
        clock: &|| Duration::from_secs_f64((now() - started).max(0.0) / 1e3),
        deadline: Duration::try_from_secs_f64(timeout / 1e3).ok(),
        ..Limits::NONE
    };
    let text = |line: Vec<u8>| String::from_utf8(line).unwrap_or_default();
    reply(route, body, query, limits)
        .map(text)
        .map_err(|problem| text(json_line(&problem.into_document())))
}

/// Solves 81 cells in place, for an array that needs no reading. `false` leaves the cause to `call`.
#[wasm_bindgen(js_name = solveCells)]
pub fn solve_cells(cells: &mut [u8]) -> bool {
    let rows = <[[u8; 9]; 9]>::try_from(cells.as_chunks().0).ok();
    let Some(solution) = rows.and_then(|rows| Grid::try_from(rows).ok()?.solve().ok()) else {
        return false;
    };
    cells
        .iter_mut()
        .zip(solution.grid().rows().as_flattened())
        .for_each(|(cell, digit)| *cell = *digit);
    true
}

/// The puzzle with rules between its boxes.
#[wasm_bindgen]
pub fn boxed(cells: &[u8]) -> Option<String> {
    let rows = <[[u8; 9]; 9]>::try_from(cells.as_chunks().0).ok()?;
    Some(Grid::try_from(rows).ok()?.to_string())
}

fn reply(route: &str, body: &[u8], query: &str, limits: Limits<'_>) -> Result<Vec<u8>, Problem> {
    let (grid, stop) = (|| Grid::from_bytes(body), limits.stop);
    let format = || params(query).map(|it: FormatParams| it.format.unwrap_or_default());
    let seed = |given: Option<Seed>| {
        given.unwrap_or(Seed::clamped((random() * Seed::MAX.get() as f64) as u64))
    };
    Ok(match route {
        "solve" => json_line(&format()?.of(*grid()?.solve()?.grid())),
        "canonical" => json_line(&format()?.of(grid()?.canonical()?)),
        "check" => json_line(&check::check(&grid()?, params(query)?, stop)?.reply),
        "rate" => fields(&Rate::from(params::<RateParams>(query)?), &grid()?, limits)?,
        "explain" => fields(&Explain::from(params::<ExplainParams>(query)?), &grid()?, limits)?,
        "hint" => json_line(
            &hint::hint(&HintRequest::read(body, Problem::from)?, params(query)?, limits)?.reply,
        ),
        "generate" => {
            let params: GenerateParams = params(query)?;
            json_line(&generate::generate(&params, seed(params.seed), stop)?)
        }
        "variant/solve" => {
            let solve = variant::solve::Solve(params(query)?);
            json_line(&solve.answer(&read_one(body, solve.alphabet(), stop)?, limits)?.solution)
        }
        "variant/check" => {
            let check = variant::check::Check::from(params::<VariantCheckParams>(query)?);
            of_variant(&check, body, limits)?
        }
        "variant/read" => of_variant(&params::<variant::read::Read>(query)?, body, limits)?,
        "variant/analyze" => {
            of_variant(&Analyze::from(params::<AnalyzeParams>(query)?), body, limits)?
        }
        "variant/link" => of_variant(&params::<variant::link::Link>(query)?, body, limits)?,
        "variant/rate" => of_variant(&variant::rate::Rate(params(query)?), body, limits)?,
        "variant/explain" => {
            of_variant(&params::<variant::explain::Explain>(query)?, body, limits)?
        }
        "variant/hint" => {
            let params = params(query)?;
            let request = variant::hint::Request::read(body, &params, stop)?;
            json_line(&request.reply(request.hint(params.goal, stop)?, &params)?)
        }
        "variant/generate" => {
            let params: VariantGenerateParams = params(query)?;
            json_line(&variant::generate::generate(&params, seed(params.seed), stop)?)
        }
        _ => return Err(Problem::invalid_parameter(format!("there is no route {route}"))),
    })
}

fn fields<O: Operation>(
    operation: &O,
    puzzle: &O::Puzzle,
    limits: Limits<'_>,
) -> Result<Vec<u8>, Problem> {
    Ok(json_line(&operation.fields(&operation.answer(puzzle, limits)?)))
}

fn of_variant(
    operation: &impl Operation<Puzzle = Puzzle>,
    body: &[u8],
    limits: Limits<'_>,
) -> Result<Vec<u8>, Problem> {
    fields(operation, &read_one(body, operation.alphabet(), limits.stop)?, limits)
}

/// As axum's `Query` reads them.
fn params<T: DeserializeOwned>(query: &str) -> Result<T, Problem> {
    let pairs = serde_urlencoded::Deserializer::new(form_urlencoded::parse(query.as_bytes()));
    serde_path_to_error::deserialize(pairs)
        .map_err(|error| Problem::invalid_parameter(error.to_string()))
}
