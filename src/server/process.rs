//! The `process_*` metrics that every Prometheus client has.

use std::fmt;

use procfs::WithCurrentSystemInfo;
use procfs::process::LimitValue;
use prometheus_client::collector::Collector;
use prometheus_client::encoding::{DescriptorEncoder, EncodeMetric};
use prometheus_client::metrics::counter::ConstCounter;
use prometheus_client::metrics::gauge::ConstGauge;

#[derive(Debug)]
pub struct Process;

impl Collector for Process {
    /// Whatever `/proc` does not give is left out.
    fn encode(&self, mut encoder: DescriptorEncoder<'_>) -> fmt::Result {
        let Ok(process) = procfs::process::Process::myself() else { return Ok(()) };
        let Ok(stat) = process.stat() else { return Ok(()) };
        let seconds = |ticks: u64| ticks as f64 / procfs::ticks_per_second() as f64;
        let mut add = |name, help, metric: &dyn EncodeMetric| {
            metric.encode(encoder.encode_descriptor(name, help, None, metric.metric_type())?)
        };
        add(
            "process_cpu_seconds",
            "CPU time used",
            &ConstCounter::new(seconds(stat.utime + stat.stime)),
        )?;

        let started =
            procfs::boot_time_secs().ok().map(|boot| boot as f64 + seconds(stat.starttime));
        let max_files = match process.limits().map(|limits| limits.max_open_files.soft_limit) {
            Ok(LimitValue::Value(limit)) => Some(limit as f64),
            _ => None,
        };
        for (name, help, value) in [
            (
                "process_resident_memory_bytes",
                "Resident memory",
                Some(stat.rss_bytes().get() as f64),
            ),
            ("process_virtual_memory_bytes", "Virtual memory", Some(stat.vsize as f64)),
            ("process_threads", "Threads", Some(stat.num_threads as f64)),
            (
                "process_open_fds",
                "Open file descriptors",
                process.fd_count().ok().map(|count| count as f64),
            ),
            ("process_max_fds", "The limit on file descriptors", max_files),
            ("process_start_time_seconds", "When the process started, in Unix time", started),
        ] {
            if let Some(value) = value {
                add(name, help, &ConstGauge::new(value))?;
            }
        }
        Ok(())
    }
}
