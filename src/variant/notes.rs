//! What a setter's link says beside the rules, and what may have been lost in reading it.

use super::board::Board;

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(crate) struct Notes {
    pub title: Option<String>,
    pub author: Option<String>,
    pub ruleset: Option<String>,
    pub solution: Option<Board>,
    /// It has drawings that belong to no rule.
    pub has_drawings: bool,
}

impl Notes {
    /// About how many bytes they take.
    pub fn memory(&self) -> usize {
        let texts =
            [&self.title, &self.author, &self.ruleset].into_iter().flatten().map(String::len);
        size_of::<Self>()
            + texts.sum::<usize>()
            + self.solution.as_ref().map_or(0, |it| it.digits().len())
    }
}

/// A sign that a link holds more than Kudo has applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Warning {
    /// It has drawings that belong to no rule, and which may stand for one.
    DrawingsIgnored,
    /// It carries a solution, and the rules as read do not lead to just that one.
    SolutionDiffers,
}

impl Warning {
    /// `drawings_ignored` or `solution_differs`.
    pub fn code(self) -> &'static str {
        match self {
            Self::DrawingsIgnored => "drawings_ignored",
            Self::SolutionDiffers => "solution_differs",
        }
    }
}

impl std::fmt::Display for Warning {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(match self {
            Self::DrawingsIgnored => "the link has drawings that belong to no rule, and may stand for one that was not applied",
            Self::SolutionDiffers => "the link carries a solution, and the rules as read do not lead to just that one",
        })
    }
}
