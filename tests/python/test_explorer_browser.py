"""Walks the explorer's views in Chromium, and checks their figures against the library's."""

import re

import pytest
from heapsnap.leaks import find_leaks

import explorer_page
import heapsnap
from capture_support import PARCELS
from explorer_page import (
    FOLDER,
    LEAKING_LINE,
    TIMELINE,
    cells,
    drag,
    expect,
    expect_figures,
    expect_growth,
    expect_summary,
    filter_to,
    open_tab,
    rows,
    show_widget,
)
from explorer_support import MARKUP, exploring, heap_with_secrets
from heapsnap import capture
from heapsnap._base.text import format_size
from heapsnap.explorer import explore
from support.command import run
from support.heaps import Heap
from support.places import SAMPLES
from support.traces import Trace, ark_snapshot

tab, page = explorer_page.tab, explorer_page.page
series_url, last = explorer_page.series_url, explorer_page.last


def test_a_series_opens_on_its_leak(page, series_url):
    report = find_leaks(SAMPLES)
    (leak,) = report.leaks
    page.goto(series_url)
    card = page.get_by_role("article").first
    expect(card).to_contain_text(leak.headline)
    expect(card.locator(".path")).to_have_text(leak.path.replace("->", "→"))
    expect(card.locator(".marked").first).to_contain_text(LEAKING_LINE)
    expect(card.locator(".example code").first).to_contain_text("=> Session { user: 'guest-")
    parts = [
        getattr(report.account, part) for part in ("leaks", "ignored", "engine", "unexplained")
    ]
    sizes = [re.compile(re.escape(format_size(abs(part))) + "$") for part in parts]
    expect(page.locator(".account .fact")).to_have_text(sizes)
    expect(card.locator("circle")).to_have_count(3)
    expect(card.locator(".total")).to_have_text(format_size(leak.growth_size, signed=True))
    expect(page.locator(".on-path").last).to_contain_text("lobby in global")


def test_from_a_class_to_its_members_by_keyboard(page, series_url, last):
    summary, session = last.summary(), last.instances("Session")[0]
    page.goto(series_url)
    expect(page.get_by_role("article").first).to_be_visible()
    page.keyboard.press("2")
    expect_summary(page, summary)
    page.keyboard.press("/")
    page.keyboard.type("session")
    expect(rows(page)).to_have_count(len(last.summary("session")))
    for key in ("Enter", "ArrowDown", "ArrowRight"):
        page.keyboard.press(key)
    expect_figures(rows(page).nth(1), session, summary.total_size)
    for key in ("ArrowDown", "ArrowRight", "f"):
        page.keyboard.press(key)
    expect(page.locator(".freed")).to_contain_text(format_size(last.free(session).freed_size))

    member = session.members.sorted("retained_size")[0]
    expect(rows(page).nth(2)).to_contain_text(f"{member.edge} :: {member.name}")

    page.reload()
    expect(rows(page).nth(1)).to_have_attribute("aria-selected", "true")
    holders = [f"@{step.id}" for step in session.path_from_root().steps[:-1]]
    expect(page.locator(".on-path .id")).to_have_text(holders[::-1])

    holder = session.retainers[0]
    expect_figures(rows(page, "Retainers").first, holder, summary.total_size)
    rows(page, "Retainers").first.hover()
    rows(page, "Retainers").first.locator(".what-if").click()
    expect(page.locator(".freed")).to_contain_text(format_size(last.free(holder).freed_size))


def test_sorting_filters_and_blocks(page, series_url, last):
    page.goto(f"{series_url}#view=summary")
    page.get_by_role("button", name="Count").click()
    expect_summary(page, last.summary(sort="count"))
    page.get_by_role("button", name="Retained Size").click()
    page.get_by_label("Objects to show").select_option(label="Allocated between snapshots 2 and 3")
    expect_summary(page, last.summary(min_id=heapsnap.load(SAMPLES[1]).last_id))
    page.get_by_label("Objects to show").select_option(label="Duplicated strings")
    expect_summary(page, last.summary(only="duplicated_strings"))
    page.get_by_role("button", name="Snapshot 1").click()
    expect_summary(page, heapsnap.load(SAMPLES[0]).summary())
    page.get_by_label("Class Filter").fill("no such class")
    expect(page.get_by_text("Nothing matches")).to_be_visible()
    page.get_by_label("Class Filter").fill("@1")
    expect(rows(page).locator(".id")).to_have_text(["@1"])


