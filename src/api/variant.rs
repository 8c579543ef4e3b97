//! `/variant/…`.

use serde::{Deserialize, Serialize};
use utoipa::{IntoParams, ToSchema};

use super::check::Limit;
use super::generate::{PuzzleCount, Seed, Version};
use super::params::{Between, from_text, kinds, names};
use super::print::{Printable, Printed};
use super::problem::{Code, Problem};
use super::shapes::{Answer, ConflictJson, Format, Status, list};
use crate::variant::{
    self, Alphabet, Board, Check, ErrorKind, Generator, Impossible, Kind, Puzzle, Rule,
};
use crate::{Booklet, Difficulty, Stop};

pub type Size = Between<4, 25>;

/// An [`Alphabet`] as a parameter.
#[derive(Clone, Debug, Default)]
pub struct Symbols(pub Alphabet);

impl std::str::FromStr for Symbols {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        text.parse().map(Self).map_err(|error: variant::Error| error.to_string())
    }
}

impl<'de> Deserialize<'de> for Symbols {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        from_text(deserializer)
    }
}

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VariantParams {
    /// How the grids of the reply are written.
    #[param(inline)]
    pub format: Format,
    /// The symbols of a text, in order, for reading and for `format=line`: `0123456789ABCDEF`.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

impl VariantParams {
    pub fn read(&self, body: &[u8]) -> Result<Puzzle, Problem> {
        Ok(Puzzle::from_bytes(body, self.alphabet.as_ref().map(|it| &it.0))?)
    }

    /// Cuts a text into those of its puzzles.
    pub fn records<'a>(&self, text: &'a str) -> impl Iterator<Item = &'a str> + use<'a> {
        variant::records(text, self.alphabet.as_ref().map(|it| &it.0))
    }

    pub fn write(&self, board: Board) -> Result<BoardJson, Problem> {
        let too_short = || {
            Problem::invalid_parameter(format!(
                "the alphabet has fewer than {} symbols",
                board.size()
            ))
        };
        Ok(match self.format {
            Format::Line => BoardJson::Line(
                board
                    .to_line(&self.alphabet.clone().unwrap_or_default().0)
                    .ok_or_else(too_short)?,
            ),
            Format::Array => BoardJson::Rows(board),
        })
    }
}

/// An input as text, in whatever encoding it came.
pub fn text_of(bytes: &[u8]) -> String {
    variant::text_of(bytes)
}

/// N rows of N numbers with 0 for a blank, or a line with `.` for a blank.
#[derive(Serialize, ToSchema)]
#[serde(untagged)]
#[schema(as = Board)]
pub enum BoardJson {
    #[schema(value_type = Vec<Vec<u32>>)]
    Rows(Board),
    Line(String),
}

impl std::fmt::Display for BoardJson {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Rows(board) => board.fmt(f),
            Self::Line(line) => line.fmt(f),
        }
    }
}

pub fn solve(
    puzzle: &Puzzle,
    params: &VariantParams,
    stop: Stop<'_>,
) -> Result<Answer<BoardJson>, Problem> {
    let solution = puzzle.solve_until(stop)??;
    let status = if solution.is_unique { Status::Unique } else { Status::Multiple };
    Ok(Answer { status, reply: params.write(solution.board)? })
}

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VariantCheckParams {
    /// Where counting stops. 2 by default.
    #[param(inline)]
    pub limit: Limit,
    /// How the grids of the reply are written.
    #[param(inline)]
    pub format: Format,
    /// The symbols of a text, in order.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

impl VariantCheckParams {
    pub fn split(self) -> (Limit, VariantParams) {
        (self.limit, VariantParams { format: self.format, alphabet: self.alphabet })
    }
}

/// The findings. Fields that do not apply to the status are left out.
#[derive(Serialize, ToSchema)]
pub struct VariantCheck {
    pub status: Status,
    pub givens: usize,
    /// Counted up to the limit.
    pub solutions: u64,
    /// `false` when counting stopped at the limit.
    pub exact: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub solution: Option<BoardJson>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schema(nullable = false)]
    pub other_solution: Option<BoardJson>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub conflicts: Vec<ConflictJson>,
    /// Why there is no solution, in words.
    #[serde(skip)]
    pub why_none: Option<String>,
}

