//! Any bytes give a printable error, or a puzzle that reads back the same and can be searched.

#![no_main]

use kudo::variant::Puzzle;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    match Puzzle::from_bytes(bytes, None) {
        Err(error) => assert!(!error.to_string().contains(char::is_control)),
        Ok(puzzle) => {
            assert_eq!(serde_json::to_string(&puzzle).unwrap().parse().as_ref(), Ok(&puzzle));
            let polls = std::cell::Cell::new(0);
            let _ = puzzle.check_until(2, &|| polls.replace(polls.get() + 1) > 2000);
        }
    }
});
