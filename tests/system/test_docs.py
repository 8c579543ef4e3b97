"""Runs the examples of the README and the docs.

In a `console` block, each `$` line is run and must print the lines below it, where `…` stands
for anything. Indented lines go on with the command. A `python` or `js` block is run and must print
what its last comment shows.
"""

import os
import re
import subprocess
import sys

import pytest
from conftest import KUDO, ROOT

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
RUNNERS = {"python": [sys.executable, "-c"], "js": ["node", "--input-type=module", "-e"]}


def examples(page):
    for language, block in re.findall(r"^```(\w+)\n(.*?)^```", page.read_text(), re.M | re.S):
        if language == "console":
            for command, output in re.findall(
                r"^\$ ((?:.*\\\n|.*\n(?=    \S))*.*)\n((?:(?!\$ ).*\n)*)", block, re.M
            ):
                yield ["bash", "-c"], command, output
        elif language in RUNNERS:
            yield RUNNERS[language], block, re.split(r"(?:#|//) ", block)[-1]


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_the_examples_print_what_they_show(page, server, tmp_path):
    variables = os.environ | {"PATH": f"{KUDO.parent}:{os.environ['PATH']}"}
    for runner, code, expected in examples(page):
        command = [*runner, code.replace("localhost:8080", server)]
        ran = subprocess.run(
            command, cwd=tmp_path, env=variables, capture_output=True, text=True, check=False
        )
        pattern = ".*".join(map(re.escape, expected.strip().split("…")))
        assert re.fullmatch(pattern, ran.stdout.strip(), re.S), f"{code}\n{ran.stdout}{ran.stderr}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text())
    assert [link for link in links if not (page.parent / link).exists()] == []


def test_every_technique_is_listed():
    samples = (ROOT / "tests/support/techniques.txt").read_text().splitlines()[1:]
    listed = (ROOT / "docs/techniques.md").read_text()
    assert [line for line in samples if f"`{line.split()[2]}`" not in listed] == []
