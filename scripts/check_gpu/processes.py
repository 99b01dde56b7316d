"""Runs a program that may crash, hang, or leave children behind."""

import contextlib
import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

KEPT_OUTPUT_BYTES = 1 << 20
SECONDS_TO_DIE = 10


@dataclass(frozen=True)
class Run:
    status: int | None  # None if it was stopped at its limit, and negative for a signal
    output: str
    seconds: float

    @property
    def verdict(self) -> str:
        if self.status is None:
            return "hung"
        if self.status < 0:
            return "crashed"
        return "failed" if self.status else "passed"

    @property
    def reason(self) -> str:
        if self.status is None:
            return "stopped at its time limit"
        if self.status < 0:
            return signal.strsignal(-self.status) or f"signal {-self.status}"
        return f"status {self.status}" if self.status else ""


def kill_session(leader: subprocess.Popen[bytes]) -> None:
    """Kills every process group in the leader's session, as a test may make groups of its own."""
    for entry in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if os.getsid(int(entry.name)) == leader.pid:
                os.killpg(os.getpgid(int(entry.name)), signal.SIGKILL)
    # A process that is stuck inside a GPU's kernel driver may never die.
    with contextlib.suppress(subprocess.TimeoutExpired):
        leader.wait(SECONDS_TO_DIE)


def run(
    command: Sequence[str | Path],
    limit: float | None,
    settings: Mapping[str, str] | None = None,
    *,
    with_errors: bool = True,
) -> Run:
    start = time.monotonic()
    # Not a pipe, which a surviving child would hold open.
    with tempfile.TemporaryFile() as output:
        try:
            process = subprocess.Popen(
                command,
                env={**os.environ, **(settings or {})},
                stdin=subprocess.DEVNULL,
                stdout=output,
                stderr=output if with_errors else subprocess.DEVNULL,
                start_new_session=True,
            )
        except OSError as error:
            return Run(127, str(error), 0)
        try:
            status = process.wait(limit)
        except subprocess.TimeoutExpired:
            status = None
        finally:
            kill_session(process)
        output.seek(max(0, output.seek(0, os.SEEK_END) - KEPT_OUTPUT_BYTES))
        return Run(status, output.read().decode(errors="replace"), time.monotonic() - start)
