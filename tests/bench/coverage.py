#!/usr/bin/env python3
"""How often the intervals of separate default runs hold the truth. Run it on an idle machine.

usage: coverage.py [PROGRAM [RUNS [PART...]] [--keep FOLDER]]    parts: speedup net
       coverage.py PROGRAM --saved FILE...

For a speed-up, the truth is taken to be the median of all runs. An unknown or unbounded interval
counts as a miss. --saved analyses earlier runs again, and measures nothing.
"""
import argparse
import statistics
import sys
import tempfile
from pathlib import Path
from typing import Any

from common import PROGRAM, Outcome, half_width, measure, show, timed

BY_STATE = ("mutex", "false-sharing")
# Sorted latencies start a new group where one is this many times the one before.
CLEAR_GAP = 1.15
FRACTIONS = (0.05, 0.2, 0.5)
NET_RUNS = 10

# A core-to-core latency in nanoseconds, and the speed-up that was measured at it.
State = tuple[float, Any]


def document_of(outcome: Outcome) -> Any:
    if outcome.status:
        sys.exit(f"scalefit ended with status {outcome.status}")
    return outcome.document


def bounded(estimates: list[Any]) -> list[Any]:
    return [e for e in estimates if e and None not in (e["value"], e["low"], e["high"])]


def holding(estimates: list[Any], truth: float) -> int:
    return sum(e["low"] <= truth <= e["high"] for e in bounded(estimates))


def median_value(estimates: list[Any]) -> float | None:
    values = [e["value"] for e in estimates if e and e["value"] is not None]
    return statistics.median(values) if values else None


def report(label: str, estimates: list[Any], target: str = "") -> int:
    """Returns how many intervals hold the median."""
    median = median_value(estimates)
    widths = [half_width(e) for e in bounded(estimates)]
    if median is None or not widths:
        print(f"{label:30} no interval in {len(estimates)}")
        return 0
    held = holding(estimates, median)
    print(f"{label:30} median {median:.3f}, held by {held:2} of {len(estimates):2} "
          f"({held / len(estimates):4.0%}), median ±{statistics.median(widths):.2%}, "
          f"largest ±{max(widths):.2%}  {target}".rstrip())
    return held


def states_of(series: Any) -> list[State]:
    """At the largest size. A machine that gave no latency has one state, at 0."""
    last = series["points"][-1]
    if series.get("states"):
        return [(state["latency_ns"], point["speedup"]) for state in series["states"]
                for point in state["points"] if point["n"] == last["n"]]
    latencies = [trial["latency_ns"] for trial in last["trials"] if trial.get("latency_ns")]
    return [(statistics.median(latencies or [0]), last["speedup"])]


def grouped(states: list[State]) -> list[list[State]]:
    groups: list[list[State]] = []
    for state in sorted(states, key=lambda state: state[0]):
        if not groups or state[0] > CLEAR_GAP * groups[-1][-1][0]:
            groups.append([])
        groups[-1].append(state)
    return groups


def report_states(name: str, runs: list[Any]) -> None:
    print(f"{name}, within each state")
    held = total = 0
    for group in grouped([state for series in runs for state in states_of(series)]):
        count = report(f"  {group[0][0]:.0f} to {group[-1][0]:.0f} ns", [speedup for _, speedup in group])
        # An interval always holds its own value, so a state that was seen once says nothing.
        if len(group) > 1:
            held, total = held + count, total + len(group)
    if total:
        print(f"{'  states seen twice or more':44} held by {held:2} of {total:2} ({held / total:4.0%})"
              "  target: 85% in each")


def report_runs(documents: list[Any], seconds: list[float]) -> None:
    by_name: dict[str, list[Any]] = {}
    for document in documents:
        for series in document["series"]:
            by_name.setdefault(series["name"], []).append(series)
    for name, runs in by_name.items():
        if name in BY_STATE:
            report_states(name, runs)
        else:
            report(name, [series["points"][-1]["speedup"] for series in runs], "target: 90%, ±1.5%")
    show("seconds a run", seconds, ".2f", "target: 4")


def speedup(runs: int, folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    documents, seconds = [], []
    for index in range(runs):
        outcome = timed(PROGRAM, "run", "--json", "-o", folder / f"run-{index + 1:03}.json")
        documents.append(document_of(outcome))
        seconds.append(outcome.seconds)
    report_runs(documents, seconds)


def saved(paths: list[Path]) -> None:
    documents = [document_of(timed(PROGRAM, "fit", "--json", path)) for path in paths]
    report_runs(documents, [document["elapsed_seconds"] for document in documents])


def net() -> None:
    for fraction in FRACTIONS:
        runs = [document_of(measure("run", f"serial:fraction={fraction}")) for _ in range(NET_RUNS)]
        for key in ("net_serial_fraction", "serial_fraction"):
            estimates = [run["series"][0]["points"][-1].get(key) for run in runs]
            median = median_value(estimates)
            found = "not reported" if median is None else (
                f"median {median:.4f} ({median - fraction:+.4f}), "
                f"held by {holding(estimates, fraction):2} of {NET_RUNS}")
            target = "  target: ±0.005, 9 of 10" if key.startswith("net") else ""
            print(f"fraction={fraction:<4} {key:20} {found}{target}", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, usage=argparse.SUPPRESS,
                                     formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("program", nargs="?")
    parser.add_argument("runs", nargs="?", type=int, default=50)
    parser.add_argument("parts", nargs="*", default=["speedup", "net"])
    parser.add_argument("--keep", type=Path, metavar="FOLDER")
    parser.add_argument("--saved", type=Path, nargs="+", metavar="FILE")
    options = parser.parse_args()
    if sys.argv[1:2] not in ([], [options.program]):
        parser.error("PROGRAM must come first")
    if not set(options.parts) <= {"speedup", "net"}:
        parser.error("the parts are speedup and net")
    if options.saved:
        saved(options.saved)
        return
    if "speedup" in options.parts:
        with tempfile.TemporaryDirectory() as scratch:
            speedup(options.runs, options.keep or Path(scratch))
    if "net" in options.parts:
        net()


if __name__ == "__main__":
    main()
