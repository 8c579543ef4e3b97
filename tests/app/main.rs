//! The real binary, as a command and over real sockets.

#[allow(dead_code)]
#[path = "../support/lib.rs"]
mod support;

mod batches;
mod commands;
mod data;
mod harness;
mod http2;
mod limits;
mod logic;
mod operating;
mod orders;
mod routes;
mod snapshots;
mod uploads;
mod variant_tools;
mod variants;

const UNIQUE: &str =
    "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const SOLUTION: &str =
    "987654321246173985351928746128537694634892157795461832519286473472319568863745219";
const MULTIPLE: &str =
    ".291...6..7......5...3.4.....3.....9...64.8.....53...2.9....2.....2.....8......57";
const SMALLEST: &str =
    "329175468174826395658394721263718549915642873487539612591487236736251984842963157";
/// `UNIQUE` with a 1 for the 8 at r2c8.
const TYPO: &str =
    "..............3.15..1.2.......5.7.....4...1...9.......5......73..2.1........4...9";
const DUPLICATE: &str =
    "9.9..............................................................................";
const BLANK: &str =
    ".................................................................................";
