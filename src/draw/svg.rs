//! A page as SVG.

use quick_xml::escape::escape;

use super::shape::{Align, Colour, Mark, Page, Point, Shape, Stroke};

/// A browser finds a font for anything that XML can hold.
pub fn can_show(symbol: char) -> bool {
    !matches!(symbol, '\u{fffe}' | '\u{ffff}')
}

/// A mark's number is written as the attribute `number_name`.
pub fn write(title: &str, page: &Page, number_name: &str) -> String {
    let Page { width, height, marks } = page;
    let title = escape(title);
    let marks: String = marks.iter().map(|mark| element(mark, number_name)).collect();
    format!(
        r#"<svg xmlns="http://www.w3.org/2000/svg" width="{width:.1}" height="{height:.1}" viewBox="0 0 {width:.1} {height:.1}" font-family="'DejaVu Sans Condensed', Helvetica, Arial, sans-serif">
<title>{title}</title>
<rect width="{width:.1}" height="{height:.1}" fill="white"/>
{marks}</svg>
"#
    )
}

fn element(Mark { shape, number }: &Mark, number_name: &str) -> String {
    let number = number.map(|number| format!(r#" {number_name}="{number}""#)).unwrap_or_default();
    match shape {
        Shape::Lines(paths, stroke) => {
            let paths: String = paths.iter().map(|points| path(points)).collect();
            format!("<path{number} d=\"{paths}\" fill=\"none\"{}/>\n", outline(Some(*stroke)))
        }
        Shape::Polygon(points, fill, stroke) => format!(
            "<path{number} d=\"{}Z\" fill=\"{}\"{}/>\n",
            path(points),
            colour(*fill),
            outline(*stroke)
        ),
        Shape::Circle(Point { x, y }, radius, fill, stroke) => format!(
            "<circle{number} cx=\"{x:.2}\" cy=\"{y:.2}\" r=\"{radius:.2}\" fill=\"{}\"{}/>\n",
            colour(*fill),
            outline(*stroke)
        ),
        Shape::Text(text) => format!(
            "<text{number} x=\"{:.2}\" y=\"{:.2}\" font-size=\"{:.2}\" font-weight=\"{}\" text-anchor=\"{}\" fill=\"{}\">{}</text>\n",
            text.at.x,
            text.at.y,
            text.size,
            if text.is_bold { "bold" } else { "normal" },
            if text.align == Align::Centre { "middle" } else { "start" },
            colour(text.colour),
            escape(&text.words),
        ),
    }
}

fn path(points: &[Point]) -> String {
    let points: Vec<String> =
        points.iter().map(|Point { x, y }| format!("{x:.2} {y:.2}")).collect();
    format!("M{}", points.join("L"))
}

fn colour(Colour(rgb): Colour) -> String {
    format!("#{rgb:06x}")
}

fn outline(stroke: Option<Stroke>) -> String {
    let Some(stroke) = stroke else { return String::new() };
    let (cap, join) = if stroke.is_round { ("round", "round") } else { ("square", "miter") };
    let mut attributes = format!(
        r#" stroke="{}" stroke-width="{:.2}" stroke-linecap="{cap}" stroke-linejoin="{join}""#,
        colour(stroke.colour),
        stroke.width
    );
    if !stroke.dashes.is_empty() {
        let dashes = stroke.dashes.iter().map(|length| format!("{:.2}", length * stroke.width));
        attributes += &format!(r#" stroke-dasharray="{}""#, dashes.collect::<Vec<_>>().join(" "));
    }
    attributes
}
