//! Why nothing was printed.

use crate::logic::NotUnique;

/// A longer title, label or section would be too small to read.
pub const LONGEST_TITLE: usize = 100;

/// Why nothing was printed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PrintError {
    /// There is no puzzle.
    #[error("there is no puzzle to print")]
    NoPuzzle,
    /// The font lacks this character of the title.
    #[error("the title has {0:?}, which the font cannot show")]
    TitleCharacter(char),
    /// The title has over 100 characters.
    #[error("the title is over {LONGEST_TITLE} characters long")]
    TitleLength,
    /// The puzzle with this number, from 1, is impossible, or has no one answer for the key.
    #[error("puzzle {0}: {reason}", reason = unprintable(.1))]
    Puzzle(usize, NotUnique),
    /// The variant with this number is impossible.
    #[error("puzzle {0}: {1}")]
    ImpossibleVariant(usize, crate::variant::Impossible),
    /// It does not occur, since every rule can be drawn.
    #[error("puzzle {0}: Kudo cannot draw {1}")]
    Rule(usize, String),
    /// The label or the section of the puzzle with this number cannot be printed, for this reason.
    #[error("puzzle {0}: {1}")]
    Words(usize, String),
    /// The puzzles do not fit their pages. The text gives a layout in which they do.
    #[error("{0}")]
    Layout(String),
}

fn unprintable(why: &NotUnique) -> String {
    match why {
        NotUnique::Impossible(why) => why.to_string(),
        NotUnique::MultipleSolutions => {
            "it has more than one solution, so it cannot have an answer key".to_owned()
        }
    }
}

/// Why some words cannot be printed, as it would be said of a title.
pub fn check_words(words: &str, can_show: fn(char) -> bool) -> Result<(), PrintError> {
    if words.chars().count() > LONGEST_TITLE {
        return Err(PrintError::TitleLength);
    }
    let unknown = words.chars().find(|&symbol| symbol.is_control() || !can_show(symbol));
    unknown.map_or(Ok(()), |symbol| Err(PrintError::TitleCharacter(symbol)))
}
