#!/usr/bin/env python3
"""Measures each problem and its remedy at N = 2, beside what docs/workloads.md says to expect.

usage: remedies.py [PROGRAM [REPEATS]]
"""
import sys

from common import measure, show

REPEATS = int(sys.argv[2]) if len(sys.argv) > 2 else 5
EXPECTED = {
    "atomic-counter": "well under 2",
    "cas-loop": "less again",
    "thread-local": "2",
    "sharded-lock:shards=1": "below 1",
    "sharded-lock": "2",
    "sharded-lock:by=key": "between those",
    "sharded-lock:shards=1,hold=1us": "at most 1",
    "sharded-lock:by=key,hold=1us": "towards 2",
    "straggler": "1.5",
    "straggler:dynamic=1": "2",
    "straggler --weak": "1.5",
    "fan-in": "1.818",
    "fan-in:round=4ms": "1.980",
    "fan-in --weak": "1.905",
    "compute": "2",
    "cache-fit": "above 2",
    "cache-fit:size=16KiB": "2",
}


def speedup(arguments: str) -> float:
    run = measure("run", *arguments.split(), "--threads", "1,2", "--budget", "300ms")
    return float(run.document["series"][0]["points"][1]["speedup"]["value"])


if __name__ == "__main__":
    for workload, expected in EXPECTED.items():
        show(f"{workload}: speed-up", (speedup(workload) for _ in range(REPEATS)), target=expected)
