#!/usr/bin/env python3
"""build_scaling.py BUILD: how compiling and a cold first launch grow for ten times the source."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

TESTS = Path(__file__).resolve().parent.parent
SIZES = {
    "branching_calls": 24,
    "many_call_sites": 200,
    "many_local_arrays": 150,
    "virtual_tree": 30,
}


class Cost(NamedTuple):
    seconds: float  # of processor time, in all its processes
    megabytes: float  # resident in the largest of them


def cost_of(command: list[str], environment: dict[str, str]) -> Cost:
    child = subprocess.Popen(command, env=environment, stdout=subprocess.DEVNULL)
    _, status, usage = os.wait4(child.pid, 0)
    child.returncode = status
    if status != 0:
        sys.exit(f"{command[0]} failed")
    return Cost(usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)


def compile_and_run(build: Path, name: str, size: int) -> tuple[Cost, Cost]:
    with tempfile.TemporaryDirectory() as scratch:
        cold = dict(os.environ, XDG_CACHE_HOME=scratch, CHIP_CACHE_MB="0")
        program = f"{scratch}/{name}"
        source = TESTS / "kernels/scale" / f"{name}.hip"
        options = ["-std=c++20", f"-DSIZE={size}", f"-fbracket-depth={size + 256}", f"-I{TESTS}"]
        compiling = cost_of([str(build / "bin/hipcc"), *options, str(source), "-o", program], cold)
        return compiling, cost_of([program], cold)


def main() -> None:
    print(f"{'Source':18} {'Size':>5} {'Step':8} {'Seconds':>8} {'Growth':>7} {'MiB':>6} {'Growth':>7}")
    for name, size in SIZES.items():
        small, large = (compile_and_run(Path(sys.argv[1]), name, n) for n in (size, 10 * size))
        for step, one, ten in zip(("compile", "run"), small, large, strict=True):
            print(
                f"{name:18} {size:5} {step:8} {one.seconds:8.1f} {ten.seconds / one.seconds:7.1f}"
                f" {one.megabytes:6.0f} {ten.megabytes / one.megabytes:7.1f}",
                flush=True,
            )


if __name__ == "__main__":
    main()
