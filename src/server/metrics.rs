//! Prometheus metrics.

use std::time::Duration;

use prometheus_client::encoding::EncodeLabelSet;
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::reply::problem::Code;
use crate::reply::shapes::Status;

const LATENCY_BUCKETS: [f64; 14] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0];

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    route: &'static str,
    status: u16,
}

type Labels<const N: usize> = [(&'static str, &'static str); N];

pub struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    latency: Family<RequestLabels, Histogram>,
    by_status: [Counter; 4],
    malformed: Counter,
    overdue: Counter,
    hand_overs: Counter,
    queue_depth: Gauge,
    connections: Gauge,
    pub shed: Counter,
}

impl Metrics {
    pub fn new() -> Self {
        let puzzles = Family::<Labels<1>, Counter>::default();
        let outcome = |name| puzzles.get_or_create_owned(&[("outcome", name)]);
        let build = Family::<Labels<2>, Gauge>::default();
        let path = kudo::VectorPath::active().name();
        build
            .get_or_create(&[("version", env!("CARGO_PKG_VERSION")), ("vector_path", path)])
            .set(1);

        let mut metrics = Self {
            registry: Registry::with_prefix("kudo"),
            requests: Family::default(),
            latency: Family::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS)),
            by_status: Status::ALL.map(|status| outcome(status.name())),
            malformed: outcome(Code::MalformedPuzzle.name()),
            overdue: outcome(Code::DeadlineExceeded.name()),
            hand_overs: Counter::default(),
            queue_depth: Gauge::default(),
            connections: Gauge::default(),
            shed: Counter::default(),
        };
        let Self {
            registry, requests, latency, hand_overs, queue_depth, connections, shed, ..
        } = &mut metrics;
        registry.register("http_requests", "Requests answered", requests.clone());
        registry.register(
            "http_request_duration_seconds",
            "Time until the reply starts",
            latency.clone(),
        );
        registry.register("puzzles", "Puzzles taken in, by outcome", puzzles);
        registry.register("queue_depth", "Jobs waiting for a thread", queue_depth.clone());
        registry.register("requests_shed", "Requests refused as overloaded", shed.clone());
        registry.register(
            "solver_hand_overs",
            "Grids handed to the second search",
            hand_overs.clone(),
        );
        registry.register("open_connections", "Connections that are open", connections.clone());
        registry.register("build_info", "The version and the vector path", build);
        metrics
    }

    pub fn count_request(&self, route: &'static str, status: u16, latency: Duration) {
        let labels = RequestLabels { route, status };
        self.requests.get_or_create(&labels).inc();
        self.latency.get_or_create(&labels).observe(latency.as_secs_f64());
    }

    pub fn count_puzzle(&self, outcome: Result<Status, Code>) {
        let counter = match outcome.or_else(|code| code.puzzle_status().ok_or(code)) {
            Ok(status) => &self.by_status[status as usize],
            Err(Code::MalformedPuzzle) => &self.malformed,
            Err(Code::DeadlineExceeded) => &self.overdue,
            Err(_) => return,
        };
        counter.inc();
    }

    /// The Prometheus text format, version 0.0.4.
    pub fn render(&self, queue_depth: usize, connections: usize) -> String {
        self.queue_depth.set(queue_depth as i64);
        self.connections.set(connections as i64);
        self.hand_overs.inner().fetch_max(kudo::hand_overs(), std::sync::atomic::Ordering::Relaxed);
        let mut text = String::new();
        let _ = prometheus_client::encoding::text::encode_registry(&mut text, &self.registry);

        // The encoder writes OpenMetrics, whose counters are declared without their `_total`.
        let declared =
            text.lines().filter_map(|line| line.strip_prefix("# TYPE ")?.strip_suffix(" counter"));
        declared.fold(text.clone(), |text, name| {
            text.replace(&format!(" {name} "), &format!(" {name}_total "))
        })
    }
}
