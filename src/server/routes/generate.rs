//! `GET /generate`.

use axum::extract::State;
use axum::http::header::CACHE_CONTROL;
use axum::http::{HeaderValue, Uri};
use axum::response::Response;
use kudo::{Generator, Stop};

use super::Shared;
use crate::reply::generate::{
    self as wish, GENERATORS, Generated, NewPuzzle, SEEDS, Wishes, fresh_seed,
};
use crate::reply::problem::Problem;
use crate::reply::shapes::Format;
use crate::server::job::Kind;
use crate::server::openapi::{FormatParam, GenerateErrors};
use crate::server::params::Params;
use crate::server::respond::json;

/// Make new puzzles
///
/// Each is unique, and minimal under its symmetry. The same parameters and seed always give the
/// same puzzles.
#[utoipa::path(get, path = "/generate", tag = "New puzzles",
    params(
        ("difficulty" = Option<String>, Query, pattern = "^(easy|medium|hard|diabolical)$", nullable = false,
            description = "`easy`, `medium`, `hard` or `diabolical`. Not together with a range of ratings."),
        ("min_rating" = Option<f64>, Query, minimum = 0, maximum = 20, nullable = false, description = "The lowest rating to accept."),
        ("max_rating" = Option<f64>, Query, minimum = 0, maximum = 20, nullable = false, description = "The highest rating to accept."),
        ("symmetry" = Option<String>, Query, pattern = "^(none|rotate180|rotate90|mirror|flip|diagonal)$", nullable = false,
            description = "`none` (the default), `rotate180`, `rotate90`, `mirror`, `flip` or `diagonal`."),
        ("seed" = Option<u64>, Query, maximum = 9007199254740991u64, nullable = false, description = "Without one, a fresh seed is drawn and returned."),
        ("count" = Option<u32>, Query, minimum = 1, maximum = 100, nullable = false, description = "How many puzzles. 1 by default."),
        ("generator" = Option<u32>, Query, minimum = 1, maximum = 1, nullable = false, description = "The version of what a seed gives."),
        FormatParam,
    ),
    responses(
        (status = 200, description = "The puzzles", body = Generated,
            example = json!(make(42, &Generator::new(42), 1, Format::Line, &|| false).ok())),
        GenerateErrors,
    ))]
pub async fn generate(State(state): Shared, uri: Uri) -> Result<Response, Problem> {
    let (wishes, given_seed, count, format) = Params::read(&uri, |params| {
        let wishes = Wishes {
            difficulty: params.take("difficulty", wish::difficulty)?,
            min_rating: params.take("min_rating", wish::rating)?,
            max_rating: params.take("max_rating", wish::rating)?,
            symmetry: params.take("symmetry", wish::symmetry)?,
        };
        params.number("generator", GENERATORS)?;
        Ok((
            wishes,
            params.number("seed", SEEDS)?,
            params.number("count", 1..=100)?,
            params.format(Format::Array)?,
        ))
    })?;
    let seed = given_seed.unwrap_or_else(fresh_seed);
    let generator = wishes.generator(seed)?;
    let reply = state
        .run(Kind::Long, move |stop| make(seed, &generator, count.unwrap_or(1), format, stop))
        .await?;

    let mut response = json(&reply);
    if given_seed.is_none() {
        response.headers_mut().insert(CACHE_CONTROL, HeaderValue::from_static("no-store"));
    }
    Ok(response)
}

fn make(
    seed: u64,
    generator: &Generator,
    count: u64,
    format: Format,
    stop: Stop<'_>,
) -> Result<Generated, Problem> {
    let puzzles =
        (0..count).map(|index| NewPuzzle::new(generator.puzzle_until(index, stop)??, format, stop));
    Ok(Generated {
        seed,
        generator: *GENERATORS.start(),
        puzzles: puzzles.collect::<Result<_, _>>()?,
    })
}
