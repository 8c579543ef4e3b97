//! The progress bar and the closing summary, which appear only on a terminal.

use std::io::{self, IsTerminal, Read};
use std::time::Duration;

use indicatif::{HumanCount, ProgressBar, ProgressDrawTarget, ProgressStyle};

use super::outcome::{Exit, report};

/// Work shorter than this gets no bar.
const LONG_WORK: Duration = Duration::from_millis(500);

#[derive(Clone)]
pub struct Progress {
    bar: ProgressBar,
    on_terminal: bool,
    counts_bytes: bool,
}

impl Progress {
    /// Progress through input of this many bytes, if that is known.
    pub fn of_bytes(total: Option<u64>) -> Self {
        let template = match total {
            Some(_) => "{wide_bar} {percent:>3}%  {msg}, {eta} left",
            None => "{spinner} {msg} in {elapsed}",
        };
        let style =
            ProgressStyle::with_template(template).unwrap_or_else(|_| ProgressStyle::default_bar());
        let bar =
            ProgressBar::with_draw_target(total, ProgressDrawTarget::hidden()).with_style(style);
        Self { bar, on_terminal: io::stderr().is_terminal(), counts_bytes: true }
    }

    pub fn of_puzzles(total: u64) -> Self {
        Self { counts_bytes: false, ..Self::of_bytes(Some(total)) }
    }

    pub fn watch<R: Read>(&self, input: R) -> impl Read + use<R> {
        // The bar counts bytes as they are read, so it is only true if little is read ahead.
        self.bar.wrap_read(InPieces(input, if self.on_terminal { 4096 } else { u64::MAX }))
    }

    pub fn show(&self, puzzles: u64) {
        if !self.on_terminal {
            return;
        }
        if self.bar.is_hidden() && self.bar.elapsed() > LONG_WORK {
            self.bar.set_draw_target(ProgressDrawTarget::stderr());
        }
        if !self.counts_bytes {
            self.bar.set_position(puzzles);
        }
        self.bar.set_message(format!("{} puzzles", HumanCount(puzzles)));
    }

    /// Hides the bar while `write` uses the terminal.
    pub fn suspend<T>(&self, write: impl FnOnce() -> T) -> T {
        self.bar.suspend(write)
    }

    /// `outcomes` pairs a name with how many puzzles ended that way.
    pub fn finish(&self, outcomes: &[(&str, u64)]) {
        self.bar.finish_and_clear();
        let puzzles: u64 = outcomes.iter().map(|(_, count)| count).sum();
        if self.on_terminal && puzzles > 1 {
            let parts = outcomes.iter().filter(|(_, count)| *count > 0);
            let parts: Vec<_> =
                parts.map(|(name, count)| format!("{} {name}", HumanCount(*count))).collect();
            let elapsed = self.bar.elapsed();
            report(
                Exit::Fine,
                format!("{} puzzles in {elapsed:.2?}: {}", HumanCount(puzzles), parts.join(", ")),
            );
        }
    }
}

/// Reads at most so many bytes at a time.
struct InPieces<R>(R, u64);

impl<R: Read> Read for InPieces<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1).read(buffer)
    }
}
