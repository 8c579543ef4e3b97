//! Prometheus metrics.

use std::sync::atomic::Ordering::Relaxed;
use std::time::Duration;

use axum::extract::MatchedPath;
use axum::http::Method;
use prometheus_client::encoding::{
    EncodeLabelSet, EncodeLabelValue, LabelValueEncoder, prometheus_text,
};
use prometheus_client::metrics::counter::Counter;
use prometheus_client::metrics::family::Family;
use prometheus_client::metrics::gauge::Gauge;
use prometheus_client::metrics::histogram::Histogram;
use prometheus_client::registry::Registry;

use crate::api::problem::{Code, Problem};
use crate::api::shapes::Status;

const LATENCY_BUCKETS: [f64; 14] =
    [0.0001, 0.00025, 0.0005, 0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1.0, 2.5, 10.0];

/// A route's pattern. A raw path is the client's text, and would make any number of series.
#[derive(Clone, Debug)]
pub struct Route(pub Option<MatchedPath>);

impl Route {
    /// A page's files count as the page.
    pub fn name(&self) -> &str {
        let Some(path) = self.0.as_ref().map(MatchedPath::as_str) else { return "other" };
        if let Some(folder) = path
            .strip_suffix("/{*rest}")
            .or_else(|| path.strip_suffix("docs/").map(|_| &path[..path.len() - 1]))
        {
            return folder;
        }
        path.strip_suffix("playground/{file}").unwrap_or(path)
    }
}

impl PartialEq for Route {
    fn eq(&self, other: &Self) -> bool {
        self.name() == other.name()
    }
}

impl Eq for Route {}

impl std::hash::Hash for Route {
    fn hash<H: std::hash::Hasher>(&self, state: &mut H) {
        self.name().hash(state);
    }
}

impl EncodeLabelValue for Route {
    fn encode(&self, encoder: &mut LabelValueEncoder<'_>) -> std::fmt::Result {
        self.name().encode(encoder)
    }
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, EncodeLabelSet)]
struct RequestLabels {
    method: &'static str,
    route: Route,
    status: u16,
}

type Labels<const N: usize> = [(&'static str, &'static str); N];

pub struct Metrics {
    registry: Registry,
    requests: Family<RequestLabels, Counter>,
    latency: Family<RequestLabels, Histogram>,
    by_status: Vec<Counter>,
    malformed: Counter,
    overdue: Counter,
    hand_overs: Counter,
    dropped_log_lines: Counter,
    queue_depth: Gauge,
    pub open_connections: Gauge,
    pub shed: Counter,
}

impl Metrics {
    pub fn new() -> Self {
        fn add<M: prometheus_client::registry::Metric + Clone>(
            to: &mut Registry,
            name: &str,
            help: &str,
            metric: M,
        ) -> M {
            to.register(name, help, metric.clone());
            metric
        }

        let mut registry = Registry::default();
        #[cfg(target_os = "linux")]
        registry.register_collector(Box::new(super::process::Process));
        let kudo = registry.sub_registry_with_prefix("kudo");
        let build = add(
            kudo,
            "build_info",
            "The version and the vector path",
            Family::<Labels<2>, Gauge>::default(),
        );
        let vector_path = crate::VectorPath::active().name();
        build
            .get_or_create(&[("version", env!("CARGO_PKG_VERSION")), ("vector_path", vector_path)])
            .set(1);
        let puzzles = add(
            kudo,
            "puzzles",
            "Puzzles taken in, by outcome",
            Family::<Labels<1>, Counter>::default(),
        );
        let outcome = |name| puzzles.get_or_create_owned(&[("outcome", name)]);
        let latency = Family::<_, _>::new_with_constructor(|| Histogram::new(LATENCY_BUCKETS));

        Self {
            requests: add(
                kudo,
                "http_requests",
                "Requests answered, or left by their client",
                Family::default(),
            ),
            latency: add(
                kudo,
                "http_request_duration_seconds",
                "Time until the reply starts",
                latency,
            ),
            by_status: Status::ALL.iter().map(|status| outcome(status.name())).collect(),
            malformed: outcome(Code::MalformedPuzzle.name()),
            overdue: outcome(Code::DeadlineExceeded.name()),
            hand_overs: add(
                kudo,
                "solver_hand_overs",
                "Grids handed to the second search",
                Counter::default(),
            ),
            dropped_log_lines: add(
                kudo,
                "log_lines_dropped",
                "Log lines that nothing read in time",
                Counter::default(),
            ),
            queue_depth: add(kudo, "queue_depth", "Jobs waiting for a thread", Gauge::default()),
            open_connections: add(
                kudo,
                "open_connections",
                "Connections that are open",
                Gauge::default(),
            ),
            shed: add(kudo, "requests_shed", "Requests refused as overloaded", Counter::default()),
            registry,
        }
    }

    pub fn count_request(&self, method: &Method, route: &Route, status: u16, latency: Duration) {
        const METHODS: [&str; 7] = ["GET", "POST", "HEAD", "OPTIONS", "PUT", "DELETE", "PATCH"];

        let method = METHODS.into_iter().find(|&known| known == method).unwrap_or("other");
        let labels = RequestLabels { method, route: route.clone(), status };
        self.requests.get_or_create(&labels).inc();
        self.latency.get_or_create(&labels).observe(latency.as_secs_f64());
    }

    pub fn count_puzzle(&self, outcome: Result<Status, &Problem>) {
        self.count_outcome(outcome.map_err(|problem| problem.code));
    }

    pub fn count_outcome(&self, outcome: Result<Status, Code>) {
        let counter = match outcome.or_else(|code| code.puzzle_status().ok_or(code)) {
            Ok(status) => &self.by_status[status as usize],
            Err(Code::MalformedPuzzle) => &self.malformed,
            Err(Code::DeadlineExceeded) => &self.overdue,
            Err(_) => return,
        };
        counter.inc();
    }

    /// The Prometheus text format, version 0.0.4.
    pub fn render(&self, queue_depth: usize, dropped_log_lines: u64) -> String {
        self.queue_depth.set(queue_depth as i64);
        self.hand_overs.inner().fetch_max(crate::hand_overs(), Relaxed);
        self.dropped_log_lines.inner().fetch_max(dropped_log_lines, Relaxed);
        let mut text = String::new();
        prometheus_text::encode(&mut text, &self.registry).expect("a string takes any text");
        text
    }
}
