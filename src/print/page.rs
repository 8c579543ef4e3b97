//! Where the puzzles, their captions, the title and the page's number go.

use super::figure::Figure;
use super::marks::{Mark, Page, Point, Style};
use super::{Booklet, Paper, PerPage};
use crate::prose::capitalised;

/// 17 mm, which any home printer reaches. The page's number stands in the middle of the lower one.
const MARGIN: f32 = 48.0;
const GUTTER: f32 = 24.0;
const TITLE_SIZE: f32 = 18.0;
const TITLE_HEIGHT: f32 = 32.0;
const CAPTION_SIZE: f32 = 11.0;
const CAPTION_HEIGHT: f32 = 18.0;
const PAGE_NUMBER_SIZE: f32 = 10.0;
const CARD_SIDE: f32 = 450.0;
const CARD_MARGIN: f32 = 8.0;

/// The puzzles' pages, and then those of the answer key.
pub fn pages(booklet: &Booklet, figures: &[Figure]) -> impl Iterator<Item = Page> {
    let PerPage(per_page) =
        booklet.per_page.unwrap_or(PerPage(if figures.len() == 1 { 1 } else { 4 }));
    let per_page = usize::from(per_page);
    let parts = [false].into_iter().chain(booklet.answer_key.then_some(true));
    let groups = parts.flat_map(move |is_key| {
        figures
            .chunks(per_page)
            .enumerate()
            .map(move |(at, group)| (is_key, at * per_page + 1, group))
    });
    groups.zip(1..).map(move |((is_key, first, group), page_number)| {
        let mut page = blank_page(booklet, page_number);
        let slots = slots(&page, per_page, !booklet.title.is_empty());
        for ((figure, number), (corner, side)) in group.iter().zip(first..).zip(slots) {
            let noun = if is_key { "Solution" } else { "Puzzle" };
            let difficulty = figure.difficulty.map(|name| format!(" · {}", capitalised(name)));
            let text = format!("{noun} {number}{}", difficulty.unwrap_or_default());
            let at = Point { y: corner.y - (CAPTION_HEIGHT - CAPTION_SIZE), ..corner };
            page.marks.push(Mark::Text { at, size: CAPTION_SIZE, style: Style::PLAIN, text });
            figure.draw(corner, side, is_key, &mut page.marks);
        }
        page
    })
}

/// One puzzle with no paper round it.
pub fn card(title: &str, figure: &Figure) -> Page {
    let top = CARD_MARGIN + if title.is_empty() { 0.0 } else { TITLE_HEIGHT };
    let mut marks = Vec::from_iter(heading(title, CARD_MARGIN, CARD_SIDE));
    figure.draw(Point { x: CARD_MARGIN, y: top }, CARD_SIDE, false, &mut marks);
    Page { width: CARD_SIDE + 2.0 * CARD_MARGIN, height: top + CARD_SIDE + CARD_MARGIN, marks }
}

fn blank_page(booklet: &Booklet, number: usize) -> Page {
    let (width, height) = match booklet.paper {
        Paper::A4 => (595.28, 841.89),
        Paper::Letter => (612.0, 792.0),
    };
    let mut marks = Vec::from_iter(heading(&booklet.title, MARGIN, width - 2.0 * MARGIN));
    marks.push(Mark::Text {
        at: Point { x: width / 2.0, y: height - MARGIN * 0.75 },
        size: PAGE_NUMBER_SIZE,
        style: Style::PLAIN.centred(),
        text: number.to_string(),
    });
    Page { width, height, marks }
}

/// The title, small enough to fit in `width`.
fn heading(title: &str, margin: f32, width: f32) -> Option<Mark> {
    // No small letter but m and w is wider than this part of the font's size, and nothing than all of it.
    const NARROW: f32 = 0.62;

    let is_narrow = |symbol| matches!(symbol, ' ' | '0'..='9' | 'a'..='l' | 'n'..='v' | 'x'..='z');
    let length: f32 =
        title.chars().map(|symbol| if is_narrow(symbol) { NARROW } else { 1.0 }).sum();
    (!title.is_empty()).then(|| Mark::Text {
        at: Point { x: margin, y: margin + TITLE_SIZE * 0.8 },
        size: TITLE_SIZE.min(width / length),
        style: Style::BOLD,
        text: title.to_owned(),
    })
}

/// The corner and the side of each grid on a page, in reading order.
fn slots(page: &Page, count: usize, has_title: bool) -> impl Iterator<Item = (Point, f32)> + use<> {
    let columns = if count > 2 { 2 } else { 1 };
    let top = MARGIN + if has_title { TITLE_HEIGHT } else { 0.0 };
    let across = (page.width - 2.0 * MARGIN + GUTTER) / columns as f32;
    let down = (page.height - top - MARGIN) / (count / columns) as f32;
    let side = (across - GUTTER).min(down - CAPTION_HEIGHT - GUTTER / 2.0);
    (0..count).map(move |slot| {
        let x = MARGIN + (slot % columns) as f32 * across + (across - GUTTER - side) / 2.0;
        let spare = down - CAPTION_HEIGHT - side;
        (Point { x, y: top + (slot / columns) as f32 * down + CAPTION_HEIGHT + spare / 4.0 }, side)
    })
}
