"""What a notebook shows: HTML, completions and plots."""

import io
import itertools
from html.parser import HTMLParser

import pytest
from matplotlib.figure import Figure

import heapsnap
from heapsnap.plots._treemap import Box, squarify
from support.places import ROOT, SAMPLES

MARKUP = "a<img src=x>\x1b$\\bad{$" + '"' * 3000


def marked_up(count):
    builder = heapsnap.GraphBuilder()
    builder.add_node("synthetic", "", 1, 0)
    holder = builder.add_node("object", MARKUP, 3, 8)
    builder.add_edge(0, holder, "property", MARKUP)
    for number in range(count):
        for kind, name, id in (("object", f"{MARKUP}{number % 50}", 5), ("string", MARKUP, 7)):
            item = builder.add_node(kind, name, id + 4 * number, 1000)
            builder.add_edge(holder, item, "property", f"{MARKUP}{number % 50}")
    return builder.finish(MARKUP)


class Page(HTMLParser):
    def __init__(self, result):
        super().__init__()
        self.tags, self.text = set(), ""
        self.feed(result._repr_html_())

    def handle_starttag(self, tag, attributes):
        self.tags.add(tag)

    def handle_data(self, data):
        self.text += data


@pytest.fixture
def ax():
    return Figure(figsize=(10, 6)).subplots()


def test_every_display_is_escaped_and_bounded():
    series = [marked_up(count) for count in (100, 200, 300)]
    snapshot = series[-1]
    holder = snapshot.node(3)
    report = heapsnap.find_leaks(series)
    results = [
        *(snapshot, snapshot.summary(), snapshot.summary()[0], snapshot.nodes, snapshot.edges),
        *(holder, holder.members, holder.dominated, holder.path_from_root(), snapshot.strings()),
        *(snapshot.why(holder.dominated), snapshot.free(holder), heapsnap.diff(*series[1:])),
        *(report, report.leaks, report.leaks[0]),
    ]
    for result in results:
        page = Page(result)
        assert "<img src=x>" in page.text
        assert "img" not in page.tags
        shown = result._repr_html_() + repr(result)
        assert "\x1b" not in shown
        assert len(shown.encode()) < 100_000


def test_a_table_says_how_many_rows_are_left():
    assert "... and 1,480 more" in Page(heapsnap.load(SAMPLES[2]).instances("Session")).text


def test_a_timeline_names_the_functions_that_allocated():
    timeline = heapsnap.load(ROOT / "samples" / "queue.heaptimeline.gz").timeline()
    assert "keepResults" in Page(timeline).text
    assert "no allocation timeline" in Page(marked_up(1).timeline()).text


def test_members_and_classes_complete():
    snapshot = heapsnap.load(SAMPLES[2])
    room = snapshot.instances("Room")[0]
    assert {"sessions", "history"} <= set(room._ipython_key_completions_())
    assert "0" not in room["history"]._ipython_key_completions_()
    assert "Session" in snapshot.summary()._ipython_key_completions_()
    assert "retained_size" in dir(room.members[0])


def test_plots_draw_any_name_as_text():
    series = [marked_up(count) for count in (1, 2)]
    for plot, subject in [
        (heapsnap.plot_classes, series[1]),
        (heapsnap.plot_treemap, series[1]),
        (heapsnap.plot_diff, heapsnap.diff(*series)),
        (heapsnap.plot_growth, series),
    ]:
        picture = io.BytesIO()
        plot(subject, ax=Figure().subplots()).figure.savefig(picture, format="svg")
        assert b"&lt;img src=x&gt;" in picture.getvalue()


def test_bars_are_the_sizes(ax):
    heapsnap.plot_classes(marked_up(3), top=2, ax=ax)
    assert [bar.get_width() for bar in ax.patches] == [6008, 3000, 8, 3000]


def test_growth_counts_from_the_first_snapshot(ax):
    heapsnap.plot_growth([marked_up(count) for count in (1, 3, 4)], top=1, ax=ax)
    assert list(ax.lines[0].get_ydata()) == [0, 2000, 3000]


def test_the_timeline_leaves_out_what_is_older(ax):
    snapshot = heapsnap.load(ROOT / "samples" / "queue.heaptimeline.gz")
    heapsnap.plot_timeline(snapshot, ax=ax)
    ids, samples = snapshot.nodes.id, snapshot.timeline().samples()
    recorded = (ids > samples[0].last_id) & (ids <= samples[-1].last_id) & (ids % 2 == 1)
    assert sum(ax.patches[0].get_data().values) == snapshot.nodes.shallow_size[recorded].sum()
    with pytest.raises(heapsnap.UsageError, match="no samples"):
        heapsnap.plot_timeline(marked_up(1), ax=ax)


def test_small_siblings_share_a_box_of_the_treemap(ax):
    heapsnap.plot_treemap(heapsnap.load(SAMPLES[2]).instances("Room")[0], ax=ax)
    assert any(label.get_text().startswith("1,500 x Session") for label in ax.texts)


def test_treemap_boxes_have_their_areas_and_do_not_overlap():
    areas = [6, 6, 4, 3, 2, 2, 1]
    boxes = list(squarify(areas, Box(0, 0, 6, 4)))
    assert [box.width * box.height for box in boxes] == pytest.approx(areas)
    for a, b in itertools.combinations(boxes, 2):
        across = min(a.x + a.width, b.x + b.width) - max(a.x, b.x)
        down = min(a.y + a.height, b.y + b.height) - max(a.y, b.y)
        assert min(across, down) < 1e-9


def test_a_snapshot_opens_in_the_explorer():
    data, _ = marked_up(1).explore()._repr_mimebundle_()
    assert "application/vnd.jupyter.widget-view+json" in data
