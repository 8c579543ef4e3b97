//! The searches for every technique short of chains.
//!
//! Which instance a search picks changes later steps, and so the rating. Scan orders and
//! tie-breaks are therefore part of the scale, and must stay as they are.

pub mod aligned;
pub mod bug;
pub mod fish;
pub mod intersections;
pub mod locked_sets;
pub mod singles;
pub mod strong_links;
mod subsets;
pub mod unique_loops;
pub mod wings;

pub use bug::Bug;
pub use fish::Fish;
pub use intersections::Intersection;
pub use locked_sets::LockedSet;
pub use strong_links::StrongLinks;
pub use unique_loops::UniqueLoop;
pub use wings::Wing;
