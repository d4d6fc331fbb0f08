#!/usr/bin/env python3
"""Runs every benchmark that needs no outside data. It takes about an hour on an idle machine.

usage: all.py [PROGRAM]
"""
import subprocess
import sys
from pathlib import Path

from common import PROGRAM

BENCHMARKS = ["peers", "measuring", "gate", "exec", "remedies", "bandwidth", "survey",
              "demo", "reading", "report", "intervals", "endings", "coverage", "reference", "faults"]


def main() -> int:
    failures = 0
    for name in BENCHMARKS:
        print(f"== {name}", flush=True)
        script = Path(__file__).with_name(f"{name}.py")
        failures += subprocess.run([sys.executable, script, PROGRAM], check=False).returncode != 0
    return failures


if __name__ == "__main__":
    sys.exit(main())
