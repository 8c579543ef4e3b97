//! What an INPUT argument names.

use std::fs::File;
use std::io::{self, BufRead, BufReader, Cursor, IsTerminal, Read, Write};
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
        (Err(_), Some(text))
            if (is_like_a_puzzle(text) || is_a_variant(text)) && !path.exists() =>
        {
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

fn is_a_variant(text: &str) -> bool {
    text.starts_with(['{', '['])
        || text.contains("load=")
        || text.contains("://")
        || text.starts_with("3x3:")
        || text.starts_with("SumoCue")
        || text
            .parse::<kudo::variant::Puzzle>()
            .is_ok_and(|it| text.contains(['.', '0']) || it.size() > 9 || !it.rules().is_empty())
}

/// Inflates the input if it is gzip.
pub fn inflated(input: impl Read + Send + 'static) -> io::Result<Reader> {
    let mut input = BufReader::new(input);
    let start = input.fill_buf()?;
    let is_gzip =
        !start.is_empty() && start.iter().zip(GZIP_MAGIC).all(|(byte, magic)| *byte == magic);
    Ok(if is_gzip { Box::new(MultiGzDecoder::new(input)) } else { Box::new(input) })
}

/// What one puzzle may take.
pub const ONE_PUZZLE_MIB: u64 = 1;

/// All of an input, unless it reaches `most_mib`.
pub fn read_whole(path: &Path, most_mib: u64) -> Result<Vec<u8>, Exit> {
    let mut bytes = Vec::new();
    let most = most_mib << 20;
    let why = match open(path)
        .and_then(inflated)
        .and_then(|file| file.take(most).read_to_end(&mut bytes))
    {
        Ok(length) if (length as u64) < most => return Ok(bytes),
        Ok(_) => format!("this command takes an input of under {most_mib} MiB"),
        Err(error) => error.to_string(),
    };
    Err(report(Exit::Unusable, format!("{}: {why}", path.display())))
}

pub fn is_same(one: &Path, other: &Path) -> bool {
    one.canonicalize().is_ok_and(|one| other.canonicalize().is_ok_and(|other| one == other))
}

/// Writes a file whole or not at all: an older one stays as it was until the new one is complete.
pub fn replace(path: &Path, content: &[u8]) -> io::Result<()> {
    let old = path.metadata().ok();
    // A device or a pipe cannot be replaced, and has nothing to lose.
    if old.as_ref().is_some_and(|old| !old.is_file()) {
        return std::fs::write(path, content);
    }
    // A link stays a link.
    let path = path.canonicalize().unwrap_or_else(|_| path.to_owned());
    let draft = path.with_added_extension(format!("{}.part", std::process::id()));
    let written = File::create_new(&draft).and_then(|mut file| {
        file.write_all(content)?;
        if let Some(old) = old {
            file.set_permissions(old.permissions())?;
        }
        std::fs::rename(&draft, &path)
    });
    if written.is_err() {
        let _ = std::fs::remove_file(&draft);
    }
    written
}
