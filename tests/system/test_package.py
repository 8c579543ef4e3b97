"""The npm package in real Chromium. Run js/build first."""

import shutil
import subprocess
import sys

import pytest
from conftest import ROOT, SOLUTION, UNIQUE, free_address
from playwright.sync_api import expect, sync_playwright

PAGE = '<!doctype html><p id="page"></p><p id="worker"></p><script type="module" src="./page.js"></script>'
SCRIPT = f"""import {{ solve }} from "KUDO";
document.querySelector("#page").textContent = solve("{UNIQUE}", {{ format: "line" }});
const worker = new Worker(new URL("./worker.js", import.meta.url), {{ type: "module" }});
worker.onmessage = ({{ data }}) => (document.querySelector("#worker").textContent = data);
worker.postMessage("{UNIQUE}");"""
WORKER = """import { solve } from "KUDO";
onmessage = ({ data }) => postMessage(solve(data, { format: "line" }));"""


@pytest.mark.parametrize("way", ["plain", "vite build", "vite serve"])
def test_a_page_and_its_worker_solve(way, start, tmp_path):
    (tarball,) = (ROOT / "js/dist").iterdir()
    (tmp_path / "package.json").write_text("{}")
    subprocess.run(
        ["npm", "install", "--silent", "--offline", "--no-audit", tarball], cwd=tmp_path, check=True
    )
    name = "./node_modules/kudo-sudoku/index.js" if way == "plain" else "kudo-sudoku"
    for file, text in [
        ("index.html", PAGE),
        ("page.js", SCRIPT),
        ("worker.js", WORKER),
        ("public/ready", ""),
    ]:
        (tmp_path / file).parent.mkdir(exist_ok=True)
        (tmp_path / file).write_text(text.replace("KUDO", name))

    address, vite = free_address(), ROOT / "js/node_modules/.bin/vite"
    host, port = address.split(":")
    if way == "vite serve":
        start(address, vite, "serve", tmp_path, "--host", host, "--port", port)
    else:
        (tmp_path / "ready").touch()
        if way == "vite build":
            subprocess.run([vite, "build", "--logLevel", "error"], cwd=tmp_path, check=True)
        site = tmp_path / "dist" if way == "vite build" else tmp_path
        start(address, sys.executable, "-m", "http.server", port, "--bind", host, "--directory", site)
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.goto(f"http://{address}/")
        expect(page.locator("p")).to_have_text([SOLUTION] * 2, timeout=30_000)
