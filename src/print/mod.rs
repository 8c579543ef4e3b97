//! Puzzles on paper. `figure` draws one, `page` lays them out, and `pdf` and `svg` only write down
//! the marks that those make.

mod figure;
mod marks;
mod page;
mod pdf;
mod svg;

pub(crate) use figure::Figure;

use crate::grid::{Cell, Grid, UnitKind};
use crate::logic::{Difficulty, NotUnique, walk_below};
use crate::stop::{self, Stop, Stopped, poll};

/// A longer title would be too small to read.
const LONGEST_TITLE: usize = 100;

/// The size of a page.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Paper {
    /// 210 × 297 mm.
    #[default]
    A4,
    /// 8.5 × 11 inches.
    Letter,
}

impl Paper {
    /// Every size.
    pub const ALL: &[Self] = &[Self::A4, Self::Letter];

    /// `a4` or `letter`.
    pub fn name(self) -> &'static str {
        ["a4", "letter"][self as usize]
    }
}

/// How many puzzles share a page: 1, 2, 4 or 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PerPage(u8);

impl PerPage {
    /// `None` unless `count` is 1, 2, 4 or 6.
    pub fn new(count: u8) -> Option<Self> {
        [1, 2, 4, 6].contains(&count).then_some(Self(count))
    }
}

/// How puzzles are printed.
///
/// ```
/// let puzzles = [kudo::Generator::new(1).puzzle(0)?];
/// let pdf = kudo::Booklet::default().title("Sunday").answer_key(true).pdf(&puzzles)?;
/// assert!(pdf.starts_with(b"%PDF"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Booklet {
    paper: Paper,
    per_page: Option<PerPage>,
    title: String,
    answer_key: bool,
}

/// Why nothing was printed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// There is no puzzle.
    #[error("there is no puzzle to print")]
    NoPuzzle,
    /// The font lacks this character of the title.
    #[error("the title has {0:?}, which the font cannot show")]
    TitleCharacter(char),
    /// The title has over 100 characters.
    #[error("the title is over {LONGEST_TITLE} characters long")]
    TitleLength,
    /// The puzzle with this number, from 1, is impossible, or has no one answer for the key.
    #[error("puzzle {0}: {reason}", reason = unprintable(.1))]
    Puzzle(usize, NotUnique),
    /// The variant with this number is impossible.
    #[error("puzzle {0}: {1}")]
    ImpossibleVariant(usize, crate::variant::Impossible),
    /// The variant with this number has a rule that cannot be drawn, which is named.
    #[error("puzzle {0}: Kudo cannot draw {1}")]
    Rule(usize, String),
}

fn unprintable(why: &NotUnique) -> String {
    match why {
        NotUnique::Impossible(why) => why.to_string(),
        NotUnique::MultipleSolutions => {
            "it has more than one solution, so it cannot have an answer key".to_owned()
        }
    }
}

impl Booklet {
    /// A4 by default.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        Self { paper, ..self }
    }

    /// By default one puzzle has a page to itself, and more come four to a page.
    #[must_use]
    pub fn per_page(self, per_page: PerPage) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// The heading of every page. A PDF's font has the letters of western Europe.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Whether the solutions follow the puzzles.
    #[must_use]
    pub fn answer_key(self, answer_key: bool) -> Self {
        Self { answer_key, ..self }
    }

    /// A PDF of numbered puzzles. Those that are unique carry their difficulty.
    pub fn pdf(&self, puzzles: &[Grid]) -> Result<Vec<u8>, PrintError> {
        stop::never(|stop| self.pdf_until(puzzles, stop))
    }

    /// [`Booklet::pdf`], which `stop` can end early.
    pub fn pdf_until(
        &self,
        puzzles: &[Grid],
        stop: Stop<'_>,
    ) -> Result<Result<Vec<u8>, PrintError>, Stopped> {
        self.pdf_of(
            puzzles.iter().zip(1..).map(|(puzzle, number)| classic_figure(puzzle, number, stop)),
            stop,
        )
    }

    /// One puzzle as SVG, for a web page. Of the settings, only the title applies.
    pub fn svg(&self, puzzle: &Grid) -> Result<String, PrintError> {
        self.svg_of(stop::never(|stop| classic_figure(puzzle, 1, stop)))
    }

    pub(crate) fn pdf_of(
        &self,
        figures: impl Iterator<Item = Result<Result<Figure, PrintError>, Stopped>>,
        stop: Stop<'_>,
    ) -> Result<Result<Vec<u8>, PrintError>, Stopped> {
        if let Err(error) = self.check_title(pdf::can_show) {
            return Ok(Err(error));
        }
        let mut drawn = Vec::new();
        for (figure, number) in figures.zip(1..) {
            poll(stop)?;
            match figure? {
                Ok(figure) if self.answer_key && figure.solution.is_none() => {
                    return Ok(Err(PrintError::Puzzle(number, NotUnique::MultipleSolutions)));
                }
                Ok(figure) => drawn.push(figure),
                Err(error) => return Ok(Err(error)),
            }
        }
        if drawn.is_empty() {
            return Ok(Err(PrintError::NoPuzzle));
        }
        pdf::write(&self.title, page::pages(self, &drawn), stop).map(Ok)
    }

    pub(crate) fn svg_of(&self, figure: Result<Figure, PrintError>) -> Result<String, PrintError> {
        self.check_title(svg::can_show)?;
        Ok(svg::write(&self.title, &page::card(&self.title, &figure?)))
    }

    fn check_title(&self, can_show: fn(char) -> bool) -> Result<(), PrintError> {
        if self.title.chars().count() > LONGEST_TITLE {
            return Err(PrintError::TitleLength);
        }
        let unknown = self.title.chars().find(|&symbol| symbol.is_control() || !can_show(symbol));
        unknown.map_or(Ok(()), |symbol| Err(PrintError::TitleCharacter(symbol)))
    }
}

pub(crate) fn classic_figure(
    puzzle: &Grid,
    number: usize,
    stop: Stop<'_>,
) -> Result<Result<Figure, PrintError>, Stopped> {
    let solution = match puzzle.solve() {
        Ok(solution) => solution.is_unique().then_some(*solution.grid()),
        Err(why) => return Ok(Err(PrintError::Puzzle(number, why.into()))),
    };
    Ok(Ok(Figure {
        givens: puzzle.values().to_vec(),
        solution: solution.map(|grid| grid.values().to_vec()),
        regions: Cell::all().map(|cell| cell.unit(UnitKind::Box).number()).collect(),
        difficulty: solution.map(|_| difficulty(puzzle, stop)).transpose()?.map(Difficulty::name),
        ..Figure::blank(9)
    }))
}

/// Whatever is beyond `hard` is `diabolical`, so no chain need be looked for.
fn difficulty(puzzle: &Grid, stop: Stop<'_>) -> Result<Difficulty, Stopped> {
    let (rating, _) = walk_below(puzzle, *Difficulty::Hard.scores().end(), stop)?;
    Ok(if rating.exact { rating.score.difficulty() } else { Difficulty::Diabolical })
}
