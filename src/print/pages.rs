//! Where the puzzles, their words, the headings and the page's number go. Lengths are in points.

use super::entry::Proofed;
use super::grid::{Drawing, Least, Paragraph, narrowed};
use super::paper::{PageSize, PerPage};
use crate::draw::{Align, Colour, Mark, Page, Point, Shape, Stroke, Text};

/// What print-on-demand services accept.
const PRESS: Least = Least { line: 0.75, text: 7.0 };
/// Their least inner margin, by the most pages that it is for.
const INNER_MARGINS: [(usize, f32); 5] =
    [(150, 27.0), (300, 36.0), (500, 45.0), (700, 54.0), (usize::MAX, 63.0)];
/// It keeps the grids out of the fold.
const BINDING_ROOM: f32 = 18.0;
/// The margin is this part of the page's width, from a little over 0.375 in up to 17 mm.
const MARGIN_SHARE: f32 = 0.085;
const MARGINS: (f32, f32) = (32.0, 48.0);
const HEADING_SIZE: f32 = 17.0;
const SMALL_PRINT_SIZE: f32 = 9.0;
const FOOT_HEIGHT: f32 = 18.0;
/// A label is this part of its grid's place in width, within these sizes. The rules are smaller.
const LABEL_SHARE: f32 = 0.05;
const LABEL_SIZES: (f32, f32) = (7.5, 14.0);
const LABEL_HEIGHT: f32 = 1.7;
const CAPTION_SHARE: f32 = 0.75;
/// Nobody could write in a smaller cell, and an answer in cells under the second leaves out its clues.
const SMALLEST_CELL: f32 = 3.0;
const SMALLEST_CELL_WITH_CLUES: f32 = 20.0;
const GREY: Colour = Colour(0x505050);

/// A booklet's settings, with the defaults filled in.
#[derive(Clone, Copy)]
pub struct Design<'a> {
    pub paper: PageSize,
    pub per_page: PerPage,
    /// If there is an answer key.
    pub answers_per_page: Option<PerPage>,
    pub title: &'a str,
    pub first_number: usize,
    pub first_page: usize,
    pub has_captions: bool,
    pub is_for_press: bool,
}

/// What does not fit.
#[derive(Clone, Copy)]
pub enum Misfit {
    Heading,
    /// Its place in the input, from 1.
    Puzzle(usize),
    Answer(usize),
}

/// What one page holds.
struct Contents<'a> {
    puzzles: &'a [Proofed<'a>],
    /// How many puzzles come before these.
    earlier: usize,
    per_page: usize,
    is_key: bool,
    section: &'a str,
    starts_section: bool,
}

#[derive(Clone, Copy)]
struct Area {
    corner: Point,
    width: f32,
    height: f32,
}

impl Area {
    fn lower_top(&mut self, by: f32) {
        self.corner.y += by;
        self.height -= by;
    }
}

