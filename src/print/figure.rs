//! One puzzle, of any size and kind, as marks.

use super::marks::{BLACK, DIGIT_HEIGHT, DIGIT_WIDTH, Mark, Point, Style, WHITE};

// In parts of a cell's side.
const HEAVY_LINE: f32 = 0.075;
const LIGHT_LINE: f32 = 0.015;
const DIGIT_SIZE: f32 = 0.62;
/// Smaller digits leave room for two figures, or for a cage's sum.
const SMALL_DIGIT_SIZE: f32 = 0.5;
const SUM_SIZE: f32 = 0.25;
const CAGE_INSET: f32 = 0.1;
const CAGE_DASH: f32 = 0.05;

/// In points.
const LEAST_HEAVY_LINE: f32 = 1.8;

const SHADE: f32 = 0.87;
const LIGHT_GREY: f32 = 0.35;
const ANSWER: Style = Style { grey: 0.4, ..Style::PLAIN }.centred();
const GIVEN: Style = Style::BOLD.centred();

/// Lists of cells are in reading order, with 0 for a blank.
pub struct Figure {
    pub size: usize,
    pub givens: Vec<u8>,
    /// `None` if there are several.
    pub solution: Option<Vec<u8>>,
    /// Each cell's region. Heavy lines run between different ones.
    pub regions: Vec<u8>,
    pub shaded: Vec<usize>,
    /// The cells and the sum of each. No two share a cell.
    pub cages: Vec<(Vec<usize>, Option<u32>)>,
    pub difficulty: Option<&'static str>,
}

/// A step to the next cell: rows down, and columns to the right.
type Step = (isize, isize);

impl Figure {
    pub fn blank(size: usize) -> Self {
        Self {
            size,
            givens: vec![0; size * size],
            solution: None,
            regions: vec![0; size * size],
            shaded: Vec::new(),
            cages: Vec::new(),
            difficulty: None,
        }
    }

    pub fn draw(&self, corner: Point, side: f32, with_answers: bool, marks: &mut Vec<Mark>) {
        let pen = Pen { figure: self, corner, cell: side / self.size as f32 };
        marks.extend(self.shaded.iter().map(|&cell| pen.shade(cell)));
        marks.extend([pen.light_lines(), pen.heavy_lines()]);
        if !self.cages.is_empty() {
            marks.push(pen.cage_lines());
        }
        for (cells, sum) in &self.cages {
            marks.extend(
                cells.iter().min().zip(*sum).into_iter().flat_map(|(&at, sum)| pen.sum(at, sum)),
            );
        }
        let answers = self.solution.as_ref().filter(|_| with_answers).unwrap_or(&self.givens);
        for (cell, (&given, &digit)) in self.givens.iter().zip(answers).enumerate() {
            if digit != 0 {
                marks.push(pen.digit(cell, digit, if given == 0 { ANSWER } else { GIVEN }));
            }
        }
    }

    fn beside(&self, cell: usize, (down, right): Step) -> Option<usize> {
        let moved = |at: usize, by| at.checked_add_signed(by).filter(|&at| at < self.size);
        Some(moved(cell / self.size, down)? * self.size + moved(cell % self.size, right)?)
    }
}

struct Pen<'a> {
    figure: &'a Figure,
    corner: Point,
    /// The side of a cell.
    cell: f32,
}

