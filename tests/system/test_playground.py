"""The playground in real Chromium. Set KUDO_SCREENSHOTS to a folder to get pictures of it."""

import json
import os
import re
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
        self.sees("Puzzle loaded")

    def type(self, row, column, keys):
        self.cell(row, column).focus()
        self.page.keyboard.type(keys)

    def detail(self):
        return self.page.text_content("#detail")

    def curl(self, action):
        command = self.page.text_content(f"[data-request={action}] code")
        return json.loads(subprocess.check_output(["sh", "-c", f"{command} --silent"]))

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
    app.sees("Puzzle loaded")
    assert app.board() == UNIQUE


def test_every_command_runs(app, tmp_path):
    commands = app.page.locator(".request code").all_text_contents()
    assert len(commands) == 7
    for command in commands:
        subprocess.run(
            ["sh", "-c", f"{command} --fail --silent"], check=True, capture_output=True, cwd=tmp_path
        )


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


def test_what_is_wrong_with_a_puzzle_is_marked_sparingly(app):
    app.open(TYPO)
    app.press("Solve", "No solution")
    assert "likely typo" in app.cell(2, 8).get_attribute("aria-label")
    assert app.count(".typo") <= 4 and app.count(".suspect") == 0
    app.picture("typo")
    app.page.get_by_label("givens").check()
    app.type(2, 1, "3")
    app.press("Check", "A digit is repeated")
    assert app.count(".conflict") == 2
    app.picture("conflict")
    app.open(UNIQUE.replace("8", "."))
    app.press("Check", "More than one solution")
    assert app.count(".differs") >= 4
    app.picture("multiple")


def test_answers_and_marks_outlast_a_reload_going_back_and_sharing(app):
    app.open(UNIQUE)
    app.type(1, 1, "9")
    app.type(1, 2, "p87")
    played, link = app.board(), app.page.url

    def is_all_there():
        expect(app.cell(1, 2)).to_have_attribute("aria-label", re.compile("candidates 7 8$"))
        assert app.board() == played == "9" + UNIQUE[1:]

    app.page.reload()
    is_all_there()
    app.page.get_by_role("link", name="Other sizes").click()
    app.page.go_back()
    is_all_there()
    app.press("New puzzle", "A new puzzle")
    app.page.go_back()
    is_all_there()
    app.press("Clear", "The board is clear")
    app.paste(link)
    is_all_there()
    app.picture("marks")


def test_whatever_replaces_answers_can_be_undone(app):
    app.open(UNIQUE)
    app.type(1, 1, "9")
    played = app.board()
    for button, headline in [("Clear", "The board is clear"), ("New puzzle", "A new puzzle")]:
        app.press(button, headline)
        assert app.board() != played
        app.press("Undo", "Undone")
        assert app.board() == played
    app.page.get_by_label("givens").check()
    app.type(1, 1, "4")
    app.page.keyboard.press("Control+z")
    assert (app.board(), app.count(".answer")) == (played, 1)
    app.press("Redo", "Redone")
    assert app.count(".given") == 18


def test_check_keeps_the_answers_in_view_and_names_the_wrong_one(app):
    app.open(UNIQUE)
    app.type(1, 1, "9")
    app.press("Check", "Right so far")
    assert "1 answer," in app.detail()
    app.type(1, 2, "7")
    app.press("Check", "There is a mistake")
    assert app.board().startswith("97") and "r1c2" in app.detail() and app.count(".mistake") == 1
    app.picture("mistake")


def test_the_commands_give_what_the_page_got(app):
    app.page.get_by_label("What kind of new puzzle").select_option(label="XY-Wing")
    app.press("New puzzle", "A new puzzle")
    assert (
        "".join(str(digit or ".") for row in app.curl("generate")["puzzles"][0]["puzzle"] for digit in row)
        == app.board()
    )
    app.press("Rate", ", hard")
    assert "Its hardest step: XY-Wing." in app.detail()
    app.picture("rated")
    app.press("Hint", "Nudge 1")
    assert app.detail().startswith(app.curl("hint")["steps"][0]["nudges"][0])


def test_a_hint_opens_by_nudges_and_plays_only_what_it_has_shown(app):
    app.open(UNIQUE)
    for headline in ["Nudge 1", "Nudge 2", "Nudge 3", "Hint: Hidden Single"]:
        app.press("Hint", headline)
        assert app.board() == UNIQUE
        assert app.page.evaluate(
            """["#board", "#message"].map((id) => document.querySelector(id).getBoundingClientRect())
                .every((box) => box.top >= 0 && box.bottom <= innerHeight)"""
        )
    app.picture("hint")
    row, column, digit = re.search(r"So r(.)c(.) is (.)", app.detail()).groups()
    app.press("Hint", "Played")
    expect(app.cell(row, column)).to_have_value(digit)
    assert app.count(".answer") == 1


def test_the_keyboard_alone_goes_a_short_way(app):
    app.press("Clear", "The board is clear")
    app.type(1, 1, UNIQUE)
    assert app.board() == UNIQUE
    app.page.keyboard.press("Tab")
    app.page.keyboard.press("Enter")
    app.sees("Nudge 1")
    app.page.keyboard.press("Escape")
    expect(app.cell(9, 9)).to_be_focused()
    for key in ["ArrowLeft", "x", "7", "c"]:
        app.page.keyboard.press(key)
    app.sees("There is a mistake")


