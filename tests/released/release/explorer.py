"""The explorer's routes, and the keys of its answers to each kind of query."""

import contextlib
import http.client
import json
import subprocess
import sys
from urllib.parse import urlsplit

from release import SERIES, TIMELINE, save, short_shape

ROUTES = ["GET /?TOKEN", "GET /", "GET /?token=wrong", "GET /query?TOKEN", "GET /other?TOKEN"]
ROUTES += ["POST /query?TOKEN", "POST /query"]


@contextlib.contextmanager
def serving(files):
    """A function from a route and a body to the response's status, media type and body."""
    command = [sys.executable, "-m", "heapsnap", "explore", "--no-browser", *files]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = urlsplit(server.stdout.readline().strip())
            assert url.hostname == "127.0.0.1"

            def request(route, body=None):
                with contextlib.closing(http.client.HTTPConnection(url.netloc, timeout=60)) as link:
                    link.request(*route.replace("TOKEN", url.query).split(), body)
                    response = link.getresponse()
                    return response.status, response.headers.get_content_type(), response.read()

            yield request
        finally:
            server.kill()


def ask(request, query):
    status, media_type, body = request("POST /query?TOKEN", json.dumps(query))
    assert (status, media_type) == (200, "application/json")
    return json.loads(body)


def _series_queries(request):
    def first(kind, **query):
        return ask(request, {"kind": kind, "snapshot": 2, **query})["rows"][0]

    row = {"class": first("classes", filter="Session", sort="count")["class"]}
    change = {"base": 1, "class": first("changes", base=1, filter="Session", sort="new")["class"]}
    room = {"node": first("lookup", name="@70941")["node"]}
    return [
        *({"kind": kind} for kind in ("overview", "leaks", "heap", "treemap", "nonesuch")),
        {"kind": "classes", "start": 1, "count": 3, "sort": "count", "reverse": True},
        {"kind": "classes", "only": "ids:1-90001", "filter": "room"},
        *({"kind": kind, **row} for kind in ("instances", "holders", "free")),
        *({"kind": kind, **change} for kind in ("comparison", "changes", "changed", "holders")),
        *({"kind": kind, **room} for kind in ("object", "members", "retainers", "free", "treemap")),
        {"kind": "free", "reference": first("members", **room)["reference"]},
        {"kind": "lookup", "name": "@70941"},
    ]


def freeze():
    answers = {}

    def note(request, files, query):
        answers[json.dumps([files, query])] = short_shape(ask(request, query))

    with serving(SERIES) as request:
        save("routes", {route: request(route)[:2] for route in ROUTES})
        for query in _series_queries(request):
            note(request, "series", {"snapshot": 2, **query})
    with serving([TIMELINE]) as request:
        for kind in ("overview", "functions", "classes"):
            note(request, "timeline", {"snapshot": 0, "kind": kind, "range": [0, 1000]})
    save("queries", answers)
