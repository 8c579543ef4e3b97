//! Follows the frames of an HTTP/2 connection, just far enough to tell when headers are incomplete.
//! hyper has no timeout for that.

const PREFACE: &[u8; 24] = b"PRI * HTTP/2.0\r\n\r\nSM\r\n\r\n";
const FRAME_HEADER: usize = 9;
const HEADERS: u8 = 0x1;
const CONTINUATION: u8 = 0x9;
const END_HEADERS: u8 = 0x4;

#[derive(Default)]
pub struct Frames {
    /// How much of the preface has come.
    preface: usize,
    is_http1: bool,
    header: [u8; FRAME_HEADER],
    header_length: usize,
    payload_left: usize,
    /// The last frame to begin holds headers, and whether it ends them.
    headers_end: Option<bool>,
}

impl Frames {
    pub fn is_http2(&self) -> bool {
        self.preface == PREFACE.len()
    }

    pub fn is_inside_headers(&self) -> bool {
        self.headers_end.is_some_and(|ends_them| !ends_them || self.payload_left > 0)
    }

    /// Follows these bytes, and returns whether some headers ended among them.
    pub fn follow(&mut self, mut bytes: &[u8]) -> bool {
        let mut any_ended = false;
        while let ([byte, rest @ ..], false) = (bytes, self.is_http1) {
            if !self.is_http2() {
                self.is_http1 = PREFACE[self.preface] != *byte;
                self.preface += usize::from(!self.is_http1);
                bytes = rest;
            } else if self.payload_left > 0 {
                let taken = self.payload_left.min(bytes.len());
                self.payload_left -= taken;
                bytes = &bytes[taken..];
            } else {
                self.add_to_header(*byte);
                bytes = rest;
            }
            any_ended |= !self.is_inside_headers();
        }
        any_ended
    }

    fn add_to_header(&mut self, byte: u8) {
        self.header[self.header_length] = byte;
        self.header_length = (self.header_length + 1) % FRAME_HEADER;
        if self.header_length == 0 {
            let [high, middle, low, kind, flags, ..] = self.header;
            self.payload_left = u32::from_be_bytes([0, high, middle, low]) as usize;
            self.headers_end =
                matches!(kind, HEADERS | CONTINUATION).then_some(flags & END_HEADERS != 0);
        }
    }
}
