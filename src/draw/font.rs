//! The typeface: DejaVu Sans Condensed, plain and bold.

use std::sync::LazyLock;

use ttf_parser::{Face, GlyphId};

pub struct Font {
    pub name: &'static str,
    pub file: &'static [u8],
    pub face: Face<'static>,
}

/// The plain font and the bold one.
pub static FONTS: LazyLock<[Font; 2]> = LazyLock::new(|| {
    let font = |name, file| Font { name, file, face: Face::parse(file, 0).expect("it is a font") };
    [
        font("DejaVuSansCondensed", dejavu::sans_condensed::regular()),
        font("DejaVuSansCondensed-Bold", dejavu::sans_condensed::bold()),
    ]
});

impl Font {
    pub fn get(is_bold: bool) -> &'static Self {
        &FONTS[usize::from(is_bold)]
    }

    pub fn glyph(&self, symbol: char) -> GlyphId {
        self.face.glyph_index(symbol).unwrap_or_default()
    }

    /// A length of the font's own, in parts of its size.
    pub fn in_ems(&self, length: impl Into<f32>) -> f32 {
        length.into() / f32::from(self.face.units_per_em())
    }

    pub fn advance(&self, glyph: GlyphId) -> f32 {
        self.in_ems(self.face.glyph_hor_advance(glyph).unwrap_or(0))
    }

    pub fn width(&self, text: &str, size: f32) -> f32 {
        text.chars().map(|symbol| self.advance(self.glyph(symbol))).sum::<f32>() * size
    }

    /// Breaks `text` into lines no wider than `width`, unless one word is.
    pub fn wrap(&self, text: &str, size: f32, width: f32) -> Vec<String> {
        let mut lines: Vec<String> = Vec::new();
        for word in text.split(' ') {
            match lines.last_mut() {
                Some(line) if self.width(&format!("{line} {word}"), size) <= width => {
                    line.push(' ');
                    line.push_str(word);
                }
                _ => lines.push(word.to_owned()),
            }
        }
        lines
    }
}

/// Letters are set one after another from the left, which would garble Hebrew, Arabic and the like.
pub fn can_show(symbol: char) -> bool {
    let needs_shaping = matches!(symbol, '\u{590}'..='\u{fff}' | '\u{fb1d}'..='\u{feff}');
    !needs_shaping && FONTS.iter().all(|font| font.face.glyph_index(symbol).is_some())
}
