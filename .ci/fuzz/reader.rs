//! Any bytes give records or printable errors, and the two ways in agree.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let records: Vec<_> = kudo::Puzzles::new(bytes).collect();
    assert!(!records.is_empty());
    for error in records.iter().filter_map(|record| record.as_ref().err()) {
        assert!(!error.to_string().contains(char::is_control));
    }
    let only = if let [Ok(grid)] = records[..] { Some(grid) } else { None };
    assert_eq!(kudo::Grid::from_bytes(bytes).ok(), only);
});
