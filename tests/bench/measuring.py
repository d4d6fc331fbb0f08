#!/usr/bin/env python3
"""Measures workloads whose answers are known. Run it on an idle machine with two or more CPUs.

usage: measuring.py [PROGRAM [REPEATS]]
"""
import resource
import shutil
import sys
from typing import Any

from common import PLUGINS, ROOT, half_width, measure, show

REPEATS = int(sys.argv[2]) if len(sys.argv) > 2 else 5


def last_points(workload: str, threads: str = "1,2", *options: str) -> list[Any]:
    runs = [measure("run", workload, "--threads", threads, *options) for _ in range(REPEATS)]
    return [run.document["series"][0]["points"][-1] for run in runs]


def values(points: list[Any], figure: str) -> list[float]:
    return [point[figure]["value"] for point in points]


def default_run() -> None:
    runs = [measure("run") for _ in range(REPEATS)]
    show("default run, seconds", (run.seconds for run in runs), ".2f", "at most 4 on two cores")
    for index, name in enumerate(["shared-nothing", "serial"]):
        widths = (half_width(run.document["series"][index]["points"][1]["speedup"]) for run in runs)
        show(f"  {name}: half-width of the speed-up", widths, ".2%", "at most 1.5%")
    peak_mb = resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss / 1024
    show("  largest process, MB", [peak_mb], ".1f", "under 50")


def known_answers() -> None:
    for fraction in ("0.05", "0.2", "0.5"):
        points = last_points(f"serial:fraction={fraction}")
        show(f"serial {fraction}: implied fraction", values(points, "serial_fraction"), ".4f",
             "within 0.015")
    for workload, target in (("shared-nothing", "at least 1.95"),
                             ("false-sharing:stride=8", "below 1"),
                             ("false-sharing:stride=256", "at least 1.9")):
        show(f"{workload}: speed-up", values(last_points(workload), "speedup"), target=target)


def quickstart() -> None:
    runs = [measure("run", "--config", ROOT / "configs/quickstart.json") for _ in range(REPEATS)]
    show("quickstart, seconds", (run.seconds for run in runs), ".2f", "at most 20")
    for name, truth in (("alpha", 0.05), ("beta", 0.002)):
        found = (run.document["series"][-1]["fit"][name]["value"] for run in runs)
        show(f"  coordination: {name}", found, ".5f", f"{truth} within 10%")


def counting() -> None:
    sleeper, chain = f"{PLUGINS}/sleeper.c", f"{PLUGINS}/chain.c"
    show("10 ms sleep, N = 8: ops/s", values(last_points(sleeper, "8"), "throughput"), ".1f", "800")
    uneven = last_points(f"{sleeper}:slower=3", "2")
    show("one of two sleepers 3x slower: ops/s", values(uneven, "throughput"), ".1f", "133.3")

    def op_ns(compiler: str, flags: str) -> float:
        run = measure("run", chain, "-t", "1", "--budget", "150ms",
                      env={"CC": compiler, "CFLAGS": flags})
        return float(1e9 / run.document["series"][0]["points"][0]["throughput"]["value"])

    ratios = [op_ns(compiler, f"-O{level} -DSTEPS=400") / op_ns(compiler, f"-O{level} -DSTEPS=200")
              for compiler in ("gcc", "clang") if shutil.which(compiler) for level in range(4)]
    show("twice the work, each compiler and -O: time ratio", ratios, target="2")
    empty = (op_ns("cc", "-DSTEPS=0 -funroll-loops") for _ in range(REPEATS))
    show("an empty operation, unrolled: ns", empty, target="under 0.15")


def explaining() -> None:
    def explained(workload: str) -> list[Any]:
        return last_points(workload, "1,2", "--explain", "--budget", "0.5s")

    for workload, cause in (("serial:fraction=0.2", "serial"), ("mutex:think=0", "lock"),
                            ("mutex:lock=ticket,think=0", "lock"), ("false-sharing", "slower_work")):
        parts = (p["explanation"]["shortfall"][cause]["value"] / (1 - p["efficiency"]["value"])
                 for p in explained(workload))
        show(f"{workload}: {cause} in the shortfall", parts, ".1%", "at least 80%")
    for hold in ("0", "200ns", "2us"):
        errors = (p["explanation"]["predicted_throughput"] / p["throughput"]["value"] - 1
                  for p in explained(f"ticket:think=0,hold={hold}"))
        show(f"saturated ticket lock, hold {hold}: prediction", errors, "+.1%", "within 15%")
    weak = last_points("serial:fraction=0.2", "1,2", "--weak")
    show("serial 0.2, weak: scaled speed-up", values(weak, "speedup"), target="1.8 within 0.03")


if __name__ == "__main__":
    default_run()
    known_answers()
    quickstart()
    counting()
    explaining()
