"""Clients that hold on to memory. With the default settings, none may take the server past the
limit in config/kubernetes.yaml."""

import contextlib
import os
import re
import resource
import socket
import subprocess
import time
from pathlib import Path

import h2.connection
import pytest
from conftest import KUDO, ROOT, UNIQUE, ask, free_address, wait_until_ready

LIMIT_MIB = int(re.search(r"limits:.*memory: (\d+)Mi", (ROOT / "config/kubernetes.yaml").read_text())[1])


def post(path, body):
    return f"POST {path} HTTP/1.1\r\nHost: test\r\nContent-Length: {len(body)}\r\n\r\n{body}".encode()


def streams_without_bodies():
    connection = h2.connection.H2Connection()
    connection.initiate_connection()
    headers = [(":method", "POST"), (":scheme", "http"), (":authority", "test"), (":path", "/solve")]
    for stream in range(1, 256, 2):
        connection.send_headers(stream, headers)
    return connection.data_to_send()


def flood(address, request, count, sockets):
    host, port = address.split(":")
    for _ in range(count):
        client = sockets.enter_context(socket.create_connection((host, int(port)), timeout=30))
        # The server may refuse it, or close it to make room.
        with contextlib.suppress(OSError):
            client.sendall(request)


@pytest.mark.parametrize("threads", ["2", "64"])
def test_stalled_clients_of_every_kind_at_once(start, threads):
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (most_files, most_files))
    address = free_address()
    server = start(address, KUDO, "serve", "--listen", address, "--threads", threads)
    with contextlib.ExitStack() as sockets:
        flood(address, post("/batch/solve", ("1" * 81 + "\n") * 8000), 100, sockets)
        flood(address, post("/batch/solve", f"{UNIQUE}\n" * 200_000), 10, sockets)
        flood(address, post("/print?solutions=true", f"{UNIQUE}\n" * 1000), 40, sockets)
        if corpus := os.environ.get("KUDO_CORPUS"):
            link = Path(corpus, "variants/big-link.txt").read_text()
            flood(address, post("/variant/read", link), 100, sockets)
            flood(address, post("/variant/batch/solve", link * 20), 10, sockets)
        flood(address, streams_without_bodies(), 1000, sockets)
        flood(address, post("/solve", " " * 65_000)[:-1], 1000, sockets)
        flood(address, b"GET /ping HTTP/1.1\r\nX: " + b"x" * 30_000, min(5000, most_files - 3000), sockets)
        time.sleep(2)
        assert ask(address, "/ping")[0] == 200
        peak = int(re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{server.pid}/status").read_text())[1]) / 1024
    print(f"peak {peak:.0f} MiB")
    assert peak < LIMIT_MIB


def test_a_full_log_pipe_stops_neither_serving_nor_the_exit():
    address = free_address()
    script = f"head -c 65536 /dev/zero; exec {KUDO} serve --listen {address} 2>&1"
    with subprocess.Popen(["sh", "-c", script], stdout=subprocess.PIPE) as server:
        try:
            wait_until_ready(address)
            server.terminate()
            assert server.wait(timeout=30) == 0
        finally:
            server.kill()


def test_a_slow_but_steady_reader_is_not_cut(start):
    address = free_address()
    start(address, KUDO, "serve", "--listen", address, "--write-timeout", "2")
    with contextlib.ExitStack() as sockets:
        host, port = address.split(":")
        client = sockets.enter_context(socket.create_connection((host, int(port)), timeout=30))
        client.sendall(post("/batch/solve", f"{UNIQUE}\n" * 100_000))
        for _ in range(60):
            assert client.recv(20_000)
            time.sleep(0.1)
        assert "kudo_open_connections 2" in ask(address, "/metrics")[1]
