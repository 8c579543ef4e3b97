//! Solving as a person does, for any size and rules. `docs/techniques.md` lists the techniques.
//!
//! `facts` is what the rules say, and `position` what is known so far. Each family of techniques
//! looks for a `finding`, `path` always takes the easiest, and `words` explains it as a `step`.

mod cages;
mod clues;
mod facts;
mod finding;
mod hint;
mod innies;
mod path;
mod patterns;
mod position;
mod rate;
mod singles;
mod step;
mod what_if;
mod words;

pub use hint::{Hint, Progress};
pub(super) use path::{Reasoner, Walk};
pub use rate::{Explanation, LogicError, Rating};
pub(super) use step::HIGHEST_LEVEL;
pub use step::{Step, Technique, Unit};
