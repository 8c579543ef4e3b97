//! The settings of a book, and the files that it makes.

use std::num::NonZero;

use super::entry::{Entry, Proofed};
use super::error::{PrintError, check_words};
use super::grid::Drawing;
use super::pages::{Design, Misfit};
use super::paper::{PageSize, Paper, PerPage};
use crate::draw::{font, pdf, svg};
use crate::grid::Grid;
use crate::logic::NotUnique;
use crate::stop::{self, Stop, Stopped, poll};
use crate::variant::Puzzle;

type Printed<T> = Result<Result<T, PrintError>, Stopped>;

/// The attribute of an SVG's shapes that gives their rule's number.
const RULE_ATTRIBUTE: &str = "data-rule";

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
    paper: PageSize,
    per_page: Option<PerPage>,
    answers_per_page: Option<PerPage>,
    title: String,
    answer_key: bool,
    first_number: Option<NonZero<u32>>,
    first_page: Option<NonZero<u32>>,
    omits_captions: bool,
    is_for_press: bool,
}

impl Booklet {
    /// A4 by default.
    #[must_use]
    pub fn paper(self, paper: Paper) -> Self {
        self.page_size(paper.into())
    }

    /// Paper of any size.
    #[must_use]
    pub fn page_size(self, paper: PageSize) -> Self {
        Self { paper, ..self }
    }

    /// By default one puzzle has a page to itself, and more come four to a page.
    #[must_use]
    pub fn per_page(self, per_page: PerPage) -> Self {
        Self { per_page: Some(per_page), ..self }
    }

    /// The heading of every page. A PDF's font has Latin, Greek and Cyrillic letters.
    #[must_use]
    pub fn title(self, title: impl Into<String>) -> Self {
        Self { title: title.into(), ..self }
    }

    /// Whether the solutions follow the puzzles.
    #[must_use]
    pub fn answer_key(self, answer_key: bool) -> Self {
        Self { answer_key, ..self }
    }

    /// By default as many as there are puzzles to a page. A small answer leaves out a variant's clues.
    #[must_use]
    pub fn answers_per_page(self, per_page: PerPage) -> Self {
        Self { answers_per_page: Some(per_page), ..self }
    }

    /// The number of the first puzzle, for a book that is made in parts.
    #[must_use]
    pub fn first_number(self, number: NonZero<u32>) -> Self {
        Self { first_number: Some(number), ..self }
    }

    /// The number of the first page.
    #[must_use]
    pub fn first_page(self, number: NonZero<u32>) -> Self {
        Self { first_page: Some(number), ..self }
    }

    /// Whether a variant's rules are put in words, as they are by default.
    #[must_use]
    pub fn captions(self, captions: bool) -> Self {
        Self { omits_captions: !captions, ..self }
    }

    /// Whether the file is held to print-on-demand rules: no line under 0.75 pt, no type under 7 pt,
    /// an even number of pages, and mirrored margins that grow with their number.
    #[must_use]
    pub fn press(self, is_for_press: bool) -> Self {
        Self { is_for_press, ..self }
    }

    /// A PDF of numbered puzzles. Those that are unique carry their difficulty.
    pub fn pdf(&self, puzzles: &[Grid]) -> Result<Vec<u8>, PrintError> {
        stop::never(|stop| self.pdf_until(puzzles, stop))
    }

    /// [`Booklet::pdf`], which `stop` can end early.
    pub fn pdf_until(&self, puzzles: &[Grid], stop: Stop<'_>) -> Printed<Vec<u8>> {
        self.book_until(&Vec::from_iter(puzzles.iter().copied().map(Entry::from)), stop)
    }

    /// [`Booklet::pdf`] for any sizes and rules.
    pub fn variant_pdf(&self, puzzles: &[Puzzle]) -> Result<Vec<u8>, PrintError> {
        stop::never(|stop| self.variant_pdf_until(puzzles, stop))
    }

    /// [`Booklet::variant_pdf`], which `stop` can end early.
    pub fn variant_pdf_until(&self, puzzles: &[Puzzle], stop: Stop<'_>) -> Printed<Vec<u8>> {
        self.book_until(&Vec::from_iter(puzzles.iter().cloned().map(Entry::from)), stop)
    }

    /// A PDF of puzzles of any kinds, with labels and sections.
    pub fn book(&self, entries: &[Entry]) -> Result<Vec<u8>, PrintError> {
        stop::never(|stop| self.book_until(entries, stop))
    }

    /// [`Booklet::book`], which `stop` can end early.
    pub fn book_until(&self, entries: &[Entry], stop: Stop<'_>) -> Printed<Vec<u8>> {
        if let Err(error) = check_words(&self.title, font::can_show) {
            return Ok(Err(error));
        }
        let mut puzzles = Vec::new();
        for (entry, number) in entries.iter().zip(1..) {
            poll(stop)?;
            match entry.proof(number, stop)? {
                Ok(puzzle) if self.answer_key && puzzle.solution.is_none() => {
                    return Ok(Err(PrintError::Puzzle(number, NotUnique::MultipleSolutions)));
                }
                Ok(puzzle) => puzzles.push(puzzle),
                Err(error) => return Ok(Err(error)),
            }
        }
        if puzzles.is_empty() {
            return Ok(Err(PrintError::NoPuzzle));
        }
        let design = self.design(puzzles.len());
        let mut document = pdf::Document::new(&self.title);
        for page in design.pages(&puzzles) {
            poll(stop)?;
            match page {
                Ok(page) => document.add(&page),
                Err(misfit) => return Ok(Err(explain(design, &puzzles, misfit, stop)?)),
            }
        }
        Ok(Ok(document.finish()))
    }

