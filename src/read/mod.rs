//! Bytes to puzzles of any size and rules. `docs/formats.md` describes what is read.
//!
//! `source` decodes the bytes, `detect` picks the form once, and `size` tells how large the next
//! grid is. A grammar from `text`, `json`, `csv`, `xml` or `links` then reads it, and accounts for
//! every byte with an event. `rules` applies whatever stands beside the givens, or refuses it by
//! name. `fast` skips all that for the two commonest forms.

#[cfg(feature = "api")]
mod body;
mod cells;
mod context;
mod csv;
mod detect;
mod encoding;
mod error;
mod event;
mod fast;
mod field;
mod json;
mod links;
mod names;
mod origin;
mod pictures;
mod puzzles;
mod reader;
mod record;
mod records;
mod regions;
mod rules;
mod size;
mod source;
#[cfg(test)]
mod tests;
mod text;
mod work;
mod xml;

#[cfg(feature = "api")]
pub(crate) use body::{Member, members};
pub use error::{ParseError, ParseErrorKind, ReadError};
#[cfg(feature = "api")]
pub(crate) use names::{RESULT_PREFIX, is_puzzle_column, is_puzzle_key};
pub use origin::Origin;
#[cfg(feature = "server")]
pub(crate) use pictures::picture_kind;
#[cfg(feature = "api")]
pub(crate) use puzzles::one_variant;
pub use puzzles::{Puzzles, VariantPuzzles};
#[cfg(feature = "api")]
pub use records::Records;
#[cfg(feature = "server")]
pub(crate) use rules::holds_rules;
