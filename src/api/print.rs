//! `/print` and `/variant/print`.

use std::num::NonZero;

use serde::{Deserialize, Deserializer};
use utoipa::IntoParams;

use super::names::names;
use super::params::{Between, Switch, from_text};
use super::problem::{Code, Problem};
use super::variant::board::Symbols;
use crate::{Booklet, Entry, Level, Origin, PageSize, PerPage, PrintError, Stop};

pub type FirstNumber = Between<1, 1_000_000>;

names! {
    /// The kind of file.
    #[derive(Default)]
    Medium {
        #[default]
        Pdf = "pdf",
        Svg = "svg",
    }
}

names! {
    /// What an SVG shows.
    #[derive(Default)]
    Layer {
        #[default]
        All = "all",
        Rules = "rules",
    }
}

#[derive(Clone, Default, Deserialize, IntoParams)]
#[serde(default, deny_unknown_fields)]
#[into_params(parameter_in = Query)]
pub struct PrintParams {
    /// `pdf`, the default, or `svg`, which is one puzzle for a web page.
    #[param(inline)]
    pub format: Medium,
    /// `a4`, the default, `a5`, `letter`, or width by height: `6x9in`, `148x210mm`.
    #[param(value_type = Option<String>, nullable = false, example = "a4")]
    #[serde(deserialize_with = "paper_in_query")]
    pub paper: Option<PageSize>,
    /// 1, 2, 4, 6, 9 or 12. By default 1 for one puzzle, and 4 for more.
    #[param(value_type = Option<u8>, nullable = false, minimum = 1, maximum = 12)]
    #[serde(deserialize_with = "per_page_in_query")]
    pub per_page: Option<PerPage>,
    /// The heading of every page.
    #[param(max_length = 100)]
    pub title: String,
    /// Whether an answer key follows the puzzles.
    #[param(value_type = bool)]
    pub solutions: Switch,
    /// For the answer key. By default as `per_page`.
    #[param(value_type = Option<u8>, nullable = false, minimum = 1, maximum = 12)]
    #[serde(deserialize_with = "per_page_in_query")]
    pub answers_per_page: Option<PerPage>,
    /// The number of the first puzzle, for a book made in parts.
    #[param(inline)]
    pub first_number: FirstNumber,
    /// The number of the first page.
    #[param(inline, nullable = false)]
    pub first_page: Option<FirstNumber>,
    /// Whether the file is held to the rules of print-on-demand services.
    #[param(value_type = bool)]
    pub press: Switch,
    /// Whether a variant's rules are put in words. They are by default.
    #[param(value_type = Option<bool>, nullable = false)]
    pub captions: Option<Switch>,
    /// With `rules`, an SVG has no digits and no words, and nothing is solved.
    #[param(inline)]
    pub layer: Layer,
    /// The symbols of a variant's text, in order.
    #[param(value_type = Option<String>, nullable = false)]
    pub alphabet: Option<Symbols>,
}

pub fn per_page(text: &str) -> Result<PerPage, &'static str> {
    text.parse().ok().and_then(PerPage::new).ok_or("expected 1, 2, 4, 6, 9 or 12")
}

fn per_page_in_query<'de, D: Deserializer<'de>>(from: D) -> Result<Option<PerPage>, D::Error> {
    per_page(&String::deserialize(from)?).map(Some).map_err(serde::de::Error::custom)
}

fn paper_in_query<'de, D: Deserializer<'de>>(from: D) -> Result<Option<PageSize>, D::Error> {
    from_text(from).map(Some)
}

/// A puzzle with the `label`, the `level` and the `section` of its record.
pub fn entry(puzzle: impl Into<Entry>, origin: Option<&Origin>) -> Entry {
    let text = |name| origin?.text(name);
    let level = text("level").and_then(|level| Level::new(level.trim().parse().ok()?));
    Entry { label: text("label"), section: text("section"), level, ..puzzle.into() }
}

impl PrintParams {
    /// The settings, unless they cannot hold together.
    fn booklet(&self) -> Result<Booklet, Problem> {
        let has_key = self.solutions == Switch::On;
        let is_for_press = self.press == Switch::On;
        let is_laid_out =
            self.paper.is_some() || self.per_page.is_some() || self.first_page.is_some();
        if self.format == Medium::Svg && (has_key || is_for_press || is_laid_out) {
            return Err(Problem::invalid_parameter(
                "paper, per_page, solutions, first_page and press are for a PDF, not an SVG",
            ));
        }
        if self.format == Medium::Pdf && self.layer == Layer::Rules {
            return Err(Problem::invalid_parameter("layer=rules is for an SVG: add format=svg"));
        }
        if self.answers_per_page.is_some() && !has_key {
            return Err(Problem::invalid_parameter(
                "answers_per_page is for an answer key: ask for solutions too",
            ));
        }
        let number =
            |number: FirstNumber| NonZero::new(number.get() as u32).unwrap_or(NonZero::<u32>::MIN);
        let mut booklet = Booklet::default()
            .title(&self.title)
            .page_size(self.paper.unwrap_or_default())
            .answer_key(has_key)
            .first_number(number(self.first_number))
            .first_page(number(self.first_page.unwrap_or_default()))
            .captions(self.captions != Some(Switch::Off))
            .press(is_for_press);
        if let Some(per_page) = self.per_page {
            booklet = booklet.per_page(per_page);
        }
        if let Some(per_page) = self.answers_per_page {
            booklet = booklet.answers_per_page(per_page);
        }
        Ok(booklet)
    }

    /// The one file that holds all the entries.
    pub fn print(&self, entries: &[Entry], stop: Stop<'_>) -> Result<Vec<u8>, Problem> {
        match (self.format, entries) {
            (Medium::Pdf, _) => Ok(self.booklet()?.book_until(entries, stop)??),
            (Medium::Svg, [entry]) => self.svg(entry, 1, stop),
            (Medium::Svg, _) => Err(Problem::invalid_parameter(format!(
                "an SVG holds one puzzle, and there are {}: ask for a PDF, or on the command line put {{n}} in the file's name",
                entries.len()
            ))),
        }
    }

    /// An error gives the puzzle this number.
    pub fn svg(&self, entry: &Entry, number: usize, stop: Stop<'_>) -> Result<Vec<u8>, Problem> {
        let booklet = self.booklet()?;
        Ok(match self.layer {
            Layer::All => booklet.numbered_svg(entry, number, stop)??.into_bytes(),
            Layer::Rules => Booklet::rules_svg(&entry.puzzle).into_bytes(),
        })
    }
}

impl From<PrintError> for Problem {
    fn from(error: PrintError) -> Self {
        let detail = error.to_string();
        let mut problem = match error {
            PrintError::Puzzle(_, why) => why.into(),
            PrintError::ImpossibleVariant(_, why) => why.into(),
            PrintError::Rule(..) => Self::new(Code::UnsupportedRule, ""),
            PrintError::NoPuzzle | PrintError::Words(..) => Self::malformed(""),
            PrintError::TitleCharacter(_) | PrintError::TitleLength | PrintError::Layout(_) => {
                Self::invalid_parameter("")
            }
        };
        problem.detail = detail;
        problem
    }
}
