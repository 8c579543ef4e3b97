#!/usr/bin/env python3
"""Loads a release build on loopback with wrk, and prints the figures of docs/performance.md.

    KUDO_CORPUS=… benches/load/run.py [rates] [memory] [overload] [fairness] [batches]

It needs Linux and wrk, and builds Kudo unless the variable KUDO names a binary to use instead.
Without the corpus it uses generated puzzles. It fails if a limit on memory is passed or a reply is
wrong, and never for want of speed.
"""

import asyncio
import collections
import http.client
import os
import re
import resource
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parents[2]
KUDO = os.environ.get("KUDO", str(ROOT / "target/release/kudo"))
BARE = str(ROOT / "target/release/examples/bare-axum")
SECONDS = 3
ROUNDS = 5
# The address is logged, and requests are not.
QUIET = "warn,kudo::commands=info"
BLANK = b"." * 81
GOLDEN_NUGGET = b"000000039000001005003050800008090006070002000100400000009080050020000600400700000"


class Server(NamedTuple):
    pid: int
    address: str

    def megabytes(self, field: str) -> float:
        status = Path(f"/proc/{self.pid}/status").read_text()
        return int(status.split(f"{field}:")[1].split()[0]) * 1024 / 1e6

    def ask(self, path: str, body: bytes | None = None) -> tuple[int, bytes]:
        connection = http.client.HTTPConnection(self.address, timeout=120)
        connection.request("GET" if body is None else "POST", path, body)
        reply = connection.getresponse()
        return reply.status, reply.read()


class Run(NamedTuple):
    requests: int
    rate: float
    p50: int
    p99: int


@contextmanager
def started(*command: str, **variables: str) -> Iterator[Server]:
    environment = os.environ | variables
    with (
        tempfile.NamedTemporaryFile() as log,
        subprocess.Popen(command, stderr=log, env=environment) as process,
    ):
        try:
            for _ in range(100):
                time.sleep(0.05)
                if found := re.search(r"http://(\S+)", Path(log.name).read_text()):
                    yield Server(process.pid, found[1])
                    return
            sys.exit(f"{command[0]} did not start")
        finally:
            process.kill()


def serve(*flags: str) -> list[str]:
    return [KUDO, "serve", "--listen", "127.0.0.1:0", *flags]


def wrk(server: Server, path: str, puzzles: Path, connections: int = 64, seconds: int = SECONDS) -> Run:
    method = "GET" if path == "/ping" else "POST"
    script = str(Path(__file__).with_name("requests.lua"))
    options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout", "10s", "-s", script]
    command = ["wrk", *options, f"http://{server.address}", "--", method, path, str(puzzles)]
    output = subprocess.check_output(command, text=True)
    requests, micros, p50, p99, errors = map(int, output.split("result ")[1].split())
    assert errors == 0, output
    return Run(requests, requests * 1e6 / micros, p50, p99)


def puzzle_files() -> list[Path]:
    if corpus := os.environ.get("KUDO_CORPUS"):
        return [Path(corpus, "data", name) for name in ("17-clue.txt", "top1465.txt")]
    made = ROOT / "target/generated.txt"
    made.write_bytes(subprocess.check_output([KUDO, "generate", "--seed=1", "--count=5000"]))
    return [made]


def rates(files: list[Path]) -> None:
    with started(*serve(), RUST_LOG=QUIET) as kudo, started(*serve()) as logging, started(BARE) as bare:
        loads = {"bare axum `/ping`": (bare, "/ping", files[0]), "`/ping`": (kudo, "/ping", files[0])}
        loads |= {f"`/solve`, {file.stem}": (kudo, "/solve", file) for file in files}
        loads |= {f"`/solve`, {files[0].stem}, logged": (logging, "/solve", files[0])}
        rounds = [{name: wrk(*load) for name, load in loads.items()} for _ in range(ROUNDS)]
    print("| Route | Requests a second | Of `/ping` | p50 | p99 |\n|---|---|---|---|---|")
    for name in loads:
        _, rate, p50, p99 = map(statistics.median, zip(*(runs[name] for runs in rounds), strict=True))
        ratio = statistics.median(runs[name].rate / runs["`/ping`"].rate for runs in rounds)
        print(f"| {name} | {rate:,.0f} | {ratio:.2f} | {p50 / 1e3:.2f} ms | {p99 / 1e3:.2f} ms |")


