"""Builds a plug-in for scalefit, or into the plain harness of reference/, and runs the latter."""
import functools
import subprocess
from pathlib import Path

from common import PROGRAM, ROOT, timed

REFERENCE = Path(__file__).with_name("reference")
# The flags with which scalefit compiles a plug-in, so that both harnesses run the same code.
FLAGS = ("-O2", "-fPIC", "-pthread", "-fno-semantic-interposition", "-ftls-model=initial-exec",
         f"-I{ROOT}/include")


class Unavailable(Exception):
    """This machine lacks something that a case needs. The message says what."""


def build(output: Path, source: Path, *arguments: str | Path) -> Path:
    compiler = "c++" if source.suffix == ".cpp" else "cc"
    done = subprocess.run([compiler, *FLAGS, source, *arguments, "-lm", "-o", output],
                          capture_output=True, text=True, check=False)
    if done.returncode:
        lines = done.stderr.splitlines() or ["no message"]
        cause = next((line for line in lines if "error" in line or "cannot" in line), lines[0])
        raise Unavailable(f"cannot build {source.name}: {cause}")
    return output


def build_plugin(output: Path, source: Path, *arguments: str) -> Path:
    return build(output, source, "-shared", *arguments)


def build_reference(output: Path, source: Path, *arguments: str | Path) -> Path:
    """The plug-in stays a shared library, as in scalefit. Where calls take only a few nanoseconds,
    the distance between their code and a library's can itself change the rate by a quarter."""
    plugin = build(output.with_name(f"lib{output.name}.so"), source, "-shared", *arguments)
    libraries = [word for word in map(str, arguments) if word.startswith("-l")]
    return build(output, REFERENCE / "harness.c", "-Wl,--no-as-needed", plugin, *libraries)


@functools.cache
def planned_cpus(n: int) -> list[int]:
    """The CPUs on which scalefit would put n workers."""
    plan = timed(PROGRAM, "run", "shared-nothing", "--threads", str(n), "--plan", "--json")
    if plan.status:
        raise Unavailable(f"no room for {n} workers")
    return plan.document["series"][0]["points"][-1]["cpus"]


def reference_throughput(program: Path, n: int, warmup_s: float = 1, seconds: float = 2) -> float:
    command = [program, *map(str, (warmup_s, seconds, *planned_cpus(n)))]
    return float(subprocess.run(command, stdout=subprocess.PIPE, check=True, timeout=120).stdout)
