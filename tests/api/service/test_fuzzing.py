import subprocess
import sys
from pathlib import Path

import pytest

from tests.api.service.calls import every, upload

CHECKS = "not_a_server_error,status_code_conformance,content_type_conformance"


@pytest.mark.models
def test_schemathesis_finds_no_fault(server, client, key, tmp_path):
    upload(client, "formulary")
    command = [Path(sys.executable).with_name("schemathesis"), "run", f"{server.url}/openapi.json"]
    command += ["--header", f"Authorization: Bearer {key}", "--exclude-path", "/readyz"]
    command += ["--checks", f"{CHECKS},response_schema_conformance", "--phases", "examples,fuzzing"]
    command += ["--seed", "1", "--max-examples", "4", "--request-timeout", "300"]
    command += ["--suppress-health-check", "all", "--generation-database", "none"]
    ended = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)
    for job in every(client, "/v1/jobs"):
        client.delete(f"/v1/jobs/{job['job']}")
    assert ended.returncode == 0, ended.stdout
    statuses = {entry["status"] for entry in every(client, "/v1/audit", limit=1000)}
    assert {200, 202, 404, 422} <= statuses and max(statuses) < 500
