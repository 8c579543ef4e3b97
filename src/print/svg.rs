//! A page as SVG.

use quick_xml::escape::escape;

use super::marks::{Mark, Page, Point};

/// A browser finds a font for anything that XML can hold.
pub fn can_show(symbol: char) -> bool {
    !matches!(symbol, '\u{fffe}' | '\u{ffff}')
}

pub fn write(title: &str, Page { width, height, marks }: &Page) -> String {
    let title = escape(if title.is_empty() { "Sudoku" } else { title });
    let marks: String = marks.iter().map(element).collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" viewBox="0 0 {width} {height}" font-family="Helvetica, Arial, sans-serif">
<title>{title}</title>
<rect width="{width}" height="{height}" fill="white"/>
{marks}</svg>
"#
    )
}

fn element(mark: &Mark) -> String {
    let colour = |grey: f32| format!("#{0:02x}{0:02x}{0:02x}", (grey * 255.0) as u8);
    let element = match mark {
        Mark::Lines { ends, width, grey, dash } => {
            let line = |[from, to]: &[Point; 2]| {
                format!("M{:.2} {:.2}L{:.2} {:.2}", from.x, from.y, to.x, to.y)
            };
            let (path, colour) = (ends.iter().map(line).collect::<String>(), colour(*grey));
            let dash =
                dash.map(|dash| format!(r#" stroke-dasharray="{dash:.2}""#)).unwrap_or_default();
            format!(
                r#"<path d="{path}" stroke="{colour}" stroke-width="{width:.2}" stroke-linecap="square"{dash}/>"#
            )
        }
        Mark::Patch { corner: Point { x, y }, width, height, grey } => format!(
            r#"<rect x="{x:.2}" y="{y:.2}" width="{width:.2}" height="{height:.2}" fill="{}"/>"#,
            colour(*grey)
        ),
        Mark::Text { at: Point { x, y }, size, style, text } => format!(
            r#"<text x="{x:.2}" y="{y:.2}" font-size="{size:.2}" font-weight="{}" text-anchor="{}" fill="{}">{}</text>"#,
            if style.is_bold { "bold" } else { "normal" },
            if style.is_centred { "middle" } else { "start" },
            colour(style.grey),
            escape(text),
        ),
    };
    element + "\n"
}
