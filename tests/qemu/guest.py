"""Runs shell commands in an emulated machine of 2 sockets x 4 cores x 2 threads, with no network.

Linux numbers its CPUs 8 * socket + 2 * core + thread, as do their APIC IDs. A socket is a NUMA node.
"""
import json
import re
import shutil
import subprocess
import sys
import tarfile
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
PACKAGES = {"qemu-system-x86_64": "qemu-system-x86", "busybox": "busybox", "cpio": "cpio"}
LONGEST_S = 900

# The results leave as an archive on the second serial port, away from the kernel's messages.
INIT = """#!/bin/busybox sh
/bin/busybox --install -s /bin
mount -t proc proc /proc; mount -t sysfs sys /sys; mount -t devtmpfs dev /dev
cd /tmp
for job in $(ls /jobs); do
    sh /jobs/$job >/out/$job.out 2>/out/$job.err
    echo $? >/out/$job.status
done
(stty raw -echo; tar cz -C /out .) </dev/ttyS1 >/dev/ttyS1
poweroff -f
"""


@dataclass
class Outcome:
    command: str
    status: int
    out: str
    err: str

    @property
    def document(self) -> Any:
        return json.loads(self.out)

    def rows(self, tag: str) -> list[list[int]]:
        """The numbers on each line of standard error that starts with `tag`."""
        lines = (line.split() for line in self.err.splitlines())
        return [[int(word) for word in words[1:]] for words in lines if words[:1] == [tag]]


def output(*command: str | Path, cwd: Path | None = None, given: bytes | None = None) -> bytes:
    return subprocess.run(command, cwd=cwd, input=given, stdout=subprocess.PIPE, check=True).stdout


def cloud_kernel(cache: Path) -> Path:
    """Debian's, unpacked into `cache` the first time. It is not installed."""
    if not any(cache.glob("boot/vmlinuz-*")):
        cache.mkdir(exist_ok=True)
        depends = output("apt-cache", "depends", "linux-image-cloud-amd64").decode()
        package = re.findall(r"Depends: (linux-image-\S+)", depends)[0]
        output("apt-get", "download", package, cwd=cache)
        archive = next(cache.glob("*.deb"))
        output("tar", "x", "./boot", cwd=cache, given=output("dpkg-deb", "--fsys-tarfile", archive))
        archive.unlink()
    return next(cache.glob("boot/vmlinuz-*"))


def install(program: Path, root: Path) -> None:
    """Copies it to /bin, with the libraries that it needs."""
    shutil.copy(program, root / "bin")
    shutil.copy(program.with_name("scalefit-worker"), root / "bin")
    needs = subprocess.run(["ldd", program], capture_output=True, text=True, check=False).stdout
    for library in re.findall(r"(/\S+) \(0x", needs):
        copy = root / library.lstrip("/")
        copy.parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(library, copy)


def make_initramfs(program: Path, commands: Sequence[str], root: Path) -> bytes:
    for folder in ("bin", "dev", "jobs", "out", "proc", "sys", "tmp"):
        (root / folder).mkdir(parents=True)
    install(program, root)
    install(Path(str(shutil.which("busybox"))), root)
    for plugin in HERE.glob("*.c"):
        output("cc", "-O2", "-fPIC", "-shared", f"-I{HERE.parents[1]}/include", plugin,
               "-o", root / f"{plugin.stem}.so")
    for index, command in enumerate(commands):
        (root / f"jobs/{index:03}").write_text(command)
    (root / "init").write_text(INIT)
    (root / "init").chmod(0o755)
    return output("cpio", "--quiet", "-o", "-H", "newc", cwd=root,
                  given=output("find", ".", cwd=root))


def boot(kernel: Path, cpu: str, scratch: Path) -> None:
    command = ["qemu-system-x86_64", "-nodefaults", "-nic", "none", "-display", "none",
               "-no-reboot", "-accel", "tcg", "-cpu", f"{cpu},check=off", "-m", "2G",
               "-smp", "16,sockets=2,cores=4,threads=2", "-kernel", str(kernel),
               "-initrd", "initramfs", "-serial", "file:console", "-serial", "file:results",
               "-append", "console=ttyS0 quiet panic=-1 mitigations=off nowatchdog"]
    for node in range(2):
        command += ["-object", f"memory-backend-ram,id=ram{node},size=1G", "-numa",
                    f"node,nodeid={node},cpus={8 * node}-{8 * node + 7},memdev=ram{node}"]
    subprocess.run(command, cwd=scratch, stdin=subprocess.DEVNULL, timeout=LONGEST_S, check=True)
    if not (scratch / "results").stat().st_size:
        sys.exit(f"the guest gave no results:\n{(scratch / 'console').read_text(errors='replace')}")


def run(program: Path, commands: Sequence[str], cpu: str = "Haswell") -> list[Outcome]:
    """Boots once. `cpu` must be an Intel model: QEMU emulates no SMT on the others."""
    missing = [package for tool, package in PACKAGES.items() if not shutil.which(tool)]
    if missing:
        sys.exit(f"first install: {' '.join(missing)}")
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        (scratch / "initramfs").write_bytes(make_initramfs(program, commands, scratch / "root"))
        boot(cloud_kernel(program.parent / "qemu"), cpu, scratch)
        with tarfile.open(scratch / "results") as archive:
            texts = {Path(member.name).name: file.read().decode()
                     for member in archive if (file := archive.extractfile(member))}
    return [Outcome(command, int(texts[f"{i:03}.status"]), texts[f"{i:03}.out"],
                    texts[f"{i:03}.err"]) for i, command in enumerate(commands)]
