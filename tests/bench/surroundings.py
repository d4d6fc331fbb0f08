"""The conditions that some benchmarks put scalefit in. Each undoes what it set up."""
import contextlib
import ctypes
import os
import signal
import subprocess
from collections.abc import Iterator
from pathlib import Path

from building import Unavailable

PR_SET_CHILD_SUBREAPER = 36
# The words to put before a command so that it runs in these conditions.
Launcher = tuple[str, ...]


def first_cpu() -> str:
    return str(min(os.sched_getaffinity(0)))


@contextlib.contextmanager
def idle() -> Iterator[Launcher]:
    yield ()


@contextlib.contextmanager
def one_cpu() -> Iterator[Launcher]:
    yield ("taskset", "-c", first_cpu())


@contextlib.contextmanager
def one_core() -> Iterator[Launcher]:
    """The hardware threads of a single core."""
    topology = Path(f"/sys/devices/system/cpu/cpu{first_cpu()}/topology")
    siblings = (topology / "thread_siblings_list").read_text().strip()
    if siblings.isdigit():
        raise Unavailable("this machine shows no SMT")
    yield ("taskset", "-c", siblings)


@contextlib.contextmanager
def busy_neighbour() -> Iterator[Launcher]:
    # The loop ends by itself if this process is killed.
    loop = f"while kill -0 {os.getpid()}; do :; done"
    with subprocess.Popen(["taskset", "-c", first_cpu(), "sh", "-c", loop]) as busy:
        try:
            yield ()
        finally:
            busy.kill()


def own_cpu_group() -> tuple[Path, bool]:
    """This process's cgroup for CPU time, and whether it is of version 1."""
    rows = [line.split(":", 2) for line in Path("/proc/self/cgroup").read_text().splitlines()]
    for _, controllers, path in rows:
        if "cpu" in controllers.split(","):
            return Path(f"/sys/fs/cgroup/{controllers}{path}"), True
    return Path(f"/sys/fs/cgroup{rows[-1][2]}"), False


@contextlib.contextmanager
def quota_of_one_cpu() -> Iterator[Launcher]:
    """A new cgroup below this process's own, so every limit that applied before still does."""
    with contextlib.ExitStack() as undo:
        try:
            parent, version_1 = own_cpu_group()
            group = parent / f"scalefit-bench-{os.getpid()}"
            group.mkdir()
            undo.callback(group.rmdir)
            if version_1:
                (group / "cpu.cfs_quota_us").write_text((group / "cpu.cfs_period_us").read_text())
            else:
                with (group / "cpu.max").open("r+") as limit:
                    limit.write("100000 100000")
        except OSError as error:
            raise Unavailable(f"cannot make a cgroup with a CPU quota: {error}") from error
        yield ("sh", "-c", 'echo $$ >"$0" && exec "$@"', str(group / "cgroup.procs"))


def running_children() -> list[int]:
    children = []
    for path in Path("/proc").glob("[0-9]*/stat"):
        with contextlib.suppress(OSError):
            state, parent = path.read_bytes().rpartition(b")")[2].split()[:2]
            if int(parent) == os.getpid() and state != b"Z":
                children.append(int(path.parent.name))
    return children


@contextlib.contextmanager
def adopting_orphans() -> Iterator[list[int]]:
    """On leaving, ends the processes that were started inside and still run, and lists them."""
    prctl = ctypes.CDLL(None).prctl
    earlier = set(running_children())
    orphans: list[int] = []
    if prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0):
        raise Unavailable("cannot adopt orphaned processes")
    try:
        yield orphans
    finally:
        while left := set(running_children()) - earlier:
            orphans += left
            for pid in left:
                os.kill(pid, signal.SIGKILL)
                os.waitpid(pid, 0)
        prctl(PR_SET_CHILD_SUBREAPER, 0, 0, 0, 0)
