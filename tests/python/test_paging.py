"""What a command prints stays short however the heap grows, and its pages are right."""

import csv
import json

import pytest

import heapsnap
from heapsnap import cli
from support.heaps import Heap

ORDERS = 130
LONGEST_TEXT = 10_000


@pytest.fixture
def output(capfd):
    def run(*words, status=0):
        assert cli.main(list(map(str, words))) == status
        return capfd.readouterr().out

    return run


def rank_of(number):
    """A shuffle, so that no order by size is the file's."""
    return number * 7 % ORDERS


def buyer_of(number):
    return f"Buyer {{ name: 'buyer{number}' }}"


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    """Each order is in a desk of its own, and only the last has an object for its `paid`."""
    heap = Heap()
    top = heap.add_global()
    desks = heap.member(top, "desks", "Object")
    ids = {"desks": desks}
    for number in range(ORDERS):
        desk = heap.member(desks, f"desk{number}", "Desk")
        order = ids[number] = heap.member(desk, "order", "Order", 1000 + 10 * rank_of(number))
        buyer = heap.member(order, "buyer", "Buyer")
        heap.member(buyer, "name", f"buyer{number}", type="string")
        if number == ORDERS - 1:
            heap.member(order, "paid", "Receipt")
        else:
            paid = heap.member(order, "paid", "heap number", type="number")
            heap.link(paid, "value", heap.add(str(number), 0, type="string"), "internal")
    return heap.write(tmp_path_factory.mktemp("shop") / "shop.heapsnapshot"), ids


BY_ID = list(range(ORDERS))
BY_SIZE = sorted(BY_ID, key=rank_of, reverse=True)
PAGES = pytest.mark.parametrize(("skip", "top"), [(0, 3), (40, 2), (110, None), (128, 9), (5, 0)])


def page_of(order, skip, top):
    flags = ["--skip", skip] + ([] if top is None else ["--top", top])
    return flags, order[skip:][:top]


@PAGES
@pytest.mark.parametrize(("sort", "order"), [("id", BY_ID), ("retained", BY_SIZE)])
def test_a_page_of_instances_has_its_previews(shop, output, sort, order, skip, top):
    file, ids = shop
    flags, numbers = page_of(order, skip, top)
    words = ["select", file, "Order", "buyer", "paid", "--sort", sort, *flags]
    result = json.loads(output(*words, "--json"))
    assert [(row["id"], row["buyer"]) for row in result["rows"]] == [
        (ids[number], buyer_of(number)) for number in numbers
    ]
    # A column has the type that fits all its rows, shown or not.
    assert [column["type"] for column in result["columns"][:3]] == ["integer", "text", "text"]
    assert [row["paid"] for row in result["rows"]] == [
        "Receipt {}" if number == ORDERS - 1 else number for number in numbers
    ]
    lines = [line for line in output(*words).splitlines() if line.startswith("@")]
    assert len(lines) == len(numbers)
    assert all(buyer_of(number) in line for number, line in zip(numbers, lines, strict=True))


@PAGES
@pytest.mark.parametrize(("sort", "order"), [([], BY_ID), (["--sort", "retained"], BY_SIZE)])
def test_a_page_of_entries_has_its_previews(shop, output, sort, order, skip, top):
    file, ids = shop
    flags, numbers = page_of(order, skip, top)
    words = ["select", file, f"@{ids['desks']}", "order.buyer", *sort, *flags]
    rows = json.loads(output(*words, "--json"))["rows"]
    assert [(row["key"], row["value"], row["order.buyer"]) for row in rows] == [
        (f"desk{number}", "Desk { order: [Order] }", buyer_of(number)) for number in numbers
    ]
    text = output(*words)
    assert [number for number in order if buyer_of(number) in text] == numbers


def test_json_and_csv_have_every_preview(shop, output, tmp_path):
    file, _ = shop
    expected = list(map(buyer_of, BY_SIZE))
    rows = json.loads(output("select", file, "Order", "buyer", "--json"))["rows"]
    assert [row["buyer"] for row in rows] == expected
    heapsnap.load(file).instances("Order").select("buyer")[30:].to_csv(tmp_path / "orders.csv")
    with (tmp_path / "orders.csv").open(newline="") as table:
        assert [row["buyer"] for row in csv.DictReader(table)] == expected[30:]


def test_a_late_page_of_holders_has_their_paths(shop, output):
    words = ["select", shop[0], "Order", "--by-holder", "--skip", 120, "--json"]
    assert [row["path"] for row in json.loads(output(*words))["rows"]] == [
        f"global.desks.desk{number} -> Desk" for number in BY_SIZE[120:]
    ]


def test_entries_take_no_filter(shop, output):
    output("select", shop[0], f"@{shop[1]['desks']}", "--after", "@100", status=2)


@pytest.fixture(scope="module")
def sprawl(tmp_path_factory):
    """Three growing heaps with many of everything, a long chain, and very long names."""
    folder, long = tmp_path_factory.mktemp("sprawl"), "x" * 2 * LONGEST_TEXT
    names = {}
    for rounds, name in enumerate("ABC", 1):
        heap = Heap()
        top = heap.add_global()
        last = hub = heap.member(top, f"hub{long}", f"Hub{long}")
        items = heap.member(hub, f"items{long}", "Array")
        shared = heap.add("Shared")
        for number in range(400 * rounds):
            item = heap.add("Item", 100)
            heap.link(items, number, item, "element")
            heap.link(item, "hub", hub)
            heap.link(item, "shared", shared)
            heap.member(item, f"key{number}", f"text{number // 2}", 600, type="string")
            heap.member(top, f"global{number}", f"Class{number}", 2000)
            last = heap.member(last, f"next{number % 35}", f"Link{number**2 % 11}")
        names[name] = heap.write(folder / name)
    nodes = {"@TOP": top, "@HUB": hub, "@LAST": last, "@SHARED": shared}
    return names | {key: f"@{node}" for key, node in nodes.items()}


@pytest.mark.parametrize(
    "command",
    [
        *("summary C", "instances C Item", "find C", "owners C", "waste C", "strings C"),
        *("show C @TOP", "show C @HUB", "show C @LAST", "show C @SHARED"),
        *("select C Item hub", "select C @TOP", "select C Item --by-holder"),
        *("why C Item", "why C @LAST", "free C @HUB", "free C --min-cut @SHARED"),
        *("diff B C", "diff B C --class Item", "check B C --max-new Item=0"),
        *("leaks C", "leaks A B C --values"),
    ],
)
def test_text_is_short(sprawl, output, command):
    status = int(command.startswith(("check", "leaks A")))
    text = output(*(sprawl.get(word, word) for word in command.split()), status=status)
    assert 0 < len(text) < LONGEST_TEXT