def test_comparing_by_a_drag(page, series_url):
    changes = heapsnap.diff(SAMPLES[0], SAMPLES[2])
    page.goto(series_url)
    drag(page, "Snapshots", 0.02, 0.98)
    row = filter_to(page, "Session", "Comparison")
    expect_growth(row, changes["Session"])
    row.dblclick()
    new = changes.new_instances("Session").sorted("shallow_size")[0]
    figures = [re.compile(f"^Session @{new.id}"), "•", "", "", str(new.shallow_size), "", ""]
    expect(cells(rows(page, "Comparison").nth(1))).to_have_text(figures)
    page.get_by_role("button", name="What holds them?").click()
    expect(page.locator(".holder")).to_contain_text("1,000 objects")
    page.get_by_label("Compare with").select_option("1")
    expect_growth(row, heapsnap.diff(SAMPLES[1], SAMPLES[2])["Session"])


def test_the_treemap_zooms(page, series_url, last):
    largest = last.root.dominated[0]
    page.goto(f"{series_url}#view=treemap")
    tiles = page.get_by_role("listbox").get_by_role("option")
    expect(tiles.nth(1)).to_have_text(f"{largest.name} {format_size(largest.retained_size)}")
    whole, part = (tiles.nth(at).bounding_box() for at in (0, 1))
    share = part["width"] * part["height"] / (whole["width"] * whole["height"])
    assert share == pytest.approx(largest.retained_size / last.root.retained_size, rel=0.1)
    page.get_by_role("listbox").press("ArrowDown")
    page.keyboard.press("Enter")
    expect(tiles.first).to_contain_text(largest.name)
    page.go_back()
    expect(tiles.first).to_contain_text("(root)")


def test_a_chromium_series(page, tmp_path):
    page.set_content(f"<script>{PARCELS}</script>")
    with capture.from_playwright(page) as target:
        files = target.series(tmp_path, 3, action=lambda: target.evaluate("addParcels(2000)"))
    with exploring(*files) as url:
        page.goto(url)
        expect(page.get_by_role("article").first).to_contain_text("Parcel: +2,000 objects")
        open_tab(page, "Summary")
        expect_summary(page, heapsnap.load(files[2]).summary())
        open_tab(page, "Comparison")
        row = filter_to(page, "Parcel", "Comparison")
        expect_growth(row, heapsnap.diff(*files[1:])["Parcel"])
        open_tab(page, "Treemap")
        expect(page.locator(".tile").first).to_contain_text("(root)")


def test_a_range_of_a_timeline(page):
    snapshot = heapsnap.load(TIMELINE)
    timeline = snapshot.timeline()
    with exploring(TIMELINE) as url:
        page.goto(url)
        expect_summary(page, snapshot.summary())
        drag(page, "Timeline", 0.3, 0.7)
        span = [float(page.get_by_label(f"{end}, in").input_value()) for end in ("From", "To")]
        summary = timeline.summary(*span)
        expect_summary(page, summary)

        rows(page).first.dblclick()
        node = snapshot.find(summary[0], **timeline.id_range(*span).to_dict())[0]
        rows(page).filter(has_text=f"@{node.id}").click()
        open_tab(page, "Allocation stack")
        expect(page.locator(".stack li")).to_have_text(list(map(str, node.allocation_stack())))

        open_tab(page, "Allocations")
        top = timeline.call_tree(*span).functions(by="live_size")[0]
        expect(rows(page, "Allocations").first.locator(".live_size")).to_have_text(
            f"{top.live_size:,}"
        )
        bar = page.locator(".bars rect").first
        whole = bar.get_attribute("x")
        page.get_by_role("button", name="Zoom in").click()
        expect(bar).not_to_have_attribute("x", whole)


def test_an_htrace(page, tmp_path):
    trace = Trace()
    for count in (2, 5):
        edges = [("element", at, at + 1) for at in range(count)]
        items = [("object", "Photo", 3 + 2 * at, 100, 4096, []) for at in range(count)]
        trace.snapshot(ark_snapshot("6.0", [("synthetic", "", 1, 0, 0, edges), *items]))
    with exploring(trace.write(tmp_path / "a.htrace")) as url:
        page.goto(f"{url}#view=summary")
        expect(page.locator(".block strong")).to_have_text(["200 B", "500 B"])
        expect(page.locator(".ticks").first).to_contain_text("1 s")
        expect(rows(page).first.locator(".retained_native_size")).to_have_text("20,480")
        open_tab(page, "Comparison")
        figures = ["Photo", "3", "0", "+3", "300", "0", "+300"]
        expect(cells(rows(page, "Comparison").first)).to_have_text(figures)


