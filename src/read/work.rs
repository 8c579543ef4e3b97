//! Counts the bytes that the reader visits, so that tests can hold that count linear.

#[cfg(test)]
thread_local!(pub static VISITED: std::cell::Cell<usize> = const { std::cell::Cell::new(0) });

/// Called by whatever scans text. Outside tests it does nothing.
#[inline]
pub fn visit(_bytes: usize) {
    #[cfg(test)]
    VISITED.set(VISITED.get() + _bytes);
}
