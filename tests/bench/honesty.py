#!/usr/bin/env python3
"""Do the intervals of separate runs hold the median of them all? Run it on an idle machine.

usage: honesty.py [PROGRAM [RUNS]]
"""
import math
import statistics
import sys
from typing import Any

from common import half_width, measure

RUNS = int(sys.argv[2]) if len(sys.argv) > 2 else 50


def report(label: str, estimates: list[Any]) -> None:
    known = [e for e in estimates if e and e["low"] is not None]
    if not known:
        return
    median = statistics.median(e["value"] for e in known)
    held = sum(e["low"] <= median <= e["high"] for e in known)
    print(f"{label:40} median {median:.3f}, held by {held} of {len(known)}, "
          f"usually ±{statistics.median(map(half_width, known)):.2%}")


def states_of(series: Any) -> list[tuple[float, Any]]:
    """Each state's latency and its speed-up at the second size."""
    if series["states"]:
        return [(state["latency_ns"], state["points"][1]["speedup"]) for state in series["states"]]
    point = series["points"][1]
    return [(statistics.median(t["latency_ns"] for t in point["trials"]), point["speedup"])]


def main() -> None:
    runs = [measure("run", "--threads", "1,2").document["series"] for _ in range(RUNS)]
    for index, first in enumerate(runs[0]):
        series = [run[index] for run in runs]
        report(first["name"], [one["points"][1]["speedup"] for one in series])
        states = [state for one in series for state in states_of(one)]
        low, high = min(ns for ns, _ in states), max(ns for ns, _ in states)
        between = math.sqrt(low * high) if high > 2 * low else math.inf
        report(f"  latency up to {between:.0f} ns", [e for ns, e in states if ns <= between])
        report("  latency above that", [e for ns, e in states if ns > between])
        told = sum(any(f["code"] in ("machine-changed", "state-bound") for f in one["findings"])
                   for one in series)
        print(f"  the reader was told of the machine's state in {told} of {RUNS}")


if __name__ == "__main__":
    main()
