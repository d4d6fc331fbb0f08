#!/usr/bin/env python3
"""Runs scalefit on an emulated two-socket server. Pinning there is real; timings mean nothing.

usage: run.py PROGRAM [PART...]
"""
import json
import sys
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import guest

RUN = "scalefit run --json -o /dev/null --budget 1ms --timeout 5m"
MIB = 1 << 20

# Written from the topology and the manual, not from what scalefit plans.
ORDERS = {
    "compact": [0, 2, 4, 6, 8, 10, 12, 14, 1, 3, 5, 7, 9, 11, 13, 15],
    "spread": [0, 8, 2, 10, 4, 12, 6, 14, 1, 9, 3, 11, 5, 13, 7, 15],
    "smt": list(range(16)),
    "13,2,8-9,7": [13, 2, 8, 9, 7],
}


def expect(what: str, found: object, wanted: object) -> None:
    if found != wanted:
        sys.exit(f"FAILED: {what}: found {found}, wanted {wanted}")


def succeed(program: Path, commands: Sequence[str], cpu: str = "Haswell") -> list[guest.Outcome]:
    outcomes = guest.run(program, commands, cpu)
    for outcome in outcomes:
        expect(f"{outcome.command}\n{outcome.err}status", outcome.status, 0)
    return outcomes


def listed(program: Path, kind: str) -> list[str]:
    return [item["name"] for item in json.loads(guest.output(program, "list", "--json"))[kind]]


def expect_sizes(series: Any, sizes: list[int]) -> None:
    """A size that fails to verify loses its point."""
    measured = [point["n"] for point in series["points"] if point["throughput"]["value"] > 0]
    expect(f"sizes of {series['name']}", measured, sizes)


def verify_all(program: Path, workloads: list[str], sizes: list[int], cpu: str = "Haswell") -> None:
    threads = ",".join(map(str, sizes))
    for outcome in succeed(program, [f"{RUN} -t {threads} {name}" for name in workloads], cpu):
        expect_sizes(outcome.document["series"][0], sizes)


def placements(program: Path) -> None:
    cases = [(f"{RUN} /witness.so --placement {name} -t 1,2,5,{'9,16' if len(order) > 5 else 4}",
              order) for name, order in ORDERS.items()]
    cases.append((f"taskset -c 5-10 {RUN} /witness.so -t 3,6", [5, 6, 8, 10, 7, 9]))
    cases.append((f"{RUN} /witness.so --placement 9,3 --oversubscribe -t 5", [9, 3, 9, 3, 9]))
    for outcome, (command, order) in zip(succeed(program, [case[0] for case in cases]), cases):
        points = outcome.document["series"][0]["points"]
        expect(f"{command}: largest size", points[-1]["n"], len(order))
        for point in points:
            expect(f"{command}: recorded CPUs", set(point["cpus"]), set(order[:point["n"]]))
        wanted = {(point["n"], index, 1 << cpu, cpu // 8)
                  for point in points for index, cpu in enumerate(order[:point["n"]])}
        found = {tuple(row) for row in outcome.rows("witness")}
        expect(f"{command}: differences in (N, worker, APIC mask, node)", found ^ wanted, set())


def workloads(program: Path) -> None:
    verify_all(program, listed(program, "workloads"), [1, 5, 16])


def remedies(program: Path) -> None:
    """On a processor without AVX, which takes bandwidth's narrowest kernels."""
    kernels = [f"bandwidth:kernel={name},size=1MiB" for name in ("read", "write", "copy", "triad")]
    verify_all(program, [*kernels, "fan-in:arity=2", "fan-in:arity=3 --weak", "serial --weak",
                         "straggler:dynamic=1", "sharded-lock:shards=3,by=key,lock=clh",
                         "thread-local:flush=7"], [16], "Nehalem")


def locks(program: Path) -> None:
    verify_all(program, [f"mutex:lock={name},reads=25%" for name in listed(program, "locks")],
               [2, 16])


def memory(program: Path) -> None:
    """QEMU gives a core 4 MiB of L2 and a socket 16 MiB of L3. The fifth worker has its L3 alone."""
    rows = succeed(program, [f"{RUN} /regions.so:kernel=copy -t 5"])[0].rows("region")
    wanted = {(5, index, 8 * (4 + 16 // 4) * MIB, 0b01) for index in range(4)}
    wanted.add((5, 4, 8 * (4 + 16) * MIB, 0b10))
    expect("(N, worker, bytes, node mask)", {tuple(row) for row in rows}, wanted)


def commands(program: Path) -> None:
    """Under `exec`, each run of the command notes the CPUs that the kernel allows it."""
    note = "echo allowed $SCALEFIT_N $((0x$(taskset -p $$ | cut -d: -f2 | tr -d \" \"))) >>notes"
    lines = [f"rm -f notes; scalefit exec -o /dev/null --budget 1ms --placement {name} -t 1,3,5 "
             f"-- sh -c '{note}' && cat notes >&2" for name in ORDERS]
    for outcome, (name, order) in zip(succeed(program, lines), ORDERS.items()):
        wanted = {(n, sum(1 << cpu for cpu in order[:n])) for n in (1, 3, 5)}
        expect(f"{name}: (N, CPU mask)", {tuple(row) for row in outcome.rows("allowed")}, wanted)


def survey(program: Path) -> None:
    """Measures on four of the CPUs: on all 16, emulation is too slow for a short budget."""
    few = "taskset -c 0-2,8 scalefit"
    plan, machine, result = (outcome.document for outcome in succeed(program, [
        "scalefit survey --plan --json", f"{few} machine --json",
        f"{few} survey --budget 70s --json -o /dev/null"]))
    wanted = {"packages": 2, "numa_nodes": 2, "l3_groups": 2, "cores": 8, "cpus": 16}
    expect("topology", {key: plan["machine"][key] for key in wanted}, wanted)
    distances = {row["distance"] for row in machine["machine"]["core_to_core"]["distances"]}
    expect("distances", distances, {"same-core", "same-l3", "other-package"})
    orders = {"compact": [0, 2, 8, 1], "spread": [0, 8, 2, 1]}
    measured = [series for series in result["series"] if series["points"]]
    expect("workloads surveyed", {series["name"] for series in measured},
           {"compute", "bandwidth", "atomic-counter", "false-sharing", "mutex"})
    for series in measured:
        for point in series["points"]:
            expect(f"CPUs of {series['name']}", set(point["cpus"]),
                   set(orders[series["placement"]][:point["n"]]))


PARTS: list[Callable[[Path], None]] = [placements, workloads, remedies, locks, memory, commands,
                                       survey]


def main() -> None:
    names = [part.__name__ for part in PARTS]
    if len(sys.argv) < 2 or not set(sys.argv[2:]) <= set(names):
        sys.exit(f"{__doc__}parts: {' '.join(names)}")
    for part in PARTS:
        if part.__name__ in (sys.argv[2:] or names):
            start = time.monotonic()
            part(Path(sys.argv[1]).resolve())
            print(f"{part.__name__}: passed in {time.monotonic() - start:.0f} s", flush=True)


if __name__ == "__main__":
    main()
