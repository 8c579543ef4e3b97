//! `/print`.

use serde::{Deserialize, Deserializer};
use utoipa::IntoParams;

use super::names::names;
use super::operation::AnyPuzzle;
use super::params::papers;
use super::problem::{Code, Problem};
use crate::variant::Puzzle;
use crate::{Booklet, Grid, Paper, PerPage, PrintError, Stop, Stopped};

names! {
    /// The kind of file.
    #[derive(Default)]
    Medium {
        #[default]
        Pdf = "pdf",
        Svg = "svg",
    }
}

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PrintParams {
    /// `pdf`, the default, or `svg`, which is one puzzle for a web page.
    #[param(inline)]
    pub format: Medium,
    /// `a4` by default.
    #[param(schema_with = papers)]
    pub paper: Option<Paper>,
    /// 1, 2, 4 or 6. By default 1 for one puzzle, and 4 for more.
    #[param(value_type = Option<u8>, nullable = false, minimum = 1, maximum = 6)]
    #[serde(deserialize_with = "per_page_in_query")]
    pub per_page: Option<PerPage>,
    /// The heading of every page.
    #[param(max_length = 100)]
    pub title: String,
    /// Whether an answer key follows the puzzles.
    #[param(value_type = bool)]
    pub solutions: Switch,
}

names! {
    #[derive(Default)]
    Switch {
        On = "true",
        #[default]
        Off = "false",
    }
}

pub fn per_page(text: &str) -> Result<PerPage, &'static str> {
    text.parse().ok().and_then(PerPage::new).ok_or("expected 1, 2, 4 or 6")
}

fn per_page_in_query<'de, D: Deserializer<'de>>(from: D) -> Result<Option<PerPage>, D::Error> {
    per_page(&String::deserialize(from)?).map(Some).map_err(serde::de::Error::custom)
}

/// A kind of puzzle that a booklet can hold.
pub trait Printable: AnyPuzzle {
    fn cells(&self) -> usize;
    fn pdf(booklet: &Booklet, puzzles: &[Self], stop: Stop<'_>) -> Printed<Vec<u8>>;
    fn svg(&self, booklet: &Booklet, stop: Stop<'_>) -> Printed<String>;
}

pub type Printed<T> = Result<Result<T, PrintError>, Stopped>;

impl Printable for Grid {
    fn cells(&self) -> usize {
        self.values().len()
    }

    fn pdf(booklet: &Booklet, puzzles: &[Self], stop: Stop<'_>) -> Printed<Vec<u8>> {
        booklet.pdf_until(puzzles, stop)
    }

    fn svg(&self, booklet: &Booklet, _: Stop<'_>) -> Printed<String> {
        Ok(booklet.svg(self))
    }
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

pub fn print<P: Printable>(
    puzzles: &[P],
    params: &PrintParams,
    stop: Stop<'_>,
) -> Result<Vec<u8>, Problem> {
    let has_key = params.solutions == Switch::On;
    let mut booklet = Booklet::default().title(&params.title).answer_key(has_key);
    booklet = booklet.paper(params.paper.unwrap_or_default());
    if let Some(per_page) = params.per_page {
        booklet = booklet.per_page(per_page);
    }
    let is_paged = has_key || params.paper.is_some() || params.per_page.is_some();
    match (params.format, puzzles) {
        (Medium::Pdf, _) => Ok(P::pdf(&booklet, puzzles, stop)??),
        (Medium::Svg, _) if is_paged => Err(Problem::invalid_parameter(
            "paper, per_page and solutions are for a PDF, not an SVG",
        )),
        (Medium::Svg, [puzzle]) => Ok(puzzle.svg(&booklet, stop)??.into_bytes()),
        (Medium::Svg, _) => Err(Problem::invalid_parameter(format!(
            "an SVG holds one puzzle, and there are {}: ask for a PDF",
            puzzles.len()
        ))),
    }
}

impl From<PrintError> for Problem {
    fn from(error: PrintError) -> Self {
        let detail = error.to_string();
        let mut problem = match error {
            PrintError::Puzzle(_, why) => why.into(),
            PrintError::ImpossibleVariant(_, why) => why.into(),
            PrintError::Rule(..) => Self::new(Code::UnsupportedRule, ""),
            PrintError::NoPuzzle => Self::malformed(""),
            PrintError::TitleCharacter(_) | PrintError::TitleLength => Self::invalid_parameter(""),
        };
        problem.detail = detail;
        problem
    }
}