impl Design<'_> {
    /// The puzzles' pages, and then those of the answer key.
    pub fn pages(&self, puzzles: &[Proofed<'_>]) -> impl Iterator<Item = Result<Page, Misfit>> {
        let has_sections = puzzles.iter().any(|puzzle| puzzle.entry.section.is_some());
        let mut contents = Vec::new();
        let mut earlier = 0;
        for run in puzzles.chunk_by(|one, other| one.entry.section == other.entry.section) {
            contents.extend(paged(
                run,
                earlier,
                self.per_page,
                false,
                run[0].entry.section.as_deref().unwrap_or(""),
            ));
            earlier += run.len();
        }
        if let Some(per_page) = self.answers_per_page {
            contents.extend(paged(
                puzzles,
                0,
                per_page,
                true,
                if has_sections { "Answers" } else { "" },
            ));
        }
        let [width, height] = self.paper.in_points();
        let blank = (self.is_for_press && contents.len() % 2 == 1).then(|| Page {
            width,
            height,
            marks: Vec::new(),
        });
        let last_page = self.first_page - 1 + contents.len().next_multiple_of(2);
        let pages = contents.into_iter().zip(self.first_page..).map(move |(contents, number)| {
            let mut area = self.type_area(number, last_page);
            let mut marks = self.head_and_foot(&contents, has_sections, number, &mut area)?;
            marks.extend(self.body(&contents, area)?);
            Ok(Page { width, height, marks })
        });
        pages.chain(blank.map(Ok))
    }

    fn least(&self) -> Least {
        if self.is_for_press { PRESS } else { Least::default() }
    }

    /// All that is printed lies inside it. An odd page is bound on its left.
    fn type_area(&self, number: usize, last_page: usize) -> Area {
        let [width, height] = self.paper.in_points();
        let outer = (width.min(height) * MARGIN_SHARE).clamp(MARGINS.0, MARGINS.1);
        let bound = INNER_MARGINS
            .into_iter()
            .find(|&(most_pages, _)| self.is_for_press && last_page <= most_pages);
        let inner = bound.map_or(outer, |(_, least)| least.max(outer) + BINDING_ROOM);
        let left = if number % 2 == 1 { inner } else { outer };
        Area {
            corner: Point::new(left, outer),
            width: width - inner - outer,
            height: height - 2.0 * outer,
        }
    }

    /// A line of text that is made small enough for `width`, unless that is too small.
    fn line(&self, text: Text, width: f32) -> Option<Mark> {
        Some(narrowed(text, width)).filter(|text| text.size >= self.least().text).map(Mark::from)
    }

    /// They take their room out of `area`.
    fn head_and_foot(
        &self,
        contents: &Contents<'_>,
        has_sections: bool,
        number: usize,
        area: &mut Area,
    ) -> Result<Vec<Mark>, Misfit> {
        let middle = area.corner.x + area.width / 2.0;
        let centred = |y, size, words: &str| Text {
            align: Align::Centre,
            ..Text::new(Point::new(middle, y), size, words)
        };
        let mut lines =
            vec![centred(area.corner.y + area.height, SMALL_PRINT_SIZE, &number.to_string())];
        area.height -= FOOT_HEIGHT;
        if has_sections && !self.title.is_empty() {
            lines.push(Text {
                colour: GREY,
                ..centred(area.corner.y + SMALL_PRINT_SIZE, SMALL_PRINT_SIZE, self.title)
            });
            area.lower_top(SMALL_PRINT_SIZE * 1.6);
        }
        let mut marks = Vec::new();
        if has_sections || !self.title.is_empty() {
            let baseline = area.corner.y + HEADING_SIZE;
            lines.push(match (has_sections, contents.starts_section) {
                (false, _) => centred(baseline, HEADING_SIZE, self.title).bold(),
                (true, true) => centred(baseline, HEADING_SIZE, contents.section).bold(),
                (true, false) => centred(baseline, HEADING_SIZE * 0.7, contents.section),
            });
            let start = area.corner + Point::new(0.0, HEADING_SIZE * 1.45);
            let rule = vec![start, start + Point::new(area.width, 0.0)];
            marks.push(Shape::Lines(vec![rule], Stroke::round(GREY, PRESS.line)).into());
            area.lower_top(HEADING_SIZE * 1.9);
        }
        for line in lines.into_iter().filter(|line| !line.words.is_empty()) {
            marks.push(self.line(line, area.width).ok_or(Misfit::Heading)?);
        }
        Ok(marks)
    }

    fn body(&self, contents: &Contents<'_>, mut area: Area) -> Result<Vec<Mark>, Misfit> {
        let has_captions = self.has_captions && !contents.is_key;
        let caption = |puzzle: &Proofed<'_>| {
            if has_captions { puzzle.entry.caption() } else { String::new() }
        };
        let mut captions: Vec<String> = contents.puzzles.iter().map(caption).collect();
        let label_size = (slots(area, contents.per_page)[0].width * LABEL_SHARE)
            .clamp(LABEL_SIZES.0, LABEL_SIZES.1);
        let caption_size = (label_size * CAPTION_SHARE).max(PRESS.text);
        let mut marks = Vec::new();
        if captions.len() > 1 && captions.iter().all(|caption| *caption == captions[0]) {
            let shared =
                Paragraph::new(&captions[0], caption_size.min(SMALL_PRINT_SIZE), area.width);
            area.height -= shared.height();
            marks.extend(shared.marks(area.corner + Point::new(0.0, area.height)));
            captions.fill(String::new());
        }
        for (at, (slot, caption)) in
            slots(area, contents.per_page).into_iter().zip(&captions).enumerate()
        {
            let index = contents.earlier + at;
            let puzzle = &contents.puzzles[at];
            let mut label = format!(
                "{} {}",
                if contents.is_key { "Solution" } else { "Puzzle" },
                self.first_number + index
            );
            // A compact answer has no room for more than its number.
            if let Some(own) = &puzzle.label
                && (!contents.is_key || contents.per_page <= self.per_page.0.into())
            {
                label += &format!(" · {own}");
            }
            let label = Text::new(Point::default(), label_size, label);
            let words = under_a_grid(caption, caption_size, slot, label_size * LABEL_HEIGHT);
            let place = |drawing| self.place(drawing, label.clone(), &words, slot);
            let drawing = Drawing::of(&puzzle.entry.puzzle);
            marks.extend(if contents.is_key {
                let answer = Drawing { solution: puzzle.solution.as_ref(), ..drawing };
                place(answer)
                    .or_else(|| place(Drawing { with_clues: false, ..answer }))
                    .ok_or(Misfit::Answer(index + 1))?
            } else {
                place(drawing).ok_or(Misfit::Puzzle(index + 1))?
            });
        }
        Ok(marks)
    }

    /// A grid as large as its slot allows, with its label above and its words below.
    fn place(
        &self,
        drawing: Drawing<'_>,
        label: Text,
        words: &Paragraph,
        slot: Area,
    ) -> Option<Vec<Mark>> {
        let size = drawing.puzzle.size() as f32;
        let [left, top, right, bottom] = drawing.margins();
        let label_height = label.size * LABEL_HEIGHT;
        let room = slot.height - label_height - words.height();
        let cell = (slot.width / (left + size + right)).min(room / (top + size + bottom));
        let is_an_answer_with_clues = drawing.solution.is_some() && drawing.with_clues;
        if cell < if is_an_answer_with_clues { SMALLEST_CELL_WITH_CLUES } else { SMALLEST_CELL } {
            return None;
        }
        let indent = (slot.width - cell * (left + size + right)) / 2.0 + cell * left;
        let y = slot.corner.y + (room - cell * (top + size + bottom)) / 3.0;
        let corner = Point::new(slot.corner.x + indent, y + label_height + cell * top);
        let mut marks = drawing.marks(corner, cell, self.least())?;
        marks.push(self.line(
            Text { at: Point::new(corner.x, y + label.size), ..label },
            slot.width - indent,
        )?);
        let inset = (indent - cell * left).min(slot.width - words.width);
        marks.extend(
            words.marks(Point::new(slot.corner.x + inset, corner.y + cell * (size + bottom))),
        );
        Some(marks)
    }
}

