//! Writing a row for each of many puzzles.

use serde::Serialize;
use serde_json::value::RawValue;

use super::batch::Chunk;
use super::json::write_json_line;
use super::operation::Operation;
use super::problem::Problem;
use super::table::Table;
use crate::Origin;

pub enum Rows {
    Json,
    Csv(Table),
}

impl Rows {
    /// A table whose columns suit the input that starts with `first`.
    pub fn csv<O: Operation>(first: Option<&Origin>) -> Self {
        Self::Csv(Table::new(first, O::COLUMNS))
    }

    /// What comes before the first row.
    pub fn header(&self) -> Vec<u8> {
        match self {
            Self::Json => Vec::new(),
            Self::Csv(table) => table.header(),
        }
    }

    pub fn write<O: Operation>(
        &self,
        operation: &O,
        chunk: &Chunk<O::Puzzle>,
        answers: &[Result<O::Answer, Problem>],
    ) -> Vec<u8> {
        match self {
            Self::Json => json_lines(operation, chunk, answers),
            Self::Csv(table) => table.rows(operation, chunk, answers),
        }
    }
}

fn json_lines<O: Operation>(
    operation: &O,
    chunk: &Chunk<O::Puzzle>,
    answers: &[Result<O::Answer, Problem>],
) -> Vec<u8> {
    #[derive(Serialize)]
    struct Line<'a, T> {
        index: u64,
        #[serde(skip_serializing_if = "Option::is_none")]
        id: Option<Box<RawValue>>,
        #[serde(flatten)]
        fields: Option<T>,
        #[serde(skip_serializing_if = "Option::is_none")]
        error: Option<&'a Problem>,
    }

    let mut lines = Vec::new();
    for ((record, answer), index) in chunk.records.iter().zip(answers).zip(chunk.first_index..) {
        let id = record.origin.as_ref().and_then(|it| RawValue::from_string(it.id_json()?).ok());
        let fields = answer.as_ref().ok().map(|answer| operation.fields(answer));
        write_json_line(&mut lines, &Line { index, id, fields, error: answer.as_ref().err() });
    }
    lines
}
