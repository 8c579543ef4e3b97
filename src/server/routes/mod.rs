//! The routes. The OpenAPI document is made from the same list.

mod batch;
mod canonical;
mod check;
mod docs;
mod errors;
mod generate;
mod logic;
mod one;
mod playground;
mod print;
mod probes;
mod read;
mod solutions;
mod solve;
mod stream;
mod variant;
mod variant_logic;

use axum::Router;
use tower_http::compression::{CompressionLayer, CompressionLevel};
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;

use super::app::App;
use super::openapi::bodies::{self, Preamble};
use super::settings::Settings;

pub fn all(settings: &Settings) -> Router<App> {
    let batches = OpenApiRouter::new()
        .routes(routes!(batch::batch_solve))
        .routes(routes!(batch::batch_check))
        .routes(routes!(batch::batch_rate))
        .routes(routes!(batch::batch_explain))
        .routes(routes!(batch::batch_canonical))
        .routes(routes!(batch::variant_batch_solve))
        .routes(routes!(batch::variant_batch_check))
        .routes(routes!(batch::variant_batch_rate))
        .route_layer(CompressionLayer::new().quality(CompressionLevel::Fastest));
    let (mut router, mut document) = OpenApiRouter::with_openapi(Preamble::openapi())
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
        .routes(routes!(variant::variant_analyze))
        .routes(routes!(variant::variant_link))
        .routes(routes!(variant_logic::variant_rate))
        .routes(routes!(variant_logic::variant_explain))
        .routes(routes!(variant_logic::variant_hint))
        .routes(routes!(variant::variant_generate))
        .routes(routes!(print::variant_print))
        .routes(routes!(probes::ping))
        .routes(routes!(probes::ready))
        .routes(routes!(probes::metrics))
        .split_for_parts();
    bodies::add_to(&mut document);
    for (path, reply) in batch::replies() {
        let operation = document.paths.paths.get_mut(path).and_then(|item| item.post.as_mut());
        operation.expect("each is a route").responses.responses.insert("200".into(), reply.into());
    }
    if settings.playground {
        router = router.merge(playground::router());
    }
    router
        .merge(docs::router(&document))
        .fallback(errors::not_found)
        .method_not_allowed_fallback(errors::wrong_method)
}
