"""A party's messages as the demo's page shows them, by default on a phone."""

from contextlib import asynccontextmanager

from playwright.async_api import async_playwright

from tests.support.browser import CHROMIUM, QUIET

PHONE_PX = 390


@asynccontextmanager
async def open_camera(party, scale=1, width=PHONE_PX):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=CHROMIUM, args=QUIET)
        page = await browser.new_page(
            viewport={"width": width, "height": 1800}, device_scale_factor=scale
        )

        @asynccontextmanager
        async def look_at(screen, viewer):
            where = {each.id: each for each in (party.channel, *party.channel.threads)}
            channel = where[screen.stored.channel_id]
            async with party.env.preview(channel, viewers=[viewer], layout="channel") as preview:
                await page.goto(preview.url)
                await page.wait_for_function("() => window.simcordPreview?.ready")
                message = page.locator(f"article[data-message-id='{screen.id}']")
                await page.evaluate("document.fonts.ready")
                yield message.locator(".component-container") if screen.is_panel else message
                await page.goto("about:blank")

        yield look_at