def memory(files: list[Path]) -> None:
    with started(*serve()) as warm_up:
        seconds = min(int(1_600_000 / wrk(warm_up, "/solve", files[0], 1000).rate) + SECONDS, 180)
    with started(*serve()) as kudo, ThreadPoolExecutor(1) as background:
        load = background.submit(wrk, kudo, "/solve", files[0], 1000, seconds)
        time.sleep(SECONDS)
        before, requests = kudo.megabytes("VmRSS"), load.result().requests
        peak = kudo.megabytes("VmHWM")
    print(f"1,000 connections: {before:.1f} MB at first, peak {peak:.1f} MB in {requests:,} requests")
    assert peak < 64 and peak < before + 8

    with started(*serve("--threads", "16")) as kudo:
        for _ in range(10):
            wrk(kudo, "/solve", files[0], 1000, 1)
        peak = kudo.megabytes("VmHWM")
    print(f"The same connections remade ten times, with the threads of 16 CPUs: peak {peak:.1f} MB")
    assert peak < 64


async def timed(server: Server, path: str, body: bytes | None) -> tuple[int, float]:
    """The status of one request on a new connection, and its seconds."""
    begun = time.perf_counter()
    host, port = server.address.split(":")
    reader, writer = await asyncio.open_connection(host, int(port))
    method, content = ("GET", b"") if body is None else ("POST", body)
    writer.write(f"{method} {path} HTTP/1.0\r\nContent-Length: {len(content)}\r\n\r\n".encode() + content)
    try:
        return int((await reader.read()).split()[1]), time.perf_counter() - begun
    finally:
        writer.close()


async def at_rate(server: Server, path: str, rate: float, seconds: int) -> list[tuple[int, float]]:
    begun, requests = time.perf_counter(), []
    for nth in range(int(rate * seconds)):
        await asyncio.sleep(begun + nth / rate - time.perf_counter())
        requests.append(asyncio.create_task(timed(server, path, BLANK)))
    return await asyncio.gather(*requests)


def overload(_: list[Path]) -> None:
    seconds = int(os.environ.get("OVERLOAD_SECONDS", "30"))
    print("| Job | Load | Good, of capacity | Refusals, median | Too late |\n|---|---|---|---|---|")
    for limit, load in ((200_000, 5), (200_000, 10), (20_000, 10), (1_000_000, 10)):
        with started(*serve("--threads", "1", "--deadline", "2")) as kudo:
            path = f"/check?limit={limit}"
            cost = statistics.median(asyncio.run(timed(kudo, path, BLANK))[1] for _ in range(9))
            begun = time.perf_counter()
            replies = asyncio.run(at_rate(kudo, path, load / cost, seconds))
            good = sum(status == 200 for status, _ in replies) * cost / (time.perf_counter() - begun)
            refusals = [wait for status, wait in replies if status == 503]
            shed = int(kudo.ask("/metrics")[1].split(b"\nkudo_requests_shed_total ")[1].split()[0])
        wait = statistics.median(refusals) * 1e3
        print(f"| {cost * 1e3:.0f} ms | {load}x | {good:.0%} | {wait:.1f} ms | {len(refusals) - shed} |")
        assert {status for status, _ in replies} == {200, 503} and shed > 0.9 * len(refusals)


