"""Chromium on the explorer's page, and ways to read and drive it."""

import os
import re
import shutil

import pytest

import heapsnap
from explorer_support import exploring
from heapsnap._base.text import format_distance
from support.places import ROOT, SAMPLES

sync_api = pytest.importorskip("playwright.sync_api")
expect = sync_api.expect
expect.set_options(timeout=30_000)
SHELL = shutil.which("chromium-headless-shell")  # the same engine, without the browser around it
CHROMIUM = os.environ.get("CHROMIUM") or SHELL or shutil.which("chromium")
THRIFT = ["--disable-gpu", "--disable-software-rasterizer", "--single-process", "--no-zygote"]
OFFLINE = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"
WINDOW = {"width": 1200, "height": 640}

FOLDER = ROOT / "samples"
LEAKING_LINE = "this.sessions.set(user, session);"
TIMELINE = FOLDER / "queue.heaptimeline.gz"


@pytest.fixture(scope="module")
def tab():
    """One for all of a file's tests, since to open one costs more than most of them."""
    if not CHROMIUM:
        pytest.skip("chromium is not on PATH")
    with sync_api.sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM, args=[*THRIFT, OFFLINE])
        yield browser.new_page(viewport=WINDOW, reduced_motion="reduce")
        browser.close()


@pytest.fixture
def page(tab):
    yield tab
    errors = tab.page_errors()
    tab.unroute_all()
    tab.context.set_offline(False)
    tab.goto("about:blank")
    if tab.viewport_size != WINDOW:
        tab.set_viewport_size(WINDOW)
    assert errors == []


@pytest.fixture(scope="module")
def series_url():
    with exploring(FOLDER, "--sources", FOLDER) as url:
        yield url


@pytest.fixture(scope="module")
def last():
    return heapsnap.load(SAMPLES[-1])


def rows(page, table="Summary"):
    return page.get_by_role("treegrid", name=table).locator(".lines .line")


def cells(row):
    return row.get_by_role("gridcell")


def open_tab(page, name):
    page.get_by_role("tab", name=name, exact=True).click()


def filter_to(page, name, table="Summary"):
    """The row of a class that sorts first among those whose names contain its own."""
    page.get_by_label("Class Filter").fill(name)
    expect(rows(page, table).locator(".name").filter(has_not_text=name)).to_have_count(0)
    return rows(page, table).first


def expect_figures(row, item, total):
    for column in ("shallow_size", "retained_size"):
        size = getattr(item, column)
        expect(row.locator(f".{column} .bytes")).to_have_text(f"{size:,}")
        expect(row.locator(f".{column} .share")).to_have_text(f"{100 * size / total:.0f}%")
    distance = format_distance(item.distance).replace("-", "\N{EN DASH}")
    expect(row.locator(".distance")).to_have_text(distance)


def expect_summary(page, summary):
    for position, item in enumerate(summary[:3]):
        row = rows(page).nth(position)
        expect(row.locator(".name")).to_have_text(item.name)
        expect(row.locator(".count")).to_have_text(f"{item.count:,}")
        expect_figures(row, item, summary.total_size)


def expect_growth(row, change):
    figures = [f"{change.new:,}", f"{change.deleted:,}", f"{change.delta:+,}"]
    figures += [f"{change.alloc_size:,}", f"{change.freed_size:,}", f"{change.size_delta:+,}"]
    expect(cells(row)).to_have_text([re.compile(change.name), *figures])


def drag(page, lane, start, end):
    box = page.get_by_role("group", name=lane).bounding_box()
    page.mouse.move(box["x"] + start * box["width"], box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + end * box["width"], box["y"] + 10)
    page.mouse.up()


def show_widget(page, widget):
    """Stands in for a notebook and its kernel, and gives the widget's frame."""
    sent = []
    widget.send = sent.append

    def kernel(message):
        widget._handle_custom_msg(message, [])
        return sent.pop()

    name = f"kernel{widget.model_id}"
    page.expose_function(name, kernel)
    page.evaluate(
        """async ([name, state]) => {
          const listeners = {};
          const model = {
            get: (name) => state[name],
            on: (event, listener) => (listeners[event] = listener),
            send: (message) => window[name](message).then(listeners['msg:custom']),
          };
          const module = await import(`data:text/javascript,${encodeURIComponent(state._esm)}`);
          module.default.render({ model, el: document.body });
        }""",
        [name, widget.get_state(["_esm", "_page", "height"])],
    )
    return page.frame_locator("iframe")
