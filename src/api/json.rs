//! Replies as lines of JSON.

use serde::Serialize;

/// Appends `value` as one line of JSON.
pub fn write_json_line(output: &mut Vec<u8>, value: &impl Serialize) {
    serde_json::to_writer(&mut *output, value).expect("replies have only string keys");
    output.push(b'\n');
}

pub fn json_line(value: &impl Serialize) -> Vec<u8> {
    /// Room for a grid, which is the commonest reply.
    const USUAL_SIZE: usize = 256;

    let mut line = Vec::with_capacity(USUAL_SIZE);
    write_json_line(&mut line, value);
    line
}

/// The last line of a streamed reply, which tells a whole one from a cut one.
pub fn summary_line(summary: impl Serialize) -> Vec<u8> {
    #[derive(Serialize)]
    struct Line<T> {
        summary: T,
    }

    json_line(&Line { summary })
}
