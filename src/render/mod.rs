//! Values to text.

mod text;
