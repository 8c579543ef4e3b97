//! Pages as PDF, with just the glyphs that they use.

use std::collections::BTreeMap;

use miniz_oxide::deflate::{CompressionLevel, compress_to_vec_zlib};
use pdf_writer::types::{
    CidFontType, FontFlags, LineCapStyle, LineJoinStyle, SystemInfo, UnicodeCmap,
};
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;

use super::font::Font;
use super::shape::{Align, Colour, Page, Point, Shape, Stroke, Text};

/// What pages call the plain font and the bold one.
const FONT_NAMES: [Name<'_>; 2] = [Name(b"Plain"), Name(b"Bold")];
const IDENTITY: SystemInfo<'_> =
    SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };
/// A PDF measures glyphs in thousandths of the font's size.
const GLYPH_UNITS: f32 = 1000.0;

pub struct Document {
    pdf: Pdf,
    ids: Ref,
    tree: Ref,
    pages: Vec<Ref>,
    subsets: [Subset; 2],
}

/// The glyphs of one font that have been used so far.
struct Subset {
    id: Ref,
    glyphs: GlyphRemapper,
    symbols: BTreeMap<u16, char>,
}

impl Document {
    pub fn new(title: &str) -> Self {
        let mut pdf = Pdf::new();
        let mut ids = Ref::new(1);
        let tree = ids.bump();
        pdf.catalog(ids.bump()).pages(tree);
        pdf.document_info(ids.bump()).title(TextStr(title));
        let subset =
            |()| Subset { id: ids.bump(), glyphs: GlyphRemapper::new(), symbols: BTreeMap::new() };
        let subsets = [(); 2].map(subset);
        Self { pdf, ids, tree, pages: Vec::new(), subsets }
    }

    pub fn add(&mut self, page: &Page) {
        let mut pen = Pen { content: Content::new(), height: page.height };
        for mark in &page.marks {
            pen.draw(&mark.shape, &mut self.subsets);
        }
        let contents = self.add_stream(&pen.content.finish());
        let id = self.ids.bump();
        let mut entry = self.pdf.page(id);
        entry.parent(self.tree).contents(contents);
        entry.media_box(Rect::new(0.0, 0.0, page.width, page.height));
        let fonts = FONT_NAMES.into_iter().zip(self.subsets.iter().map(|subset| subset.id));
        entry.resources().fonts().pairs(fonts);
        entry.finish();
        self.pages.push(id);
    }

    pub fn finish(mut self) -> Vec<u8> {
        self.embed(false);
        self.embed(true);
        self.pdf.pages(self.tree).count(self.pages.len() as i32).kids(self.pages);
        self.pdf.finish()
    }

    fn add_stream(&mut self, bytes: &[u8]) -> Ref {
        let id = self.ids.bump();
        let compressed = compress_to_vec_zlib(bytes, CompressionLevel::BestSpeed as u8);
        self.pdf.stream(id, &compressed).filter(Filter::FlateDecode);
        id
    }

    fn embed(&mut self, is_bold: bool) {
        let font = Font::get(is_bold);
        let Subset { id, glyphs, symbols } = &self.subsets[usize::from(is_bold)];
        let id = *id;
        let file = subsetter::subset(font.file, 0, glyphs).expect("the font is sound");
        let width = |glyph| font.advance(GlyphId(glyph)) * GLYPH_UNITS;
        let widths: Vec<f32> = glyphs.remapped_gids().map(width).collect();
        let mut to_unicode = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        for (&glyph, &symbol) in symbols {
            to_unicode.pair(glyph, symbol);
        }
        // Six capitals mark a subset. Different ones need different tags, for files that are merged.
        let sum = miniz_oxide::mz_adler32_oxide(1, &file);
        let tag: String =
            (0..6).map(|at| char::from(b'A' + (sum >> (5 * at)) as u8 % 26)).collect();
        let name = format!("{tag}+{}", font.name);
        let name = Name(name.as_bytes());

        let file = self.add_stream(&file);
        let to_unicode = self.add_stream(&to_unicode.finish());
        let descendant = self.ids.bump();
        let descriptor = self.ids.bump();
        self.pdf
            .type0_font(id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);
        self.pdf
            .cid_font(descendant)
            .subtype(CidFontType::Type2)
            .base_font(name)
            .system_info(IDENTITY)
            .font_descriptor(descriptor)
            .cid_to_gid_map_predefined(Name(b"Identity"))
            .widths()
            .consecutive(0, widths);
        let units = |length: i16| font.in_ems(length) * GLYPH_UNITS;
        let bounds = font.face.global_bounding_box();
        let [left, bottom, right, top] =
            [bounds.x_min, bounds.y_min, bounds.x_max, bounds.y_max].map(units);
        self.pdf
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(left, bottom, right, top))
            .italic_angle(0.0)
            .ascent(units(font.face.ascender()))
            .descent(units(font.face.descender()))
            .cap_height(Text::DIGIT_HEIGHT * GLYPH_UNITS)
            .stem_v(if is_bold { 160.0 } else { 85.0 })
            .font_file2(file);
    }
}

