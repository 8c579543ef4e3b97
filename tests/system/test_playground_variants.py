"""Playing and setting other sizes and rules in the playground."""

import json
import re
import subprocess

from conftest import KUDO, ask
from playwright.sync_api import expect


def generated(*flags):
    return json.loads(subprocess.check_output([KUDO, "variant", "generate", "--seed", "3", *flags]))


def start_setting(app, size):
    app.page.get_by_text("Set a puzzle").click()
    app.page.select_option("#blank-size", str(size))
    app.press("Start an empty board", "An empty board")


def test_the_old_address_opens_a_killer_that_can_be_played(app):
    app.page.goto(f"{app.home}playground/variants.html")
    app.sees("A new puzzle")
    app.shows_the_drawing()
    expect(app.page.locator("#captions")).to_contain_text("cage")
    app.press("Hint", "Nudge 1")
    app.press("Skip to the digit", "Hint")
    app.picture("killer")
    app.press("Hint", "Played")
    played = app.board()
    app.page.reload()
    app.shows_the_drawing()
    assert app.board() == played and app.count(".answer") == 1
    app.press("Check", "Right so far")
    app.press("Explain", "Step 1 of")
    app.page.get_by_label("Step", exact=True).press("End")
    app.sees("Solved by logic alone")
    assert "." not in app.board()


def test_a_mistake_in_a_jigsaw_is_found_and_undone(app):
    app.order("jigsaw", 6, "level=2")
    app.press("New puzzle", "A new puzzle")
    app.press("Rate", "level 2")
    row, column = divmod(app.board().index("."), 6)
    right = app.curl("solve")[row][column]
    app.type(row + 1, column + 1, str(right % 6 + 1))
    app.press("Check", "There is a mistake")
    app.picture("jigsaw")
    app.press("Undo", "Undone")
    app.press("Check", "Exactly one solution")


def test_the_menus_offer_only_what_exists(app, server):
    if app.screen == "phone":
        return

    def choices(menu):
        for value in app.page.locator(f"{menu} option").evaluate_all("all => all.map(it => it.value)"):
            app.page.select_option(menu, value)
            yield value

    orders = [
        f"/variant/generate?seed=1&kind={kind}&size={size}&{level}"
        for kind in choices("#kind")
        for size in choices("#size")
        if (kind, size) != ("classic", "9")
        for level in choices("#level")
    ]
    assert len(orders) > 50
    assert [order for order in orders if ask(server, order)[0] != 200] == []


def test_a_killer_takes_a_drag_and_a_sum_for_each_cage(app):
    killer = generated("--kind", "killer", "--size", "6", "--level", "2")
    start_setting(app, 6)
    for cage in killer["rules"]:
        cells = [tuple(map(int, re.findall(r"\d+", cell))) for cell in cage["cells"]]
        path = [cells[0]]
        # A drag stays inside its cage, and so may have to go back over a cell.
        while set(path) != set(cells):
            near = [it for it in cells if abs(it[0] - path[-1][0]) + abs(it[1] - path[-1][1]) == 1]
            path.append(min(near, key=path.count))
        app.drag(*path)
        app.page.keyboard.type(str(cage["sum"]))
    app.page.keyboard.press("Enter")
    app.sees("Exactly one solution")
    app.shows_the_drawing()
    app.picture("set")
    assert app.curl("solve") == killer["solution"]
    app.press("Analyse", "Exactly one solution")
    expect(app.page.locator(".frame .spare").first).to_be_attached()
    app.page.reload()
    assert len(app.rules()) == len(killer["rules"])


def test_rules_are_set_by_keyboard_and_changed_removed_and_analysed(app):
    start_setting(app, 4)
    for key in ["Shift+ArrowRight", "3", "0", "Enter"]:
        app.page.keyboard.press(key)
    app.sees("No solution")
    assert app.count(".clashing") == 2 and "cage" in app.detail().lower()
    app.picture("clash")
    app.page.get_by_role("button", name="Change rule 1").click()
    app.page.keyboard.type("3\n")
    app.sees("More than one solution")
    app.page.get_by_label("Diagonal ╲").check()
    app.press("Analyse", "More than one solution")
    expect(app.cell(1, 1)).to_have_attribute("aria-label", re.compile("Killer cage 3, candidates 1 2$"))
    app.picture("candidates")
    app.page.get_by_role("button", name="Remove rule 1").click()
    assert app.rules() == ["Diagonal main"]
    app.page.keyboard.press("Control+z")
    assert app.rules() == ["Killer cage 3 at r1c1", "Diagonal main"]


def test_a_setters_link_goes_out_and_comes_in(app):
    lines = {"thermometer": "11 12 13", "arrow": "55 56 66", "renban": "81 82 92", "black_dot": "37 38"}
    rules = [{"type": kind, "cells": [f"r{r}c{c}" for r, c in it.split()]} for kind, it in lines.items()]
    rules += [{"type": "sandwich", "row": 4, "sum": 12}, {"type": "diagonal", "which": "anti"}]
    app.paste(json.dumps({"size": 9, "rules": rules}))
    app.sees("Puzzle loaded")
    app.page.get_by_text("Set a puzzle").click()
    app.shows_the_drawing()
    app.picture("modern")
    listed = sorted(app.rules())
    app.press("SudokuPad link", "A link for SudokuPad")
    link = app.page.get_attribute("#exported", "href")
    app.press("Clear", "The board is clear")
    app.paste(link)
    app.sees("Puzzle loaded")
    assert sorted(app.rules()) == listed


def test_a_links_warnings_are_shown_and_its_words_stay_text(app):
    drawing = {"text": [{"cells": ["R1C1"], "value": "?"}]}
    app.paste(json.dumps({"size": 4, "grid": [[{}] * 4] * 4, "title": "<img src=x>", **drawing}))
    expect(app.page.locator("#warnings")).to_contain_text("drawings")
    expect(app.page.locator("#words-title")).to_have_text("<img src=x>")


def test_a_large_grid_keeps_its_own_symbols(app):
    rows = generated("--size", "16")["puzzle"]
    line = "".join(".0123456789ABCDEF"[digit] for row in rows for digit in row)
    app.paste(line)
    app.sees("Puzzle loaded")
    app.shows_the_drawing()
    app.picture("large")
    assert app.board() == line
    app.press("Solve", "Solved")
    assert set(app.board()) == set("0123456789ABCDEF")
