//! What an INPUT argument names.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read};
use std::path::Path;

use flate2::bufread::MultiGzDecoder;

use super::outcome::{Exit, report};

pub type Reader = Box<dyn Read + Send>;

const GZIP_MAGIC: [u8; 2] = [0x1f, 0x8b];

/// The file, standard input for `-`, or the argument itself if it is a puzzle and names no file.
pub fn open(path: &Path) -> io::Result<Reader> {
    if path == "-" {
        if io::stdin().is_terminal() {
            report(Exit::Fine, "type or paste the input, then press Ctrl-D");
        }
        return Ok(Box::new(io::stdin()));
    }
    match (File::open(path), path.to_str()) {
        (Ok(file), _) => Ok(Box::new(file)),
        (Err(_), Some(text)) if is_like_a_puzzle(text) && !path.exists() => {
            Ok(Box::new(Cursor::new(text.to_owned())))
        }
        (Err(error), _) => Err(error),
    }
}

/// More than half a grid of cells, and far fewer letters than a file's name would have.
fn is_like_a_puzzle(text: &str) -> bool {
    let cells = text
        .chars()
        .filter(|symbol| {
            matches!(symbol, '0'..='9' | '.' | '_' | '-' | '*' | 'x' | 'X' | '·' | '?')
        })
        .count();
    let letters = text
        .chars()
        .filter(|&symbol| symbol.is_alphabetic() && !matches!(symbol, 'x' | 'X'))
        .count();
    cells > 81 / 2 && letters < 3
}

/// Inflates the input if it is gzip.
pub fn inflated(input: impl Read + Send + 'static) -> io::Result<Reader> {
    let mut input = BufReader::new(input);
    let start = input.fill_buf()?;
    let is_gzip =
        !start.is_empty() && start.iter().zip(GZIP_MAGIC).all(|(byte, magic)| *byte == magic);
    Ok(if is_gzip { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) })
}

/// All of an input that holds one puzzle.
pub fn read_whole(path: &Path) -> Result<Vec<u8>, Exit> {
    const LARGEST: u64 = 1 << 20;

    let mut bytes = Vec::new();
    let read =
        open(path).and_then(inflated).and_then(|file| file.take(LARGEST).read_to_end(&mut bytes));
    let why = match read {
        Ok(length) if (length as u64) < LARGEST => return Ok(bytes),
        Ok(_) => "this command takes one puzzle, of under 1 MiB".to_owned(),
        Err(error) => error.to_string(),
    };
    Err(report(Exit::Unusable, format!("{}: {why}", path.display())))
}
