"""The demo, open in Chromium."""

import os
import re
import shutil
import signal
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
in_a_browser = pytest.mark.skipif(CHROMIUM is None, reason="no Chromium on the PATH")
QUIET = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
PATIENCE_MS = 30_000


def _ignore_ctrl_c():
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def running_demo(folder, *options, command=(sys.executable, "-m", "bot")):
    """The addresses of its two channels. It is started as a shell starts a background job."""
    with subprocess.Popen(
        [*command, "demo", "--no-browser", *options],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": str(Path(__file__).parents[2])},
        text=True,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        preexec_fn=_ignore_ctrl_c if os.name == "posix" else None,
    ) as process:
        try:
            lines = [process.stdout.readline() for _ in range(2)]
            addresses = re.findall(r"http://127\.0\.0\.1:\S+", "".join(lines))
            assert len(addresses) == 2, "".join(lines) + process.stdout.read()
            yield addresses
        finally:
            process.terminate()
            try:
                output, _ = process.communicate(timeout=PATIENCE_MS / 1000)
            finally:
                process.kill()
    assert process.returncode == 0 and "Traceback" not in output, output


@contextmanager
def open_demo(folder, *options, width=900, height=2400, scale=1, **launch):
    with running_demo(folder, *options, **launch) as (address, _), sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        size = {"width": width, "height": height}
        page = browser.new_context(viewport=size, device_scale_factor=scale).new_page()
        page.goto(address)
        yield Demo(page, address)


class Demo:
    def __init__(self, page, address):
        self.page, self.address = page, address
        panels = page.locator("article:has(.component-container)")
        # The offer of points comes unasked, below the table.
        self.table = panels.filter(has_not_text="You can switch to points").last

    def tab(self, address):
        page = self.page.context.new_page()
        page.goto(address)
        return Demo(page, address)

    def send(self, words):
        self.settle()
        self.page.locator("#channel-composer-input").fill(words)
        self.act(lambda: self.page.locator("#send-message").click())

    def type(self, command):
        self.settle()
        self.page.locator("#channel-composer-input").press_sequentially(command)
        self.page.locator("[role=option]:visible").first.wait_for()
        self.page.keyboard.press("Enter")
        self.act(lambda: self.page.locator("#send-message").click())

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

    def has_message(self, words):
        message = self.page.get_by_role("article").get_by_text(words)
        expect(message).to_be_visible(timeout=PATIENCE_MS)

    @property
    def active(self):
        found = re.search(r"👉\s*(\w+)", self.table.inner_text())
        return found and found[1]
