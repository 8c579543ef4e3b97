"""Playing a classic puzzle in the playground."""

import json
import re
import subprocess

from conftest import KUDO, ROOT, SOLUTION, UNIQUE, ask, free_address
from playwright.sync_api import expect

TYPO = UNIQUE.replace("8", "1")
SAMPLES = (ROOT / "tests/support/techniques.txt").read_text().splitlines()
CHAINED = next(line[:81] for line in SAMPLES if line.endswith(" forcing_chain"))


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
    assert len(commands) == 10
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


def test_what_is_wrong_with_a_puzzle_is_marked(app):
    app.open(TYPO)
    app.press("Solve", "No solution")
    assert "likely typo" in app.cell(2, 8).get_attribute("aria-label")
    assert app.count(".typo") == len({(it["row"], it["column"]) for it in app.curl("check")["corrections"]})
    app.picture("typo")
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
    app.page.get_by_role("link", name="API docs").click()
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
    app.order("classic", 9, "technique=xy_wing")
    app.press("New puzzle", "A new puzzle")
    assert (
        "".join(str(digit or ".") for row in app.curl("generate")["puzzles"][0]["puzzle"] for digit in row)
        == app.board()
    )
    app.press("Rate", "level 5: Expert")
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


def test_print_asks_how_many_which_paper_and_whether_to_add_answers(app):
    app.page.get_by_role("button", name="Print", exact=True).click()
    app.page.select_option("#print-count", "12")
    app.page.select_option("#print-paper", "6x9in")
    app.page.check("#print-answers")
    app.picture("print")
    with app.page.expect_download() as download:
        app.press("Save as PDF", "Ready to print")
    info = subprocess.check_output(["pdfinfo", download.value.path()], text=True)
    assert re.search(r"Pages: +6\n", info) and "432 x 648" in info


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
    app.forgive_failed_requests()


def test_unreadable_text_stays_to_be_mended_and_stays_text(app):
    for text, words in [
        (json.dumps([["<img src=x>", *[0] * 8], *[[0] * 9] * 8]), 'r1c1 is "<img src=x>"'),
        (f"{UNIQUE}\n{UNIQUE}", "puzzle"),
    ]:
        app.paste(text)
        expect(app.page.locator("#detail")).to_contain_text(words)
        expect(app.page.locator("#paste")).to_have_value(text)
        assert app.page.locator("img:not(#drawing)").count() == 0 and "/batch" not in app.detail()
    app.picture("error")
    app.forgive_failed_requests()


def test_the_api_viewer_loads_nothing_from_elsewhere(app):
    app.page.get_by_role("link", name="API docs").click()
    app.page.get_by_text("Solve a puzzle", exact=True).click()
    app.page.get_by_role("button", name="Execute").click()
    expect(app.page.locator(".live-responses-table")).to_contain_text("kudo-solutions: unique")


def test_the_api_viewer_downloads_a_whole_pdf(app):
    app.page.get_by_role("link", name="API docs").click()
    app.page.locator('[data-path="/print"]').click()
    app.page.get_by_role("button", name="Execute").click()
    with app.page.expect_download() as download:
        app.page.get_by_role("link", name="Download file").click()
    assert "1" in subprocess.check_output(["pdftotext", download.value.path(), "-"], text=True)


def test_modes_and_marks_are_kept(app):
    app.open(UNIQUE)
    app.type(1, 1, "9")
    app.press("Clear", "The board is clear")
    app.press("Undo", "Undone")
    app.type(1, 2, "8")
    assert (app.count(".given"), app.count(".answer")) == (17, 2)
    app.type(1, 3, "p97")
    app.page.get_by_role("button", name="Fill in marks").click()
    expect(app.cell(1, 3)).to_have_attribute("aria-label", re.compile("candidates 7 9$"))
    app.press("Clear", "The board is clear")
    app.page.keyboard.type("127")
    app.page.keyboard.press("Backspace")
    app.page.reload()
    app.type(1, 3, "3")
    assert app.board().startswith("123.") and app.count(".given") == 3


def test_a_link_opens_from_inside_a_sentence_and_a_broken_one_is_left_alone(app):
    app.paste(f"Try {app.home}#{UNIQUE}. It is hard.")
    app.sees("Puzzle loaded")
    assert app.board() == UNIQUE
    app.page.goto(f"{app.home}#{UNIQUE[:70]}")
    app.sees("That link has no puzzle")
    assert app.page.url.endswith(UNIQUE[:70])


def test_a_late_reply_changes_nothing(app):
    held = []
    app.page.route("**/generate?*", lambda route: held.append(route))
    app.press("New puzzle", "Working")
    app.type(1, 1, "9")
    played = app.board()
    held[0].continue_()
    app.press("Rate", "Rated")
    assert app.board() == played


def test_it_works_under_a_path_prefix(app):
    home = f"{app.home}sudoku/"

    def proxy(route):
        if not route.request.url.startswith(home):
            app.errors.append(route.request.url)
        route.fulfill(response=route.fetch(url=route.request.url.replace(home, app.home)))

    app.page.wait_for_load_state("networkidle")
    app.page.route(f"{app.home}**", proxy)
    app.page.goto(home)
    app.order("killer", 6, "level=1")
    app.press("New puzzle", "A new puzzle")
    app.shows_the_drawing()
    app.press("Solve", "Solved")
    assert f"{home}variant/solve" in app.page.text_content("[data-request=solve] code")
    app.page.unroute_all(behavior="ignoreErrors")


def test_a_setting_turns_it_off(start):
    address = free_address()
    start(address, KUDO, "serve", "--listen", address, "--playground", "false")
    assert [ask(address, path)[0] for path in ("/", "/playground/app.js", "/ping")] == [404, 404, 200]
