//! CSV out: the input's own columns, and then the results.

use std::collections::HashMap;

use super::batch::{Chunk, Record};
use super::operation::{AnyPuzzle, Operation};
use super::problem::Problem;
use crate::Origin;
use crate::read::{RESULT_PREFIX, is_puzzle_column};
use crate::variant::Alphabet;

pub struct Table {
    start: Start,
    /// The names of the results' columns, and then the error's.
    results: Vec<String>,
}

/// The columns before the results.
enum Start {
    /// `index` and `puzzle`, and perhaps `id`.
    Numbered { has_id: bool },
    /// Those of the table that `first` is a row of, and whether each is kept.
    Copied { first: Origin, is_kept: Vec<bool> },
}

impl Table {
    pub fn new(first: Option<&Origin>, columns: &[&str]) -> Self {
        let name = |column| format!("{RESULT_PREFIX}{column}");
        let results: Vec<String> = columns.iter().chain(&["error"]).map(name).collect();
        let start = match first.filter(|first| first.names().next().is_some()) {
            None => Start::Numbered { has_id: first.and_then(Origin::id_json).is_some() },
            Some(first) => {
                let is_kept = |name: &str| !results.iter().any(|result| result == name.trim());
                Start::Copied {
                    first: first.clone(),
                    is_kept: first.names().map(is_kept).collect(),
                }
            }
        };
        Self { start, results }
    }

    pub fn header(&self) -> Vec<u8> {
        let mut rows = Writer::default();
        match &self.start {
            Start::Numbered { has_id } => {
                rows.add("index");
                rows.add("puzzle");
                if *has_id {
                    rows.add("id");
                }
            }
            Start::Copied { first, is_kept } => rows.add_kept(first.names(), is_kept),
        }
        for name in &self.results {
            rows.add(name);
        }
        rows.end_row();
        rows.text
    }

    pub fn rows<O: Operation>(
        &self,
        operation: &O,
        chunk: &Chunk<O::Puzzle>,
        answers: &[Result<O::Answer, Problem>],
    ) -> Vec<u8> {
        let mut rows = Writer::default();
        for ((record, answer), index) in chunk.records.iter().zip(answers).zip(chunk.first_index..)
        {
            self.add_start(&mut rows, record, index, operation.alphabet());
            match answer {
                Ok(answer) => O::cells(answer, &mut |field| rows.add(field)),
                Err(_) => rows.text.extend(O::COLUMNS.iter().map(|_| b',')),
            }
            rows.add(answer.as_ref().err().map_or("", |problem| problem.code.name()));
            rows.end_row();
        }
        rows.text
    }

    fn add_start<P: AnyPuzzle>(
        &self,
        rows: &mut Writer,
        Record { puzzle, origin }: &Record<P>,
        index: u64,
        alphabet: Option<&Alphabet>,
    ) {
        let puzzle = || puzzle.as_ref().ok().map(|puzzle| puzzle.to_field(alphabet));
        match (&self.start, origin) {
            (Start::Numbered { has_id }, _) => {
                rows.add(&index.to_string());
                rows.add(&puzzle().unwrap_or_default());
                if *has_id {
                    rows.add_text(
                        &origin.as_ref().and_then(|it| it.text("id")).unwrap_or_default(),
                    );
                }
            }
            (Start::Copied { first, is_kept }, Some(origin)) if origin.lines_up_with(first) => {
                rows.add_kept(origin.fields(), is_kept);
            }
            // A broken row, or one of another file: its fields go by their names.
            (Start::Copied { first, is_kept }, _) => {
                let puzzle = puzzle();
                let puzzle_column = first.names().position(|name| is_puzzle_column(name.trim()));
                let named: HashMap<&str, &str> =
                    origin.iter().flat_map(|origin| origin.names().zip(origin.fields())).collect();
                let fields = first.names().enumerate().map(|(column, name)| match &puzzle {
                    Some(puzzle) if column == puzzle_column.unwrap_or(0) => puzzle,
                    _ => named.get(name).copied().unwrap_or_default(),
                });
                rows.add_kept(fields, is_kept);
            }
        }
    }
}

/// The `csv` crate quotes a field only for its own delimiter, and a spreadsheet may split at another.
#[derive(Default)]
struct Writer {
    text: Vec<u8>,
}

impl Writer {
    fn add(&mut self, field: &str) {
        if field.bytes().fold(false, |any, byte| any | b",;\t\"\r\n".contains(&byte)) {
            self.text.extend(format!("\"{}\"", field.replace('"', "\"\"")).bytes());
        } else {
            self.text.extend_from_slice(field.as_bytes());
        }
        self.text.push(b',');
    }

    /// Users' text stays text: what a spreadsheet would run as a formula gets a leading apostrophe.
    fn add_text(&mut self, field: &str) {
        let is_number = || field.parse::<f64>().is_ok_and(f64::is_finite);
        let is_formula =
            field.starts_with(['\t', '\r']) || field.trim_start().starts_with(['=', '+', '-', '@']);
        if is_formula && !is_number() { self.add(&format!("'{field}")) } else { self.add(field) }
    }

    fn add_kept<'a>(&mut self, fields: impl Iterator<Item = &'a str>, is_kept: &[bool]) {
        for (field, _) in fields.zip(is_kept).filter(|(_, is_kept)| **is_kept) {
            self.add_text(field);
        }
    }

    fn end_row(&mut self) {
        self.text.pop();
        self.text.push(b'\n');
    }
}
