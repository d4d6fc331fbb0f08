#!/usr/bin/env python3
"""Time and memory of `scalefit fit`, as a whole process, from 11 rows to a million."""
import os
import random
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from common import PROGRAM, show

SIZES = [1, 2, 4, 8, 16, 32, 64, 128]
MOST_INPUT_BYTES = 256 << 20
RANDOM = random.Random(1)


def rate(n: float) -> float:
    return 1000 * n / (1 + 0.03 * (n - 1) + 1e-4 * n * (n - 1)) * RANDOM.gauss(1, 0.03)


def repeats(rows: int) -> Iterable[str]:
    yield "n,throughput"
    yield from (f"{n},{rate(n):.3f}" for n in (RANDOM.choice(SIZES) for _ in range(rows)))


def distinct(rows: int) -> Iterable[str]:
    yield "n,seconds"
    yield from (f"{n!r},{1 / rate(n)!r}" for n in (RANDOM.uniform(1, 200) for _ in range(rows)))


def series(count: int) -> Iterable[str]:
    yield "name,n,throughput"
    yield from (f"s{s},{n},{rate(n):.3f}" for s in range(count) for n in SIZES)


def stepped(count: int) -> Iterable[str]:
    yield "name,n,throughput"
    yield from (f"s{s},{n},{rate(n) / (2 if n > 50 else 1):.3f}"
                for s in range(count) for n in range(1, 101))


def run(*arguments: str | Path) -> tuple[float, float]:
    """Seconds and megabytes. The memory is at least that of this script, which the child inherits."""
    start = time.perf_counter()
    child = subprocess.Popen([PROGRAM, "fit", *arguments], stdout=subprocess.DEVNULL,
                             stderr=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    assert status == 0
    return time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def report(label: str, *arguments: str | Path) -> None:
    runs = [run(*arguments) for _ in range(3)]
    show(f"{label}, s", (seconds for seconds, _ in runs), ".2f", f"{runs[0][1]:.0f} MB")


def main() -> None:
    cases: list[tuple[str, Callable[[int], Iterable[str]], int]] = [
        ("rows at 8 sizes", repeats, 1_000_000),
        ("rows at different sizes", distinct, 1_000_000),
        ("series of 8 sizes", series, 10_000),
        ("stepped series of 100 sizes", stepped, 10_000),
    ]
    with tempfile.TemporaryDirectory() as folder:
        table, saved = Path(folder, "table.csv"), Path(folder, "saved.json")
        table.write_text("n,throughput\n" + "".join(f"{2**i},{rate(2**i)}\n" for i in range(11)))
        show("11 points, ms", (1000 * run(table)[0] for _ in range(101)), ".2f", "at most 5")
        for label, rows, most in cases:
            for count in (most // 4, most):
                with table.open("w") as out:
                    out.writelines(f"{row}\n" for row in rows(count))
                report(f"{count:,} {label}", table)
            report("  as JSON", table, "--json")
            with saved.open("w") as out:
                subprocess.run([PROGRAM, "fit", table, "--json"], stdout=out,
                               stderr=subprocess.DEVNULL, check=True)
            if saved.stat().st_size <= MOST_INPUT_BYTES:
                report("  that JSON read back", saved)


if __name__ == "__main__":
    main()
