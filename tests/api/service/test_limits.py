import gzip
import socket

import pytest

from tests.api.service.calls import EXAMPLES, TRIPLES, every, refusal, start, table, upload
from tests.api.serving import Server, eventually

LIMITS = {
    **{"body-bytes": 2_000, "upload-bytes": 5_000, "upload-facts": 10},
    **{"job-facts": 3, "job-inputs": 2, "queued-jobs": 2, "requests-per-minute": 30},
}


@pytest.fixture(scope="module")
def strict(database, tmp_path_factory):
    """Its worker is held still, so that jobs stay queued."""
    options = [word for name, value in LIMITS.items() for word in (f"--max-{name}", value)]
    options += ["--wait-seconds", 0, "--profile", EXAMPLES / "clinic.toml"]
    with Server(tmp_path_factory.mktemp("strict"), *options) as started:
        started.worker().suspend()
        yield started


@pytest.fixture
def client(strict, key):
    with strict.client(key) as opened:
        yield opened


def test_a_large_body_is_refused_chunked_or_not(client):
    body = b'{"source": "%s"}' % (b"a" * 2_000)
    for content in (body, iter([body[:1_500], body[1_500:]])):
        assert "2,000 bytes" in refusal(client.post("/v1/split", content=content), 413)
    form = client.build_request("POST", "/v1/graphs", files={"files": ("a.csv", "a" * 5_000)})
    for content in (form.read(), iter([form.read()])):
        headers = {"Content-Type": form.headers["content-type"]}
        answer = client.post("/v1/graphs", content=content, headers=headers)
        assert "5,000 bytes" in refusal(answer, 413)


def test_a_body_is_refused_before_it_is_sent(strict, key):
    head = f"POST /v1/jobs HTTP/1.1\r\nHost: x\r\nAuthorization: Bearer {key}\r\n"
    with socket.create_connection(("127.0.0.1", int(strict.url.rpartition(":")[2])), 60) as wire:
        wire.sendall(f"{head}Content-Length: {10**12}\r\n\r\n".encode())
        assert wire.recv(12) == b"HTTP/1.1 413"


def test_too_many_facts_or_inputs_are_refused(client):
    rows = table(*(("a", "likes", str(number)) for number in range(11)))
    assert "10 facts" in refusal(upload(client, "g", rows), 413)
    packed = gzip.compress(b"\n" * 5_001)
    assert "unpack" in refusal(upload(client, "g", packed, "a.csv.gz"), 413)
    for inputs, cause in [([{"triples": TRIPLES}] * 2, "3 facts"), ([{}] * 3, "2 inputs")]:
        assert cause in refusal(client.post("/v1/jobs", json={"inputs": inputs}), 413)
    assert every(client, "/v1/graphs") == []
    assert "2 inputs or 3 facts" in client.get("/openapi.json").json()["info"]["description"]


def test_a_full_queue_refuses_only_its_own_workspace(strict, client, new_key):
    slow = client.post("/v1/simplify", json={"triples": TRIPLES, "profile": "clinic"})
    assert slow.status_code == 202
    queued = [slow.json()["job"], start(client, [{"source": "a"}])]
    answer = client.post("/v1/split", json={"source": "a"})
    assert "2 unfinished jobs" in refusal(answer, 429) and answer.headers["retry-after"]
    with strict.client(new_key(queued[0])) as other:
        other.post(f"/v1/jobs/{start(other, [{'source': 'a'}])}/cancel").raise_for_status()
    client.post(f"/v1/jobs/{queued.pop()}/cancel")
    for job in [*queued, start(client, [{"source": "a"}])]:
        client.post(f"/v1/jobs/{job}/cancel").raise_for_status()


def test_the_rate_is_counted_for_each_key(strict, client, new_key, workspace):
    answers = []
    eventually(lambda: answers.append(client.get("/v1/me")) or not answers[-1].is_success)
    assert len(answers) > 30 and "30 requests" in refusal(answers[-1], 429)
    assert 1 <= int(answers[-1].headers["retry-after"]) <= 60
    assert client.get("/healthz").is_success
    with strict.client(new_key(workspace)) as other:
        names = [profile["name"] for profile in every(other, "/v1/profiles")]
    assert names == ["general", "health", "legal", "paper", "clinic"]


def test_wrong_settings_stop_the_server_from_starting(strict, cli):
    for arguments, cause in [
        (["--port", strict.url.rpartition(":")[2]], "Cannot listen"),
        (["--profile", "none.toml"], "no profile"),
    ]:
        ended = cli("serve", *arguments)
        assert ended.returncode == 2 and cause in ended.stderr
