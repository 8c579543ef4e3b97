//! Grids as people paste them, a row to a line.
//!
//! `row` splits each line into fields, `block` gathers the rows that belong together, and `layout`
//! and `columns` find which of them are cells.

mod block;
mod columns;
pub mod form;
mod layout;
pub mod line;
pub mod lines;
pub mod one_line;
pub mod row;
pub mod saved_games;
mod stack;

use super::error::Cause;
use super::event::{Events, Reason, Span};
use super::names::{is_progress, mentions_solution, rule_in};
use block::{Block, Gap, Role};
use line::Line;

#[derive(Default)]
pub struct Grids {
    block: Block,
}

impl Grids {
    pub fn is_inside_a_grid(&self) -> bool {
        self.block.has_sure_rows()
    }

    pub fn read(&mut self, span: Span, text: &str, events: &mut Events) {
        let block = &mut self.block;
        let line = line::classify(text);
        if matches!(line, Line::Words(_) | Line::Doubtful(_)) {
            if let Some(name) = rule_in(text) {
                return block.refuse(span, Cause::VariantRule(name.into()), events);
            }
            if let Some(role) = role_given_by(text) {
                block.skip(span, Reason::Title, Gap::Title, events);
                return block.next_role = role;
            }
        }
        match line {
            Line::Blank => block.skip(span, Reason::Blank, Gap::Blank, events),
            Line::Comment => block.skip(span, Reason::Comment, Gap::Comment, events),
            Line::Frame => block.skip(span, Reason::Frame, Gap::None, events),
            Line::Words(fields) if block.is_continued_by(&fields) => {
                block.push(span, fields, events)
            }
            Line::Words(_) => {
                block.skip(span, Reason::Title, Gap::Title, events);
                block.next_role = Role::Puzzle;
            }
            Line::Doubtful(fields) => block.push_doubtful(span, fields, events),
            Line::Rows(rows) => {
                let mut span = span;
                for fields in rows {
                    block.push(span, fields, events);
                    span.start = span.end;
                }
            }
            Line::Whole => {
                block.finish(events);
                let role = one_line::is_labelled_as_solution(text).then_some(Role::Solution);
                let role = role.unwrap_or(std::mem::take(&mut block.next_role));
                role.report(span, one_line::read(text).map(|line| line.puzzle), events);
            }
        }
    }

    pub fn finish(&mut self, events: &mut Events) {
        self.block.finish(events);
    }
}

/// What a title says that the grid below it is, if not a puzzle.
fn role_given_by(title: &str) -> Option<Role> {
    // SadMan Sudoku saves the game so far in sections after the puzzle's.
    let section = title.trim().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
    if section.is_some_and(|name| name.eq_ignore_ascii_case("state") || is_progress(name)) {
        return Some(Role::Progress);
    }
    mentions_solution(title).then_some(Role::Solution)
}
