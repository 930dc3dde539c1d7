"""A real Chromium, in which any fault, console error or breach of the policy fails the test."""

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.clients.browser import DESKTOP, PATIENCE_MS, PHONE, browser_program

NAMES = (
    "chromium-headless-shell",  # the same engine, with less to install and to start
    *("chromium", "chromium-browser", "google-chrome", "google-chrome-stable"),
)
FLAGS = (
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    # Each window would draw an address bar that nobody sees, at a cost of a second.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,InitialWebUI,WebUIReloadButton",
)
REPORT_BREACHES = """addEventListener("securitypolicyviolation", (event) =>
    console.error(`The policy's ${event.violatedDirective} refused ${event.blockedURI}`))"""

UNPACED = """if (location.host) localStorage["sabacc:pace"] ??= '"at once"'"""


@pytest.fixture(scope="session")
def chromium():
    return browser_program("Chromium", *NAMES)


# Not for the session: while Playwright runs, no other test could start an event loop.
@pytest.fixture(scope="package")
def browser(chromium, server):
    expect.set_options(timeout=PATIENCE_MS)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=FLAGS)


class Window:
    """A browser profile with one page. Tests take turns with it, as a new one is slow to make."""

    def __init__(self, browser):
        profile = browser.new_context(viewport=DESKTOP, reduced_motion="reduce")
        profile.set_default_timeout(PATIENCE_MS)
        profile.add_init_script(f"{REPORT_BREACHES}; {UNPACED}")
        profile.on("console", self._log)
        profile.on("weberror", lambda fault: self.complaints.append(fault.error.stack))
        self.page = profile.new_page()

    def open(self, url, fragment, failing, screen):
        self.failing, self.complaints = failing, []
        self.page.set_viewport_size(screen)
        self.page.goto(f"{url}/{fragment}")
        return self.page

    def leave(self):
        """For a screen that makes no request, so that the next test need not load the page."""
        for tab in self.page.context.pages[1:]:
            tab.close()
        self.page.unroute_all(behavior="ignoreErrors")
        self.page.evaluate("location.hash = 'view=audit&between=tests'")
        expect(self.page.locator("h1")).to_have_text("Audit a file")
        self.page.evaluate(
            f"localStorage.clear(); sessionStorage.clear(); {UNPACED};"
            "document.querySelector('.shield')?.remove()"
        )
        return self.complaints

    def _log(self, message):
        expected = self.failing and message.text.startswith("Failed to load resource")
        if message.type in ("error", "warning") and not expected:
            self.complaints.append(f"{message.text} ({message.location['url']})")


@pytest.fixture(scope="package")
def spare_windows():
    return []


@pytest.fixture(
    params=[pytest.param(DESKTOP, marks=pytest.mark.thorough), PHONE], ids=["desktop", "phone"]
)
def screen(request):
    """Both widths. Tests that do not ask for it have the desktop's, so a quick run covers both."""
    return request.param


@pytest.fixture
def visit(browser, spare_windows, server):
    """Opens a link as a new person, in a window of their own.

    Chromium logs each refused or lost request as an error. `failing` says that some will be.
    """
    windows = []

    def visit(fragment, *, failing=False, url=server.url, screen=DESKTOP):
        windows.append(spare_windows.pop() if spare_windows else Window(browser))
        return windows[-1].open(url, fragment, failing, screen)

    yield visit
    complaints = [complaint for window in windows for complaint in window.leave()]
    spare_windows.extend(windows)
    assert complaints == []
