"""What the benchmarks share. They take the program's path as their first argument."""
import json
import os
import statistics
import subprocess
import sys
import time
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
PLUGINS = ROOT / "tests/plugins"
PROGRAM = str(Path(sys.argv[1]).resolve()) if len(sys.argv) > 1 else str(ROOT / "build/scalefit")


@dataclass
class Outcome:
    status: int
    seconds: float
    output: str

    @property
    def document(self) -> Any:
        return json.loads(self.output)


def timed(*command: str | Path, env: Mapping[str, str] | None = None) -> Outcome:
    start = time.perf_counter()
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                          env={**os.environ, **(env or {})}, check=False)
    return Outcome(done.returncode, time.perf_counter() - start, done.stdout)


def measure(command: str, *arguments: str | Path, env: Mapping[str, str] | None = None) -> Outcome:
    """Runs a measuring command for its JSON, and saves nothing."""
    return timed(PROGRAM, command, "--json", "-o", os.devnull, *arguments, env=env)


def build_google_benchmark(folder: Path) -> Path | None:
    program = folder / "gbench"
    source = Path(__file__).with_name("gbench.cpp")
    if timed("c++", "-O2", source, "-lbenchmark", "-pthread", "-o", program).status == 0:
        return program
    print("Google Benchmark is not installed")
    return None


def half_width(estimate: Mapping[str, float]) -> float:
    """Relative to the value."""
    return (estimate["high"] - estimate["low"]) / 2 / estimate["value"]


def show(label: str, values: Iterable[float], form: str = ".3f", target: str = "") -> None:
    ordered = sorted(values)
    spread = f"({ordered[0]:{form}} to {ordered[-1]:{form}}, {len(ordered)} runs)"
    print(f"{label:52} {format(statistics.median(ordered), form):>8} {spread:36} {target}", flush=True)
