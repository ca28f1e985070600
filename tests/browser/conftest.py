"""Drives the system's Chromium against a server on loopback."""

import functools
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright
from tabs import DESKTOP, Tab

from cardkit import game_names
from cardkit.web import create_app
from cardkit.web._catalogue import catalogue
from serving import serving

expect.set_options(timeout=60_000)

# What Safari gained after 16.5. Every test runs without it, and tsc allows no later JavaScript.
AS_IN_OLD_SAFARI = """
  delete AbortSignal.any; delete Promise.withResolvers; delete Promise.try;
  delete Object.groupBy; delete Map.groupBy; delete URL.canParse; delete URL.parse;
  delete Element.prototype.checkVisibility; delete HTMLElement.prototype.showPopover;
  delete Document.prototype.startViewTransition; delete window.requestIdleCallback;
  delete URLSearchParams.prototype.size;
"""


@pytest.fixture(scope="session")
def browser():
    # The shell has no window of its own to draw for each tab, and so takes half the time.
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    path = next(filter(None, map(shutil.which, names)), None)
    assert path, "these tests need Chromium on the PATH: apt-get install chromium-headless-shell"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])


@functools.cache
def catalogue_of(*names):
    """Deal the first page's samples once for each set of installed games, and not for each test."""
    return catalogue()


@pytest.fixture
def site(tmp_path, monkeypatch):
    monkeypatch.setattr("cardkit.web._app.catalogue", lambda: catalogue_of(*game_names()))
    with serving(create_app(tmp_path, pace=0)) as site:
        yield site


@pytest.fixture
def new_tab(browser, site):
    """Open tabs, each in a browser profile of its own unless it is ``beside`` another.

    The test fails if a page raises an error, breaks its security policy or asks another site
    for anything.
    """
    contexts, faults = [], []

    def new_tab(size=DESKTOP, *, beside=None, site=site, **settings):
        if beside is None:
            settings = {"reduced_motion": "reduce", **settings}
            contexts.append(browser.new_context(viewport=size, **settings))
            contexts[-1].add_init_script(AS_IN_OLD_SAFARI)
        page = (beside.page.context if beside else contexts[-1]).new_page()
        page.on("pageerror", faults.append)
        page.on("console", lambda note: "Policy" in note.text and faults.append(note.text))
        page.on("request", lambda sent: sent.url.startswith(site.url) or faults.append(sent.url))
        return Tab(page, site)

    yield new_tab
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
