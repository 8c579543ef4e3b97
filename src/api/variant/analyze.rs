//! `/variant/analyze`.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::board::{Symbols, VariantParams};
use super::check::{Check, VariantCheck};
use crate::api::check::Limit;
use crate::api::limits::{Limits, Seconds, time_or};
use crate::api::marks::Marks;
use crate::api::operation::Operation;
use crate::api::problem::Problem;
use crate::api::shapes::{CandidateJson, Format, Status, list};
use crate::variant::{Alphabet, Clues, Puzzle};

const USUAL_TIME: Duration = Duration::from_secs(5);

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct AnalyzeParams {
    /// The seconds that the analysis may take, once the solutions are counted: 5 by default. When
    /// they run out, `complete` is false.
    #[param(inline, nullable = false)]
    pub time: Option<Seconds>,
    /// Where counting stops. 2 by default.
    #[param(inline)]
    pub limit: Limit,
    /// How the grids of the reply are written.
    #[param(inline, nullable = false)]
    pub format: Option<Format>,
    /// The symbols of a text, in order.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

#[derive(Clone)]
pub struct Analyze {
    pub time: Duration,
    pub limit: Limit,
    pub params: VariantParams,
}

impl From<AnalyzeParams> for Analyze {
    fn from(AnalyzeParams { time, limit, format, alphabet }: AnalyzeParams) -> Self {
        Self { time: time_or(time, USUAL_TIME), limit, params: VariantParams { format, alphabet } }
    }
}

/// The findings of `/variant/check`, and those that apply to its status.
#[derive(Serialize, ToSchema)]
#[schema(as = Analysis)]
pub struct AnalysisJson {
    #[serde(flatten)]
    pub check: VariantCheck,
    /// If there is a solution: the digits that each cell has in some.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub candidates: Option<Marks>,
    /// If there is just one: the clues of which any one can go.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub redundant: Option<CluesJson>,
    /// If there is none: clues that are impossible by themselves, and no longer so if any one goes.
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub contradiction: Option<CluesJson>,
    /// `false` if the time ran out. There may then be too many candidates, too few redundant clues,
    /// or a contradiction that is not least.
    pub complete: bool,
}

#[derive(Serialize, ToSchema)]
#[schema(as = Clues)]
pub struct CluesJson {
    givens: Vec<CandidateJson>,
    /// Their numbers, from 1.
    rules: Vec<usize>,
    /// The same in words.
    pub text: String,
}

impl CluesJson {
    fn new(clues: Clues, text: String) -> Self {
        Self { givens: list(clues.givens), rules: clues.rules, text }
    }
}

impl Operation for Analyze {
    type Puzzle = Puzzle;
    type Answer = AnalysisJson;

    const COLUMNS: &[&str] = &["status", "solutions", "exact", "complete", "finding"];

    fn chunk_size(&self) -> usize {
        1
    }

    fn answer(&self, puzzle: &Puzzle, limits: Limits<'_>) -> Result<AnalysisJson, Problem> {
        let analysis = limits.with_spare_time(self.time, |is_over| {
            puzzle.analyze_until(self.limit.get(), is_over, limits.stop)
        })?;
        let in_words = |clues: Clues, words: fn(&Clues, &Puzzle) -> String| {
            let text = words(&clues, puzzle);
            CluesJson::new(clues, text)
        };
        Ok(AnalysisJson {
            check: VariantCheck::new(puzzle, analysis.check, &self.params)?,
            candidates: analysis.candidates.map(|cells| Marks::new(&cells)),
            redundant: analysis.redundant.map(|clues| in_words(clues, Clues::redundancy_in_words)),
            contradiction: analysis
                .contradiction
                .map(|clues| in_words(clues, Clues::contradiction_in_words)),
            complete: analysis.complete,
        })
    }

    fn status(analysis: &AnalysisJson) -> Option<Status> {
        Some(analysis.check.status)
    }

    fn fields<'a>(&'a self, analysis: &'a AnalysisJson) -> impl Serialize {
        analysis
    }

    fn cells(analysis: &AnalysisJson, add: &mut dyn FnMut(&str)) {
        Check::cells(&analysis.check, add);
        add(&analysis.complete.to_string());
        add(analysis
            .redundant
            .as_ref()
            .or(analysis.contradiction.as_ref())
            .map_or("", |clues| &clues.text));
    }

    fn remarks(analysis: &AnalysisJson) -> Vec<String> {
        Check::remarks(&analysis.check)
    }

    fn alphabet(&self) -> Option<&Alphabet> {
        self.params.alphabet()
    }
}
