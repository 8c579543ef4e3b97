//! Hands the input to the grammar of its form, one bounded step at a time.

use super::context::{CLASSIC_SIDE, Context};
use super::detect::{self, Form};
use super::error::Cause;
use super::event::{Events, Reason};
use super::field::{decode, normalise};
use super::json::stream;
use super::size::{self, Size};
use super::source::AnySource;
use super::text::grids::Grids;
use super::text::{form, killers, lines};

/// An input with no record in this many lines is something else, and may be endless.
const MOST_LINES_BEFORE_A_RECORD: u64 = 10_000;

#[derive(Default)]
pub struct Reader {
    /// `None` until the first record has shown it.
    form: Option<Form>,
    /// It reads pasted grids, and also the titles that come before any form and between JSON values.
    grids: Grids,
    /// That of the text that is being read, once it has been looked for.
    size: Option<Size>,
    /// The current line is too long, and has been reported.
    in_long_line: bool,
    finished: bool,
}

impl Reader {
    /// Whatever comes is text, even if it starts with a bracket.
    pub fn expect_grids(&mut self) {
        self.form = Some(Form::Grids);
    }

    pub fn is_finished(&self) -> bool {
        self.finished
    }

    pub fn is_inside_a_grid(&self) -> bool {
        self.grids.has_rows()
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
            Some(Form::Lines(_) | Form::Table(_) | Form::Grids) | None => source.has_line(),
            Some(Form::Json(_)) => stream::has_value(source),
            Some(Form::Xml(_)) => source.buffered().len() >= source.limit,
            Some(Form::UrlEncoded) => false,
        };
        !self.finished && (source.is_finished() || has_next_piece())
    }

    /// Reads a line, a JSON value or an XML tag.
    pub fn step(&mut self, source: &mut AnySource<'_>, events: &mut Events, context: Context<'_>) {
        if let Err(cause) = self.try_step(source, events, context) {
            self.finish_form(source, events, context);
            events.record(source.position(), Err(cause.into()));
            self.finished = true;
        }
    }

    /// An error ends the reading: nothing after it could be trusted.
    fn try_step(
        &mut self,
        source: &mut AnySource<'_>,
        events: &mut Events,
        context: Context<'_>,
    ) -> Result<(), Cause> {
        if source.peek(0).is_none() {
            let is_open = match &self.form {
                Some(Form::Json(json)) => json.is_open().then(|| source.unclosed()),
                Some(Form::Xml(xml)) => xml.unfinished(),
                _ => None,
            };
            self.finish_form(source, events, context);
            self.finished = true;
            return is_open.map_or(Ok(()), Err);
        }
        if self.form.is_none() && !self.in_long_line {
            self.detect(source, events, context)?;
        }
        match &mut self.form {
            Some(Form::Xml(xml)) => xml.step(source, events, context),
            Some(Form::Json(json))
                if !self.in_long_line
                    && !self.grids.has_rows()
                    && json.is_next(source, context) =>
            {
                self.grids.finish(events, context);
                json.step(source, events, context)
            }
            _ => self.read_line(source, events, context),
        }
    }

    fn detect(
        &mut self,
        source: &mut AnySource<'_>,
        events: &mut Events,
        context: Context<'_>,
    ) -> Result<(), Cause> {
        if events.any_record() {
            self.form = Some(Form::Grids);
            return Ok(());
        }
        if source.position().line > MOST_LINES_BEFORE_A_RECORD {
            return Err(Cause::NoPuzzleInLines(MOST_LINES_BEFORE_A_RECORD));
        }
        let inside_a_grid = self.grids.has_rows();
        let mut form = detect::structured(source, inside_a_grid, context)?;
        if form.is_none() {
            let context = self.sized(source, context);
            form = detect::of_text(source, inside_a_grid, context)?;
        }
        if form.is_some() {
            self.grids.finish(events, context);
            self.form = form;
        }
        Ok(())
    }

    /// The context for the current line of text. The size can change only between grids.
    fn sized<'a>(&mut self, source: &mut AnySource<'_>, context: Context<'a>) -> Context<'a> {
        let is_outdated = self.size.is_none_or(|size| size.until <= source.position().start);
        if context.takes_variants && is_outdated && !self.grids.has_rows() {
            self.size = Some(size::of_next(source, context));
        }
        match self.size {
            Some(Size { side, has_letters, .. }) => Context { side, has_letters, ..context },
            None => context.sized(CLASSIC_SIDE),
        }
    }

    fn read_line(
        &mut self,
        source: &mut AnySource<'_>,
        events: &mut Events,
        mut context: Context<'_>,
    ) -> Result<(), Cause> {
        let Some(line_end) = source.line_end(0) else {
            return self.skip_long_line(source, events, context);
        };
        if std::mem::take(&mut self.in_long_line) {
            events.skip(source.take_line(line_end.next), Reason::Syntax);
            return Ok(());
        }
        if matches!(self.form, None | Some(Form::Grids | Form::Json(_))) {
            context = self.sized(source, context);
        }
        let end = killers::end_of_string(source, line_end);
        let mut span = source.position();
        span.end += end.next as u64;
        let text = decode(&source.buffered()[..end.text]);
        match &mut self.form {
            Some(Form::Lines(lines)) => lines.read(span, &text, events, context),
            Some(Form::Table(table)) => table.read(span, &text, events, context),
            Some(Form::UrlEncoded) if !lines::is_blank(&text) => {
                events.records(span, form::read(&text, context));
            }
            _ if text.contains('\0') => return Err(Cause::NotText),
            _ => self.grids.read(span, &normalise(&text), events, context),
        }
        if end.next == line_end.next {
            source.take_line(end.next);
        } else {
            source.take_bytes(end.next);
        }
        Ok(())
    }

    /// It may never end, so it is reported before it is skipped.
    fn skip_long_line(
        &mut self,
        source: &mut AnySource<'_>,
        events: &mut Events,
        context: Context<'_>,
    ) -> Result<(), Cause> {
        if source.buffered().contains(&0) {
            return Err(Cause::NotText);
        }
        self.finish_form(source, events, context);
        let span = source.take_bytes(source.limit);
        if std::mem::replace(&mut self.in_long_line, true) {
            events.skip(span, Reason::Syntax);
        } else {
            events.record(span, Err(Cause::LineTooLong(source.limit).into()));
        }
        Ok(())
    }

    /// Settles whatever a grammar holds back while it waits for more.
    fn finish_form(&mut self, source: &AnySource<'_>, events: &mut Events, context: Context<'_>) {
        self.grids.finish(events, context);
        match &mut self.form {
            Some(Form::Table(table)) => table.finish(events, context),
            Some(Form::Xml(xml)) => xml.finish(source.position(), events),
            _ => {}
        }
    }
}
