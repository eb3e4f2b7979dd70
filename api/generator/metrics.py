"""The generator's Prometheus metrics. No label comes from a request."""

from prometheus_client import CollectorRegistry, Counter, Gauge, Histogram, ProcessCollector

_SECONDS = (0.01, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, 30, 60, 120, 300)


class Metrics:
    def __init__(self) -> None:
        self.registry = registry = CollectorRegistry()
        ProcessCollector(registry=registry)
        name = "plaingraph_generator_{}".format
        self.ready = Gauge(name("ready"), "1 once the model is loaded.", registry=registry)
        self.waiting = Gauge(name("waiting_texts"), "Texts in the queue.", registry=registry)
        self.graphs = Counter(name("graphs"), "Graphs narrated.", registry=registry)
        self.requests = Counter(
            name("requests"), "Requests answered.", ["route", "status"], registry=registry
        )
        self.request_seconds = Histogram(
            name("request_seconds"),
            "Time to answer, waiting included.",
            ["route"],
            buckets=_SECONDS,
            registry=registry,
        )
        self.batch_requests = Histogram(
            name("batch_requests"),
            "Requests that shared a batch.",
            buckets=(1, 2, 4, 8, 16, 32, 64),
            registry=registry,
        )
        self.batch_seconds = Histogram(
            name("batch_seconds"),
            "The model's time on a batch.",
            buckets=_SECONDS,
            registry=registry,
        )
        self.failed_batches = Counter(
            name("failed_batches"), "Batches on which the model failed.", registry=registry
        )