impl Pen<'_> {
    /// A point in a cell, by parts of its side from its top left corner.
    fn at(&self, cell: usize, down: f32, right: f32) -> Point {
        let (row, column) = ((cell / self.figure.size) as f32, (cell % self.figure.size) as f32);
        Point {
            x: self.corner.x + (column + right) * self.cell,
            y: self.corner.y + (row + down) * self.cell,
        }
    }

    fn shade(&self, cell: usize) -> Mark {
        let corner = self.at(cell, 0.0, 0.0);
        Mark::Patch { corner, width: self.cell, height: self.cell, grey: SHADE }
    }

    /// The two lines that cross the whole grid, this many cells from its corner.
    fn across(&self, cells: usize) -> [[Point; 2]; 2] {
        let (at, end) = (cells as f32, self.figure.size as f32);
        [[self.at(0, at, 0.0), self.at(0, at, end)], [self.at(0, 0.0, at), self.at(0, end, at)]]
    }

    fn light_lines(&self) -> Mark {
        let ends = (1..self.figure.size).flat_map(|cells| self.across(cells)).collect();
        Mark::Lines { ends, width: LIGHT_LINE * self.cell, grey: LIGHT_GREY, dash: None }
    }

    fn heavy_lines(&self) -> Mark {
        let Figure { size, regions, .. } = self.figure;
        let mut ends: Vec<_> =
            [0, *size].into_iter().flat_map(|cells| self.across(cells)).collect();
        for cell in 0..regions.len() {
            for step @ (down, right) in [(1, 0), (0, 1)] {
                if self.figure.beside(cell, step).is_some_and(|next| regions[next] != regions[cell])
                {
                    ends.push([self.at(cell, down as f32, right as f32), self.at(cell, 1.0, 1.0)]);
                }
            }
        }
        Mark::Lines {
            ends,
            width: LEAST_HEAVY_LINE.max(HEAVY_LINE * self.cell),
            grey: BLACK,
            dash: None,
        }
    }

    fn cage_lines(&self) -> Mark {
        let mut ends = Vec::new();
        for (cells, _) in &self.figure.cages {
            for &cell in cells {
                let is_caged =
                    |step| self.figure.beside(cell, step).is_some_and(|it| cells.contains(&it));
                for out in
                    [(-1, 0), (0, 1), (1, 0), (0, -1)].into_iter().filter(|&it| !is_caged(it))
                {
                    // At each end the outline turns in, goes straight on, or turns out.
                    let end = |along: Step| {
                        let reach =
                            match (is_caged(along), is_caged((along.0 + out.0, along.1 + out.1))) {
                                (false, _) => 0.5 - CAGE_INSET,
                                (true, false) => 0.5,
                                (true, true) => 0.5 + CAGE_INSET,
                            };
                        let offset = |out: isize, along: isize| {
                            0.5 + out as f32 * (0.5 - CAGE_INSET) + along as f32 * reach
                        };
                        self.at(cell, offset(out.0, along.0), offset(out.1, along.1))
                    };
                    ends.push([end((out.1, out.0)), end((-out.1, -out.0))]);
                }
            }
        }
        let dash = Some(CAGE_DASH * self.cell);
        Mark::Lines { ends, width: LIGHT_LINE * self.cell, grey: BLACK, dash }
    }

    /// The sum, in a gap that it makes in its cage's outline.
    fn sum(&self, cell: usize, sum: u32) -> [Mark; 2] {
        const MARGIN: f32 = 0.05;

        let text = sum.to_string();
        let (width, height) = (text.len() as f32 * DIGIT_WIDTH * SUM_SIZE, DIGIT_HEIGHT * SUM_SIZE);
        let gap = Mark::Patch {
            corner: self.at(cell, MARGIN, MARGIN),
            width: (width + MARGIN) * self.cell,
            height: (height + MARGIN) * self.cell,
            grey: if self.figure.shaded.contains(&cell) { SHADE } else { WHITE },
        };
        let at = self.at(cell, 1.5 * MARGIN + height, 1.5 * MARGIN);
        [gap, Mark::Text { at, size: SUM_SIZE * self.cell, style: Style::PLAIN, text }]
    }

    fn digit(&self, cell: usize, digit: u8, style: Style) -> Mark {
        let is_crowded = self.figure.size > 9 || !self.figure.cages.is_empty();
        let size = if is_crowded { SMALL_DIGIT_SIZE } else { DIGIT_SIZE };
        let at = self.at(cell, 0.5 + DIGIT_HEIGHT * size / 2.0, 0.5);
        Mark::Text { at, size: size * self.cell, style, text: digit.to_string() }
    }
}