struct Pen {
    content: Content,
    height: f32,
}

/// Hundredths of a point are fine enough, and much shorter.
fn rounded(length: f32) -> f32 {
    (length * 100.0).round() / 100.0
}

impl Pen {
    /// A PDF measures upwards.
    fn place(&self, point: Point) -> (f32, f32) {
        (rounded(point.x), rounded(self.height - point.y))
    }

    fn draw(&mut self, shape: &Shape, subsets: &mut [Subset; 2]) {
        match shape {
            Shape::Lines(paths, stroke) => {
                self.set_stroke(stroke);
                for points in paths {
                    self.trace(points);
                }
                self.content.stroke();
            }
            Shape::Polygon(points, fill, outline) => {
                self.paint(*fill, outline.as_ref(), |pen| pen.trace(points));
            }
            Shape::Circle(centre, radius, fill, outline) => {
                self.paint(*fill, outline.as_ref(), |pen| pen.trace_circle(*centre, *radius));
            }
            Shape::Text(text) => self.write(text, &mut subsets[usize::from(text.is_bold)]),
        }
    }

    fn paint(&mut self, fill: Colour, outline: Option<&Stroke>, trace: impl FnOnce(&mut Self)) {
        self.set_fill(fill);
        if let Some(stroke) = outline {
            self.set_stroke(stroke);
        }
        trace(self);
        match outline {
            Some(_) => self.content.close_fill_nonzero_and_stroke(),
            None => self.content.fill_nonzero(),
        };
    }

    fn trace(&mut self, points: &[Point]) {
        for (at, &point) in points.iter().enumerate() {
            let (x, y) = self.place(point);
            if at == 0 {
                self.content.move_to(x, y)
            } else {
                self.content.line_to(x, y)
            };
        }
    }

    fn trace_circle(&mut self, centre: Point, radius: f32) {
        /// Where the handles of a curve stand, to make it a quarter of a circle.
        const HANDLE: f32 = 0.5523;

        let mut from = Point::new(radius, 0.0);
        self.trace(&[centre + from]);
        for _ in 0..4 {
            let to = from.quarter_turn();
            let [first, second, end] =
                [from + to * HANDLE, to + from * HANDLE, to].map(|it| self.place(centre + it));
            self.content.cubic_to(first.0, first.1, second.0, second.1, end.0, end.1);
            from = to;
        }
    }

    fn write(&mut self, text: &Text, subset: &mut Subset) {
        let font = Font::get(text.is_bold);
        let mut codes = Vec::new();
        for symbol in text.words.chars() {
            let code = subset.glyphs.remap(font.glyph(symbol).0);
            subset.symbols.entry(code).or_insert(symbol);
            codes.extend(code.to_be_bytes());
        }
        let indent = match text.align {
            Align::Left => 0.0,
            Align::Centre => font.width(&text.words, text.size) / 2.0,
        };
        let (x, y) = self.place(text.at - Point::new(indent, 0.0));
        self.set_fill(text.colour);
        let name = FONT_NAMES[usize::from(text.is_bold)];
        self.content.begin_text().set_font(name, rounded(text.size)).next_line(x, y);
        self.content.show(Str(&codes)).end_text();
    }

    fn set_fill(&mut self, colour: Colour) {
        match channels(colour) {
            [red, green, blue] if red == green && green == blue => self.content.set_fill_gray(red),
            [red, green, blue] => self.content.set_fill_rgb(red, green, blue),
        };
    }

    fn set_stroke(&mut self, stroke: &Stroke) {
        // A press prints grey with black ink alone, and the same grey in RGB with all its inks.
        match channels(stroke.colour) {
            [red, green, blue] if red == green && green == blue => {
                self.content.set_stroke_gray(red)
            }
            [red, green, blue] => self.content.set_stroke_rgb(red, green, blue),
        };
        let (cap, join) = match stroke.is_round {
            true => (LineCapStyle::RoundCap, LineJoinStyle::RoundJoin),
            false => (LineCapStyle::ProjectingSquareCap, LineJoinStyle::MiterJoin),
        };
        let dashes = stroke.dashes.iter().map(|length| rounded(length * stroke.width));
        self.content.set_line_width(rounded(stroke.width)).set_dash_pattern(dashes, 0.0);
        self.content.set_line_cap(cap).set_line_join(join);
    }
}

fn channels(Colour(rgb): Colour) -> [f32; 3] {
    let [_, red, green, blue] = rgb.to_be_bytes();
    [red, green, blue].map(|channel| rounded(f32::from(channel) / 255.0))
}
