"""Starts the explorer as a user does, and reads its page."""

import contextlib
import signal
import subprocess

from support.command import COMMAND
from support.heaps import Heap

MARKUP = '</script><img src=x onerror="document.title=1"><!--'
SECRET = "correct horse battery"


@contextlib.contextmanager
def exploring(*files):
    """The address that `heapsnap explore` prints. Ctrl-C must then stop it quietly."""
    command = [*COMMAND, "explore", "--no-browser", *map(str, files)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}

    def allow_interrupts():
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    with subprocess.Popen(command, preexec_fn=allow_interrupts, **pipes) as process:
        try:
            url = process.stdout.readline().strip()
            assert url, process.stderr.read()
            yield url
            process.send_signal(signal.SIGINT)
            assert "error" not in process.communicate(timeout=30)[1]
            assert process.returncode == 0
        finally:
            process.kill()


def heap_with_secrets():
    """Markup as a class, an edge and a string, and a secret in each kind of name that has data."""
    heap = Heap()
    holder = heap.member(heap.add_global(), MARKUP, MARKUP, 5000)
    heap.member(holder, "markup", MARKUP, 400, type="string")
    for kind in ("string", "regexp", "symbol"):
        heap.member(holder, kind, SECRET, 300, type=kind)
    heap.member(holder, "element", f'<input value="{SECRET}">', 200, type="native")
    heap.member(holder, "text", f"#text {SECRET}", 200, type="native")
    heap.member(holder, "frame", f"Window / http://shop.test/?key={SECRET.split()[1]}", 200)
    table, key = heap.member(holder, "table", "", type="array"), heap.member(holder, "key", "Key")
    value = heap.add(SECRET, 100, type="string")
    entry = (
        f"part of key (Key @{key}) -> value ({SECRET} @{value}) pair in WeakMap (table @{table})"
    )
    heap.link(table, f"1 / {entry}", value, "internal")
    heap.link(key, f"2 / {entry}", value, "internal")
    return heap
