"""The time and size of reports.

usage: python3 tests/bench/report.py PROGRAM [FILE...]
Each FILE, such as a published curve, is reported on its own as well.
"""
import random
import sys
import tempfile
from pathlib import Path

from common import PROGRAM, ROOT, show, timed

RUNS = 15


def write_table(path: Path, series: int, sizes: list[int]) -> Path:
    """Made-up USL curves, with five noisy repeats at each size."""
    dice = random.Random(path.name)
    rows = ["name,n,throughput"]
    for index in range(series):
        alpha, beta = dice.uniform(0, 0.1), dice.uniform(0, 0.001)
        for n in sizes * 5:
            exact = 1e6 * n / (1 + alpha * (n - 1) + beta * n * (n - 1))
            rows.append(f"workload {index},{n},{exact * dice.lognormvariate(0, 0.02)}")
    path.write_text("\n".join(rows))
    return path


def report(folder: Path, *files: Path) -> tuple[float, float]:
    """Milliseconds and kilobytes."""
    page = folder / "page.html"
    outcome = timed(PROGRAM, "report", *files, "-o", page)
    if outcome.status != 0:
        raise SystemExit(f"no report of {files[0]}")
    return 1000 * outcome.seconds, page.stat().st_size / 1000


def main(folder: Path) -> None:
    sweep = [1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 48, 64]
    cases = {
        "results/sample.json": [ROOT / "results/sample.json"],
        "4 series of 12 sizes": [write_table(folder / "usual.csv", 4, sweep)],
        "1 series of 448 sizes": [write_table(folder / "dense.csv", 1, list(range(1, 449)))],
        "2 files of 4 series": [write_table(folder / f"host-{i}.csv", 4, sweep) for i in range(2)],
        "10 files of 4 series": [write_table(folder / f"host-{i}.csv", 4, sweep) for i in range(10)],
        "30 series of 12 sizes": [write_table(folder / "thirty.csv", 30, sweep)],
        "1,000 series of 12 sizes": [write_table(folder / "many.csv", 1000, sweep)],
    }
    for label, files in cases.items():
        runs = [report(folder, *files) for _ in range(3 if "1,000" in label else RUNS)]
        show(f"{label}, ms", (ms for ms, _ in runs), ".1f", f"{runs[0][1]:.0f} KB")
    given = [report(folder, Path(path)) for path in sys.argv[2:]]
    if given:
        show("the files given, ms", (ms for ms, _ in given), ".1f", "target: at most 50")
        show("the files given, KB", (kb for _, kb in given), ".0f", "target: at most 300")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(scratch))
