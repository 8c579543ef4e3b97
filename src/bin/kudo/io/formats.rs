//! The values of `--format`.

use kudo::Grid;
use kudo::api::solve::spaced_rows;

use super::input::Output;

/// The ways to write a grid.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum GridFormat {
    /// Nine lines of space-separated digits
    Grid,
    /// 81 characters
    Line,
    /// With rules between the boxes
    Boxed,
    /// What the HTTP route sends
    Json,
    /// A table: the input's columns, and then the results
    Csv,
}

impl GridFormat {
    /// Writes a grid as text, without a final newline.
    pub fn write(self, output: &mut Vec<u8>, grid: &Grid) {
        match self {
            Self::Grid => output.extend(spaced_rows(grid).trim_end().bytes()),
            Self::Boxed => output.extend(grid.to_string().bytes()),
            Self::Line | Self::Json | Self::Csv => output.extend_from_slice(&grid.to_line_bytes()),
        }
    }

    /// What follows each of several grids.
    pub fn ending(self) -> &'static str {
        if matches!(self, Self::Grid | Self::Boxed) { "\n\n" } else { "\n" }
    }

    pub fn rows(self) -> Option<RowFormat> {
        match self {
            Self::Grid | Self::Boxed => None,
            Self::Line => Some(RowFormat::Line),
            Self::Json => Some(RowFormat::Json),
            Self::Csv => Some(RowFormat::Csv),
        }
    }
}

/// The ways to write a row for each puzzle.
#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum RowFormat {
    /// One line a puzzle
    Line,
    /// What the HTTP route sends
    Json,
    /// A table: the input's columns, and then the results
    Csv,
}

impl From<Option<RowFormat>> for Output {
    fn from(format: Option<RowFormat>) -> Self {
        match format {
            Some(RowFormat::Line) => Self::SameForOne,
            Some(RowFormat::Csv) => Self::AlwaysMany,
            Some(RowFormat::Json) | None => Self::DifferentForOne,
        }
    }
}
