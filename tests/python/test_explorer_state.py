"""The page agrees with its address, whatever led there, and fits its window."""

import re
from itertools import pairwise

import pytest

import explorer_page
import heapsnap
from explorer_page import TIMELINE, drag, expect, filter_to, open_tab, rows
from explorer_support import exploring
from support.command import run
from support.heaps import Heap
from support.places import SAMPLES

tab, page = explorer_page.tab, explorer_page.page
series_url, last = explorer_page.series_url, explorer_page.last


def selected(page):
    return page.locator("main .line[aria-selected=true]")


def subject(page):
    return page.locator("aside h2")


def expect_selection(page, id):
    expect(selected(page).locator(".id")).to_have_text(f"@{id}")
    expect(selected(page)).to_be_in_viewport()
    expect(subject(page).locator(".id")).to_have_text(f"@{id}")


def test_back_forward_and_reload_keep_the_selection_and_its_pane(page, series_url, last):
    sessions = last.instances("Session")
    page.goto(f"{series_url}#view=summary")
    filter_to(page, "Session").dblclick()
    rows(page).nth(1).click()
    rows(page, "Retainers").first.locator(".edge").dblclick()
    expect(subject(page)).to_contain_text(f"@{sessions[0].retainers[0].id}")
    expect(selected(page)).to_have_count(0)
    rows(page).nth(2).click()
    expect_selection(page, sessions[1].id)
    page.go_back()
    expect_selection(page, sessions[0].id)
    page.go_forward()
    expect_selection(page, sessions[1].id)

    # Far past the first hundred rows, and in another order.
    rows(page).nth(1).click()
    for _ in range(8):
        page.keyboard.press("PageDown")
    expect(selected(page).locator(".id")).to_have_count(1)
    position = int(selected(page).get_attribute("aria-rowindex")) - 3
    assert position > 100
    page.get_by_role("treegrid", name="Summary").get_by_role("button", name="Class").click()
    page.get_by_role("treegrid", name="Summary").get_by_role("button", name="Class").click()
    page.reload()
    expect_selection(page, sessions[position].id)
    open_tab(page, "Summary")
    expect(page.get_by_role("columnheader").first).to_have_attribute("aria-sort", "descending")

    open_tab(page, "Treemap")
    page.get_by_label("Light or dark").click()
    page.go_back()
    expect_selection(page, sessions[position].id)
    expect(page.locator("html")).to_have_css("color-scheme", "dark")


def test_a_deleted_object_is_found_and_mapped_within_its_pair(page, series_url):
    changes = heapsnap.diff(SAMPLES[0], SAMPLES[2])
    gone = changes.deleted_instances(next(row for row in changes if row.deleted))[0]
    page.goto(f"{series_url}#view=comparison&base=0")
    page.get_by_label("Class Filter").fill(f"@{gone.id}")
    expect(rows(page, "Comparison").locator(".deleted")).to_have_text(["•"])
    rows(page, "Comparison").first.click()
    page.get_by_role("button", name="Show in treemap").click()
    expect(page.locator(".tile").first).to_have_attribute("title", re.compile(f"@{gone.id}\\b"))
    page.keyboard.press("Backspace")
    above = re.compile(f"@{gone.dominator.id}\\b")
    expect(page.locator(".tile").first).to_have_attribute("title", above)
    open_tab(page, "Comparison")
    expect(page.locator(".toolbar")).to_contain_text("Snapshot 3 against")
    expect(page.get_by_label("Compare with")).to_have_value("0")


def test_a_drag_counts_the_blocks_that_it_touches_and_a_copy_is_a_name(page, series_url):
    page.context.grant_permissions(["clipboard-read", "clipboard-write"])
    page.goto(f"{series_url}#view=summary")
    expect(rows(page).first).to_be_visible()
    first, second = (page.locator(".block").nth(at).bounding_box() for at in (0, 1))
    page.mouse.move(first["x"] + first["width"] - 5, first["y"] + 10)
    page.mouse.down()
    page.mouse.move(second["x"] + 5, first["y"] + 10)
    page.mouse.up()
    expect(page.locator(".toolbar")).to_contain_text("Snapshot 2 against")
    filter_to(page, "Session", "Comparison").click()
    page.keyboard.press("Control+c")
    assert page.evaluate("navigator.clipboard.readText()") == "Session"
    open_tab(page, "Leaks")
    page.locator(".card h3").select_text()
    assert " a round " in page.evaluate("String(getSelection())")
    # The leaks are of the whole series, so no one block is lit over them.
    expect(page.locator(".block[aria-pressed=true]")).to_have_count(0)


def test_rows_that_failed_say_so_and_are_read_again(page, series_url, last):
    page.goto(f"{series_url}#view=summary")
    filter_to(page, "Session").dblclick()
    expect(rows(page).nth(1)).to_contain_text("@")
    page.route("**/query?*", lambda route: route.abort())
    for _ in range(8):
        page.keyboard.press("PageDown")
    expect(page.locator("main").get_by_role("alert")).to_contain_text("does not answer")
    expect(selected(page)).to_have_text("Could not be loaded")
    position = int(selected(page).get_attribute("aria-rowindex")) - 3
    page.unroute("**/query?*")
    expect_selection(page, last.instances("Session")[position].id)
    expect(page.locator("main").get_by_role("alert")).to_have_count(0)


