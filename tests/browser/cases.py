"""Made-up results for the report to draw. None of them is a measurement."""
import json
import random
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import Any

Json = dict[str, Any]
Curve = Callable[[float], float]

AWKWARD_NAME = '</script><b>x&"'
ALPHA, BETA = 0.03, 0.0001
POWERS = [1, 2, 4, 8, 16, 32, 64]


def usl(alpha: float, beta: float, gamma: float = 1e6) -> Curve:
    return lambda n: gamma * n / (1 + alpha * (n - 1) + beta * n * (n - 1))


def series(name: str, sizes: Iterable[int], curve: Curve, noise: float = 0.02, **keys: Any) -> Json:
    dice = random.Random(name)
    points = [{"n": n, "trials": [{"throughput": curve(n) * dice.lognormvariate(0, noise)}
                                  for _ in range(5)]} for n in sizes]
    return {"name": name, "unit": "ops", "points": points, **keys}


def result(*all_series: Json, **keys: Any) -> Json:
    return {"format": "scalefit-result", "version": 1, "series": list(all_series), **keys}


def machine(cpus: int, sampled: bool = False) -> Json:
    def pair(a: int, b: int) -> Json:
        distance, ns = (("same-l3", 25) if a // 8 == b // 8 else
                        ("same-numa", 90) if a // 32 == b // 32 else ("other-package", 220))
        return {"a": a, "b": b, "distance": distance, "visits_ns": [ns + (a * b) % 7] * 3}

    pairs = [pair(a, b) for a in range(1 if sampled else cpus) for b in range(a + 1, cpus)]
    return {"brand": "Made-up CPU", "cores": cpus, "cpus": cpus,
            "core_to_core": {"sampled": sampled, "addresses": 4, "pairs": pairs}}


def explained_lock() -> Json:
    """With everything that can be marked on a chart."""
    lock = series("mutex", POWERS, usl(0.1, 0.004), params={"lock": "ticket", "hold_ns": 200},
                  failures=[{"n": 96, "message": "it hung"}],
                  boundaries=[{"n": 8, "kind": "l3"}, {"n": 16, "kind": "numa"},
                              {"n": 16, "kind": "package"}, {"n": 24, "kind": "core-kind"},
                              {"n": 32, "kind": "smt"}])
    for point in lock["points"]:
        n = point["n"]
        point["oversubscribed"] = n == 64
        shares = [1 + worker / 100 * n for worker in range(n)]
        for block, trial in enumerate(point["trials"]):
            rate = trial.pop("throughput")
            trial.update(operations=rate, seconds=1, round=block, block=block,
                         workers=[rate * share / sum(shares) for share in shares])
        point["profiles"] = [
            {"block": block, "operations": trial["operations"], "longest_wait_ns": 9000 * n,
             "waits": [[20 * n, 900], [90 * n, 95], [700 * n, 5]],
             "phases": [{"name": "work", "seconds": trial["operations"] / 1e6 * (1 + n / 100),
                         "off_cpu_seconds": 0},
                        {"name": "lock", "off_cpu_seconds": 0,
                         "seconds": max(0, n - trial["operations"] / 1e6 * (1 + n / 100))}]}
            for block, trial in enumerate(point["trials"])]
    return lock


def comparison() -> Json:
    changes = {1: 0.001, 2: -0.004, 4: -0.018, 8: -0.06, 16: -0.13}
    base = usl(0.05, 0.001)
    points = [{"scenario": 0, "n": n, "improved": False,
               "change": {"value": change, "low": change - 0.01, "high": change + 0.01},
               "verdict": "pass" if n < 4 else "inconclusive" if n == 4 else "regression"}
              for n, change in changes.items()]
    return result(series("old.so", changes, base, 0.005),
                  series("new.so", changes, lambda n: base(n) * (1 + changes[int(n)]), 0.005),
                  verdict="regression", conclusion="NEW is 13% slower at N = 16.", points=points,
                  scenarios=[{"name": None, "threshold": 0.02}], notes=["These are made up."])


def host(index: int) -> Json:
    return result(series("compute", POWERS, usl(0.002 * index, 0, 1e9 + 3e7 * index)),
                  series("mutex", POWERS, usl(0.1, 0.001 * (index + 1))))


def all_cases() -> dict[str, list[Json]]:
    """The files of each report."""
    two_cores = [series(name, [1, 2], usl(alpha, 0, gamma), 0.01) for name, alpha, gamma in
                 [("shared-nothing", 0, 9e5), ("serial", 0.2, 5e3), ("false-sharing", 4, 4e8)]]
    return {
        "two-cores": [result(*two_cores, machine=machine(2), command="scalefit run")],
        "448-cpus": [result(series("lookup", [1, 2, 4, *range(8, 449, 8)], usl(ALPHA, BETA)),
                            machine=machine(448, sampled=True))],
        "falling": [result(series("spinlock", POWERS, usl(6.7, 0.01)))],
        "one-point": [result(series("alone", [1], usl(0, 0)))],
        "thirty": [result(*(series(f"variant {i}", POWERS, usl(0.01 * i, 2e-5 * i))
                            for i in range(30)))],
        "fleet": [host(index) for index in range(10)],
        "lock": [result(explained_lock(), machine=machine(64))],
        "comparison": [comparison()],
        "two-locks": [{**comparison(), "series": [{**explained_lock(), "failures": []}] * 2}],
        "awkward": [result(
            series(AWKWARD_NAME, [1, 2, 4, 8], usl(0.1, 0), unit=AWKWARD_NAME),
            series("W" * 300, [1, 2, 1000000], usl(0.5, 0, 1e-9)),
            series("並列 " * 30, [3, 5, 7], usl(0, 0, 1e18), noise=1, weak=True, timed_waits=True),
            machine=machine(16), command="x" * 400)],
    }


def write_case(folder: Path, name: str, results: list[Json]) -> list[Path]:
    paths = [folder / f"{name}-{index}.json" for index in range(len(results))]
    for path, document in zip(paths, results):
        path.write_text(json.dumps(document), encoding="utf-8")
    return paths
