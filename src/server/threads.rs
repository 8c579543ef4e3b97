//! What the lanes ask of the operating system. Elsewhere than on Linux they do without it.

use std::time::Duration;

/// The CPU time that this thread has had. Unlike the wall's, it stands still while others run.
#[cfg(target_os = "linux")]
pub fn cpu_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.try_into().unwrap_or_default()
}

#[cfg(not(target_os = "linux"))]
pub fn cpu_time() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

/// On Linux each thread has a niceness of its own, and raising it needs no privilege.
pub fn lower_priority() {
    /// The thread then gets about a tenth of a CPU that another wants too.
    #[cfg(target_os = "linux")]
    const NICER_BY: i32 = 10;

    #[cfg(target_os = "linux")]
    let _ = rustix::process::nice(NICER_BY);
}
