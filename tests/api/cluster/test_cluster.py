"""One real cluster of two nodes serves this file, in its order. The last test kills a node."""

import json
import os
import shutil
import socket
import subprocess
import sys
from collections import Counter
from contextlib import ExitStack
from ipaddress import ip_address
from pathlib import Path

import psutil
import pytest

from graphstore.managed import ManagedServer
from simplifier import Simplifier, Splitter
from tests.api.cluster.nodes import SECRET, Node
from tests.api.service.calls import SOURCE, every, start, table, upload
from tests.api.serving import Server, eventually, finished

pytestmark = pytest.mark.models

NAME = "Zorvathine"
BATCH = [
    {"id": n, "triples": [[f"Flat {n}", "floor", str(n)], [f"Flat {n}", "tenant", NAME]]}
    for n in range(14)
]
# Most of its entities have nothing to tell, so it takes several portions at little cost.
ESTATE = [
    (f"Flat {n}", "rent", f"{n}0 pounds") if n % 60 == 1 else (f"Flat {n}", "id", f"F{n}")
    for n in range(320)
]


@pytest.fixture(scope="module")
def cluster(home, database, tmp_path_factory):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    address = f"127.0.0.1:{port}"
    with ExitStack() as stack:
        first = Node(tmp_path_factory.mktemp("node"), "--port", str(port))
        stack.callback(first.stop)
        eventually(lambda: first.listens(port))
        second = Node(tmp_path_factory.mktemp("node"), "--join", address)
        stack.callback(second.stop)
        first.started()
        second.started()
        yield SECRET | {"PLAINGRAPH_CLUSTER": address}, first, second
    shutil.rmtree(second.folder, ignore_errors=True)
    assert not first.folder.exists()


def jsonl(path, rows):
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


def texts(results):
    """All but the ids of runs, and the scores, whose last digits depend on a batch."""
    keys = ("id", "text", "original_text", "sentences", "omitted", "notes")
    rows = (each if isinstance(each, dict) else each.to_json() for each in results)
    return json.loads(json.dumps([{key: row.get(key) for key in keys} for row in rows]))


def printed(done):
    assert done.returncode == 0, done.stderr
    return list(map(json.loads, done.stdout.splitlines()))


def assert_stored_once(results, query, workspace):
    stored = query(
        "MATCH (run:PgRun {workspace: $name}) RETURN run.id, run.finished IS NOT NULL",
        name=workspace,
    )
    assert Counter(map(tuple, stored)) == {(result["run"], True): 1 for result in results}


def test_a_batch_has_one_process_s_texts_though_a_worker_is_killed(
    cluster, cli, store, query, workspace, tmp_path
):
    settings, *nodes = cluster
    batch = jsonl(tmp_path / "flats.jsonl", BATCH)
    command = cli("simplify", batch, "--json", "--protect", NAME, env=settings, wait=False)
    try:
        assert command.stderr.readline() and any("Simplifying" in line for line in command.stderr)
        eventually(nodes[1].held_at_work).kill()
        expected = Simplifier(protect=[NAME]).simplify(store.load(batch))
        results = list(map(json.loads, command.stdout))
        assert command.wait() == 0, command.stderr.read()
    finally:
        command.kill()
    assert texts(results) == texts(expected)
    assert_stored_once(results, query, workspace)
    assert [store.result(each["run"]).to_json() for each in results] == results


def test_a_split_has_one_process_s_texts_with_a_profile_that_only_the_command_has(
    cluster, cli, query, workspace, tmp_path
):
    settings, _, second = cluster
    (glossary := tmp_path / "words.tsv").write_text("term\tplain\nrent\tmoney for a home\n")
    (profile := tmp_path / "own.toml").write_text(
        'extends = "legal"\nglossary_files = ["words.tsv"]'
    )
    sources = [f"{NAME} {n} signed, and the rent is due." + "\n" * 300 for n in range(3)] + [SOURCE]
    batch = jsonl(tmp_path / "texts.jsonl", [{"source": source} for source in sources])
    command = "split", batch, "--json", "--profile", profile, "--plain-words"
    results = printed(cli(*command, env=settings))
    assert texts(results) == texts(Splitter(profile, plain_words=True).split(sources))
    assert "money for a home" in results[0]["text"]
    assert_stored_once(results, query, workspace)

    [copy] = second.folder.rglob(glossary.name)
    copy.write_text("term\tplain\nrent\ta tear\n")
    refused = cli(*command, "--workspace", f"{workspace}-2", env=settings)
    assert refused.returncode == 3 and "workers' models differ: glossary=" in refused.stderr
    assert_stored_once([], query, f"{workspace}-2")


def test_erasure_reaches_the_workers_and_they_refuse_strangers(cluster, store):
    settings = cluster[0]
    program = [
        sys.executable,
        Path(__file__).with_name("probing.py"),
        settings["PLAINGRAPH_CLUSTER"],
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen(program, env=os.environ | settings, **pipes) as probe:

        def engines():
            print(file=probe.stdin, flush=True)
            return int(probe.stdout.readline())

        assert engines()
        store.import_facts([], "any")
        store.erase("any")
        eventually(lambda: engines() == 0, 60)
        release, database = probe.communicate()[0].splitlines()
    assert release.startswith("0 A worker has another release")
    assert database.startswith("0 A worker does not have this database")


def test_the_nodes_keep_to_loopback_and_their_files_hold_no_text_or_secret(cluster, home):
    _, *nodes = cluster
    ends = [
        ip_address(end.ip.removeprefix("::ffff:"))
        for node in nodes
        for process in node.family()
        for link in process.net_connections()
        for end in filter(None, (link.laddr, link.raddr))
    ]
    assert ends and all(end.is_loopback for end in ends)
    titles = [" ".join(each.cmdline()) for node in nodes for each in node.family()]
    assert any("gcs_server" in title for title in titles)
    assert not any("dashboard.py" in title for title in titles)
    files = [path for node in nodes for path in node.folder.rglob("*") if path.is_file()]
    kept = b"".join(path.read_bytes() for path in files).decode(errors="replace") + str(titles)
    assert "Actor" in kept
    for secret in (NAME, ManagedServer(home).start().password, *SECRET.values()):
        assert secret not in kept


def test_a_job_has_one_process_s_texts_though_a_node_is_lost(
    cluster, key, store, query, workspace, tmp_path
):
    settings, first, second = cluster
    with Server(tmp_path, env=settings) as server, server.client(key) as client:
        upload(client, "estate", table(*ESTATE)).raise_for_status()
        eventually(lambda: "plaingraph_cluster_ready 1.0" in client.get("/metrics").text)
        # With its own worker held still, only the cluster can do the server's job.
        (own := server.worker()).suspend()
        try:
            job = start(client, [{"graph": "estate"}, {"source": SOURCE}])
            eventually(second.held_at_work)
            for process in second.family():
                try:
                    process.kill()
                except psutil.NoSuchProcess:
                    continue
            expected = Simplifier().simplify(store.topics("estate")) + Splitter().split([SOURCE])
            ended = finished(client, job)
        finally:
            own.resume()
        results = every(client, f"/v1/jobs/{job}/results")
    assert (ended["state"], ended["errors"]) == ("done", [])
    assert ended["progress"] == {"done": len(expected), "total": len(expected)}
    assert [each["input"] for each in results] == [0] * (len(expected) - 1) + [1]
    assert texts(results) == texts(expected)
    assert_stored_once(results, query, workspace)
    assert "A node is lost" in server.log.read_text() and first.process.poll() is None
