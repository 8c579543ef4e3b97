//! The one stack of layers that every request passes.

mod host;
mod observe;
mod request_id;
mod trace;

use std::any::Any;
use std::time::Duration;

use axum::Router;
use axum::http::Method;
use axum::http::header::{ALLOW, CONTENT_DISPOSITION, RETRY_AFTER};
use axum::middleware::from_fn_with_state;
use axum::response::{IntoResponse, Response};
use tower::ServiceBuilder;
use tower_http::catch_panic::CatchPanicLayer;
use tower_http::cors::{AllowHeaders, AllowOrigin, CorsLayer};

use super::app::App;
use super::lanes::Failure;
use super::respond::{KUDO_SOLUTIONS, KUDO_WARNINGS};
use super::settings::Origins;
use crate::api::problem::Problem;
pub use host::HostHeader;

/// From the outside in. Panics are caught inside CORS, so that a browser can read the 500.
pub fn around(routes: Router<App>, app: &App, host: HostHeader) -> Router<App> {
    let layers = ServiceBuilder::new()
        .map_request(request_id::assign)
        .layer(trace::layer())
        .layer(from_fn_with_state((app.clone(), host), observe::observe))
        .layer(cors(&app.settings.cors_origins))
        .layer(CatchPanicLayer::custom(panic_to_problem));
    routes.layer(layers)
}

fn panic_to_problem(_: Box<dyn Any + Send>) -> Response {
    Problem::from(Failure::Panicked).into_response()
}

fn cors(origins: &Origins) -> CorsLayer {
    let allowed = match origins {
        Origins::Only(origins) if !origins.iter().any(|origin| origin == "*") => {
            AllowOrigin::list(origins.iter().cloned())
        }
        _ => AllowOrigin::any(),
    };
    CorsLayer::new()
        .allow_origin(allowed)
        .allow_methods([Method::GET, Method::HEAD, Method::POST])
        .allow_headers(AllowHeaders::mirror_request())
        .expose_headers([
            KUDO_SOLUTIONS,
            KUDO_WARNINGS,
            request_id::X_REQUEST_ID,
            RETRY_AFTER,
            ALLOW,
            CONTENT_DISPOSITION,
        ])
        .max_age(Duration::from_secs(86_400))
}

#[cfg(test)]
mod tests {
    use axum::body::{Body, to_bytes};
    use axum::extract::State;
    use axum::http::Request;
    use axum::routing::get;
    use tower::ServiceExt;

    use super::*;
    use crate::server::lanes::Start;

    #[tokio::test]
    async fn a_panic_is_a_500_with_the_request_id() {
        let app = App::start(crate::server::Settings::default()).unwrap();
        let explode = || -> Result<(), Problem> { panic!("on purpose") };
        let in_a_lane = move |State(app): State<App>| async move {
            app.run(Start::Slow, move |_| explode()).await
        };
        let routes = Router::new().route("/in-handler", get(move || async move { explode() }));
        let router =
            around(routes.route("/in-a-lane", get(in_a_lane)), &app, HostHeader::Unchecked)
                .with_state(app);
        for path in ["/in-handler", "/in-a-lane"] {
            let request = Request::get(path).header("x-request-id", "id-7").body(Body::empty());
            let response = router.clone().oneshot(request.unwrap()).await.unwrap();
            assert_eq!(response.status(), 500);
            assert_eq!(response.headers()["content-type"], "application/problem+json");
            let body = to_bytes(response.into_body(), 1000).await.unwrap();
            let document: serde_json::Value = serde_json::from_slice(&body).unwrap();
            assert!(document["code"] == "internal_error" && document["request_id"] == "id-7");
        }
    }
}
