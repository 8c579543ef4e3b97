//! `/variant/link`.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::board::Symbols;
use super::refusal::{WarningJson, remarks};
use super::solve::VARIANT_CHUNK;
use crate::api::limits::Limits;
use crate::api::names::names;
use crate::api::operation::Operation;
use crate::api::problem::Problem;
use crate::api::shapes::{Status, list};
use crate::variant::{Alphabet, Puzzle, Site};

names! {
    /// The program that opens the link.
    #[derive(Default)]
    SiteName {
        #[default]
        SudokuPad = "sudokupad",
        FPuzzles = "fpuzzles",
    }
}

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct Link {
    /// `sudokupad` by default.
    #[param(inline)]
    pub site: SiteName,
    /// The symbols of a text, in order.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

#[derive(Serialize, ToSchema)]
pub struct PuzzleLink {
    pub link: String,
    /// About the link that the puzzle was read from.
    #[serde(skip_serializing_if = "Vec::is_empty")]
    warnings: Vec<WarningJson>,
}

impl Operation for Link {
    type Puzzle = Puzzle;
    type Answer = PuzzleLink;

    const COLUMNS: &[&str] = &["link"];

    fn chunk_size(&self) -> usize {
        VARIANT_CHUNK
    }

    fn answer(&self, puzzle: &Puzzle, limits: Limits<'_>) -> Result<PuzzleLink, Problem> {
        let site = match self.site {
            SiteName::SudokuPad => Site::SudokuPad,
            SiteName::FPuzzles => Site::FPuzzles,
        };
        // A rule that no link can hold is refused before any search.
        let mut link = puzzle.to_link(site, None)?;
        let check = puzzle.check_until(2, limits.stop)?;
        if let (1, Ok(solution)) = (check.solutions, &check.solution) {
            link = puzzle.to_link(site, Some(solution))?;
        }
        Ok(PuzzleLink { link, warnings: list(puzzle.warnings(Some(&check))) })
    }

    fn status(_: &PuzzleLink) -> Option<Status> {
        None
    }

    fn fields<'a>(&'a self, link: &'a PuzzleLink) -> impl Serialize {
        link
    }

    fn cells(link: &PuzzleLink, add: &mut dyn FnMut(&str)) {
        add(&link.link);
    }

    fn remarks(link: &PuzzleLink) -> Vec<String> {
        remarks(&link.warnings)
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.alphabet.as_ref().map(|symbols| &symbols.0)
    }
}
