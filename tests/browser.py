"""The demo, open in Chromium."""

import re
import shutil
import subprocess
import sys
from contextlib import contextmanager

from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_MS = 30_000


@contextmanager
def open_demo(folder, width=900, height=2400, scale=1):
    command = [sys.executable, "-m", "bot", "demo", "--no-browser"]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    with subprocess.Popen(command, cwd=folder, text=True, **pipes) as process:
        try:
            address = re.search(r"http://127\.0\.0\.1:\S+", process.stdout.readline())[0]
            with sync_playwright() as playwright:
                browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
                size = {"width": width, "height": height}
                page = browser.new_page(viewport=size, device_scale_factor=scale)
                page.goto(address)
                yield Demo(page)
        finally:
            process.terminate()
        output = process.stdout.read()
    assert process.returncode == 0 and "Traceback" not in output, output


class Demo:
    def __init__(self, page):
        self.page = page
        self.table = page.locator("article:has(.component-container)").last

    def act(self, action):
        self.settle()
        with self.page.expect_response(lambda response: "action" in response.url):
            action()
        self.settle()

    def settle(self):
        self.page.wait_for_function("() => window.simcordPreview?.ready")

    def be(self, name):
        picker = self.page.locator("#viewer-picker")
        if picker.locator("option:checked").inner_text() != name:
            self.act(lambda: picker.select_option(label=name))

    def press(self, label):
        self.act(self.table.get_by_role("button", name=re.compile(f"^{label}")).first.click)

    def choose(self, menu, label):
        self.settle()
        self.table.get_by_role("combobox").nth(menu).click()
        self.act(self.page.get_by_role("option", name=re.compile(f"^{label}")).click)

    def play(self, *labels):
        """As the active player, press the first of these that is on offer."""
        self.be(self.active)
        offered = self.table.get_by_role("button", disabled=False).all_inner_texts()
        self.press(next(label for label in labels if any(o.startswith(label) for o in offered)))

    def shows(self, words):
        expect(self.table).to_contain_text(words, timeout=PATIENCE_MS)

    @property
    def active(self):
        found = re.search(r"👉\s*(\w+)", self.table.inner_text())
        return found and found[1]
