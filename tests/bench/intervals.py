"""Seeded simulation: how often the fit's intervals hold the truth, and how wide they are.

usage: intervals.py [PROGRAM [SERIES A CELL]]
"""
import json
import math
import random
import statistics
import sys
import tempfile
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from common import PROGRAM, timed

RUNS = int(sys.argv[2]) if len(sys.argv) > 2 else 1000
ALPHA, BETA = 0.05, 0.002
TRUTH = {"alpha": ALPHA, "beta": BETA, "peak_n": math.sqrt((1 - ALPHA) / BETA)}
GRIDS = ([1, 4, 16, 32], [1, 2, 4, 8, 16, 32], [1, 2, 4, 8, 12, 16, 24, 32],
         [1, 2, 3, 4, 6, 8, 12, 16, 20, 24, 28, 32])


@dataclass
class Design:
    name: str
    repeats: int = 1
    offset: float = 0  # shared by a size's repeats, in units of the noise
    growth: float = 0  # the noise goes as this power of N
    paired: bool = False


DESIGNS = (Design("one value"), Design("five repeats", 5), Design("shared offset", 5, offset=1),
           Design("grows as sqrt N", growth=0.5), Design("grows as N", growth=1),
           Design("grows, five", 5, growth=0.5), Design("measured", 8, paired=True))


def simulate(design: Design, sizes: list[int], noise: float, beta: float) -> list[Any]:
    chance = random.Random(f"{design.name} {sizes} {noise} {beta}")

    def point(n: int) -> dict[str, Any]:
        spread = noise * (n / sizes[-1]) ** design.growth
        level = n / (1 + ALPHA * (n - 1) + beta * n * (n - 1))
        level *= math.exp(chance.gauss(0, design.offset * spread))
        return {"n": n, "trials": [{"throughput": level * math.exp(chance.gauss(0, spread)),
                                    **({"round": i, "block": i} if design.paired else {})}
                                   for i in range(design.repeats)]}

    series = [{"name": str(run), "points": [point(n) for n in sizes]} for run in range(RUNS)]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        file.write(json.dumps({"format": "scalefit-result", "version": 1, "series": series}))
        file.flush()
        return list(timed(PROGRAM, "fit", file.name, "--json").document["series"])


def covers(estimate: Mapping[str, float | None] | None, truth: float) -> bool:
    """A fit that gives no interval counts as a miss."""
    if not estimate:
        return False
    return (estimate["low"] or 0) <= truth <= (estimate["high"] or math.inf)


def width_over_ideal(fits: list[Any]) -> float:
    """Beta's median interval, over the range that holds 95% of its estimates."""
    betas = [fit["beta"] for fit in fits if fit["beta"]]
    cuts = statistics.quantiles((beta["value"] for beta in betas), n=40)
    widths = ((beta["high"] or math.inf) - beta["low"] for beta in betas)
    return float(statistics.median(widths) / (cuts[-1] - cuts[0]))


def share_with(code: str, series: list[Any]) -> float:
    return statistics.mean(any(f["code"] == code for f in s["findings"]) for s in series)


def main() -> None:
    print("worst over 1%, 5% and 10% noise; targets: coverage 92%, false findings 5%")
    print(f"{'design':16} sizes  alpha   beta   peak  width/ideal  rising  poor-fit")
    for design in DESIGNS:
        for sizes in GRIDS:
            noises = (0.01, 0.05, 0.1)
            usl = [[s["fit"] for s in simulate(design, sizes, noise, BETA)] for noise in noises]
            amdahl = [simulate(design, sizes, noise, 0) for noise in noises]
            coverage = (min(statistics.mean(covers(fit[key], truth) for fit in fits) for fits in usl)
                        for key, truth in TRUTH.items())
            false = (max(share_with(code, series) for series in amdahl)
                     for code in ("rising-serial-fraction", "poor-fit"))
            print(f"{design.name:16} {len(sizes):5}", *(f"{share:6.1%}" for share in coverage),
                  f"{max(map(width_over_ideal, usl)):12.2f}", *(f"{share:7.1%}" for share in false),
                  flush=True)


if __name__ == "__main__":
    main()
