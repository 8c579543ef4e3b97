//! What a page is made of. `x` runs to the right, and `y` downwards.

use std::ops::{Add, Mul, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

impl Point {
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    pub fn length(self) -> f32 {
        self.x.hypot(self.y)
    }

    /// The same direction, with a length of 1.
    pub fn direction(self) -> Self {
        self * (1.0 / self.length().max(f32::EPSILON))
    }

    pub fn quarter_turn(self) -> Self {
        Self::new(-self.y, self.x)
    }
}

impl Add for Point {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

/// `0xRRGGBB`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Colour(pub u32);

impl Colour {
    pub const BLACK: Self = Self(0x000000);
    pub const WHITE: Self = Self(0xffffff);
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stroke {
    pub colour: Colour,
    pub width: f32,
    /// The lengths that are drawn and left out in turn, in widths of the line.
    pub dashes: &'static [f32],
    /// Whether its ends and corners are round, and not square.
    pub is_round: bool,
}

impl Stroke {
    pub const fn round(colour: Colour, width: f32) -> Self {
        Self { colour, width, dashes: &[], is_round: true }
    }

    pub const fn square(colour: Colour, width: f32) -> Self {
        Self { colour, width, dashes: &[], is_round: false }
    }

    pub const fn dashed(self, dashes: &'static [f32]) -> Self {
        Self { dashes, ..self }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Align {
    Left,
    Centre,
}

#[derive(Clone, Debug)]
pub struct Text {
    /// On the baseline.
    pub at: Point,
    pub size: f32,
    pub is_bold: bool,
    pub align: Align,
    pub colour: Colour,
    pub words: String,
}

impl Text {
    /// The width and the height of a digit, in parts of the font's size.
    pub const DIGIT_WIDTH: f32 = 0.572;
    pub const DIGIT_HEIGHT: f32 = 0.729;

    pub fn new(at: Point, size: f32, words: impl ToString) -> Self {
        let words = words.to_string();
        Self { at, size, is_bold: false, align: Align::Left, colour: Colour::BLACK, words }
    }

    /// Digits or capitals with their middle at `centre`.
    pub fn centred(centre: Point, size: f32, words: impl ToString) -> Self {
        let baseline = centre + Point::new(0.0, size * Self::DIGIT_HEIGHT / 2.0);
        Self { align: Align::Centre, ..Self::new(baseline, size, words) }
    }

    pub fn bold(self) -> Self {
        Self { is_bold: true, ..self }
    }
}

#[derive(Clone, Debug)]
pub enum Shape {
    /// Each is a path through its points.
    Lines(Vec<Vec<Point>>, Stroke),
    Polygon(Vec<Point>, Colour, Option<Stroke>),
    /// A centre, a radius, a filling and an outline.
    Circle(Point, f32, Colour, Option<Stroke>),
    Text(Text),
}

impl Shape {
    pub fn rectangle(corner: Point, width: f32, height: f32, fill: Colour) -> Self {
        let corners = [(0.0, 0.0), (width, 0.0), (width, height), (0.0, height)];
        Self::Polygon(corners.map(|(x, y)| corner + Point::new(x, y)).to_vec(), fill, None)
    }

    /// The shape `scale` times as large, with its origin at `origin`, and no line under `least_line`.
    pub fn placed(self, origin: Point, scale: f32, least_line: f32) -> Self {
        let moved = |point: Point| origin + point * scale;
        let path = |points: Vec<Point>| points.into_iter().map(moved).collect();
        let scaled = |it: Stroke| Stroke { width: least_line.max(it.width * scale), ..it };
        match self {
            Self::Lines(paths, stroke) => {
                Self::Lines(paths.into_iter().map(path).collect(), scaled(stroke))
            }
            Self::Polygon(points, fill, outline) => {
                Self::Polygon(path(points), fill, outline.map(scaled))
            }
            Self::Circle(centre, radius, fill, outline) => {
                Self::Circle(moved(centre), radius * scale, fill, outline.map(scaled))
            }
            Self::Text(text) => {
                Self::Text(Text { at: moved(text.at), size: text.size * scale, ..text })
            }
        }
    }
}

#[derive(Clone, Debug)]
pub struct Mark {
    pub shape: Shape,
    /// What it belongs to, for a program that reads the SVG.
    pub number: Option<usize>,
}

impl From<Shape> for Mark {
    fn from(shape: Shape) -> Self {
        Self { shape, number: None }
    }
}

impl From<Text> for Mark {
    fn from(text: Text) -> Self {
        Shape::Text(text).into()
    }
}

/// Lengths are in points, from its top left corner.
pub struct Page {
    pub width: f32,
    pub height: f32,
    /// From the back to the front.
    pub marks: Vec<Mark>,
}
