#!/usr/bin/env python3
"""`scalefit exec` against `hyperfine -N`, turn about, on real programs.

    tests/bench/exec.py build/scalefit [CASE...]
"""
import json
import math
import os
import re
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
from dataclasses import dataclass

from common import PLUGINS, half_width, measure, show, timed

STUDENT_T_9 = 2.26  # for hyperfine's least number of runs; with more it overstates by up to 15%
MPI_AS_ROOT = {"OMPI_ALLOW_RUN_AS_ROOT": "1", "OMPI_ALLOW_RUN_AS_ROOT_CONFIRM": "1"}
SPREAD = shlex.quote(str(PLUGINS / "spread.c"))


@dataclass
class Case:
    tool: str
    command: str
    set_up: str = "true"
    pinned: bool = True
    turns: int = 3


CASES = {
    "true": Case("true", "true {n}"),
    "pigz": Case("pigz", "pigz -p {n} -c numbers", "seq 1000000 > numbers"),
    "openmp": Case("cc", "env OMP_NUM_THREADS={n} ./openmp 200000",
                   f"cc -O2 -fopenmp {SPREAD} -o openmp"),
    "mpi": Case("mpicc", "mpirun -n {n} ./mpi 200000",
                f"mpicc -O2 -DWITH_MPI {SPREAD} -o mpi", pinned=False, turns=2),
}


@dataclass
class Answer:
    seconds: list[float]  # of a run, at N = 1 and 2
    precision: float  # of the speed-up
    took_s: float


def ask_scalefit(case: Case) -> Answer:
    outcome = measure("exec", "--threads", "1,2", *([] if case.pinned else ["--no-pin"]), "--",
                      *shlex.split(case.command))
    points = outcome.document["series"][0]["points"]
    return Answer([1 / point["throughput"]["value"] for point in points],
                  half_width(points[1]["speedup"]), outcome.seconds)


def ask_hyperfine(case: Case) -> Answer:
    outcome = timed("hyperfine", "-N", "--warmup", "1", "-P", "n", "1", "2", "--export-json",
                    "hyperfine.json", case.command)
    with open("hyperfine.json", encoding="utf-8") as file:
        results = json.load(file)["results"]
    variance = sum((each["stddev"] / each["mean"]) ** 2 / len(each["times"]) for each in results)
    return Answer([each["mean"] for each in results], STUDENT_T_9 * math.sqrt(variance),
                  outcome.seconds)


def compare(name: str, case: Case) -> None:
    subprocess.run(case.set_up, shell=True, check=True)
    turns = [(ask_scalefit(case), ask_hyperfine(case)) for _ in range(case.turns)]
    for side, tool in enumerate(("scalefit", "hyperfine")):
        answers = [turn[side] for turn in turns]
        for n in (1, 2):
            show(f"{name}, {tool}: ms at N = {n}", (a.seconds[n - 1] * 1e3 for a in answers))
        show(f"{name}, {tool}: speed-up", (a.seconds[0] / a.seconds[1] for a in answers))
        show(f"{name}, {tool}: its interval, ±%", (a.precision * 100 for a in answers), ".2f")
        show(f"{name}, {tool}: seconds to answer", (a.took_s for a in answers), ".1f")
    show(f"{name}: ms added a run",
         ((ours.seconds[i] - peer.seconds[i]) * 1e3 for ours, peer in turns for i in (0, 1)),
         target="at most 1")


def compare_metric() -> None:
    """hyperfine reads no metric, so the reference is sysbench run directly."""
    command = "sysbench cpu --threads={n} --events=1000 run"
    pattern = r"events per second: +([0-9.]+)"
    ratios: dict[int, list[float]] = {1: [], 2: []}
    for _ in range(5):
        outcome = measure("exec", "--threads", "1,2", "--metric", pattern, "--", *command.split())
        for point in outcome.document["series"][0]["points"]:
            outputs = (timed(*command.format(n=point["n"]).split()).output for _ in range(5))
            direct = statistics.mean(float(re.findall(pattern, text)[0]) for text in outputs)
            ratios[point["n"]].append(point["throughput"]["value"] / direct)
    for n, values in ratios.items():
        show(f"sysbench: --metric over direct runs at N = {n}", values, target="1")


def main() -> None:
    os.environ.update(MPI_AS_ROOT)
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[2:] or [*CASES, "sysbench"]:
            tools = [name] if name == "sysbench" else [CASES[name].tool, "hyperfine"]
            if not all(map(shutil.which, tools)):
                print(f"{name}: skipped, as it needs {' and '.join(tools)}")
            elif name == "sysbench":
                compare_metric()
            else:
                compare(name, CASES[name])


if __name__ == "__main__":
    main()
