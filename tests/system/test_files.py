"""The corpus's real-world files, through the commands and the routes."""

import csv
import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from conftest import KUDO

CORPUS = os.environ.get("KUDO_CORPUS")
FOLDER = Path(CORPUS or "", "forms/real")
pytestmark = pytest.mark.skipif(not CORPUS, reason="needs KUDO_CORPUS")


def solve(*arguments):
    return subprocess.run(
        [KUDO, "solve", "--format=line", *arguments], capture_output=True, text=True, check=False
    )


def by_command(path):
    ran = solve(path)
    return ran.stdout.split() or ["malformed_puzzle"], ran.stderr


def by_route(server, path, options):
    reply = subprocess.check_output(["curl", "-sS", *options, f"http://{server}/batch/solve"], text=True)
    rows = [row for row in map(json.loads, reply.splitlines()) if "summary" not in row]
    return [row.get("solution") or row.get("error", row)["code"] for row in rows], reply


def test_each_does_what_the_table_says(server):
    rows = list(csv.reader((FOLDER / "expected.tsv").read_text().splitlines()[1:], delimiter="\t"))
    assert rows
    for name, expectation, puzzles, description in rows:
        path = FOLDER / name
        ways = [["--data-binary", f"@{path}"], ["-F", f"file=@{path}"]]
        if name.endswith(".gz"):
            ways = [[*ways[0], "-H", "Content-Encoding: gzip"]]
        expected = [
            solve(it).stdout.strip() if len(it) == 81 else "malformed_puzzle" for it in puzzles.split(",")
        ]
        for results, message in [by_command(path), *(by_route(server, path, way) for way in ways)]:
            if expectation == "either":
                assert all(
                    got in (right, "malformed_puzzle") for got, right in zip(results, expected, strict=True)
                ), name
            else:
                assert results == expected, name
            if names := re.search(r"\[names: (.*)\]", description):
                assert re.search(names[1], message), name
