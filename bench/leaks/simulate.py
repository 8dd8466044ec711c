"""Gives `find_leaks` simulated series with a known truth, and prints how often it is wrong.

A series has 3 to 10 snapshots of one collection, and its rounds are of random sizes. The exit
status is 1 if more than 1% of the leaks are missed, or of the healthy series are flagged.
"""

from __future__ import annotations

import argparse
import dataclasses
import itertools
import json
import sys
from collections.abc import Callable, Iterator
from random import Random

import heapsnap

MOST_WRONG = 0.01
WARM_UP_ROUNDS = 2


class Run:
    """The source of a series' rounds. An object is a serial number."""

    def __init__(self, seed: str, shortest: int) -> None:
        self.random = Random(seed)
        self.length = self.random.randint(shortest, 10)
        self._serials = itertools.count()

    def make(self, least: int = 20, most: int = 180) -> list[int]:
        return list(itertools.islice(self._serials, self.random.randint(least, most)))

    def split(self, objects: list[int], share: float) -> tuple[list[int], list[int]]:
        chosen = set(self.random.sample(objects, round(share * len(objects))))
        return sorted(chosen), [each for each in objects if each not in chosen]


# Each program yields what its collection holds after each round, the warm-up included.
States = Iterator[list[int]]
Program = Callable[[Run], States]


def never_freed(run: Run) -> States:
    held: list[int] = []
    while True:
        yield (held := held + run.make())


def a_few_a_round(run: Run) -> States:
    held: list[int] = []
    while True:
        yield (held := held + run.make(3, 12))


def with_an_idle_round(run: Run) -> States:
    idle = WARM_UP_ROUNDS + run.random.randint(1, run.length - 2) if run.length > 3 else None
    held: list[int] = []
    for number in itertools.count():
        yield (held := held + ([] if number == idle else run.make()))


def with_stray_deaths(run: Run) -> States:
    held: list[int] = []
    while True:
        deaths = min(len(held), run.random.randint(0, 3))
        held = run.split(held, deaths / max(1, len(held)))[1] + run.make()
        yield held


def among_work_in_flight(run: Run) -> States:
    held: list[int] = []
    while True:
        held += run.make(10, 90)
        yield held + run.make(50, 400)


def among_slow_work(run: Run) -> States:
    """Most objects leave after two snapshots, and a share of them never does.

    In three snapshots that is just what a cache looks like, so this has four or more.
    """
    held: list[int] = []
    leaving: list[int] = []
    share = run.random.uniform(0.3, 0.7)
    while True:
        forgotten, others = run.split(run.make(), share)
        held += forgotten
        yield held + leaving + others
        leaving = others


def full_cache(run: Run) -> States:
    held = run.make(50, 600)
    while True:
        yield (held := (held + run.make())[-len(held) :])


def random_eviction(run: Run) -> States:
    held = run.make(200, 600)
    while True:
        new = run.make()
        yield (held := run.split(held, len(new) / len(held))[1] + new)


def cache_that_fills(run: Run) -> States:
    """It reaches its limit in any round of the series, and has evicted some by the end."""
    rounds = [run.make() for _ in range(WARM_UP_ROUNDS + run.length)]
    total = sum(map(len, rounds))
    limit = run.random.randint(sum(map(len, rounds[: WARM_UP_ROUNDS + 1])), total - 20)
    for held in itertools.accumulate(rounds):
        yield held[-limit:]


def expiring_entries(run: Run) -> States:
    rounds = [run.make() for _ in range(run.random.randint(2, 5))]
    while True:
        rounds = [*rounds[1:], run.make()]
        yield list(itertools.chain(*rounds))


def queue(run: Run) -> States:
    while True:
        yield run.make(0, 300)


def queue_with_a_backlog(run: Run) -> States:
    held: list[int] = []
    while True:
        yield (held := (held + run.make())[-run.random.randint(1, 250) :])


def late_set_up(run: Run) -> States:
    start, table = WARM_UP_ROUNDS + run.random.randint(1, run.length - 1), run.make(50, 500)
    for number in itertools.count():
        yield table if number >= start else []


LEAKY: list[Program] = [
    *(never_freed, a_few_a_round, with_an_idle_round, with_stray_deaths),
    *(among_work_in_flight, among_slow_work),
]
HEALTHY: list[Program] = [
    *(full_cache, random_eviction, cache_that_fills, expiring_entries),
    *(queue, queue_with_a_backlog, late_set_up),
]


def snapshot_of(held: list[int]) -> bytes:
    """A heap in which `global.app.items` is an array of `held`."""
    strings = ["", "global", "App", "Array", "Item", "app", "items"]
    highest_id = 2**30 + 1  # in every snapshot, so that they keep the order given
    nodes = [0, 0, 1, 0, 1, 1, 1, 3, 32, 1, 1, 2, highest_id, 32, 1, 1, 3, 7, 32, len(held)]
    edges = [0, 1, 5, 1, 5, 10, 1, 6, 15]
    for index, serial in enumerate(held):
        edges += [2, index, len(nodes)]
        nodes += [1, 4, 9 + 2 * serial, 200, 0]
    meta = {
        "node_fields": ["type", "name", "id", "self_size", "edge_count"],
        "node_types": [["synthetic", "object"], "string", "number", "number", "number"],
        "edge_fields": ["type", "name_or_index", "to_node"],
        "edge_types": [["shortcut", "property", "element"], "string_or_number", "node"],
    }
    header = {"meta": meta, "node_count": len(nodes) // 5, "edge_count": len(edges) // 3}
    heap = {"snapshot": header, "nodes": nodes, "edges": edges, "strings": strings}
    return json.dumps(heap, separators=(",", ":")).encode()


@dataclasses.dataclass(frozen=True)
class Mistake:
    program: str
    seed: int
    length: int


def mistakes_of(program: Program, seeds: range) -> Iterator[Mistake]:
    for seed in seeds:
        run = Run(f"{program.__name__} {seed}", shortest=4 if program is among_slow_work else 3)
        states = itertools.islice(program(run), WARM_UP_ROUNDS, WARM_UP_ROUNDS + run.length)
        report = heapsnap.find_leaks(map(snapshot_of, states), threads=1, progress=False)
        if (report.verdict == "leak") != (program in LEAKY):
            yield Mistake(program.__name__, seed, run.length)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--series", type=int, default=1000, help="of each program")
    parser.add_argument("--first-seed", type=int, default=0)
    args = parser.parse_args()
    seeds = range(args.first_seed, args.first_seed + args.series)
    rates = []
    for title, programs in (("missed", LEAKY), ("false alarms", HEALTHY)):
        wrong = 0
        for program in programs:
            mistakes = list(mistakes_of(program, seeds))
            wrong += len(mistakes)
            lengths = " ".join(map(str, sorted(each.length for each in mistakes)))
            print(f"  {program.__name__:<22}{len(mistakes):>4}  {lengths and 'lengths ' + lengths}")
        total = len(programs) * len(seeds)
        rates.append(wrong / total)
        print(f"{title}: {wrong} of {total} ({rates[-1]:.2%})")
    return int(max(rates) > MOST_WRONG)


if __name__ == "__main__":
    sys.exit(main())
