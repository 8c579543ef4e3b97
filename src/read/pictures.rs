//! Files that show a puzzle to the eye only.

/// What kind of picture these bytes start, if any.
pub fn picture_kind(start: &[u8]) -> Option<&'static str> {
    match start {
        [0xff, 0xd8, 0xff, ..] => Some("JPEG"),
        [0x89, b'P', b'N', b'G', ..] => Some("PNG"),
        [b'G', b'I', b'F', b'8', b'7' | b'9', b'a', ..] => Some("GIF"),
        [b'%', b'P', b'D', b'F', b'-', ..] => Some("PDF"),
        [b'<', b's', b'v', b'g', ..] => Some("SVG"),
        [b'I', b'I', b'*', 0, ..] | [b'M', b'M', 0, b'*', ..] => Some("TIFF"),
        [b'B', b'M', _, _, _, _, 0, 0, 0, 0, ..] => Some("BMP"),
        [b'R', b'I', b'F', b'F', _, _, _, _, b'W', b'E', b'B', b'P', ..] => Some("WebP"),
        [0, 0, 0, _, b'f', b't', b'y', b'p', ..] => Some("HEIF"),
        _ => None,
    }
}

/// How many bytes [`picture_kind`] looks at.
pub const LONGEST_SIGNATURE: usize = 12;
