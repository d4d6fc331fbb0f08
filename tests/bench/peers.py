#!/usr/bin/env python3
"""scalefit beside its peers, taking turns, and the commands that have none. Run it on an idle machine.

usage: peers.py [PROGRAM [RUNS]]
"""
import random
import re
import shutil
import statistics
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

from common import PROGRAM, build_google_benchmark, measure, show, timed

RUNS = int(sys.argv[2]) if len(sys.argv) > 2 else 12
Answer = tuple[float, float]  # seconds, and the speed-up at N = 2


def by_scalefit(*options: str) -> Answer:
    run = measure("run", "shared-nothing", "--threads", "1,2", *options)
    return run.seconds, run.document["series"][0]["points"][1]["speedup"]["value"]


def by_google(program: Path, *options: str) -> Answer:
    run = timed(program, "--benchmark_filter=alone", "--benchmark_format=json", *options)
    one, two = (benchmark["items_per_second"] for benchmark in run.document["benchmarks"])
    return run.seconds, two / one


def by_sysbench() -> Answer:
    runs = [timed("sysbench", "cpu", f"--threads={n}", "--time=1", "run") for n in (1, 2)]
    one, two = (float(re.findall(r"per second: *([0-9.]+)", run.output)[0]) for run in runs)
    return sum(run.seconds for run in runs), two / one


def measuring(folder: Path) -> None:
    """Precision is judged alike for all: by how far separate answers scatter."""
    tools: dict[str, Callable[[], Answer]] = {"scalefit": by_scalefit}
    if google := build_google_benchmark(folder):
        tools["Google Benchmark"] = lambda: by_google(google)
        tools["Google Benchmark, min_time 0.1"] = lambda: by_google(google, "--benchmark_min_time=0.1")
    if shutil.which("sysbench"):
        tools["sysbench, 1 s a size"] = by_sysbench
    turns = [[tool() for tool in tools.values()] for _ in range(RUNS)]
    for name, answers in zip(tools, zip(*turns)):
        seconds = statistics.median(taken for taken, _ in answers)
        speedups = [speedup for _, speedup in answers]
        scatter = 2 * statistics.stdev(speedups) / statistics.mean(speedups)
        print(f"{name:32} {seconds:5.2f} s for {statistics.median(speedups):.3f} ±{scatter:.2%}; "
              f"±0.5% would take {seconds * (scatter / 0.005) ** 2:.2f} s", flush=True)


def write_table(path: Path, series: int, repeats: int) -> None:
    dice = random.Random(series * repeats)
    with path.open("w") as file:
        file.write("name,n,throughput\n")
        for name in range(series):
            alpha, beta = dice.uniform(0.01, 0.1), dice.uniform(1e-4, 1e-3)
            for n in [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48] * repeats:
                rate = 500 * n / (1 + alpha * (n - 1) + beta * n * (n - 1)) * dice.gauss(1, 0.02)
                file.write(f"{name},{n},{rate:.2f}\n")


def fitting(folder: Path) -> None:
    table = folder / "table.csv"
    peer = Path(__file__).with_name("scipy_fit.py")
    python = next((p for p in (sys.executable, "/usr/bin/python3")
                   if timed(p, "-c", "import scipy").status == 0), None)
    for series, repeats in ((1, 1), (1, 9_000), (1, 90_000), (1_000, 1), (10_000, 1)):
        write_table(table, series, repeats)
        ours = [timed(PROGRAM, "fit", table, "--group", "name") for _ in range(3)]
        assert all(run.status == 0 for run in ours)
        theirs = [timed(python, peer, table).seconds for _ in range(3)] if python else []
        show(f"fit, {series} series of {11 * repeats} rows: s", (run.seconds for run in ours), ".4f",
             f"SciPy {statistics.median(theirs):.3f}" if theirs else "SciPy is not installed")


def other_commands(folder: Path) -> None:
    saved = folder / "saved.json"
    timed(PROGRAM, "run", "-o", saved)
    commands: dict[str, list[str | Path]] = {
        "list": ["list"],
        "law, one N": ["law", "usl", "--alpha", "0.03", "--beta", "0.0001", "--n", "100"],
        "law, 1,000 sizes": ["law", "amdahl", "--serial", "5%", "--n", "1..1000"],
        "fit, a default run": ["fit", saved],
        "report, a default run": ["report", saved, "-o", folder / "page.html"],
        "compare, two default runs": ["compare", saved, saved],
    }
    for cpus, topology in ((128, "pack:2 core:32 pu:2"), (2048, "pack:8 core:128 pu:2")):
        for command in ("run", "survey"):
            commands[f"{command} --plan, {cpus} CPUs"] = [command, "--plan", "--topology", topology]
    for label, arguments in commands.items():
        runs = [timed(PROGRAM, *arguments) for _ in range(9)]
        assert all(run.status in (0, 3) for run in runs), label
        show(f"{label}: ms", (1000 * run.seconds for run in runs), ".1f")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        for part in (measuring, fitting, other_commands):
            part(Path(scratch))
