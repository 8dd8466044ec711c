"""Each kind of growth, as a real Node process shows it. One program has them all."""

import shutil
import subprocess

import pytest

import heapsnap

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="these need Node")

PROGRAM = """
const os = require('os'), v8 = require('v8'), vm = require('vm');
const runner = require('@jest/core/index.js');
class Reading { values = new Array(100).fill(0.5); }
class Poller { buffer = new Array(200).fill(0.5); }
const app = globalThis.app = {
  memory: new WebAssembly.Memory({ initial: 1 }), templates: [], channel: new MessageChannel(),
  ipv4Peers: new Set(), ipv6Peers: new Set(), moduleLoadList: [],
};
const WRAP = `(original => { os.uptime = function wrapped() { return original(); }; })(os.uptime)`;
function poll(poller) { setInterval(() => poller.buffer.length, 1e6).unref(); }
function round(size) {
  app.memory.grow(16);
  app.templates.push(new Function(`/*${'x'.repeat(200000)}${app.templates.length}*/`));
  for (let i = 0; i < 15; i++) poll(new Poller());
  for (let i = 0; i < size; i++) {
    app.channel.port1.postMessage(i);
    app.ipv4Peers.add({ address: `peer ${size} ${i}` });
    app.moduleLoadList.push(new Reading());
    runner.record(i);
  }
  vm.runInNewContext(WRAP, { os });
}
const sizes = [50, 60, 170, 20, 110];
(function next(number) {
  round(sizes[number]);
  setImmediate(() => {
    if (number > 0) v8.writeHeapSnapshot(`${number}.heapsnapshot`);
    if (number < 4) setImmediate(next, number + 1);
  });
})(0);
"""
RUNNER = "const results = []; exports.record = number => results.push({ title: `t${number}` });"
UNEVEN = (0, 170, 190, 300)


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kinds")
    package = folder / "node_modules" / "@jest" / "core"
    package.mkdir(parents=True)
    (package / "index.js").write_text(RUNNER)
    (folder / "program.js").write_text(PROGRAM)
    command = [shutil.which("node"), "program.js"]
    subprocess.run(command, cwd=folder, env={}, check=True, timeout=300)
    return heapsnap.find_leaks(folder)


def cut_at(report, words):
    (leak,) = [each for each in report.leaks if each.cuts and words in each.cuts[0].reference]
    assert leak.freed_size >= 0.6 * leak.growth_size
    return leak


def test_the_account_adds_up_and_nothing_else_is_found(report):
    account = report.account
    assert account.growth == report.total_sizes[-1] - report.total_sizes[0]
    assert account.growth == account.leaks + account.ignored + account.engine + account.unexplained
    assert account.leaks == sum(leak.growth_size for leak in report.leaks)
    assert abs(account.unexplained) < 50_000
    assert len(report.leaks) == 7


def test_one_object_that_grows(report):
    assert cut_at(report, "app.memory").size_per_round == pytest.approx(16 * 65536, rel=0.01)


def test_source_that_functions_keep(report):
    assert cut_at(report, "app.templates").size_per_round == pytest.approx(200_000, rel=0.1)


def test_timers_are_counted_exactly(report):
    leak = cut_at(report, "Timeout")
    assert (leak.class_, leak.counts) == ("Poller", (0, 15, 30, 45))


def test_a_native_queue_has_no_cut_and_says_why(report):
    (leak,) = [each for each in report.leaks if "MessagePort" in each.path]
    assert (leak.counts, leak.cuts) == (UNEVEN, ())
    assert "drain" in leak.no_cut_reason


def test_whole_realms(report):
    leak = cut_at(report, "uptime")
    assert (leak.class_, leak.counts) == ("wrapped()", (0, 1, 2, 3))
    assert leak.size_per_round > 50_000


def test_digits_do_not_make_a_field_a_key(report):
    assert cut_at(report, "app.ipv4Peers").counts == UNEVEN


def test_an_excuse_needs_its_owner(report):
    assert cut_at(report, "app.moduleLoadList").counts == UNEVEN
    (records,) = [each for each in report.ignored if "test runner" in each.reason]
    assert records.counts == UNEVEN