def step_to(app, words):
    while words not in (headline := app.page.text_content("#headline")):
        assert headline.startswith("Step")
        app.page.dispatch_event("#next", "click")
    return headline


def test_cases_and_inner_steps_are_drawn_one_at_a_time(app):
    app.open("000100000008090300170800000020000067061050930930000040000002056003040700000001000")
    app.press("Explain", "Step 1 of")
    for number in (1, 2):
        step_to(app, f"case {number} of")
        assert (
            app.count("#arrows path") > 0 and app.count(".clash") == 0 and app.detail().count("Suppose") == 1
        )
    app.picture("case")
    app.open("100020030020400001005001200040600007500008600006030050007080900200009008090500020")
    app.press("Explain", "Step 1 of")
    step_to(app, "inner step 1")
    assert app.count("#arrows path") > 0 and app.count(".removed") + app.count(".placed") > 0
    app.picture("nested")


def test_print_saves_a_pdf(app):
    with app.page.expect_download() as download:
        app.press("Print", "Ready to print")
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_variants_are_made_pasted_drawn_and_solved(app):
    app.page.get_by_role("link", name="Other sizes").click()
    app.sees("A 9×9 puzzle")
    app.press("Solve", "Solved")
    assert (
        app.page.locator("#figure :is(.given, .answer)").count() == 81
        and app.page.locator(".cage").count() > 20
    )
    app.picture("killer")
    app.page.get_by_label("Kind").select_option("jigsaw")
    app.page.get_by_label("Size", exact=True).select_option("6")
    app.press("New puzzle", "A 6×6 puzzle")
    app.picture("jigsaw")
    lines = {"thermometer": "11 12 13", "arrow": "55 56 66", "renban": "81 82 92", "white_dot": "37 38"}
    rules = [
        {"type": kind, "cells": [f"r{r}c{c}" for r, c in cells.split()]} for kind, cells in lines.items()
    ]
    rules += [{"type": "sandwich", "row": 4, "sum": 12}, {"type": "diagonal", "which": "anti"}]
    app.page.fill("#paste", json.dumps({"size": 9, "rules": rules}))
    app.press("Load", "A 9×9 puzzle")
    app.press("Solve", "More than one solution")
    app.picture("modern")
    app.page.get_by_role("link", name="Play 9×9").click()
    app.sees("Press Hint")


def test_stepping_through_an_explanation_draws_its_chain(app):
    app.open(CHAINED)
    app.press("Explain", "Step 1 of")
    headline = step_to(app, "Forcing Chain")
    assert app.count("#arrows path") >= 5 and app.count(".removed") + app.count(".placed") == 1
    app.picture("chain")
    app.page.click("#back")
    app.press("Next ›", headline)
    app.page.get_by_label("Step", exact=True).press("End")
    app.sees("Solved by logic alone")
    assert "." not in app.board()


def test_waiting_and_errors_are_put_in_a_players_words(app):
    held = []
    app.page.clock.install()
    app.page.route("**/check", lambda route: held.append(route))
    app.press("Check", "Working")
    app.picture("waiting")
    app.press("Cancel", "Cancelled")
    app.press("Check", "Working")
    app.page.clock.fast_forward(21_000)
    expect(app.page.locator("#detail")).to_contain_text("did not answer in time")

    deadline = {"code": "deadline_exceeded", "title": "Deadline", "detail": "the work ran past its deadline"}
    for answer, words in [
        (lambda route: route.abort(), "cannot be reached"),
        (lambda route: route.fulfill(status=503, json={"message": "no upstream"}), "not working just now"),
        (lambda route: route.fulfill(status=503, json=deadline), "That took too long"),
    ]:
        app.press("Check", "Working")
        answer(held[-1])
        expect(app.page.locator("#detail")).to_contain_text(words)
    # The browser itself reports failed requests.
    app.errors = [error for error in app.errors if not error.startswith("Failed to load resource")]


def test_unreadable_text_stays_to_be_mended_and_stays_text(app):
    for text, words in [
        (json.dumps([["<img src=x>", *[0] * 8], *[[0] * 9] * 8]), 'r1c1 is "<img src=x>"'),
        (f"{UNIQUE}\n{UNIQUE}", "puzzle"),
    ]:
        app.paste(text)
        expect(app.page.locator("#detail")).to_contain_text(words)
        expect(app.page.locator("#paste")).to_have_value(text)
        assert app.page.locator("img").count() == 0 and "/batch" not in app.detail()
    app.picture("error")
    app.errors = [error for error in app.errors if not error.startswith("Failed to load resource")]


def test_the_api_viewer_loads_nothing_from_elsewhere(app):
    app.page.get_by_role("link", name="API docs").click()
    app.page.get_by_text("Solve a puzzle", exact=True).click()
    app.page.get_by_role("button", name="Execute").click()
    expect(app.page.locator(".live-responses-table")).to_contain_text("kudo-solutions: unique")


def test_a_setting_turns_it_off(start):
    address = free_address()
    start(address, KUDO, "serve", "--listen", address, "--playground", "false")
    assert [ask(address, path)[0] for path in ("/", "/playground/app.js", "/ping")] == [404, 404, 200]
