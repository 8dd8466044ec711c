"""Node programs of several threads and processes."""

import json
import os
import re
import shutil
import signal
import time
from pathlib import Path

import psutil
import pytest

from capture_support import (
    PARCELS,
    eventually,
    file_names,
    free_port,
    listening_ports,
    needs_node,
    parcels_by_thread,
    running,
)
from heapsnap import capture
from heapsnap.cli import main
from heapsnap.errors import CaptureError, HeapsnapWarning, UsageError
from heapsnap.pytest_plugin import heap  # noqa: F401
from heapsnap.testing import HeapAssertionError, within_budgets

pytestmark = needs_node

FILES = {
    "depot.js": f"{PARCELS} addParcels(2); globalThis.ready = true; console.log('ready');",
    "main.js": """
        const { Worker } = require('worker_threads'), { fork } = require('child_process');
        globalThis.startWorker = () => new Promise(done => {
          globalThis.worker = new Worker(`${__dirname}/depot.js`, { stdout: true });
          worker.stdout.once('data', () => done());
        });
        globalThis.startChild = () => new Promise(done => {
          globalThis.child = fork(`${__dirname}/depot.js`, { silent: true });
          child.stdout.once('data', () => done());
        });
        setInterval(() => {}, 1000);""",
    "cluster.js": """
        const cluster = require('cluster');
        if (cluster.isPrimary) {
          let left = 2;
          cluster.setupPrimary({ exec: `${__dirname}/depot.js`, silent: true });
          if (process.argv[2]) cluster.setupPrimary({ inspectPort: process.debugPort });
          for (const each of [cluster.fork(), cluster.fork()])
            each.process.stdout.once('data', () => --left || console.log('ready'));
        }""",
    "depot.test.js": "require('node:test')('a', () => new Promise(() => require('./depot.js')));",
    "package.json": json.dumps({"scripts": {"start": "node depot.js"}}),
}


@pytest.fixture
def app(tmp_path, monkeypatch):
    folder = tmp_path / "app"
    folder.mkdir()
    for name, text in FILES.items():
        (folder / name).write_text(text)
    monkeypatch.chdir(folder)
    return tmp_path / "series"


def launch_main(**options):
    target = capture.launch(["node", "main.js"], timeout=30, **options)
    target.wait_for("globalThis.startChild")
    return target


def test_what_is_left_out_is_recorded_and_warned_of(app):
    with launch_main() as node:
        node.evaluate("Promise.all([startWorker(), startChild()])")
        child = node.evaluate("child.pid")
        with pytest.warns(HeapsnapWarning, match="not captured: child.*, worker") as caught:
            paths = node.series(app, 2)
        assert len(caught) == 1
        assert listening_ports(child) == set()
    record = capture.read_record(paths[1])
    assert record.shares_process
    assert record.left_out == (
        capture.LeftOut("child", f"child-{child}-depot.js", "needs --children"),
        capture.LeftOut("worker", f"worker-{record.pid}.1-depot.js", "needs --workers"),
    )


def test_threads_that_come_and_go_do_not_spoil_the_rest(app):
    # The child's parent waits for its exit, which an attached inspector could hold up.
    steps = iter(
        [
            """Promise.all([worker.terminate(), new Promise(done => child.on('exit', done))])
                 .then(startWorker)""",
            "0",
        ]
    )

    def action():
        if leaving := threads.pop(f"child-{child}-depot.js", None):
            leaving.evaluate("void setTimeout(process.exit, 500)")
        node.evaluate(next(steps))

    with launch_main(workers=True, children=True) as node:
        node.evaluate("Promise.all([startWorker(), startChild()])")
        child, threads = node.evaluate("child.pid"), node.threads()
        with pytest.warns(HeapsnapWarning, match="gave 1 of 2 snapshots") as caught:
            node.series(app, 2, action=action)
        assert len(caught) == 2
        with pytest.raises(UsageError, match="already holds a series"):
            node.series(app, 2)
    assert parcels_by_thread(app) == [
        ("child-depot.js", [2]),
        ("main-main.js", [0, 0]),
        ("worker-depot.js", [2]),
        ("worker-depot.js", [2, 2]),
    ]


def test_a_running_cluster_under_a_shell_is_taken_and_left_as_found(app):
    # All three would open the same port, and the primary passes its signal on.
    with running(
        "sh", "-c", f"node --inspect-port={free_port()} cluster.js one-port; exit"
    ) as shell:
        family = psutil.Process(shell.pid).children(recursive=True)
        for count in (1, 2):
            with capture.attach(shell.pid, children=True, timeout=30) as target:
                assert len(target.threads()) == 3
                if count == 2:
                    target.series(app, 1)
            assert eventually(lambda: not any(listening_ports(each.pid) for each in family))
        assert all(each.status() != psutil.STATUS_ZOMBIE for each in family)
    assert parcels_by_thread(app) == [
        ("child-cluster.js", [0]),
        ("child-depot.js", [2]),
        ("child-depot.js", [2]),
    ]


def test_attaching_to_a_primary_leaves_its_workers_as_found(app):
    with running("node", f"--inspect-port={free_port()}", "cluster.js") as primary:
        workers = psutil.Process(primary.pid).children()
        with capture.attach(primary.pid):
            assert eventually(lambda: any(listening_ports(each.pid) for each in workers))
            eventually(lambda: all(listening_ports(each.pid) for each in workers), seconds=2)
        assert eventually(lambda: not any(listening_ports(each.pid) for each in workers))


