#!/usr/bin/env python3
"""Times each lesson, and counts how its predictions came out.

usage: demo.py [PROGRAM [REPEATS [LESSON...]]]
"""
import sys
from collections import Counter

from common import PROGRAM, measure, show, timed

REPEATS = int(sys.argv[2]) if len(sys.argv) > 2 else 3

if __name__ == "__main__":
    built_in = [lesson["name"] for lesson in timed(PROGRAM, "demo", "--json").document["lessons"]]
    for name in sys.argv[3:] or built_in:
        runs = [measure("demo", name) for _ in range(REPEATS)]
        show(f"{name}: seconds", (run.seconds for run in runs), ".1f", "at most 15")
        predictions = [prediction for run in runs
                       for prediction in run.document["demo"]["lessons"][0]["predictions"]]
        print("   ", dict(Counter(prediction["outcome"] for prediction in predictions)))
        for prediction in predictions:
            if prediction["outcome"] != "held":
                print("   ", prediction["message"])
