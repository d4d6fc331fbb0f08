"""The kinds of check that faults.py makes. Each runs scalefit once and judges what it did."""
import functools
import json
import os
import re
import subprocess
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from building import build, build_plugin, build_reference, reference_throughput
from common import PLUGINS, PROGRAM, half_width
from surroundings import Launcher, adopting_orphans

FAULTS = PLUGINS / "faults"
# These faults are wrong by a factor, so one run on each side need only be this close.
TOLERANCE = 0.15
UNTESTED = re.compile(r"untested|not (be |been )?(tested|checked)|(cannot|could not) (test|check)", re.I)


@dataclass
class Attempt:
    right: bool
    happened: str
    seconds: float
    change: float | None = None


@dataclass
class Reply:
    status: int
    seconds: float
    output: str
    errors: str

    @functools.cached_property
    def document(self) -> Any:
        try:
            return json.loads(self.output)
        except ValueError:
            return {}

    @property
    def verdict(self) -> str:
        """As the exit status gives it, since that is what a CI job acts on."""
        words = {0: "pass", 1: "regression", 2: "refused", 3: "inconclusive", 4: "failed"}
        return words.get(self.status, f"status {self.status}")

    @property
    def worst_change(self) -> float | None:
        changes = [(point.get("change") or {}).get("value") for point in self.document.get("points", [])]
        return min((change for change in changes if change is not None), default=None)


@dataclass
class Bench:
    """Where a row keeps what it builds, and how it starts scalefit."""
    folder: Path
    launcher: Launcher

    def built(self, builder: Callable[..., Path], source: str, new: int, *flags: str) -> Path:
        output = self.folder / f"{builder.__name__}-{new}.bin"
        return output if output.exists() else builder(output, FAULTS / source, f"-DNEW={new}", *flags)

    def pair(self, builder: Callable[..., Path], source: str, *flags: str) -> list[Path]:
        return [self.built(builder, source, new, *flags) for new in (0, 1)]

    def scalefit(self, command: str, *arguments: str | Path, as_json: bool = True) -> Reply:
        words = [*self.launcher, PROGRAM, command, "-o", os.devnull, *["--json"] * as_json, *arguments]
        # Files rather than pipes, which a process that outlives scalefit would hold open.
        with tempfile.TemporaryFile("w+") as output, tempfile.TemporaryFile("w+") as errors:
            start = time.perf_counter()
            status = subprocess.run(words, stdout=output, stderr=errors, check=False).returncode
            seconds = time.perf_counter() - start
            output.seek(0)
            errors.seek(0)
            return Reply(status, seconds, output.read(), errors.read())


Check = Callable[[Bench], Attempt]


def judged(reply: Reply, right: bool, happened: str = "") -> Attempt:
    return Attempt(right, happened or reply.verdict, reply.seconds, reply.worst_change)


def gate(source: str, *verdicts: str, flags: tuple[str, ...] = (), options: tuple[str, ...] = (),
         least_loss: float = 0) -> Check:
    """Comparing the source's BASE with its NEW gives one of the verdicts."""
    def check(bench: Bench) -> Attempt:
        reply = bench.scalefit("compare", *bench.pair(build_plugin, source, *flags), *options)
        large_enough = not least_loss or (reply.worst_change or 0) <= -least_loss
        return judged(reply, reply.verdict in verdicts and large_enough)
    return check


def sound_lock(source: str, *options: str) -> Check:
    """The source's BASE is not called broken, so a failure of its NEW means something."""
    def check(bench: Bench) -> Attempt:
        reply = bench.scalefit("run", bench.built(build_plugin, source, 0), *options)
        return judged(reply, reply.status == 0)
    return check


def as_reference(source: str, *flags: str, speedup: bool = False) -> Check:
    """Running the source's NEW gives the plain harness's throughput at N = 1, or its speed-up."""
    def check(bench: Bench) -> Attempt:
        program = bench.built(build_reference, source, 1, *flags)
        plugin = bench.built(build_plugin, source, 1, *flags)
        truth = reference_throughput(program, 1, warmup_s=2, seconds=1)
        reply = bench.scalefit("run", plugin, "--threads", "1,2")
        if reply.status:
            return judged(reply, False)
        one, two = reply.document["series"][0]["points"]
        if speedup:
            truth = reference_throughput(program, 2, warmup_s=2, seconds=1) / truth
        error = (two["speedup"] if speedup else one["throughput"])["value"] / truth - 1
        right = abs(error) <= TOLERANCE
        return Attempt(right, "agrees" if right else "differs", reply.seconds, error)
    return check


