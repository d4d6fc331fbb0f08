#!/usr/bin/env python3
"""How often and how soon `compare` is right. Run it on an idle machine with two or more CPUs.

usage: gate.py [PROGRAM [RUNS [PART...]]]    parts: same noisy loss small flaws saved peer
"""
import collections
import os
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import PLUGINS, PROGRAM, ROOT, build_google_benchmark, measure, timed

RUNS = int(sys.argv[2]) if len(sys.argv) > 2 else 100
TICKET = str(ROOT / "examples/ticket-lock.c")


def tally(label: str, runs: int, *arguments: str | Path) -> None:
    outcomes = [measure("compare", "--threads", "1,2", *arguments) for _ in range(runs)]
    documents = [outcome.document for outcome in outcomes]
    verdicts = collections.Counter(document["verdict"] for document in documents)
    changes = [d["points"][-1]["change"]["value"] for d in documents if d["points"]]
    seconds = [outcome.seconds for outcome in outcomes]
    change = f"{statistics.median(changes):+.1%}" if changes else "-"
    print(f"{label:44} {dict(verdicts)!s:44} change {change:>7}, "
          f"median {statistics.median(seconds):.2f} s, longest {max(seconds):.1f} s", flush=True)


def same(_: Path) -> None:
    tally("ticket lock against itself", RUNS, TICKET, TICKET)
    tally("the same, saturated", RUNS, TICKET, TICKET, "--set", "think=0")


def flawed(folder: Path, name: str) -> Path:
    library = folder / f"{name}.so"
    subprocess.run(["cc", "-O2", "-shared", "-fPIC", f"-I{ROOT}/include", f"-DFLAW={name}",
                    PLUGINS / "flawed-lock.c", "-o", library], check=True)
    return library


def noisy(folder: Path) -> None:
    cpu = sorted(os.sched_getaffinity(0))[0]
    with subprocess.Popen(["taskset", "-c", str(cpu), "sh", "-c", "while :; do :; done"]) as busy:
        try:
            tally("against itself, one CPU busy", RUNS // 2, TICKET, TICKET)
            tally("a stalling lock, one CPU busy", max(RUNS // 10, 1), flawed(folder, "SOUND"),
                  flawed(folder, "STALLING_LATE"))
        finally:
            busy.kill()


def loss(_: Path) -> None:
    tally("5% loss, saturated lock, N = 2 only", RUNS, f"{TICKET}:hold=2us", f"{TICKET}:hold=2.115us",
          "--set", "think=0", "--threads", "2")
    tally("5% loss, shared-nothing", RUNS, "shared-nothing:work=1us", "shared-nothing:work=1.0526us")


def small(_: Path) -> None:
    for percent in (1, 0.5):
        slower = 1 / (1 - percent / 100)
        options = ("--threshold", "0", "--budget", "5s")
        tally(f"{percent}% loss in 5 s, saturated lock", RUNS // 5, f"{TICKET}:hold=2us",
              f"{TICKET}:hold={2.15 * slower - 0.15:.4f}us", "--set", "think=0", *options)
        tally(f"{percent}% loss in 5 s, shared-nothing", RUNS // 5, "shared-nothing:work=2us",
              f"shared-nothing:work={2 * slower:.4f}us", *options)
    tally("no loss, threshold 0, 5 s", RUNS // 5, TICKET, TICKET, *options)


def flaws(folder: Path) -> None:
    names = ("SOUND", "STALLING", "STALLING_OFTEN", "STALLING_LATE", "STALLING_ALONE", "LEAKY", "OPEN",
             "STARVING")
    for name in names:
        tally(f"a sound lock against {name.lower()}", max(RUNS // 20, 1), flawed(folder, "SOUND"),
              flawed(folder, name))


def saved(folder: Path) -> None:
    """Separate runs of the same thing: how far apart, and what the gate makes of them."""
    for workload in ("shared-nothing", "mutex:lock=ticket,think=0"):
        paths = [folder / f"{i}.json" for i in range(RUNS // 5 + 1)]
        for path in paths:
            timed(PROGRAM, "run", workload, "--threads", "1,2", "--budget", "0.5s", "-o", path)
        pairs = [timed(PROGRAM, "compare", a, b, "--json").document for a, b in zip(paths, paths[1:])]
        alike = [pair for pair in pairs if not pair["checks"]]
        spread = [statistics.mean(pair["points"][i]["change"]["value"] ** 2 / 2 for pair in alike) ** 0.5
                  for i in range(2)]
        print(f"saved {workload}: {dict(collections.Counter(pair['verdict'] for pair in pairs))}; "
              f"run-to-run deviation in one state {spread[0]:.1%} at N = 1, {spread[1]:.1%} at 2")


def peer(folder: Path) -> None:
    program = build_google_benchmark(folder)
    if not program:
        return
    runs = [timed(program, "--benchmark_filter=ticket", "--benchmark_repetitions=10",
                  "--benchmark_format=json")
            for _ in range(RUNS // 10 + 1)]
    times = [[b["real_time"] for b in run.document["benchmarks"] if b["run_type"] == "iteration"]
             for run in runs]
    # For two samples of ten, the two-sided U test at 5% rejects a U of 23 or less.
    statistics_u = [sum(x < y for x in a for y in b) for a, b in zip(times, times[1:])]
    alarms = sum(min(u, 100 - u) <= 23 for u in statistics_u)
    print(f"Google Benchmark against itself, N = 2 only: different in {alarms} of {len(statistics_u)}, "
          f"{2 * statistics.median(run.seconds for run in runs):.1f} s a comparison")


if __name__ == "__main__":
    parts: list[Callable[[Path], None]] = [same, noisy, loss, small, flaws, saved, peer]
    with tempfile.TemporaryDirectory() as scratch:
        for part in parts:
            if part.__name__ in sys.argv[3:] or len(sys.argv) <= 3:
                part(Path(scratch))