def test_a_child_that_cannot_be_reached_is_left_out(app):
    with launch_main(children=True) as node:
        node.evaluate("process.env = {PATH: process.env.PATH}, startChild()")
        os.kill(node.evaluate("child.pid"), signal.SIGSTOP)
        with pytest.warns(HeapsnapWarning, match="not captured"):
            (path,) = node.series(app, 1)
    (left_out,) = capture.read_record(path).left_out
    assert "is stopped" in left_out.reason


@pytest.mark.skipif(not shutil.which("npm"), reason="npm is not on PATH")
def test_npm_start_is_followed_on_loopback_and_ended(app):
    environment = {**os.environ, "npm_config_update_notifier": "false"}
    with capture.launch(["npm", "start"], env=environment, children=True) as target:
        target.wait_for("ready")
        assert target.evaluate("parcels.length") == 2
        processes = [psutil.Process(each.pid) for each in target.threads().values()]
        hosts = [each.laddr.ip for process in processes for each in process.net_connections()]
        assert len(processes) == 2
        assert set(hosts) == {"127.0.0.1"}
    assert all(not each.is_running() or each.status() == "zombie" for each in processes)


@pytest.mark.parametrize("flags", [[], ["--children"]])
def test_the_test_runner_gives_its_test_process(flags, app):
    options = [*flags, "--count", "1", "--wait-for", "globalThis.ready", "-o", str(app)]
    assert main(["capture", *options, "--", "node", "--test", "depot.test.js"]) == 0
    if flags:
        assert parcels_by_thread(app) == [("child-depot.test.js", [2])]
    else:
        assert file_names(app) == ["1.heapsnapshot", "1.heapsnapshot.json"]


def test_a_command_without_node():
    with pytest.raises(CaptureError, match="no Node process was found"):
        capture.launch(["sh", "-c", "exit"], children=True)


LEAKY = """class Receipt {}
const receipts = [];
setInterval(() => { for (let at = 0; at < 50; at++) receipts.push(new Receipt()); }, 20);
globalThis.ready = true;
"""
STARTERS = {
    "worker": "new (require('worker_threads').Worker)('./leaky.js')",
    "cluster": "const c = require('cluster'); c.setupPrimary({ exec: 'leaky.js' }); c.fork()",
}


@pytest.mark.parametrize(
    ("how", "flag", "kind"),
    [("worker", "--workers", "worker"), ("cluster", "--children", "child")],
)
def test_one_capture_and_one_leaks_name_a_leak_in_another_thread(how, flag, kind, app, capsys):
    Path("leaky.js").write_text(LEAKY)
    Path("start.js").write_text(STARTERS[how])
    options = [flag, "--wait-for", "globalThis.ready", "--interval", "0.3", "-o", str(app)]
    assert main(["capture", *options, "--", "node", "start.js"]) == 0
    capsys.readouterr()
    assert main(["leaks", "--json", str(app)]) == 1
    (leak,) = json.loads(capsys.readouterr().out)["leaks"]
    assert leak["class"] == "Receipt"
    assert re.fullmatch(rf"{kind}-[\d.]+-leaky\.js", leak["thread"])


def test_the_fixture_checks_each_thread(heap, app):  # noqa: F811
    node = heap.launch(["node", "main.js"], workers=True)
    node.wait_for("globalThis.startWorker")
    node.evaluate("startWorker()")
    ((name, worker),) = [each for each in node.threads().items() if "depot" in each[0]]

    with pytest.raises(HeapAssertionError, match=r"Parcel: \+5 objects") as caught:
        heap.assert_no_leaks(node, lambda: worker.evaluate("addParcels(5)"), repeat=1, rounds=2)
    assert [leak.thread for leak in caught.value.report.leaks] == [name]

    with (
        pytest.warns(HeapsnapWarning) as warned,
        pytest.raises(HeapAssertionError, match="new Parcel: 6") as caught,
        heap.within_budgets(node, max_new={"Parcel": 5, "Parcle": 0}),
    ):
        worker.evaluate("addParcels(6)")
        node.evaluate("startWorker()")
    assert caught.value.thread == name
    late, misspelt = (str(each.message) for each in warned)
    assert "2-depot.js is not checked" in late
    assert '"Parcle"' in misspelt

    with pytest.raises(UsageError, match="the call that opens"):
        heap.assert_no_leaks(node, "0", children=True)


def test_a_budget_reaches_under_a_pid(app, tmp_path):
    Path("leaky.js").write_text(f"{LEAKY} console.log('ready');")
    with (
        running("sh", "-c", "node --inspect-port=0 leaky.js; exit") as shell,
        pytest.raises(HeapAssertionError, match=r"In child-\d+-leaky.js"),
        within_budgets(shell, max_new={"Receipt": 0}, children=True, keep_in=tmp_path),
    ):
        time.sleep(0.1)


def test_a_slow_launcher_is_waited_for(app):
    Path("npm.js").write_text("setTimeout(() => require('child_process').fork('depot.js'), 3000)")
    options = ["--children", "--count", "1", "-o", str(app)]
    assert main(["capture", *options, "--", "node", "npm.js"]) == 0
    assert [name for name, _ in parcels_by_thread(app)] == ["child-depot.js", "main-npm.js"]


def test_a_thread_that_starts_in_the_last_round_is_taken(app):
    starts = iter(["startWorker()", "0"])
    with launch_main(workers=True) as node:
        node.series(app, 1, on_snapshot=lambda _: node.evaluate(next(starts)))
    assert parcels_by_thread(app) == [("main-main.js", [0]), ("worker-depot.js", [2])]
