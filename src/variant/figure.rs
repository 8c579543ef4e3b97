//! A grid with its rules drawn on it. Lengths are in cells, from the grid's top left corner.
//!
//! Rules say what they want drawn. The figure keeps track of what is taken, so that lines, cages
//! and clues move aside for each other.

use std::collections::HashMap;

use super::layout::{self, Group, Layout};
use crate::draw::{Colour, Mark, Point, Shape, Stroke, Text};

const HEAVY_LINE: Stroke = Stroke::square(Colour::BLACK, 0.07);
const LIGHT_LINE: Stroke = Stroke::square(Colour(0x595959), 0.015);
const CAGE_LINE: Stroke = Stroke::square(Colour::BLACK, 0.018).dashed(&[2.0, 3.5]);
pub const OUTLINE: Stroke = Stroke::round(Colour::BLACK, 0.025);
const CAGE_INSET: f32 = 0.09;
/// How much further in each cage lies than one that it overlaps.
const CAGE_SPACING: f32 = 0.06;
/// How far lines move aside when they would run along each other.
const LINE_SPACING: f32 = 0.15;
const LABEL_SIZE: f32 = 0.25;
const LABEL_MARGIN: f32 = 0.05;
const OUTER_CLUE_SIZE: f32 = 0.42;
/// How much larger than it was designed some text may be made, before it crowds its cell.
const MOST_ENLARGEMENT: f32 = 1.34;

/// From the back to the front.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Layer {
    Shading,
    WideLines,
    Lines,
    Bulbs,
    Grid,
    Signs,
}

pub struct Figure {
    pub size: usize,
    /// The number of the rule that is being drawn.
    pub rule: Option<usize>,
    /// How far clues reach beyond the grid: to the left, above, to the right and below.
    pub margins: [f32; 4],
    /// Some text had to be made too large for its place.
    pub is_cramped: bool,
    least_type: f32,
    marks: Vec<(Layer, Mark)>,
    shades: HashMap<usize, Colour>,
    /// For each cell, how many cages it lies in, and how many lines pass through it.
    cages: Vec<usize>,
    lines: Vec<usize>,
    /// How many signs stand at a point, or clues beside a side, by its halves of a cell.
    taken: HashMap<(i32, i32), usize>,
    labels: Vec<(usize, String, Option<usize>)>,
    letters_used: usize,
}

impl Figure {
    /// No text will be smaller than `least_type`.
    pub fn new(layout: &Layout, least_type: f32) -> Self {
        let size = layout.size;
        let mut figure = Self {
            size,
            rule: None,
            margins: [0.0; 4],
            is_cramped: false,
            least_type,
            marks: Vec::new(),
            shades: HashMap::new(),
            cages: vec![0; size * size],
            lines: vec![0; size * size],
            taken: HashMap::new(),
            labels: Vec::new(),
            letters_used: 0,
        };
        let end = size as f32;
        let across = |line: usize| {
            let at = line as f32;
            [
                vec![Point::new(0.0, at), Point::new(end, at)],
                vec![Point::new(at, 0.0), Point::new(at, end)],
            ]
        };
        figure.add(Layer::Grid, Shape::Lines((1..size).flat_map(across).collect(), LIGHT_LINE));
        figure.add(Layer::Grid, Shape::Lines([0, size].map(across).concat(), HEAVY_LINE));
        figure
    }

    pub fn add(&mut self, layer: Layer, shape: Shape) {
        self.marks.push((layer, Mark { shape, number: self.rule }));
    }

    pub fn centre(&self, cell: usize) -> Point {
        Point::new((cell % self.size) as f32 + 0.5, (cell / self.size) as f32 + 0.5)
    }

    pub fn middle_of(&self, cells: &[usize]) -> Point {
        let sum = cells.iter().fold(Point::default(), |sum, &cell| sum + self.centre(cell));
        sum * (1.0 / cells.len() as f32)
    }

    pub fn has_labels(&self) -> bool {
        !self.labels.is_empty()
    }

    /// `wanted`, or the least size that is allowed.
    pub fn type_size(&mut self, wanted: f32) -> f32 {
        self.is_cramped |= self.least_type > wanted * MOST_ENLARGEMENT;
        wanted.max(self.least_type)
    }

    pub fn write(&mut self, centre: Point, size: f32, colour: Colour, words: impl ToString) {
        let text = Text::centred(centre, self.type_size(size), words);
        self.add(Layer::Signs, Shape::Text(Text { colour, ..text }));
    }

    /// Heavy lines between boxes or regions. A second set of them is drawn as outlines.
    pub fn borders(&mut self, groups: &[Group], is_first: bool) {
        const SECOND: Stroke = Stroke::square(Colour(0x2060c0), 0.035);

        let regions = layout::numbered(self.size, groups);
        let mut sides = Vec::new();
        for [one, other] in layout::pairs(self.size, &layout::SIDE_BY_SIDE) {
            if regions[one] != regions[other] {
                let middle = self.middle_of(&[one, other]);
                let half = (self.centre(other) - middle).quarter_turn();
                sides.push(vec![middle - half, middle + half]);
            }
        }
        if is_first {
            self.add(Layer::Grid, Shape::Lines(sides, HEAVY_LINE));
        }
        for group in groups {
            if !is_first {
                self.outline(group, SECOND);
            }
            if !layout::is_connected(self.size, group) {
                self.label_pieces(group, "");
            }
        }
    }

