"""Presses Tab in real shells. usage: shells.py PREFIX, where scalefit is installed."""
import os
import pty
import select
import subprocess
import sys
import tempfile
import time
from pathlib import Path

# What is typed before Tab, and the words that the line then holds.
CASES = {
    "comp": "compare",
    "run fal": "run false-sharing",
    "run mutex:ho": "run mutex:hold=",
    "run mutex:hold=1us,lock=tic": "run mutex:hold=1us,lock=ticket",
    "run --placem": "run --placement",
    "run --placement sp": "run --placement spread",
    "run --placement=sp": "run --placement=spread",
    "run --config=only": "run --config=only one.json",
    "fit only": "fit only one.json",
    "demo amd": "demo amdahl",
    "exec -- sha256s": "exec -- sha256sum",
}


def set_up(shell: str, share: Path) -> tuple[list[str], str]:
    """How to start the shell, and what loads the completion and defines `show`."""
    show = 'show() { echo "<$*>" > line; }'
    if shell == "bash":
        return ["bash", "--norc"], f". {share}/bash-completion/completions/scalefit; {show}"
    if shell == "zsh":
        folder = next(share.glob("zsh/*"))
        return ["zsh", "-f"], f"bindkey -e; fpath+={folder}; autoload compinit; compinit -uD; {show}"
    return ["fish", "--no-config"], (
        f"source {share}/fish/vendor_completions.d/scalefit.fish; "
        'function show; echo "<$argv>" > line; end'
    )


def enter(terminal: int, keys: str) -> str:
    """Types a line that ends by calling `show`, and returns what that was given."""
    line = Path("line")
    line.unlink(missing_ok=True)
    os.write(terminal, keys.encode() + b"\r")
    deadline = time.monotonic() + 30
    while not (line.exists() and line.read_text()) and time.monotonic() < deadline:
        if select.select([terminal], [], [], 0.05)[0]:
            os.read(terminal, 65536)
    time.sleep(0.3)  # until the line editor has the terminal again
    return line.read_text().strip()[1:-1]


def count_failures(shell: str, share: Path) -> int:
    command, preamble = set_up(shell, share)
    terminal, other = pty.openpty()
    failures = 0
    with subprocess.Popen(["setsid", "-c", *command], stdin=other, stdout=other, stderr=other) as child:
        try:
            enter(terminal, preamble + "; show")
            for typed, expected in CASES.items():
                got = enter(terminal, f"scalefit {typed}\t\x01show ")
                if got != f"scalefit {expected}":
                    print(f"{shell}: '{typed}' became '{got}'")
                    failures += 1
        finally:
            child.kill()
    print(f"{shell}: {len(CASES) - failures} of {len(CASES)} completed")
    return failures


def main() -> int:
    prefix = Path(sys.argv[1]).resolve()
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(HOME=folder, TERM="vt100", PATH=f"{prefix}/bin:{os.environ['PATH']}")
        Path("only one.json").touch()
        return min(sum(count_failures(each, prefix / "share") for each in ("bash", "zsh", "fish")), 1)


if __name__ == "__main__":
    sys.exit(main())
