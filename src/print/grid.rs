//! One grid with its rules and its digits, at its size on the page.

use crate::draw::font::Font;
use crate::draw::{Colour, Mark, Page, Point, Shape, Text};
use crate::variant::{Board, Puzzle};

/// In cells. Digits are smaller where they have two figures, or share a cell with a cage's sum.
const DIGIT_SIZE: f32 = 0.62;
const CROWDED_DIGIT_SIZE: f32 = 0.5;
const ANSWER_INK: Colour = Colour(0x505050);

/// The thinnest line and the smallest type, in points.
#[derive(Clone, Copy, Default)]
pub struct Least {
    pub line: f32,
    pub text: f32,
}

#[derive(Clone, Copy)]
pub struct Drawing<'a> {
    pub puzzle: &'a Puzzle,
    pub with_givens: bool,
    pub with_clues: bool,
    pub solution: Option<&'a Board>,
}

impl<'a> Drawing<'a> {
    pub fn of(puzzle: &'a Puzzle) -> Self {
        Self { puzzle, with_givens: true, with_clues: true, solution: None }
    }

    /// How far clues reach beyond the grid, in cells: to the left, above, to the right and below.
    pub fn margins(&self) -> [f32; 4] {
        self.puzzle.figure(self.with_clues, 0.0).margins
    }

    /// `corner` is that of the grid itself. `None` if type of the least size does not fit its place.
    pub fn marks(&self, corner: Point, cell: f32, least: Least) -> Option<Vec<Mark>> {
        let mut figure = self.puzzle.figure(self.with_clues, least.text / cell);
        let is_crowded = figure.has_labels() || self.puzzle.size() > 9;
        let size = figure.type_size(if is_crowded { CROWDED_DIGIT_SIZE } else { DIGIT_SIZE });
        let mut marks = figure.finish();
        let givens = self.puzzle.givens().digits();
        for (at, &digit) in self.solution.map_or(givens, Board::digits).iter().enumerate() {
            if digit != 0 && self.with_givens {
                let text = Text::centred(figure.centre(at), size, digit);
                marks.push(
                    if givens[at] == 0 { Text { colour: ANSWER_INK, ..text } } else { text.bold() }
                        .into(),
                );
            }
        }
        let placed =
            |mark: Mark| Mark { shape: mark.shape.placed(corner, cell, least.line), ..mark };
        (!figure.is_cramped).then(|| marks.into_iter().map(placed).collect())
    }

    /// One puzzle with no paper round it. The grid is always 450 wide, and in the middle from side
    /// to side. Without any words it is so from top to bottom too.
    pub fn card(&self, title: &str, caption: &str) -> Page {
        const SIDE: f32 = 450.0;
        const EDGE: f32 = 8.0;
        const TITLE_SIZE: f32 = 18.0;
        const CAPTION_SIZE: f32 = 13.0;

        let cell = SIDE / self.puzzle.size() as f32;
        let margin = EDGE + self.margins().into_iter().fold(0.0, f32::max) * cell;
        let mut marks = Vec::new();
        let mut y = 0.0;
        if !title.is_empty() {
            let heading =
                Text::new(Point::new(margin, EDGE + TITLE_SIZE), TITLE_SIZE, title).bold();
            marks.push(narrowed(heading, SIDE).into());
            y += TITLE_SIZE * 1.8;
        }
        marks.extend(
            self.marks(Point::new(margin, y + margin), cell, Least::default()).unwrap_or_default(),
        );
        y += SIDE + 2.0 * margin;
        // A browser may use a wider font than the one that the lines were measured in.
        let words = Paragraph::new(caption, CAPTION_SIZE, SIDE * 0.88);
        marks.extend(words.marks(Point::new(margin, y)));
        Page { width: SIDE + 2.0 * margin, height: y + words.height(), marks }
    }
}

/// The text, in type that is small enough for it to fit in `width`.
pub fn narrowed(text: Text, width: f32) -> Text {
    let size = text.size.min(width / Font::get(text.is_bold).width(&text.words, 1.0));
    Text { size, ..text }
}

pub struct Paragraph {
    lines: Vec<String>,
    size: f32,
    pub width: f32,
}

impl Paragraph {
    const LINE_HEIGHT: f32 = 1.25;

    pub fn new(words: &str, size: f32, width: f32) -> Self {
        let lines =
            if words.is_empty() { Vec::new() } else { Font::get(false).wrap(words, size, width) };
        Self { lines, size, width }
    }

    /// With a little space above and below.
    pub fn height(&self) -> f32 {
        if self.lines.is_empty() {
            0.0
        } else {
            (self.lines.len() as f32 + 0.75) * self.size * Self::LINE_HEIGHT
        }
    }

    pub fn marks(&self, corner: Point) -> impl Iterator<Item = Mark> {
        self.lines.iter().enumerate().map(move |(at, line)| {
            let baseline = Point::new(0.0, (at as f32 + 1.25) * self.size * Self::LINE_HEIGHT);
            Shape::Text(Text::new(corner + baseline, self.size, line)).into()
        })
    }
}
