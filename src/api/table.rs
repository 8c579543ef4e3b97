//! CSV out: the input's own columns, and then the results.

use csv::ByteRecord;

use super::batch::{Chunk, Record};
use super::operations::BatchOperation;
use super::problem::Problem;
use crate::Origin;
use crate::read::{RESULT_PREFIX, is_puzzle_column};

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
            None => Start::Numbered { has_id: first.is_some() },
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
        let mut row = ByteRecord::new();
        match &self.start {
            Start::Numbered { has_id } => {
                row.extend(["index", "puzzle"].into_iter().chain(has_id.then_some("id")));
            }
            Start::Copied { first, is_kept } => push_kept(&mut row, first.names(), is_kept),
        }
        row.extend(&self.results);
        written(|writer| writer.write_byte_record(&row))
    }

    pub fn rows<O: BatchOperation>(
        &self,
        chunk: &Chunk,
        answers: &[Result<O::Answer, Problem>],
    ) -> Vec<u8> {
        let mut row = ByteRecord::new();
        let mut rows = chunk.records.iter().zip(answers).zip(chunk.first_index..);
        written(|writer| {
            rows.try_for_each(|((record, answer), index)| {
                row.clear();
                self.push_start(&mut row, record, index);
                match answer {
                    Ok(answer) => O::cells(answer, &mut row),
                    Err(_) => row.extend(O::COLUMNS.iter().map(|_| "")),
                }
                row.push_field(answer.as_ref().err().map_or("", |it| it.code.name()).as_bytes());
                writer.write_byte_record(&row)
            })
        })
    }

    fn push_start(&self, row: &mut ByteRecord, Record { puzzle, origin }: &Record, index: u64) {
        match (&self.start, origin) {
            (Start::Numbered { has_id }, _) => {
                row.push_field(index.to_string().as_bytes());
                match puzzle {
                    Ok(puzzle) => row.push_field(&puzzle.to_line_bytes()),
                    Err(_) => row.push_field(b""),
                }
                if *has_id {
                    let id = origin.as_ref().and_then(Origin::id_json).unwrap_or_default();
                    push_text(row, &serde_json::from_str(&id).unwrap_or(id));
                }
            }
            (Start::Copied { first, is_kept }, Some(origin)) if origin.lines_up_with(first) => {
                push_kept(row, origin.fields(), is_kept);
            }
            // A broken row, or one of another file: its fields go by their names.
            (Start::Copied { first, is_kept }, _) => {
                let line = puzzle.as_ref().ok().map(crate::Grid::to_line);
                let puzzle_column = first.names().position(|name| is_puzzle_column(name.trim()));
                let mut named = std::collections::HashMap::new();
                named.extend(origin.iter().flat_map(|origin| origin.names().zip(origin.fields())));
                let fields = first.names().enumerate().map(|(column, name)| match &line {
                    Some(line) if column == puzzle_column.unwrap_or(0) => line,
                    _ => named.get(name).copied().unwrap_or_default(),
                });
                push_kept(row, fields, is_kept);
            }
        }
    }
}

fn written(write: impl FnOnce(&mut csv::Writer<Vec<u8>>) -> csv::Result<()>) -> Vec<u8> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    write(&mut writer).expect("every row has the header's columns");
    writer.into_inner().expect("writing to memory cannot fail")
}

fn push_kept<'a>(row: &mut ByteRecord, fields: impl Iterator<Item = &'a str>, is_kept: &[bool]) {
    fields.zip(is_kept).filter(|(_, is_kept)| **is_kept).for_each(|(it, _)| push_text(row, it));
}

/// Users' text stays text: what a spreadsheet would run as a formula gets a leading apostrophe.
fn push_text(row: &mut ByteRecord, field: &str) {
    let is_number = || field.parse::<f64>().is_ok_and(f64::is_finite);
    let is_formula =
        field.starts_with(['\t', '\r']) || field.trim_start().starts_with(['=', '+', '-', '@']);
    if is_formula && !is_number() {
        row.push_field(format!("'{field}").as_bytes());
    } else {
        row.push_field(field.as_bytes());
    }
}
