//! `GET /openapi.json` and its viewer. Every link is relative, so that they work behind a prefix.

use std::borrow::Cow;
use std::sync::Arc;

use axum::Router;
use axum::body::Bytes;
use axum::extract::Path;
use axum::extract::rejection::PathRejection;
use axum::http::header::{CACHE_CONTROL, CONTENT_TYPE};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;
use utoipa::openapi::OpenApi;
use utoipa_swagger_ui::Config;

use super::errors::not_found;
use crate::server::app::App;
use crate::server::respond::{JSON, typed};

pub fn router(document: &OpenApi) -> Router<App> {
    // As text it takes a small part of the memory that it does as a tree.
    let document = Bytes::from(document.to_json().expect("the document has only string keys"));
    let named_file = |path: Result<Path<Vec<(String, String)>>, PathRejection>| async move {
        // A prefix may have parameters of its own, which come first.
        match path.ok().and_then(|Path(mut parameters)| parameters.pop()) {
            Some((_, name)) => viewer_file(&name).await,
            None => not_found().await.into_response(),
        }
    };
    Router::new()
        .route("/openapi.json", get(|| async { typed(JSON, document) }))
        .route("/docs", get(|| async { Redirect::to("docs/") }))
        .route("/docs/", get(|| viewer_file("")))
        .route("/docs/{*rest}", get(named_file))
}

async fn viewer_file(name: &str) -> Response {
    // The viewer would otherwise send the document's address to an outside validator.
    let config = Config::new(["../openapi.json"])
        .validator_url("none")
        .use_base_layout()
        .try_it_out_enabled(true);
    let Ok(Some(file)) = utoipa_swagger_ui::serve(name, Arc::new(config)) else {
        return not_found().await.into_response();
    };
    let content = match file.bytes {
        Cow::Borrowed(bytes) => Bytes::from_static(bytes),
        Cow::Owned(bytes) => bytes.into(),
    };
    ([(CONTENT_TYPE, &*file.content_type), (CACHE_CONTROL, "max-age=86400")], content)
        .into_response()
}