/// The words in lines that are about as wide as the grid for which they leave room. Many words are
/// set in the smallest type.
fn under_a_grid(words: &str, size: f32, slot: Area, label_height: f32) -> Paragraph {
    const MOST_SHARE: f32 = 0.3;

    let widest = Paragraph::new(words, size, slot.width);
    if widest.height() > slot.height * MOST_SHARE {
        return Paragraph::new(words, PRESS.text, slot.width);
    }
    Paragraph::new(words, size, slot.width.min(slot.height - label_height - widest.height()))
}

fn paged<'a>(
    puzzles: &'a [Proofed<'a>],
    earlier: usize,
    PerPage(per_page): PerPage,
    is_key: bool,
    section: &'a str,
) -> impl Iterator<Item = Contents<'a>> {
    let per_page = usize::from(per_page);
    puzzles.chunks(per_page).enumerate().map(move |(page, puzzles)| Contents {
        puzzles,
        earlier: earlier + page * per_page,
        per_page,
        is_key,
        section,
        starts_section: page == 0,
    })
}

/// `count` equal places in reading order, in as many columns as make the grids largest.
fn slots(area: Area, count: usize) -> Vec<Area> {
    const GAP_SHARE: f32 = 0.045;

    let gap = area.width * GAP_SHARE;
    let across = |columns: usize| (area.width + gap) / columns as f32;
    let down = |columns: usize| (area.height + gap / 2.0) / (count / columns) as f32;
    let side = |columns: &usize| across(*columns).min(down(*columns));
    let choices = (1..=count).filter(|&columns| count.is_multiple_of(columns));
    let columns = choices.max_by(|one, other| side(one).total_cmp(&side(other))).unwrap_or(1);
    let slot = |at: usize| Area {
        corner: area.corner
            + Point::new(
                (at % columns) as f32 * across(columns),
                (at / columns) as f32 * down(columns),
            ),
        width: across(columns) - gap,
        height: down(columns) - gap / 2.0,
    };
    (0..count).map(slot).collect()
}
