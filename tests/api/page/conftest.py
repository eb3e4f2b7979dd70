import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

# Without these, Chromium calls its maker's servers, and spends time imitating a GPU.
QUIET = [
    "--disable-gpu",
    "--disable-software-rasterizer",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]
# In milliseconds. It only keeps a failure from hanging.
PATIENCE = 60_000
WIDE = {"width": 1280, "height": 800}


@pytest.fixture(scope="module")
def browser():
    """One for each module: Playwright's event loop would stop other tests from running one."""
    names = [os.environ.get("PLAINGRAPH_TEST_CHROMIUM", ""), "chromium", "chromium-browser"]
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        pytest.skip("there is no chromium on PATH, or in PLAINGRAPH_TEST_CHROMIUM")
    expect.set_options(timeout=PATIENCE)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=program, args=QUIET)


@pytest.fixture
def page(browser, server):
    """A tab that fails its test on any error in the console, or any request to another origin."""
    context = browser.new_context(base_url=server.url, viewport=WIDE)
    context.set_default_timeout(PATIENCE)
    faults = []

    def heard(message):
        # Chromium logs each refusal by the API. The tests check how the page shows those.
        refusal = "Failed to load resource" in message.text and "/v1/" in message.location["url"]
        if message.type in ("error", "warning") and not refusal:
            faults.append(message.text)

    context.on("console", heard)
    context.on("weberror", lambda error: faults.append(str(error.error)))
    context.on("request", lambda r: r.url.startswith(f"{server.url}/") or faults.append(r.url))
    context.on("response", lambda r: r.status == 500 and faults.append(f"500 from {r.url}"))
    yield context.new_page()
    context.close()
    assert faults == []


@pytest.fixture
def visit(page, key):
    """Opens an address in the tab, and gives the key that it asks for."""

    def open_page(address="", given=key):
        page.goto(f"/#/{address}")
        page.get_by_label("Your key").fill(given)
        page.keyboard.press("Enter")
        expect(page.locator("#title")).to_be_focused()

    return open_page