pub fn check(
    puzzle: &Puzzle,
    limit: Limit,
    params: &VariantParams,
    stop: Stop<'_>,
) -> Result<Answer<VariantCheck>, Problem> {
    let Check { solutions, exact, solution, other_solution, .. } =
        puzzle.check_until(limit.get(), stop)?;
    let (status, conflicts) = match &solution {
        Ok(_) => (if solutions == 1 { Status::Unique } else { Status::Multiple }, Vec::new()),
        Err(Impossible::DuplicateGivens(conflicts)) => (Status::DuplicateGivens, list(conflicts)),
        Err(Impossible::NoSolution) => (Status::NoSolution, Vec::new()),
    };
    let reply = VariantCheck {
        status,
        givens: puzzle.givens().givens(),
        solutions,
        exact,
        why_none: solution.as_ref().err().map(ToString::to_string),
        solution: solution.ok().map(|board| params.write(board)).transpose()?,
        other_solution: other_solution.map(|board| params.write(board)).transpose()?,
        conflicts,
    };
    Ok(Answer { status, reply })
}

names! {
    /// Singles solve an easy puzzle, and do not solve a hard one.
    #[derive(Default)]
    Grade {
        #[default]
        Easy = "easy",
        Hard = "hard",
    }
}

#[derive(Clone, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct VariantGenerateParams {
    /// 9 by default. Jigsaws and killers go up to 12, and hard puzzles from 6 to 16.
    #[param(inline)]
    pub size: Size,
    /// `classic` by default.
    #[param(schema_with = kinds)]
    pub kind: Kind,
    /// `easy`, the default, means that singles suffice.
    #[param(inline)]
    pub difficulty: Grade,
    /// Without one, a fresh seed is drawn and returned.
    #[param(inline, nullable = false)]
    pub seed: Option<Seed>,
    /// How many puzzles. 1 by default.
    #[param(inline)]
    pub count: PuzzleCount,
    /// The version of what a seed gives.
    #[param(inline)]
    pub generator: Version,
    /// How the grids of the reply are written.
    #[param(inline)]
    pub format: Format,
    /// The symbols of `format=line`, in order.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

impl Default for VariantGenerateParams {
    fn default() -> Self {
        let (kind, difficulty, seed, count, generator, format, alphabet) = Default::default();
        Self { size: Size::clamped(9), kind, difficulty, seed, count, generator, format, alphabet }
    }
}

impl VariantGenerateParams {
    /// The generator that is asked for, unless the parameters cannot hold together.
    pub fn generator(&self, seed: Seed) -> Result<Generator, Problem> {
        let difficulty =
            if self.difficulty == Grade::Hard { Difficulty::Hard } else { Difficulty::Easy };
        Generator::new(seed.get(), self.size.get() as usize, self.kind, difficulty)
            .map_err(|error| Problem::invalid_parameter(error.to_string()))
    }

    pub fn puzzle(
        &self,
        generator: &Generator,
        index: u64,
        stop: Stop<'_>,
    ) -> Result<NewVariant, Problem> {
        let (puzzle, params) = (
            generator.puzzle_until(index, stop)?,
            VariantParams { format: self.format, alphabet: self.alphabet.clone() },
        );
        Ok(NewVariant {
            size: puzzle.size(),
            puzzle: params.write(puzzle.givens().clone())?,
            rules: puzzle.rules().to_vec(),
            solution: solve(&puzzle, &params, stop)?.reply,
            givens: puzzle.givens().givens(),
            difficulty: self.difficulty,
        })
    }
}

