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
        with self.page.expect_response(lambda response: "action" in response.url):
            action()
        expect(self.page.locator("#preview-app")).to_have_attribute("aria-busy", "false")

    def be(self, name):
        picker = self.page.locator("#viewer-picker")
        if picker.locator("option:checked").inner_text() != name:
            self.act(lambda: picker.select_option(label=name))

    def press(self, label):
        self.act(self.table.get_by_role("button", name=re.compile(f"^{label}")).first.click)

    def choose(self, menu, label):
        self.table.get_by_role("combobox").nth(menu).click()
        self.act(self.page.get_by_role("option", name=re.compile(f"^{label}")).click)

    def command(self, name):
        composer = self.page.locator("#channel-composer-input")
        composer.fill(f"/bridge {name}")
        composer.press("Enter")
        self.act(self.page.locator("#send-message").click)
        expect(composer).to_be_visible()

    def shows(self, words):
        expect(self.table).to_contain_text(words, timeout=PATIENCE_MS)

    @property
    def active(self):
        found = re.search(r"@(\w+)\s*'s turn", self.table.inner_text())
        return found and found[1]
