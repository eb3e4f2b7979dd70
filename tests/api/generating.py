"""The generator's real server in a thread, around a narrator that the tests steer."""

import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import httpx
import uvicorn
from tokenizers import Tokenizer, models

from api.generator.app import create_app
from api.generator.holder import Holder
from simplifier import RemoteNarrator
from simplifier.narration import wire
from tests.api.serving import eventually

TOKEN = "a-token-for-these-tests"


class Echo:
    """Writes each graph's words back. It waits while `running` is clear, and fails on "poison"."""

    tokenizer_definition = Tokenizer(models.WordLevel({"?": 0, "dose": 1}, "?")).to_str()

    def __init__(self, signature="echo"):
        self.signature, self.batches, self.calls = signature, [], 0
        self.running = threading.Event()
        self.running.set()

    def narrate(self, graphs, beams):
        self.calls += 1
        self.running.wait()
        self.batches.append((len(graphs), beams))
        for graph in graphs:
            if graph and graph[0][1] == "poison":
                raise ValueError(graph[0][0])
        return [echo(graph, beams) for graph in graphs]


def echo(graph, beams=1):
    return [f"{beam}: {' '.join(word for fact in graph for word in fact)}" for beam in range(beams)]


def about(name, predicate="dose"):
    return ((name, predicate, "5 mg"),)


class Generator:
    def __init__(self, model, port=0, queue=256):
        self.model, self.holder = model, Holder(model, queue, on_failure=lambda: None)
        listener = socket.create_server(("127.0.0.1", port))
        self.port = listener.getsockname()[1]
        self.url = f"http://127.0.0.1:{self.port}"
        config = uvicorn.Config(create_app(self.holder, TOKEN), log_config=None, access_log=False)
        self._server = uvicorn.Server(config)
        self._thread = threading.Thread(target=self._server.run, args=([listener],))
        self._thread.start()
        headers = {"Authorization": f"Bearer {TOKEN}"}
        self.http = httpx.Client(base_url=self.url, headers=headers, timeout=60, trust_env=False)

    def narrator(self, **options):
        return RemoteNarrator(self.url, **{"token": TOKEN, **options})

    def post(self, graphs, **more):
        return self.http.post(wire.NARRATE_PATH, json={"graphs": graphs, **more})

    def metric(self, name, **labels):
        return self.holder.metrics.registry.get_sample_value(f"plaingraph_generator_{name}", labels)

    @contextmanager
    def occupied(self):
        """The model is busy inside this block. Yields a pool for the callers that must wait."""
        calls = self.model.calls
        with ThreadPoolExecutor(12) as pool:
            self.model.running.clear()
            try:
                pool.submit(self.post, [about("first")])
                eventually(lambda: self.model.calls > calls)
                yield pool
            finally:
                self.model.running.set()

    def close(self):
        self.model.running.set()
        self.http.close()
        self._server.should_exit = True
        self._thread.join()
