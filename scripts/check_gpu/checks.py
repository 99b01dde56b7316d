"""What is run on a device: CTest's tests for the machine's own driver, and the benchmarks."""

import json
import re
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from xml.etree import ElementTree

from processes import run

PREFIX = "system/"
# These say little about a driver, take hours, or need the packages of `scripts/setup --tests`.
LEFT_OUT = {"diagnostics", "endurance-soak", "integration", "libraries", "mpi", "rocm", "sanitizer"}
BENCHMARKS = ("kernels", "waves", "host")
BENCHMARK_SECONDS = 1800
# CTest stops a test at its limit, unless the driver has hung CTest too.
GRACE_SECONDS = 30


@dataclass(frozen=True)
class Result:
    name: str
    verdict: str  # passed, skipped, failed, crashed or hung
    seconds: float
    reason: str = ""
    output: str = ""
    is_table: bool = False

    @property
    def is_bad(self) -> bool:
        return self.verdict not in ("passed", "skipped")


@dataclass(frozen=True)
class Benchmark:
    name: str
    programs: list[Path]

    def results(self, settings: dict[str, str], limit: float | None) -> list[Result]:
        done = run(self.programs, limit or BENCHMARK_SECONDS, settings)
        return [Result(self.name, done.verdict, done.seconds, done.reason, done.output, True)]


@dataclass(frozen=True)
class Test:
    name: str
    programs: list[Path]
    build: Path
    seconds: float

    def results(self, settings: dict[str, str], limit: float | None) -> list[Result]:
        """Gives the test's own result, and then its Catch2 cases that were skipped."""
        with tempfile.TemporaryDirectory() as folder:
            junit = Path(folder) / "junit.xml"
            command = ctest(self.build, f"^{PREFIX}{re.escape(self.name)}($|: )")
            command += ["--verbose", "--output-junit", junit, "--test-output-truncation", "head"]
            command += ["--test-output-size-failed", "65536"]
            done = run(command, limit or self.seconds + GRACE_SECONDS, settings)
            try:
                results = map(result_of, ElementTree.parse(junit).iter("testcase"))
                cases = {result.name: result for result in results}
                own = cases.pop(self.name)
            except (OSError, KeyError, ElementTree.ParseError):
                verdict = "failed" if done.verdict == "passed" else done.verdict
                printed = "\n".join(re.findall(r"^\d+: (.*)", done.output, re.MULTILINE))
                return [Result(self.name, verdict, done.seconds, done.reason, printed)]
        if own.verdict == "skipped":
            return [own]
        return [own, *(case for case in cases.values() if case.verdict == "skipped")]


Check = Test | Benchmark


def ctest(build: Path, pattern: str) -> list[str | Path]:
    return ["ctest", "--test-dir", build, "--build-config", "system", "--tests-regex", pattern]


def result_of(case: ElementTree.Element) -> Result:
    name = case.get("name", "").removeprefix(PREFIX)
    seconds = float(case.get("time", 0))
    output = case.findtext("system-out", "")
    reason = "".join(part.get("message", "") for part in case.findall("*[@message]"))
    if case.get("status") == "run":
        return Result(name, "passed", seconds)
    if reason.startswith("SKIP_"):
        last_line = "" if ": " in name else output.strip().rpartition("\n")[2]
        return Result(name, "skipped", seconds, last_line)
    if reason == "Timeout":
        return Result(name, "hung", seconds, "stopped at its time limit", output)
    if re.search("SEGFAULT|ILLEGAL|NUMERICAL|INTERRUPT|Subprocess|Bus error|SIG[A-Z]+", reason):
        return Result(name, "crashed", seconds, reason, output)
    return Result(name, "failed", seconds, "" if reason == "Failed" else reason, output)


def all_checks(build: Path) -> Iterator[Check]:
    programs = build / "tests/bin"
    listing = subprocess.check_output([*ctest(build, f"^{PREFIX}"), "--show-only=json-v1"])
    for test in json.loads(listing)["tests"]:
        properties = {entry["name"]: entry["value"] for entry in test["properties"]}
        is_catch2_case = ": " in test["name"]
        if is_catch2_case or LEFT_OUT.intersection(properties.get("LABELS", [])):
            continue
        paths = [Path(word) for word in test.get("command", []) if word.startswith("/")]
        needed = [programs / path.name for path in paths if path.parent.resolve() == programs]
        yield Test(test["name"].removeprefix(PREFIX), needed, build, properties["TIMEOUT"])
    for name in BENCHMARKS:
        yield Benchmark(f"benchmark/{name}", [programs / f"bench-{name}"])