    /// One puzzle as SVG, for a web page. Of the settings, only the title and the captions apply.
    pub fn svg(&self, puzzle: &Grid) -> Result<String, PrintError> {
        self.variant_svg(&Entry::from(*puzzle).puzzle)
    }

    /// [`Booklet::svg`] for any size and rules. Each rule's shapes have its number as `data-rule`.
    pub fn variant_svg(&self, puzzle: &Puzzle) -> Result<String, PrintError> {
        stop::never(|stop| self.variant_svg_until(puzzle, stop))
    }

    /// [`Booklet::variant_svg`], which `stop` can end early.
    pub fn variant_svg_until(&self, puzzle: &Puzzle, stop: Stop<'_>) -> Printed<String> {
        self.numbered_svg(&puzzle.clone().into(), 1, stop)
    }

    /// An error gives the puzzle this number.
    pub(crate) fn numbered_svg(
        &self,
        entry: &Entry,
        number: usize,
        stop: Stop<'_>,
    ) -> Printed<String> {
        if let Err(error) =
            check_words(&self.title, svg::can_show).and(entry.only_solution(number, stop)?)
        {
            return Ok(Err(error));
        }
        let caption = if self.omits_captions { String::new() } else { entry.caption() };
        let card = Drawing::of(&entry.puzzle).card(&self.title, &caption);
        Ok(Ok(svg::write(&self.title, &card, RULE_ATTRIBUTE)))
    }

    /// Just the grid and the rules as SVG, for an editor. Nothing is solved, so the puzzle may be
    /// impossible. The grid is 450 wide, and lies in the middle.
    pub fn rules_svg(puzzle: &Puzzle) -> String {
        let card = Drawing { with_givens: false, ..Drawing::of(puzzle) }.card("", "");
        svg::write("", &card, RULE_ATTRIBUTE)
    }

    fn design(&self, puzzles: usize) -> Design<'_> {
        let per_page = self.per_page.unwrap_or(PerPage(if puzzles == 1 { 1 } else { 4 }));
        let or_one =
            |number: Option<NonZero<u32>>| number.map_or(1, |number| number.get() as usize);
        Design {
            paper: self.paper,
            per_page,
            answers_per_page: self.answer_key.then(|| self.answers_per_page.unwrap_or(per_page)),
            title: &self.title,
            first_number: or_one(self.first_number),
            first_page: or_one(self.first_page),
            has_captions: !self.omits_captions,
            is_for_press: self.is_for_press,
        }
    }
}

/// Says what does not fit, and looks for a layout that does: fewer to a page, and then larger paper.
fn explain(
    asked: Design<'_>,
    puzzles: &[Proofed<'_>],
    first: Misfit,
    stop: Stop<'_>,
) -> Result<PrintError, Stopped> {
    const LARGER_PAPERS: [[f32; 2]; 3] = [[8.5, 11.0], [11.0, 17.0], [24.0, 36.0]];

    let what = match first {
        Misfit::Heading => "the title or a section's heading does not fit the page".to_owned(),
        Misfit::Puzzle(number) => {
            format!("puzzle {number} does not fit at {} to a page", asked.per_page.0)
        }
        Misfit::Answer(number) => format!("the answer to puzzle {number} does not fit its place"),
    };
    let why = if asked.is_for_press { " in type of 7 pt or more, as press requires" } else { "" };
    let is_larger = |paper: &PageSize| paper.in_points()[0] > asked.paper.in_points()[0];
    let mut papers = LARGER_PAPERS.into_iter().map(PageSize::of_inches).filter(is_larger);
    let mut design = asked;
    let mut misfit = Some(first);
    while let Some(last) = misfit {
        let fewer = match last {
            Misfit::Heading => None,
            Misfit::Puzzle(_) => {
                design.per_page.fewer().map(|per_page| Design { per_page, ..design })
            }
            Misfit::Answer(_) => design
                .answers_per_page
                .and_then(PerPage::fewer)
                .map(|fewer| Design { answers_per_page: Some(fewer), ..design }),
        };
        let Some(next) = fewer.or_else(|| papers.next().map(|paper| Design { paper, ..asked }))
        else {
            return Ok(PrintError::Layout(format!(
                "{what}{why}, nor on larger paper. Try captions=false"
            )));
        };
        design = next;
        misfit = design.pages(puzzles).take_while(|_| !stop()).find_map(Result::err);
        poll(stop)?;
    }
    let answers = design
        .answers_per_page
        .map(|it| format!(" and answers_per_page={}", it.0))
        .unwrap_or_default();
    Ok(PrintError::Layout(format!(
        "{what}{why}. All fits with paper={} and per_page={}{answers}",
        design.paper, design.per_page.0
    )))
}
