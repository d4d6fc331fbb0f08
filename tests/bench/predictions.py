"""Errors and bands of --predict on real curves, cut at several points.

usage: predictions.py PROGRAM FOLDER
FOLDER holds one CSV file a curve, with columns n and throughput or seconds. The part of a file's
name before the first hyphen is taken as its source.
"""
import csv
import statistics
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path

from common import PROGRAM, timed

Curve = list[tuple[float, float]]


@dataclass
class Score:
    source: str
    errors: list[float]
    widths: list[float]
    held: float


def read_curve(path: Path) -> Curve:
    rates: dict[float, list[float]] = {}
    for row in csv.DictReader(path.read_text().splitlines()):
        rate = float(row["throughput"]) if "throughput" in row else 1 / float(row["seconds"])
        rates.setdefault(float(row["n"]), []).append(rate)
    return [(n, statistics.geometric_mean(rates[n])) for n in sorted(rates)]


def score(name: str, known: Curve, hidden: Curve) -> Score:
    with tempfile.NamedTemporaryFile("w", suffix=".csv") as file:
        file.write("n,throughput\n" + "".join(f"{n},{x}\n" for n, x in known))
        file.flush()
        sizes = ",".join(str(n) for n, _ in hidden)
        series = timed(PROGRAM, "fit", file.name, "--json", "--predict", sizes).document["series"][0]
    pairs = [(p["throughput"], x) for p, (_, x) in zip(series["predictions"], hidden, strict=True)]
    return Score(name.split("-")[0], [abs(band["value"] / x - 1) for band, x in pairs],
                 [band["high"] / band["low"] for band, _ in pairs],
                 statistics.mean(band["low"] <= x <= band["high"] for band, x in pairs))


def percentile(groups: list[list[float]], percent: int) -> float:
    """Each group weighs the same."""
    weighted = sorted((value, 100 / len(group) / len(groups)) for group in groups for value in group)
    while sum(weight for _, weight in weighted[:-1]) >= percent:
        weighted.pop()
    return weighted[-1][0]


def report(label: str, scores: list[Score]) -> None:
    errors = [s.errors for s in scores]
    print(f"{label:34} {len(scores):5} {percentile(errors, 50):7.1%} {percentile(errors, 90):7.1%}",
          f"{statistics.mean(s.held for s in scores):8.1%}",
          f"{percentile([s.widths for s in scores], 50):9.2f}")


def cut_at(curves: dict[str, Curve], divisor: float, reach: float) -> list[Score]:
    scores = []
    for name, curve in curves.items():
        cut = curve[-1][0] / divisor
        known = [point for point in curve if point[0] <= cut]
        hidden = [point for point in curve if cut < point[0] <= reach * cut]
        if len(curve) >= 8 and len(known) >= 4 and hidden:
            scores.append(score(name, known, hidden))
    return scores


def main() -> None:
    curves = {path.stem: read_curve(path) for path in sorted(Path(sys.argv[2]).glob("*.csv"))}
    print(f"{'known sizes':34} cases  median     p90  in band  high/low")
    pooled: list[Score] = []
    for divisor in (1.5, 2, 3, 4, 6, 8, 16):
        scores = cut_at(curves, divisor, 2)
        report(f"1/{divisor} of the range, to 2x", scores)
        pooled += scores
    report("all of those", pooled)
    for source in sorted({s.source for s in pooled}):
        report(f"  from {source}", [s for s in pooled if s.source == source])
    report("1/4 of the range, to 4x", cut_at(curves, 4, 4))
    for count in (2, 3):
        report(f"the first {count}, to the next",
               [score(name, c[:count], c[count:count + 1]) for name, c in curves.items()])
    report("every other, to those between",
           [score(name, c[::2], c[1:-1:2]) for name, c in curves.items()])
    report("all but two, to the smallest",
           [score(name, c[2:], c[:2]) for name, c in curves.items()])


if __name__ == "__main__":
    main()