async def beside(server: Server, slow: list[tuple[str, bytes | None]], puzzle: bytes) -> dict[str, float]:
    """The 99th percentile of each cheap request's seconds, while the slow ones are repeated."""

    async def repeat(path: str, body: bytes | None) -> None:
        for _ in range(100_000):
            await timed(server, path, body)
            await asyncio.sleep(0.01)

    background = [asyncio.create_task(repeat(*request)) for request in slow]
    await asyncio.sleep(0.5)
    cheap: dict[str, bytes | None] = dict.fromkeys(("/solve", "/check", "/rate", "/hint"), puzzle)
    cheap |= {"/generate": None, "/batch/solve": puzzle + b"\n" + puzzle}
    waits = collections.defaultdict(list)
    for _ in range(100):
        for path, body in cheap.items():
            status, wait = await timed(server, path, body)
            assert status == 200, path
            waits[path].append(wait)
    for task in background:
        task.cancel()
    return {path: sorted(times)[98] for path, times in waits.items()}


def fairness(files: list[Path]) -> None:
    hard = subprocess.check_output([KUDO, "generate", "--seed=1", "--min-rating=8.5", "--count=10"])
    mixes: dict[str, list[tuple[str, bytes | None]]] = {
        "4 slow `/generate`": [("/generate?min_rating=9&count=100&seed=1", None)] * 4,
        "4 slow `/batch/check`": [("/batch/check?limit=1000000", (BLANK + b"\n") * 1000)] * 4,
        "4 hard `/batch/rate`": [("/batch/rate", hard * 500)] * 4,
        "40 slow `/check`": [("/check?limit=1000000", BLANK)] * 40,
        "4 nested `/rate`": [("/rate?nested_time=9", GOLDEN_NUGGET)] * 4,
        "4 slow `/variant/check`": [("/variant/check?limit=1000000", b"1" + b"." * 624)] * 4,
    }
    mixes["4 booklets"] = [("/print?solutions=true", hard * 100)] * 4
    if corpus := os.environ.get("KUDO_CORPUS"):
        mixes["4 huge links"] = [("/variant/read", Path(corpus, "variants/big-link.txt").read_bytes())] * 4
    mixes["all of those"] = [request for mix in mixes.values() for request in mix]
    for name, slow in mixes.items():
        with started(*serve()) as kudo:
            waits = asyncio.run(beside(kudo, slow, files[0].read_bytes()[:81]))
        print(f"p99 beside {name}:", ", ".join(f"{path} {wait * 1e3:.0f} ms" for path, wait in waits.items()))


def batches(files: list[Path]) -> None:
    lines = files[0].read_bytes()
    body = (lines * (2**24 // len(lines) + 1))[: 2**24 // 82 * 82]
    with started(*serve()) as kudo, ThreadPoolExecutor(8) as clients:
        waits = []
        for _ in range(3):
            replies = [clients.submit(kudo.ask, "/batch/solve", body) for _ in range(8)]
            while not all(reply.done() for reply in replies):
                begun = time.perf_counter()
                assert kudo.ask("/solve", body[:81])[0] == 200
                waits.append(time.perf_counter() - begun)
                time.sleep(0.01)
            assert all(reply.result()[1].endswith(b'"errors":0}}\n') for reply in replies)
        peak, after = kudo.megabytes("VmHWM"), kudo.megabytes("VmRSS")
    print(f"Eight full batches at once: peak {peak:.0f} MB resident, {after:.0f} MB afterwards")
    print(f"`/solve` beside them: median {statistics.median(waits) * 1e3:.1f} ms")
    assert peak < 256


def main() -> None:
    parts = {part.__name__: part for part in (rates, memory, overload, fairness, batches)}
    asked = sys.argv[1:] or list(parts)
    most_files = resource.getrlimit(resource.RLIMIT_NOFILE)[1]
    resource.setrlimit(resource.RLIMIT_NOFILE, (min(most_files, 4096), most_files))
    targets = [] if "KUDO" in os.environ else ["--bins"]
    if "rates" in asked:
        targets += ["--example", "bare-axum"]
    if targets:
        subprocess.run(["cargo", "build", "--quiet", "--release", *targets], cwd=ROOT, check=True)
    for name in asked:
        parts[name](puzzle_files())


if __name__ == "__main__":
    main()