    pub fn shade(&mut self, cells: &[usize], colour: Colour) {
        for &cell in cells {
            // A second shade leaves a frame of the first.
            let inset =
                if *self.shades.entry(cell).or_insert(colour) == colour { 0.0 } else { 0.2 };
            let corner = self.centre(cell) - Point::new(0.5 - inset, 0.5 - inset);
            let side = 1.0 - 2.0 * inset;
            self.add(Layer::Shading, Shape::rectangle(corner, side, side, colour));
        }
    }

    /// The points of a line through the cells, beside any that is there already.
    pub fn route(&mut self, cells: &[usize]) -> Vec<Point> {
        let is_shared = |pair: &[usize]| self.lines[pair[0]].min(self.lines[pair[1]]);
        let earlier = cells.windows(2).map(is_shared).max().unwrap_or(0);
        let steps = [0.0, 1.0, -1.0, 2.0, -2.0][earlier % 5];
        // This direction is along no line of cells, straight or diagonal.
        let offset = Point::new(1.3, 0.7) * (steps * LINE_SPACING);
        for &cell in cells {
            self.lines[cell] += 1;
        }
        cells.iter().map(|&cell| self.centre(cell) + offset).collect()
    }

    pub fn line(&mut self, cells: &[usize], stroke: Stroke) -> Vec<Point> {
        let points = self.route(cells);
        let shape = match points[..] {
            [only] => Shape::Circle(only, stroke.width, stroke.colour, None),
            _ => Shape::Lines(vec![points.clone()], stroke),
        };
        self.add(Layer::Lines, shape);
        points
    }

    /// A number on a line, between its first two cells.
    pub fn number_on(&mut self, points: &[Point], number: u32) {
        let second = points.get(1).copied().unwrap_or(points[0] + Point::new(0.6, 0.6));
        self.badge((points[0] + second) * 0.5, Colour::WHITE, &number.to_string());
    }

    /// A place for a sign at `point`, or beside it if another stands there.
    pub fn place_for_sign(&mut self, point: Point) -> Point {
        let earlier = self.take(point);
        let is_on_a_row_line = point.y.fract() == 0.0;
        let along = if is_on_a_row_line { Point::new(0.3, 0.0) } else { Point::new(0.0, 0.3) };
        point + along * [0.0, 1.0, -1.0][earlier % 3]
    }

    fn take(&mut self, point: Point) -> usize {
        let count = self.taken.entry(in_halves(point)).or_insert(0);
        *count += 1;
        *count - 1
    }

    /// A dot, perhaps with a number in it.
    pub fn badge(&mut self, point: Point, fill: Colour, words: &str) {
        const DOT_RADIUS: f32 = 0.12;
        const TYPE_SIZE: f32 = 0.24;

        let centre = self.place_for_sign(point);
        let radius = match words.len() {
            0 => DOT_RADIUS,
            figures => self.type_size(TYPE_SIZE) * (0.42 + 0.2 * figures as f32),
        };
        self.add(Layer::Signs, Shape::Circle(centre, radius, fill, Some(OUTLINE)));
        if !words.is_empty() {
            let ink = if fill == Colour::BLACK { Colour::WHITE } else { Colour::BLACK };
            self.write(centre, TYPE_SIZE, ink, words);
        }
    }

    /// The point between two cells, which a thin line joins unless they share a side.
    pub fn between(&mut self, cells: [usize; 2]) -> Point {
        const TIE: Stroke = Stroke::round(Colour(0x404040), 0.025).dashed(&[0.5, 3.0]);

        let [from, to] = cells.map(|cell| self.centre(cell));
        if (to - from).length() <= 1.0 {
            return (from + to) * 0.5;
        }
        let direction = (to - from).direction();
        let ends = vec![from + direction * 0.3, to - direction * 0.3];
        self.add(Layer::Lines, Shape::Lines(vec![ends], TIE));
        // The middle of a longer line may be that of a cell.
        from + direction * (0.5 / direction.x.abs().max(direction.y.abs()))
    }

    /// The two strokes of an arrow's head.
    pub fn arrowhead(
        &mut self,
        from: Point,
        tip: Point,
        length: f32,
        stroke: Stroke,
        layer: Layer,
    ) {
        let back = (from - tip).direction() * length;
        let aside = back.quarter_turn() * 0.7;
        let head = vec![tip + back + aside, tip, tip + back - aside];
        self.add(layer, Shape::Lines(vec![head], stroke));
    }

    /// A dashed outline, with `label` in its first corner.
    pub fn cage(&mut self, cells: &[usize], label: &str) {
        self.outline(cells, CAGE_LINE);
        if !layout::is_connected(self.size, cells) {
            self.label_pieces(cells, label);
        } else if let Some(&first) = cells.iter().min().filter(|_| !label.is_empty()) {
            self.label(first, label);
        }
    }

