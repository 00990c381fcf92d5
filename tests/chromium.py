"""A phone-sized Chromium window on the browser table."""

import shutil
from contextlib import asynccontextmanager
from importlib.util import find_spec

from bot.demo.browser import has_preview

PHONE = {"width": 390, "height": 844}
_OFFLINE = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]


def executable():
    return shutil.which("chromium") or shutil.which("chromium-browser")


def what_is_missing():
    """Say why there can be no browser here, or return an empty string."""
    if not executable():
        return "chromium is not on PATH"
    if not (find_spec("playwright") and has_preview()):
        return "the preview and browser-test extras are not installed"
    return ""


class Phone:
    def __init__(self, page):
        self.page = page
        self.messages = page.locator(".channel-message")

    async def ready(self):
        await self.page.wait_for_function("() => window.simcordPreview?.ready")

    async def view_as(self, name):
        (person,) = await self.page.select_option("#viewer-picker", label=name)
        await self.page.wait_for_function("id => window.simcordPreview.viewerId === id", arg=person)
        await self.ready()

    async def type_command(self, name):
        await self.page.locator("#channel-composer-input").fill(f"/{name}")
        await self.page.locator("#command-picker-listbox [role=option]").first.click()
        await self.page.locator("#send-message").click()

    async def press(self, label):
        await self.messages.get_by_role("button", name=label, exact=True).last.click()

    async def pick(self, menu, choice):
        await self.messages.get_by_text(menu, exact=True).last.click()
        await self.page.get_by_role("option", name=choice).click()

    async def fill(self, texts, *choices):
        """Type into the open form's fields, by label, set some choices, and submit it."""
        form = self.page.get_by_role("dialog")
        for label, text in texts.items():
            await form.get_by_role("textbox", name=label).fill(text)
        for choice in choices:
            await form.get_by_text(choice, exact=True).click()
        await form.get_by_role("button", name="Submit").click()

    async def read(self, text):
        """Wait for a message with this text, and return all that it says."""
        message = self.messages.filter(has_text=text).last
        await message.wait_for()
        await self.ready()
        return await message.inner_text()


@asynccontextmanager
async def phone(url, viewport=PHONE, scale=1):
    from playwright.async_api import async_playwright

    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(executable_path=executable(), args=_OFFLINE)
        try:
            page = await browser.new_page(viewport=viewport, device_scale_factor=scale)
            page.set_default_timeout(30_000)
            await page.goto(url)
            window = Phone(page)
            await window.ready()
            yield window
        finally:
            await browser.close()
