#!/usr/bin/env python3
"""How long `machine` and `survey` take, and how well a budget is kept.

Usage: survey.py PROGRAM [TOPOLOGY.xml...]. Given topologies, it only plans for them.
"""
import sys
from pathlib import Path

from common import PROGRAM, measure, show, timed

RUNS = 3
SYNTHETIC = ["pack:2 l3:8 core:8 pu:2", "pack:8 l3:16 core:8 pu:2"]


def plans(topologies: list[str]) -> None:
    for topology in topologies:
        plan = timed(PROGRAM, "survey", "--plan", "--json", "--topology", topology)
        show(f"planned seconds, {Path(topology).name}", [plan.document["estimated_seconds"]],
             ".0f", f"at most 300; planned in {plan.seconds:.2f} s")


def durations() -> None:
    show("machine, seconds", (timed(PROGRAM, "machine").seconds for _ in range(RUNS)), ".2f")
    show("survey, seconds", [measure("survey").seconds], ".1f", "at most 20 on two cores")
    for budget_s in (2, 5):
        show(f"survey --budget {budget_s}s, share of the budget",
             (measure("survey", "--budget", f"{budget_s}s").seconds / budget_s
              for _ in range(RUNS)), target="0.9 to 1.1")


if __name__ == "__main__":
    plans(sys.argv[2:] + SYNTHETIC)
    if not sys.argv[2:]:
        durations()