    /// `a`, `b` and so on, and then `a2`, `b2`: for things that belong together but lie apart.
    pub fn next_letter(&mut self) -> String {
        let letter = char::from(b'a' + (self.letters_used % 26) as u8);
        let round = self.letters_used / 26;
        self.letters_used += 1;
        if round == 0 { letter.to_string() } else { format!("{letter}{}", round + 1) }
    }

    /// A letter shows which pieces belong together.
    fn label_pieces(&mut self, cells: &[usize], label: &str) {
        let letter = self.next_letter();
        for piece in layout::pieces(self.size, cells) {
            self.label(piece.into_iter().min().unwrap_or(0), &format!("{label}{letter}"));
        }
    }

    /// Small text in a cell's top left corner.
    pub fn label(&mut self, cell: usize, words: &str) {
        self.labels.push((cell, words.to_owned(), self.rule));
    }

    fn outline(&mut self, cells: &[usize], stroke: Stroke) {
        let size = self.size;
        let depth = cells.iter().map(|&cell| self.cages[cell]).max().unwrap_or(0);
        let inset = CAGE_INSET + CAGE_SPACING * (depth % 4) as f32;
        let mut is_inside = vec![false; size * size];
        for &cell in cells {
            is_inside[cell] = true;
            self.cages[cell] = depth + 1;
        }
        let holds = |Point { x, y }: Point| {
            let on_grid = |at: f32| (0.0..size as f32).contains(&at);
            on_grid(x) && on_grid(y) && is_inside[y as usize * size + x as usize]
        };
        let mut sides = Vec::new();
        for centre in cells.iter().map(|&cell| self.centre(cell)) {
            let directions = [(0.0, -1.0), (1.0, 0.0), (0.0, 1.0), (-1.0, 0.0)];
            for out in directions.map(|(x, y)| Point::new(x, y)) {
                // At each end the outline turns in, goes straight on, or turns out.
                let end = |along: Point| {
                    let reach = match (holds(centre + along), holds(centre + along + out)) {
                        (false, _) => 0.5 - inset,
                        (true, false) => 0.5,
                        (true, true) => 0.5 + inset,
                    };
                    centre + out * (0.5 - inset) + along * reach
                };
                if !holds(centre + out) {
                    sides.push(vec![end(out.quarter_turn()), end(out.quarter_turn() * -1.0)]);
                }
            }
        }
        self.add(Layer::Grid, Shape::Lines(sides, stroke));
    }

    /// Writes a clue outside the grid, one `step` before `cell`, and returns where it stands.
    pub fn outer_clue(&mut self, cell: usize, step: Point, words: &str) -> Point {
        const ROOM: f32 = 0.85;

        let mut centre = self.centre(cell) - step;
        let end = self.size as f32;
        let beyond = |at: f32| f32::from(at > end) - f32::from(at < 0.0);
        let outwards = Point::new(beyond(centre.x), beyond(centre.y));
        let earlier = self.take(centre) as f32;
        // A clue for a diagonal stays on its line.
        centre =
            centre + (if step.length() > 1.0 { step * -1.0 } else { outwards }) * (earlier * ROOM);
        let reach = [-centre.x, -centre.y, centre.x - end, centre.y - end];
        for (margin, reach) in self.margins.iter_mut().zip(reach) {
            *margin = margin.max(reach + ROOM / 2.0);
        }
        let size = OUTER_CLUE_SIZE * if words.len() > 2 { 0.8 } else { 1.0 };
        self.write(centre, size, Colour::BLACK, words);
        centre
    }

    /// All that has been drawn, from the back to the front.
    pub fn finish(&mut self) -> Vec<Mark> {
        let mut used = HashMap::new();
        for (cell, words, rule) in std::mem::take(&mut self.labels) {
            self.rule = rule;
            let size = self.type_size(LABEL_SIZE);
            let corner = self.centre(cell) - Point::new(0.5, 0.5);
            let has_a_sign = self.taken.contains_key(&in_halves(corner));
            let indent = used.entry(cell).or_insert(if has_a_sign { 0.28 } else { 0.0 });
            let width = words.chars().count() as f32 * Text::DIGIT_WIDTH * size + LABEL_MARGIN;
            let height = Text::DIGIT_HEIGHT * size + LABEL_MARGIN;
            let at = corner + Point::new(LABEL_MARGIN + *indent, LABEL_MARGIN);
            *indent += width + LABEL_MARGIN;
            // The label makes a gap in its cage's outline.
            let paper = self.shades.get(&cell).copied().unwrap_or(Colour::WHITE);
            self.add(Layer::Grid, Shape::rectangle(at, width, height, paper));
            let baseline = at + Point::new(LABEL_MARGIN / 2.0, height - LABEL_MARGIN / 2.0);
            self.add(Layer::Signs, Shape::Text(Text::new(baseline, size, words)));
        }
        self.marks.sort_by_key(|(layer, _)| *layer);
        self.marks.drain(..).map(|(_, mark)| mark).collect()
    }
}

fn in_halves(point: Point) -> (i32, i32) {
    ((point.x * 2.0).round() as i32, (point.y * 2.0).round() as i32)
}
