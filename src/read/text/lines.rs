//! One puzzle a line. Every line is a record, unless it is blank, a comment or a labelled solution.

use super::line::{is_comment, is_long_run};
use super::{clues, killers, one_line};
use crate::read::context::{CLASSIC_CELLS as CELLS, CLASSIC_SIDE, Context};
use crate::read::error::Cause;
use crate::read::event::{Events, Reason, Span};
use crate::read::field::{count_cell_symbols, normalise, tokens};
use crate::read::json::{document, value};
use crate::read::links;
use crate::read::record::{Record, is_full};

#[derive(Default)]
pub struct Lines {
    /// Solutions stand beside the puzzles, so one that stands alone has lost its puzzle.
    has_solutions: bool,
    /// The line before was the label of a solution.
    after_label: bool,
    /// That of the last puzzle, which a damaged line is likely to share.
    side: Option<usize>,
}

impl Lines {
    /// The length, with its ending, of a line of 81 cells that has all arrived. It is sure to be
    /// a record.
    #[inline]
    pub fn plain_length(&self, arrived: &[u8]) -> Option<usize> {
        let (cells, after) = arrived.split_first_chunk::<CELLS>()?;
        match (cells[0], after) {
            _ if self.has_solutions || self.after_label => None,
            (b'.' | b'0'..=b'9', [b'\n', ..]) => Some(CELLS + 1),
            (b'.' | b'0'..=b'9', [b'\r', b'\n', ..]) => Some(CELLS + 2),
            _ => None,
        }
    }

    pub fn read(&mut self, span: Span, line: &str, events: &mut Events, context: Context<'_>) {
        let text = normalise(line);
        let text = text.trim_matches([DOS_END_OF_FILE, ' ']);
        if is_blank(text) {
            return events.skip(span, Reason::Blank);
        }
        if is_comment(text) {
            return events.skip(span, Reason::Comment);
        }
        let after_label = std::mem::take(&mut self.after_label);
        if is_json(text) {
            // JSON keeps its look-alike characters, which may be inside its strings.
            let value = if text.len() == line.len() { text } else { line.trim() };
            let value = value.trim_end_matches([',', ';']);
            return events.records(span, document::read(value, span.line, context));
        }
        let is_labelled = one_line::is_labelled_as_solution(text);
        if is_labelled && count_cell_symbols(text, context) < CLASSIC_SIDE {
            self.after_label = true;
            events.skip(span, Reason::Title);
        } else if is_labelled || after_label {
            events.solution(span, one_line::read(text, context).map(|line| line.puzzle));
        } else {
            let record = self.read_text(text, context);
            match record.is_err().then(|| rules_alone(text, context)).flatten() {
                Some(cause) => events.refuse_rules(span, cause.into()),
                None => events.record(span, record),
            }
        }
    }

    pub fn read_text(&mut self, text: &str, context: Context<'_>) -> Record {
        let line = one_line::read(text, self.side.map_or(context, |side| context.sized(side)))?;
        self.side = Some(line.puzzle.size());
        self.has_solutions |= line.has_solution;
        if self.has_solutions && !line.has_solution && is_full(line.puzzle.givens()) {
            return Err(Cause::SolutionAlone.into());
        }
        Ok(line.puzzle)
    }

    /// For the rows of a table whose header names a column of solutions.
    pub fn with_solutions(has_solutions: bool) -> Self {
        Self { has_solutions, ..Self::default() }
    }
}

/// Why a line that has rules and no puzzle spoils the puzzle before it.
fn rules_alone(text: &str, context: Context<'_>) -> Option<Cause> {
    let has_a_puzzle = tokens(text).any(|token| is_long_run(token, context))
        || killers::is_killer(text)
        || links::is_link(text);
    if has_a_puzzle { None } else { clues::in_line(text, context) }
}

const DOS_END_OF_FILE: char = '\x1a';

/// Spreadsheets pad with delimiters, but 80 of those are a puzzle of empty cells.
pub fn is_blank(text: &str) -> bool {
    text.trim_matches(' ').is_empty()
        || text.len() < CELLS - 1 && text.bytes().all(|byte| b" \t,;".contains(&byte))
}

fn is_json(text: &str) -> bool {
    match text.as_bytes() {
        [b'{', ..] | [b'[', b'[', ..] => true,
        // `[easy] 53..7…` has only a label in brackets.
        [b'[', ..] => text.trim_end_matches([',', ';']).ends_with(']') || !text.contains(']'),
        [b'"', ..] => value::is_json(text),
        _ => false,
    }
}
