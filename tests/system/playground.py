"""The playground in real Chromium. Set KUDO_SCREENSHOTS to a folder to get pictures of it."""

import json
import os
import subprocess

from playwright.sync_api import expect

SCREENS = {
    "desktop": {"viewport": {"width": 1120, "height": 720}},
    "phone": {"viewport": {"width": 360, "height": 760}, "color_scheme": "dark", "has_touch": True},
}


class Playground:
    def __init__(self, page, server, screen):
        self.page, self.home, self.screen, self.errors = page, f"http://{server}/", screen, []
        page.on("console", lambda line: line.type == "error" and self.errors.append(line.text))
        page.on("pageerror", lambda error: self.errors.append(str(error)))
        page.on(
            "request",
            lambda to: to.url.startswith((self.home, "data:", "blob:")) or self.errors.append(to.url),
        )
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
        return self.page.get_by_label(f"Row {row}, column {column}").first

    def board(self):
        return self.page.locator("#board input").evaluate_all("all => all.map(c => c.value || '.').join('')")

    def count(self, selector):
        return self.page.locator(f".frame {selector}").count()

    def picture(self, name):
        if folder := os.environ.get("KUDO_SCREENSHOTS"):
            self.page.screenshot(path=f"{folder}/{self.screen}-{name}.png", full_page=True)

    def drag(self, *cells):
        self.page.locator("#board").scroll_into_view_if_needed()
        for at, cell in enumerate(cells):
            box = self.cell(*cell).bounding_box()
            self.page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
            if at == 0:
                self.page.mouse.down()
        self.page.mouse.up()

    def order(self, kind, size, level):
        for menu, value in [("#kind", kind), ("#size", str(size)), ("#level", level)]:
            self.page.select_option(menu, value)

    def rules(self):
        return self.page.locator("#rule-list span").all_text_contents()

    def shows_the_drawing(self):
        expect(self.page.locator("#drawing")).to_be_visible()
        expect(self.page.locator("#drawing")).not_to_have_js_property("naturalWidth", 0)
        # Nothing opaque lies over it.
        seen = self.cell(2, 2).screenshot()
        self.page.locator("#drawing").evaluate("it => it.style.opacity = 0")
        assert self.cell(2, 2).screenshot() != seen
        self.page.locator("#drawing").evaluate("it => it.style.opacity = ''")

    def forgive_failed_requests(self):
        """The browser itself reports them."""
        self.errors = [error for error in self.errors if not error.startswith("Failed to load resource")]
