//! The replies to requests that match no route.

use axum::http::{Method, Uri};

use crate::api::problem::{Code, Problem};

pub async fn not_found() -> Problem {
    Problem::new(Code::NotFound, "there is no such route: /docs lists them")
}

pub async fn wrong_method(method: Method, uri: Uri) -> Problem {
    let detail = format!(
        "{:.40} does not take {:.16}: the Allow header lists what it takes",
        uri.path(),
        method.as_str()
    );
    Problem::new(Code::MethodNotAllowed, detail)
}
