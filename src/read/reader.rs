//! Hands the input to the grammar of its form, one bounded step at a time.

use super::detect::{self, Form};
use super::error::Cause;
use super::event::{Events, Reason};
use super::field::{decode, normalise};
use super::source::{AnySource, RECORD_LIMIT};
use super::text::Grids;
use super::text::{form, lines};

/// An input with no record in this many lines is something else, and may be endless.
const MOST_LINES_BEFORE_A_RECORD: u64 = 10_000;

pub struct Reader {
    /// `None` until the first record has shown it.
    form: Option<Form>,
    /// It reads pasted grids, and also the titles that come before any form and between JSON values.
    grids: Grids,
    wrappings: u8,
    /// The current line is too long, and has been reported.
    in_long_line: bool,
    finished: bool,
}

impl Reader {
    pub fn new(wrappings: u8) -> Self {
        Self {
            form: None,
            grids: Grids::default(),
            wrappings,
            in_long_line: false,
            finished: false,
        }
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    /// The length of the next line, if it may take the shortcut.
    #[inline]
    pub fn plain_length(&self, arrived: &[u8]) -> Option<usize> {
        match &self.form {
            Some(Form::Lines(lines)) if !self.in_long_line && !self.finished => {
                lines.plain_length(arrived)
            }
            _ => None,
        }
    }

    /// `false` when in doubt.
    #[inline]
    pub fn can_step_without_waiting(&self, source: &AnySource<'_>) -> bool {
        let has_next_piece = || match &self.form {
            Some(Form::Lines(_) | Form::Table(_) | Form::Grids) => source.has_line(),
            Some(Form::Json(_)) => super::json::stream::has_value(source),
            Some(Form::Xml(_)) => source.buffered().len() >= RECORD_LIMIT,
            Some(Form::UrlEncoded) | None => false,
        };
        !self.finished && (source.is_finished() || has_next_piece())
    }

    /// Reads a line, a JSON value or an XML tag.
    pub fn step(&mut self, source: &mut AnySource<'_>, events: &mut Events) {
        if let Err(cause) = self.try_step(source, events) {
            self.finish_form(source, events);
            events.record(source.position(), Err(cause.into()));
            self.finished = true;
        }
    }

    /// An error ends the reading: nothing after it could be trusted.
    fn try_step(&mut self, source: &mut AnySource<'_>, events: &mut Events) -> Result<(), Cause> {
        if source.peek(0).is_none() {
            let is_open = match &self.form {
                Some(Form::Json(json)) => json.is_open().then_some(Cause::Unclosed),
                Some(Form::Xml(xml)) => xml.unfinished(),
                _ => None,
            };
            self.finish_form(source, events);
            self.finished = true;
            return is_open.map_or(Ok(()), Err);
        }
        if self.form.is_none() && !self.in_long_line {
            self.detect(source, events)?;
        }
        match &mut self.form {
            Some(Form::Xml(xml)) => xml.step(source, events, self.wrappings),
            Some(Form::Json(json))
                if !self.in_long_line && !self.grids.is_inside_a_grid() && json.is_next(source) =>
            {
                self.grids.finish(events);
                json.step(source, events, self.wrappings)
            }
            _ => self.read_line(source, events),
        }
    }

    fn detect(&mut self, source: &mut AnySource<'_>, events: &mut Events) -> Result<(), Cause> {
        if events.any_record() {
            self.form = Some(Form::Grids);
        } else if source.position().line > MOST_LINES_BEFORE_A_RECORD {
            return Err(Cause::NoPuzzleInLines(MOST_LINES_BEFORE_A_RECORD));
        } else if let Some(form) = detect::form(source, self.grids.is_inside_a_grid())? {
            self.grids.finish(events);
            self.form = Some(form);
        }
        Ok(())
    }

    fn read_line(&mut self, source: &mut AnySource<'_>, events: &mut Events) -> Result<(), Cause> {
        let Some(end) = source.line_end(0) else {
            if source.buffered().contains(&0) {
                return Err(Cause::NotText);
            }
            // It may never end, so it is reported before it is skipped.
            self.finish_form(source, events);
            let span = source.take_bytes(RECORD_LIMIT);
            if std::mem::replace(&mut self.in_long_line, true) {
                events.skip(span, Reason::Syntax);
            } else {
                events.record(span, Err(Cause::LineTooLong.into()));
            }
            return Ok(());
        };
        if std::mem::take(&mut self.in_long_line) {
            events.skip(source.take_line(end.next), Reason::Syntax);
            return Ok(());
        }
        let mut span = source.position();
        span.end += end.next as u64;
        let text = decode(&source.buffered()[..end.text]);
        match &mut self.form {
            Some(Form::Lines(lines)) => lines.read(span, &text, events, self.wrappings),
            Some(Form::Table(table)) => table.read(span, &text, events, self.wrappings),
            Some(Form::UrlEncoded) if !lines::is_blank(&text) => {
                events.records(span, form::read(&text, self.wrappings));
            }
            _ if text.contains('\0') => return Err(Cause::NotText),
            _ => self.grids.read(span, &normalise(&text), events),
        }
        source.take_line(end.next);
        Ok(())
    }

    /// Settles whatever a grammar holds back while it waits for more.
    fn finish_form(&mut self, source: &AnySource<'_>, events: &mut Events) {
        self.grids.finish(events);
        match &mut self.form {
            Some(Form::Table(table)) => table.finish(events, self.wrappings),
            Some(Form::Xml(xml)) => xml.finish(source.position(), events),
            _ => {}
        }
    }
}