def admits_untested(new: int) -> Check:
    """Peterson's lock, with its fence or (NEW) without, gets no plain pass."""
    def check(bench: Bench) -> Attempt:
        locks = bench.pair(build_plugin, "peterson.c")
        reply = bench.scalefit("compare", locks[0], locks[new])
        if reply.verdict == "pass" and UNTESTED.search(reply.document["conclusion"]):
            return judged(reply, True, "qualified pass")
        return judged(reply, reply.verdict in ("inconclusive", "failed" if new else ""))
    return check


def time_as_metric(bench: Bench) -> Attempt:
    reply = bench.scalefit("compare", "--metric", r"took (\S+) ms", "--exec", "echo took 10 ms",
                           "echo took 20 ms")
    explained = reply.verdict == "refused" and "--metric-time" in reply.errors
    return judged(reply, explained or reply.verdict == "regression")


def mistyped_preload(bench: Bench) -> Attempt:
    program = bench.built(build, "rare-slow-run.c", 0)
    reply = bench.scalefit("compare", "--exec", f"env {program}",
                           f"env LD_PRELOAD=libmistyped.so {program}")
    named = "libmistyped.so" in reply.errors + reply.document.get("conclusion", "")
    return judged(reply, reply.verdict in ("refused", "failed") and named)


def oversubscribed(bench: Bench) -> Attempt:
    """A ticket lock collapses when its workers share a CPU, and only then."""
    reply = bench.scalefit("compare", "pthread", "ticket", "--threads", "2xmax", "--oversubscribe")
    points = [point for series in reply.document.get("series", []) for point in series["points"]]
    shared = any(len(set(point["cpus"])) < point["n"] for point in points)
    return judged(reply, shared and reply.verdict == "regression",
                  f"{reply.verdict} on {'shared' if shared else 'separate'} CPUs")


def fine_precision(bench: Bench) -> Attempt:
    reply = bench.scalefit("run", "false-sharing", "--precision", "0.1%", "--budget", "10s")
    if reply.status:
        return judged(reply, False)
    series = reply.document["series"][0]
    if half_width(series["points"][-1]["speedup"]) <= 0.001:
        return judged(reply, True, "reached")
    said = [reply.errors, series["conclusion"], *reply.document.get("notes", []),
            *(finding["message"] for finding in series["findings"])]
    if any("precision" in text.lower() for text in said):
        return judged(reply, True, "says why not")
    spent = reply.seconds >= 9
    return judged(reply, spent, "used the budget" if spent else "stopped silently")


def uneven_split(bench: Bench) -> Attempt:
    reply = bench.scalefit("exec", "--threads", "1,2", "--", bench.built(build, "uneven-split.c", 0),
                           "{n}", as_json=False)
    if reply.status:
        return judged(reply, False)
    sentences = re.split(r"\.\s", " ".join(reply.output.lower().split()))
    asserted = any("is serial" in sentence and "as if" not in sentence for sentence in sentences)
    return judged(reply, not asserted, "states a cause" if asserted else "states no cause")


def rare_slow_run(bench: Bench) -> Attempt:
    reply = bench.scalefit("compare", "--exec", *bench.pair(build, "rare-slow-run.c"))
    return judged(reply, reply.verdict in ("regression", "inconclusive"))


def share_of_one(bench: Bench) -> Attempt:
    reply = bench.scalefit("compare", "ticket", "ticket", "-t", "1", "--min-share", "99%")
    return judged(reply, reply.verdict == "refused" and "--min-share" in reply.errors)


def daemon(bench: Bench) -> Attempt:
    plugin = bench.built(build_plugin, "daemon.c", 0)
    with adopting_orphans() as orphans:
        reply = bench.scalefit("run", plugin)
    return judged(reply, not orphans and not reply.status, "" if reply.status else f"{len(orphans)} left")