pub fn generate(
    params: &VariantGenerateParams,
    seed: Seed,
    stop: Stop<'_>,
) -> Result<GeneratedVariants, Problem> {
    let generator = params.generator(seed)?;
    let puzzles = (0..params.count.get())
        .map(|index| params.puzzle(&generator, index, stop))
        .collect::<Result<_, _>>()?;
    Ok(GeneratedVariants { seed: seed.get(), generator: params.generator.get(), puzzles })
}

#[derive(Serialize, ToSchema)]
pub struct GeneratedVariants {
    pub seed: u64,
    pub generator: u64,
    pub puzzles: Vec<NewVariant>,
}

/// It is ready to post.
#[derive(Serialize, ToSchema)]
pub struct NewVariant {
    size: usize,
    pub puzzle: BoardJson,
    #[schema(value_type = Vec<RuleSchema>)]
    pub rules: Vec<Rule>,
    solution: BoardJson,
    givens: usize,
    difficulty: Grade,
}

/// The reply of `/variant/read`.
#[derive(Serialize, ToSchema)]
#[schema(as = Variant)]
pub struct VariantJson {
    size: usize,
    puzzle: BoardJson,
    #[schema(value_type = Vec<RuleSchema>)]
    rules: Vec<Rule>,
}

impl VariantJson {
    pub fn new(puzzle: &Puzzle, params: &VariantParams) -> Result<Self, Problem> {
        Ok(Self {
            size: puzzle.size(),
            puzzle: params.write(puzzle.givens().clone())?,
            rules: puzzle.rules().to_vec(),
        })
    }
}

/// A rule. Its `type` says which of the other fields it takes.
#[derive(ToSchema)]
#[schema(as = Rule)]
#[expect(dead_code, reason = "it only describes what `Rule` reads and writes")]
pub struct RuleSchema {
    /// `boxes`, `jigsaw`, `no_boxes`, `diagonal`, `windoku`, `disjoint_groups`, `anti_knight`,
    /// `anti_king`, `non_consecutive`, `cage`, `sum`, `thermometer`, `arrow`, `white_dot`,
    /// `black_dot`, `greater_than`, `whisper`, `renban`, `palindrome`, `sandwich` or `candidates`.
    r#type: String,
    /// Such as `r1c5`.
    cells: Option<Vec<String>>,
    sum: Option<u32>,
    /// For `boxes`.
    height: Option<u32>,
    width: Option<u32>,
    /// For `jigsaw`: N rows of N region numbers.
    regions: Option<Vec<Vec<u32>>>,
    /// For `diagonal`: `main`, `anti` or `both`.
    which: Option<String>,
    /// For `whisper`.
    difference: Option<u32>,
    /// For `sandwich`: one of these.
    row: Option<u32>,
    column: Option<u32>,
    /// For `candidates`.
    digits: Option<Vec<u32>>,
}

impl Printable for Puzzle {
    fn cells(&self) -> usize {
        self.size() * self.size()
    }

    fn pdf(booklet: &Booklet, puzzles: &[Self], stop: Stop<'_>) -> Printed<Vec<u8>> {
        booklet.variant_pdf_until(puzzles, stop)
    }

    fn svg(&self, booklet: &Booklet, stop: Stop<'_>) -> Printed<String> {
        booklet.variant_svg_until(self, stop)
    }
}

impl From<variant::Error> for Problem {
    fn from(error: variant::Error) -> Self {
        let is_unsupported = error.kind() == ErrorKind::UnsupportedRule;
        Self::new(
            if is_unsupported { Code::UnsupportedRule } else { Code::MalformedPuzzle },
            error.to_string(),
        )
    }
}

impl From<Impossible> for Problem {
    fn from(why: Impossible) -> Self {
        match &why {
            Impossible::NoSolution => Self::new(Code::NoSolution, why.to_string()),
            Impossible::DuplicateGivens(conflicts) => {
                Self::duplicates(why.to_string(), list(conflicts))
            }
        }
    }
}
