//! The bodies that hold puzzles. They are read by their content, whatever their `Content-Type`.

use axum::extract::{FromRequest, Request};

use super::body::{BodyLimits, BufferedBody};
use crate::api::hint::HintRequest;
use crate::api::operation::AnyPuzzle;
use crate::api::problem::{Problem, TRY_A_VARIANT};
use crate::read::one_variant;
use crate::server::app::App;
use crate::server::budget::Budget;
use crate::variant::{Alphabet, Puzzle};
use crate::{Grid, ParseError, ParseErrorKind, Stop};

const USE_A_BATCH: &str =
    "Send many puzzles to /batch/solve or its like, or to /variant/batch/solve";
const KEEP_LINE_BREAKS: &str = "curl -d joins a file's lines: use --data-binary @FILE";

/// One puzzle, not yet parsed: that is work too, so it is done in a lane.
pub struct PuzzleBody(BufferedBody);

impl FromRequest<App> for PuzzleBody {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let limits = BodyLimits {
            size: app.settings.max_body_bytes,
            advice: USE_A_BATCH,
            timeout: app.settings.body_timeout,
            memory: &app.request_memory,
        };
        BufferedBody::read(request, limits).await.map(Self)
    }
}

impl AsRef<[u8]> for PuzzleBody {
    fn as_ref(&self) -> &[u8] {
        &self.0.bytes
    }
}

impl PuzzleBody {
    pub fn parse(&self) -> Result<Grid, Problem> {
        Grid::from_bytes(&self.0.bytes).map_err(|error| self.with_advice(error))
    }

    pub fn parse_hint_request(&self) -> Result<HintRequest, Problem> {
        HintRequest::read(&self.0.bytes, |error| self.with_advice(error))
    }

    fn with_advice(&self, error: ParseError) -> Problem {
        let lost_breaks = lost_its_line_breaks(&self.0.bytes, &error);
        let is_many =
            matches!(error.kind(), ParseErrorKind::SeveralPuzzles | ParseErrorKind::JoinedLines);
        // Told to stop from the start, the reader gives up on all but a short body.
        let is_a_variant = !error.suggests_a_variant()
            && matches!(one_variant(&self.0.bytes, None, &|| true), Ok(Ok(_)));
        let advice = [
            (is_many, USE_A_BATCH),
            (lost_breaks && !is_a_variant, KEEP_LINE_BREAKS),
            (is_a_variant, TRY_A_VARIANT),
        ];
        let applies = advice.into_iter().filter(|(applies, _)| *applies);
        applies.fold(error.into(), |problem: Problem, (_, advice)| problem.with_advice(advice))
    }
}

/// A kind of puzzle that a [`PuzzleBody`] may hold.
pub trait OnePuzzle: AnyPuzzle {
    fn read(
        body: &PuzzleBody,
        alphabet: Option<&Alphabet>,
        memory: &Budget,
        stop: Stop<'_>,
    ) -> Result<Self, Problem>;
}

impl OnePuzzle for Grid {
    fn read(
        body: &PuzzleBody,
        _: Option<&Alphabet>,
        _: &Budget,
        _: Stop<'_>,
    ) -> Result<Self, Problem> {
        body.parse()
    }
}

impl OnePuzzle for Puzzle {
    fn read(
        body: &PuzzleBody,
        alphabet: Option<&Alphabet>,
        memory: &Budget,
        stop: Stop<'_>,
    ) -> Result<Self, Problem> {
        let _reading =
            memory.reserve(Self::reading_memory(body.as_ref()).min(memory.size() / 2))?;
        one_variant(body.as_ref(), alphabet, stop)?.map_err(|error| match error.kind() {
            ParseErrorKind::SeveralPuzzles => Problem::from(error).with_advice(USE_A_BATCH),
            ParseErrorKind::JoinedLines => Problem::from(error).with_advice(KEEP_LINE_BREAKS),
            _ => error.into(),
        })
    }
}

/// Many puzzles. They are read whole before they are answered: many clients do not read until they
/// have written everything, and would deadlock with a server that did both at once.
pub struct BatchBody(BufferedBody);

impl FromRequest<App> for BatchBody {
    type Rejection = Problem;

    async fn from_request(request: Request, app: &App) -> Result<Self, Problem> {
        let limits = BodyLimits {
            size: app.settings.max_batch_bytes,
            advice: "Split it, or use the kudo command, which has no limit",
            timeout: app.settings.body_timeout,
            memory: &app.batch_memory,
        };
        BufferedBody::read(request, limits).await.map(Self)
    }
}

impl AsRef<[u8]> for BatchBody {
    fn as_ref(&self) -> &[u8] {
        &self.0.bytes
    }
}

impl BatchBody {
    /// Charges this much more to the budget, for as long as the body lives.
    pub fn reserve(&mut self, bytes: usize) -> Result<(), Problem> {
        Ok(self.0.memory.grow(bytes)?)
    }

    /// The refusal of the whole body, if the error of its first record calls for one.
    pub fn refusal(&self, first: ParseError) -> Option<Problem> {
        if lost_its_line_breaks(&self.0.bytes, &first) {
            return Some(Problem::from(first).with_advice(KEEP_LINE_BREAKS));
        }
        (first.kind() == ParseErrorKind::NoPuzzle).then(|| first.into())
    }
}

/// Text of some length without any line break may be a file that lost them on the way.
fn lost_its_line_breaks(body: &[u8], error: &ParseError) -> bool {
    /// Nine rows that have lost their line breaks are no shorter.
    const SHORTEST_GRID: usize = 72;

    let is_one_line = |text: &[u8]| memchr::memchr2(b'\r', b'\n', text).is_none();
    let is_json = matches!(body.trim_ascii_start().first(), Some(b'[' | b'{' | b'"'));
    let is_bare_run = || body.iter().all(|byte| b".0123456789".contains(byte));
    match error.kind() {
        ParseErrorKind::JoinedLines => is_one_line(body.trim_ascii()),
        ParseErrorKind::SeveralPuzzles => false,
        _ if error.is_about_rules() => false,
        _ => {
            body.len() >= SHORTEST_GRID
                && is_one_line(body)
                && !is_json
                && !is_bare_run()
                && error.row().is_none()
        }
    }
}
