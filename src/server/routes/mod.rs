//! The routes. The OpenAPI document is made from the same list.

mod batch;
mod canonical;
mod check;
mod docs;
mod generate;
mod logic;
mod playground;
mod print;
mod probes;
mod read;
mod solutions;
mod solve;
mod stream;
mod variant;

use axum::Router;
use axum::http::{Method, Uri};
use tower_http::compression::{CompressionLayer, CompressionLevel};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::app::App;
use super::openapi::Preamble;
use super::settings::Settings;
use crate::api::problem::{Code, Problem};

pub fn all(settings: &Settings) -> Router<App> {
    let batches = OpenApiRouter::new()
        .routes(routes!(batch::batch_solve))
        .routes(routes!(batch::batch_check))
        .routes(routes!(batch::batch_rate))
        .routes(routes!(batch::batch_canonical))
        .route_layer(CompressionLayer::new().quality(CompressionLevel::Fastest));
    let (mut router, document) = OpenApiRouter::with_openapi(Preamble::openapi())
        .routes(routes!(solve::solve))
        .routes(routes!(check::check))
        .routes(routes!(logic::rate))
        .routes(routes!(logic::explain))
        .routes(routes!(logic::hint))
        .routes(routes!(solutions::solutions))
        .routes(routes!(canonical::canonical))
        .routes(routes!(read::read))
        .routes(routes!(generate::generate))
        .routes(routes!(print::print_puzzles))
        .merge(batches)
        .routes(routes!(variant::variant_solve))
        .routes(routes!(variant::variant_check))
        .routes(routes!(variant::variant_read))
        .routes(routes!(variant::variant_generate))
        .routes(routes!(variant::variant_print))
        .routes(routes!(probes::ping))
        .routes(routes!(probes::ready))
        .routes(routes!(probes::metrics))
        .split_for_parts();
    if settings.playground {
        router = router.merge(playground::router());
    }
    router
        .merge(docs::router(&document))
        .fallback(not_found)
        .method_not_allowed_fallback(wrong_method)
}

async fn not_found() -> Problem {
    Problem::new(Code::NotFound, "there is no such route: /docs lists them")
}

async fn wrong_method(method: Method, uri: Uri) -> Problem {
    let (path, method) = (uri.path(), method.as_str());
    let detail =
        format!("{path:.40} does not take {method:.16}: the Allow header lists what it takes");
    Problem::new(Code::MethodNotAllowed, detail)
}
