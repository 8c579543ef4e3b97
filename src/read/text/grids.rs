//! Grids as people paste them, a row to a line.

use super::block::{Block, Output};
use super::line::{self, Line};
use super::rows::{Gap, Role};
use super::{clues, one_line};
use crate::read::context::{CLASSIC_SIDE, Context};
use crate::read::event::{Events, Reason, Span};
use crate::read::names::{is_progress, mentions_solution};

pub struct Grids {
    block: Block,
    /// Those of the rows in the block.
    side: usize,
    has_letters: bool,
}

impl Default for Grids {
    fn default() -> Self {
        Self { block: Block::default(), side: CLASSIC_SIDE, has_letters: false }
    }
}

impl Grids {
    pub fn has_rows(&self) -> bool {
        self.block.has_rows()
    }

    pub fn read(&mut self, span: Span, text: &str, events: &mut Events, context: Context<'_>) {
        if (self.side, self.has_letters) != (context.side, context.has_letters) {
            self.finish(events, context);
            self.side = context.side;
            self.has_letters = context.has_letters;
        }
        let block = &mut self.block;
        let output = &mut Output { events, context };
        let line = line::classify(text, context);
        if !matches!(line, Line::Blank | Line::Comment | Line::Whole)
            && let Some(cause) = clues::in_line(text, context)
        {
            if block.has_sure_rows() {
                return block.refuse(span, cause, output);
            }
            block.finish(output);
            return events.refuse_rules(span, cause.into());
        }
        if matches!(line, Line::Words(_) | Line::Doubtful(_))
            && let Some(role) = role_given_by(text)
        {
            block.skip(span, Reason::Title, Gap::Title, output);
            return block.next_role = role;
        }
        match line {
            Line::Blank => block.skip(span, Reason::Blank, Gap::Blank, output),
            Line::Comment => block.skip(span, Reason::Comment, Gap::Comment, output),
            Line::Frame => block.skip(span, Reason::Frame, Gap::None, output),
            Line::Words(fields) if block.is_continued_by(&fields, context.side) => {
                block.push(span, fields, output);
            }
            Line::Words(_) => {
                block.skip(span, Reason::Title, Gap::Title, output);
                block.next_role = Role::Puzzle;
            }
            Line::Doubtful(fields) => block.push_doubtful(span, fields, output),
            Line::Rows(rows) => {
                let mut span = span;
                for fields in rows {
                    block.push(span, fields, output);
                    span.start = span.end;
                }
            }
            Line::Whole => {
                block.finish(output);
                let role = one_line::is_labelled_as_solution(text).then_some(Role::Solution);
                let role = role.unwrap_or(std::mem::take(&mut block.next_role));
                role.report(span, one_line::read(text, context).map(|line| line.puzzle), events);
            }
        }
    }

    pub fn finish(&mut self, events: &mut Events, context: Context<'_>) {
        let context = Context { side: self.side, has_letters: self.has_letters, ..context };
        self.block.finish(&mut Output { events, context });
    }

    pub fn cut_first_of_stack(&mut self, events: &mut Events, context: Context<'_>) {
        self.block.cut_first_of_stack(&mut Output { events, context });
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