def test_a_list_taller_than_a_browser_allows(page, tmp_path):
    heap = Heap()
    holder = heap.add_global()
    ids = [heap.member(holder, "item", "Item") for _ in range(350_000)]
    with exploring(heap.write(tmp_path / "a.heapsnapshot")) as url:
        page.goto(url)
        filter_to(page, "Item").dblclick()
        expect(rows(page).nth(1)).to_contain_text(f"@{ids[0]}")
        page.keyboard.press("End")
        expect(rows(page).last).to_contain_text(f"@{ids[-1]}")
        expect(rows(page).last).to_be_in_viewport(ratio=0.9)
        expect(page.get_by_role("heading", level=2)).to_contain_text(f"@{ids[-1]}")
        assert rows(page).count() < 60
    page.get_by_label("Class Filter").fill("x")
    expect(page.get_by_role("alert").first).to_contain_text("The server does not answer")


def test_a_report_needs_no_network(page, tmp_path, last):
    run("report", *SAMPLES, "-o", tmp_path / "report.html", "--top", 3, "--sources", FOLDER)
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    page.context.set_offline(True)
    page.goto((tmp_path / "report.html").as_uri())
    expect(page.locator(".site").first).to_contain_text("chat-server.js:34")
    expect(page.locator(".code-frame")).to_have_count(0)
    expect(page.locator(".banner")).to_contain_text("top 60 classes and 3 rows")
    expect(page.locator(".on-path").last).to_contain_text("lobby in global")
    open_tab(page, "Summary")
    expect_summary(page, last.summary())
    filter_to(page, "Session").dblclick()
    expect(rows(page).nth(4)).to_contain_text(f"{len(last.instances('Session')) - 3:,} more, cut")
    open_tab(page, "Comparison")
    expect_growth(rows(page, "Comparison").first, heapsnap.diff(*SAMPLES[1:])["Session"])
    open_tab(page, "Treemap")
    expect(page.locator(".tile").first).to_contain_text(format_size(last.root.retained_size))
    assert [url for url in requests if not url.startswith(("file:", "data:"))] == []


def test_text_from_a_snapshot_stays_text(page, tmp_path):
    file = heap_with_secrets().write(tmp_path / "<img>.heapsnapshot")
    run("report", file, "-o", tmp_path / "report.html", "--strings")
    page.goto((tmp_path / "report.html").as_uri())
    filter_to(page, "<img").dblclick()
    rows(page).filter(has_text="@").dblclick()
    expect(rows(page).nth(2)).to_contain_text(f'markup :: "{MARKUP}"')
    expect(rows(page, "Retainers").first).to_contain_text(f"{MARKUP} in global")
    assert page.locator("img").count() == 0


def test_the_notebook_widget(page, last):
    pytest.importorskip("anywidget")
    widget = explore(*SAMPLES[:2], last, height=500, sources=FOLDER)
    frame = show_widget(page, widget)
    expect(frame.locator(".marked").first).to_contain_text(LEAKING_LINE)
    open_tab(frame, "Owners")
    expect(rows(frame, "Owners").filter(has_text="(globals)").locator(".more")).to_be_visible()
    open_tab(frame, "Waste")
    expect(frame.locator("main h2")).to_contain_text(format_size(last.waste().wasted_size))
    open_tab(frame, "Summary")
    expect_summary(frame, last.summary())
    open_tab(frame, "Treemap")
    frame.get_by_role("button", name="Back").click()
    filter_to(frame, "Session").click()
    expect(frame.get_by_role("heading", level=2)).to_have_text("Session")
    # A notebook moves a cell like this, which loads the frame again.
    page.evaluate("document.body.append(document.querySelector('iframe'))")
    expect(frame.get_by_role("heading", level=2)).to_have_text("Session")
    assert page.locator("iframe").bounding_box()["height"] == 500
    assert page.url == "about:blank"
