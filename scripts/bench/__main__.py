"""`make bench`, or `make bench ARGS="latency crowd"` for some of the measures. Needs Linux."""

import asyncio
import os
import platform
import sys
import time
from statistics import median
from tempfile import TemporaryFile

from scripts.bench import clocks, commits, costs, load, presses, stats

ALL = (
    *(presses.latency, presses.throughput, presses.endurance, commits.commits),
    *(load.crowd, load.openings, load.many_games, clocks.time_outs, clocks.clocks),
    *(costs.cost, costs.guesses, costs.cups, stats.leaderboards, stats.nights),
)


def sync_milliseconds() -> float:
    times = []
    with TemporaryFile(dir=".", buffering=0) as file:
        for _ in range(200):
            file.write(bytes(4096))
            began = time.perf_counter()
            os.fsync(file.fileno())
            times.append(time.perf_counter() - began)
    return median(times) * 1000


def main(names: list[str]) -> None:
    measures = {measure.__name__: measure for measure in ALL}
    if unknown := set(names) - set(measures):
        sys.exit(f"No measure {', '.join(unknown)}. There are: {', '.join(measures)}.")
    print(
        f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}, "
        f"disk sync {sync_milliseconds():.2f} ms"
    )
    for name in names or measures:
        print(f"\n{measures[name].__doc__}", flush=True)
        asyncio.run(measures[name]())


main(sys.argv[1:])
