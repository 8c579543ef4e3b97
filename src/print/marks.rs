//! What a page is made of. Lengths are in points, from its top left corner.

#[derive(Clone, Copy)]
pub struct Point {
    pub x: f32,
    pub y: f32,
}

pub struct Page {
    pub width: f32,
    pub height: f32,
    /// From the back to the front.
    pub marks: Vec<Mark>,
}

pub enum Mark {
    /// Straight lines with square ends, in one style.
    Lines {
        ends: Vec<[Point; 2]>,
        width: f32,
        grey: f32,
        dash: Option<f32>,
    },
    Patch {
        corner: Point,
        width: f32,
        height: f32,
        grey: f32,
    },
    /// `at` is on the baseline.
    Text {
        at: Point,
        size: f32,
        style: Style,
        text: String,
    },
}

pub const BLACK: f32 = 0.0;
pub const WHITE: f32 = 1.0;

#[derive(Clone, Copy, PartialEq)]
pub struct Style {
    pub is_bold: bool,
    /// Only for numbers, whose width is known.
    pub is_centred: bool,
    pub grey: f32,
}

/// Helvetica's digits, in parts of the font's size.
pub const DIGIT_WIDTH: f32 = 0.556;
pub const DIGIT_HEIGHT: f32 = 0.703;

impl Style {
    pub const PLAIN: Self = Self { is_bold: false, is_centred: false, grey: BLACK };
    pub const BOLD: Self = Self { is_bold: true, ..Self::PLAIN };

    pub const fn centred(self) -> Self {
        Self { is_centred: true, ..self }
    }
}
