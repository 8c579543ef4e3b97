//! What the routes' OpenAPI annotations share.

pub mod bodies;
pub mod errors;
pub mod examples;
