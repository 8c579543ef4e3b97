//! A number of bytes that requests share.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use axum::body::Bytes;

#[derive(Clone)]
pub struct Budget(Arc<Totals>);

struct Totals {
    size: usize,
    used: AtomicUsize,
}

/// Some of a budget's bytes, which go back when this is dropped.
pub struct Reservation {
    budget: Budget,
    bytes: usize,
}

/// Other requests hold too much of the budget.
pub struct OutOfMemory;

impl Budget {
    pub fn new(size: usize) -> Self {
        Self(Arc::new(Totals { size, used: AtomicUsize::new(0) }))
    }

    pub fn reserve(&self, bytes: usize) -> Result<Reservation, OutOfMemory> {
        let mut reservation = Reservation { budget: self.clone(), bytes: 0 };
        reservation.grow(bytes)?;
        Ok(reservation)
    }

    pub fn size(&self) -> usize {
        self.0.size
    }

    /// Whether half is free. What can be done without should take only from that half.
    pub fn has_plenty(&self) -> bool {
        self.0.used.load(Relaxed) <= self.0.size / 2
    }
}

impl Reservation {
    pub fn grow(&mut self, bytes: usize) -> Result<(), OutOfMemory> {
        let Totals { size, used } = &*self.budget.0;
        let with_these = |used: usize| used.checked_add(bytes).filter(|total| total <= size);
        used.fetch_update(Relaxed, Relaxed, with_these).map_err(|_| OutOfMemory)?;
        self.bytes += bytes;
        Ok(())
    }

    /// Keeps the reservation until the last of `bytes` has been sent.
    pub fn attach(self, bytes: Vec<u8>) -> Bytes {
        struct Owner(Vec<u8>, #[expect(dead_code, reason = "it is only dropped")] Reservation);

        impl AsRef<[u8]> for Owner {
            fn as_ref(&self) -> &[u8] {
                &self.0
            }
        }

        Bytes::from_owner(Owner(bytes, self))
    }
}

impl Drop for Reservation {
    fn drop(&mut self) {
        self.budget.0.used.fetch_sub(self.bytes, Relaxed);
    }
}
