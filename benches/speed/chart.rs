//! The bar chart of the docs.

use crate::solver::Ratios;

const LEFT: f64 = 130.0;
const BARS: [(&str, &str); 3] = [
    ("sudoku crate", "#9aa3af"),
    ("Kudo, one puzzle", "#2563eb"),
    ("Kudo, many puzzles", "#0f766e"),
];

pub fn draw(sets: &[Ratios]) -> String {
    let scale = 500.0 / sets.iter().map(|set| set.one.max(set.many)).fold(1.0, f64::max);
    let height = 70 + 66 * sets.len();
    let mut svg = vec![
        format!(r##"<svg xmlns="http://www.w3.org/2000/svg" width="700" height="{height}" font-family="sans-serif" font-size="13" fill="#1f2937">"##),
        r#"<rect width="100%" height="100%" fill="white"/>"#.to_owned(),
        r#"<text x="10" y="22" font-weight="bold">Puzzles a second on one thread, as a multiple of the sudoku crate's</text>"#.to_owned(),
    ];
    for ((label, colour), x) in BARS.into_iter().zip([130, 260, 420]) {
        svg.push(format!(r#"<rect x="{x}" y="35" width="12" height="12" fill="{colour}"/><text x="{}" y="46">{label}</text>"#, x + 18));
    }
    for (set, top) in sets.iter().zip((62..).step_by(66)) {
        svg.push(format!(
            r#"<text x="120" y="{}" text-anchor="end">{}</text>"#,
            top + 30,
            set.name
        ));
        for ((ratio, (_, colour)), y) in
            [1.0, set.one, set.many].into_iter().zip(BARS).zip((top..).step_by(18))
        {
            let width = ratio * scale;
            svg.push(format!(
                r#"<rect x="{LEFT}" y="{y}" width="{width:.0}" height="15" fill="{colour}"/>"#
            ));
            svg.push(format!(
                r#"<text x="{:.0}" y="{}">{ratio:.1}×</text>"#,
                LEFT + width + 6.0,
                y + 12
            ));
        }
    }
    svg.join("\n") + "\n</svg>\n"
}
