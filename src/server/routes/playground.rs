//! The playground's files, built into the binary.

use axum::Router;
use axum::body::Body;
use axum::extract::OriginalUri;
use axum::http::Uri;
use axum::http::header::{CACHE_CONTROL, CONTENT_SECURITY_POLICY, X_CONTENT_TYPE_OPTIONS};
use axum::response::{IntoResponse, Redirect, Response};
use axum::routing::get;

use super::errors::not_found;
use crate::server::app::App;
use crate::server::respond::typed;

/// Only this server's own files and routes: no inline script or style, and no HTML from strings.
const POLICY: &str = "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' blob:; \
    connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'; \
    require-trusted-types-for 'script'";
const HTML: &str = "text/html; charset=utf-8";
const STYLE: &str = "text/css; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const PAGE: &str = include_str!("../../../web/index.html");

macro_rules! file {
    ($name:literal, $type:expr) => {
        ($name, $type, include_str!(concat!("../../../web/", $name)))
    };
}

const FILES: &[(&str, &str, &str)] = &[
    file!("page.css", STYLE),
    file!("board.css", STYLE),
    file!("icon.svg", "image/svg+xml"),
    file!("actions.js", SCRIPT),
    file!("address.js", SCRIPT),
    file!("api.js", SCRIPT),
    file!("app.js", SCRIPT),
    file!("board.js", SCRIPT),
    file!("dom.js", SCRIPT),
    file!("drawing.js", SCRIPT),
    file!("game.js", SCRIPT),
    file!("grid.js", SCRIPT),
    file!("lessons.js", SCRIPT),
    file!("opening.js", SCRIPT),
    file!("orders.js", SCRIPT),
    file!("render.js", SCRIPT),
    file!("rules.js", SCRIPT),
    file!("scenes.js", SCRIPT),
    file!("setter.js", SCRIPT),
    file!("state.js", SCRIPT),
    file!("typing.js", SCRIPT),
    file!("words.js", SCRIPT),
    file!("work.js", SCRIPT),
];

pub fn router() -> Router<App> {
    Router::new()
        .route("/", get(page))
        .route("/playground/variants.html", get(old_variants_page))
        .route("/playground/{file}", get(file))
}

async fn page(OriginalUri(uri): OriginalUri) -> Response {
    // Mounted under `/sudoku`, the page's address has no final slash, so its links need that name.
    let folder = uri.path().rsplit('/').next().unwrap_or_default();
    let folder = folder.replace('"', "%22").replace('&', "%26");
    let links = ["\"playground/", "\"docs/"].into_iter().filter(|_| !folder.is_empty());
    let page = links.fold(PAGE.to_owned(), |page, link| {
        page.replace(link, &format!("\"./{folder}/{}", &link[1..]))
    });
    guarded(HTML, page)
}

/// Variants once had a page of their own. The way back is relative, since a proxy may hide a prefix.
async fn old_variants_page(OriginalUri(uri): OriginalUri) -> Redirect {
    match uri.path().rsplit('/').nth(2).unwrap_or_default() {
        "" => Redirect::temporary("../#variants"),
        folder => Redirect::temporary(&format!("../../{folder}#variants")),
    }
}

async fn file(uri: Uri) -> Response {
    match FILES.iter().find(|(name, ..)| uri.path().strip_prefix("/playground/") == Some(name)) {
        Some(&(_, content_type, content)) => guarded(content_type, content),
        None => not_found().await.into_response(),
    }
}

fn guarded(content_type: &'static str, content: impl Into<Body>) -> Response {
    let headers = [
        (CONTENT_SECURITY_POLICY, POLICY),
        (X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (CACHE_CONTROL, "no-cache"),
    ];
    (headers, typed(content_type, content)).into_response()
}