def test_a_typed_range_is_left_as_typed_and_lit_only_where_it_counts(page):
    start, end = (page.get_by_label(f"{name}, in") for name in ("From", "To"))
    with exploring(TIMELINE) as url:
        page.goto(f"{url}#range=200-250")
        start.click(click_count=3)
        for key in (*"600", "Tab", *"700", "Enter"):
            page.keyboard.press(key)
        expect(page).to_have_url(re.compile("range=600-700"))
        page.get_by_role("button", name="All", exact=True).click()
        start.click()
        for key in (*"100", "Tab"):
            page.keyboard.press(key)
        expect(page).to_have_url(re.compile("range=100-(&|$)"))
        expect(end).to_have_value("")
        open_tab(page, "Treemap")
        expect(page.locator(".lane-selection")).to_be_hidden()
        page.go_back()
        expect(page.locator(".lane-selection")).to_be_visible()
        expect(start).to_have_value("100")


@pytest.fixture(scope="module")
def chains_url(tmp_path_factory):
    """Three snapshots of a chain of 30 links. The first is of another process than the others."""
    files = []
    for number, name in enumerate(("Other", "Link", "Link")):
        heap = Heap()
        link = top = heap.add_global()
        for at in range(200):
            heap.member(top, f"item{at}", f"{name}Item{at}")
        for _ in range(30):
            link = heap.member(link, "next", name)
        heap.member(heap.member(link, "end", "End\u202e\x9b"), "text", "a\u202eb", type="string")
        folder = tmp_path_factory.mktemp("chains")
        files.append(heap.write(folder / f"{'a-long-name-' * 8}{number}.heapsnapshot"))
    with exploring(*files) as url:
        yield url


def test_ages_are_offered_only_as_far_back_as_the_ids_agree(page, chains_url):
    page.goto(f"{chains_url}#view=summary")
    expect(page.locator("optgroup[label='By age'] option:enabled")).to_have_text(
        ["Allocated before snapshot 2", "Allocated between snapshots 2 and 3"]
    )


@pytest.mark.parametrize(
    ("view", "title"), [("summary", "Retained Size"), ("comparison", "Size Delta")]
)
def test_a_narrow_table_shows_the_column_that_it_is_sorted_by(page, chains_url, view, title):
    page.set_viewport_size({"width": 390, "height": 800})
    page.goto(f"{chains_url}#view={view}")
    expect(page.get_by_role("columnheader", name=title).first).to_be_in_viewport(ratio=0.95)


@pytest.mark.parametrize(("width", "height"), [(683, 650), (390, 800)])
def test_a_deep_chain_can_be_read_in_a_small_window(page, chains_url, width, height):
    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"{chains_url}#view=summary")
    filter_to(page, "End").dblclick()
    rows(page).nth(1).click()
    expect(rows(page, "Retainers").nth(5)).to_be_in_viewport(ratio=1)
    assert page.evaluate("document.documentElement.scrollWidth") == width
    names = [tick.bounding_box() for tick in page.locator(".untimed .ticks span").all()]
    assert len(names) == 3
    assert all(left["x"] + left["width"] <= right["x"] for left, right in pairwise(names))

    table = page.get_by_role("treegrid", name="Retainers")
    expect(table).to_have_attribute("aria-rowcount", "32")
    expect(table.locator(".note")).to_have_count(0)
    table.press("End")
    expect(rows(page, "Retainers").last.locator(".id")).to_be_in_viewport(ratio=0.95)
    name = rows(page, "Retainers").last.locator(".name")
    assert name.evaluate("name => name.scrollWidth <= name.clientWidth")

    before = table.bounding_box()["height"]
    page.get_by_role("separator").press("ArrowUp")
    assert table.bounding_box()["height"] > before


def test_characters_that_control_or_reorder_are_spelled_out(page, chains_url):
    page.goto(f"{chains_url}#view=summary")
    filter_to(page, "End").dblclick()
    rows(page).nth(1).dblclick()
    rows(page).nth(2).click()
    open_tab(page, "Text")
    expect(page.locator("pre")).to_have_text("a\\u202eb")
    assert not re.search("[\u202e\x9b]", page.locator("body").inner_html())


def test_a_report_offers_only_what_it_has(page, tmp_path):
    run("report", *SAMPLES, "-o", tmp_path / "report.html")
    page.goto((tmp_path / "report.html").as_uri())
    examples = page.get_by_role("article").first.get_by_role("button")
    expect(examples).to_have_count(3)
    for at in range(3):
        id = examples.nth(at).locator(".id").inner_text().strip()
        examples.nth(at).click()
        expect(subject(page)).to_contain_text(id)
        expect(page.locator(".on-path").last).to_contain_text("lobby in global")
        page.keyboard.press("f")
        expect(page.locator(".freed")).to_contain_text("Frees")
        page.get_by_role("button", name="Show in treemap").click()
        expect(page.locator(".tile").first).to_have_attribute("title", re.compile(id))
        page.go_back()
    rows(page, "Retainers").first.click()
    page.keyboard.press("f")
    expect(page.locator(".freed")).to_contain_text("needs the whole heap")
    drag(page, "Snapshots", 0.02, 0.98)
    expect(page.get_by_label("Compare with")).to_have_value("0")
    expect(filter_to(page, "Session", "Comparison").locator(".new")).to_have_text("1,000")
