"""Chromium, driven against the live server with the test's own database."""

import os
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.servers import program

PHONE = {"width": 390, "height": 844}

expect.set_options(timeout=30_000)  # as long as an action waits, for a busy machine

# htmx logs both for a request that a newer one replaces. One that fails logs an error of its own.
_SUPERSEDED = ("htmx:sendAbort", "htmx:afterRequest")


@pytest.fixture(scope="module")
def chromium(request):
    """The headless shell where it is installed, as it is far quicker. A parameter names another."""
    name = getattr(request, "param", "chromium-headless-shell")
    path = os.environ.get("CHROMIUM") or shutil.which(name) or program("chromium")
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking"]
    with pytest.MonkeyPatch.context() as patch, sync_playwright() as playwright:
        # Playwright runs an event loop in this thread, which Django takes for async code.
        patch.setenv("DJANGO_ALLOW_ASYNC_UNSAFE", "1")
        browser = playwright.chromium.launch(executable_path=path, args=flags)
        yield browser
        browser.close()


@pytest.fixture
def browse(chromium, live_server, settings, client):
    """`browse(user)` gives a signed-in page at phone size. Any console error fails the test."""
    settings.SITE_URL = live_server.url
    contexts, errors = [], []

    def open_page(user=None, **options):
        context = chromium.new_context(**{"base_url": live_server.url, "viewport": PHONE} | options)
        contexts.append(context)
        if user:
            client.cookies.clear()
            client.force_login(user)
            session = client.cookies[settings.SESSION_COOKIE_NAME]
            context.add_cookies(
                [{"name": session.key, "value": session.value, "url": live_server.url}]
            )
        page = context.new_page()
        page.on("pageerror", lambda error: errors.append(str(error)))
        page.on("console", lambda said: errors.append(said.text) if said.type == "error" else None)
        return page

    open_page.errors = errors
    yield open_page
    for context in contexts:
        context.close()
    assert not [error for error in errors if not error.startswith(_SUPERSEDED)]
