#!/usr/bin/env python3
"""Does `run` agree with a plain harness that runs unbroken? Run it on an idle machine.

usage: reference.py [PROGRAM [REPEATS [NAME...]]]

Figures are medians. Spread is the range of the reference's runs over their median. A figure agrees
if scalefit's is within 5% of the reference's, or within that spread.
"""
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from building import REFERENCE, Unavailable, build_plugin, build_reference, reference_throughput
from common import ROOT, measure

REPEATS = int(sys.argv[2]) if len(sys.argv) > 2 else 3
TOLERANCE = 0.05
SOURCES = REFERENCE / "plugins"


@dataclass
class Case:
    source: Path
    libraries: tuple[str, ...] = ()
    is_lock: bool = False


CASES = {
    "glibc": Case(SOURCES / "allocator.c"),
    "jemalloc": Case(SOURCES / "allocator.c", ("-ljemalloc",)),
    "tcmalloc": Case(SOURCES / "allocator.c", ("-ltcmalloc_minimal",)),
    "mimalloc": Case(SOURCES / "allocator.c", ("-lmimalloc",)),
    **{source.stem: Case(source) for source in sorted(SOURCES.glob("*.c")) if source.stem != "allocator"},
    "lock-plug-in": Case(ROOT / "workloads/locks/pthread.c", is_lock=True),
}


def figures(one: float, two: float) -> tuple[float, float, float]:
    return one, two, two / one


def with_prefix(value: float) -> str:
    scale, prefix = (1e6, " M") if value >= 1e6 else (1e3, " k") if value >= 1e3 else (1, "")
    return f"{value / scale:.4g}{prefix}"


def judge(name: str, case: Case, folder: Path) -> bool:
    plugin = build_plugin(folder / f"{name}.so", case.source, *case.libraries)
    host = [ROOT / "workloads/mutex.c"] if case.is_lock else []
    program = build_reference(folder / name, case.source, *host, *case.libraries)
    workload = f"{plugin}:hold=0,think=0" if case.is_lock else plugin
    expected, found, seconds = [], [], []
    for repeat in range(REPEATS):
        # scalefit runs between the reference's two sizes, so that all three see much the same machine.
        before, after = (2, 1) if repeat % 2 else (1, 2)
        rates = {before: reference_throughput(program, before)}
        outcome = measure("run", workload, "--threads", "1,2")
        if outcome.status:
            print(f"{name:16} WRONG: scalefit ended with status {outcome.status}", flush=True)
            return False
        rates[after] = reference_throughput(program, after)
        expected.append(figures(rates[1], rates[2]))
        points = outcome.document["series"][0]["points"]
        found.append((*(point["throughput"]["value"] for point in points), points[1]["speedup"]["value"]))
        seconds.append(outcome.seconds)

    agrees = True
    for index, label in enumerate(("N = 1", "N = 2", "speed-up")):
        plain = [run[index] for run in expected]
        truth, value = statistics.median(plain), statistics.median(run[index] for run in found)
        spread, error = (max(plain) - min(plain)) / truth, abs(value / truth - 1)
        word = "OK" if error <= TOLERANCE else "OK, by noise" if error <= spread else "WRONG"
        agrees &= word != "WRONG"
        title, took = ("", "") if index else (name, f"{statistics.median(seconds):.1f} s")
        print(f"{title:16} {label:8} {with_prefix(truth):>9} {with_prefix(value):>9} "
              f"{value / truth:6.3f} {spread:7.1%} {took:>7}  {word}", flush=True)
    return agrees


def main() -> None:
    names = sys.argv[3:] or list(CASES)
    if not set(names) <= set(CASES):
        sys.exit(f"names: {' '.join(CASES)}")
    print(f"{'':25} {'reference':>9} {'scalefit':>9} {'ratio':>6} {'spread':>7} {'time':>7}")
    results = []
    with tempfile.TemporaryDirectory() as scratch:
        for name in names:
            try:
                results.append(judge(name, CASES[name], Path(scratch)))
            except Unavailable as reason:
                print(f"{name:16} SKIPPED: {reason}", flush=True)
    print(f"{sum(results)} of {len(results)} agree; {len(names) - len(results)} skipped")


if __name__ == "__main__":
    main()
