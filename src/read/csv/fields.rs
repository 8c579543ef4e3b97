//! The fields of one CSV record.

use std::cell::RefCell;

use csv_core::{ReadRecordResult, Reader, ReaderBuilder, Terminator};

use crate::read::work;

pub const DELIMITERS: [u8; 4] = *b",;\t|";

thread_local! {
    /// Building a reader takes as long as splitting a hundred lines, so each is built once.
    static READERS: RefCell<[Option<Reader>; DELIMITERS.len()]> = RefCell::default();
}

/// Unquoted fields, end to end.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Fields {
    text: String,
    ends: Vec<usize>,
    /// The last field opens a quote that it does not close.
    pub is_open: bool,
}

impl Fields {
    /// `delimiter` is one of [`DELIMITERS`].
    pub fn split(record: &str, delimiter: u8) -> Self {
        work::visit(record.len());
        let most_fields = memchr::memchr_iter(delimiter, record.as_bytes()).count() + 1;
        let mut text = vec![0; record.len() + 1];
        let mut ends = vec![0; most_fields + 1];
        let mut length = 0;
        let mut count = 0;
        let mut is_open = false;
        READERS.with_borrow_mut(|readers| {
            let slot = DELIMITERS.iter().position(|&known| known == delimiter).unwrap_or(0);
            let reader = readers[slot].get_or_insert_with(|| {
                ReaderBuilder::new().delimiter(delimiter).terminator(Terminator::Any(b'\n')).build()
            });
            reader.reset();
            // The line break ends the record, or else it is inside quotes and the input's end must.
            for input in [record.as_bytes(), b"\n", b""] {
                let (result, _, written, ended) =
                    reader.read_record(input, &mut text[length..], &mut ends[count..]);
                length += written;
                count += ended;
                if result != ReadRecordResult::InputEmpty {
                    is_open = input.is_empty() && !record.is_empty();
                    break;
                }
            }
        });
        text.truncate(length);
        ends.truncate(count);
        let text = String::from_utf8(text).expect("only ASCII was taken out of the record");
        Self { text, ends, is_open }
    }

    pub fn len(&self) -> usize {
        self.ends.len()
    }

    pub fn get(&self, index: usize) -> Option<&str> {
        let end = *self.ends.get(index)?;
        self.text.get(index.checked_sub(1).map_or(0, |before| self.ends[before])..end)
    }

    pub fn iter(&self) -> impl Iterator<Item = &str> + Clone {
        (0..self.len()).filter_map(|index| self.get(index))
    }
}
