//! The errors of each route.

use std::collections::BTreeMap;

use utoipa::openapi::example::ExampleBuilder;
use utoipa::openapi::{ContentBuilder, HeaderBuilder, Ref, RefOr, Response, ResponseBuilder};
use utoipa::{IntoResponses, ToSchema};

use super::examples::EXAMPLE;
use crate::api::problem::{Code, Document, Problem};
use crate::server::respond::PROBLEM_JSON;

/// Declares a type that stands for a route's errors in its `responses(…)`.
macro_rules! errors {
    ($($name:ident: $($codes:expr),+;)*) => {$(
        pub struct $name;

        impl IntoResponses for $name {
            fn responses() -> BTreeMap<String, RefOr<Response>> {
                responses(&[$(&$codes[..]),+].concat())
            }
        }
    )*};
}

const ANY_WORK: [Code; 3] = [Code::InvalidParameter, Code::InternalError, Code::Overloaded];
const ANY_BODY: [Code; 3] = [Code::MalformedPuzzle, Code::RequestTimeout, Code::TooLarge];
const IMPOSSIBLE: [Code; 2] = [Code::DuplicateGivens, Code::NoSolution];
const DEADLINE: [Code; 1] = [Code::DeadlineExceeded];

errors! {
    ReadyErrors: [Code::ShuttingDown];
    BatchErrors: ANY_BODY, ANY_WORK, DEADLINE;
    CheckErrors: ANY_BODY, ANY_WORK, DEADLINE;
    CanonicalErrors: ANY_BODY, ANY_WORK, DEADLINE, [Code::DuplicateGivens];
    SolveErrors: ANY_BODY, ANY_WORK, DEADLINE, IMPOSSIBLE;
    LogicErrors: ANY_BODY, ANY_WORK, DEADLINE, IMPOSSIBLE, [Code::MultipleSolutions];
    VariantCheckErrors: ANY_BODY, ANY_WORK, DEADLINE, [Code::UnsupportedRule];
    VariantErrors: ANY_BODY, ANY_WORK, DEADLINE, IMPOSSIBLE, [Code::UnsupportedRule];
    VariantLogicErrors: ANY_BODY, ANY_WORK, DEADLINE, IMPOSSIBLE, [Code::UnsupportedRule, Code::MultipleSolutions];
    GenerateErrors: ANY_WORK, DEADLINE, [Code::GenerationFailed];
}

/// One response for each status, with an example for each of its codes.
fn responses(codes: &[Code]) -> BTreeMap<String, RefOr<Response>> {
    let response = |status: u16| {
        let codes = codes.iter().filter(|code| code.http_status() == status);
        let examples = codes.clone().map(|&code| {
            let document = serde_json::to_value(example(code).into_document()).ok();
            (code.name(), ExampleBuilder::new().summary(code.title()).value(document))
        });
        let content = ContentBuilder::new().schema(Some(Ref::from_schema_name(Document::name())));
        let meanings: Vec<_> =
            codes.clone().map(|code| format!("`{}`: {}.", code.name(), code.title())).collect();
        let mut response = ResponseBuilder::new()
            .description(meanings.join(" "))
            .content(PROBLEM_JSON, content.examples_from_iter(examples).build());
        if codes.clone().any(|&code| code == Code::Overloaded) {
            let header =
                HeaderBuilder::new().description(Some("With `overloaded`: seconds to wait"));
            response = response.header("Retry-After", header.build());
        }
        (status.to_string(), response.build().into())
    };
    codes.iter().map(|code| response(code.http_status())).collect()
}

fn example(code: Code) -> Problem {
    let real = match code {
        Code::MalformedPuzzle => EXAMPLE[1..].parse::<crate::Grid>().err().map(Problem::from),
        Code::DuplicateGivens => {
            let grid = EXAMPLE.replacen('.', "9", 1).replacen('.', "9", 1).parse::<crate::Grid>();
            grid.ok().and_then(|grid| grid.solve().err()).map(Problem::from)
        }
        Code::NoSolution => Some(crate::Impossible::NoSolution.into()),
        Code::DeadlineExceeded => Some(crate::Stopped.into()),
        _ => None,
    };
    real.unwrap_or_else(|| Problem::new(code, code.title().to_lowercase()))
}
