"""Two real instances behind HAProxy, with the shipped configuration."""

import http.client
import json
import re
import subprocess
import threading
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
from conftest import KUDO, ROOT, SOLUTION, UNIQUE, ask, free_address


class Cluster:
    def __init__(self, start):
        self.start, self.front = start, free_address()
        self.addresses = [free_address(), free_address()]
        self.replicas = [self.replica(address) for address in self.addresses]
        variables = {f"REPLICA_{n}": address for n, address in enumerate(self.addresses, 1)}
        config = ROOT / "config/haproxy.cfg"
        start(self.front, "haproxy", "-db", "-f", config, FRONTEND=self.front, **variables)

    def replica(self, address):
        return self.start(address, KUDO, "serve", "--listen", address, KUDO_DRAIN_DELAY="5")


@pytest.fixture
def cluster(start):
    return Cluster(start)


def assert_solves(solution, puzzle):
    rows = [solution[at : at + 9] for at in range(0, 81, 9)]
    columns = [solution[at::9] for at in range(9)]
    boxes = ["".join(row[c : c + 3] for row in rows[r : r + 3]) for r in (0, 3, 6) for c in (0, 3, 6)]
    assert all(sorted(unit) == list("123456789") for unit in rows + columns + boxes)
    assert all(given in (".", digit) for given, digit in zip(puzzle, solution, strict=True))


def test_restarting_each_instance_under_load_loses_no_request(cluster, tmp_path):
    puzzles = subprocess.check_output([KUDO, "generate", "--seed=1", "--count=500"], text=True).split()
    done = threading.Event()

    def client(keep_alive, late_body):
        """Any failure at all raises: this client never tries again."""
        connection, answered = http.client.HTTPConnection(cluster.front, timeout=30), 0
        while not done.is_set() and answered < 1_000_000:
            puzzle = puzzles[answered % len(puzzles)]
            if late_body:
                connection.putrequest("POST", "/solve?format=line")
                connection.putheader("Content-Length", "81")
                connection.endheaders()
                time.sleep(0.02)
                connection.send(puzzle.encode())
            else:
                connection.request("POST", "/solve?format=line", puzzle)
            reply = connection.getresponse()
            assert reply.status == 200
            assert_solves(json.loads(reply.read()), puzzle)
            answered += 1
            if not keep_alive:
                connection.close()
        return answered

    def http2_client():
        (tmp_path / "puzzle").write_text(UNIQUE)
        command = [
            "h2load",
            "-n2000",
            "-c2",
            "-m16",
            "-d",
            tmp_path / "puzzle",
            f"http://{cluster.front}/solve",
        ]
        answered = 0
        while not done.is_set() and answered < 1_000_000:
            report = subprocess.check_output(command, text=True)
            assert re.search(r"status codes: 2000 2xx", report), report
            answered += 2000
            time.sleep(0.2)
        return answered

    with ThreadPoolExecutor(9) as pool:
        clients = [pool.submit(client, keep_alive=nth > 0, late_body=nth > 4) for nth in range(8)]
        clients.append(pool.submit(http2_client))
        try:
            for nth, address in list(enumerate(cluster.addresses)) * 2:
                time.sleep(2)
                assert 'route="/solve",status="200"' in ask(address, "/metrics")[1]
                cluster.replicas[nth].terminate()
                assert cluster.replicas[nth].wait(timeout=30) == 0
                cluster.replicas[nth] = cluster.replica(address)
        finally:
            done.set()
        answered = [client.result() for client in clients]
    print(f"{sum(answered)} requests over four restarts, and none failed")
    assert min(answered) > 100


def test_a_full_batch_passes_through_from_curl_and_from_a_client_that_writes_first(cluster):
    count = 2**24 // 82
    body = f"{UNIQUE}\n" * count
    command = ["curl", "-sS", "--data-binary", "@-", f"http://{cluster.front}/batch/solve"]
    by_curl = subprocess.check_output(command, input=body, text=True)
    assert by_curl == ask(cluster.front, "/batch/solve", body)[1]
    assert by_curl.count(SOLUTION) == count
    assert json.loads(by_curl.splitlines()[-1]) == {"summary": {"puzzles": count, "errors": 0}}


def test_work_stops_when_its_client_leaves_the_proxy(cluster):
    slow = f"http://{cluster.front}/generate?min_rating=9&count=100&seed=1"
    subprocess.run(["curl", "-s", "-m", "0.3", slow], check=False)
    for _ in range(100):
        if any(
            'route="/generate",status="499"' in ask(address, "/metrics")[1] for address in cluster.addresses
        ):
            return
        time.sleep(0.05)
    pytest.fail("no replica saw the client leave")
