"""Tests that need more than Rust. They run the release binary, so build that first."""

import http.client
import os
import shutil
import socket
import subprocess
import time
from pathlib import Path

import pytest
from playground import SCREENS, Playground
from playwright.sync_api import sync_playwright

ROOT = Path(__file__).resolve().parents[2]
KUDO = ROOT / "target/release/kudo"
UNIQUE = "..............3.85..1.2.......5.7.....4...1...9.......5......73..2.1........4...9"
SOLUTION = "987654321246173985351928746128537694634892157795461832519286473472319568863745219"


def free_address():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return f"127.0.0.1:{probe.getsockname()[1]}"


def ask(address, path, body=None):
    connection = http.client.HTTPConnection(address, timeout=60)
    connection.request("GET" if body is None else "POST", path, body)
    reply = connection.getresponse()
    return reply.status, reply.read().decode(errors="replace")


def wait_until_ready(address):
    for _ in range(200):
        try:
            if ask(address, "/ready")[0] == 200:
                return
        except OSError:
            pass
        time.sleep(0.05)
    pytest.fail(f"nothing became ready on {address}")


@pytest.fixture
def start():
    """Starts a process that serves on an address, and ends it after the test."""
    processes = []

    def start(address, *command, **variables):
        processes.append(subprocess.Popen(command, env=os.environ | variables, stderr=subprocess.DEVNULL))
        wait_until_ready(address)
        return processes[-1]

    yield start
    for process in processes:
        process.kill()
        process.wait()


@pytest.fixture
def server(start):
    address = free_address()
    start(address, KUDO, "serve", "--listen", address)
    return address


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture(params=SCREENS)
def app(browser, server, request):
    permissions = ["clipboard-read", "clipboard-write"]
    with browser.new_context(permissions=permissions, **SCREENS[request.param]) as context:
        playground = Playground(context.new_page(), server, request.param)
        yield playground
        assert playground.errors == []
