"""Booklets, as poppler reads them."""

import re
import subprocess

import pytest
from conftest import KUDO, SOLUTION, UNIQUE

TITLE = "Café (€) \\ Tj"


def words(pdf, page):
    """Each word with its box, in reading order."""
    command = ["pdftotext", "-bbox", "-f", str(page), "-l", str(page), pdf, "-"]
    html = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = re.findall(r'xMin="(.*?)" yMin="(.*?)" xMax="(.*?)" yMax="(.*?)">(.*?)<', html)
    return sorted(
        (float(top), float(left), float(bottom), float(right), word)
        for left, top, right, bottom, word in found
    )


def test_the_answer_key_follows_and_all_of_it_is_text(tmp_path):
    pdf = tmp_path / "one.pdf"
    subprocess.run([KUDO, "print", UNIQUE, "--output", pdf, "--title", TITLE, "--solutions"], check=True)
    puzzle, key = (" ".join(word for *_, word in words(pdf, page)) for page in (1, 2))
    assert puzzle == f"{TITLE} Puzzle 1 · Medium {' '.join(UNIQUE.replace('.', ''))} 1"
    assert key == f"{TITLE} Solution 1 · Medium {' '.join(SOLUTION)} 2"


@pytest.mark.parametrize("per_page", [1, 2, 4, 6])
@pytest.mark.parametrize(("paper", "width", "height"), [("a4", 595, 842), ("letter", 612, 792)])
def test_every_layout_stays_where_a_printer_reaches(tmp_path, per_page, paper, width, height):
    pdf, reach = tmp_path / "many.pdf", 28
    flags = ["--output", pdf, "--paper", paper, "--per-page", str(per_page), "--title", "W" * 100]
    subprocess.run([KUDO, "print", *flags], input=f"{UNIQUE}\n" * 12, text=True, check=True)
    info = subprocess.run(["pdfinfo", pdf], capture_output=True, text=True, check=True)
    assert re.search(rf"Pages: +{12 // per_page}\n", info.stdout) and not info.stderr
    for top, left, bottom, right, _ in words(pdf, 1):
        assert min(top, left) > reach and right < width - reach and bottom < height - reach
