"""The corpus's published variants are explained to their end. That is too slow without a release build."""

import json
import os
import subprocess
from pathlib import Path

import pytest
from conftest import KUDO

CORPUS = os.environ.get("KUDO_CORPUS")
pytestmark = pytest.mark.skipif(not CORPUS, reason="needs KUDO_CORPUS")


def published(*names):
    lines = "".join(Path(CORPUS, f"variants/{name}.ndjson").read_text() for name in names).splitlines()
    records = [record for record in map(json.loads, lines) if record["status"] == "unique"]
    return [record for record in records if not record["id"].startswith(("gen-", "edge-"))]


def ratings(records):
    puzzles = "".join(json.dumps(record) + "\n" for record in records)
    output = subprocess.check_output([KUDO, "variant", "rate", "--format=json"], input=puzzles, text=True)
    return [json.loads(line) for line in output.splitlines()][: len(records)]


def test_the_daily_killers_are_explained_and_the_gentler_ones_without_a_what_if():
    dailies = [record for record in published("killer") if record["id"].startswith("daily-")]
    assert len(dailies) == 14
    for record, rating in zip(dailies, ratings(dailies), strict=True):
        assert rating["exact"], record["id"]
        assert rating["level"] < 5 or "dailykillersudoku" in record["source"], record["id"]


def test_four_in_five_of_the_variants_that_are_quick_to_solve_are_explained():
    small = [record for record in published("variants", "more-rules") if record["size"] <= 9]
    quick = [record for record in small if record.get("iss_ms") is not None and record["iss_ms"] < 10]
    explained = sum(rating["exact"] for rating in ratings(quick))
    assert explained >= 0.8 * len(quick) > 0
