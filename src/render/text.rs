//! Grids as text.

use std::fmt;

use crate::grid::Grid;

impl Grid {
    /// The grid as 81 ASCII characters, row by row, with `.` for a blank.
    pub fn to_line_bytes(&self) -> [u8; 81] {
        self.values().map(|value| if value == 0 { b'.' } else { b'0' + value })
    }

    /// The grid as 81 characters, row by row, with `.` for a blank.
    pub fn to_line(&self) -> String {
        self.to_line_bytes().into_iter().map(char::from).collect()
    }
}

/// Eleven lines, with rules between the boxes and no newline at the end. It parses back.
impl fmt::Display for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (index, symbol) in self.to_line().chars().enumerate() {
            let before = match index {
                0 => "",
                _ if index % 27 == 0 => "\n------+-------+------\n",
                _ if index % 9 == 0 => "\n",
                _ if index % 3 == 0 => " | ",
                _ => " ",
            };
            write!(f, "{before}{symbol}")?;
        }
        Ok(())
    }
}

impl fmt::Debug for Grid {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Grid({})", self.to_line())
    }
}
