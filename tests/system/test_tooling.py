"""What other tools make of the service's metrics and its description."""

import importlib
import json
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
    start(address, KUDO, "serve", "--listen", address, "--deadline", "3")
    # Some parameters ask for more work than any deadline allows, and then 503 is the right answer.
    config = '[checks.not_a_server_error]\nexpected-statuses = ["2xx", "4xx", "503"]\n'
    (tmp_path / "schemathesis.toml").write_text(config)
    options = ["--seed=1", "--max-examples=10", f"--checks={CHECKS}", "--request-timeout=600"]
    command = ["schemathesis", "run", f"http://{address}/openapi.json", *options]
    subprocess.run(command, cwd=tmp_path, check=True)


def test_a_generated_python_client_calls_every_route(server, tmp_path, monkeypatch):
    config = tmp_path / "config.yaml"
    overrides = {"application/x-ndjson": "text/plain", "application/pdf": "application/octet-stream"}
    config.write_text(json.dumps({"content_type_overrides": overrides, "post_hooks": []}))
    options = [
        "--url",
        f"http://{server}/openapi.json",
        "--config",
        config,
        "--meta=none",
        "--output-path=client",
    ]
    subprocess.run(["openapi-python-client", "generate", *options], cwd=tmp_path, check=True)
    monkeypatch.syspath_prepend(tmp_path)
    client = importlib.import_module("client").Client(base_url=f"http://{server}")

    paths = json.loads(ask(server, "/openapi.json")[1])["paths"]
    for path, methods in paths.items():
        (operation,) = methods.values()
        tag = operation["tags"][0].lower().replace(" ", "_")
        endpoint = importlib.import_module(f"client.api.{tag}.{operation['operationId']}")
        content = operation.get("requestBody", {}).get("content")
        many = content and content["application/json"]["schema"].get("type") == "array"
        reply = endpoint.sync_detailed(
            client=client, **({"body": [UNIQUE] if many else UNIQUE} if content else {})
        )
        assert reply.status_code == 200 and reply.parsed is not None, path
        if path == "/check":
            assert reply.parsed.status == "unique" and reply.parsed.solution[0][0] == 9


def test_every_body_has_an_example_for_each_media_type(server):
    for path, methods in json.loads(ask(server, "/openapi.json")[1])["paths"].items():
        for kind, content in methods.get("post", {}).get("requestBody", {}).get("content", {}).items():
            example = content["example"]
            assert ask(server, path, example if kind == "text/plain" else json.dumps(example))[0] == 200, path
