#!/usr/bin/env python3
"""Ends runs at random moments by SIGINT, SIGTERM and SIGKILL, and looks for what they leave.

Usage: endings.py [PROGRAM [RUNS [FIRST_SEED]]].  A run's seed decides its command, signal and moment.
"""
import collections
import functools
import json
import os
import random
import signal
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import PROGRAM, ROOT, timed

PLUGIN = str(ROOT / "examples/counter.c")
LOCK = str(ROOT / "examples/ticket-lock.c")
# Each lasts about this long, so that signals also come while it saves; a checkpoint takes 3 s.
COMMANDS: list[tuple[float, list[str]]] = [
    (0.4, ["run", "mutex", "serial", "--explain", "--precision", "0", "--budget", "300ms"]),
    (0.4, ["run", PLUGIN, "--precision", "0", "--budget", "200ms"]),
    (0.7, ["compare", LOCK, "mcs", "--threshold", "0.01%", "--budget", "500ms"]),
    (0.4, ["exec", "--shell", "sleep 9 & sleep 0.01", "--precision", "0", "--budget", "300ms"]),
    (1.6, ["survey", "--budget", "1.5s"]),
]
LONG = (3.6, ["run", "shared-nothing", "--precision", "0", "--budget", "3.4s"])


def processes_in(folder: Path) -> list[str]:
    found = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            if Path(os.readlink(process / "cwd")) == folder:
                found.append((process / "comm").read_text().strip())
        except OSError:
            continue
    return found


@functools.cache
def older_outputs() -> dict[str, str]:
    """Real ones, since an output replaces only an earlier one of its own kind."""
    with tempfile.TemporaryDirectory() as folder:
        result, page = Path(folder, "out.json"), Path(folder, "out.html")
        timed(PROGRAM, "run", "shared-nothing", "--budget", "100ms", "-o", result, "--html", page)
        return {path.name: path.read_text() for path in (result, page)}


def is_result(path: Path) -> bool:
    return timed(PROGRAM, "fit", path).status == 0 and bool(json.loads(path.read_text())["series"])


def inspect(folder: Path, status: int, ending: signal.Signals) -> tuple[str, list[str]]:
    """Returns what became of the measurement, and the faults."""
    deadline = time.monotonic() + 3
    while (strays := processes_in(folder)) and time.monotonic() < deadline:
        time.sleep(0.02)
    faults = [f"stray process {name}" for name in strays]
    faults += [f"temporary {path.name}" for path in (folder / "tmp").iterdir()]
    if status not in (0, 1, 3, -ending, 128 + ending):
        faults.append(f"status {status}")
    kept = "nothing saved"
    for path in (path for path in folder.rglob("*") if path.is_file()):
        if path.read_text() == older_outputs().get(path.name):
            continue
        if ".html" in path.suffixes:
            faults += [] if path.read_text().rstrip().endswith("</html>") else ["damaged page"]
        elif path.suffix in (".json", ".partial"):
            faults += [] if is_result(path) else [f"damaged {path.name}"]
            kept = "saved"
        else:
            faults.append(f"stray file {path.name}")
    return kept, faults


def end_one(seed: int, folder: Path) -> tuple[str, list[str]]:
    dice = random.Random(seed)
    length_s, command = LONG if seed % 20 == 0 else dice.choice(COMMANDS)
    moment_s = dice.uniform(2.9 if seed % 20 == 0 else 0, length_s)
    ending = dice.choice([signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
    (folder / "tmp").mkdir()
    for name, text in older_outputs().items():
        (folder / name).write_text(text)
    output = dice.choice([[], ["-o", "out.json", "--html", "out.html"]])
    with subprocess.Popen([PROGRAM, *command, *output], cwd=folder, start_new_session=True,
                          env={**os.environ, "TMPDIR": str(folder / "tmp")},
                          stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as run:
        time.sleep(moment_s)
        dice.choice([os.kill, os.killpg])(run.pid, ending)  # a terminal signals the whole group
        status = run.wait(timeout=30)
    kept, faults = inspect(folder, status, ending)
    outcome = "had finished" if status in (0, 1, 3) else kept
    return f"{ending.name} {outcome}", [f"{command[0]}, {ending.name}: {fault}" for fault in faults]


def main() -> int:
    runs = int(sys.argv[2]) if len(sys.argv) > 2 else 200
    first = int(sys.argv[3]) if len(sys.argv) > 3 else 0
    tally: collections.Counter[str] = collections.Counter()
    for seed in range(first, first + runs):
        with tempfile.TemporaryDirectory() as folder:
            outcome, faults = end_one(seed, Path(folder).resolve())
        tally.update({outcome: 1, "faults": len(faults)})
        for fault in faults:
            print(f"seed {seed}: {fault}", flush=True)
    for label, count in sorted(tally.items()):
        print(f"{label:24} {count}")
    return 1 if tally["faults"] else 0


sys.exit(main())
