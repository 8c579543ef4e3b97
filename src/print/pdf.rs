//! Pages as PDF, in Helvetica, which every reader has.

use encoding_rs::WINDOWS_1252;
use miniz_oxide::deflate::{CompressionLevel, compress_to_vec_zlib};
use pdf_writer::types::LineCapStyle;
use pdf_writer::{Content, Filter, Finish, Name, Pdf, Rect, Ref, Str, TextStr};

use super::marks::{DIGIT_WIDTH, Mark, Page, Point};
use crate::stop::{Stop, Stopped, poll};

/// The plain font and the bold one.
const FONTS: [Name<'_>; 2] = [Name(b"Helvetica"), Name(b"Helvetica-Bold")];

pub fn can_show(symbol: char) -> bool {
    let (_, _, is_unmappable) = WINDOWS_1252.encode(symbol.encode_utf8(&mut [0; 4]));
    !is_unmappable
}

pub fn write(
    title: &str,
    pages: impl Iterator<Item = Page>,
    stop: Stop<'_>,
) -> Result<Vec<u8>, Stopped> {
    let (mut pdf, mut ids) = (Pdf::new(), Ref::new(1));
    let [catalog, tree, info] = [(); 3].map(|()| ids.bump());
    let fonts = FONTS.map(|name| (name, ids.bump()));
    for (name, id) in fonts {
        pdf.type1_font(id).base_font(name).encoding_predefined(Name(b"WinAnsiEncoding"));
    }
    pdf.catalog(catalog).pages(tree);
    pdf.document_info(info).title(TextStr(if title.is_empty() { "Sudoku" } else { title }));

    let mut page_ids = Vec::new();
    for page in pages {
        poll(stop)?;
        let (id, contents) = (ids.bump(), ids.bump());
        let mut entry = pdf.page(id);
        entry
            .parent(tree)
            .media_box(Rect::new(0.0, 0.0, page.width, page.height))
            .contents(contents);
        entry.resources().fonts().pairs(fonts);
        entry.finish();
        let stream = compress_to_vec_zlib(&draw(&page), CompressionLevel::BestSpeed as u8);
        pdf.stream(contents, &stream).filter(Filter::FlateDecode);
        page_ids.push(id);
    }
    pdf.pages(tree).count(page_ids.len() as i32).kids(page_ids);
    Ok(pdf.finish())
}

fn draw(page: &Page) -> Vec<u8> {
    // A PDF measures upwards. Hundredths of a point are fine enough, and much shorter.
    let rounded = |length: f32| (length * 100.0).round() / 100.0;
    let placed = |point: Point| (rounded(point.x), rounded(page.height - point.y));
    let mut content = Content::new();
    for mark in &page.marks {
        match mark {
            Mark::Lines { ends, width, grey, dash } => {
                content.set_line_width(*width).set_stroke_gray(*grey).set_dash_pattern(*dash, 0.0);
                content.set_line_cap(LineCapStyle::ProjectingSquareCap);
                for [from, to] in ends.iter().map(|ends| ends.map(placed)) {
                    content.move_to(from.0, from.1).line_to(to.0, to.1);
                }
                content.stroke();
            }
            Mark::Patch { corner, width, height, grey } => {
                let (x, y) = placed(*corner);
                content.set_fill_gray(*grey).rect(x, y, *width, -height).fill_nonzero();
            }
            Mark::Text { at, size, style, text } => {
                let width = text.len() as f32 * DIGIT_WIDTH * size;
                let (x, y) = placed(Point {
                    x: at.x - if style.is_centred { width / 2.0 } else { 0.0 },
                    ..*at
                });
                content.set_fill_gray(style.grey).begin_text();
                content.set_font(FONTS[usize::from(style.is_bold)], rounded(*size)).next_line(x, y);
                content.show(Str(&WINDOWS_1252.encode(text).0)).end_text();
            }
        }
    }
    content.finish().into_vec()
}
