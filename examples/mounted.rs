//! Kudo inside another axum application: under a prefix, and behind a key.
//!
//! ```sh
//! API_KEY=secret cargo run --example mounted
//! curl -H 'Authorization: Bearer secret' localhost:3000/sudoku/generate
//! ```

use std::sync::Arc;

use axum::Router;
use axum::extract::{Request, State};
use axum::http::StatusCode;
use axum::http::header::AUTHORIZATION;
use axum::middleware::{Next, from_fn_with_state};
use axum::response::Response;

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let key =
        std::env::var("API_KEY").map_err(|_| "set API_KEY to the key that clients must send")?;
    let listener = tokio::net::TcpListener::bind("127.0.0.1:3000").await?;
    println!("listening on http://{}/sudoku", listener.local_addr()?);
    Ok(axum::serve(listener, app(&key)).await?)
}

fn app(key: &str) -> Router {
    let sudoku = kudo::server::router(kudo::server::Settings::default());
    Router::new().nest("/sudoku", sudoku).layer(from_fn_with_state(Arc::from(key), require_key))
}

async fn require_key(
    State(key): State<Arc<str>>,
    request: Request,
    next: Next,
) -> Result<Response, StatusCode> {
    let given = request
        .headers()
        .get(AUTHORIZATION)
        .and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
    match given {
        Some(given) if are_equal(given, key.as_bytes()) => Ok(next.run(request).await),
        _ => Err(StatusCode::UNAUTHORIZED),
    }
}

/// It takes as long wherever they differ, so that the time gives nothing away.
fn are_equal(one: &[u8], other: &[u8]) -> bool {
    one.len() == other.len() && one.iter().zip(other).fold(0, |bits, (a, b)| bits | (a ^ b)) == 0
}

#[cfg(test)]
mod tests {
    use axum::body::{Body, to_bytes};
    use tower::ServiceExt;

    use super::*;

    const PUZZLE: &str =
        "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";

    async fn ask(app: &Router, method: &str, path: &str, key: &str) -> (StatusCode, String) {
        let request = Request::builder().method(method).uri(path);
        let request =
            request.header(AUTHORIZATION, format!("Bearer {key}")).body(Body::from(PUZZLE));
        let response = app.clone().oneshot(request.unwrap()).await.unwrap();
        let status = response.status();
        let body = to_bytes(response.into_body(), usize::MAX).await.unwrap();
        (status, String::from_utf8_lossy(&body).into_owned())
    }

    #[tokio::test]
    async fn the_key_guards_every_route() {
        let app = app("secret");
        let document = ask(&app, "GET", "/sudoku/openapi.json", "secret").await.1;
        let document: serde_json::Value = serde_json::from_str(&document).unwrap();
        let documented = document["paths"].as_object().unwrap().iter().map(|(path, methods)| {
            (if methods.get("post").is_some() { "POST" } else { "GET" }, &**path)
        });
        let pages = ["", "/playground/app.js", "/docs/", "/openapi.json"].map(|path| ("GET", path));
        let routes: Vec<_> = documented.chain(pages).collect();
        assert!(routes.contains(&("POST", "/solve")));
        for (method, path) in routes {
            let path = format!("/sudoku{path}");
            assert_eq!(ask(&app, method, &path, "wrong").await.0, 401, "{path}");
            assert_eq!(ask(&app, method, &path, "secret").await.0, 200, "{path}");
        }
    }

    #[tokio::test]
    async fn the_playground_finds_its_files_under_the_prefix() {
        let page = ask(&app("secret"), "GET", "/sudoku", "secret").await.1;
        assert!(
            page.contains("src=\"./sudoku/playground/app.js\"")
                && page.contains("\"./sudoku/docs/\"")
        );
    }
}
