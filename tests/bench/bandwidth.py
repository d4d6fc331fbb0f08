#!/usr/bin/env python3
"""Compares `bandwidth` with likwid-bench: the same kernel, threads and memory, in alternate runs.

usage: bandwidth.py [PROGRAM [REPEATS [KERNEL...]]]
"""
import os
import re
import shutil
import sys
from pathlib import Path

from common import measure, show, timed

REPEATS = int(sys.argv[2]) if len(sys.argv) > 2 else 5
LIKWID_KERNELS = {"read": "load", "write": "store", "copy": "copy", "triad": "stream"}


def cache_bytes(level: int) -> int:
    caches = Path("/sys/devices/system/cpu/cpu0/cache").glob("index*")
    return sum(int((cache / "size").read_text().strip("K\n")) * 1024
               for cache in caches if int((cache / "level").read_text()) == level)


def widest_suffix() -> str:
    flags = Path("/proc/cpuinfo").read_text().split()
    suffixes = {"avx512f": "_avx512", "avx": "_avx", "sse2": "_sse"}
    return next((suffix for flag, suffix in suffixes.items() if flag in flags), "")


def likwid(kernel: str, threads: int) -> float:
    """With -W each thread touches its own part first. The size is scalefit's default on one L3."""
    kilobytes = 8 * (cache_bytes(3) + threads * cache_bytes(2)) // 1000
    run = timed("likwid-bench", "-t", LIKWID_KERNELS[kernel] + widest_suffix(), "-i", "30",
                "-W", f"N:{kilobytes}kB:{threads}")
    return float(re.findall(r"MByte/s:\s*(\S+)", run.output)[0]) * 1e6


def scalefit(kernel: str, threads: int) -> float:
    """likwid fills a core's SMT siblings first."""
    run = measure("run", f"bandwidth:kernel={kernel}", "--threads", str(threads),
                  "--placement", "smt", "--budget", "300ms")
    return float(run.document["series"][0]["points"][0]["throughput"]["value"])


def compare(kernel: str, threads: int) -> None:
    pairs = [(scalefit(kernel, threads), likwid(kernel, threads)) for _ in range(REPEATS)]
    show(f"{kernel}, N = {threads}: GB/s", (ours / 1e9 for ours, _ in pairs), ".1f")
    show("  over likwid-bench's", (ours / theirs for ours, theirs in pairs), target="at least 0.95")


if __name__ == "__main__":
    if not shutil.which("likwid-bench"):
        print("skipped: likwid is not installed")
        sys.exit()
    for name in sys.argv[3:] or LIKWID_KERNELS:
        for count in range(1, min(2, len(os.sched_getaffinity(0))) + 1):
            compare(name, count)
