"""A real browser at a phone's size. Playwright has a thread of its own, so that the window goes on answering."""

import re
import shutil
import time
from concurrent.futures import ThreadPoolExecutor

from playwright.sync_api import expect, sync_playwright
from PySide6.QtCore import QEventLoop, QMetaObject, Qt

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser") or shutil.which("google-chrome")
_PATIENCE_MS = 30_000
# Longer than the page takes two taps on one spot for a double tap.
_BETWEEN_TAPS_MS = 370
# A browser must reach nothing but this computer, also on its own account.
_ONLY_HERE = ("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--no-proxy-server")
# Without a graphics card, Chromium would imitate one.
_THRIFTY = ("--disable-gpu", "--disable-software-rasterizer")


class Browser:
    def __init__(self):
        self._thread = ThreadPoolExecutor(1)
        self._playwright = self.do(lambda: sync_playwright().start())
        options = {"executable_path": CHROMIUM, "args": (*_ONLY_HERE, *_THRIFTY)}
        self.chromium = self.do(lambda: self._playwright.chromium.launch(**options))

    def do(self, act):
        future, loop = self._thread.submit(act), QEventLoop()
        future.add_done_callback(lambda _: QMetaObject.invokeMethod(loop, "quit", Qt.ConnectionType.QueuedConnection))
        loop.exec()
        return future.result()

    def close(self):
        self.do(self.chromium.close)
        self.do(self._playwright.stop)
        self._thread.shutdown()


class Handset:
    def __init__(self, browser, url, language="en", size=(360, 640), scheme="dark"):
        assert url.startswith("http://127.0.0.1:")
        self.do, self.errors, self.taps = browser.do, [], 0
        viewport = dict(zip(("width", "height"), size, strict=True))
        options = {"viewport": viewport, "locale": language, "has_touch": True, "color_scheme": scheme}

        def begin():
            self.context = browser.chromium.new_context(**options, is_mobile=True)
            self.context.set_default_timeout(_PATIENCE_MS)
            self.page = self.context.new_page()
            self.page.on("pageerror", lambda error: self.errors.append(str(error)))
            self.page.on("console", self._note_violation)
            self.page.goto(url)

        self.do(begin)

    def _note_violation(self, message):
        if "Content Security Policy" in message.text:
            self.errors.append(message.text)

    def close(self):
        self.do(self.context.close)

    @property
    def text(self):
        return " ".join(self.do(lambda: self.page.inner_text("body")).split())

    def button(self, label):
        """One that begins so, in front if anything is there."""
        named = re.compile(rf"^\s*{re.escape(label)}(?!\w)")
        return self.page.locator("button:not([inert] *)").filter(has_text=named, visible=True).first

    def has(self, label):
        return self.do(lambda: self.button(label).count() > 0 and self.button(label).is_enabled())

    def tap(self, *labels):
        for label in labels:
            self._answered(lambda label=label: self.button(label).tap())

    def tap_on(self, selector):
        self._answered(self.page.locator(selector).tap)

    def touch(self, locator):
        self._answered(locator.tap)

    def shows(self, x, y):
        """Whether a square is in the map's view, and nothing lies over it."""
        on_top = "([x, y]) => Boolean(document.elementFromPoint(x, y)?.closest('#board svg'))"
        return self.do(lambda: self.page.evaluate(on_top, self.on_screen(x + 0.5, y + 0.5)))

    def tap_square(self, x, y):
        def tap():
            self.page.locator("#board").scroll_into_view_if_needed()
            self.page.touchscreen.tap(*self.on_screen(x + 0.5, y + 0.5))

        self._answered(tap)

    def on_screen(self, x, y):
        return self.page.evaluate(
            """([x, y]) => {
                const point = new DOMPoint(x, y).matrixTransform(document.querySelector("#board > svg").getScreenCTM());
                return [point.x, point.y];
            }""",
            [x, y],
        )

    def type(self, field, words):
        self.do(lambda: self.page.locator(f"[name={field}]").press_sequentially(words))

    def sees(self, words, within="body"):
        seen = self.page.locator(within)
        self.do(lambda: expect(seen).to_contain_text(words, timeout=_PATIENCE_MS))

    def is_offline(self, offline=True):
        self.do(lambda: self.page.locator("#offline").wait_for(state="visible" if offline else "hidden"))

    def js(self, script):
        return self.do(lambda: self.page.evaluate(script))

    def misfits(self):
        """The targets that are too small for a finger, and whatever makes the page wider than the screen."""
        return self.js(
            """() => [...document.querySelectorAll("button, input, textarea, select, summary, #main, .sheet, header")]
                .filter((each) => each.checkVisibility() && !each.matches("[type=radio], [type=checkbox]"))
                .filter((each) => {
                    const box = each.getBoundingClientRect();
                    return Math.min(box.width, box.height) < 43.5 || each.scrollWidth > each.clientWidth + 1;
                })
                .map((each) => each.outerHTML.slice(0, 120))"""
        )

    def picture(self, path):
        self.do(lambda: (self.page.wait_for_timeout(300), self.page.screenshot(path=path)))

    def _answered(self, tap):
        def until_answered():
            with self.page.expect_response("**/tap") as answer:
                tap()
            answer.value.finished()
            time.sleep(_BETWEEN_TAPS_MS / 1000)

        self.taps += 1
        self.do(until_answered)
