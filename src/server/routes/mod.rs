//! The routes. The OpenAPI document is made from the same list.

mod batch;
mod check;
mod generate;
mod logic;
mod playground;
mod probes;
mod puzzle;
mod read;
mod solve;
mod stream;

use axum::Router;
use axum::body::Bytes;
use axum::http::{Method, StatusCode, Uri};
use axum::middleware::map_response;
use axum::response::{IntoResponse, Response};
use axum::routing::get;
use utoipa::OpenApi;
use utoipa_axum::router::OpenApiRouter;
use utoipa_axum::routes;
use utoipa_swagger_ui::{Config, SwaggerUi};

use super::openapi::Preamble;
use super::respond::{JSON, typed};
use super::state::State;
use crate::reply::problem::{Code, Problem};

pub use solve::solve;

type Shared = axum::extract::State<&'static State>;

fn api() -> OpenApiRouter<&'static State> {
    OpenApiRouter::with_openapi(Preamble::openapi())
        .routes(routes!(solve::solve))
        .routes(routes!(check::check))
        .routes(routes!(logic::rate))
        .routes(routes!(logic::explain))
        .routes(routes!(logic::hint))
        .routes(routes!(read::read))
        .routes(routes!(generate::generate))
        .routes(routes!(batch::batch_solve))
        .routes(routes!(batch::batch_check))
        .routes(routes!(batch::batch_rate))
        .routes(routes!(probes::ping))
        .routes(routes!(probes::ready))
        .routes(routes!(probes::metrics))
}

pub struct Routes {
    pub router: Router,
    /// Every path that has a route, for labels and the log.
    pub names: Vec<&'static str>,
}

pub fn all(state: &'static State) -> Routes {
    let (router, document) = api().split_for_parts();
    let documented = document.paths.paths.keys().map(|path| &*path.clone().leak());
    let names = documented.chain(["/", "/docs", "/openapi.json"]).collect();
    // As text it takes a small part of the memory that it does as a tree.
    let document = Bytes::from(document.to_json().expect("the document has only string keys"));
    let router = router.route("/openapi.json", get(|| async { typed(JSON, document) }));
    // The viewer would otherwise send the document's address to an outside validator.
    let viewer = Config::new(["../openapi.json"])
        .validator_url("none")
        .use_base_layout()
        .try_it_out_enabled(true);
    let docs = SwaggerUi::new("/docs").config(viewer);
    let docs = Router::from(docs).layer(map_response(|response: Response| async {
        // The viewer's own 404 is no problem document.
        if response.status() == StatusCode::NOT_FOUND {
            not_found().await.into_response()
        } else {
            response
        }
    }));
    let router =
        if state.settings.playground { router.merge(playground::router()) } else { router };
    let router = router.merge(docs).fallback(not_found).method_not_allowed_fallback(wrong_method);
    Routes { router: router.with_state(state), names }
}

async fn not_found() -> Problem {
    Problem::new(Code::NotFound, "there is no such route: /docs lists them")
}

async fn wrong_method(method: Method, uri: Uri) -> Problem {
    let detail = format!(
        "{:.40} does not take {:.16}: the Allow header lists what it takes",
        uri.path(),
        method.as_str()
    );
    Problem::new(Code::MethodNotAllowed, detail)
}
