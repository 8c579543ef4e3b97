"""What other tools make of the service's metrics and its description."""

import subprocess

from conftest import KUDO, UNIQUE, ask, free_address

CHECKS = (
    "not_a_server_error,status_code_conformance,content_type_conformance,"
    "response_headers_conformance,response_schema_conformance"
)


def test_promtool_accepts_the_metrics(server):
    ask(server, "/solve", UNIQUE)
    metrics = ask(server, "/metrics")[1]
    assert "kudo_http_request_duration_seconds_bucket" in metrics
    subprocess.run(["promtool", "check", "metrics"], input=metrics, text=True, check=True)


def test_schemathesis_finds_no_server_error_and_no_reply_off_its_schema(start, tmp_path):
    address = free_address()
    # A slow machine must not turn an honest 503 into a finding.
    start(address, KUDO, "serve", "--listen", address, "--deadline", "600")
    options = ["--seed=1", "--max-examples=40", f"--checks={CHECKS}", "--request-timeout=600"]
    command = ["schemathesis", "run", f"http://{address}/openapi.json", *options]
    subprocess.run(command, cwd=tmp_path, check=True)
