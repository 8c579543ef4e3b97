"""Booklets, as poppler reads them."""

import re
import subprocess
import zlib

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


def pages_and_drawing(pdf):
    """The number of pages, and the operators of them all."""
    data = pdf.read_bytes()
    streams = [
        zlib.decompress(it) for it in re.findall(rb"FlateDecode.*?stream\n(.*?)\nendstream", data, re.S)
    ]
    return len(re.findall(rb"/Type /Page\b", data)), b"\n".join(it for it in streams if b"\nBT\n" in it)


def inked_box(pdf, page):
    """How many points of white lie to the left, the right, the top and the bottom of a page."""
    command = ["pdftoppm", "-gray", "-r", "72", "-f", str(page), "-l", str(page), pdf]
    _, size, _, pixels = subprocess.check_output(command).split(b"\n", 3)
    width, height = map(int, size.split())
    rows = [pixels[start : start + width] for start in range(0, width * height, width)]
    inked = [at for at, row in enumerate(rows) if row.strip(b"\xff")]
    left = min(width - len(row.lstrip(b"\xff")) for row in rows)
    right = min(width - len(row.rstrip(b"\xff")) for row in rows)
    return left, right, inked[0], height - 1 - inked[-1]


@pytest.mark.parametrize(("copies", "inner_inches"), [(3, 0.375), (80, 0.5)])
def test_a_file_for_the_press_keeps_the_printers_limits(tmp_path, copies, inner_inches):
    pdf = tmp_path / "book.pdf"
    generate = [KUDO, "variant", "generate", "--seed=1", "--level=2", "--kind"]
    puzzles = b"".join(subprocess.check_output([*generate, kind]) for kind in ("killer", "jigsaw"))
    flags = ["--paper=6x9in", "--per-page=1", "--answers-per-page=6", "--solutions", "--press"]
    command = [KUDO, "variant", "print", "--output", pdf, "--title", "Судоку Σ", *flags]
    subprocess.run(command, input=puzzles * copies, check=True)

    fonts = subprocess.check_output(["pdffonts", pdf], text=True).splitlines()[2:]
    assert fonts and all(re.search(r"yes +yes +yes", font) for font in fonts)
    pages, drawing = pages_and_drawing(pdf)
    assert pages % 2 == 0 and b" cm\n" not in drawing
    assert min(map(float, re.findall(rb"([\d.]+) w\n", drawing))) >= 0.75
    assert min(map(float, re.findall(rb"([\d.]+) Tf\n", drawing))) >= 7
    for page in (1, 2, 2 * copies + 1):
        left, right, top, bottom = inked_box(pdf, page)
        inner, outer = (left, right) if page % 2 else (right, left)
        assert inner >= 72 * inner_inches and min(outer, top, bottom) >= 72 * 0.375


@pytest.mark.parametrize(
    ("flags", "puzzles", "cause"),
    [
        (["--title", "数独"], f"{UNIQUE}\n", "数"),
        (["--paper=4x5in", "--per-page=12", "--press"], f"{UNIQUE}\n" * 12, "per_page"),
        ([], f"{UNIQUE}\n{'1' * 81}\n", "uzzle 2"),
    ],
)
def test_a_failure_names_its_cause_and_leaves_no_file(tmp_path, flags, puzzles, cause):
    command = [KUDO, "print", "--output", tmp_path / "book.pdf", *flags]
    result = subprocess.run(command, input=puzzles, text=True, capture_output=True, check=False)
    assert result.returncode != 0 and cause in result.stderr.replace("per-page", "per_page")
    assert not list(tmp_path.iterdir())
