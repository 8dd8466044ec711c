"""Owners, waste and values, in the served page and in a report."""

import re

import pytest

import explorer_page
import heapsnap
from explorer_page import expect, open_tab, rows
from explorer_support import exploring
from heapsnap._base.text import format_size
from support.command import run
from support.places import ROOT

tab, page = explorer_page.tab, explorer_page.page

CATALOG = ROOT / "samples" / "catalog" / "fat.heapsnapshot.gz"
TERMS = "Unused goods can be returned"


@pytest.fixture(scope="module")
def catalog():
    return heapsnap.load(CATALOG)


def expect_owners_and_waste(page, catalog):
    open_tab(page, "Owners")
    owners = catalog.owners()
    expect(rows(page, "Owners").locator(".bytes")).to_have_text([f"{o.size:,}" for o in owners])
    rows(page, "Owners").filter(has_text="products.js").dblclick()
    cache = catalog.instances("Product")[0].dominator.dominator
    rows(page, "Owners").filter(has_text=f"cache :: Map @{cache.id}").click()
    expect(page.locator("aside .facts")).to_contain_text(format_size(cache.retained_size))

    open_tab(page, "Waste")
    waste = catalog.waste()
    expect(page.locator("main h2")).to_contain_text(f"{format_size(waste.wasted_size)} of")
    for card, row in zip(page.get_by_role("article").all(), waste[:4], strict=False):
        expect(card).to_contain_text(f"{format_size(row.size)} in {row.kind}")
        expect(card).to_contain_text(row.advice)
    expect(page.locator("aside h2")).to_contain_text(f"@{waste[0].id}")

    page.get_by_role("button", name="products.js", exact=True).first.click()
    expect(rows(page, "Owners").locator(".name")).to_have_text(["products.js"])
    open_tab(page, "Summary")
    expect(page.get_by_label("Class Filter")).to_have_value("")
    open_tab(page, "Waste")


def expect_values(page):
    page.get_by_role("article").filter(has_text="Product.terms").locator(".example button").click()
    open_tab(page, "Text")
    expect(page.locator("aside pre")).to_contain_text(TERMS)
    page.get_by_role("article").filter(has_text="Product.shipping").locator(
        ".example button"
    ).click()
    expect(page.locator("aside .preview")).to_contain_text("{ carrier: '")
    expect(page.locator("aside pre")).to_contain_text(re.compile(r"zones: \[ '"))


def test_in_the_served_page(page, catalog):
    with exploring(CATALOG) as url:
        page.goto(url)
        expect_owners_and_waste(page, catalog)
        expect_values(page)
        example = page.locator(".example button").last
        example.click()
        open_tab(page, "Treemap")
        page.go_back()
        expect(example).to_have_attribute("aria-pressed", "true")
        expect(example).to_be_in_viewport()


def test_in_a_report_with_values_only_on_request(page, catalog, tmp_path):
    report = tmp_path / "report.html"
    run("report", CATALOG, "-o", report, "--top", 2)
    assert TERMS not in report.read_text()
    page.goto(report.as_uri())
    expect_owners_and_waste(page, catalog)
    expect(page.locator(".preview, .example code")).to_have_count(0)

    run("report", CATALOG, "-o", report, "--top", 2, "--strings")
    page.reload()
    expect_values(page)
