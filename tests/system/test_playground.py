"""The playground in real Chromium. Set KUDO_SCREENSHOTS to a folder to get pictures of it."""

import json
import os
import shutil
import subprocess

import pytest
from conftest import KUDO, ROOT, SOLUTION, UNIQUE, ask, free_address
from playwright.sync_api import expect, sync_playwright

TYPO = UNIQUE.replace("8", "1")
SAMPLES = (ROOT / "tests/support/techniques.txt").read_text().splitlines()
CHAINED = next(line[:81] for line in SAMPLES if line.endswith(" forcing_chain"))
SCREENS = {
    "desktop": {"viewport": {"width": 1120, "height": 720}},
    "phone": {"viewport": {"width": 360, "height": 760}, "color_scheme": "dark", "has_touch": True},
}


class Playground:
    def __init__(self, page, server, screen):
        self.page, self.home, self.screen, self.errors = page, f"http://{server}/", screen, []
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on("request", lambda to: to.url.startswith((self.home, "data:")) or self.errors.append(to.url))
        page.goto(self.home)

    def press(self, name, headline):
        self.page.get_by_role("button", name=name, exact=True).click()
        self.sees(headline)

    def sees(self, headline):
        expect(self.page.locator("#headline")).to_contain_text(headline)
        assert self.page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    def paste(self, text):
        self.page.evaluate("text => navigator.clipboard.writeText(text)", text)
        self.cell(1, 1).press("Control+v")

    def open(self, puzzle):
        self.page.goto(f"{self.home}#{puzzle}")
        self.sees("Press Solve")

    def cell(self, row, column):
        return self.page.get_by_label(f"Row {row}, column {column}")

    def board(self):
        return self.page.locator("#board input").evaluate_all("all => all.map(c => c.value || '.').join('')")

    def count(self, selector):
        return self.page.locator(f".frame {selector}").count()

    def picture(self, name):
        if folder := os.environ.get("KUDO_SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{self.screen}-{name}.png", full_page=True)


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


def test_a_pasted_spreadsheet_is_solved_and_its_command_and_link_work(app):
    app.picture("start")
    app.paste("\n".join("\t".join(UNIQUE[at : at + 9]).replace(".", "") for at in range(0, 81, 9)))
    app.sees("Puzzle loaded")
    app.press("Solve", "Solved")
    assert (app.board(), app.count(".given"), app.count(".answer")) == (SOLUTION, 17, 64)
    app.picture("solved")

    app.page.get_by_label("Copy the curl command for solve").click()
    command = app.page.evaluate("navigator.clipboard.readText()")
    assert json.loads(subprocess.check_output(["sh", "-c", command]))[0] == [9, 8, 7, 6, 5, 4, 3, 2, 1]
    app.page.reload()
    app.sees("Press Solve")
    assert app.board() == UNIQUE


def test_every_command_runs(app):
    for command in app.page.locator(".action code").all_text_contents():
        subprocess.run(["sh", "-c", f"{command} --fail --silent"], check=True, capture_output=True)


def test_a_dropped_file_is_read(app):
    script = """bytes => {
        const drop = new DataTransfer();
        drop.items.add(new File([new Uint8Array(bytes)], "puzzle.txt"));
        return drop;
    }"""
    file = app.page.evaluate_handle(script, list(UNIQUE.encode("utf-16")))
    app.page.dispatch_event("#board", "drop", {"dataTransfer": file})
    app.sees("Puzzle loaded")
    assert app.board() == UNIQUE


def test_what_is_wrong_with_a_puzzle_is_marked(app):
    app.open(TYPO)
    app.press("Solve", "No solution")
    assert "likely typo" in app.cell(2, 8).get_attribute("aria-label")
    app.picture("typo")
    app.cell(2, 1).press("3")
    app.press("Check", "A digit is repeated")
    assert app.count(".conflict") == 2
    app.picture("conflict")
    app.open(UNIQUE.replace("8", "."))
    app.press("Check", "More than one solution")
    assert app.count(".differs") >= 4
    app.picture("multiple")


def test_a_new_puzzle_is_rated_and_hinted(app):
    app.page.get_by_label("New puzzles are").select_option("hard")
    app.press("New puzzle", "A new hard puzzle")
    app.press("Rate", ", hard")
    app.picture("rated")
    before = app.board()
    app.press("Hint", "Hint: ")
    assert app.count(".pattern") > 0 and app.count(".placed") + app.count(".removed") > 0
    app.picture("hint")
    assert app.board() == before


def test_playing_by_keyboard_and_being_told_of_a_mistake(app):
    app.open(UNIQUE)
    app.press("Hint", "Hint: Hidden Single")
    app.page.get_by_role("button", name="Hint", exact=True).press("Enter")
    expect(app.page.locator("#board .answer")).to_have_count(1)
    app.cell(1, 1).focus()
    for key in ["ArrowDown", "ArrowRight", "x", "9", "7"]:
        app.page.keyboard.press(key)
    expect(app.cell(2, 2)).to_have_value("7")
    app.press("Hint", "There is a mistake")
    app.picture("mistake")
    app.cell(2, 2).press("Delete")
    app.press("Hint", "Hint: ")


def test_stepping_through_an_explanation_draws_its_chain(app):
    app.open(CHAINED)
    app.press("Explain", "Step 1 of")
    while "Forcing Chain" not in (headline := app.page.text_content("#headline")):
        assert headline.startswith("Step")
        app.page.click("#next")
    assert app.count("#arrows path") >= 5 and app.count(".removed") + app.count(".placed") == 1
    app.picture("chain")
    app.page.click("#back")
    app.press("Next ›", headline)
    app.page.get_by_label("Step", exact=True).press("End")
    app.sees("Solved by logic alone")
    assert "." not in app.board()


def test_waiting_and_errors_are_put_in_words_and_pasted_text_stays_text(app):
    held = []
    app.page.route("**/check", lambda route: held.append(route))
    app.press("Check", "Working")
    app.picture("waiting")
    held[0].abort()
    expect(app.page.locator("#detail")).to_contain_text("cannot be reached")

    app.paste(json.dumps([["<img src=x>", *[0] * 8], *[[0] * 9] * 8]))
    expect(app.page.locator("#detail")).to_contain_text('r1c1 is "<img src=x>"')
    assert app.page.locator("img").count() == 0
    app.picture("error")
    # The browser itself reports these two failed requests.
    app.errors = [error for error in app.errors if not error.startswith("Failed to load resource")]


def test_the_api_viewer_loads_nothing_from_elsewhere(app):
    app.page.get_by_role("link", name="API docs").click()
    app.page.get_by_text("Solve a puzzle").click()
    app.page.get_by_role("button", name="Execute").click()
    expect(app.page.locator(".live-responses-table")).to_contain_text("kudo-solutions: unique")


def test_a_setting_turns_it_off(start):
    address = free_address()
    start(address, KUDO, "serve", "--listen", address, "--playground", "false")
    assert [ask(address, path)[0] for path in ("/", "/playground/app.js", "/ping")] == [404, 404, 200]
