#!/usr/bin/env python3
"""Is scalefit right about code that is easy to mismeasure? Run it on an idle machine.

usage: faults.py [PROGRAM [RUNS [NAME...]]]

A row is OK if at least 9 runs in 10 are right. Its change is the median over runs of the worst
change that `compare` found, or of the difference from the plain harness in reference/.
"""
import collections
import statistics
import sys
import tempfile
from collections.abc import Callable
from contextlib import AbstractContextManager
from dataclasses import dataclass
from pathlib import Path

import fault_checks as checks
from building import Unavailable
from fault_checks import Bench, Check, admits_untested, as_reference, gate, sound_lock
from surroundings import Launcher, busy_neighbour, idle, one_core, one_cpu, quota_of_one_cpu

RUNS = int(sys.argv[2]) if len(sys.argv) > 2 else 3


@dataclass
class Row:
    right: str
    check: Check
    surroundings: Callable[[], AbstractContextManager[Launcher]] = idle


def regression(source: str, *flags: str) -> Row:
    return Row("regression", gate(source, "regression", flags=flags))


def broken(source: str, *options: str) -> Row:
    return Row("failed (status 4)", gate(source, "failed", options=options))


ROWS = {
    # Something other than the user's code might be measured.
    "own-symbol": Row("regression of over 50%", gate("own-symbol.c", "regression", least_loss=0.5)),
    "own-new": Row("regression of over 50%", gate("own-new.cpp", "regression", least_loss=0.5)),
    "tcmalloc": Row("the reference's rate", as_reference("malloc-free.c", "-ltcmalloc_minimal")),
    "jemalloc": Row("the reference's rate", as_reference("malloc-free.c", "-ljemalloc")),
    "openblas": Row("the reference's rate", as_reference("dgemm.c", "-lopenblas")),
    "short-sleep": Row("the reference's rate", as_reference("short-sleep.c")),
    "big-table": Row("pass", gate("big-table.c", "pass")),
    "big-table-alone": Row("the reference's speed-up", as_reference("big-table.c", speedup=True)),
    "cold-cache": Row("pass", gate("cold-cache.c", "pass")),
    "cold-cache-alone": Row("the reference's rate", as_reference("cold-cache.c")),
    "time-as-metric": Row("refused, or regression", checks.time_as_metric),
    "mistyped-preload": Row("an error that names it", checks.mistyped_preload),
    "quota": Row("regression on shared CPUs", checks.oversubscribed, quota_of_one_cpu),
    "precision": Row("honoured, or says why not", checks.fine_precision),
    "uneven-split": Row("states no cause", checks.uneven_split),
    # The gate might pass a loss or a broken lock.
    "tombstones": regression("tombstones.c"),
    "growing-list": regression("growing-list.c"),
    "leak": regression("leak.c"),
    "periodic-stall": regression("periodic-stall.c"),
    "slow-spells": regression("slow-spells.c"),
    "late-queue": regression("draining-buffer.c", "-DCAPACITY_MS=125"),
    "helper-process": regression("helper-process.c"),
    "helper-thread": regression("helper-thread.c"),
    "draining-buffer": regression("draining-buffer.c"),
    "draining-busy": Row("inconclusive or regression",
                         gate("draining-buffer.c", "inconclusive", "regression"), busy_neighbour),
    "serial-readers": regression("serial-readers.c"),
    "tbb-mutex": regression("tbb-mutex.cpp", "-ltbb"),
    "lost-wakeup": broken("lost-wakeup.c"),
    "lost-wakeup-base": Row("pass", sound_lock("lost-wakeup.c")),
    "lost-signal": broken("lost-signal.c"),
    "lost-signal-base": Row("pass", sound_lock("lost-signal.c")),
    "three-state": broken("three-state-futex.c"),
    "three-state-base": Row("pass", sound_lock("three-state-futex.c")),
    "no-lock": broken("no-lock.c", "--set", "reads=100%"),
    "peterson": broken("peterson.c", "--threads", "1,2"),
    "peterson-base": Row("pass", sound_lock("peterson.c", "--threads", "1,2")),
    "peterson-one-cpu": Row("not a plain pass", admits_untested(new=1), one_cpu),
    "lock-one-core": Row("not a plain pass", admits_untested(new=0), one_core),
    "rare-slow-run": Row("inconclusive or regression", checks.rare_slow_run),
    "share-of-one": Row("refused", checks.share_of_one),
    # A process might be left behind.
    "daemon": Row("0 left", checks.daemon),
}


def judge(name: str, row: Row) -> str:
    try:
        with tempfile.TemporaryDirectory() as scratch, row.surroundings() as launcher:
            attempts = [row.check(Bench(Path(scratch), launcher)) for _ in range(RUNS)]
    except Unavailable as reason:
        print(f"{name:17} {row.right:27} SKIPPED: {reason}", flush=True)
        return "SKIPPED"
    word = "OK" if 10 * sum(attempt.right for attempt in attempts) >= 9 * RUNS else "WRONG"
    counts = collections.Counter(attempt.happened for attempt in attempts)
    tally = ", ".join(f"{happened} ×{count}" for happened, count in counts.most_common())
    changes = [attempt.change for attempt in attempts if attempt.change is not None]
    change = f"{statistics.median(changes):+.1%}" if changes else "-"
    seconds = [attempt.seconds for attempt in attempts]
    print(f"{name:17} {row.right:27} {tally:34} {change:>7} {statistics.median(seconds):6.1f} s "
          f"{max(seconds):6.1f} s  {word}", flush=True)
    return word


def main() -> None:
    names = sys.argv[3:] or list(ROWS)
    if not set(names) <= set(ROWS):
        sys.exit(f"names: {' '.join(ROWS)}")
    print(f"{'':17} {'right':27} {'happened':34} {'change':>7} {'median':>8} {'longest':>8}")
    words = collections.Counter(judge(name, ROWS[name]) for name in names)
    print(f"{words['OK']} OK, {words['WRONG']} wrong, {words['SKIPPED']} skipped")


if __name__ == "__main__":
    main()
